"""Series: games that belong together. A series is locked by whoever changes it or ends one of its games."""

from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, insert, select, update

from bot.store.places import StoredPlace
from bot.store.records import SeriesRecord
from bot.store.schema import series

_RECORD = msgspec.json.Decoder(SeriesRecord)


@dataclass
class StoredSeries:
    id: int
    kind: str
    place_id: int
    over: bool
    record: SeriesRecord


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
        row = self._connection.execute(query.with_for_update() if lock else query).one()
        return StoredSeries(row.id, row.kind, row.place_id, row.over, _RECORD.decode(row.record))

    def save(self, stored: StoredSeries) -> None:
        self._connection.execute(
            update(series)
            .where(series.c.id == stored.id)
            .values(over=stored.over, record=msgspec.json.encode(stored.record))
        )
