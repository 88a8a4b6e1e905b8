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
