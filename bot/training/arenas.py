"""A scenario made ready for practice games: the referee's answers about its map, in tables."""

import random
from typing import Any, NamedTuple

import numpy as np

from bot.training.records import BATTLE, HEXES, KINDS, SKETCH, UNITS, Record
from core.engine.chance import SeededChance
from core.engine.game import Game
from core.m44.board import distance
from core.m44.cards import Card
from core.m44.combat.strikes import strike_preview
from core.m44.effects import EFFECTS, PLAIN
from core.m44.ground.sight import line
from core.m44.movement.allowance import Allowance, allowance_of
from core.m44.movement.routes import land_routes
from core.m44.opponent.expert import sketching
from core.m44.opponent.expert.network import Network, Weights
from core.m44.opponent.expert.sketch import NONE
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Scenario, Setup
from core.m44.scenarios import whole_battles
from core.m44.scenarios.generated import generated_scenario
from core.m44.state import State
from core.m44.unit_kinds import Arm, Mobility
from core.m44.units import Unit

_OWN_SCENARIOS = 0.08
_NO_NETWORK = Network(Weights([], [], [], [], [], [], [], 0.0))
_LONGEST_MOVE = _LONGEST_SIGHT = 3
_HURRIED = {Arm.INFANTRY: EFFECTS[Card.INFANTRY_ASSAULT], Arm.ARTILLERY: EFFECTS[Card.ARTILLERY_BOMBARD]}


class Arena(NamedTuple):
    """Each is an array of one record."""

    sketch: Record
    battle: Record


def training_arena(seed: str) -> Arena:
    chance = random.Random(seed)
    if chance.random() < _OWN_SCENARIOS:
        return arena_of(start_of(chance.choice([each for each in whole_battles().values() if _suits(each)])))
    return arena_of(start_of(generated_scenario(seed)))


def start_of(scenario: Scenario) -> State:
    state: State = Game.start(MEMOIR, Setup(scenario), SeededChance(0))[0].state
    return state


def _suits(scenario: Scenario) -> bool:
    """Practice games have no boats, trains, exits or reinforcements."""
    state = start_of(scenario)
    return not (scenario.exits or state.paradrops or state.reinforcements or state.visibility) and all(
        unit.kind.mobility not in (Mobility.RAIL, Mobility.SEA) and not (unit.aboard or unit.boats)
        for unit in state.units.values()
    )


def arena_of(state: State) -> Arena:
    units = sorted(state.units.values(), key=lambda unit: unit.id)
    assert len(units) <= UNITS
    # In practice every goal counts at once, and trucks are a medal unless they have a single figure.
    goals = list(sketching.open_goals(state))
    sketch = sketching.sketch(state, units, _NO_NETWORK, goals)
    for n, unit in enumerate(units):
        if unit.kind.supplies:
            sketch.prize[n] = int(unit.figures > 1)
    arena = Arena(np.zeros(1, SKETCH), np.zeros(1, BATTLE))
    for name in set(SKETCH.names or ()).intersection(dir(sketch)) - {"network"}:
        _fill(arena.sketch[name], 0, getattr(sketch, name))
    battle, numbers = arena.battle[0], sketching.grid_of(state.board).numbers
    _fill(arena.battle["goal_kept"], 0, [goal.kept for goal in goals])
    for unit, side in zip(units, sketch.side, strict=True):
        battle["air_dice"][1 - side] = strike_preview(state, Card.AIR_POWER, unit.at).dice
    battle["lanes"] = NONE
    for a, n in numbers.items():
        for b, m in numbers.items():
            if 1 < distance(a, b) <= _LONGEST_SIGHT:
                _fill(battle["lanes"][n], m, [numbers[at] for at in line(a, b).through if at in numbers])
    _list_routes(state, dict(zip(sketch.kind, units, strict=True)), battle)
    return arena


def _fill(array: Record, index: int, numbers: Any) -> None:
    """Copy nested lists and tables into the corner of an array."""
    if isinstance(numbers, sketching.Rows):
        array[index] = [list(numbers[at]) for at in range(HEXES)]
    elif isinstance(numbers, int):
        array[index] = numbers
    else:
        for n, each in enumerate(numbers):
            _fill(array[index], n, each)


def _list_routes(state: State, kinds: dict[int, Unit], battle: Record) -> None:
    """Each is its end, two hexes that it passes, and whether a battle may follow. The best come first."""
    numbers, routes = sketching.grid_of(state.board).numbers, list[list[int]]()
    gaits: dict[Allowance, int] = {}
    for kind, unit in kinds.items():
        for hurried, effect in enumerate((PLAIN, _HURRIED.get(unit.kind.arm, PLAIN))):
            battle["gait"][kind, hurried] = gaits.setdefault(allowance_of(state, unit, effect), len(gaits))
    assert len(gaits) <= KINDS
    for allowance, gait in gaits.items():
        for start, n in numbers.items():
            battle["first_route"][gait, n] = len(routes)
            for route in reversed(land_routes(state.field, start, allowance).ranked):
                if len(route.path) <= _LONGEST_MOVE:
                    unused = [NONE] * (_LONGEST_MOVE - len(route.path))
                    routes.append([*(numbers[at] for at in reversed(route.path)), *unused, not route.bar])
        battle["first_route"][gait, HEXES] = len(routes)
    battle["routes"][: len(routes)] = routes
