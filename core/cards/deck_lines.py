"""A deck written as a list, one card a line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.cards.deck_rows import Entry, Reader, Row, marked_count, one_line
from core.cards.deck_tables import NAME_HEADINGS, SURE_NAME_HEADINGS
from core.engine.names import fold
from core.engine.phrase import phrase

_BULLET = re.compile(r"^[-*•] ")
_LEADING = re.compile(r"(?P<count>[0-9]{1,4})(?P<dot>[.)]?) (?:[-–] )?(?P<name>.+)")
_TRAILING = re.compile(r"(?P<name>.+?)(?::| [-–=])? [(\[]?(?P<count>[0-9]{1,3})[)\]]?")
_RANK_OF_SUIT = re.compile(r"[0-9]+ (?:(?:of|di|de) |[♠♥♦♣])", re.IGNORECASE)
_LIKE_A_HEADING = re.compile(r".+:|\[[^\]]+\]|(?://|##+ |==|--).+")
_HEADER_WITHIN = 3


def read_lines(reader: Reader, rows: Sequence[Row]) -> list[Entry]:
    entries = [Entry(row, _BULLET.sub("", one_line(row.cell(0)))) for row in _below_header(reader, rows)]
    entries = [
        Entry(each.row, match["name"], match["count"]) if (match := marked_count(each.name)) else each
        for each in entries
    ]
    numbered = _leading_numbers(reader, entries) or _trailing_numbers(reader, entries)
    entries = [numbered.get(each.row.number, each) for each in entries]
    return _without_headings(reader, entries, bare_numbers=bool(numbered))


def _below_header(reader: Reader, rows: Sequence[Row]) -> Sequence[Row]:
    for place, row in enumerate(rows[:_HEADER_WITHIN]):
        if fold(row.cell(0)) in SURE_NAME_HEADINGS:
            reader.skipped += rows[:place]
            return rows[place + 1 :]
    if rows and fold(rows[0].cell(0)) in NAME_HEADINGS:
        question = phrase("Is the first row a heading, or a card?")
        if reader.whether(question, phrase("A heading"), phrase("A card"), rows, likely=True):
            return rows[1:]
    return rows


def _leading_numbers(reader: Reader, entries: Sequence[Entry]) -> dict[int, Entry]:
    """The entries that change, by their rows."""
    found = [
        (each.row, match)
        for each in entries
        if not each.copies and not _RANK_OF_SUIT.match(each.name) and (match := _LEADING.fullmatch(each.name))
    ]
    if not found:
        return {}
    numbers, dotted = [int(match["count"]) for _, match in found], all(match["dot"] for _, match in found)
    counts = {row.number: Entry(row, match["name"], match["count"]) for row, match in found}
    options = [
        (phrase("How many copies"), counts),
        (phrase("Only numbering"), {at: each._replace(copies="") for at, each in counts.items()}),
        (phrase("Part of the name"), {}),
    ]
    if dotted or (len(found) > 2 and all(b == a + 1 for a, b in pairwise(numbers))):
        options.insert(0, options.pop(1))
    elif 2 * len(found) < len(entries):
        options.insert(0, options.pop())
    question = phrase("What are the numbers that these lines begin with?")
    return reader.choose(question, options, [row for row, _ in found])


def _trailing_numbers(reader: Reader, entries: Sequence[Entry]) -> dict[int, Entry]:
    """In "Card 1" and "Card 2" the numbers tell cards apart, so they are no counts."""
    found = [
        Entry(each.row, match["name"], match["count"])
        for each in entries
        if not each.copies and (match := _TRAILING.fullmatch(each.name))
    ]
    if len(found) < 2 or 2 * len(found) <= len(entries) or len({each.name for each in found}) < len(found):
        return {}
    options = [
        (phrase("How many copies"), {each.row.number: each for each in found}),
        (phrase("Part of the name"), {}),
    ]
    question = phrase("What are the numbers that these lines end with?")
    return reader.choose(question, options, [each.row for each in found])


def _without_headings(reader: Reader, entries: list[Entry], *, bare_numbers: bool) -> list[Entry]:
    """Such as "Sideboard": a line with no count, above lines that have one."""
    above = [each.row for each, below in pairwise(entries) if below.copies and not each.copies]
    filled = {each.row.number for each in entries}
    opening = [row for row in above if row.number - 1 not in filled]
    marked = [each.row for each in entries[:-1] if not each.copies and _LIKE_A_HEADING.fullmatch(each.name)]
    # Beside "3x Tank", a plain "Scout" is one card, unless such lines divide the list.
    unmarked = above if bare_numbers else opening if len(opening) > 1 else []
    doubtful = {row.number: row for row in (*marked, *unmarked) if not _RANK_OF_SUIT.match(row.cell(0))}
    if not doubtful:
        return entries
    rows = [doubtful[number] for number in sorted(doubtful)]
    question = phrase("Are these lines headings, or cards?")
    if not reader.whether(
        question, phrase("Headings"), phrase("They are cards"), rows, likely=bool(marked or opening)
    ):
        return entries
    reader.skipped += rows
    return [each for each in entries if each.row.number not in doubtful]
