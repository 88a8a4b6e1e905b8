"""Whole games between agents, for tests, balancing and `fieldpost selfplay`."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, Generic

from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.game import Game
from core.engine.phrase import Phrase
from core.engine.ruleset import ViewT

# Far beyond any real game: reaching it means that the rules go round in circles.
DECISION_LIMIT = 100_000


class Agent(ABC, Generic[ViewT]):
    """A player that is a program. It has a generator of its own, and never sees the state."""

    # False spares the work of making a view, and `choose` gets None.
    looks: ClassVar[bool] = True

    def __init__(self, seed: int | str) -> None:
        self.random = random.Random(seed)

    @abstractmethod
    def choose(self, view: ViewT, decision: Decision) -> Action:
        """One of the decision's options. An agent may be made afresh between any two decisions."""

    def reason(self, view: ViewT, decision: Decision, action: Action) -> Phrase | None:
        """One line on why it chose that action, for a hint."""
        return None


AgentMaker = Callable[[int | str], Agent[Any]]


class RandomAgent(Agent[object]):
    looks = False

    def choose(self, view: object, decision: Decision) -> Action:
        return self.random.choice(decision.options).action


def play_out(
    game: Game[Any, Any], agents: Mapping[str, Agent[Any]], limit: int = DECISION_LIMIT
) -> Iterator[tuple[Action, list[Event]]]:
    """Let each seat's agent play, a decision at a time, until the game is over or the limit is reached."""
    for _ in range(limit):
        if game.result:
            return
        decision = game.decisions[0]
        agent = agents[decision.seat]
        action = agent.choose(game.view(decision.seat) if agent.looks else None, decision)
        yield action, game.act(decision.seat, action)
