"""What a stand-in does wrong on purpose: scripted for one route, or at random from a seed."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatch


class Fault(Enum):
    RATE_LIMIT = "429"
    SERVER_ERROR = "5xx"
    # The request takes effect, but its answer never arrives.
    TIME_OUT = "time-out"
    # An update or interaction is delivered twice.
    REPEAT = "repeat"


@dataclass
class Scripted:
    route: str
    fault: Fault
    times: int
    chat: str | None


class Faults:
    def __init__(self):
        self.retry_after = 0.2
        # Whether Discord's rate limit holds for every route.
        self.global_limit = False
        self.stall_seconds = 0.0
        self.injected = Counter()
        self._scripted = []
        self._chance = random.Random(0)
        self._rates = {}

    def script(self, route, fault, times=1, chat=None):
        """`route` is a pattern, such as "send*" or "POST /channels/*". For a repeat it is "update"."""
        self._scripted.append(Scripted(route, fault, times, chat))

    def at_random(self, seed, rates):
        """`rates` maps each Fault to its share of requests or updates."""
        self._chance, self._rates = random.Random(seed), rates

    def clear(self):
        self._scripted, self._rates = [], {}

    def draw(self, route, chat=None):
        fault = self._choose(route, chat)
        if fault:
            self.injected[fault] += 1
        return fault

    async def lose_answer(self, request):
        await asyncio.sleep(self.stall_seconds)
        if request.transport:
            request.transport.abort()

    def _choose(self, route, chat):
        for each in self._scripted:
            fits = (each.fault is Fault.REPEAT) == (route == "update") and each.chat in (None, chat)
            if each.times and fits and fnmatch(route, each.route):
                each.times -= 1
                return each.fault
        for fault, rate in self._rates.items():
            if (fault is Fault.REPEAT) == (route == "update") and self._chance.random() < rate:
                return fault
        return None
