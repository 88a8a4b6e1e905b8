import hashlib
import re

import pytest

from bot.chat import Place
from bot.store.records import EndedBy
from bot.tables.levels import LEVELS
from bot.tables.unit_of_work import UnitOfWork
from tests.bot.chat_table import HOUR, Chat, commands_of, tells
from tests.bot.toy_game import play_turn

pytestmark = pytest.mark.usefixtures("toy")

COURSE = '[course]\nname = "Città <b>"\nseats = ["red", "blue"]\n'


def test_one_command_and_three_taps_bring_the_first_map():
    chat = Chat()
    chat.do("north", "/scenarios toy")
    chat.press("north", "The Sprint")
    chat.press("north", "Blue")
    assert not chat.game["started"]

    chat.press("south", "/join")

    assert chat.game["players"] == {"red": "south", "blue": "north"}
    assert chat.public[-1].picture and [person.name for person in chat.public[-1].mentions] == ["south"]


@pytest.mark.parametrize("typed", ["toy THE SPRINT", "Toy Race the-sprínt", "sprint", "toy the spr"])
def test_a_scenario_is_found_however_it_is_typed(typed):
    chat = Chat()
    chat.do("north", f"/new {typed}")
    assert chat.public[-1].title == "The Sprint"


def test_a_near_miss_gets_a_suggestion():
    chat = Chat()
    near_miss = chat.refused("north", "/new toy marathn", because="unknown-name")
    assert "Marathon?" in near_miss and "Sprint" not in near_miss
    assert "/resign" in chat.refused("north", "/resing", because="unknown-command")
    assert "/help" in chat.refused("north", "/qqqqqq", because="unknown-command")
    chat.refused("north", "hello", because="no-slash")
    assert chat.game is None


def test_other_words_for_a_command_and_a_misspelt_option_get_a_suggestion():
    chat = Chat()
    assert "/battle" in chat.refused("north", "/attack C4 C5", because="unknown-command")
    assert "opponent=" in chat.refused("north", "/new m44 oponent=computer", because="unknown-option")


@pytest.mark.parametrize(
    ("typed", "scenario", "players"),
    [
        ("m44 computer", "Crossroads", {"allies": "north", "axis": "computer"}),
        ("convoy as axis vs easy", "Convoy", {"allies": "computer", "axis": "north"}),
        ("m44 three bridges against @south", "Three Bridges", {"allies": "north", "axis": "south"}),
    ],
)
def test_the_side_and_the_opponent_need_no_keyword(typed, scenario, players):
    chat = Chat()
    chat.do("north", f"/new {typed}")
    assert (chat.table().record.title["en"], chat.game["players"]) == (scenario, players)


def test_a_scenario_whose_name_ends_like_an_option_is_still_found():
    chat = Chat()
    chat.do("north", "/scenarios", file='[course]\nname = "Die Hard"\nseats = ["red", "blue"]\n')
    chat.do("north", "/new die hard")
    assert (chat.table().record.title["en"], chat.game["players"]) == ("Die Hard", {"red": "north"})


def test_the_computers_level_is_chosen_by_buttons_and_shown():
    chat = Chat()
    chat.do("north", "/new m44 convoy")
    rival = chat.button("south", "/seat rival")
    assert not chat.press("south", rival).ok
    chat.press("north", rival)
    chat.press("north", "/seat rival easy")
    assert chat.game["players"]["axis"] == "computer"
    assert tells(chat.do("north", "/status").messages[0].text, "Axis", LEVELS["easy"].title)


def test_a_level_tapped_after_a_friend_has_joined_takes_nobodys_seat():
    chat = Chat()
    chat.do("north", "/new m44 convoy")
    late = chat.button("north", "/seat rival hard")
    chat.do("south", "/join")
    assert not chat.press("north", late, admin=True).ok
    assert chat.game["players"] == {"allies": "north", "axis": "south"}


def test_one_tap_on_the_greeting_starts_a_game_against_the_computer():
    chat = Chat()
    chat.do("north", "/start")
    chat.press("north", "/new m44 opponent=")
    assert chat.game["started"] and chat.game["waiting_for"] == ["north"]


def test_a_newcomer_is_offered_the_way_in():
    chat = Chat()
    chat.refused("south", "/turn")
    assert "/new" in commands_of(chat.panel("south"))
    chat.do("north", "/new toy sprint")
    chat.refused("south", "/turn")
    assert chat.press("south", chat.panel("south").buttons[0]).ok and chat.game["started"]


def test_a_game_that_has_not_started_cannot_be_kept_from_expiring():
    chat = Chat()
    chat.do("north", "/new toy sprint")
    chat.refused("north", "/pause", because="side-empty")


def test_a_named_opponent_is_seated_at_once():
    chat = Chat()
    chat.do("north", "/new toy sprint side=blue opponent=@south")
    assert chat.game["waiting_for"] == ["south"]


def test_the_start_publishes_the_hash_of_the_key_that_the_end_shows():

    chat = Chat()
    chat.do("north", "/new toy sprint opponent=south")
    status = chat.do("south", "/status").messages[0].text
    for name in ("north", "south", "north"):
        play_turn(chat, name)

    (key,) = re.findall("[0-9a-f]{64}", chat.public[-1].text)
    assert hashlib.sha256(bytes.fromhex(key)).hexdigest()[:16] in chat.public[0].text
    assert hashlib.sha256(bytes.fromhex(key)).hexdigest() in status
    assert all(key not in message.text for message in chat.public[:-1])
    assert chat.table().record.seeded


@pytest.mark.wording
def test_the_table_says_that_a_game_is_seeded_and_that_a_lobby_has_expired():
    chat = Chat()
    chat.do("north", "/new toy sprint opponent=south")
    assert "seed" in chat.public[0].text
    chat.do("north", "/resign")
    chat.do("north", "/new toy sprint")
    chat.now += 7 * 24 * HOUR
    chat.wait()
    assert "expired" in chat.sent[-1].outgoing.message.text


def test_a_busy_place_refuses_another_game_and_offers_a_thread(race):
    race.refused("east", "/new toy sprint replace=yes", because="place-busy")
    assert race.last.new_thread == "The Sprint"
    race.do("east", "/new toy sprint", place=Place("terminal", "table", topic="7"))


def test_the_host_may_swap_a_game_that_nobody_has_joined():
    chat = Chat()
    chat.do("north", "/new toy")
    chat.press("north", "/scenarios toy replace")
    chat.press("north", "Marathon")
    assert chat.press("north", "Red").ok
    assert chat.table().record.title["en"] == "Marathon"


def test_a_doubled_join_does_not_take_both_seats():
    chat = Chat()
    chat.do("north", "/new toy sprint")
    both = chat.button("north", "/join blue")
    chat.refused("north", "/join", because="already-seated")
    chat.press("north", both)
    assert chat.game["players"] == {"red": "north", "blue": "north"}


def test_a_full_game_turns_a_third_person_away(race):
    race.refused("east", "/join", because="no-free-seat")
    race.refused("east", "/join blue", because="seat-taken")


def test_empty_seats_fall_to_the_first_player_of_their_side():
    chat = Chat()
    chat.do("north", "/new toy relay")
    chat.refused("north", "/start_game", because="side-empty")
    chat.do("south", "/join")
    chat.press("north", "/start_game")
    assert chat.game["players"] == {"red": "north", "blue": "south", "red2": "north", "blue2": "south"}

    chat.do("east", "/join blue2")
    assert chat.game["players"]["blue2"] == "east"
    chat.refused("south", "/join red2", because="seen-secrets")


def test_a_club_keeps_an_upload_until_its_owner_deletes_it():
    chat = Chat()
    chat.do("north", "/new", file=COURSE)
    chat.do("north", "/cancel")
    chat.restart()

    assert {"name": "Città <b>", "ruleset": "toy", "id": "citta-b"} in chat.do(
        "south", "/scenarios toy"
    ).data["scenarios"]
    chat.do("south", "/new toy citta")
    chat.refused(
        "south", "/new toy citta", place=Place("discord", "1", community="9"), because="unknown-name"
    )
    chat.refused("south", "/scenarios delete citta", because="not-owner")
    chat.do("north", "/scenarios delete citta")
    chat.do("east", "/join")
    assert chat.game["started"]


def test_a_broken_upload_is_refused_with_its_cause_and_not_kept():
    chat = Chat()
    assert "seats" in chat.refused("north", "/new", file='[course]\nname = "Half"\n', because="bad-file")
    assert "TOML" in chat.refused("north", "/new", file="name = ", because="bad-file")
    assert "Half" not in str(chat.do("north", "/scenarios toy").data)


def test_a_game_that_nobody_joins_expires_after_a_week():
    chat = Chat()
    chat.do("north", "/new toy sprint")
    chat.wait(7 * 24 - 1)
    assert chat.game is not None
    chat.wait(1)
    assert chat.game is None
    ending = chat.database.run(lambda tx: UnitOfWork(tx, chat.now).table(1).record.ending)
    assert ending.by == EndedBy.EXPIRY and not chat.sent[-1].outgoing.message.buttons
    chat.do("south", "/new toy sprint")


def test_the_computer_springs_its_ambush_at_the_quick_pace():
    scenario = """
    name = "Trap"
    medals = 2
    first = "allies"
    cards = { allies = 4, axis = 4 }
    units = [
      { at = "G5", side = "allies", type = "infantry" },
      { at = "G6", side = "axis", type = "infantry" },
    ]
    [practice]
    hands = { allies = ["Attack Center"], axis = ["Ambush"] }
    dice = ["star", "star", "star", "star", "star", "star"]
    """
    chat = Chat()
    chat.do("north", "/new m44 side=allies opponent=computer", file=scenario)
    for command in ("/play Attack Center", "/battle G5 G6"):
        chat.do("north", command)
    assert "Ambush" in chat.do("east", "/log 1").messages[0].text


@pytest.mark.parametrize(
    ("typed", "title"),
    [("fof moon", "No Moon"), ("m44 bridges vs computer", "Three Bridges"), ("luna", "No Moon")],
)
def test_a_scenario_is_found_by_a_later_word_of_its_title(typed, title):
    chat = Chat()
    chat.do("north", f"/new {typed}")

    assert chat.public[0].title == title


def test_a_later_word_neither_deletes_a_scenario_nor_outranks_an_option():
    chat = Chat()
    chat.do("north", "/scenarios", file='name = "Quick march on the Axis"\ntype = "offensive"')

    chat.refused("north", "/scenarios delete march", because="unknown-name")
    chat.do("north", "/new axis")
    assert chat.game["ruleset"] == "m44" and chat.game["players"]["axis"] == "north"
