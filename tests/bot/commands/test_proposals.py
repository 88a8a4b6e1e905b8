import pytest

from tests.bot.chat_table import Chat
from tests.bot.toy_game import play_turn


def test_undoing_a_roll_shows_what_goes_and_needs_consent(race):
    play_turn(race, "north")
    race.do("south", "/choose navy")
    race.do("north", "/undo roll")
    proposal = race.public[-1]
    assert "red rolled 1" in proposal.text and "navy" not in proposal.text
    assert race.game["turn"] == 2
    assert "not waiting for you" in race.refused("north", "/agree")
    assert "not waiting for you" in race.refused("east", "/agree")

    race.press("south", "Agree")

    assert (race.game["turn"], race.game["points"]["red"], race.game["waiting_for"]) == (1, 0, ["north"])
    assert "agreed to undo" in race.do("east", "/log").messages[0].text
    assert not race.press("south", proposal.buttons[0]).ok


def test_a_whole_turn_can_be_undone(race):
    for command in ("/choose ruby", "/move A 3", "/end", "/undo turn"):
        race.do("north", command)
    race.do("south", "/agree")
    assert race.game["pawns"] == {} and race.table().decisions[0].kind == "card"


def test_a_refused_proposal_changes_nothing(race):
    play_turn(race, "north")
    race.do("north", "/undo roll")
    race.press("south", "Refuse")
    assert race.game["turn"] == 2 and "no longer open" in race.refused("south", "/agree")


def test_consent_covers_only_what_was_shown(race):
    play_turn(race, "north")
    race.do("north", "/undo roll")
    play_turn(race, "south")
    assert "moved on" in race.refused("south", "/agree")


def test_undo_never_gives_the_same_chance_again_and_marks_a_solo_game(toy):
    chat = Chat()
    chat.do("north", "/new toy gamble opponent=north")
    play_turn(chat, "north")
    chat.do("north", "/undo roll")
    chat.do("north", "/end")
    chat.do("north", "/resign")

    whole = chat.database.run(lambda tx: tx.log.whole(1))
    assert [(row.undone, draw.counter) for row, draws in whole for draw in draws] == [(True, 0), (False, 1)]
    assert "A roll was undone" in chat.public[-1].text


def test_adjusting_needs_consent_and_is_logged(race):
    assert "/adjust red 3" in race.do("north", "/adjust").messages[0].text
    assert "Name a side" in race.refused("north", "/adjust green 1")
    race.do("north", "/adjust red 7")
    assert "red now has 7" in race.public[-1].text and race.game["points"]["red"] == 0

    race.do("south", "/agree")

    assert race.game["points"]["red"] == 7
    assert "red now has 7" in race.do("east", "/log").messages[0].text


def test_no_one_player_can_close_a_game_in_play(race):
    play_turn(race, "north")
    assert "no seat" in race.refused("east", "/cancel")
    assert "Only an admin" in race.refused("north", "/cancel admin")
    race.do("north", "/cancel")
    assert race.game is not None
    race.do("south", "/agree yes")
    assert race.game is None
    assert "rolled" in race.do("north", "/log 1").messages[0].text


def test_an_admin_can_close_a_game(race):
    play_turn(race, "north")
    race.do("east", "/cancel", admin=True)
    assert race.game is None and "An admin closed" in race.public[-1].text


def test_resigning_by_button_asks_first(race):
    race.press("south", "More")
    race.press("south", "Resign")
    assert not race.game["over"]
    race.press("south", "Yes")
    assert race.game["winner"] == "red"
    assert "is over" in race.refused("north", "/choose ruby")


def test_a_team_resigns_together(toy):
    chat = Chat()
    chat.do("north", "/new toy relay")
    for name in ("south", "east", "west"):
        chat.do(name, "/join")
    assert chat.game["players"]["red2"] == "east"
    chat.do("north", "/resign")
    assert "not waiting for you" in chat.refused("south", "/agree")
    chat.do("east", "/agree")
    assert chat.game["winner"] == "blue"


def test_hints_need_the_opponents_consent(race):
    assert "Hints are off" in race.do("north", "/hint").messages[0].text
    race.press("north", "Ask to allow")
    race.do("south", "/agree")

    hint = race.do("north", "/hint").messages[0]

    assert hint.secret and hint.text == "I would play: rose\nIt is the last on the list."
    assert race.press("north", hint.buttons[0]).ok


def test_a_stray_word_after_resign_asks_first(race):
    race.do("south", "/resign no")
    assert not race.game["over"]


def test_an_offer_to_close_cannot_be_taken_up_turns_later(race):
    play_turn(race, "north")
    race.do("south", "/cancel")
    play_turn(race, "south")
    play_turn(race, "north")
    assert "moved on" in race.refused("north", "/agree")


def test_a_free_undo_also_moves_the_game_on(race):
    for command in ("/choose ruby", "/move A 3", "/adjust red 7", "/undo"):
        race.do("north", command)
    assert "moved on" in race.refused("south", "/agree")


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("36", 36),
        ("48hrs", 48),
        ("3 days", 72),
        ("2 weeks", 336),
        ("1w", 168),
        ("2 giorni", 48),
        ("12 ore", 12),
    ],
)
def test_a_turn_limit_is_read_with_its_unit(race, typed, hours):
    race.do("north", f"/limit {typed}")
    race.do("south", "/agree")
    assert race.table().record.turn_limit_hours == hours


@pytest.mark.parametrize("typed", ["30m", "1 month", "5 weeks", "1.5d", "soon"])
def test_a_turn_limit_that_cannot_be_kept_is_refused(race, typed):
    assert "no turn limit" in race.refused("north", f"/limit {typed}")


@pytest.mark.parametrize(("command", "yes"), [("/resign", "Yes, resign"), ("/cancel", "Close the game")])
def test_a_single_touch_never_ends_a_game(toy, command, yes):
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=computer")
    play_turn(chat, "north")
    chat.do("north", command, one_touch=True)
    assert not chat.table().over
    chat.press("north", yes)
    assert chat.table().over


def test_proposing_the_same_again_pings_nobody_again(race):
    race.do("north", "/hint on")
    posted, proposal = len(race.public), race.public[-1]

    assert "Waiting for south" in race.do("north", "/hint on").messages[0].text
    assert len(race.public) == posted and race.press("south", proposal.buttons[0]).ok


def test_a_closed_vote_announces_no_list_that_it_lacks(race):
    play_turn(race, "north")
    race.do("north", "/undo roll")
    race.press("south", "Refuse")

    assert "Undo past a roll or a move.\nsouth said no." in [sent.outgoing.message.text for sent in race.sent]
