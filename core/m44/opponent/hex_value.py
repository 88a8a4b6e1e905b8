"""What a hex is worth to a unit in the turns to come, apart from prizes, this turn's battle and the reply."""

from functools import cached_property, lru_cache

from core.m44.board import Hex, col_row, distance
from core.m44.cards import CARDS
from core.m44.combat.hits import hitting_faces
from core.m44.ground.hexes import Ground
from core.m44.opponent import goals
from core.m44.opponent.map_cache import Cone, MapCache, dice_in
from core.m44.opponent.unit_value import UnitValue, damage, hit_chance
from core.m44.seats import section_names
from core.m44.sides import ENEMY, Side
from core.m44.unit_kinds import Arm
from core.m44.units import Unit

# Of the worth of next turn's best shot: from the hex itself, and after a move.
_STANDING_SHOT = {Arm.ARMOR: 0.2}
_OTHERS_STANDING_SHOT = 0.09
_MOVING_SHOT = {Arm.INFANTRY: 0.06, Arm.ARMOR: 0.17}
# For each card more or less than one that could order the unit: the share of that shot, and the hex itself.
_BACKED_SHOT = 0.5
_BACKED_HEX = 0.03
# A hex in two sections, which twice as many cards can order.
_SEAM = 0.035
# Each row of room to retreat in.
_ROW = 0.01
# What a unit's last figure pays for each hex inside the enemy's reach of two turns, and for each enemy near.
_HUNTED_WITHIN = 7
_HUNTED = 0.033
_NEAR = 3
_CROWDED = 0.055
# The share of those that its last two figures pay.
_TWO_FIGURES = 0.25
# How much a unit's losses take from its drive.
_WEARINESS = 1.5


class HexValue:
    def __init__(
        self, worth: UnitValue, map_cache: MapCache, open_prizes: list[Hex], boldness: float
    ) -> None:
        self.state, self.side, self.style = worth.state, worth.side, worth.style
        self.worth = worth
        self.map_cache = map_cache
        self.open_prizes = open_prizes
        self.boldness = boldness
        self._goals: dict[int, list[goals.Goal]] = {}

    def merit(self, unit: Unit, at: Hex) -> float:
        style = self.style
        merit = -style.drive * self._eagerness(unit) * self.remoteness(unit, at)
        if style.cover:
            merit += style.cover * self._shelter(unit, at)
        if style.foresight and unit.kind.weapon:
            merit += style.foresight * self._prospects(unit, at)
        if style.caution and unit.kind.weapon:
            merit -= style.caution * self._peril(unit, at) / self.boldness
        return merit

    def next_shot(self, unit: Unit, at: Hex) -> float:
        return self._best_shot(self.map_cache.cone(unit, at))

    @cached_property
    def marks(self) -> dict[Hex, float]:
        """For each enemy, what one die against him is worth."""
        marks = {}
        for enemy in self.state.forces(ENEMY[self.side]):
            chance = hit_chance(hitting_faces(enemy.type), enemy.type)
            marks[enemy.at] = damage(self.worth.ladder(enemy), 3, chance)[0] / 3
        return marks

    def _best_shot(self, cone: Cone) -> float:
        seen = cone[0]
        return max([dice_in(cone, at) * each for at, each in self.marks.items() if seen >> at & 1], default=0)

    def remoteness(self, unit: Unit, at: Hex) -> float:
        if unit.id not in self._goals:
            self._goals[unit.id] = goals.goals(self.state, unit, self.worth, self.map_cache, self.open_prizes)
        return goals.remoteness(self._goals[unit.id], at)

    def _eagerness(self, unit: Unit) -> float:
        if not (self.style.caution and unit.kind.weapon):
            return self.boldness
        return self.boldness + _WEARINESS * min(0.0, 2 * unit.figures / unit.strength - 1.5)

    def _prospects(self, unit: Unit, at: Hex) -> float:
        """Of having a shot next turn, a card to order it, and room behind."""
        arm, row = unit.kind.arm, col_row(at)[1]
        shot = _STANDING_SHOT.get(arm, _OTHERS_STANDING_SHOT) * self.next_shot(unit, at)
        if arm in _MOVING_SHOT:
            shot += _MOVING_SHOT[arm] * self._best_shot(self.map_cache.sweep(unit, at))
        cards = [count for hexes, count in self._section_cards if at in hexes]
        backing = min(max(cards), 2) - 1
        return (
            shot * (1 + _BACKED_SHOT * backing)
            + _BACKED_HEX * backing
            + _SEAM * (len(cards) > 1)
            + _ROW * (-row if self.state.is_bottom(self.side) else row)
        )

    def _peril(self, unit: Unit, at: Hex) -> float:
        """A weak unit is a cheap medal, for which the enemy will come from further than one move."""
        if unit.figures > 2 or unit.figures == unit.strength:
            return 0.0
        gaps = [distance(at, hunter) for hunter in self._hunters]
        peril = _HUNTED * max(0, _HUNTED_WITHIN - min(gaps, default=_HUNTED_WITHIN))
        peril += _CROWDED * sum([gap <= _NEAR for gap in gaps])
        return peril if unit.figures == 1 else peril * _TWO_FIGURES

    @cached_property
    def _hunters(self) -> list[Hex]:
        return [enemy.at for enemy in self.state.forces(ENEMY[self.side]) if enemy.kind.weapon]

    @cached_property
    def _section_cards(self) -> list[tuple[frozenset[Hex], int]]:
        state, board = self.state, self.state.board
        if state.scenario.overlord:
            return [(hexes, 1) for hexes in board.sections]
        kinds = [CARDS[card] for card in state.armies[self.side].hand]
        return [
            (board.sections[section], sum(flank in kind.flanks for kind in kinds))
            for section, flank in section_names(state, self.side).items()
        ]

    def _shelter(self, unit: Unit, at: Hex) -> float:
        if at in self.state.sandbags:
            return 2
        return _shelter(self.state.field.ground[at], unit.side, unit.kind.arm)


def cover(ground: Ground, side: Side, against: Arm) -> int:
    """The most dice that the hex takes from that class, for a unit of this side."""
    features = [feature for feature in ground.features if ground.shelters(feature, side)]
    return max([feature.cover.get(against, 0) for feature in features], default=0)


@lru_cache(maxsize=1024)
def _shelter(ground: Ground, side: Side, arm: Arm) -> int:
    return cover(ground, side, Arm.INFANTRY) - 2 * (arm in ground.no_battle)
