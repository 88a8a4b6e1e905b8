"""The checks that mission and theatre files share. Each gives a place and a cause."""

from collections import Counter
from collections.abc import Iterable, Iterator

from core.engine.files import BadFile
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase

Problems = Iterator[tuple[str, Phrase]]


def refuse_any(problems: Iterable[tuple[str, Phrase]]) -> None:
    if found := [phrase("{place}: {cause}", place=place, cause=cause) for place, cause in problems]:
        raise BadFile(*found)


def between(place: str, numbers: int | Iterable[int], least: int, most: int) -> Problems:
    for number in [numbers] if isinstance(numbers, int) else numbers:
        if not least <= number <= most:
            yield (
                place,
                phrase("{number} is not from {least} to {most}.", number=number, least=least, most=most),
            )


def one_of(place: str, words: Iterable[str], allowed: Iterable[str]) -> Problems:
    choices = tuple(map(str, allowed))
    for word in dict.fromkeys(words):
        if word not in choices:
            yield (
                place,
                phrase(
                    '"{word}" cannot stand here. Choose from: {words}.',
                    word=quoted(str(word)),
                    words=choices or ("–",),
                ),
            )


def once(place: str, words: Iterable[object]) -> Problems:
    for word, times in Counter(words).items():
        if times > 1:
            yield place, phrase("{word} is given more than once.", word=str(word))
