"""What happens when the players agree to something."""

from bot.store.records import EndedBy, Motion, Proposal
from bot.tables.table import Table
from core.engine.phrase import Phrase, counted, phrase


def wording(table: Table, proposal: Proposal) -> Phrase:
    """What is proposed, as a whole sentence."""
    match proposal.motion:
        case Motion.UNDO:
            return phrase("Undo the following. Dice and cards are then drawn afresh.")
        case Motion.ADJUST:
            return phrase("Change the position as follows.")
        case Motion.CLOSE:
            return phrase("Close the game with no winner.")
        case Motion.RESIGN:
            return phrase(
                "Resign for {side}.", side=table.presenter.side_name(table.seating.side(proposal.seat))
            )
        case Motion.LIMIT if hours := int(proposal.words[0]):
            return counted("Set a turn limit of {n} hour.", "Set a turn limit of {n} hours.", hours)
        case Motion.LIMIT:
            return phrase("Play with no turn limit.")
        case Motion.HINTS if proposal.words == ["on"]:
            return phrase("Allow hints from the computer.")
        case Motion.HINTS:
            return phrase("Play without hints.")


def carry_out(table: Table, proposal: Proposal) -> None:
    record, seating = table.record, table.seating
    record.proposal = None
    table.changed = True
    match proposal.motion:
        case Motion.UNDO:
            table.rewind(int(proposal.words[0]), phrase("The players agreed to undo past a roll or a move."))
        case Motion.ADJUST:
            table.note(phrase("The players agreed to adjust the position."))
            with table.step(None) as step:
                step.events += step.game.adjust(proposal.words)
            record.marked = table.reset = True
        case Motion.CLOSE:
            table.end(EndedBy.CLOSING)
        case Motion.RESIGN:
            others = [side for side in seating.sides if side != seating.side(proposal.seat)]
            table.note(
                phrase("{side}: resigned.", side=table.presenter.side_name(seating.side(proposal.seat)))
            )
            table.end(EndedBy.RESIGNATION, others[0] if others else table.rules.bot_side)
        case Motion.LIMIT:
            record.turn_limit_hours = int(proposal.words[0])
            table.note(wording(table, proposal))
        case Motion.HINTS:
            record.hints = proposal.words == ["on"]
            table.note(wording(table, proposal))
