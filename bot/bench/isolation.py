"""One chat's taps while another does its worst, against the same taps in quiet moments between."""

import asyncio
import os
import signal
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count

from msgspec.structs import replace

from bot.adapters.tasks import alongside
from bot.bench.abuses import Abuse, abuses
from bot.bench.figures import Figure, percentile_95
from bot.bench.players import Players
from bot.bench.slow_telegram import SlowTelegram
from bot.chat import Picture, Reply, Request
from bot.service import Service
from bot.throttle import COMMANDS_A_MINUTE, FILES_A_MINUTE
from bot.workers.allocator import tune_for_serving
from bot.workers.drawing import DrawingWorker
from bot.workers.process import JobFailed, TooSlow
from core.m44.scenarios import whole_battles

_TARGET = 3
# In each, the abuser sends a whole minute's allowance at once.
_ROUNDS = 4
_TAPS_A_ROUND = 25
# A player's pause, which also keeps his taps from falling into step with the abuser's.
_PAUSE = 0.02
_GAMES = count()


def beside_abuse(scratch: Service, scale: float) -> Iterator[Figure]:
    drawing, taps = DrawingWorker(), max(1, round(_TAPS_A_ROUND * scale))
    transactions = scratch.transactions
    tune_for_serving()
    with (
        asyncio.Runner() as loop,
        closing(Service(transactions.database, seed=0, clock=transactions.clock, drawing=drawing)) as service,
    ):
        yield _figure("hanging Telegram downloads", *loop.run(_downloads(service, taps)))
        if hasattr(signal, "SIGSTOP"):
            mapper = Players(service, "mapper")
            mapper.open(f"m44 {next(iter(whole_battles()))}")
            _stop_and_replace(drawing, loop)
            maps = Abuse("/map, once a stopped drawing process is replaced", lambda: mapper.request("/map"))
            yield _measure(service, loop, maps, taps, scale)
        for abuse in abuses(service):
            yield _measure(service, loop, abuse, taps, scale)


def _figure(name: str, usual: list[float], abused: list[float]) -> Figure:
    ratio = percentile_95(abused) / percentile_95(usual)
    return Figure(f"A tap beside {name}, 95th percentile", ratio, "times", _TARGET)


def _stop_and_replace(drawing: DrawingWorker, loop: asyncio.Runner) -> None:
    """With a short time limit, and a job that is too large for the pipe."""
    worker = drawing.worker
    os.kill(worker.submit(os.getpid).result(), signal.SIGSTOP)
    usual, worker.seconds = worker.seconds, 0.5
    with suppress(TooSlow):
        loop.run(drawing.draw(Picture("m44.map", bytes(5_000_000), "")))
    worker.seconds = usual


def _measure(service: Service, loop: asyncio.Runner, abuse: Abuse, taps: int, scale: float) -> Figure:
    """Twin games get the same taps: one during the abuse, and one after it."""
    usual: list[float] = []
    abused: list[float] = []
    for seed in range(max(1, round(_ROUNDS * min(scale, 1)))):
        twins = [Players(service, f"twin-{next(_GAMES)}", seed) for _ in range(2)]
        for twin in twins:
            twin.open(f"m44 {next(iter(whole_battles()))}")
        during = loop.run(_during(twins[0], abuse, abuse.prepare(), taps))
        abused += during
        usual += [loop.run(_tap(twins[1])) for _ in during]
    return _figure(abuse.name, usual, abused)


async def _during(player: Players, abuse: Abuse, request: Request, taps: int) -> list[float]:
    """Only taps that begin while the abuser is waiting for an answer count."""
    service = player.service
    times = 1 if abuse.once else FILES_A_MINUTE if request.upload else COMMANDS_A_MINUTE
    async with alongside(service.run_timers()):
        burst = [asyncio.create_task(_answered(service, request, again=True)) for _ in range(times)]
        seconds = [await _tap(player)]
        while not all(each.done() for each in burst) and len(seconds) < taps:
            seconds.append(await _tap(player))
        # The rest is called off. One more request then waits for whatever is still under way.
        for each in burst[1:]:
            each.cancel()
        await asyncio.wait(burst)
        await _answered(service, request, again=True)
    outcomes = {each.result().refusal for each in burst if not each.cancelled()}
    if abuse.refusal not in outcomes or "fault" in outcomes:
        raise RuntimeError(f"{abuse.name} was answered with {outcomes}")
    return seconds


async def _tap(player: Players) -> float:
    await asyncio.sleep(_PAUSE)
    began = time.perf_counter()
    reply = await _answered(player.service, player.request(player.next_tap(), pressed=True))
    if not reply.ok:
        raise RuntimeError(f"the benchmark was refused: {reply.messages[0].text}")
    player.see(reply)
    return time.perf_counter() - began


async def _answered(service: Service, request: Request, *, again: bool = False) -> Reply:
    """With its pictures drawn. A request that is sent `again` has no id, so it is not taken for a repeat."""
    reply = await service.answer(replace(request, id="") if again else request)
    for picture in filter(None, (message.picture for message in reply.messages)):
        try:
            await service.draw(picture)
        except JobFailed:
            if not again:
                raise
    return reply


async def _downloads(service: Service, taps: int) -> tuple[list[float], list[float]]:
    telegram = SlowTelegram()

    async def presses() -> list[float]:
        seconds = []
        for _ in range(taps):
            # Within the 30 requests a second that Telegram allows.
            await asyncio.sleep(0.1)
            seconds.append(await telegram.press())
        return seconds

    usual: list[float] = []
    abused: list[float] = []
    async with telegram.serving(service):
        await telegram.press()
        for _ in range(2):
            usual += await presses()
            async with telegram.downloads_hanging(FILES_A_MINUTE // 2):
                abused += await presses()
    return usual, abused
