"""The connection to Discord, from logging in to closing."""

import asyncio
import logging
import ssl
from functools import cache
from typing import Any

import aiohttp
import certifi
import discord
import yarl

from bot.adapters.discord import PLATFORM, slash
from bot.adapters.discord.interactions import Interactions
from bot.adapters.discord.permissions import invitation
from bot.adapters.discord.platform import DiscordPlatform
from bot.adapters.discord.rate_limits import LONGEST_RATE_LIMIT, leave_long_windows_to_discord
from bot.adapters.discord.requests import person_of, server_locale
from bot.adapters.tasks import alongside, finish
from bot.chat import Place, Request
from bot.commands.registry import COMMANDS
from bot.delivery.outbox_loop import OutboxLoop
from bot.delivery.platform import BadToken
from bot.service import Service
from bot.settings import Settings

log = logging.getLogger(__name__)

BAD_TOKEN = (
    "Discord does not accept DISCORD_TOKEN. Press Reset Token on the Bot page of the developer portal, "
    "and put the new token in .env."
)
_CLOSED_FOR_BAD_TOKEN = 4004
_CLOSED_FOR_SHARDS = (4010, 4011)
_SPARE_LOGINS = 50


def login_delay(total: int, remaining: int, seconds_to_reset: float, shards: int) -> float:
    """Discord resets the token of a bot that uses up a day's logins (D-20).

    Once half are gone, the rest are spread over the day. Discord keeps the count, so this holds across
    crashes and processes.
    """
    if remaining > total / 2:
        return 0
    return seconds_to_reset / max(1, (remaining - _SPARE_LOGINS) // shards)


def api_base(url: str) -> str:
    base = url.rstrip("/")
    if not yarl.URL(base).path.strip("/"):
        base += "/api"
    return f"{base}/v10" if base.endswith("/api") else base


class DiscordBot:
    def __init__(self, settings: Settings, service: Service) -> None:
        self._settings = settings
        self._service = service
        self._answering: set[asyncio.Task[object]] = set()
        self.client = client_of(settings)
        self.client.event(self.on_interaction)
        self.client.event(self.on_guild_join)
        platform = DiscordPlatform(self.client)
        self._interactions = Interactions(service, platform)
        self.outbox_loop = OutboxLoop(service, platform)

    async def run(self) -> None:
        """Serve until cancelled. Raises BadToken, or whatever ended the connection."""
        try:
            async with self.client:
                await log_in(self.client, self._settings)
                await find_gateway(self.client, self._settings)
                await self.publish_commands()
                link = invitation(self.client.application_id or 0)
                log.info("Discord: logged in as %s. Add the bot to a server with %s", self.client.user, link)
                async with alongside(self.outbox_loop.run()):
                    await self._listen()
        except discord.LoginFailure:
            raise BadToken(BAD_TOKEN) from None
        except discord.ConnectionClosed as closed:
            if closed.code == _CLOSED_FOR_BAD_TOKEN:
                raise BadToken(BAD_TOKEN) from None
            if closed.code in _CLOSED_FOR_SHARDS:
                log.error("Discord refuses these shards. Check DISCORD_SHARD_COUNT and DISCORD_SHARD_IDS.")
            raise

    @property
    def is_connected(self) -> bool:
        if isinstance(self.client, discord.AutoShardedClient):
            open_shards = [shard for shard in self.client.shards.values() if not shard.is_closed()]
            return len(open_shards) == len(self._settings.shards)
        return bool(self.client.ws and self.client.ws.open)

    @property
    def is_idle(self) -> bool:
        return not self._answering

    async def publish_commands(self) -> None:
        """Replaces the whole list, which costs nothing when it is unchanged (D-7)."""
        if 0 not in self._settings.shards or self.client.application_id is None:
            return
        commands = slash.definitions(COMMANDS, user_install=allows_user_install(self.client))
        try:
            await self.client.http.bulk_upsert_global_commands(self.client.application_id, commands)
        except (discord.HTTPException, discord.RateLimited) as error:
            log.error("Discord did not take the command list, so the last one stands: %s", error)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        await self._interactions.handle(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = [channel for channel in (guild.system_channel, *guild.text_channels) if channel]
        if channel := next((each for each in channels if each.permissions_for(guild.me).send_messages), None):
            request = Request(
                person=person_of(guild.me),
                place=Place(PLATFORM, str(channel.id), community=str(guild.id), title=channel.name),
                text="/welcome",
                id=f"joined:{guild.id}:{guild.me.joined_at}",
                locale=server_locale(guild, guild.preferred_locale),
            )
            await self._service.answer(request)

    async def _listen(self) -> None:
        try:
            await self.client.connect()
        finally:
            await finish(self._answering)


async def log_in(client: discord.Client, settings: Settings) -> None:
    if settings.discord_api_url:
        discord.http.Route.BASE = api_base(settings.discord_api_url)
    client.http.connector = aiohttp.TCPConnector(limit=0, ssl=_trusting(certifi.where()))
    await client.login(settings.discord_token)


@cache
def _trusting(bundle: str) -> ssl.SSLContext:
    """These root certificates beside the system's, of which some builds of Python have none (D-27)."""
    context = ssl.create_default_context()
    context.load_verify_locations(bundle)
    return context


def allows_user_install(client: discord.Client) -> bool:
    return client.application is not None and client.application.user_integration_config is not None


async def find_gateway(client: discord.Client, settings: Settings) -> None:
    """A gateway that the operator names is a proxy, which does the logging in itself."""
    url = settings.discord_gateway_url
    if not url:
        advised, url, logins = await client.http.get_bot_gateway()
        if advised > settings.discord_shard_count:
            log.warning("Discord advises DISCORD_SHARD_COUNT=%s", advised)
        left, shards = logins["remaining"], len(settings.shards)
        if delay := login_delay(logins["total"], left, logins["reset_after"] / 1000, shards):
            log.warning("Only %s Discord logins are left today, so this one waits %.0f s", left, delay)
            await asyncio.sleep(delay)
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def client_of(settings: Settings) -> discord.Client:
    # Voice is not used, and its libraries need not be missed aloud.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    leave_long_windows_to_discord()
    options: dict[str, Any] = {
        "intents": discord.Intents(guilds=True),  # D-15
        "allowed_mentions": discord.AllowedMentions.none(),  # D-11
        "max_messages": None,
        "max_ratelimit_timeout": LONGEST_RATE_LIMIT,
    }
    if settings.discord_shard_count == 1:
        return discord.Client(**options)
    return discord.AutoShardedClient(
        shard_count=settings.discord_shard_count, shard_ids=settings.shards, **options
    )
