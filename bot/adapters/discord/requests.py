"""A Discord interaction as a Request."""

import re
from typing import Any, cast

import aiohttp
import discord
import msgspec

from bot.adapters.discord import PLATFORM, markup, slash
from bot.adapters.uploads import check_size, not_fetched
from bot.chat import File, Person, Place, Request
from bot.commands.command import Command

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def data_of(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data or {})


def person_of(user: discord.abc.User) -> Person:
    return Person(PLATFORM, str(user.id), user.display_name, handle=user.name)


def place_of(interaction: discord.Interaction) -> Place:
    """A thread is a topic of its channel."""
    channel = interaction.channel
    community, title = str(interaction.guild_id or ""), getattr(channel, "name", None) or ""
    if isinstance(channel, discord.Thread):
        hidden = str(channel.id) if channel.is_private() else _hidden(channel.parent)
        chat, topic = str(channel.parent_id), str(channel.id)
        return Place(PLATFORM, chat, topic, community=community, title=title, hidden=hidden)
    private = not (
        community or interaction.context.private_channel or isinstance(channel, discord.GroupChannel)
    )
    chat = str(interaction.channel_id)
    return Place(PLATFORM, chat, private=private, community=community, title=title, hidden=_hidden(channel))


def _hidden(channel: object) -> str:
    """The id of a server's channel that not everyone can view."""
    if not isinstance(channel, discord.abc.GuildChannel):
        return ""
    guild = channel.guild
    everyone = discord.Object(guild.id, type=discord.Role)
    visible = channel.overwrites_for(everyone).view_channel
    if visible is None:
        # Until the gateway has told of a server, its roles are unknown.
        role = guild.get_role(guild.id)
        visible = role is None or role.permissions.view_channel
    return "" if visible else str(channel.id)


def bot_is_absent(interaction: discord.Interaction) -> bool:
    """The speaker has added the app to his own account, and brought it here (D-23)."""
    only_his = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.context.private_channel or (only_his and not interaction.context.dm_channel)


def in_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def locale_of(interaction: discord.Interaction) -> str:
    return server_locale(interaction.guild, interaction.guild_locale) or str(interaction.locale.value)


def server_locale(guild: discord.Guild | None, locale: discord.Locale | None) -> str:
    """Empty unless the server has chosen one: all but Communities claim American English (D-26)."""
    chosen = locale is not discord.Locale.american_english or (guild and "COMMUNITY" in guild.features)
    return str(locale.value) if locale and chosen else ""


def token_of(interaction: discord.Interaction) -> str:
    """Of the pressed button, or of the option chosen in a select menu."""
    data = data_of(interaction)
    return str(next(iter(data.get("values", ())), data.get("custom_id", "")))


def request_of(interaction: discord.Interaction, text: str, *, pressed: bool = False) -> Request:
    rights = interaction.permissions
    return Request(
        person=person_of(interaction.user),
        place=place_of(interaction),
        text=text,
        pressed=pressed,
        id=str(interaction.id),
        admin=rights.administrator or rights.manage_guild,
        locale=locale_of(interaction),
        page_size=markup.MAX_OPTIONS,
    )


def words_of(interaction: discord.Interaction) -> dict[str, str]:
    """Each option's value as it would be typed, with people as "@id"."""
    words = {}
    for option in data_of(interaction).get("options", ()):
        value = str(option.get("value", "")).strip()
        if option["type"] == discord.AppCommandOptionType.user.value:
            words[option["name"]] = f"@{value}"
        elif option["type"] != discord.AppCommandOptionType.attachment.value:
            words[option["name"]] = _MENTION.sub(r"@\1", value)
    return words


async def command_request(interaction: discord.Interaction, command: Command) -> Request:
    """Raises Refused if an attachment is too large or cannot be fetched."""
    request = request_of(interaction, slash.typed(command, words_of(interaction)))
    return msgspec.structs.replace(
        request, mentioned=await _mentioned(interaction), upload=await _upload(interaction)
    )


async def _mentioned(interaction: discord.Interaction) -> tuple[Person, ...]:
    data = data_of(interaction)
    resolved = data.get("resolved", {})
    people = {}
    for key, user in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(key, {}).get("nick")
        name = nickname or user.get("global_name") or user["username"]
        people[key] = Person(PLATFORM, key, name, handle=user["username"])
    # Someone mentioned inside a text option may come without his details.
    for option in data.get("options", ()):
        for key in _MENTION.findall(str(option.get("value", "")))[:8]:
            if key not in people and (user := await _user(interaction.client, int(key))):
                people[key] = person_of(user)
    return tuple(people.values())


async def _user(client: discord.Client, user_id: int) -> discord.User | None:
    try:
        return await client.fetch_user(user_id)
    except discord.HTTPException:
        return None


async def _upload(interaction: discord.Interaction) -> File | None:
    for attachment in data_of(interaction).get("resolved", {}).get("attachments", {}).values():
        check_size(attachment["size"])
        try:
            return File(attachment["filename"], await interaction.client.http.get_from_cdn(attachment["url"]))
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise not_fetched() from None
    return None
