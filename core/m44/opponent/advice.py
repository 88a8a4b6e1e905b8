"""An answer and its reason."""

from typing import NamedTuple, TypeVar

from core.engine.decision import Action, Decision
from core.engine.phrase import Phrase
from core.m44.board import Hex
from core.m44.opponent.evaluation import Evaluation
from core.m44.steps import Question
from core.m44.turn.flow import questions

QuestionT = TypeVar("QuestionT", bound=Question)


class Advice(NamedTuple):
    action: Action
    reason: Phrase


def offers(decision: Decision, action: Action) -> bool:
    return decision.option(action) is not None


def name(evaluation: Evaluation, at: Hex) -> str:
    return evaluation.state.board.names[at]


def asked(evaluation: Evaluation, decision: Decision, kind: type[QuestionT]) -> QuestionT:
    """The referee's question behind a decision."""
    return next(q for q in questions(evaluation.state) if isinstance(q, kind) and q.seat == decision.seat)
