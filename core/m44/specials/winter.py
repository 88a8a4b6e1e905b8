"""General Winter (X-SCN-17)."""

from core.engine.decision import Action, Option
from core.m44.actions import Ask, hex_choice
from core.m44.combat.losses import lose_figures
from core.m44.dice import Die
from core.m44.events import Cause, Purpose
from core.m44.referee import Referee
from core.m44.sides import Side
from core.m44.state import State, Step
from core.m44.steps import Question
from core.m44.terrain import GROUND_ARMS
from core.m44.topics import TOPICS, Topic
from core.m44.units import Unit

_DICE = 2


def roll_frost(referee: Referee) -> list[Step]:
    """At the start of a turn: a question for each figure that must go."""
    side = referee.state.active
    if referee.state.scenario.rules.general_winter is not side:
        return []
    grenades = referee.roll_for(side, Purpose.FROST, TOPICS[Topic.GENERAL_WINTER].name, _DICE, {Die.GRENADE})
    return [Frost(side.value) for _ in grenades]


class Frost(Question, frozen=True):
    kind = Ask.FROST

    def _exposed(self, state: State) -> list[Unit]:
        return [unit for unit in state.forces(Side(self.seat)) if unit.kind.arm in GROUND_ARMS]

    def applies(self, state: State) -> bool:
        return bool(self._exposed(state))

    def options(self, state: State) -> list[Option]:
        return [hex_choice(state.board.names[u.at], u.at, commits=True) for u in self._exposed(state)]

    def answer(self, referee: Referee, action: Action) -> None:
        lose_figures(referee, referee.state.named(action.args[0]), 1, Cause.FROST)
