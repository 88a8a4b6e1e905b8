"""The bot, as its adapters see it. Nothing here makes the event loop wait for SQL or drawing."""

import asyncio
import logging
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from bot.chat import TERMINAL, Message, Picture, Place, Reply, Request, read_token
from bot.commands import dispatch
from bot.commands.call import Later
from bot.narration.language import ENGLISH, Say, language_of
from bot.store.database import Database, Transaction, Unavailable
from bot.tables import computer
from bot.tables.sitting import Sitting
from bot.throttle import Throttle
from bot.timekeeper import Timekeeper, Wait
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused

T = TypeVar("T")

log = logging.getLogger(__name__)

_DRAWING_THREADS = 2


class Service:
    def __init__(
        self, database: Database, *, seed: int | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.database = database
        self.clock = clock
        # Called on the event loop whenever the outbox has new letters.
        self.listeners: list[Callable[[], None]] = []
        # Called on the event loop with each request, its reply, and the seconds until it was stored.
        self.watchers: list[Callable[[Request, Reply, float], None]] = []
        self._seed = seed
        self._throttle = Throttle()
        self._timekeeper = Timekeeper(self)
        self._storing = ThreadPoolExecutor(database.writers, "store")
        self._drawing = ThreadPoolExecutor(_DRAWING_THREADS, "draw")

    def sit(self, work: Callable[[Sitting], T]) -> T:
        """One blocking transaction on tables."""
        return self.database.run(lambda tx: work(Sitting(tx, self.clock(), self._seed)))

    def handle(self, request: Request) -> Reply:
        """Answer a request, blocking. Whatever goes wrong, either all of it is stored or none."""
        reply, later = self._store(request)
        return self._complete(request, reply, later, computer.think) if later else reply

    async def answer(self, request: Request) -> Reply:
        began = time.monotonic()
        reply, later = await asyncio.get_running_loop().run_in_executor(self._storing, self._store, request)
        for watcher in self.watchers:
            watcher(request, reply, time.monotonic() - began)
        if reply.posted:
            self.announce_letters()
            self._timekeeper.wake()
        if later:
            return await asyncio.to_thread(
                self._complete, request, reply, later, self._timekeeper.think_apart
            )
        return reply

    async def suggest(self, request: Request, param: str, typed: str) -> list[tuple[str, str]]:
        try:
            return await self.transact(
                lambda tx: dispatch.suggest(Sitting(tx, self.clock()), request, param, typed)
            )
        except (Refused, Unavailable):
            return []

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._storing, self.database.run, work)

    async def draw(self, picture: Picture) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._drawing, picture.encoded)

    def public_state(self, place: Place) -> dict[str, Any] | None:
        """The terminal table's `game` object, after timers may have changed it."""
        return self.sit(
            lambda sitting: dispatch.public_state(sitting, sitting.tx.places.enter(place, ENGLISH).game_id)
        )

    def run_due(self) -> bool:
        """Do all that is due now, blocking. Gives whether there was anything."""
        return self._timekeeper.run_due()

    async def keep_time(self, wait: Wait | None = None) -> None:
        await self._timekeeper.run(wait)

    def announce_letters(self) -> None:
        for listener in self.listeners:
            listener()

    def close(self) -> None:
        self._timekeeper.close()
        self._storing.shutdown()
        self._drawing.shutdown()

    def record_fault(self, what: str, error: Exception, game_of: Callable[[Transaction], int | None]) -> int:
        """Keep what reproduces a fault. The log gets only where it happened: the rest may tell of a hand."""
        whole = "".join(traceback.format_exception(error))
        number = 0
        with suppress(Exception):
            number = self.database.run(lambda tx: tx.faults.add(self.clock(), what, whole, game_of(tx)))
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("Fault %d (see the faults table): %s\n%s", number, type(error).__name__, where)
        return number

    def _store(self, request: Request) -> tuple[Reply, Later | None]:
        throttled = request.place.platform != TERMINAL
        if throttled and (wait := self._throttle.seconds_to_wait(request.person.key, self.clock())):
            words = counted(
                "That was too fast. Try again in {n} second.",
                "That was too fast. Try again in {n} seconds.",
                wait,
            )
            return _apology(request, words), None
        try:
            try:
                return self.sit(lambda sitting: dispatch.answer(sitting, request))
            except Refused as refusal:
                refused = refusal
            return self.sit(lambda sitting: dispatch.refuse(sitting, request, refused)), None
        except Unavailable as error:
            log.error("The database is unavailable: %s", error)
            words = phrase(
                "I cannot use my storage just now. Try again in a minute: /turn shows where you are."
            )
            return _apology(request, words), None
        except Exception as error:
            return self._fault(request, error), None

    def _complete(self, request: Request, reply: Reply, later: Later, think: computer.Think) -> Reply:
        try:
            reply.messages.append(later(think))
        except Exception as error:
            return self._fault(request, error)
        return reply

    def _fault(self, request: Request, error: Exception) -> Reply:
        def game_of(tx: Transaction) -> int | None:
            guard = read_token(request.text)[0] if request.pressed else None
            here = tx.places.enter(request.place, language_of(request.locale))
            return guard.game if guard else here.record.visiting or here.game_id

        number = self.record_fault(ascii(request.text), error, game_of)
        return _apology(
            request,
            phrase(
                "That went wrong inside the bot (fault {number}), and nothing was changed. Try another way, "
                "or tell the bot's operator.",
                number=number,
            ),
        )


def _apology(request: Request, words: Phrase) -> Reply:
    say = Say(language_of(request.locale))
    return Reply(ok=False, messages=[Message(text=say(words), alert=say(words))], language=say.language)
