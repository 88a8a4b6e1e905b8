"""What the bot must be allowed to do in a channel (D-16)."""

import discord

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


def missing_permissions(interaction: discord.Interaction) -> Phrase | None:
    """What to tell the speaker if the table cannot be posted where he is."""
    granted = interaction.app_permissions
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
