"""The doctor's trial in a Discord channel or thread."""

import asyncio
import contextlib
from typing import Any

import aiohttp
import discord
from msgspec.structs import replace

from bot.adapters.discord import PLATFORM, requests
from bot.adapters.discord.client import client_of, find_gateway, log_in
from bot.adapters.discord.platform import FORUMS, DiscordPlatform
from bot.adapters.trial import Brief, Remedies, Trial
from bot.chat import Place
from bot.findings import problem
from bot.settings import Settings

_REMEDIES = Remedies(
    write="Give the bot View Channel, Send Messages and Send Messages in Threads there.",
    attach="Give the bot Attach Files there.",
    press="Clear Interactions Endpoint URL in the developer portal, and let this machine open WebSockets.",
)


async def try_out(settings: Settings, chat: str, brief: Brief) -> None:
    # The channel's server may be on any shard.
    settings = replace(settings, discord_shard_ids="")
    try:
        async with client_of(settings) as client:
            await log_in(client, settings)
            found: Any = await client.http.get_channel(chat)
            if found["type"] in FORUMS:
                return brief.report(problem("That is a forum.", "Give the id of one of its posts."))
            platform = DiscordPlatform(client)
            await Trial(
                platform, _place(found), brief, _REMEDIES, lambda: _listen(client, settings, brief)
            ).run()
    except (discord.NotFound, discord.Forbidden):
        remedy = (
            "Check the id (Copy Link on the channel gives it), open the invitation for that server, and give "
            "the bot View Channel. In a private thread, mention the bot once."
        )
        brief.report(problem(f"The bot cannot see channel {chat}.", remedy))
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        brief.report(problem(f"The trial could not begin ({type(error).__name__}).", "See Discord above."))
    return None


def _place(channel: Any) -> Place:
    server = str(channel.get("guild_id") or "")
    if "thread_metadata" in channel:
        return Place(PLATFORM, str(channel["parent_id"]), str(channel["id"]), community=server)
    return Place(PLATFORM, str(channel["id"]), private=not server, community=server)


async def _listen(client: discord.Client, settings: Settings, brief: Brief) -> None:
    """A running bot hears the press too, and either may answer first. All else is left to it."""

    async def press() -> None:
        interaction = await client.wait_for(
            "interaction", check=lambda each: requests.token_of(each) == brief.button.token
        )
        with contextlib.suppress(discord.HTTPException):
            await interaction.response.defer()

    await find_gateway(client, settings)
    pressed, connection = asyncio.create_task(press()), asyncio.create_task(client.connect())
    try:
        await asyncio.wait([pressed, connection], return_when=asyncio.FIRST_COMPLETED)
        if not pressed.done():
            raise connection.exception() or ConnectionError
    finally:
        pressed.cancel()
        connection.cancel()
