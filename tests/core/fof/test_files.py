import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.files import BadFile
from core.engine.game import Game
from core.fof.files import builtin_missions, mission_from, read_mission
from core.fof.ruleset import FIELDS_OF_FIRE

HEAD = 'name = "ridge"\ntype = "offensive"\n'
CLEAN = (
    HEAD
    + """title = { en = "Caffè" }
turns = 8
map = { columns = 3, face_down = true, fixed = [{ at = "1.2", terrain = "woods" }] }
contacts = [{ row = 1, letters = ["c"] }]
us.attached = [{ kind = "heavy_mg", experience = "veteran" }]
"""
)
UNTIDY = """Name = " ridge "
TYPE = "Offensive"
title = "Caffè"
Turns = "8"
Map = { Columns = 3.0, "Face down" = "Yes", fixed = [{ at = 1.2, terrain = "Woods" }] }
contacts = [{ row = "1", letters = "C" }]
US.attached = [{ kind = "Heavy MG", experience = "VETERAN" }]
"""


def problems(text):
    with pytest.raises(BadFile) as refused:
        read_mission(text.encode())
    return [str(problem) for problem in refused.value.problems]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_untidy_file_gives_the_same_mission(encoding):  # F-MIS-1
    assert read_mission(UNTIDY.replace("\n", "\r\n").encode(encoding)) == read_mission(CLEAN.encode())


def test_json_is_read_too():
    assert read_mission(json.dumps({"name": "ridge", "type": "offensive"}).encode()) == read_mission(
        HEAD.encode()
    )


def test_every_problem_is_named_with_its_place():
    found = problems('type = "offensiv"\nturns = "ten"\nmap.colums = 4\nus.attached = [{ platoon = 1 }]')

    assert [line.split(":")[0] for line in found] == [
        "type",
        "turns",
        "map.colums",
        "name",
        "us.attached[1].kind",
    ]
    assert "Did you mean columns?" in found[2]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("turns = 0", "turns"),
        ("turns = 100000000000000000000", "turns"),
        pytest.param("map.staging = 0x" + "f" * 5000, "map.staging", id="huge"),
        ("attempts = 2", "attempts"),
        ("map.rows = 50", "map.rows"),
        ("map = { columns = 1 }", "controls"),
        ("map = { columns = 2, staging = false }", "us"),
        ('map.fixed = [{ at = "9.9", terrain = "woods" }]', "map.fixed[1]"),
        ('map.fixed = [{ at = "1.1", terrain = "hill" }]', "map.fixed[1].terrain"),
        ("us = { platoons = 0, units = [] }", "us"),
        ('us.attached = [{ kind = "co_hq" }]', "us"),
        ('us.attached = [{ kind = "stug" }]', "us.attached[1].kind"),
        ('us.attached = [{ kind = "squad", platoon = 1, steps = 1 }]', "us.attached[1].steps"),
        ('us.attached = [{ kind = "bazooka", at = "2.1" }]', "us.attached[1].at"),
        ("us.assets = { casualty = 1 }", "us.assets"),
        ('agencies = [{ kind = "air", light = 1 }]', "agencies[1].light"),
        ('enemy.table.a = ["mines"]', "enemy.table.a"),
        ("enemy.pool = { m4 = 1 }", "enemy.pool"),
        ('enemy.packages.x = { units = [{ kinds = "stug" }] }', "enemy.packages.x.units[1].kinds"),
        ('contacts = [{ row = 4, letters = "a" }]', "contacts[1].row"),
        ('contacts = [{ row = 1, letters = "a", turns = 2 }]', "contacts[1].turns"),
        ('victory.secure = ["primary"]\ncontrols = []', "victory.secure"),
        ("victory = { secure = [], clear_rows = [] }", "victory"),
        ("visibility.light = []", "visibility.light"),
        ('tips = [{ phase = "3.9", text = "x" }]', "tips[1].phase"),
    ],
)
def test_an_impossible_mission_is_refused(text, place):
    assert [line.split(": ")[0] for line in problems(HEAD + text)] == [place]


def test_tips_are_shown_in_their_section_and_turn():
    tips = [
        {"phase": "setup", "text": "first"},
        {"phase": "3.3.1b", "turn": 1, "text": {"EN": "now", "it": "ora"}},
    ]
    tips.append({"phase": "3.3.1b", "turn": 2, "text": "later"})
    game, _ = Game.start(
        FIELDS_OF_FIRE, mission_from({"name": "x", "type": "offensive", "tips": tips}), SeededChance(1)
    )
    assert game.view(None).tips == ({"en": "first"},)

    game.act("co", Action("start_game"))

    assert game.view(None).tips == ({"en": "now", "it": "ora"},)


def test_the_built_in_missions_are_read():
    missions = builtin_missions()

    assert {mission.type for mission in missions.values()} == {"offensive", "defensive", "patrol"}


KEYS = [
    "turns",
    "phase_lines",
    "controls",
    "contacts",
    "agencies",
    "tips",
    "map",
    "map.rows",
    "map.columns",
    "map.line_row",
    "map.staging",
    "map.foxholes",
    "us",
    "us.platoons",
    "us.units",
    "us.assets",
    "us.phones",
    "enemy.table",
    "enemy.pool",
    "victory.objective_row",
    "victory.clear_rows",
    "visibility.light",
    "visibility.random_night",
    "events.enemy",
]
VALUES = st.one_of(st.integers(-1, 4), st.sampled_from([True, "", "primary", [], {}, [{}], [[1]], 1.5, None]))


@settings(max_examples=100)
@given(
    st.sampled_from(["offensive", "defensive", "patrol"]),
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2),
)
def test_any_document_is_refused_or_can_be_started(kind, changes):
    document = {"name": "x", "type": kind}
    for key, value in changes.items():
        table, _, inner = key.partition(".")
        outer = document.get(table)
        document[table] = (outer if isinstance(outer, dict) else {}) | {inner: value} if inner else value
    try:
        mission = mission_from(document)
    except BadFile as refused:
        assert all(": " in str(problem) for problem in refused.problems)
    else:
        game, _ = Game.start(FIELDS_OF_FIRE, mission, SeededChance(1))
        game.act("co", Action("start_game"))
        assert game.view(None).cards


def test_the_documented_example_is_a_mission():
    page = (Path(__file__).parents[3] / "docs/rules/fields-of-fire-missions.md").read_text(encoding="utf-8")

    mission = read_mission(page.split("```")[1].removeprefix("toml").encode())

    assert (mission.name, mission.enemy.package("picket").units[0].close) == ("mill-lane", 3)
