"""The command cards as practice games know them: a row of numbers each, read from the referee's tables."""

import numpy as np

from core.m44.cards import CARDS, Card, full_deck
from core.m44.effects import EFFECTS, PLAIN
from core.m44.opponent.expert.sketch import ARMOR, GUNS, INFANTRY, UNARMED
from core.m44.opponent.expert.value import CARD_NUMBERS
from core.m44.sides import Flank
from core.m44.unit_kinds import Arm

_PARTS = {Arm.INFANTRY: INFANTRY, Arm.ARMOR: ARMOR, Arm.ARTILLERY: GUNS}
# What its dice order, as a rule.
_FINEST_ORDERS = 3
_FLAGS = ("moves", "battles", "close_only", "ranged_only", "close_bonus", "ranged_bonus", "digs_in")
_NAMES = ("orders", "flanks", "parts", "hurried", *_FLAGS)


def _row(card: Card) -> tuple[int, ...]:
    kind, effect = CARDS[card], EFFECTS.get(card, PLAIN)
    return (
        _FINEST_ORDERS if card is Card.FINEST_HOUR else kind.orders,
        sum(1 << n for n, flank in enumerate(Flank) if flank in kind.flanks),
        sum(1 << _PARTS[arm] for arm in kind.arms) or (2 << UNARMED) - 1,
        effect.move > 0,
        *(getattr(effect, name) for name in _FLAGS),
    )


RULES = np.array([_row(card) for card in CARDS], np.dtype([(name, np.int64) for name in _NAMES]))
DECK = np.array([CARD_NUMBERS[card] for card in full_deck()])
INFANTRY_ASSAULT, BARRAGE, AIR_POWER, AMBUSH, COUNTER_ATTACK, ONE_ORDER = (
    CARD_NUMBERS[card]
    # Medics is played as one order for any unit, as is a card that finds no unit of its class.
    for card in (
        Card.INFANTRY_ASSAULT,
        Card.BARRAGE,
        Card.AIR_POWER,
        Card.AMBUSH,
        Card.COUNTER_ATTACK,
        Card.MEDICS,
    )
)
