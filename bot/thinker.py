"""The process in which the computer thinks. Threads share one interpreter, and would slow every chat."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from bot.tables import computer


class Thinker:
    """The process starts with the first question, and again after it has died."""

    def __init__(self) -> None:
        self._process: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()

    def think(self, question: computer.Question) -> computer.Answer:
        with self._starting:
            if self._process is None:
                self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
            process = self._process
        try:
            return process.submit(computer.think, question).result()
        except BrokenExecutor:
            self._process = None
            raise

    def close(self) -> None:
        if self._process:
            self._process.shutdown(cancel_futures=True)


def _settle_in() -> None:
    """Yield the processor to the bot, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
