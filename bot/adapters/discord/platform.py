"""Posting and editing in Discord channels, always by id, so that nothing depends on a cache (D-1, D-17)."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Final

import aiohttp
import discord

from bot.adapters.discord import PLATFORM, markup
from bot.adapters.discord.rate_limits import LONGEST_RATE_LIMIT
from bot.adapters.discord.speakers import Speakers
from bot.chat import Person, Place
from bot.delivery.pacing import Pacer, Rate
from bot.delivery.parts import Part, clip
from bot.delivery.platform import (
    Address,
    DeliveryFailed,
    MessageGone,
    NoThread,
    Rejected,
    TryLater,
    Unreachable,
)
from core.engine.phrase import phrase

_MAX_THREAD_NAME = 100
_WEEK_IN_MINUTES: Final = 10080
FORUMS = (discord.ChannelType.forum.value, discord.ChannelType.media.value)
# discord.py would wait five minutes for an answer that never comes.
_REQUEST_SECONDS = LONGEST_RATE_LIMIT + 5
_FAILURES: dict[int, type[DeliveryFailed]] = {
    10003: Unreachable,  # unknown channel
    10008: MessageGone,  # unknown message
    10013: Unreachable,  # unknown user
    30046: MessageGone,  # too many edits of old messages
    40003: TryLater,  # opening direct messages too fast
    50001: Unreachable,  # missing access
    50007: Unreachable,  # direct messages closed
    50083: MessageGone,  # archived thread, which a new message reopens
    50278: Unreachable,  # no server in common
    160005: Unreachable,  # locked thread
}


class DiscordPlatform:
    name = PLATFORM
    limits = markup.LIMITS

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.speakers = Speakers()
        # Discord allows 50 a second. The library keeps to each channel's limit, by its headers (D-19).
        # Requests that are held up by a quarter of a second still keep within the limit.
        self.pacer = Pacer(overall=Rate(most=5, seconds=0.125))

    async def private_place(self, person: Person) -> Place:
        async with self._request():
            channel = await self._client.create_dm(discord.Object(int(person.id)))
        return Place(PLATFORM, str(channel.id), private=True)

    async def post(self, to: Address, part: Part, *, nonce: str, silent: bool) -> str:
        if (speaker := self.speakers.last_in(to.place)) and speaker.bot_is_absent:
            raise Unreachable("the bot is not in this place")
        async with self._request():
            message = await self._channel(to).send(
                markup.content(part),
                files=markup.files(part),
                view=markup.view(part),
                allowed_mentions=discord.AllowedMentions.none() if silent else markup.pings(part),
                nonce=nonce,
                silent=silent,
                suppress_embeds=True,
            )
        return str(message.id)

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        async with self._request():
            await self._message(to, message_id).edit(
                content=markup.content(part),
                attachments=markup.files(part),
                view=markup.view(part),
                allowed_mentions=discord.AllowedMentions.none(),
            )

    async def strip(self, to: Address, message_id: str) -> None:
        async with self._request():
            await self._message(to, message_id).edit(view=None)

    async def delete(self, to: Address, message_id: str) -> None:
        async with self._request():
            await self._message(to, message_id).delete()

    async def tell_speaker(self, to: Address, parts: Callable[[], Awaitable[list[Part]]]) -> bool:
        if speaker := self.speakers.last_in(to.place):
            shown = await parts()
            async with self._request():
                await speaker.show(shown, to.say)
        return speaker is not None

    async def open_thread(self, parent: Place, title: str) -> str:
        if not parent.community:
            raise NoThread("not a server", phrase("Only a server's channels have threads."))
        http, name = self._client.http, clip(title, _MAX_THREAD_NAME)
        remedy = phrase("For a thread, ask an admin to give me View Channel and Create Public Threads.")
        try:
            async with self._request():
                kind = (await http.get_channel(parent.chat))["type"]
            await self.pacer.turn()
            if kind in FORUMS:
                remedy = phrase(
                    "For a new post, ask an admin to let me create posts, and not to require tags."
                )
                return await self._open_post(parent, name)
            if kind not in (discord.ChannelType.text.value, discord.ChannelType.news.value):
                raise NoThread("not a text channel", phrase("This kind of channel has no threads."))
            async with self._request():
                thread = await http.start_thread_without_message(
                    parent.chat,
                    name=name,
                    auto_archive_duration=_WEEK_IN_MINUTES,
                    type=10 if kind == discord.ChannelType.news.value else 11,
                )
        except (Rejected, Unreachable) as refusal:
            raise NoThread(str(refusal), remedy) from None
        return str(thread["id"])

    async def _open_post(self, forum: Place, name: str) -> str:
        """A forum's post comes with its first message (D-25)."""
        first = discord.http.handle_message_parameters(
            markup.escape(name),
            allowed_mentions=discord.AllowedMentions.none(),
            channel_payload={"name": name, "auto_archive_duration": _WEEK_IN_MINUTES},
        )
        async with self._request():
            return str((await self._client.http.start_thread_in_forum(forum.chat, params=first))["id"])

    async def empty_threads(self, parent: Place, title: str) -> list[str]:
        if not (parent.community and self._client.user):
            return []
        wanted = (parent.chat, clip(title, _MAX_THREAD_NAME), str(self._client.user.id), 0)
        with suppress(Rejected, Unreachable):
            async with self._request():
                active = await self._client.http.get_active_threads(parent.community)
            return [
                str(each["id"])
                for each in active["threads"]
                if (each["parent_id"], each["name"], each["owner_id"], each["message_count"]) == wanted
            ]
        return []

    async def add_to_thread(self, thread: Place, person: Person) -> None:
        async with self._request():
            await self._client.http.add_user_to_thread(thread.topic, person.id)

    async def close_thread(self, thread: Place) -> bool:
        """Whether it is gone. Without Manage Threads it can only be archived."""
        with suppress(Rejected):
            async with self._request():
                await self._client.http.delete_channel(thread.topic)
            return True
        async with self._request():
            await self._client.http.edit_channel(thread.topic, archived=True)
        return False

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                yield
        except discord.RateLimited as error:
            raise TryLater("rate limited", error.retry_after) from None
        except discord.HTTPException as error:
            passing = error.status in (401, 408, 429) or error.status >= 500
            failure = TryLater if passing else _FAILURES.get(error.code, Rejected)
            raise failure(f"Discord answered {error.status}, code {error.code}") from None
        except TimeoutError:
            # Interrupted while it sits out a global rate limit, discord.py would never send anything again.
            self._client.http._global_over.set()
            raise TryLater("timed out") from None
        except (OSError, aiohttp.ClientError) as error:
            raise TryLater(f"Discord cannot be reached ({type(error).__name__})") from None

    def _channel(self, to: Address) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(to.place.topic or to.place.chat))

    def _message(self, to: Address, message_id: str) -> discord.PartialMessage:
        return self._channel(to).get_partial_message(int(message_id))
