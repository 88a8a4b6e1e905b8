"""The load run: python -m tests.endurance.load [--games 500] [--rate 25] [--seconds 300] [--highest]

An action is a move in a game, with the presses that lead to it through the menus. Each begins on time,
whether or not earlier ones have been answered. Every picture is drawn.
"""

import asyncio
import json
import os
import re
import statistics
import tempfile
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import aiohttp
import psutil
import typer
from prometheus_client.parser import text_string_to_metric_families

from bot.bench.figures import Yardstick
from bot.games.registry import PRESENTERS
from bot.settings import DEFAULT_DATABASE
from tests.endurance import stand_ins
from tests.endurance.lanes import ON_PAGE, SERIES, Lifeline, chooser, guard_of, new_player
from tests.endurance.ledger import Auditor
from tests.endurance.page_visits import Page
from tests.rigs.hosts import BotProcess
from tests.rigs.players import TAKE_TURN, answers
from tests.rigs.ports import free_port

_PATIENCE = 60
_OPENING_AT_ONCE = 8
# A rate holds only if answers stay this prompt and the outbox keeps up.
_SLOWEST_P99 = 3.0
_SECONDS_TO_DRAIN = 10
_MOST_GROWTH = 0.05
_STEP_SECONDS = 30
_ENCODES = 20
_SERIES = ((Lifeline, ON_PAGE), *SERIES)


class Unhurried:
    """Whoever has waited longer looks less often. If each looked at every change, a short backlog would
    leave the stand-ins no time to work it off, nor the bot beside them."""

    async def until(self, condition, seconds=None):
        began = time.monotonic()
        while not condition() and (waited := time.monotonic() - began) < (seconds or self.patience):  # noqa: ASYNC110
            await asyncio.sleep(min(0.25, max(0.01, waited / 5)))
        return bool(condition())


class Discord(Unhurried, stand_ins.Discord):
    pass


class Telegram(Unhurried, stand_ins.Telegram):
    pass


class Room:
    """One game in ten is Fields of Fire. The others are the built-in Memoir '44 scenarios in turn."""

    def __init__(self, rig, number):
        self.rig, self.choose = rig, chooser(number)
        self.game = "fof" if number % 20 >= 18 else "m44"
        names = list(PRESENTERS[self.game].rules.builtin())
        self.scenario = names[number // 2 % len(names)]
        presenter = PRESENTERS[self.game]
        seats = presenter.rules.seats(presenter.rules.setup(presenter.rules.builtin()[self.scenario], {}))
        self.needs_starting = self.game == "m44" and len(seats) > 2
        room = rig.new_room()
        self.players = [new_player(rig, room, name) for name in ("north", "south")]
        self.at_the_panel = None

    async def open(self):
        north, south = self.players
        await north.command("new", game=self.game, scenario=self.scenario)
        await south.press_in_public("Join: Axis, commander" if self.needs_starting else "Join")
        if self.needs_starting:
            await north.command("start_game")
        assert await self.rig.until(lambda: north.table and TAKE_TURN in north.table.labels), north.table

    async def rest(self):
        """After a move."""

    async def tap(self):
        """Gives whether the press was answered, and whether it was a move in the game."""
        player = self.at_the_panel
        if player and (keys := answers(player.panel)):
            message, key = player.panel, self.choose(player, keys)
        else:
            if "Replay" in self.players[0].table.labels:
                await self.open()
            player = self.at_the_panel = self._awaited()
            message, key = self._table, self._table.key(TAKE_TURN)

        def screen():
            return [(each.id, each.edits) for each in self.rig.private(player.name, player.room) if each.keys]

        before = screen()
        await player.press(message, key)
        return screen() != before, not key.url and guard_of(key).decision is not None

    @property
    def _table(self):
        return next(
            each for each in reversed(self.rig.public(self.players[0].room)) if TAKE_TURN in each.labels
        )

    def _awaited(self):
        closing = self._table.text.rpartition("\n\n")[2]
        return next(
            (each for each in self.players if re.search(rf"\b{each.name}\b", closing)), self.players[0]
        )


class SeriesRoom:
    """One room in ten plays campaigns, matches or tournaments, most of them of very short games."""

    def __init__(self, rig, number, auditor, page):
        kind, on_page = _SERIES[number // 20 % len(_SERIES)]
        self.new_lane = lambda: kind(rig, auditor, number + len(self.lanes), page if on_page else None)
        self.lanes = []

    async def open(self):
        self.lanes.append(self.new_lane())
        await self.lanes[-1].open()
        await self.rest()

    async def rest(self):
        """The wait for the next game is no part of any answer's time."""
        async with asyncio.timeout(10 * _PATIENCE):
            if not await self.lanes[-1].has_a_turn():
                await self.open()

    async def tap(self):
        await self.rest()
        return await self.lanes[-1].tap()

    async def check(self):
        for lane in self.lanes:
            await lane.check()
        assert all(lane.is_wound_up() for lane in self.lanes[:-1])


class LoadRun:
    def __init__(self, folder, games, **settings):
        self.discord, self.telegram = self.rigs = (Discord(), Telegram())
        self.discord.speed = self.telegram.speed = 1
        self.folder, self.games, self.settings = folder, games, settings
        self.port = free_port()
        self.idle = deque()
        self.page = Page()
        self.auditor = Auditor(settings.get("DATABASE_URL") or Path(folder) / DEFAULT_DATABASE)

    async def stages(self, rate, seconds, highest=False):
        """The figures of the run itself, then of ever higher rates until one does not hold."""
        settings = {"METRICS_LISTEN": str(self.port)} | self.page.settings() | self.settings
        async with self.discord, self.telegram, BotProcess(self.folder, *self.rigs, **settings) as self.bot:
            await self._open_games()
            yield (figures := await self._stage(rate, seconds))
            while highest and figures["holds"]:
                yield (figures := await self._stage(round(figures["rate"] * 1.25), _STEP_SECONDS))

    def _room(self, number):
        rig = self.rigs[number % 2]
        return (
            SeriesRoom(rig, number, self.auditor, self.page) if number % 20 in (2, 3) else Room(rig, number)
        )

    async def _check_series(self):
        """Raises if a promise is broken, and else gives their figures so far."""
        rooms = [room for room in self.idle if isinstance(room, SeriesRoom)]
        for room in rooms:
            await room.check()
        lanes = [lane for room in rooms for lane in room.lanes]
        return {
            "series_finished": len(lanes) - len(rooms),
            "games_of_series": sum(len(lane.games) for lane in lanes),
            "confirmed_on_the_page": sum(lane.confirmed for lane in lanes if lane.page),
        }

    async def _open_games(self):
        for rig in self.rigs:
            rig.patience = _PATIENCE
        self.idle.extend(map(self._room, range(self.games)))
        waiting = iter(self.idle)

        async def open_some():
            for room in waiting:
                await room.open()

        await asyncio.gather(*(open_some() for _ in range(_OPENING_AT_ONCE)))
        await self._drained()

    async def _stage(self, rate, seconds):
        self.discord.interactions.clear()
        self.discord.pictures = self.telegram.pictures = 0
        # In processor time, like the press that it measures.
        self.yardstick = Yardstick(time.thread_time)
        self.yardstick.sample()
        presses, samples, began = [], [await self._metrics()], time.monotonic()

        async def act(room, due):
            answered, is_move = True, False
            while answered and not is_move:
                answered, is_move = await room.tap()
                presses.append((answered, is_move, time.monotonic() - due))
                due = time.monotonic()
            await room.rest()
            self.idle.append(room)

        async def sample():
            for at in (seconds / 2, seconds):
                await asyncio.sleep(began + at - time.monotonic())
                samples.append(await self._metrics())

        async def encode():
            for number in range(_ENCODES):
                await asyncio.sleep(began + seconds * number / _ENCODES - time.monotonic())
                self.yardstick.sample()

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(sample())
            tasks.create_task(encode())
            for number in range(round(rate * seconds)):
                due = began + number / rate
                await asyncio.sleep(due - time.monotonic())
                await self.discord.until(lambda: self.idle)
                tasks.create_task(act(self.idle.popleft(), due))
        figures = self._figures(rate, seconds, presses, samples) | {"seconds_to_drain": await self._drained()}
        figures |= await self._check_series()
        figures["holds"] = (
            not (
                figures["unanswered"]
                or figures["unacknowledged"]
                or figures["errors_logged"]
                or figures["violations"]
            )
            and figures["answer_p99"] < _SLOWEST_P99
            and figures["seconds_to_drain"] < _SECONDS_TO_DRAIN
        )
        return figures

    def _figures(self, rate, seconds, presses, samples):
        first, half, last = samples
        waits = [wait for _, _, wait in presses]
        # The stand-in refuses an acknowledgement after 3 s, as Discord does (D-1).
        acknowledged = [each.seconds_to_acknowledge for each in self.discord.interactions.values()]
        memory, cpu = [half["memory"], last["memory"]], last["cpu"] - first["cpu"]
        # A worker that has ended in between must not hide the growth of the rest.
        before = sum(size for process, size in memory[0].items() if process in memory[1])
        return {
            "games": self.games,
            "rate": rate,
            "seconds": seconds,
            "presses": len(presses),
            "moves": sum(is_move for _, is_move, _ in presses),
            "unanswered": sum(not answered for answered, _, _ in presses),
            "answer_median": round(statistics.median(waits), 3),
            "answer_p99": round(statistics.quantiles(waits, n=100, method="inclusive")[-1], 3),
            "unacknowledged": acknowledged.count(None),
            "slowest_acknowledgement": round(max(filter(None, acknowledged), default=0), 3),
            "megabytes_at_half_and_end": [round(sum(each.values()) / 1e6, 1) for each in memory],
            "memory_growth": round(sum(memory[1].values()) / before - 1, 4),
            "cpu_ms_a_press": round(1000 * cpu / len(presses), 1),
            "cpu_encodes_a_press": round(cpu / len(presses) / self.yardstick.seconds, 2),
            "cores_used": round(cpu / seconds, 2),
            "pictures": sum(rig.pictures for rig in self.rigs),
            # A fault in the rules is one, and so is a picture that could not be drawn.
            "errors_logged": last["fieldpost_errors_total"],
            "violations": self.discord.violations + self.telegram.violations,
            "load_average": round(os.getloadavg()[0], 1),
        }

    async def _drained(self):
        began = time.monotonic()
        while (await self._metrics())["fieldpost_letters_waiting"]:
            assert time.monotonic() < began + 10 * _PATIENCE, "the outbox does not empty"
            await asyncio.sleep(0.2)
        return round(time.monotonic() - began, 1)

    async def _metrics(self):
        """An overloaded bot leaves out the figures that need its database, so it is asked again."""
        async with asyncio.timeout(10 * _PATIENCE):
            while "fieldpost_faults_total" not in (totals := await self._scrape()):
                pass
        bot = psutil.Process(self.bot.process.pid)
        memory, cpu = {}, 0
        for each in (*bot.children(), bot):
            with suppress(psutil.NoSuchProcess):
                memory[each.pid] = each.memory_info().rss
                # The bot's include those of its workers that have ended.
                cpu += sum(each.cpu_times()[:4])
        return totals | {"memory": memory, "cpu": cpu}

    async def _scrape(self):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        totals = {}
        for sample in (sample for family in families for sample in family.samples):
            totals[sample.name] = totals.get(sample.name, 0) + sample.value
        return totals


def main(
    games: int = 500,
    rate: float = 25,
    seconds: float = 300,
    highest: bool = False,
    db: str = "",
    board_cache_mb: str = "",
    drawing_processes: str = "",
):
    """With --highest, the rate then rises by a quarter each 30 s. --db names an empty database to use."""
    folder = tempfile.mkdtemp(prefix="fieldpost-load-")
    print(f"The bot's log is in {folder}.", flush=True)
    settings = {"DATABASE_URL": db, "BOARD_CACHE_MB": board_cache_mb, "DRAWING_PROCESSES": drawing_processes}

    async def report():
        stages = []
        async for figures in LoadRun(folder, games, **settings).stages(rate, seconds, highest):
            print(json.dumps(figures), flush=True)
            stages.append(figures)
        return stages[0]

    run = asyncio.run(report())
    raise typer.Exit(0 if run["holds"] and run["memory_growth"] < _MOST_GROWTH else 1)


if __name__ == "__main__":
    typer.run(main)
