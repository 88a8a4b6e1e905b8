"""Games over days and across platforms, through the real client libraries."""

import asyncio
import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.bot.chat_table import HOUR, MONDAY, fresh_database
from tests.rigs.discord_rig import DiscordRig
from tests.rigs.fixtures import hosted
from tests.rigs.games import KEPT_BACK, SKIRMISH, seat_two
from tests.rigs.hosts import Host
from tests.rigs.players import Party, Player, answers, at_random, command_of
from tests.rigs.telegram_rig import TelegramRig

pytestmark = pytest.mark.usefixtures("readable_pictures")


class Calendar:
    """A clock that runs, so that pauses end, and can also jump."""

    def __init__(self):
        self.hours = 0
        self._began = time.monotonic()

    def __call__(self):
        return MONDAY + self.hours * HOUR + time.monotonic() - self._began


async def play_one_turn(player):
    await player.take_turn()
    while keys := answers(player.panel):
        await player.press(player.panel, next((key for key in keys if command_of(key) == "/end"), keys[-1]))


@pytest.mark.parametrize("platform", ["discord", "telegram"])
async def test_a_week_with_nightly_restarts_a_closed_private_chat_and_a_player_who_vanishes(platform):
    calendar = Calendar()
    async with hosted(platform, clock=calendar) as rig:
        room = rig.new_room()
        await rig.command("south", room, "remind", zone="Asia/Tokyo")
        north, _ = await seat_two(rig, room=room)
        if platform == "discord":
            rig.closed_dms.add("north")
        else:
            rig.started.discard(rig.private_chat("north"))
            north.here = True
        await play_one_turn(north)

        # South is awaited from 00:00 UTC on Monday, and is never heard from again.
        pings = []
        for calendar.hours in range(1, 7 * 24):
            if calendar.hours % 24 == 3:
                await rig.host.restart()
            seen = len(rig.public(north.room))
            if await asyncio.to_thread(rig.host.service.run_due):
                rig.host.service.transactions.announce_outgoing()
                await rig.settle()
            pings += [(calendar.hours, message.pings) for message in rig.public(north.room)[seen:]]

        reminders = [hour for hour, pinged in pings if pinged == ["south"]]
        in_tokyo = [
            datetime.fromtimestamp(MONDAY + hour * HOUR, ZoneInfo("Asia/Tokyo")).hour for hour in reminders
        ]
        assert len(reminders) == 3 and all(8 <= hour < 22 for hour in in_tokyo)
        assert reminders[0] >= 12 and reminders[1] - reminders[0] >= 24 and reminders[2] - reminders[1] >= 24
        assert len(pings) == 4

        await north.press_in_public("Find a replacement")
        east = Player(rig, north.room, "east")
        await east.press_in_public("Join: Axis")
        await Party([north, east], at_random(1)).play()

        assert "Victory" in east.table.text


async def test_a_whole_game_between_discord_and_telegram():
    database = fresh_database()
    async with (
        DiscordRig() as discord,
        TelegramRig() as telegram,
        Host(discord, database) as one,
        Host(telegram, database) as other,
    ):
        # Two processes would find each other's messages by polling, once a second.
        first, second = one.service.transactions, other.service.transactions
        first.listeners = second.listeners = first.listeners + second.listeners
        north, south = (
            Player(discord, discord.new_room(), "north"),
            Player(telegram, telegram.new_room(), "south"),
        )
        await north.command("new", file=("skirmish.toml", SKIRMISH))
        await north.command("link")
        await south.command("link", code=re.search(r"\d+-[0-9a-f]+", north.last_answer.text)[0])
        await south.press_in_public("Join")
        chooser = at_random(2)

        def keep_the_secret(player, keys):
            return chooser(player, [key for key in keys if KEPT_BACK[player.name] not in key.label] or keys)

        await Party([north, south], keep_the_secret).play()

        assert "Victory" in north.table.text and "Victory" in south.table.text
        assert not any(KEPT_BACK["north"] in message.everything for message in telegram.history)
        assert not any(KEPT_BACK["south"] in message.everything for message in discord.history)
        assert {name for message in discord.history for name in message.pings} == {"north"}
        assert {name for message in telegram.history for name in message.pings} == {"south"}
        assert discord.violations == telegram.violations == []
