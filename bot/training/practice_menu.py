"""What a card lets the units do in a practice game."""

import random

from bot.training.practice_cards import RULES
from bot.training.records import HEXES, Record
from core.m44.opponent.expert.facts import HITTING_FACES, behind_sandbags, catch_up
from core.m44.opponent.expert.search import NOTHING, OVERRUNS, TAKES_GROUND, UNKNOWN, Menu
from core.m44.opponent.expert.sketch import ARMOR, GUNS, INFANTRY, NONE, SECTIONS, Sketch
from core.m44.opponent.unit_value import ONE_FACE

# After so many turns without a loss, each further one adds this much to a step toward the enemy.
_PATIENCE, _IMPATIENCE = 4, 0.008


def forget(sketch: Sketch, menu: Menu) -> None:
    """What was valued in an earlier position."""
    for unit in range(sketch.count):
        menu.losses[unit][0] = UNKNOWN
        for at in range(HEXES):
            menu.gains[unit][at] = UNKNOWN


def list_orders(sketch: Sketch, menu: Menu, battle: Record, card: int, section: int) -> bool:
    """`section` has a bit for each that the card is played for. False if it finds no unit of its class."""
    catch_up(sketch)
    rule = RULES[card]
    menu.options = menu.first_shot[0] = 0
    menu.quotas = SECTIONS if section else 1
    for n in range(menu.quotas):
        menu.room[n] = rule.orders
    for unit in range(sketch.count):
        menu.ordered[unit] = menu.payers[unit] = 0
        if sketch.side[unit] == sketch.judge and sketch.figures[unit] and rule.parts >> sketch.part[unit] & 1:
            menu.payers[unit] = sketch.sections[sketch.at[unit]] & section if section else 1
            if menu.payers[unit]:
                _list_unit(sketch, menu, battle, unit, card)
    return bool(menu.options > 0 or rule.flanks > 0)


def _list_unit(sketch: Sketch, menu: Menu, battle: Record, unit: int, card: int) -> None:
    rule, start = RULES[card], sketch.at[unit]
    add_option(sketch, menu, battle, unit, start, card, 0 if rule.digs_in else rule.battles)
    menu.digs[menu.options - 1] = rule.digs_in and sketch.dug_at[unit] != start
    if not rule.moves:
        return
    drive = battle.drive[sketch.judge] + _IMPATIENCE * max(0, battle.quiet_turns - _PATIENCE)
    gait, last, gap = battle.gait[sketch.kind[unit]][rule.hurried], NONE, _gap(sketch, unit, start)
    for n in range(battle.first_route[gait][start], battle.first_route[gait][start + 1]):
        route = battle.routes[n]
        to, passed, passed_first, battles = route[0], route[1], route[2], route[3]
        if (
            to != last
            and sketch.occupant[to] == NONE
            and _is_open(sketch, passed)
            and _is_open(sketch, passed_first)
        ):
            last = to
            add_option(sketch, menu, battle, unit, to, card, battles)
            menu.extra[menu.options - 1] = drive * (gap - _gap(sketch, unit, to)) + battle.noise * (
                random.random() - 0.5
            )


def _is_open(sketch: Sketch, at: int) -> bool:
    return at == NONE or (sketch.occupant[at] == NONE and not sketch.wire[at])


def _gap(sketch: Sketch, unit: int, at: int) -> int:
    """To the nearest enemy, or as near as such a unit should come."""
    gap = HEXES
    for enemy in range(sketch.count):
        if sketch.side[enemy] != sketch.side[unit] and sketch.figures[enemy]:
            gap = min(gap, sketch.gaps[at][sketch.at[enemy]])
    return max(gap, 3 if sketch.part[unit] >= GUNS else 1)


def add_option(
    sketch: Sketch, menu: Menu, battle: Record, unit: int, to: int, card: int, battles: int
) -> None:
    rule, option, shot = RULES[card], menu.options, menu.first_shot[menu.options]
    menu.unit[option], menu.to[option], menu.digs[option], menu.extra[option] = unit, to, 0, 0.0
    engaged = _gap(sketch, unit, to) == 1
    for enemy in range(sketch.count):
        if not battles or sketch.side[enemy] == sketch.side[unit] or not sketch.figures[enemy]:
            continue
        there = sketch.at[enemy]
        close = sketch.gaps[to][there] == 1
        if rule.ranged_only if close else engaged or rule.close_only:
            continue
        dice = dice_at(sketch, unit, to, enemy, rule.close_bonus if close else rule.ranged_bonus)
        for n in range(2):
            menu.lane[shot][n] = at = NONE if sketch.part[unit] == GUNS else battle.lanes[to][there][n]
            if at != NONE and sketch.occupant[at] != NONE and sketch.occupant[at] != unit:
                dice = 0
        if dice > 0:
            menu.target[shot], menu.dice[shot], menu.chance[shot] = (
                enemy,
                dice * battles,
                hit_chance(sketch, enemy),
            )
            menu.sequel[shot] = sequel(sketch, battle, unit, to, there) if close else NOTHING
            shot += 1
    menu.options += 1
    menu.first_shot[menu.options] = shot


def dice_at(sketch: Sketch, unit: int, origin: int, enemy: int, bonus: int) -> int:
    dice: int = sketch.aim[sketch.kind[unit]][origin][sketch.at[enemy]] & 7
    if not dice:
        return 0
    return (
        dice
        + bonus
        - behind_sandbags(sketch, unit, enemy)
        - sketch.wire[origin] * (sketch.part[unit] == INFANTRY)
    )


def hit_chance(sketch: Sketch, unit: int) -> float:
    return HITTING_FACES[sketch.part[unit]] * ONE_FACE


def sequel(sketch: Sketch, battle: Record, unit: int, start: int, to: int) -> int:
    """What a close assault that empties that hex would allow."""
    if sketch.part[unit] < GUNS:
        gait = battle.gait[sketch.kind[unit]][0]
        for n in range(battle.first_route[gait][start], battle.first_route[gait][start + 1]):
            if battle.routes[n][0] == to and battle.routes[n][1] == NONE:
                return OVERRUNS if sketch.part[unit] == ARMOR and battle.routes[n][3] else TAKES_GROUND
    return NOTHING
