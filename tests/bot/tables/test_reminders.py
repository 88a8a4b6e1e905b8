from datetime import UTC, datetime

import pytest

from bot.chat import Person
from bot.store.records import PersonRecord
from bot.tables.schedule import outside_quiet_hours
from tests.bot.chat_table import HOUR, MONDAY, Chat, tells
from tests.bot.toy_game import play_turn


def reminder_hours(chat):
    return [(sent.at - MONDAY) / HOUR for sent in chat.sent if sent.outgoing.slot.startswith("reminder")]


def last_new(chat):
    return [sent.outgoing for sent in chat.sent if not sent.outgoing.edit][-1]


def abandon(chat):
    chat.wait(12 + 3 * 24)
    assert last_new(chat).slot.startswith("away") and tells(chat.public[-1].text, *chat.game["waiting_for"])


def test_three_reminders_then_the_others_are_offered_a_way_on(race):
    for _ in range(7):
        race.wait(24)
        race.restart()

    assert reminder_hours(race) == [12, 36, 60]
    offer = race.public[-1]
    assert race.sent[-1].at == MONDAY + 84 * HOUR and [person.name for person in offer.mentions] == ["south"]


def test_acting_starts_the_wait_afresh(race):
    race.wait(11)
    race.do("north", "/choose ruby")
    race.wait(13)
    assert reminder_hours(race) == [23]


def test_a_reminder_waits_for_the_end_of_quiet_hours(race):
    race.do("north", "/remind zone=los angeles")  # noon UTC is 4:00 there in January
    race.wait(41)
    assert reminder_hours(race) == [16, 40]


@pytest.mark.parametrize(
    ("quiet", "moment", "expected"),
    [
        ((22, 8), "2027-01-04 20:59", "2027-01-04 20:59"),
        ((22, 8), "2027-01-04 21:00", "2027-01-05 07:00"),
        ((22, 8), "2027-01-05 07:00", "2027-01-05 07:00"),
        ((22, 8), "2027-03-27 22:00", "2027-03-28 06:00"),  # the clocks go forward that night
        ((2, 10), "2027-01-04 00:30", "2027-01-04 00:30"),
        ((2, 10), "2027-01-04 01:30", "2027-01-04 09:00"),
        ((0, 0), "2027-01-04 01:30", "2027-01-04 01:30"),
    ],
)
def test_quiet_hours_in_rome(quiet, moment, expected):
    def utc(text):
        return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()

    settings = PersonRecord(Person("terminal", "north", "north"), zone="Europe/Rome", quiet=quiet)
    assert outside_quiet_hours(utc(moment), settings) == utc(expected)


def test_reminders_are_set_by_buttons_and_bad_values_are_refused(race):
    for label in ("/more", "/remind", "/remind zone=", "01:00 Rome", "/remind quiet=", "23-7"):
        race.press("north", label)
    assert tells(race.panel("north").text, "23:00", "7:00", "Rome")
    race.refused("north", "/remind quiet=25-3", because="bad-hours")
    race.refused("north", "/remind zone=../etc/passwd", because="unknown-zone")


def test_with_reminders_off_a_player_can_still_be_found_absent(race):
    race.do("north", "/remind off")
    abandon(race)
    assert reminder_hours(race) == []


def test_a_pause_stops_the_clock(race):
    race.do("south", "/pause")
    race.wait(100)
    race.do("north", "/resume")
    race.wait(13)
    assert reminder_hours(race) == [112]


def test_the_turn_limit_makes_a_player_absent_but_loses_him_nothing(toy):
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=south limit=6h")
    chat.wait(6)
    assert last_new(chat).slot.startswith("away") and tells(chat.public[-1].text, *chat.game["waiting_for"])
    play_turn(chat, "north")
    chat.refused("south", "/seat replace red", because="not-away")


def test_an_absent_player_is_replaced_by_a_newcomer_but_never_by_his_opponent(race):
    race.refused("south", "/seat replace red", because="not-away")
    abandon(race)
    race.refused("east", "/seat replace red", because="no-seat")
    race.press("south", "/seat replace")
    race.refused("south", "/join red", because="seen-secrets")

    race.press("east", "/join red")

    play_turn(race, "east")
    race.refused("north", "/hand", because="no-seat")


def test_the_others_may_wait_on_or_close_without_the_absent_player(race):
    play_turn(race, "north")
    abandon(race)
    race.press("north", "/seat wait")
    race.wait(12)
    assert reminder_hours(race)[-1] == (race.now - MONDAY) / HOUR
    race.wait(3 * 24)
    race.press("north", "/cancel")
    assert race.game is None


def test_the_computer_takes_an_abandoned_seat_and_gives_it_back(race):
    abandon(race)
    race.press("south", "/seat computer")
    race.wait()
    assert race.game["waiting_for"] == ["south"]
    race.refused("east", "/join red", because="seat-taken")
    race.do("north", "/join red")
    assert race.game["players"]["red"] == "north"


def test_a_seat_given_to_one_person_is_for_him_alone(race):
    race.do("north", "/seat give @east")
    race.refused("west", "/join red", because="seat-taken")
    race.do("north", "/choose ruby")
    race.do("east", "/join")
    race.do("east", "/end")


def test_a_teammate_may_act_only_when_asked_or_when_the_player_is_away(toy):
    chat = Chat()
    chat.do("north", "/new toy relay")
    for name in ("south", "east", "west"):
        chat.do(name, "/join")
    chat.refused("east", "/choose ruby", because="not-your-move")
    chat.do("north", "/seat share")
    chat.refused("west", "/choose ruby", because="not-your-move")
    play_turn(chat, "east")

    abandon(chat)
    play_turn(chat, "west")
    assert chat.game["waiting_for"] == ["east"]


def test_anyone_may_close_a_game_that_all_its_players_have_left(toy):
    chat = Chat()
    chat.do("north", "/new toy marathon opponent=computer")
    chat.refused("east", "/cancel", because="no-seat")
    chat.wait(12 + 3 * 24)
    chat.do("east", "/cancel")
    chat.do("east", "/new toy sprint")


def test_being_forgotten_is_no_way_into_the_other_sides_seat(race):
    race.do("south", "/seat give")
    race.do("north", "/forget yes")
    race.refused("north", "/join blue", because="seen-secrets")


def test_in_a_team_against_the_bot_an_idle_claim_lapses_with_the_first_reminder():
    chat = Chat()
    chat.do("north", "/new fof")
    chat.do("south", "/join plt1")
    chat.wait(11)
    chat.refused("south", "/start_game", because="not-your-move")
    chat.wait(1)
    chat.do("south", "/start_game")
