"""The entries of a scenario file, which may name hexes, and may be as the editor's PHP wrote them."""

from dataclasses import dataclass, field, replace
from typing import Self

from core.engine import entries
from core.engine.names import fold, quoted
from core.engine.phrase import phrase
from core.m44.board import BOARDS, Board, BoardSize, Hex
from core.m44.scenario import Map


@dataclass
class Reading(entries.Reading):
    board: Board = BOARDS[BoardSize.STANDARD]
    # Once it has been read, so that hexes can be named by their terrain.
    ground: Map = field(default_factory=Map)
    # Each table that has been looked into, by its identity, with the keys that were asked for.
    opened: dict[int, tuple["Entry", set[str]]] = field(default_factory=dict)
    # The tables that have been dealt with as a whole.
    settled: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Entry(entries.Entry):
    """PHP writes anything empty in any empty form, and a list as a table."""

    reading: Reading

    LONGEST_LIST = 1000
    KEY_PLACE = "{}, {}"
    ITEM_PLACE = "{} #{}"

    def pairs(self) -> list[tuple[str, Self]]:
        return super().pairs() if self else []

    def __getitem__(self, key: str) -> Self:
        self.open().add(fold(key))
        return super().__getitem__(key)

    def open(self) -> set[str]:
        """The keys of this table that have been asked for. From now on, the others count as unread."""
        if not isinstance(self.value, dict):
            return set()
        return self.reading.opened.setdefault(id(self.value), (self, set()))[1]

    def settle(self) -> None:
        """No key of this table needs reporting: all were read, or the whole has been reported."""
        self.open()
        self.reading.settled.add(id(self.value))

    @property
    def off(self) -> bool:
        """It is empty, false or zero."""
        word = fold(self.value) if isinstance(self.value, str) else self.value
        return not self or word in (False, "false", "0")

    def flag(self) -> bool:
        blank = isinstance(self.value, str) and not self.typed().strip('" ')
        return bool(self) and not blank and super().flag()

    def items(self) -> list[Self]:
        value = self.value
        if isinstance(value, dict) and [fold(key) for key in value] == ["item"]:
            value = next(iter(value.values()))
        if value in (None, "", {}):
            return []
        if isinstance(value, dict) and all(key.isdecimal() for key in value):
            value = [value[key] for key in sorted(value, key=lambda key: (len(key), key))]
        if not isinstance(value, list):
            return [replace(self, value=value)]
        return self.members(self.within_limit(value))

    def hex(self) -> Hex:
        board = self.reading.board
        if not isinstance(self.value, str):
            raise self.expected(phrase('the name of a hex, such as "C4"'))
        at = board.find(self.value)
        if at is None:
            raise self.fault(
                phrase(
                    'There is no hex "{typed}" on this board. It runs from A1 to {last}, '
                    "and rows with an even number end one letter sooner.",
                    typed=quoted(self.value),
                    last=board.names[board.row(0)[-1]],
                ),
                "M-BRD-5",
            )
        return at

    def hexes(self) -> tuple[Hex, ...]:
        """Each hex of a list, once."""
        return tuple(dict.fromkeys(self.words().each(Entry.hex)))
