"""How well the cards that the expert keeps can follow up a turn."""

from collections.abc import Container, Mapping, Sequence

from core.m44.board import Hex
from core.m44.cards import CARDS, Card, CardKind
from core.m44.opponent.surroundings import Surroundings
from core.m44.seats import section_names
from core.m44.unit_kinds import Arm
from core.m44.units import Unit

# What a section card counts for, by the units that it orders. More than two count as a whole card.
_BY_ORDERS = {1: 0.5, 2: 0.9}
# A tactic card can follow up anywhere, but only once.
_TACTIC = 0.4
_NOT_FOR_BATTLE = (Card.DIG_IN, Card.MEDICS)
_MOST_ORDERS = 4
# The share of its risk that a unit escapes by being ordered.
_ESCAPE = 0.5


class Backing:
    """Of the hand without the card that is `spent`. An Overlord general has no hand to count on."""

    def __init__(self, surroundings: Surroundings, spent: Card | None = None) -> None:
        self.surroundings, self.hex_value = surroundings, surroundings.hex_value
        state, side, self.style = self.hex_value.state, self.hex_value.side, self.hex_value.style
        hand = [] if state.scenario.overlord else state.armies[side].hand.copy()
        if spent in hand:
            hand.remove(spent)
        sections = {flank: state.board.sections[n] for n, flank in section_names(state, side).items()}
        # Each card, with the areas in each of which it gives its orders.
        self._cards: list[tuple[CardKind, Sequence[Container[Hex]]]] = [
            (kind, [sections[flank] for flank in kind.flanks] or [state.board.names])
            for card in hand
            if (kind := CARDS[card]).orders and card not in _NOT_FOR_BATTLE
        ]
        self._counts: dict[tuple[Arm, Hex], float] = {}

    def merit(self, unit: Unit, at: Hex) -> float:
        """A unit near the enemy is worth more with a card to order it next turn, and less with none."""
        if not (self._cards and unit.kind.weapon):
            return 0.0
        style, surroundings = self.style, self.surroundings
        return self._spare_cards(unit.kind.arm, at) * (
            style.backed_shot * self.hex_value.coming_shots(unit, at)
            + style.backed_hex
            + style.backed_risk * surroundings.risk(unit, at).loss
            + style.backed_advance * surroundings.around(at).nearness
        )

    def follow_up(self, units: Mapping[Unit, Hex]) -> float:
        """What the two best cards could do next, with the units on these hexes."""
        uses = sorted(
            [
                (
                    self.hex_value.roving_shot(u, at) + _ESCAPE * self.surroundings.risk(u, at).loss,
                    at,
                    u.kind.arm,
                )
                for u, at in units.items()
                if u.kind.weapon
            ],
            reverse=True,
        )
        gains = [0.0, 0.0]
        for kind, areas in self._cards:
            gain = 0.0
            for area in areas:
                ordered = [use for use, at, arm in uses if at in area and (arm in kind.arms or not kind.arms)]
                gain += sum(ordered[: min(kind.orders, _MOST_ORDERS)])
            gains.append(gain)
        second, best = sorted(gains)[-2:]
        return self.style.next_card * best + self.style.card_after_next * second

    def _spare_cards(self, arm: Arm, at: Hex) -> float:
        """From -1 with no card for such a unit there, to 1 with two or more."""
        if (arm, at) not in self._counts:
            count = sum(
                _BY_ORDERS.get(kind.orders, 1.0) * (_TACTIC if kind.tactic else 1.0)
                for kind, areas in self._cards
                if (arm in kind.arms or not kind.arms) and any(at in area for area in areas)
            )
            self._counts[arm, at] = min(count, 2.0) - 1
        return self._counts[arm, at]
