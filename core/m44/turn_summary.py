"""What a turn leaves on the map: its cards, moves, shots and losses."""

from enum import StrEnum

from msgspec import Struct

from core.m44.board import Hex
from core.m44.cards import Card
from core.m44.dice import Die
from core.m44.sides import Side
from core.m44.unit_kinds import UnitType


class Motion(StrEnum):
    MOVE = "move"
    RETREAT = "retreat"
    TAKE_GROUND = "take-ground"
    # The path ends on the hex from which it left the board.
    EXIT = "exit"
    # The path is the one hex on which it appeared.
    ARRIVAL = "arrival"


class Track(Struct, frozen=True, array_like=True):
    side: Side
    motion: Motion
    # With the hex where it began.
    path: tuple[Hex, ...]


class Shot(Struct, frozen=True, array_like=True):
    side: Side
    # None for Barrage and Air Power.
    origin: Hex | None
    target: Hex
    faces: tuple[Die, ...]
    hits: int


class Loss(Struct, frozen=True, array_like=True):
    side: Side
    type: UnitType
    at: Hex
    figures: int
    eliminated: bool


class Gain(Struct, frozen=True, array_like=True):
    """Figures restored: by the trucks on `origin`, or with None by dice."""

    side: Side
    origin: Hex | None
    at: Hex
    figures: int


class TurnSummary(Struct, frozen=True, omit_defaults=True):
    side: Side
    # Those that have been shown.
    cards: tuple[Card, ...] = ()
    tracks: tuple[Track, ...] = ()
    shots: tuple[Shot, ...] = ()
    losses: tuple[Loss, ...] = ()
    gains: tuple[Gain, ...] = ()
