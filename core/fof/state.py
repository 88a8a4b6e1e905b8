"""Everything about a mission in progress, secrets included."""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct, field

from core.fof.board.card import Card, Cover
from core.fof.campaign.tour import Tour
from core.fof.charts.action_deck import ActionDeck
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.items import Item, Meaning
from core.fof.charts.phases import Section
from core.fof.charts.terms import Activity, Control, MissionType, Side, Tactic
from core.fof.charts.units import Kind
from core.fof.grid import Place
from core.fof.log import AwardLine, ContactLine, EventLine, Losses, RosterLine
from core.fof.mission import Mission
from core.fof.requests import Request
from core.fof.steps import Impulse, Step
from core.fof.units.unit import Unit

LIMITED_VISIBILITY = 2


class Pdf(Struct, frozen=True, array_like=True):
    """A primary direction of fire, as far as one card that receives it."""

    side: Side
    origin: Place
    target: Place


class Support(Struct):
    """What a firing agency has left."""

    kind: AgencyKind
    missions: dict[Shell, int]
    target_marker: Place | None = None
    fpf: Place | None = None


class TurnEvent(Struct):
    """This turn's friendly event."""

    kind: FriendlyEvent
    lead_row: int
    agency: AgencyKind | None = None
    # How near the patrol was to its next route point.
    distance: int = 0
    task_done: bool = False


class Contact(Struct):
    line: ContactLine
    # Its package is a secret until these units have been spotted.
    never_spotted: list[int] = []


class Ledger(Struct):
    """The steps of one side that have come into play, and those that have left it."""

    entered: int = 0
    left: int = 0


class State(Struct, dict=True, omit_defaults=True):
    mission: Mission
    deck: ActionDeck
    campaign: Tour | None = None
    terrain_pile: list[str] = []
    stack: list[Step] = []
    turn: int = 1
    section: Section = Section.SET_UP
    winner: Side | None = None

    # Cards go by row then column, and units by id.
    cards: list[Card] = []
    units: list[Unit] = []
    waiting_runners: list[Unit] = []
    pdfs: list[Pdf] = []
    last_id: int = 0
    last_team: int = 0
    last_enemy: int = 0

    activity: Activity = Activity.NO_CONTACT
    light: int = 0
    weather: int = 0
    event: TurnEvent | None = None
    visitor_until: int = 0
    counterattack_until: int = 0
    enemy_ever_spotted: bool = False

    support: list[Support] = []
    controls: dict[Control, Place] = {}
    phase_lines: list[int] = []
    signals: dict[Item, Meaning] = {}
    patrol_platoon: int = 0
    route_reached: int = 0
    objective_reached: bool = False
    patrol_home: bool = False
    broken_through: int = 0
    requests: list[Request] = []

    roster: list[RosterLine] = []
    contacts: list[Contact] = []
    event_log: list[EventLine] = []
    awards: list[AwardLine] = []
    losses: Losses = field(default_factory=Losses)
    ledger: dict[Side, Ledger] = field(default_factory=lambda: {side: Ledger() for side in Side})

    @cached_property
    def map(self) -> dict[Place, Card]:
        return {card.at: card for card in self.cards}

    def lay(self, card: Card) -> None:
        self.map[card.at] = card
        self.cards = sorted(self.map.values(), key=lambda laid: laid.at)

    @property
    def tactic(self) -> Tactic:
        if self.turn <= self.counterattack_until:
            return Tactic.OVERRUN if self.mission.type is MissionType.DEFENSIVE else Tactic.ASSAULT
        return self.own_tactic

    @property
    def own_tactic(self) -> Tactic:
        """The mission's, whether or not a counterattack is under way."""
        enemy = self.mission.enemy
        return Tactic.OVERRUN if 0 < enemy.overrun_from <= self.turn else enemy.tactic

    @property
    def limited_visibility(self) -> bool:
        """F-VIS-2."""
        return self.light + self.weather >= LIMITED_VISIBILITY

    @property
    def impulse(self) -> Impulse | None:
        return next((step for step in reversed(self.stack) if isinstance(step, Impulse)), None)

    @property
    def open_requests(self) -> list[Request]:
        """One that is not granted lapses with the turn after its own."""
        return [request for request in self.requests if request.turn >= self.turn - 1]

    def under(self, event: FriendlyEvent) -> TurnEvent | None:
        return self.event if self.event and self.event.kind is event else None

    def unit(self, unit_id: int | None) -> Unit | None:
        return next((unit for unit in self.units + self.waiting_runners if unit.id == unit_id), None)

    def existing(self, unit_id: int | None) -> Unit:
        """A unit that is known to be in play."""
        return next(unit for unit in self.units + self.waiting_runners if unit.id == unit_id)

    def tagged(self, tag: str) -> Unit | None:
        """Only units that the players know of have a name."""
        return next((u for u in self.units + self.waiting_runners if u.tag == tag and u.spotted), None)

    def first(self, kind: Kind) -> Unit | None:
        return next((unit for unit in self.units if unit.kind is kind), None)

    def side(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units if unit.side is side]

    def at(self, place: Place, side: Side | None = None) -> list[Unit]:
        return [unit for unit in self.units if unit.at == place and (side is None or unit.side is side)]

    def opponents(self, unit: Unit, place: Place) -> list[Unit]:
        """The spotted units of the other side on a card."""
        return [u for u in self.units if u.at == place and u.side is not unit.side and u.spotted]

    def present_roster(self) -> list[RosterLine]:
        return [RosterLine(u.tag, u.kind, u.platoon, u.steps, u.training, u.own) for u in self.side(Side.US)]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        return [unit for unit in self.units if unit.aboard == vehicle.id]

    def occupants(self) -> dict[Place, list[Unit]]:
        by_card: dict[Place, list[Unit]] = defaultdict(list)
        for unit in self.units:
            by_card[unit.at].append(unit)
        return dict(by_card)

    def cover_of(self, unit: Unit) -> Cover | None:
        return None if unit.cover is None else self.map[unit.at].covers[unit.cover]

    def supporting(self, kind: AgencyKind | None) -> Support | None:
        return next((support for support in self.support if support.kind is kind), None)
