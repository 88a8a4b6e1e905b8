"""What stays in the chat of a game that is over."""

import asyncio
import time

import pytest

from tests.bot.chat_table import HOUR
from tests.rigs.fixtures import hosted
from tests.rigs.games import seat_two


@pytest.mark.usefixtures("readable_pictures")
@pytest.mark.parametrize("platform", ["discord", "telegram"])
async def test_only_the_result_keeps_its_buttons(platform):
    later = []
    async with hosted(platform, clock=lambda: time.time() + sum(later)) as rig:
        north, south = await seat_two(rig)
        later.append(13 * HOUR)
        assert await asyncio.to_thread(rig.host.service.run_due)
        await south.command("seat", what="give")
        await south.command("limit", time="48h")
        asking = [
            each for each in rig.public(north.room) if {"Reminders", "Agree", "Join: Axis"} & {*each.labels}
        ]
        assert len(asking) == 3

        await north.command("resign")
        if platform == "telegram":
            await north.press_in_public("Yes, resign")

        assert [each.labels for each in asking] == [[], [], []] and not any(each.deleted for each in asking)
        assert "Replay" in north.table.labels
