"""Asking for the other players' consent, and answering."""

from collections.abc import Callable, Sequence

from bot.chat import Button, Guard, Message, Person
from bot.commands.call import Call, whole_number
from bot.games.presenter import Scene
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.narration.people import names
from bot.store.records import Proposal, ProposalKind
from bot.tables.consent import parties
from bot.tables.proposals import carry_out, outcome, wording
from bot.tables.table import Table
from bot.tables.waits import ping_again
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_LINES_SHOWN = 14
# For a closed vote, which no longer lists the particulars.
_IN_BRIEF = {
    ProposalKind.UNDO: phrase("Undo past a roll or a move."),
    ProposalKind.ADJUST: phrase("Change the position."),
    ProposalKind.SETUP: phrase("Change the set-up."),
}


def propose(
    call: Call,
    kind: ProposalKind,
    words: Sequence[str] = (),
    voters: Sequence[Person] | None = None,
    details: Callable[[Say], Sequence[str]] = lambda say: (),
) -> None:
    """Put it to the other players, or do it at once if there are none."""
    table, seat = call.table, call.seat()
    table.require_not_over()
    record = table.record
    others = [p for p in (_voters(table, seat) if voters is None else voters) if p.key != call.person.key]
    if (made := record.proposal) and _seconds(call, made, kind, words):
        return _agree(call, table, made)
    asked = _still_asked(table, kind, words, seat)
    if waiting := [person for person in others if person.key in asked]:
        # To post it again would only ping them again.
        call.note(phrase("Proposed. Waiting for {names}.", names=names(waiting)))
        return None
    record.proposals += 1
    pending = [person.key for person in others]
    proposal = Proposal(record.proposals, kind, list(words), seat, pending, record.actions, _turn(table))

    def described(say: Say, headline: Phrase) -> str:
        shown = list(details(say))
        if len(shown) > _LINES_SHOWN:
            shown[_LINES_SHOWN // 2 : -_LINES_SHOWN // 2] = ["…"]
        return lines(say(headline), *shown)

    def put(say: Say) -> Message:
        answers = ((phrase("Agree"), "yes"), (phrase("Refuse"), "no"))
        return Message(
            title=say(phrase("{name} proposes", name=call.person.name)),
            text=described(say, wording(table, proposal)),
            mentions=tuple(person for person in others if not person.is_forgotten),
            buttons=tuple(
                Button(say(label), f"/agree {answer} {proposal.number}", Guard(table.id))
                for label, answer in answers
            ),
        )

    if others:
        record.proposal = proposal
        call.work.post(table, put, "proposal")
        call.note(phrase("Proposed. Waiting for {names}.", names=names(others)))
    else:
        text = described(call.say, outcome(table, proposal))
        _carry_out(call, table, proposal)
        call.show(Scene(text=text))
    return None


def _seconds(call: Call, made: Proposal, kind: ProposalKind, words: Sequence[str]) -> bool:
    """To propose the very thing that he is being asked is to agree to it."""
    same = (made.kind, made.words) == (kind, list(words))
    return same and call.person.key in made.pending and not _has_lapsed(call.table, made)


def _still_asked(table: Table, kind: ProposalKind, words: Sequence[str], seat: str) -> list[str]:
    """Who has yet to answer this very proposal, if it was made since the last move."""
    made = table.record.proposal
    if made is None or made.actions != table.record.actions:
        return []
    return made.pending if (made.kind, made.words, made.seat) == (kind, list(words), seat) else []


def _voters(table: Table, seat: str) -> list[Person]:
    """A teammate who is away holds nothing up. Nothing is changed behind an opponent's back."""
    team = parties(table, table.seating.side(seat))
    return [p for p in parties(table) if p not in team or not table.seating.is_away(p)]


def _turn(table: Table) -> int:
    return table.game.turn if table.started else 0


def _has_lapsed(table: Table, proposal: Proposal) -> bool:
    """An offer to stop stands through the next turn, so that it cannot be taken up once luck has turned."""
    if proposal.kind in (ProposalKind.UNDO, ProposalKind.ADJUST, ProposalKind.SETUP):
        return proposal.actions != table.record.actions
    stops = (ProposalKind.CLOSE, ProposalKind.RESIGN, ProposalKind.PAUSE)
    return proposal.kind in stops and _turn(table) > proposal.turn + 1


def _carry_out(call: Call, table: Table, proposal: Proposal) -> None:
    carry_out(table, proposal)
    if table.over or len(table.seating.humans()) == 1:
        table.actors.add(call.person.key)


def answer_proposal(call: Call, table: Table, *, agreed: bool) -> None:
    proposal = table.record.proposal
    if proposal is None or (call.words[1:] and whole_number(call.words[1]) != proposal.number):
        raise Refused(phrase("That proposal is no longer open."), id="proposal-closed")
    if _has_lapsed(table, proposal):
        raise Refused(
            phrase("The game has moved on since that was proposed. Propose it again if it is still wanted."),
            id="proposal-lapsed",
        )
    withdrawn = not agreed and proposal.seat in table.seating.seats_of(call.person)
    if call.person.key not in proposal.pending and not withdrawn:
        raise Refused(phrase("That proposal is not waiting for you."), id="not-asked")
    if not agreed:
        table.record.proposal = None
        name = call.person.name
        no = phrase("{name} withdrew it.", name=name) if withdrawn else phrase("{name} said no.", name=name)
        _close_vote(call, table, proposal, no, tell=_holding_back(call, table, proposal))
        return call.note(phrase("The proposal is dropped."))
    return _agree(call, table, proposal)


def _agree(call: Call, table: Table, proposal: Proposal) -> None:
    proposal.pending.remove(call.person.key)
    if proposal.pending:
        waiting = [person for person in parties(table) if person.key in proposal.pending]
        return call.note(phrase("Noted. Waiting for {names}.", names=names(waiting)))
    _carry_out(call, table, proposal)
    if table.reset and (proposer := table.seating.holder(proposal.seat)):
        ping_again(table, proposer.key)
    _close_vote(call, table, proposal, phrase("Agreed."))
    return call.note(phrase("Agreed."))


def _holding_back(call: Call, table: Table, proposal: Proposal) -> tuple[Person, ...]:
    """The proposer, if it is his move and he has waited for the answer before making it."""
    record, proposer = table.record, table.seating.holder(proposal.seat)
    if proposer is None or proposer.key == call.person.key or proposal.actions != record.actions:
        return ()
    return (proposer,) if proposer.key in record.waits else ()


def _close_vote(
    call: Call, table: Table, proposal: Proposal, answer: Phrase, tell: tuple[Person, ...] = ()
) -> None:
    proposed = _IN_BRIEF.get(proposal.kind) or wording(table, proposal)

    def closed(say: Say) -> Message:
        return Message(text=lines(say(proposed), say(answer)), mentions=tell)

    call.work.post(table, closed, "proposal", edit=not tell)
