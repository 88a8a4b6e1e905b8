"""The smaller decisions: those in the enemy's turn, and those of special rules."""

from collections.abc import Callable

from msgspec.structs import replace

from core.engine.decision import Action, Decision
from core.engine.phrase import phrase
from core.m44.actions import END, PASS, ROLL
from core.m44.board import Hex, distance
from core.m44.cards import Card
from core.m44.combat.attack import AMBUSH
from core.m44.combat.retreat import Retreat
from core.m44.dice import Die
from core.m44.opponent.advice import Advice, asked
from core.m44.opponent.candidates import hazard_cost
from core.m44.opponent.cards import promise
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.map_cache import blocked_flags
from core.m44.previews import BattlePreview, Choice, Hazard, RetreatPreview
from core.m44.seats import units_under
from core.m44.turn.overlord import Setback
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit


def retreat(evaluation: Evaluation, decision: Decision) -> Advice:
    unit = evaluation.state.units[asked(evaluation, decision, Retreat).at]
    ways = {o.action: o.preview for o in decision.options if isinstance(o.preview, RetreatPreview)}

    def outcome(action: Action) -> float:
        way = ways[action]
        left, end = replace(unit, figures=max(0, unit.figures - way.losses)), (unit.at, *way.path)[-1]
        if not left.figures:
            return -float("inf")
        ice = hazard_cost(evaluation, left, unit.at, 1) if way.hazard is Hazard.ICE else 0.0
        return evaluation.worth.of(unit, left.figures) + evaluation.standing(left, end) - ice

    action = max(ways, key=outcome)
    if ways[action].path:
        return Advice(action, phrase("This is the best of the hexes to which it can fall back."))
    return Advice(action, phrase("The unit is better placed where it is."))


def ambush(evaluation: Evaluation, decision: Decision) -> Advice:
    option = decision.option(AMBUSH)
    if option is None or not isinstance(option.preview, BattlePreview):
        return Advice(PASS, phrase("You do not hold Ambush."))
    shot = evaluation.shot(evaluation.state.units[option.preview.origin], option.preview, overrun=True)
    if evaluation.harm(shot) < promise(evaluation, Card.AMBUSH) * 3 / 4:
        return Advice(PASS, phrase("Ambush should do more against another attack."))
    return Advice(AMBUSH, phrase("Your unit battles first, and may spoil the attack."))


def battle_back(evaluation: Evaluation, decision: Decision) -> Advice:
    return Advice(ROLL, phrase("Battling back costs nothing."))


def roll_initiative(evaluation: Evaluation, decision: Decision) -> Advice:
    if all(unit.figures == 1 for unit in units_under(evaluation.state, decision.seat)):
        return Advice(END, phrase("A bad roll would cost you a whole unit."))
    return Advice(ROLL, phrase("The roll is more likely to give an order than to do harm."))


def suffer_setback(evaluation: Evaluation, decision: Decision) -> Advice:
    state, face = evaluation.state, asked(evaluation, decision, Setback).face

    def loss(at: Hex) -> float:
        unit = state.units[at]
        ladder = evaluation.ladder(unit)
        if face is Die.FLAG and not blocked_flags(state, unit):
            return -evaluation.prize_gain(evaluation.held, at, None) + (at in state.sandbags) / 10
        return ladder[-1] - ladder[-2]

    return Advice(best_hex(decision, lambda at: -loss(at)), phrase("This unit can best afford it."))


def suffer_frost(evaluation: Evaluation, decision: Decision) -> Advice:
    def kept(at: Hex) -> float:
        ladder = evaluation.ladder(evaluation.state.units[at])
        return ladder[-2] - ladder[-1]

    return Advice(best_hex(decision, kept), phrase("This unit can best afford it."))


def attach_leader(evaluation: Evaluation, decision: Decision) -> Advice:
    action = best_hex(decision, lambda at: evaluation.state.units[at].figures)
    return Advice(action, phrase("He is safest with the strongest unit."))


def aim_paradrop(evaluation: Evaluation, decision: Decision) -> Advice:
    return Advice(decision.options[0].action, phrase("This is the drop zone that the scenario suggests."))


def place_unit(evaluation: Evaluation, decision: Decision) -> Advice:
    """A reinforcement or a passenger, judged as infantry."""

    def standing(at: Hex) -> float:
        unit = Unit(-at - 1, at, evaluation.side, UnitType.INFANTRY, 4, 4)
        return evaluation.standing(unit, at) + evaluation.prize_gain(evaluation.held, None, at)

    return Advice(best_hex(decision, standing), phrase("The new unit is best placed here."))


def lay_smoke(evaluation: Evaluation, decision: Decision) -> Advice:
    pairs = [(friend.at, enemy) for friend in evaluation.friends for enemy in evaluation.enemy_at]

    def screening(at: Hex) -> float:
        between = [(a, b) for a, b in pairs if distance(a, at) + distance(at, b) == distance(a, b)]
        return sum(1 / distance(a, b) ** 2 for a, b in between if at not in (a, b))

    return Advice(
        best_hex(decision, screening), phrase("Smoke here lies most in the way between the armies.")
    )


def best_hex(decision: Decision, score: Callable[[Hex], float]) -> Action:
    hexes = {
        option.action: option.preview.at
        for option in decision.options
        if isinstance(option.preview, Choice) and option.preview.at is not None
    }
    return max(hexes, key=lambda action: score(hexes[action]), default=PASS)
