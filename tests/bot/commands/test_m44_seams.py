"""Commands given in an order, or at a moment, that the buttons would not offer."""

import pytest

from tests.bot.chat_table import Chat
from tests.bot.games.m44.games import figures, start

DUEL = "G5 allies infantry, H5 axis infantry, A9 axis infantry"
OVERLORD = "/new m44 green-maze"


def test_ambush_for_trucks_is_refused_with_the_reason_and_stays_in_hand():  # T-CARD-4, T-EX-31
    chat = start(
        "G5 allies infantry, H5 axis truck figures=2",
        allies=("Attack Center",),
        axis=("Ambush",),
        dice=["star"] * 3,
        pace="strict",
    )
    chat.do("north", "/play attack center")
    chat.do("north", "/battle G5 H5")
    chat.refused("south", "/play Ambush", because="M-CARD-21")
    assert chat.do("south", "/hand").data["cards"] == ["Ambush"]


@pytest.mark.parametrize("typed", ["/play recon left", "/play nonsense", "/play", "/end"])
def test_any_other_command_out_of_turn_says_who_is_awaited(typed):  # M-TRN-1
    assert "north" in start(DUEL).refused("south", typed, because="not-your-move")


def test_a_close_assault_that_waits_is_told_alike_whoever_holds_ambush():  # M-CARD-21
    told = set()
    for card in ("Ambush", "Probe Left"):
        chat = start(DUEL, allies=("Attack Center",), axis=(card,), pace="strict")
        chat.do("north", "/play attack center")
        told.add((chat.do("north", "/battle G5 H5").messages[0].text, chat.public[-1].text))
    ((panel, table),) = told
    assert "infantry G5 → infantry H5" in panel and "infantry G5 → infantry H5" in table


@pytest.mark.parametrize(("ground", "holds"), [('[obstacles]\nsandbags = ["G5"]', True), ("", False)])
def test_passing_a_retreat_holds_only_where_the_flag_may_be_ignored(ground, holds):  # M-RET-5, M-RET-6
    chat = start(
        "G3 allies infantry, G5 axis infantry",
        allies=("Attack Center",),
        dice=["flag", "star"],
        more=ground,
        pace="strict",
    )
    chat.do("north", "/play attack center")
    chat.do("north", "/battle G3 G5")
    (chat.do if holds else chat.refused)("south", "/pass")
    assert figures(chat)["G5"] == 4
    assert chat.game["waiting_for"] == ["north" if holds else "south"]


def test_passing_further_targets_strikes_those_chosen():  # M-CARD-20
    chat = start(
        "A1 allies infantry, G5 axis infantry, H5 axis infantry", allies=("Air Power",), dice=["star"] * 2
    )
    for typed in ("/play air power", "/choose G5", "/pass"):
        chat.do("north", typed)
    assert (figures(chat)["G5"], figures(chat)["H5"]) == (2, 4)


def test_a_unit_moved_onto_an_exit_is_told_how_to_leave():  # M-MED-11
    chat = start(
        "G8 allies truck, A1 allies infantry, A9 axis infantry",
        allies=("Attack Center",),
        more='exits = [{ at = "G9", side = "allies" }]',
    )
    chat.do("north", "/play attack center")
    chat.do("north", "/move G8 G9")
    assert "/undo" in chat.refused("north", "/act G9 exit")
    chat.do("north", "/undo")
    chat.do("north", "/act G8 exit")
    assert chat.game["medals"]["allies"] == 1


@pytest.mark.wording
def test_a_strike_at_night_blames_the_dark():  # X-NIGHT-3
    chat = start(DUEL, allies=("Barrage",), dice=["flag"] * 4, more="[rules]\nnight = true")
    assert "Barrage: in the dark" in chat.do("north", "/turn").messages[0].text
    assert "X-NIGHT-3" in chat.refused("north", "/play barrage H5")


@pytest.mark.wording
def test_breakthrough_medics_does_not_speak_of_a_die_per_card():  # X-BRK-15
    chat = start(DUEL, allies=("Medics & Mechanics",), more='board = "breakthrough"')
    text = chat.do("north", "/turn").messages[0].text
    assert "Roll 4 dice" in text and "per card" not in text


def test_reach_lists_hexes_in_the_order_of_their_names():  # M-UNI-3
    chat = start("C3 allies artillery, A9 axis infantry")
    assert chat.do("north", "/reach C3").data["hexes"] == ["B2", "B3", "B4", "C2", "C4", "D3"]


def test_overlord_against_the_computer_starts_at_once_and_a_friend_can_still_join():  # X-OVL-3
    chat = Chat(seed=1)
    chat.do("north", f"{OVERLORD} opponent=computer")
    assert chat.game["waiting_for"] == ["north"]
    chat.do("left", "/join allies-left")
    assert chat.game["players"]["allies-left"] == "left"


def test_two_who_wait_for_more_generals_are_told_how_to_begin():  # X-OVL-3
    chat = Chat(seed=1)
    chat.do("north", f"{OVERLORD} opponent=south")
    assert "/start_game" in chat.refused("north", "/turn")


@pytest.mark.parametrize(("language", "first"), [("en", "Crossroads"), ("it", "Il crocevia")])
def test_an_unknown_scenario_lists_the_others_in_the_readers_language(language, first):
    chat = Chat(seed=1)
    chat.do("north", f"/language {language}")
    assert f": {first}, " in chat.refused("north", "/new m44 zzzz")


def test_the_close_up_after_a_resupply_shows_it():  # T-RES-10
    chat = start(
        "A3 allies truck figures=2, B3 allies infantry losses=1, L3 allies infantry, L5 axis infantry",
        allies=("Direct from HQ",),
    )
    chat.do("north", "/play direct from hq")
    assert "B3 infantry 4/4" in chat.do("north", "/resupply A3 B3").messages[0].picture.alt


def test_a_sentence_that_ends_in_move_out_has_no_full_stop_after_it():  # M-CARD-9
    chat = start(DUEL, allies=("Move Out!",))
    chat.do("north", "/play move out")
    chat.do("north", "/end")
    assert " Move Out!\n" in chat.public[-1].text


@pytest.mark.parametrize("typed", ["/move G5 G4 G3", "/battle G5 H5 A9", "/resupply F5 G5 H5"])
def test_a_hex_too_many_is_answered_with_the_way_to_type_it(typed):  # M-MOV-6
    chat = start(f"{DUEL}, F5 allies truck", allies=("Attack Center",))
    chat.do("north", "/play attack center")
    assert f": {typed.split()[0]}" in chat.refused("north", typed)
