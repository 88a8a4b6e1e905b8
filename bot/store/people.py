"""People who have taken a seat or chosen a setting."""

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from bot.chat import Person
from bot.store.records import PersonRecord
from bot.store.schema import deck_files, people, players, scenarios

_RECORD = select(people.c.record).where(people.c.key == bindparam("key"))


class People:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, person: Person) -> PersonRecord:
        """His settings, under the name that he has now."""
        stored = self._connection.scalar(_RECORD, {"key": person.key})
        record = msgspec.json.decode(stored, type=PersonRecord) if stored else PersonRecord(person)
        record.person = person
        return record

    def by_key(self, key: str) -> Person | None:
        return self._found(people.c.key == key)

    def by_handle(self, platform: str, handle: str) -> Person | None:
        return self._found(people.c.handle == _handle_key(platform, handle))

    def _found(self, condition: ColumnElement[bool]) -> Person | None:
        stored = self._connection.scalar(select(people.c.record).where(condition))
        return msgspec.json.decode(stored, type=PersonRecord).person if stored else None

    def save(self, record: PersonRecord) -> None:
        person = record.person
        handle = _handle_key(person.platform, person.handle) if person.handle else None
        if handle:
            # A handle can pass from one person to another.
            self._connection.execute(update(people).where(people.c.handle == handle).values(handle=None))
        self._connection.execute(delete(people).where(people.c.key == person.key))
        self._connection.execute(
            insert(people).values(key=person.key, handle=handle, record=msgspec.json.encode(record))
        )

    def forget(self, person: Person) -> None:
        self._connection.execute(delete(people).where(people.c.key == person.key))
        self._connection.execute(delete(players).where(players.c.person == person.key))
        self._connection.execute(delete(deck_files).where(deck_files.c.person == person.key))
        self._connection.execute(update(scenarios).where(scenarios.c.owner == person.key).values(owner=""))


def _handle_key(platform: str, handle: str) -> str:
    return f"{platform}:{handle.casefold()}"
