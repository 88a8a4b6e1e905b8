"""Series: games that belong together. A series is locked by whoever changes it or ends one of its games."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, Select, delete, insert, select, update

from bot.chat import Place
from bot.store.history import seen_from
from bot.store.places import StoredPlace
from bot.store.records import SeriesRecord
from bot.store.schema import places, series, series_people

_RECORD = msgspec.json.Decoder(SeriesRecord)


@dataclass
class StoredSeries:
    id: int
    kind: str
    place_id: int
    over: bool
    record: SeriesRecord


def _stored(row: Row[Any]) -> StoredSeries:
    return StoredSeries(row.id, row.kind, row.place_id, row.over, _RECORD.decode(row.record))


def _of_club(here: Place, kind: str) -> Select[Any]:
    return (
        select(series)
        .join(places)
        .where(series.c.community == here.club, series.c.kind == kind, seen_from(here))
    )


def encoded(value: object) -> msgspec.Raw:
    """A state, or a part of one, whose type only its kind of series knows."""
    return msgspec.Raw(msgspec.json.encode(value))


class SeriesRows:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, kind: str, place: StoredPlace, record: SeriesRecord) -> StoredSeries:
        added = insert(series).values(
            kind=kind,
            community=place.place.club,
            place_id=place.id,
            over=False,
            record=msgspec.json.encode(record),
        )
        series_id = self._connection.execute(added.returning(series.c.id)).scalar_one()
        return StoredSeries(series_id, kind, place.id, False, record)

    def get(self, series_id: int, *, lock: bool = False) -> StoredSeries:
        query = select(series).where(series.c.id == series_id)
        return _stored(self._connection.execute(query.with_for_update() if lock else query).one())

    def of_club(self, here: Place, kind: str, most: int, *, over: bool) -> list[StoredSeries]:
        """Those that can be seen from a place, the newest first."""
        query = _of_club(here, kind).where(series.c.over == over).order_by(series.c.id.desc())
        return [_stored(row) for row in self._connection.execute(query.limit(most))]

    def in_club(self, here: Place, kind: str, series_id: int) -> StoredSeries | None:
        row = self._connection.execute(_of_club(here, kind).where(series.c.id == series_id)).first()
        return _stored(row) if row else None

    def add_people(self, series_id: int, keys: Collection[str]) -> None:
        for key in keys:
            self.remove_person(series_id, key)
            self._connection.execute(insert(series_people).values(person=key, series_id=series_id))

    def remove_person(self, series_id: int, key: str) -> None:
        named = (series_people.c.person == key) & (series_people.c.series_id == series_id)
        self._connection.execute(delete(series_people).where(named))

    def naming(self, key: str) -> list[int]:
        return list(
            self._connection.scalars(select(series_people.c.series_id).where(series_people.c.person == key))
        )

    def save(self, stored: StoredSeries) -> None:
        self._connection.execute(
            update(series)
            .where(series.c.id == stored.id)
            .values(over=stored.over, record=msgspec.json.encode(stored.record))
        )
