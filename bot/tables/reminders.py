"""What the clock does: reminds, notices that a player is gone, and lets an unanswered lobby expire."""

from bot.chat import Button, Guard, Message, Person
from bot.narration.language import Say
from bot.store.records import EndedBy, Wait
from bot.tables.clocks import HOUR, allow_for_downtime, pause_ends
from bot.tables.forfeit_clock import check_clocks
from bot.tables.levels import has_computer
from bot.tables.schedule import (
    CLOCK,
    LOBBY_LIFE,
    MOST_REMINDERS,
    is_watched,
    limit_due,
    outside_quiet_hours,
    rang,
    reminder_due,
)
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from core.engine.phrase import Phrase, counted, phrase


def ring(work: UnitOfWork, game_id: int) -> None:
    table = work.table(game_id)
    assert table
    rang(table, CLOCK)
    allow_for_downtime(table, work.now)
    if table.over:
        pass
    elif table.record.paused:
        if (end := pause_ends(table)) and work.now >= end:
            table.record.paused = False
            work.post(
                table, lambda say: Message(text=say(phrase("The pause is over. The clock runs again.")))
            )
    elif not table.started:
        if work.now >= table.record.opened + LOBBY_LIFE:
            table.end(EndedBy.EXPIRY)
    else:
        check_clocks(work, table)
        for person in () if table.over else table.seating.humans():
            wait = table.record.waits.get(person.key)
            if wait and is_watched(table, wait) and not table.seating.is_away(person):
                _check_on(work, table, person, wait)
    work.close()


def _check_on(work: UnitOfWork, table: Table, person: Person, wait: Wait) -> None:
    now = work.now
    overdue = now >= max(reminder_due(wait), wait.quiet_until)
    if now >= limit_due(table, wait) or (overdue and wait.reminders == MOST_REMINDERS):
        wait.absent = True
        _offer_ways_on(work, table, person)
    elif overdue:
        settings = work.tx.people.get(person)
        wait.quiet_until = outside_quiet_hours(now, settings)
        if wait.quiet_until <= now:
            wait.reminders, wait.reminded_at = wait.reminders + 1, now
            if settings.reminders:
                _remind(work, table, person, int((now - wait.since) // HOUR))


def _remind(work: UnitOfWork, table: Table, person: Person, hours: int) -> None:
    def reminder(say: Say) -> Message:
        guard = Guard(table.id)
        return Message(
            text=say(
                counted(
                    "{title} has been waiting for you for {n} hour.",
                    "{title} has been waiting for you for {n} hours.",
                    hours,
                    title=table.title(say),
                )
            ),
            mentions=(person,),
            buttons=(
                Button(say(phrase("Take turn")), "/turn", guard, primary=True),
                Button(say(phrase("Since my last turn")), "/since", guard),
                Button(say(phrase("Reminders")), "/remind", guard),
            ),
        )

    home = table.record.homes.get(person.key)
    places = [place for place in work.tx.places.showing(table.id) if place.id == home]
    work.post(table, reminder, "reminder", only=places)


def _offer_ways_on(work: UnitOfWork, table: Table, absent: Person) -> None:
    """Only those who are awake are pinged; the rest see it in the morning."""
    others = [person for person in table.seating.humans() if person.key != absent.key]
    if not others:
        return
    awake = [p for p in others if outside_quiet_hours(work.now, work.tx.people.get(p)) <= work.now]
    words = phrase(
        "{name} seems to be away, and can still come back. How shall the game go on?", name=absent.name
    )

    def offer(say: Say) -> Message:
        buttons = tuple(
            Button(say(label), command, Guard(table.id)) for label, command in ways_on(table, absent)
        )
        return Message(text=say(words), mentions=tuple(awake), buttons=buttons)

    work.post(table, offer, "away")


def ways_on(table: Table, absent: Person) -> list[tuple[Phrase, str]]:
    """Each label and its command."""
    seat = table.seating.seats_of(absent)[0]
    ways = [
        (phrase("Keep waiting"), f"/seat wait {seat}"),
        (phrase("Find a replacement"), f"/seat replace {seat}"),
    ]
    if has_computer(table.presenter):
        ways.append((phrase("Let the computer play"), f"/seat computer {seat}"))
    return [*ways, (phrase("Close the game"), "/cancel")]
