"""Noticing that something has happened in any of many games, whichever process did it."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from bot.chat import Watch
from bot.store.schema import games, places


def changed(connection: Connection, watches: Collection[Watch]) -> set[Watch]:
    of_games = select(games.c.id, games.c.version).where(games.c.id.in_({each.game for each in watches}))
    of_places = select(places.c.id, places.c.game_id).where(places.c.id.in_({each.place for each in watches}))
    versions = {row.id: row.version for row in connection.execute(of_games)}
    standing = {row.id: row.game_id for row in connection.execute(of_places)}
    return {
        each
        for each in watches
        if (versions.get(each.game), standing.get(each.place)) != (each.version, each.game_in_place)
    }
