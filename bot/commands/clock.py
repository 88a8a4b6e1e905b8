"""A game's clock: the turn limit, and pausing it."""

import re

from bot.chat import Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param
from bot.commands.proposals import propose
from bot.narration.language import spellings
from bot.store.records import ProposalKind, Wait
from bot.tables.waits import welcome_back
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_LONGEST_LIMIT_HOURS = 30 * 24
_UNITS = {
    phrase("hour"): 1,
    phrase("hours"): 1,
    phrase("hrs"): 1,
    phrase("day"): 24,
    phrase("days"): 24,
    phrase("week"): 168,
    phrase("weeks"): 168,
}


def _hours_in(unit: str) -> int:
    """A unit is known by its beginning, in any language. An unknown one has no hours."""
    if not unit:
        return 1
    spelled = ((name, hours) for words, hours in _UNITS.items() for name in spellings(words))
    fitting = {hours for name, hours in spelled if fold(name).startswith(fold(unit))}
    return fitting.pop() if len(fitting) == 1 else 0


def hours_of(typed: str) -> int:
    """A time such as 36h, 2d or 1 week; 0 for none."""
    if typed.lower() in ("off", "none", "no", "0"):
        return 0
    match = re.fullmatch(r"([0-9]{1,4}) ?([^\W\d]*)", typed)
    hours = int(match[1]) * _hours_in(match[2]) if match else 0
    if not 1 <= hours <= _LONGEST_LIMIT_HOURS:
        raise Refused(
            phrase('"{typed}" is no turn limit. Give one from 1h to 30d, or off.', typed=quoted(typed)),
            id="bad-limit",
        )
    return hours


def limit(call: Call) -> None:
    call.seat()
    if call.words:
        return propose(call, ProposalKind.LIMIT, [str(hours_of(call.rest))])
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


def _set_paused(call: Call, paused: bool, news: Phrase, already: Phrase) -> None:
    table = call.table
    call.seat()
    table.require_started()
    table.require_not_over()
    if table.record.paused == paused:
        raise Refused(already, id="clock-unchanged")
    table.record.paused = paused
    welcome_back(table, call.person.key, call.now)
    table.record.waits = {key: Wait(call.now, absent=wait.absent) for key, wait in table.record.waits.items()}
    call.work.post(table, lambda say: Message(text=say(news)))


def pause(call: Call) -> None:
    news = phrase(
        "{name} paused the clock: no reminders or limit until /resume. You can still play.",
        name=call.person.name,
    )
    _set_paused(call, True, news, phrase("The clock is already paused. /resume starts it."))


def resume(call: Call) -> None:
    news = phrase("{name} started the clock again.", name=call.person.name)
    _set_paused(call, False, news, phrase("The clock is running. /pause stops it."))


COMMANDS = (
    Command(
        "limit",
        phrase("Agree on a time limit for each turn"),
        Heading.GROUP,
        limit,
        [Param("time", phrase("Such as 48h, 3d or off"))],
    ),
    Command("pause", phrase("Stop the reminders and the turn limit for a while"), Heading.GROUP, pause),
    Command("resume", phrase("Start the clock again"), Heading.GROUP, resume),
)
