"""Mending a slip or a ruling: undoing, and adjusting the position."""

from msgspec.structs import replace

from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.commands.proposals import propose
from bot.games.presenter import Scene
from bot.narration.layout import lines, paragraphs
from bot.store.records import ProposalKind
from bot.tables.series import follows_a_game
from bot.tables.table import Table
from core.engine.chance import SeededChance
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def undo(call: Call, table: Table) -> None:
    table.require_not_over()
    record, seat = table.record, call.seat()
    how_far = call.choice(call.rest, ("step", "all", "roll", "turn")) if call.words else "step"
    if not record.actions and follows_a_game(table):
        raise Refused(
            phrase("Nothing has been done in this game yet, and a finished game cannot be undone."),
            id="nothing-to-undo",
        )
    if how_far in ("roll", "turn"):
        return _propose_undo(call, whole_turn=how_far == "turn")
    if not record.undoable or record.undo_seat not in table.seating.playable_by(call.person):
        raise Refused(
            phrase(
                "There is nothing of yours to undo since the last roll, draw or other player's move. "
                "To go further back, ask the others with /undo roll."
            ),
            id="nothing-to-undo",
        )
    seat = record.undo_seat
    table.undo(len(record.undoable) if how_far == "all" else 1)
    table.actors.add(call.person.key)
    message = call.panel(seat).message()
    return call.answer(replace(message, text=paragraphs(call.say(phrase("Undone.")), message.text)))


def _propose_undo(call: Call, *, whole_turn: bool) -> None:
    """Back to just before the last step that could not be undone, or to the start of that step's turn."""
    table = call.table
    record, turn = table.record, table.game.turn
    rows = [row for past in (turn - 2, turn - 1, turn) for row in table.tx.log.of_turn(table.id, past)]
    mine = table.seating.playable_by(call.person)
    own = [row for row in rows if row.entry.seat in mine and row.number not in record.undoable]
    if not own:
        raise Refused(
            phrase("You have done nothing in the last turns that needs consent to undo. Try /undo."),
            id="nothing-to-undo",
        )
    first = next(row for row in own if row.turn == own[-1].turn) if whole_turn else own[-1]
    events = table.events([row for row in rows if row.number >= first.number], None)
    view = table.game.view(None)
    propose(
        call,
        ProposalKind.UNDO,
        [str(first.number)],
        details=lambda say: table.presenter.narrate(events, view, say),
    )


def adjust(call: Call, table: Table) -> None:
    call.seat()
    if not call.words:
        ways = lines(*map(call.say, table.rules.adjustments))
        intro = phrase("With everyone's consent, and a line in the log, you can change the position:")
        return call.show(Scene(text=paragraphs(call.say(intro), ways)))
    # Tried on a copy with other dice, so that the proposal foretells nothing.
    copy = table.rules.copy(table.game.state)
    events = [
        event for event in table.rules.adjust(copy, call.words, SeededChance(0)) if event.known_to(None)
    ]
    view = table.game.view(None)
    return propose(
        call, ProposalKind.ADJUST, call.words, details=lambda say: table.presenter.narrate(events, view, say)
    )


COMMANDS = (
    Command(
        "undo",
        phrase("Take back your last step; past a roll, the others must agree"),
        Heading.PLAY,
        WithGame(undo),
        [Param("back", phrase("How far back to go"), choices=("step", "all", "roll", "turn"))],
    ),
    Command(
        "adjust",
        phrase("Change units, medals or hand size, with everyone's consent"),
        Heading.GROUP,
        WithGame(adjust),
        [Param("change", phrase("What to change; leave it out for examples"))],
    ),
)
