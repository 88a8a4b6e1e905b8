"""A platoon leader's part, by the buttons."""

import pytest

from tests.bot.chat_table import Chat, commands_of
from tests.bot.games.fof.playing import COMPANY, FOUR, begun, opened


@pytest.mark.parametrize(("pace", "together"), [("quick", False), ("strict", False), ("together", True)])
def test_the_pace_is_typed_with_the_new_game(pace, together):  # F-PACE-1
    chat = Chat()
    chat.do("north", f"/new fof orchard-ridge pace={pace}")

    assert chat.table().game.state.mission.together is together


def test_at_the_together_pace_one_message_calls_all_the_leaders():  # F-PACE-1
    chat = opened(COMPANY, FOUR)
    chat.refused("south", "/setup pace together", because="not-your-move")
    assert chat.press("north", "/setup pace together").ok
    for command in ("/start_game", "/order hq2 activate", "/end"):
        chat.do("north", command)
    before = len(chat.public)

    chat.do("north", "/pass")

    (called,) = chat.public[before:]
    assert [person.name for person in called.mentions] == list(FOUR[1:])


def test_a_leader_places_his_platoon_by_buttons_while_nobody_waits_for_him():  # F-PACE-2
    chat = opened(COMPANY, FOUR[:2])
    chat.do("south", "/turn")

    for command in ("/turn hq1", "/turn hq1 all_at", "/setup hq1 all_at 0.4"):
        assert chat.press("south", command).ok

    assert {unit["at"] for unit in chat.game["units"] if unit["name"].endswith("/1")} == {"0.4"}
    assert chat.game["waiting_for"] == ["north"]
    chat.refused("south", "/setup hq2 all_at 0.4")


def test_one_tap_asks_and_the_commander_finds_the_order_first():  # F-PACE-3
    chat = begun(COMPANY, FOUR)
    chat.do("west", "/turn")

    assert chat.press("west", "/ask activation").ok

    chat.restart()
    assert chat.do("north", "/turn").messages[0].buttons[0].command == "/order hq3 activate"


def options(chat, name):
    return chat.do(name, "/options").data["options"]


def test_a_leader_who_is_not_awaited_finds_his_set_up_and_requests_in_the_options():  # F-PACE-2 F-PACE-3
    chat = opened(COMPANY, FOUR[:2])
    assert "/setup hq1 all_at 0.4" in options(chat, "south")
    assert not [typed for typed in options(chat, "south") if "hq2" in typed]

    chat.do("north", "/start_game")

    assert options(chat, "south") == ["/ask activation", "/ask commands"]
    chat.do("south", "/ask activation")
    assert options(chat, "south") == ["/ask commands"]


def test_a_leader_who_can_only_begin_his_impulse_may_end_it_at_once():  # F-PACE-1 F-3.3s
    chat = opened(COMPANY, FOUR)
    for command in ("/setup pace together", "/start_game", "/order hq2 activate", "/end", "/pass"):
        chat.do("north", command)
    assert options(chat, FOUR[2])[-1] == "/impulse hq2"

    chat.do(FOUR[2], "/end")

    hq = chat.table().game.state.tagged("hq2")
    assert hq.done and hq.saved and chat.game["waiting_for"] == [FOUR[1], FOUR[3]]


def test_one_end_too_many_costs_a_player_of_several_platoons_no_impulse():  # F-3.3.2b
    chat = begun(COMPANY)
    chat.do("north", "/end")

    chat.refused("north", "/end", because="F-3.3.2b")


def test_a_player_alone_is_offered_no_requests():
    chat = begun(COMPANY)

    assert not [typed for typed in options(chat, "north") if "ask" in typed]
    assert not [word for word in commands_of(chat.do("north", "/end").messages[0]) if "ask" in word]


def test_the_commander_passes_commands_to_a_leader_who_is_then_called():  # F-PACE-4
    chat = begun(COMPANY, FOUR[:2])
    while chat.game["phase"] != "3.3.2d":
        name = chat.game["waiting_for"][0]
        chat.do(name, chat.do(name, "/options").data["options"][-1])

    assert "/choose plt1 1" in options(chat, "north")
    chat.do("north", "/choose plt1 1")

    assert [person.name for person in chat.public[-1].mentions] == chat.game["waiting_for"] == ["south"]
    chat.refused("south", "/move 1/2 1.2")
    chat.do("south", "/move 1/1 1.2")


def test_a_leader_who_loses_his_hq_is_pinged_though_he_is_not_awaited():  # F-PACE-5
    chat = begun(COMPANY, FOUR[:2])
    chat.do("north", "/order hq1 step_down")

    assert [person.name for person in chat.public[-1].mentions] == ["south"]
    assert chat.game["waiting_for"] == ["north"]


def test_the_map_shows_who_can_reach_whom():  # F-CMD-1 F-COM-1 F-COM-2
    chat = begun(COMPANY)
    chat.do("north", "/move 1/2 1.2")

    reach = chat.do("north", "/map reach").data["reach"]

    assert {"hq1", "hq2", "hq3"} <= set(reach["co"]) and "2/2" in reach["hq2"]
    assert not any("1/2" in units for units in reach.values())
    assert list(chat.press("north", "/map reach hq2").data["reach"]) == ["hq2"]


@pytest.mark.wording
def test_a_queued_order_names_its_catch():
    chat = begun(COMPANY, FOUR[:2])
    chat.do("north", "/adjust pin 1/1"), chat.do("south", "/agree yes")

    text = chat.do("south", "/queue order hq1 platoon_move 1.1").messages[0].text

    assert "⚠️ Staying behind: 1/1." in text


@pytest.mark.wording
def test_a_close_up_gives_the_cards_printed_values():  # F-TER-1
    text = begun(COMPANY).do("north", "/map 1.1").messages[0].text

    assert all(words in text for words in ("Cover draw", "Cover limit", "Burst value"))
