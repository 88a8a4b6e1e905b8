import random
import re

import pytest

from core.engine.refusal import Refused
from core.m44.files import write_toml
from core.m44.files.switches import apply_switches, switched, switches_for, toggled
from core.m44.files.switches.catalogue import SWITCHES
from core.m44.obstacles import Obstacle
from core.m44.scenario import Exit, Hold, Objective, SuddenDeath
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import (
    ArmorBreakthrough,
    Demolition,
    EmptySection,
    MustExit,
    Night,
    Paradrop,
    Post,
    Reinforcement,
    SpecialRules,
)
from core.m44.terrain import Terrain
from core.m44.topics import switched_on
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.files.samples import BOARD, at, hexagon, load, m44, obstacles, tile, toml, unit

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


RARER = toml(
    """
objectives = [{ at = "G8", side = "allies" }]
terrain.depot = "G8"
terrain.river = "A5"
obstacles.bunker = "H8"
rules.paradrops = [{ side = "allies", units = 2, turn = 2 }]
""",
    '{ at = "C8", side = "axis", type = "artillery" }',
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
        ("Each bridge is a permanent medal.", "permanent.k7"),
        ("The bridge is worth two medals.", "double.k7"),
        ("Destroying an Axis tank gives 2 medals.", "worth.axis.armor"),
        ("Gli Alleati vincono subito se occupano due obiettivi.", "sudden.allies.2"),
        ("Une unité alliée qui sort du côté allemand vaut une médaille.", "exit.allies.far"),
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
    assert {offer.name for each in (original, load(RARER)) for offer in switches_for(each)} == {
        switch.name for switch in SWITCHES
    }
    assert len(set(keys)) == len(keys)
    assert [key for key in keys if not re.fullmatch(r"[a-z0-9.-]{1,29}", key)] == []


def test_any_switches_together_give_a_scenario_that_can_be_written_out():
    chance, original = random.Random(44), with_prose()
    for _ in range(15):
        keys = chance.sample(all_keys(original), 30)
        scenario = apply_switches(original, keys)

        assert load(write_toml(scenario).encode()) == scenario
        assert apply_switches(original, keys[::-1]) == scenario


ALLIES, AXIS = Side
TOWNS = """
objectives = [{ at = "C7", side = "allies" }, { at = "G7 H7", side = "allies" }, { at = "G3", side = "axis" }]
labels = { C8 = "Old Mill", K7 = "Abbey" }
"""
PRIZE = toml('objectives = [{ at = "M9", side = "allies" }, { at = "G5", side = "allies" }]')


def offered(data, name):
    """The choices of a switch, by the rest of their keys. The likely ones are marked."""
    offers = [offer for offer in switches_for(load(data)) if offer.name == name]
    return " ".join(
        c.key.removeprefix(f"{name}.") + "!" * c.likely for offer in offers for c in offer.choices
    )


def saying(prose, rest="", *units):
    return toml(f'not_enforced = ["{prose}"]\n{rest}', *units)


@pytest.mark.parametrize(
    ("data", "name", "choices"),
    [
        (
            toml(TOWNS),
            "sudden",
            "allies.1 allies.2 allies.3 allies.1.c8 allies.1.k7 axis.1 axis.1.c8 axis.1.k7",
        ),
        (
            saying("Sudden death: Allies hold 2 objectives.", TOWNS),
            "sudden",
            "allies.1 allies.2! allies.3 allies.1.c8 allies.1.k7 axis.1 axis.1.c8 axis.1.k7",
        ),
        (
            toml('objectives = [{ at = "A5 B5 C5 D5 E5 F5", side = "axis" }]'),
            "sudden",
            "axis.1 axis.2 axis.3 axis.4 axis.6",
        ),
        (
            toml(TOWNS + 'sudden_death = [{ at = "G5", side = "axis" }]'),
            "sudden",
            "allies.1 allies.2 allies.3 allies.1.c8 allies.1.k7",
        ),
        (saying("A majority gives 2 medals to the Allies.", TOWNS), "majority", "allies.1 allies.2!"),
        (saying("The majority holds a medal.", 'objectives = ["G5", "H5"]'), "majority", "both.1! both.2"),
        (toml('objectives = [{ at = "G5 H5", kind = "majority" }]'), "majority", ""),
        (saying("The old mill is a permanent medal.", TOWNS), "permanent", "all c7! g7 g3"),
        (saying("The abbey is a permanent medal.", TOWNS), "permanent", "all! c7 g7 g3"),
        (
            saying("The mill is a permanent medal.", 'objectives = ["G5"]\nlabels.G5 = "Mill"'),
            "permanent",
            "all!",
        ),
        (PRIZE, "worth", "allies.infantry axis.infantry axis.infantry.m"),
        (
            b'not_enforced = ["Destroyed infantry gives 2 medals."]\n' + PRIZE,
            "worth",
            "allies.infantry axis.infantry axis.infantry.m!",
        ),
        (
            toml().replace(b'"allies"', b'"allies", type = "truck"'),
            "worth",
            "axis.infantry",
        ),  # T-MED-1
        (
            saying("Allied units exit between the marked hexes.", 'markers = "C9 F9 G5"'),
            "exit",
            "allies.marked allies.between! allies.far allies.near allies.left allies.center allies.right "
            "axis.marked axis.between axis.far axis.near axis.left axis.center axis.right",
        ),
        (
            saying(
                "Axis units exit by the two marked hexes.",
                'markers = "C1 D1"\nexits = [{ at = "G9", side = "allies" }]',
            ),
            "exit",
            "axis.marked! axis.far axis.near axis.left axis.center axis.right",
        ),
        (
            toml('markers = "A3 A7"\nexits = [{ at = "G9", side = "allies" }]'),
            "exit",
            "axis.marked axis.far axis.near axis.left axis.center axis.right",
        ),
        (toml('exits = [{ at = "G9", side = "axis" }]'), "must-exit", "axis.1 axis.2 axis.3"),
        (
            toml("cards = { allies = 5, axis = 3 }"),
            "hand",
            "allies.4-5 allies.3-5 allies.2-5 allies.5-6 allies.5-7 allies.5-8 "
            "axis.2-3 axis.3-4 axis.3-5 axis.3-6",
        ),
        (toml(), "paradrop", "allies.2 allies.3 allies.4 allies.6 axis.2 axis.3 axis.4 axis.6"),
        (toml(), "armor-break", "allies.1 allies.2 allies.3 allies.4 axis.1 axis.2 axis.3 axis.4"),
        (
            saying("Axis reinforcements: 1 armor unit on turn 4."),
            "reinforce",
            "allies.1 allies.2 allies.3 axis.1 axis.2 axis.3 axis.1.armor.t4!",
        ),
        (
            saying("Reinforcements: 12 units."),
            "reinforce",
            "allies.1 allies.2 allies.3 axis.1 axis.2 axis.3",
        ),
        (saying("Reinforcements: 13 units."), "reinforce", "allies.1 allies.2 allies.3 axis.1 axis.2 axis.3"),
        (saying("A heroic leader.", 'markers = "A1"'), "leader", "a1! m9"),
        (
            saying("A heroic leader.", 'markers = "M9"', '{ at = "C1", side = "axis", type = "truck" }'),
            "leader",
            "m9! a1",
        ),  # T-ACT-2
        (toml(), "boats", ""),
        (toml(), "airlift", ""),
        (toml("cards = 1"), "commissar", ""),
        (toml("cards = 2"), "commissar", "on"),
        (toml('[rules]\nair_strikes = [{ side = "axis", spotters = "G5" }]'), "air-strikes", "allies"),
        (
            toml('railways = "A1 B1"').replace(b'"allies"', b'"allies", type = "train"'),
            "train-side",
            "",
        ),
        (toml('terrain.hill = "A5 B5"'), "steep", "all"),
        (toml('terrain.hill = "G7 A5 B5"'), "steep", "all a5 g7"),
        (saying("A sea wall.", 'face = "beach"\nobstacles.sandbags = "C4 C8"'), "sea-wall", "empty! beach"),
        (
            saying(
                "A sea wall.", 'face = "beach"\nobstacles.sandbags = "C4"', '{ at = "C4", side = "axis" }'
            ),
            "sea-wall",
            "beach!",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_choices_of_a_switch(data, name, choices):  # X-GEN-1
    assert offered(data, name) == choices


@pytest.mark.parametrize(
    ("key", "rules"),
    [
        ("blow.axis.card", {"demolitions": (Demolition(AXIS, at("K7")),)}),  # X-BLOW-2
        ("blow.axis.dice", {"demolitions": (Demolition(AXIS, at("K7"), True),)}),  # X-BLOW-3
        ("blow.axis.near", {"demolitions": (Demolition(AXIS, at("K7"), True, True),)}),
        ("night.dusk.axis", {"night": Night(True, AXIS)}),  # X-NIGHT-4
        ("reinforce.axis.2", {"reinforcements": (Reinforcement(AXIS, (Recruit(),) * 2, turn=3),)}),
        (
            "armor-break.axis.3",
            {"armor_breakthrough": ArmorBreakthrough(AXIS, (Recruit(UnitType.ARMOR),) * 3)},
        ),
        ("airlift.allies", {"airlifts": (Post(ALLIES, at("E9")),)}),  # T-REI-1
        ("hq.on", {"headquarters": (Post(AXIS, at("F9")),)}),  # X-HQ-1
        ("must-exit.axis.2", {"must_exit": MustExit(AXIS, 2)}),  # M-MED-14
        ("cleared.axis.left", {"empty_sections": (EmptySection(AXIS, (2,)),)}),  # M-BRD-7
        ("cleared.allies.left", {"empty_sections": (EmptySection(ALLIES, (0,)),)}),
        ("smoke.axis", {"smoke_screen": AXIS}),
        ("fog.on", {"fog": True}),
    ],
)
def test_the_rule_that_a_choice_sets(key, rules):
    assert apply_switches(with_prose(), [key]).rules == SpecialRules(**rules)


@pytest.mark.parametrize(
    ("key", "trait", "value", "units"),
    [
        ("boats.allies", "boats", True, "H3 A1"),  # T-ACT-1
        ("leader.a1", "leader", True, "A1"),
        ("steadfast.g3", "steadfast", True, "G3"),
        ("camouflage.allies", "camouflaged", True, "H3 A1"),
        ("elite.axis", "type", "special-forces", "M9"),
        ("resistance.on", "type", "resistance", "A1"),
        ("weapons.early", "type", "early-mortar", "H3"),
        ("armored.on", "type", "armored-train", "G9"),
        ("train-side.axis", "side", AXIS, "G9 M9 F7"),
        ("worth.allies.infantry", "medals", 2, "H3 A1"),  # T-MED-1
    ],
)
def test_the_units_that_a_choice_changes(key, trait, value, units):
    changed = apply_switches(with_prose(), [key]).units

    assert [BOARD.names[each.at] for each in changed if getattr(each, trait) == value] == units.split()


def test_the_goals_that_a_choice_sets():
    def switch(data, key):
        return apply_switches(load(data), [key])

    towns, marks = (at("C7"), at("G7"), at("H7")), toml('markers = "C9 E9 G5"')
    assert switch(toml(TOWNS), "sudden.allies.2").sudden_death == (SuddenDeath(ALLIES, towns, 2),)  # M-MED-12
    assert switch(toml(TOWNS), "majority.allies.2").objectives == (  # M-MED-7
        Objective((at("G3"),), AXIS),
        Objective(towns, ALLIES, Hold.MAJORITY, 2),
    )
    assert [goal.turn_start for goal in switch(toml(TOWNS), "turn-start.g7").objectives] == [
        False,
        True,
        False,
    ]
    assert [goal.hexes for goal in switch(PRIZE, "worth.axis.infantry.m").objectives] == [(at("G5"),)]
    assert len(switch(PRIZE, "worth.axis.infantry").objectives) == 2
    opened = switch(marks, "exit.allies.between")
    assert (opened.exits, opened.markers) == ((Exit(ALLIES, (at("C9"), at("D9"), at("E9"))),), (at("G5"),))
    assert switch(marks, "exit.allies.near").exits == (Exit(ALLIES, BOARD.row(8)),)


def test_the_ground_that_a_choice_changes():
    scenario = apply_switches(with_prose(), ["blocking.h8", "mines.axis"])
    runway = apply_switches(load(toml('terrain.airfield = "C5 D5 E5 F5 G5"')), ["airlift.axis"])

    assert (tile(scenario, "H8").impassable, tile(scenario, "H8").blocks_artillery) == (
        True,
        True,
    )  # M-TER-25
    assert [field.side for field in scenario.minefields] == [AXIS]
    assert runway.rules.airlifts == (Post(AXIS, at("E5")),)


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ("steadfast.a1", "steadfast.h3", True),
        ("leader.a1", "leader.h3", False),
        ("leader.a1", "leader.m9", True),
        ("slow-armor.allies", "slow-armor.axis", True),
        ("air-strikes.allies", "air-strikes.axis", True),
        ("camouflage.allies", "camouflage.axis", True),
        ("smoke.allies", "smoke.axis", False),
    ],
)
def test_which_choices_go_together(first, second, both):
    assert (first in toggled(with_prose(), [first], second)) == both


def test_choices_are_named_for_their_side_and_place():
    lines = switched(load(toml(TOWNS)), ["majority.allies.1", "double.c7", "double.g3"])

    assert [str(line).split(" – ")[1] for line in lines] == [
        "Allies: one objective, worth 1 medal",
        "C7 (Old Mill)",
        "Hex G3",
    ]


@pytest.mark.parametrize(("prose", "units"), [("one unit", 1), ("2 units", 2)])
def test_how_many_units_must_exit_is_taken_from_the_prose(prose, units):  # M-MED-14
    data = saying(f"The Axis must exit at least {prose} to win.", 'exits = [{ at = "G1", side = "axis" }]')

    assert [key for key in offered(data, "must-exit").split() if "!" in key] == [f"axis.{units}!"]
