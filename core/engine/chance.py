"""All chance comes from a secret key and a counter, so that anyone can check it once the key is shown."""

import hashlib
import hmac
import random
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Draw(Struct, frozen=True):
    """One use of chance: `result` is the member of `pool` that the key and `counter` select."""

    counter: int
    purpose: str
    pool: tuple[str, ...]
    result: str


class Chance(ABC):
    """Piles have no order: a card is picked when it is drawn, so no saved state tells the future."""

    counter: int = 0

    @abstractmethod
    def pick(self, pool: Sequence[T], purpose: str) -> T:
        """One member of `pool`, each equally likely. Members are strings, numbers or string enums."""

    def take(self, pile: list[T], purpose: str) -> T:
        """Pick a card and remove it from the pile."""
        card = self.pick(pile, purpose)
        pile.remove(card)
        return card


class KeyedChance(Chance):
    """The chance of real games. It keeps a record of every draw."""

    def __init__(self, key: bytes, counter: int = 0) -> None:
        self.key = key
        self.counter = counter
        self.draws: list[Draw] = []

    def pick(self, pool: Sequence[T], purpose: str) -> T:
        result = pool[position(self.key, self.counter, len(pool))]
        self.draws.append(Draw(self.counter, purpose, tuple(map(str, pool)), str(result)))
        self.counter += 1
        return result


class RepeatedChance(Chance):
    """Gives earlier results again, purpose by purpose, so that a set-up done anew deals nobody a new hand."""

    def __init__(self, earlier: Iterable[Draw], fresh: Chance) -> None:
        self._fresh = fresh
        self._results: dict[str, deque[str]] = defaultdict(deque)
        for draw in earlier:
            self._results[draw.purpose].append(draw.result)

    def pick(self, pool: Sequence[T], purpose: str) -> T:
        results = self._results[purpose]
        while results:
            result = results.popleft()
            for member in pool:
                if str(member) == result:
                    return member
        return self._fresh.pick(pool, purpose)


class SeededChance(Chance):
    """Fast and unrecorded, for self-play and for the computer's own guesses."""

    def __init__(self, seed: int | str) -> None:
        self._random = random.Random(seed).random

    def pick(self, pool: Sequence[T], purpose: str) -> T:
        self.counter += 1
        return pool[int(self._random() * len(pool))]


def position(key: bytes, counter: int, size: int) -> int:
    """HMAC-SHA256 of the counter in decimal, as a big-endian number, modulo the pool's size."""
    return int.from_bytes(hmac.digest(key, str(counter).encode(), "sha256")) % size


# The digits of a fingerprint that a game's first message shows.
SHORT_HASH = 16


def fingerprint(key: bytes) -> str:
    """What is published at the start, so that the key cannot be changed later."""
    return hashlib.sha256(key).hexdigest()
