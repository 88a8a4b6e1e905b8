"""Places, and what their admins have decided."""

import secrets
from dataclasses import dataclass
from itertools import count
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from bot.chat import Place
from bot.store.clubs import Clubs
from bot.store.records import CommunityRecord, PlaceRecord
from bot.store.schema import communities, places, posted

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

# The id of a private chat begins so once its person has been forgotten.
FORGOTTEN_CHAT = "~forgotten-"


@dataclass
class StoredPlace:
    id: int
    place: Place
    game_id: int | None
    record: PlaceRecord

    @property
    def is_forgotten(self) -> bool:
        return self.record.private and self.place.chat.startswith(FORGOTTEN_CHAT)


def _stored(row: Row[Any]) -> StoredPlace:
    record = msgspec.json.decode(row.record, type=PlaceRecord)
    place = Place(
        row.platform, row.chat, row.topic, record.private, record.community, record.title, row.hidden
    )
    return StoredPlace(row.id, place, row.game_id, record)


def _name(place: Place) -> dict[str, str]:
    return {"platform": place.platform, "chat": place.chat, "topic": place.topic}


class Places:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def enter(self, place: Place, language: str) -> StoredPlace:
        """Find or add the place, and lock it: its commands take turns."""
        if row := self._connection.execute(_LOCK, _name(place)).first():
            stored = _stored(row)
            if row.hidden != place.hidden:
                self._connection.execute(
                    update(places).where(places.c.id == row.id).values(hidden=place.hidden)
                )
                stored.place = msgspec.structs.replace(stored.place, hidden=place.hidden)
            return stored
        return self._add(place, PlaceRecord(language, place.private, place.community, place.title))

    def add_thread(self, parent: StoredPlace, title: str) -> StoredPlace:
        """Until `name_thread`, it has a topic that no platform would give."""
        place = msgspec.structs.replace(parent.place, topic=f"~{secrets.token_hex(8)}", title=title)
        record = PlaceRecord(
            parent.record.language, place.private, place.community, title, parent=parent.id, unopened=True
        )
        return self._add(place, record)

    def add_table(self, parent: StoredPlace, title: str) -> StoredPlace:
        """A terminal table named after its parent, with the first free number."""
        platform, stem = parent.place.platform, f"{parent.place.chat}-"
        alike = places.c.chat.startswith(stem, autoescape=True)
        taken = set(
            self._connection.scalars(select(places.c.chat).where(places.c.platform == platform, alike))
        )
        name = next(name for number in count(1) if (name := f"{stem}{number}") not in taken)
        return self.enter(Place(platform, name, title=title), parent.record.language)

    def name_thread(self, place_id: int, topic: str) -> bool:
        """The platform has opened the place's thread. False if a game stands there, or it has one."""
        stored = self.get(place_id, lock=True)
        newcomer = self._connection.execute(_LOCK, _name(stored.place) | {"topic": topic}).first()
        if not stored.record.unopened or (newcomer and newcomer.game_id):
            return False
        if newcomer:
            self._set_aside(newcomer)
        stored.record.parent, stored.record.unopened = None, False
        self.save(stored)
        self._connection.execute(update(places).where(places.c.id == place_id).values(topic=topic))
        return True

    def take_unposted(self, place_id: int) -> bool:
        """Whether a message was lost here. Whoever asks is told, so it is true only once."""
        stored = self.get(place_id, lock=True)
        was, stored.record.unposted = stored.record.unposted, False
        self.save(stored)
        return was

    def _add(self, place: Place, record: PlaceRecord) -> StoredPlace:
        added = insert(places).values(**_name(place), hidden=place.hidden, record=msgspec.json.encode(record))
        return StoredPlace(
            self._connection.execute(added.returning(places.c.id)).scalar_one(), place, None, record
        )

    def _set_aside(self, newcomer: Row[Any]) -> None:
        """Someone spoke there first. The older place has the game, so it takes the name."""
        aside = f"{newcomer.topic}#{newcomer.id}"
        self._connection.execute(update(places).where(places.c.id == newcomer.id).values(topic=aside))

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

    def move(self, platform: str, old_chat: str, new_chat: str) -> list[StoredPlace]:
        """A chat has a new id. Its game, results, decks and outbox follow; its message ids do not."""
        Clubs(self._connection).move(Place(platform, old_chat).club, Place(platform, new_chat).club)
        in_old_chat = select(places).where(places.c.platform == platform, places.c.chat == old_chat)
        moved = list(map(_stored, self._connection.execute(in_old_chat.with_for_update()).all()))
        for old in moved:
            name = {"platform": platform, "chat": new_chat, "topic": old.place.topic}
            if newcomer := self._connection.execute(_LOCK, name).first():
                self._set_aside(newcomer)
            if old.record.community == old_chat:
                decided = self.community(old.place)
                decided.channels = [(new_chat, topic) for _, topic in decided.channels]
                self.save_community(msgspec.structs.replace(old.place, community=new_chat), decided)
                old.record.community = new_chat
                self.save(old)
            self._connection.execute(update(places).where(places.c.id == old.id).values(chat=new_chat))
            self._connection.execute(delete(posted).where(posted.c.place_id == old.id))
        return [self.get(old.id) for old in moved]

    def community(self, place: Place) -> CommunityRecord:
        record = self._connection.execute(_COMMUNITY, {"key": _community_key(place)}).scalar()
        return msgspec.json.decode(record, type=CommunityRecord) if record else CommunityRecord()

    def save_community(self, place: Place, record: CommunityRecord) -> None:
        key = _community_key(place)
        self._connection.execute(delete(communities).where(communities.c.key == key))
        self._connection.execute(insert(communities).values(key=key, record=msgspec.json.encode(record)))


def _community_key(place: Place) -> str:
    return f"{place.platform}:{place.community or place.chat}"
