"""What a seat can do before its turn comes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Generic, TypeVar

from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.phrase import Phrase

StateT = TypeVar("StateT")
# The `kind` of the menu of a seat that is not awaited.
ASIDES = "asides"


class Planning(ABC, Generic[StateT]):
    @abstractmethod
    def may_plan(self, state: StateT, seat: str) -> bool: ...

    @abstractmethod
    def foresee(self, state: StateT, seat: str) -> Decision:
        """What a seat that may plan could order if its turn came now."""

    @abstractmethod
    def follow(self, state: StateT, decision: Decision, planned: Action | None) -> Action | None:
        """The answer that a plan gives: its next order, or what leads up to that or follows the last.

        None leaves the decision to the player, and the plan waiting.
        """

    def asides(self, state: StateT, seat: str, others: Collection[str]) -> Sequence[Option]:
        """What a seat may do now, though nobody waits for it. `others` are the seats that others play."""
        return ()

    def is_aside(self, state: StateT, seat: str, action: Action) -> bool:
        """Whether `asides` would list it, were every seat played by somebody else."""
        return False

    def for_one_player(self, decisions: Sequence[Decision]) -> Sequence[Decision]:
        """Several decisions that all fall to one player, less whatever only passes things between seats."""
        return decisions

    @abstractmethod
    def surprise(self, events: Sequence[Event]) -> Phrase | None:
        """What has happened that a planner would want to see before going on."""
