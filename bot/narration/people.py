"""People's names inside a sentence."""

from collections.abc import Iterable

from bot.chat import Person
from core.engine.phrase import Phrase, phrase


def name_of(person: Person) -> Phrase | str:
    if person.is_forgotten:
        return phrase("a former player")
    return phrase("the computer") if person.is_computer else person.name


def names(people: Iterable[Person]) -> tuple[Phrase | str, ...]:
    return tuple(map(name_of, people))
