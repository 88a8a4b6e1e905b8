"""The expert's network and sketch. Its play is tested with the other levels'."""

import random

import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.m44.opponent.chances import winning_chance
from core.m44.opponent.expert.network import Layer, shipped
from core.m44.opponent.expert.sketching import sketch
from core.m44.opponent.expert.value import MEDAL, WINNING, take_turn, value
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Hold, Objective, Setup
from core.m44.scenarios import builtin_scenarios
from core.m44.sides import Side
from core.m44.unit_kinds import Arm
from core.m44.units import Only
from tests.core.m44.builder import at, battle, hexes

ALLIES, AXIS = Side
OURS, THEIRS = "C2, E2, G2, I2, K2, F1 armor", "C8, E8, G8, I8, K8, H9 armor"


def start(name):
    return Game.start(MEMOIR, Setup(builtin_scenarios()[name]), SeededChance(1))[0].state


def sketch_of(state):
    position = sketch(state, sorted(state.units.values(), key=lambda unit: unit.id), shipped())
    take_turn(position, 0)
    return position


def test_a_layer_gives_the_weighted_sums_that_are_above_zero():
    chance = random.Random(1)
    matrix = [[chance.uniform(-40, 40) for _ in range(30)] for _ in range(20)]
    inputs = [chance.randrange(200) for _ in range(30)]
    layer = Layer(matrix)

    sums = [sum(a * b for a, b in zip(row, inputs, strict=True)) for row in matrix]

    assert min(sums) < 0 < max(sums)
    assert layer.outputs(layer.sums(inputs)) == pytest.approx([max(0, each) for each in sums], abs=2)


def test_a_sketch_that_was_changed_step_by_step_is_valued_as_a_fresh_one():
    state, chance = start("three-bridges"), random.Random(2)
    changed, values = sketch_of(state), set()
    for _ in range(60):
        for unit in chance.sample(range(changed.count), 2):
            changed.at[unit] = chance.choice([n for n in range(len(changed.gaps)) if n not in changed.at])
            changed.figures[unit] = chance.choice((0, 1, 2, 3, 3, 3, 3))
        fresh = sketch_of(state)
        fresh.at, fresh.figures = changed.at.copy(), changed.figures.copy()

        assert value(changed) == pytest.approx(value(fresh))
        values.add(value(fresh))
    assert len(values) > 30


@pytest.mark.parametrize(("hold", "needed", "wins"), [(Hold.TEMPORARY, 1, True), (Hold.MAJORITY, 1, False)])
def test_a_step_onto_the_last_objective_is_valued_as_a_win_if_it_is_one(
    hold, needed, wins
):  # M-MED-5, M-MED-7
    prize = Objective(hexes("C3 C8"), ALLIES, hold, needed=needed)
    state = battle(OURS, THEIRS, objectives=(prize,), medals=(1, 3)).state
    position = sketch_of(state)
    position.at[position.at.index(state.board.hexes.index(at("C2")))] = state.board.hexes.index(at("C3"))

    assert (value(position) == WINNING + 3 * MEDAL) == wins


@pytest.mark.parametrize("terms", [{"turn_start": True}, {"only": Only(arms=(Arm.ARMOR,))}])
def test_a_step_that_does_not_win_at_once_is_not_valued_as_a_win(terms):  # M-MED-10, X-SCN-4
    state = battle(OURS, THEIRS, objectives=(Objective(hexes("C3"), ALLIES, **terms),), medals=(1, 3)).state
    position = sketch_of(state)
    position.at[position.at.index(state.board.hexes.index(at("C2")))] = state.board.hexes.index(at("C3"))

    assert value(position) != WINNING + 3 * MEDAL


@pytest.mark.parametrize(("tally", "figures", "medals"), [(0, 2, 0), (2, 1, 1), (0, 3, 1)])
def test_trucks_are_a_medal_when_they_complete_the_tally(tally, figures, medals):  # T-MED-3
    state = battle("G1", f"G9 truck {figures}").state
    state.armies[ALLIES].truck_tally = tally

    position = sketch_of(state)

    assert position.prize[position.at.index(state.board.hexes.index(at("G9")))] == medals


def test_the_winning_chance_follows_the_armies_and_the_medals():
    def chance(ours=OURS, theirs=THEIRS, medals=4):
        return winning_chance(battle(ours, theirs, medals=medals, cards=5).state, ALLIES)

    assert 0.35 < chance() < 0.7
    assert chance(ours=OURS + ", D1 armor, J1 armor") > chance() + 0.1
    assert chance(medals=(4, 1)) < 0.25 and chance(medals=(1, 4)) > 0.75


@pytest.mark.parametrize("name", builtin_scenarios())
def test_no_scenario_is_thought_decided_before_it_begins(name):
    state = start(name)

    assert 0.02 < winning_chance(state, ALLIES) < 0.98
    assert winning_chance(state, ALLIES) + winning_chance(state, AXIS) == pytest.approx(1)
