"""Keeping to a platform's rates. Bursts pass at once, and direct answers to players are never paced."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from bot.chat import Place

_TIDY_AT = 10_000


@dataclass(frozen=True)
class Rate:
    """So many at once, and as many again over each such span."""

    burst: int
    seconds: float


class Pacer:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(
        self,
        overall: Rate | None = None,
        group: Rate | None = None,
        private: Rate | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._overall, self._group, self._private = overall, group, private
        self._clock = clock
        self._full_at: dict[str | None, float] = {}

    def before_request(self) -> float:
        """Books any request, and returns the seconds to wait before making it."""
        return self._book(None, self._overall)

    def before_post(self, place: Place) -> float:
        """Likewise for a new message in a chat. Edits wait only when the platform says so."""
        return self._book(place.chat, self._private if place.private else self._group)

    def _book(self, key: str | None, rate: Rate | None) -> float:
        if rate is None:
            return 0
        now = self._clock()
        if len(self._full_at) > _TIDY_AT:
            self._full_at = {other: at for other, at in self._full_at.items() if at > now}
        self._full_at[key] = max(now, self._full_at.get(key, now)) + rate.seconds / rate.burst
        return max(0, self._full_at[key] - rate.seconds - now)
