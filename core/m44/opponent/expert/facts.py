"""What the network is told about each unit. Most of it is tallied over the other units, pair by pair."""

from math import sqrt

from core.m44.opponent.expert.sketch import ARMOR, GUNS, NONE, UNARMED, Sketch
from core.m44.opponent.unit_value import ONE_FACE, damage

GROUND = 12
# The places in `Sketch.ground` that are read here.
_COVER, _STEADY = 0, 1

# fmt: off
(
    # The enemies nearby, by their part in battle; the weak ones; their figures; those next to it.
    _NEAR, _, _, _, _NEAR_WEAK, _NEAR_FIGURES, _ADJACENT,
    _FRIENDS_ADJACENT, _FRIENDS, _FRIENDLY_ARMOR, _FRIENDLY_FIGURES,
    # The dice that could be rolled at it: all; without a move; and so on.
    _FIRE, _STANDING_FIRE, _ARMOR_FIRE, _WEAK_FIRE, _COVERED_FIRE, _SECTION_FIRE, _ASSAULTS, _TARGETS,
    # The network gets only what is worked out from the rest. First, the enemies with so many dice.
    _ONE_DIE, _TWO_DICE, _THREE_DICE,
    # Sums of fourth powers, whose root is the largest term and a little for the others.
    _CLOSENESS, _BEST_SHOT, _BEST_STANDING_SHOT, _BEST_KILL,
    TALLIES,
) = range(27)
# fmt: on

_NEARBY, _AT_HAND, _LURE = 6, 4, 7
_MOST_FIGURES, _MOST_DICE = 4, 9
HITTING_FACES = (3, 2, 1, 3)


def _roll(part: int, figures: int, dice: int) -> tuple[int, int]:
    """In twentieths: the share of a whole unit that it takes, and the chance that it destroys it."""
    ladder = (0.0, *(0.4 + 0.15 * left for left in range(1, figures + 1)))
    loss, kill = damage(ladder, dice, HITTING_FACES[part] * ONE_FACE)
    return round(20 * loss), round(20 * kill)


_LOSSES, _KILLS = (
    tuple(
        _roll(part, figures, dice)[n]
        for part in range(UNARMED + 1)
        for figures in range(1, _MOST_FIGURES + 1)
        for dice in range(_MOST_DICE + 1)
    )
    for n in (0, 1)
)


def catch_up(sketch: Sketch) -> None:
    """Tally again the units that have changed since they were last seen."""
    for unit in range(sketch.count):
        at = sketch.at[unit] if sketch.figures[unit] else NONE
        figures = min(_MOST_FIGURES, sketch.figures[unit] + sketch.hardness[unit])
        dug = sketch.dug_at[unit] == at
        if at != sketch.seen_at[unit] or (
            at != NONE and (figures != sketch.seen_figures[unit] or dug != sketch.seen_dug[unit])
        ):
            if sketch.seen_at[unit] != NONE:
                _tally(sketch, unit, -1)
                if sketch.occupant[sketch.seen_at[unit]] == unit:
                    sketch.occupant[sketch.seen_at[unit]] = NONE
            sketch.seen_at[unit], sketch.seen_figures[unit], sketch.seen_dug[unit] = at, figures, dug
            if at != NONE:
                _tally(sketch, unit, 1)
                sketch.occupant[at] = unit


def _tally(sketch: Sketch, unit: int, sign: int) -> None:
    at, side = sketch.seen_at[unit], sketch.side[unit]
    gaps, aim = sketch.gaps[at], sketch.aim[sketch.kind[unit]][at]
    sketch.stale[unit] = 1
    for other in range(sketch.count):
        there = sketch.seen_at[other]
        if there == NONE or other == unit:
            continue
        gap = gaps[there]
        if sketch.side[other] == side:
            if gap < _AT_HAND:
                _friend(sketch, unit, other, gap, sign)
                _friend(sketch, other, unit, gap, sign)
            continue
        if gap < _NEARBY:
            _enemy(sketch, unit, other, gap, sign)
            _enemy(sketch, other, unit, gap, sign)
        if aim[there]:
            _fire(sketch, unit, other, aim[there], gap, sign)
        answer = sketch.aim[sketch.kind[other]][there][at]
        if answer:
            _fire(sketch, other, unit, answer, gap, sign)


def _friend(sketch: Sketch, unit: int, friend: int, gap: int, sign: int) -> None:
    tally, near = sketch.tallies[unit], sign * (_AT_HAND - gap) * (sketch.part[friend] != UNARMED)
    tally[_FRIENDS_ADJACENT] += sign * (gap == 1)
    tally[_FRIENDS] += near
    tally[_FRIENDLY_ARMOR] += near * (sketch.part[friend] == ARMOR)
    tally[_FRIENDLY_FIGURES] += near * sketch.seen_figures[friend]
    sketch.stale[unit] = 1


def _enemy(sketch: Sketch, unit: int, enemy: int, gap: int, sign: int) -> None:
    tally, near, figures = sketch.tallies[unit], sign * (_NEARBY - gap), sketch.seen_figures[enemy]
    tally[_NEAR + sketch.part[enemy]] += near
    tally[_NEAR_WEAK] += near * (figures == 1)
    tally[_NEAR_FIGURES] += near * figures
    tally[_ADJACENT] += sign * (gap == 1)
    tally[_CLOSENESS] += sign * near**4
    sketch.stale[unit] = 1


def _fire(sketch: Sketch, firer: int, target: int, aim: int, gap: int, sign: int) -> None:
    part, origin, less = sketch.part[firer], sketch.seen_at[firer], behind_sandbags(sketch, firer, target)
    dice, standing = (aim >> 3) - less, max(0, (aim & 7) - less)
    tally = sketch.tallies[target]
    tally[_FIRE] += sign * dice
    tally[_ARMOR_FIRE] += sign * dice * (part == ARMOR)
    tally[_WEAK_FIRE] += sign * dice * (sketch.seen_figures[firer] == 1)
    tally[_SECTION_FIRE] += (
        sign * dice * (sketch.sections[origin] & sketch.sections[sketch.seen_at[target]] != 0)
    )
    tally[_ASSAULTS] += sign * (part == ARMOR and gap <= 4)
    tally[_ONE_DIE] += sign * (dice >= 1)
    tally[_TWO_DICE] += sign * (dice >= 2)
    tally[_THREE_DICE] += sign * (dice >= 3)
    own, rolls = sketch.tallies[firer], _rolls(sketch, target)
    own[_TARGETS] += sign * (dice >= 2)
    own[_BEST_SHOT] += sign * _LOSSES[rolls + dice] ** 4
    own[_BEST_KILL] += sign * _KILLS[rolls + dice] ** 4
    if standing:
        covered = sketch.seen_dug[firer] or sketch.ground[sketch.kind[firer]][origin][_COVER] > 0
        tally[_STANDING_FIRE] += sign * standing
        tally[_COVERED_FIRE] += sign * standing * covered
        own[_BEST_STANDING_SHOT] += sign * _LOSSES[rolls + standing] ** 4
    sketch.stale[firer] = sketch.stale[target] = 1


def behind_sandbags(sketch: Sketch, firer: int, target: int) -> int:
    """The die that they take away, where the ground gives no cover of its own."""
    if not sketch.seen_dug[target] or sketch.part[firer] == GUNS:
        return 0
    return 0 if sketch.ground[sketch.kind[target]][sketch.seen_at[target]][_COVER] else 1


def _rolls(sketch: Sketch, unit: int) -> int:
    """Where those against it begin, in `_LOSSES` and `_KILLS`."""
    return (sketch.part[unit] * _MOST_FIGURES + sketch.seen_figures[unit] - 1) * (_MOST_DICE + 1)


def is_steady(sketch: Sketch, unit: int) -> bool:
    """It may ignore a flag."""
    at = sketch.at[unit]
    return sketch.dug_at[unit] == at or sketch.ground[sketch.kind[unit]][at][_STEADY] > 0


def way_back(sketch: Sketch, unit: int, which: int) -> int:
    """One of the two hexes behind it, if it could retreat there."""
    to = sketch.back[sketch.kind[unit]][sketch.seen_at[unit]][which]
    return to if to != NONE and sketch.occupant[to] == NONE else NONE


def describe(sketch: Sketch, unit: int) -> None:
    """Fill in its inputs, each a small whole number."""
    inputs, tally, at = sketch.unit_inputs[unit], sketch.tallies[unit], sketch.seen_at[unit]
    inputs[0] = 1
    for n in range(4):
        inputs[1 + n] = sketch.part[unit] == n
        inputs[5 + n] = sketch.seen_figures[unit] == n + 1
    ways = (way_back(sketch, unit, 0) != NONE) + (way_back(sketch, unit, 1) != NONE)
    inputs[9], inputs[10], inputs[11] = min(1, sketch.prize[unit]), sketch.seen_dug[unit], sketch.wire[at]
    inputs[12], inputs[13] = ways == 0, ways == 1
    _describe_goals(sketch, unit)
    one, two, three = min(3, tally[_ONE_DIE]), min(3, tally[_TWO_DICE]), min(3, tally[_THREE_DICE])
    inputs[18], inputs[19], inputs[20] = one, two, three
    single = _rolls(sketch, unit) + (one > 0) + (two > 0) + (three > 0)
    volley = _rolls(sketch, unit) + one + two + three
    inputs[21], inputs[22] = _LOSSES[single], _KILLS[single]
    inputs[23], inputs[24] = _LOSSES[volley], _KILLS[volley]
    for n in range(_CLOSENESS, TALLIES):
        inputs[25 + n - _CLOSENESS] = int(4 * sqrt(sqrt(tally[n])))
    ground = sketch.ground[sketch.kind[unit]][at]
    for n in range(GROUND):
        inputs[29 + n] = ground[n]
    for n in range(_ONE_DIE):
        inputs[29 + GROUND + n] = tally[n]


def _describe_goals(sketch: Sketch, unit: int) -> None:
    """How much of a medal it holds or keeps from the enemy, and how near it is to either side's goals."""
    inputs, gaps = sketch.unit_inputs[unit], sketch.gaps[sketch.seen_at[unit]]
    inputs[14] = inputs[15] = inputs[16] = inputs[17] = 0
    for goal in range(sketch.goals):
        if sketch.goal_medals[goal]:
            gap = _LURE
            for n in range(sketch.goal_size[goal]):
                gap = min(gap, gaps[sketch.goal_hexes[goal][n]])
            theirs = sketch.goal_side[goal] != sketch.side[unit]
            inputs[14 + theirs] = max(inputs[14 + theirs], _LURE - gap)
            if gap == 0:
                inputs[16 + theirs] = 6 // sketch.goal_needed[goal]
