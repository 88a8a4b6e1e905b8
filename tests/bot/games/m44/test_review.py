"""`/review`. Nothing here depends on the expert's weights."""

import io
from itertools import pairwise

import pytest
from PIL import Image

from bot.chat import Place
from core.m44.opponent.chances import winning_chance
from core.m44.review import reviewer
from core.m44.sides import Side
from core.m44.turn import flow
from tests.bot.adapters.web.test_screens import on_page
from tests.bot.chat_table import Chat, commands_of, tells
from tests.bot.games.m44.games import overlord_of_four, scenario, start
from tests.rigs.sheets import sheet_of

FAR_APART = "G1 allies infantry, G9 axis infantry"
# Only the center can be ordered, and the armor on G4 can win at once from where it stands.
AT_BAY = "G4 allies armor, G5 axis infantry losses=3, A9 axis infantry"
CARDS = ("Recon Left", "Probe Center")


def act(chat, choose):
    name = chat.game["waiting_for"][0]
    chat.do(name, choose(chat.do(name, "/options").data["options"]))


def idle(chat, turns=1):
    """Play the first card, and do nothing with it."""
    goal = chat.game["turn"] + turns
    while chat.game["turn"] < goal and not chat.game["over"]:
        act(chat, lambda options: next((each for each in ("/end", "/pass") if each in options), options[0]))


def do(chat, name, *commands):
    for command in commands:
        chat.do(name, command)


def turns_plotted(reply):
    return [point["turn"] for point in reply.data["chances"]]


@pytest.fixture
def won():
    """North lets two turns go by, and wins in the fifth."""
    chat = start(AT_BAY, allies=("Recon Left", "Recon Right", "Probe Center"), medals=1, dice=["grenade"] * 3)
    chat.chances = []
    for card in ("recon-left", None, "recon-right", None):
        chat.chances.append(winning_chance(chat.table().game.state, Side.ALLIES))
        if card:
            chat.do("north", f"/play {card}")
        idle(chat)
    chat.chances.append(winning_chance(chat.table().game.state, Side.ALLIES))
    do(chat, "north", "/play probe-center", "/order G4", "/battle G4 G5")
    return chat


def test_the_plot_has_each_turn_s_chance_and_the_three_largest_swings(won):
    reply = won.do("a spectator", "/review")

    chances = [*won.chances, 1.0]
    assert [point["allies"] for point in reply.data["chances"]] == pytest.approx(chances, abs=0.001)
    assert [point["axis"] for point in reply.data["chances"]] == pytest.approx(
        [1 - each for each in chances], abs=0.001
    )
    swings = {turn: abs(after - before) for turn, (before, after) in enumerate(pairwise(chances), 1)}
    largest = sorted(sorted(swings, key=swings.get, reverse=True)[:3])
    assert [turn["turn"] for turn in reply.data["turns"]] == largest
    picture = reply.messages[0].picture
    sheet = sheet_of(picture)
    assert list(sheet.key_turns) == largest and "south" in sheet.names.axis
    assert [(mark.turn, mark.side, mark.change) for mark in sheet.medals] == [(5, Side.ALLIES, 1)]
    assert Image.open(io.BytesIO(picture.encoded())).width == 900


def test_every_button_of_a_review_leads_on_and_the_plot_has_a_text_twin(won):
    overview = won.do("south", "/review").messages[0]
    *turns, words = (won.press("south", button) for button in overview.buttons)

    assert [sheet_of(each.messages[0].picture).view.turn for each in turns] == list(
        sheet_of(overview.picture).key_turns
    )
    assert tells(words.messages[0].text, 5, "100%", "0%") and words.messages[0].picture is None
    assert won.press("south", words.messages[0].navigation[0]).messages == [overview]
    assert commands_of(won.do("south", "/review 5").messages[0]) == ["/review 4", "/review"]
    for typed in ("0", "6"):
        won.refused("south", f"/review {typed}", because="no-such-turn")
    won.refused("south", "/review soon", because="not-a-number")


def test_a_turn_tells_what_was_rolled_and_shows_the_win_that_was_missed(won):
    missed, last = won.do("north", "/review 1"), won.do("north", "/review 5").data

    assert missed.data["cards"] == ["Recon Left"] and not missed.data["same"]
    assert missed.data["expert"][0] == "/play probe-center" and missed.data["expert"][-1].endswith(" G5")
    view = sheet_of(missed.messages[0].picture).view
    assert [view.board.names[shot.target] for shot in view.this_turn.shots] == ["G5"]
    assert view.hand is None and view.standings[Side.ALLIES].medals == 0
    # M-BAT-7: three dice miss infantry once in eight, and only one hit can count.
    assert (last["dice"], last["hits"], last["expected"]) == (3, 1, pytest.approx(7 / 8, abs=0.01))
    assert (last["after"], last["medals"], last["by_dice"]) == (1, {"allies": 1, "axis": 0}, False)


def test_a_win_against_the_odds_is_put_down_to_the_dice():  # M-BAT-8: only a grenade hits artillery
    chat = start("G2 allies infantry, G5 axis artillery losses=1", allies=CARDS, medals=1, dice=["grenade"])
    do(chat, "north", "/play probe-center", "/order G2", "/battle G2 G5")

    reply = chat.do("north", "/review")

    (turn,) = reply.data["turns"]
    assert turn["by_dice"] and tells(reply.messages[0].text, "17%")
    assert reply.messages[0].picture.encoded()


def test_whoever_follows_the_hints_has_played_as_the_expert_would():
    chat = Chat()
    units = "F3 allies armor, G3 allies infantry, G6 axis infantry, A9 axis infantry"
    chat.do(
        "north", "/new m44 opponent=computer level=expert side=allies", file=scenario(units, allies=CARDS)
    )
    while chat.game["turn"] == 1:
        chat.press("north", chat.do("north", "/hint").messages[0].buttons[0])
    chat.wait()
    chat.do("north", "/resign")

    turns = chat.do("north", "/review").data["turns"]

    assert [(turn["side"], turn["same"]) for turn in turns] == [("allies", True), ("axis", True)]


def test_the_same_card_with_another_move_is_not_the_same_play():
    chat = start(AT_BAY, allies=("Probe Center",), medals=1)
    do(chat, "north", "/play probe-center", "/move G4 G1", "/end", "/resign")

    (turn,) = chat.do("north", "/review").data["turns"]

    assert turn["expert"][0] == "/play probe-center" and not turn["same"]


def test_the_review_is_the_same_whatever_the_enemy_held():
    def reviewed(axis):
        chat = start(AT_BAY, allies=CARDS, axis=axis)
        do(chat, "north", "/play recon-left")
        idle(chat)
        chat.do("south", "/resign")
        reply = chat.do("north", "/review 1")
        return reply.data, reply.messages

    assert reviewed(("Ambush", "Barrage")) == reviewed(("Recon Right", "Dig In"))


def test_a_running_game_is_not_reviewed_and_a_reviewed_one_cannot_be_taken_up_again():
    chat = start(FAR_APART)
    idle(chat, 2)
    for text in ("/review", "/review 1", "/review text"):
        chat.refused("north", text, because="not-over")
    assert "/review" not in commands_of(chat.do("north", "/more").messages[0])
    chat.do("south", "/undo turn")
    chat.do("north", "/resign")

    chat.do("south", "/review")

    chat.refused("north", "/agree yes")
    chat.refused("south", "/undo turn", because="game-over")


def test_the_turn_in_which_a_player_gave_up_is_left_out_with_its_unshown_card():
    chat = start(FAR_APART, axis=("Dig In", "Recon Left"))
    idle(chat)
    do(chat, "south", "/play dig-in", "/resign")

    reply = chat.do("north", "/review")

    assert turns_plotted(reply) == [1, 2] and 0 < reply.data["chances"][-1]["allies"] < 1
    assert "Dig In" not in reply.messages[0].text
    chat.refused("north", "/review 2", because="no-such-turn")


def test_a_game_with_no_whole_turn_says_so():
    chat = start(FAR_APART)
    do(chat, "north", "/play recon-left", "/resign")
    chat.refused("north", "/review", because="too-short")
    do(chat, "north", "/new m44 crossroads", "/cancel")
    chat.refused("north", "/review", because="too-short")


def test_an_undone_turn_is_forgotten_and_an_adjusted_one_is_no_key_turn():
    chat = start(FAR_APART)
    chat.do("north", "/play recon-left")
    idle(chat)
    chat.do("north", "/undo turn")
    do(chat, "south", "/agree yes")
    chat.do("north", "/play recon-right")
    idle(chat)
    chat.do("south", "/adjust medals axis 3")
    chat.do("north", "/agree yes")
    idle(chat, 2)
    chat.do("north", "/resign")

    reply = chat.do("north", "/review")

    assert turns_plotted(reply) == [1, 2, 3, 4]
    assert [turn["turn"] for turn in reply.data["turns"]] == [1, 3]
    assert reply.data["turns"][0]["cards"] == ["Recon Right"]


def test_a_draw_ends_even_and_its_last_turn_is_not_blamed(monkeypatch):
    monkeypatch.setattr(flow, "STALEMATE_TURNS", 3)
    chat = start(FAR_APART + ", A1 allies armor")
    idle(chat, 3)

    reply = chat.do("north", "/review")

    assert reply.data["chances"][-1] == {"turn": 4, "allies": 0.5, "axis": 0.5}
    assert [turn["turn"] for turn in reply.data["turns"]] == [1, 2]


def test_of_a_very_long_game_only_the_most_eventful_turns_are_weighed(won, monkeypatch):
    monkeypatch.setattr(reviewer, "MOST_TURNS", 1)

    reply = won.do("north", "/review")

    assert turns_plotted(reply) == [1, 5, 6] and [turn["turn"] for turn in reply.data["turns"]] == [5]
    assert won.do("north", "/review 3").data["cards"] == ["Recon Right"]


def test_in_overlord_the_expert_hands_out_the_cards_and_moves_for_the_generals():
    chat = overlord_of_four()
    idle(chat)
    chat.do("foe", "/resign")

    reply = chat.do("lefty", "/review 1")

    assert {"/play", "/move"} <= {action.split()[0] for action in reply.data["expert"]}
    assert sheet_of(reply.messages[0].picture).view.this_turn.tracks


def test_fields_of_fire_has_no_review():
    chat = Chat()
    do(chat, "north", "/new fof", "/resign")

    chat.refused("north", "/review", because="no-review")
    for message in (
        chat.public[-1],
        *(chat.do("north", text).messages[0] for text in ("/more", "/club game 1")),
    ):
        offered = " ".join(commands_of(message))
        assert "replay" in offered and "review" not in offered


def test_review_stands_beside_replay_in_the_chat_and_on_the_board_page(won):
    for message in (won.public[-1], won.do("south", "/more").messages[0], on_page(won, "south").messages[-1]):
        commands = commands_of(message)
        assert commands[commands.index("/replay") + 1] == "/review"

    (shown,) = on_page(won, "south", "1/review").messages
    assert shown.picture.for_page() and on_page(won, "south", shown.buttons[0].token).messages[0].picture


def test_the_club_s_history_leads_to_a_review_whose_buttons_work_at_any_table(won):
    den = Place("terminal", "den")
    won.do("dario", "/club game 1", place=den)

    overview = won.press("dario", "/club review", place=den)
    turn = won.press("dario", overview.messages[0].buttons[0], place=den)

    assert turn.data == overview.data["turns"][0]
    assert won.press("dario", turn.messages[0].navigation[0], place=den).data == overview.data


def test_a_campaign_s_battle_is_reviewed_from_the_first_turn_after_its_preparation():
    chat = Chat()
    chat.do("north", "/campaign lifeline opponent=south")
    for _ in range(2):
        idle(chat, 2)
        prepared = chat.table().id
        chat.do("south", "/resign")
        chat.wait()

    assert turns_plotted(chat.do("north", f"{prepared}/review", pressed=True)) == [2, 3]


def test_a_battle_that_is_won_as_a_turn_begins_ends_with_the_turn_before():
    goal = '[[objectives]]\nat = ["G2"]\nside = "allies"\nturn_start = true'
    chat = start(FAR_APART, allies=CARDS, medals=1, more=goal)
    do(chat, "north", "/play probe-center", "/move G1 G2", "/end")
    idle(chat)

    reply = chat.do("north", "/review")

    assert turns_plotted(reply) == [1, 2, 3] and reply.data["chances"][-1]["allies"] == 1
