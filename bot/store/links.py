"""The places that games have stood in through a link."""

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from bot.store.places import StoredPlace
from bot.store.schema import links


def _is(game_id: int, place_id: int) -> ColumnElement[bool]:
    return (links.c.game_id == game_id) & (links.c.place_id == place_id)


class Links:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def has(self, game_id: int, place_id: int) -> bool:
        return self._connection.execute(select(links).where(_is(game_id, place_id))).first() is not None

    def add(self, game_id: int, place: StoredPlace) -> None:
        if not self.has(game_id, place.id):
            row = {"game_id": game_id, "place_id": place.id, "community": place.place.club}
            self._connection.execute(insert(links), row)

    def remove(self, game_id: int, place_id: int) -> None:
        self._connection.execute(delete(links).where(_is(game_id, place_id)))
