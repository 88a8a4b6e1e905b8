"""The bot, as its adapters see it. Nothing here makes the event loop wait for SQL or drawing."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.chat import TERMINAL, Message, Person, Picture, Place, Reply, Request, Visitor, Watch, read_token
from bot.commands import dispatch
from bot.commands.outside import JobNeeded, Outcomes
from bot.narration.language import Say, language_of
from bot.store.changes import changed
from bot.store.database import Database, Transaction, Unavailable
from bot.store.outbox import Outgoing
from bot.tables.moving import follow_chat
from bot.tables.page_links import admit
from bot.tables.public_state import public_state
from bot.tables.schedule import THINKING
from bot.throttle import Throttle
from bot.timers import TimerLoop, Wait
from bot.transactions import Transactions
from bot.workers.computer import ComputerWorker
from bot.workers.drawing import DrawingWorker
from bot.workers.jobs import JobWorker, outcome_here
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from renderers.hotspots import PagePicture

log = logging.getLogger(__name__)

_NO_STORAGE = phrase("I cannot use my storage just now. Try again in a minute: /turn shows where you are.")


class Service:
    def __init__(
        self,
        database: Database,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
        drawing: DrawingWorker | None = None,
        board_url: str = "",
    ) -> None:
        self.transactions = Transactions(database, clock, seed, board_url)
        # Called on the event loop with each request, its reply, and the seconds until it was stored.
        self.watchers: list[Callable[[Request, Reply, float], None]] = []
        self._throttle = Throttle()
        self._computer = ComputerWorker()
        self._jobs = JobWorker()
        self._timers = TimerLoop(self.transactions, self._computer)
        self._drawing = drawing or DrawingWorker()

    def close(self) -> None:
        self._computer.worker.close()
        self._jobs.worker.close()
        self.transactions.close()
        self._drawing.close()

    # On the event loop

    async def answer(self, request: Request) -> Reply:
        """Whatever goes wrong, either all of it is stored or none."""
        began = time.monotonic()
        reply = self._too_fast(request) or await self._in_turn(request)
        for watcher in self.watchers:
            watcher(request, reply, time.monotonic() - began)
        if reply.posted:
            self.transactions.announce_outgoing()
            self._timers.wake()
        return reply

    async def _in_turn(self, request: Request) -> Reply:
        chat, run = request.place.chat_key, self.transactions.run_blocking
        outcomes = Outcomes(partial(self._jobs.has_room, chat))
        while not isinstance(reply := await run(partial(self._store, request, outcomes), chat), Reply):
            if reply:
                try:
                    outcomes.known[reply.key] = await self._jobs.outcome(reply.job, chat)
                except Exception as error:
                    return await run(partial(self._fault, request, error), chat)
        reply.messages = [
            replace(each, picture=replace(each.picture, chat=chat)) if each.picture else each
            for each in reply.messages
        ]
        return reply

    async def suggest(self, request: Request, param: str, typed: str) -> list[tuple[str, str]]:
        try:
            return await self.transactions.run_blocking(
                lambda: self.transactions.run(lambda work: dispatch.suggest(work, request, param, typed)),
                request.place.chat_key,
            )
        except (Refused, Unavailable):
            return []

    async def draw(self, picture: Picture) -> bytes:
        return await self._drawing.draw(picture)

    async def draw_for_page(self, picture: Picture) -> PagePicture:
        return await self._drawing.draw_for_page(picture)

    async def admit(self, token: str) -> Visitor:
        """Raises Refused. All links take one turn between them, so a flood of false ones delays no chat."""
        job = partial(self.transactions.run, partial(admit, token=token))
        try:
            return await self.transactions.run_blocking(job, "links")
        except Unavailable:
            raise Refused(_NO_STORAGE, id="no-storage") from None

    async def changed(self, watches: Collection[Watch]) -> Collection[Watch]:
        try:
            return await self.transactions.transact(lambda tx: changed(tx.connection, watches))
        except Unavailable:
            return ()

    async def workers_respond(self) -> bool:
        workers = (self._drawing.worker, self._computer.worker, self._jobs.worker)
        return all(await asyncio.gather(*(asyncio.to_thread(worker.responds) for worker in workers)))

    async def run_timers(self, wait: Wait | None = None) -> None:
        await self._timers.run(wait)

    async def game_in(self, place: Place) -> int | None:
        return await self.transactions.transact(lambda tx: tx.places.game_in(place))

    async def has_sat_in(self, game_id: int, person: Person) -> bool:
        return await self.transactions.transact(lambda tx: tx.games.has_player(game_id, person.key))

    async def newest_turn_messages(self, platform: str, game_id: int) -> list[tuple[str, str, str]]:
        """The chat, topic and message id of a game's table, in each place where it stands."""
        return await self.transactions.transact(
            lambda tx: tx.deliveries.newest_turn_messages(platform, game_id)
        )

    async def keep_updates(self, bot: int, bodies: Mapping[int, bytes]) -> bool:
        """Whether they are safe from a crash now."""
        try:
            await self.transactions.transact(
                lambda tx: tx.backlog.keep(bot, bodies, self.transactions.clock())
            )
        except Unavailable:
            return False
        return True

    async def kept_updates(self, bot: int, seconds: float) -> list[bytes]:
        since = self.transactions.clock() - seconds
        return await self.transactions.transact(lambda tx: tx.backlog.kept(bot, since))

    async def release_update(self, bot: int, number: int) -> None:
        """If it stays, the next start meets it as a repeat."""
        with suppress(Unavailable):
            await self.transactions.transact(lambda tx: tx.backlog.release(bot, number))

    async def move_chat(self, platform: str, old_chat: str, new_chat: str) -> None:
        job = partial(follow_chat, platform=platform, old_chat=old_chat, new_chat=new_chat)
        await self.transactions.run_blocking(lambda: self.transactions.run(job))
        self.transactions.announce_outgoing()

    # Blocking, for the terminal table

    def handle(self, request: Request) -> Reply:
        """As `answer`."""
        if refusal := self._too_fast(request):
            return refusal
        outcomes = Outcomes()
        while not isinstance(reply := self._store(request, outcomes), Reply):
            if reply:
                try:
                    outcomes.known[reply.key] = outcome_here(reply.job)
                except Exception as error:
                    return self._fault(request, error)
        return reply

    def resume(self, place: Place) -> None:
        """A terminal that was killed while the computer thought has left that timer claimed."""

        def release(tx: Transaction) -> None:
            if game_id := tx.places.game_in(place):
                tx.timers.postpone(game_id, THINKING, self.transactions.clock())

        self.transactions.database.run(release)

    def run_due(self) -> bool:
        """Do all that is due now. Gives whether there was anything."""
        return self._timers.run_due()

    def take_outgoing(self, place: Place) -> list[Outgoing]:
        return self.transactions.database.run(lambda tx: tx.deliveries.take(place))

    def public_state(self, place: Place) -> dict[str, Any] | None:
        """The `game` object, after timers may have changed it."""
        return self.transactions.run(lambda work: public_state(work, work.tx.places.game_in(place)))

    def _store(self, request: Request, outcomes: Outcomes) -> Reply | JobNeeded | None:
        """One run of the command. Unless that gives a reply, it must be run again."""
        try:
            try:
                return self.transactions.run(lambda work: dispatch.answer(work, request, outcomes))
            except Refused as refusal:
                refused = refusal
            return self.transactions.run(lambda work: dispatch.refuse(work, request, refused))
        except JobNeeded as needed:
            return needed.with_traceback(None)
        except Unavailable as error:
            log.error("The database is unavailable: %s", error)
            return _apology(request, _NO_STORAGE, "no-storage")
        except Exception as error:
            return self._fault(request, error)

    def _too_fast(self, request: Request) -> Reply | None:
        if request.place.platform == TERMINAL:
            return None
        wait = self._throttle.seconds_to_wait(
            request.person.key, self.transactions.clock(), with_file=request.upload is not None
        )
        words = counted(
            "That was too fast. Try again in {n} second.",
            "That was too fast. Try again in {n} seconds.",
            wait,
        )
        return _apology(request, words, "too-fast") if wait else None

    def _fault(self, request: Request, error: Exception) -> Reply:
        def game_of(tx: Transaction) -> int | None:
            guard = read_token(request.text)[0] if request.pressed else None
            here = tx.places.enter(request.place, language_of(request.locale))
            return guard.game if guard else here.record.visiting or here.game_id

        number = self.transactions.record_fault(ascii(request.text), error, game_of)
        return _apology(
            request,
            phrase(
                "That went wrong inside the bot (fault {number}), and nothing was changed. Try another way, "
                "or tell the bot's operator.",
                number=number,
            ),
            "fault",
        )


def _apology(request: Request, words: Phrase, refusal: str) -> Reply:
    say = Say(language_of(request.locale))
    return Reply(
        ok=False,
        refusal=refusal,
        messages=[Message(text=say(words), alert=say(words))],
        language=say.language,
    )
