"""Whatever needs the others' consent: closing, resigning as a team, undoing a roll, adjusting, limits."""

import re
from collections.abc import Callable, Sequence

import msgspec

from bot.chat import Button, Guard, Message, Person
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Param, Shelf
from bot.narration.language import Say
from bot.presenters.presenter import Scene
from bot.store.records import EndedBy, Motion, Proposal
from bot.tables.motions import carry_out, wording
from bot.tables.reports import lines, names, paragraphs
from bot.tables.table import Table
from bot.tables.waits import ping_again
from core.engine.chance import SeededChance
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_LONGEST_LIMIT_HOURS = 30 * 24
_LINES_SHOWN = 14


def propose(
    call: Call,
    motion: Motion,
    words: Sequence[str] = (),
    voters: Sequence[Person] | None = None,
    details: Callable[[Say], Sequence[str]] = lambda say: (),
) -> None:
    """Put it to the other players, or do it at once if there are none."""
    table, seat = call.table(), call.seat()
    table.require_not_over()
    record = table.record
    others = [p for p in (_voters(table, seat) if voters is None else voters) if p.key != call.person.key]
    record.proposals += 1
    pending = [person.key for person in others]
    proposal = Proposal(record.proposals, motion, list(words), seat, pending, record.actions, _turn(table))
    table.changed = True

    def described(say: Say) -> str:
        shown = list(details(say))
        if len(shown) > _LINES_SHOWN:
            shown[_LINES_SHOWN // 2 : -_LINES_SHOWN // 2] = ["…"]
        return lines(say(wording(table, proposal)), *shown)

    def put(say: Say) -> Message:
        answers = ((phrase("Agree"), "yes"), (phrase("Refuse"), "no"))
        return Message(
            title=say(phrase("{name} proposes", name=call.person.name)),
            text=described(say),
            mentions=tuple(person for person in others if not person.is_forgotten),
            buttons=tuple(
                Button(say(label), f"/agree {answer} {proposal.number}", Guard(table.id))
                for label, answer in answers
            ),
        )

    if others:
        record.proposal = proposal
        call.sitting.post(table, put, "proposal")
        call.note(phrase("Proposed. Waiting for {names}.", names=names(others)))
    else:
        text = described(call.say)
        _carry_out(call, table, proposal)
        call.show(Scene(title=call.say(phrase("Done")), text=text))


def _voters(table: Table, seat: str) -> list[Person]:
    """A teammate who is away holds nothing up. Nothing is changed behind an opponent's back."""
    team = table.seating.humans(table.seating.side(seat))
    return [p for p in table.seating.humans() if p not in team or not table.seating.is_away(p)]


def _turn(table: Table) -> int:
    return table.game.turn if table.started else 0


def _has_lapsed(table: Table, proposal: Proposal) -> bool:
    """An offer to stop stands through the next turn, so that it cannot be taken up once luck has turned."""
    if proposal.motion in (Motion.UNDO, Motion.ADJUST):
        return proposal.actions != table.record.actions
    return proposal.motion in (Motion.CLOSE, Motion.RESIGN) and _turn(table) > proposal.turn + 1


def _carry_out(call: Call, table: Table, proposal: Proposal) -> None:
    carry_out(table, proposal)
    if table.over or len(table.seating.humans()) == 1:
        table.actors.add(call.person.key)


def agree(call: Call) -> None:
    table = call.table()
    proposal = table.record.proposal
    if proposal is None or (call.words[1:] and whole_number(call.words[1]) != proposal.number):
        raise Refused(phrase("That proposal is no longer open."))
    if _has_lapsed(table, proposal):
        raise Refused(
            phrase("The game has moved on since that was proposed. Propose it again if it is still wanted.")
        )
    agreed = call.choice(call.words[0] if call.words else "yes", ("yes", "no")) == "yes"
    withdrawn = not agreed and proposal.seat in table.seating.seats_of(call.person)
    if call.person.key not in proposal.pending and not withdrawn:
        raise Refused(phrase("That proposal is not waiting for you."))
    table.changed = True
    if not agreed:
        table.record.proposal = None
        outcome = phrase("{name} said no.", name=call.person.name)
        return _close_vote(call, table, proposal, outcome, tell=_holding_back(call, table, proposal))
    proposal.pending.remove(call.person.key)
    if proposal.pending:
        waiting = [person for person in table.seating.humans() if person.key in proposal.pending]
        return call.note(phrase("Noted. Waiting for {names}.", names=names(waiting)))
    _carry_out(call, table, proposal)
    if table.reset and (proposer := table.seating.holder(proposal.seat)):
        ping_again(table, proposer.key)
    return _close_vote(call, table, proposal, phrase("Agreed."))


def _holding_back(call: Call, table: Table, proposal: Proposal) -> tuple[Person, ...]:
    """The proposer, if it is his move and he has waited for the answer before making it."""
    record, proposer = table.record, table.seating.holder(proposal.seat)
    if proposer is None or proposer.key == call.person.key or proposal.actions != record.actions:
        return ()
    return (proposer,) if proposer.key in record.waits else ()


def _close_vote(
    call: Call, table: Table, proposal: Proposal, outcome: Phrase, tell: tuple[Person, ...] = ()
) -> None:
    def closed(say: Say) -> Message:
        return Message(text=lines(say(wording(table, proposal)), say(outcome)), mentions=tell)

    call.sitting.post(table, closed, "proposal", edit=not tell)
    call.note(outcome)


def _present(table: Table, side: str | None = None) -> list[Person]:
    return [person for person in table.seating.humans(side) if not table.seating.is_away(person)]


def cancel(call: Call) -> None:
    table = call.table()
    table.require_not_over()
    as_admin = bool(call.words) and call.choice(call.rest, ("admin",)) == "admin"
    if as_admin and not call.presides():
        raise Refused(
            phrase(
                "Only an admin of the chat that opened a game can close it alone. /cancel asks the players."
            )
        )
    if call.presides() and (as_admin or not call.seats()):
        table.note(phrase("An admin closed the game."))
        table.end(EndedBy.CLOSING)
        return call.note(phrase("The game is closed."))
    if table.started and not call.seats() and not _present(table):
        table.end(EndedBy.CLOSING)
        return call.note(phrase("The game is closed."))
    unplayed = not table.record.actions and call.person.key == table.record.host
    propose(call, Motion.CLOSE, voters=() if unplayed else _present(table))
    if call.presides() and not table.over:
        call.note(
            phrase("As an admin, you can also close it alone."),
            call.button(phrase("Close it now"), "/cancel admin"),
        )
    return None


def resign(call: Call) -> None:
    table, seat = call.table(), call.seat()
    if not table.started:
        raise Refused(phrase("The game has not started. Close it with /cancel, or leave with /seat give."))
    if call.words:
        yes, no = call.button(phrase("Yes, resign"), "/resign"), call.button(phrase("No, play on"), "/turn")
        close = call.button(phrase("Close the game"), "/cancel")
        return call.note(phrase("Resign, and lose this game?"), yes, no, close)
    return propose(call, Motion.RESIGN, voters=_present(table, table.seating.side(seat)))


def propose_undo(call: Call, *, whole_turn: bool) -> None:
    """Back to just before the last step that could not be undone, or to the start of that step's turn."""
    table = call.table()
    record, turn = table.record, table.game.turn
    rows = [row for past in (turn - 2, turn - 1, turn) for row in table.tx.log.of_turn(table.id, past)]
    mine = table.seating.playable_by(call.person)
    own = [row for row in rows if row.entry.seat in mine and row.number not in record.undoable]
    if not own:
        raise Refused(
            phrase("You have done nothing in the last turns that needs consent to undo. Try /undo.")
        )
    first = next(row for row in own if row.turn == own[-1].turn) if whole_turn else own[-1]
    events = table.events([row for row in rows if row.number >= first.number], None)
    view = table.game.view(None)
    propose(
        call, Motion.UNDO, [str(first.number)], details=lambda say: table.presenter.narrate(events, view, say)
    )


def adjust(call: Call) -> None:
    table = call.table()
    call.seat()
    if not call.words:
        ways = lines(*map(call.say, table.rules.adjustments))
        intro = phrase("With everyone's consent, and a line in the log, you can change the position:")
        return call.show(Scene(text=paragraphs(call.say(intro), ways)))
    # Tried on a copy with other dice, so that the proposal foretells nothing.
    copy = msgspec.json.decode(msgspec.json.encode(table.game.state), type=table.rules.state_type)
    events = [
        event for event in table.rules.adjust(copy, call.words, SeededChance(0)) if event.known_to(None)
    ]
    view = table.game.view(None)
    return propose(
        call, Motion.ADJUST, call.words, details=lambda say: table.presenter.narrate(events, view, say)
    )


def hours_of(typed: str) -> int:
    """A time such as 36h or 2d; 0 for none."""
    if typed.lower() in ("off", "none", "no", "0"):
        return 0
    match = re.fullmatch(r"([0-9]{1,4}) ?(h|d|)[a-z]*", typed.lower())
    hours = int(match[1]) * (24 if match[2] == "d" else 1) if match else 0
    if not 1 <= hours <= _LONGEST_LIMIT_HOURS:
        raise Refused(
            phrase('"{typed}" is no turn limit. Give one from 1h to 30d, or off.', typed=quoted(typed))
        )
    return hours


def limit(call: Call) -> None:
    call.seat()
    if call.words:
        return propose(call, Motion.LIMIT, [str(hours_of(call.rest))])
    times = (
        (phrase("1 day"), "1d"),
        (phrase("2 days"), "2d"),
        (phrase("1 week"), "7d"),
        (phrase("No limit"), "off"),
    )
    question = phrase(
        "How long may a turn take? After that, the others may replace the player or close the game."
    )
    return call.note(question, *(call.button(label, f"/limit {time}") for label, time in times))


COMMANDS = (
    Command("resign", phrase("Give up the game"), Shelf.GAME, resign),
    Command(
        "cancel", phrase("Close the game with no winner, by agreement or as an admin"), Shelf.GAME, cancel
    ),
    Command(
        "agree",
        phrase("Answer another player's proposal"),
        Shelf.GROUP,
        agree,
        [Param("answer", phrase("Whether you agree"), choices=("yes", "no"))],
    ),
    Command(
        "adjust",
        phrase("Change units, medals or hand size, with everyone's consent"),
        Shelf.GROUP,
        adjust,
        [Param("change", phrase("What to change; leave it out for examples"))],
    ),
    Command(
        "limit",
        phrase("Agree on a time limit for each turn"),
        Shelf.GROUP,
        limit,
        [Param("time", phrase("Such as 48h, 3d or off"))],
    ),
)
