"""One unit: on the board, or yet to arrive."""

from msgspec import Struct

from core.m44.board import Hex
from core.m44.sides import Nation, Side
from core.m44.unit_kinds import UNITS, UnitKind, UnitType


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A unit that is not on the board yet: a passenger, a paratrooper or a reinforcement."""

    type: UnitType = UnitType.INFANTRY
    # None is the usual number.
    figures: int | None = None
    nation: Nation | None = None


class Unit(Struct, frozen=True, omit_defaults=True):
    """A unit on the board. It is a value: a change makes a new one with the same `id`."""

    id: int
    at: Hex
    side: Side
    type: UnitType
    figures: int
    # Its starting strength.
    strength: int
    nation: Nation | None = None
    boats: bool = False
    leader: bool = False
    # Aboard a landing craft.
    aboard: bool = False
    camouflaged: bool = False
    # It may ignore one flag anywhere (X-UNI-12).
    steadfast: bool = False
    # Medals for eliminating it, where that is not the usual.
    medals: int | None = None
    may_exit: bool = True
    # The ids of the batteries whose cross-hairs it carries.
    crosshairs: tuple[int, ...] = ()
    # A train's locomotive is on `at`. It faces away from `rear`, the direction in which it retreats.
    car: Hex | None = None
    rear: int | None = None
    # The first rides on the locomotive, the second on the car.
    passengers: tuple[Recruit, ...] = ()

    @property
    def kind(self) -> UnitKind:
        return UNITS[self.type]

    @property
    def guns(self) -> Hex:
        """The hex that it fires from: for a train, its car (T-TRN-7)."""
        return self.at if self.car is None else self.car

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.at,) if self.car is None else (self.at, self.car)
