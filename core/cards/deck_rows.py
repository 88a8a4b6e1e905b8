"""What the readers of deck files share: rows, their cells, and the questions that a file leaves open."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, TypeVar

from core.engine.phrase import Phrase

T = TypeVar("T")

_ROWS_SHOWN = 5
_LONGEST_SHOWN = 120
# At most two zeros after the mark: "1,000" and "1.000" are one or a thousand, by country.
_COUNT = re.compile(r"[x×]?\s*\+?(\d{1,9})(?:[.,]00?)?\s*[x×]?", re.IGNORECASE | re.ASCII)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?e\+0?\d", re.IGNORECASE | re.ASCII)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9}) ?(?:[xX] |× ?)(?P<name>.+)", re.ASCII)
_COUNT_LAST = re.compile(r"(?P<name>.+?) \(?(?:x|× ?)(?P<count>\d{1,9})\)?", re.ASCII)
_JOINERS = "\u200c\u200d"


class Row(NamedTuple):
    # As a spreadsheet would number it.
    number: int
    cells: Sequence[str]

    def __str__(self) -> str:
        text = one_line(" | ".join(self.cells)[: 2 * _LONGEST_SHOWN]).rstrip("| ")
        return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Entry(NamedTuple):
    """A row that is a card, with its cells as they were written."""

    row: Row
    name: str
    copies: str = ""
    text: str = ""


@dataclass(frozen=True)
class Question:
    words: Phrase
    # The likely one comes first.
    options: tuple[Phrase, ...]
    rows: tuple[str, ...]
    # How many came before it.
    number: int


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question


@dataclass
class Reader:
    """One reading of a file. It always raises the same questions, so the answers are a list of numbers."""

    # None takes the likely answer to each.
    answers: Sequence[int] | None
    asked: list[Question] = field(default_factory=list)
    skipped: list[Row] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def choose(self, words: Phrase, options: Sequence[tuple[Phrase, T]], rows: Sequence[Row]) -> T:
        if len(options) == 1:
            return options[0][1]
        number, labels = len(self.asked), tuple(label for label, _ in options)
        question = Question(words, labels, tuple(map(str, rows[:_ROWS_SHOWN])), number)
        self.asked.append(question)
        if self.answers is None:
            return options[0][1]
        if number >= len(self.answers) or self.answers[number] not in range(len(options)):
            raise Unanswered(question)
        return options[self.answers[number]][1]

    def whether(self, words: Phrase, yes: Phrase, no: Phrase, rows: Sequence[Row], *, likely: bool) -> bool:
        options = [(yes, True), (no, False)]
        return self.choose(words, options if likely else options[::-1], rows)


def one_line(text: str) -> str:
    """With single spaces, and without the unseen characters that hide or reverse what follows."""
    words = " ".join(text.split())
    if words.isascii() and words.isprintable():
        return words
    seen = "".join(c for c in words if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(seen.split())).strip(_JOINERS + " ")


def count_in(cell: str) -> int | None:
    """A whole number, also as a spreadsheet may write it: "3.0", "1.2E+01"."""
    cell = unicodedata.normalize("NFKC", one_line(cell))
    if _SCIENTIFIC.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        return int(number) if number == int(number) else None
    match = _COUNT.fullmatch(cell)
    return int(match[1]) if match else None


def marked_count(name: str) -> re.Match[str] | None:
    """The name and count of "3x Scout" or "Scout x3"."""
    return _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
