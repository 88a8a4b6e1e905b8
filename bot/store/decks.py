"""The decks that each place keeps, apart from any game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from bot.chat import File, Person
from bot.store.schema import deck_files, deck_pictures, deck_players, deck_steps, decks, tabletops
from core.cards.designs import Design
from core.cards.piles import Piles, Step
from core.fof.charts.phases import Section
from core.fof.charts.terms import MissionType

# A file waits so many seconds for its sender's answers, and so many of his may wait in one place.
_LONGEST_WAIT = 24 * 3600
_MOST_WAITING = 5


class DeckState(Struct, omit_defaults=True):
    piles: Piles
    # Piles and steps name people only by their place in this list.
    people: list[Person] = []
    owner: int | None = None
    # Rises with each reset, which brings a new key and an empty history.
    round: int = 1
    steps: int = 0
    hash_published: bool = False
    seeded: bool = False
    # For a deck cut from a picture: how many cards stood side by side.
    columns: int = 0


class Bookmark(Struct):
    """Where a group stands in the Fields of Fire sequence of play."""

    mission_type: MissionType
    turn: int
    section: Section


class Tabletop(Struct, omit_defaults=True):
    last_deck: str = ""
    rolls: int = 0
    bookmark: Bookmark | None = None


class WaitingFile(Struct, frozen=True):
    """An upload that is no deck until its sender has said how to read it."""

    token: str
    title: str
    file: File


@dataclass
class StoredDeck:
    id: int
    place_id: int
    name: str
    # A built-in deck has neither title nor designs here.
    title: str
    designs: tuple[Design, ...]
    key: bytes
    state: DeckState


class Decks:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def tabletop(self, place_id: int) -> Tabletop:
        stored = self._connection.scalar(select(tabletops.c.record).where(tabletops.c.place_id == place_id))
        return msgspec.json.decode(stored, type=Tabletop) if stored else Tabletop()

    def save_tabletop(self, place_id: int, tabletop: Tabletop) -> None:
        self._connection.execute(delete(tabletops).where(tabletops.c.place_id == place_id))
        row = {"place_id": place_id, "record": msgspec.json.encode(tabletop)}
        self._connection.execute(insert(tabletops), row)

    def uploaded(self, place_id: int) -> dict[str, str]:
        """The titles of the place's own decks, by name."""
        query = select(decks.c.name, decks.c.title).where(decks.c.place_id == place_id, decks.c.title != "")
        return {row.name: row.title for row in self._connection.execute(query.order_by(decks.c.id))}

    def named(self, place_id: int, name: str) -> StoredDeck | None:
        return next(iter(self._locked(decks.c.place_id == place_id, decks.c.name == name)), None)

    def numbered(self, deck_id: int) -> StoredDeck | None:
        return next(iter(self._locked(decks.c.id == deck_id)), None)

    def of_person(self, person: Person, place_id: int) -> list[StoredDeck]:
        used = decks.c.id.in_(select(deck_players.c.deck_id).where(deck_players.c.person == person.key))
        return self._locked(used, decks.c.place_id == place_id)

    def one_of_person(self, person: Person) -> StoredDeck | None:
        used = select(deck_players.c.deck_id).where(deck_players.c.person == person.key).limit(1)
        return next(iter(self._locked(decks.c.id.in_(used))), None)

    def add(
        self, place_id: int, name: str, title: str, designs: tuple[Design, ...], key: bytes, state: DeckState
    ) -> StoredDeck:
        row = {
            "place_id": place_id,
            "name": name,
            "title": title,
            "designs": msgspec.json.encode(designs),
            "key": key,
            "state": msgspec.json.encode(state),
        }
        deck_id = self._connection.execute(insert(decks).returning(decks.c.id), row).scalar_one()
        return StoredDeck(deck_id, place_id, name, title, designs, key, state)

    def save(self, deck: StoredDeck) -> None:
        changed = {"key": deck.key, "state": msgspec.json.encode(deck.state)}
        self._connection.execute(update(decks).where(decks.c.id == deck.id).values(changed))

    def delete(self, deck: StoredDeck) -> None:
        for table in (deck_steps, deck_pictures, deck_players):
            self._connection.execute(delete(table).where(table.c.deck_id == deck.id))
        self._connection.execute(delete(decks).where(decks.c.id == deck.id))

    def add_player(self, deck: StoredDeck, person: Person) -> None:
        self._connection.execute(insert(deck_players), {"person": person.key, "deck_id": deck.id})

    def remove_player(self, deck: StoredDeck, person: Person) -> None:
        self._connection.execute(
            delete(deck_players).where(deck_players.c.person == person.key, deck_players.c.deck_id == deck.id)
        )

    def add_step(self, deck: StoredDeck, step: Step) -> None:
        deck.state.steps += 1
        row = {"deck_id": deck.id, "number": deck.state.steps, "step": msgspec.json.encode(step)}
        self._connection.execute(insert(deck_steps), row)

    def steps(self, deck: StoredDeck, after: int = 0, most: int | None = None) -> list[Step]:
        query = select(deck_steps.c.step).where(deck_steps.c.deck_id == deck.id, deck_steps.c.number > after)
        rows = self._connection.scalars(query.order_by(deck_steps.c.number).limit(most))
        return [msgspec.json.decode(step, type=Step) for step in rows]

    def clear_steps(self, deck: StoredDeck) -> None:
        deck.state.steps = 0
        self._connection.execute(delete(deck_steps).where(deck_steps.c.deck_id == deck.id))

    def add_pictures(self, deck: StoredDeck, pictures: Sequence[bytes]) -> None:
        rows = [{"deck_id": deck.id, "card": card, "jpeg": jpeg} for card, jpeg in enumerate(pictures, 1)]
        self._connection.execute(insert(deck_pictures), rows)

    def pictures(self, deck: StoredDeck, cards: Iterable[int]) -> dict[int, bytes]:
        query = select(deck_pictures.c.card, deck_pictures.c.jpeg).where(
            deck_pictures.c.deck_id == deck.id, deck_pictures.c.card.in_(set(cards))
        )
        return {card: bytes(jpeg) for card, jpeg in self._connection.execute(query)}

    def keep_file(self, place_id: int, sender: Person, waiting: WaitingFile, now: float) -> None:
        his, sent = _sent_by(place_id, sender), deck_files.c.sent
        self._connection.execute(delete(deck_files).where(sent < now - _LONGEST_WAIT))
        self.drop_file(place_id, sender, waiting.token)
        older = select(deck_files.c.token).where(his).order_by(sent.desc()).offset(_MOST_WAITING - 1)
        self._connection.execute(delete(deck_files).where(his, deck_files.c.token.in_(older)))
        row = {"place_id": place_id, "person": sender.key, "token": waiting.token, "sent": now}
        self._connection.execute(insert(deck_files), row | {"record": msgspec.msgpack.encode(waiting)})

    def waiting_file(self, place_id: int, sender: Person, token: str, now: float) -> WaitingFile | None:
        query = select(deck_files.c.record).where(
            _sent_by(place_id, sender), deck_files.c.token == token, deck_files.c.sent >= now - _LONGEST_WAIT
        )
        stored = self._connection.scalar(query)
        return msgspec.msgpack.decode(stored, type=WaitingFile) if stored else None

    def drop_file(self, place_id: int, sender: Person, token: str) -> None:
        self._connection.execute(
            delete(deck_files).where(_sent_by(place_id, sender), deck_files.c.token == token)
        )

    def _locked(self, *conditions: ColumnElement[bool]) -> list[StoredDeck]:
        """The place's lock is not enough: a hand can be played from a private chat."""
        query = select(decks).where(*conditions).order_by(decks.c.id).with_for_update()
        return [
            StoredDeck(
                row.id,
                row.place_id,
                row.name,
                row.title,
                msgspec.json.decode(row.designs, type=tuple[Design, ...]),
                row.key,
                msgspec.json.decode(row.state, type=DeckState),
            )
            for row in self._connection.execute(query)
        ]


def _sent_by(place_id: int, sender: Person) -> ColumnElement[bool]:
    return (deck_files.c.place_id == place_id) & (deck_files.c.person == sender.key)
