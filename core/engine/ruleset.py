"""What a game must offer to be played, stored and tested like any other."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, get_args

import msgspec
from msgspec import Struct

from core.engine.campaign import CampaignRules
from core.engine.chance import Chance
from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.file_kinds import CAMPAIGN, SCENARIO, FileKind, Find, find_nothing
from core.engine.phrase import Phrase, phrase
from core.engine.planning import Planning
from core.engine.refusal import Refused
from core.engine.review import Reviewer

if TYPE_CHECKING:
    from core.engine.selfplay import AgentMaker

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Seat(Struct, frozen=True):
    """A role that one person fills. `name` is one lower-case word, as typed after `/join`."""

    name: str
    side: str
    title: Phrase


class Result(Struct, frozen=True):
    """How a game ended. A draw has no winner."""

    winner: str | None


class StandingOrder(Struct, frozen=True):
    """A question that a seat answers in advance, so that nobody waits for it."""

    name: str
    title: Phrase
    choices: Mapping[str, Phrase]
    default: str
    # What the computer chooses, where the default waits for a player to change it.
    for_computer: str = ""


class SetupOption(Struct, frozen=True):
    """A choice that is made as a game is opened, such as its pace. It is typed as `name=value`."""

    name: str
    description: Phrase
    # Each value and its label, the default first. Buttons give only a value's first letter, so those differ.
    values: Mapping[str, Phrase]
    # What a player should know before he chooses.
    advice: Phrase
    # The value for games between programs, if not the default.
    for_selfplay: str = ""

    @property
    def default(self) -> str:
        return next(iter(self.values))


class Ruleset(ABC, Generic[SetupT, StateT, ViewT]):
    """Set-up, state and events are plain typed data that msgspec can save between any two decisions."""

    name: ClassVar[str]
    # The version of the saved set-up, state and events.
    format: ClassVar[int] = 1
    setup_type: type[SetupT]
    state_type: type[StateT]
    # The union of the game's events.
    event_type: Any
    # The side that the referee itself plays, in a game where all seats are on the other.
    bot_side: ClassVar[str | None] = None
    # Each form of `/adjust`, as an example and what it does.
    adjustments: Sequence[Phrase] = ()
    # For a game in which orders can be queued.
    planning: Planning[StateT] | None = None
    # The sides that a player can choose between, in a game that has more than one.
    sides: Sequence[str] = ()
    options: Sequence[SetupOption] = ()
    # The built-in scenario that teaches the game.
    lesson: ClassVar[str | None] = None
    campaigns: CampaignRules[Any, Any, StateT] | None = None
    # For a game that can tell how likely each side is to win.
    reviewer: Reviewer[Any, Any] | None = None

    # Before a game

    @property
    def scenario_type(self) -> Any:
        """What a file loads into. It is saved with the game, and with the place that it was uploaded to."""
        return self.setup_type

    def builtin(self) -> Mapping[str, Any]:
        """Our own scenarios by short name (at most 24 of a-z, 0-9 and dashes), the best first game first."""
        return {}

    def recognises(self, document: Mapping[str, Any]) -> bool:
        """Whether a parsed file looks meant for this game, sound or not."""
        return False

    def read(self, data: bytes, name: str = "", find: Find = find_nothing) -> Any:
        """Load an uploaded file, or raise BadFile. `name` serves as the title of a file that has none."""
        raise Refused(phrase("This game has no scenario files."), id="no-files")

    def write(self, scenario: Any) -> str | None:
        """As a TOML file that `read` takes, if the game can write one."""
        return None

    def dealt_once(self, scenario: Any, chance: Chance) -> Any:
        """With any map that is dealt at set-up fixed, so that several games can be played on the same one."""
        return scenario

    def uploaded_again(self, kept: Any, scenario: Any) -> Any:
        """The scenario that replaces an earlier upload, with whatever was saved with that and still fits."""
        return scenario

    def file_kinds(self) -> Sequence[FileKind]:
        """A file is of the first kind that recognises it. Scenarios come last."""
        scenarios = FileKind(SCENARIO, self.scenario_type, self.builtin, self.recognises, self.read)
        if (own := self.campaigns) is None:
            return (scenarios,)
        return FileKind(CAMPAIGN, own.campaign_type, own.builtin, own.recognises, own.read), scenarios

    def file_kind(self, name: str) -> FileKind:
        return next(kind for kind in self.file_kinds() if kind.name == name)

    def setup(self, scenario: Any, choices: Mapping[str, str]) -> SetupT:
        """`choices` holds the values of `options`, and whatever the game's own commands have added."""
        setup: SetupT = scenario
        return setup

    # Playing

    @abstractmethod
    def seats(self, setup: SetupT) -> Sequence[Seat]:
        """Every seat. Each side's leading seat comes before the others of that side."""

    @abstractmethod
    def start(self, setup: SetupT, chance: Chance) -> tuple[StateT, list[Event]]:
        """Set up a game and run it to its first decision."""

    @abstractmethod
    def decisions(self, state: StateT) -> Sequence[Decision]:
        """What is owed now: at most one decision a seat, and none only when the game is over."""

    @abstractmethod
    def apply(self, state: StateT, seat: str, action: Action, chance: Chance) -> list[Event]:
        """Change `state` by an action that `decisions` lists, and run on to the next decision."""

    @abstractmethod
    def explain(self, state: StateT, seat: str, action: Action) -> Refused:
        """Why an action is not listed, whatever its verb and arguments, from what that seat may know."""

    @abstractmethod
    def view(self, state: StateT, seat: str | None, *, aloud: bool = False) -> ViewT:
        """All that a seat may know; None is a spectator.

        `aloud` is for a seat that plays where everyone can watch: its turn so far, without its hand.
        """

    @abstractmethod
    def turn(self, state: StateT) -> int:
        """The turn's number, from 1."""

    @abstractmethod
    def result(self, state: StateT) -> Result | None:
        """None while the game goes on."""

    def score(self, state: StateT) -> Mapping[str, tuple[int, ...]]:
        """Each side's points, then its tie-break. A match adds them up over both games."""
        return {}

    def score_if_conceded(self, state: StateT, winner: str) -> Mapping[str, tuple[int, ...]]:
        """The score if the winner's opponent resigns or forfeits now."""
        return self.score(state)

    def fixes_chance(self, setup: SetupT) -> bool:
        """Whether the set-up decides cards or dice in advance."""
        return False

    def copy(self, state: StateT) -> StateT:
        """A state that can be changed without touching this one."""
        return msgspec.json.decode(msgspec.json.encode(state), type=self.state_type)

    def adjust(self, state: StateT, words: Sequence[str], chance: Chance) -> list[Event]:
        """Change the position outside the rules, as the players have agreed. The game must stay playable."""
        raise Refused(phrase("This game's position cannot be adjusted."), id="not-adjustable")

    def standing_orders(self, state: StateT, seat: str) -> Sequence[StandingOrder]:
        """What this seat may answer in advance."""
        return ()

    def automatic(self, state: StateT, decision: Decision, orders: Mapping[str, str]) -> Action | None:
        """The option that the seat's standing orders take, or None to ask.

        `orders` holds only what the player has set; the rest are at their defaults.
        """
        return None

    # Programs that play

    def agents(self) -> "Mapping[str, AgentMaker]":
        """The programs that can play a seat, by name. `computer` is the one that players meet."""
        return {}

    def occurrences(self, setup: SetupT, events: Sequence[Event]) -> Counter[tuple[str, str]]:
        """How often each thing happened in a game, by heading and name. What did not has a zero."""
        counts = Counter({("events", kind.__name__): 0 for kind in get_args(self.event_type)})
        counts.update(("events", type(event).__name__) for event in events)
        return counts
