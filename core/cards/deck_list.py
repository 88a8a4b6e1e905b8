"""A deck as a plain list or a spreadsheet: reading one as people save it, and writing one safely."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.cards.deck_files import Sheets, read_sheet_entries, read_text_entries
from core.cards.deck_formats import check_format
from core.cards.deck_rows import Entry, Question, Reader, Unanswered, count_in, marked_count
from core.cards.deck_rows import one_line as one_line
from core.cards.designs import MAX_CARDS, Design
from core.engine.files import BadFile, encoding_note, read_text
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase

MAX_NAME = 100
MAX_TEXT = 1000

# Of the name that a long line gets.
_SHORT_NAME = 40
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class DeckList:
    designs: tuple[Design, ...]
    # The headings of the columns that were not read.
    ignored: tuple[str, ...] = ()
    # The rows that gave no card.
    skipped: tuple[str, ...] = ()
    # What the file left open.
    questions: tuple[Question, ...] = ()
    # How it was read, if it was not Unicode.
    note: Phrase | None = None


def read_deck(source: bytes | Sheets, answers: Sequence[int]) -> DeckList | Question:
    """The deck, or the first question that `answers` does not reach. Each is the number of an option."""
    try:
        return _read(source, Reader(answers))
    except Unanswered as unanswered:
        return unanswered.question


def read_deck_list(data: bytes) -> DeckList:
    """For a program with nobody to ask. It takes the likely answer to each of the result's `questions`."""
    return _read(data, Reader(None))


def _read(source: bytes | Sheets, reader: Reader) -> DeckList:
    if isinstance(source, bytes | bytearray):
        check_format(source)
        entries, note = read_text_entries(reader, read_text(source)), encoding_note(source)
    else:
        entries, note = read_sheet_entries(reader, source), None
    copies: dict[tuple[str, str], int] = {}
    problems: list[Phrase] = []
    total = 0
    for entry in entries:
        try:
            design = _design(entry)
        except BadFile as bad:
            problems += bad.problems
        else:
            if not design.copies or (fold(design.name) in ("total", "totale") and design.copies == total):
                reader.skipped.append(entry.row)
                continue
            copies[design.name, design.text] = copies.get((design.name, design.text), 0) + design.copies
            total += design.copies
        if total + len(problems) > MAX_CARDS:
            too_many = phrase(
                "Row {row}: a deck can have at most {most} cards.", row=entry.row.number, most=MAX_CARDS
            )
            raise BadFile(*problems, too_many)
    if problems:
        raise BadFile(*problems)
    if not copies:
        raise BadFile(phrase("The file lists no cards. Write one card's name on each line."))
    designs = tuple(Design(name, count, text) for (name, text), count in copies.items())
    skipped = tuple(map(str, sorted(reader.skipped, key=lambda row: row.number)))
    return DeckList(designs, tuple(reader.ignored), skipped, tuple(reader.asked), note)


def write_deck_list(designs: Sequence[Design]) -> bytes:
    """CSV in which no cell is a formula: an apostrophe disarms one, and reading takes it off again."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("name", "count", "text"))
    writer.writerows((_disarmed(design.name), design.copies, _disarmed(design.text)) for design in designs)
    return file.getvalue().encode("utf-8-sig")


def _disarmed(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def _rearmed(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _design(entry: Entry) -> Design:
    row, name, count = entry.row.number, _rearmed(one_line(entry.name)), one_line(entry.copies)
    text = _rearmed("\n".join(filter(None, map(one_line, entry.text.split("\n")))))
    if not count and (match := marked_count(name)):
        name, count = match["name"], match["count"]
    if not name:
        raise BadFile(phrase("Row {row}: the card has no name.", row=row))
    if len(name) > MAX_NAME:
        name, text = name[:_SHORT_NAME].rsplit(" ", 1)[0] + "…", f"{name}\n{text}".strip()
    if len(text) > MAX_TEXT:
        raise BadFile(phrase("Row {row}: the text is longer than {most} characters.", row=row, most=MAX_TEXT))
    if (copies := count_in(count or "1")) is None:
        raise BadFile(
            phrase(
                'Row {row}: the count "{count}" should be a whole number, such as 3.',
                row=row,
                count=quoted(count),
            )
        )
    return Design(name, copies, text)
