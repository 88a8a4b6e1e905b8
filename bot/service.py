"""The bot, as its adapters see it. Nothing here makes the event loop wait for SQL or drawing."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bot.chat import TERMINAL, Message, Person, Picture, Place, Reply, Request, read_token
from bot.clerk import Clerk
from bot.commands import dispatch
from bot.commands.call import Later
from bot.narration.language import Say, language_of
from bot.painter import Painter
from bot.store.database import Database, Transaction, Unavailable
from bot.store.outbox import Letter
from bot.tables import computer
from bot.tables.sitting import Sitting
from bot.tables.summary import public_state
from bot.thinker import Thinker
from bot.throttle import Throttle
from bot.timekeeper import Timekeeper, Wait
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused

log = logging.getLogger(__name__)


class Service:
    def __init__(
        self,
        database: Database,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
        painter: Painter | None = None,
    ) -> None:
        self.clerk = Clerk(database, clock, seed)
        # Called on the event loop with each request, its reply, and the seconds until it was stored.
        self.watchers: list[Callable[[Request, Reply, float], None]] = []
        self._throttle = Throttle()
        self._thinker = Thinker()
        # Hints queue here. On the loop's own threads they would hold up timers and the look-up of hosts.
        self._hints = ThreadPoolExecutor(1, "hints")
        self._timekeeper = Timekeeper(self.clerk, self._thinker)
        self._painter = painter or Painter()

    def close(self) -> None:
        self._thinker.close()
        self._hints.shutdown(cancel_futures=True)
        self.clerk.close()
        self._painter.close()

    # On the event loop

    async def answer(self, request: Request) -> Reply:
        """Whatever goes wrong, either all of it is stored or none."""
        began = time.monotonic()
        reply, later = await self.clerk.run_blocking(lambda: self._store(request))
        for watcher in self.watchers:
            watcher(request, reply, time.monotonic() - began)
        if reply.posted:
            self.clerk.announce_letters()
            self._timekeeper.wake()
        if later:
            return await asyncio.wrap_future(
                self._hints.submit(self._complete, request, reply, later, self._thinker.think)
            )
        return reply

    async def suggest(self, request: Request, param: str, typed: str) -> list[tuple[str, str]]:
        try:
            return await self.clerk.transact(
                lambda tx: dispatch.suggest(Sitting(tx, self.clerk.clock()), request, param, typed)
            )
        except (Refused, Unavailable):
            return []

    async def draw(self, picture: Picture) -> bytes:
        return await self._painter.draw(picture)

    async def keep_time(self, wait: Wait | None = None) -> None:
        await self._timekeeper.run(wait)

    async def game_in(self, place: Place) -> int | None:
        return await self.clerk.transact(lambda tx: tx.places.game_in(place))

    async def has_sat_in(self, game_id: int, person: Person) -> bool:
        return await self.clerk.transact(lambda tx: tx.games.has_player(game_id, person.key))

    async def newest_tables(self, platform: str, game_id: int) -> list[tuple[str, str, str]]:
        """The chat, topic and message id of a game's table, in each place where it stands."""
        return await self.clerk.transact(lambda tx: tx.deliveries.newest_tables(platform, game_id))

    async def move_chat(self, platform: str, old_chat: str, new_chat: str) -> None:
        await self.clerk.transact(lambda tx: tx.places.move(platform, old_chat, new_chat))

    # Blocking, for the terminal table

    def handle(self, request: Request) -> Reply:
        """As `answer`."""
        reply, later = self._store(request)
        return self._complete(request, reply, later, computer.think) if later else reply

    def run_due(self) -> bool:
        """Do all that is due now. Gives whether there was anything."""
        return self._timekeeper.run_due()

    def take_letters(self, place: Place) -> list[Letter]:
        return self.clerk.database.run(lambda tx: tx.deliveries.take(place))

    def public_state(self, place: Place) -> dict[str, Any] | None:
        """The `game` object, after timers may have changed it."""
        return self.clerk.sit(lambda sitting: public_state(sitting, sitting.tx.places.game_in(place)))

    def _store(self, request: Request) -> tuple[Reply, Later | None]:
        if wait := self._seconds_to_wait(request):
            words = counted(
                "That was too fast. Try again in {n} second.",
                "That was too fast. Try again in {n} seconds.",
                wait,
            )
            return _apology(request, words), None
        try:
            try:
                return self.clerk.sit(lambda sitting: dispatch.answer(sitting, request))
            except Refused as refusal:
                refused = refusal
            return self.clerk.sit(lambda sitting: dispatch.refuse(sitting, request, refused)), None
        except Unavailable as error:
            log.error("The database is unavailable: %s", error)
            words = phrase(
                "I cannot use my storage just now. Try again in a minute: /turn shows where you are."
            )
            return _apology(request, words), None
        except Exception as error:
            return self._fault(request, error), None

    def _seconds_to_wait(self, request: Request) -> int:
        if request.place.platform == TERMINAL:
            return 0
        with_file = request.upload is not None
        return self._throttle.seconds_to_wait(request.person.key, self.clerk.clock(), with_file=with_file)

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

        number = self.clerk.record_fault(ascii(request.text), error, game_of)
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
