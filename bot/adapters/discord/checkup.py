"""Examining the Discord set-up over REST alone, which uses up no gateway login (D-20)."""

import asyncio
from collections.abc import AsyncIterator

import aiohttp
import discord

from bot.adapters.discord.client import BAD_TOKEN, allows_user_install, client_of, log_in
from bot.adapters.discord.permissions import INVITED_WITH, invitation
from bot.findings import Finding, note, ok, problem
from bot.settings import Settings

_SECONDS = 20
_SERVERS_EXAMINED = 200
_SERVERS_NAMED = 10
_TROUBLE = (discord.DiscordException, aiohttp.ClientError, OSError, KeyError, TypeError)


async def examine(settings: Settings) -> list[Finding]:
    findings = []
    try:
        async with client_of(settings) as client, asyncio.timeout(_SECONDS):
            await log_in(client, settings)
            findings += _application(client)
            findings += [finding async for finding in _servers(client)]
            if not settings.discord_gateway_url:
                findings += [finding async for finding in _gateway(client, settings)]
    except discord.LoginFailure:
        findings.append(problem("The token is refused.", BAD_TOKEN))
    except aiohttp.ClientConnectorCertificateError:
        findings.append(
            problem(
                "Discord's certificate is not trusted.",
                "Check this machine's clock, and run: pip install --upgrade certifi. "
                "Behind a proxy that opens HTTPS, set SSL_CERT_FILE to its certificate.",
            )
        )
    except _TROUBLE as error:
        findings.append(
            problem(
                f"Discord did not answer as it should ({type(error).__name__}).",
                "Check the network, and DISCORD_API_URL if it is set. Then try again.",
            )
        )
    return findings


def _application(client: discord.Client) -> list[Finding]:
    application = client.application
    assert application
    findings = [ok(f"The token belongs to {client.user}."), ok(f"Invitation: {invitation(application.id)}")]
    if application.interactions_endpoint_url:
        findings.append(
            problem(
                "Discord sends this bot's commands to a web address, so Fieldpost would get none.",
                "Clear Interactions Endpoint URL on the General Information page of the developer portal.",
            )
        )
    if application.bot_public:  # D-27
        findings.append(
            note(
                "Anyone with the invitation can add the bot to a server.",
                "To keep it to your own, set Install Link to None on the Installation page of the developer "
                "portal, and turn off Public Bot on its Bot page.",
            )
        )
    if allows_user_install(client):  # D-23
        findings.append(ok("People can also add the app to their own account, for dice and cards anywhere."))
    if application.bot_require_code_grant:
        findings.append(
            problem(
                "The invitation will not work.",
                "Turn off Requires OAuth2 Code Grant on the Bot page of the developer portal.",
            )
        )
    return findings


async def _servers(client: discord.Client) -> AsyncIterator[Finding]:
    try:
        servers = await client.http.get_guilds(_SERVERS_EXAMINED)
    except discord.HTTPException as error:
        yield note(f"The bot's servers cannot be listed ({error.status}).", "Try again later.")
        return
    lacking = [
        (each["name"], names) for each in servers if (names := _lacks(int(each.get("permissions", 0))))
    ]
    # Only a note, since a channel may grant what its server does not.
    for server, names in lacking[:_SERVERS_NAMED]:
        yield note(
            f"In {server} the bot lacks {', '.join(names)}.",
            "Open the invitation again for that server, or grant them in the channels where people play.",
        )
    if servers:
        yield ok(f"Servers that grant every permission: {len(servers) - len(lacking)} of {len(servers)}.")
    else:
        yield note("The bot is in no server yet.", "Open the invitation.")


def _lacks(bits: int) -> list[str]:
    granted = discord.Permissions(bits)
    missing = () if granted.administrator else INVITED_WITH & ~granted
    names = (name.replace("read_messages", "view_channel") for name, lacked in missing if lacked)
    return [name.replace("_", " ").title() for name in names]


async def _gateway(client: discord.Client, settings: Settings) -> AsyncIterator[Finding]:
    advised, _, logins = await client.http.get_bot_gateway()
    if advised > settings.discord_shard_count:
        yield note("Discord advises more shards.", f"Set DISCORD_SHARD_COUNT={advised}.")
    if logins["remaining"] <= logins["total"] / 2:
        yield problem(
            f"Only {logins['remaining']} of today's {logins['total']} logins are left, so starts wait.",
            "Something keeps restarting the bot, or uses its token too. Read the log, and stop that.",
        )
