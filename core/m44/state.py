"""A battle in progress, as plain data."""

from enum import StrEnum
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.engine.ruleset import Result
from core.m44.battle_restrictions import Restriction
from core.m44.board import Board, Hex
from core.m44.campaign.carried import Stock
from core.m44.cards import Card
from core.m44.dice import Die
from core.m44.ground.map_facts import MapFacts, map_facts_of
from core.m44.scenario import Minefield, Pace, Scenario
from core.m44.sides import Side
from core.m44.special_rules import Paradrop, Reinforcement
from core.m44.turn_summary import TurnSummary
from core.m44.units import Recruit, Unit


class Step(Struct, frozen=True, tag=True, tag_field="step", omit_defaults=True):
    """Something still to be done or asked. `core.m44.steps` says how one behaves."""


StepT = TypeVar("StepT", bound=Step)


class CardInPlay(Struct, frozen=True, omit_defaults=True):
    seat: str
    card: Card
    # What it does: itself, unless it is a Counter-Attack. None is nothing.
    acts_as: Card | None
    # The sections that it is played for, numbered as on `Board`; empty is anywhere, or not yet named.
    sections: tuple[int, ...] = ()
    # Everybody knows of it.
    shown: bool = False
    fallback: bool = False
    air_strike: bool = False
    demolition: bool = False
    # It is a campaign's air power token, and no card of the deck.
    token: bool = False


class Quota(Struct, frozen=True):
    """Up to `count` orders for these units, which qualified when the card was played (M-ORD-3)."""

    units: frozenset[int]
    count: int
    # Empty is anywhere.
    sections: tuple[int, ...] = ()


class Order(Struct, frozen=True, omit_defaults=True):
    """What an ordered unit has done so far."""

    seat: str
    on_the_move: bool = False
    moved: bool = False
    # It has entered a stop hex, and may take no ground.
    stopped: bool = False
    bar: Restriction | None = None
    close_only: bool = False
    battles: int = 0
    # It has done something instead of battling.
    busy: bool = False
    took_ground: bool = False
    no_overrun: bool = False
    moved_again: bool = False


class Phase(StrEnum):
    # Orders and moves.
    ORDERS = "orders"
    # Moves only: a die has been rolled.
    MOVES = "moves"
    BATTLES = "battles"
    DONE = "done"


class Command(Struct, omit_defaults=True):
    """One seat's part of a turn. There is one, except in Overlord."""

    seat: str
    cards: tuple[CardInPlay, ...] = ()
    # The card whose benefits its units get.
    effect: Card | None = None
    quotas: tuple[Quota, ...] = ()
    # X-BRK-3
    on_the_move: int = 0
    phase: Phase = Phase.ORDERS
    # The unit that acted last, which may go on resupplying or bombarding.
    acting: int | None = None

    @property
    def shown(self) -> bool:
        return not self.cards or self.cards[0].shown


class Army(Struct, omit_defaults=True):
    """What a side has off the board."""

    hand: list[Card]
    # The size that the hand is drawn back up to.
    hand_limit: int
    # The part of the hand that lies under the commissar's chip.
    chip: tuple[Card, ...] = ()
    # Medals that cannot be lost, and those held for cleared sections.
    medals: int = 0
    section_medals: int = 0
    truck_tally: int = 0
    half_track_tally: int = 0
    figures_destroyed: int = 0
    units_exited: int = 0
    turns: int = 0
    last_played: tuple[CardInPlay, ...] = ()
    stock: Stock = Stock()

    def restock(self, **changes: object) -> None:
        self.stock = replace(self.stock, **changes)


class Position(Struct, Generic[StepT], dict=True, omit_defaults=True):
    """Generic only so that a saved game can name every kind of step, which this module cannot know."""

    scenario: Scenario
    pace: Pace
    active: Side
    armies: dict[Side, Army]
    deck: list[Card]
    trail: TurnSummary
    # A train is listed on both of its hexes.
    units: dict[Hex, Unit]
    sandbags: set[Hex]
    wire: set[Hex]
    mines: dict[Hex, Minefield]
    discards: list[Card]
    # The last step comes first, and holds up everything else.
    stack: list[StepT]
    # Questions that hold up only the seat that is asked.
    prompts: list[StepT]
    commands: list[Command]
    # By unit id.
    orders: dict[int, Order]

    turn: int = 1
    result: Result | None = None
    last_trail: TurnSummary | None = None
    # Turns since a figure was last lost.
    quiet_turns: int = 0
    next_id: int = 1
    face_down: tuple[Card, ...] = ()
    fixed_dice: tuple[Die, ...] = ()
    holders: tuple[Side | None, ...] = ()
    # The ids of this turn's resupplied and newly arrived units.
    resupplied: tuple[int, ...] = ()
    arrived: tuple[int, ...] = ()

    razed: tuple[Hex, ...] = ()
    # The strengths that the face-down minefields have between them. One is picked when a field is entered.
    mine_pile: tuple[int, ...] = ()
    decoy_medal_taken: bool = False
    smoke: tuple[Hex, ...] = ()
    visibility: int | None = None
    captured_headquarters: tuple[Hex, ...] = ()
    paradrops: tuple[Paradrop, ...] = ()
    reinforcements: tuple[Reinforcement, ...] = ()
    # Still to come, of the scenario's first breakthrough and of its second.
    breakthrough_armor: tuple[Recruit, ...] = ()
    second_breakthrough_armor: tuple[Recruit, ...] = ()
    breakthrough_begun: bool = False
    # A campaign's events and reserves are being settled, and no card is dealt yet.
    preparing: bool = False

    @cached_property
    def field(self) -> MapFacts:
        return map_facts_of(self.scenario, self.razed)

    @cached_property
    def board(self) -> Board:
        return self.scenario.board

    def raze(self, at: Hex) -> None:
        self.razed = tuple(sorted((*self.razed, at)))
        self.field = map_facts_of(self.scenario, self.razed)

    def copy(self) -> "Position[StepT]":
        """Cheap, since units, orders and steps are values that can be shared."""
        twin = replace(
            self,
            armies={side: replace(army, hand=army.hand.copy()) for side, army in self.armies.items()},
            deck=self.deck.copy(),
            units=self.units.copy(),
            sandbags=self.sandbags.copy(),
            wire=self.wire.copy(),
            mines=self.mines.copy(),
            discards=self.discards.copy(),
            stack=self.stack.copy(),
            prompts=self.prompts.copy(),
            commands=[replace(command) for command in self.commands],
            orders=self.orders.copy(),
        )
        twin.field, twin.board = self.field, self.board
        return twin

    def forces(self, side: Side) -> list[Unit]:
        return [unit for at, unit in self.units.items() if unit.side is side and at == unit.at]

    def enemy_hexes(self, side: Side) -> list[Hex]:
        return [at for at, unit in self.units.items() if unit.side is not side]

    def named(self, name: str) -> Unit:
        """The unit on a hex that a listed action names."""
        return self.units[self.board.by_name[name]]

    def enemy_adjacent(self, side: Side, at: Hex) -> bool:
        units = self.units
        return any(units[other].side is not side for other in self.board.neighbours[at] if other in units)

    def put(self, unit: Unit) -> Unit:
        self.units[unit.at] = unit
        if unit.car is not None:
            self.units[unit.car] = unit
        return unit

    def lift(self, unit: Unit) -> None:
        del self.units[unit.at]
        if unit.car is not None:
            del self.units[unit.car]

    def command(self, seat: str) -> Command:
        for command in self.commands:
            if command.seat == seat:
                return command
        raise KeyError(seat)

    def is_bottom(self, side: Side) -> bool:
        return side is self.scenario.bottom


State = Position[Step]
