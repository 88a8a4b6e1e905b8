from importlib.resources import files

import pytest

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.selfplay import RandomAgent, play_out
from core.m44.board import DIRECTIONS
from core.m44.files import read_scenario, write_toml
from core.m44.files.joining import opposite
from core.m44.obstacles import Obstacle
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Setup
from core.m44.scenarios import builtin_scenarios
from core.m44.terrain import TERRAIN, Terrain
from core.m44.unit_kinds import UnitType

SCENARIOS = builtin_scenarios()
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)


def having(*things):
    """The scenarios with all of these unit types, terrains and obstacles."""

    def pieces(scenario):
        return {
            *(unit.type for unit in scenario.units),
            *(tile.terrain for tile in scenario.map.tiles),
            *(fixture.obstacle for fixture in scenario.map.fixtures),
        }

    return [scenario for scenario in SCENARIOS.values() if pieces(scenario) >= set(things)]


def test_every_file_is_offered():
    stems = {
        file.name.removesuffix(".toml")
        for file in files("core.m44.scenarios").iterdir()
        if file.name.endswith(".toml")
    }

    assert stems == set(SCENARIOS)


@each_scenario
def test_it_is_told_in_english_and_italian_and_wholly_enforced(scenario):
    assert [text.language for text in scenario.texts] == ["en", "it"]
    assert all(text.name and text.subtitle and text.briefing and text.victory for text in scenario.texts)
    assert scenario.map.labels and not scenario.not_enforced


@each_scenario
def test_it_reads_back_from_its_own_toml(scenario):
    assert read_scenario(write_toml(scenario).encode()).scenario == scenario


@each_scenario
def test_roads_track_and_rivers_join_up(scenario):
    tiles = {tile.at: tile for tile in scenario.map.tiles}
    for tile in tiles.values():
        for network in ("road", "rail", "course") if TERRAIN[tile.terrain].river else ("road", "rail"):
            for way in getattr(tile, network):
                beyond = tile.at + DIRECTIONS[way]
                joined = beyond in tiles and opposite(way) in getattr(tiles[beyond], network)

                assert joined or beyond not in scenario.board, scenario.board.names[tile.at]


def test_all_that_the_truck_rules_name_is_in_some_battle_with_trucks():
    named = (
        *(
            UnitType.CAVALRY,
            UnitType.SNIPER,
            UnitType.AIRPLANE,
            UnitType.SUPPLY_TRAIN,
            UnitType.ARMORED_TRAIN,
        ),
        *(Terrain.ROAD, Terrain.CLIFF, Terrain.RAILWAY, Terrain.OASIS, Terrain.HOSPITAL),
        *(Obstacle.RAILWAY_BRIDGE, Obstacle.WIRE),
    )
    battles = having(UnitType.TRUCK)
    units = [unit for scenario in battles for unit in scenario.units]

    assert [thing for thing in named if not having(UnitType.TRUCK, thing)] == []
    assert any(unit.aboard and unit.type is UnitType.TRUCK for unit in units)
    assert any(unit.boats for unit in units) and any(unit.leader for unit in units)
    for rule in ("reinforcements", "airlifts", "hospital_recovery", "oasis_recovery"):
        assert any(getattr(scenario.rules, rule) for scenario in battles), rule
    assert {scenario.map.size for scenario in battles} == {"standard", "breakthrough", "overlord"}


def test_the_overlord_in_hedgerows_has_three_truck_units_of_two():  # T-UNI-1, T-UNI-3
    [overlord] = [scenario for scenario in having(Terrain.HEDGEROW) if scenario.overlord]

    assert [unit.figures for unit in overlord.units if unit.type is UnitType.TRUCK] == [2, 2, 2]


def test_the_lesson_goes_as_its_briefing_says():
    game, _ = Game.start(MEMOIR, Setup(SCENARIOS["first-lesson"]), SeededChance("lesson"))

    for command in ("play probe-center", "move E1 G5", "move I3 I5", "resupply G5 F6 2", "battle I5 I6"):
        verb, *args = command.split()
        game.act("allies", Action(verb, tuple(args)))

    view = game.view(None)
    figures = {view.board.names[unit.at]: unit.figures for unit in view.units}
    assert figures == {"F6": 4, "I5": 3, "F8": 2, "H9": 4}
    assert view.standings.allies.medals == 1


@pytest.mark.parametrize("key", SCENARIOS)
def test_its_opening_can_be_played(key):
    setup = Setup(SCENARIOS[key])
    game, _ = Game.start(MEMOIR, setup, SeededChance(key))
    agents = dict.fromkeys((seat.name for seat in MEMOIR.seats(setup)), RandomAgent(key))

    list(play_out(game, agents, limit=60))

    assert game.turn > 2
