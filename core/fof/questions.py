"""What a step of the sequence must offer in order to ask the players something."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase
from core.engine.refusal import Refused
from core.fof.previews import Choice, Question
from core.fof.referee import Referee
from core.fof.state import State

StepT = TypeVar("StepT")
Options = dict[str, list[Option]]

PASS = Action("pass")
END = Action("end")


def choice(label: Phrase, *words: str, commits: bool = False) -> Option:
    return Option(Action("choose", words), commits=commits, preview=Choice(label))


def passing(label: Phrase) -> Option:
    """Declining lets the game run on, which may draw cards."""
    return Option(PASS, commits=True, preview=Choice(label))


class Asker(ABC, Generic[StepT]):
    @abstractmethod
    def question(self, step: StepT) -> Question: ...

    @abstractmethod
    def prompt(self, state: State, step: StepT) -> Phrase: ...

    @abstractmethod
    def options(self, state: State, step: StepT) -> Options:
        """By seat."""

    @abstractmethod
    def answer(self, referee: Referee, step: StepT, seat: str, action: Action) -> None:
        """The step has been taken off the stack. One that asks again puts itself back."""

    def moot(self, state: State, step: StepT) -> bool:
        """There is no longer anything to ask."""
        return False

    def explain(self, state: State, step: StepT, seat: str, action: Action) -> Refused | None:
        """A better reason than "that is not one of the answers", if there is one."""
        return None

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        """The answer that a seat's standing orders give."""
        return None
