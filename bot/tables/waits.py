"""Who is awaited, who is away, and who must be pinged."""

from bot.chat import Person
from bot.store.records import Wait
from bot.tables.table import Table
from bot.tables.wording import awaited


def update_waits(table: Table, now: float) -> list[Person]:
    """Note who is awaited, and give those to ping: nobody is pinged twice before he acts."""
    record, seating = table.record, table.seating
    people = [person for person in awaited(table) if not person.is_computer]
    same_turn = table.game.turn == record.posted_turn
    for key in table.actors:
        record.seen[key] = record.entries
        welcome_back(table, key, now)
    record.told = [key for key in record.told if same_turn and key not in table.actors]
    aware = {*record.told, *table.actors, *(record.waits if same_turn else ())}
    away = [person.key for person in seating.humans() if seating.is_away(person)]
    # Nobody reminds a player who is away, so the teammates who may play for him are waited for too.
    waited = [*people, *_stand_ins(table, set(away))]
    record.waits = {person.key: record.waits.get(person.key, Wait(now)) for person in waited}
    for key, wait in record.waits.items():
        wait.absent = key in away
    record.away = [key for key in away if key not in record.waits]
    called = {person.key: person for person in people if person.key not in aware}
    called |= {person.key: person for person in _stand_ins(table, set(called)) if person.key not in aware}
    record.told += called
    return list(called.values())


def _stand_ins(table: Table, keys: set[str]) -> list[Person]:
    """The teammates who may play the seats in which these people are awaited."""
    seating = table.seating
    seats = {d.seat for d in table.decisions if (holder := seating.holder(d.seat)) and holder.key in keys}
    return [
        person
        for person in (seating.humans() if seats else ())
        if not seating.is_away(person) and seats.intersection(seating.playable_by(person))
    ]


def welcome_back(table: Table, key: str, now: float) -> None:
    """His wait starts afresh. If he was away, the search for a replacement ends."""
    record, seating = table.record, table.seating
    for seat, holder in record.holders.items():
        if (
            holder.key == key
            and seat in record.offered
            and seating.is_away(holder)
            and not holder.is_forgotten
        ):
            del record.offered[seat]
    record.away = [other for other in record.away if other != key]
    if key in record.waits:
        record.waits[key] = Wait(now)


def ping_again(table: Table, key: str) -> None:
    """What he was last told no longer holds, so he is pinged when he is next found to be awaited."""
    record = table.record
    record.told = [other for other in record.told if other != key]
    if key in record.waits and not record.waits[key].absent:
        del record.waits[key]
