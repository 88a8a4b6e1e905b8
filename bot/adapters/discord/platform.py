"""Posting and editing in Discord channels, always by id, so that nothing depends on a cache (D-1, D-17)."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.adapters.discord import PLATFORM, markup
from bot.chat import Person, Place
from bot.delivery.pacing import Pacer, Rate
from bot.delivery.parts import Part
from bot.delivery.platform import Address, DeliveryFailed, MessageGone, Rejected, TryLater, Unreachable

# discord.py sits out shorter rate limits itself, and allows no lower figure.
LONGEST_RATE_LIMIT = 30.0
# It would wait five minutes for an answer that never comes.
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
        # discord.py itself keeps to each channel's limit, which Discord states in its headers (D-19).
        self.pacer = Pacer(overall=Rate(burst=25, seconds=0.6))

    async def private_place(self, person: Person) -> Place:
        async with self._request():
            channel = await self._client.create_dm(discord.Object(int(person.id)))
        return Place(PLATFORM, str(channel.id), private=True)

    async def post(self, to: Address, part: Part, *, nonce: str, silent: bool) -> str:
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
