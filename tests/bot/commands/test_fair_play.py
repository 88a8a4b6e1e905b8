"""Which games count, and for whom: each way to forge or escape a result, tried as a sore loser would."""

import pytest
from typer.testing import CliRunner

from bot.chat import Place
from bot.cli.main import app
from bot.store.copying import back_up
from core.cards.verify import verify
from core.engine.chance import fingerprint
from tests.bot.chat_table import Chat, commands_of, tells
from tests.bot.toy_game import play_turn

WON_AT_SET_UP = '[course]\nname = "Rigged"\nseats = ["red", "blue"]\ngoal = 0\n'
NORTH_WON, SOUTH_WON = {"north": "won", "south": "lost"}, {"north": "lost", "south": "won"}


@pytest.fixture
def chat(toy):
    """Its chance is not fixed."""
    return Chat(seed=None)


@pytest.fixture
def sprint(chat):
    """Both have accepted, and north wins with his second turn."""
    chat.do("north", "/new toy sprint")
    chat.do("south", "/join")
    return chat


def rows(chat, game=1):
    return chat.database.run(lambda tx: tx.results.of_games([game]))[game]


def counted(chat, game=1):
    return {row.name: row.outcome for row in rows(chat, game) if row.counts}


def play_out(chat, red="north", blue="south"):
    for name in (red, blue, red):
        play_turn(chat, name)


def says_friendly(message):
    return "friendly game" in message.text


def test_a_game_that_both_played_counts(sprint):
    play_out(sprint)
    assert counted(sprint) == NORTH_WON and not any(row.rated or row.level for row in rows(sprint))


# Accepting


def test_a_scenario_that_is_won_at_set_up_counts_against_nobody(chat):
    chat.do("north", "/new opponent=@south", file=WON_AT_SET_UP)
    chat.do("north", "/rematch")
    chat.wait()
    chat.do("north", "/new rigged")
    chat.do("south", "/join")
    assert chat.game["over"] and [counted(chat, game) for game in (1, 2, 3)] == [{}, {}, {}]


@pytest.mark.parametrize("way", ["button", "/agree yes", "/join", "/choose azure", None])
def test_a_named_player_is_seated_at_once_and_the_game_counts_once_he_accepts(chat, way):
    chat.do("north", "/new toy sprint opponent=south")
    assert chat.game["players"] == {"red": "north", "blue": "south"} and chat.game["started"]
    play_turn(chat, "north")
    chat.refused("north", "/agree yes game", because="not-asked")
    if way:
        assert (chat.press("south", "/agree yes") if way == "button" else chat.send("south", way)).ok
    chat.do("north", "/resign")
    assert counted(chat) == (SOUTH_WON if way else {})


@pytest.mark.parametrize("way", ["/cancel", "/agree no", "/agree no game"])
def test_a_named_player_may_leave_alone(chat, way):
    chat.do("north", "/new toy sprint opponent=south")
    play_turn(chat, "north")
    chat.do("south", way)
    assert chat.game is None and counted(chat) == {}


def test_a_named_player_who_declines_leaves_his_team_playing(chat):
    chat.do("north", "/new toy relay opponent=south")
    for name in ("east", "west"):
        chat.do(name, "/join")
    chat.press("south", "/agree no")
    chat.do("north", "/resign")
    chat.do(chat.game["players"]["red2"], "/agree yes")
    assert "south" not in counted(chat) and counted(chat)["north"] == "lost"


def test_beating_the_computer_on_the_seat_of_someone_who_never_came_does_not_count(chat):
    chat.do("north", "/new toy sprint opponent=south limit=1h")
    play_turn(chat, "north")
    chat.wait(1)
    chat.do("north", "/seat computer blue")
    chat.wait()
    play_turn(chat, "north")
    assert chat.game["winner"] == "red" and counted(chat) == {}


def test_a_rematch_drafts_nobody(sprint):
    play_out(sprint)
    sprint.do("south", "/rematch")
    assert sprint.table().record.unaccepted == ["blue"]
    sprint.do("north", "/cancel")
    assert counted(sprint, 1) == NORTH_WON and counted(sprint, 2) == {}


# Matches


def test_resigning_the_second_game_at_once_gives_away_full_medals_and_the_match():  # M-SET-6
    chat = Chat(seed=None)
    chat.do("north", "/new m44 crossroads")
    chat.do("south", "/join")
    needed = chat.table().game.state.scenario.medals["allies"]
    chat.do("north", "/adjust medals allies 1")
    chat.do("south", "/agree yes")
    chat.do("north", "/resign")
    assert {row.name: row.points for row in rows(chat)} == {"north": 1, "south": needed}

    chat.do("south", "/rematch")
    assert tells(chat.public[-1].text, "south", needed, "north", 1)
    chat.do("south", "/resign")
    chat.wait()
    assert chat.game["series"]["over"] and chat.game["series"]["winner"] != "south"


def test_the_second_game_shows_the_carried_score_and_what_it_takes(sprint):  # M-SET-6
    play_out(sprint)
    sprint.do("south", "/rematch")
    assert tells(sprint.public[-1].text, "north", 10, "south", 1, "south", 10)


# Handing over


@pytest.mark.parametrize("heir", ["computer", "east"])
def test_handing_over_the_seat_does_not_hand_over_the_loss(sprint, heir):
    play_turn(sprint, "north")
    sprint.do("south", f"/seat give {heir}")
    if heir == "east":
        sprint.do("east", "/join")
        play_turn(sprint, "east")
    sprint.wait()
    play_turn(sprint, "north")
    assert counted(sprint) == NORTH_WON and not any(row.level for row in rows(sprint))


def test_giving_the_computer_an_empty_seat_of_ones_own_side_does_not_make_it_a_game_against_it(chat):
    chat.do("north", "/new toy relay")
    chat.do("south", "/join blue")
    chat.do("north", "/start_game")
    chat.do("north", "/seat computer red2")
    chat.do("south", "/resign")
    assert counted(chat) == NORTH_WON and not any(row.level for row in rows(chat))


@pytest.mark.parametrize("wish", ["/adjust red 9", "/undo turn", "/cancel", "/limit 1h", "/hint on"])
def test_the_computer_never_consents_for_the_player_whose_seat_it_holds(sprint, wish):
    play_turn(sprint, "north")
    sprint.do("south", "/seat computer")
    sprint.wait()
    sprint.do("north", wish)
    assert sprint.table().record.proposal.pending == ["terminal:south"]
    sprint.do("south", "/agree no")
    assert commands_of(sprint.do("north", "/hint").messages[0]) == ["/hint on"]
    play_turn(sprint, "north")
    assert counted(sprint) == NORTH_WON


def test_an_admin_has_no_power_over_his_own_opponents_seat(sprint):
    for way in ("computer blue easy", "replace blue"):
        sprint.refused("north", f"/seat {way}", admin=True, because="not-away")
    sprint.do("east", "/seat replace blue", admin=True)


def test_forgetting_oneself_leaves_the_opponent_his_win(sprint):
    play_turn(sprint, "north")
    sprint.do("south", "/seat computer")
    sprint.do("south", "/forget yes")
    sprint.wait()
    play_turn(sprint, "north")
    assert counted(sprint) == {"north": "won", "": "lost"}
    assert "south" not in repr(sprint.table().record)


# Both sides


@pytest.mark.wording
def test_whoever_has_sat_on_both_sides_makes_it_friendly_for_good(chat):
    chat.do("north", "/new toy sprint")
    chat.do("north", "/join blue")
    assert says_friendly(chat.public[-1])
    chat.do("north", "/seat give @south")
    chat.do("south", "/join blue")
    chat.do("north", "/seat keep")
    play_out(chat)
    assert counted(chat) == {} and says_friendly(chat.public[-1])


def test_a_lobbys_join_button_asks_first_and_offers_to_change_seats(chat):
    chat.do("north", "/new toy relay")
    other_side = chat.button("south", "/join blue2")
    chat.press("south", "/join red2")
    chat.press("south", other_side)
    assert chat.game["players"] == {"red": "north", "red2": "south"}
    chat.press("south", "/join blue2 keep=no")
    assert chat.game["players"] == {"red": "north", "blue2": "south"}
    chat.do("north", "/start_game")
    chat.refused("south", "/join red2 keep=no", because="seen-secrets")
    chat.do("south", "/resign")
    assert counted(chat) == NORTH_WON


# Fixed chance, undoing and adjusting


def test_a_seed_or_practice_dice_make_it_friendly():
    practice = (
        'name = "Drill"\nmedals = 1\nunits = [{at="C1", side="allies", type="infantry"}, '
        '{at="C9", side="axis", type="infantry"}]\n[practice]\ndice = ["grenade"]\n'
    )
    for chat, opening, file in ((Chat(), "/new m44", None), (Chat(seed=None), "/new", practice)):
        chat.do("north", opening, file=file)
        chat.do("south", "/join")
        chat.do("south", "/resign")
        assert counted(chat) == {}


@pytest.mark.wording
@pytest.mark.parametrize("wish", ["/adjust red 9", "/undo roll"])
def test_an_adjustment_or_an_undone_roll_makes_it_friendly_from_that_moment(sprint, wish):
    play_turn(sprint, "north")
    assert not says_friendly(sprint.public[-1])
    sprint.do("north", wish)
    sprint.do("south", "/agree yes")
    assert says_friendly(sprint.public[-1])
    sprint.do("south", "/resign")
    assert counted(sprint) == {}


def test_a_restored_game_gets_a_new_key_and_its_record_still_verifies(chat, tmp_path):
    chat.do("north", "/new toy gamble")
    chat.do("south", "/join")
    chat.do("north", "/new toy sprint opponent=south", place=(den := Place("terminal", "den")))
    chat.do("south", "/resign", place=den)
    for name in ("north", "south"):
        chat.do(name, "/standing six pass")
    play_turn(chat, "north")
    back_up(str(chat.url), tmp_path / "backup.db")
    chat.do("south", "/resign")
    public_key, ended_key = chat.table().stored.key, chat.do("north", "/export", place=den).data["key"]

    def run(*words):
        return CliRunner().invoke(app, list(map(str, words)))

    assert run("restore", tmp_path / "backup.db", "--db", tmp_path / "new.db").exit_code == 0
    revived = Chat(str(tmp_path / "new.db"), seed=None)
    revived.collect()
    key = revived.table().stored.key
    assert key != public_key and fingerprint(key) in revived.public[-1].text
    assert revived.do("north", "/export", place=den).data["key"] == ended_key
    for name in ("south", "north") * 5:
        play_turn(revived, name)
    revived.do("south", "/resign")
    revived.do("north", "/export")
    (record := tmp_path / "game.json").write_bytes(revived.public[-1].file.data)
    assert verify(record.read_bytes()).count == 11 and counted(revived) == NORTH_WON
    checked = run("verify", record, "--hash", fingerprint(public_key))
    assert checked.exit_code == 0 and fingerprint(key) in checked.output


# Closing


def test_the_host_cannot_read_his_hand_and_start_again(sprint):
    sprint.do("north", "/hand")
    sprint.do("north", "/cancel")
    sprint.refused("north", "/new toy sprint replace=yes", because="place-busy")
    sprint.do("south", "/seat computer")
    sprint.refused("north", "/new toy sprint replace=yes", because="place-busy")
    sprint.do("north", "/cancel")
    assert not sprint.game["over"]
    sprint.do("south", "/agree yes")
    assert sprint.game is None and counted(sprint) == {}


def test_he_may_close_it_alone_if_his_opponent_never_accepted(chat):
    chat.do("north", "/new toy sprint opponent=south")
    play_turn(chat, "north")
    chat.do("north", "/cancel")
    assert chat.game is None and counted(chat) == {}


def test_he_may_close_it_alone_if_his_opponent_is_away_even_with_the_computer_in_his_seat(sprint):
    sprint.do("north", "/limit 1h")
    sprint.do("south", "/agree yes")
    play_turn(sprint, "north")
    sprint.wait(1)
    sprint.do("north", "/seat computer blue")
    sprint.wait()
    sprint.do("north", "/cancel")
    assert sprint.game is None and counted(sprint) == {}


@pytest.mark.parametrize("first", [None, "/seat computer"])
def test_an_admin_who_closes_his_own_game_loses_it(sprint, first):
    if first:
        sprint.do("south", first)
        sprint.refused("south", "/cancel", admin=True, because="no-seat")
    sprint.do("south", "/cancel admin", admin=True)
    assert counted(sprint) == NORTH_WON


def test_an_admin_who_does_not_play_closes_it_with_no_winner(sprint):
    sprint.do("east", "/cancel", admin=True)
    assert counted(sprint) == {}


@pytest.mark.parametrize("moved", [True, False])
def test_closing_a_game_against_the_computer_loses_it_after_the_first_move(chat, moved):
    chat.do("north", "/new toy marathon opponent=easy")
    if moved:
        play_turn(chat, "north")
    chat.do("north", "/cancel")
    assert chat.game is None and {row.level for row in rows(chat)} == {"easy"}
    assert counted(chat) == ({"north": "lost", "computer": "won"} if moved else {})
    chat.do("north", "/rematch")
