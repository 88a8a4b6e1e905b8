"""The rules of single scenarios, as the two kinds of file give them."""

import copy

import pytest

from core.engine.refusal import Refused
from core.m44.cards import Card
from core.m44.files import read_scenario, write_toml
from core.m44.files.editor.unread import NO_RULE
from core.m44.scenario import Objective
from core.m44.sides import Side
from core.m44.special_rules import CardSwap, Closure
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Only, Powers
from tests.core.m44.files.samples import (
    at,
    busy_document,
    encoded,
    hexagon,
    left_out,
    load,
    m44,
    names,
    problems,
    toml,
    unit,
)

ALLIES, AXIS = Side
EVERY_THEME = toml(
    """
objectives = [
  { at = { beside = "river", row = 6 }, side = "allies", only = ["tank", "sniper", "A1"], compulsory = true },
  { at = "G8", side = "allies", default_holder = "axis" },
  { at = "K8", side = "allies", kind = "permanent", removed = true },
]
sudden_death = [{ at = { terrain = "town" }, side = "axis", needed = 1, turn_end = true }]
exits = [{ at = { row = 9 }, side = "allies", only = "infantry" }]
terrain = { river = "C5 D5", town = "H2 I2", depot = "K8" }

[rules]
no_unit_medals = "allies"
removed_cards = ["Barrage"]
barred_cards = { side = "axis", cards = "Air Power" }
card_swaps = [{ cards = "recon", as = "Air Power", side = "allies", optional = true }]
impassable = [{ at = { terrain = "town" }, classes = ["tanks"] }]
recovery = "H2"
general_winter = "axis"
winter_weather = true
armor_breakthrough = [
  { side = "allies", units = [{ type = "armor", may_exit = false }] }, { side = "axis", units = "armor" },
]
reinforcements = [{ side = "axis", units = "armor", medals = 2 }]
paradrops = [{ side = "allies", units = 2, by_day = true, for_orders = true }]
""",
    '{ at = "G7", side = "axis", powers = { dice_unmoved = 1, flags = 1 }, frozen = { turn = 3 } }',
)


def test_toml_holds_every_theme_and_writes_it_back():  # X-SCN-4, X-SCN-6, X-SCN-10, X-SCN-15
    scenario = load(EVERY_THEME)
    recons = (Card.RECON_LEFT, Card.RECON_CENTER, Card.RECON_RIGHT)

    assert names(scenario.objectives[0].hexes) == ["B6", "C6", "D6"]
    assert scenario.objectives[0].only == Only((Arm.ARMOR,), (UnitType.SNIPER,), (at("A1"),))
    assert scenario.rules.card_swaps == (CardSwap(recons, Card.AIR_POWER, ALLIES, optional=True),)
    assert scenario.rules.impassable == (Closure((at("H2"), at("I2")), None, (Arm.ARMOR,)),)
    assert load(write_toml(scenario).encode()) == scenario


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('objectives = [{ at = "G5", side = "axis", default_holder = "axis" }]', "X-SCN-3"),
        ('exits = [{ at = "G9", side = "allies", only = "C3" }]', "X-SCN-4"),
        ('objectives = [{ at = "G5", kind = "permanent", removed = true }]', "X-SCN-7"),
        ('cards = 12\nrules.removed_cards = ["probe", "attack", "assault"]', "X-SCN-8"),
        ('rules.card_swaps = [{ cards = "Ambush", as = "Barrage" }]', "X-SCN-10"),
        ('rules.card_swaps = [{ cards = "Finest Hour", as = "Barrage", optional = true }]', "X-SCN-10"),
        (
            'rules.armor_breakthrough = [{side = "axis", units = "tank"}, {side = "axis", units = "tank"}]',
            "X-SCN-12",
        ),
        ('objectives = [{ at = { beside = "river" } }]', "objectives"),
    ],
)
def test_a_theme_that_cannot_work_is_refused(text, cause):
    (problem,) = problems(toml(text))

    assert cause in problem


def read_whole(*hexagons, **keys):
    loaded = read_scenario(m44(*hexagons, **keys))
    assert loaded.left_out == ()
    return loaded.scenario


def test_both_breakthroughs_are_read():  # X-SCN-12
    option = {
        "ALLIES": {"name": "tankus", "nbr_units": 2, "behavior": "CANNOT_EXIT"},
        "AXIS": {"name": "tank2ger"},
    }

    found = read_whole(options={"armor_breakthrough_rules": option}).rules.breakthroughs

    assert [(each.side, len(each.units), each.units[0].may_exit) for each in found] == [
        (ALLIES, 2, False),
        (AXIS, 1, True),
    ]


def test_a_medal_for_either_side_that_names_one_has_a_default_holder():  # X-SCN-3
    tag = {"name": "medal0", "group": ["H5"], "medal": {"side": "AXIS", "any_hex": True}}

    assert read_whole(hexagon("G5", tag)).objectives == (
        Objective((at("G5"), at("H5")), AXIS, default_holder=ALLIES),
    )


@pytest.mark.parametrize(
    ("center", "sizes", "drops"),
    [
        ("B4, F6 (stars)", [3, 2], [("B4", 3), ("F6", 2)]),
        ("C6 (the farm by A1)", 4, [("C6", 4)]),
        ("c6", ["1", "2"], [("C6", 1), ("C6", 2)]),
    ],
)
def test_the_aiming_hexes_are_read_out_of_the_text(center, sizes, drops):  # X-SCN-14
    scenario = read_whole(options={"airdrop": {"side": "ALLIES", "nbr_units": sizes, "center": center}})

    assert [(drop.center, drop.units) for drop in scenario.rules.paradrops] == [
        (at(name), n) for name, n in drops
    ]


def test_terrain_may_be_impassable_to_some():  # X-SCN-15
    woods = {"name": "woods", "properties": {"isImpassable": {"AXIS": True, "ALLIES": [2, 3]}}}
    both = (at("G5"), at("H5"))

    assert read_whole(hexagon("G5", terrain=woods), hexagon("H5", terrain=woods)).rules.impassable == (
        Closure(both, AXIS),
        Closure(both, ALLIES, (Arm.ARMOR, Arm.ARTILLERY)),
    )


def test_an_ace_has_his_powers():  # X-SCN-11
    scenario = read_whole(hexagon("G5", {"name": "tag1", "behavior": "IS_WITTMANN"}, unit="tank2ger"))

    assert unit(scenario, "G5").powers == Powers(dice_unmoved=1, flags=1)


def test_recovery_is_read_on_any_terrain():  # X-SCN-16
    scenario = read_whole(hexagon("G5", terrain={"name": "bled", "behavior": "OASIS_RECOVERY"}))

    assert (names(scenario.rules.recovery), scenario.rules.oasis_recovery) == (["G5"], False)


def test_what_lacks_nothing_raises_no_alarm():
    scenario = read_whole(
        hexagon("C9", "tag5"),
        hexagon("E9", {"name": "tag5", "behavior": "EXIT_MARKER", "side": "ALLIES", "group": ["C9", "D9"]}),
        hexagon("G5", unit={"name": "inf2ger", "equipment": "motorized"}),
    )

    assert (names(scenario.exits[0].hexes), scenario.markers) == (["E9", "C9", "D9"], ())


def _paths(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key), inner
        if isinstance(inner, dict | list):
            yield from _paths(inner, (*path, key))


def _changed(document, path, value):
    changed = table = copy.deepcopy(document)
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    return encoded(changed)


def _full_document():
    document = busy_document()
    document["game_info"]["victory_conditions"] = [{"standard": {}}]
    document["game_info"]["options"] |= {
        "armor_breakthrough_rules": {"AXIS": {"name": "tankger", "nbr_units": 2}},
        "must_have_unit_exit": {"side": "ALLIES", "min_nbr_units": 2},
        "smoke_screen": {"side": "AXIS"},
    }
    hexagons = document["board"]["hexagons"]
    hexagons.append(hexagon("B7", terrain={"name": "woods", "properties": {"isImpassable": {"AXIS": [2]}}}))
    hexagons.remove(hexagon("K7", terrain="wcastle"))
    return document


def test_a_new_key_in_any_table_is_reported():  # X-GEN-2
    document = _full_document()
    tables = [(), *(path for path, inner in _paths(document) if isinstance(inner, dict))]
    assert (left_out(encoded(document)), len(tables) > 40) == ([], True)

    silent = [
        path for path in tables if "novelty" not in str(left_out(_changed(document, (*path, "novelty"), 7)))
    ]

    assert silent == []


def test_every_key_is_used_or_reported():  # X-GEN-2
    """Spoiling any one value changes the scenario, or is named."""
    document = _full_document()
    original = read_scenario(encoded(document))

    def noticed(path):
        try:
            return read_scenario(_changed(document, path, "zz9")) != original
        except Refused:
            return True

    leaves = [path for path, inner in _paths(document) if not isinstance(inner, dict | list)]

    # A tag's behavior says all that its name does.
    echoes = [(*path[:-1], "name") for path in leaves if path[-1] == "behavior" and "tags" in path]
    leaves = [path for path in leaves if path not in echoes]

    assert len(leaves) > 100
    assert [path for path in leaves if path[-1] not in NO_RULE and not noticed(path)] == []
