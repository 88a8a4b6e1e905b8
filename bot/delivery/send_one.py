"""Delivering one message: editing its slot or posting anew, and tidying what it replaces."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.chat import Message
from bot.delivery.parts import Draw, Part, in_words, parts_of
from bot.delivery.platform import Address, MessageGone, Platform, Rejected, Unreachable
from bot.store.outbox import Outgoing


@dataclass
class Progress:
    """What an interrupted send has done already, so that the next try does not do it twice."""

    posted: list[str] = field(default_factory=list)
    in_words: bool = False


@dataclass(frozen=True)
class SendOne:
    platform: Platform
    draw: Draw
    to: Address
    outgoing: Outgoing
    # The messages that fill the message's slot so far.
    old: Sequence[str]
    progress: Progress

    async def run(self) -> Sequence[str]:
        """Returns the messages that fill the slot now. Raises DeliveryFailed."""
        message = self.outgoing.message
        if self.outgoing.strip:
            await self._strip()
            return ()
        if not self.progress.in_words:
            try:
                return await self._deliver(message)
            except Rejected:
                if not (message.picture or message.file):
                    raise
            self.progress.in_words = True
            self.progress.posted.clear()
        return await self._deliver(in_words(message, self.to.say))

    async def _deliver(self, message: Message) -> Sequence[str]:
        parts = await parts_of(message, self.platform.limits, self.draw, self.to.say)
        in_place = self.outgoing.edit and not self.outgoing.anew
        if in_place and len(parts) <= len(self.old) and not self.progress.posted:
            with contextlib.suppress(MessageGone):
                return await self._edit(parts)
        await self._post(parts)
        if self.outgoing.edit:
            await self._delete(self.old)
        else:
            await self._strip()
        return self.progress.posted

    async def _strip(self) -> None:
        if self.old:
            await self._pace()
            with contextlib.suppress(MessageGone, Rejected, Unreachable):
                await self.platform.strip(self.to, self.old[-1])

    async def _edit(self, parts: list[Part]) -> Sequence[str]:
        spare, kept = self.old[: -len(parts)], self.old[-len(parts) :]
        for message_id, part in zip(kept, parts, strict=True):
            await self._pace()
            await self.platform.edit(self.to, message_id, part)
        await self._delete(spare)
        return kept

    async def _post(self, parts: list[Part]) -> None:
        posted = self.progress.posted
        for at in range(len(posted), len(parts)):
            await self._pace()
            nonce = f"{self.outgoing.nonce[:20]}{'w' if self.progress.in_words else '-'}{at}"
            silent = self.outgoing.edit or at < len(parts) - 1
            posted.append(await self.platform.post(self.to, parts[at], nonce=nonce, silent=silent))

    async def _delete(self, message_ids: Sequence[str]) -> None:
        for message_id in message_ids:
            await self._pace()
            with contextlib.suppress(MessageGone, Rejected, Unreachable):
                await self.platform.delete(self.to, message_id)

    async def _pace(self) -> None:
        await self.platform.pacer.turn(self.to.place)
