"""What a game must offer for a finished one to be reviewed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from core.engine.event import Event

if TYPE_CHECKING:
    from core.engine.game import Game

ReviewT = TypeVar("ReviewT")
TurnT = TypeVar("TurnT")


class PastTurn(NamedTuple):
    # Each with its seat, in the form that is typed.
    actions: Sequence[tuple[str, str]]
    # Those that everybody saw.
    events: Sequence[Event]


@dataclass(frozen=True)
class PastGame:
    """A finished game, without what was undone."""

    # Those whose opening position was kept.
    turns: Mapping[int, PastTurn]
    # That position, unpacked when it is asked for.
    start_of: "Callable[[int], Game[Any, Any]]"
    last: "Game[Any, Any]"
    # What the computer thinks with, by seat and turn, so that a review agrees with its play and its hints.
    seed: Callable[[str, int], str]


class Reviewer(ABC, Generic[ReviewT, TurnT]):
    """Its work is bounded however long the game was. It raises Refused for what it cannot review."""

    @abstractmethod
    def whole(self, game: PastGame) -> ReviewT: ...

    @abstractmethod
    def turn(self, game: PastGame, number: int) -> TurnT: ...
