"""The unit tables, each row checked by playing it."""

import pytest

from core.m44.board import distance
from core.m44.scenario import Exit, Placement
from tests.core.m44.builder import ALLIES, AXIS, at, battle

# type: figures, move and still battle, longest move, dice by range, takes ground, overruns
ROWS = {
    "M-UNI-1": ("infantry", 4, 1, 2, "321", True, False),
    "M-UNI-2": ("armor", 3, 3, 3, "333", True, True),
    "M-UNI-3": ("artillery", 2, 0, 1, "332211", False, False),
    "M-UNI-4": ("special-forces", 4, 2, 2, "321", True, False),
    "M-UNI-5": ("elite-armor", 4, 3, 3, "333", True, True),
    "M-UNI-6": ("resistance", 3, 1, 2, "321", True, False),
    "T-CAV-1, T-CAV-2": ("cavalry", 4, 3, 3, "21", True, True),
    "T-SNI-1": ("sniper", 1, 2, 2, "11111", True, False),
    "X-UNI-1": ("engineers", 4, 1, 2, "321", True, False),
    "X-UNI-2": ("ski-troops", 3, 3, 3, "32", True, False),
    "X-UNI-3": ("big-guns", 2, 0, 1, "33221111", False, False),
    "X-UNI-4": ("mobile-artillery", 2, 1, 2, "332211", False, False),
    "X-UNI-5": ("heavy-anti-tank", 2, 0, 1, "2222", False, False),
    "X-UNI-6": ("flame-tank", 3, 3, 3, "333", True, True),
    "X-UNI-7": ("tiger", 1, 3, 3, "333", True, True),
    "X-UNI-9": ("half-track", 1, 2, 2, "22", True, False),
    "X-UNI-10": ("tank-destroyer", 3, 2, 2, "2222", True, False),
    "X-UNI-11": ("slow-armor", 3, 2, 2, "333", True, True),
    "X-UNI-11, elite": ("slow-elite-armor", 4, 2, 2, "333", True, True),
    "X-SWA-1": ("early-anti-tank", 4, 0, 2, "321", False, False),
    "X-SWA-2": ("early-mortar", 4, 0, 2, "321", False, False),
    "X-SWA-3": ("early-machine-gun", 4, 0, 2, "321", False, False),
    "X-SWA-4": ("anti-tank", 4, 1, 2, "321", False, False),
    "X-SWA-5": ("mortar", 4, 1, 2, "3211", False, False),
    "X-SWA-6": ("machine-gun", 4, 1, 2, "321", False, False),
}


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
def test_a_unit_plays_as_its_row(row):
    kind, figures, move_and_battle, move, dice, takes_ground, overruns = row
    table = battle(f"A5 {kind}")
    spans = {to: distance(at("A5"), at(to)) for to in table.reach("A5")}
    assert table.figures("A5") == figures
    assert max(spans.values()) == move
    assert all(table.may_battle_after("A5", to) == (span <= move_and_battle) for to, span in spans.items())

    rolled = [battle(f"A5 {kind}", f"{letter}5").dice("A5", f"{letter}5") for letter in "BCDEFGHIJ"]
    assert rolled == [int(digit) for digit in dice.ljust(9, "0")]

    table = battle(f"A5 {kind}", "B5 1, C5", dice="GAA").do("/battle A5 B5")
    assert table.can("/advance") == takes_ground
    assert (takes_ground and table.do("/advance").can("/battle B5 C5")) == overruns


def test_losses_cost_neither_dice_nor_movement():  # M-UNI-8
    table = battle("C5 armor 1/3", "E5")
    assert table.dice("C5", "E5") == 3
    assert table.reach("C5") == battle("C5 armor", "E5").reach("C5")


@pytest.mark.parametrize("kind", ["resistance", "ski-troops"])
def test_irregulars_battle_on_entry_and_retreat_far(kind):  # M-UNI-10, X-UNI-2
    table = battle(f"C5 {kind}", "E5", forest="D5").do("/move C5 D5")
    assert table.dice("D5", "E5") == 3
    assert {name[1] for name in battle("G4", f"G5 {kind}", dice="FAA").do("/battle G4 G5").retreats()} == set(
        "678"
    )


def test_resistance_cannot_battle_after_two_hexes():  # M-UNI-10
    assert not battle("B5 resistance", "E5", forest="D5").may_battle_after("B5", "D5")


def test_cards_go_by_class():  # M-UNI-11
    units = "A1 special-forces, B1 cavalry, C1 elite-armor, D1 big-guns"
    assert battle(units, card="move-out").orderable() == {"A1", "B1"}
    assert battle(units, card="armor-assault").orderable() == {"C1"}
    assert battle(units, card="artillery-bombard").orderable() == {"D1"}


STARS = [
    ("X-UNI-5", "heavy-anti-tank", {"armor", "truck", "half-track", "tank-destroyer"}),
    ("X-UNI-10", "tank-destroyer", {"armor", "truck", "half-track", "tank-destroyer"}),
    ("X-UNI-10, hit by any but infantry", "armor", {"tank-destroyer"}),
    ("X-SWA-1", "early-anti-tank", {"armor", "half-track", "tank-destroyer"}),
    ("X-SWA-3, T-SNI-4", "early-machine-gun", {"infantry", "truck", "sniper"}),
    ("X-SWA-4, T-OPEN-25", "anti-tank", {"armor", "truck", "half-track", "tank-destroyer"}),
    ("X-SWA-6, T-OPEN-25", "machine-gun", {"infantry", "truck", "sniper"}),
    ("T-SNI-2, T-SNI-3", "sniper", {"infantry", "truck", "sniper", "artillery"}),
    ("M-BAT-8", "infantry", set()),
]


@pytest.mark.parametrize(("rule", "kind", "victims"), STARS)
def test_whom_stars_hit(rule, kind, victims):
    def is_hit(target):
        table = battle(f"C5 {kind}", f"E5 {target}", dice="SSS")
        before = table.figures("E5")
        return table.can("/battle C5 E5") and table.do("/battle C5 E5").figures("E5") < before

    targets = [
        "infantry",
        "armor",
        "artillery",
        "truck",
        "half-track",
        "tank-destroyer",
        "sniper",
        "airplane",
    ]
    assert set(filter(is_hit, targets)) == victims


@pytest.mark.parametrize(("kind", "target"), [("anti-tank", "armor 3"), ("machine-gun", "infantry 3")])
def test_a_late_weapon_that_moved_is_plain_infantry(kind, target):  # X-SWA-4, X-SWA-6
    table = battle(f"C5 {kind}", f"E5 {target}", dice="SSS").do("/move C5 D5", "/battle D5 E5")
    assert table.figures("E5") == 3


def test_mortars_ignore_sight_and_cover():  # X-SWA-2, X-SWA-5
    for kind in ("early-mortar", "mortar"):
        assert battle(f"C5 {kind}", "E5", forest="D5 E5").dice("C5", "E5") == 2
    assert battle("B5 mortar", "E5", forest="D5").do("/move B5 C5").dice("C5", "E5") == 0


@pytest.mark.parametrize("card", ["infantry-assault", "behind-enemy-lines", "direct-from-hq"])
def test_an_early_weapon_never_moves_and_battles(card):  # X-SWA-7
    table = battle("B5 early-mortar japanese", "D5", roads="A5 B5 C5", card=card)
    assert not table.may_battle_after("B5", "C5")


def test_heavy_anti_tank_guns_need_sight():  # X-UNI-5
    assert battle("C5 heavy-anti-tank", "E5", forest="D5").dice("C5", "E5") == 0
    assert battle("C5 heavy-anti-tank", "E5", forest="E5").dice("C5", "E5") == 2


def test_flame_tanks_lose_one_die_at_most_up_close():  # X-UNI-6
    assert battle("D5 flame-tank", "E5", town="E5").dice("D5", "E5") == 2
    assert battle("C5 flame-tank", "E5", town="E5").dice("C5", "E5") == 1


def test_tank_destroyers():  # X-UNI-10
    assert battle("C5 tank-destroyer", "E5", town="C5", forest="E5").dice("C5", "E5") == 2
    assert battle("B5 tank-destroyer", "E5", forest="E5").do("/move B5 C5").dice("C5", "E5") == 0
    table = battle("G4", "G5 tank-destroyer german", dice="FII")
    assert table.figures("G5") == 4
    assert {name[1] for name in table.do("/battle G4 G5").retreats()} == {"6", "7"}


def test_snipers():  # T-SNI-1, T-SNI-2, T-SNI-3, T-SNI-4
    assert battle("B5 sniper", "G5", forest="D5", bunker="G5").do("/move B5 D5").dice("D5", "G5") == 1
    assert battle("C5 sniper", "C6 armor, F5").options(verb="battle") == []
    assert battle("G4", "G5 sniper", dice="IIS").do("/battle G4 G5").figures("G5") == 1
    assert {name[1] for name in battle("G4", "G5 sniper", dice="FII").do("/battle G4 G5").retreats()} == set(
        "678"
    )
    table = battle("G4", "G5 sniper", dice="GII").do("/battle G4 G5")
    assert (table.figures("G5"), table.medals()) == (0, 0)


def test_an_airplane_on_the_ground():  # T-AIR-1, T-AIR-2
    assert battle("C5 airplane").orderable() == set()
    assert not battle("D5 airplane").sees("C5", "E5")
    assert battle("G4", "G5 airplane", dice="IAS").do("/battle G4 G5").figures("G5") == 1
    assert battle("", "G9 airplane", card="barrage", dice="FFFS").do("/choose G9").figures("G9") == 1
    assert battle("", "G5 airplane", card="air-power", dice="SI").do("/choose G5").medals() == 1


def test_hits_on_a_tiger_are_rolled_again():  # X-UNI-15
    assert battle("G4", "G5 tiger", dice="AGI AS").do("/battle G4 G5").figures("G5") == 1
    assert battle("G4", "G5 tiger", dice="AGI AG").do("/battle G4 G5").medals() == 1
    assert battle("G8", "G9 tiger", dice="FII I").do("/battle G8 G9").figures("G9") == 1
    assert battle("G8", "G9 tiger", dice="FII G").do("/battle G8 G9").figures("G9") == 0


def test_big_guns_zero_in():  # X-UNI-14
    table = battle("C5 big-guns", "F5", card="artillery-bombard", dice="IS SSS", hand=["direct-from-hq"])
    assert table.do("/battle C5 F5").dice("C5", "F5") == 3
    table.do("/battle C5 F5").idle().do("/play direct-from-hq")
    assert table.dice("C5", "F5") == 3
    assert table.do("/move C5 B5").unit("F5").crosshairs == ()
    fled = battle("C5 big-guns", "F5", dice="IF").do("/battle C5 F5", "/retreat F6")
    assert fled.unit("F6").crosshairs == ()


def test_a_battery_has_three_cross_hairs():  # X-UNI-14
    targets = ["F5", "G5", "H5", "I5"]
    hand = ["probe-left"] * 3
    table = battle(
        "C5 big-guns", ", ".join(targets), card="probe-left", hand=hand, dice="IS IS I I", play=False
    )
    for target in targets:
        table.do("/play probe-left", f"/battle C5 {target}").idle()
    assert [bool(table.unit(name).crosshairs) for name in targets] == [True, True, True, False]


def test_a_destroyer():  # X-UNI-16, X-UNI-8
    table = battle("G1 destroyer", "G9", face="beach")
    assert table.reach("G1") == {"E1", "F1", "H1", "I1"}
    assert table.dice("G1", "G9") == 1
    assert battle("G1 destroyer, A5 artillery", face="beach", card="artillery-bombard").orderable() == {"A5"}
    assert battle("G1 destroyer 2/3", face="beach", card="medics-and-mechanics").options() == ["/end"]

    def shelled(dice):
        return battle("G1 destroyer", "G3 armor", face="beach", first=AXIS, dice=dice).do("/battle G3 G1")

    assert [shelled(dice).figures("G1") for dice in ("IAS", "GFS", "GFF")] == [3, 2, 1]
    assert shelled("GGG").medals(AXIS) == 1


def test_other_behaviours():  # X-UNI-12
    assert battle("G4", "G5 steadfast", dice="FAA").do("/battle G4 G5").can("/choose hold")
    prize = Placement(at("G5"), AXIS, figures=1, medals=2)
    assert battle("G4", units=[prize], dice="GAA").do("/battle G4 G5").medals() == 2
    stayer = Placement(at("G9"), ALLIES, may_exit=False)
    assert not battle(units=[stayer], exits=(Exit(ALLIES, (at("G9"),)),)).can("/act G9 exit")


@pytest.mark.parametrize(("mover", "to", "stayer"), [("A5", "A4", "A7"), ("A7", "A8", "A5")])
def test_a_battery_that_moves_takes_only_its_own_cross_hairs(mover, to, stayer):  # X-UNI-14
    table = battle("A5 big-guns, A7 big-guns", "D6", dice="IA IA").do("/battle A5 D6", "/battle A7 D6").idle()
    assert table.do("/play assault-left", f"/move {mover} {to}").dice(stayer, "D6") == 3
