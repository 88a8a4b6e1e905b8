import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.files import BadFile
from core.engine.game import Game
from core.fof.files import builtin_missions, mission_from, read_mission
from core.fof.mission import in_language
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
        ("enemy.pool = { m4 = 1 }", "enemy.pool.m4"),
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

    assert (mission.name, mission.packages["picket"].units[0].close) == ("mill-lane", 3)


def refused_places(kind, text):
    return [line.split(": ")[0] for line in problems(f'name = "x"\ntype = "{kind}"\n{text}')]


UNIT = 'us.attached = [{{ kind = "{}", {} = # }}]'.format
PLACEMENT = 'enemy.packages.x.units = [{{ kinds = "sniper", {} = # }}]'.format
# The limits that the reference gives. A number stands in place of #.
LIMITS = [
    ("offensive", "turns = #", 1, 30),
    ("patrol", "turns = #", 5, 30),
    ("patrol", 'controls = "primary"\nturns = #', 2, 30),
    ("offensive", 'controls = "primary"\nmap.columns = #', 1, 8),
    ("offensive", "map.columns = #", 2, 8),
    ("offensive", "map.rows = #", 1, 8),
    ("patrol", "map.rows = #", 2, 8),
    ("offensive", "map.line_row = #", 0, 0),
    ("defensive", "map.line_row = #", 1, 3),
    ("defensive", "map.foxholes = #", 0, 4),
    ("offensive", 'map.fixed = { at = "1.1", terrain = "woods", level = # }', 1, 4),
    ("offensive", "us.platoons = #", 0, 3),
    ("patrol", "us.platoons = #", 1, 3),
    ("offensive", "us.assets.smoke = #", 0, 20),
    ("offensive", UNIT("bazooka", "platoon"), 0, 4),
    ("offensive", UNIT("squad", "platoon"), 1, 4),
    ("offensive", UNIT("bazooka", "ammo"), 1, 20),
    ("offensive", UNIT("bazooka", "steps"), 1, 1),
    ("offensive", UNIT("mortar_section", "steps"), 2, 3),
    ("offensive", UNIT("m4", "steps"), 2, 2),
    ("offensive", 'us.units = { kind = "xo", platoon = # }', 0, 0),
    ("offensive", "visibility.light = #", 0, 5),
    ("offensive", "visibility.weather = #", 0, 5),
    ("offensive", 'tips = { phase = "3.1", text = "x", turn = # }', 1, 10),
    ("offensive", "awards.task = #", 0, 99),
    *(("offensive", f'agencies = {{ kind = "cannon", {key} = # }}', -9, 0) for key in ("he_vof", "wp_vof")),
    *(("offensive", f'agencies = {{ kind = "cannon", {key} = # }}', 0, 20) for key in ("he", "wp", "light")),
    ("offensive", 'agencies = { kind = "cannon", co_cards = # }', 0, 6),
    ("offensive", 'agencies = { kind = "air", he = # }', 0, 20),
    ("offensive", 'agencies = { kind = "air", wp = # }', 0, 0),
    ("offensive", "enemy.overrun_from = #", 0, 30),
    ("offensive", "enemy.pool.sniper = #", 0, 20),
    ("offensive", PLACEMENT("point_blank"), 0, 5),
    ("offensive", PLACEMENT("point_blank = 2, close"), 0, 3),
    ("offensive", 'contacts = { letters = "a", row = # }', 1, 3),
    ("offensive", 'contacts = { letters = "a", row = 1, count = # }', 0, 8),
    ("defensive", 'contacts = { letters = "a", row = 1, turns = # }', 1, 10),
    ("offensive", "phase_lines = #", 0, 2),
    ("offensive", "victory.objective_row = #", 1, 3),
    ("patrol", "victory.objective_row = #", 2, 4),
    ("offensive", 'controls = ["primary", "attack"]\nvictory.objective_row = #', 2, 3),
    ("offensive", "victory.clear_rows = #", 1, 3),
    ("defensive", "victory.breakthrough = #", 1, 99),
]
# And how often an entry may be repeated there.
LENGTHS = [
    ("offensive", "contacts = { row = 1, letters = [#] }", '"a",', 1, 10),
    ("offensive", "events.enemy = [#]", '"rally",', 10, 10),
    ("offensive", "enemy.table.c = [#]", '"mines",', 10, 10),
    ("offensive", "enemy.packages.x.units = [#]", '{ kinds = "sniper" },', 1, 4),
    ("offensive", 'us.attached = { kind = "observer", assets = [#] }', '"smoke",', 0, 5),
    (
        "offensive",
        'us.attached = { kind = "squad", platoon = 1, steps = 2, assets = [#] }',
        '"smoke",',
        0,
        12,
    ),
    ("offensive", "agencies = []\nus.platoons = 0\nus.units = [#]", '{ kind = "bazooka" },', 1, 60),
    (
        "defensive",
        "map.columns = 1\nagencies = []\nus.platoons = 0\nus.units = [#]",
        '{ kind = "bazooka" },',
        1,
        30,
    ),
    ("defensive", "map.columns = 1\nus.platoons = 1\nus.units = [#]", '{ kind = "jeep" },', 0, 8),
    ("offensive", 'title = "#"', "x", 0, 4000),
    ("offensive", "visibility.light = [#]", "0,", 1, 200),
]


def accepted(kind, text, name="x"):
    try:
        return bool(read_mission(f'name = "{name}"\ntype = "{kind}"\n{text}'.encode()))
    except BadFile:
        return False


@pytest.mark.parametrize(("kind", "text", "least", "most"), LIMITS)
def test_the_limits_of_each_number(kind, text, least, most):
    tried = [accepted(kind, text.replace("#", str(number))) for number in (least - 1, least, most, most + 1)]

    assert tried == [False, True, True, False]


@pytest.mark.parametrize(("kind", "text", "entry", "least", "most"), LENGTHS)
def test_the_limits_of_each_list(kind, text, entry, least, most):
    for number in {max(0, least - 1), least, most, most + 1}:
        assert accepted(kind, text.replace("#", entry * number)) == (least <= number <= most)


def test_a_name_is_one_short_line():
    names = ("x" * 40, "x" * 41, "?", "a\\nb")

    assert [accepted("offensive", "", name) for name in names] == [True, False, False, False]


@pytest.mark.parametrize(
    ("kind", "text", "place"),
    [
        ("defensive", "map.staging = true", "map.staging"),
        ("patrol", "us.phones = true", "us.phones"),
        ("patrol", 'controls = "ccp"', "controls"),
        ("patrol", "map = { columns = 3, rows = 2 }\nus.platoons = 1", "controls"),
        ("patrol", 'victory.secure = "primary"', "victory"),
        ("defensive", "victory.clear_rows = 1", "victory"),
        ("offensive", 'controls = "attack"\nvictory.clear_rows = 1', "controls"),
        ("offensive", 'controls = ["primary", "primary"]', "controls"),
        ("offensive", 'victory.secure = "ccp"', "victory.secure"),
        ("offensive", 'us.attached = { kind = "platoon_hq", platoon = 1 }', "us"),
        ("offensive", 'us.attached = { kind = "m4", platoon = 1, hq = true }', "us"),
        ("offensive", 'us.attached = { kind = "m4", hq = true }', "us.attached[1].platoon"),
        ("offensive", 'us.attached = { kind = "jeep", platoon = 4, hq = true }', "us.attached[1].hq"),
        ("offensive", 'us.attached = { kind = "jeep", assets = "smoke" }', "us.attached[1].assets"),
        ("offensive", 'us.attached = { kind = "observer", ammo = 1 }', "us.attached[1].ammo"),
        ("offensive", 'us.attached = { kind = "observer", agency = "air" }', "us.attached[1].agency"),
        ("offensive", 'us.attached = { kind = "bazooka", agency = "mortars" }', "us.attached[1].agency"),
        ("offensive", 'us.attached = { kind = "bazooka", patrol = true }', "us.attached[1].patrol"),
        ("patrol", 'us.attached = { kind = "bazooka", platoon = 1, patrol = true }', "us.attached[1].patrol"),
        ("patrol", 'us.units = { kind = "co_hq", patrol = true }', "us.units[1].patrol"),
        ("offensive", 'agencies = [{ kind = "air" }, { kind = "air" }]', "agencies"),
        ("offensive", 'enemy.packages.x.incoming = "air"', "enemy.packages.x.incoming"),
        (
            "offensive",
            'enemy.packages.x.units = { kinds = "enemy_squad", cover = "pillbox" }',
            "enemy.packages.x.units[1].cover",
        ),
        (
            "offensive",
            'enemy.packages.x.units = { kinds = "at_gun", cover = "pillbox", point_blank = 1 }',
            "enemy.packages.x.units[1].cover",
        ),
        ("offensive", "title.en = 5", "title.en"),
        ("offensive", "turns = 5\nTurns = 6", "Turns"),
        ("offensive", "\n".join(f'title.l{number} = "x"' for number in range(201)), "title"),
    ],
    ids=lambda value: value[:50],
)
def test_each_thing_that_cannot_be_played_is_named(kind, text, place):
    assert refused_places(kind, text) == [place]


def test_at_most_fifty_problems_are_listed():
    assert len(refused_places("offensive", "\n".join(f"key{number} = 1" for number in range(60)))) == 50


@pytest.mark.parametrize(("light", "night"), [(1, False), (2, True), ([0, 3], True)])
def test_night_brings_flares_and_illumination(light, night):  # F-VIS-1 F-UNIT-2 F-IND-2
    mission = mission_from({"name": "x", "type": "offensive", "visibility": {"light": light}})

    assert (mission.visibility.night, mission.us.assets.get("hand_flare", 0)) == (night, 4 * night)
    assert [agency.light for agency in mission.agencies] == [6 * night, 4 * night]


def test_a_text_falls_back_on_english_and_then_on_any_language():
    texts = ({"en": "a", "it": "b"}, {"de": "c", "en": "a"}, {"de": "c"}, {})

    assert [in_language(text, "it") for text in texts] == ["b", "a", "c", ""]


def test_terrain_and_packages_may_be_spelled_as_people_write_them():
    mission = read_mission(
        f"""{HEAD}map.fixed = {{ at = "1.1", terrain = "Tall farm" }}
enemy.packages."Gun Pit".mines = true
enemy.table.c = {["MG nest", "Sniper.", "gun-pit", *["mines"] * 7]}""".encode()
    )

    assert mission.map.fixed[0].terrain == "tall_farm"
    assert mission.enemy.table.c[:3] == ("mg_nest", "sniper", "gun pit")


@pytest.mark.parametrize("name", ["Medic 👨\u200d⚕️", "Hill\u00a0192", "Высота 192"])
def test_a_name_may_be_in_any_script(name):
    assert accepted("offensive", "", name)


def waves(**document):
    contacts = mission_from({"name": "x"} | document).contacts
    return [(each.row, "".join(each.letters), each.face_down, each.count, each.turns) for each in contacts]


def test_the_default_markers():  # F-MIS-2 F-MIS-3 F-MIS-4
    assert [wave[:3] for wave in waves(type="offensive", map={"rows": 5})] == [
        (row, letter, False) for row, letter in enumerate("cbbba", 1)
    ]
    assert [wave[:3] for wave in waves(type="patrol", map={"rows": 6, "line_row": 3})] == [
        (4, "bc", True),
        (5, "bc", True),
        (6, "a", False),
    ]
    first, second = (2, "b", False, 2, (1, 2)), (2, "b", False, 3, (3, 4, 5))
    assert waves(type="defensive") == [first, second, (2, "a", False, 3, (6, 7, 8))]
    assert waves(type="defensive", turns=6) == [first, second, (2, "a", False, 3, (6,))]
    assert waves(type="defensive", turns=5) == [first, second]


@pytest.mark.parametrize(
    ("kind", "plan", "overrun", "squads", "lines", "rows"),
    [
        ("offensive", (4, 3, False, True, 0, 0), 0, 1, 2, (1, 2)),
        ("defensive", (5, 4, False, False, 2, 2), 6, 3, 0, ()),
        ("patrol", (5, 4, False, False, 1, 2), 0, 1, 0, ()),
    ],
)
def test_the_defaults_of_each_type(kind, plan, overrun, squads, lines, rows):  # F-MIS-2 F-MIS-3 F-MIS-4
    mission = mission_from({"name": "x", "type": kind})

    assert (astuple(mission.map)[:6], mission.turns, mission.phase_lines) == (plan, 10, lines)
    assert (mission.enemy.overrun_from, mission.enemy.pool["enemy_squad"]) == (overrun, squads)
    assert (mission.enemy.pool["sniper"], mission.enemy_has_vehicles) == (3, False)
    assert astuple(mission.victory) == (
        plan[1],
        ("primary", "secondary") if rows else (),
        rows,
        6,
        0,
        "either",
    )
    assert (mission.us.phones, mission.visibility.random_night) == (kind == "defensive", kind == "patrol")
    assert (mission.visibility.light, mission.visibility.weather) == ((0,), (0,))


@pytest.mark.parametrize(
    ("platoons", "mgs", "bazookas"), [(3, [1, 2], [1, 2, 3]), (2, [1, 2], [0, 1, 2]), (1, [0, 1], [0, 0, 1])]
)
def test_weapons_go_to_the_platoons_while_they_last(platoons, mgs, bazookas):  # F-UNIT-2
    roster = mission_from({"name": "x", "type": "offensive", "us": {"platoons": platoons}}).roster()

    assert [entry.platoon for entry in roster if entry.kind == "light_mg"] == mgs
    assert [entry.platoon for entry in roster if entry.kind == "bazooka"] == bazookas


@pytest.mark.parametrize(("rows", "lines"), [(1, 0), (2, 1), (3, 2), (5, 2)])
def test_an_offensive_has_two_phase_lines_if_they_fit(rows, lines):  # F-MAP-5
    assert mission_from({"name": "x", "type": "offensive", "map": {"rows": rows}}).phase_lines == lines
