"""Counting requests as a platform does, apart from the bot's own pacer."""

import time
from collections import defaultdict


class Windows:
    def __init__(self):
        self._times = defaultdict(list)

    def seconds_to_wait(self, key, most, seconds):
        """0 if there is room for one more request in the last `seconds`. Then it is counted."""
        now = time.monotonic()
        recent = self._times[key] = [when for when in self._times[key] if when > now - seconds]
        if len(recent) >= most:
            return recent[0] + seconds - now
        recent.append(now)
        return 0
