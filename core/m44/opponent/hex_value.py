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
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

# An enemy's reach in two turns, and the distance at which he counts as near.
_HUNTED_WITHIN = 7
_NEAR = 3
# The share of a last figure's peril that two figures have.
_TWO_FIGURES = 0.25
_ARMOR_STANDING_SHOT = 0.2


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
        self._coming_shots: dict[tuple[int, UnitType, Hex], float] = {}

    def merit(self, unit: Unit, at: Hex) -> float:
        style = self.style
        merit = -style.drive * self._eagerness(unit) * goals.remoteness(self._goals_of(unit), at)
        if style.cover:
            merit += style.cover * self.shelter(unit, at)
        if style.foresight and unit.kind.weapon:
            merit += style.foresight * self._prospects(unit, at)
        if style.caution and unit.kind.weapon:
            merit -= style.caution * self._peril(unit, at) / self.boldness
        return merit

    def next_shot(self, unit: Unit, at: Hex) -> float:
        return self._best_shot(self.map_cache.cone(unit, at))

    def roving_shot(self, unit: Unit, at: Hex) -> float:
        """The best next shot of a unit that may first move, if its class does that."""
        if unit.kind.arm in (Arm.INFANTRY, Arm.ARMOR):
            return self._best_shot(self.map_cache.sweep(unit, at))
        return self.next_shot(unit, at)

    def coming_shots(self, unit: Unit, at: Hex) -> float:
        """What those two count for now."""
        key = (unit.id, unit.type, at)
        if key not in self._coming_shots:
            style, arm = self.style, unit.kind.arm
            standing, moving = style.standing_shot, style.moving_shot * (arm is Arm.INFANTRY)
            if arm is Arm.ARMOR:
                standing, moving = _ARMOR_STANDING_SHOT, style.armor_moving_shot
            worth = standing * self.next_shot(unit, at) + moving * self.roving_shot(unit, at)
            self._coming_shots[key] = worth
        return self._coming_shots[key]

    @cached_property
    def marks(self) -> dict[Hex, float]:
        """For each enemy, what one die against him is worth."""
        marks = {}
        for enemy in self.state.forces(ENEMY[self.side]):
            chance = hit_chance(hitting_faces(enemy.type), enemy.type)
            marks[enemy.at] = damage(self.worth.ladder(enemy), 3, chance)[0] / 3
        return marks

    @cached_property
    def _marked(self) -> int:
        return sum(1 << at for at in self.marks)

    def _best_shot(self, cone: Cone) -> float:
        if not (seen := cone[0] & self._marked):
            return 0
        return max([dice_in(cone, at) * each for at, each in self.marks.items() if seen >> at & 1])

    def _goals_of(self, unit: Unit) -> list[goals.Goal]:
        if unit.id not in self._goals:
            self._goals[unit.id] = goals.goals(self.state, unit, self.worth, self.map_cache, self.open_prizes)
        return self._goals[unit.id]

    def _eagerness(self, unit: Unit) -> float:
        if not (self.style.caution and unit.kind.weapon):
            return self.boldness
        by_class = self.style.armor_drive * (unit.kind.arm is Arm.ARMOR)
        return (
            self.boldness + by_class + self.style.weariness * min(0.0, 2 * unit.figures / unit.strength - 1.5)
        )

    def _prospects(self, unit: Unit, at: Hex) -> float:
        """Of having a shot next turn, a card to order it, and room behind."""
        style, row = self.style, col_row(at)[1]
        cards = [count for hexes, count in self._section_cards if at in hexes]
        # The expert counts its cards more closely, in `Backing`.
        backing = 0 if style.hex_facts else min(max(cards), 2) - 1
        return (
            self.coming_shots(unit, at) * (1 + style.backed_shot * backing)
            + style.backed_hex * backing
            + style.seam * (len(cards) > 1)
            + style.row * (-row if self.state.is_bottom(self.side) else row)
        )

    def _peril(self, unit: Unit, at: Hex) -> float:
        """A weak unit is a cheap medal, for which the enemy will come from further than one move."""
        if unit.figures > 2 or unit.figures == unit.strength:
            return 0.0
        gaps = [distance(at, hunter) for hunter in self._hunters]
        peril = self.style.hunted * max(0, _HUNTED_WITHIN - min(gaps, default=_HUNTED_WITHIN))
        peril += self.style.crowded * sum([gap <= _NEAR for gap in gaps])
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

    def shelter(self, unit: Unit, at: Hex) -> float:
        if at in self.state.sandbags:
            return 2
        return _shelter(self.state.field.ground[at], unit.side, unit.kind.arm)


@lru_cache(maxsize=1024)
def _shelter(ground: Ground, side: Side, arm: Arm) -> int:
    features = [feature for feature in ground.features if ground.shelters(feature, side)]
    cover = max([feature.cover.get(Arm.INFANTRY, 0) for feature in features], default=0)
    return cover - 2 * (arm in ground.no_battle)
