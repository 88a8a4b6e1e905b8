from collections import Counter
from functools import partial

import pytest

from core.m44.board import BOARDS, BoardSize, Face, hex_at
from core.m44.cards import Card
from core.m44.events import Battled
from core.m44.scenario import Map
from tests.core.m44 import builder
from tests.core.m44.builder import AXIS

battle = partial(builder.battle, size="breakthrough")
UNITS = "E1, F1, G1, H1, A1, B1, C1"


def test_the_board():  # X-BRK-1
    board = BOARDS[BoardSize.BREAKTHROUGH]
    assert (len(board.hexes), board.names[hex_at(0, 0)], board.names[hex_at(24, 16)]) == (213, "A17", "M1")
    ground = [Map(board.size, Face.BEACH).bare_ground(board.row(row)[0]) for row in range(17)]
    assert ground == ["open"] * 11 + ["beach"] * 3 + ["ocean"] * 3


def test_the_deck():  # X-BRK-2
    deck = Counter(builder.scenario(size="breakthrough").deck())
    assert deck.total() == 80
    assert [deck[card] for card in Card][:12] == [2, 2, 2, 5, 6, 5, 4, 5, 4, 3, 3, 3]  # X-BRK-7
    assert [deck[card] for card in ("recon-in-force", "pincer-move", "general-advance")] == [
        4,
        2,
        2,
    ]  # X-BRK-8
    assert {deck[card] for card in ("armor-assault", "counter-attack", "direct-from-hq", "move-out")} == {
        3
    }  # X-BRK-9
    twice = ("ambush", "artillery-bombard", "firefight", "infantry-assault", "their-finest-hour")
    assert {deck[card] for card in twice} == {2}  # X-BRK-10
    assert deck["behind-enemy-lines"] == deck["close-assault"] == 1  # X-BRK-11


@pytest.mark.parametrize(
    ("card", "full", "on_the_move"),
    [
        ("recon-center", 1, 2),  # X-BRK-4
        ("probe-center", 2, 2),  # X-BRK-5
        ("attack-center", 3, 1),  # X-BRK-6
        ("assault-center", 4, 0),  # X-BRK-7
    ],
)
def test_units_on_the_move(card, full, on_the_move):
    table = battle(UNITS, card=card)
    for name in UNITS.split(", "):
        if table.can(f"/order {name}"):
            table.do(f"/order {name}")
    assert Counter(order.on_the_move for order in table.view("allies").orders) == Counter(
        {False: full, True: on_the_move}
    )


def test_a_unit_on_the_move_does_nothing_else():  # X-BRK-3
    table = battle("A1, G1", "C1", card="probe-center", wire="B1")
    assert not table.may_battle_after("A1", "B1") and table.may_battle_after("G1", "H1")
    table.do("/move A1 B1")
    assert table.refusal("/battle B1 C1").rule == table.refusal("/act B1 clear-wire").rule == "X-BRK-3"


def test_recon_still_draws_two():  # X-BRK-4
    assert battle("G1", card="recon-center").do("/end").asked == "keep"


def test_strikes_are_stronger():  # X-BRK-12, X-BRK-13
    assert len(battle("G5", card="air-power", first=AXIS).do("/choose G5").seen(Battled)[0].faces) == 2
    assert battle("", "G5", card="barrage", dice="SSAA").do("/choose G5").figures("G5") == 2


def test_artillery_digs_in():  # X-BRK-14
    assert battle("A1 artillery, B1 armor", card="dig-in").do("/order A1", "/end").obstacles("A1") == {
        "sandbags"
    }
    assert battle("A1 artillery, B1 armor", card="dig-in").orderable() == {"A1"}
    assert battle("B1 armor", card="dig-in").reach("B1")


def test_medics_share_out_four_dice():  # X-BRK-15
    table = battle(
        "A1 2/4, C1 armor 1/3, E1 artillery 1/2, G1 3/4", card="medics-and-mechanics", dice="IISF", cards=2
    )
    table.do("/order A1", "/order E1")
    assert table.orderable() == {"A1", "G1"}
    table.do("/order A1")
    assert [table.figures(name) for name in ("A1", "C1", "E1", "G1")] == [4, 1, 2, 3]
    assert [bool(table.reach(name)) for name in ("A1", "C1", "E1", "G1")] == [True, False, True, False]


@pytest.mark.parametrize(
    ("allies", "free"), [("A1, G1, H1", True), ("A1, G1, H1, I1", False), ("A1, B1, C1, G1", False)]
)
def test_a_battle_waits_while_more_units_could_go_than_there_are_orders(allies, free):  # X-BRK-5, M-TRN-2
    assert builder.battle(allies, "A2", card="probe-left", size="breakthrough").can("/battle A1 A2") == free


def test_a_unit_on_the_move_does_not_recover():  # X-BRK-3, T-REC-1
    ward = {"hospital": "G1", "hospital_recovery": True, "size": "breakthrough"}
    assert not builder.battle("A1, G1 1/4", card="probe-left", **ward).can("/act G1 recover")
