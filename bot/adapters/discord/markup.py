"""A part of a message as Discord's content, attachments and buttons."""

import io
import re
from collections.abc import Iterator

import discord

from bot.adapters.discord import PLATFORM
from bot.chat import MAX_ANSWERS, Button, Person
from bot.delivery.parts import MAX_NAME, Limits, Part, clip, utf16_size

_ROW = 5
_MAX_LABEL = 80
_MAX_ALT = 1024
# Emphasis, code, spoilers, <mentions>, [masked](links), and what starts a quote, heading or list.
_MARKUP = re.compile(r"[\\*_~`|<]|(?<=\])\(|^[ \t]*[>#-]", re.MULTILINE)
_CROWD = re.compile(r"@(?=everyone|here)")


def escape(text: str) -> str:
    escaped = _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text)
    return _CROWD.sub("@\N{ZERO WIDTH SPACE}", escaped)


LIMITS = Limits(text=2000, caption=2000, size=lambda text: utf16_size(escape(text)))


def content(part: Part) -> str:
    title = f"**{escape(part.title.strip())}**" if part.title.strip() else ""
    mentions = ", ".join(map(_mention, part.mentions))
    return "\n".join(filter(None, (title, escape(part.text), mentions)))


def pings(part: Part) -> discord.AllowedMentions:
    """Only those whom the message names as mentions, whatever its text holds (D-11)."""
    users = [discord.Object(int(person.id)) for person in part.mentions if person.platform == PLATFORM]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def files(part: Part) -> list[discord.File]:
    if not (attachment := part.attachment):
        return []
    alt = clip(attachment.alt, _MAX_ALT) or None
    return [discord.File(io.BytesIO(attachment.data), attachment.name, description=alt)]


def view(part: Part) -> discord.ui.View:
    """Stopped before it is sent, so discord.py never stores it. Presses come as plain interactions (D-13)."""
    buttons = discord.ui.View(timeout=None)
    for row, button in _rows(part):
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        label = clip(button.label, _MAX_LABEL)
        buttons.add_item(discord.ui.Button(label=label, custom_id=button.token, style=style, row=row))
    buttons.stop()
    return buttons


def _rows(part: Part) -> Iterator[tuple[int | None, Button]]:
    """Navigation gets the last row. A token may stand only once in a message (D-9)."""
    seen = set()
    apart = len(part.buttons) <= MAX_ANSWERS and len(part.navigation) <= _ROW
    for row, buttons in ((None, part.buttons), (MAX_ANSWERS // _ROW if apart else None, part.navigation)):
        for button in buttons:
            if button.token not in seen:
                seen.add(button.token)
                yield row, button


def _mention(person: Person) -> str:
    return f"<@{person.id}>" if person.platform == PLATFORM else escape(clip(person.name, MAX_NAME))
