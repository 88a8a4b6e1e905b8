"""The process in which the computer thinks."""

from functools import partial

from bot.tables import computer
from bot.workers.process import Worker


class ComputerWorker:
    def __init__(self) -> None:
        self._worker = Worker(patient=True)

    def think(self, question: computer.Question) -> computer.Answer:
        return self._worker.submit(partial(computer.think, question)).result()

    def close(self) -> None:
        self._worker.close()
