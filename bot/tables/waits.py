"""Who is awaited, who is away, and who must be pinged."""

from bot.chat import Person
from bot.store.records import Wait
from bot.tables.consent import parties
from bot.tables.table import Table
from bot.tables.wording import awaited


def update_waits(table: Table, now: float) -> list[Person]:
    """Note who is awaited, and give those to ping: nobody is pinged twice before he acts."""
    record, seating = table.record, table.seating
    people = [person for person in awaited(table) if not person.is_computer]
    same_turn = table.game.turn == record.posted_turn
    for key in table.actors:
        record.seen[key] = record.entries
        done = not same_turn or all(person.key != key for person in people)
        welcome_back(table, key, now, afresh=done)
    record.told = [key for key in record.told if same_turn and key not in table.actors]
    aware = {*record.told, *table.actors, *(record.waits if same_turn else ())}
    away = [person.key for person in parties(table) if seating.is_away(person)]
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


def stays_away(table: Table, key: str) -> bool:
    """He has come back once already without doing what the others wait for."""
    wait = table.record.waits.get(key)
    return wait is not None and wait.absent and wait.returned and len(parties(table)) > 1


def welcome_back(table: Table, key: str, now: float, *, afresh: bool = False) -> None:
    """His reminders start again. If he was away, so does the limit, and nobody is sought to replace him.

    `afresh`: he has done what was awaited, or the others have chosen to wait for him.
    """
    record, seating = table.record, table.seating
    if not afresh and stays_away(table, key):
        return
    for seat, holder in record.holders.items():
        if (
            holder.key == key
            and seat in record.offered
            and seating.is_away(holder)
            and not holder.is_forgotten
        ):
            del record.offered[seat]
    record.away = [other for other in record.away if other != key]
    if wait := record.waits.get(key):
        if afresh or wait.absent:
            record.waits[key] = Wait(now, returned=not afresh)
        else:
            record.waits[key] = Wait(now, began=wait.beginning, returned=wait.returned)


def ping_again(table: Table, key: str) -> None:
    """What he was last told no longer holds, so he is pinged when he is next found to be awaited."""
    record = table.record
    record.told = [other for other in record.told if other != key]
    if key in record.waits and not record.waits[key].absent:
        del record.waits[key]
