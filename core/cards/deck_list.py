"""A deck as a plain list or a spreadsheet: reading one as people save it, and writing one safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum

from core.cards.designs import MAX_CARDS, Design
from core.engine.files import BadFile, read_text
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase

MAX_NAME = 100
MAX_TEXT = 1000

_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 20
_MOST_LINES = 20_000
_LONGEST_LINE = 20_000
_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# At most two zeros after the mark: "1,000" and "1.000" are one or a thousand, by country.
_COUNT = re.compile(r"[x×]?\s*\+?(\d{1,9})(?:[.,]00?)?\s*[x×]?", re.IGNORECASE | re.ASCII)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?e\+0?\d", re.IGNORECASE | re.ASCII)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9}) ?(?:[xX] |× ?)(?P<name>.+)", re.ASCII)
_COUNT_LAST = re.compile(r"(?P<name>.+?) \(?(?:x|× ?)(?P<count>\d{1,9})\)?", re.ASCII)
_BULLET = re.compile(r"^[-*•] ")
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_JOINERS = "\u200c\u200d"


class _Column(Enum):
    """The headings that mean each, likeliest first."""

    NAME = "name cardname nome nomecarta card carta title cardtitle titolo names cards carte"
    COUNT = "count copies quantity qty amount cardcount howmany quantita copie qta number num numero"
    TEXT = "text cardtext description effect rules rulestext desc testo descrizione effetto"


@dataclass(frozen=True)
class DeckList:
    designs: tuple[Design, ...]
    # The headings of the columns that were not read.
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Layout:
    # None for a plain list, where the whole line is the name.
    delimiter: str | None
    columns: dict[_Column, int] = field(default_factory=lambda: {_Column.NAME: 0})
    header_line: int = 0
    headings: tuple[str, ...] = ()


def read_deck_list(data: bytes) -> DeckList:
    if data.startswith(_SPREADSHEETS):
        raise BadFile(phrase("This is a workbook or an archive. Save the sheet as CSV, and send that."))
    lines = ["" if line.startswith("```") else line for line in read_text(data).split("\n")]
    _check_size(lines)
    layout = _by_header(lines) or _by_content(lines)
    copies: dict[tuple[str, str], int] = {}
    problems: list[Phrase] = []
    total = 0
    for number, cells in _rows(lines, layout):
        try:
            design = _design(number, cells, layout)
        except BadFile as bad:
            problems += bad.problems
        else:
            if design.copies and not (fold(design.name) in ("total", "totale") and design.copies == total):
                copies[design.name, design.text] = copies.get((design.name, design.text), 0) + design.copies
                total += design.copies
        if total + len(problems) > MAX_CARDS:
            too_many = phrase("Row {row}: a deck can have at most {most} cards.", row=number, most=MAX_CARDS)
            raise BadFile(*problems, too_many)
    if problems:
        raise BadFile(*problems)
    if not copies:
        raise BadFile(phrase("The file lists no cards. Write one card's name on each line."))
    read = layout.columns.values()
    return DeckList(
        tuple(Design(name, count, text) for (name, text), count in copies.items()),
        tuple(quoted(heading) for at, heading in enumerate(layout.headings) if heading and at not in read),
    )


def write_deck_list(designs: Sequence[Design]) -> bytes:
    """CSV in which no cell is a formula: an apostrophe disarms one, and reading takes it off again."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(("name", "count", "text"))
    writer.writerows((_disarmed(design.name), design.copies, _disarmed(design.text)) for design in designs)
    return file.getvalue().encode("utf-8-sig")


def one_line(text: str) -> str:
    """With single spaces, and without the unseen characters that hide or reverse what follows."""
    words = " ".join(text.split())
    seen = "".join(c for c in words if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(seen.split())).strip(_JOINERS + " ")


def _check_size(lines: Sequence[str]) -> None:
    """Far beyond any deck. It keeps a senseless file from holding up other players."""
    filled = _filled(lines)
    if len(filled) > _MOST_LINES:
        raise BadFile(
            phrase(
                "The file has {lines} lines, but a deck can have at most {most} cards.",
                lines=len(filled),
                most=MAX_CARDS,
            )
        )
    for number, line in filled:
        if len(line) > _LONGEST_LINE:
            raise BadFile(
                phrase("Row {row} is longer than {most} characters.", row=number, most=_LONGEST_LINE)
            )


def _count(cell: str) -> int | None:
    """A whole number, also as a spreadsheet may write it: "3.0", "1.2E+01"."""
    if _SCIENTIFIC.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        return int(number) if number == int(number) else None
    match = _COUNT.fullmatch(cell)
    return int(match[1]) if match else None


def _disarmed(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def _rearmed(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return [line]


def _filled(lines: Sequence[str]) -> list[tuple[int, str]]:
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip().strip(_DELIMITERS + ' "')]


def _by_header(lines: Sequence[str]) -> _Layout | None:
    """The row near the top that names the most columns."""
    found = []
    for place, (number, line) in enumerate(_filled(lines)[:_HEADER_WITHIN]):
        for delimiter in _DELIMITERS:
            headings = tuple(one_line(cell[:MAX_TEXT]) for cell in _cells(line, delimiter))
            columns = _columns(headings)
            if _Column.NAME not in columns:
                continue
            if len(columns) == 1:
                # One telling word could as well be a card called "Title", in a list that has no header.
                surely = place <= 2 and fold(headings[columns[_Column.NAME]]) in ("name", "cardname", "nome")
                if not (place == 0 or surely) or any(_count(heading) is not None for heading in headings):
                    continue
            found.append(_Layout(delimiter if len(headings) > 1 else None, columns, number, headings))
    return max(found, key=lambda layout: (len(layout.columns), len(layout.headings)), default=None)


def _columns(headings: Sequence[str]) -> dict[_Column, int]:
    folded = [fold(re.sub(r"\(.*", "", heading)) for heading in headings]
    columns = {}
    for column in _Column:
        if word := next((word for word in column.value.split() if word in folded), None):
            columns[column] = folded.index(word)
    return columns


def _by_content(lines: Sequence[str]) -> _Layout:
    """With no header, a column of numbers shows a table: name, count, text, or the count first."""
    sample = [line for _, line in _filled(lines)[:MAX_CARDS] if not line.startswith("# ")]
    for delimiter in _DELIMITERS:
        rows = [_cells(line, delimiter) for line in sample if delimiter in line]
        if delimiter == ",":
            rows = [row for row in rows if not _THOUSANDS.search(",".join(row[:2]))]
        rows = [row for row in rows if any(row[1:]) and (row[0] or delimiter != "\t")]
        if any(_count(row[1]) is not None for row in rows):
            return _Layout(delimiter, {_Column.NAME: 0, _Column.COUNT: 1, _Column.TEXT: 2})
        if rows and all(_count(row[0]) is not None for row in rows):
            return _Layout(delimiter, {_Column.COUNT: 0, _Column.NAME: 1, _Column.TEXT: 2})
        if rows and (delimiter == "\t" or len(rows) == len(sample) > 1):
            raise BadFile(
                phrase(
                    "I cannot tell what the columns are. Add a first row such as name,count,text. If each "
                    "whole line is a card's name, add a first row that says only: name"
                )
            )
    return _Layout(None)


def _rows(lines: Sequence[str], layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet would, without empty rows and repeats of the header."""
    rows = _table_rows(lines, layout, layout.delimiter) if layout.delimiter else _list_rows(lines, layout)
    headings = [heading for heading in layout.headings if heading]
    for number, cells in rows:
        filled = [cell.strip() for cell in cells if cell.strip()]
        ruled = layout.delimiter == "|" and not "".join(filled).strip("-:")
        if filled and filled != headings and not ruled:
            yield number, cells


def _list_rows(lines: Sequence[str], layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    for number, line in _filled(lines):
        if number > layout.header_line and not line.startswith("# "):
            name = line.strip().rstrip(_DELIMITERS + " ")
            if re.fullmatch(r'"(?:[^"]|"")*"', name):
                name = name[1:-1].replace('""', '"')
            yield number, [_BULLET.sub("", name)]


def _table_rows(lines: Sequence[str], layout: _Layout, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    body = (line + "\n" for line in lines[layout.header_line :])
    number = layout.header_line
    try:
        for cells in csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True):
            number += 1
            if not (cells and cells[0].startswith("# ") and not any(cells[1:])):
                yield number, cells
    except csv.Error:
        raise BadFile(
            phrase(
                "Row {row}: a quotation mark is not closed, or text follows the closing one.", row=number + 1
            )
        ) from None


def _design(row: int, cells: Sequence[str], layout: _Layout) -> Design:
    def cell(column: _Column) -> str:
        at = layout.columns.get(column, len(cells))
        return cells[at] if at < len(cells) else ""

    if any(extra.strip() for extra in cells[len(layout.headings) or len(layout.columns) :]):
        raise BadFile(
            phrase(
                'Row {row} has too many cells. Put text that holds a "{mark}" in quotation marks.',
                row=row,
                mark=layout.delimiter or "",
            )
        )
    name = _rearmed(one_line(cell(_Column.NAME)))
    count = unicodedata.normalize("NFKC", one_line(cell(_Column.COUNT)))
    text = _rearmed("\n".join(filter(None, map(one_line, cell(_Column.TEXT).split("\n")))))
    if not count and (match := _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)):
        name, count = match["name"], match["count"]
    if not name:
        raise BadFile(phrase("Row {row}: the card has no name.", row=row))
    if len(name) > MAX_NAME:
        raise BadFile(phrase("Row {row}: the name is longer than {most} characters.", row=row, most=MAX_NAME))
    if len(text) > MAX_TEXT:
        raise BadFile(phrase("Row {row}: the text is longer than {most} characters.", row=row, most=MAX_TEXT))
    if (copies := _count(count or "1")) is None:
        raise BadFile(
            phrase(
                'Row {row}: the count "{count}" should be a whole number, such as 3.',
                row=row,
                count=quoted(count),
            )
        )
    return Design(name, copies, text)
