"""Commands as people say them: "two cards from poker", "three dice at the tanks"."""

from collections.abc import Sequence
from functools import cache

from bot.narration.language import spellings
from core.engine.names import fold
from core.engine.phrase import phrase

# Lists of words. A translation may have any number of fillers, but ten numbers, in order.
_FILLERS = phrase("a an the card cards from of to each please battle dice die at vs against on")
_NUMBERS = phrase("one two three four five six seven eight nine ten")


def bare(words: Sequence[str]) -> list[str]:
    """Without the words that say nothing, and with numbers in digits."""
    return [_numbers().get(fold(word), word) for word in words if fold(word) not in _fillers()]


@cache
def _fillers() -> frozenset[str]:
    return frozenset(fold(word) for words in spellings(_FILLERS) for word in words.split())


@cache
def _numbers() -> dict[str, str]:
    lists = (words.split() for words in spellings(_NUMBERS))
    return {fold(word): str(number) for words in lists for number, word in enumerate(words, 1)}
