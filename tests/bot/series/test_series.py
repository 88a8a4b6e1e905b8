"""A series hears of each end once, and opens each game once, whatever is killed and whenever."""

import multiprocessing
import os
from itertools import count

import pytest
from msgspec import Struct
from sqlalchemy import event, func, select

from bot.chat import Message, Place, Request
from bot.series.kind import Progress, SeriesKind
from bot.series.registry import KINDS, kind_and_state
from bot.store import copying
from bot.store.schema import games, results, series
from bot.tables.series import begin_series, run_series
from bot.timers import LEASE_SECONDS
from tests.bot.chat_table import HOUR, Chat
from tests.bot.toy_game import play_turn

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="the killed processes are forked")
KILLED = 9


class Rounds(Struct):
    patron: str = ""
    heard: list[int] = []
    rest_hours: int = 0
    rested: bool = False


class BestOfThree(SeriesKind):
    name, state_type = "three", Rounds

    def advance(self, state, finished, ended, now):
        if ended is None:
            state.rested = bool(state.heard)
            return Progress()
        state.heard.append(ended.result[0].game_id)
        if len(finished.games) == 3:
            return Progress(news=[lambda say: Message(title="over")], over=True)
        return Progress(
            [ended.again.swapped()], due=now + state.rest_hours * HOUR if state.rest_hours else None
        )

    def forget(self, state, person):
        state.patron = "" if state.patron == person.key else state.patron


@pytest.fixture(autouse=True)
def three(toy, monkeypatch):
    monkeypatch.setitem(KINDS, "three", BestOfThree())


def begun(url=None, **state):
    chat = Chat(url, seed=None)
    chat.do("north", "/new toy sprint opponent=south")

    def begin(work):
        begin_series(work, KINDS["three"], Rounds(**state), work.tx.places.get(1), [work.table(1)])
        work.close()

    chat.service.transactions.run(begin)
    return chat


def rows(chat, table):
    return chat.database.run(lambda tx: tx.connection.scalar(select(func.count()).select_from(table)))


def stored(chat):
    found = chat.database.run(lambda tx: tx.series.get(1))
    return found, kind_and_state(found)[1]


def in_processes(chat, *jobs):
    """Each job gets a bot of its own on the same database, and they set out together."""
    chat.close()
    context = multiprocessing.get_context("fork")
    together = context.Barrier(len(jobs))

    def run(job):
        other = Chat(chat.url)
        other.now = chat.now
        together.wait()
        job(other)

    processes = [context.Process(target=run, args=(job,)) for job in jobs]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    chat.restart()
    return [process.exitcode for process in processes]


def test_each_end_opens_the_next_game_until_the_series_is_over():
    chat = begun()
    for red in ("north", "south", "north"):
        assert chat.game["players"]["red"] == red and not chat.game["over"]
        chat.do("south", "/resign")
        chat.wait()

    found, state = stored(chat)
    assert found.over and state.heard == found.record.finished == [1, 2, 3]
    assert [message.title for message in chat.public].count("over") == 1
    assert chat.game["over"] and rows(chat, results) == 6


def test_a_game_that_the_computer_ends_is_heard_of_too():
    chat = begun()
    chat.do("north", "/seat computer")
    chat.wait()
    play_turn(chat, "south")
    chat.wait()

    assert stored(chat)[1].heard == [1] and chat.game["players"] == {"red": "south", "blue": "computer"}


@needs_fork
def test_killed_before_any_statement_or_commit_it_opens_its_next_game_once(database_url):
    chat = begun(database_url)

    def finish_and_die(other, at):
        steps = count()

        def step(*_):
            if next(steps) == at:
                os._exit(KILLED)

        ended = other.game["over"] or rows(other, games) > 1
        for moment in ("before_cursor_execute", "commit"):
            event.listen(other.database.engine, moment, step)
        if not ended:
            other.service.handle(Request(person=other.person("south"), place=other.place, text="/resign"))
        other.service.run_due()

    seen, at = [], 0
    while in_processes(chat, lambda other, at=at: finish_and_die(other, at)) == [KILLED]:
        chat.now += LEASE_SECONDS + 1
        now = rows(chat, results), rows(chat, games)
        # Each stage is tried from its own first step.
        at = at + 1 if seen[-1:] == [now] or not seen else 0
        seen.append(now)

    assert set(seen) == {(0, 1), (2, 1), (2, 2)}
    assert (rows(chat, results), rows(chat, games), stored(chat)[1].heard) == (2, 2, [1])


@needs_fork
def test_two_processes_that_both_run_it_open_its_next_game_once(database_url):
    def run(other):
        other.service.transactions.run(lambda work: (run_series(work, 1), work.close()))
        other.service.run_due()

    chat = begun(database_url)
    for opened in (2, 3, 3):
        chat.do("south", "/resign")
        assert in_processes(chat, run, run) == [0, 0]
        assert rows(chat, games) == opened

    assert stored(chat)[1].heard == [1, 2, 3]


def test_a_new_game_cannot_take_the_place_before_the_timer_rings():
    chat = begun()
    chat.do("south", "/resign")

    assert chat.send("east", "/new toy sprint").refusal == "place-busy"
    chat.wait()
    assert chat.game["players"] == {"red": "south", "blue": "north"}


def test_a_linked_chat_follows_the_series():
    chat, den = begun(), Place("terminal", "den")
    chat.do("east", f"/link {chat.do('north', '/link').data['code']}", place=den)
    chat.do("south", "/resign")
    chat.wait()

    assert chat.service.public_state(den) == chat.game and not chat.game["over"]


def test_a_series_is_advanced_at_the_time_that_it_asks_for():
    chat = begun(rest_hours=2)
    chat.do("south", "/resign")
    chat.wait(1.5)
    assert not stored(chat)[1].rested
    chat.wait(1)
    assert stored(chat)[1].rested


def test_forget_reaches_the_series_and_leaves_the_opponents_result():
    chat = begun(patron="terminal:south")
    chat.do("south", "/resign")
    chat.do("south", "/forget yes")

    assert stored(chat)[1].patron == ""
    assert chat.do("north", "/stats").data["players"] == [{"name": "north", "won": 1, "lost": 0, "drawn": 0}]


def test_a_backup_restored_elsewhere_goes_on_with_the_series(database_url, tmp_path):
    chat = begun()
    chat.do("south", "/resign")
    copying.back_up(str(chat.url), tmp_path / "backup.db")
    copying.copy(str(tmp_path / "backup.db"), database_url)

    moved = Chat(database_url)
    moved.wait()
    assert moved.game["players"] == {"red": "south", "blue": "north"}
    assert moved.do("north", "/stats").data == chat.do("north", "/stats").data
    moved.do("east", "/new toy sprint opponent=west", place=(den := Place("terminal", "den")))
    moved.do("east", "/resign", place=den)
    moved.do("east", "/rematch", place=den)
    assert rows(moved, series) == 2


def test_a_group_that_gets_a_new_id_keeps_its_results():
    chat = Chat(place=Place("telegram", "-5", community="-5"))
    chat.do("north", "/new toy sprint")
    chat.do("south", "/join")
    chat.do("south", "/resign")
    chat.database.run(lambda tx: tx.places.move("telegram", "-5", "-1005"))

    (result,) = chat.database.run(lambda tx: tx.results.of_games([1])).values()
    assert {seat.community for seat in result} == {Place("telegram", "-1005", community="-1005").club}
