"""A whole Swiss through the real client libraries, played from what the chat shows."""

import asyncio
import re
import time
from collections import Counter

import pytest

from tests.bot.chat_table import HOUR, MONDAY, tells
from tests.bot.club import STANDOFF
from tests.rigs.fixtures import hosted
from tests.rigs.players import Player, answers, command_of
from tests.rigs.windows import Windows

pytestmark = pytest.mark.usefixtures("readable_pictures")

# The earlier in the list beats the later, as long as he turns up.
NAMES = [f"player{letter}" for letter in "abcdefghijkl"]
VANISHES, LEAVES = NAMES[1], NAMES[2]


class Season:
    def __init__(self):
        self.hours, self._began = 0, time.monotonic()
        self.rig = self.room = None
        self.seen = set()

    def clock(self):
        return MONDAY + self.hours * HOUR + time.monotonic() - self._began

    async def run_timers(self):
        if await asyncio.to_thread(self.rig.host.service.run_due):
            self.rig.host.service.transactions.announce_outgoing()
        await self.rig.settle()

    async def pass_a_day(self):
        for hour in range(0, 24, 6):
            self.hours += 6
            await self.run_timers()
            if hour == 0:
                await self.rig.host.restart()
                # A night has passed, so the platform too has forgotten the last second's requests.
                self.rig.windows = Windows()

    def new_games(self):
        """The first table of each thread or topic not seen before, with its Allies and its Axis."""
        places = {}
        for chat in list(self.rig.chats):
            for message in self.rig.public(chat):
                places.setdefault((chat, message.topic), []).append(message)
        for place, messages in places.items():
            if place not in self.seen and "Take turn" in messages[-1].labels:
                self.seen.add(place)
                text = "\n".join(message.text for message in messages)
                yield (
                    messages[-1],
                    *(re.search(rf"{side}: (player\w)", text)[1] for side in ("Allies", "Axis")),
                )

    async def resign(self, name, table):
        if table.topic:
            await self.rig.say(name, table.chat, "/resign@fieldpost_bot", topic=table.topic)
            asked = next(each for each in reversed(self.rig.history) if "Yes, resign" in each.labels)
            await self.rig.press(name, asked, asked.key("Yes, resign"))
        else:
            await self.rig.command(name, table.chat, "resign")

    async def play_a_turn(self, name, table):
        player = Player(self.rig, table.chat, name)
        await player.press(table, "Take turn")
        while keys := answers(player.panel):
            await player.press(
                player.panel, next((key for key in keys if command_of(key) == "/end"), keys[-1])
            )


@pytest.mark.parametrize("platform", ["discord", "telegram"])
async def test_a_swiss_of_twelve_with_nightly_restarts_a_player_who_vanishes_and_one_who_leaves(platform):
    season = Season()
    async with hosted(platform, clock=season.clock, seed=None) as rig:
        season.rig, room = rig, rig.new_room(forum=True) if platform == "telegram" else rig.new_room()
        await rig.command("boss", room, "scenarios", file=("standoff.toml", STANDOFF.encode()))
        await rig.command("boss", room, "tournament", action="new", details="swiss standoff", days="7")
        notice = next(each for each in rig.public(room) if "Start now" in each.labels)
        for name in NAMES:
            if platform == "telegram":
                rig.started.add(rig.private_chat(name))
            await rig.press(name, notice, notice.key("Enter"))
        await rig.press("boss", notice, notice.key("Start now"))

        points, met, playing, rounds = Counter(), [], set(NAMES), 0
        while rounds < 4:
            await season.run_timers()
            if not (games := list(season.new_games())):
                assert season.hours < 7 * 24, "a round waits for its deadline"
                await season.pass_a_day()
                continue
            rounds += 1
            pairs = Counter(frozenset(players) for _, *players in games)
            paired = [name for pair in pairs for name in pair]
            assert (
                set(pairs.values()) == {2} and not set(pairs) & set(met) and len(paired) == len(set(paired))
            )
            assert set(paired) <= playing and len(playing) - len(paired) == len(playing) % 2
            met += pairs
            points.update(playing - set(paired))
            gone = {VANISHES} if rounds == 1 else {LEAVES} if rounds == 2 else set()
            points.update(min(pair - gone) for pair in pairs)
            if LEAVES in gone:
                await rig.press(LEAVES, notice, notice.key("Leave it"))
                asked = next(each for each in reversed(rig.history) if "Yes, withdraw" in each.labels)
                await rig.press(LEAVES, asked, asked.key("Yes, withdraw"))
            for table, allies, axis in games:
                if axis == VANISHES:
                    await season.play_a_turn(allies, table)
                elif not gone & {allies, axis}:
                    await season.resign(max(allies, axis), table)
            playing -= gone
            await season.pass_a_day()

        await rig.command(NAMES[0], room, "tournament", action="standings")
        lines = [line for line in rig.history[-1].text.splitlines() if re.match(r"\d+\W+player", line)]
        listed = [re.search(r"player\w", line)[0] for line in lines]
        assert sorted(listed) == NAMES and [points[name] for name in listed] == sorted(
            map(points.__getitem__, NAMES), reverse=True
        )
        assert all(
            tells(line, name, points[name], 8 * points[name])
            for line, name in zip(lines, listed, strict=True)
        )
        (trophy,) = (each for each in rig.public(room) if "🏆" in each.text)
        assert trophy.pings == [NAMES[0]] and points[NAMES[0]] == 4
        assert tells(notice.text, 1, NAMES[0], 4, 32) and not notice.deleted
        assert not rig.calls["429"]


async def test_on_discord_a_private_thread_and_a_hidden_channel_list_their_games_only_there(discord):
    hall = discord.new_room()
    thread, open_thread, staff = (
        discord.new_room(parent=hall),
        discord.new_room(parent=hall),
        discord.new_room(),
    )
    discord.channels[thread].private = discord.channels[staff].hidden = True
    discord.channels[staff].guild = discord.channels[hall].guild
    hosts = {thread: "anna", staff: "bruno", open_thread: "carla"}
    for room, name in hosts.items():
        await discord.command(name, room, "new", scenario="convoy")

    for room in (hall, *hosts):
        await discord.command("zeno", room, "club", part="games")
        listed = discord.private("zeno", room)[-1].text
        assert {name for name in hosts.values() if name in listed} == {"carla", hosts.get(room, "carla")}
