"""Keeping to a platform's rates. A burst passes at once, and no span of time holds more than its share."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from bot.chat import Place

_TIDY_AT = 10_000


@dataclass(frozen=True)
class Rate:
    """At most so many in any span of this length."""

    most: int
    seconds: float


class _Window:
    def __init__(self, rate: Rate) -> None:
        self._seconds = rate.seconds
        # When each of the newest requests stops counting.
        self._ends = deque([0.0] * rate.most, maxlen=rate.most)

    def opens(self, spare: int = 0) -> float:
        """When there is room for one request and so many more."""
        return self._ends[spare]

    @property
    def empties(self) -> float:
        return self._ends[-1]

    def count(self, when: float) -> None:
        self._ends.append(when + self._seconds)

    def shut(self, until: float) -> None:
        self._ends.extend([max(until, end) for end in self._ends])


class Pacer:
    """Edits and deletions count like new messages (TG-23)."""

    def __init__(
        self,
        overall: Rate | None = None,
        group: Rate | None = None,
        private: Rate | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._overall = overall and _Window(overall)
        self._group, self._private = group, private
        self._clock = clock
        self._chats: dict[str, _Window] = {}

    def seconds_until_room(self, place: Place, spare: int = 0) -> float:
        """Until the chat can take one request, and `spare` more."""
        window = self._chats.get(place.chat)
        return max(0, window.opens(spare) - self._clock()) if window else 0

    def book(self, place: Place | None) -> float:
        """Counts a request in a chat that has room, or in none. Returns the seconds to wait first."""
        when = now = self._clock()
        if self._overall:
            when = max(now, self._overall.opens())
            self._overall.count(when)
        if place and (window := self._window(place)):
            window.count(when)
        return when - now

    async def room(self, place: Place, spare: int = 0) -> None:
        while seconds := self.seconds_until_room(place, spare):  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    async def turn(self, place: Place | None = None) -> None:
        """Waits until a request may be made, and counts it."""
        if place:
            await self.room(place)
        await asyncio.sleep(self.book(place))

    def hold(self, place: Place, seconds: float) -> None:
        """The platform has said that the chat is full, as it may be by another process's messages."""
        if window := self._window(place):
            window.shut(self._clock() + seconds)

    def _window(self, place: Place) -> _Window | None:
        if place.chat not in self._chats and (rate := self._private if place.private else self._group):
            if len(self._chats) > _TIDY_AT:
                now = self._clock()
                self._chats = {chat: each for chat, each in self._chats.items() if each.empties > now}
            self._chats[place.chat] = _Window(rate)
        return self._chats.get(place.chat)
