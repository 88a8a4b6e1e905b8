import pytest

from core.engine.refusal import Refused
from core.m44.events import Adjusted
from core.m44.scenario import Objective
from tests.core.m44.builder import ALLIES, AXIS, ROAD, battle, hexes


def adjusted(words, **position):
    table = battle("C4, A1 armor", "G7", river="E5", play=False, **position)
    table.events += table.game.adjust(words.split())
    assert [event.audience for event in table.seen(Adjusted)] == [None]
    return table


def test_units():
    assert adjusted("figures c4 2").figures("C4") == 2
    removed = adjusted("figures C4 0")
    assert (removed.figures("C4"), removed.medals(AXIS)) == (0, 0)
    assert adjusted("move C4 H8").figures("H8") == 4
    added = adjusted("add axis special forces H8 3").unit("H8")
    assert (added.side, added.type, added.strength) == (AXIS, "special-forces", 3)
    assert {adjusted(f"add axis {word} H8").unit("H8").type for word in ("tank", "tanks", "armour")} == {
        "armor"
    }
    assert adjusted("add allies truck B1").do("/play direct-from-hq").orderable() == {"C4", "A1", "B1"}


def test_medals_count_objectives_and_can_win():
    assert adjusted("medals allies 3", objectives=(Objective(hexes("C4"), ALLIES),)).medals() == 3
    assert adjusted("medals axis 6").winner == "axis"


@pytest.mark.parametrize("size", [1, 7])
def test_a_hand_keeps_its_new_size(size):
    table = adjusted(f"hand allies {size}")
    assert len(table.hand()) == size
    assert len(table.do(table.options()[0], "/end").hand()) == size


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Say what to adjust"),
        ("weather fine", "There is no adjustment"),
        ("figures C4", "/adjust figures C4 2"),
        ("figures C4 5", "from 0 to 4"),
        ("figures C4 ²", "from 0 to 4"),
        ("figures C5 1", "no unit on C5"),
        ("figures G7 0", "last unit"),
        ("move C4 E5", "closed"),
        ("move C4 G7", "already"),
        ("add allies truck B1 4", "from 1 to 3"),
        ("add allies supply train B1", "train"),
        ("add allies destroyer B1", "closed"),
        ("medals both 1", "no side"),
        ("hand axis 0", "from 1 to 12"),
    ],
)
def test_a_bad_adjustment_changes_nothing(words, cause):
    table = battle("C4, A1 armor", "G7", river="E5", play=False, reserves=False)
    before = table.state.copy()
    with pytest.raises(Refused, match=cause):
        table.game.adjust(words.split())
    assert table.state == before


def test_units_wait_for_the_end_of_the_turn():
    with pytest.raises(Refused, match="before a turn's card"):
        battle("C4").game.adjust(["move", "C4", "C5"])


@pytest.mark.parametrize(("kind", "most"), [("infantry", 4), ("truck", 3), ("sniper", 1)])  # T-UNI-2, T-SNI-1
def test_how_strong_an_added_unit_can_be(kind, most):
    assert adjusted(f"add axis {kind} H8 {most}").figures("H8") == most
    for figures in (0, most + 1):
        with pytest.raises(Refused, match=f"from 1 to {most}"):
            adjusted(f"add axis {kind} H8 {figures}")


def test_added_units_are_told_apart():
    table = adjusted("add allies special forces B1")
    table.game.adjust(["add", "allies", "armor", "C1"])
    assert table.do("/play direct-from-hq", "/order B1").orderable() == {"C4", "A1", "C1"}


def test_a_train_set_to_its_last_hit_has_no_car():  # T-TRN-4
    table = battle("E5 supply-train car=D5", rails=ROAD, play=False)
    table.game.adjust(["figures", "E5", "2"])
    assert table.figures("D5") == 2
    table.game.adjust(["figures", "E5", "1"])
    assert (table.figures("D5"), table.figures("E5")) == (0, 1)


def test_a_hand_of_the_right_size_keeps_its_cards():
    assert adjusted("hand allies 4").hand() == battle(play=False).hand()


def test_a_finished_battle_is_not_adjusted():
    with pytest.raises(Refused, match="game is over"):
        adjusted("medals axis 6").game.adjust(["medals", "axis", "0"])


def test_an_overlord_position_is_adjusted_only_before_the_first_card_is_picked():
    table = battle("C4", "G7", size="overlord", card="probe-left", play=False)
    table.game.adjust(["figures", "C4", "2"])
    with pytest.raises(Refused, match="before a turn's card"):
        table.do("/play probe-left").game.adjust(["figures", "C4", "1"])
    assert table.figures("C4") == 2
