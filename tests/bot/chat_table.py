"""A group chat in miniature: it drives the service as an adapter would, and checks every message's limits."""

import re
import shutil
import tempfile
import weakref
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
from sqlalchemy import delete, select

from bot.chat import (
    MAX_ALERT,
    MAX_ANSWERS,
    MAX_NAVIGATION,
    MAX_TOKEN_BYTES,
    TERMINAL,
    File,
    Message,
    Person,
    Place,
    Request,
)
from bot.service import Service
from bot.store.database import Database
from bot.store.outbox import Outgoing
from bot.store.schema import faults, outbox
from bot.tables.unit_of_work import UnitOfWork

HOUR = 3600
# Midnight UTC on Monday, 4 January 2027.
MONDAY = 1_799_020_800.0

_SCRATCH = tempfile.TemporaryDirectory(prefix="fieldpost-tests-")


@cache
def _empty_database():
    path = Path(_SCRATCH.name) / "empty.db"
    Database.open(path).close()
    return path


def fresh_database():
    """The path of a migrated SQLite file, made by copying."""
    return shutil.copy(_empty_database(), Path(tempfile.mkdtemp(dir=_SCRATCH.name)) / "chat.db")


def buttons_of(message):
    return [*message.buttons, *message.navigation]


def commands_of(message):
    return [button.command for button in buttons_of(message)]


def tells(text, *facts):
    """Whether one line has these names and numbers, whole and in this order, whatever the words between."""
    return bool(re.search(".*".join(rf"(?<!\w){re.escape(str(fact))}(?!\w)" for fact in facts), text))


def check_limits(message):
    assert len(message.buttons) <= MAX_ANSWERS and len(message.navigation) <= MAX_NAVIGATION
    assert len(message.alert) <= MAX_ALERT
    for button in buttons_of(message):
        assert button.label and len(button.token.encode()) <= MAX_TOKEN_BYTES, button


@dataclass
class Sent:
    place: Place
    outgoing: Outgoing
    at: float


class Chat:
    """`public` holds the new public messages, and `sent` every message, edits and private ones too."""

    def __init__(self, database_url=None, seed=1, place=None):
        self.url = database_url or fresh_database()
        self.seed = seed
        self.now = MONDAY
        self.place = place or Place(TERMINAL, "table")
        self.sent = []
        self.public = []
        self.last = None
        self.faults_expected = False
        self._panels = {}
        self._open()

    def _open(self):
        self.database = Database.open(self.url)
        self.service = Service(self.database, seed=self.seed, clock=lambda: self.now)
        self.close = weakref.finalize(self, self.database.close)

    def restart(self):
        self.close()
        self._open()

    def person(self, name, place=None):
        return Person((place or self.place).platform, name, name, handle=name)

    def send(self, name, text, *, file=None, place=None, **request):
        """Type a command. `file` is an upload's text or bytes."""
        if file is not None:
            request["upload"] = File("upload", file.encode() if isinstance(file, str) else file)
        place = place or self.place
        self.last = reply = self.service.handle(
            Request(person=self.person(name, place), place=place, text=text, **request)
        )
        for message in reply.messages:
            check_limits(message)
        if reply.messages:
            self._panels[name] = reply.messages[0]
        if reply.posted:
            self.collect()
        if not reply.ok:
            self._no_fault()
        return reply

    def do(self, name, text, **request):
        """Type a command that must be accepted."""
        reply = self.send(name, text, **request)
        assert reply.ok, f"{text}: {reply.messages[0].text}"
        return reply

    def refused(self, name, text, *, because=None, **request):
        """Type a command that must be refused without a word in public, and give the reason.

        `because` is the id that the refusal must have.
        """
        before = len(self.sent)
        reply = self.send(name, text, **request)
        assert not reply.ok, f"{text} was accepted"
        assert because in (None, reply.refusal), f"{text} was refused as {reply.refusal}, not {because}"
        assert len(self.sent) == before
        return reply.messages[0].text

    def panel(self, name):
        """The last answer that this person got."""
        return self._panels[name]

    def button(self, name, label):
        """The button whose label or command begins so, on his last answer or else in public."""
        public = [sent.outgoing.message for sent in reversed(self.sent) if sent.outgoing.to is None]
        for message in (self._panels.get(name, Message()), *public):
            for button in buttons_of(message):
                if button.label.startswith(label) or button.command.startswith(label):
                    return button
        raise AssertionError(f"{name} sees no button {label!r}")

    def press(self, name, button, **request):
        button = self.button(name, button) if isinstance(button, str) else button
        return self.send(name, button.token, pressed=True, **request)

    def wait(self, hours=0.0):
        """Let time pass a quarter of an hour at a time, running what falls due. With no time, just that."""
        end = self.now + hours * HOUR
        while True:
            if self.service.run_due():
                self.collect()
                self._no_fault()
            if self.now >= end:
                return
            self.now = min(end, self.now + HOUR / 4)

    def collect(self):
        def take(tx):
            rows = tx.connection.execute(select(outbox).order_by(outbox.c.id)).all()
            tx.connection.execute(delete(outbox).where(outbox.c.id.in_([row.id for row in rows])))
            return [(tx.places.get(row.place_id).place, row.letter) for row in rows]

        for place, stored in self.database.run(take):
            outgoing = msgspec.msgpack.decode(stored, type=Outgoing)
            check_limits(outgoing.message)
            self.sent.append(Sent(place, outgoing, self.now))
            if outgoing.to is None:
                assert not outgoing.message.secret
                if not outgoing.edit:
                    self.public.append(outgoing.message)

    @property
    def game(self):
        """The terminal's `game` object."""
        return self.service.public_state(self.place)

    def table(self):
        """The stored table, to look at its record and state."""

        def load(tx):
            return UnitOfWork(tx, self.now).table(tx.places.enter(self.place, "en").game_id)

        return self.database.run(load)

    def _no_fault(self):
        if not self.faults_expected:
            fault = self.database.run(lambda tx: tx.connection.scalar(select(faults.c.traceback)))
            assert fault is None, fault
