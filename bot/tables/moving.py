"""Following a chat that has got a new id."""

from functools import partial

from bot.tables.public_messages import lobby_message
from bot.tables.unit_of_work import UnitOfWork


def follow_chat(work: UnitOfWork, platform: str, old_chat: str, new_chat: str) -> None:
    """The old messages' buttons are dead, so each running game is shown again (TG-25)."""
    for place in work.tx.places.move(platform, old_chat, new_chat):
        table = work.table(place.game_id) if place.game_id else None
        if table is None or table.over:
            continue
        if not table.started or table.seating.empty:
            work.post(table, partial(lobby_message, table), "lobby", only=[place])
        if table.started:
            work.post_turn(table, only=[place])
