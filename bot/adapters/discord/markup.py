"""A part of a message as Discord's content, attachments, buttons and select menus."""

import io
import re
from collections.abc import Sequence

import discord

from bot.adapters.discord import PLATFORM
from bot.chat import MAX_ANSWERS, Button, Person
from bot.delivery.parts import MAX_NAME, Limits, Part, clip, utf16_size

_ROW = 5
_LAST_ROW = 4
_MAX_LABEL = 80
_SELECT = 25
_MAX_OPTION = 100
# Four select menus, and a row for navigation.
MAX_OPTIONS = 4 * _SELECT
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
    # A token may stand only once in a message (D-9).
    answers = {button.token: button for button in part.buttons}
    navigation = {button.token: button for button in part.navigation if button.token not in answers}
    listed, shown = list(answers.values()), discord.ui.View(timeout=None)
    if len(listed) > MAX_ANSWERS:
        for at in range(0, len(listed), _SELECT):
            shown.add_item(_select(listed[at : at + _SELECT], row=at // _SELECT))
    else:
        for button in listed:
            shown.add_item(_button(button, row=None))
    for button in navigation.values():
        shown.add_item(_button(button, row=_LAST_ROW if len(navigation) <= _ROW else None))
    shown.stop()
    return shown


def _button(button: Button, row: int | None) -> discord.ui.Button[discord.ui.View]:
    if button.url:
        return discord.ui.Button(label=clip(button.label, _MAX_LABEL), url=button.url, row=row)
    style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
    return discord.ui.Button(
        label=clip(button.label, _MAX_LABEL), custom_id=button.token, style=style, row=row
    )


def _select(buttons: Sequence[Button], row: int) -> discord.ui.Select[discord.ui.View]:
    """While it is closed, it shows its first and last options."""
    options = [
        discord.SelectOption(label=clip(each.label, _MAX_OPTION), value=each.token) for each in buttons
    ]
    ends = dict.fromkeys(clip(each.label, _MAX_OPTION // 2) for each in (buttons[0], buttons[-1]))
    return discord.ui.Select(custom_id=f"list{row}", placeholder=" … ".join(ends), options=options, row=row)


def _mention(person: Person) -> str:
    return f"<@{person.id}>" if person.platform == PLATFORM else escape(clip(person.name, MAX_NAME))
