import asyncio
import threading
from functools import partial

import pytest

from bot.fair_queue import OPEN_WITHOUT_PAUSE, Bursts, FairQueue


def test_a_chat_waits_for_one_job_of_another_chats_backlog():
    queue, go_on, order = FairQueue(1, "test"), threading.Event(), []
    queue.submit(go_on.wait, "busy")
    jobs = [queue.submit(partial(order.append, chat), chat) for chat in ["busy"] * 3 + ["quiet"] * 2]
    assert (queue.jobs_of("busy"), queue.jobs_of("quiet")) == (4, 2)

    go_on.set()
    for job in jobs:
        job.result(30)
    queue.close()

    assert order == ["quiet", "busy", "quiet", "busy", "busy"]
    assert queue.jobs_of("busy") == 0


def test_a_chat_cannot_take_every_thread():
    queue, go_on = FairQueue(2, "test"), threading.Event()
    held = [queue.submit(go_on.wait, "busy") for _ in range(5)]

    assert queue.submit(int, "quiet").result(30) == 0

    go_on.set()
    queue.close()
    assert all(job.done() for job in held)


def test_a_job_that_fails_or_is_cancelled_passes_the_turn_on():
    queue, go_on = FairQueue(1, "test"), threading.Event()
    _, failing, cancelled, last = (
        queue.submit(job, "a") for job in (go_on.wait, partial(int, "x"), int, str)
    )
    assert cancelled.cancel()
    go_on.set()

    assert last.result(30) == ""
    with pytest.raises(ValueError, match="x"):
        failing.result()


async def test_a_burst_keeps_its_order_and_another_chat_does_not_wait_for_it():
    bursts, order = Bursts(), []

    async def enter(chat, number):
        async with bursts.spread(chat):
            order.append((chat, number))
            await asyncio.sleep(0)

    numbers = range(OPEN_WITHOUT_PAUSE + 3)
    await asyncio.gather(*(enter("busy", number) for number in numbers), enter("quiet", 0))

    assert order.index(("quiet", 0)) == OPEN_WITHOUT_PAUSE
    assert [number for chat, number in order if chat == "busy"] == list(numbers)
