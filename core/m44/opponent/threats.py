"""The enemy's likely reply: who could fire on which hex next turn, and how likely he is to be ordered."""

from collections import Counter
from functools import lru_cache
from math import comb, hypot, sqrt

from core.m44.board import Hex
from core.m44.cards import CARDS
from core.m44.combat.hits import hitting_faces
from core.m44.effects import PLAIN
from core.m44.movement.reach import reach
from core.m44.opponent.map_cache import Cone, MapCache, dice_in, merge
from core.m44.opponent.unit_value import ONE_FACE, Ladder, damage, hit_chance
from core.m44.sides import ENEMY, Flank, Side
from core.m44.state import State
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit

# How many of a section's units a card orders, as a rule.
_USUAL_ORDERS = 3
# The chance that no tactic card can stand in for a missing section card.
_NO_TACTIC = 0.55
# The harm that a section would offer the enemy once we moved into reach there.
_FRESH_TARGET = 0.55
# Of the dice that could be brought against one unit, best first, the share that will be.
_CONVERGING = (1.0, 0.3, 0.3)
# What a shot of so many dice counts for: one of a single die is seldom worth an order.
_WEIGHT = (0.0, 0.6, 2.0, 3.0, 4.0)

# By enemy, the fourth power of the harm that he could do to one unit. He fires once, so his harm to a whole
# army is the root of the sum of these: that of his best target, and a little for having a choice.
Exposure = dict[int, float]


def root(pressure: float) -> float:
    """Rounding can leave a sum just below zero."""
    return sqrt(sqrt(pressure)) if pressure > 1e-12 else 0.0


def added_harm(fear: list[float], pressure: list[float], shift: Exposure) -> float:
    """Of a change in the sums of exposures, given the weight of each enemy."""
    harm = 0.0
    for n, change in shift.items():
        harm += fear[n] * (root(pressure[n] + change) - root(pressure[n]))
    return harm


@lru_cache(maxsize=4096)
def _harm_a_die(ladder: Ladder, target: UnitType, cornered: float, *rolls: int) -> float:
    volley = round(sum(share * dice for share, dice in zip(_CONVERGING, reversed(rolls), strict=False)))
    chance = hit_chance(hitting_faces(target), target) + ONE_FACE * cornered
    return damage(ladder, volley, chance)[0] / volley


class Threats:
    """Enemies are numbered by their place in `enemies`."""

    def __init__(self, state: State, side: Side, enemies: list[Unit], map_cache: MapCache) -> None:
        self.state = state
        self.side = side
        self.enemies = enemies
        self.map_cache = map_cache
        self._origins = [self._firing_places(enemy) for enemy in enemies]
        self._cones = {False: self._merged_cones(dug_in=False)}

    def exposure(self, unit: Unit, ladder: Ladder, at: Hex, dug_in: bool) -> Exposure:
        if dug_in not in self._cones:
            self._cones[dug_in] = self._merged_cones(dug_in)
        dice = {n: dice_in(cone, at) for n, cone in enumerate(self._cones[dug_in]) if cone[0] >> at & 1}
        if not dice:
            return {}
        cornered = self.map_cache.cornered(unit, at) / (4 if dug_in else 1)
        each = _harm_a_die(ladder, unit.type, cornered, *sorted(dice.values())[-len(_CONVERGING) :])
        return {n: (each * _WEIGHT[count]) ** 4 for n, count in dice.items()}

    def _firing_places(self, enemy: Unit) -> list[Hex]:
        if enemy.kind.weapon is None or enemy.aboard:
            return []
        if not enemy.kind.move_and_battle:
            return [enemy.guns]
        return [enemy.guns, *[to for to, route in reach(self.state, enemy, PLAIN).items() if not route.bar]]

    def _merged_cones(self, dug_in: bool) -> list[Cone]:
        merged = []
        for enemy, origins in zip(self.enemies, self._origins, strict=True):
            merged.append(merge([self.map_cache.cone(enemy, origin, dug_in) for origin in origins]))
        return merged

    def likelihood(self, pressure: list[float], one_front: float) -> list[float]:
        """Of each enemy being ordered: it takes a card for his section, and no better use for the turn."""
        state, board, side = self.state, self.state.board, ENEMY[self.side]
        hand = state.armies[side].hand
        # The hand is only a guess, but together with the deck it is exactly the cards not yet seen.
        unseen = Counter((*state.deck, *state.face_down, *hand))
        members = [[n for n, e in enumerate(self.enemies) if e.at in hexes] for hexes in board.sections]
        heat = [sum(sorted(root(pressure[n]) for n in each)[-_USUAL_ORDERS:]) for each in members]
        likelihood = [0.0] * len(self.enemies)
        for flank in Flank:
            useless = sum(n for card, n in unseen.items() if flank not in CARDS[card].flanks)
            has_card = 1 - _NO_TACTIC * comb(useless, len(hand)) / comb(unseen.total(), len(hand))
            for section in board.flank_sections(flank, state.is_bottom(side)):
                engaged = sum(pressure[n] > 0 for n in members[section])
                chance = has_card * _USUAL_ORDERS / max(_USUAL_ORDERS, engaged)
                if not state.scenario.overlord:
                    here = heat[section] + _FRESH_TARGET
                    elsewhere = hypot(*heat[:section], *heat[section + 1 :])
                    chance *= here / hypot(here, one_front * elsewhere)
                for n in members[section]:
                    likelihood[n] = max(likelihood[n], chance)
        return likelihood
