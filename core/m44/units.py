"""One unit: on the board, or yet to arrive."""

from msgspec import Struct

from core.m44.board import Hex
from core.m44.sides import Nation, Side
from core.m44.unit_kinds import UNITS, Arm, UnitKind, UnitType


class Powers(Struct, frozen=True, omit_defaults=True):
    """What one unit can do beyond its kind (X-SCN-11)."""

    dice: int = 0
    # Further dice in a turn in which it has not moved.
    dice_unmoved: int = 0
    flags: int = 0
    clears_mines: bool = False
    battles_in_water: bool = False


class Release(Struct, frozen=True, omit_defaults=True):
    """What frees a frozen unit: its side's own turn or medals, whichever comes first (X-SCN-13)."""

    turn: int | None = None
    medals: int | None = None


class Only(Struct, frozen=True, omit_defaults=True):
    """The units that a rule is for: those of these classes or types, and those that start on these hexes."""

    arms: tuple[Arm, ...] = ()
    types: tuple[UnitType, ...] = ()
    starts: tuple[Hex, ...] = ()


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A unit that is not on the board yet: a passenger, a paratrooper or a reinforcement."""

    type: UnitType = UnitType.INFANTRY
    # None is the usual number.
    figures: int | None = None
    nation: Nation | None = None
    may_exit: bool = True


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
    powers: Powers | None = None
    # It takes no orders until then.
    frozen: Release | None = None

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
