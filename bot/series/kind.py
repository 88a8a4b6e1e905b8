"""What a kind of series must offer. `bot/tables/series.py` runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.chat import Button, Message, Person
from bot.narration.language import Say
from bot.series.opening import Opening
from bot.store.records import Ending
from bot.store.results import SeatResult
from core.engine.phrase import Phrase

StateT = TypeVar("StateT")

# One finished game, a row a seat.
GameResult = Sequence[SeatResult]


@dataclass(frozen=True)
class Finished:
    """The games whose end a series has heard of. A tournament has hundreds, so results are read on demand."""

    # In the order in which they ended.
    games: Sequence[int]
    read: Callable[[Sequence[int]], Mapping[int, GameResult]]

    def results(self, games: Sequence[int] | None = None) -> list[GameResult]:
        """Of those games, in that order, or else of all."""
        return list(self.read(self.games if games is None else games).values())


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
class Closing:
    """One of its running games is to end now. The series then hears of it, as of any other."""

    game_id: int
    # For the game's log, so it names nobody.
    why: Phrase
    # The side that forfeits. Without one, or `as_it_stands`, the game has no result.
    loser: str = ""
    # Its time is up, so the side that leads wins it.
    as_it_stands: bool = False


@dataclass(frozen=True)
class Progress:
    """What is to happen next."""

    openings: Sequence[Opening] = ()
    # Posted before the openings, in the language of each place.
    news: Sequence[Callable[[Say], Message]] = ()
    # When the series is to be advanced even if no game has ended.
    due: float | None = None
    over: bool = False
    closings: Sequence[Closing] = ()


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
    def advance(self, state: StateT, finished: Finished, ended: Ended | None, now: float) -> Progress:
        """Called exactly once for each game that ends, and without one whenever the series may be due.

        `finished` has the game that `ended` last. Changes to `state` are saved.
        """

    def opened(self, state: StateT, game_ids: Sequence[int]) -> None:
        """The games of the openings that `advance` has just asked for, in their order."""
        return

    def delay(self, state: StateT, seconds: float) -> None:
        """The bot was down for so long, which must not count against a deadline."""
        return

    def notice(self, state: StateT, say: Say) -> Message | None:
        """One message in the place that began the series. It is edited whenever this differs."""
        return None

    def ruling(self, state: StateT, finished: Finished, say: Say) -> str:
        """For under the last of `finished`, where a match's verdict would not tell what it means.

        `state` may be from before that game ended.
        """
        return ""

    def overview_button(self, state: StateT, say: Say) -> Button | None:
        """Under a finished game, it takes the place of the rematch."""
        return None

    def claims_the_place(self, state: StateT, game_id: int, games: Sequence[int]) -> bool:
        """Whether it may open its next game where this one was played out, so that no rematch is offered."""
        return False

    def match_of(self, state: StateT, game_id: int, games: Sequence[int]) -> Sequence[int]:
        """Those of its games that make a two-way match with this one, so that a table can carry the score."""
        return ()

    def summary(self, state: StateT, finished: Finished, *, over: bool) -> Summary:
        return Summary("", max(1, len(finished.games) + (not over)))

    def people(self, state: StateT) -> Collection[str]:
        """The keys of those whom the state names, and who may have no game in the series."""
        return ()

    def forget(self, state: StateT, person: Person) -> None:
        """Take a person out of the state, if it names people."""
        return
