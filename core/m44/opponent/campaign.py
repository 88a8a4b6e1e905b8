"""A campaign's decisions: victory events, reserves, bonuses, and what is kept off the board."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from core.engine.decision import Action, Decision, Option
from core.engine.phrase import phrase
from core.m44.actions import CHOOSE, PASS, Ask
from core.m44.board import Hex, distance
from core.m44.campaign import air_power, entering
from core.m44.campaign.bonuses import Advance, advances
from core.m44.campaign.entering import ChooseEntry, MoveOn
from core.m44.campaign.reserves import FREE, STAGE, PlaceReserve
from core.m44.campaign.victory_events import FallBack, steps_back
from core.m44.cards import Card
from core.m44.combat import targeting
from core.m44.opponent.advice import Advice, asked, offers
from core.m44.opponent.candidates import shots_from
from core.m44.opponent.cards import appraise, best_strike
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.plan import planner_for
from core.m44.opponent.reactions import best_hex
from core.m44.previews import MovePreview, OrderPreview
from core.m44.turn.play import plan
from core.m44.unit_kinds import UnitType, usual_figures
from core.m44.units import Recruit, Unit

# Best first. The last is bought only with a token that could not be put to better use later.
_PURCHASES = (
    UnitType.ELITE_ARMOR,
    UnitType.ARMOR,
    UnitType.SPECIAL_FORCES,
    UnitType.ARTILLERY,
    UnitType.INFANTRY,
)
# What a strike must gain beyond the best card, while the token could still find a better moment.
_PATIENCE = 0.15
_HAZARD = 0.3


def _figure(evaluation: Evaluation, unit: Unit) -> float:
    ladder = evaluation.ladder(unit)
    return ladder[-1] - ladder[-2]


def _move_gain(evaluation: Evaluation, unit: Unit, to: Hex) -> float:
    dug_in = unit.at in evaluation.state.sandbags
    return evaluation.standing(unit, to) - evaluation.standing(unit, unit.at) - dug_in / 10


def _loss(evaluation: Evaluation, unit: Unit) -> float:
    """A figure matters less, the further its unit is from the fight."""
    return _figure(evaluation, unit) * (1 + 1 / (1 + evaluation.gap(unit.at)))


def suffer_event(evaluation: Evaluation, decision: Decision) -> Advice:
    state = evaluation.state

    def gain(at: Hex) -> float:
        unit = state.units[at]
        ways = steps_back(state, unit) if decision.kind == Ask.EVENT_FLAG else []
        return max((_move_gain(evaluation, unit, to) for to in ways), default=-_loss(evaluation, unit))

    return Advice(best_hex(decision, gain), phrase("This unit can best afford it."))


def fall_back(evaluation: Evaluation, decision: Decision) -> Advice:
    state = evaluation.state
    unit = state.units[asked(evaluation, decision, FallBack).at]
    way = max(
        decision.options, key=lambda o: evaluation.standing(unit, state.board.by_name[o.action.args[0]])
    )
    return Advice(way.action, phrase("This is the best of the hexes to which it can fall back."))


def aim_grenade(evaluation: Evaluation, decision: Decision) -> Advice:
    def harm(at: Hex) -> float:
        gap = min((distance(at, friend.at) for friend in evaluation.friends), default=0)
        return _figure(evaluation, evaluation.state.units[at]) * (1 + 1 / (1 + gap))

    return Advice(best_hex(decision, harm), phrase("The enemy will miss this figure the most."))


def take_reserves(evaluation: Evaluation, decision: Decision) -> Advice:
    """Tokens are worth nothing at the end, so they are spread over the battles that can still come."""
    state = evaluation.state
    assert state.scenario.campaign
    tokens, later = state.armies[evaluation.side].stock.tokens, state.scenario.campaign.later
    wanted = _PURCHASES if tokens > later else _PURCHASES[:-1] if 2 * tokens > later else _PURCHASES[:1]
    for kind in wanted:
        if offers(decision, action := Action(CHOOSE, (kind.value,))):
            return Advice(action, phrase("This is the strongest unit on offer, and you can spare the token."))
    for word in FREE:
        if offers(decision, action := Action(CHOOSE, (str(word),))):
            return Advice(action, phrase("It costs nothing."))
    return Advice(PASS, phrase("The token should buy more in a later battle."))


def _arrival(evaluation: Evaluation, recruit: Recruit, at: Hex) -> float:
    figures = recruit.figures or usual_figures(recruit.type, recruit.nation)
    unit = Unit(-at - 1, at, evaluation.side, recruit.type, figures, figures)
    return (
        evaluation.merit(unit, at)
        + evaluation.prize_gain(evaluation.held, None, at)
        - evaluation.danger(unit, at)
    )


def place_reserve(evaluation: Evaluation, decision: Decision) -> Advice:
    recruit = asked(evaluation, decision, PlaceReserve).recruit
    if (action := best_hex(decision, lambda at: _arrival(evaluation, recruit, at))) != PASS:
        return Advice(action, phrase("The new unit is best placed here."))
    return Advice(STAGE, phrase("There is no room on the baseline."))


def choose_entry(evaluation: Evaluation, decision: Decision) -> Advice:
    recruit = asked(evaluation, decision, ChooseEntry).staged.recruit
    action = best_hex(decision, lambda at: _arrival(evaluation, recruit, at))
    return Advice(action, phrase("The new unit is best placed here."))


def move_on(evaluation: Evaluation, decision: Decision) -> Advice:
    state = evaluation.state
    unit = state.units[asked(evaluation, decision, MoveOn).at]

    def gain(option: Option) -> float:
        preview, to = option.preview, state.board.by_name[option.action.args[-1]]
        assert isinstance(preview, MovePreview | OrderPreview)
        stance = targeting.stance_of(state, replace(unit, at=to)) if preview.may_battle else None
        harm = max(map(evaluation.harm, shots_from(evaluation, stance) if stance else ()), default=0.0)
        return evaluation.standing(unit, to) + harm - _HAZARD * option.commits

    return Advice(max(decision.options, key=gain).action, phrase("The new unit is best placed here."))


def place_sandbags(evaluation: Evaluation, decision: Decision) -> Advice:
    def saving(at: Hex) -> float:
        unit = evaluation.state.units[at]
        dug_in = evaluation.shift(unit, evaluation.exposure(unit, at, digs_in=True))
        return -evaluation.cost(dug_in) - evaluation.gap(at) / 1000

    return Advice(best_hex(decision, saving), phrase("This unit has the most need of cover."))


def pick_advancer(evaluation: Evaluation, decision: Decision) -> Advice:
    state = evaluation.state

    def gain(at: Hex) -> float:
        unit = state.units[at]
        return max(_move_gain(evaluation, unit, to) for to in advances(state, unit))

    return Advice(best_hex(decision, gain), phrase("This unit gains the most from a head start."))


def advance(evaluation: Evaluation, decision: Decision) -> Advice:
    unit = evaluation.state.units[asked(evaluation, decision, Advance).at]
    action = best_hex(decision, lambda to: evaluation.standing(unit, to))
    return Advice(action, phrase("On {hex} it is better placed for the turns to come.", hex=action.args[0]))


def lay_wire(evaluation: Evaluation, decision: Decision) -> Advice:
    """Wire stops both sides, so it goes before a unit that is content to stay where it is."""

    def screening(at: Hex) -> float:
        behind = [
            friend for friend in evaluation.friends if friend.kind.weapon and distance(friend.at, at) == 1
        ]
        screened = [friend for friend in behind if evaluation.gap(friend.at) > evaluation.gap(at)]
        return sum(1 / (1 + friend.kind.move) for friend in screened) / (1 + evaluation.gap(at))

    action = best_hex(decision, screening)
    if action != PASS and screening(evaluation.state.board.by_name[action.args[0]]):
        return Advice(action, phrase("Wire here lies in the enemy's way."))
    return Advice(PASS, phrase("More wire would be only in your own way."))


def use_stock(evaluation: Evaluation, decision: Decision) -> Advice | None:
    """Spending the air power token, or bringing in a staged unit, where that beats an ordinary turn."""
    state = evaluation.state
    if decision.kind == Ask.ORDERS and state.armies[evaluation.side].stock.staged:
        entry = next((each.action for each in decision.options if entering.is_meant(each.action)), None)
        return Advice(entry, phrase("A fresh unit is worth more than an order.")) if entry else None
    if decision.kind != Ask.CARD or not offers(decision, air_power.SPEND):
        return None
    planner, cards = (
        planner_for(evaluation),
        [Card(each.action.args[0]) for each in cards_only(decision).options],
    )
    best_card = max(appraise(planner, plan(state, decision.seat, card)) for card in cards)
    time_left = min(1.0, (min(evaluation.worth.needs.values()) - 1) / 3)
    if best_strike(evaluation, Card.AIR_POWER)[0] > best_card + _PATIENCE * time_left:
        return Advice(
            air_power.SPEND, phrase("This strike should hurt the enemy more than any orders in your hand.")
        )
    return None


def cards_only(decision: Decision) -> Decision:
    if decision.kind != Ask.CARD:
        return decision
    return replace(decision, options=[each for each in decision.options if each.action != air_power.SPEND])


ADVISERS: Mapping[str, Callable[[Evaluation, Decision], Advice]] = {
    Ask.EVENT_LOSS: suffer_event,
    Ask.EVENT_FLAG: suffer_event,
    Ask.EVENT_GRENADE: aim_grenade,
    Ask.FALL_BACK: fall_back,
    Ask.RESERVES: take_reserves,
    Ask.PLACE_RESERVE: place_reserve,
    Ask.SANDBAGS: place_sandbags,
    Ask.ADVANCER: pick_advancer,
    Ask.ADVANCE: advance,
    Ask.WIRE: lay_wire,
    Ask.ENTRY: choose_entry,
    Ask.MOVE_ON: move_on,
}
