"""Orders given before a seat's turn comes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.phrase import Phrase

StateT = TypeVar("StateT")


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

    @abstractmethod
    def surprise(self, events: Sequence[Event]) -> Phrase | None:
        """What has happened that a planner would want to see before going on."""
