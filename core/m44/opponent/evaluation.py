"""A position as one side judges it: what each hex, shot and resupply is worth."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from core.m44.board import Hex, distance
from core.m44.cards import Card
from core.m44.combat.retreat import nerve_of
from core.m44.dice import Die
from core.m44.ground.sight import line
from core.m44.opponent import goals
from core.m44.opponent.hex_value import HexValue
from core.m44.opponent.map_cache import MapCache, blocked_flags
from core.m44.opponent.styles import Style
from core.m44.opponent.threats import Exposure, Threats, added_harm, root
from core.m44.opponent.unit_value import ONE_FACE, Ladder, UnitValue, damage, hit_chance
from core.m44.previews import BattlePreview
from core.m44.sides import ENEMY, Side
from core.m44.state import State
from core.m44.units import Unit

# After so many turns without a loss it grows bolder, so that two careful armies do meet.
_PATIENCE = 4
# What an overrun and an emptied prize count for, against their plain worth.
_OVERRUN = 1.45
_VACATED = 2.0
# Driving a unit back a hex; twice that from behind sandbags.
_DISLODGED = 0.09
# Of the harm that an enemy threatens, what is saved by destroying him, for good, and by driving him back.
SILENCED = 1.5
_DRIVEN_BACK = 0.6
# The stronger army has less need of risks: its caution grows as this power of the odds.
_ODDS = 0.4
_ESCORT = 0.03


class Shot(NamedTuple):
    target: Hex
    # The target's place in `Evaluation.enemies`.
    enemy: int
    dice: int
    # The figures that it is expected to take, if there were no end to them.
    hits: float
    # What it gains besides.
    bonus: float
    # The hexes on which a friend would block it.
    lane: tuple[Hex, ...]


class Evaluation:
    def __init__(self, state: State, side: Side, style: Style, seed: str) -> None:
        self.state = state
        self.side = side
        self.style = style
        self.seed = seed
        self.worth = UnitValue(state, side, style)
        self.map_cache = MapCache(state)
        self.friends = sorted(state.forces(side), key=lambda unit: unit.id)
        self.enemies = sorted(state.forces(ENEMY[side]), key=lambda unit: unit.id)
        self.enemy_at = {at: n for n, enemy in enumerate(self.enemies) for at in enemy.hexes}
        self.boldness = 1 + max(0, state.quiet_turns - _PATIENCE) / _PATIENCE
        self.prizes = goals.prizes(state, side, self.worth)
        self.prizes_at: dict[Hex, list[int]] = defaultdict(list)
        for n, prize in enumerate(self.prizes):
            for at in prize.hexes:
                self.prizes_at[at].append(n)
        # How many of our units stand on each prize.
        self.held = [sum(unit.at in prize.hexes for unit in self.friends) for prize in self.prizes]
        self.hex_value = HexValue(self.worth, self.map_cache, self._open_prizes(), self.boldness)
        self._ladders: dict[tuple[int, int], Ladder] = {}
        self._merits: dict[tuple[int, int, Hex], float] = {}
        self._shifts: dict[tuple[int, int, Hex], Exposure] = {}
        self._shots: dict[object, Shot] = {}
        self._flags: dict[int, tuple[float, float]] = {}

    def think_without(self, card: Card) -> None:
        """This card is the one whose play is weighed next. Only the expert cares what is left in its hand."""

    def gap(self, at: Hex) -> int:
        """To the nearest enemy."""
        return min((distance(at, enemy) for enemy in self.enemy_at), default=0)

    def error(self, *about: object) -> float:
        """The same misjudgement of the same thing throughout a turn."""
        if not self.style.error:
            return 0.0
        key = f"{about} {self.state.turn} {self.seed}".encode()
        return self.style.error * (crc32(key) * 2654435761 % 2**32 / 2**32 - 0.5) * 2

    def ladder(self, unit: Unit) -> Ladder:
        key = (unit.id, unit.figures)
        if key not in self._ladders:
            self._ladders[key] = self.worth.ladder(unit)
        return self._ladders[key]

    @cached_property
    def _reply(self) -> Threats:
        return Threats(self.state, self.side, self.enemies, self.map_cache)

    @cached_property
    def fear(self) -> list[float]:
        """For each enemy, the weight of the harm that he could do."""
        if not self.style.caution:
            return [0.0] * len(self.enemies)
        likelihood = self._reply.likelihood(self.pressure, self.style.one_front)
        caution = self.style.caution / self.boldness * (_might(self.friends) / _might(self.enemies)) ** _ODDS
        return [chance * caution for chance in likelihood]

    def exposure(self, unit: Unit, at: Hex, *, digs_in: bool = False) -> Exposure:
        if not self.style.caution:
            return {}
        return self._reply.exposure(unit, self.ladder(unit), at, digs_in or at in self.state.sandbags)

    @cached_property
    def exposures(self) -> dict[int, Exposure]:
        """Of each of our units where it stands."""
        return {unit.id: self.exposure(unit, unit.at) for unit in self.friends}

    @cached_property
    def pressure(self) -> list[float]:
        """For each enemy, the sum of our exposures to him."""
        sums = [0.0] * len(self.enemies)
        for exposure in self.exposures.values():
            for n, power in exposure.items():
                sums[n] += power
        return sums

    def shift(self, unit: Unit, exposure: Exposure) -> Exposure:
        """The change in `pressure` if the unit had this exposure instead of its own."""
        shift = dict(exposure)
        for n, power in self.exposures.get(unit.id, {}).items():
            shift[n] = shift.get(n, 0.0) - power
        return shift

    def shift_to(self, unit: Unit, at: Hex) -> Exposure:
        """The change if the unit, with these figures, stood there."""
        key = (unit.id, unit.figures, at)
        if key not in self._shifts:
            self._shifts[key] = self.shift(unit, self.exposure(unit, at))
        return self._shifts[key]

    def danger(self, unit: Unit, at: Hex) -> float:
        return self.cost(self.shift_to(unit, at))

    def cost(self, shift: Exposure) -> float:
        return added_harm(self.fear, self.pressure, shift)

    def merit(self, unit: Unit, at: Hex) -> float:
        key = (unit.id, unit.figures, at)
        if key not in self._merits:
            escorts = unit.kind.weapon is not None and at in self._escort_posts
            self._merits[key] = self.hex_value.merit(unit, at) + _ESCORT * escorts
        return self._merits[key]

    def prize_gain(self, held: list[int], start: Hex | None, to: Hex | None) -> float:
        """Of a unit going from one hex to another, either of which may be off the board."""
        left, entered = (self.prizes_at.get(-1 if at is None else at, ()) for at in (start, to))
        gain = 0.0
        for n in left:
            if n not in entered:
                gain += self.prizes[n].steps[held[n] - 1] - self.prizes[n].steps[held[n]]
        for n in entered:
            if n not in left and held[n] + 1 < len(steps := self.prizes[n].steps):
                gain += steps[held[n] + 1] - steps[held[n]]
        return gain

    def standing(self, unit: Unit, at: Hex) -> float:
        """All that a hex is worth to a unit that goes there alone and does not battle."""
        return self.merit(unit, at) + self.prize_gain(self.held, unit.at, at) - self.danger(unit, at)

    def shot(self, unit: Unit | None, battle: BattlePreview, *, overrun: bool = False) -> Shot:
        """With no unit, it is a strike from the air or by a barrage."""
        dice, close = battle.dice, distance(battle.origin, battle.target) == 1
        overrunner = unit if unit and close and unit.kind.overruns and not overrun else None
        key = (battle.target, dice, battle.hits_on, unit is None, overrunner)
        if key not in self._shots:
            self._shots[key] = self._shot(*key)
        shot = self._shots[key]
        if unit and unit.kind.weapon and unit.kind.weapon.needs_sight and not close:
            return Shot(*shot[:-1], line(battle.origin, battle.target).through)
        return shot

    def _shot(
        self, at: Hex, dice: int, hits_on: frozenset[Die], strike: bool, overrunner: Unit | None
    ) -> Shot:
        n, style = self.enemy_at[at], self.style
        chance, bonus = hit_chance(hits_on, self.enemies[n].type), 0.0
        if style.follow_up:
            blocked, yields = self._under_flags(n)
            chance += ONE_FACE * blocked
            driven = (1 - (1 - ONE_FACE) ** dice) * (1 - blocked if strike else yields)
            killed = damage(self.ladder(self.enemies[n]), dice, chance)[1]
            vacated = killed + (1 - killed) * driven
            bonus = (1 - killed) * driven * _DISLODGED * (1 + (at in self.state.sandbags))
            bonus += (1 - killed) * driven * _DRIVEN_BACK * self._threat(n)
            bonus += _VACATED * vacated * sum(self.prizes[p].rent for p in self.prizes_at.get(at, ()))
            if overrunner and overrunner.kind.arm not in self.state.field.ground[at].no_battle_on_entry:
                again = overrunner.kind.dice[0] * self.hex_value.marks[self.enemies[n].at]
                onward = self.hex_value.next_shot(overrunner, at)
                bonus += _OVERRUN * (killed * onward + (vacated - killed) * again)
        return Shot(at, n, dice, dice * chance, style.follow_up * bonus, ())

    def harm(self, shot: Shot) -> float:
        """Of a shot on its own."""
        n = shot.enemy
        loss, killed = damage(self.ladder(self.enemies[n]), shot.dice, shot.hits / shot.dice)
        return loss + shot.bonus + killed * SILENCED * self._threat(n)

    def other_gains(self, n: int) -> tuple[float, float]:
        """Besides an enemy's figures: of destroying him, and of driving him back."""
        threat, at = self._threat(n), self.enemies[n].at
        return SILENCED * threat, _DRIVEN_BACK * threat + _DISLODGED * (1 + (at in self.state.sandbags))

    def _threat(self, n: int) -> float:
        return self.fear[n] * root(self.pressure[n])

    def _under_flags(self, n: int) -> tuple[float, float]:
        """The shares of flags against an enemy that cost him a figure, and that move him."""
        if n not in self._flags:
            blocked = blocked_flags(self.state, self.enemies[n])
            steady = nerve_of(self.state, self.enemies[n], irresistible=False).may
            self._flags[n] = blocked, (1 - blocked) * (0.2 if steady else 1)
        return self._flags[n]

    def _open_prizes(self) -> list[Hex]:
        """The hexes on which one more of our units would win something."""
        ours = {unit.at for unit in self.friends}
        return [
            at
            for prize, held in zip(self.prizes, self.held, strict=True)
            if prize.steps[-1] - prize.steps[held] > self.style.objective * (1 - self.style.timing) / 3
            for at in prize.hexes
            if at not in ours
        ]

    @cached_property
    def _escort_posts(self) -> set[Hex]:
        """The hexes beside trucks that are in danger."""
        trucks = [unit for unit in self.friends if unit.kind.supplies and self.exposures[unit.id]]
        return {at for truck in trucks for at in self.state.board.neighbours[truck.at]}


def _might(units: list[Unit]) -> float:
    """A unit counts once for its guns, which losses do not weaken, and once more while it is whole."""
    return 1 + sum(1 + unit.figures / unit.kind.figures for unit in units if unit.kind.weapon)
