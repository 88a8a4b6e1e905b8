"""The fault run in short, and proof that its checks can fail."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.chat import read_token
from tests.bot.chat_table import Chat, fresh_database
from tests.endurance.cluster import Cluster, programs
from tests.endurance.faults import SHORT, FaultRun
from tests.endurance.lanes import Match
from tests.endurance.ledger import Auditor, Ledger
from tests.endurance.stand_ins import Telegram
from tests.rigs.games import SKIRMISH
from tests.rigs.hosts import Host
from tests.rigs.sheets import show_data_instead_of_drawing


async def test_kills_on_sqlite_lose_and_double_nothing(tmp_path):
    figures = await FaultRun(tmp_path, None, kills=4, seed=1, games=SHORT, lease=1, light=True).run(120)

    assert (
        figures["games_finished"] >= 2 and any(figures["confirmed_actions"].values()) and figures["injected"]
    )


@pytest.mark.skipif(not programs(), reason="PostgreSQL's initdb is not installed")
async def test_kills_of_two_processes_and_a_database_crash_lose_and_double_nothing(tmp_path):
    with Cluster() as cluster:
        figures = await FaultRun(tmp_path, cluster, kills=3, seed=1, games=SHORT, lease=1, light=True).run(
            120
        )

    assert (
        figures["games_finished"] >= 2
        and any(figures["confirmed_actions"].values())
        and figures["database_crashes"]
    )


async def test_a_lane_finds_its_turn_above_an_answer_that_came_late(monkeypatch):
    show_data_instead_of_drawing(monkeypatch)
    async with Telegram() as rig, Host(rig, database := fresh_database()):
        rig.settle = None
        match = Match(rig, Auditor(database), 1, **SHORT[0])
        await match.open()
        north = match.players[0]
        assert await rig.until(lambda: north.turn_message)
        answer = next(each for each in rig.public(match.room) if "Play both sides" in each.labels)
        rig.chats[match.room].sort(key=lambda each: each is answer)
        assert north.table is answer

        await asyncio.wait_for(match.play(), 60)

        assert match.ledger.confirmed


def test_the_ledger_notices_a_lost_and_a_doubled_action():
    chat, ledger = Chat(), Ledger()
    chat.do("north", "/new m44 opponent=south", file=SKIRMISH)
    chat.do("north", "/turn")
    auditor, button = Auditor(chat.url), chat.button("north", "Attack Center")
    guard, command = read_token(button.token)
    before = auditor.game_in("table")
    chat.press("north", button)
    after = auditor.game_in("table")
    ledger.pressed[guard.seat, guard.decision].add(command)
    ledger.confirmed.add((guard.seat, guard.decision))

    with pytest.raises(AssertionError, match="lost confirmed"):
        ledger.check(before, [0, 1])
    ledger.check(after, [0, 1])
    with pytest.raises(AssertionError, match="lost stored"):
        ledger.check(before, [0, 1])
    numbers = {**after.record.decision_numbers, "allies": guard.decision + 2}
    twice = after._replace(
        record=replace(after.record, decision_numbers=numbers), entries=[*after.entries, after.entries[-1]]
    )
    with pytest.raises(AssertionError, match="doubled"):
        ledger.check(twice, [0, 1])
