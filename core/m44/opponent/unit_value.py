"""What units are worth, and what a roll against one is likely to take from that."""

from functools import cache, lru_cache
from math import comb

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

_FIREPOWER = {Arm.INFANTRY: 0.6, Arm.ARMOR: 0.85, Arm.ARTILLERY: 0.48, Arm.SHIP: 0.55, Arm.TRAIN: 0.5}
# Our own guns against the enemy's: they are better used.
_OWN_GUNS = 1.45
# The extra worth of the last figure near the end, as a share of the unit's, over the medals still needed.
_CLOSING = 0.2
# How much more each hit takes than the one before.
_DEEPENING = 0.35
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


def medals_needed(state: State) -> dict[Side, int]:
    return {side: state.scenario.medals[side] - medals(state, side) for side in SIDES}


def medals_for(state: State, unit: Unit) -> int:
    """For destroying it."""
    if ENEMY[unit.side] in state.scenario.rules.no_unit_medals:
        return 0
    return unit.kind.medals if unit.medals is None else unit.medals


class UnitValue:
    def __init__(self, state: State, side: Side, style: Style) -> None:
        self.state = state
        self.side = side
        self.style = style
        self.needs = medals_needed(state)

    def of(self, unit: Unit, figures: int) -> float:
        """What its side would lose with it, if it had so many figures."""
        if not figures:
            return 0.0
        style, kind, needs = self.style, unit.kind, self.needs[ENEMY[unit.side]]
        if kind.supplies:
            return figures * (style.figure + style.medal / FIGURES_PER_MEDAL + self.load(unit))
        prize = medals_for(self.state, unit)
        guns = _FIREPOWER.get(kind.arm, 0.0) * bool(kind.weapon) * min(1.0, min(self.needs.values()) / 3)
        ours = unit.side is self.side
        whole = style.medal * prize + style.firepower * guns * (_OWN_GUNS if ours else 1)
        last = min(1.0, style.last_figure + _CLOSING / max(1, needs))
        health = figures / max(kind.figures, unit.strength)
        health += _DEEPENING * health * (1 - health)
        worth = style.figure * figures + whole * (last + (1 - last) * health)
        return worth + (style.last_stand if ours else style.last_medal) * (prize >= needs)

    def ladder(self, unit: Unit) -> Ladder:
        return tuple([self.of(unit, figures) for figures in range(unit.figures + 1)])

    def load(self, truck: Unit) -> float:
        """What each figure of a truck is worth unspent."""
        if not self.state.scenario.exits_for(truck):
            return _SPARE_FIGURE * self.style.medal
        return _CARGO * exit_medals(self.state, truck) / truck.figures

    def medals(self, side: Side, count: int) -> float:
        """Winning so many medals on the ground."""
        return self.style.objective * (count + 2 * VICTORY * (count >= self.needs[side]))
