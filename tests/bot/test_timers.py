import asyncio

from sqlalchemy import insert, text

from bot.adapters.tasks import alongside
from bot.adapters.terminal.chat import TerminalChat
from bot.adapters.terminal.picture_folder import PictureFolder
from bot.store.database import ABANDONED_SECONDS, Database
from bot.store.schema import timers
from bot.tables import reminders
from bot.tables.computer import think
from bot.tables.schedule import THINKING
from bot.timers import LEASE_SECONDS
from bot.workers.computer import ComputerWorker
from tests.bot.chat_table import HOUR, Chat
from tests.bot.toy_game import Finisher, play_turn


def claimed_by_a_process_that_died(database_url=None):
    chat = Chat(database_url)
    chat.do("north", "/new toy marathon opponent=computer")
    play_turn(chat, "north")
    assert chat.database.run(lambda tx: tx.timers.claim(THINKING, chat.now, LEASE_SECONDS))
    return chat


def test_the_computers_turn_is_taken_over_when_its_lease_runs_out(toy, database_url):
    chat = claimed_by_a_process_that_died(database_url)
    assert not chat.service.run_due()

    chat.now += LEASE_SECONDS
    chat.wait()

    assert (chat.game["turn"], chat.game["waiting_for"]) == (3, ["north"])
    chat.close()


def test_a_terminal_that_starts_again_does_not_wait_for_the_lease(toy, database_url, tmp_path):
    chat = claimed_by_a_process_that_died(database_url)

    answer = TerminalChat(chat.service, chat.place.chat, PictureFolder(tmp_path)).send("north", "/status")

    assert (answer.game["turn"], answer.game["waiting_for"]) == (3, ["north"])
    chat.close()


async def test_a_restart_on_sqlite_does_not_wait_for_the_lease(toy, monkeypatch):
    monkeypatch.setattr(ComputerWorker, "think", staticmethod(think))
    chat, told = claimed_by_a_process_that_died(), asyncio.Event()
    chat.service.transactions.listeners.append(told.set)

    async with alongside(chat.service.run_timers()), asyncio.timeout(20):
        while chat.game["turn"] < 3:
            await told.wait()
            told.clear()

    assert chat.game["waiting_for"] == ["north"]


def test_postgresql_ends_a_transaction_whose_machine_has_vanished(postgres_url):
    database = Database.open(postgres_url)
    setting = text("SELECT setting FROM pg_settings WHERE name = 'idle_in_transaction_session_timeout'")

    assert int(database.run(lambda tx: tx.connection.scalar(setting))) == 1000 * ABANDONED_SECONDS
    database.close()


def test_looking_for_the_computers_turn_does_not_pass_over_every_reminder(race):
    later = [{"owner_id": 1, "kind": f"reminder {n}", "due": race.now + 3600} for n in range(2000)]
    steps = []

    def look(tx):
        tx.connection.execute(insert(timers), later)
        tx.connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        return tx.timers.next_due(THINKING, race.now + 10)

    assert race.database.run(look) is None
    assert 0 < len(steps) < 200


def faults_in(chat, hours):
    chat.faults_expected = True
    chat.wait(hours)
    return chat.database.run(lambda tx: tx.connection.scalar(text("SELECT count(*) FROM faults")))


def test_a_computer_that_cannot_think_still_moves(toy, monkeypatch):
    monkeypatch.setattr(Finisher, "choose", lambda *_: 1 / 0)
    chat = Chat()
    chat.do("north", "/new toy marathon side=blue opponent=computer")
    assert faults_in(chat, 0.5) == 3
    assert chat.table().decisions[0].kind == "move"


def test_a_timer_that_always_fails_is_tried_ever_less_often(race, monkeypatch):
    monkeypatch.setattr(reminders, "ring", lambda *_: 1 / 0)
    race.now += 12 * HOUR
    assert 5 < faults_in(race, 12) < 15  # of 49 chances
