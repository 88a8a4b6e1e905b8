"""Clocks that forfeit, pauses, and the bot's downtime. Time is counted in hours from MONDAY."""

import asyncio

import pytest

from bot.adapters.tasks import alongside
from bot.store.records import EndedBy
from tests.bot.chat_table import HOUR, MONDAY, Chat, tells
from tests.bot.toy_game import play_turn


def on_the_clock(url=None, terms="limit=10h reserve=20h"):
    chat = Chat(url, seed=None)
    chat.do("north", f"/challenge @south marathon side=red {terms}")
    chat.do("south", "/agree yes")
    chat.wait()
    return chat


@pytest.fixture
def timed(toy):
    """North is to move, with a limit of 10 hours and a reserve of 20."""
    return on_the_clock()


@pytest.fixture
def gentle(toy):
    chat = Chat()
    chat.do("north", "/new toy marathon limit=6h")
    chat.do("south", "/join")
    chat.wait()
    return chat


def hours_of(chat, slot):
    return [(sent.at - MONDAY) / HOUR for sent in chat.sent if sent.outgoing.slot.startswith(slot)]


def until(chat, hour):
    """By the hour, which is quicker than `wait`."""
    while chat.now < MONDAY + hour * HOUR:
        chat.now += HOUR
        chat.wait()


def forfeits_at(chat, hour, loser="north"):
    until(chat, hour - 1)
    assert not chat.game["over"]
    until(chat, hour)
    (rows,) = chat.database.run(lambda tx: tx.results.of_games([1])).values()
    assert [(row.name, row.ended_by, row.counts) for row in rows if row.outcome == "lost"] == [
        (loser, EndedBy.FORFEIT, True)
    ]


def is_away(chat, name="north"):
    return chat.table().seating.is_away(chat.person(name))


def test_the_reserve_runs_after_the_limit_and_a_last_warning_comes_before_the_forfeit(toy, database_url):
    chat = on_the_clock(database_url)
    chat.do("north", "/remind off")
    forfeits_at(chat, 30)
    assert hours_of(chat, "clock") == [10, 18]
    warning = next(sent.outgoing.message for sent in reversed(chat.sent) if "clock" in sent.outgoing.slot)
    assert tells(warning.text, 12) and [person.name for person in warning.mentions] == ["north"]


def test_the_reserve_is_spent_for_good_and_only_by_whoever_is_awaited(timed):
    until(timed, 24)
    play_turn(timed, "north")
    until(timed, 34)
    play_turn(timed, "south")
    assert tells(timed.public[-1].text, "Red", 6, "Blue", 20)
    forfeits_at(timed, 34 + 10 + 6)


def test_no_step_undo_or_change_of_player_winds_the_clock_back(timed):
    timed.do("north", "/choose ruby")
    until(timed, 20)
    for command in ("/move a 3", "/undo", "/seat keep", "/pause", "/seat give @east"):
        timed.do("north", command)
    timed.do("east", "/join")
    forfeits_at(timed, 30)


def test_lending_the_seat_to_the_computer_and_taking_it_back_gains_no_time(timed):
    until(timed, 9)
    timed.do("north", "/seat computer")
    timed.do("north", "/join red")
    forfeits_at(timed, 30)


def test_a_late_player_is_not_away_so_his_opponent_cannot_close_the_game(toy):
    chat = on_the_clock(terms="limit=2d reserve=3d")
    until(chat, 100)
    chat.refused("south", "/seat computer red", because="not-away")
    chat.do("south", "/cancel")
    chat.refused("south", "/limit off", because="limit-needed")
    forfeits_at(chat, 120)
    assert hours_of(chat, "reminder") == [12, 36, 60]


def test_a_pause_needs_consent_to_begin_and_to_end_early(timed):
    until(timed, 15)
    timed.do("north", "/pause 2d")
    timed.do("south", "/agree yes")
    until(timed, 20)
    timed.do("south", "/resume")
    forfeits_at(timed, 30 + 48)


def test_moves_during_a_pause_cost_nothing(timed):
    timed.do("north", "/pause")
    timed.do("south", "/agree yes")
    until(timed, 40)
    play_turn(timed, "north")
    until(timed, 50)
    timed.do("south", "/resume")
    timed.do("north", "/agree yes")
    assert timed.table().record.clocks["red"].spent == 0
    forfeits_at(timed, 80, "south")


def down_for(chat, hours):
    chat.now += hours * HOUR
    chat.restart()
    chat.wait()


def test_the_clock_does_not_run_while_the_bot_is_down(toy, database_url):
    chat = on_the_clock(database_url)
    until(chat, 5)
    down_for(chat, 100)
    until(chat, 120)
    down_for(chat, 50)
    forfeits_at(chat, 180)


async def test_a_bot_that_starts_allows_for_its_downtime_before_any_clock_rings(timed):
    timed.now += 100 * HOUR
    timed.restart()
    rung = asyncio.Event()
    timed.service.transactions.listeners.append(rung.set)

    async with alongside(timed.service.run_timers()), asyncio.timeout(20):
        await rung.wait()

    forfeits_at(timed, 130)


def test_downtime_spends_no_reserve_and_gives_a_later_game_no_extra_time(timed):
    down_for(timed, 100)
    play_turn(timed, "north")
    assert timed.table().record.clocks["red"].spent == 0
    forfeits_at(timed, 130, "south")


def test_a_warning_that_comes_late_still_leaves_its_time(timed):
    timed.now += 100 * HOUR
    timed.wait()
    forfeits_at(timed, 112)


@pytest.mark.parametrize("before", ["/status", "/seat computer"])
def test_forgetting_oneself_forfeits(timed, before):
    timed.do("north", before)
    timed.do("north", "/forget yes")
    assert timed.game["winner"] == "blue"


def test_downtime_makes_nobody_away_in_a_friendly_game(gentle):
    down_for(gentle, 100)
    until(gentle, 105)
    assert not is_away(gentle)
    until(gentle, 106)
    assert is_away(gentle)


def test_one_players_pause_ends_by_itself_and_a_second_needs_consent(gentle):
    until(gentle, 4)
    gentle.do("north", "/pause")
    gentle.now += 167 * HOUR
    until(gentle, 4 + 168 + 1)
    gentle.do("north", "/pause")
    assert not is_away(gentle) and not gentle.table().record.paused
    until(gentle, 4 + 168 + 2)
    assert is_away(gentle)


def test_steps_that_lead_nowhere_and_seat_keep_put_the_limit_off_only_once(gentle):
    gentle.do("north", "/choose ruby")
    until(gentle, 5)
    gentle.do("north", "/move a 3")
    gentle.do("north", "/undo")
    until(gentle, 6)
    assert is_away(gentle)
    gentle.do("north", "/seat keep")
    until(gentle, 11)
    assert not is_away(gentle)
    until(gentle, 12)
    gentle.refused("north", "/seat keep", because="still-away")
    gentle.do("north", "/move a 3")
    assert is_away(gentle)
    gentle.do("north", "/end")
    assert not is_away(gentle)


def test_without_a_limit_one_move_can_be_drawn_out_for_thirty_days(race):
    race.do("north", "/choose ruby")
    for day in range(1, 31):
        assert not is_away(race), day
        race.do("north", "/undo" if day % 2 == 0 else "/move a 3")
        race.now += 24 * HOUR
        race.wait()
    assert is_away(race)
