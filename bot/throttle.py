"""A limit on each person's commands, far above the fastest real play."""

import math
import threading

COMMANDS_A_MINUTE = 1200
_MINUTE = 60.0


class Throttle:
    """Counts in whole minutes, so it never remembers more than one minute's speakers."""

    def __init__(self, limit: int = COMMANDS_A_MINUTE) -> None:
        self._limit = limit
        self._minute = 0
        self._counts: dict[str, int] = {}
        self._lock = threading.Lock()

    def seconds_to_wait(self, person_key: str, now: float) -> int:
        """Counts one command. Gives 0 if it may go ahead."""
        with self._lock:
            if (minute := int(now // _MINUTE)) != self._minute:
                self._minute, self._counts = minute, {}
            self._counts[person_key] = count = self._counts.get(person_key, 0) + 1
        return math.ceil(_MINUTE - now % _MINUTE) if count > self._limit else 0
