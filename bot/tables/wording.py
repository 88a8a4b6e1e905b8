"""Sentences about a table as a whole: who plays, who is awaited, how it ended."""

from bot.chat import Person
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.narration.people import name_of, names
from bot.store.records import EndedBy
from bot.tables.clocks import HOUR
from bot.tables.counting import counting_line
from bot.tables.levels import LEVELS, has_levels
from bot.tables.set_up_wait import setting_up
from bot.tables.table import Table
from core.engine.chance import SHORT_HASH, fingerprint
from core.engine.phrase import Phrase, counted, phrase


def awaited(table: Table) -> list[Person]:
    return setting_up(table) or table.seating.holders(decision.seat for decision in table.decisions)


def next_to_act(table: Table) -> list[Person]:
    """Those who are awaited. In a forgotten player's stead, the teammates who may play his seat, if any."""
    seating, people = table.seating, awaited(table)
    if not any(person.is_forgotten for person in people):
        return people
    seats = {decision.seat for decision in table.decisions}
    people += [person for person in seating.humans() if seats.intersection(seating.playable_by(person))]
    return list({person.key: person for person in people if not person.is_forgotten}.values())


def waiting_line(table: Table, say: Say) -> str:
    people = next_to_act(table)
    waiting = phrase("Waiting for {names}.", names=names(people))
    if table.decisions and not people:
        waiting = phrase("Waiting for someone to take the free seat with /join.")
    paused = phrase("The clock is paused.") if table.record.paused else None
    return lines(*(say(line) for line in (waiting, paused, _reserves(table), counting_line(table)) if line))


def _reserves(table: Table) -> Phrase | None:
    record = table.record
    if not record.reserve_hours:
        return None
    left = tuple(
        phrase(
            "{side} {time}",
            side=table.presenter.side_name(side),
            time=time_left(record.reserve_hours * HOUR - clock.spent),
        )
        for side, clock in record.clocks.items()
    )
    return phrase(
        "Turn limit: {time}. In reserve: {left}.", time=duration(record.turn_limit_hours), left=left
    )


def time_left(seconds: float) -> Phrase:
    """Rounded down, so that nobody counts on time that he does not have."""
    minutes = max(0, round(seconds) // 60)
    return duration(minutes // 60) if minutes >= 60 else counted("{n} minute", "{n} minutes", minutes)


def duration(hours: int) -> Phrase:
    if hours > 48 and hours % 24 == 0:
        return counted("{n} day", "{n} days", hours // 24)
    return counted("{n} hour", "{n} hours", hours)


def turn_limit(hours: int, reserve_hours: int = 0) -> Phrase:
    if reserve_hours:
        return phrase(
            "Turn limit: {time}, with {reserve} in reserve for the whole game. Whoever spends both forfeits.",
            time=duration(hours),
            reserve=duration(reserve_hours),
        )
    return phrase("Turn limit: {time}.", time=duration(hours))


def seat_lines(table: Table, say: Say) -> str:
    """A line a seat, or one for a whole side that has a single player."""
    seating, listed = table.seating, []

    def holder(seat: str) -> Phrase | str:
        person = seating.holder(seat) if table.started else table.record.holders.get(seat)
        if person and person.is_computer and has_levels(table.presenter):
            return phrase("the computer ({level})", level=LEVELS[person.id].title)
        return name_of(person) if person else phrase("free")

    for side in seating.sides:
        seats = seating.of_side(side)
        if len(seats) > 1 and table.started and len(seating.holders(seats)) == 1:
            listed.append((table.presenter.side_name(side), seats[0]))
        else:
            listed += [(seating.title(seat), seat) for seat in seats]
    return lines(*(say(phrase("{seat}: {name}", seat=title, name=holder(seat))) for title, seat in listed))


def ending_line(table: Table, say: Say) -> str:
    ending = table.record.ending
    assert ending
    if ending.by is EndedBy.CLOSING and ending.winner is None:
        return say(phrase("The game was closed, with no winner."))
    if ending.by is EndedBy.EXPIRY:
        return say(phrase("Nobody joined, so the game has expired. /new opens another."))
    if ending.winner is None:
        resigned = ending.by is EndedBy.RESIGNATION
        return say(phrase("The players gave up.") if resigned else phrase("The game ends in a draw."))
    if table.seating.cooperative:
        won = ending.winner in table.seating.sides
        return say(phrase("🏁 Mission accomplished.") if won else phrase("🏁 Mission failed."))
    side = table.presenter.side_name(ending.winner)
    owners = filter(None, map(table.seating.owner, table.seating.of_side(ending.winner)))
    if winners := names({owner.key: owner for owner in owners}.values()):
        side = phrase("{side} ({names})", side=side, names=winners)
    if ending.by is EndedBy.RESIGNATION:
        return say(phrase("🏁 Victory by resignation: {side}.", side=side))
    if ending.by is EndedBy.DEADLINE:
        return say(phrase("🏁 Victory on the score at the deadline: {side}.", side=side))
    if ending.by is not EndedBy.RULES:
        return say(phrase("🏁 Victory by forfeit: {side}.", side=side))
    return say(phrase("🏁 Victory: {side}.", side=side))


def ending_under_a_scene(table: Table, say: Say) -> str:
    """A mission that has run its course gives its result in the title of every scene."""
    ending = table.record.ending
    return (
        "" if table.seating.cooperative and ending and ending.by is EndedBy.RULES else ending_line(table, say)
    )


def chance_line(table: Table, say: Say, *, short: bool = False) -> str:
    """The key's hash while the game runs, and the key once it is over."""
    key = table.stored.key
    if table.over:
        line = phrase("Chance key: {key}", key=key.hex())
    elif short:
        line = phrase("Dice check: {hash}", hash=fingerprint(key)[:SHORT_HASH])
    else:
        line = phrase(
            "Hash of the chance key, to check every roll later: {hash}",
            hash=fingerprint(key),
        )
    seeded = phrase("All chance in this game is fixed by a seed.")
    return lines(say(line), say(seeded) if table.record.seeded else "")
