"""What the bot must be allowed to do in a channel (D-16)."""

import discord

from bot.adapters.discord.requests import bot_is_absent, in_private_thread
from core.engine.phrase import Phrase, phrase

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
)


def invitation(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH)


def remedy(interaction: discord.Interaction) -> Phrase:
    """What to tell the speaker once a message could not be posted where he is."""
    if missing := missing_permissions(interaction):
        return missing
    if in_private_thread(interaction):  # D-22
        return phrase(
            "I cannot post in this private thread until I am added. Mention me in it once. "
            "Until then I can only answer commands and buttons."
        )
    return phrase(
        "I could not post a message here. Ask an admin to let me write in this channel, or to unlock "
        "the thread. Nothing is lost, and /turn and /map still work."
    )


def not_installed(interaction: discord.Interaction) -> Phrase:
    return phrase(
        "Here I can only roll dice and draw cards. For a game, write to me directly, "
        "or add me to a server: {link}",
        link=invitation(interaction.application_id),
    )


def missing_permissions(interaction: discord.Interaction) -> Phrase | None:
    """What to tell the speaker if the table cannot be posted where he is."""
    granted = interaction.app_permissions
    if bot_is_absent(interaction):
        return None
    # Discord always grants something, so none at all means that they were not stated.
    if interaction.guild_id is None or granted.administrator or not granted.value:
        return None
    needed = [
        (granted.view_channel, phrase("View Channel")),
        (granted.send_messages_in_threads, phrase("Send Messages in Threads"))
        if isinstance(interaction.channel, discord.Thread)
        else (granted.send_messages, phrase("Send Messages")),
        (granted.attach_files, phrase("Attach Files")),
    ]
    if missing := tuple(name for has, name in needed if not has):
        return phrase(
            "I cannot show the table here. Ask an admin to give me: {permissions}. "
            "Nothing is lost, and /turn and /map still work.",
            permissions=missing,
        )
    return None
