"""The smoke screen (X-SMOKE-1), which is laid at the start of its side's first turn (our ruling)."""

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.m44.actions import Ask, hex_choice
from core.m44.board import Hex
from core.m44.referee import Referee
from core.m44.state import State, Step
from core.m44.steps import Question

_HEXES = 3
_TURNS = 2


def drift_away(referee: Referee) -> None:
    """At the end of a turn."""
    state = referee.state
    if state.scenario.rules.smoke_screen is state.active and state.armies[state.active].turns == _TURNS:
        state.smoke = ()
        referee.note(phrase("The smoke has cleared."), "X-SMOKE-1")


def due(state: State) -> list[Step]:
    """At the start of a turn."""
    side = state.active
    return (
        [LaySmoke(side.value)]
        if state.scenario.rules.smoke_screen is side and state.armies[side].turns == 1
        else []
    )


class LaySmoke(Question, frozen=True):
    kind = Ask.SMOKE

    def applies(self, state: State) -> bool:
        return len(state.smoke) < _HEXES

    def options(self, state: State) -> list[Option]:
        board = state.board
        beside = {other for at in state.smoke for other in board.neighbours[at]}.difference(state.smoke)
        return [hex_choice(board.names[at], at) for at in sorted(beside) or board.hexes]

    def answer(self, referee: Referee, action: Action) -> None:
        referee.state.smoke += (referee.state.board.by_name[action.args[0]],)
        referee.note(phrase("Smoke rises on {hex}.", hex=action.args[0]), "X-SMOKE-1")
        referee.then(self)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return state.smoke
