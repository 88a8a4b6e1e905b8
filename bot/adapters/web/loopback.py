"""The board page beside the terminal table, on a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from bot.adapters.tasks import alongside
from bot.adapters.web.server import BoardServer
from bot.service import Service


@contextmanager
def serving(service: Service, listener: socket.socket, catch_up: Callable[[], object]) -> Iterator[None]:
    """`catch_up` does what a move on the page has made due, such as the computer's turn. It may be slow."""
    loop, stop, later = asyncio.new_event_loop(), asyncio.Event(), ThreadPoolExecutor(1)

    def after_posting() -> None:
        later.submit(catch_up)

    async def serve() -> None:
        server = BoardServer(service, service.transactions.board_url, after_posting=after_posting)
        async with alongside(server.serve(listener)):
            await stop.wait()

    thread = threading.Thread(target=loop.run_until_complete, args=(serve(),), name="board page", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        later.shutdown(cancel_futures=True)
        loop.close()
