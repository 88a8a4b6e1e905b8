import re

import pytest

from tests.bot.chat_table import Chat, tells


@pytest.fixture
def chat():
    return Chat()


@pytest.mark.parametrize(
    ("target", "hitting"),
    [
        ("infantry", {"infantry", "grenade"}),
        ("tanks", {"armor", "grenade"}),
        pytest.param("vs tanks", {"armor", "grenade"}, marks=pytest.mark.wording),
        ("artillery", {"grenade"}),
        ("supply trucks", {"infantry", "grenade"}),
    ],
)
def test_hits_are_counted_for_the_target(chat, target, hitting):  # M-BAT-8, T-TGT-2
    data = chat.do("north", f"/roll 30 {target}").data

    assert len(data["dice"]) == 30 and len(set(data["dice"])) == 5
    assert data["hits"] == sum(face in hitting for face in data["dice"])
    assert data["flags"] == data["dice"].count("flag")
    assert tells(chat.public[-1].text, data["hits"], data["flags"])


def test_battle_dice_by_buttons(chat):
    chat.do("north", "/roll")
    chat.press("north", "/roll 3 ?")

    assert len(chat.press("north", "armor").data["dice"]) == 3
    assert chat.public[-1].picture.encoded().startswith(b"\xff\xd8")


def test_ordinary_dice(chat):
    data = chat.do("north", "/roll 8d6 + 1").data

    assert data["total"] == sum(data["dice"]) + 1 and f"8d6+1: {data['total']}" in chat.public[-1].text
    assert chat.press("north", "/roll 8d6").data["dice"] != data["dice"]


@pytest.mark.wording
def test_a_seed_fixes_the_dice_and_says_so(chat):
    assert chat.do("north", "/roll 9d20").data == Chat().do("south", "/roll 9d20").data
    assert "seed" in chat.public[-1].text


@pytest.mark.parametrize("dice", ["1000", "1000d1000000"])
def test_the_largest_roll_fits_a_message(chat, dice):
    assert len(chat.do("north", f"/roll {dice}").data["dice"]) == 1000
    assert len(chat.public[-1].text) < 300


@pytest.mark.parametrize(
    ("typed", "because", "facts"),
    [
        ("1001", "too-many-dice", [1, 1000]),
        ("0 armor", "too-many-dice", [1, 1000]),
        ("3 tiger", "unknown-name", ["tiger"]),
        ("2d", "bad-dice", ["2d"]),
    ],
)
def test_refusals(chat, typed, because, facts):
    assert tells(chat.refused("north", f"/roll {typed}", because=because), *facts)


@pytest.mark.parametrize("typed", ["three dice at the tanks", "3 dadi contro i corazzati"])
@pytest.mark.wording
def test_battle_dice_as_people_say_them(chat, typed):
    assert len(chat.do("north", f"/roll {typed}").data["dice"]) == 3
    assert "Against armor" in chat.public[-1].text


def test_what_is_no_roll_gets_examples(chat):
    assert re.search(r"2\w6\+1", chat.refused("north", "/roll coin", because="bad-dice"))


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("1d20+7 initiative", "initiative"),
        ("2d6 # damage, 2d6", "damage, 2d6"),
        ("a d20 to hit", "to hit"),
        ("2d6 damage", "damage"),
        ("3 armor # Tiger", "Tiger"),
    ],
)
def test_a_label_is_kept(chat, typed, label):
    assert chat.do("north", f"/roll {typed}").data["label"] == chat.public[-1].title == label
    assert chat.press("north", chat.public[-1].buttons[0]).data["label"] == label


@pytest.mark.parametrize(
    ("typed", "counted"),
    [("4d6kh3", slice(1, 4)), ("4d6 dl1", slice(1, 4)), ("2d20kl1", slice(1)), ("two d20", slice(2))],
)
def test_only_the_kept_dice_count(chat, typed, counted):
    for _ in range(4):
        data = chat.do("north", f"/roll {typed}").data
        assert data["total"] == sum(sorted(data["dice"])[counted])


def test_exploding_fudge_and_table_dice(chat):
    dice = chat.do("north", "/roll 60d6!").data["dice"]

    assert len(dice) == 60 + dice.count(6) > 60
    assert set(chat.do("north", "/roll 60dF").data["dice"]) == {-1, 0, 1}
    assert set(chat.do("north", "/roll 900d66t").data["dice"]) == {
        10 * a + b for a in range(1, 7) for b in range(1, 7)
    }
    chat.do("north", "/roll d66")
    assert tells(chat.public[-1].text, 1, 66) and chat.public[-1].buttons[1].command == "/roll d66t"


@pytest.mark.parametrize(
    "typed",
    ["2d6 x2", "d20 advantage", "2d6 plus 3", "d20 and d6", "4d6r1", "1.5", "3 4", "2w6", "d20 + str"],
)
def test_what_is_not_understood_is_never_taken_for_a_label(chat, typed):
    chat.refused("north", f"/roll {typed}", because="bad-dice")
