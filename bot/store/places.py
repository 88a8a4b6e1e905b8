"""Places, and what their admins have decided."""

from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from bot.chat import Place
from bot.store.records import CommunityRecord, PlaceRecord
from bot.store.schema import communities, places, posted, results, series

_NAMED = select(places).where(
    places.c.platform == bindparam("platform"),
    places.c.chat == bindparam("chat"),
    places.c.topic == bindparam("topic"),
)
# The weaker lock still lets other transactions queue messages for the place.
_LOCK = _NAMED.with_for_update(key_share=True)
_BY_ID = select(places).where(places.c.id == bindparam("id"))
_SHOWING = select(places).where(places.c.game_id == bindparam("game")).order_by(places.c.id)
_COMMUNITY = select(communities.c.record).where(communities.c.key == bindparam("key"))


@dataclass
class StoredPlace:
    id: int
    place: Place
    game_id: int | None
    record: PlaceRecord


def _stored(row: Row[Any]) -> StoredPlace:
    record = msgspec.json.decode(row.record, type=PlaceRecord)
    place = Place(row.platform, row.chat, row.topic, record.private, record.community, record.title)
    return StoredPlace(row.id, place, row.game_id, record)


def _name(place: Place) -> dict[str, str]:
    return {"platform": place.platform, "chat": place.chat, "topic": place.topic}


class Places:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def enter(self, place: Place, language: str) -> StoredPlace:
        """Find or add the place, and lock it: its commands take turns."""
        name = _name(place)
        if row := self._connection.execute(_LOCK, name).first():
            return _stored(row)
        record = PlaceRecord(language, place.private, place.community, place.title)
        added = insert(places).values(**name, record=msgspec.json.encode(record)).returning(places.c.id)
        return StoredPlace(self._connection.execute(added).scalar_one(), place, None, record)

    def get(self, place_id: int, *, lock: bool = False) -> StoredPlace:
        query = _BY_ID.with_for_update(key_share=True) if lock else _BY_ID
        return _stored(self._connection.execute(query, {"id": place_id}).one())

    def game_in(self, place: Place) -> int | None:
        row = self._connection.execute(_NAMED, _name(place)).first()
        return row.game_id if row else None

    def showing(self, game_id: int) -> list[StoredPlace]:
        """The places in which a game's table stands."""
        return [_stored(row) for row in self._connection.execute(_SHOWING, {"game": game_id})]

    def save(self, stored: StoredPlace) -> None:
        self._connection.execute(
            update(places)
            .where(places.c.id == stored.id)
            .values(game_id=stored.game_id, record=msgspec.json.encode(stored.record))
        )

    def move(self, platform: str, old_chat: str, new_chat: str) -> None:
        """A chat has a new id. Its game, results, decks and outbox follow; its message ids do not."""
        for table in (results, series):
            in_old_club = update(table).where(table.c.community == Place(platform, old_chat).club)
            self._connection.execute(in_old_club.values(community=Place(platform, new_chat).club))
        in_old_chat = select(places).where(places.c.platform == platform, places.c.chat == old_chat)
        for old in map(_stored, self._connection.execute(in_old_chat.with_for_update()).all()):
            name = {"platform": platform, "chat": new_chat, "topic": old.place.topic}
            if newcomer := self._connection.execute(_LOCK, name).first():
                # Someone spoke in the new chat first. The older place has the game, so it takes the name.
                aside = f"{old.place.topic}#{newcomer.id}"
                self._connection.execute(update(places).where(places.c.id == newcomer.id).values(topic=aside))
            if old.record.community == old_chat:
                decided = self.community(old.place)
                decided.channels = [(new_chat, topic) for _, topic in decided.channels]
                self.save_community(msgspec.structs.replace(old.place, community=new_chat), decided)
                old.record.community = new_chat
                self.save(old)
            self._connection.execute(update(places).where(places.c.id == old.id).values(chat=new_chat))
            self._connection.execute(delete(posted).where(posted.c.place_id == old.id))

    def community(self, place: Place) -> CommunityRecord:
        record = self._connection.execute(_COMMUNITY, {"key": _community_key(place)}).scalar()
        return msgspec.json.decode(record, type=CommunityRecord) if record else CommunityRecord()

    def save_community(self, place: Place, record: CommunityRecord) -> None:
        key = _community_key(place)
        self._connection.execute(delete(communities).where(communities.c.key == key))
        self._connection.execute(insert(communities).values(key=key, record=msgspec.json.encode(record)))


def _community_key(place: Place) -> str:
    return f"{place.platform}:{place.community or place.chat}"
