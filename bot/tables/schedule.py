"""When a table next needs attention with nobody typing: a reminder, a limit, or the computer's move."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.store.records import PersonRecord, Wait
from bot.tables.clocks import HOUR, next_due, pause_ends, running
from bot.tables.table import Table
from bot.tables.wording import awaited

CLOCK = "clock"
THINKING = "computer"
# Unlike the others, this timer belongs to a series.
SERIES = "series"

FIRST_REMINDER = 12 * HOUR
LATER_REMINDERS = 24 * HOUR
MOST_REMINDERS = 3
LONGEST_LIMIT_HOURS = 30 * 24
LOBBY_LIFE = 7 * 24 * HOUR


def outside_quiet_hours(moment: float, settings: PersonRecord) -> float:
    """That moment, or the end of the quiet hours in which it falls."""
    start, end = settings.quiet
    if not settings.zone or start == end:
        return moment
    local = datetime.fromtimestamp(moment, ZoneInfo(settings.zone))
    if (local.hour - start) % 24 >= (end - start) % 24:
        return moment
    waking = local.replace(hour=end, minute=0, second=0, microsecond=0)
    return (waking if waking > local else waking + timedelta(days=1)).timestamp()


def reminder_due(wait: Wait) -> float:
    """The next reminder, or after the last one, the time at which he counts as absent."""
    return wait.reminded_at + LATER_REMINDERS if wait.reminders else wait.since + FIRST_REMINDER


def limit_due(table: Table, wait: Wait) -> float:
    """When he counts as away, which lets the others close the game. Where the clock forfeits, never."""
    if table.record.reserve_hours:
        return float("inf")
    return wait.beginning + (table.record.turn_limit_hours or LONGEST_LIMIT_HOURS) * HOUR


def is_watched(table: Table, wait: Wait) -> bool:
    """Whether a reminder is still to come, or the moment at which he counts as away."""
    return not wait.absent and not (table.record.reserve_hours and wait.reminders == MOST_REMINDERS)


def _clock_due(table: Table) -> float | None:
    record = table.record
    if table.over:
        return None
    if record.paused:
        return pause_ends(table)
    if not table.started:
        return record.opened + LOBBY_LIFE
    waits = [wait for wait in record.waits.values() if is_watched(table, wait)]
    moments = [min(max(reminder_due(wait), wait.quiet_until), limit_due(table, wait)) for wait in waits]
    return min((*moments, *(next_due(record, clock) for clock in running(record).values())), default=None)


def set_timers(table: Table, now: float) -> bool:
    """Gives whether one is due at once. A timer that would ring early is left, since ringing resets it."""
    thinking = now if any(person.is_computer for person in awaited(table)) else None
    timers = table.record.timers
    for kind, due in ((CLOCK, _clock_due(table)), (THINKING, thinking)):
        if due is None and kind in timers and (table.over or kind == THINKING):
            del timers[kind]
            table.tx.timers.set(table.id, kind, None)
        elif due is not None and due < timers.get(kind, float("inf")):
            timers[kind] = due
            table.tx.timers.set(table.id, kind, due)
    return thinking is not None


def rang(table: Table, kind: str) -> None:
    """Forget a timer that has been claimed, so that closing the unit of work sets it afresh."""
    table.record.timers.pop(kind, None)
    table.tx.timers.set(table.id, kind, None)
