"""The processes that do commands' slow work: reading uploads, exports, replays and hints."""

import asyncio
import pickle
from collections.abc import Callable
from functools import partial
from importlib import import_module

from bot.workers.process import TooSlow, Worker
from core.engine.phrase import phrase
from core.engine.refusal import Refused

LONGEST_JOB = 60
# Each that waits holds its input in memory.
MOST_JOBS_A_CHAT = 10
# A chat uses one at a time, so that another's job need not wait for it. The second starts only then.
_PROCESSES = 2
# Each takes 90 MB, and about a second to start again. Most bots need one only now and then.
_KEPT_SECONDS = 60


class JobWorker:
    def __init__(self) -> None:
        self.worker = Worker(
            _PROCESSES, seconds=LONGEST_JOB, patient=True, each=1, prepare=_prepare, keep=_KEPT_SECONDS
        )

    def has_room(self, chat: str) -> bool:
        return self.worker.jobs_of(chat) < MOST_JOBS_A_CHAT

    async def outcome(self, job: Callable[[], object], chat: str) -> object:
        """The job's result, or its refusal."""
        try:
            return await asyncio.wrap_future(self.worker.submit(partial(_outcome, job), chat))
        except TooSlow:
            return Refused(
                phrase("That took more than {most} seconds, so I gave it up.", most=LONGEST_JOB),
                id="too-slow",
            )


def outcome_here(job: Callable[[], object]) -> object:
    """In this process. Job and outcome are copied as for another, so that a command works alike in both."""
    return pickle.loads(pickle.dumps(_outcome(pickle.loads(pickle.dumps(job)))))


def _outcome(job: Callable[[], object]) -> object:
    try:
        return job()
    except Refused as refused:
        return refused


def _prepare() -> None:
    """In the order in which the bot loads them, since the commands' modules refer to each other."""
    import_module("bot.commands.registry")
