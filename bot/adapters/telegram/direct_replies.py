"""Putting direct answers in a chat. In a group they share its 20 messages a minute with the outbox."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import telegram

from bot.adapters.telegram import markup
from bot.adapters.telegram.keyboards import Keyboards, Rows
from bot.adapters.telegram.sending import Sender
from bot.chat import Message, Place
from bot.delivery.pacing import Pacer
from bot.delivery.parts import Draw, Part, in_words, parts_of
from bot.delivery.platform import DeliveryFailed, MessageGone, Rejected, TryLater
from bot.narration.language import Say
from core.engine.phrase import counted

T = TypeVar("T")

_TRIES = 5
_LONGEST_WAIT = 65
# So many of a group's messages are left to the outbox, so that the next player's table need not wait.
_KEPT_FOR_THE_TABLE = 3
# An answer that a crowded group has had no room for is given up after this long.
_WORTH_SHOWING_SECONDS = 180
# The speaker is told if his answer must wait longer than this for room in the group.
_NOTICEABLE_SECONDS = 2


class Superseded(Exception):
    """A newer answer for the same message is waiting."""


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    for attempt in range(1, _TRIES):
        try:
            return await call()
        except TryLater as failure:
            await asyncio.sleep(min(_LONGEST_WAIT, failure.seconds or 0.25 * 2**attempt))
    return await call()


@dataclass(frozen=True)
class Screen:
    """Its calls raise DeliveryFailed."""

    bot: telegram.Bot
    draw: Draw
    say: Say
    pacer: Pacer
    # Send pictures as files, which Telegram does not scale down (TG-6).
    originals: bool = False
    is_superseded: Callable[[], bool] = lambda: False
    made: float = field(default_factory=time.monotonic)

    def seconds_until_room(self, place: Place) -> float:
        return 0 if place.private else self.pacer.seconds_until_room(place, _KEPT_FOR_THE_TABLE)

    def wait_in_words(self, place: Place, *, for_outbox: bool = False) -> str:
        """Nothing, unless the wait is long enough to notice."""
        seconds = self.pacer.seconds_until_room(place) if for_outbox else self.seconds_until_room(place)
        wait = counted(
            "Telegram lets me change 20 messages a minute in a group, so this shows in {n} second.",
            "Telegram lets me change 20 messages a minute in a group, so this shows in {n} seconds.",
            math.ceil(seconds),
        )
        return self.say(wait) if seconds > _NOTICEABLE_SECONDS else ""

    async def send(
        self, place: Place, messages: Sequence[Message], *, reply_to: int = 0, extra: Rows | None = None
    ) -> None:
        """The `extra` rows go under the last message."""
        for message in messages:
            rows = extra if extra and message is messages[-1] else []
            try:
                await self._post(place, await self._parts(place, message), rows, reply_to)
            except Rejected:
                if not (message.picture or message.file):
                    raise
                await self._post(place, await self._parts(place, in_words(message, self.say)), rows, reply_to)

    async def replace(self, place: Place, old: telegram.Message, message: Message, extra: Rows) -> None:
        """Edit in place where Telegram allows it. Else the old message makes way for a new one."""
        parts = await self._parts(place, message)
        if len(parts) == 1:
            with contextlib.suppress(MessageGone):
                return await self._edit(place, old, parts[0], [*self._keyboards.answer(parts[0]), *extra])
        await self.send(place, [message], extra=extra)
        with contextlib.suppress(MessageGone):
            await self._paced(place, partial(self._sender.delete, place, old.message_id))
        return None

    async def cover_table(
        self, place: Place, table: telegram.Message, panel: Message, game: int | None
    ) -> None:
        """Show a panel on a group's table. Without a `game`, it has no buttons."""
        with contextlib.suppress(Superseded):
            await self._room(place)
            *opening, last = await self._parts(place, panel)
            for part in opening:
                await self._paced(place, partial(self._sender.send, place, part, [], silent=True))
            rows = [] if game is None else self._keyboards.aloud(last, game, self.say)
            try:
                await self._edit(place, table, last, rows)
            except MessageGone:
                await self._paced(place, partial(self._sender.send, place, last, rows, silent=True))

    async def strip(self, place: Place, message: telegram.Message) -> None:
        with contextlib.suppress(MessageGone):
            await self._paced(place, partial(self._sender.strip, place, message.message_id))

    @property
    def _sender(self) -> Sender:
        return Sender(self.bot)

    @property
    def _keyboards(self) -> Keyboards:
        return Keyboards(self.bot.username)

    async def _paced(self, place: Place, call: Callable[[], Awaitable[object]]) -> None:
        async def in_turn() -> None:
            await self._room(place)
            await self.pacer.turn(place)
            try:
                await call()
            except TryLater as failure:
                self.pacer.hold(place, failure.seconds or 0)
                raise

        await patiently(call if place.private else in_turn)

    async def _room(self, place: Place) -> None:
        while not self.is_superseded():
            if not (seconds := self.seconds_until_room(place)):
                return
            if time.monotonic() + seconds > self.made + _WORTH_SHOWING_SECONDS:
                raise DeliveryFailed("the group has been full for too long")
            await asyncio.sleep(seconds)
        raise Superseded

    async def _parts(self, place: Place, message: Message) -> list[Part]:
        if message.secret and not place.private:
            raise ValueError("A secret message was about to be shown to a group")
        parts = await parts_of(message, markup.LIMITS, self.draw, self.say)
        if self.originals and (attachment := parts[-1].attachment):
            parts[-1] = replace(parts[-1], attachment=replace(attachment, is_picture=False))
        return parts

    async def _post(self, place: Place, parts: list[Part], extra: Rows, reply_to: int) -> None:
        for part in parts:
            rows = [*self._keyboards.answer(part), *(extra if part is parts[-1] else [])]
            await self._paced(
                place,
                partial(self._sender.send, place, part, rows, reply_to=reply_to, silent=not place.private),
            )

    async def _edit(self, place: Place, old: telegram.Message, part: Part, rows: Rows) -> None:
        # A photo cannot become a text, but it can have the text as its caption.
        caption = bool(old.photo) and part.attachment is None
        if caption and markup.LIMITS.size(markup.formatted(part, pings=False)) > markup.LIMITS.caption:
            raise MessageGone("too long for a caption")
        await self._paced(
            place, partial(self._sender.edit, place, old.message_id, part, rows, caption=caption)
        )
