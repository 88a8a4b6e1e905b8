"""What happens in a battle. Hexes are given by name, so that a log reads without its board."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from core.engine.event import Event
from core.engine.phrase import Phrase
from core.m44.cards import Card
from core.m44.dice import Die, Term
from core.m44.obstacles import Obstacle
from core.m44.sides import BySide, Flank, Side
from core.m44.turn_summary import Motion
from core.m44.unit_kinds import UnitType


class Troops(Struct, frozen=True):
    """A unit as it was when something began to happen to it."""

    side: Side
    type: UnitType
    at: str
    figures: int


class TurnBegan(Event, frozen=True):
    turn: int
    side: Side

    @property
    def turn_opened(self) -> int:
        return self.turn


class CardsDrawn(Event, frozen=True):
    """Private. Also the first hand."""

    side: Side
    cards: tuple[Card, ...]


class CardDiscarded(Event, frozen=True):
    """Private: it goes face down."""

    side: Side
    card: Card


class DeckShuffled(Event, frozen=True):
    cards: int


class CardPicked(Event, frozen=True):
    """Private: `seat` is to play this card. In Overlord, its commander-in-chief knows too."""

    seat: str
    card: Card


class CardsHandedOut(Event, frozen=True):
    """Overlord: one seat for each card, without saying which card."""

    seats: tuple[str, ...]


class CardPlayed(Event, frozen=True):
    """The card is shown, at the first step that cannot be undone. So its moves may come before it."""

    reveals: ClassVar[bool] = True

    seat: str
    card: Card
    # None for a card that does nothing.
    acts_as: Card | None
    # The section that the player named. For an Overlord general, the left or right one of his two.
    section: Flank | None = None
    fallback: bool = False
    air_strike: bool = False


class Ordered(Event, frozen=True):
    """Private until the card has been shown."""

    seat: str
    unit: Troops
    on_the_move: bool = False


class Moved(Event, frozen=True):
    """A move, retreat, taking of ground, exit or arrival. The path leaves out the hex where it began."""

    unit: Troops
    motion: Motion
    path: tuple[str, ...]


class Assault(StrEnum):
    BATTLE = "battle"
    OVERRUN = "overrun"
    AMBUSH = "ambush"
    BATTLE_BACK = "battle-back"
    BARRAGE = "barrage"
    AIR_POWER = "air-power"


class Battled(Event, frozen=True):
    """A roll against a unit. What the hits and flags do follows as events of their own."""

    reveals: ClassVar[bool] = True

    kind: Assault
    # None for Barrage and Air Power.
    attacker: Troops | None
    target: Troops
    terms: tuple[Term, ...]
    faces: tuple[Die, ...]
    hits: int
    flags: int
    # Which faces would hit.
    hits_on: tuple[Die, ...]


class Purpose(StrEnum):
    MEDICS = "medics"
    FINEST_HOUR = "finest-hour"
    RECOVERY = "recovery"
    VISIBILITY = "visibility"
    MINES = "mines"
    ICE = "ice"
    TIGER = "tiger"
    LEADER = "leader"
    DEMOLITION = "demolition"
    CAVE = "cave"
    FROST = "frost"
    INITIATIVE = "initiative"
    VICTORY_EVENTS = "victory-events"
    RESERVES = "reserves"


class Rolled(Event, frozen=True):
    """Any other roll. `why` says it in words, such as "Thin ice at C4"."""

    reveals: ClassVar[bool] = True

    side: Side
    purpose: Purpose
    why: Phrase
    faces: tuple[Die, ...]
    # The faces that count.
    wanted: tuple[Die, ...]


class FlagsIgnored(Event, frozen=True):
    unit: Troops
    flags: int
    source: Phrase


class Cause(StrEnum):
    HITS = "hits"
    BLOCKED_RETREAT = "blocked-retreat"
    MINES = "mines"
    ICE = "ice"
    DEMOLITION = "demolition"
    INITIATIVE = "initiative"
    FROST = "frost"
    VICTORY_EVENT = "victory-event"


class FiguresLost(Event, frozen=True):
    unit: Troops
    figures: int
    cause: Cause

    @property
    def eliminated(self) -> bool:
        return self.figures == self.unit.figures


class Resupplied(Event, frozen=True):
    """Trucks that give their last figure leave the board."""

    truck: Troops
    unit: Troops
    figures: int


class Restored(Event, frozen=True):
    unit: Troops
    figures: int


class Tallied(Event, frozen=True):
    """`side` has destroyed truck or half-track figures, and has `tally` left over after any medal."""

    side: Side
    type: UnitType
    figures: int
    tally: int


class Merit(StrEnum):
    UNIT = "unit"
    TALLY = "tally"
    OBJECTIVE = "objective"
    EXIT = "exit"
    LEADER = "leader"
    BRIDGE = "bridge"
    DECOY = "decoy"
    SECTION = "section"


class MedalsChanged(Event, frozen=True):
    side: Side
    # Negative for medals lost.
    change: int
    total: int
    merit: Merit
    at: str | None = None


class ObstaclePlaced(Event, frozen=True):
    at: str
    obstacle: Obstacle


class ObstacleRemoved(Event, frozen=True):
    at: str
    obstacle: Obstacle


class Noted(Event, frozen=True):
    """A special rule took effect. `text` is a whole sentence."""

    text: Phrase
    rule: str


class ChoicesSettled(Event, frozen=True):
    """Before a campaign's battle: what the side has chosen so far can no longer be taken back."""

    reveals: ClassVar[bool] = True

    side: Side


class Adjusted(Event, frozen=True):
    """The players have agreed to change the position. `text` is a whole sentence."""

    text: Phrase


class Ending(StrEnum):
    MEDALS = "medals"
    SUDDEN_DEATH = "sudden-death"
    NO_UNITS = "no-units"
    DECK = "deck"
    STALEMATE = "stalemate"


class BattleEnded(Event, frozen=True):
    reveals: ClassVar[bool] = True

    winner: Side | None
    ending: Ending
    medals: BySide[int]


AnyEvent = (
    TurnBegan
    | CardsDrawn
    | CardDiscarded
    | DeckShuffled
    | CardPicked
    | CardsHandedOut
    | CardPlayed
    | Ordered
    | Moved
    | Battled
    | Rolled
    | FlagsIgnored
    | FiguresLost
    | Resupplied
    | Restored
    | Tallied
    | MedalsChanged
    | ObstaclePlaced
    | ObstacleRemoved
    | Noted
    | ChoicesSettled
    | Adjusted
    | BattleEnded
)
