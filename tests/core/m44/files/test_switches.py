import random
import re

import pytest

from core.engine.refusal import Refused
from core.m44.files import write_toml
from core.m44.files.switches import apply_switches, switched, switches_for, toggled
from core.m44.files.switches.menu import SWITCHES
from core.m44.obstacles import Obstacle
from core.m44.scenario import Exit, Hold
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import Paradrop, SpecialRules
from core.m44.terrain import Terrain
from core.m44.topics import switched_on
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.files.samples import BOARD, at, hexagon, load, m44, obstacles, tile, unit

PIECES = (
    hexagon("B6", terrain="hills"),
    hexagon("C6", terrain="hills"),
    hexagon("H8", terrain="hills"),
    hexagon("E5", obstacle="sand"),
    hexagon("F7", obstacle="sand", unit="tankger"),
    hexagon("D8", "medal1", terrain="buildings"),
    hexagon("K7", "medal1", terrain="river", rect_terrain="bridge"),
    hexagon("A9", terrain="phospital"),
    hexagon("B9", terrain="oasis"),
    hexagon("C9", terrain="camp"),
    hexagon("D9", terrain="price"),
    hexagon("E9", terrain="airfield"),
    hexagon("F9", terrain="dcamp"),
    hexagon("G9", terrain="rail", rect_terrain="loco"),
    hexagon("G5", "tag3"),
    hexagon("G3", unit="vehus"),
    hexagon("H3", unit={"name": "infus", "badge": "badge41"}),
    hexagon("M5", {"name": "tag4", "side": "AXIS"}),
)


def with_prose(rules=""):
    return load(m44(*PIECES, face="BEACH", text={"en": {"rules": rules}}))


def likely(scenario):
    return [choice.key for offer in switches_for(scenario) for choice in offer.choices if choice.likely]


def all_keys(scenario):
    return [choice.key for offer in switches_for(scenario) for choice in offer.choices]


@pytest.mark.parametrize(
    ("prose", "key"),
    [
        ("The hills here are steep.", "steep.all"),
        ("Les collines sont escarpées.", "steep.all"),
        ("Die Hügel sind unpassierbar.", "impassable.all"),
        ("Le colline sulla costa sono scogliere.", "cliffs.all"),
        ("Treat the shore hills as bluffs.", "bluffs.all"),
        ("Les sacs de sable forment une digue.", "sea-wall.empty"),
        ("Il fiume è guadabile.", "fordable.all"),
        ("Each bridge is a permanent medal.", "permanent.all"),
        ("The bridge is worth two medals.", "double.all"),
        ("Destroying an Axis tank gives 2 medals.", "worth.axis.armor"),
        ("Gli Alleati vincono per morte improvvisa.", "sudden.allies.2"),
        ("Une unité alliée qui sort par le nord compte.", "exit.allies.far"),
        ("Paradrop (Actions 20): the Allies drop five units.", "paradrop.allies.5"),
        (
            "Axis: take two cards. Draw an extra card after each turn, until you hold 4 cards.",
            "hand.axis.2-4",
        ),
        ("Asse: prendi 4 carte. Pesca 2 carte dopo il primo turno, fino a 5 carte.", "hand.axis.4-5"),
        ("Es gelten die Regeln für Nachtangriffe.", "night.dawn"),
        ("The Axis rolls for nightfall.", "night.dusk.axis"),
        ("Les règles de l'Armée Rouge s'appliquent.", "commissar.on"),
        ("Valgono le regole del Regio Esercito.", "italian.on"),
        ("The Axis may blow up the bridge, by option 2.", "blow.axis.dice"),
        ("The trucks cannot re-supply.", "no-resupply.on"),
    ],
)
def test_the_prose_suggests_a_switch_but_never_sets_it(prose, key):  # X-GEN-1
    scenario, silent = with_prose(prose), with_prose()

    assert likely(scenario) == [key]
    assert [offer.name for offer in switches_for(scenario) if offer.suggested] == [
        switches_for(scenario)[0].name
    ]
    assert (scenario.map, scenario.units, scenario.rules) == (silent.map, silent.units, SpecialRules())


def test_plain_prose_suggests_nothing():
    assert likely(with_prose("The town is a medal while an Allied unit stands in it.")) == []


def test_what_the_data_has_already_is_not_offered():
    scenario = load(
        m44(text={"en": {"rules": "Night attack rules apply."}}, options={"night_visibility_rules": True})
    )

    assert {"night", "steep", "cliffs", "permanent", "armored"}.isdisjoint(
        each.name for each in switches_for(scenario)
    )


def test_only_hills_by_the_beach_become_cliffs():
    scenario = apply_switches(with_prose(), ["cliffs.all", "sea-wall.empty"])

    assert [tile(scenario, name).terrain for name in ("B6", "C6", "H8")] == [
        Terrain.CLIFF,
        Terrain.CLIFF,
        Terrain.HILL,
    ]
    assert obstacles(scenario, "E5") + obstacles(scenario, "F7") == [Obstacle.SEA_WALL, Obstacle.SANDBAGS]


def test_a_group_of_hills_can_be_chosen():
    scenario = apply_switches(with_prose(), ["impassable.b6"])

    assert [tile(scenario, name).impassable for name in ("B6", "C6", "H8")] == [True, True, False]


def test_medal_switches_add_up():
    scenario = apply_switches(
        with_prose(), ["double.k7", "permanent.all", "exit.allies.far", "worth.axis.armor"]
    )

    assert [(goal.hold, goal.medals) for goal in scenario.objectives] == [
        (Hold.PERMANENT, 1),
        (Hold.PERMANENT, 2),
    ]
    assert scenario.exits[-1] == Exit(Side.ALLIES, BOARD.row(0))
    assert (unit(scenario, "F7").medals, unit(scenario, "M9").medals) == (2, None)


def test_a_growing_hand_starts_small():  # M-SET-5
    scenario = apply_switches(with_prose(), ["hand.axis.2-4"])

    assert (scenario.cards, scenario.rules.growing_hand) == (BySide(5, 2), BySide(0, 2))


def test_a_paradrop_takes_its_kind_of_unit_from_the_prose():
    scenario = apply_switches(with_prose("The Allies paradrop 3 elite units."), ["paradrop.allies.3"])

    assert scenario.rules.paradrops == (
        Paradrop(Side.ALLIES, 3, at("G5"), unit=Recruit(UnitType.SPECIAL_FORCES)),
    )


def test_a_nations_rules_give_its_units_that_nation():
    scenario = apply_switches(with_prose(), ["british.on", "japanese.on"])

    assert (unit(scenario, "A1").nation, unit(scenario, "M9").nation) == (Nation.BRITISH, Nation.JAPANESE)


def test_a_key_goes_on_and_off_and_puts_out_its_rivals():
    original = with_prose()

    keys = toggled(original, ["fog.on", "night.dawn"], "night.dusk.axis")

    assert keys == ("fog.on", "night.dusk.axis")
    assert [str(line) for line in switched(original, keys)] == [
        "Night – Axis: rolls for nightfall",
        "Heavy fog",
    ]
    assert apply_switches(original, toggled(original, ["fog.on"], "fog.on")) == original


def test_a_key_from_another_scenario_is_refused():
    with pytest.raises(Refused, match="no such switch"):
        toggled(with_prose(), [], "steep.z9")


def test_every_switch_and_every_special_rule_can_be_had():  # X-GEN-1
    original = with_prose()
    keys = all_keys(original)

    reached = {rule for key in keys for rule in switched_on(apply_switches(original, [key]).rules)}

    assert reached == set(SpecialRules.__struct_fields__)
    assert {offer.name for offer in switches_for(original)} == {switch.name for switch in SWITCHES}
    assert len(set(keys)) == len(keys)
    assert [key for key in keys if not re.fullmatch(r"[a-z0-9.-]{1,29}", key)] == []


def test_any_switches_together_give_a_scenario_that_can_be_written_out():
    chance, original = random.Random(44), with_prose()
    for _ in range(15):
        keys = chance.sample(all_keys(original), 30)
        scenario = apply_switches(original, keys)

        assert load(write_toml(scenario).encode()) == scenario
        assert apply_switches(original, keys[::-1]) == scenario
