"""Roads, railways, trains, landing craft and boats."""

import pytest

from core.m44.scenario import Exit, Placement, Tile
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.builder import ALLIES, AXIS, ROAD, at, battle, hexes

TRACK = "A5 B5 C5 D5 E5 F5 G5 H5 I5"


@pytest.mark.parametrize(
    ("kind", "card", "and_battle", "longest"),
    [
        ("infantry", "direct-from-hq", 2, 3),
        ("special-forces", "direct-from-hq", 3, 3),
        ("infantry", "infantry-assault", 3, 4),
        ("infantry", "behind-enemy-lines", 4, 4),
        ("armor", "direct-from-hq", 4, 4),
        ("cavalry", "direct-from-hq", 4, 4),
        ("artillery", "direct-from-hq", 0, 2),
        ("artillery", "artillery-bombard", 0, 4),
        ("truck", "direct-from-hq", 0, 4),
    ],
)
def test_the_road_bonus(kind, card, and_battle, longest):  # T-ROAD-2, E-22
    table = battle(f"A5 {kind}", roads=ROAD, card=card)
    along = [name for name in ROAD.split() if name in table.reach("A5")]
    assert along == ROAD.split()[1 : longest + 1]
    assert [name for name in along if table.may_battle_after("A5", name)] == along[:and_battle]


def test_who_gets_the_extra_hex():  # E-21, T-ROAD-3
    assert battle("A5 armor", roads=ROAD).can("/move A5 E5")
    assert not battle("A4 armor", roads=ROAD).can("/move A4 E5")
    assert not battle("A5 armor", roads=ROAD).can("/move A5 D4")
    assert not battle("A5 armor", roads=["A5 B5 C5", "D5 E5 F5"]).can("/move A5 E5")
    one_way = [Tile(at("C5"), Terrain.ROAD, road=(3, 1))]
    assert not battle("A5 armor", roads=ROAD, tiles=one_way).can("/move A5 E5")


def test_a_road_over_a_hill_is_still_a_hill():  # T-ROAD-1
    assert battle("A5 armor", roads=ROAD, hill="C5").can("/move A5 E5")
    assert battle("B5", "C5", roads=ROAD, hill="C5").dice("B5", "C5") == 2


def test_obstacles_on_a_road_and_exits_from_it():  # T-ROAD-5
    assert not battle("A5 armor", roads=ROAD, road_block="C5").can("/move A5 E5")
    assert not battle("A5 armor, C5", roads=ROAD).can("/move A5 E5")
    gate = (Exit(ALLIES, hexes("D5")),)
    assert battle("A5 armor", roads=ROAD, exits=gate).can("/act A5 exit")
    assert not battle("A5 armor", exits=gate).can("/act A5 exit")


def test_railways_stop_vehicles_at_every_hex():  # T-RAIL-1, T-RAIL-4
    assert battle("C5 armor", rails=TRACK).option("/move C5 E5").preview.path != hexes("D5 E5")
    assert not battle("C5 armor", rails=TRACK).can("/move C5 F5")
    table = battle("C4 armor", "C6 1, C7", rails=TRACK, dice="GAA").do(
        "/move C4 C5", "/battle C5 C6", "/advance"
    )
    assert table.can("/battle C6 C7")


def test_a_level_crossing():  # T-RAIL-5
    ground = {"roads": ROAD, "rails": "C7 C6 D5 D4", "level_crossing": "D5"}
    assert battle("B5 truck", **ground).can("/move B5 F5")
    assert battle("C4 armor", **ground).can("/move C4 E7")
    assert not battle("C4 truck", **ground).can("/move C4 D6")
    assert battle("C6 supply-train car=C7", **ground).can("/move C6 D4")


def test_a_train_fills_two_hexes_and_answers_to_both_sections():  # T-TRN-1, T-TRN-2
    train = "E5 supply-train car=D5"
    assert not battle(train, rails=TRACK).sees("C6", "D4") and not battle(train, rails=TRACK).sees("D6", "E4")
    for card in ("probe-left", "probe-center"):
        assert battle(train, rails=TRACK, card=card).orderable() == {"E5"}
    assert battle(f"{train}, A1 artillery", rails=TRACK, card="artillery-bombard").orderable() == {"A1"}


def test_a_train_runs_both_ways():  # T-TRN-3
    ground = {"rails": TRACK, "station": "F5", "river": "B5", "railway_bridge": "B5"}
    assert battle("E5 supply-train car=D5", **ground).reach("E5") == {"A5", "B5", "C5", "F5", "G5", "H5"}
    assert battle("E5 supply-train car=D5", "G5", **ground).reach("E5") == {"A5", "B5", "C5", "F5"}
    assert battle("E5 supply-train car=D5", **ground).do("/move E5 H5").unit("H5").hexes == hexes("H5 G5")
    backed = battle("E5 supply-train car=D5", **ground).do("/move E5 B5")
    assert backed.unit("B5").hexes == hexes("C5 B5")
    assert backed.view().this_turn.tracks[0].path == hexes("E5 D5 C5")


def shelled(dice, train="E5 supply-train car=D5", target="D5", **position):
    return battle(train, "D4 artillery", rails=TRACK, first=AXIS, dice=dice, **position).do(
        f"/battle D4 {target}"
    )


def test_hits_on_a_train_are_pooled():  # T-TRN-4
    assert shelled("IAS").figures("E5") == 4
    table = shelled("GGG")
    assert (table.figures("E5"), table.figures("D5"), table.medals(AXIS)) == (1, 0, 0)
    assert shelled("GSS", "E5 supply-train 1/4", "E5").medals(AXIS) == 1
    assert shelled("GGG", "E5 supply-train", "E5").figures("E5") == 1
    assert (
        battle("E5 supply-train", card="air-power", first=AXIS, dice="S").do("/choose E5").figures("E5") == 3
    )


def test_a_train_backs_away():  # T-TRN-5
    table = shelled("FFS")
    assert table.retreats() == {"C5", "B5"}
    assert table.do("/retreat C5").unit("C5").hexes == hexes("D5 C5")
    assert shelled("FFF", "E5 supply-train car=D5, C5").figures("E5") == 2
    assert battle("E5 supply-train 3/4", card="medics-and-mechanics").options() == ["/end"]


def test_a_lone_locomotive_backs_toward_its_own_side():  # T-TRN-5
    table = battle("G5 supply-train", "H5", rails="G7 G6 G5 F4 F3", first=AXIS, dice="FFS").do(
        "/battle H5 G5"
    )
    assert table.retreats() == {"F4", "F3"}


def test_a_supply_train_unloads_at_a_station():  # T-TRN-6
    riders = (Recruit(), Recruit(UnitType.ARMOR))
    train = Placement(at("E5"), ALLIES, UnitType.SUPPLY_TRAIN, car=at("D5"), passengers=riders)
    position = {"units": [train], "rails": TRACK, "station": "G5", "bunker": "G6"}
    assert battle("", "H6", **position).refusal("/battle E5 H6").rule == "T-TRN-6"
    assert battle("", "H6", **position).do("/move E5 H5").asked != "unload"
    table = battle("", "H6", **position).do("/move E5 G5")
    assert not table.can("/choose G6")
    table.do("/choose G4", "/choose G6")
    assert (table.unit("G4").type, table.unit("G6").type, table.options()) == ("armor", "infantry", ["/end"])
    wrecked = shelled("GGG", "", units=[train])
    assert (wrecked.unit("E5").passengers, wrecked.medals(AXIS)) == (riders[:1], 0)


def test_an_armored_train_fires_from_its_car():  # T-TRN-7
    table = battle("E5 armored-train car=D5", "K5", rails=TRACK)
    assert table.dice("E5", "K5") == 0 and table.has_target("/move E5 F5")
    assert table.do("/move E5 H5").dice("H5", "K5") == 2
    assert battle("E5 armored-train 1/4", "G5", rails=TRACK).dice("E5", "G5") == 0


def test_a_craft_is_ordered_as_its_passenger():  # T-LC-1
    assert battle("G1 armor aboard, A1 aboard", face="beach", card="armor-assault").orderable() == {"G1"}


def test_a_craft_sails_two_hexes():  # T-LC-2
    table = battle("G1 aboard", face="beach", hedgehog="F2", card="infantry-assault")
    assert table.reach("G1") == {"E1", "F1", "H1", "I1", "E2", "G2", "H2", "G3", "H3"}
    assert "G4" not in battle("G2 aboard", face="beach").reach("G2")


@pytest.mark.parametrize(("to", "lands"), [("G3", True), ("G2", True), ("I1", False)])
def test_a_craft_lands_its_passenger(to, lands):  # T-LC-3
    table = battle("G1 aboard", "G4", face="beach", card="behind-enemy-lines").do(f"/move G1 {to}")
    assert (table.unit(to).aboard, table.options()) == (not lands, ["/end"])


def test_trucks_do_not_resupply_on_landing():  # T-LC-3
    assert (
        battle("G1 truck aboard, G4 3/4", face="beach").do("/move G1 G3").refusal("/resupply G3 G4 1").rule
        == "T-LC-3"
    )


def test_a_passenger_is_a_target_and_no_more():  # T-LC-4
    assert battle("G2 aboard", "G3", face="beach").refusal("/battle G2 G3").rule == "T-LC-4"
    table = battle("G2 armor 2 aboard", "G3", face="beach", first=AXIS, dice="AAI").do("/battle G3 G2")
    assert (table.figures("G2"), table.medals(AXIS)) == (0, 1)


RIVER = "D5 E5 F5 G5 H5"


def test_boats_follow_a_river_one_hex_a_turn():  # T-BOAT-1
    assert battle("E4 boats", river=RIVER).reach("E4") >= {"E5", "F5"}
    assert "E6" not in battle("E4 boats", river=RIVER).reach("E4")
    assert battle("E5 boats", river=RIVER).option("/move E5 F5").preview.path == hexes("F5")
    assert "G5" not in battle("E5 boats", river=RIVER).reach("E5")
    assert battle("E5 boats", river=RIVER, bridge="F5").option("/move E5 F5").preview.path != hexes("F5")


def test_fighting_from_boats():  # T-BOAT-2
    assert battle("E5 boats", "E6", river=RIVER).dice("E5", "E6") == 2
    assert (
        battle("E5 boats", "E6", river=RIVER, first=AXIS, dice="FFA").do("/battle E6 E5").figures("E5") == 2
    )


def test_boats_are_left_on_the_far_bank():  # T-BOAT-3
    assert not battle("E5 boats", river=RIVER).do("/move E5 E6").unit("E6").boats
    assert battle("E4 boats", river=RIVER, bridge="E5").do("/move E4 D6").unit("D6").boats


def test_a_bridge_is_a_road_only_where_a_road_points_into_it():  # T-ROAD-4
    def reach(way):
        road = [Tile(at("B5"), Terrain.ROAD, road=(0,)), Tile(at("C5"), Terrain.ROAD, road=(3, way))]
        return battle("B5 artillery", tiles=road, bridge="C6", river="C6").reach("B5")

    assert "C6" in reach(1) and "C6" not in reach(4)


@pytest.mark.parametrize("link", ["station", "railway_bridge", "level_crossing"])
def test_track_runs_through_whatever_it_points_into(link):  # T-TRN-3, T-RAIL-5
    track = [Tile(at(name), Terrain.RAILWAY, rail=(0, 3)) for name in ("C5", "D5", "F5")]
    assert battle("D5 supply-train car=C5", tiles=track, **{link: "E5"}).reach("D5") == {"E5", "F5"}


def test_a_train_keeps_its_car_until_the_third_hit():  # T-TRN-4
    table = battle("E6", "E5 supply-train car=D5", rails=ROAD, dice="GGA").do("/battle E6 E5")
    assert table.figures("D5") == 2


def test_a_craft_does_not_retreat_onto_land():  # T-LC-5
    table = battle("G3", "G2 aboard", face="beach", dice="FAA").do("/battle G3 G2")
    assert table.figures("G2") == 3


@pytest.mark.parametrize(
    ("rear", "track", "back"),
    [(0, "F5 G5 G6", "G6"), (0, "F5 G5 G4", "G4"), (3, "H5 G5 F4", "F4"), (5, "F6 G5 H5", "H5")],
)
def test_a_lone_locomotive_backs_round_a_curve(rear, track, back):  # T-TRN-5
    engine = Placement(at("G5"), AXIS, UnitType.SUPPLY_TRAIN, rear=rear)
    table = battle(units=[engine], rails=track, card="barrage", dice="FAAA").do("/choose G5")
    assert table.figures(back) == 4


@pytest.mark.parametrize("track", ["F6 G5 G4", "G6 G5 F4"])
def test_each_sides_lone_locomotive_has_its_back_to_its_own_baseline(track):  # T-TRN-5
    top, _, bottom = track.split()
    strike = {"rails": track, "card": "barrage", "dice": "FAAA"}
    assert battle("", "G5 supply-train", **strike).do("/choose G5").figures(top) == 4
    assert battle("G5 supply-train", first=AXIS, **strike).do("/choose G5").figures(bottom) == 4


@pytest.mark.parametrize("train", ["E5 supply-train car=D5", "D5 supply-train car=E5"])
def test_a_train_is_counted_once(train):  # T-TRN-1
    table = battle(train, rails=ROAD, reserves=False, card="barrage")
    assert len(table.view().units) == len(table.state.forces(ALLIES)) == 1


@pytest.mark.parametrize("unit", ["slow-armor", "truck"])
def test_track_over_other_ground_still_stops_vehicles(unit):  # T-RAIL-1, T-TER-6
    assert not battle(f"C5 {unit}", rails="D5 E5", hill="D5").can("/move C5 E5")
    assert battle(f"C5 {unit}", hill="D5").can("/move C5 E5")
