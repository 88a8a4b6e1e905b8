"""Chi-squared tests with fixed keys. Each is run again on a biased generator, which it must catch."""

import hashlib
import hmac
from collections import Counter
from itertools import pairwise, permutations, product

import pytest

from core.cards import dice, piles
from core.engine import chance
from core.m44.dice import FACES, Die

# The values that a fair source exceeds once in a thousand times, by degrees of freedom.
CRITICAL = {4: 18.47, 19: 43.82, 23: 49.73, 35: 66.62, 51: 87.97}

fair_position = chance.position


def key(number):
    return hashlib.sha256(f"fairness {number}".encode()).digest()


def fits(outcomes, weights):
    seen = Counter(outcomes)
    assert set(seen) <= set(weights)
    share = seen.total() / sum(weights.values())
    statistic = sum((seen[each] - weight * share) ** 2 / (weight * share) for each, weight in weights.items())
    return statistic < CRITICAL[len(weights) - 1]


def evenly(outcomes):
    return dict.fromkeys(outcomes, 1)


def battle_dice():  # M-BAT-7
    source = chance.KeyedChance(key(0))
    weights = {Die.INFANTRY: 2, Die.ARMOR: 1, Die.GRENADE: 1, Die.STAR: 1, Die.FLAG: 1}
    return fits((source.pick(FACES, "") for _ in range(12_000)), weights)


def rolls(formula, times):
    return [n for time in range(times) for n in dice.read_formula(formula).roll(key(time))[0][1]]


def twenty_sided_dice():
    return fits(rolls("1000d20", 12), evenly(range(1, 21)))


def one_die_after_another():
    return fits(list(pairwise(rolls("1000d6", 24)))[::2], evenly(product(range(1, 7), repeat=2)))


def orders_of_a_shuffled_deck():
    dealer, orders = piles.Dealer(piles.Piles([1, 2, 3, 4]), key(0)), []
    for _ in range(6000):
        orders.append(dealer.draw(0, 4).cards)
        dealer.shuffle(0)
    return fits(orders, evenly(permutations([1, 2, 3, 4])))


def first_cards_of_new_decks():
    firsts = (piles.Dealer(piles.Piles(list(range(52))), key(n)).draw(0, 1).cards[0] for n in range(8000))
    return fits(firsts, evenly(range(52)))


def leans_to_the_first(key, counter, size):
    """One pick in 25 is forced."""
    return (
        0 if hmac.digest(key, b"bias %d" % counter, "sha256")[0] < 10 else fair_position(key, counter, size)
    )


def never_the_last(key, counter, size):
    return fair_position(key, counter, max(1, size - 1))


def repeats_itself(key, counter, size):
    return fair_position(key, counter - (counter % 20 == 1), size)


CHECKS = [
    battle_dice,
    twenty_sided_dice,
    one_die_after_another,
    orders_of_a_shuffled_deck,
    first_cards_of_new_decks,
]


@pytest.mark.parametrize("check", CHECKS)
def test_chance_is_fair(check):
    assert check()


@pytest.mark.parametrize(
    ("check", "bias"),
    [*product(CHECKS, [leans_to_the_first, never_the_last]), (one_die_after_another, repeats_itself)],
)
def test_a_bias_is_caught(check, bias, monkeypatch):
    for module in (chance, dice, piles):
        monkeypatch.setattr(module, "position", bias)

    assert not check()
