"""The ground that is worth holding, and where each unit should be heading."""

from typing import NamedTuple

from core.m44.board import Hex, distance
from core.m44.ground.edges import may_enter
from core.m44.opponent.map_cache import MapCache, March
from core.m44.opponent.unit_value import VICTORY, UnitValue
from core.m44.scenario import Hold, Objective
from core.m44.sides import ENEMY, Side
from core.m44.specials.closures import closed_hexes
from core.m44.state import State
from core.m44.terrain import Terrain
from core.m44.unit_kinds import Arm
from core.m44.units import Unit

# A medal that can be lost again, against one that cannot.
_TEMPORARY = 0.7
# The share of a prize that is felt before there are units enough to win it.
_FOOTHOLD = 0.5
_RAID = 5
_NEAREST = 3


class Prize(NamedTuple):
    hexes: tuple[Hex, ...]
    # Its worth with none of our units on it, with one, and so on.
    steps: tuple[float, ...]
    # What an enemy on it is worth driving off.
    rent: float


class Goal(NamedTuple):
    march: March
    # It is near enough at this distance, and draws as though it were `lead` hexes nearer.
    enough: float = 0
    lead: float = 0
    pull: float = 1


def prizes(state: State, side: Side, worth: UnitValue) -> list[Prize]:
    scenario, style = state.scenario, worth.style
    listed = [
        _objective(state, side, worth, objective, holder)
        for objective, holder in zip(scenario.objectives, state.holders, strict=True)
        if holder is objective.default_holder or objective.hold is not Hold.PERMANENT or not holder
    ]
    for goal in scenario.sudden_death:
        if goal.side is side:
            steps = _steps(len(goal.hexes), goal.needed, style.objective, 4 * VICTORY)
            listed.append(Prize(goal.hexes, steps, 0.0))
        else:
            guard = 3 * style.denial * _menace(state, side, goal.hexes) / goal.needed
            steps = tuple(guard * n for n in range(len(goal.hexes) + 1))
            listed.append(Prize(goal.hexes, steps, 3 * style.denial))
    for candidate in scenario.rules.headquarters:
        if (candidate.side is side) == (candidate.at in state.captured_headquarters):
            listed.append(Prize((candidate.at,), (0.0, style.denial), 0.0))
    return listed


def _objective(
    state: State, side: Side, worth: UnitValue, objective: Objective, holder: Side | None
) -> Prize:
    hexes, enemy, style = objective.hexes, ENEMY[side], worth.style
    theirs = len(set(state.enemy_hexes(side)).intersection(hexes))
    needed = max(objective.needed, theirs + 1) if objective.hold is Hold.MAJORITY else objective.needed

    def ripeness(owner: Side) -> float:
        """A medal that can be lost again counts for little until its side is near enough to win with it."""
        if objective.hold is Hold.PERMANENT:
            return 1.0
        needs = worth.needs[owner] + objective.medals * (holder is owner)
        nearness = min(1.0, 2 * objective.medals / max(1, needs)) ** 2
        return 1 - style.timing * (1 - nearness)

    value = style.objective * objective.medals * (1 if objective.hold is Hold.PERMANENT else _TEMPORARY)
    value *= ripeness(side)
    denial = style.denial * objective.medals * ripeness(enemy)
    whole = value
    if holder is not side and objective.medals >= worth.needs[side]:
        whole = worth.medals(side, objective.medals) / (2 if objective.turn_start else 1)
    if (
        objective.side is enemy
        or objective.default_holder is side
        or (holder is side and objective.hold is Hold.LAST_TO_OCCUPY)
    ):
        value = whole = 0.0
    elif objective.hold is Hold.SOLE_CONTROL and theirs:
        whole = value * _FOOTHOLD
    steps = _steps(len(hexes), needed, value, whole)
    if objective.side is side:
        return Prize(hexes, steps, style.denial * objective.medals * ripeness(side))
    decisive = holder is not enemy and objective.medals >= worth.needs[enemy]
    guard = (denial + 2 * VICTORY * style.denial * decisive) * _menace(state, side, hexes)
    if holder is enemy and objective.hold is not Hold.TEMPORARY:
        guard += denial
    steps = tuple(step + guard * n / len(hexes) for n, step in enumerate(steps))
    return Prize(hexes, steps, denial * (2 if holder is enemy else 1))


def _steps(hexes: int, needed: int, value: float, whole: float) -> tuple[float, ...]:
    return tuple(whole if n >= needed else _FOOTHOLD * value * n / needed for n in range(hexes + 1))


def _menace(state: State, side: Side, hexes: tuple[Hex, ...]) -> float:
    """From 1 with the enemy at hand, down to 0 with none near."""
    gap = min((distance(at, enemy) for at in hexes for enemy in state.enemy_hexes(side)), default=_RAID + 1)
    return min(1.0, max(0.0, (_RAID + 1 - gap) / (_RAID - 2)))


def goals(
    state: State, unit: Unit, worth: UnitValue, map_cache: MapCache, open_prizes: list[Hex]
) -> list[Goal]:
    def toward(hexes: list[Hex], enough: float = 0, lead: float = 0, pull: float = 1) -> list[Goal]:
        nearest = sorted(hexes, key=lambda at: (distance(at, unit.at), at))[:_NEAREST]
        return [Goal(map_cache.march(unit, at), enough, lead, pull) for at in nearest]

    kind, side = unit.kind, unit.side
    exits = state.scenario.exits_for(unit)
    if unit.passengers and (stations := state.field.hexes_of(Terrain.STATION)):
        return toward(list(stations), pull=5)
    if kind.weapon is None:
        if exits:
            return toward(exits, pull=3)
        friends = [friend for friend in state.forces(side) if friend.kind.weapon]
        weakened = [friend.at for friend in friends if friend.figures < friend.strength]
        return toward(weakened, enough=1, pull=1.5) or toward([f.at for f in friends], enough=2, pull=0.5)
    if kind.arm is Arm.ARTILLERY:
        return toward(state.enemy_hexes(side), enough=3)
    others = (goal for goal in state.scenario.objectives if not state.scenario.admits(goal.only, unit))
    closed = closed_hexes(state, side, unit.type).union(*(goal.hexes for goal in others))
    ground = [at for at in open_prizes if may_enter(state.field, at, kind.mobility) and at not in closed]
    return [
        *toward(state.enemy_hexes(side), enough=1),
        *toward(ground, lead=2, pull=1.5),
        *toward(exits, lead=2, pull=1.5),
    ]


def remoteness(goals: list[Goal], at: Hex) -> float:
    """How far a hex is from the goal that draws most."""
    return min([pull * (max(march[at] / 2, enough) - lead) for march, enough, lead, pull in goals], default=0)
