"""Every refusal names its own cause, and the rule behind it."""

import pytest

from core.m44.scenario import Exit, Minefield, Pace, Tile
from core.m44.special_rules import AirStrikes, Night, Paradrop
from core.m44.terrain import Terrain
from tests.core.m44.builder import ALLIES, AXIS, ROAD, at, battle, hexes

GATE = (Exit(ALLIES, hexes("G9")),)
BEACH = {"face": "beach"}


def refused(allies, axis, commands, **position):
    """The refusal of the last of the commands."""
    *before, last = commands.split(", ")
    return battle(allies, axis, **position).do(*before).refusal(last)


def check(refusal, words, rule):
    assert words in str(refusal) and refusal.rule == rule, refusal


@pytest.mark.parametrize(
    ("commands", "words", "rule"),
    [
        ("/play assault-left", "card has been played", None),
        ("/advance", "no ground to take", "M-TG-2"),
        ("/retreat C2", "See /options", None),
        ("/choose left", "See /options", None),
        ("/pass, /retreat C2", "You can use: /end", None),
        ("/order", "as in /order C2", None),
        ("/move C3", "as in /move C2 C3", None),
        ("/battle C3", "as in /battle C3 C4", None),
        ("/resupply C3", "as in /resupply C2 C3 1", None),
        ("/act", "as in /act C2 clear-wire", None),
        ("/order C3 D3", "too many hexes", None),
        ("/move C3 D3 E3", "too many hexes", None),
        ("/battle C3 D3 E3", "too many hexes", None),
        ("/order Z3", "from A1 to M9", "M-BRD-5"),
        ("/order D3", "no unit on D3", "M-ORD-1"),
        ("/order G5", "no unit on G5", "M-ORD-1"),
        ("/order C3, /order C3", "C3 has its order", "M-ORD-1"),
        ("/order M1", "airplane", "T-AIR-1"),
        ("/move C3 C3", "use /order C3", None),
        ("/move C3 G5", "a unit on G5", "M-MOV-2"),
        ("/battle C3 D3", "no enemy on D3", "M-BAT-1"),
        ("/battle C3 M1", "no enemy on M1", "M-BAT-1"),
        ("/battle C3 G5", "G5 is 5 hexes away, and the range of infantry is 3", "M-BAT-3"),
        ("/resupply C3 D3 1", "no trucks on C3", "T-BAT-2"),
        ("/act C3", "Say what to do", None),
        ("/act C3 dance", "Say what to do", None),
        ("/act C3 exit now", "Say what to do", None),
        ("/act C3 exit", "exit hexes", "M-MED-11"),
        ("/act C3 recover", "recovers unmoved", "T-REC-1"),
        ("/act C3 clear-wire", "infantry on wire", "M-TER-22"),
        ("/act C3 clear-mines", "Only engineers", "X-UNI-13"),
        ("/act C3 seal-cave", "on a cave", "X-TER-48"),
        ("/act D3 exit", "no unit on D3", "M-ORD-1"),
        ("/act D3 clear-wire", "no unit on D3", "M-ORD-1"),
        ("/act D3 airlift", "Direct from HQ", "T-REI-1"),
        ("/act D3 bring-armor", "enemy's baseline", "X-ABT-1"),
        ("@axis /end", "waiting for: Allies.", None),
        ("@axis /play ambush", "answers a close assault", "M-CARD-21"),
        ("@axis /play barrage", "not your move", None),
        ("@axis /play air-power", "not your move", None),
    ],
)
def test_commands_that_make_no_sense(commands, words, rule):
    check(refused("C3", "G5", commands), words, rule)


def test_a_few_answers_are_listed_but_never_the_cards_of_a_hand():
    six = battle("A1", "G5", river="B2 C1").do("/order A1")
    assert len(six.options()) == 6 and "You can use" in str(six.refusal("/retreat A2"))
    seven = battle("A1", "G5", river="B2").do("/order A1")
    assert len(seven.options()) == 7 and "See /options" in str(seven.refusal("/retreat A2"))
    assert "See /options" in str(refused("C3", "G5", "/end, /end", card="recon-left"))


@pytest.mark.parametrize(
    ("command", "words", "rule"),
    [
        ("/play", "Play a card first", "M-TRN-1"),
        ("/move C3 D3", "Play a card first", "M-TRN-1"),
        ("/resupply C3 D3", "Play a card first", "M-TRN-1"),
        ("/play dance", 'no card "dance"', None),
        ("/play move-out", "do not hold Move Out!", "M-TRN-1"),
        ("/play probe-left left", "takes no section or target", None),
        ("/play infantry-assault right", "only for: left, center.", "M-CARD-11"),
        ("/play barrage C3", "no enemy on C3", "M-BAT-1"),
        ("/play barrage Z1", "no enemy on Z1", "M-BAT-1"),
        ("/play barrage G5 A9", "one enemy unit", "M-CARD-19"),
        ("/play air-power G5 A9", "one connected group", "M-CARD-20"),
    ],
)
def test_cards_that_cannot_be_played_so(command, words, rule):
    hand = ["infantry-assault", "barrage", "air-power"]
    check(refused("C3, G3", "G5, A9", command, card="probe-left", hand=hand, play=False), words, rule)


@pytest.mark.parametrize(
    ("allies", "command", "position", "words", "rule"),
    [
        ("C3", "/move C3 F3", {}, "F3 is 3 hexes away, and infantry can move 2.", "M-UNI-1"),
        ("A5", "/move A5 E5", {"roads": ROAD}, "can move 2, or 3 all along a road", "T-ROAD-2"),
        ("A5 truck", "/move A5 F5", {"roads": ROAD}, "can move 2, or 4 all along a road", "T-MOV-2"),
        ("B4 truck", "/move B4 E5", {"roads": ROAD}, "or 4 all along a road", "T-MOV-2"),
        ("C4 truck", "/move C4 C6", {"rails": ROAD}, "railway on", "T-TER-6"),
        ("C4 truck", "/move C4 C6", {"railway_bridge": "C5 D5"}, "railway bridge on", "T-TER-7"),
        ("C3 truck", "/move C3 E3", {"forest": "D3"}, "forest on D3", "M-MOV-4"),
        ("A5, B5", "/move A5 D5", {"roads": ROAD}, "bar every way to D5", "M-MOV-2"),
        ("C3", "/move C3 E3", {"wire": "D3"}, "bar every way to E3", "M-MOV-2"),
        ("C3 armor", "/move C3 D3", {"bunker": "D3"}, "closed to armor: bunker", "M-TER-12"),
        (
            "C3",
            "/move C3 D3",
            {"tiles": [Tile(at("D3"), Terrain.HILL, impassable=True)]},
            "impassable",
            "M-TER-25",
        ),
        ("C3 artillery", "/move C3 D3", {"steep_hill": "D3"}, "costs 2 hexes", "M-MOV-5"),
        ("C3", "/move C3 E3", {"steep_hill": "D3"}, "stops or slows", "M-MOV-4"),
        ("C3", "/move C3 E3", {"mountain": "E3"}, "stops or slows", "M-MOV-4"),
        ("C3 armor", "/move C3 F3", {"town": "E3", "forest": "B3 C4"}, "town on E3", "M-MOV-4"),
        (
            "C3 armor",
            "/move C3 F3",
            {"hill": "E3", "dragons_teeth": "D4", "railway": "D3"},
            "railway on D3",
            "M-MOV-4",
        ),
        ("C3", "/move C3 E3", {"hill": "D3", "road_block": "D3"}, "road block on D3", "M-MOV-4"),
        ("C3", "/move C3 E3", {"marsh": "C3"}, "1 hex out of this terrain: marsh", "X-TER-25"),
        ("C3", "/move C3 E3", {"hedgerow": "E3"}, "only from next to it: hedgerow", "M-TER-3"),
        ("C3 armor", "/move C3 F3", {"beach": "F3"}, "at most 2 hexes", "M-TER-11"),
        ("C3 armor", "/move C3 F3", {"beach": "D3"}, "at most 2 hexes", "M-TER-11"),
        ("C3", "/move C3 E3", {"beach": "E3", "forest": "D3"}, "forest on D3", "M-MOV-4"),
        ("G1 aboard", "/move G1 J1", BEACH, "landing craft sails 2", "T-LC-2"),
        ("G1 destroyer", "/move G1 G2", BEACH, "destroyer sails 2", "X-UNI-16"),
        ("E5 supply-train car=D5", "/move E5 E6", {"rails": ROAD}, "along free track", "T-TRN-3"),
        ("E5 supply-train car=D5", "/move D5 C5", {"rails": ROAD}, "by its locomotive, E5", "T-TRN-2"),
        ("D5 supply-train car=E5", "/move E5 F5", {"rails": ROAD}, "by its locomotive, D5", "T-TRN-2"),
        ("C3", "/move C3 D3", {"card": "firefight"}, "do not move under Firefight", "M-CARD-14"),
        ("C3", "/move C3 D3", {"card": "dig-in"}, "do not move under Dig In", "M-CARD-15"),
    ],
)
def test_why_a_hex_is_out_of_reach(allies, command, position, words, rule):
    check(refused(allies, "", command, **position), words, rule)


def test_terrain_that_a_card_lifts_is_not_given_as_the_cause():  # M-CARD-16
    ground = {"card": "behind-enemy-lines", "hedgerow": "A1 D1", "river": "B1 B2 C2"}
    check(refused("A1", "", "/move A1 D1", **ground), "stops or slows", "M-MOV-4")


@pytest.mark.parametrize(
    ("allies", "commands", "position", "words", "rule"),
    [
        ("A1, G1", "/order G1", {"card": "probe-left"}, "outside the section of Probe Left", "M-ORD-3"),
        ("A1, B1", "/order A1, /order B1", {"card": "recon-left"}, "none is left", "M-ORD-1"),
        ("A1", "/order A1", {"card": "ambush"}, "no order for the unit on A1", "M-ORD-1"),
        ("A1, B1 armor", "/order B1", {"card": "dig-in"}, "Dig In cannot order the unit", "M-CARD-15"),
        ("A1, B1 armor", "/order B1", {"card": "infantry-assault"}, "cannot order the unit", "M-CARD-11"),
        ("A1 armor, B1 truck", "/order B1", {"card": "armor-assault"}, "cannot order the unit", "M-CARD-10"),
        (
            "A1",
            "/choose G4, /play direct-from-hq, /order G4",
            {"play": False, "paradrops": (Paradrop(ALLIES, 1, at("G4"), 0, turn=1),)},
            "just arrived",
            "T-REI-2",
        ),
        ("A1 3/4, B1", "/order B1", {"card": "medics-and-mechanics"}, "weakened units", "M-CARD-17"),
        ("A1 3/4, B1 3/4", "/order C1", {"card": "medics-and-mechanics"}, "weakened units", "M-CARD-17"),
        ("A1 3/4", "/order", {"card": "medics-and-mechanics"}, "You can use", None),
        ("A1 3/4", "/move A1 B1", {"card": "medics-and-mechanics"}, "You can use", None),
        ("A1 3/4", "/retreat A1", {"card": "medics-and-mechanics"}, "You can use", None),
        (
            "A1 3/4, B1 tiger",
            "/order B1",
            {"card": "medics-and-mechanics", "size": "breakthrough", "dice": "IIII"},
            "weakened units",
            "M-CARD-17",
        ),
        ("A1, G1", "/move A1 B1", {"card": "infantry-assault"}, "Choose the section", None),
        ("A1, G1", "/act A1 exit", {"card": "infantry-assault"}, "Choose the section", None),
    ],
)
def test_why_a_unit_has_no_order(allies, commands, position, words, rule):
    check(refused(allies, "G5", commands, **position), words, rule)


@pytest.mark.parametrize(
    ("unit", "command", "position"),
    [
        ("C3", "/battle C3 C5", {}),
        ("C3 truck", "/resupply C3 D3 1", {}),
        ("C3", "/act C3 clear-wire", {"wire": "C3"}),
        ("C3 2/4", "/act C3 recover", {"hospital": "C3", "hospital_recovery": True}),
        ("C3", "/move C3 B3", {"frozen_river": "B3"}),
        ("C3", "/move C3 B3", {"minefields": (Minefield(at("B3"), AXIS),)}),
        ("C3", "/act C3 exit", {"frozen_river": "B3", "exits": (Exit(ALLIES, hexes("B3")),)}),
    ],
)
def test_whatever_rolls_or_ends_movement_waits_for_the_orders(unit, command, position):  # M-TRN-2
    table = battle(f"{unit}, D3 3/4, A1", "C5", card="probe-left", **position)
    check(table.refusal(command), "Waiting: C3, D3, A1.", "M-TRN-2")
    assert table.do("/order C3", "/order A1").can(command)


def test_a_move_cannot_be_finished_by_an_exit_or_a_recovery():
    check(refused("G8", "", "/move G8 G9, /act G9 exit", exits=GATE), "is a whole move", "M-MED-11")
    check(refused("G7", "", "/move G7 G6, /act G6 exit", exits=GATE), "exit hexes", "M-MED-11")


@pytest.mark.parametrize(
    ("allies", "axis", "commands", "position", "words", "rule"),
    [
        (
            "F5 armor",
            "G5 1, H5, J5",
            "/battle F5 G5, /advance, /battle G5 J5",
            {"dice": "GGG"},
            "adjacent one: H5.",
            "M-BAT-4",
        ),
        (
            "F5 armor, A1",
            "G5 1, H5",
            "/battle F5 G5, /advance, /battle A1 H5",
            {"dice": "GGG"},
            "You can use",
            None,
        ),
        (
            "F5 armor, A9",
            "G5 1, H5",
            "/battle F5 G5, /advance, /battle A9 H5",
            {"dice": "GGG"},
            "You can use",
            None,
        ),
        ("F5 armor", "G5 1, H5", "/battle F5 G5, /advance, /battle G5", {"dice": "GGG"}, "You can use", None),
        (
            "F5 armor",
            "G5 1, H5",
            "/battle F5 G5, /advance, /battle G5 A1 B1",
            {"dice": "GGG"},
            "You can use",
            None,
        ),
        (
            "F5 armor",
            "G5 1, H5",
            "/battle F5 G5, /advance, /battle G5 Z1",
            {"dice": "GGG"},
            "You can use",
            None,
        ),
        (
            "F5 armor",
            "G5 1, H5",
            "/battle F5 G5, /advance, /move G5 G4",
            {"dice": "GGG"},
            "You can use",
            None,
        ),
        ("F5 armor", "G5 1, H5", "/battle F5 G5, /advance, /act G5 G4", {"dice": "GGG"}, "You can use", None),
        (
            "F5",
            "G5",
            "/battle F5 G5, /play ambush",
            {"pace": Pace.STRICT, "standing": {}},
            "do not hold Ambush",
            "M-CARD-21",
        ),
        (
            "F5",
            "G5",
            "/battle F5 G5, /play barrage",
            {"pace": Pace.STRICT, "standing": {}},
            "close assaulted",
            None,
        ),
        ("F5", "G5", "/battle F5 G5, /end", {"pace": Pace.STRICT, "standing": {}}, "close assaulted", None),
        (
            "F5",
            "G5",
            "/battle F5 G5, /retreat G4",
            {"dice": "FSS"},
            "The unit on G5 must fall back",
            "M-RET-5",
        ),
        ("F5", "G5", "/battle F5 G5, /end", {"dice": "FSS"}, "You can use", None),
        ("F5", "G5", "/battle F5 G5, /advance", {"dice": "FSS"}, "You can use", None),
        ("F5", "G5", "/battle F5 G5, /resupply G5", {"dice": "FSS"}, "You can use", None),
        ("A9", "A7", "/battle A9 A7", {"town": "A8"}, "town on A8", "M-LOS-3"),
        ("A9", "A7", "/battle A9 A7", {"town": "A8"}, "the edge of the board", "M-LOS-3"),
        ("C5", "E5", "/battle C5 E5", {"hill": "D5", "bunker": "D5"}, "In the way: bunker on D5.", "M-LOS-2"),
        ("C5", "E5", "/battle C5 E5", {"hill": "D5", "hedgehog": "D5"}, "In the way: hill on D5.", "M-LOS-2"),
        (
            "C5",
            "E5",
            "/battle C5 E5",
            {"night": Night(), "dice": "IIII"},
            "visibility is 1 hex.",
            "X-NIGHT-1",
        ),
        ("C5 sniper", "E5 armor", "/battle C5 E5", {}, "sniper fires only", "T-SNI-3"),
        ("C5", "E5", "/battle C5 E5", {"card": "dig-in"}, "under Dig In", "M-CARD-15"),
        ("C5 supply-train", "E5", "/battle C5 E5", {}, "nothing to fire with", "T-TRN-6"),
        (
            "C5 armor",
            "E5",
            "/battle C5 E5",
            {"trenches": "C5", "wire": "C5"},
            "this terrain: trenches",
            "X-TER-20",
        ),
        ("C5", "E5, F5", "/choose roll", {"card": "air-power"}, "connected group", "M-CARD-20"),
        ("C5", "E5, F5", "/choose C5", {"card": "air-power"}, "no enemy on C5", "M-BAT-1"),
        ("C5", "E5, F5", "/pass", {"card": "air-power"}, "You can use", None),
        ("C5", "E5, F5", "/advance", {"card": "air-power"}, "You can use", None),
        (
            "G1",
            "E5, A9",
            "/choose air-strike, /choose A9",
            {"card": "recon-center", "air_strikes": (AirStrikes(ALLIES),)},
            "card's section",
            "M-AIR-1",
        ),
    ],
)
def test_why_an_attack_or_its_sequel_is_refused(allies, axis, commands, position, words, rule):
    check(refused(allies, axis, commands, **position), words, rule)


@pytest.mark.parametrize(
    ("commands", "words", "rule"),
    [
        ("/pass", "at least one card", "X-OVL-6"),
        ("/play move-out", "do not hold", "M-TRN-1"),
        ("/play", "See /options", None),
        ("/play probe-left left", "See /options", None),
        ("/order A1", "See /options", None),
        ("/retreat A1", "See /options", None),
        (
            "/play probe-left, /play probe-center, /play probe-right, /play barrage",
            "3 cards at most",
            "X-OVL-6",
        ),
        ("/play probe-left, /play their-finest-hour", "Nobody can play", "X-OVL-8"),
        ("/play probe-left, /pass, @allies-left /choose center", "only for: left, right", "X-OVL-7"),
        (
            "/play probe-left, /pass, @allies-left /choose left, @allies-left /order N1",
            "another general",
            "X-OVL-4",
        ),
        ("/play probe-left, /pass, @allies /end", "Allies, left general, Allies, center general.", None),
    ],
)
def test_overlord(commands, words, rule):
    hand = ["probe-center", "probe-right", "barrage", "their-finest-hour"]
    position = {"size": "overlord", "card": "probe-left", "hand": hand, "play": False}
    check(refused("A1, N1", "A9", commands, reserves=False, **position), words, rule)


def test_a_commander_keeps_a_card():  # X-OVL-6
    position = {"size": "overlord", "card": "probe-left", "hand": ["barrage"], "cards": 2, "play": False}
    check(refused("A1", "A9", "/play probe-left, /play barrage", **position), "must keep one", "X-OVL-6")


def test_nothing_is_played_once_the_battle_is_over():
    check(refused("F5", "G5 1", "/battle F5 G5, @allies /end", medals=1, dice="GGG"), "game is over", None)


def test_only_adjacent_enemies_are_named_as_the_ones_to_attack():
    check(refused("F5", "G5, H5", "/battle F5 H5"), "adjacent one: G5.", "M-BAT-4")


def test_an_overrun_is_not_explained_for_another_unit():
    commands = "/battle F5 G5, /advance, /battle A1 J5"
    check(refused("F5 armor, A1", "G5 1, H5, J5", commands, dice="GGG"), "You can use", None)


@pytest.mark.parametrize(
    ("allies", "commands", "position", "words", "rule"),
    [
        ("C3, A1, B1", "/act C3 clear-mines", {"wire": "C3"}, "Only engineers", "X-UNI-13"),
        ("C3, A1, B1", "/act C3 recover", {}, "recovers unmoved", "T-REC-1"),
    ],
)
def test_what_is_never_possible_is_not_blamed_on_the_orders(allies, commands, position, words, rule):
    check(refused(allies, "", commands, card="probe-left", **position), words, rule)
