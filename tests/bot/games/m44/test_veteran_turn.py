"""What an experienced player expects of a turn: no attack lost by a slip, no card betrayed, no search."""

import hashlib
import re

import msgspec
import pytest

from bot.commands.italian_names import ENGLISH_NAMES
from bot.commands.parsing import parse
from bot.commands.registry import COMMANDS
from renderers.m44.sheets import MapSheet
from tests.bot.chat_table import Chat, commands_of, tells
from tests.bot.games.m44.games import figures, labels, overlord_of_four, start

CONTACT = "F3 allies infantry, G4 allies infantry, H2 allies infantry, I2 allies infantry, G5 axis infantry"
MISSES = ("star",) * 9


def sheet_of(message):
    return msgspec.json.decode(message.picture.sheet, type=MapSheet)


def hexes_in(message):
    view = sheet_of(message).view
    return {view.board.names[unit.at] for unit in view.units}


def panel_after(chat, name, *commands):
    return [chat.do(name, command) for command in commands][-1].messages[0]


# Ending the turn


def test_an_ordered_unit_shows_its_attack_while_orders_are_open():  # M-TRN-2, M-TRN-3
    chat = start(CONTACT, allies=("Probe Center",), dice=("infantry", "star", "star"))
    panel_after(chat, "north", "/play probe center", "/order G4")
    attack = chat.button("north", "/battle G4 G5")
    assert "/battle G4 G5" not in chat.do("north", "/options").data["options"]
    chat.refused("north", "/battle G4 G5")

    assert chat.press("north", attack).ok and figures(chat)["G5"] == 3
    assert chat.do("north", "/options").data["options"] == ["/end"]


def test_a_resupply_shows_while_orders_are_open_and_one_undo_brings_them_back():  # T-RES-10
    chat = start(
        "G3 allies truck figures=3, H3 allies infantry losses=1, F2 allies armor, G9 axis armor",
        allies=("Probe Center",),
    )
    panel = panel_after(chat, "north", "/play probe center", "/order G3")
    assert "/end" not in commands_of(panel)
    assert chat.press("north", "/resupply G3 H3 1").ok and figures(chat)["H3"] == 4
    chat.do("north", "/undo")
    assert figures(chat)["H3"] == 3 and "/order F2" in chat.do("north", "/options").data["options"]


@pytest.mark.parametrize(
    ("card", "steps", "reminder"),
    [
        ("Probe Center", [], "/order G4"),
        ("Probe Center", ["/order G4"], "/battle G4 G5 now"),
        ("Probe Center", ["/order G4 H2"], "/battle G4 G5"),
        ("Probe Center", ["/order G4 H2", "/pass"], "/battle G4 G5"),
        ("Barrage", [], "/choose G5"),
    ],
)
def test_end_turn_asks_before_it_gives_up_an_attack(card, steps, reminder):
    chat = start(CONTACT, allies=(card,))
    assert "/end" not in commands_of(panel_after(chat, "north", f"/play {card}", *steps))
    question = chat.press("north", "/turn end").messages[0]
    assert chat.game["turn"] == 1 and {reminder, "/end", "/turn"} <= set(commands_of(question))
    assert chat.press("north", "/end").ok and chat.game["turn"] == 2


def test_end_turn_asks_at_taking_ground_while_another_unit_could_still_attack():
    chat = start(
        "G4 allies infantry, F3 allies infantry, G5 axis infantry figures=1, E4 axis infantry",
        allies=("Probe Center",),
        dice=("infantry", "star", "star"),
    )
    panel = panel_after(chat, "north", "/play probe center G4 F3", "/battle G4 G5")
    assert commands_of(panel)[:3] == ["/advance", "/pass", "/turn end"]
    assert tells(chat.press("north", "/turn end").messages[0].text, "F3", "E4", 3)


def test_end_turn_is_one_tap_when_nothing_is_lost_and_the_typed_command_never_asks():
    chat = start(CONTACT, allies=("Probe Center",), dice=MISSES)
    assert "/end" in commands_of(panel_after(chat, "north", "/play probe center G4 I2", "/battle G4 G5"))

    chat = start(CONTACT, allies=("Probe Center",))
    panel_after(chat, "north", "/play probe center G4", "/end")
    assert chat.game["turn"] == 2


# The board from the top


def test_the_top_player_turns_his_own_panel_and_no_public_map():
    chat = start(CONTACT, allies=("Probe Left",), axis=("Probe Left", "Probe Right"))
    chat.refused("north", "/flip", because="own-side-already")
    panel_after(chat, "north", "/play probe left", "/end")
    assert not sheet_of(panel_after(chat, "south", "/turn")).view.turned

    sheet = sheet_of(chat.press("south", "/flip on").messages[0])
    assert sheet.view.turned and not any(face.from_top for face in sheet.hand)
    chat.restart()
    assert sheet_of(panel_after(chat, "south", "/play probe left")).view.turned
    assert not sheet_of(chat.do("south", "/turn", aloud=True).messages[0]).view.turned
    chat.do("south", "/end")
    assert not any(sheet_of(message).view.turned for message in chat.public if message.picture)
    assert not sheet_of(panel_after(chat, "south", "/flip off")).view.turned


# Moves that can still be undone


@pytest.mark.parametrize("command", ["/map", "/turn", "/since", "/los A1 M9", "/reach G5", "/odds G5 G4"])
def test_the_opponent_does_not_see_a_move_that_can_be_undone(command):
    chat = start(CONTACT, allies=("Probe Center",))
    panel_after(chat, "north", "/play probe center", "/move H2 H3")
    shown = panel_after(chat, "south", command)
    assert "H2" in hexes_in(shown) and not sheet_of(shown).view.this_turn.tracks
    assert "H3" not in shown.picture.alt and "H3" in figures(chat)


def test_the_mover_sees_his_move_in_private_and_everyone_after_the_first_roll():
    chat = start(CONTACT, allies=("Probe Center",), dice=MISSES)
    own = panel_after(chat, "north", "/play probe center G4", "/move H2 H3", "/map")
    assert own.secret and "H3" in hexes_in(own)
    assert "H3 " not in panel_after(chat, "onlooker", "/map text").text

    chat.do("north", "/battle G4 G5")
    assert "H3" in hexes_in(panel_after(chat, "onlooker", "/map"))


def test_a_retreat_that_the_attacker_must_answer_is_shown_at_once():
    chat = start(CONTACT, allies=("Probe Center",), dice=("flag", "star", "star"), pace="strict")
    panel_after(chat, "north", "/play probe center G4 H2", "/battle G4 G5")
    panel_after(chat, "south", "/pass", "/retreat G6")
    assert "G6" in hexes_in(panel_after(chat, "north", "/map"))


# The opening


def test_a_game_opens_with_one_map_and_a_short_hash_that_status_gives_whole():
    chat = Chat()
    chat.do("north", "/new m44 convoy opponent=south")
    assert [bool(message.picture) for message in chat.public] == [False, True]
    whole = hashlib.sha256(chat.table().stored.key).hexdigest()
    assert re.findall("[0-9a-f]{16,}", chat.public[0].text) == [whole[:16]]
    assert whole in panel_after(chat, "south", "/status").text


def test_a_lobby_has_the_map_until_the_game_begins():
    chat = Chat()
    chat.do("north", "/new m44 convoy side=allies")
    assert chat.public[0].picture
    chat.do("south", "/join")
    assert [bool(sent.outgoing.message.picture) for sent in chat.sent[1:]] == [False, True]


@pytest.mark.wording
def test_a_briefing_leads_with_all_that_wins_and_ends_with_the_story():
    chat = Chat()
    chat.do("north", "/new m44 convoy")
    text = chat.public[0].text
    assert text.startswith("Allies: 6 medals to win")
    assert text.index("cannot leave the board: armor, infantry") < text.index("Montclair")
    assert text.index("a medal for each figure") < text.index("Montclair")


# Finding things


def test_a_trucks_best_hexes_are_those_where_it_gives_most():
    chat = start(
        "G2 allies truck figures=3, I2 allies infantry losses=1, D2 allies infantry losses=3, G6 axis armor",
        allies=("Probe Center",),
    )
    ends = [
        command.split()[-1]
        for command in commands_of(panel_after(chat, "north", "/play probe center", "/turn G2"))
        if command.startswith("/move")
    ]
    assert ends[0] == "E2"  # beside the unit that lacks 3 figures
    assert set(ends[1:4]) == {"I1", "H2", "I3"}  # beside the one that lacks 1


def test_a_truck_with_an_exit_is_first_offered_the_way_there():
    chat = start(
        "G3 allies truck, A1 allies infantry, M5 axis armor",
        allies=("Probe Center",),
        more='exits = [{ at = ["A3"], side = "allies" }]\n'
        'roads = [["G3", "F3", "E3", "D3", "C3", "B3", "A3"]]',
    )
    commands = commands_of(panel_after(chat, "north", "/play probe center", "/turn G3"))
    first = next(command for command in commands if command.startswith("/move"))
    assert first.split()[-1] == min(chat.do("north", "/reach G3").data["hexes"])


@pytest.mark.wording
@pytest.mark.parametrize("play", ["probe left", "infantry assault left"])
def test_counter_attack_names_its_section_and_the_discards_can_be_seen(play):  # M-CARD-22
    chat = start(
        "B2 allies infantry, L2 allies infantry, B8 axis infantry",
        allies=("Probe Left", "Infantry Assault"),
        axis=("Counter-Attack", "Recon Left"),
    )
    panel_after(chat, "north", f"/play {play}", "/end")
    assert "Counter-Attack, right (1 unit)" in labels(panel_after(chat, "south", "/turn"))
    assert panel_after(chat, "south", "/play counter").title.endswith("Counter-Attack, right")
    chat.do("south", "/hand")
    assert f"discards: {play.split()[0]}" in chat.press("south", "Discards").messages[0].text.lower()


# Notes


def test_a_note_reaches_only_its_general_and_only_with_the_card():  # X-OVL-9
    chat, note = overlord_of_four(), "Take the *bridge* <now>"
    chat.refused("chief", f"/tell left {note}", because="no-card-for-a-note")
    panel_after(chat, "chief", "/play probe left", "/play probe center")
    chat.refused("lefty", f"/tell center {note}", because="no-card-for-a-note")
    chat.refused("chief", "/tell left " + "x" * 101, because="note-too-long")
    assert note in panel_after(chat, "chief", f"/tell left {note}").text
    assert note not in panel_after(chat, "lefty", "/turn").text

    chat.do("chief", "/pass")
    chat.restart()
    assert note in panel_after(chat, "lefty", "/turn").text
    assert note not in chat.do("lefty", "/turn", aloud=True).messages[0].text
    panel_after(chat, "middle", "/choose left", "/end")
    others = [panel_after(chat, name, look) for name in ("middle", "foe") for look in ("/turn", "/log")]
    assert all(note not in each.text for each in (*others, *(sent.outgoing.message for sent in chat.sent)))
    assert note not in panel_after(chat, "lefty", "/choose left", "/end").text


def test_a_note_is_sent_by_buttons_and_does_not_outlive_a_card_that_is_taken_back():
    chat = overlord_of_four()
    chat.do("chief", "/play probe left")
    chat.press("chief", "/tell")
    assert "✉" in chat.press("chief", "/tell left hold").messages[0].text
    panel_after(chat, "chief", "/undo", "/play attack left", "/pass")
    assert "✉" not in panel_after(chat, "lefty", "/turn").text


# Italian


def test_each_italian_name_is_a_command_and_hides_no_english_one():
    for italian, english in ENGLISH_NAMES.items():
        assert parse(f"/{italian.upper()}").command.name == english
        assert not any(command.name.startswith(italian) for command in COMMANDS)


@pytest.mark.wording
def test_a_turn_is_played_and_told_in_italian():
    chat = start(
        "F3 allies truck figures=3, E4 allies infantry losses=2, G9 axis armor", allies=("Probe Center",)
    )
    panel_after(
        chat, "north", "/lingua it", "/aiuto", "/gioca probe center F3 E4", "/soccorri F3 E4 2", "/fine"
    )
    told = chat.public[-1].text
    assert "Gli Alleati hanno giocato" in told and tells(told, "F3", "ha ceduto", 2, "E4", "ha", 4)
