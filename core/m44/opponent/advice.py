"""An answer and its reason."""

from typing import NamedTuple, TypeVar

from core.engine.decision import Action, Decision
from core.engine.phrase import Phrase
from core.m44.board import Hex
from core.m44.opponent.outlook import Outlook
from core.m44.steps import Question
from core.m44.turn.flow import questions

QuestionT = TypeVar("QuestionT", bound=Question)


class Advice(NamedTuple):
    action: Action
    reason: Phrase


def offers(decision: Decision, action: Action) -> bool:
    return decision.option(action) is not None


def name(outlook: Outlook, at: Hex) -> str:
    return outlook.state.board.names[at]


def asked(outlook: Outlook, decision: Decision, kind: type[QuestionT]) -> QuestionT:
    """The referee's question behind a decision."""
    return next(q for q in questions(outlook.state) if isinstance(q, kind) and q.seat == decision.seat)
