"""The agents. Each answer follows from the seed, the view and the decision alone."""

from collections.abc import Callable, Mapping
from functools import partial

from core.engine.chance import SeededChance
from core.engine.decision import Action, Decision
from core.engine.phrase import Phrase
from core.engine.selfplay import Agent, AgentMaker
from core.m44.actions import Ask
from core.m44.opponent import battles, campaign, hand, orders, reactions, styles
from core.m44.opponent.advice import Advice
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.expert.judgement import Judgement, is_practised
from core.m44.opponent.expert.planner import ExpertPlanner
from core.m44.opponent.plan import planner_for
from core.m44.queries import imagine
from core.m44.sides import side_of
from core.m44.state import State
from core.m44.view import View

ADVISERS: Mapping[str, Callable[[Evaluation, Decision], Advice]] = {
    Ask.CARD: hand.play_card,
    Ask.SECTION: hand.name_section,
    Ask.TARGETS: hand.name_target,
    Ask.PATIENT: hand.name_patient,
    Ask.KEEP: hand.set_aside,
    Ask.CHIP: hand.set_aside,
    Ask.HAND_OUT: hand.hand_out,
    Ask.RECIPIENT: hand.name_recipient,
    Ask.ORDERS: orders.give_orders,
    Ask.BATTLES: battles.fight,
    Ask.TAKE_GROUND: battles.take_ground,
    Ask.OVERRUN: battles.overrun,
    Ask.AMBUSH: reactions.ambush,
    Ask.RETREAT: reactions.retreat,
    Ask.BATTLE_BACK: reactions.battle_back,
    Ask.LEADER: reactions.attach_leader,
    Ask.PARADROP: reactions.aim_paradrop,
    Ask.REINFORCE: reactions.place_unit,
    Ask.UNLOAD: reactions.place_unit,
    Ask.SMOKE: reactions.lay_smoke,
    Ask.INITIATIVE: reactions.roll_initiative,
    Ask.SETBACK: reactions.suffer_setback,
    Ask.FROST: reactions.suffer_frost,
    **campaign.ADVISERS,
}

planner_for.register(Judgement, ExpertPlanner)


class Opponent(Agent[View]):
    def __init__(self, style: styles.Style, seed: int | str) -> None:
        super().__init__(seed)
        self.style = style
        self.seed = str(seed)

    def choose(self, view: View, decision: Decision) -> Action:
        if len(decision.options) == 1:
            return decision.options[0].action
        return self._advise(view, decision).action

    def reason(self, view: View, decision: Decision, action: Action) -> Phrase | None:
        advice = self._advise(view, decision)
        return advice.reason if advice.action == action else None

    def _advise(self, view: View, decision: Decision) -> Advice:
        evaluation = self._evaluation(imagine(view, SeededChance(self.seed)), decision)
        if advice := campaign.use_stock(evaluation, decision):
            return advice
        return ADVISERS[decision.kind](evaluation, campaign.cards_only(decision))

    def _evaluation(self, state: State, decision: Decision) -> Evaluation:
        return Evaluation(state, side_of(decision.seat), self.style, self.seed)


class Expert(Opponent):
    """Where its network has had no practice, it plays as the hard level does."""

    def __init__(self, seed: int | str) -> None:
        super().__init__(styles.COMPUTER, seed)

    def _evaluation(self, state: State, decision: Decision) -> Evaluation:
        if is_practised(state, decision):
            return Judgement(state, decision, self.seed)
        return super()._evaluation(state, decision)


AGENTS: Mapping[str, AgentMaker] = {
    "greedy": partial(Opponent, styles.GREEDY),
    "easy": partial(Opponent, styles.EASY),
    "normal": partial(Opponent, styles.NORMAL),
    "computer": partial(Opponent, styles.COMPUTER),
    "expert": Expert,
}
