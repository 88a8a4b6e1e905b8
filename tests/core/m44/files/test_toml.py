import pytest

from core.m44.cards import Card
from core.m44.dice import Die
from core.m44.files import read_scenario, write_toml
from core.m44.obstacles import Obstacle
from core.m44.scenario import Hold, Objective, Placement
from core.m44.sides import BySide, Side
from core.m44.special_rules import AirStrikes, Night
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType
from tests.core.m44.files.samples import at, load, obstacles, problems, tile, toml, unit

E, NE, NW, W, SW, SE = range(6)


def test_units_alone_make_a_scenario():
    scenario = load(toml())

    assert (scenario.map.size, scenario.map.face) == ("standard", "country")
    assert (scenario.bottom, scenario.first) == (Side.ALLIES, Side.ALLIES)
    assert (scenario.cards, scenario.medals) == (BySide(5, 5), BySide(4, 4))
    assert scenario.units == (Placement(at("A1"), Side.ALLIES), Placement(at("M9"), Side.AXIS))


def test_a_file_with_no_name_takes_the_one_it_is_given():
    assert read_scenario(toml(), "my map").scenario.name == "my map"
    assert read_scenario(toml('name = "Own"'), "my map").scenario.name == "Own"


def test_the_seats_hands_and_medals_are_read():  # M-SET-1
    scenario = load(
        toml('bottom = "axis"\nfirst = "allies"\ncards = { axis = 3 }\nmedals = { allies = 2, axis = 7 }')
    )

    assert (scenario.bottom, scenario.first) == (Side.AXIS, Side.ALLIES)
    assert (scenario.cards, scenario.medals) == (BySide(5, 3), BySide(2, 7))


def test_case_synonyms_and_numbers_in_quotes_make_no_difference():
    tidy = toml(
        '[terrain]\nforest = ["F5", "G5"]\n[obstacles]\nbridge = ["C4"]',
        '{ at = "C1", side = "axis", type = "armor", figures = 2 }',
    )
    loose = toml(
        '[Terrain]\nWoods = "g5, f5"\nbridges = ["c4"]',
        '{ AT = "c1", Side = "AXIS", type = "Tanks", figures = "2" }',
    )

    assert load(loose) == load(tidy)


def test_one_table_may_place_several_units():
    scenario = load(toml("", '{ at = ["C1", "D1"], side = "axis", type = "sniper" }'))

    assert unit(scenario, "C1").type is unit(scenario, "D1").type is UnitType.SNIPER


def test_a_road_links_each_hex_to_the_next_and_runs_off_the_board():  # T-ROAD-3
    scenario = load(toml('roads = [["C1", "C2", "D3", "E3"], ["D3", "C4"]]'))

    assert [tile(scenario, name).road for name in ("C1", "C2", "D3", "E3")] == [
        (NE, SW),
        (NE, SW),
        (E, NW, SW),
        (W,),
    ]


def test_roads_side_by_side_are_not_linked():  # T-ROAD-3
    scenario = load(toml('roads = [["C3", "D3", "E3"], ["C4", "D4", "E4"]]'))

    assert tile(scenario, "D3").road == tile(scenario, "D4").road == (E, W)


@pytest.mark.parametrize("roads", ['[["B5", "C5", "D5", "E5"]]', '[["B5", "C5"], ["E5", "F5"]]'])
def test_a_road_joins_a_bridge_by_itself(roads):  # T-ROAD-4
    scenario = load(toml(f'roads = {roads}\n[terrain]\nriver = ["D5"]\n[obstacles]\nbridge = ["D5"]'))

    assert E in tile(scenario, "C5").road and W in tile(scenario, "E5").road
    assert tile(scenario, "D5").terrain is Terrain.RIVER


def test_a_road_does_not_bridge_a_river():
    scenario = load(toml('roads = [["C5", "D5", "E5"]]\n[terrain]\nriver = ["D5"]'))

    assert (tile(scenario, "D5").terrain, tile(scenario, "D5").road) == (Terrain.RIVER, ())


def test_painted_river_hexes_join_and_reach_the_edge():
    scenario = load(toml('[terrain]\nriver = ["C6", "A5", "C5", "B5"]'))

    assert [tile(scenario, name).course for name in ("A5", "B5", "C5", "C6")] == [
        (E, W),
        (E, W),
        (NE, W),
        (SW,),
    ]


def test_a_wadi_is_open_at_both_ends():  # X-TER-46
    scenario = load(toml('[terrain]\nwadi = ["D5", "E5"]'))

    assert tile(scenario, "D5").course == tile(scenario, "E5").course == (E, W)


def test_a_road_over_track_is_a_level_crossing_and_a_bridge_with_track_a_railway_bridge():
    ways = 'roads = [["D4", "E5", "E6"]]\nrailways = [["D5", "E5", "F5"]]'
    scenario = load(toml(f'{ways}\n[terrain]\nriver = ["F5"]\n[obstacles]\nbridge = ["F5"]'))

    assert [tile(scenario, name).terrain for name in ("D5", "E5")] == [
        Terrain.RAILWAY,
        Terrain.LEVEL_CROSSING,
    ]
    assert obstacles(scenario, "F5") == [Obstacle.RAILWAY_BRIDGE]


def test_practice_takes_cards_by_their_printed_names():
    hands = '{ allies = ["Move Out!", "attack centre"], axis = ["Ambush"] }'
    scenario = load(toml(f'[practice]\nhands = {hands}\ndice = ["star", "Flag"]'))

    assert scenario.practice.hands == BySide((Card.MOVE_OUT, Card.ATTACK_CENTER), (Card.AMBUSH,))
    assert scenario.practice.dice == (Die.STAR, Die.FLAG)


def test_objectives_have_a_short_and_a_long_form():
    scenario = load(
        toml('objectives = ["G5", { at = ["C4", "D4"], side = "axis", kind = "majority", medals = 2 }]')
    )

    assert scenario.objectives == (
        Objective((at("G5"),), None),
        Objective((at("C4"), at("D4")), Side.AXIS, Hold.MAJORITY, medals=2),
    )


def test_blitz_is_short_for_two_rules():  # X-BLITZ-1
    rules = load(toml("[rules]\nblitz = true\nnight = true")).rules

    assert (rules.slow_armor, rules.air_strikes, rules.night) == (
        (Side.ALLIES,),
        (AirStrikes(Side.AXIS),),
        Night(),
    )


def test_rules_in_prose_are_kept_as_not_enforced():  # X-GEN-1
    loaded = read_scenario(toml('rules = "The mill burns.\\nIt rains."'))

    assert loaded.not_enforced == loaded.scenario.not_enforced == ("The mill burns.", "It rains.")


def truck(keys):
    return toml("", f'{{ at = "C1", side = "allies", type = "truck", {keys} }}')


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (truck("boats = true"), ["C1", "T-ACT-1"]),  # T-EX-37
        (truck("leader = true"), ["C1", "T-ACT-2"]),  # T-EX-37
        (
            toml('[rules]\nreinforcements = [{ side = "axis", units = ["truck"] }]'),
            ["T-ACT-5"],
        ),  # T-EX-37, T-REI-3
        (toml('[rules]\nparadrops = [{ side = "axis", units = 1, unit = "truck" }]'), ["T-ACT-5"]),
        (truck("figures = 4"), ["C1", "not 4", "T-UNI-2"]),  # T-UNI-2, T-OPEN-29
        (truck("figures = 0"), ["C1", "not 0", "T-UNI-2"]),  # T-UNI-2
        (truck("figures = 2, losses = 2"), ["C1", "losses"]),
        (truck("figures = 1.5"), ["units #3 (C1), figures", "1.5"]),
        (truck("figures = true"), ["units #3 (C1), figures", "true"]),
        (truck("figurs = 2"), ["units #3 (C1)", "Did you mean figures?"]),
        (truck("landing_craft = true"), ["C1", "T-LC-1"]),
        (toml("", '{ at = "A1", side = "axis" }'), ["A1", "M-BRD-10"]),  # M-BRD-10
        (toml("", '{ at = "M2", side = "axis" }'), ["units #3, at", '"M2"', "M-BRD-5"]),  # M-BRD-1
        (toml("", '{ at = "C2" }'), ["units #3 (C2)", '"side" is missing']),
        (toml("", '{ at = "C2", side = "axis", type = "artilery" }'), ["Did you mean artillery?"]),
        (toml("", '{ at = "C2", side = "axis", type = "train" }'), ["C2", "T-TRN-3"]),
        (toml('[terrain]\nriver = ["A1"]'), ["A1", "M-TER-8"]),
        (b'units = [{ at = "A1", side = "allies" }]', ["no units: Axis"]),
        (toml('roads = [["C1", "C2", "F5"]]'), ["roads #1", "C2 and F5 are not neighbours"]),
        (toml('[terrain]\nforrest = ["C4"]'), ["terrain, forrest", "Did you mean forest?"]),
        (toml('[terrain]\nforest = ["C4"]\ntown = ["C4"]'), ["C4 is both forest and town"]),
        (toml('[terrain]\nforest = ["C4"]\nmedals = 3'), ['Write "medals" near the top']),
        (toml("medels = 3"), ["Did you mean medals?"]),
        (toml("cards = 31"), ["cards", "from 1 to 20"]),
        (toml('board = "huge"'), ["board", "standard, breakthrough, overlord"]),
        (toml('board = "overlord"\ncards = { axis = 1 }'), ["X-OVL-6"]),
        (toml('[practice]\nhands = { allies = ["Ambush"], axis = ["Ambush"] }'), ["2 × Ambush", "1 copy"]),
        (toml('cards = 1\n[practice]\nhands = { axis = ["Ambush", "Barrage"] }'), ["2 cards", "hand of 1"]),
        (toml('objectives = [{ at = "C4", needed = 2 }]'), ["C4", "needs 2 hexes"]),
        (toml('[rules]\ndemolitions = [{ at = "C4", side = "axis" }]'), ["C4", "no bridge"]),
        (toml("medals = four\n"), ["not valid TOML", "line 2"]),
    ],
)
def test_a_faulty_file_is_refused_with_place_and_cause(data, words):
    [problem] = problems(data)

    assert [word for word in words if word not in problem] == [], problem


def test_every_problem_is_given_at_once():
    data = toml(
        'face = "moon"\n[terrain]\nhill = ["Z1"]', '{ at = "C1", side = "axis", type = "truck", figures = 5 }'
    )

    assert [problem.split(":")[0] for problem in problems(data)] == ["face", "terrain, hill #1", "C1"]


def test_a_flood_of_problems_is_cut_short():
    found = problems("\n".join(f"key{number} = 1" for number in range(5000)).encode())

    assert len(found) == 101 and found[-1] == "The rest of the file was not checked."


@pytest.mark.parametrize("line", ['name\u00a0=\u00a0"Ridge"', "name = “Ridge”"])
def test_text_from_a_phone_or_a_web_page(line):
    assert load(toml(line)).name == "Ridge"


def test_curly_quotes_within_a_text_are_kept():
    assert load(toml('name = "The “Ridge”"')).name == "The “Ridge”"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('markers = ["Z1"]', "from A1 to M9"),
        ("markers = [7]", 'name of a hex, such as "C4", not 7'),
        (f"markers = {['A1'] * 1001}", "more than 1000 entries"),
        ("medals = [1]", "not […]"),
        ("name = { a = 1 }", "not {…}"),
        ("name = 1000000000", "text in quotes"),
        (f"medals = {10**19}", "not …"),
        ("terrain = 3", "a table of keys and values"),
        ('rules.fog = "perhaps"', "true or false"),
        ('face = "cou"', "Did you mean country?"),
        ('title = "A"\nname = "B"', 'says the same as "name"'),
        ('exits = [{ at = [], side = "axis" }]', "list is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_value_of_the_wrong_kind_is_shown_with_what_was_wanted(text, words):
    [problem] = problems(toml(text))

    assert words in problem


def test_numbers_and_texts_stand_in_for_each_other():
    scenario = load(toml(f'name = 999999999\nmedals = "3.0"\nmarkers = {["A1"] * 1000}'))

    assert (scenario.name, scenario.medals.axis, scenario.markers) == ("999999999", 3, (at("A1"),))


def test_a_scenario_speaks_the_language_asked_for_or_else_english_or_its_own():
    both = load(toml('text.en.name = "Mill"\ntext.de.name = "Mühle"'))

    assert [both.text(language).name for language in ("de", "it")] == ["Mühle", "Mill"]
    assert load(toml('text.de.name = "Mühle"\ntext.fr.name = "Moulin"')).text("it").name == "Mühle"
    assert load(toml('name = "Mill"')).text("it").name == "Mill"


def test_only_a_sections_card_has_a_flank_in_its_name():
    assert load(toml('practice.hands.axis = ["Probe Left Flank"]')).practice.hands.axis == (Card.PROBE_LEFT,)
    assert "Ambush Flank" in problems(toml('practice.hands.axis = ["Ambush Flank"]'))[0]


@pytest.mark.parametrize(
    ("text", "least"),
    [
        ("medals = N", 1),
        ("cards = N", 1),
        ('objectives = [{ at = "G5", medals = N }]', 1),
        ('objectives = [{ at = "G5", needed = N }]', 1),
        ('sudden_death = [{ at = "G5", side = "axis", needed = N }]', 1),
        ('minefields = [{ at = "G5", strength = N }]', 0),  # X-MINE-1
        ('obstacles.bridge = [{ at = "G5", bearing = N }]', 0),
        ("rules.growing_hand = N", 0),
        ('rules.paradrops = [{ side = "axis", units = N }]', 1),
        ('rules.paradrops = [{ side = "axis", units = 1, drift = N }]', 0),
        ('rules.paradrops = [{ side = "axis", units = 1, turn = N }]', 0),
        ('rules.reinforcements = [{ side = "axis", units = "gun", turn = N }]', 1),
        ('rules.empty_sections = [{ side = "axis", sections = N }]', 1),
        ('rules.empty_sections = [{ side = "axis", sections = 1, medals = N }]', 1),
    ],
)
def test_the_least_that_a_number_can_be(text, least):
    scenario = load(toml(text.replace("N", str(least))))

    assert load(write_toml(scenario).encode()) == scenario
    assert f"from {least} to" in problems(toml(text.replace("N", str(least - 1))))[0]


def test_what_is_left_unsaid_has_its_documented_default():
    scenario = load(
        toml(
            """exits = [{ at = "G1", side = "axis" }]
            minefields = ["G5"]
            sudden_death = [{ at = "G5 H5", side = "axis" }]
            [rules]
            must_exit = { side = "axis" }
            paradrops = [{ side = "axis", units = 1 }]
            reinforcements = [{ side = "axis", units = "gun" }]
            empty_sections = [{ side = "axis", sections = [1, 3] }]"""
        )
    )
    rules = scenario.rules
    [drop], [wave], [empty] = rules.paradrops, rules.reinforcements, rules.empty_sections

    assert (drop.center, drop.drift, drop.turn, drop.by_day) == (at("G5"), 4, 0, False)  # M-PAR-2
    assert (wave.turn, rules.must_exit.units, empty.sections, empty.medals) == (1, 1, (0, 2), 1)
    assert (scenario.sudden_death[0].needed, scenario.minefields[0].decoy_medal) == (2, False)


def test_a_name_is_cut_at_80_characters():
    assert load(toml(f'name = "{"x" * 81}"')).name == "x" * 80


def test_an_unknown_board_is_the_one_problem_and_not_each_of_its_hexes():
    assert len(problems(toml('board = "huge"\nmarkers = "Z1"'))) == 1


def test_a_path_does_not_stand_still():
    assert "C5 and C5 are not neighbours" in problems(toml('roads = "C5 C5"'))[0]


def test_accents_are_written_as_they_are():
    assert 'name = "Città"' in write_toml(load(toml('name = "Città"')))
