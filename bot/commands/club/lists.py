"""What the club's lists share: their pages, their buttons, and the players whom they name."""

from collections.abc import Sequence
from typing import TypeVar

from bot.chat import Button, Person
from bot.commands.call import Call
from core.engine.names import find
from core.engine.phrase import Phrase, phrase

T = TypeVar("T")

PLAYERS_A_PAGE = 20


def turning(call: Call, found: Sequence[T], size: int, command: str) -> tuple[Sequence[T], list[Button]]:
    """For a list that is never counted. `found` holds one more than a page if there is another page."""
    turns = [(phrase("◂ Back"), call.page - 1)] if call.page > 1 else []
    turns += [(phrase("More ▸"), call.page + 1)] if len(found) > size else []
    return found[:size], [call.button(label, f"{command} page={page}") for label, page in turns]


def skipped(call: Call, size: int) -> int:
    return (max(call.page, 1) - 1) * size


def back_to_club(call: Call) -> Button:
    return Button(call.say(phrase("The club")), "/club")


def record_line(name: Phrase | str, won: int, lost: int, drawn: int) -> Phrase:
    return phrase("{name}: {won} won, {lost} lost, {drawn} drawn", name=name, won=won, lost=lost, drawn=drawn)


def short_id(person: Person) -> str:
    """A terminal's id is a name, which may be too long for a button. Its beginning finds him too."""
    return person.id.encode()[:32].decode(errors="ignore")


def member_named(call: Call, typed: str, members: Sequence[Person]) -> Person:
    if not typed:
        return call.person
    if by_id := next((each for each in members if each.id == typed.removeprefix("@")), None):
        return by_id
    if typed.startswith("@"):
        return call.person_named(typed)
    return find(typed, [(each.name, each) for each in members or [call.person]], phrase("player"))
