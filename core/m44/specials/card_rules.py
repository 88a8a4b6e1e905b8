"""Cards that a side may not hold, and cards that act as others (X-SCN-9, X-SCN-10)."""

from core.m44.cards import Card
from core.m44.sides import Side
from core.m44.special_rules import SpecialRules


def is_barred(rules: SpecialRules, side: Side, card: Card) -> bool:
    return any(rule.side is side and card in rule.cards for rule in rules.barred_cards)


def acts_as(rules: SpecialRules, side: Side, card: Card) -> Card:
    """What the card does for this side, unless the player chooses one of its `other_uses`."""
    return next(iter(_swaps(rules, side, card, optional=False)), card) if rules.card_swaps else card


def other_uses(rules: SpecialRules, side: Side, card: Card) -> list[Card]:
    return _swaps(rules, side, card, optional=True)


def _swaps(rules: SpecialRules, side: Side, card: Card, *, optional: bool) -> list[Card]:
    swaps = (swap for swap in rules.card_swaps if swap.side in (side, None) and swap.optional == optional)
    return list(dict.fromkeys(swap.acts_as for swap in swaps if card in swap.cards))
