"""A part of a message as Telegram's HTML (TG-20)."""

import html
import re

from bot.adapters.telegram import PLATFORM
from bot.chat import Person
from bot.delivery.parts import MAX_NAME, Limits, Part, clip, utf16_size

# Telegram pings any @username that it finds in a text.
_USERNAME = re.compile(r"(?<!\w)@(?=\w)")


def _unpinging(text: str) -> str:
    return _USERNAME.sub("@\N{WORD JOINER}", text)


LIMITS = Limits(text=4096, caption=1024, size=lambda text: utf16_size(_unpinging(text)))


def escape(text: str) -> str:
    return html.escape(_unpinging(text), quote=False)


def formatted(part: Part, *, pings: bool) -> str:
    title = f"<b>{escape(part.title)}</b>" if part.title else ""
    mentions = ", ".join(_mention(person, pings) for person in part.mentions)
    return "\n".join(filter(None, (title, escape(part.text), mentions)))


def _mention(person: Person, pings: bool) -> str:
    name = escape(clip(person.name, MAX_NAME))
    return f'<a href="tg://user?id={person.id}">{name}</a>' if pings and person.platform == PLATFORM else name
