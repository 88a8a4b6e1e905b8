"""Opening the thread or topic of a place that the bot has made, before the first message for it."""

import contextlib
import logging

from msgspec.structs import replace

from bot.chat import Message, Person, Place
from bot.delivery.platform import Address, DeliveryFailed, NoThread, Platform, TryLater
from bot.narration.language import Say
from bot.service import Service
from bot.store.database import Transaction
from bot.store.outbox import Outgoing
from bot.store.places import StoredPlace
from core.engine.phrase import Phrase, phrase

log = logging.getLogger(__name__)


def address_of(tx: Transaction, stored: StoredPlace) -> Address:
    """A place without a thread of its own speaks through its parent."""
    shown = tx.places.get(stored.record.parent) if stored.record.parent else stored
    return Address(shown.place, Say(stored.record.language))


async def open_thread(
    service: Service, platform: Platform, stored: StoredPlace, parent: Address, *, tried_before: bool
) -> Address:
    """Gives where the place's messages go from now on. Raises TryLater or Moved."""
    transact, title = service.transactions.transact, stored.record.title
    try:
        await platform.pacer.turn(parent.place)
        topic = await _left_over(service, platform, parent.place, title) if tried_before else None
        topic = topic or await platform.open_thread(parent.place, title)
    except NoThread as refusal:
        log.info("Place %s gets no thread: %s", stored.id, refusal)
        notice = Message(text=parent.say(_played_here(title, refusal.remedy)))
        await transact(lambda tx: _stay_in_parent(tx, stored.id, notice))
        return parent
    if not await transact(lambda tx: tx.places.name_thread(stored.id, topic)):
        raise TryLater("another game has taken the thread")
    thread = replace(stored.place, topic=topic)
    for person in await transact(lambda tx: _players(tx, stored)):
        # The first mention brings him in too.
        with contextlib.suppress(DeliveryFailed):
            await platform.pacer.turn()
            await platform.add_to_thread(thread, person)
    return Address(thread, parent.say)


async def _left_over(service: Service, platform: Platform, parent: Place, title: str) -> str | None:
    """The thread of an earlier try whose answer never came, or whose process was killed."""
    for topic in await platform.empty_threads(parent, title):
        if await service.game_in(replace(parent, topic=topic)) is None:
            return topic
    return None


def _players(tx: Transaction, stored: StoredPlace) -> list[Person]:
    game = tx.games.lock(stored.game_id) if stored.game_id else None
    seated = {person.key: person for person in game.record.holders.values()} if game else {}
    return [person for person in seated.values() if person.platform == stored.place.platform]


def _stay_in_parent(tx: Transaction, place_id: int, notice: Message) -> None:
    stored = tx.places.get(place_id, lock=True)
    if stored.record.unopened and stored.record.parent:
        stored.record.unopened = False
        tx.places.save(stored)
        tx.outbox.add(stored.record.parent, stored.place.platform, Outgoing(notice))


def _played_here(title: str, remedy: Phrase) -> Phrase:
    return phrase(
        "{title} is played in this chat. Use the buttons under its messages, since typed commands "
        "do not reach it here. {remedy}",
        title=title,
        remedy=remedy,
    )
