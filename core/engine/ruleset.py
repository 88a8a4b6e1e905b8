"""What a game must offer to be played, stored and tested like any other."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from core.engine.chance import Chance
from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.engine.planning import Planning
from core.engine.refusal import Refused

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

    def adjust(self, state: StateT, words: Sequence[str], chance: Chance) -> list[Event]:
        """Change the position outside the rules, as the players have agreed. The game must stay playable."""
        raise Refused(phrase("This game's position cannot be adjusted."))

    def standing_orders(self, state: StateT, seat: str) -> Sequence[StandingOrder]:
        """What this seat may answer in advance."""
        return ()

    def automatic(self, state: StateT, decision: Decision, orders: Mapping[str, str]) -> Action | None:
        """The option that the seat's standing orders take, or None to ask.

        `orders` holds only what the player has set; the rest are at their defaults.
        """
        return None
