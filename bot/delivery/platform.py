"""What the outbox loop needs of a platform, and the ways in which a platform can say no."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from bot.chat import Person, Place
from bot.delivery.pacing import Pacer
from bot.delivery.parts import Limits, Part
from bot.narration.language import Say
from core.engine.phrase import Phrase


class DeliveryFailed(Exception):
    pass


class TryLater(DeliveryFailed):
    """An outage, or a rate limit that names its delay."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Unreachable(DeliveryFailed):
    """The chat is gone, closed or forbidden. Trying again would only earn a ban (D-19)."""


class Rejected(DeliveryFailed):
    """The chat will not take this message, though it might take a plainer one."""


class NoThread(DeliveryFailed):
    """The chat has no threads, or the bot may not open one."""

    def __init__(self, reason: str, remedy: Phrase) -> None:
        super().__init__(reason)
        self.remedy = remedy


class MessageGone(DeliveryFailed):
    """The message can no longer be edited, but a new one may be posted."""


class Moved(DeliveryFailed):
    """The chat has a new id."""

    def __init__(self, chat: str) -> None:
        super().__init__(f"moved to {chat}")
        self.chat = chat


class BadToken(Exception):
    """The platform does not know the bot. The message tells the operator what to do."""


@dataclass(frozen=True)
class Address:
    place: Place
    say: Say


class Platform(Protocol):
    """Each call makes one attempt, and raises a DeliveryFailed if it fails or takes too long."""

    name: str
    limits: Limits
    pacer: Pacer

    async def private_place(self, person: Person) -> Place: ...

    async def post(self, to: Address, part: Part, *, nonce: str, silent: bool) -> str:
        """Returns the new message's id."""

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        """Pings nobody."""

    async def strip(self, to: Address, message_id: str) -> None:
        """Take the buttons off."""

    async def delete(self, to: Address, message_id: str) -> None: ...

    async def tell_speaker(self, to: Address, parts: Callable[[], Awaitable[list[Part]]]) -> bool:
        """The place has refused these parts. Tell whoever last spoke there. Returns whether he was told."""

    async def open_thread(self, parent: Place, title: str) -> str:
        """Returns the topic. Under a thread, the new one is its sibling. Any lasting refusal is NoThread."""

    async def empty_threads(self, parent: Place, title: str) -> list[str]:
        """The bot's own threads of that title in which nothing is written, if the platform can list them."""

    async def add_to_thread(self, thread: Place, person: Person) -> None: ...
