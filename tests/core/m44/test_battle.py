"""Dice, flags and the ground taken."""

import pytest

from core.m44 import queries
from core.m44.dice import Die
from core.m44.events import Battled, FiguresLost, FlagsIgnored, MedalsChanged, Moved
from core.m44.scenario import Minefield, Objective, Pace
from core.m44.unit_kinds import Arm
from tests.core.m44.builder import ALLIES, AXIS, at, battle, hexes


def test_a_unit_battles_once_and_a_target_may_be_shared():  # M-BAT-1
    table = battle("F5, H5", "G5", dice="IAA IAA").do("/battle F5 G5")
    assert table.refusal("/battle F5 G5").rule == "M-BAT-1"
    assert [table.do("/battle H5 G5").figures(name) for name in ["G5"]] == [2]
    assert table.figures("F5") == table.figures("H5") == 4


def test_moving_far_or_into_cover_forbids_battle():  # M-BAT-2
    assert battle("D5", "G5").do("/move D5 F5").refusal("/battle F5 G5").rule == "M-BAT-2"
    assert battle("E5", "G5", town="F5").do("/move E5 F5").refusal("/battle F5 G5").rule == "M-TER-4"
    assert battle("F5", "G5", town="F5").dice("F5", "G5") == 3


def test_range():  # M-BAT-3
    assert "H5 is 4 hexes away" in str(battle("D5", "H5").refusal("/battle D5 H5"))


def test_an_adjacent_enemy_must_be_the_target():  # M-BAT-4
    assert battle("F5 artillery", "G5, F7").options(verb="battle") == ["/battle F5 G5"]
    table = battle("F5 armor", "G5, F7", town="F5 G5")
    assert table.options(verb="battle") == []
    assert table.refusal("/battle F5 F7").rule == "M-BAT-4"


def test_no_dice_is_no_attack():  # M-BAT-5
    refusal = battle("D5", "G5", forest="G5").refusal("/battle D5 G5")
    assert str(refusal) == "No dice are left against G5: 1 for range 3, -1 for forest. (M-BAT-5)"


def test_only_the_largest_reduction_of_each_hex_counts():  # M-BAT-6
    table = battle("F5, H5 armor, G4", "G5", forest="G5", sandbags="G5", wire="G4")
    assert [table.dice(origin, "G5") for origin in ("F5", "H5", "G4")] == [2, 1, 1]
    assert battle("E5", "G5", wire="F5", sandbags="F5").dice("E5", "G5") == 2


def test_cover_does_not_add_up():  # E-4
    table = battle("G4", "G5", hill="G5", sandbags="G5", dice="FA")
    assert table.dice("G4", "G5") == 2
    assert table.do("/battle G4 G5").can("/choose hold")


def test_a_roll_carries_its_reasons():
    table = battle("G4 armor", "G5", forest="G5", card="armor-assault", dice="GS").do("/battle G4 G5")
    (roll,) = table.seen(Battled)
    assert [(t.dice, str(t.source)) for t in roll.terms] == [
        (3, "range 1"),
        (-2, "forest"),
        (1, "Armor Assault"),
    ]
    assert (roll.faces, roll.hits) == ((Die.GRENADE, Die.STAR), 1)


@pytest.mark.parametrize(("target", "hits"), [("infantry", "IG"), ("armor", "AG"), ("artillery", "G")])
def test_what_hits_what(target, hits):  # M-BAT-8
    def is_hit(face):
        return battle("D5", f"G5 {target} 2", dice=face).do("/battle D5 G5").figures("G5") == 1

    assert "".join(filter(is_hit, "IAGS")) == hits
    assert queries.count_hits(Die, Arm(target)) == len(hits)


def test_the_last_figure_gives_a_medal():  # M-BAT-9, M-MED-1
    table = battle("G4", "G5 2", dice="IIG").do("/battle G4 G5")
    assert (table.figures("G5"), table.medals(), table.view().standings[ALLIES].figures_destroyed) == (
        0,
        1,
        2,
    )


def test_hits_come_before_flags_and_flags_before_ground():  # M-BAT-10
    table = battle("G4", "G5", dice="FIA", pace=Pace.STRICT, standing={}).do("/battle G4 G5")
    asked = []
    for answer in ("/pass", "/retreat G6", "/advance"):
        asked.append(table.asked)
        table.do(answer)
    assert asked == ["ambush", "retreat", "take-ground"]
    assert [type(event) for event in table.events[-4:]] == [Battled, FiguresLost, Moved, Moved]


def test_a_retreat_runs_toward_the_baseline_whoever_attacks():  # M-RET-1
    assert battle("G6", "G5", dice="FFA").do("/battle G6 G5").retreats() == {"F7", "G7"}
    assert battle("G5", "F5", first=AXIS, dice="FAA").do("/battle F5 G5").retreats() == {"F4", "G4"}


def test_terrain_does_not_slow_a_retreat():  # M-RET-2
    table = battle("G4", "G5", forest="F6", wire="G6", hedgerow="F7", steep_hill="H7", dice="FFA")
    assert table.do("/battle G4 G5").retreats() == {"F7", "G7", "H7"}


def test_what_bars_a_retreat_costs_figures():  # M-RET-3, M-RET-4
    assert battle("G4", "G5, F6", river="G6", dice="FFA").do("/battle G4 G5").figures("G5") == 2
    assert battle("G8", "G9", dice="FFF").do("/battle G8 G9").figures("G9") == 1


def test_a_retreat_goes_as_far_as_any_path_can():  # M-RET-5, M-RET-9
    table = battle("G4", "G5", river="F7 G7", dice="FFA").do("/battle G4 G5")
    assert (table.figures("H7"), table.waiting) == (4, ["allies"])
    table = battle("G4", "G5", river="F7 G7 H7", dice="FFA").do("/battle G4 G5")
    assert table.retreats() == {"F6", "G6"}
    assert table.do("/retreat F6").figures("F6") == 3


def test_several_shelters_ignore_one_flag():  # M-RET-6
    table = battle("G4 artillery", "G5", sandbags="G5", hedgehog="G5", dice="FFA").do("/battle G4 G5")
    assert table.retreats() == {"F6", "G6", "F7", "G7", "H7"}
    assert table.refusal("/choose hold").rule == "M-RET-5"


def test_a_long_retreat_loses_only_what_it_falls_short():  # M-RET-7
    assert {n[1] for n in battle("G3", "G4 resistance", dice="FF").do("/battle G3 G4").retreats()} >= set(
        "6789"
    )
    table = battle("G7", "G8 resistance", dice="FFA").do("/battle G7 G8", "/retreat G9")
    assert table.figures("G9") == 2


def test_retreating_gives_up_an_objective_and_leaves_the_unit_free():  # M-RET-8
    goals = (Objective(hexes("G5"), AXIS), Objective(hexes("G6"), AXIS, medals=2))
    table = battle("G4", "G5", forest="G6", objectives=goals, dice="FAA", enemy_hand=["direct-from-hq"])
    assert table.do("/battle G4 G5", "/retreat G6").medals(AXIS) == 2
    assert table.do("/end", "/play direct-from-hq").dice("G6", "G4") == 2


def test_an_ignored_flag():  # E-5
    def flagged():
        return battle("G4", "G5", sandbags="G5", dice="FA").do("/battle G4 G5")

    held = flagged().do("/choose hold")
    assert held.obstacles("G5") == {"sandbags"} and not held.can("/advance") and held.seen(FlagsIgnored)
    gone = flagged().do("/retreat F6")
    assert gone.obstacles("G5") == set() and gone.can("/advance")


def test_killed_by_a_blocked_retreat():  # E-6
    table = battle("F8", "F9 1", dice="FFA").do("/battle F8 F9")
    assert (len(table.seen(MedalsChanged)), table.medals(), table.asked) == (1, 1, "take-ground")


def test_the_sea_behind():  # E-7, T-SEA-2
    assert battle("F3", "F4", face="beach", first=AXIS, dice="FAA").do("/battle F4 F3").figures("F3") == 3


@pytest.mark.parametrize(("preference", "end"), [(None, "G5"), ("cover", "G6"), ("far", "F6")])
def test_standing_orders_choose_the_retreat(preference, end):
    standing = {"retreat": preference} if preference else {}
    table = battle("H5", "G5", cemetery="G5", forest="G6", dice="FAA", standing=standing).do("/battle H5 G5")
    assert table.waiting == ["allies"] and table.figures(end) == 4


def test_ground_is_taken_only_after_a_close_assault_and_by_choice():  # M-TG-1
    assert not battle("E5", "G5 1", dice="GG").do("/battle E5 G5").can("/advance")
    table = battle("F5", "G5 1", dice="GGG").do("/battle F5 G5")
    assert table.options() == ["/advance", "/pass", "/end"]
    assert table.do("/pass").figures("F5") == 4


@pytest.mark.parametrize(
    ("unit", "ground", "allowed"),
    [
        ("resistance", {"forest": "F5"}, False),  # M-TG-2
        ("infantry", {"wire": "F5"}, False),
        ("infantry", {"hedgerow": "G5"}, False),
        ("armor", {"hedgehog": "G5"}, False),
        ("infantry", {"steep_hill": "G5"}, True),  # M-TG-3
        ("infantry", {"hedgerow": "E5"}, True),
        ("armor", {"beach": "F5 G5"}, True),
    ],
)
def test_taking_ground_after_a_move(unit, ground, allowed):
    table = battle(f"E5 {unit}", "G5 1", dice="GGG", **ground).do("/move E5 F5", "/battle F5 G5")
    assert table.can("/advance") == allowed


def test_taking_ground_is_entering():  # M-TG-4
    mines = (Minefield(at("G5"), AXIS, strength=2),)
    goal = (Objective(hexes("G5"), ALLIES),)
    table = battle("F5", "G5 1", sandbags="F5", minefields=mines, objectives=goal, dice="GGG IF")
    assert table.do("/battle F5 G5").option("/advance").commits
    assert (table.do("/advance").figures("G5"), table.obstacles("F5"), table.medals()) == (3, set(), 2)


def test_armor_at_a_bunker():  # E-9
    table = battle("F5 armor", "G5 1, H5", bunker="G5", dice="G").do("/battle F5 G5")
    assert table.options() == ["/end"]


def test_the_overrun():  # M-TG-5
    table = battle("G4 armor", "G5, J5", dice="FAA").do("/battle G4 G5", "/retreat G6", "/advance")
    assert table.options() == ["/battle G5 G6", "/pass", "/end"]
    table = battle("F5 armor", "G5 1, J5", dice="GAA").do("/battle F5 G5", "/advance")
    assert table.dice("G5", "J5") == queries.odds(table.view("allies"), at("G5"), at("J5")).dice == 3
    assert table.do("/pass").options() == ["/end"]


@pytest.mark.parametrize(
    ("second", "dice", "retreat"),
    [("H5 1", "GAA", ()), ("H5, G6", "FAA", ()), ("H5", "FAA", ("/retreat H6",))],
)
def test_only_one_overrun(second, dice, retreat):  # E-12, M-TG-6
    table = battle("F5 armor", f"G5 1, I5, {second}", dice="GAA" + dice)
    table.do("/battle F5 G5", "/advance", "/battle G5 H5", *retreat, "/advance")
    assert (table.figures("H5"), table.options()) == (3, ["/end"])


def test_no_ground_no_overrun():  # M-TG-6
    assert battle("F5 armor", "G5 1, F6", dice="GAA").do("/battle F5 G5", "/pass").options() == ["/end"]


def test_taking_ground_into_cover_or_wire():  # M-TG-7
    assert battle("F5 armor", "G5 1, H5", forest="G5", dice="G").do(
        "/battle F5 G5", "/advance"
    ).options() == ["/end"]
    table = battle("F5 armor", "G5 1, H5 1", wire="G5", dice="GAA GAA").do("/battle F5 G5", "/advance")
    assert table.obstacles("G5") == set()
    assert table.do("/battle G5 H5").options() == ["/end"]


def test_odds():
    def odds(allies, axis, **position):
        names = allies.split()[0], axis.split()[0]
        return queries.odds(battle(allies, axis, play=False, **position).view(), *map(at, names))

    two_dice = odds("E5", "G5 2")
    assert (two_dice.dice, two_dice.hit, two_dice.elimination) == (2, 3 / 4, pytest.approx(1 / 4))
    assert two_dice.flag == pytest.approx(11 / 36)
    assert odds("D9", "G9 1").elimination == pytest.approx(4 / 6), "a flag on the baseline kills too"
    assert odds("D5", "G5 tiger").elimination == pytest.approx(2 / 6 / 6)
    assert (odds("C5", "G5").dice, odds("C5", "G5").refusal.rule) == (0, "M-BAT-3")


def test_queries_follow_the_card_only_for_those_who_know_it():
    table = battle("C5", "E5", card="behind-enemy-lines")
    assert [at("C8") in queries.reach(table.view(seat), at("C5")) for seat in ("allies", "axis")] == [
        True,
        False,
    ]
    assert [queries.odds(table.view(seat), at("C5"), at("E5")).dice for seat in ("allies", None)] == [3, 2]


@pytest.mark.parametrize(
    ("unit", "ground", "overrun"),
    [
        ("armor", {}, True),
        ("infantry", {}, False),
        ("armor", {"forest": "G5"}, False),
        ("armor", {"trenches": "G5"}, False),  # X-TER-20
    ],
)
def test_the_offer_of_ground_says_whether_an_overrun_follows(unit, ground, overrun):  # M-TG-5, M-TG-7
    table = battle(f"F5 {unit}", "G5 1, H5", dice="GGG", **ground).do("/battle F5 G5")
    assert table.option("/advance").preview.overrun == overrun
    assert table.do("/advance").can("/battle G5 H5") == overrun


def test_a_hedgerow_is_not_taken_after_other_ground():  # M-TG-2
    table = battle("F5 armor", "G5 1, H5 1", hedgerow="H5", dice="GGG GGG")
    assert not table.do("/battle F5 G5", "/advance", "/battle G5 H5").can("/advance")


@pytest.mark.parametrize("ground", ["marsh", "ocean"])
def test_other_slow_ground_is_taken_after_a_move(ground):  # M-TG-2, X-TER-25
    table = battle("E5", "G5 1", dice="GGG", **{ground: "G5"})
    assert table.do("/move E5 F5", "/battle F5 G5").can("/advance")


def test_an_overrun_under_close_assault_rolls_no_extra_die():  # M-CARD-13
    table = battle("F5 armor", "G5 1, H5", card="close-assault", dice="GGGG SSSS")
    table.do("/battle F5 G5", "/advance", "/battle G5 H5")
    assert [(roll.kind, len(roll.faces)) for roll in table.seen(Battled)] == [("battle", 4), ("overrun", 3)]


def test_a_card_that_adds_no_die_is_no_reason_of_the_roll():  # M-CARD-10
    table = battle("E5 armor", "G5", card="armor-assault")
    assert [term.dice for term in table.option("/battle E5 G5").preview.terms] == [3]


def test_the_worst_of_the_attackers_own_hex_counts_once():  # M-BAT-6
    assert battle("F5", "G5", ford="F5", river="F5", wire="F5").dice("F5", "G5") == 2
    assert battle("F5 armor", "G5", ford="F5", town="F5").dice("F5", "G5") == 1


def test_two_flags_allow_a_long_retreat_of_six():  # M-RET-7
    table = battle("G1 artillery", "G2 resistance", dice="FFA").do("/battle G1 G2")
    assert {int(name[1]) for name in table.retreats()} == {4, 5, 6, 7, 8}


def test_no_more_hexes_are_offered_than_there_are_flags():  # M-RET-1, M-RET-6
    table = battle("F5", "G5", sandbags="G5", dice="FA").do("/battle F5 G5")
    assert table.retreats() == {"hold", "F6", "G6"}


@pytest.mark.parametrize("preference", ["hold", "cover", "far"])
@pytest.mark.parametrize(("better", "worse"), [("F6", "G6"), ("G6", "F6")])
def test_how_a_standing_order_weighs_two_hexes(preference, better, worse):
    def retreats_to(allies="G1 artillery", **ground):
        table = battle(allies, "G5", dice="FA", standing={"retreat": preference}, **ground)
        return table.do("/battle G1 G5").figures(better) == 4

    spoiler = {"F6": "I6", "G6": "D6"}[better]
    assert retreats_to(forest=better)
    assert retreats_to(cemetery=better)
    assert retreats_to(frozen_river=worse)
    assert retreats_to(f"G1 artillery, {spoiler}")


def test_the_larger_cover_counts_whichever_lies_on_top():  # M-BAT-6
    assert battle("F5 armor", "G5", hill="G5", bunker="G5").dice("F5", "G5") == 1
    assert battle("F5 armor", "G5", forest="G5", sandbags="G5").dice("F5", "G5") == 1
