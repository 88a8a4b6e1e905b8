"""Messages for other people, written in the same transaction as the change that they tell of."""

import secrets

import msgspec
from msgspec import Struct, field
from sqlalchemy import Connection, insert, select

from bot.chat import Message, Person
from bot.store.schema import outbox, posted

_INSERT = insert(outbox)


class Outgoing(Struct, frozen=True, omit_defaults=True):
    message: Message
    # Sent to this person alone instead of the place. If his private chat is closed, it is dropped.
    to: Person | None = None
    # A new message in a slot takes the buttons off the one before it.
    slot: str = ""
    # Edit the slot's message instead, silently; if that is gone, post anew.
    edit: bool = False
    # With `edit`: post anew and delete the old one, so that no button changes its meaning under a thumb.
    anew: bool = False
    # Send nothing, and only take the buttons off the slot's message.
    strip: bool = False
    # Lets Discord drop a second send of the same message. Row ids repeat after a restore; this does not.
    nonce: str = field(default_factory=lambda: secrets.token_hex(12))


class Outbox:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # By this transaction, each with its place.
        self.added: list[tuple[int, Outgoing]] = []

    def add(self, place_id: int, platform: str, outgoing: Outgoing) -> None:
        row = {"platform": platform, "place_id": place_id, "attempts": 0, "not_before": 0.0}
        self._connection.execute(_INSERT, {**row, "letter": msgspec.msgpack.encode(outgoing)})
        self.added.append((place_id, outgoing))

    def filled_slots(self, place_id: int, game_id: int) -> list[str]:
        """Those of a game in which a message has been posted there."""
        of_game = posted.c.place_id == place_id, posted.c.slot.endswith(f":{game_id}")
        return sorted(self._connection.scalars(select(posted.c.slot).where(*of_game)))
