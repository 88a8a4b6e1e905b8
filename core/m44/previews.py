"""What a player is told about an option before he takes it."""

from enum import StrEnum

from msgspec import Struct

from core.engine.phrase import Phrase
from core.m44.board import Hex
from core.m44.cards import Card
from core.m44.dice import Die, Term, total


class Hazard(StrEnum):
    MINES = "mines"
    ICE = "ice"


class CardPreview(Struct, frozen=True):
    """Of `/play CARD` as the turn's card."""

    card: Card
    # None for a card that will do nothing.
    acts_as: Card | None
    # The most units that it can order; None where dice or a general decide, or it orders none by nature.
    units: int | None = None
    # It orders any one unit, without its benefits.
    fallback: bool = False
    # The words that `/choose` will take next, if a section is to be named.
    sections: tuple[str, ...] = ()
    # The most targets that it can strike.
    targets: int = 0


class OrderPreview(Struct, frozen=True):
    """Of `/order HEX`: the unit stays where it is, unless it is moved afterwards."""

    at: Hex
    may_battle: bool
    on_the_move: bool = False


class MovePreview(Struct, frozen=True, gc=False):
    # Without the hex where it begins.
    path: tuple[Hex, ...]
    may_battle: bool
    # Only in close assault.
    close_only: bool = False
    hazard: Hazard | None = None


class BattlePreview(Struct, frozen=True):
    """Of `/battle`, `/play ambush`, and battling back."""

    origin: Hex
    target: Hex
    terms: tuple[Term, ...]
    hits_on: frozenset[Die]

    @property
    def dice(self) -> int:
        return total(self.terms)


class ResupplyPreview(Struct, frozen=True):
    truck: Hex
    unit: Hex
    # The figures that each will have.
    truck_figures: int
    unit_figures: int
    unit_strength: int


class RetreatPreview(Struct, frozen=True):
    """Of `/retreat HEX`, and with an empty path of `/choose hold`."""

    path: tuple[Hex, ...]
    ignored: int
    losses: int
    hazard: Hazard | None = None


class AdvancePreview(Struct, frozen=True):
    to: Hex
    # It may battle again from there.
    overrun: bool
    hazard: Hazard | None = None


class Choice(Struct, frozen=True):
    """Of `/choose` and `/act`: words for the button, and the hex that it is about."""

    label: Phrase
    at: Hex | None = None
