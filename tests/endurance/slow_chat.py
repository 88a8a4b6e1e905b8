"""Another chat's taps while one group's files crawl in: python -m tests.endurance.slow_chat [--rounds 3]

Telegram is polled, at its real rates. Quiet spells and spells with slow files alternate, so that both meet
the same machine.
"""

import asyncio
import itertools
import json
import statistics
import tempfile
import time

import typer

from bot.throttle import FILES_A_MINUTE
from tests.endurance.stand_ins import Telegram
from tests.rigs.games import SKIRMISH
from tests.rigs.hosts import BotProcess
from tests.rigs.players import Player

_MOST_TIMES_SLOWER = 3


async def _taps(player, seconds):
    """From each press until its message has changed."""
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        panel, began = player.panel, time.monotonic()
        edits = panel.edits
        await player.press(panel, panel.keys[0])
        assert panel.edits > edits, "a tap got no answer"
        waits.append(time.monotonic() - began)
        await asyncio.sleep(0.1)
    return waits


async def _send_files(rig, room):
    for number in itertools.count():
        rig.queue({"message": rig.message("west", room, "/scenarios", file=(f"{number}.toml", SKIRMISH))})
        await asyncio.sleep(60 / FILES_A_MINUTE)


async def measure(folder, rounds, seconds):
    rig, usual, beside = Telegram(), [], []
    rig.speed = 1
    async with rig, BotProcess(folder, rig):
        room, player = rig.new_room(), Player(rig, rig.private_chat("north"), "north")
        await player.command("help")
        await _taps(player, 1)
        for _ in range(rounds):
            usual += await _taps(player, seconds)
            rig.downloads_flow.clear()
            sending = asyncio.create_task(_send_files(rig, room))
            beside += await _taps(player, seconds)
            sending.cancel()
            rig.downloads_flow.set()
            assert await rig.until(lambda: len(rig.public(room)) == len(rig.files), 60), "a file was lost"
    p95 = [statistics.quantiles(waits, n=20)[-1] for waits in (usual, beside)]
    return {
        "taps": [len(usual), len(beside)],
        "files": len(rig.files),
        "median_ms": [round(1000 * statistics.median(waits)) for waits in (usual, beside)],
        "p95_ms": [round(1000 * each) for each in p95],
        "p95_ratio": round(p95[1] / p95[0], 2),
    }


def main(rounds: int = 3, seconds: float = 6):
    """Each pair of figures is for the quiet spells, and for those with slow files."""
    with tempfile.TemporaryDirectory(prefix="fieldpost-slow-chat-") as folder:
        figures = asyncio.run(measure(folder, rounds, seconds))
    print(json.dumps(figures))
    raise typer.Exit(0 if figures["p95_ratio"] <= _MOST_TIMES_SLOWER else 1)


if __name__ == "__main__":
    typer.run(main)
