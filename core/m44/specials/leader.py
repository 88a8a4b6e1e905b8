"""What becomes of a Heroic Leader when his unit is eliminated (T-HERO-3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.m44.actions import Ask, hex_choice
from core.m44.board import Hex, distance
from core.m44.dice import Die
from core.m44.events import Merit, Purpose
from core.m44.medals import award, review
from core.m44.referee import Referee
from core.m44.sides import ENEMY, Side
from core.m44.state import State
from core.m44.steps import Question
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit


def decide_fate(referee: Referee, lost: Unit) -> None:
    why = phrase("The fate of the leader on {hex}", hex=referee.name(lost.at))
    if referee.roll_for(ENEMY[lost.side], Purpose.LEADER, why, 2, {Die.STAR}):
        referee.note(phrase("The leader falls with his men."), "T-HERO-3")
        award(referee, ENEMY[lost.side], 1, Merit.LEADER, lost.at)
        review(referee)
    elif _nearest_infantry(referee.state, lost.side, lost.at):
        referee.then(Rejoin(lost.side.value, lost.at))
    else:
        referee.note(phrase("The leader has no infantry to join, and leaves the field."), "T-HERO-3")


def _nearest_infantry(state: State, side: Side, at: Hex) -> list[Unit]:
    units = [u for u in state.forces(side) if u.kind.arm is Arm.INFANTRY and u.type is not UnitType.TRUCK]
    nearest = min((distance(at, unit.at) for unit in units), default=0)
    return [unit for unit in units if distance(at, unit.at) == nearest]


class Rejoin(Question, frozen=True):
    at: Hex

    kind = Ask.LEADER
    standing_order = "leader"

    def options(self, state: State) -> list[Option]:
        units = _nearest_infantry(state, Side(self.seat), self.at)
        return [hex_choice(state.board.names[unit.at], unit.at, commits=len(units) > 1) for unit in units]

    def answer(self, referee: Referee, action: Action) -> None:
        referee.state.put(replace(referee.state.named(action.args[0]), leader=True))
        referee.note(
            phrase("The leader escapes, and joins the unit on {hex}.", hex=action.args[0]), "T-HERO-3"
        )

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)

    def preferred(self, state: State, options: Sequence[Option], preference: str) -> Action:
        return max(options, key=lambda option: state.named(option.action.args[0]).figures).action
