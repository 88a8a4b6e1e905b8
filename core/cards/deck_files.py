"""From a deck's text, JSON or sheets to its entries."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from core.cards.deck_lines import read_lines
from core.cards.deck_rows import Entry, Reader, Row, count_in, one_line
from core.cards.deck_tables import HEADER_WITHIN, check_width, header_among, read_table
from core.cards.designs import MAX_CARDS
from core.engine.files import BadFile, read_json
from core.engine.names import quoted
from core.engine.phrase import phrase

# A workbook's cells, by sheet.
Sheets = Mapping[str, Sequence[Sequence[str]]]

_MARKS = "\t;,|"
# Far beyond any deck. They keep a senseless file from holding up other players.
_MOST_LINES = 20_000
_LONGEST_LINE = 20_000
# Comments do not hide that a text is JSON, or it would pass for a list of cards.
_GAP = r"(?:\s|(?://|#).*+|(?s:/\*.{0,2000}?\*/))*+"
_JSON = re.compile(rf'{_GAP}(\{{{_GAP}["}}]|\[{_GAP}[{{"\[\]]|[\[{{]\s*?\n)')
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")
# A code fence, a spreadsheet's hint, and the rule under a Markdown header are no rows.
_SYNTAX = re.compile(r"```.*|sep=.|[-: ]*+\|[-:| ]*+")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def read_text_entries(reader: Reader, text: str) -> list[Entry]:
    lines = ["" if _SYNTAX.fullmatch(line) else line for line in text.split("\n")]
    if _JSON.match(whole := "\n".join(lines)):
        return _from_json(reader, read_json(whole))
    filled = [
        Row(number, [line]) for number, line in enumerate(lines, 1) if line.strip().strip(_MARKS + ' "')
    ]
    _check_size(filled)
    plain = [row for row in filled if not row.cell(0).startswith("# ")]
    headed = [
        (found, mark) for mark in _MARKS if (found := header_among(_split(plain[:HEADER_WITHIN], mark)))
    ]
    if headed:
        (_, header), mark = max(headed, key=lambda each: (each[0][0], len(each[0][1].cells)))
        above = [row for row in filled if row.number < header.number]
        rows = [*above, header, *_without_comments(reader, _parsed(lines, mark, header.number))]
        return read_table(reader, rows, header, mark)
    for mark in _MARKS:
        if _is_table(reader, plain, mark):
            try:
                rows = list(_parsed(lines, mark))
            except BadFile:
                rows = _split(filled, mark)
            if rows := list(_without_comments(reader, rows)):
                return read_table(reader, rows)
    return read_lines(
        reader, [Row(row.number, [_unquoted(row.cell(0))]) for row in _without_comments(reader, filled)]
    )


def read_sheet_entries(reader: Reader, sheets: Sheets) -> list[Entry]:
    filled = {name: rows for name, cells in sheets.items() if (rows := _rows(cells))}
    if not filled:
        return []
    options = [(phrase("{name}", name=quoted(one_line(name)) or "?"), name) for name in filled]
    firsts = [Row(0, [f"{name}: {rows[0]}"]) for name, rows in filled.items()]
    chosen = reader.choose(phrase("Which sheet holds the cards?"), options, firsts)
    reader.skipped += [first for name, first in zip(filled, firsts, strict=True) if name != chosen]
    return _from_rows(reader, filled[chosen])


def _rows(cells: Sequence[Sequence[str]]) -> list[Row]:
    rows = (Row(number, [cell.strip() for cell in row]) for number, row in enumerate(cells, 1))
    return [row for row in rows if any(row.cells)]


def _from_rows(reader: Reader, rows: Sequence[Row]) -> list[Entry]:
    _check_size(rows)
    if len({at for row in rows for at, cell in enumerate(row.cells) if cell}) > 1:
        return read_table(reader, rows)
    return read_lines(reader, [Row(row.number, ["".join(row.cells)]) for row in rows])


def _from_json(reader: Reader, value: Any) -> list[Entry]:
    """A list of names, rows or objects, by itself or under a key; or an object with a key for each card."""
    if isinstance(value, dict):
        lists = {key: item for key, item in value.items() if isinstance(item, list | dict) and item}
        if len(lists) == len(value) > 1 and all(isinstance(item, dict) for item in lists.values()):
            value = [{"key": key} | item for key, item in value.items()]
        elif lists:
            rows = {key: Row(0, [f"{key}: {_cell(item)}"]) for key, item in value.items()}
            keys = sorted(lists, key=lambda key: -len(lists[key]))
            options = [(phrase("{name}", name=quoted(one_line(key)) or "?"), key) for key in keys]
            chosen = reader.choose(
                phrase("Which list holds the cards?"), options, [rows[key] for key in keys]
            )
            reader.skipped += [row for key, row in rows.items() if key != chosen]
            return _from_json(reader, lists[chosen])
        else:
            value = [list(pair) for pair in value.items()]
    if not any(isinstance(item, dict) for item in value):
        cells = [[*map(_cell, item if isinstance(item, list) else [item])] for item in value]
        return _from_rows(reader, _rows(cells))
    _check_rows(len(value))
    objects = [item if isinstance(item, dict) else {"name": item} for item in value]
    keys = list(dict.fromkeys(key for each in objects for key in each))
    check_width(len(keys))
    header = Row(0, keys)
    return read_table(
        reader, [header, *_rows([[_cell(each.get(key)) for key in keys] for each in objects])], header
    )


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_cell, value))
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _check_rows(rows: int) -> None:
    if rows > _MOST_LINES:
        raise BadFile(
            phrase(
                "The file has {lines} lines, but a deck can have at most {most} cards.",
                lines=rows,
                most=MAX_CARDS,
            )
        )


def _check_size(rows: Sequence[Row]) -> None:
    _check_rows(len(rows))
    for row in rows:
        if sum(map(len, row.cells)) > _LONGEST_LINE:
            raise BadFile(
                phrase("Row {row} is longer than {most} characters.", row=row.number, most=_LONGEST_LINE)
            )


def _is_table(reader: Reader, lines: Sequence[Row], mark: str) -> bool:
    """With no header, a mark in most lines or beside a number may part columns, or belong to the names."""
    sample = lines[:MAX_CARDS]
    text = [
        row for row in sample if mark in row.cell(0) and not (mark == "," and _THOUSANDS.search(row.cell(0)))
    ]
    rows = [row for row in _split(text, mark) if sum(map(bool, row.cells)) > 1]
    numbered = sum(any(count_in(cell) is not None for cell in row.cells) for row in rows)
    most = len(rows) > 1 and 2 * len(rows) > len(sample)
    if not (numbered or most or (rows and mark == "\t")):
        return False
    prose = all(f"{mark} " in row.cell(0) for row in text) and mark in ",;"
    return reader.whether(
        phrase("Is this a table with columns, or is each whole line a card?"),
        phrase("A table"),
        phrase("Each line is a card"),
        sample,
        likely=2 * numbered >= len(sample) or not prose,
    )


def _split(lines: Sequence[Row], mark: str) -> list[Row]:
    """Each line by itself, whatever quotation marks the others leave open."""
    return [
        Row(
            row.number,
            [cell.strip() for cell in next(csv.reader(row.cells, delimiter=mark, skipinitialspace=True))],
        )
        for row in lines
    ]


def _parsed(lines: Sequence[str], mark: str, after: int = 0) -> Iterator[Row]:
    body, number = (line + "\n" for line in lines[after:]), after
    try:
        for cells in csv.reader(body, delimiter=mark, skipinitialspace=True, strict=True):
            number += 1
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(number, stripped)
    except csv.Error:
        raise BadFile(
            phrase(
                "Row {row}: a quotation mark is not closed, or text follows the closing one.", row=number + 1
            )
        ) from None


def _without_comments(reader: Reader, rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if row.cell(0).startswith("# ") and not any(row.cells[1:]):
            reader.skipped.append(row)
        else:
            yield row


def _unquoted(line: str) -> str:
    """A spreadsheet saves one column so."""
    name = line.strip().rstrip(_MARKS + " ")
    return name[1:-1].replace('""', '"') if _QUOTED.fullmatch(name) else name
