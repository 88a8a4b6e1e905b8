"""Practice games, in which the expert plays itself.

The referee is far too slow for the tens of thousands of games that the network needs. These are a rough model
of the base game for compiling, with the referee's tables of moves and dice. No real game is played here.
"""

import random

from bot.training.practice_battles import fight, is_over, move, strike
from bot.training.practice_cards import (
    AIR_POWER,
    AMBUSH,
    BARRAGE,
    COUNTER_ATTACK,
    DECK,
    INFANTRY_ASSAULT,
    ONE_ORDER,
    RULES,
)
from bot.training.practice_menu import forget, list_orders
from bot.training.records import MOST_TURNS, UNITS, Record
from core.m44.opponent.expert.network import SECTION_FACTS, TOP_FACTS, UNIT_INPUTS
from core.m44.opponent.expert.search import TRIALS, UNKNOWN, Menu, plan
from core.m44.opponent.expert.sketch import ARMOR, NONE, SECTIONS, Sketch
from core.m44.opponent.expert.value import (
    CARD_COUNT,
    MEDAL,
    hold,
    meets,
    still_needs,
    take_turn,
    value,
)

# For many styles and mistakes: the most that a player wants a step forward, or misjudges a move.
_MOST_DRIVE, _MOST_NOISE = 0.08, 0.15
_ABSENT = 0.08


def play_game(sketch: Sketch, menu: Menu, battle: Record, samples: Record, seed: int) -> int:
    """Fills a sample for each turn, and returns how many."""
    random.seed(seed)
    side, turns = set_up(sketch, battle), 0
    while turns < MOST_TURNS and _units_of(sketch, side) and not is_over(sketch):
        play_turn(sketch, menu, battle, side)
        _note(sketch, battle, samples[turns])
        side, turns = 1 - side, turns + 1
    for turn in range(turns):
        samples[turn].left = left = turns - 1 - turn
        samples[turn].won = (samples[turns - 1].value > 0) == (left % 2 == 0)
    return turns


def set_up(sketch: Sketch, battle: Record) -> int:
    """With some units left out, and other medals and hands, so that a map serves for many games."""
    for unit in range(sketch.count):
        if random.random() < _ABSENT:
            sketch.figures[unit] = sketch.prize[unit] = 0
    for side in range(2):
        sketch.cards[side] = max(3, min(6, sketch.cards[side] + random.randint(-1, 1)))
        battle.drive[side] = _MOST_DRIVE * random.random() ** 3
        sketch.needs[side] = max(
            1, min(sketch.needs[side] + random.randint(-1, 1), _units_of(sketch, 1 - side) - 1)
        )
    battle.noise, battle.last_card = _MOST_NOISE * random.random() ** 2, AMBUSH
    return random.randint(0, 1)


def _units_of(sketch: Sketch, side: int) -> int:
    count = 0
    for unit in range(sketch.count):
        count += sketch.side[unit] == side and sketch.figures[unit] > 0
    return count


def play_turn(sketch: Sketch, menu: Menu, battle: Record, side: int) -> None:
    hand = battle.hands[side]
    _draw_up(sketch, battle, side)
    take_turn(sketch, side)
    forget(sketch, menu)
    battle.luck, battle.quiet_turns = 0.0, battle.quiet_turns + 1
    best, best_section, most = NONE, 0, UNKNOWN
    for card in range(CARD_COUNT):
        if hand[card]:
            hand[card] -= 1
            hold(sketch, hand)
            for n in range(SECTIONS if card == INFANTRY_ASSAULT else 1):
                section = 1 << n if card == INFANTRY_ASSAULT else _sections(card, side)
                worth = _try(sketch, menu, battle, card, section, False) + battle.noise * random.random()
                if worth > most:
                    best, best_section, most = card, section, worth
            hand[card] += 1
    hand[best] -= 1
    hold(sketch, hand)
    _try(sketch, menu, battle, best, best_section, True)
    for goal in range(sketch.goals):
        if battle.goal_kept[goal] and not is_over(sketch) and meets(sketch, goal):
            sketch.needs[sketch.goal_side[goal]] -= sketch.goal_medals[goal]
            sketch.goal_medals[goal] = 0
            take_turn(sketch, side)
            hold(sketch, hand)


def _sections(card: int, side: int) -> int:
    flanks: int = RULES[card].flanks
    return (flanks & 1) << 2 | flanks & 2 | flanks >> 2 if side else flanks


def _try(sketch: Sketch, menu: Menu, battle: Record, card: int, section: int, really: bool) -> float:
    """The value that the card should leave. It may then really be played."""
    if card == COUNTER_ATTACK:
        card, section = battle.last_card, battle.last_section
    if really:
        battle.last_card, battle.last_section = card, section
    if card in (BARRAGE, AIR_POWER):
        return strike(sketch, menu, battle, card, really)
    if not list_orders(sketch, menu, battle, card, section):
        card = ONE_ORDER
        list_orders(sketch, menu, battle, card, 0)
    worth = plan(sketch, menu, TRIALS if really else 0)
    if really:
        _carry_out(sketch, menu, battle, card)
    return worth


def _carry_out(sketch: Sketch, menu: Menu, battle: Record, card: int) -> None:
    for unit in range(sketch.count):
        option, battle.battles[unit] = menu.task[unit], 0
        if option != NONE:
            if menu.first_shot[option] < menu.first_shot[option + 1]:
                battle.battles[unit] = RULES[card].battles
            move(sketch, unit, menu.to[option])
            if menu.digs[option]:
                sketch.dug_at[unit] = sketch.at[unit]
            if sketch.part[unit] == ARMOR:
                sketch.wire[sketch.at[unit]] = 0
    fight(sketch, menu, battle, card)


def _draw_up(sketch: Sketch, battle: Record, side: int) -> None:
    held = 0
    for card in range(CARD_COUNT):
        held += battle.hands[side][card]
    for _ in range(sketch.cards[side] - held):
        if not battle.deck_size:
            _shuffle(battle)
        n = random.randrange(battle.deck_size)
        battle.hands[side][battle.deck[n]] += 1
        battle.deck_size -= 1
        battle.deck[n] = battle.deck[battle.deck_size]


def _shuffle(battle: Record) -> None:
    """All the cards that neither side holds."""
    for card in range(CARD_COUNT):
        copies = -battle.hands[0][card] - battle.hands[1][card]
        for n in range(len(DECK)):
            copies += DECK[n] == card
        for _ in range(copies):
            battle.deck[battle.deck_size] = card
            battle.deck_size += 1


def _note(sketch: Sketch, battle: Record, sample: Record) -> None:
    sample.value, sample.luck = value(sketch), battle.luck
    sample.lead = MEDAL * (still_needs(sketch, 1 - sketch.judge) - still_needs(sketch, sketch.judge))
    for unit in range(UNITS):
        sample.places[0][unit] = sample.places[1][unit] = 0
        if unit < sketch.count and sketch.figures[unit]:
            sample.places[sketch.side[unit] ^ sketch.judge][unit] = sketch.sections[sketch.at[unit]]
            for n in range(UNIT_INPUTS):
                sample.unit_inputs[unit][n] = min(255, sketch.unit_inputs[unit][n])
    for section in range(SECTIONS):
        for n in range(SECTION_FACTS):
            sample.section_facts[section][n] = sketch.section_facts[section][n]
    for n in range(TOP_FACTS):
        sample.top_facts[n] = sketch.top_facts[n]
