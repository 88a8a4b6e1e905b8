"""What a view tells beside the board: the orders, what is being asked, and what cannot be undone."""

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.m44 import queries
from core.m44.events import FiguresLost
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace
from core.m44.special_rules import Paradrop
from tests.core.m44.builder import ALLIES, AXIS, ROAD, at, battle, hexes

STRICT = {"pace": Pace.STRICT, "standing": {}}


@pytest.mark.parametrize(
    ("allies", "axis", "commands", "position", "focus"),
    [
        ("F5", "G5", "/battle F5 G5", STRICT, "F5 G5"),
        ("F5", "G5", "/battle F5 G5", {"dice": "FAA"}, "G5"),
        ("F5", "G5 1", "/battle F5 G5", {"dice": "GAA"}, "F5 G5"),
        ("F5 armor", "G5 1, H5", "/battle F5 G5, /advance", {"dice": "GAA"}, "G5"),
        ("F5", "G5 1 leader, G7, G3", "/battle F5 G5, /pass", {"dice": "GAA AA", **STRICT}, "G5"),
        ("F5", "G5, H5", "/choose H5", {"card": "air-power"}, "H5"),
        ("F5 1/4, G5 1/4", "", "/order G5", {"card": "medics-and-mechanics", "marines": True}, "G5"),
        ("F5", "", "/choose C3", {"smoke_screen": ALLIES, "play": False}, "C3"),
        ("F5", "", "", {"paradrops": (Paradrop(ALLIES, 1, at("C3")),), "play": False}, "C3"),
        ("F5", "", "", {}, ""),
    ],
)
def test_the_hexes_that_a_question_is_about(allies, axis, commands, position, focus):
    table = battle(allies, axis, **position).do(*filter(None, commands.split(", ")))
    assert table.view(table.waiting[0]).focus == hexes(focus)


def test_a_declared_assault_is_public_while_the_ambush_window_is_open():  # M-CARD-21
    table = battle("F5", "G5", dice="AAA", **STRICT).do("/battle F5 G5")
    assert queries.declared_assault(table.view()) == (table.unit("F5"), table.unit("G5"))
    assert queries.declared_assault(table.do("/pass").view()) is None


@pytest.mark.parametrize(
    ("axis", "commands", "position", "answers"),
    [
        ("G5", "", {}, "/battle F5 G5"),
        ("G5", "/battle F5 G5", {"enemy_hand": ["ambush"]}, "/play ambush, /pass"),
        ("G5", "/battle F5 G5", {"dice": "FAA"}, "/retreat F6, /retreat G6"),
        (
            "G5 1 british",
            "/battle F5 G5, /pass",
            {"dice": "AAA", "british": True, **STRICT},
            "/choose roll, /pass",
        ),
        (
            "G5 1 leader, G7, G3",
            "/battle F5 G5, /pass",
            {"dice": "GAA AA", **STRICT},
            "/choose G7, /choose G3",
        ),
    ],
)
def test_a_roll_or_the_enemys_answer_cannot_be_undone(axis, commands, position, answers):
    table = battle("F5", axis, **position).do(*filter(None, commands.split(", ")))
    assert all(table.option(answer).commits for answer in answers.split(", "))


def test_what_the_ordered_units_have_done():
    table = battle("A5, F5, C1 truck, D1 3/4", "G5", dice="AAA").do("/move A5 B5", "/order F5", "/order C1")
    assert not any(order.acted for order in table.view("allies").orders)
    table.do("/battle F5 G5", "/resupply C1 D1 1")
    done = {table.board.names[order.at]: (order.moved, order.acted) for order in table.view().orders}
    assert done == {"B5": (True, False), "F5": (False, True), "D1": (False, False)}


def test_a_loss_says_whether_the_unit_is_gone():  # M-BAT-9
    table = battle("F5, H5", "G5", dice="IAA III").do("/battle F5 G5", "/battle H5 G5")
    assert [loss.eliminated for loss in table.seen(FiguresLost)] == [False, True]


@pytest.mark.parametrize("seat", ["allies", "axis", None])
def test_an_imagined_position_has_every_card_once_and_the_seats_own_hand(seat):  # M-SET-3
    table = battle("F5", "G5", cards=(4, 5), commissar=AXIS, enemy_hand=["ambush"], play=False)
    table.do("/choose assault-left")
    state = queries.imagine(table.view(seat), SeededChance(1))
    allies, axis = state.armies[ALLIES], state.armies[AXIS]

    assert sorted([*allies.hand, *axis.hand, *state.deck]) == state.scenario.deck()
    assert (len(allies.hand), len(axis.hand), len(allies.chip), len(axis.chip)) == (4, 5, 0, 1)
    assert (allies.hand == table.hand(), axis.hand == table.hand(AXIS)) == (seat == "allies", seat == "axis")
    assert axis.chip[0] in axis.hand


def test_a_saved_train_is_still_one_unit():  # T-TRN-1
    table = battle("E5 supply-train car=D5, A1", rails=ROAD).do("/order E5", "/order A1")
    options = table.options()
    saved = msgspec.json.decode(msgspec.json.encode(table.state), type=MEMOIR.state_type)
    table.game = Game(MEMOIR, saved, SeededChance(1))

    assert table.options() == options
    assert len(saved.forces(ALLIES)) == 3 and len(table.view().units) == 4
