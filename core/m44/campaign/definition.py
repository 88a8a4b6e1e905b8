"""A campaign as it is kept: its battles, each with a copy of its scenario, and the ways between them."""

from enum import StrEnum
from functools import cached_property
from graphlib import TopologicalSorter

from msgspec import Struct

from core.m44.board import Hex
from core.m44.campaign.carried import Terms
from core.m44.files import Loaded
from core.m44.sides import BySide, Side
from core.m44.special_rules import SpecialRules
from core.m44.units import Recruit

# A text by language.
Translations = dict[str, str]


def in_language(text: Translations, language: str) -> str:
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


class Addition(Struct, frozen=True, omit_defaults=True):
    side: Side
    recruit: Recruit
    at: Hex | None = None


class Effects(Struct, frozen=True, omit_defaults=True):
    """C-SPE-1 to C-SPE-7, for the board of one battle."""

    tokens: BySide[int] = BySide(0, 0)
    add: tuple[Addition, ...] = ()
    remove: tuple[Hex, ...] = ()
    cards: BySide[int] = BySide(0, 0)
    first: Side | None = None
    rules: SpecialRules = SpecialRules()
    # The fields of `rules` that the file sets, also those that it switches off.
    ruled: tuple[str, ...] = ()
    note: Translations = {}


class Branch(Struct, frozen=True, omit_defaults=True):
    # The place of the next battle among the campaign's; None is the end.
    to: int | None = None
    winner: Side | None = None
    margin: int = 0
    effects: Effects = Effects()
    story: Translations = {}

    def fits(self, winner: Side | None, lead: int) -> bool:
        """C-GEN-2. A side that needs fewer medals can win from behind, so a margin of 0 asks for nothing."""
        return self.winner in (None, winner) and (
            not self.margin or (winner is not None and lead >= self.margin)
        )


class Battle(Struct, frozen=True, omit_defaults=True):
    loaded: Loaded
    # Their bonuses and entry sections.
    terms: BySide[Terms]
    # The campaign's, then its own (C-SPE-8).
    effects: tuple[Effects, ...] = ()
    branches: tuple[Branch, ...] = ()


class Level(StrEnum):
    DRAW = "draw"
    MINOR = "minor"
    MAJOR = "major"
    DECISIVE = "decisive"


class Levels(Struct, frozen=True):
    """The least lead for each (C-SCO-6)."""

    major: int = 4
    decisive: int = 8

    def of(self, lead: int) -> Level:
        limits = {Level.DECISIVE: self.decisive, Level.MAJOR: self.major, Level.MINOR: 1}
        return next((level for level, least in limits.items() if lead >= least), Level.DRAW)


class Campaign(Struct, frozen=True, omit_defaults=True, dict=True):
    name: Translations
    # Play starts with the first.
    battles: tuple[Battle, ...]
    tokens: BySide[int]
    tracks: BySide[tuple[int, ...]]
    levels: Levels = Levels()
    briefing: Translations = {}

    def following(self, place: int) -> list[int]:
        return [branch.to for branch in self.battles[place].branches if branch.to is not None]

    @cached_property
    def last_first(self) -> tuple[int, ...]:
        """Each battle after all that can follow it."""
        return tuple(
            TopologicalSorter({n: self.following(n) for n in range(len(self.battles))}).static_order()
        )

    def most_after(self, place: int) -> int:
        most: dict[int, int] = {}
        for each in self.last_first:
            most[each] = max((1 + most[to] for to in self.following(each)), default=0)
        return most[place]
