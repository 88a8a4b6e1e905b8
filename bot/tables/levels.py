"""How well the computer plays a seat."""

from typing import Any, NamedTuple

from bot.chat import COMPUTER, Person
from bot.games.presenter import Presenter
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.engine.selfplay import AgentMaker


class Level(NamedTuple):
    agent: str
    title: Phrase


DEFAULT_LEVEL = "hard"
LEVELS = {
    "easy": Level("easy", phrase("easy")),
    "normal": Level("normal", phrase("normal")),
    DEFAULT_LEVEL: Level("computer", phrase("hard")),
    "expert": Level("expert", phrase("expert")),
}


def has_computer(presenter: Presenter[Any, Any]) -> bool:
    return LEVELS[DEFAULT_LEVEL].agent in presenter.rules.agents()


def has_levels(presenter: Presenter[Any, Any]) -> bool:
    return all(level.agent in presenter.rules.agents() for level in LEVELS.values())


def best_level(presenter: Presenter[Any, Any]) -> str:
    return list(LEVELS)[-1] if has_levels(presenter) else DEFAULT_LEVEL


def agent_at(presenter: Presenter[Any, Any], level: str) -> AgentMaker:
    """A game that has no levels always plays its best."""
    return presenter.rules.agents()[LEVELS[level if has_levels(presenter) else DEFAULT_LEVEL].agent]


def computer_for(presenter: Presenter[Any, Any], level: str = DEFAULT_LEVEL) -> Person:
    if not has_computer(presenter):
        raise Refused(
            phrase("The computer cannot play this game. Invite a friend to /join."), id="no-computer"
        )
    return Person(COMPUTER, level, "computer")
