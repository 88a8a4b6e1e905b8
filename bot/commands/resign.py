"""Ending a game before its time: resigning, and closing it with no winner."""

from bot.chat import Person
from bot.commands.call import Call
from bot.commands.command import Command, Heading, WithGame
from bot.commands.proposals import propose
from bot.store.records import EndedBy, ProposalKind
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def _present(table: Table, side: str | None = None) -> list[Person]:
    return [person for person in table.seating.humans(side) if not table.seating.is_away(person)]


def cancel(call: Call, table: Table) -> None:
    table.require_not_over()
    as_admin = bool(call.words) and call.choice(call.rest, ("admin",)) == "admin"
    if call.request.one_touch and table.record.actions and not as_admin:
        yes, no = (
            call.button(phrase("Close the game"), "/cancel"),
            call.button(phrase("No, play on"), "/turn"),
        )
        return call.note(phrase("Close this game with no winner?"), yes, no)
    if as_admin and not call.presides():
        raise Refused(
            phrase(
                "Only an admin of the chat that opened a game can close it alone. /cancel asks the players."
            ),
            id="not-admin",
        )
    if call.presides() and (as_admin or not call.seats()):
        table.note(phrase("An admin closed the game."))
        table.end(EndedBy.CLOSING)
        return call.note(phrase("The game is closed."))
    if table.started and not call.seats() and not _present(table):
        table.end(EndedBy.CLOSING)
        return call.note(phrase("The game is closed."))
    unplayed = not table.record.actions and call.person.key == table.record.host
    propose(call, ProposalKind.CLOSE, voters=() if unplayed else _present(table))
    if call.presides() and not table.over:
        call.note(
            phrase("As an admin, you can also close it alone."),
            call.button(phrase("Close it now"), "/cancel admin"),
        )
    return None


def resign(call: Call, table: Table) -> None:
    seat = call.seat()
    if not table.started:
        raise Refused(
            phrase("The game has not started. Close it with /cancel, or leave with /seat give."),
            id="not-started",
        )
    table.require_not_over()
    if call.words or call.request.one_touch:
        yes, no = call.button(phrase("Yes, resign"), "/resign"), call.button(phrase("No, play on"), "/turn")
        close = call.button(phrase("Close the game"), "/cancel")
        return call.note(phrase("Resign, and lose this game?"), yes, no, close)
    return propose(call, ProposalKind.RESIGN, voters=_present(table, table.seating.side(seat)))


COMMANDS = (
    Command("resign", phrase("Give up the game"), Heading.GAME, WithGame(resign)),
    Command(
        "cancel",
        phrase("Close the game with no winner, by agreement or as an admin"),
        Heading.GAME,
        WithGame(cancel),
    ),
)
