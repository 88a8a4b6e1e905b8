"""Choosing who goes where and fires at whom.

Each move and each loss is first valued alone. A plan is built from the sums of those values, and then whole
plans, one task apart, are valued as they would really leave the board.
"""

from dataclasses import dataclass

from core.m44.opponent.expert.facts import catch_up, is_steady, way_back
from core.m44.opponent.expert.sketch import NONE, Sketch
from core.m44.opponent.expert.value import value
from core.m44.opponent.unit_value import ONE_FACE

UNKNOWN = -1000.0
# How many other plans are valued whole, once the card is chosen.
TRIALS = 12
OVERRUN = 0.25
# What may follow a shot.
NOTHING, TAKES_GROUND, OVERRUNS = range(3)
# A row of `Menu.losses` has the gain from each number of hits, and then these.
MOST_HITS = 6
DRIVEN, BLOCKED, LOSSES = MOST_HITS + 1, MOST_HITS + 2, MOST_HITS + 3

# The share of a later shot that is left, since a flag may have spoilt it.
_LATER_SHOT = 0.88


@dataclass(slots=True)
class Menu:
    """What a card lets the units do, and the plan that is made of it."""

    # Each option takes a unit to a hex, or off the board. A unit's options stand together, staying first.
    options: int
    unit: list[int]
    to: list[int]
    digs: list[int]
    # What it gains in ways that the network knows nothing of.
    extra: list[float]
    # Its shots end where those of the next option begin.
    first_shot: list[int]
    target: list[int]
    dice: list[int]
    chance: list[float]
    sequel: list[int]
    # Two hexes on which a friend would block it, or NONE.
    lane: list[list[int]]

    # By unit: whether it has its order already, and a bit for each quota that could give it.
    ordered: list[int]
    payers: list[int]
    quotas: int
    room: list[int]

    # What an overrun's second battle is worth. By unit, what the hard level adds to each row of `losses`.
    overrun: float
    priors: list[list[float]]
    # By unit: what it gains alone on each hex, and what its losses would gain. These outlast a card.
    gains: list[list[float]]
    losses: list[list[float]]

    # The plan, by unit: its option and its shot, or NONE; and the dice and hits that are aimed at it.
    task: list[int]
    shot: list[int]
    dice_on: list[int]
    hits_on: list[float]

    # Room to work in.
    starts: list[int]
    trial_losses: list[float]
    estimates: list[float]
    best_shots: list[int]


def plan(sketch: Sketch, menu: Menu, trials: int) -> float:
    """Make the plan, and return the value of the position that it should leave."""
    _survey(sketch, menu)
    tasks = 0
    while True:
        _estimate(sketch, menu)
        option = _likeliest(menu)
        if option == NONE:
            break
        _assign(sketch, menu, menu.unit[option], option, menu.best_shots[option])
        tasks += 1
    best = _outcome(sketch, menu)
    for unit in range(sketch.count):
        if trials and menu.task[unit] != NONE:
            best = _revise(sketch, menu, unit, best, (trials + tasks - 1) // tasks)
    return best


def _survey(sketch: Sketch, menu: Menu) -> None:
    for unit in range(sketch.count):
        menu.task[unit] = menu.shot[unit] = NONE
        menu.starts[unit], menu.dice_on[unit], menu.hits_on[unit] = sketch.at[unit], 0, 0.0
    now = value(sketch)
    for option in range(menu.options):
        unit, to = menu.unit[option], menu.to[option]
        if to != sketch.at[unit] and menu.gains[unit][to] == UNKNOWN:
            sketch.at[unit] = to
            menu.gains[unit][to] = value(sketch) - now
            sketch.at[unit] = menu.starts[unit]
    for shot in range(menu.first_shot[menu.options]):
        enemy = menu.target[shot]
        if menu.losses[enemy][0] == UNKNOWN:
            weigh_losses(sketch, enemy, now, menu.priors[enemy], menu.losses[enemy])


def weigh_losses(sketch: Sketch, enemy: int, now: float, prior: list[float], losses: list[float]) -> None:
    """What each number of hits on him would gain, and what a flag would do."""
    catch_up(sketch)
    at, figures = sketch.at[enemy], sketch.figures[enemy]
    steady = is_steady(sketch, enemy)
    back = max(way_back(sketch, enemy, 0), way_back(sketch, enemy, 1))
    losses[0], losses[DRIVEN], losses[BLOCKED] = 0.0, 0.0, 0.0
    if back == NONE:
        losses[BLOCKED] = 0.2 if steady else 1.0
    else:
        sketch.at[enemy] = back
        losses[DRIVEN] = (value(sketch) - now + prior[DRIVEN]) * (0.2 if steady else 1.0)
        sketch.at[enemy] = at
    for hits in range(1, MOST_HITS + 1):
        sketch.figures[enemy] = figures - hits
        losses[hits] = value(sketch) - now + prior[hits] if hits <= figures else losses[hits - 1]
    sketch.figures[enemy] = figures


def expected(losses: list[float], figures: int, dice: int, chance: float) -> tuple[float, float]:
    """The gain from the hits of a roll, and the chance that it destroys the unit."""
    odds, killed, gain, last = (1 - chance) ** dice, 1.0, 0.0, min(figures, MOST_HITS)
    for hits in range(last):
        gain += odds * losses[hits]
        killed -= odds
        odds *= (dice - hits) / (hits + 1) * chance / (1 - chance)
    return gain + killed * losses[last], killed


def fire_gain(losses: list[float], figures: int, dice: int, hits: float) -> tuple[float, float]:
    """As `expected`, with the flags, and with the chance that the hex is left empty."""
    if not dice:
        return 0.0, 0.0
    gain, killed = expected(losses, figures, dice, min(0.9, hits / dice + ONE_FACE * losses[BLOCKED]))
    driven = (1 - killed) * (1 - (1 - ONE_FACE) ** dice)
    return gain + driven * losses[DRIVEN], killed + driven * (0.0 if losses[BLOCKED] else 0.8)


def _assign(sketch: Sketch, menu: Menu, unit: int, option: int, shot: int) -> None:
    menu.task[unit], menu.shot[unit] = option, shot
    for each in range(sketch.count):
        menu.dice_on[each], menu.hits_on[each] = 0, 0.0
    for each in range(sketch.count):
        aimed = menu.shot[each]
        if aimed != NONE and _is_clear(sketch, menu, aimed):
            menu.hits_on[menu.target[aimed]] += _hits(menu, aimed)
            menu.dice_on[menu.target[aimed]] += menu.dice[aimed]


def _hits(menu: Menu, shot: int) -> float:
    return menu.dice[shot] * menu.chance[shot] * (_LATER_SHOT if menu.dice_on[menu.target[shot]] else 1.0)


def _is_clear(sketch: Sketch, menu: Menu, shot: int) -> bool:
    return not (_is_taken(sketch, menu, menu.lane[shot][0]) or _is_taken(sketch, menu, menu.lane[shot][1]))


def _is_taken(sketch: Sketch, menu: Menu, at: int) -> bool:
    if at != NONE:
        for unit in range(sketch.count):
            if menu.task[unit] != NONE and menu.to[menu.task[unit]] == at:
                return True
    return False


def _fits(sketch: Sketch, menu: Menu, unit: int) -> bool:
    """No set of quotas may have more units that depend on it than it has orders."""
    for quotas in range(1, 1 << menu.quotas):
        if not menu.payers[unit] & ~quotas:
            room = 0
            for n in range(menu.quotas):
                room += menu.room[n] * (quotas >> n & 1)
            for other in range(sketch.count):
                if menu.payers[other] and not menu.payers[other] & ~quotas:
                    room -= menu.task[other] != NONE or menu.ordered[other] > 0
            if room <= 0:
                return False
    return True


def _estimate(sketch: Sketch, menu: Menu) -> None:
    """What each option would add to the plan, with its best shot."""
    unit, fits = NONE, False
    for option in range(menu.options):
        if menu.unit[option] != unit:
            unit = menu.unit[option]
            fits = menu.task[unit] == NONE and (menu.ordered[unit] > 0 or _fits(sketch, menu, unit))
        to, menu.estimates[option], menu.best_shots[option] = menu.to[option], UNKNOWN, NONE
        if not fits or _is_taken(sketch, menu, to):
            continue
        best = 0.0
        for shot in range(menu.first_shot[option], menu.first_shot[option + 1]):
            enemy = menu.target[shot]
            losses, figures = menu.losses[enemy], sketch.figures[enemy]
            dice, hits = menu.dice_on[enemy], menu.hits_on[enemy]
            gain, emptied = fire_gain(losses, figures, dice + menu.dice[shot], hits + _hits(menu, shot))
            before, emptied_before = fire_gain(losses, figures, dice, hits)
            gain += (emptied - emptied_before) * menu.overrun * (menu.sequel[shot] == OVERRUNS) - before
            if gain > best and _is_clear(sketch, menu, shot):
                best, menu.best_shots[option] = gain, shot
        moving = 0.0 if to == sketch.at[unit] else menu.gains[unit][to]
        menu.estimates[option] = best + menu.extra[option] + moving


def _likeliest(menu: Menu) -> int:
    """The best option that has not been taken from the estimates yet."""
    best = NONE
    for option in range(menu.options):
        if menu.estimates[option] > (UNKNOWN if best == NONE else menu.estimates[best]):
            best = option
    if best != NONE:
        menu.estimates[best] = UNKNOWN
    return best


def _revise(sketch: Sketch, menu: Menu, unit: int, best: float, trials: int) -> float:
    """Try the likeliest other uses of this unit's order."""
    kept, kept_shot = menu.task[unit], menu.shot[unit]
    _assign(sketch, menu, unit, NONE, NONE)
    _estimate(sketch, menu)
    if menu.best_shots[kept] == kept_shot:
        menu.estimates[kept] = UNKNOWN
    for _ in range(trials):
        option = _likeliest(menu)
        if option == NONE:
            break
        _assign(sketch, menu, menu.unit[option], option, menu.best_shots[option])
        outcome = _outcome(sketch, menu)
        if outcome > best:
            best, kept, kept_shot = outcome, option, menu.best_shots[option]
        _assign(sketch, menu, menu.unit[option], NONE, NONE)
    _assign(sketch, menu, menu.unit[kept], kept, kept_shot)
    return best


def _outcome(sketch: Sketch, menu: Menu) -> float:
    total = 0.0
    for unit in range(sketch.count):
        option = menu.task[unit]
        if option != NONE:
            sketch.at[unit] = menu.to[option]
            total += menu.extra[option]
            if menu.digs[option]:
                sketch.dug_at[unit] = sketch.at[unit]
    moved = value(sketch)
    for enemy in range(sketch.count):
        if menu.dice_on[enemy]:
            weigh_losses(sketch, enemy, moved, menu.priors[enemy], menu.trial_losses)
            gain, emptied = fire_gain(
                menu.trial_losses, sketch.figures[enemy], menu.dice_on[enemy], menu.hits_on[enemy]
            )
            without_him = moved + menu.trial_losses[MOST_HITS] - menu.priors[enemy][MOST_HITS]
            total += gain + emptied * _sequel(sketch, menu, enemy, without_him)
    for unit in range(sketch.count):
        sketch.at[unit] = menu.starts[unit]
        if menu.task[unit] != NONE and menu.digs[menu.task[unit]]:
            sketch.dug_at[unit] = NONE
    return moved + total


def _sequel(sketch: Sketch, menu: Menu, enemy: int, without_him: float) -> float:
    """What taking his hex would add, once he is gone. The last to fire gets the chance, and that is armor."""
    taker, sequel = NONE, NOTHING
    for unit in range(sketch.count):
        shot = menu.shot[unit]
        if shot != NONE and menu.target[shot] == enemy and menu.sequel[shot] > sequel:
            taker, sequel = unit, menu.sequel[shot]
    if taker == NONE:
        return 0.0
    at, figures = sketch.at[taker], sketch.figures[enemy]
    sketch.at[taker], sketch.figures[enemy] = sketch.at[enemy], 0
    gain = value(sketch) - without_him + menu.overrun * (sequel == OVERRUNS)
    sketch.at[taker], sketch.figures[enemy] = at, figures
    return max(0.0, gain)
