"""What units are worth, and what a roll against one is likely to take from that."""

from functools import cache, lru_cache
from math import comb, pow

from core.m44.combat.losses import FIGURES_PER_MEDAL
from core.m44.dice import FACES, Die
from core.m44.medals import medals
from core.m44.movement.travel import exit_medals
from core.m44.opponent.styles import Style
from core.m44.sides import ENEMY, SIDES, Side
from core.m44.state import State
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

ONE_FACE = 1 / len(FACES)
# The extra worth of the medal that ends the battle.
VICTORY = 1.5

_OTHER_GUNS = {Arm.ARTILLERY: 0.48, Arm.SHIP: 0.55, Arm.TRAIN: 0.5}
_SPARE_FIGURE = 0.08
_CARGO = 0.5

# A unit's worth with no figures, one figure, and so on up to those that it has.
Ladder = tuple[float, ...]


@cache
def hit_chance(faces: frozenset[Die], target: UnitType) -> float:
    """Of one die taking a figure."""
    chance = sum(map(FACES.count, faces)) * ONE_FACE
    return chance * ONE_FACE if target is UnitType.TIGER else chance


@lru_cache(maxsize=8192)
def damage(ladder: Ladder, dice: int, chance: float) -> tuple[float, float]:
    """The worth that a roll is expected to destroy, and the chance that it destroys the unit."""
    figures = len(ladder) - 1
    odds = [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(min(dice + 1, figures))]
    left = sum(likelihood * ladder[figures - hits] for hits, likelihood in enumerate(odds))
    return ladder[-1] - left, 1 - sum(odds)


def might(units: list[Unit]) -> float:
    """A unit counts once for its guns, which losses do not weaken, and once more while it is whole."""
    return 1 + sum(1 + unit.figures / unit.kind.figures for unit in units if unit.kind.weapon)


def medals_needed(state: State) -> dict[Side, int]:
    return {side: state.scenario.medals[side] - medals(state, side) for side in SIDES}


class UnitValue:
    def __init__(self, state: State, side: Side, style: Style) -> None:
        self.state = state
        self.side = side
        self.style = style
        self.needs = medals_needed(state)
        self._guns = _OTHER_GUNS | {Arm.INFANTRY: style.infantry_guns, Arm.ARMOR: style.armor_guns}
        self._ladders: dict[tuple[int, int], Ladder] = {}

    def of(self, unit: Unit, figures: int) -> float:
        """What its side would lose with it, if it had so many figures."""
        if not figures:
            return 0.0
        style, kind, needs = self.style, unit.kind, self.needs[ENEMY[unit.side]]
        if kind.supplies:
            return figures * (style.figure + style.medal / FIGURES_PER_MEDAL + self.load(unit))
        prize = kind.medals if unit.medals is None else unit.medals
        if ENEMY[unit.side] in self.state.scenario.rules.no_unit_medals:
            prize = 0
        guns = self._guns.get(kind.arm, 0.0) * bool(kind.weapon) * min(1.0, min(self.needs.values()) / 3)
        ours = unit.side is self.side
        whole = style.medal * prize + style.firepower * guns * (style.own_guns if ours else 1)
        whole *= pow(max(1, self.needs[unit.side]) / max(1, needs), style.lead)
        last = min(1.0, style.last_figure + style.own_last_figure * ours + style.closing / max(1, needs))
        health = figures / max(kind.figures, unit.strength)
        health += style.deepening * health * (1 - health)
        worth = style.figure * figures + whole * (last + (1 - last) * health)
        return worth + (style.last_stand if ours else style.last_medal) * (prize >= needs)

    def ladder(self, unit: Unit) -> Ladder:
        key = (unit.id, unit.figures)
        if key not in self._ladders:
            self._ladders[key] = tuple([self.of(unit, figures) for figures in range(unit.figures + 1)])
        return self._ladders[key]

    def load(self, truck: Unit) -> float:
        """What each figure of a truck is worth unspent."""
        if not self.state.scenario.exits_for(truck):
            return _SPARE_FIGURE * self.style.medal
        return _CARGO * exit_medals(self.state, truck) / truck.figures

    def medals(self, side: Side, count: int) -> float:
        """Winning so many medals on the ground."""
        return self.style.objective * (count + 2 * VICTORY * (count >= self.needs[side]))
