"""What a position is worth, in medals, to the side whose turn has just ended."""

from collections.abc import Sequence

from core.m44.cards import CARDS
from core.m44.opponent.expert.facts import catch_up, describe, way_back
from core.m44.opponent.expert.network import SECTION_FACTS, TOP_FACTS, Sums
from core.m44.opponent.expert.sketch import NONE, SECTIONS, Sketch
from core.m44.sides import Flank

# What a battle's end is worth: for winning it, and for each medal of the margin.
WINNING, MEDAL = 0.5, 0.75
CARD_NUMBERS = {card: n for n, card in enumerate(CARDS)}
CARD_COUNT = len(CARDS)

_SECTION_CARDS = sum(not kind.tactic for kind in CARDS.values())
# By card and flank.
_ORDERS = tuple(min(4, kind.orders) * (flank in kind.flanks) for kind in CARDS.values() for flank in Flank)
_SECTIONS_OF = [[n for n in range(SECTIONS) if bits >> n & 1] for bits in range(1 << SECTIONS)]
# Places in `Sketch.top_facts`.
_NEEDS, HAND = 3, 15


def take_turn(sketch: Sketch, side: int) -> None:
    """Judge for this side from now on, without knowing its hand."""
    sketch.judge = side
    for unit in range(sketch.count):
        sketch.stale[unit] = 1
    for section in range(SECTIONS):
        for n in range(SECTION_FACTS):
            sketch.section_facts[section][n] = n == 0
    top = sketch.top_facts
    for n in range(TOP_FACTS):
        top[n] = 0
    top[0], top[1], top[2] = 1, min(6, sketch.cards[side]), min(6, sketch.cards[1 - side])


def hold(sketch: Sketch, hand: Sequence[int]) -> None:
    """The judge keeps so many of each card."""
    sketch.top_facts[HAND] = 1
    for card in range(_SECTION_CARDS, CARD_COUNT):
        sketch.top_facts[HAND + 1 + card - _SECTION_CARDS] = hand[card]
    for flank in range(SECTIONS):
        best = second = cards = orders = 0
        for card in range(_SECTION_CARDS):
            each = _ORDERS[card * SECTIONS + flank]
            for _ in range(hand[card]):
                best, second = max(best, each), max(second, min(best, each))
                cards, orders = cards + (each > 0), orders + each
        facts = sketch.section_facts[SECTIONS - 1 - flank if sketch.judge else flank]
        facts[1], facts[2], facts[3], facts[4], facts[5], facts[6] = (
            1,
            best,
            second,
            min(1, cards),
            cards,
            orders,
        )


def meets(sketch: Sketch, goal: int) -> bool:
    own = enemy = 0
    for n in range(sketch.goal_size[goal]):
        unit = sketch.occupant[sketch.goal_hexes[goal][n]]
        if unit != NONE:
            own += sketch.side[unit] == sketch.goal_side[goal]
            enemy += sketch.side[unit] != sketch.goal_side[goal]
    return own >= sketch.goal_needed[goal] and (own > enemy or not sketch.goal_majority[goal])


def still_needs(sketch: Sketch, side: int) -> int:
    """Medals, for a sketch that has been caught up with."""
    needs = sketch.needs[side]
    for unit in range(sketch.count):
        if not sketch.figures[unit] and sketch.side[unit] != side:
            needs -= sketch.prize[unit]
    for goal in range(sketch.goals):
        if sketch.goal_side[goal] == side and meets(sketch, goal):
            needs -= sketch.goal_medals[goal]
    return max(0, needs)


def value(sketch: Sketch) -> float:
    catch_up(sketch)
    own, enemy = still_needs(sketch, sketch.judge), still_needs(sketch, 1 - sketch.judge)
    lead = MEDAL * (enemy - own)
    if not (own and enemy):
        return lead + (-WINNING if own else WINNING)
    top = sketch.top_facts
    top[_NEEDS], top[_NEEDS + 1] = min(7, own), min(7, enemy)
    for n in range(5):
        top[_NEEDS + 2 + n], top[_NEEDS + 7 + n] = own == n + 1, enemy == n + 1
    return lead + ask_network(sketch)


def ask_network(sketch: Sketch) -> float:
    """What it adds to the lead in medals. Training has a version of this for compiling."""
    network = sketch.network
    sections = [network.section_facts(tuple(facts)) for facts in sketch.section_facts]
    top, total = network.top_facts(tuple(sketch.top_facts))
    for unit, at in enumerate(sketch.seen_at):
        if at == NONE:
            continue
        if sketch.stale[unit]:
            sketch.stale[unit], sketch.parts[unit] = 0, _part(sketch, unit)
        to_section, to_top, direct = sketch.parts[unit]
        top, total = top + to_top, total + direct
        for section in _SECTIONS_OF[sketch.sections[at]]:
            sections[section] += to_section
    for to_top, direct in map(network.section, sections):
        top, total = top + to_top, total + direct
    return total + network.top(top)


def _part(sketch: Sketch, unit: int) -> tuple[Sums, Sums, float]:
    role, ways = sketch.side[unit] ^ sketch.judge, (way_back(sketch, unit, 0), way_back(sketch, unit, 1))
    key = (
        unit,
        role,
        sketch.seen_at[unit],
        sketch.seen_figures[unit],
        sketch.seen_dug[unit],
        *ways,
        *sketch.tallies[unit],
    )
    part = sketch.known_parts.get(key)
    if part is None:
        describe(sketch, unit)
        part = sketch.known_parts[key] = sketch.network.unit(role, tuple(sketch.unit_inputs[unit]))
    return part
