import codecs
import json

import msgspec
import pytest
from msgspec.structs import replace

from core.m44.files import read_scenario
from core.m44.obstacles import Obstacle
from core.m44.scenario import Exit, Hold, Label, Minefield, Objective, SuddenDeath
from core.m44.sides import BySide, Nation, Side
from core.m44.special_rules import (
    AirStrikes,
    ArmorBreakthrough,
    Demolition,
    EmptySection,
    MustExit,
    Night,
    Paradrop,
    Post,
    SpecialRules,
)
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType, usual_figures
from core.m44.units import Recruit
from tests.core.m44.files.samples import (
    BOARD,
    at,
    busy_document,
    document,
    encoded,
    hexagon,
    left_out,
    load,
    m44,
    obstacles,
    problems,
    tile,
    unit,
)

COMPASS = ["E", "NE", "NW", "W", "SW", "SE"]
ALLIES, AXIS = Side


def test_player_one_sits_at_the_top():  # M-BRD-6, M-SET-1
    usual = load(m44())
    swapped = load(m44(side_player1="ALLIES", side_player2="AXIS", starting="PLAYER1"))

    assert (usual.bottom, usual.first, usual.cards, usual.medals) == (
        ALLIES,
        ALLIES,
        BySide(5, 4),
        BySide(3, 6),
    )
    assert (swapped.bottom, swapped.first, swapped.cards, swapped.medals) == (
        AXIS,
        ALLIES,
        BySide(4, 5),
        BySide(6, 3),
    )


@pytest.mark.parametrize(
    ("name", "orientation", "edges"),
    [
        ("road", 2, "NE SW"),
        ("wroadcurve", 3, "W NE"),
        ("roadFL", 5, "NE SW SE"),
        ("droadFR", 2, "NE SW E"),
        ("railX", 3, "NW SE E W"),
        ("roadY", 2, "NE W SE"),
        ("hillcurve", 6, "E SW"),
        ("curve", 4, "SW NW"),
        ("wcurved", 1, "NE SE"),
        ("pond", 3, "SE"),
    ],
)
def test_tiles_turn_anticlockwise(name, orientation, edges):  # T-ROAD-3
    laid = tile(load(m44(hexagon("G5", terrain={"name": name, "orientation": orientation}))), "G5")

    assert {COMPASS[way] for way in laid.road + laid.rail + laid.course} == set(edges.split())


@pytest.mark.parametrize(
    ("terrain", "pieces"),
    [
        ("forest", "woods wforest"),  # X-TER-1
        ("town", "buildings bled wvillage pvillage"),  # X-TER-2
        ("hill", "hills whill dhill hillroad hillcurve hills+HILL"),  # X-TER-3
        ("beach", "pbeach coast coastcurve"),  # X-TER-4
        ("river", "river curve riverFL riverFR riverY pond pmouth"),  # X-TER-5
        ("airfield", "airfield airfieldX dairfield dairfieldX pairfield pairfieldX wairfield cairfield"),
        ("frozen-river", "wriver wriverFR wcurved"),
        ("wadi", "wadi wcurve"),
        ("railway", "rail railcurve railFL railFR railX wrail wrailcurve wrailFR"),
        ("level-crossing", "railroad wrailroad"),
        ("rice-paddy", "price"),
        ("headquarters", "pheadquarter dcamp"),
        ("steep-hill", "hills+STEEP_HILL whill+STEEP_HILL"),
        ("bluff", "hills+BLUFF"),
        ("cliff", "hills+CLIFF"),
        ("stream", "river+FORDABLE_STREAM curve+FORDABLE_STREAM"),
        ("wide-river", "river+WIDE_RIVER"),
    ],
)
def test_terrain_names(terrain, pieces):
    for piece in pieces.split():
        name, _, behavior = piece.partition("+")
        loaded = read_scenario(m44(hexagon("G5", terrain={"name": name, "behavior": behavior})))

        assert (tile(loaded.scenario, "G5").terrain, loaded.left_out) == (terrain, ()), piece


def test_behaviors_that_close_a_hex_or_open_a_river():
    scenario = load(
        m44(
            hexagon("C5", terrain={"name": "woods", "behavior": "IMPASSABLE_HILL"}, unit="tankger"),
            hexagon("D5", terrain={"name": "hills", "behavior": "IMPASSABLE_BLOCKING_HILL"}),
            hexagon("E5", terrain={"name": "river", "behavior": "FORD"}),
            hexagon("F5", obstacle={"name": "sand", "behavior": "SEAWALL", "original_owner": "AXIS"}),
            hexagon("G5", rect_terrain={"name": "bridge", "behavior": "BRIDGE_SECTION", "orientation": 4}),
        )
    )

    assert [(each.impassable, each.blocks_artillery) for each in scenario.map.tiles[:2]] == [
        (True, False),
        (True, True),
    ]
    assert [(each.obstacle, each.owner, each.bearing) for each in scenario.map.fixtures] == [
        (Obstacle.FORD, None, None),
        (Obstacle.SEA_WALL, AXIS, None),
        (Obstacle.LONG_BRIDGE, None, 90),
    ]


@pytest.mark.parametrize(
    ("piece", "kind", "figures"),
    [
        ({"name": "inf2us", "badge": "badge2"}, "special-forces", None),  # M-UNI-7
        ({"name": "tank2ger", "nbr_units": 4}, "elite-armor", None),  # M-UNI-7
        ({"name": "inf2us", "nbr_units": 3}, "resistance", None),  # M-UNI-6
        ({"name": "inf2us", "badge": "badge3"}, "resistance", None),
        ({"name": "infus", "behavior": "FRENCH_RESISTANCE"}, "resistance", None),
        ({"name": "infus", "badge": "badge3"}, "infantry", None),
        ({"name": "infger", "nbr_units": 3}, "infantry", 3),  # M-SET-2
        ({"name": "vehus", "nbr_units": "2"}, "truck", 2),  # T-OPEN-29
        ({"name": "vehger"}, "truck", None),
        ({"name": "vehger", "badge": "badge42", "nbr_units": 3}, "half-track", 3),
        ({"name": "tank2ger", "nbr_units": 1}, "tiger", None),
        ({"name": "infru", "badge": "badge29"}, "cavalry", None),
        ({"name": "infger", "badge": "badge27", "nbr_units": 1}, "sniper", None),
        ({"name": "inf2brit", "badge": "badge12"}, "engineers", None),
        ({"name": "infger", "badge": "badge30"}, "ski-troops", None),
        ({"name": "gunger", "badge": "badge5"}, "big-guns", None),
        ({"name": "gunus", "badge": "badge35"}, "mobile-artillery", None),
        ({"name": "gunger", "badge": "badge46"}, "heavy-anti-tank", None),
        ({"name": "tankus", "badge": "badge33"}, "flame-tank", None),
        ({"name": "tankus", "badge": "badge44"}, "tank-destroyer", None),
        ({"name": "tankus", "behavior": "ARMOR_MOVE_TWO"}, "slow-armor", None),
        ({"name": "tank2us", "behavior": "ELITE_ARMOR_MOVE_TWO"}, "slow-elite-armor", None),
        ({"name": "plnjp"}, "airplane", None),
        ({"name": "tankus", "badge": "badge50"}, "armor", None),  # X-GEN-2
    ],
)
def test_unit_names(piece, kind, figures):
    loaded = read_scenario(m44(hexagon("G5", unit=piece)))
    placed = unit(loaded.scenario, "G5")

    assert (placed.type, placed.figures, loaded.left_out) == (kind, figures, ())


@pytest.mark.parametrize(
    ("keys", "field", "value"),
    [
        ({"behavior": "CAN_IGNORE_ONE_FLAG"}, "steadfast", True),
        ({"behavior": "GERMAN_2VICTANK"}, "medals", 2),
        ({"behavior": "CANNOT_EXIT"}, "may_exit", False),
        ({"equipment": "boat"}, "boats", True),
        ({"badge": "badge38"}, "nation", Nation.ITALIAN),
        ({"name": "infjp"}, "nation", Nation.JAPANESE),
    ],
)
def test_unit_traits(keys, field, value):
    assert getattr(unit(load(m44(hexagon("G5", unit={"name": "infger", **keys}))), "G5"), field) == value


@pytest.mark.parametrize(
    ("date", "rules", "kind"),
    [
        ("1942-12-31", "", "early-mortar"),
        ("1943-01-01", "", "mortar"),
        ("1944-12-20", "See SWAs 3.", "early-mortar"),
    ],
)
def test_special_weapons_follow_the_date_unless_the_text_names_the_early_cards(date, rules, kind):
    mortar = hexagon("G5", unit={"name": "infus", "badge": "badge41"})

    assert unit(load(m44(mortar, date_begin=date, text={"en": {"rules": rules}})), "G5").type == kind


def test_craft_ships_and_trains_become_units():
    scenario = load(
        m44(
            hexagon("C1", rect_terrain="barge", unit="vehus"),
            hexagon("E1", rect_terrain="pdestroyer"),
            hexagon("G7", terrain="rail", rect_terrain="loco"),
            hexagon("H7", terrain="rail", rect_terrain="wagon", unit="gunger"),
            hexagon("C9", terrain="rail", rect_terrain={"name": "loco", "orientation": 4}),
            face="BEACH",
        )
    )
    train, engine = unit(scenario, "G7"), unit(scenario, "C9")

    assert unit(scenario, "C1").aboard
    assert (unit(scenario, "E1").type, unit(scenario, "E1").side) == (UnitType.DESTROYER, ALLIES)
    assert (train.type, train.side, train.car) == (UnitType.ARMORED_TRAIN, AXIS, at("H7"))
    assert (engine.type, engine.side, COMPASS[engine.rear]) == (UnitType.SUPPLY_TRAIN, ALLIES, "W")


def test_a_medal_shows_who_can_win_it():  # M-MED-4
    tags = [hexagon(f"{letter}5", f"medal{number}") for number, letter in enumerate("ABCDEFGH")]

    sides = [goal.side for goal in load(m44(*tags)).objectives]

    assert sides == [None, ALLIES, AXIS, AXIS, ALLIES, AXIS, ALLIES, AXIS]


def test_tags_and_their_details():
    scenario = load(encoded(busy_document()))

    assert scenario.objectives == (Objective((at("E5"), at("F6")), ALLIES, Hold.PERMANENT, 2, 2),)
    assert scenario.minefields == (Minefield(at("G7"), AXIS),)
    assert scenario.exits == (Exit(ALLIES, (at("G9"), at("H9"))),)
    assert scenario.markers == (at("H5"),)
    assert scenario.sudden_death == (SuddenDeath(AXIS, (at("C5"), at("D5")), 1),)
    assert unit(scenario, "H5").passengers == (Recruit(nation=Nation.SOVIET),) * 2


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"blitz_rules": True}, {"slow_armor": (ALLIES,), "air_strikes": (AirStrikes(AXIS),)}),
        ({"blitz_rules": False, "gung_ho": "false", "mine_deck_name": "OTHER"}, {}),
        ({"partial_blitz_rules": "all"}, {"slow_armor": (ALLIES, AXIS)}),
        ({"partial_blitz_rules": "AXIS"}, {"slow_armor": (AXIS,)}),
        ({"russian_commissar_rule": "ALLIES"}, {"commissar": ALLIES}),
        ({"gung_ho": True, "north_african_desert_rules": 1}, {"marines": True, "desert": True}),
        ({"british_commonwealth": True, "italy_royal_army": True}, {"british": True, "italian": True}),
        ({"night_visibility_rules": True}, {"night": Night()}),
        (
            {"night_visibility_team_turn": "AXIS", "night_visibility_reverse_rule": True},
            {"night": Night(True, AXIS)},
        ),
        ({"hill317": ["L5", "k4"]}, {"air_strikes": (AirStrikes(ALLIES, (at("L5"), at("K4"))),)}),
        ({"air_strikes_rules": {"side": "AXIS"}}, {"air_strikes": (AirStrikes(AXIS),)}),
        ({"deck_name": "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"}, {"no_air_power": True}),
        ({"deck_reshuffling": False}, {"wins_on_empty_deck": AXIS}),
        (
            {"smoke_screen": "AXIS", "infantry_exit_counts_2": True},
            {"smoke_screen": AXIS, "infantry_exit_counts_2": True},
        ),
        ({"must_have_unit_exit": {"side": "AXIS", "min_nbr_units": 2}}, {"must_exit": MustExit(AXIS, 2)}),
        (
            {"empty_section_medals": {"side": "AXIS", "sections": [0, 2], "count_for": 3}},
            {"empty_sections": (EmptySection(AXIS, (0, 2), 3),)},
        ),
        (
            {
                "airdrop": {
                    "side": "ALLIES",
                    "nbr_units": [3, 1],
                    "center": "C4",
                    "range": 2,
                    "unit": {"name": "infus"},
                }
            },
            {"paradrops": (Paradrop(ALLIES, 3, at("C4"), 2), Paradrop(ALLIES, 1, at("C4"), 2))},
        ),
        (
            {"airdrop2": {"side": "AXIS", "nbr_units": 2, "option": "NEED_FULL_DAY_VISIBILITY"}},
            {"paradrops": (Paradrop(AXIS, 2, at("G5"), turn=1, by_day=True),)},
        ),
        (
            {"armor_breakthrough_rules": {"AXIS": {"name": "tank2ger", "nbr_units": 2}}},
            {"armor_breakthrough": ArmorBreakthrough(AXIS, (Recruit(UnitType.ELITE_ARMOR),) * 2)},
        ),
    ],
)
def test_options(options, rules):
    loaded = read_scenario(m44(hexagon("G1", {"name": "tag4", "side": "AXIS"}), options=options))

    assert (loaded.scenario.rules, loaded.left_out) == (SpecialRules(**rules), ())


def test_a_nations_option_reaches_units_in_the_base_games_figures():
    assert unit(load(m44(options={"british_commonwealth": True})), "A1").nation is Nation.BRITISH


def test_behaviors_that_stand_for_a_rule():
    bridge = {"name": "bridge", "behavior": "CAN_BE_BLOWN", "behavior2": "ONE_MEDAL_IF_BLOWN"}
    rules = load(
        m44(
            hexagon("G5", terrain="river", rect_terrain=bridge),
            hexagon("C3", terrain={"name": "oasis", "behavior": "OASIS_RECOVERY"}),
            hexagon("C8", terrain={"name": "dcamp", "behavior": "HEADQUARTER"}),
            options={"blowbridge_opt2": {"side": "ALLIES", "option": "NEED_NEIGHBOUR_UNIT"}},
        )
    ).rules

    assert rules == SpecialRules(
        oasis_recovery=True,
        headquarters=(Post(AXIS, at("C8")),),
        demolitions=(Demolition(ALLIES, at("G5"), by_dice=True, needs_neighbour=True, medal=True),),
    )


@pytest.mark.parametrize(
    ("piece", "word"),
    [
        (hexagon("G5", terrain="wcastle"), "wcastle"),  # X-GEN-3
        (hexagon("G5", rect_terrain="pcarrier"), "pcarrier"),  # X-GEN-3
        (hexagon("G5", rect_terrain="abatis"), "abatis"),  # X-GEN-3
        (hexagon("G5", unit={"name": "vehus", "badge": "badge43"}), "patrol cars"),  # X-GEN-3
        (hexagon("G5", unit="dragonus"), "dragonus"),  # X-GEN-2
        (hexagon("G5", "tag11"), "tag11"),
        (hexagon("G5", rect_terrain="barge"), "landing craft"),
        (hexagon("G5", rect_terrain="wagon"), "railway car"),
        (hexagon("G5", {"name": "medal1", "medal": {"nbr_hex": 2}}), "needs 2 hexes"),
    ],
)
def test_a_piece_outside_the_rules_is_left_out_and_named_with_its_hex(piece, word):
    loaded = read_scenario(m44(piece))
    [note] = map(str, loaded.left_out)

    assert note.startswith("G5: ") and word in note
    assert loaded.scenario == msgspec.structs.replace(load(m44()), not_enforced=(note,))


def test_an_unknown_behavior_or_option_is_named_and_the_rest_is_kept():  # X-GEN-2
    data = m44(
        hexagon(
            "G5",
            terrain={"name": "woods", "behavior": "ON_FIRE"},
            unit={"name": "infus", "equipment": "motorized"},
        ),
        options={"flying_carpets": True, "airdrop": {"nbr_units": "many"}},
    )
    notes = " ".join(left_out(data))

    assert all(word in notes for word in ("ON_FIRE", "MOTORIZED", "flying_carpets", "many"))
    assert tile(load(data), "G5").terrain is Terrain.FOREST and unit(load(data), "G5")


def test_a_slip_in_a_detail_costs_only_that_detail():
    slipped = document(
        hexagon("G5", {"name": "tag3", "side": "NOBODY"}, terrain="woods"),
        victory={"condition": [{"group_sudden_death": {"side": "AXIS", "group": ["Z99"]}}]},
    )
    slipped["board"]["labels"] = [{"text": ["Nowhere"]}]
    loaded = read_scenario(encoded(slipped))
    notes = " ".join(map(str, loaded.left_out))

    assert all(word in notes for word in ("NOBODY", "Z99", "labels #1"))
    assert tile(loaded.scenario, "G5") and not loaded.scenario.minefields


@pytest.mark.parametrize("arrow", ["tag4", {"name": "tag4", "side": "NONE"}])
def test_an_exit_arrow_with_no_side_is_never_guessed(arrow):
    data = m44(hexagon("G1", arrow))

    assert (load(data).exits, load(data).markers) == ((), (at("G1"),))
    assert "which side" in left_out(data)[0]


def test_a_unit_in_a_river_wades_and_the_players_are_told():
    data = m44(hexagon("G5", terrain="river", unit="infus"))

    assert tile(load(data), "G5").terrain is Terrain.STREAM and "fordable stream" in left_out(data)[0]


def test_a_hex_listed_twice_is_merged():
    scenario = load(
        m44(hexagon("G5", terrain="woods"), hexagon("G5", terrain="woods", obstacle="wire"), hexagon("H5"))
    )

    assert (tile(scenario, "G5").terrain, obstacles(scenario, "G5")) == (Terrain.FOREST, [Obstacle.WIRE])


def test_only_prose_that_says_more_than_the_data_is_not_enforced():  # X-GEN-1
    words = {
        "name": "My title",
        "description": "Axis Player [Germany]: Take 4 command cards.\n\n"
        "Allied Player: Take 2 command cards.\nYou move first.",
        "victory": "6 Medals",
        "rules": "\t- The mill is on fire.",
    }
    loaded = read_scenario(m44(text={"fr": {"name": "Le moulin", "rules": "Il brûle."}, "en": words}))

    assert loaded.not_enforced == ("Allied Player: Take 2 command cards.", "The mill is on fire.")
    assert loaded.scenario.name == "Le moulin"


def test_authors_are_not_kept():
    signed = document(text={"en": {"name": "Signed", "ownerID": 987654}})
    signed["meta_data"] = {"author": {"login": "north44"}, "owner": "north44", "ownerID": 987654}

    saved = msgspec.json.encode(read_scenario(encoded(signed)))

    assert b"Signed" in saved and b"north44" not in saved and b"987654" not in saved


def rewritten(value, change, key=None):
    if isinstance(value, dict):
        value = {
            name: item if name == "text" else rewritten(item, change, name) for name, item in value.items()
        }
    if isinstance(value, list):
        value = [rewritten(item, change) for item in value]
    return change(value, key)


@pytest.mark.parametrize(
    "change",
    [
        lambda value, key: value.lower() if isinstance(value, str) and key != "name" else value,
        lambda value, key: str(value).lower() if isinstance(value, int) else value,
        lambda value, key: float(value) if type(value) is int else value,
        lambda value, key: (
            {name.upper(): item for name, item in reversed(value.items())}
            if isinstance(value, dict)
            else value
        ),
        lambda value, key: dict(enumerate(value)) if isinstance(value, list) else value,
        lambda value, key: {"item": value} if key in ("hexagons", "labels") else value,
        lambda value, key: value[::-1] if key == "hexagons" else value,
        lambda value, key: (
            {"obstacle": [], "tags": [], "unit": None, "new": 1} | value
            if isinstance(value, dict) and "col" in value
            else value
        ),
    ],
    ids=[
        "lower case",
        "strings",
        "floats",
        "keys",
        "lists as objects",
        "item",
        "hex order",
        "empty and unknown keys",
    ],
)
def test_every_dialect_gives_the_same_game(change):
    scenario = load(encoded(rewritten(busy_document(), change)))
    told = tuple(line for line in scenario.not_enforced if 'the key "new"' not in line)

    assert replace(scenario, not_enforced=told) == load(encoded(busy_document()))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text)).encode(),
    ],
    ids=["BOM", "UTF-16", "Windows-1252", "CRLF", "escaped"],
)
def test_every_way_of_saving_gives_the_same_game(save):
    clean = encoded(busy_document())

    assert read_scenario(save(clean.decode())) == read_scenario(clean)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (m44(hexagon("G5", unit={"name": "vehus", "nbr_units": 4})), ["G5", "T-UNI-2"]),  # T-OPEN-29
        (m44(hexagon("G5", unit={"name": "vehus", "equipment": "boat"})), ["G5", "T-ACT-1"]),  # T-EX-37
        (m44(options={"airdrop": {"nbr_units": 1, "unit": {"name": "vehus"}}}), ["T-ACT-5"]),  # T-EX-37
        (m44(hexagon("A1", unit="tankus")), ["hexagons #3 (A1)", "M-BRD-10"]),
        (m44({"row": 9, "col": 1, "terrain": {"name": "woods"}}), ["hexagons #3", "Row 9, col 1"]),
        (m44({"row": 1, "col": 2, "unit": {"name": "infus"}}), ["Row 1, col 2", "M-BRD-2"]),  # M-BRD-2
        (m44(hexagon("G5", unit={"badge": "badge1"})), ["(G5), unit, name", "missing"]),
        (m44(cards_player1="lots"), ["game_info, cards_player1", '"lots"']),
        (m44(victory_player2=None), ["game_info, victory_player2", "missing"]),
        (m44(side_player2="AXIS"), ["same side"]),
        (m44().replace(b"STANDARD", b"SMALL"), ["board, type", '"SMALL"']),
        (m44().replace(b"infger", b"infus"), ["no units: Axis"]),
        (b'{"name": "a shopping list"}', ["not a scenario", "game_info"]),
    ],
)
def test_a_faulty_file_is_refused_with_place_and_cause(data, words):
    [problem] = problems(data)

    assert [word for word in words if word not in problem] == [], problem


def train(*riders, **engine):
    """A locomotive on G5 and its car on H5."""
    pieces = ({"name": "loco", **engine}, "wagon")
    aboard = [{"unit": rider} for rider in riders] + [{}, {}]
    return [
        hexagon(f"{c}5", terrain="rail", rect_terrain=p, **u)
        for c, p, u in zip("GH", pieces, aboard, strict=False)
    ]


BLOWN = {"name": "bridge", "behavior": "CAN_BE_BLOWN"}
RIDERS = {"nbr_units": 2}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (m44(hexagon("G5", rect_terrain="pdestroyer")), "ocean hex to itself"),  # X-UNI-16
        (m44(hexagon("G1", rect_terrain="pdestroyer", unit="infus"), face="BEACH"), "ocean hex to itself"),
        (m44(hexagon("G5", rect_terrain="barge", unit="infus")), "landing craft"),  # T-LC-1
        (m44(hexagon("G1", rect_terrain="barge", unit="plnus"), face="BEACH"), "landing craft"),
        (m44(hexagon("G5", rect_terrain="loco")), "starts on a railway"),  # T-TRN-3
        (m44(train()[0], hexagon("H5", rect_terrain="wagon")), "railway car"),
        (m44(train()[0], hexagon("I5", terrain="rail", rect_terrain="wagon")), "railway car"),
        (m44(*train("gunus", "infus")), "carries no passengers"),  # T-TRN-7
        (m44(hexagon("G5", unit={"name": "tankus", "equipment": "boat"})), "BOAT"),  # T-BOAT-1
        (
            m44(hexagon("G5", unit={"name": "vehus", "behavior": "FRENCH_RESISTANCE"})),
            "RESISTANCE",
        ),  # T-BAT-1
        (m44(hexagon("G5", unit={"name": "infus", "behavior": "ARMOR_MOVE_TWO"})), "ARMOR_MOVE_TWO"),
        (m44(hexagon("G5", unit={"name": "infus", "behavior": "ELITE_ARMOR_MOVE_TWO"})), "ELITE_ARMOR"),
        (m44(hexagon("G5", unit={"name": "infus", "properties": {"a": 1}})), "properties"),
        (m44(options={"night_visibility_team_turn": "AXIS"}), "X-NIGHT-4"),
        (m44(hexagon("G5", obstacle={"name": "wire", "behavior": "SEAWALL"})), "SEAWALL"),
        (m44(hexagon("G5", obstacle={"name": "sand", "behavior": "BRIDGE_SECTION"})), "BRIDGE_SECTION"),
        (m44(hexagon("G5", terrain={"name": "woods", "behavior": "FORD"})), "FORD"),
        (m44(hexagon("G5", terrain={"name": "woods", "behavior": "CLIFF"})), "CLIFF"),
        (m44(hexagon("G5", terrain={"name": "woods", "behavior": "WIDE_RIVER"})), "WIDE_RIVER"),
        (m44(hexagon("G5", terrain="woods"), hexagon("G5", terrain="hills")), 'no room for "hills"'),
        (m44({"row": 1, "col": -1, "terrain": {"name": "woods"}}), "M-BRD-1"),
        (m44({"row": 7, "col": 25, "terrain": {"name": "woods"}}), "M-BRD-1"),
        (m44(hexagon("G5", "tag14")), "no unit here"),  # X-CAM-1
        (m44(hexagon("G5", {"name": "tag1", "behavior": "IS_WITTMANN"})), "IS_WITTMANN"),
        (m44(hexagon("G5", {"name": "medal1", "group": ["Z99"]})), '"Z99", which is no hex'),
        (
            m44(hexagon("G5", {"name": "medal1", "medal": {"permanent": True, "majority": True}})),
            "PERMANENT + MAJORITY",
        ),
        (m44(starting="SPECIAL"), "who begins"),
        (m44(victory={"condition": [{"standard": {}, "last_man": {}}]}), "last_man"),
        (m44(hexagon("G5", rect_terrain=BLOWN)), "which side may blow up"),  # X-BLOW-1
        (
            m44(
                hexagon("G5", rect_terrain=BLOWN | {"name": "bunker"}),
                hexagon("H5", rect_terrain="bridge"),
                options={"blowbridge_opt2": {"side": "AXIS"}},
            ),
            "which side may blow up",
        ),
        (m44(options={"deck_name": "WINTER"}), 'no deck "WINTER"'),
        (m44(options={"airdrop": {"side": "AXIS"}}), '"nbr_units" is missing'),
        (m44(options={"airdrop": {"nbr_units": 0}}), "from 1 to 20"),
        (m44(options={"supply_train_rules": RIDERS}), "no supply train"),
        (m44(train()[0], options={"supply_train_rules": RIDERS}), "with room"),
        (m44(*train(), options={"supply_train_rules": {"nbr_units": 3}}), "with room"),
        (m44(options={"must_have_unit_exit": {"side": "AXIS"}}), "no exit"),  # M-MED-14
        (m44(options={"empty_section_medals": {"side": "AXIS"}}), '"sections" is missing'),
        (m44(options={"empty_section_medals": {"side": "AXIS", "sections": [3]}}), "from 0 to 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_makes_no_sense_is_named_and_the_battle_can_be_played(data, words):  # X-GEN-2
    [note] = left_out(data)

    assert words in note


@pytest.mark.parametrize(("row", "col"), [(2, -1), (-1, -1), (9, 25), (1, 27), (1, -3)])
def test_only_a_half_hex_is_forgiven_for_lying_off_the_board(row, col):  # M-BRD-1
    assert "M-BRD-2" in problems(m44({"row": row, "col": col, "terrain": {"name": "woods"}}))[0]


def test_a_unit_on_a_half_hex_is_not_dropped():  # M-BRD-1
    assert "M-BRD-2" in problems(m44({"row": 1, "col": -1, "unit": {"name": "infus"}}))[0]


@pytest.mark.parametrize(("name", "figures"), [("tankger", 4), ("tankru", 4), ("tankus", 3), ("tankit", 3)])
def test_a_tank_destroyers_strength_goes_by_its_army(name, figures):  # X-UNI-10
    placed = unit(load(m44(hexagon("G5", unit={"name": name, "badge": "badge44"}))), "G5")

    assert usual_figures(placed.type, placed.nation) == figures


def test_a_trains_riders_and_rear():  # T-TRN-5, T-TRN-6
    laden = unit(load(m44(*train("infger", "tankger", orientation=4))), "G5")
    lone = [unit(load(m44(train(orientation=turn)[0])), "G5").rear for turn in (1, 2, 4, 7)]

    assert (laden.side, laden.car, laden.rear) == (AXIS, at("H5"), None)
    assert [rider.type for rider in laden.passengers] == ["infantry", "armor"]
    assert lone == [0, None, 3, 0]


def test_a_level_crossing_carries_on_what_points_into_it():  # T-RAIL-5
    road = hexagon("G6", terrain={"name": "road", "orientation": 2})
    aside = hexagon("F6", terrain="road")
    crossing = tile(
        load(m44(hexagon("G5", terrain="railroad"), hexagon("F5", terrain="rail"), road, aside)), "G5"
    )

    assert (crossing.road, crossing.rail) == ((1, 4), (0, 3))


@pytest.mark.parametrize(
    ("medal", "objective"),
    [
        ({}, {}),
        ({"counts_for": 0, "nbr_hex": 0}, {}),
        ({"counts_for": 3, "turn_start": True}, {"medals": 3, "turn_start": True}),  # M-MED-10
        ({"nbr_hex": 2, "any_hex": True}, {}),
        ({"nbr_hex": 2, "majority": True}, {"needed": 2, "hold": Hold.MAJORITY}),  # M-MED-7
        ({"side": "AXIS", "sole_control": True}, {"side": AXIS, "hold": Hold.SOLE_CONTROL}),  # M-MED-9
    ],
)
def test_the_details_of_a_medal(medal, objective):  # M-MED-4
    scenario = load(m44(hexagon("G5", {"name": "medal0", "group": ["H5", "G5"], "medal": medal})))

    assert scenario.objectives == (Objective((at("G5"), at("H5")), **{"side": None} | objective),)


def test_tags_touch_only_their_own_hex():
    decoy = {"name": "tag9", "behavior": "DECOY_MEDAL_MINE_FIELD"}
    scenario = load(
        m44(
            hexagon("G5", "tag15", unit="infjp"),  # X-CAM-1
            hexagon("C7", "tag3"),
            hexagon("C5", "tag3", decoy),  # X-MINE-6
            hexagon("C3", {"name": "tag3", "side": "both"}),
            hexagon("G1", {"name": "tag9", "behavior": "EXIT_MARKER", "side": "all"}),  # M-MED-11
        )
    )

    assert [placed.at for placed in scenario.units if placed.camouflaged] == [at("G5")]
    assert scenario.minefields == tuple(Minefield(at(n), None, n == "C5") for n in ("C7", "C5", "C3"))
    assert scenario.exits == (Exit(ALLIES, (at("G1"),)), Exit(AXIS, (at("G1"),)))


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        (
            {"russian_commissar_rule": True, "smoke_screen": "true"},
            {"commissar": ALLIES, "smoke_screen": ALLIES},
        ),
        ({"partial_blitz_rules": True}, {"slow_armor": (ALLIES,)}),
        ({"deck_reshuffling": True, "flying_carpets": "0", "gung_ho": 0}, {}),
        ({"airdrop": {"nbr_units": 1, "range": "0"}}, {"paradrops": (Paradrop(ALLIES, 1, at("G5"), 0),)}),
        (
            {"armor_breakthrough_rules": {"side": "AXIS"}},
            {"armor_breakthrough": ArmorBreakthrough(AXIS, (Recruit(UnitType.ARMOR),))},
        ),
    ],
)
def test_options_that_say_little(options, rules):
    loaded = read_scenario(m44(options=options))

    assert (loaded.scenario.rules, loaded.left_out) == (SpecialRules(**rules), ())


def test_nothing_arrives_if_its_unit_is_unknown():  # X-GEN-2
    data = m44(options={"airdrop": {"nbr_units": 1, "unit": {"name": "dragonus"}}})

    assert not load(data).rules.paradrops and "nothing arrives" in left_out(data)[1]


@pytest.mark.parametrize(
    ("piece", "kind"),
    [
        ({"name": "tank2us", "nbr_units": 1}, "elite-armor"),  # X-UNI-7
        ({"name": "tankger", "nbr_units": 1}, "armor"),
        ({"name": "inf2ger", "nbr_units": 3}, "special-forces"),  # M-UNI-6
        ({"name": "inf2us", "nbr_units": 4, "badge": "badge3"}, "special-forces"),
        ({"name": "infus", "badge": "badge43"}, "infantry"),  # X-GEN-2
        ({"name": "tankus", "behavior": "ABLAZE"}, "armor"),
        ({"name": "tankus", "behavior": "SUNK"}, "armor"),
        ({"name": "infus", "behavior": "ABLAZE"}, "infantry"),
    ],
)
def test_a_near_miss_is_the_plain_unit(piece, kind):
    assert unit(load(m44(hexagon("G5", unit=piece))), "G5").type == kind


@pytest.mark.parametrize("word", ["ABLAZE", "SUNK"])
@pytest.mark.parametrize(
    "file",
    [
        lambda word: m44(hexagon("G5", terrain={"name": "river", "behavior": word})),
        lambda word: m44(hexagon("G5", rect_terrain={"name": "bridge", "behavior": word})),
        lambda word: m44(hexagon("G5", word)),
        lambda word: m44(options={"deck_name": word[::-1] + word}),
        lambda word: m44(options={"deck_name": word}),
        lambda word: m44(victory={"condition": [{word: {"side": "AXIS", "group": ["G5"]}}]}),
    ],
)
def test_no_unknown_word_passes_for_a_known_one(file, word):  # X-GEN-2
    [note] = left_out(file(word))

    assert word in note


@pytest.mark.parametrize("riders", [("gunus",), ("infus", "tankus")])
def test_a_train_with_guns_or_with_passengers_is_whole(riders):  # T-TRN-6, T-TRN-7
    assert left_out(m44(*train(*riders))) == []


@pytest.mark.parametrize(
    ("piece", "bearing"),
    [
        ({"name": "bridge"}, None),
        ({"name": "bridge", "orientation": 1}, 0),
        ({"name": "bridge", "orientation": 6}, 150),
        ({"name": "bridge", "orientation": 7}, 0),
        ({"name": "bridge", "orientation": 12}, 150),
        ({"name": "bridge", "orientation": "0"}, 0),
        ({"name": "bunker", "orientation": 2}, None),
    ],
)
def test_only_a_bridge_has_a_bearing(piece, bearing):
    assert load(m44(hexagon("G5", terrain="hills", rect_terrain=piece))).map.fixtures[0].bearing == bearing


def test_a_bridge_is_a_railway_bridge_only_with_track():  # T-RAIL-2
    assert obstacles(load(m44(hexagon("G5", terrain="river", rect_terrain="bridge"))), "G5") == ["bridge"]


def test_a_level_crossing_joins_a_bend_as_it_lies():  # T-RAIL-5
    bend = (hexagon("G6", terrain={"name": "road", "orientation": 2}), hexagon("H5", terrain="road"))

    assert tile(load(m44(hexagon("G5", terrain="railroad"), *bend)), "G5").road == (0, 1)


def test_labels_are_kept_unless_they_lie_off_the_board():
    labelled = document()
    labelled["board"]["labels"] = [{"row": row, "col": 8, "text": ["Mill", "Hill"]} for row in (4, 20)]

    assert load(encoded(labelled)).map.labels == (Label(at("E5"), ("Mill", "Hill")),)


def test_counts_that_are_not_given_are_one():  # M-MED-12, M-MED-14
    scenario = load(
        m44(
            hexagon("G1", {"name": "tag4", "side": "AXIS"}),
            options={"must_have_unit_exit": {"side": "AXIS", "min_nbr_units": 1}},
            victory={"condition": [{"group_sudden_death": {"side": "AXIS", "group": ["G5", "H5"]}}]},
        )
    )

    assert (scenario.sudden_death[0].needed, scenario.rules.must_exit.units) == (1, 1)


@pytest.mark.parametrize("option", [{}, {"option": "ANYWHERE"}, {"option": "SOMETIMES"}])
def test_a_bridge_is_blown_from_afar_unless_the_file_says_otherwise(option):  # X-BLOW-3
    data = m44(hexagon("G5", rect_terrain=BLOWN), options={"blowbridge_opt2": {"side": "AXIS", **option}})

    assert load(data).rules.demolitions == (Demolition(AXIS, at("G5"), by_dice=True),)


@pytest.mark.parametrize(("name", "side"), [("G5", AXIS), ("G4", ALLIES)])
def test_an_empty_tent_belongs_to_the_side_in_whose_half_it_lies(name, side):  # X-HQ-1
    tent = hexagon(name, terrain={"name": "dcamp", "behavior": "HEADQUARTER"})

    assert load(m44(tent)).rules.headquarters == (Post(side, at(name)),)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (m44(cards_player1=0), "from 1 to 20"),
        (m44(hexagon("A1", unit="tankus")), "2 units start"),
        (m44(hexagon("G5", *({"name": "tag1", "n": n} for n in range(9)))), "too many tags"),
        (b'{"game_info": "none", "board": {"type": "STANDARD"}}', "no game_info"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_more_faults_of_a_file(data, words):
    assert words in problems(data)[0]


def test_a_hex_may_have_eight_tags():
    assert load(m44(hexagon("G5", *({"name": "tag1", "n": n} for n in range(8))))).markers == (at("G5"),)


@pytest.mark.parametrize(
    ("name", "badges"),
    [
        (
            "infus",
            {
                "engineers": [6, 8, 12, 28, 31],  # X-UNI-1
                "sniper": [26, 27],  # T-SNI-1
                "cavalry": [29],  # T-CAV-1
                "ski-troops": [30],  # X-UNI-2
                "anti-tank": [37],  # X-SWA-4
                "mortar": [41],  # X-SWA-5
                "machine-gun": [45],  # X-SWA-6
            },
        ),
        ("tankus", {"flame-tank": [33], "tank-destroyer": [44]}),  # X-UNI-6, X-UNI-10
        ("gunus", {"big-guns": [5], "mobile-artillery": [35], "heavy-anti-tank": [46]}),  # X-UNI-3 to X-UNI-5
        ("vehus", {"half-track": [42], "tank-destroyer": [44]}),  # X-UNI-9
    ],
)
def test_every_other_badge_is_only_an_emblem(name, badges):  # X-GEN-2
    places = dict(enumerate([BOARD.names[each] for each in BOARD.hexes[13:63]], 1))
    scenario = load(
        m44(*(hexagon(place, unit={"name": name, "badge": f"badge{n}"}) for n, place in places.items()))
    )
    kinds = {n: placed.type for n, place in places.items() if (placed := unit(scenario, place))}

    assert {n: kind for n, kind in kinds.items() if kind is not kinds[1]} == {
        n: kind for kind, numbers in badges.items() for n in numbers
    }


def test_a_nations_rules_leave_a_mixed_army_as_it_is():  # X-BRI-1
    scenario = load(m44(hexagon("G5", unit="infbrit"), options={"british_commonwealth": True}))

    assert [unit(scenario, name).nation is Nation.BRITISH for name in ("G5", "A1")] == [True, False]
