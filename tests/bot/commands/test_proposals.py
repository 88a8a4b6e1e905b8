import pytest

from core.engine.refusal import Refused
from tests.bot.chat_table import Chat, commands_of, tells
from tests.bot.toy_game import Finisher, play_turn


def last_note(chat):
    """What the log's newest entry says was done outside the rules."""
    row, _ = chat.database.run(lambda tx: tx.log.whole(1))[-1]
    assert row.entry.note
    return str(row.entry.note)


def test_undoing_a_roll_shows_what_goes_and_needs_consent(race):
    play_turn(race, "north")
    race.do("south", "/choose navy")
    race.do("north", "/undo roll")
    proposal = race.public[-1]
    assert "red rolled 1" in proposal.text and "navy" not in proposal.text
    assert race.game["turn"] == 2
    race.refused("north", "/agree", because="not-asked")
    race.refused("east", "/agree", because="not-asked")

    race.press("south", "/agree yes")

    assert (race.game["turn"], race.game["points"]["red"], race.game["waiting_for"]) == (1, 0, ["north"])
    assert last_note(race) in race.do("east", "/log").messages[0].text
    assert not race.press("south", proposal.buttons[0]).ok


def test_a_whole_turn_can_be_undone(race):
    for command in ("/choose ruby", "/move A 3", "/end", "/undo turn"):
        race.do("north", command)
    race.do("south", "/agree")
    assert race.game["pawns"] == {} and race.table().decisions[0].kind == "card"


def test_a_refused_proposal_changes_nothing(race):
    play_turn(race, "north")
    race.do("north", "/undo roll")
    race.press("south", "/agree no")
    assert race.game["turn"] == 2
    race.refused("south", "/agree", because="proposal-closed")


def test_consent_covers_only_what_was_shown(race):
    play_turn(race, "north")
    race.do("north", "/undo roll")
    play_turn(race, "south")
    race.refused("south", "/agree", because="proposal-lapsed")


def test_undo_never_gives_the_same_chance_again_and_marks_a_solo_game(toy):
    chat = Chat()
    chat.do("north", "/new toy gamble opponent=north")
    play_turn(chat, "north")
    chat.do("north", "/undo roll")
    chat.do("north", "/end")
    chat.do("north", "/resign")

    whole = chat.database.run(lambda tx: tx.log.whole(1))
    assert [(row.undone, draw.counter) for row, draws in whole for draw in draws] == [(True, 0), (False, 1)]
    assert chat.table().record.marked


@pytest.mark.wording
def test_the_last_table_owns_up_to_an_undone_roll(toy):
    chat = Chat()
    chat.do("north", "/new toy gamble opponent=north")
    play_turn(chat, "north")
    chat.do("north", "/undo roll")
    chat.do("north", "/resign")
    assert "a roll was undone" in chat.public[-1].text


def test_adjusting_needs_consent_and_is_logged(race):
    assert str(race.table().rules.adjustments[0]) in race.do("north", "/adjust").messages[0].text
    with pytest.raises(Refused) as by_the_rules:
        race.table().rules.adjust(race.table().game.state, ["green", "1"], None)
    assert str(by_the_rules.value) in race.refused("north", "/adjust green 1")
    race.do("north", "/adjust red 7")
    assert "red now has 7" in race.public[-1].text and race.game["points"]["red"] == 0

    race.do("south", "/agree")

    assert race.game["points"]["red"] == 7
    assert "red now has 7" in race.do("east", "/log").messages[0].text


def test_no_one_player_can_close_a_game_in_play(race):
    play_turn(race, "north")
    race.refused("east", "/cancel", because="no-seat")
    race.refused("north", "/cancel admin", because="not-admin")
    race.do("north", "/cancel")
    assert race.game is not None
    race.do("south", "/agree yes")
    assert race.game is None
    assert "rolled" in race.do("north", "/log 1").messages[0].text


def test_an_admin_can_close_a_game(race):
    play_turn(race, "north")
    race.do("east", "/cancel", admin=True)
    assert race.game is None and last_note(race) in race.public[-1].text


def test_resigning_by_button_asks_first(race):
    race.press("south", "/more")
    race.press("south", "/resign")
    assert not race.game["over"]
    race.press("south", "/resign")
    assert race.game["winner"] == "red"
    race.refused("north", "/choose ruby", because="game-over")


def test_a_team_resigns_together(toy):
    chat = Chat()
    chat.do("north", "/new toy relay")
    for name in ("south", "east", "west"):
        chat.do(name, "/join")
    assert chat.game["players"]["red2"] == "east"
    chat.do("north", "/resign")
    chat.refused("south", "/agree", because="not-asked")
    chat.do("east", "/agree")
    assert chat.game["winner"] == "blue"


def test_hints_need_the_opponents_consent(race):
    assert commands_of(race.do("north", "/hint").messages[0]) == ["/hint on"]
    race.press("north", "/hint on")
    race.do("south", "/agree")

    hint = race.do("north", "/hint").messages[0]

    advice, reason = hint.text.splitlines()
    assert hint.secret and tells(advice, "rose") and hint.buttons[0].command == "/choose rose"
    assert reason == str(Finisher.reason(None, None, None, None))
    assert race.press("north", hint.buttons[0]).ok


def test_a_stray_word_after_resign_asks_first(race):
    race.do("south", "/resign no")
    assert not race.game["over"]


def test_an_offer_to_close_cannot_be_taken_up_turns_later(race):
    play_turn(race, "north")
    race.do("south", "/cancel")
    play_turn(race, "south")
    play_turn(race, "north")
    race.refused("north", "/agree", because="proposal-lapsed")


def test_a_free_undo_also_moves_the_game_on(race):
    for command in ("/choose ruby", "/move A 3", "/adjust red 7", "/undo"):
        race.do("north", command)
    race.refused("south", "/agree", because="proposal-lapsed")


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("36", 36),
        ("48hrs", 48),
        ("3 days", 72),
        ("2 weeks", 336),
        ("1w", 168),
        ("1.5d", 36),
        ("2 giorni", 48),
        ("12 ore", 12),
    ],
)
def test_a_turn_limit_is_read_with_its_unit(race, typed, hours):
    race.do("north", f"/limit {typed}")
    race.do("south", "/agree")
    assert race.table().record.turn_limit_hours == hours


@pytest.mark.parametrize("typed", ["30m", "1 month", "5 weeks", "30.5d", "soon"])
def test_a_turn_limit_that_cannot_be_kept_is_refused(race, typed):
    race.refused("north", f"/limit {typed}", because="bad-limit")


@pytest.mark.parametrize("command", ["/resign", "/cancel"])
def test_a_single_touch_never_ends_a_game(toy, command):
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=computer")
    play_turn(chat, "north")
    chat.do("north", command, one_touch=True)
    assert not chat.table().over
    chat.press("north", command)
    assert chat.table().over


def test_proposing_the_same_again_pings_nobody_again(race):
    race.do("north", "/hint on")
    posted, proposal = len(race.public), race.public[-1]

    assert "south" in race.do("north", "/hint on").messages[0].text
    assert len(race.public) == posted and race.press("south", proposal.buttons[0]).ok


@pytest.mark.wording
def test_a_closed_vote_announces_no_list_that_it_lacks(race):
    play_turn(race, "north")
    race.do("north", "/undo roll")
    race.press("south", "/agree no")

    assert "Undo past a roll or a move.\nsouth said no." in [sent.outgoing.message.text for sent in race.sent]
