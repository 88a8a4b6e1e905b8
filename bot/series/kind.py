"""What a kind of series must offer. `bot/tables/series.py` runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.chat import Message, Person
from bot.narration.language import Say
from bot.series.opening import Opening
from bot.store.records import Ending
from bot.store.results import SeatResult

StateT = TypeVar("StateT")

# One finished game, a row a seat.
GameResult = Sequence[SeatResult]


@dataclass(frozen=True)
class Ended:
    """The game whose end the series is hearing of."""

    result: GameResult
    # What would open the same game again, for the players who finished it and the places that still show it.
    again: Opening
    ending: Ending
    # The ruleset's state at the end, or None if the game never began.
    state: Any


@dataclass(frozen=True)
class Progress:
    """What is to happen next."""

    openings: Sequence[Opening] = ()
    # Posted before the openings, in the language of each place.
    news: Sequence[Callable[[Say], Message]] = ()
    # When the series is to be advanced even if no game has ended.
    due: float | None = None
    over: bool = False


@dataclass(frozen=True)
class Summary:
    """For the `series` object of the terminal's JSON."""

    name: str
    # From 1.
    stage: int
    # A player's name or a side.
    winner: str | None = None


class SeriesKind(ABC, Generic[StateT]):
    # Stored with each series of this kind.
    name: ClassVar[str]
    state_type: type[StateT]

    @abstractmethod
    def advance(
        self, state: StateT, results: Sequence[GameResult], ended: Ended | None, now: float
    ) -> Progress:
        """Called exactly once for each game that ends, and without one whenever the series may be due.

        `results` are of the games so far, in order, with `ended` last. Changes to `state` are saved.
        """

    def standing(self, state: StateT, results: Sequence[GameResult], say: Say) -> str:
        """A line or so under a game's result, the last of `results`. `state` may be from before it."""
        return ""

    def summary(self, state: StateT, results: Sequence[GameResult], *, over: bool) -> Summary:
        return Summary(results[0][0].title if results else "", max(1, len(results) + (not over)))

    def forget(self, state: StateT, person: Person) -> None:
        """Take a person out of the state, if it names people."""
        return
