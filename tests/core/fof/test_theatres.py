"""Reading theatres, and what a mission keeps of them."""

import re
import tomllib
from pathlib import Path
from random import Random

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.files import BadFile
from core.engine.game import Game
from core.engine.selfplay import RandomAgent, play_out
from core.fof.charts.normandy import THEATRES
from core.fof.charts.terms import Side
from core.fof.charts.units import ENEMY_KINDS, US_KINDS
from core.fof.commander.agent import Commander
from core.fof.files import builtin_missions, mission_from, read_mission
from core.fof.files.theatre_format import AntiTankKeys, CoverKeys, TerrainKeys, TheatreKeys, UnitKeys
from core.fof.files.theatres import read_theatre
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.state import State
from core.fof.theatre import Theatre
from tests.core.fof.builder import opened, steps_in_play

PAGE = (Path(__file__).parents[3] / "docs/theatres.md").read_text(encoding="utf-8")
HEAD = 'name = "test"\ntype = "offensive"\n'
NORTH = b"""
name = "north"
type = "theatre"
units.t34 = { like = "panzer_iv", title = "T-34", defence = 2 }
units.squad.steps = 4
enemy.pool = { t34 = 2, enemy_squad = 3 }
enemy.packages.armor.units = [{ kinds = "t34" }]
enemy.table.a = ["armor", "armor", "armor", "armor", "armor", "squad", "squad", "squad", "squad", "squad"]
enemy.table.b = ["mines", "mines", "mines", "mines", "mines", "squad", "squad", "squad", "squad", "squad"]
enemy.table.c = ["mines", "mines", "mines", "mines", "mines", "squad", "squad", "squad", "squad", "squad"]
enemy.table.attack = ["armor", "armor", "armor", "armor", "armor",
    "squad", "squad", "squad", "squad", "squad"]
enemy.takes_prisoners = false
us.units = [{ kind = "co_hq" }, { kind = "bazooka", platoon = 3 }]
us.assets = { smoke = 9 }
"""


def in_the_north(text):
    return read_mission(f'name = "test"\n{text}'.encode(), lambda kind, name: read_theatre(NORTH))


def problems(reading, text):
    with pytest.raises(BadFile) as bad:
        reading(text.encode())
    return bad.value.problems


def places(found):
    return [dict(problem.facts)["place"] for problem in found]


def offered(problem):
    return set(dict(dict(problem.facts)["cause"].facts)["words"])


def test_normandy_is_a_theatre_file_that_adds_nothing_to_itself():
    normandy = read_theatre((THEATRES / "normandy.toml").read_bytes())
    plain, named = (read_mission((HEAD + text).encode()) for text in ("", 'theatre = "Normandy"'))

    assert normandy.types == Theatre()
    assert plain == named == mission_from(tomllib.loads(HEAD), theatre=normandy)


def test_a_mission_in_normandy_stores_none_of_its_tables():
    stored = msgspec.json.encode(opened().state)

    assert msgspec.json.decode(stored)["mission"]["theatre"] == {}
    assert b'"own"' not in stored and b"cover_draw" not in stored


def test_a_type_is_its_model_with_changes():
    t34 = read_theatre(NORTH).types.units["t34"]

    assert (str(t34.name), t34.defence, t34.vehicle, t34.anti_tank.gunnery) == (
        "T-34",
        2,
        True,
        (-4, -3, -1, 0),
    )


def test_a_theatre_gives_its_missions_their_defaults():  # F-CAM-8 F-MIS-3
    mission = in_the_north('type = "defensive"\ntheatre = "north"\nus.platoons = 1\nenemy.pool.sniper = 1')

    assert mission.enemy.pool == {"t34": 2, "enemy_squad": 9, "sniper": 1}
    assert not mission.enemy.takes_prisoners and mission.enemy_has_vehicles
    assert [(entry.type.word, entry.platoon, entry.type.steps) for entry in mission.roster()][:6] == [
        ("co_hq", 0, 1),
        ("platoon_hq", 1, 1),
        *[("squad", 1, 4)] * 3,
        ("bazooka", 0, 1),
    ]
    assert mission.us.assets == {"smoke": 9}


def test_a_mission_overrides_its_theatre():
    mission = in_the_north('type = "offensive"\ntheatre = "north"\nus.assets.charge = 1\nenemy.pool.t34 = 0')

    assert mission.us.assets == {"charge": 1} and not mission.enemy_has_vehicles


def test_a_mission_adds_to_a_theatre_and_spelling_does_not_matter():
    mission = in_the_north(
        """type = "offensive"
        enemy.pool."SU 76" = 1
        [Theater]
        base = "north"
        units."SU-76" = { like = "T-34", Picture = "Assault gun", defence = "-1" }
        """
    )

    rows = [(row.word, row.picture, row.defence) for row in mission.enemy_types if row.vehicle]
    assert rows == [("t34", "tank", 2), ("su-76", "assault_gun", -1)]


def test_the_deck_is_the_theatres_or_normandys_with_one_of_each_new_card():  # F-TER-1
    own = {"terrain": {"paddy": {"high": 1}}}

    added = mission_from(tomllib.loads(HEAD) | {"theatre": own}).theatre.terrain_deck()
    cards = opened(theatre=own | {"deck": {"Paddy": 3}}).view(None).cards

    assert (len(added), added.count("paddy")) == (56, 1)
    assert {(str(each.terrain.name), each.terrain.low) for each in cards if each.in_grid} == {("Paddy", 1)}


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("units.x = {}", "units.x.like"),
        ('units.x = { like = "runner" }', "units.x.like"),
        ('units.x = { like = "y" }\nunits.y = { like = "squad" }', "units.x.like"),
        ('units.squad = { like = "m4" }', "units.squad.like"),
        ("units.fire_team = { range = 2 }", "units.fire_team"),
        ('units."" = { like = "squad" }', "units."),
        ('units.t-34 = { like = "stug" }\nunits.t_34 = { like = "stug" }', "units.t_34"),
        ("units.squad = { steps = 1 }", "units.squad.steps"),
        ("units.co_hq = { steps = 2 }", "units.co_hq.steps"),
        ("units.squad = { range = 4 }", "units.squad.range"),
        ('units.squad = { vof = "sniper" }', "units.squad.vof"),
        ("units.squad = { grenades = true }", "units.squad.ammo"),
        ('units.squad = { ammo = "mg_ammo" }', "units.squad.starting_ammo"),
        ('units.squad = { fire_team = "s" }', "units.squad.fire_team"),
        ("units.squad = { human_wave = true }", "units.squad.human_wave"),
        ("units.squad = { seats = 2 }", "units.squad.seats"),
        ('units.squad = { last_step = "enemy_light_mg" }', "units.squad.last_step"),
        ('units.squad = { tag = "sq" }', "units.squad.tag"),
        ("units.squad = { anti_tank.gunnery = 1 }", "units.squad.ammo"),
        ("units.light_mg = { anti_tank.quick = true }", "units.light_mg.anti_tank.gunnery"),
        ('units.light_mg = { tag = "e" }', "units.light_mg.tag"),
        ("units.m4 = { tripod = true }", "units.m4.tripod"),
        ("units.m4 = { anti_tank.gunnery = [1, 2, 3, 4, 5] }", "units.m4.anti_tank.gunnery"),
        ('units.mortar_section = { last_step = "fire_team" }', "units.mortar_section.last_step"),
        ('units.sniper = { assets = "smoke" }', "units.sniper.assets"),
        ("units.enemy_squad = { engineers = true }", "units.enemy_squad.engineers"),
        ("terrain.hill = { high = 1 }", "terrain.hill"),
        ("terrain.x = { high = 1, low = 2 }", "terrain.x.low"),
        ('terrain.x = { buildings = ["igloo"] }', "terrain.x.buildings[1]"),
        ("terrain.x = { upper_storey = true }", "terrain.x.upper_storey"),
        ('terrain.x = { picture = "moon" }', "terrain.x.picture"),
        ("cover.x = { value = 9 }", "cover.x.value"),
        ("deck = {}", "deck"),
        ("deck = { hill = 3, woods = 1 }", "deck.hill"),
        ("deck = { woods = 1, tundra = 1 }", "deck.tundra"),
        ('base = "normandy"', "base"),
        ("turns = 3", "turns"),
        ("heat = 13", "heat"),
        ("enemy.pool = { t34 = 1 }", "enemy.pool.t34"),
        ('events.enemy = ["rally"]', "events.enemy"),
    ],
)
def test_a_broken_theatre_is_refused_with_its_place(text, place):
    assert places(problems(read_theatre, text)) == [place]


def test_a_theatre_inside_a_mission_is_refused_under_its_key():
    assert places(problems(read_mission, HEAD + "theatre.cover.x.value = 9")) == ["theatre.cover.x.value"]
    assert places(problems(read_mission, HEAD + 'theatre = "nowhere"')) == ["theatre"]
    assert places(problems(read_mission, HEAD + "theatre = 3")) == ["theatre"]


def test_only_values_that_fit_are_offered():
    own = HEAD + 'theatre.units = { bren.like = "light_mg", kv.like = "stug" }\n'

    (enemy,) = problems(read_mission, own + "enemy.pool = { t34 = 1 }")
    (ours,) = problems(read_mission, own + 'us.attached = [{ kind = "kv" }]')

    assert offered(enemy) == {"kv", *ENEMY_KINDS} and offered(ours) == {"bren", *US_KINDS}


def test_a_pool_of_its_own_needs_tables_that_it_can_fill():
    found = problems(read_theatre, "enemy.pool = { sniper = 3 }")

    assert places(found) == [f"enemy.table.{column}" for column in ("a", "b", "c", "attack")]
    assert offered(found[0]) == {"mines", "sniper"}


def play(mission, agent, seed):
    """The state is stored and opened again in every turn."""
    game, _ = Game.start(FIELDS_OF_FIRE, mission, SeededChance(seed))
    turn = 0
    for _ in play_out(game, {seat.name: agent(seed) for seat in FIELDS_OF_FIRE.seats(mission)}):
        if turn != game.turn:
            turn, stored = game.turn, msgspec.json.encode(game.state)
            assert msgspec.json.decode(stored, type=State) == game.state
        for side in Side:
            ledger = game.state.ledger[side]
            assert steps_in_play(game.state, side) == ledger.entered - ledger.left
    return game


def test_the_computer_can_win_in_the_example_theatre():
    games = (play(builtin_missions()["cinder-cove"], Commander, seed) for seed in range(8))

    assert any(game.result.winner == "us" for game in games)


CHANGES = {
    "steps": [0, 1, 2, 3, 4],
    "vof": ["s", "a", "h", "a/s", "none"],
    "range": [0, 1, 2, 3],
    "fire_team": ["s", "a", "none"],
    "ammo": ["mg_ammo", "shells", "rockets", "rounds", "none"],
    "starting_ammo": [1, 9],
    "last_step": ["assault_team", "light_mg", "enemy_light_mg", "bazooka", "sniper", "mortar_team"],
    "anti_tank": [{"gunnery": []}, {"gunnery": [-3]}, {"gunnery": [0, 0, 0, 0], "roll": True}],
    "radios": [[], ["radio"]],
} | dict.fromkeys(
    ("grenades", "free_fire", "tripod", "mortar", "immobile", "engineers", "human_wave"), (True, False)
)


def odd_type(dice, kinds):
    """Any that the checks let through."""
    while True:
        keys = dice.sample(sorted(CHANGES), 3)
        row = {"like": str(dice.choice(kinds))} | {key: dice.choice(CHANGES[key]) for key in keys}
        try:
            read_theatre(msgspec.json.encode({"units": {"x": row}}))
        except BadFile:
            continue
        return row


def odd_mission(seed):
    dice = Random(seed)
    ours = {f"ours{n}": odd_type(dice, US_KINDS[4:]) for n in range(4)}
    theirs = {f"theirs{n}": odd_type(dice, ENEMY_KINDS) for n in range(5)}
    covers = ["basic", "deep_bunker", "trench"]
    packages = {
        name: {"units": [{"kinds": name, "spotted": dice.random() < 0.5, "cover": dice.choice(covers)}]}
        for name in theirs
    }
    return mission_from(
        {
            "name": "odd",
            "type": dice.choice(["offensive", "defensive"]),
            "turns": 4,
            "heat": 3,
            "map": {"columns": 3, "rows": 3},
            "theatre": {"units": ours | theirs, "cover": {"deep_bunker": {"capacity": 4}}},
            "us": {"platoons": 1, "units": [{"kind": "co_hq"}, *({"kind": n, "platoon": 1} for n in ours)]},
            "enemy": {
                "pool": dict.fromkeys(theirs, 3),
                "packages": packages,
                "table": dict.fromkeys(("a", "b", "c", "attack"), [*theirs] * 2),
            },
        }
    )


@pytest.mark.parametrize("seed", range(6))
def test_any_type_that_is_accepted_can_be_played(seed):
    assert play(odd_mission(seed), (RandomAgent, Commander)[seed % 2], seed).result


def test_the_manual_names_every_key_and_its_examples_can_be_read():
    named = {word for span in re.findall(r"`([\w.]+)`", PAGE) for word in span.split(".")}
    keys = (TheatreKeys, UnitKeys, AntiTankKeys, TerrainKeys, CoverKeys)
    theatre, *missions = (text.encode() for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))

    assert {key for each in keys for key in each.__struct_fields__} <= named
    assert missions and all(
        read_mission(text, lambda kind, name: read_theatre(theatre)).theatre.units for text in missions
    )
