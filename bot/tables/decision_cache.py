"""The decisions of the positions last played, so that the next tap need not list every option again."""

import threading
from collections.abc import Sequence

from cachetools import LRUCache

from core.engine.decision import Decision


class DecisionCache:
    """Keyed by the whole saved state, so an entry is never out of date, and losing one costs only time."""

    def __init__(self, most: int) -> None:
        self._decisions: LRUCache[tuple[str, bytes], Sequence[Decision]] = LRUCache(most)
        self._lock = threading.Lock()

    def recall(self, ruleset: str, snapshot: bytes) -> Sequence[Decision] | None:
        with self._lock:
            return self._decisions.get((ruleset, snapshot))

    def keep(self, ruleset: str, snapshot: bytes, decisions: Sequence[Decision]) -> None:
        with self._lock:
            self._decisions[ruleset, snapshot] = decisions


# One for each game in which somebody is tapping just now.
DECISION_CACHE = DecisionCache(32)
