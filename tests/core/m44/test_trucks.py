"""The supply truck: every worked example, and the rules that they do not reach."""

import pytest

from core.m44.events import Battled, MedalsChanged
from core.m44.scenario import Exit, Minefield, Objective
from core.m44.special_rules import Demolition
from tests.core.m44.builder import ALLIES, AXIS, ROAD, at, battle, hexes


def attacked(allies, dice, tally=0, attacker="H5", **position):
    table = battle(allies, attacker, first=AXIS, dice=dice, **position)
    table.state.armies[AXIS].truck_tally = tally
    return table.do(f"/battle {attacker[:2]} {allies[:2]}")


@pytest.mark.parametrize("figures", [1, 2, 3])
def test_the_scenario_sets_the_figures(figures):  # T-UNI-1, T-UNI-2
    truck = battle(f"C3 truck {figures}").unit("C3")
    assert (truck.figures, truck.strength) == (figures, figures)


def test_a_truck_moves_two():  # T-EX-1, T-MOV-1
    table = battle("C3 truck")
    assert table.can("/move C3 E3") and "3 hexes away" in str(table.refusal("/move C3 F3"))


def test_or_four_by_road():  # T-EX-2, T-MOV-2, E-24
    table = battle("B5 truck", roads=ROAD)
    assert table.can("/move B5 F5") and table.refusal("/move B5 G5").rule == "T-MOV-2"


def test_it_must_begin_on_the_road():  # T-EX-3
    table = battle("B4 truck", roads=ROAD)
    assert table.can("/move B4 D5") and not table.can("/move B4 E5")


def test_it_must_end_on_the_road():  # T-EX-4
    assert not battle("B5 truck", roads=ROAD).can("/move B5 D4")


def test_infantry_assault():  # T-EX-5, T-CARD-1, T-OPEN-13
    table = battle("A5 truck, F4 3/4", roads=ROAD, card="infantry-assault").do("/choose left")
    assert [table.can(f"/move A5 {to}") for to in ("F5", "G5", "C3")] == [True, False, True]
    assert table.do("/move A5 F5").can("/resupply F5 F4 1")


def test_infantry_assault_gives_no_battle():  # T-CARD-2
    table = battle("E5 truck", "H5", card="infantry-assault").do("/move E5 G5")
    assert table.refusal("/battle G5 H5").rule == "T-BAT-1"


def test_a_road_bridge():  # T-EX-6, T-ROAD-4
    assert battle("B5 truck", roads=ROAD, river="D5", bridge="D5").can("/move B5 F5")
    assert battle("B5 truck", roads=ROAD, river="D5 E5", pontoon="D5 E5").can("/move B5 F5")
    for gap in ({"town": "D5"}, {"river": "D5", "ford": "D5"}, {"river": "D5", "railway_bridge": "D5"}):
        assert not battle("D5 truck", roads=ROAD, **gap).can("/move D5 G5")


def test_wire_on_the_road():  # T-EX-7, T-ROAD-5, T-TER-5
    table = battle("B5 truck", roads=ROAD, wire="C5")
    assert not table.can("/move B5 D5")
    assert table.do("/move B5 C5").refusal("/act C5 clear-wire").rule == "T-TER-5"
    assert table.obstacles("C5") == {"wire"}


@pytest.mark.parametrize("ground", [{"railway": "D3"}, {"river": "D3", "railway_bridge": "D3"}])
def test_a_railway_stops_trucks(ground):  # T-EX-8, T-TER-6, T-TER-7, T-RAIL-2
    table = battle("C3 truck", **ground)
    assert table.can("/move C3 D3") and not table.can("/move C3 E3")
    assert battle("C3", **ground).can("/move C3 E3")


def test_what_is_closed_to_vehicles():  # T-EX-9, T-TER-2
    assert battle("C3 truck", bunker="D3", hedgehog="B3", marsh="C4").reach("C3") & {"D3", "B3", "C4"} == {
        "C4"
    }


@pytest.mark.parametrize("name", ["cliff", "bluff"])
def test_no_way_up_a_cliff(name):  # T-EX-10, T-TER-4, T-OPEN-17
    ground = {"face": "beach", name: "E6 F6 G6"}
    assert battle("G5 truck", **ground).refusal("/move G5 F6").rule == "T-TER-4"
    assert battle("G5", **ground).can("/move G5 F6")
    assert not battle("F6 truck", **ground).can("/move F6 G5")
    assert attacked("F6 truck 2", "FA", attacker="G7", **ground).figures("F6") == 1
    assert not battle("G2 truck", face="beach", **{name: "G3"}).can("/move G2 G3")


def test_a_railway_does_not_stop_a_retreat():  # T-OPEN-17
    assert attacked("G5 truck 2", "FFA", railway="F4 G4").retreats() == {"F3", "G3", "H3"}


def test_trucks_obey_infantrys_other_limits():  # T-OPEN-16
    table = battle("C3 truck", forest="D3", hedgerow="A3", steep_hill="C4")
    assert table.reach("C3") & {"D3", "E3", "A3", "C4", "D5"} == {"D3", "C4"}


def test_refusals_cite_the_truck_sheet():
    table = battle("C3 truck", bunker="D3", river="B3")
    rules = [table.refusal(f"/move C3 {to}").rule for to in ("F3", "D3", "B3")]
    assert rules == ["T-MOV-1", "T-TER-2", "M-TER-8"]
    assert battle("C3 truck 1/2", card="medics-and-mechanics").refusal("/order C3").rule == "T-CARD-9"
    table = battle("G5 truck 3, H5 2/4, G6", "G7", dice="SSS").do("/resupply G5 H5 1", "/battle G6 G7")
    assert table.refusal("/resupply G5 H5 1").rule == "T-OPEN-4"


def test_a_truck_never_battles():  # T-EX-11, T-BAT-1, T-BAT-2
    table = battle("G5 truck, F5 3/4", "H5")
    assert table.refusal("/battle G5 H5").rule == "T-BAT-1"
    assert table.can("/resupply G5 F5 1")


def test_hit_as_infantry():  # T-EX-12, T-TGT-1, T-TGT-2, T-MED-2
    table = attacked("G5 truck 3", "IAS")
    assert (table.figures("G5"), table.tally(), table.medals(AXIS)) == (2, 1, 0)


def test_a_dead_truck_unit_is_no_medal():  # T-EX-13, T-MED-1, T-OPEN-23, T-OPEN-18
    table = attacked("G5 truck 2", "IIG")
    assert (table.figures("G5"), table.tally(), table.medals(AXIS)) == (0, 2, 0)
    assert table.can("/advance")


def test_armor_destroys_two_figures():  # E-23
    table = attacked("G5 truck 2", "IGA", attacker="H5 armor")
    assert (table.figures("G5"), table.tally(), table.seen(MedalsChanged)) == (0, 2, [])


def test_the_third_figure_is_a_medal():  # T-EX-14, T-MED-3, T-OPEN-22
    table = attacked("G5 truck 3", "IGS", tally=2)
    assert (table.figures("G5"), table.medals(AXIS), table.tally()) == (1, 1, 1)


def test_a_blocked_retreat_can_win_the_battle():  # T-EX-15, T-OPEN-24
    table = attacked("G1 truck 2", "FSA", tally=2, attacker="G2", medals=1)
    assert (table.figures("G1"), table.winner) == (1, "axis")


def test_every_other_loss_counts_too():  # T-OPEN-24
    mines = (Minefield(at("D3"), AXIS, strength=1),)
    assert battle("C3 truck 2", minefields=mines, dice="I").do("/move C3 D3").tally() == 1
    assert battle("C3 truck 2", frozen_river="D3", dice="SS").do("/move C3 D3").tally() == 2
    charge = (Demolition(AXIS, at("G5")),)
    table = battle("G5 truck 2", river="G5", bridge="G5", demolitions=charge, card="probe-center", first=AXIS)
    assert (table.do("/act G5 blow-bridge").tally(), table.medals(AXIS)) == (2, 0)


def test_no_retreat_into_the_sea():  # T-EX-16, T-TER-3
    table = attacked("G3 truck 2", "FAA", attacker="G4", face="beach")
    assert (table.figures("G3"), table.tally()) == (1, 1)


def test_unless_aboard_a_landing_craft():  # T-EX-17, T-LC-5
    table = attacked("G2 truck 2 aboard", "FAA", attacker="G5 armor", face="beach", size="breakthrough")
    assert table.retreats() == {"G1", "H1"}
    assert (table.do("/retreat H1").figures("H1"), table.unit("H1").aboard) == (2, True)


def test_no_retreat_onto_a_hedgehog():  # T-EX-18
    table = attacked("G5 truck 2, G4", "FAA", hedgehog="F4")
    assert (table.figures("G5"), table.tally()) == (1, 1)


def test_resupplying_an_unordered_unit():  # T-EX-19, T-RES-10, T-OPEN-2, T-MED-4, T-MED-5, T-RES-14
    table = battle("I5 truck 2, J5 2/4", card="recon-center")
    preview = table.option("/resupply I5 J5 1").preview
    assert (preview.truck_figures, preview.unit_figures) == (1, 3)
    table.do("/resupply I5 J5 1")
    assert (table.figures("J5"), table.figures("I5"), table.tally(), table.medals(AXIS)) == (3, 1, 0, 0)


def test_never_above_starting_strength():  # T-EX-20, T-RES-11, T-RES-2
    table = battle("G5 truck 3, H5 armor 2/3, F5 infantry 3")
    assert table.refusal("/resupply G5 H5 2").rule == "T-RES-11"
    assert table.refusal("/resupply G5 F5 1").rule == "T-RES-2"
    assert table.do("/resupply G5 H5 1").figures("H5") == 3


def test_several_receivers_and_none_may_battle():  # T-EX-21, T-RES-12, T-RES-13, T-OPEN-9
    table = battle("G5 truck 3, H5 2/4, F5 artillery 1/2", "I5").do("/resupply G5 H5 2", "/resupply G5 F5 1")
    assert [table.figures(name) for name in ("H5", "F5", "G5")] == [4, 2, 0]
    assert (table.tally(), table.medals(AXIS)) == (0, 0)
    assert table.refusal("/battle H5 I5").rule == table.refusal("/battle F5 I5").rule == "T-RES-13"


def test_both_may_move_first():  # T-EX-22, T-RES-7, T-RES-8, T-OPEN-7
    table = battle("C3 truck 2, H3 1/4").do("/move H3 F3")
    assert table.has_target("/move C3 E3")
    assert table.do("/move C3 E3", "/resupply E3 F3 2").figures("F3") == 3


def test_resupply_belongs_to_the_battle_step():  # T-RES-9
    table = battle("G5 truck 2, H5 3/4, A1").do("/resupply G5 H5 1")
    assert table.refusal("/move A1 B1").rule == "M-TRN-3"


def test_not_after_a_battle():  # T-EX-23, T-OPEN-3
    table = battle("G5 truck, H5 3/4", "I5", dice="AAA").do("/battle H5 I5")
    assert table.refusal("/resupply G5 H5 1").rule == "T-OPEN-3"


def test_nor_after_an_ambush_or_a_chore():  # T-OPEN-3
    table = battle("G4 truck, H5 3/4", "I5", enemy_hand=["ambush"], dice="FAA")
    assert table.do("/battle H5 I5", "/play ambush").refusal("/resupply G4 H4 1").rule == "T-OPEN-3"
    assert not battle("G5 truck, H5 3/4", wire="H5").do("/act H5 clear-wire").can("/resupply G5 H5 1")
    assert not battle("G5 truck, H5 3/4", wire="H5").do("/resupply G5 H5 1").can("/act H5 clear-wire")


def test_the_truck_must_be_ordered():  # T-EX-24, T-OPEN-1
    table = battle("G5 truck, H5 3/4", card="recon-center").do("/order H5")
    assert table.refusal("/resupply G5 H5 1").rule == "M-ORD-1"


def test_only_an_adjacent_friend():  # T-EX-25, T-RES-1
    table = battle("G5 truck, I5 3/4", "F5 3/4")
    assert table.refusal("/resupply G5 I5 1").rule == table.refusal("/resupply G5 F5 1").rule == "T-RES-1"


def test_who_is_never_resupplied():  # T-EX-26, T-RES-4, T-RES-5, T-RES-6, T-OPEN-7
    units = "G3 truck 3, F3 sniper, G4 supply-train 3/4, G2 2/4 aboard, F2 destroyer 2/3, H3 tiger"
    table = battle(units, face="beach", card="assault-center")
    rules = [table.refusal(f"/resupply G3 {name} 1").rule for name in ("F3", "G4", "G2", "F2", "H3")]
    assert rules == ["T-RES-4", "T-RES-5", "T-RES-6", "T-OPEN-7", "T-RES-4"]


def test_the_last_figure_gives_up_an_objective():  # T-EX-27, T-OPEN-9, T-OPEN-19
    table = battle("G5 truck 1, H5 3/4", objectives=(Objective(hexes("G5"), ALLIES),), sandbags="G5")
    assert table.medals() == 1
    table.do("/resupply G5 H5 1")
    assert (table.figures("H5"), table.figures("G5"), table.medals(), table.obstacles("G5")) == (
        4,
        0,
        0,
        set(),
    )


def test_cavalry_from_a_forest():  # T-EX-28, T-RES-3, T-OPEN-5
    table = battle("C3 truck, E3 cavalry 3/4", forest="D3").do("/move C3 D3", "/resupply D3 E3 1")
    assert table.figures("E3") == 4


def test_little_else_prevents_resupply():  # T-OPEN-5
    assert battle("G2 truck, G3 3/4", "H3", face="beach", bunker="G3").can("/resupply G2 G3 1")
    assert battle("G2 truck aboard, G3 3/4", face="beach").refusal("/resupply G2 G3 1").rule == "T-LC-4"


def test_a_truck_finishes_before_the_next_unit_acts():  # T-OPEN-4
    table = battle("G5 truck 3, H5 2/4, F5 2/4, A5", "C5", dice="AA AA")
    assert not table.option("/resupply G5 H5 1").commits
    assert table.do("/resupply G5 H5 1").can("/resupply G5 F5 2")
    assert not table.do("/battle A5 C5").can("/resupply G5 F5 1")
    assert battle("G5 truck 3, H5 2/4, A5", "C5", dice="AA").do("/battle A5 C5").can("/resupply G5 H5 2")


def test_several_trucks_one_receiver():  # T-OPEN-6
    table = battle("F5 truck 2, H5 truck 2, G5 1/4").do("/resupply F5 G5 2")
    assert table.options(verb="resupply") == ["/resupply H5 G5 1"]


def test_truck_to_truck():  # T-OPEN-8
    table = attacked("G5 truck 3, F5 truck 2/3", "IAA", enemy_hand=["direct-from-hq"])
    table.do("/end", "/play direct-from-hq")
    assert table.refusal("/resupply G5 G5 1").rule == "T-RES-1"
    assert (table.do("/resupply F5 G5 1").figures("G5"), table.tally()) == (3, 1)


def test_a_resupplied_unit_may_ambush_later():  # T-OPEN-10
    table = battle("G5 truck, H5 3/4", "I5", hand=["ambush"], standing={"ambush": "ask"})
    assert table.do("/resupply G5 H5 1", "/end", "/play assault-center", "/battle I5 H5").can("/play ambush")


def test_resupply_can_be_switched_off():  # T-OPEN-11
    assert battle("G5 truck, H5 3/4", no_resupply=True).refusal("/resupply G5 H5 1").rule == "T-OPEN-11"


@pytest.mark.parametrize(
    "card",
    ["probe-center", "general-advance", "direct-from-hq", "move-out", "armor-assault", "artillery-bombard"],
)
def test_cards_that_order_trucks(card):  # T-OPEN-12, T-CARD-3
    assert battle("G5 truck, H5 3/4", card=card).do("/order G5").can("/resupply G5 H5 1")


@pytest.mark.parametrize(("dice", "orderable"), [("IFGG", {"G5"}), ("AFGG", {"H5"}), ("SFGG", {"G5", "H5"})])
def test_their_finest_hour(dice, orderable):  # T-EX-29, T-CARD-10, T-CARD-11
    table = battle("G5 truck, H5 armor 2/3", "F5", card="their-finest-hour", dice=dice)
    assert table.orderable() == orderable
    if "G5" in orderable:
        assert table.do("/order G5").can("/resupply G5 H5 1") and not table.can("/battle G5 F5")


@pytest.mark.parametrize(
    ("card", "enemy", "rule"),
    [
        ("close-assault", "H5", "T-CARD-5"),
        ("firefight", "I5", "T-CARD-6"),
        ("behind-enemy-lines", "I5", "T-CARD-7"),
        ("dig-in", "I5", "T-CARD-8"),
        ("medics-and-mechanics", "I5", "T-CARD-9"),
    ],
)
def test_cards_that_do_not(card, enemy, rule):  # T-EX-30
    assert battle("G5 truck 1/2, G4 3/4", enemy, card=card).refusal("/order G5").rule == rule
    assert battle("G5 truck 1/2, G4 3/4", enemy, card="move-out").can("/order G5")


def test_trucks_cannot_ambush():  # T-EX-31, T-CARD-4
    table = attacked("G5 truck 2", "AAA", enemy_hand=["ambush"])
    assert "trucks cannot" in str(table.refusal("@allies /play ambush"))
    assert "ambush" in table.hand() and [roll.kind for roll in table.seen(Battled)] == ["battle"]


def test_trucks_and_the_fallback():  # T-EX-32, T-OPEN-14
    expected = {"dig-in": "H5", "behind-enemy-lines": "H5", "move-out": "G5", "infantry-assault": "G5"}
    for card, name in expected.items():
        assert battle("G5 truck, H5 armor", card=card).orderable() == {name}


def test_a_copied_infantry_assault():  # T-EX-33, T-OPEN-15
    table = battle(
        "K3 truck, C3 truck", "K9", card="infantry-assault", first=AXIS, enemy_hand=["counter-attack"]
    )
    assert table.do("/end", "/play counter-attack").orderable() == {"K3"}
    assert table.can("/move K3 H3")


@pytest.mark.parametrize(("card", "dice"), [("air-power", "S"), ("barrage", "SSAI")])
def test_air_power_and_barrage(card, dice):  # T-EX-34, T-OPEN-25
    table = battle("G5 truck 2", forest="G5", card=card, first=AXIS, dice=dice).do("/choose G5")
    assert (table.figures("G5"), table.tally()) == (1, 1)


def test_a_truck_is_an_adjacent_enemy_with_cover():  # T-EX-35, T-OPEN-19, T-OPEN-26
    table = battle("G5 truck, J5", "H5 armor", forest="G5", first=AXIS)
    assert (table.options(verb="battle"), table.dice("H5", "G5")) == (["/battle H5 G5"], 1)
    assert not battle("G5 truck").sees("F5", "H5")
    assert attacked("G5 truck", "FA", sandbags="G5").retreats() == {"hold", "F4", "G4"}


@pytest.mark.parametrize("ground", [{"hospital": "G5"}, {"oasis": "G5"}])
def test_trucks_never_recover(ground):  # T-EX-36, T-ACT-3, T-ACT-4
    rules = {"hospital_recovery": True, "oasis_recovery": True}
    assert battle("G5 truck 1/2", **ground, **rules).refusal("/act G5 recover").rule == "T-ACT-3"
    assert battle("G5 1/2", **ground, **rules).can("/act G5 recover")


@pytest.mark.parametrize(("by_figure", "medals"), [(False, 1), (True, 3)])
def test_exiting(by_figure, medals):  # T-OPEN-20
    table = battle("G8 truck 3", exits=(Exit(ALLIES, hexes("G9")),), truck_exit_counts_figures=by_figure)
    assert (table.do("/act G8 exit").medals(), table.tally()) == (medals, 0)


def test_on_the_move():  # T-OPEN-21
    units = "D5 truck 2, E5 2/4, G5 truck"
    table = battle(units, size="breakthrough", card="probe-center").do("/order D5", "/pass")
    assert table.refusal("/resupply D5 E5 1").rule == "X-BRK-3"
    table = battle("F5 truck 2, C5 2/4", size="breakthrough", card="probe-center").do("/move C5 E5")
    assert table.can("/resupply F5 E5 2")


def test_nation_rules():  # T-OPEN-27
    assert len(attacked("G5 truck 2 british", "IAA", british=True).seen(Battled)) == 1
    assert battle("G4", "G5 truck japanese", dice="FAA").do("/battle G4 G5").retreats() == {"F6", "G6"}
    italian = {"italian": True, "italian_high_command": True}
    assert "G8" in battle("G4", "G5 truck italian", dice="FAA", **italian).do("/battle G4 G5").retreats()
    assert len(battle("G4", "G5 truck italian", dice="IAA", **italian).do("/battle G4 G5").hand(AXIS)) == 6
    assert battle("G5 truck, H5 truck", card="recon-center", marines=True).do("/order G5").can("/order H5")


def test_half_tracks_have_their_own_tally():  # T-OPEN-28, X-UNI-17
    table = attacked("G5 half-track 2", "AGI", tally=2)
    assert (table.tally(), table.view().standings[AXIS].half_track_tally, table.medals(AXIS)) == (2, 2, 0)
    assert attacked("G5 half-track 3", "AGA").medals(AXIS) == 1


def test_half_tracks_resupply_or_battle():  # X-UNI-17
    position = ("G5 half-track 2, F5 3/4", "H5")
    assert not battle(*position).do("/resupply G5 F5 1").can("/battle G5 H5")
    assert not battle(*position, dice="SS").do("/battle G5 H5").can("/resupply G5 F5 1")
    assert battle("G5 half-track 1/2", card="medics-and-mechanics").options() == ["/end"]


@pytest.mark.parametrize(
    ("unit", "figures", "words", "rule"),
    [
        ("H5 3/4", 2, "only 1 figure", "T-RES-11"),
        ("H5 1/4", 3, "from 1 to 2 figures", "T-RES-11"),
        ("H5", 1, "starting strength", "T-RES-2"),
        ("H5 sniper", 1, "single figure", "T-RES-4"),
        ("H5 supply-train 3/4", 1, "A train is never", "T-RES-5"),
        ("H5 3/4 aboard", 1, "landing craft", "T-RES-6"),
        ("H5 destroyer 2/3", 1, "Only ground units", "T-OPEN-7"),
        ("I5 3/4", 1, "H5 is not one", "T-RES-1"),
    ],
)
def test_a_refused_resupply_says_why(unit, figures, words, rule):
    refusal = battle(f"G5 truck 2, {unit}").refusal(f"/resupply G5 H5 {figures}")
    assert words in str(refusal) and refusal.rule == rule
