"""The two kinds of step: one that the referee does alone, and one that a seat must answer."""

from collections.abc import Sequence
from typing import ClassVar

from core.engine.decision import Action, Option
from core.engine.refusal import Refused
from core.m44.actions import Ask
from core.m44.board import Hex
from core.m44.referee import Referee
from core.m44.state import State, Step


class Task(Step, frozen=True):
    def run(self, referee: Referee) -> None:
        raise NotImplementedError


class Question(Step, frozen=True):
    seat: str

    kind: ClassVar[Ask]
    # The seat may end its turn instead of answering.
    may_end: ClassVar[bool] = False
    # Nobody else may know that it is being asked, or what about.
    private: ClassVar[bool] = False
    # The name of the standing order that can answer it.
    standing_order: ClassVar[str | None] = None

    def applies(self, state: State) -> bool:
        """False if, now that its time has come, there is nothing to ask."""
        return True

    def options(self, state: State) -> list[Option]:
        raise NotImplementedError

    def answer(self, referee: Referee, action: Action) -> None:
        """The question has been taken off the stack already."""
        raise NotImplementedError

    def secret_slots(self, state: State) -> int:
        return 0

    def focus(self, state: State) -> tuple[Hex, ...]:
        return ()

    def explain(self, state: State, action: Action) -> Refused | None:
        """Why an action is no answer, where there is more to say than what the answers are."""
        return None

    def preferred(self, state: State, options: Sequence[Option], preference: str) -> Action | None:
        """The answer of a standing order other than "ask"."""
        return options[0].action
