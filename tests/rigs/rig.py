"""What every rig offers: rooms, people who type and press, and a record of all that was shown."""

import asyncio
import contextlib
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from aiohttp import web

from tests.rigs.faults import Faults
from tests.rigs.speed import SPEED
from tests.rigs.windows import Windows


@dataclass(frozen=True)
class Key:
    label: str
    data: str = ""
    url: str = ""
    style: str = field(default="", compare=False)
    # The id of the select menu that it is an option of.
    menu: str = field(default="", compare=False)
    # The address of the Mini App that it opens.
    app: str = ""


@dataclass
class Shown:
    """A message as people see it."""

    id: int
    chat: str
    # The one person who can see it, or None if it is public.
    viewer: str | None
    text: str = ""
    keys: list[Key] = field(default_factory=list)
    attachment: bytes | None = None
    # "photo", "animation" or "document" on Telegram, and the file's name on Discord.
    attachment_kind: str = ""
    pings: list[str] = field(default_factory=list)
    topic: str = ""
    ephemeral: bool = False
    edits: int = 0
    deleted: bool = False

    @property
    def labels(self):
        return [key.label for key in self.keys]

    def key(self, start):
        found = next((key for key in self.keys if key.label.startswith(start)), None)
        assert found, f"no button {start!r} among {self.labels} under {self.text!r}"
        return found

    @property
    def everything(self):
        """All that a reader could extract: words, button data, and the attachment's bytes."""
        keys = " ".join(f"{key.label} {key.data} {key.url} {key.app}" for key in self.keys)
        return f"{self.text}\n{keys}\n{(self.attachment or b'').decode(errors='ignore')}"


class Rig(ABC):
    def __init__(self):
        self.faults = Faults()
        # What the real platform would have refused. A test fails if any is left.
        self.violations = []
        self.chats = defaultdict(list)
        # Every state that any message has ever had.
        self.history = []
        self.popups = defaultdict(list)
        # By route or method. "429" counts those that broke a rate limit.
        self.calls = Counter()
        self.speed = SPEED
        self.windows = Windows()
        # How long to wait for a bot in another process, which may have been killed.
        self.patience = 10.0
        # Set for a bot in this process: waits until it has nothing left to do.
        self.settle = None
        self._changed = asyncio.Event()

    @abstractmethod
    def new_room(self):
        """Returns the id of a new channel or group."""

    @abstractmethod
    async def command(self, name, room, command, /, **options):
        """Send a command with its options by name, and wait for the answer. A file is (name, bytes)."""

    @abstractmethod
    async def press(self, name, message, key):
        """Press a button, follow it if it is a link, and wait for the answer."""

    @abstractmethod
    def private(self, name, room):
        """The messages that only this person sees, oldest first."""

    def public(self, room):
        return [each for each in self.chats[room] if each.viewer is None and not each.deleted]

    def record(self, message):
        if not message.edits:
            self.chats[message.chat].append(message)
        self.history.append(replace(message))
        self.pulse()

    def pulse(self):
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, condition, seconds=None):
        """Wait for a condition on the rig's state, and return whether it came true."""
        deadline = time.monotonic() + (seconds or self.patience)
        while not condition() and time.monotonic() < deadline:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0.05):
                    await self._changed.wait()
        return bool(condition())


class Server(Rig):
    """A rig that a real client library reaches over loopback, from this process or another."""

    url = ""
    # An SSLContext, to serve HTTPS.
    tls = None

    @abstractmethod
    def routes(self): ...

    @property
    @abstractmethod
    def environment(self):
        """The settings that point a bot at this server."""

    @property
    @abstractmethod
    def connected(self):
        """Whether a bot is listening."""

    async def __aenter__(self):
        application = web.Application(client_max_size=60 * 2**20)
        application.add_routes(self.routes())
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=0.05, handler_cancellation=True
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self.tls).start()
        self.url = f"{'https' if self.tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
