"""What happens when the players agree to something."""

from bot.store.records import WHOLE_SERIES, EndedBy, Proposal, ProposalKind
from bot.tables.conceding import close, concede, leaves_the_computer
from bot.tables.series import campaign_of
from bot.tables.table import Table
from bot.tables.wording import duration, turn_limit
from core.engine.phrase import Phrase, phrase


def wording(table: Table, proposal: Proposal) -> Phrase:
    """What is proposed, as a whole sentence."""
    match proposal.kind:
        case ProposalKind.UNDO:
            return phrase("Undo the following. Dice and cards are then drawn afresh.")
        case ProposalKind.ADJUST:
            return phrase("Change the position as follows.")
        case ProposalKind.SETUP:
            return phrase("Change the set-up as follows.")
        case ProposalKind.CLOSE:
            return _closing(table, proposal)
        case ProposalKind.RESIGN if proposal.words == [WHOLE_SERIES]:
            return phrase("Resign the whole campaign for {side}.", side=_side_of(table, proposal))
        case ProposalKind.RESIGN:
            return phrase("Resign for {side}.", side=_side_of(table, proposal))
        case ProposalKind.LIMIT if hours := int(proposal.words[0]):
            return phrase("Set a turn limit of {time}.", time=duration(hours))
        case ProposalKind.LIMIT:
            return phrase("Play with no turn limit.")
        case ProposalKind.HINTS if proposal.words == ["on"]:
            return phrase("Allow hints from the computer.")
        case ProposalKind.HINTS:
            return phrase("Play without hints.")
        case ProposalKind.PAUSE if hours := int(proposal.words[0]):
            return phrase("Pause the clock for {time}.", time=duration(hours))
        case ProposalKind.PAUSE:
            return phrase("Start the clock again.")


def outcome(table: Table, proposal: Proposal) -> Phrase:
    """How things stand once it is carried out."""
    match proposal.kind:
        case ProposalKind.UNDO:
            return phrase("This is undone. Dice and cards will be drawn afresh.")
        case ProposalKind.ADJUST:
            return phrase("The position is changed.")
        case ProposalKind.SETUP:
            return phrase("The set-up is changed.")
        case ProposalKind.CLOSE if _is_loss(table, proposal):
            return phrase("The game is closed. Against the computer, that counts as a loss.")
        case ProposalKind.CLOSE:
            return phrase("The game is closed.")
        case ProposalKind.RESIGN:
            return phrase("{side}: resigned.", side=_side_of(table, proposal))
        case ProposalKind.LIMIT if hours := int(proposal.words[0]):
            return turn_limit(hours)
        case ProposalKind.LIMIT:
            return phrase("There is no turn limit.")
        case ProposalKind.HINTS:
            return phrase("Hints are allowed.") if proposal.words == ["on"] else phrase("Hints are off.")
        case ProposalKind.PAUSE:
            return (
                phrase("The clock is paused.") if int(proposal.words[0]) else phrase("The clock runs again.")
            )


def _closing(table: Table, proposal: Proposal) -> Phrase:
    if _is_loss(table, proposal):
        return phrase("Close the game. Against the computer, that counts as a loss.")
    if campaign_of(table):
        return phrase("Close the whole campaign with no winner.")
    return phrase("Close the game with no winner.")


def _is_loss(table: Table, proposal: Proposal) -> bool:
    return leaves_the_computer(table, table.seating.side(proposal.seat))


def _side_of(table: Table, proposal: Proposal) -> Phrase:
    return table.presenter.side_name(table.seating.side(proposal.seat))


def carry_out(table: Table, proposal: Proposal) -> None:
    record, seating = table.record, table.seating
    record.proposal = None
    match proposal.kind:
        case ProposalKind.UNDO:
            table.rewind(int(proposal.words[0]), phrase("The players agreed to undo past a roll or a move."))
        case ProposalKind.ADJUST:
            table.note(phrase("The players agreed to adjust the position."))
            with table.step(None) as step:
                step.events += step.game.adjust(proposal.words)
            record.marked = table.reset = True
        case ProposalKind.SETUP:
            choice, value = proposal.words
            table.rechoose({**record.choices, choice: value}, outcome(table, proposal))
        case ProposalKind.CLOSE:
            close(table, seating.side(proposal.seat))
        case ProposalKind.RESIGN:
            table.note(outcome(table, proposal))
            concede(table, seating.side(proposal.seat), EndedBy.RESIGNATION)
            if record.ending:
                record.ending.whole_series = proposal.words == [WHOLE_SERIES]
        case ProposalKind.LIMIT:
            record.turn_limit_hours = int(proposal.words[0])
            table.note(outcome(table, proposal))
        case ProposalKind.HINTS:
            record.hints = proposal.words == ["on"]
            table.note(outcome(table, proposal))
        case ProposalKind.PAUSE:
            hours = int(proposal.words[0])
            record.paused, record.pause_hours = hours > 0, hours or record.pause_hours
            table.note(outcome(table, proposal))
