"""A game's clock: the turn limit, and pausing it."""

import re
from fractions import Fraction

from bot.chat import Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.commands.proposals import propose
from bot.narration.language import spellings
from bot.store.records import USUAL_PAUSE_HOURS, ProposalKind
from bot.tables.consent import parties
from bot.tables.schedule import LONGEST_LIMIT_HOURS
from bot.tables.table import Table
from bot.tables.waits import welcome_back
from bot.tables.wording import duration, turn_limit
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_UNITS = {
    phrase("hour"): 1,
    phrase("hours"): 1,
    phrase("hrs"): 1,
    phrase("day"): 24,
    phrase("days"): 24,
    phrase("week"): 168,
    phrase("weeks"): 168,
}
_PART = r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?([^\W\d]*+)(?:,? (?:and |e )?)?"


def _hours_in(unit: str) -> int:
    """A unit is known by its beginning, in any language. An unknown one has no hours."""
    if not unit:
        return 1
    spelled = ((name, hours) for words, hours in _UNITS.items() for name in spellings(words))
    fitting = {hours for name, hours in spelled if fold(name).startswith(fold(unit))}
    return fitting.pop() if len(fitting) == 1 else 0


def hours_of(typed: str) -> int:
    """A time such as 36h, 1d12h or 1.5 days; 0 for none."""
    if typed.lower() in ("off", "none", "no", "0"):
        return 0
    parts, rest = list[tuple[str, str]](), typed
    while match := re.match(_PART, rest):
        parts.append((match[1].replace(",", "."), match[2]))
        rest = rest[match.end() :]
    hours = sum(Fraction(number) * _hours_in(unit) for number, unit in parts)
    clear = not rest and all(_hours_in(unit) and (unit or len(parts) == 1) for _, unit in parts)
    if not clear or hours % 1 or not 1 <= hours <= LONGEST_LIMIT_HOURS:
        raise Refused(
            phrase(
                '"{typed}" is no turn limit. Give whole hours from 1h to 30d, such as 1d12h, or off.',
                typed=quoted(typed),
            ),
            id="bad-limit",
        )
    return int(hours)


def limit(call: Call) -> None:
    call.seat()
    record = call.table.record
    if call.words:
        hours = hours_of(call.rest)
        if record.reserve_hours and (not hours or len(parties(call.table)) == 1):
            raise Refused(
                phrase("This game is played against the clock, and keeps its limit."), id="limit-needed"
            )
        return propose(call, ProposalKind.LIMIT, [str(hours)])
    times = [
        (phrase("1 day"), "1d"),
        (phrase("2 days"), "2d"),
        (phrase("1 week"), "7d"),
        (phrase("No limit"), "off"),
    ]
    question = phrase(
        "How long may a turn take? After that, the others may replace the player or close the game."
    )
    if record.reserve_hours:
        question, times = turn_limit(record.turn_limit_hours, record.reserve_hours), times[:-1]
    return call.note(question, *(call.button(label, f"/limit {time}") for label, time in times))


def _require_clock(call: Call, table: Table, *, paused: bool, otherwise: Phrase) -> str:
    """Gives the speaker's side."""
    seat = call.seat()
    table.require_started()
    table.require_not_over()
    if table.record.paused != paused:
        raise Refused(otherwise, id="clock-unchanged")
    return table.seating.side(seat)


def pause(call: Call, table: Table) -> None:
    """Where nobody can forfeit, each side may pause for a week, once a turn, without asking."""
    record, turn = table.record, table.game.turn
    already = phrase("The clock is already paused. /resume starts it.")
    side = _require_clock(call, table, paused=False, otherwise=already)
    hours = (hours_of(call.rest) if call.words else 0) or USUAL_PAUSE_HOURS
    alone = len(parties(table)) == 1
    if alone and record.reserve_hours:
        raise Refused(phrase("This game is played against the clock, which cannot be paused."), id="no-pause")
    if not alone and (
        record.reserve_hours or hours > USUAL_PAUSE_HOURS or record.paused_in.get(side) == turn
    ):
        return propose(call, ProposalKind.PAUSE, [str(hours)])
    record.paused, record.pause_hours, record.paused_in[side] = True, hours, turn
    welcome_back(table, call.person.key, call.now)
    if alone:
        news = phrase(
            "{name} paused the clock: no reminders or limit until /resume. You can still play.",
            name=call.person.name,
        )
    else:
        news = phrase(
            "{name} paused the clock: no reminders or limit for {time} or until /resume. You can still play.",
            name=call.person.name,
            time=duration(hours),
        )
    return call.work.post(table, lambda say: Message(text=say(news)))


def resume(call: Call, table: Table) -> None:
    """Where the clock forfeits, a player must be able to rely on the pause that he was given."""
    _require_clock(call, table, paused=True, otherwise=phrase("The clock is running. /pause stops it."))
    if table.record.reserve_hours:
        return propose(call, ProposalKind.PAUSE, ["0"])
    table.record.paused = False
    welcome_back(table, call.person.key, call.now)
    news = phrase("{name} started the clock again.", name=call.person.name)
    return call.work.post(table, lambda say: Message(text=say(news)))


COMMANDS = (
    Command(
        "limit",
        phrase("Agree on a time limit for each turn"),
        Heading.GROUP,
        limit,
        [Param("time", phrase("Such as 48h, 3d or off"))],
    ),
    Command(
        "pause",
        phrase("Stop the reminders and the turn limit for a while"),
        Heading.GROUP,
        WithGame(pause),
        [Param("time", phrase("For how long, such as 3d"))],
    ),
    Command("resume", phrase("Start the clock again"), Heading.GROUP, WithGame(resume)),
)
