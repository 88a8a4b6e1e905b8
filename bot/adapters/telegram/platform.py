"""Messages from the outbox on their way to Telegram."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from cachetools import TTLCache
from telegram import Bot

from bot.adapters.telegram import PLATFORM, markup
from bot.adapters.telegram.keyboards import Keyboards, Rows
from bot.adapters.telegram.requests import private_place
from bot.adapters.telegram.sending import Sender, translated
from bot.chat import Person, Place
from bot.delivery.pacing import Pacer, Rate
from bot.delivery.parts import MAX_NAME, Part, clip
from bot.delivery.platform import Address, NoThread, Rejected, Unreachable
from core.engine.phrase import Phrase, phrase

# A little longer than Telegram's spans, since requests do not all take equally long to arrive (TG-13).
RATES = {"overall": Rate(30, 1.2), "group": Rate(20, 62), "private": Rate(20, 20)}
_SPEAKERS = 10_000
_SPEAKER_SECONDS = 15 * 60
_MAX_TOPIC_NAME = 128


def unposted(place: Place) -> Phrase:
    return phrase(
        "I could not post in {group}. Ask an admin to let me write there, or to reopen the topic. "
        "Nothing is lost: /map shows the game.",
        group=clip(place.title, MAX_NAME),
    )


class TelegramPlatform:
    name = PLATFORM
    limits = markup.LIMITS

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._sender = Sender(bot)
        self.pacer = Pacer(RATES["overall"], RATES["group"], RATES["private"])
        # Whoever last spoke in each group, until he is told that the bot cannot.
        self.speakers: TTLCache[str, Person] = TTLCache(_SPEAKERS, _SPEAKER_SECONDS)

    async def private_place(self, person: Person) -> Place:
        return private_place(person)

    async def post(self, to: Address, part: Part, *, nonce: str, silent: bool) -> str:
        """Telegram has no nonce, so a send that timed out may arrive twice (TG-15)."""
        return str(
            await self._sender.send(to.place, part, self._rows(to, part), pings=not silent, silent=silent)
        )

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        await self._sender.edit(to.place, int(message_id), part, self._rows(to, part))

    async def strip(self, to: Address, message_id: str) -> None:
        await self._sender.strip(to.place, int(message_id))

    async def delete(self, to: Address, message_id: str) -> None:
        await self._sender.delete(to.place, int(message_id))

    async def tell_speaker(
        self, to: Address, parts: Callable[[], Awaitable[list[Part]]] | None = None
    ) -> bool:
        """The message itself stays out of his private chat, where its buttons would mean something else."""
        speaker = self.speakers.get(to.place.chat)
        if speaker:
            await self._sender.send(private_place(speaker), Part(text=to.say(unposted(to.place))), [])
            self.speakers.pop(to.place.chat, None)
        return speaker is not None

    async def open_thread(self, parent: Place, title: str) -> str:
        if parent.private:
            raise NoThread("not a group", phrase("Only a group can have topics."))
        try:
            with translated():
                topic = await self._bot.create_forum_topic(int(parent.chat), clip(title, _MAX_TOPIC_NAME))
        except (Rejected, Unreachable) as refusal:
            remedy = phrase("For a topic, an admin can turn on Topics and let me manage them.")
            raise NoThread(str(refusal), remedy) from None
        return str(topic.message_thread_id)

    async def empty_threads(self, parent: Place, title: str) -> list[str]:
        """A bot cannot list topics, so a lost answer leaves an empty one behind."""
        return []

    async def add_to_thread(self, thread: Place, person: Person) -> None:
        """Everyone in a group is in all its topics."""

    async def close_thread(self, thread: Place) -> bool:
        """Whether it is gone. Without the right to delete messages it can only be closed."""
        with suppress(Rejected), translated():
            return await self._bot.delete_forum_topic(int(thread.chat), int(thread.topic))
        with translated():
            await self._bot.close_forum_topic(int(thread.chat), int(thread.topic))
        return False

    def _rows(self, to: Address, part: Part) -> Rows:
        return Keyboards(self._bot.username).posted(part, to.say, private=to.place.private)
