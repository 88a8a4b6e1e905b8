"""One transaction's work on tables. Closing it saves them, posts what others must see, and sets timers."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from bot.chat import TERMINAL, Button, Guard, Message, Person
from bot.narration.language import Say
from bot.store.database import Transaction
from bot.store.games import StoredGame
from bot.store.outbox import Outgoing
from bot.store.places import StoredPlace
from bot.tables.clocks import update_clocks
from bot.tables.public_messages import lobby_message, turn_message
from bot.tables.queues import run_queues
from bot.tables.results import record_end
from bot.tables.schedule import set_timers
from bot.tables.table import Table
from bot.tables.waits import update_waits
from core.engine.phrase import phrase

Compose = Callable[[Say], Message]


class UnitOfWork:
    def __init__(self, tx: Transaction, now: float, seed: int | None = None, board_url: str = "") -> None:
        self.tx = tx
        self.now = now
        self.seed = seed
        # Where the board page is served, if it is.
        self.board_url = board_url
        # A message was queued, or a timer is due at once.
        self.posted = False
        self.tables: dict[int, Table] = {}
        # The lobby's content when each table was loaded or last saved, to tell whether it needs an edit.
        self._lobbies: dict[int, bytes] = {}

    def new_key(self, occasion: str) -> bytes:
        if self.seed is None:
            return secrets.token_bytes(32)
        return hashlib.sha256(f"{self.seed}:{occasion}".encode()).digest()

    def table(self, game_id: int) -> Table | None:
        if game_id not in self.tables and (stored := self.tx.games.lock(game_id)):
            self.tables[game_id] = Table(self.tx, stored)
            self._lobbies[game_id] = _lobby_facts(self.tables[game_id])
        return self.tables.get(game_id)

    def add(self, stored: StoredGame) -> Table:
        """A game that this transaction has opened."""
        self.tables[stored.id] = Table(self.tx, stored)
        return self.tables[stored.id]

    def put_away(self, table: Table) -> None:
        """Save a table and let go of it, for work that passes over many."""
        self.save(self.tables.pop(table.id))

    def send(self, place: StoredPlace, outgoing: Outgoing) -> None:
        if not place.is_forgotten:
            self.tx.outbox.add(place.id, place.place.platform, outgoing)
            self.posted = True

    def post(
        self,
        table: Table,
        compose: Compose,
        slot: str = "",
        *,
        edit: bool = False,
        only: Sequence[StoredPlace] = (),
    ) -> None:
        """Post in each place where the table stands, in that place's language."""
        for place in only or self.tx.places.showing(table.id):
            message = compose(say := Say(place.record.language))
            if slot == "table" and self.board_url and place.place.platform != TERMINAL:
                board = Button(say(phrase("Open the board")), "/board", Guard(table.id))
                message = msgspec.structs.replace(message, buttons=(*message.buttons, board))
            self.send(place, Outgoing(message, slot=f"{slot}:{table.id}" if slot else "", edit=edit))

    def post_turn(
        self, table: Table, mentions: Sequence[Person] = (), only: Sequence[StoredPlace] = ()
    ) -> None:
        self.post(table, partial(turn_message, table, table.record.report_from, mentions), "table", only=only)

    def close(self, *, aloud: bool = False) -> None:
        """`aloud`: a panel now stands in the turn's message, and an edit would wipe it out."""
        for table in list(self.tables.values()):
            self.save(table, aloud=aloud)

    def save(self, table: Table, *, aloud: bool = False) -> None:
        """Store a table if it is new or differs from what is stored, and tell its chats what is new."""
        if table.id in self._lobbies and not table.differs:
            return
        for key in table.actors:
            table.seating.note_acceptance(key)
        if table.started:
            run_queues(table)
            table.seating.note_sides_seen()
            for seat, person in table.record.holders.items():
                if person.is_computer and seat not in table.record.standing:
                    orders = table.rules.standing_orders(table.game.state, seat)
                    table.record.standing[seat] = {o.name: o.for_computer for o in orders if o.for_computer}
        if table.started and not table.over:
            update_clocks(table, self.now)
        if table.over and not table.was_over:
            record_end(table, self.now)
        if not table.was_over:
            self._announce(table, aloud)
            if table.over:
                self._take_buttons_off(table)
        self.posted |= set_timers(table, self.now)
        for heir in filter(None, set(table.record.offered.values())):
            self.tx.games.add_player(table.id, heir)  # So that /forget finds the offer.
        self.tx.games.save(table.stored, self.now)
        table.mark_as_saved()
        self._lobbies[table.id] = _lobby_facts(table)

    def _take_buttons_off(self, table: Table) -> None:
        """Reminders, warnings, offers and proposals ask for what can no longer be done."""
        for place in self.tx.places.showing(table.id):
            for slot in self.tx.outbox.filled_slots(place.id, table.id):
                if slot.partition(":")[0] not in ("table", "lobby"):
                    self.send(place, Outgoing(Message(), slot=slot, strip=True))

    def _announce(self, table: Table, aloud: bool) -> None:
        before = self._lobbies.get(table.id)
        lobby_changed = before != _lobby_facts(table)
        if lobby_changed:
            self.post(table, partial(lobby_message, table), "lobby", edit=before is not None)
        if not table.started:
            return
        record = table.record
        were_awaited = set(record.waits)
        news = table.over or table.reset or table.game.turn != record.posted_turn
        to_ping = update_waits(table, self.now)
        aware = {*table.actors, *(person.key for person in to_ping)}
        alerted = table.seating.holders(sorted(table.alerted))
        to_ping += [person for person in alerted if not (person.is_computer or person.key in aware)]
        if table.over:
            to_ping = [person for person in table.seating.humans() if person.key not in table.actors]
        elif not (record.waits or to_ping) and table.was_started:
            return  # Only the computer is awaited: its moves join the next table.
        if news or to_ping:
            record.report_from = record.reported
            self.post_turn(table, to_ping)
        elif (were_awaited != set(record.waits) or lobby_changed) and not (
            aloud and table.actors & set(record.waits)
        ):
            self.post(table, partial(turn_message, table, record.report_from, ()), "table", edit=True)
        else:
            return
        record.posted_turn = table.game.turn
        record.reported = record.undoable[0] - 1 if record.undoable else record.entries
        if table.seating.cooperative:
            record.reported = record.entries


def _lobby_facts(table: Table) -> bytes:
    record = table.record
    seats = {seat: person.key for seat, person in record.holders.items()}
    closed_early = table.over and (not table.started or bool(table.seating.empty or record.unaccepted))
    terms = record.choices, record.turn_limit_hours, record.unaccepted
    return msgspec.json.encode((seats, terms, table.started, closed_early))
