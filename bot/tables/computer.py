"""The computer in a seat. It thinks outside any transaction, from its seat's view alone."""

import hmac
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from bot.games.registry import PRESENTERS
from bot.tables.levels import agent_at
from bot.tables.schedule import THINKING, rang
from bot.tables.set_up_wait import setting_up
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from core.engine.decision import Action, Decision
from core.engine.phrase import Phrase

T = TypeVar("T")


class RunWork(Protocol):
    def __call__(self, job: Callable[[UnitOfWork], T]) -> T: ...


@dataclass(frozen=True)
class Question:
    ruleset: str
    level: str
    seed: str
    view: Any
    decision: Decision
    # The game's count of actions: if that has moved on, the answer is out of date.
    actions: int
    explain: bool = False


@dataclass(frozen=True)
class Answer:
    action: Action
    reason: Phrase | None = None


Think = Callable[[Question], Answer]


def seed_for(table: Table, seat: str, turn: int) -> str:
    """One for a whole turn, so that a plan holds from one step of it to the next, and after a restart."""
    return hmac.digest(table.stored.key, f"agent:{seat}:{turn}".encode(), "sha256").hex()


def question_for(table: Table, decision: Decision, level: str) -> Question:
    seed = seed_for(table, decision.seat, table.game.turn)
    view = table.game.view(decision.seat)
    return Question(table.rules.name, level, seed, view, decision, table.record.actions)


def think(question: Question) -> Answer:
    agent = agent_at(PRESENTERS[question.ruleset], question.level)(question.seed)
    action = agent.choose(question.view, question.decision)
    return Answer(
        action, agent.reason(question.view, question.decision, action) if question.explain else None
    )


def guess(question: Question) -> Answer:
    """Any legal answer, for when thinking keeps failing: a poor move is better than a stuck game."""
    return Answer(random.choice(question.decision.options).action)


def play(run: RunWork, game_id: int, think: Think) -> None:
    """Take one decision. If the computer is still awaited, its timer falls due again at once."""
    question = run(lambda work: _next_question(work.table(game_id)))
    answer = think(question) if question else None

    def apply(work: UnitOfWork) -> None:
        table = work.table(game_id)
        assert table
        if question and answer and _still_open(table, question):
            with table.step(question.decision.seat) as step:
                step.take(answer.action)
        rang(table, THINKING)
        work.close()

    run(apply)


def _next_question(table: Table | None) -> Question | None:
    if table and setting_up(table):
        return None
    for decision in table.decisions if table else ():
        assert table
        holder = table.seating.holder(decision.seat)
        if holder and holder.is_computer:
            return question_for(table, decision, holder.id)
    return None


def _still_open(table: Table, question: Question) -> bool:
    seat = question.decision.seat
    holder = table.seating.holder(seat)
    unchanged = table.record.actions == question.actions and table.decision(seat) == question.decision
    return unchanged and holder is not None and holder.is_computer
