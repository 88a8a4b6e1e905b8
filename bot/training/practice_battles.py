"""Dice in a practice game. Each roll's luck is measured, so that it can be taken out of what is learnt."""

import random

from bot.training.practice_cards import AIR_POWER, AMBUSH, ONE_ORDER, RULES
from bot.training.practice_menu import add_option, dice_at, hit_chance
from bot.training.records import Record
from core.m44.opponent.expert.facts import catch_up, is_steady, way_back
from core.m44.opponent.expert.search import (
    BLOCKED,
    DRIVEN,
    MOST_HITS,
    NOTHING,
    OVERRUNS,
    UNKNOWN,
    Menu,
    expected,
    fire_gain,
    plan,
    weigh_losses,
)
from core.m44.opponent.expert.sketch import NONE, Sketch
from core.m44.opponent.expert.value import still_needs, value
from core.m44.opponent.unit_value import ONE_FACE

_BARRAGE_DICE, _AIR_TARGETS, _AMBUSH_DICE = 4, 4, 2


def is_over(sketch: Sketch) -> bool:
    catch_up(sketch)
    return not (still_needs(sketch, 0) and still_needs(sketch, 1))


def move(sketch: Sketch, unit: int, to: int) -> None:
    if to != sketch.at[unit]:
        sketch.at[unit], sketch.dug_at[unit] = to, NONE


def fight(sketch: Sketch, menu: Menu, battle: Record, card: int) -> None:
    """The units with `battles` left fire, the farthest first, and choose their targets after each roll."""
    while not is_over(sketch):
        _plan_fire(sketch, menu, battle, card, NONE)
        unit = NONE
        for each in range(sketch.count):
            if menu.shot[each] != NONE and (
                unit == NONE or menu.sequel[menu.shot[each]] < menu.sequel[menu.shot[unit]]
            ):
                unit = each
        if unit == NONE:
            return
        battle.battles[unit] -= 1
        if _attack(sketch, menu, battle, unit, card, True):
            again = card if RULES[card].close_bonus else ONE_ORDER
            _plan_fire(sketch, menu, battle, again, unit)
            if menu.shot[unit] != NONE and not is_over(sketch):
                _attack(sketch, menu, battle, unit, again, False)


def _plan_fire(sketch: Sketch, menu: Menu, battle: Record, card: int, overrunner: int) -> float:
    catch_up(sketch)
    menu.options = menu.first_shot[0] = menu.quotas = 0
    for unit in range(sketch.count):
        menu.losses[unit][0], menu.ordered[unit] = UNKNOWN, 1
        if sketch.figures[unit] and (battle.battles[unit] if overrunner == NONE else unit == overrunner):
            add_option(sketch, menu, battle, unit, sketch.at[unit], card, 1)
    if overrunner != NONE:
        for shot in range(menu.first_shot[menu.options]):
            menu.sequel[shot] = min(menu.sequel[shot], OVERRUNS - 1)
    return plan(sketch, menu, 0)


def _attack(sketch: Sketch, menu: Menu, battle: Record, unit: int, card: int, first: bool) -> bool:
    """With its planned shot. True if it has gone on into an overrun."""
    shot, start = menu.shot[unit], sketch.at[unit]
    enemy, dice, sequel = menu.target[shot], menu.dice[shot], menu.sequel[shot]
    there, theirs = sketch.at[enemy], battle.hands[1 - sketch.judge]
    answer = dice_at(sketch, enemy, there, unit, 0)
    if sketch.gaps[start][there] == 1 and theirs[AMBUSH] and answer >= _AMBUSH_DICE:
        theirs[AMBUSH] -= 1
        roll(sketch, menu, battle, unit, answer, hit_chance(sketch, unit), 0, False)
        if sketch.at[unit] != start or not sketch.figures[unit]:
            return False
    roll(sketch, menu, battle, enemy, dice, hit_chance(sketch, enemy), menu.dice_on[enemy] - dice, False)
    if sequel == NOTHING or is_over(sketch) or sketch.occupant[there] != NONE:
        return False
    staying, overruns = value(sketch), first and sequel == OVERRUNS
    sketch.at[unit] = there
    going = _plan_fire(sketch, menu, battle, card, unit) if overruns else value(sketch)
    sketch.at[unit] = start
    if going > staying:
        move(sketch, unit, there)
    return overruns and going > staying


def strike(sketch: Sketch, menu: Menu, battle: Record, card: int, really: bool) -> float:
    """Barrage or Air Power, at the best target and those next to it. Returns the value to expect."""
    air, now = card == AIR_POWER, value(sketch)
    dice, best, most = battle.air_dice[sketch.judge] if air else _BARRAGE_DICE, NONE, 0.0
    for enemy in range(sketch.count):
        menu.hits_on[enemy], menu.starts[enemy] = 0.0, sketch.at[enemy]
        if sketch.side[enemy] != sketch.judge and sketch.figures[enemy]:
            if menu.losses[enemy][0] == UNKNOWN:
                weigh_losses(sketch, enemy, now, menu.priors[enemy], menu.losses[enemy])
            hits = dice * (hit_chance(sketch, enemy) + ONE_FACE * air)
            menu.hits_on[enemy] = fire_gain(menu.losses[enemy], sketch.figures[enemy], dice, hits)[0]
    for enemy in range(sketch.count):
        gain = _strike_at(sketch, menu, battle, enemy, air, 0)
        if menu.hits_on[enemy] > 0 and gain > most:
            best, most = enemy, gain
    if really and best != NONE:
        _strike_at(sketch, menu, battle, best, air, dice)
    return now + most


def _strike_at(sketch: Sketch, menu: Menu, battle: Record, middle: int, air: bool, dice: int) -> float:
    gain, left = 0.0, _AIR_TARGETS
    for enemy in range(sketch.count):
        if (
            left
            and menu.hits_on[enemy] > 0
            and sketch.gaps[menu.starts[middle]][menu.starts[enemy]] <= int(air)
        ):
            gain, left = gain + menu.hits_on[enemy], left - 1
            if dice and not is_over(sketch):
                roll(sketch, menu, battle, enemy, dice, hit_chance(sketch, enemy) + ONE_FACE * air, 0, True)
    return gain


def roll(
    sketch: Sketch,
    menu: Menu,
    battle: Record,
    target: int,
    dice: int,
    chance: float,
    later: int,
    irresistible: bool,
) -> None:
    """`later` are the dice that are still to be rolled at this target, which make a hit worth more."""
    hits = flags = 0
    for _ in range(dice):
        lot = random.random()
        hits, flags = hits + (lot < chance), flags + (lot > 1 - ONE_FACE)
    weigh_losses(sketch, target, value(sketch), menu.priors[target], menu.trial_losses)
    for lost in range(sketch.figures[target]):
        menu.trial_losses[lost] = expected(
            menu.trial_losses[lost:], sketch.figures[target] - lost, max(0, later), chance
        )[0]
    battle.luck += _worth(menu.trial_losses, sketch.figures[target], hits, flags)
    battle.luck -= _mean_worth(menu.trial_losses, sketch.figures[target], dice, chance)
    before = sketch.figures[target]
    sketch.figures[target] = max(0, before - hits)
    may_hold = is_steady(sketch, target) and not irresistible
    for _ in range(flags):
        if sketch.figures[target] and _falls_back(sketch, target, may_hold) == NONE:
            may_hold = False
    if sketch.figures[target] < before:
        battle.quiet_turns = 0


def _falls_back(sketch: Sketch, unit: int, may_hold: bool) -> int:
    """For one flag, as suits its owner. Returns NONE if it ignores the flag."""
    catch_up(sketch)
    start, sign = sketch.at[unit], 1 if sketch.side[unit] == sketch.judge else -1
    first, second = way_back(sketch, unit, 0), way_back(sketch, unit, 1)
    best, most = NONE, sign * value(sketch) if may_hold else UNKNOWN
    for to in (first, second):
        if to != NONE:
            sketch.at[unit] = to
            worth = sign * value(sketch)
            if worth > most:
                best, most = to, worth
    sketch.at[unit] = start
    if best != NONE:
        move(sketch, unit, best)
    elif not may_hold:
        sketch.figures[unit] -= 1
    return best


def _worth(losses: list[float], figures: int, hits: int, flags: int) -> float:
    lost = min(MOST_HITS, hits + flags * (losses[BLOCKED] == 1))
    return losses[lost] + losses[DRIVEN] * (flags > 0 and lost < figures)


def _mean_worth(losses: list[float], figures: int, dice: int, chance: float) -> float:
    mean, ways = 0.0, 1.0
    for hits in range(dice + 1):
        flag_ways = ways
        for flags in range(dice - hits + 1):
            odds = (
                flag_ways * chance**hits * ONE_FACE**flags * (1 - chance - ONE_FACE) ** (dice - hits - flags)
            )
            mean += odds * _worth(losses, figures, hits, flags)
            flag_ways *= (dice - hits - flags) / (flags + 1)
        ways *= (dice - hits) / (hits + 1)
    return mean
