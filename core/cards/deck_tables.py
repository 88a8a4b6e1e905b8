"""A deck written as a table: which column is the name, the count and the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.cards.deck_rows import Entry, Reader, Row, count_in, one_line
from core.cards.designs import MAX_CARDS
from core.engine.files import BadFile
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase

MOST_COLUMNS = 200
HEADER_WITHIN = 20


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Headings that can mean only one thing. The first of each kind wins over the others.
SURE_NAME_HEADINGS = _words("name cardname nome nomecarta")
NAME_HEADINGS = SURE_NAME_HEADINGS + _words("card carta title cardtitle titolo names cards carte")
_COUNT = _words("count copies quantity qty cardcount howmany quantita copie qta")
_TEXT = _words("text cardtext description effect rules rulestext desc testo descrizione effetto")
_NO_COUNT = _words(
    "id cost price value points power attack defence defense strength health hp level rank year "
    "costo prezzo valore punti forza livello anno"
)
# A card's own number, or its copies.
_NUMBER = _words("number num no nr n numero")


@dataclass(frozen=True)
class _Column:
    at: int
    heading: str
    values: Sequence[str]

    @property
    def numbers(self) -> list[int]:
        """None at all, unless most of its cells are numbers."""
        numbers = [number for number in map(count_in, self.values) if number is not None]
        return numbers if 2 * len(numbers) >= len(self.values) else []

    @property
    def option(self) -> tuple[Phrase, int | None]:
        first = quoted(", ".join(one_line(value[:50]) for value in self.values[:3]))
        title = quoted(self.heading) or phrase("Column {number}", number=self.at + 1)
        return phrase("{column}: {values}", column=title, values=first), self.at


def _key(heading: str) -> str:
    return fold(re.sub(r"\(.*", "", heading[:100]))


def header_among(rows: Sequence[Row]) -> tuple[int, Row] | None:
    """The row near the top that names the name's column and the most others, with how many it names."""
    found = []
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        keys = {_key(cell) for cell in row.cells[:MOST_COLUMNS]}
        known = sum(not keys.isdisjoint(kind) for kind in (NAME_HEADINGS, _COUNT, _TEXT))
        # One telling word could as well be a card called "Title", or a title above the header.
        alone = (place == 0 or not keys.isdisjoint(SURE_NAME_HEADINGS)) and len(keys - {""}) > 1
        if not keys.isdisjoint(NAME_HEADINGS) and (known > 1 or (alone and not _has_number(row))):
            found.append((known, row))
    return max(found, key=lambda each: each[0], default=None)


def _has_number(row: Row) -> bool:
    return any(count_in(cell) is not None for cell in row.cells)


def _columns(rows: Sequence[Row], header: Row | None) -> list[_Column]:
    sample, headings = rows[:MAX_CARDS], header or Row(0, ())
    return [
        _Column(at, one_line(headings.cell(at)), [cell for row in sample if (cell := row.cell(at).strip())])
        for at in range(max(len(row.cells) for row in (headings, *rows)))
    ]


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise BadFile(phrase("The table has more than {most} columns.", most=MOST_COLUMNS))


def read_table(reader: Reader, rows: Sequence[Row], header: Row | None = None, mark: str = "") -> list[Entry]:
    """`mark` is what parts the cells of a text file."""
    check_width(max(len(row.cells) for row in rows))
    if header is None:
        header = found[1] if (found := header_among(rows)) else _asked_header(reader, rows)
    shown = rows
    if header:
        shown = [row for row in rows if row.number >= header.number]
        reader.skipped += [row for row in rows if row.number < header.number]
        reader.skipped += [row for row in shown[1:] if row.cells == header.cells]
        rows = [row for row in shown[1:] if row.cells != header.cells]
        _check_cells(rows, header, mark)
    if not rows:
        return []
    left, questions = _columns(rows, header), len(reader.asked)

    def take(at: int | None) -> int | None:
        left[:] = [column for column in left if column.at != at]
        return at

    name, count, text = (take(_headed(left, kind)) for kind in (NAME_HEADINGS, _COUNT, _TEXT))
    if name is None:
        name = take(reader.choose(phrase("Which column is the card's name?"), _names(left), shown))
    if count is None:
        question = phrase("Which column says how many copies there are?")
        count = take(reader.choose(question, _counts(left, name or 0), shown))
    if text is None and (len(reader.asked) > questions or any(_key(each.heading) in _TEXT for each in left)):
        text = take(reader.choose(phrase("Which column is the card's text?"), _texts(left), shown))
    reader.ignored += [
        quoted(each.heading) or str(each.at + 1) for each in left if each.heading or each.values
    ]
    return [Entry(row, row.cell(name), row.cell(count), row.cell(text)) for row in rows]


def _asked_header(reader: Reader, rows: Sequence[Row]) -> Row | None:
    """A heading is no number. Rows of one cell above it are a title."""
    place = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    first, below = rows[place], rows[place + 1 :]
    if _has_number(first) or not below:
        return None
    likely = any(
        (each.numbers and each.heading) or _key(each.heading) in _TEXT for each in _columns(below, first)
    )
    question = phrase("Is the first row a heading, or a card?")
    is_header = reader.whether(question, phrase("A heading"), phrase("A card"), rows[place:], likely=likely)
    return first if is_header else None


def _check_cells(rows: Sequence[Row], header: Row, mark: str) -> None:
    problems = [
        phrase(
            'Row {row} has too many cells. Put text that holds a "{mark}" in quotation marks.',
            row=row.number,
            mark=mark,
        )
        for row in rows
        if mark and any(row.cells[len(header.cells) :])
    ]
    if problems:
        raise BadFile(*problems)


def _headed(columns: Sequence[_Column], kind: Sequence[str]) -> int | None:
    for words in (kind[:1], kind):
        if len(found := [each.at for each in columns if _key(each.heading) in words]) == 1:
            return found[0]
    return None


def _names(columns: Sequence[_Column]) -> list[tuple[Phrase, int | None]]:
    def unlikely(column: _Column) -> tuple[bool, bool]:
        return bool(column.numbers), _key(column.heading) not in NAME_HEADINGS

    filled = sorted((column for column in columns if column.values), key=unlikely)
    if not filled:
        raise BadFile(phrase("No column holds the cards' names. Add one, with the heading: name"))
    return [column.option for column in filled]


def _counts(columns: Sequence[_Column], name: int) -> list[tuple[Phrase, int | None]]:
    likely, others = list[tuple[Phrase, int | None]](), list[tuple[Phrase, int | None]]()
    for column in columns:
        key = _key(column.heading)
        if key in _NO_COUNT or not (numbers := column.numbers):
            continue
        rising = all(a < b for a, b in pairwise(numbers))
        an_index = rising and (
            len(numbers) > 2 or (len(numbers) > 1 and (column.at < name or key in _NUMBER))
        )
        doubtful = key not in _COUNT and (an_index or sum(numbers) > MAX_CARDS)
        (others if doubtful else likely).append(column.option)
    return [*likely, (phrase("None: one of each"), None), *others]


def _texts(columns: Sequence[_Column]) -> list[tuple[Phrase, int | None]]:
    """Sentences are likelier than single words, such as a suit."""
    wordy = [each for each in columns if each.values and not each.numbers]
    wordy.sort(key=lambda each: (_key(each.heading) not in _TEXT, -sum(map(len, each.values))))
    likely = [
        each for each in wordy if _key(each.heading) in _TEXT or any(" " in cell for cell in each.values)
    ]
    others = [each.option for each in wordy if each not in likely]
    return [*(each.option for each in likely), (phrase("No text"), None), *others]
