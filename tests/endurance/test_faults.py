"""The fault run in short, and proof that its checks can fail."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.chat import Place, read_token
from tests.bot.chat_table import Chat, fresh_database
from tests.endurance.cluster import Cluster, programs
from tests.endurance.faults import FaultRun
from tests.endurance.lanes import IN_CHAT, MEMOIR_CAMPAIGN, ON_PAGE, PIT, Challenge, Game, Tournament
from tests.endurance.ledger import Auditor, Ledger
from tests.endurance.stand_ins import Telegram
from tests.rigs.games import SKIRMISH
from tests.rigs.hosts import Host
from tests.rigs.sheets import show_data_instead_of_drawing


async def test_kills_on_sqlite_lose_and_double_nothing(tmp_path):
    games = {"discord": [(Tournament, IN_CHAT)], "telegram": [(MEMOIR_CAMPAIGN, ON_PAGE)]}
    figures = await FaultRun(tmp_path, None, kills=4, seed=1, games=games, lease=1, light=True).run(150)

    assert figures["games_finished"] >= 5 and figures["confirmed_on_the_page"] and figures["injected"]


@pytest.mark.skipif(not programs(), reason="PostgreSQL's initdb is not installed")
async def test_kills_of_two_processes_and_a_database_crash_lose_and_double_nothing(tmp_path):
    games = {"discord": [(MEMOIR_CAMPAIGN, ON_PAGE)], "telegram": [(Challenge, IN_CHAT)]}
    with Cluster() as cluster:
        run = FaultRun(tmp_path, cluster, kills=3, seed=1, games=games, lease=1, light=True)
        figures = await run.run(150)

    assert figures["games_finished"] >= 4 and figures["confirmed_on_the_page"] and figures["database_crashes"]


async def test_a_lane_plays_on_past_a_late_answer_and_notices_a_game_counted_twice(monkeypatch):
    show_data_instead_of_drawing(monkeypatch)
    async with Telegram() as rig, Host(rig, database := fresh_database()) as host:
        lane = Game(rig, Auditor(database), 1, file=("pit.toml", PIT))
        rig.settle = None
        await lane.open()
        await host.settle()
        answer = next(each for each in rig.public(lane.room) if "Play both sides" in each.labels)
        rig.chats[lane.room].sort(key=lambda each: each is answer)
        assert lane.players[0].table is answer

        await asyncio.wait_for(lane.play(), 60)
        await lane.check()

        club = Place("telegram", lane.room, community=lane.room).club
        await host.service.transactions.transact(lambda tx: tx.clubs.count(club, "m44", games=1, friendly=0))
        with pytest.raises(AssertionError, match="counts 2 games"):
            await lane.check()


def test_the_ledger_notices_a_lost_and_a_doubled_action():
    chat, ledger = Chat(), Ledger()
    chat.do("north", "/new m44 opponent=south", file=SKIRMISH)
    chat.do("north", "/turn")
    auditor, button = Auditor(chat.url), chat.button("north", "Attack Center")
    guard, command = read_token(button.token)
    (before,) = auditor.games_in("table")
    chat.press("north", button)
    (after,) = auditor.games_in("table")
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
