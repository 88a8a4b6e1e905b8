"""All that one seat may know of a battle."""

from msgspec import Struct

from core.engine.ruleset import Result
from core.m44.board import Board, Hex
from core.m44.campaign.carried import Stock
from core.m44.cards import Card
from core.m44.scenario import Fixture, Minefield, Pace, Scenario
from core.m44.sides import ENEMY, BySide, Side
from core.m44.state import CardInPlay as CardInPlay
from core.m44.state import State
from core.m44.turn_summary import TurnSummary
from core.m44.units import Unit


class Standing(Struct, frozen=True, kw_only=True):
    """The public facts of one side."""

    medals: int
    needed: int
    # The size of its hand.
    cards: int
    # Enemy figures destroyed toward its next medal: 0, 1 or 2 (T-MED-2).
    truck_tally: int = 0
    half_track_tally: int = 0
    figures_destroyed: int = 0
    units_exited: int = 0
    stock: Stock = Stock()


class OrderedUnit(Struct, frozen=True):
    at: Hex
    seat: str
    moved: bool = False
    # It has battled, or done something instead.
    acted: bool = False
    on_the_move: bool = False


class View(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    pace: Pace = Pace.QUICK
    # Whose view it is; None is a spectator's.
    seat: str | None = None
    # The board is shown from the top side's edge.
    turned: bool = False
    turn: int
    active: Side
    result: Result | None = None
    standings: BySide[Standing]
    # A campaign's events and reserves are being settled.
    preparing: bool = False

    units: tuple[Unit, ...]
    # The obstacles as they are now, with their owners settled. A blown bridge is a broken one.
    fixtures: tuple[Fixture, ...]
    sealed_caves: tuple[Hex, ...] = ()
    minefields: tuple[Minefield, ...] = ()
    smoke: tuple[Hex, ...] = ()
    # Who holds each of the scenario's objectives.
    holders: tuple[Side | None, ...] = ()
    # The longest range of fire; None in daylight.
    visibility: int | None = None

    # None for a seat that holds no hand or may not show it. `chip` is the part under the commissar's chip.
    hand: tuple[Card, ...] | None = None
    chip: tuple[Card, ...] = ()
    deck: int = 0
    # The cards played since the last shuffle, and the number discarded face down.
    discards: tuple[Card, ...] = ()
    face_down: int = 0
    # This turn's cards and orders, as far as the seat knows them.
    in_play: tuple[CardInPlay, ...] = ()
    orders: tuple[OrderedUnit, ...] = ()

    this_turn: TurnSummary
    last_turn: TurnSummary | None = None
    # The hexes that the pending question is about, such as an attacker and its target.
    focus: tuple[Hex, ...] = ()

    # The position with every secret taken out. It is for `core.m44.queries`, and nothing else reads it.
    known: State | None = None

    @property
    def board(self) -> Board:
        return self.scenario.board

    @property
    def near_side(self) -> Side:
        """The side at the bottom of the picture."""
        return ENEMY[self.scenario.bottom] if self.turned else self.scenario.bottom

    def unit_at(self, at: Hex) -> Unit | None:
        return next((unit for unit in self.units if at in unit.hexes), None)
