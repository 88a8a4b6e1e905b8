"""The companion's modifiers, shots and packages, and what the sequence says."""

import pytest

from core.fof.charts.action_deck import ACTION_CARDS, Mark
from tests.bot.chat_table import Chat, tells


@pytest.fixture(scope="module")
def chat():
    return Chat()


def cards_of(reply):
    return [ACTION_CARDS[int(name.split()[-1])] for name in reply.data["cards"]]


@pytest.mark.parametrize(
    ("words", "ncm"),
    [
        ("automatic terrain+2 cover+1 exposed", -1 + 2 + 1 - 2),
        ("small arms terrain 1 pinned crossfire concentrated=2 smoke 2 visibility 1", 1 + 1 - 1 - 2 + 2 + 1),
        ("incoming -4 terrain 2 burst -1 smoke 2 cover 2 steps 5", -4 + 2 - 1 + 2 - 2),
        ("incoming-3 terrain 1 burst 1", -3 + 1 + 1),
        ("automatic terrain 2 burst-1 cover 1 steps 6", -1 + 2 + 1),
        ("heavy incoming-3 terrain 2 lower 1", -3 + 1),
        ("heavy grenades 1 terrain 3 visibility 3", -4 + 3),
        ("grenades 2 terrain 3 cover 3", -8 + 3 + 3),
        ("miss terrain 0", -1),
        ("miss small-arms terrain 2", 2 - 1),
        ("air terrain 0 exposed", -4),
        ("pinned-fire terrain 3 cover 4", 6),
        ("flame terrain 2", -4 + 2),
    ],
)
def test_the_net_modifier(chat, words, ncm):  # F-NCM-1, F-NCM-2, F-WPN-6
    reply = chat.do("north", f"/companion ncm {words}")

    assert (reply.data["result"], reply.data["cards"]) == (ncm, [])


def test_nothing_but_terrain_counts_against_flame(chat):  # F-WPN-6
    chat.refused("north", "/companion ncm flame terrain 1 cover 2", because="no-modifiers")


@pytest.mark.wording
def test_a_modifier_by_buttons_leads_to_its_draw(chat):
    chat.do("north", "/companion")
    for label in (
        "Net combat",
        "Terrain +2",
        "Heavy",
        "The target",
        "Exposed",
        "Cover +1",
        "Its card",
        "Smoke +1",
    ):
        assert "result" not in chat.press("north", label).data

    assert chat.press("north", "Work it out").data["result"] == -3 + 2 - 2 + 1 + 1
    chat.press("north", chat.public[-1].buttons[0])
    chat.press("north", "Line")
    chat.press("north", chat.button("north", "/companion combat"))
    assert tells(chat.public[-1].title, "-1")


def test_a_shot(chat):  # F-VEH-4, F-VEH-5
    results = {-1: "burns", 1: "knocked_out", 3: "withdraws", 5: "pinned", 99: "missed"}
    for gunnery in range(-7, 5):
        reply = chat.do("north", f"/companion shot {gunnery} defence -1 terrain 2 moving pinned firer pinned")
        total = gunnery - 1 + 2 + 1 - 1 + 1 + cards_of(reply)[0].anti_tank
        assert reply.data["result"] == next(result for most, result in results.items() if total <= most)


def test_a_rocket_must_first_pass_its_attempt(chat):  # F-VEH-4
    seen = set()
    for _ in range(15):
        reply = chat.do("north", "/companion shot -2 defence 0 terrain 0 attempt 2")
        passed = any(card.icon is Mark.GRENADE for card in cards_of(reply)[:2])
        assert (len(cards_of(reply)), reply.data["result"] != "failed") == (2 + passed, passed)
        seen.add(passed)
    assert seen == {True, False}


def test_a_package_is_read_from_its_column(chat):  # F-PKG-2, F-PKG-3
    column = ["mines"] * 2 + ["mortar_fire"] * 2 + ["sniper"] * 2 + ["mg_nest"] * 2 + ["squad", "patrol"]
    for _ in range(12):
        reply = chat.do("north", "/companion package c hasty counterattack")
        name = column[(cards_of(reply)[0].random_rank - 1) // 5]
        assert reply.data["result"] == name
        assert len(cards_of(reply)) in {"mines": [1], "mg_nest": [2, 3], "squad": [3]}.get(name, [2])


def test_impossible_packages_are_redrawn_until_there_is_no_contact(chat):  # F-PKG-1, F-EVT-3
    drawn = [chat.do("north", "/companion package a hasty counterattack tanks").data["result"]]
    drawn += [chat.press("north", chat.public[-1].buttons[0]).data["result"] for _ in range(6)]

    assert set(drawn[:6]) == {"mortar_fire", "artillery_fire", "patrol", "assault", "mg_team", "stug"}
    assert drawn[6] == "none"
    assert chat.do("north", "/companion direction cannot-n cannot-ne").data["result"] == "nw"


@pytest.mark.wording
@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("3.3.1b", ["chain of command", "Activated marker", "at most 6"]),
        ("3.4.1", ["Counterattack", "Assault", "3 turns"]),
        ("3.5", ["guard", "no prisoners"]),
        ("3.7.1b", ["mission log", "PDF"]),
        ("terrain", ["dark border", "Slow"]),
    ],
)
def test_the_sequence_says_what_the_sheet_says(section, words):  # F-3.3, F-3.4.1, F-3.5, F-3.7.1b, F-TN-1
    chat = Chat()
    chat.do("north", "/sequence offensive")
    text = (chat.do("north", f"/sequence {section}").messages or chat.public)[-1].text

    assert [word for word in words if word not in text] == []
