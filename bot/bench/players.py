"""People who play by the buttons, through the same service and storage as real ones."""

import asyncio
import random
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from bot.chat import File, Message, Person, Place, Reply, ReplyKind, Request
from bot.service import Service

_PLATFORM = "bench"
_REQUEST_IDS = count()


@dataclass(frozen=True)
class Timed:
    seconds: float
    reply: Reply
    # The size of each picture that the command caused, public ones too.
    pictures: list[int]


class Players:
    """One person in every seat of one place's game."""

    def __init__(self, service: Service, name: str, seed: int = 0) -> None:
        self.service = service
        self.place = Place(_PLATFORM, name, community=name)
        self.person = Person(_PLATFORM, name, name)
        self._random = random.Random(seed)
        self._panel = Message()

    def open(self, scenario: str, upload: File | None = None) -> None:
        opponent = "" if scenario.startswith("fof") else f" opponent=@{self.person.id}"
        self.require(self.send(f"/new {scenario}{opponent}", upload=upload))
        for command in ("/start_game", "/turn"):
            self.send(command)

    def request(self, text: str, *, pressed: bool = False, upload: File | None = None) -> Request:
        delivery = str(next(_REQUEST_IDS))
        return Request(
            person=self.person, place=self.place, text=text, id=delivery, pressed=pressed, upload=upload
        )

    def send(
        self, text: str, *, draw: bool = True, pressed: bool = False, upload: File | None = None
    ) -> Timed:
        """The time covers the transaction, and drawing and encoding the answer's picture."""
        request = self.request(text, pressed=pressed, upload=upload)
        began = time.perf_counter()
        reply = self.service.handle(request)
        pictures = self._drawn(reply.messages) if draw else []
        spent = time.perf_counter() - began
        if reply.posted:
            queued = self.service.take_outgoing(self.place)
            pictures += self._drawn(outgoing.message for outgoing in queued) if draw else []
        self.see(reply)
        return Timed(spent, reply, pictures)

    def see(self, reply: Reply) -> None:
        """What he only looks at, such as the map, has buttons too, but they play nothing."""
        shown = next(iter(reply.messages), Message())
        if reply.kind in (ReplyKind.PANEL, ReplyKind.PLAY) and shown.secret and shown.picture:
            self._panel = shown

    def next_tap(self) -> str:
        """A token from his panel."""
        return self._random.choice(self._panel.buttons).token

    @property
    def finished(self) -> bool:
        return not self._panel.buttons

    def tap(self, *, draw: bool = True) -> Timed:
        return self.require(self.send(self.next_tap(), pressed=True, draw=draw))

    def _drawn(self, messages: Iterable[Message]) -> list[int]:
        pictures = [each.picture for each in messages if each.picture]

        async def sizes() -> list[int]:
            return [len(await self.service.draw(picture)) for picture in pictures]

        return asyncio.run(sizes()) if pictures else []

    def require(self, timed: Timed) -> Timed:
        if not timed.reply.ok:
            raise RuntimeError(f"the benchmark was refused: {timed.reply.messages[0].text}")
        return timed
