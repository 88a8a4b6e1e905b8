"""What a campaign brings into one battle, and what each side keeps off the board during it."""

from enum import StrEnum

from msgspec import Struct

from core.m44.sides import BySide, Flank, Nation
from core.m44.units import Recruit


class Bonus(StrEnum):
    """C-BON-1 to C-BON-3."""

    ADVANCE = "advance"
    WIRE = "wire"
    AIR_POWER = "air-power"


class Terms(Struct, frozen=True, omit_defaults=True):
    """One side's part."""

    tokens: int = 0
    # Its dice for victory events.
    event_dice: int = 0
    star_flag: Bonus = Bonus.ADVANCE
    star_star: Bonus = Bonus.AIR_POWER
    # Where its reserves may arrive, as it names the sections; empty is anywhere.
    entry: tuple[Flank, ...] = ()
    # What its new units have in common with the others.
    nation: Nation | None = None
    may_exit: bool = True
    # Free units: those that it places as reserves, and those that found their hex taken (C-SPE-2).
    to_place: tuple[Recruit, ...] = ()
    to_stage: tuple[Recruit, ...] = ()


class Carried(Struct, frozen=True, omit_defaults=True):
    terms: BySide[Terms]
    # This battle's number, from 1, and the most that can follow it.
    number: int = 1
    later: int = 0


class Staged(Struct, frozen=True, omit_defaults=True):
    """A unit in the staging area. `id` stands for it in a card's quotas."""

    id: int
    recruit: Recruit
    bought: bool = False


class Stock(Struct, frozen=True, omit_defaults=True):
    """All of it is public. Outside a campaign it stays empty."""

    tokens: int = 0
    staged: tuple[Staged, ...] = ()
    air_power: bool = False
    # Lost to stars, and still to come back (C-EVT-8).
    cards_owed: int = 0
    # Of the medals that cannot be lost, those for units and those for deeds such as exits (C-SCO-3).
    unit_medals: int = 0
    deed_medals: int = 0
