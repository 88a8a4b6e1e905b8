"""The expert as it plays in training."""

from core.engine.decision import Decision
from core.m44.actions import MOVE, Ask
from core.m44.cards import Card
from core.m44.opponent import hand, orders
from core.m44.opponent.advice import Advice
from core.m44.opponent.agent import Opponent
from core.m44.opponent.backing import Backing
from core.m44.opponent.plan import Plan, Planner
from core.m44.view import View

# These roll dice before the orders, or need a fresh look after them.
_PLANNED_AFRESH = (Card.MEDICS, Card.FINEST_HOUR, Card.COUNTER_ATTACK)


class QuickPlayer(Opponent):
    """It keeps the plan for which it chose its card until a die is rolled, which halves its thinking."""

    _planner: Planner | None = None
    _plan: Plan | None = None

    def _advise(self, view: View, decision: Decision) -> Advice:
        if decision.kind == Ask.CARD:
            self._planner, self._plan = Planner(self._evaluation(view, decision)), None
            return hand.best_card(self._planner, decision)
        if decision.kind == Ask.ORDERS and (plan := self._kept_plan(view, decision)):
            advice = orders.carry_out(self._evaluation(view, decision), decision, plan)
            if advice.action.verb == MOVE or _is_in_place(view, plan):
                return advice
        if decision.kind != Ask.SECTION:
            self._planner = None
        return super()._advise(view, decision)

    def _kept_plan(self, view: View, decision: Decision) -> Plan | None:
        assert view.known
        planner, command = self._planner, view.known.command(decision.seat)
        if not (planner and planner.evaluation.state.turn == view.turn and command.cards):
            return None
        if not self._plan and (card := command.cards[0].card) not in _PLANNED_AFRESH:
            self._plan = planner.plan(command, Backing(planner.evaluation.backing.surroundings, card))
        return self._plan


def _is_in_place(view: View, plan: Plan) -> bool:
    """False if a friend's move has shut the way of another."""
    hexes = {unit.id: unit.at for unit in view.units}
    return all(hexes.get(unit_id) == task.candidate.at for unit_id, task in plan.tasks.items())
