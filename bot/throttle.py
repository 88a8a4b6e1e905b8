"""A limit on each person's commands, far above the fastest real play."""

import math
import threading

COMMANDS_A_MINUTE = 1200
# Reading a large file takes a process for seconds.
FILES_A_MINUTE = 20
_MINUTE = 60.0


class Throttle:
    """Counts in whole minutes, so it never remembers more than one minute's speakers."""

    def __init__(self) -> None:
        self._minute = 0
        self._counts: dict[str, int] = {}
        self._lock = threading.Lock()

    def seconds_to_wait(self, person_key: str, now: float, *, with_file: bool = False) -> int:
        """Counts one command. Gives 0 if it may go ahead."""
        weight = COMMANDS_A_MINUTE // FILES_A_MINUTE if with_file else 1
        with self._lock:
            if (minute := int(now // _MINUTE)) != self._minute:
                self._minute, self._counts = minute, {}
            self._counts[person_key] = count = self._counts.get(person_key, 0) + weight
        return math.ceil(_MINUTE - now % _MINUTE) if count > COMMANDS_A_MINUTE else 0
