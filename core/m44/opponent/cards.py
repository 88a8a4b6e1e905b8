"""What a card does now, and what it would be worth keeping."""

from functools import singledispatch

from core.m44.board import Hex, near
from core.m44.cards import CARDS, Card
from core.m44.combat.hits import class_face
from core.m44.combat.strikes import STRIKES, strike_preview, target_groups
from core.m44.dice import Die
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.plan import Planner
from core.m44.opponent.unit_value import hit_chance
from core.m44.seats import units_under
from core.m44.sides import flank_of
from core.m44.state import CardInPlay, Command, Quota
from core.m44.turn import medics
from core.m44.turn.card_orders import grant
from core.m44.turn.card_uses import has_air_strikes
from core.m44.turn.orders import most_orders
from core.m44.turn.play import plan, section_choices
from core.m44.units import Unit

# The worth in a later turn: of each order that a card gives, the more for a unit near the enemy,
# and of a card's own powers.
_ORDER = 0.04
_ORDER_AT_THE_FRONT = 0.012
_FRONT = 4
_MOST_ORDERS = 4
_POWERS = {
    Card.DIRECT_FROM_HQ: 0.1,
    Card.MOVE_OUT: 0.05,
    Card.ARMOR_ASSAULT: 0.06,
    Card.INFANTRY_ASSAULT: 0.07,
    Card.CLOSE_ASSAULT: 0.06,
    Card.FIREFIGHT: 0.08,
    Card.BEHIND_ENEMY_LINES: 0.03,
    Card.FINEST_HOUR: 0.3,
    Card.BARRAGE: 0.19,
    Card.AIR_POWER: 0.12,
    Card.AMBUSH: 0.26,
    Card.COUNTER_ATTACK: 0.24,
}
_SCOUTING = 0.05
# The order that a healed unit gets.
_PATIENTS_ORDER = 3 * 0.045
# The share of Their Finest Hour's dice that order a unit worth ordering.
_FINEST_SHARE = 0.5


@singledispatch
def promise(evaluation: Evaluation, card: Card) -> float:
    """What is given up by playing a card now."""
    state, seat = evaluation.state, evaluation.side.value
    if not evaluation.style.thrift:
        return 0.0
    play = plan(state, seat, card)
    if card is Card.COUNTER_ATTACK:
        return _POWERS[card]
    if state.scenario.overlord:
        orders = at_the_front = min(CARDS[card].orders, _MOST_ORDERS)
    elif (granted := grant(state, play)).fallback:
        return _ORDER
    else:
        orders = min(granted.most_units, _MOST_ORDERS)
        at_the_front = min(most_orders(granted.quotas, _front(evaluation)), _MOST_ORDERS)
    worth = _ORDER * orders + _ORDER_AT_THE_FRONT * at_the_front + _POWERS.get(card, 0.0)
    # Near the end there may be no later turn.
    time_left = min(1.0, max(0.0, min(evaluation.worth.needs.values()) - 0.5) / 3)
    return evaluation.style.thrift * time_left * worth


def _front(evaluation: Evaluation) -> frozenset[int]:
    """The units that could soon battle."""
    return frozenset(
        unit.id
        for unit in evaluation.friends
        if unit.kind.weapon and near(evaluation.enemy_at, unit.at, max(_FRONT, len(unit.kind.dice)))
    )


def appraise(planner: Planner, play: CardInPlay) -> float:
    """What a card gains if it is played now, as well as it can be."""
    evaluation, card = planner.evaluation, play.acts_as
    state = evaluation.state
    evaluation.think_without(play.card)
    if variants := section_choices(state, play):
        return max(appraise(planner, variant) for variant in variants.values())
    if card is None:
        return 0.0
    if card in STRIKES and not state.visibility:
        return best_strike(evaluation, card)[0]
    if card is Card.MEDICS:
        return max(
            (healing(evaluation, play.seat, unit) for unit in medics.patients(state, play.seat)), default=0
        )
    if card is Card.FINEST_HOUR:
        dice = 3 * medics.FIXED_DICE if state.scenario.overlord else len(state.armies[evaluation.side].hand)
        units = frozenset(unit.id for unit in units_under(state, play.seat))
        orders = dice * _FINEST_SHARE
        command = Command(play.seat, effect=card, quotas=(Quota(units, round(orders + 0.1)),))
        return planner.plan(command).value * orders / max(1, round(orders + 0.1))
    granted = grant(state, play)
    gain = planner.plan(Command(play.seat, (play,), granted.effect, granted.quotas)).value
    if CARDS[card].recon:
        return max(gain + _SCOUTING * evaluation.style.thrift, air_strike(evaluation, play))
    return gain


def air_strike(evaluation: Evaluation, play: CardInPlay) -> float:
    """Of a Recon played as Air Power, where the scenario allows that."""
    if not (play.sections and has_air_strikes(evaluation.state, evaluation.side)):
        return 0.0
    return best_strike(evaluation, Card.AIR_POWER, play.sections[0])[0]


def best_strike(
    evaluation: Evaluation, card: Card, section: int | None = None, chosen: tuple[Hex, ...] = ()
) -> tuple[float, list[Hex]]:
    """The gain, and the targets in order: those nearest their own baseline first, while their way is shut."""
    state = evaluation.state
    harm = {
        at: evaluation.harm(evaluation.shot(None, strike_preview(state, card, at)))
        + evaluation.error(card, at) / 2
        for at in evaluation.enemy_at
    }
    groups = [
        sorted(group, reverse=state.is_bottom(evaluation.side))
        for group in target_groups(state, evaluation.side, card, section)
        if group.issuperset(chosen)
    ]
    return max(((sum(harm[at] for at in group), group) for group in groups), default=(0.0, []))


def healing(evaluation: Evaluation, seat: str, unit: Unit) -> float:
    state, worth = evaluation.state, evaluation.worth
    dice = medics.FIXED_DICE if flank_of(seat) else len(state.armies[evaluation.side].hand)
    expected = dice * hit_chance(frozenset({Die.STAR, class_face(unit.kind.arm) or Die.STAR}), unit.type)
    missing = unit.strength - unit.figures
    share = expected / (expected + missing / 2) * min(1.0, (expected + 1) / (missing + 1))
    return share * (worth.of(unit, unit.strength) - worth.of(unit, unit.figures) + _PATIENTS_ORDER)
