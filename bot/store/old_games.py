"""Removing finished games. Their results stay."""

import msgspec
from sqlalchemy import Connection, delete, func, select

from bot.store.places import Places
from bot.store.records import TableRecord
from bot.store.schema import games, metadata, places, posted
from bot.store.series import SeriesRows

# In one transaction, so that no chat waits long for it.
_LOOKED_AT = 100
_REMOVED = 3


def remove_some(connection: Connection, after: int, ended_before: float) -> tuple[int | None, int]:
    """Go on from a game's id. Gives the id to go on from, or None at the end, and how many were removed.

    The newest game always stays: a restored database counts its ids on from that one.
    """
    newest = connection.scalar(select(func.max(games.c.id))) or 0
    query = select(games.c.id, games.c.over, games.c.updated).where(games.c.id > after, games.c.id < newest)
    rows, removed = connection.execute(query.order_by(games.c.id).limit(_LOOKED_AT)).all(), 0
    for row in rows:
        if row.over and row.updated < ended_before:
            removed += _remove(connection, row.id)
        if removed == _REMOVED:
            return row.id, removed
    return rows[-1].id if rows else None, removed


def _remove(connection: Connection, game_id: int) -> bool:
    game = connection.execute(select(games.c.place_id, games.c.record).where(games.c.id == game_id)).first()
    if game is None:
        return False
    record = msgspec.json.decode(game.record, type=TableRecord)
    if record.series:
        series = SeriesRows(connection).get(record.series)
        if not series.over or series.record.running:
            return False
    stored_places = Places(connection)
    place_ids = sorted({game.place_id, *(each.id for each in stored_places.showing(game_id))})
    # Places before the game, as every command locks them.
    locked = [stored_places.get(place_id, lock=True) for place_id in place_ids]
    if not connection.scalar(select(games.c.id).where(games.c.id == game_id).with_for_update()):
        return False  # Another process was quicker.
    for place in locked:
        place.game_id = None if place.game_id == game_id else place.game_id
        place.record.games_removed += place.id == game.place_id
        if place.id == game.place_id and place.record.made_by_bot:
            # It is named after its players, and /forget finds it only through the game.
            place.record.title = record.title.get(place.record.language, "")
        stored_places.save(place)
    shown_in = posted.c.place_id.in_({*place_ids, *record.homes.values()})
    connection.execute(delete(posted).where(shown_in, posted.c.slot.endswith(f":{game_id}")))
    for table in reversed(metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.references(games) and table is not places:
                connection.execute(delete(table).where(key.parent == game_id))
    connection.execute(delete(games).where(games.c.id == game_id))
    return True
