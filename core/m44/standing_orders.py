"""Answers given in advance, so that nobody waits for the player who is not on turn."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.engine.decision import Action, Decision
from core.engine.phrase import phrase
from core.engine.ruleset import StandingOrder
from core.m44.scenario import Pace
from core.m44.sides import Side, flank_of, side_of
from core.m44.state import State
from core.m44.turn.flow import question_for

ASK = "ask"
_ASK_ME = {ASK: phrase("Ask me")}

_RETREAT = StandingOrder(
    "retreat",
    phrase("Retreats"),
    {
        "hold": phrase("Hold if allowed, else toward cover"),
        "cover": phrase("Toward the best cover"),
        "far": phrase("Away from the enemy"),
        **_ASK_ME,
    },
    "hold",
)
_AMBUSH = StandingOrder(
    "ambush",
    phrase("Ambush"),
    {
        "keep": phrase("Keep it back"),
        "first": phrase("At the first chance"),
        "armor": phrase("Against armor"),
        "weak": phrase("To protect a weak unit"),
        **_ASK_ME,
    },
    "keep",
    for_computer="first",
)
_BATTLE_BACK = StandingOrder(
    "battle-back", phrase("Battling back"), {"always": phrase("Always"), **_ASK_ME}, "always"
)
_LEADER = StandingOrder(
    "leader",
    phrase("A leader who escapes"),
    {"strongest": phrase("Joins the strongest"), **_ASK_ME},
    "strongest",
)
_BY_NAME = {order.name: order for order in (_RETREAT, _AMBUSH, _BATTLE_BACK, _LEADER)}


def offered(state: State, seat: str) -> list[StandingOrder]:
    scenario, side = state.scenario, side_of(seat)
    holds_hand = flank_of(seat) is None
    leads_units = not (scenario.overlord and holds_hand)
    relevant = (
        (_RETREAT, leads_units),
        (_AMBUSH, holds_hand),
        (_BATTLE_BACK, leads_units and scenario.rules.british and side is Side.ALLIES),
        (_LEADER, holds_hand and any(unit.leader and unit.side is side for unit in scenario.units)),
    )
    orders = [order for order, applies in relevant if applies]
    if state.pace is Pace.STRICT:
        return [replace(order, default=ASK, for_computer="") for order in orders]
    return orders


def automatic(state: State, decision: Decision, chosen: Mapping[str, str]) -> Action | None:
    question = question_for(state, decision.seat)
    if not (question and question.standing_order):
        return None
    order = _BY_NAME[question.standing_order]
    preference = chosen.get(order.name, "")
    if preference not in order.choices:
        preference = _default(state, order)
    return None if preference == ASK else question.preferred(state, decision.options, preference)


def _default(state: State, order: StandingOrder) -> str:
    return ASK if state.pace is Pace.STRICT else order.default
