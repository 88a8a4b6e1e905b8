"""What a clock with a reserve does: it tells of the reserve, gives a last warning, and then forfeits."""

from collections.abc import Callable

from bot.chat import Button, Guard, Message
from bot.narration.language import Say
from bot.store.records import EndedBy
from bot.tables.clocks import deadlines, next_due, running
from bot.tables.conceding import concede
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from bot.tables.wording import awaited, time_left
from core.engine.phrase import Phrase, phrase


def check_clocks(work: UnitOfWork, table: Table) -> None:
    record, now = table.record, work.now
    for side, clock in running(record).items():
        if table.over or now < next_due(record, clock):
            continue
        if clock.warned is not None:
            table.note(phrase("{side}: out of time.", side=table.presenter.side_name(side)))
            concede(table, side, EndedBy.FORFEIT)
            continue
        clock.on_reserve = True
        if now >= deadlines(record, clock).warning:
            clock.warned = now
        words = _reserve_runs if clock.warned is None else _last_warning
        _tell(work, table, side, words, time_left(deadlines(record, clock).forfeit - now))


def _reserve_runs(title: str, left: Phrase) -> Phrase:
    return phrase(
        "{title}: your turn limit has passed. Your reserve has {time} left.", title=title, time=left
    )


def _last_warning(title: str, left: Phrase) -> Phrase:
    return phrase("Last warning: you forfeit {title} in {time}, unless you play.", title=title, time=left)


def _tell(
    work: UnitOfWork, table: Table, side: str, words: Callable[[str, Phrase], Phrase], left: Phrase
) -> None:
    """It is sent even to someone who has turned his reminders off, and in his quiet hours."""
    late = [p for p in table.seating.humans(side) if p in awaited(table) and not p.is_forgotten]

    def warning(say: Say) -> Message:
        ways = ((phrase("Take turn"), "/turn"), (phrase("Ask for a pause"), "/pause"))
        return Message(
            text=say(words(table.title(say), left)),
            mentions=tuple(late),
            buttons=tuple(Button(say(label), command, Guard(table.id)) for label, command in ways),
        )

    work.post(table, warning, "clock")
