"""Accepting or declining a game at which someone else has seated you."""

from bot.commands.call import Call
from bot.store.records import EndedBy
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def answer_invitation(call: Call, table: Table, *, agreed: bool) -> None:
    table.require_not_over()
    seating, record = table.seating, table.record
    if not seating.has_yet_to_accept(call.person):
        raise Refused(phrase("This game is not waiting for you to accept it."), id="not-asked")
    if agreed:
        seating.note_acceptance(call.person.key)
        buttons = [call.button(phrase("Take turn"), "/turn", primary=True)] if table.started else []
        return call.note(phrase("You have accepted {title}.", title=table.title(call.say)), *buttons)
    mine = [seat for seat in record.unaccepted if record.holders[seat].key == call.person.key]
    team = [person for seat in mine for person in seating.humans(seating.side(seat))]
    if any(person.key != call.person.key for person in team):
        seating.vacate(mine)
        record.proposal = None
        return call.note(phrase("You have left the game."))
    table.note(phrase("{seat} declined the game.", seat=seating.title(mine[0])))
    table.end(EndedBy.CLOSING)
    table.actors.add(call.person.key)
    return call.note(phrase("The game is closed."))
