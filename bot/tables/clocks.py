"""A game's time: pauses, the bot's downtime, and the clocks of a game that can be forfeited."""

from typing import NamedTuple

from bot.store.records import SideClock, TableRecord, Wait
from bot.tables.consent import parties
from bot.tables.table import Table

HOUR = 3600.0
USUAL_LIMIT_HOURS = 48
USUAL_RESERVE_HOURS = 72
_LAST_WARNING = 12 * HOUR


class Deadlines(NamedTuple):
    """Of a side that is awaited."""

    limit: float
    warning: float
    forfeit: float


def deadlines(record: TableRecord, clock: SideClock) -> Deadlines:
    """A warning that came late, for whatever reason, still leaves its full time."""
    assert clock.since is not None
    limit = clock.since + record.turn_limit_hours * HOUR
    spent = limit + max(0.0, record.reserve_hours * HOUR - clock.spent)
    notice = min(_LAST_WARNING, (spent - clock.since) / 2)
    forfeit = spent if clock.warned is None else max(spent, clock.warned + notice)
    return Deadlines(limit, spent - notice, forfeit)


def running(record: TableRecord) -> dict[str, SideClock]:
    """By side, the one that runs out first coming first."""
    clocks = [(side, clock) for side, clock in record.clocks.items() if clock.since is not None]
    return dict(sorted(clocks, key=lambda each: deadlines(record, each[1]).forfeit))


def next_due(record: TableRecord, clock: SideClock) -> float:
    due = deadlines(record, clock)
    if clock.warned is not None:
        return due.forfeit
    return due.warning if clock.on_reserve else min(due.limit, due.warning)


def allow_for_downtime(table: Table, now: float) -> None:
    record, total = table.record, table.tx.uptime.downtime()
    seconds, record.downtime = total - record.downtime, total
    if seconds > 0:
        _postpone(record, seconds, now)
        if record.paused_at is not None:
            record.paused_at = min(now, record.paused_at + seconds)


def update_clocks(table: Table, now: float) -> None:
    """Bring the clocks into line with a running game that has changed."""
    record = table.record
    if record.turn_limit_hours or record.paused != (record.paused_at is not None):
        allow_for_downtime(table, now)
    if record.paused and record.paused_at is None:
        record.paused_at = now
    elif record.paused_at is not None and not record.paused:
        _postpone(record, now - record.paused_at, now)
        record.paused_at = None
        for key, wait in record.waits.items():
            record.waits[key] = Wait(now, absent=wait.absent, began=wait.beginning, returned=wait.returned)
    if record.reserve_hours:
        _hand_over(table, now if record.paused_at is None else record.paused_at)


def pause_ends(table: Table) -> float | None:
    """Someone who plays alone may pause for as long as he likes."""
    record = table.record
    if record.paused_at is None or len(parties(table)) < 2:
        return None
    return record.paused_at + record.pause_hours * HOUR


def _hand_over(table: Table, now: float) -> None:
    """Clocks belong to sides and turns, so that no step, undo or change of player winds one back."""
    record, seating, turn = table.record, table.seating, table.game.turn
    holders = ((seating.side(each.seat), seating.holder(each.seat)) for each in table.decisions)
    awaited = {side for side, holder in holders if holder and not holder.is_computer}
    # A clock that is running goes on while the computer stands in, since the seat can be taken back.
    to_move = {seating.side(each.seat) for each in table.decisions}
    for side in seating.sides:
        clock = record.clocks.setdefault(side, SideClock())
        if clock.since is not None and (side not in to_move or clock.turn != turn):
            overtime = max(0.0, now - deadlines(record, clock).limit)
            clock = record.clocks[side] = SideClock(spent=clock.spent + overtime)
        if clock.since is None and side in awaited:
            clock.since, clock.turn = now, turn


def _postpone(record: TableRecord, seconds: float, now: float) -> None:
    def later(moment: float) -> float:
        return min(now, moment + seconds)

    for wait in record.waits.values():
        wait.began, wait.since = later(wait.beginning), later(wait.since)
        wait.reminded_at = wait.reminded_at and later(wait.reminded_at)
    for clock in record.clocks.values():
        clock.since = clock.since and later(clock.since)
        clock.warned = clock.warned and later(clock.warned)
