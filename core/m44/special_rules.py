"""The rules that a scenario switches on."""

from msgspec import Struct

from core.m44.board import Hex
from core.m44.cards import Card
from core.m44.sides import BySide, Side
from core.m44.unit_kinds import Arm
from core.m44.units import Recruit


class Night(Struct, frozen=True, omit_defaults=True):
    # False is a night that lifts (X-NIGHT-1), True is dusk (X-NIGHT-4).
    falling: bool = False
    roller: Side = Side.ALLIES


class AirStrikes(Struct, frozen=True, omit_defaults=True):
    """M-AIR-1. With `spotters`, only while the side stands on one of those hexes."""

    side: Side
    spotters: tuple[Hex, ...] = ()


class Paradrop(Struct, frozen=True, omit_defaults=True):
    side: Side
    units: int
    # The suggested aim, and how many random steps each unit drifts (M-PAR-3).
    center: Hex
    drift: int = 4
    unit: Recruit = Recruit()
    # 0 is before the battle; n is at the start of the side's own nth turn.
    turn: int = 0
    # It waits for the side's first turn in full daylight.
    by_day: bool = False
    # From then on, the side drops each unit on `center` when it likes, for one order (X-SCN-14).
    for_orders: bool = False


class Reinforcement(Struct, frozen=True, omit_defaults=True):
    """T-REI-2. They come at the start of the side's own `turn`, or as soon after as they can."""

    side: Side
    units: tuple[Recruit, ...]
    turn: int = 1
    # The side must stand on one of these hexes.
    holding: tuple[Hex, ...] = ()
    # Where they may arrive; empty is the side's baseline.
    hexes: tuple[Hex, ...] = ()
    # The side must have so many medals (X-SCN-13).
    medals: int = 0


class Post(Struct, frozen=True):
    """A hex that belongs to a side."""

    side: Side
    at: Hex


class Demolition(Struct, frozen=True, omit_defaults=True):
    """A bridge that `side` may blow up: for a card (X-BLOW-2), or by the dice (X-BLOW-3)."""

    side: Side
    at: Hex
    by_dice: bool = False
    needs_neighbour: bool = False
    medal: bool = False


class ArmorBreakthrough(Struct, frozen=True):
    side: Side
    units: tuple[Recruit, ...]


class MustExit(Struct, frozen=True):
    """The side cannot win on medals until so many units have left the board (M-MED-14)."""

    side: Side
    units: int


class EmptySection(Struct, frozen=True, omit_defaults=True):
    """The side holds medals while one of these sections, numbered as on `Board`, has no enemy (M-MED-14)."""

    side: Side
    sections: tuple[int, ...]
    medals: int = 1


class BarredCards(Struct, frozen=True):
    """X-SCN-9."""

    side: Side
    cards: tuple[Card, ...]


class CardSwap(Struct, frozen=True, omit_defaults=True):
    """X-SCN-10."""

    cards: tuple[Card, ...]
    acts_as: Card
    # None is both.
    side: Side | None = None
    # The player may still play the card as itself.
    optional: bool = False


class Closure(Struct, frozen=True, omit_defaults=True):
    """Hexes that are impassable to some units only (X-SCN-15)."""

    hexes: tuple[Hex, ...]
    # None is both sides, and no classes is all of them.
    side: Side | None = None
    classes: tuple[Arm, ...] = ()


class SpecialRules(Struct, frozen=True, omit_defaults=True):
    """Everything is off unless the scenario says so. Japanese infantry needs no switch, only its nation."""

    # Cards
    commissar: Side | None = None
    marines: bool = False
    italian_high_command: bool = False
    # The side draws an extra card at the end of each of its first so many turns (M-SET-5).
    growing_hand: BySide[int] = BySide(0, 0)
    # The deck is never reshuffled, and this side wins when it runs out (M-SET-5).
    wins_on_empty_deck: Side | None = None
    no_air_power: bool = False
    air_strikes: tuple[AirStrikes, ...] = ()
    removed_cards: tuple[Card, ...] = ()
    barred_cards: tuple[BarredCards, ...] = ()
    card_swaps: tuple[CardSwap, ...] = ()
    # Units
    british: bool = False
    italian: bool = False
    no_resupply: bool = False
    # The sides whose armor moves 2. Blitz is this for the Allies, and air strikes for the Axis.
    slow_armor: tuple[Side, ...] = ()
    desert: bool = False
    # Weather and ground
    night: Night | None = None
    fog: bool = False
    flooded: bool = False
    smoke_screen: Side | None = None
    hospital_recovery: bool = False
    oasis_recovery: bool = False
    headquarters: tuple[Post, ...] = ()
    demolitions: tuple[Demolition, ...] = ()
    impassable: tuple[Closure, ...] = ()
    # Hexes on which infantry recovers as at an oasis (X-SCN-16).
    recovery: tuple[Hex, ...] = ()
    general_winter: Side | None = None
    winter_weather: bool = False
    # Arrivals
    paradrops: tuple[Paradrop, ...] = ()
    reinforcements: tuple[Reinforcement, ...] = ()
    # Airfields on which Direct from HQ lands new infantry (T-REI-1).
    airlifts: tuple[Post, ...] = ()
    # One side's, or one for each side (X-SCN-12). `breakthroughs` lists them either way.
    armor_breakthrough: ArmorBreakthrough | tuple[ArmorBreakthrough, ...] | None = None
    # Medals
    infantry_exit_counts_2: bool = False
    truck_exit_counts_figures: bool = False
    must_exit: MustExit | None = None
    empty_sections: tuple[EmptySection, ...] = ()
    # The sides that win no medals for eliminating units (X-SCN-1).
    no_unit_medals: tuple[Side, ...] = ()

    @property
    def breakthroughs(self) -> tuple[ArmorBreakthrough, ...]:
        given = self.armor_breakthrough
        return (given,) if isinstance(given, ArmorBreakthrough) else given or ()
