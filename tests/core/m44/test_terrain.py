"""The terrain tables, each row checked by playing it."""

import pytest

from core.m44.events import FiguresLost, Rolled
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture, Tile
from core.m44.terrain import Terrain
from tests.core.m44.builder import ALLIES, AXIS, at, battle

KINDS = ("infantry", "armor", "artillery", "truck")
FOOT_ONLY = ("armor", "artillery", "truck")

# name: closed to, stops infantry, infantry may battle on entry, dice lost by infantry and armor against it,
# dice lost by armor firing out, blocks sight, flag
ROWS = [
    ("M-TER-1", "open", (), False, True, (0, 0), 0, False, False),
    ("M-TER-2", "forest", (), True, False, (1, 2), 0, True, False),
    ("M-TER-3", "hedgerow", (), True, False, (1, 2), 0, True, False),
    ("M-TER-4", "town", (), True, False, (1, 2), 2, True, False),
    ("M-TER-5", "hill", (), False, True, (1, 1), 0, True, False),
    ("M-TER-7", "cliff bluff", (), False, True, (1, 1), 0, True, False),
    ("M-TER-11, X-TER-4", "beach", (), False, True, (0, 0), 0, False, False),
    ("M-TER-12", "bunker", FOOT_ONLY, False, True, (1, 2), 0, True, True),
    ("M-TER-13", "hedgehog", FOOT_ONLY, False, True, (0, 0), 0, False, True),
    ("M-TER-14", "sandbags", (), False, True, (1, 1), 0, False, True),
    ("M-TER-15", "sea_wall", (), False, True, (1, 1), 0, False, True),
    ("M-TER-16", "wire", (), True, True, (0, 0), 0, False, False),
    ("T-ROAD-1", "road", (), False, True, (0, 0), 0, False, False),
    ("T-RAIL-1", "railway", (), False, True, (0, 0), 0, False, False),
    ("T-RAIL-3", "station", (), True, False, (1, 2), 2, True, False),
    ("X-TER-1", "palm_forest", (), True, False, (1, 2), 0, True, False),
    ("X-TER-2", "barracks factory lighthouse power_plant", (), True, False, (1, 2), 2, True, False),
    ("X-TER-7", "high_ground airfield", (), False, True, (0, 0), 0, False, False),
    ("X-TER-8", "church", (), True, False, (1, 2), 2, True, True),
    ("X-TER-9", "cemetery", (), False, True, (0, 0), 0, False, True),
    ("X-TER-10", "prison_camp", (), True, False, (1, 2), 2, True, True),
    ("X-TER-10", "labor_camp", (), True, False, (1, 2), 2, True, False),
    ("X-TER-11", "radar_station", (), True, True, (1, 2), 2, True, True),
    ("X-TER-12", "supply_depot", (), False, True, (0, 0), 0, True, False),
    ("X-TER-13, T-OPEN-16", "dam", FOOT_ONLY, False, True, (0, 0), 0, True, True),
    ("X-TER-14", "fortress", FOOT_ONLY, False, True, (1, 2), 0, True, True),
    ("X-TER-15", "field_bunker", FOOT_ONLY, False, True, (1, 2), 0, True, True),
    ("X-TER-16", "road_block", FOOT_ONLY, True, True, (1, 1), 0, False, True),
    ("X-TER-17", "dragons_teeth", FOOT_ONLY, True, True, (0, 0), 0, False, False),
    ("X-TER-18", "city_ruins", FOOT_ONLY, True, False, (1, 2), 0, True, True),
    ("X-TER-19", "ravine", FOOT_ONLY, False, True, (0, 0), 0, False, True),
    ("X-TER-20", "trenches", ("artillery",), True, True, (1, 1), 3, False, True),
    ("X-TER-21", "forested_hill", (), True, False, (1, 2), 0, True, False),
    ("X-TER-22", "hill_village", (), True, False, (1, 2), 2, True, False),
    ("X-TER-25, T-OPEN-16", "marsh rice_paddy", ("artillery",), True, True, (0, 0), 0, False, False),
    ("X-TER-25", "fish_pond", ("artillery",), True, False, (0, 0), 0, False, False),
    ("X-TER-26", "flooded_field", (), True, True, (0, 0), 0, False, False),
    ("X-TER-27", "ford", (), True, True, (0, 0), 1, False, False),
    ("X-TER-28", "stream", (), True, True, (0, 0), 0, False, False),
    ("X-TER-29", "frozen_river", (), False, True, (0, 0), 0, False, False),
    ("X-TER-31", "oasis", (), True, True, (1, 1), 0, True, True),
    ("X-TER-33", "ridge", (), True, True, (1, 1), 0, True, False),
    ("X-TER-35", "jungle", (), True, True, (1, 2), 0, True, False),
    ("X-TER-36", "hill_cave", FOOT_ONLY, False, True, (1, 1), 0, True, False),
    ("X-TER-38", "hospital", (), False, True, (0, 0), 0, True, False),
    ("X-TER-39", "headquarters", (), False, True, (0, 0), 0, True, False),
    ("X-TER-40", "pier", (), False, True, (0, 0), 0, False, False),
]


@pytest.mark.parametrize("row", ROWS, ids=[row[1] for row in ROWS])
def test_terrain_plays_as_its_row(row):
    _, names, closed, stops, entry, cover, out, blocks, flag = row
    for name in names.split():
        ground = {name: "G5"}
        assert (
            tuple(kind for kind in KINDS if "G5" not in battle(f"F5 {kind}", **ground).reach("F5")) == closed
        )
        table = battle("F5", **ground)
        assert ("H5" not in table.reach("F5"), table.may_battle_after("F5", "G5")) == (stops, entry)
        assert table.sees("F5", "H5") != blocks
        table = battle("F5, H5 armor, G4 artillery", "G5", dice="FAA", **ground)
        assert [3 - table.dice(origin, "G5") for origin in ("F5", "H5", "G4")] == [*cover, 0]
        assert table.do("/battle G4 G5").can("/choose hold") == flag
        table = battle("G4 artillery", "G5", dice="FFA", **ground).do("/battle G4 G5")
        assert table.can("/choose hold") == (name == "fortress")  # M-RET-6, X-TER-14
        assert 3 - battle("G5 armor", "H5", **ground).dice("G5", "H5") == out


@pytest.mark.parametrize(
    ("ground", "blocks"),
    [
        ({"river": "G5"}, False),  # M-TER-8, X-TER-5
        ({"river": "G5", "broken_bridge": "G5"}, False),  # X-TER-30
        ({"lake": "G5"}, False),  # X-TER-24
        ({"escarpment": "G5"}, True),  # X-TER-34
    ],
)
def test_impassable_terrain(ground, blocks):  # M-MOV-2, T-TER-1
    assert not any("G5" in battle(f"F5 {kind}", **ground).reach("F5") for kind in KINDS)
    assert battle(**ground).sees("F5", "H5") != blocks


@pytest.mark.parametrize("bridge", ["bridge", "pontoon"])
def test_a_bridge_cancels_the_river(bridge):  # M-TER-9, X-TER-6, M-TER-24
    table = battle("F5 armor", river="F6 G5 G4", **{bridge: "G5"})
    assert {"G5", "H5", "G6", "I5"} <= table.reach("F5")


def test_a_long_bridge_is_entered_only_along_its_line():  # M-TER-24
    ground = {"river": "F5 G5", "long_bridge": "F5 G5"}
    assert {"F5", "G5", "H5"} <= battle("E5 armor", **ground).reach("E5")
    assert battle("F4", **ground).refusal("/move F4 G5").rule == "M-TER-24"
    assert battle("G5 artillery", **ground).reach("G5") == {"F5", "H5"}


@pytest.mark.parametrize("face", ["winter", "desert"])
def test_hills_cover_only_from_below(face):  # M-TER-5, X-TER-3
    assert battle("E5", "G5", hill="E5 G5", face=face).dice("E5", "G5") == 2
    assert battle("E5", "G5", hill="G5", face=face).dice("E5", "G5") == 1
    assert battle("F5", "G5", forested_hill="F5", hill="G5", face=face).dice("F5", "G5") == 3  # X-TER-21


def test_a_steep_hill_costs_two_from_below():  # M-TER-6, M-MOV-1, M-MOV-5
    table = battle("F5, E3, G4 artillery", steep_hill="G5 F3")
    assert not table.may_battle_after("F5", "G5") and "H5" not in table.reach("F5")
    assert table.refusal("/move G4 G5").rule == "M-MOV-5"
    assert battle("F5", hill="F5", steep_hill="G5").may_battle_after("F5", "G5")


@pytest.mark.parametrize("name", ["cliff", "bluff"])
def test_sea_cliffs(name):  # M-TER-18, T-SEA-4
    ground = {"face": "beach", name: "F6"}
    assert not battle("G5", **ground).may_battle_after("G5", "F6")
    assert not battle("F6", **ground).may_battle_after("F6", "G5")
    assert battle("G5 armor", **ground).option("/move G5 F6").preview.path == (at("G6"), at("F6"))
    assert battle("G7 truck", **ground).can("/move G7 F6")
    assert battle("G5", "F6 1", dice="GG", **ground).do("/battle G5 F6").can("/advance") == (name == "bluff")
    pushed = battle("F6 armor", "G7", first=AXIS, dice="FI", **ground).do("/battle G7 F6")
    assert pushed.retreats() == {"F5", "G5"}


def test_the_ocean():  # M-TER-10, T-SEA-1, T-SEA-2
    table = battle("G1 armor, C2 armor", "C3", face="beach")
    assert table.reach("G1") == {"F1", "H1", "F2", "G2"}
    assert "D4" in table.reach("C2")
    assert table.refusal("/battle C2 C3").rule == "M-TER-10"
    assert not any(name[1] in "12" for name in battle("G4 armor", face="beach").reach("G4"))
    assert battle("C2", "C3", face="beach", first=AXIS).dice("C3", "C2") == 3
    assert battle("C2, C3", face="beach", card="dig-in").orderable() == {"C3"}


def test_the_beach_limits_a_move_to_two():  # M-TER-11, T-SEA-3
    assert battle("C4 armor", face="beach").refusal("/move C4 F4").rule == "M-TER-11"
    assert "F4" not in battle("C4", face="beach", card="infantry-assault").reach("C4")
    assert "F4" in battle("C4", face="beach", card="behind-enemy-lines").reach("C4")
    assert "G8" in battle("G5 armor", face="beach").reach("G5")


def test_hedgerows():  # M-TER-17
    assert battle("E5 armor", hedgerow="G5").refusal("/move E5 G5").rule == "M-TER-3"
    assert battle("G5 armor", hedgerow="G5").reach("G5") == {"F5", "H5", "F4", "G4", "F6", "G6"}


def test_out_of_a_hedgerow():  # E-11
    table = battle("G5 armor", "J5", hedgerow="G5").do("/move G5 H5")
    assert table.refusal("/move H5 I5").rule == "M-MOV-1"
    assert table.dice("H5", "J5") == 3


def test_a_bunker_shelters_its_owner_alone():  # E-8, M-TER-19
    bunker = [Fixture(at("G5"), Obstacle.BUNKER, AXIS)]
    table = battle("G5", "F5, H5 armor", fixtures=bunker, first=AXIS, dice="FAA")
    assert (table.dice("F5", "G5"), table.dice("H5", "G5")) == (3, 3)
    assert not table.do("/battle F5 G5").can("/choose hold")


def test_who_owns_what_starts_empty():  # M-TER-19
    def dice_after_entering(obstacle):
        table = battle("G3", "G6", first=AXIS, enemy_hand=["direct-from-hq"], **{obstacle: "G5"})
        return table.do("/move G6 G5", "/end", "/play direct-from-hq").dice("G3", "G5")

    assert (dice_after_entering("bunker"), dice_after_entering("sea_wall")) == (1, 2)


@pytest.mark.parametrize("bunker", ["bunker", "field_bunker"])
def test_guns_in_a_bunker_never_leave(bunker):  # M-TER-20, X-TER-15
    assert battle("G5 artillery", **{bunker: "G5"}).refusal("/move G5 H5").rule == "M-TER-20"
    assert battle("G4", "G5 artillery", dice="FF", **{bunker: "G5"}).do("/battle G4 G5").figures("G5") == 1


def test_sandbags_go_with_their_unit_and_sea_walls_stay():  # M-TER-21
    table = battle("C5, G4, J5", "G5 1", sandbags="C5 G5", sea_wall="J5", dice="GG")
    table.do("/move C5 D5", "/move J5 K5", "/battle G4 G5")
    assert [table.obstacles(name) for name in ("C5", "G5", "J5")] == [set(), set(), {"sea-wall"}]


def test_infantry_clears_wire_instead_of_battling():  # M-TER-22
    table = battle("F5, A5", "H5", wire="G5 C5").do("/move F5 G5", "/move A5 C5")
    assert table.dice("G5", "H5") == 2
    assert table.refusal("/act C5 clear-wire").rule == "M-BAT-2"
    assert table.do("/act G5 clear-wire").obstacles("G5") == set()
    assert table.refusal("/battle G5 H5").rule == "M-BAT-1"


def test_armor_drives_into_wire():  # E-10, M-TER-23
    table = battle("F5 armor", "H5 1", wire="G5", dice="GGG").do("/move F5 G5")
    assert (table.obstacles("G5"), table.reach("G5"), table.dice("G5", "H5")) == (set(), set(), 3)
    assert table.do("/battle G5 H5").options() == ["/end"]


def test_other_ways_of_meeting_wire():  # M-TER-23
    table = battle("G4", "G5 armor", wire="G6", dice="FII III", enemy_hand=["direct-from-hq"])
    assert table.do("/battle G4 G5", "/retreat G6").obstacles("G6") == {"wire"}
    assert table.do("/end", "/play direct-from-hq", "/battle G6 G4").obstacles("G6") == set()
    guns = battle("G5 artillery", "H5", wire="G5", dice="AAA")
    assert not guns.can("/act G5 clear-wire") and guns.do("/battle G5 H5").obstacles("G5") == {"wire"}


def test_a_fortress_ignores_any_number_of_flags():  # X-TER-14
    table = battle("G4 artillery", "G5", fortress="G5", dice="FFF").do("/battle G4 G5")
    assert table.option("/choose hold").preview.ignored == 3


def test_trenches_steady_only_infantry():  # X-TER-20
    assert not battle("G4", "G5 armor", trenches="G5", dice="FI").do("/battle G4 G5").can("/choose hold")


@pytest.mark.parametrize("name", ["mountain", "mountain_cave"])
def test_mountains(name):  # X-TER-23, X-TER-37, X-TER-42
    assert battle("F5", **{name: "G5"}).refusal("/move F5 G5").rule == "X-TER-42"
    assert battle("F5", hill="F5", **{name: "G5"}).can("/move F5 G5")
    assert not battle("F5 armor", hill="F5", **{name: "G5"}).can("/move F5 G5")
    assert battle("F5", "G5", hill="F5", **{name: "G5"}).dice("F5", "G5") == 1
    assert battle("F5", "G5", **{name: "F5 G5"}).dice("F5", "G5") == 3
    assert battle("G4 artillery", "G5", dice="FAA", **{name: "G5"}).do("/battle G4 G5").figures("G5") == 3
    guns = battle("A5 artillery", "H5", hill="B5", **{name: "A5"})
    assert (guns.reach("A5"), guns.dice("A5", "H5")) == (set(), 1)


@pytest.mark.parametrize("name", ["marsh", "flooded_field"])
def test_armor_bogs_down(name):  # X-TER-43, X-TER-26
    assert not battle("F5 armor", **{name: "G5"}).may_battle_after("F5", "G5")
    table = battle("G5 armor", "I5", **{name: "G5"})
    assert len(table.reach("G5")) == 6 and table.dice("G5", "I5") == 3
    assert table.do("/move G5 H5").refusal("/battle H5 I5").rule == "X-TER-43"
    table = battle("F5 armor", "G5 1, H5", dice="GGG", **{name: "G5"}).do("/battle F5 G5", "/advance")
    assert table.options() == ["/end"]


def test_flooded_fields():  # X-TER-44
    table = battle("C5 armor", flooded=True, roads="C5 D5 E5", high_ground="C6")
    assert table.reach("C5") == {"B5", "B4", "C4", "B6", "C6", "D5", "E5"}
    assert table.may_battle_after("C5", "C6") and not table.may_battle_after("C5", "B5")


def test_a_ford_hinders_everyone_and_takes_no_sandbags():  # X-TER-27
    assert battle("G5 artillery", "H5", river="G5", ford="G5").dice("G5", "H5") == 2
    assert battle("G5, A1", river="G5", ford="G5", card="dig-in").orderable() == {"A1"}


def test_a_soft_stop_still_allows_taking_ground():  # X-TER-28
    assert battle("F5", "H5 1", stream="G5", dice="GGG").do("/move F5 G5", "/battle G5 H5").can("/advance")


def test_thin_ice():  # X-TER-45
    table = battle("E5 armor", frozen_river="F5 G5", dice="SF SI")
    assert table.option("/move E5 H5").commits
    assert table.do("/move E5 H5").figures("H5") == 1
    drowned = battle("E5 armor 1", frozen_river="F5", dice="SS").do("/move E5 H5")
    assert (drowned.medals(AXIS), drowned.view().this_turn.tracks[0].path) == (1, (at("E5"), at("F5")))
    pushed = battle("G4", "G5", frozen_river="G6", dice="FAA SI").do("/battle G4 G5", "/retreat G6")
    assert [event.cause for event in pushed.seen(FiguresLost)] == ["ice"]
    assert not battle("E5", frozen_river="F5", card="behind-enemy-lines").do("/move E5 F5").seen(Rolled)
    assert not battle("E5", frozen_river="F5", bridge="F5").do("/move E5 F5").seen(Rolled)


def test_wadis():  # X-TER-32, X-TER-46
    wadi = [Tile(at(name), Terrain.WADI, course=(0, 3)) for name in ("F5", "G5", "H5")]
    assert battle("E5", tiles=wadi).can("/move E5 G5")
    assert battle("G4", tiles=wadi).refusal("/move G4 G5").rule == "X-TER-46"
    table = battle("G4, G3 armor, G7 artillery", "G5", tiles=wadi, dice="FA")
    assert [table.dice(origin, "G5") for origin in ("G4", "G3", "G7")] == [2, 0, 2]
    assert table.do("/battle G4 G5").figures("G5") == 3
    assert battle("F5", "H5", tiles=wadi).dice("F5", "H5") == 2
    assert battle("G5", "G7", tiles=wadi).refusal("/battle G5 G7").rule == "X-TER-46"


def test_a_ridge_stops_only_those_who_climb():  # X-TER-33
    assert battle("F5", ridge="F5 G5").can("/move F5 H5")


def test_jungle():  # X-TER-47
    assert not battle("E5 armor", jungle="G5").may_battle_after("E5", "G5")
    ground = {"jungle": "G5", "dice": "G"}
    assert battle("F5 armor", "G5 1, H5", **ground).do("/battle F5 G5", "/advance").can("/battle G5 H5")
    assert not battle("E5 armor", "G5 1", **ground).do("/move E5 F5", "/battle F5 G5").can("/advance")


def test_a_pier_is_not_entered_from_the_ocean():  # X-TER-40
    assert battle("G1", face="beach", pier="G2").refusal("/move G1 G2").rule == "X-TER-40"
    assert battle("G3", face="beach", pier="G2").can("/move G3 G2")


def test_caves():  # X-TER-48
    table = battle("F5, H5 armor", "G5 japanese", hill_cave="G5", dice="F")
    assert (table.dice("F5", "G5"), table.dice("H5", "G5")) == (1, 1)
    assert table.do("/battle F5 G5").figures("G5") == 4
    tunnel = battle("L3", "A9 japanese, A7", hill_cave="A9 A7 K3", first=AXIS)
    assert "K3" not in tunnel.reach("A7") and tunnel.do("/move A9 K3").can("/battle K3 L3")


@pytest.mark.parametrize(("dice", "sealed"), [("IAS", True), ("IAG", False)])
def test_sealing_a_cave(dice, sealed):  # X-TER-48
    assert not battle("G5", "H5", hill_cave="G5").can("/act G5 seal-cave")
    assert not battle("", "G5", hill_cave="G5", first=AXIS).can("/act G5 seal-cave")
    table = battle("G5", hill_cave="G5", dice=dice).do("/act G5 seal-cave")
    assert table.view().sealed_caves == (at("G5"),) * sealed
    assert table.view().active is ALLIES


def test_a_sealed_cave_is_a_plain_hill():  # X-TER-48
    table = battle("G5, E5 armor", hill_cave="G5", dice="SSS").do("/act G5 seal-cave").idle()
    assert table.do("/play assault-center", "/move G5 H5").can("/move E5 G5")


@pytest.mark.parametrize(
    ("bearing", "ends"),
    [(90, "F5 H5"), (30, "G6 F4"), (150, "F6 G4"), (270, "F5 H5"), (0, "F5 H5 G6 F4 F6 G4")],
)
def test_a_lone_section_of_a_long_bridge_lies_along_its_bearing(bearing, ends):  # M-TER-24
    table = battle("G5 artillery", fixtures=[Fixture(at("G5"), Obstacle.LONG_BRIDGE, bearing=bearing)])
    assert table.reach("G5") == set(ends.split())


def test_joined_sections_lie_along_each_other_whatever_their_bearing():  # M-TER-24
    sections = [Fixture(at(name), Obstacle.LONG_BRIDGE, bearing=30) for name in ("G5", "H5")]
    assert battle("G5 artillery", fixtures=sections).reach("G5") == {"F5", "H5"}


def test_only_a_wadi_is_bound_to_its_course():  # X-TER-46, X-TER-28
    assert len(battle("G5 artillery", tiles=[Tile(at("G5"), Terrain.STREAM, course=(0, 3))]).reach("G5")) == 6


def test_within_a_wadi_only_sandbags_cover():  # X-TER-46
    assert battle("F5", "G5", wadi="F5 G5", sandbags="G5").dice("F5", "G5") == 2
    assert battle("F5", "G5", wadi="F5 G5", hedgehog="G5").dice("F5", "G5") == 3
    assert battle("F5", "G5", wadi="F5", forest="G5").dice("F5", "G5") == 2


def test_a_mountain_lengthens_only_the_usual_guns():  # X-TER-42, X-UNI-3
    assert battle("A5 big-guns", "J5", mountain="A5").dice("A5", "J5") == 0


def test_a_crossing_cancels_only_water():  # M-TER-9
    assert battle("F5", "G5", forest="G5", bridge="G5").dice("F5", "G5") == 2
    assert battle("F5", lake="G5", bridge="G5").can("/move F5 G5")


def test_armor_that_takes_ground_out_of_a_marsh_gets_no_overrun():  # X-TER-43
    table = battle("F5 armor", "G5 1, H5", marsh="F5", dice="GGG").do("/battle F5 G5", "/advance")
    assert not table.can("/battle G5 H5")
