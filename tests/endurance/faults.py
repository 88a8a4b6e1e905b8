"""The fault run: python -m tests.endurance.faults [--postgres] [--kills 200] [--seed 1] [--light]

The seed fixes the choices, the pauses and the faults. The dice and the scheduler differ from run to run.
"""

import asyncio
import contextlib
import itertools
import json
import random
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

import typer

from bot.chat import File, Person, Place, Request
from bot.service import Service
from bot.store.database import Database
from bot.tables.schedule import CLOCK, FIRST_REMINDER, THINKING
from bot.timers import LEASE_SECONDS
from tests.endurance.cluster import Cluster
from tests.endurance.lanes import IN_CHAT, SERIES, SHORT_MISSION, DiceRoom, Game, once_stored
from tests.endurance.ledger import Auditor
from tests.endurance.page_visits import Page
from tests.endurance.processes import Bot
from tests.endurance.stand_ins import Discord, Telegram
from tests.rigs.faults import Fault
from tests.rigs.games import SKIRMISH
from tests.rigs.hosts import webhook_settings

RATES = {Fault.RATE_LIMIT: 0.02, Fault.SERVER_ERROR: 0.02, Fault.TIME_OUT: 0.02, Fault.REPEAT: 0.1}
_ALL = (
    (partial(Game, file=("skirmish.toml", SKIRMISH)), IN_CHAT),
    (partial(Game, opponent="computer", level="easy", file=("skirmish.toml", SKIRMISH)), IN_CHAT),
    (partial(Game, game="fof", file=("short.toml", SHORT_MISSION)), IN_CHAT),
    *SERIES,
)
FULL = {"discord": _ALL, "telegram": _ALL}


def _awaited_by(coroutine):
    while frame := getattr(coroutine, "cr_frame", None):
        yield f"{frame.f_code.co_name}:{frame.f_lineno}"
        coroutine = coroutine.cr_await


class FaultRun:
    def __init__(self, folder, cluster, *, kills, seed, games=FULL, **bot_options):
        self.folder, self.cluster, self.kills, self.games = folder, cluster, kills, games
        self.bot_options = bot_options
        self.chance = random.Random(seed)
        self.url = cluster.url if cluster else str(Path(folder) / "fieldpost.db")
        self.auditor = Auditor(self.url)
        self.page = Page(2 if cluster else 1)
        self.discord, self.telegram = self.rigs = (Discord(), Telegram())
        self.bots, self.lanes, self.dice_rooms = [], [], []
        # By task, the game or room that it is at.
        self.playing = {}
        self.killing = True
        self.killed = self.crashes = 0
        self.database_is_up = True

    async def run(self, seconds_to_finish=1800):
        """Raises if a promise is broken, and else gives the run's figures."""
        began = time.monotonic()
        async with self.discord, self.telegram, contextlib.AsyncExitStack() as stack:
            stack.callback(self.auditor.engine.dispose)
            self.bots = self._bots()
            for bot in self.bots:
                stack.push_async_callback(bot.kill)
            sleepers, abandoned = self._leave_timers_behind()
            await self._all_ready()
            for rig in self.rigs:
                rig.patience, rig.faults.stall_seconds = 3, 0.5
                rig.faults.at_random(self.chance.random(), RATES)
            async with asyncio.TaskGroup() as group:
                lanes = []
                for rig in self.rigs:
                    lanes.append(group.create_task(self._roll_dice(rig)))
                    for kind in self.games[rig.platform]:
                        lanes.append(group.create_task(self._play_games(rig, *kind, self.chance.random())))
                await self._kill_at_random()
                self.killing = False
                _, stuck = await asyncio.wait(lanes, timeout=seconds_to_finish)
                if stuck:
                    print(self._account_of(stuck))
                    raise TimeoutError(f"{len(stuck)} lanes did not finish: see the output")
            await self._check(sleepers, abandoned)
        return self._figures(len(sleepers), time.monotonic() - began)

    def _bots(self):
        settings = self.discord.environment | self.telegram.environment | {"DATABASE_URL": self.url}
        if not self.cluster:
            return [Bot(self.folder, "bot", settings | self.page.settings(), **self.bot_options)]
        bots = []
        for shard in range(2):
            own = webhook_settings() | {"DISCORD_SHARD_COUNT": "2", "DISCORD_SHARD_IDS": str(shard)}
            self.telegram.webhook_targets.append(own["TELEGRAM_WEBHOOK_URL"])
            bots.append(
                Bot(
                    self.folder,
                    f"bot-{shard}",
                    settings | own | self.page.settings(shard),
                    **self.bot_options,
                )
            )
        return bots

    def _leave_timers_behind(self):
        """Games whose reminders fall due among the kills, and timers that a dead process has claimed."""
        now, database = time.time(), Database.open(self.url)

        def open_game(rig, when, words):
            room, service = rig.new_room(), Service(database, clock=lambda: when)
            person, place = Person(rig.platform, "1", "east"), Place(rig.platform, room)
            text, upload = f"/new m44 opponent=computer level=easy {words}", File("skirmish.toml", SKIRMISH)
            assert service.handle(Request(person=person, place=place, text=text, upload=upload)).ok
            return rig, room

        sleepers = [
            open_game(rig, now - FIRST_REMINDER + seconds, "side=allies")
            for seconds in range(0, 3 * self.kills, 60)
            for rig in self.rigs
        ]
        abandoned = open_game(self.discord, now, "side=axis")
        lease = self.bot_options.get("lease", LEASE_SECONDS)
        for kind in (CLOCK, THINKING):
            assert database.run(lambda tx, kind=kind: tx.timers.claim(kind, now, lease))
        database.close()
        return sleepers, abandoned[1]

    async def _play_games(self, rig, kind, on_page, seed):
        for number in itertools.count():
            self.lanes.append(lane := kind(rig, self.auditor, seed + number, self.page if on_page else None))
            await self._play(lane)
            if not self.killing:
                return

    async def _roll_dice(self, rig):
        while self.killing:
            room = DiceRoom(rig, self.auditor, lambda: self.crashes if self.database_is_up else None)
            self.dice_rooms.append(room)
            await self._play(room)

    async def _play(self, lane):
        self.playing[asyncio.current_task()] = lane
        await lane.play()

    def _account_of(self, stuck=()):
        """What each of these tasks waits for, what has not been sent, and what the bots said last."""
        lines = [f"{self.playing[task]}\n  in {' > '.join(_awaited_by(task.get_coro()))}" for task in stuck]
        lines += [str(lane) for lane in self.lanes if not (stuck or lane.is_wound_up())]
        lines.append(f"The outbox at {time.time():.0f}: {self.auditor.outgoing_waiting()}")
        lines.append(f"Faults: {self.auditor.faults()}. Discord's open shards: {list(self.discord.sockets)}")
        for bot in self.bots:
            lines += [f"{bot.log.name}, alive: {bot.alive}", *bot.log.read_text().splitlines()[-25:]]
        return "\n".join(lines)

    async def _kill_at_random(self):
        crash_at = {self.kills // 2} | set(range(25, self.kills, 50)) if self.cluster else ()
        while self.killed < self.kills:
            bot = self.chance.choice(self.bots)
            # One kill in eight comes while the process is still starting.
            if self.chance.random() > 1 / 8:
                await self._all_ready()
                await self._after_some_play()
            await asyncio.sleep(self.chance.uniform(0, 0.2))
            assert bot.alive, f"the bot ended by itself:\n{bot.log.read_text()[-2000:]}"
            await bot.kill()
            self.killed += 1
            if self.killed % 10 == 0:
                print(f"{self.killed} kills, confirmed: {self._confirmed_by_platform}", flush=True)
            # Now and then it stays away, and the other process must do its work.
            await asyncio.sleep(self.chance.choice((0.05, 0.05, 0.05, 1)))
            await bot.start()
            if self.killed in crash_at:
                await self._crash_the_database()
        await self._all_ready()

    async def _crash_the_database(self):
        await self._all_ready()
        await self._after_some_play()
        self.database_is_up = False
        self.crashes += 1
        await asyncio.to_thread(self.cluster.crash)
        await asyncio.sleep(1)
        await asyncio.to_thread(self.cluster.start)
        self.database_is_up = True

    async def _after_some_play(self):
        """Counting actions, not seconds, keeps the games moving between kills on a machine of any speed."""
        rig = self.chance.choice(self.rigs)
        enough = self._confirmed(rig) + self.chance.randint(1, 3)
        await rig.until(lambda: self._confirmed(rig) >= enough, 10)

    async def _all_ready(self):
        for bot in self.bots:
            if bot.process is None:
                await bot.start()

        def ready():
            return len(self.discord.sockets) == len(self.bots) and self.discord.commands

        assert await self.discord.until(ready, 120), [bot.log.read_text()[-2000:] for bot in self.bots]

    async def _check(self, sleepers, abandoned):
        def reminders(rig, room):
            return sum("has been waiting" in each.text for each in rig.public(room))

        def settled():
            taken_over = self.auditor.games_in(abandoned)[0].record
            return (
                all(reminders(*each) for each in sleepers)
                and (taken_over.waits or taken_over.ending)
                and not self.telegram.updates_under_way()
                and not self.auditor.outgoing_waiting()
                and all(lane.is_wound_up() for lane in self.lanes)
            )

        for rig in self.rigs:
            rig.faults.clear()
        deadline = time.monotonic() + 120 + 3 * self.kills
        while not await once_stored(settled):
            assert time.monotonic() < deadline, (
                f"a timer, a letter or a series was left:\n{self._account_of()}"
            )
            await asyncio.sleep(0.2)
        for rig, room in sleepers:
            assert [wait.reminders for wait in self.auditor.games_in(room)[0].record.waits.values()] == [1]
            assert rig is self.telegram or reminders(rig, room) == 1
        for room in self.dice_rooms:
            room.check()
        for lane in self.lanes:
            await lane.check()
        logs = "".join(bot.log.read_text() for bot in self.bots)
        assert "The board page failed" not in logs and "could not be drawn" not in logs
        assert not (faults := self.auditor.faults()), faults
        assert not (violations := self.discord.violations + self.telegram.violations), violations

    def _confirmed(self, rig):
        return sum(lane.confirmed for lane in self.lanes if lane.rig is rig)

    @property
    def _confirmed_by_platform(self):
        return {rig.platform: self._confirmed(rig) for rig in self.rigs}

    def _figures(self, reminders, seconds):
        injected = self.discord.faults.injected + self.telegram.faults.injected
        games = [game for lane in self.lanes for game in lane.games]
        return {
            "kills": self.killed,
            "database_crashes": self.crashes,
            "games_finished": len(games),
            "series_finished": Counter(type(lane).__name__ for lane in self.lanes if lane.length > 1),
            "confirmed_actions": self._confirmed_by_platform,
            "confirmed_on_the_page": sum(lane.confirmed for lane in self.lanes if lane.page),
            "answers_of_the_page": self.page.answers,
            "stored_actions": sum(game.record.actions for game in games),
            "computer_actions": sum(game.computer_steps for game in games),
            "confirmed_rolls": sum(len(room.confirmed) for room in self.dice_rooms),
            "reminders": reminders,
            "injected": {fault.value: count for fault, count in injected.items()},
            "seconds": round(seconds),
        }


def main(postgres: bool = False, kills: int = 200, seed: int = 1, light: bool = False):
    """With --light, the bot sends blank pictures and thinks in a thread."""
    folder = tempfile.mkdtemp(prefix="fieldpost-faults-")
    print(f"The bots' logs are in {folder}.", flush=True)
    with Cluster() if postgres else contextlib.nullcontext() as cluster:
        print(json.dumps(asyncio.run(FaultRun(folder, cluster, kills=kills, seed=seed, light=light).run())))


if __name__ == "__main__":
    typer.run(main)
