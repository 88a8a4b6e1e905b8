"""Places that the bot makes itself, so that several games can run under one chat."""

from bot.chat import TERMINAL, Message
from bot.narration.language import Say
from bot.store.outbox import Outgoing
from bot.store.places import StoredPlace
from bot.tables.unit_of_work import UnitOfWork
from core.engine.phrase import phrase


def new_thread(work: UnitOfWork, parent_id: int, title: str) -> StoredPlace:
    """On a chat platform the outbox opens the real thread. At the terminal it is a table such as main-1."""
    places = work.tx.places
    parent = places.get(parent_id, lock=True)
    if parent.record.parent:
        parent = places.get(parent.record.parent, lock=True)
    if parent.place.platform != TERMINAL:
        return _marked(work, places.add_thread(parent, title))
    table = _marked(work, places.add_table(parent, title))
    words = phrase(
        "{title} has a table of its own. Open it with: fieldpost play --table {name}",
        title=title,
        name=table.place.chat,
    )
    work.send(parent, Outgoing(Message(text=Say(parent.record.language)(words))))
    return table


def _marked(work: UnitOfWork, place: StoredPlace) -> StoredPlace:
    place.record.made_by_bot = True
    work.tx.places.save(place)
    return place
