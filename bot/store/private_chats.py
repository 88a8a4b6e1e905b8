"""Forgetting a private chat. Its id tells whose it is: on Telegram it is the person's own."""

import secrets

from sqlalchemy import Connection, delete, select, update

from bot.chat import Place
from bot.store.places import FORGOTTEN_CHAT, Places
from bot.store.schema import (
    challenges,
    communities,
    deck_files,
    deck_pictures,
    deck_players,
    deck_steps,
    decks,
    links,
    outbox,
    places,
    scenarios,
    tabletops,
)


def forget_chat(connection: Connection, platform: str, chat: str) -> None:
    """What served only that chat is deleted. Its games, which others may share, stay under a random id."""
    in_chat = select(places.c.id).where(places.c.platform == platform, places.c.chat == chat)
    store, ids = Places(connection), connection.scalars(in_chat).all()
    if not ids or chat.startswith(FORGOTTEN_CHAT) or not store.get(ids[0]).record.private:
        return
    store.move(platform, chat, f"{FORGOTTEN_CHAT}{secrets.token_hex(8)}")
    connection.execute(update(places).where(places.c.id.in_(ids)).values(game_id=None))
    connection.execute(delete(communities).where(communities.c.key == Place(platform, chat).chat_key))
    its_decks = select(decks.c.id).where(decks.c.place_id.in_(ids))
    for table in (deck_steps, deck_pictures, deck_players):
        connection.execute(delete(table).where(table.c.deck_id.in_(its_decks)))
    for table in (decks, deck_files, tabletops, scenarios, challenges, links, outbox):
        connection.execute(delete(table).where(table.c.place_id.in_(ids)))
