"""Ending a game before its time: resigning, and closing it with no winner."""

from collections.abc import Sequence

from bot.commands.accepting import answer_invitation
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, WithGame
from bot.commands.proposals import propose
from bot.store.records import EndedBy, ProposalKind
from bot.tables.conceding import close, concede, leaves_the_computer
from bot.tables.consent import parties, present, rivals
from bot.tables.counting import counts
from bot.tables.series import campaign_of, follows_a_game
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def cancel(call: Call, table: Table) -> None:
    table.require_not_over()
    seating, side = table.seating, table.seating.side_of(call.person)
    how = call.choice(call.rest, ("admin", "yes")) if call.words else ""
    as_admin = how == "admin"
    if seating.has_yet_to_accept(call.person) and not as_admin:
        return answer_invitation(call, table, agreed=False)
    played_before = follows_a_game(table)
    if not how and (table.record.actions or played_before) and _may_be_a_slip(call, table, side):
        return _ask_first(call, table, side)
    if as_admin and not call.presides():
        raise Refused(
            phrase(
                "Only an admin of the chat that opened a game can close it alone. /cancel asks the players."
            ),
            id="not-admin",
        )
    if call.presides() and (as_admin or side is None):
        return _close_as_admin(call, table, side)
    if table.started and side is None and all(map(seating.is_away, parties(table))):
        table.end(EndedBy.CLOSING)
        return call.note(phrase("The game is closed."))
    no_hands = not table.started or (seating.cooperative and not table.record.actions)
    alone = no_hands and not played_before and call.person.key == table.record.host
    propose(call, ProposalKind.CLOSE, voters=() if alone else present(table))
    if call.presides() and not table.over and not _would_walk_out(table, side):
        call.note(
            phrase("As an admin, you can also close it alone."),
            call.button(phrase("Close it now"), "/cancel admin"),
        )
    return None


def _may_be_a_slip(call: Call, table: Table, side: str | None) -> bool:
    """A whole campaign is at stake on any platform, unless other players will be asked anyway."""
    unopposed = all(person.key == call.person.key for person in present(table))
    at_once = unopposed or (side is None and call.presides())
    return call.request.one_touch or (at_once and campaign_of(table) is not None)


def _ask_first(call: Call, table: Table, side: str | None) -> None:
    question, yes = phrase("Close this game with no winner?"), phrase("Close the game")
    if campaign_of(table):
        question = phrase(
            "This closes the whole campaign, for good. /resign gives up only this battle or mission."
        )
        yes = phrase("Close the campaign")
    elif side and leaves_the_computer(table, side):
        question = phrase("Close this game, and lose it?")
    call.note(question, call.button(yes, "/cancel yes"), call.button(phrase("No, play on"), "/turn"))


def _would_walk_out(table: Table, side: str | None) -> bool:
    """On an opponent who is there, in a game that counts."""
    if side is None or not table.started or not counts(table):
        return False
    return any(person in present(table) for person in rivals(table, side))


def _close_as_admin(call: Call, table: Table, side: str | None) -> None:
    """In a game of his own an admin is a player like any other."""
    table.note(phrase("An admin closed the game."))
    if side is None:
        table.end(EndedBy.CLOSING)
    elif _would_walk_out(table, side):
        concede(table, side, EndedBy.FORFEIT)
    else:
        close(table, side)
    lost = table.record.ending is not None and table.record.ending.played_out
    call.note(
        phrase("The game is closed. Since you played in it, that counts as your loss.")
        if lost
        else phrase("The game is closed.")
    )


def resign(call: Call, table: Table) -> None:
    call.seat()
    if not table.started:
        raise Refused(
            phrase("The game has not started. Close it with /cancel, or leave with /seat give."),
            id="not-started",
        )
    table.require_not_over()
    if call.words or call.request.one_touch:
        yes, no = call.button(phrase("Yes, resign"), "/resign"), call.button(phrase("No, play on"), "/turn")
        closing = call.button(phrase("Close the game"), "/cancel")
        return call.note(phrase("Resign, and lose this game?"), yes, no, closing)
    return propose_to_resign(call, table)


def propose_to_resign(call: Call, table: Table, words: Sequence[str] = ()) -> None:
    # To resign is to accept the game, and its loss.
    table.seating.note_acceptance(call.person.key)
    propose(call, ProposalKind.RESIGN, words, voters=present(table, table.seating.side(call.seat())))


COMMANDS = (
    Command("resign", phrase("Give up the game"), Heading.GAME, WithGame(resign), menu=InMenu.ALL),
    Command(
        "cancel",
        phrase("Close the game with no winner, by agreement or as an admin"),
        Heading.GAME,
        WithGame(cancel),
    ),
)
