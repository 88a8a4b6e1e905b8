"""What the units around a hex add to its worth. Only the expert looks at this."""

from operator import mul
from typing import NamedTuple

from core.m44.board import DIRECTIONS, Hex, col_row, distance
from core.m44.combat.hits import hitting_faces
from core.m44.opponent.hex_value import HexValue
from core.m44.opponent.map_cache import dice_in
from core.m44.opponent.styles import HexFacts
from core.m44.opponent.threats import Threats
from core.m44.opponent.unit_value import ONE_FACE, Ladder, damage, hit_chance
from core.m44.terrain import Height
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

# What a friend and an enemy count for, by their distance.
_FRIEND = (1.0, 1.0, 0.8, 0.4)
_ENEMY = (1.0, 1.0, 1.0, 0.8, 0.5, 0.25)
# The share of his dice that each of the three best placed enemies brings.
_VOLLEY = (1.0, 0.7, 0.4)
_FAR = 9
_UP, _DOWN = DIRECTIONS[1:3], DIRECTIONS[4:6]


class Neighbourhood(NamedTuple):
    """What is the same for any of our units on a hex."""

    gap: int
    # From 1 next to the enemy, down to 0 at five hexes.
    nearness: float
    friends: float
    enemies: float
    standing_fire: int
    fire_from_cover: int
    near_weak_enemy: int


class Risk(NamedTuple):
    loss: float
    death: float


class Surroundings:
    def __init__(self, hex_value: HexValue, threats: Threats, fear: list[float]) -> None:
        self.hex_value, self.threats, self.fear = hex_value, threats, fear
        self.state, self.map_cache = hex_value.state, hex_value.map_cache
        self.behind = _DOWN if self.state.is_bottom(hex_value.side) else _UP
        self._friends = [(unit.at, _might(unit)) for unit in self.state.forces(hex_value.side)]
        self._enemies = [
            (unit, might, self.map_cache.cone(unit, unit.guns), hex_value.shelter(unit, unit.at) > 0)
            for unit in threats.enemies
            if (might := _might(unit))
        ]
        self._neighbourhoods: dict[Hex, Neighbourhood] = {}
        self._risks: dict[tuple[Ladder, UnitType, Hex], Risk] = {}

    def merit(self, unit: Unit, at: Hex, weights: HexFacts) -> float:
        return float(sum(map(mul, self.facts(unit, at), weights)))

    def facts(self, unit: Unit, at: Hex) -> HexFacts:
        risk, death = self.risk(unit, at)
        if not unit.kind.weapon:
            return HexFacts(risk, death)
        state, around, arm = self.state, self.around(at), unit.kind.arm
        infantry, armor, gap, might = arm is Arm.INFANTRY, arm is Arm.ARMOR, around.gap, _might(unit)
        moved = distance(unit.at, at)
        friends = around.friends - (might * _FRIEND[moved] if moved < len(_FRIEND) else 0.0)
        company, shelter = min(friends, 2.0), self.hex_value.shelter(unit, at)
        ways_back = [at + step for step in self.behind]
        hemmed = sum([to in state.units and to != unit.at for to in ways_back]) ** 2 / 4 if risk else 0.0
        return HexFacts(
            risk=risk,
            risk_of_death=death,
            armor_risk=risk * armor,
            supported_risk=risk * (company - 1),
            hemmed_risk=risk * hemmed,
            standing_fire=around.standing_fire,
            fire_from_cover=around.fire_from_cover,
            infantry_contact=infantry and gap == 1,
            armor_contact=armor and gap == 1,
            company=company,
            local_odds=around.nearness * max(-2.0, min(2.0, might + friends - around.enemies)),
            near_weak_enemy=around.near_weak_enemy if unit.figures > 1 else 0,
            front_cover=shelter * around.nearness,
            armor_cover=shelter * armor,
            sandbags=at in state.sandbags,
            hill=state.field.ground[at].height is Height.HILL,
            baseline=ways_back[0] not in state.board and ways_back[1] not in state.board,
            off_center=abs(2 * col_row(at)[0] / state.board.last_col - 1),
            infantry_within_2=infantry and gap <= 2,
            infantry_within_4=infantry and gap <= 4,
            armor_within_3=armor and gap <= 3,
            armor_within_5=armor and gap <= 5,
            artillery_within_4=arm is Arm.ARTILLERY and gap <= 4,
        )

    def risk(self, unit: Unit, at: Hex) -> Risk:
        """If the enemy picks on this unit, as far as he is feared."""
        key = (self.hex_value.worth.ladder(unit), unit.type, at)
        if key not in self._risks:
            self._risks[key] = self._risk(unit, at)
        return self._risks[key]

    def around(self, at: Hex) -> Neighbourhood:
        if at not in self._neighbourhoods:
            self._neighbourhoods[at] = self._around(at)
        return self._neighbourhoods[at]

    def _risk(self, unit: Unit, at: Hex) -> Risk:
        dice = self.threats.dice_on(at, at in self.state.sandbags)
        if not dice:
            return Risk(0.0, 0.0)
        best = sorted([(count, self.fear[n]) for n, count in dice.items()], reverse=True)
        volley = round(sum([share * count for share, (count, _) in zip(_VOLLEY, best, strict=False)]))
        chance = hit_chance(hitting_faces(unit.type), unit.type)
        chance += ONE_FACE * self.map_cache.cornered(unit, at)
        loss, death = damage(self.hex_value.worth.ladder(unit), volley, chance)
        return Risk(loss * best[0][1], death * best[0][1])

    def _around(self, at: Hex) -> Neighbourhood:
        gap = weak_gap = _FAR
        enemies, fire, from_cover = 0.0, 0, 0
        for enemy, might, cone, covered in self._enemies:
            away = distance(at, enemy.at)
            if cone[0] >> at & 1:
                dice = dice_in(cone, at)
                fire, from_cover = fire + dice, from_cover + dice * covered
            if away < len(_ENEMY):
                enemies += might * _ENEMY[away]
                gap = min(gap, away)
                weak_gap = min(weak_gap, away) if enemy.figures == 1 else weak_gap
        friends = [m * _FRIEND[away] for to, m in self._friends if (away := distance(at, to)) < len(_FRIEND)]
        return Neighbourhood(
            gap,
            max(0, 5 - gap) / 4,
            sum(friends),
            enemies,
            min(fire, 6),
            min(from_cover, 6),
            max(0, 5 - weak_gap),
        )


def _might(unit: Unit) -> float:
    kind = unit.kind
    return (1 + unit.figures / kind.figures) / 2 if kind.weapon else 0.0
