"""The process in which the computer thinks."""

from functools import partial

from bot.tables import computer
from bot.workers.process import Worker

# Every game against the computer waits for a thought that hangs.
_LONGEST_THOUGHT = 60.0


class ComputerWorker:
    def __init__(self) -> None:
        self.worker = Worker(seconds=_LONGEST_THOUGHT, patient=True)

    def think(self, question: computer.Question) -> computer.Answer:
        return self.worker.submit(partial(computer.think, question)).result()
