"""The Fields of Fire companion, and the sequence of play."""

import pytest

from core.engine.phrase import phrase
from core.fof.charts.action_deck import ACTION_CARDS
from tests.bot.chat_table import Chat, tells


@pytest.fixture
def chat():
    return Chat()


def next_section(chat):
    message = chat.last.messages[0] if chat.last.messages else chat.public[-1]
    return next(button for button in message.buttons if button.primary)


def first_card(reply):
    return ACTION_CARDS[int(reply.data["cards"][0].split()[-1])]


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("", 0),
        ("veteran cover no contact", 3),
        ("green", -1),
        ("pinned", -1),
        ("small arms", -1),
        ("auto", -2),
        ("heavy", -3),
    ],
)
def test_commands_are_modified(chat, words, modifier):  # F-CMD-2
    for _ in range(3):
        reply = chat.do("north", f"/companion commands activated {words}")
        assert reply.data["result"] == max(1, first_card(reply).activated + modifier)


@pytest.mark.wording
def test_buttons_and_their_typed_twins_draw_the_same(chat):
    chat.do("north", "/companion")
    for label in ("Commands", "HQ on initiative", "Green", "Veteran", "Under cover", "Pinned", "✓ Pinned"):
        chat.press("north", label)
    draw = chat.button("north", "Draw 🎲")

    assert draw.typed == "/companion commands initiative veteran cover"
    assert chat.press("north", draw).data == Chat().do("north", draw.typed).data


@pytest.mark.parametrize(
    ("words", "cards"),
    [
        ("contact a no contact", 0),
        ("contact A contact", 7),
        ("contact heavily engaged b", 2),
        ("attempt rally 4", 4),
        ("random 12", 1),
    ],
)
def test_how_many_cards_are_drawn(chat, words, cards):  # F-PC-3
    assert len(chat.do("north", f"/companion {words}").data["cards"]) == cards


def test_it_shares_the_action_deck_with_draw(chat):
    left = chat.do("north", "/companion attempt 3 cover").data["left"]

    assert chat.do("north", "/deck count fof-action").data["left"] == left == 48


def test_combat_keeps_the_sign_and_clamps_the_modifier(chat):  # F-NCM-1
    chat.do("north", "/companion combat −9 green")
    chat.do("north", "/companion combat veteran +2")

    first, second = (message.title for message in chat.public)
    assert tells(first, "-4", phrase("Green")) and tells(second, "+2", phrase("Veteran"))


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("hasty pinned close open", "L1"),
        ("hasty fire team led squad", "L5"),
        ("delay flipped leader", "L10"),
        ("delay litter-team casualty", "L12"),
        ("delay litter-team sees-casualty", "L13"),
        ("hasty heavy no-ammo", "D3"),
        ("hasty blind", "D4"),
        ("hasty lob", "D5"),
        ("hasty firing flanked", "D7"),
        ("deliberate target under fire stronger", "D9"),
        ("assault heavy target", "O4"),
    ],
)
def test_an_enemy_check_finds_its_row(chat, words, row):  # F-AI-3, F-AI-4, F-AI-5
    chat.do("north", f"/companion enemy {words}")

    assert tells(chat.public[-1].title, row)


def test_impossible_actions_are_redrawn_until_none_is_left(chat):  # F-AI-1; row D1 is C1 F1 G1
    results = [chat.do("north", "/companion enemy deliberate close open").data["result"]]
    results += [chat.press("north", chat.public[-1].buttons[0]).data["result"] for _ in range(3)]

    assert sorted(results[:3]) == ["cover", "fall_back", "grenade"] and results[3] == "nothing"


@pytest.mark.parametrize(
    ("words", "because", "facts"),
    [
        ("random 13", "out-of-range", [2, 12]),
        ("combat 0 green line", "too-many-choices", []),
        ("commands general veteran", "no-modifiers", []),
    ],
)
def test_refusals(chat, words, because, facts):
    assert tells(chat.refused("north", f"/companion {words}", because=because), *facts)


@pytest.mark.parametrize(
    ("mission", "phases"), [("defensive", "1235678"), ("offensive", "1345678"), ("patrol", "1345678")]
)
def test_the_sequence_walks_through_a_turn(chat, mission, phases):  # F-3.0
    chat.do("north", "/sequence")
    place, seen = chat.press("north", f"/sequence {mission}").data, []
    while place["turn"] == 1:
        seen.append(place["phase"][2])
        place = chat.press("north", next_section(chat)).data

    assert "".join(dict.fromkeys(seen)) == phases and (place["turn"], place["phase"]) == (2, "3.1")


def test_the_sequence_remembers_its_place_and_a_double_tap_moves_once(chat):
    chat.do("north", "/sequence patrol turn=4")
    chat.do("north", "/sequence 3.3.2c")
    onward = next_section(chat)
    chat.press("north", onward)
    chat.press("south", onward)

    chat.restart()

    assert chat.do("south", "/sequence").data == {"mission_type": "patrol", "turn": 4, "phase": "3.3.2d"}
    assert chat.button("south", "/companion commands").command == "/companion commands patrol"
    assert chat.do("south", "/sequence back").data["phase"] == "3.3.2c"
    assert "3.2" in chat.refused("south", "/sequence 3.2", because="no-such-section")
