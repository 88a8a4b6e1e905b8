"""Cutting a message into parts that a platform takes. No word is dropped."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec

from bot.chat import Button, Message, Person, Picture
from bot.narration.language import Say
from core.engine.phrase import phrase

log = logging.getLogger(__name__)

Draw = Callable[[Picture], Awaitable[bytes]]
Size = Callable[[str], int]

MAX_NAME = 32
_MAX_TITLE = 256
# Room for the line breaks, and the marks of bold type, that an adapter adds.
_MARGIN = 12


@dataclass(frozen=True)
class Limits:
    text: int
    caption: int
    # How much of a limit some plain text takes up once the adapter has escaped it.
    size: Size


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    is_picture: bool = False
    alt: str = ""


@dataclass(frozen=True, kw_only=True)
class Part:
    """One message on the platform."""

    title: str = ""
    text: str = ""
    mentions: tuple[Person, ...] = ()
    attachment: Attachment | None = None
    buttons: tuple[Button, ...] = ()
    navigation: tuple[Button, ...] = ()


def utf16_size(text: str) -> int:
    """The strictest of the ways in which platforms count (TG-5)."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def clip(text: str, limit: int) -> str:
    """For labels and pop-ups, which cannot be split."""
    if utf16_size(text) <= limit:
        return text
    return text[: _fitting(text, limit - 1, utf16_size)].rstrip() + "…"


def split(text: str, limit: int, size: Size) -> list[str]:
    """Breaks between lines where it can, else between words, else anywhere."""
    pieces = []
    while (end := _fitting(text, limit, size)) < len(text):
        breaks = (text.rfind(gap, end // 2, end + 1) for gap in "\n ")
        cut = next((at for at in breaks if at > 0), end)
        pieces.append(text[:cut])
        text = text[cut + 1 :] if text[cut] in "\n " else text[cut:]
    return [piece for piece in (*pieces, text) if piece.strip()]


def in_words(message: Message, say: Say) -> Message:
    """The message without its picture or file, saying so."""
    note = say(phrase("A picture or file is missing here. /map text shows the game in words."))
    lines = (message.text, message.picture.alt if message.picture else "", note)
    return msgspec.structs.replace(message, text="\n".join(filter(None, lines)), picture=None, file=None)


async def parts_of(message: Message, limits: Limits, draw: Draw, say: Say) -> list[Part]:
    """Draw the picture and lay the message out. If drawing fails, the words still go out."""
    attachments = [Attachment(message.file.name, message.file.data)] if message.file else []
    if picture := message.picture:
        try:
            attachments.append(Attachment(picture.file_name, await draw(picture), True, picture.alt))
        except Exception as error:
            log.error("A picture of kind %s could not be drawn: %s", picture.kind, error)
            message = in_words(message, say)
    return lay_out(message, attachments, limits)


def lay_out(message: Message, attachments: list[Attachment], limits: Limits) -> list[Part]:
    """The last part has the picture, the closing lines, the mentions and the buttons."""
    title, text, size = message.title, message.text.strip(), limits.size
    if size(title) > _MAX_TITLE:
        title, text = "", f"{title}\n{text}"
    if not (title or text or message.mentions or attachments):
        text = message.alert or "…"
    # A mention is the person's name or id, whichever the platform needs.
    mentions = sum(max(size(clip(who.name, MAX_NAME)), len(who.id)) + 5 for who in message.mentions)
    frame = size(title) + mentions + _MARGIN
    if attachments:
        opening, closing = _closing_lines(text, limits.caption - frame, size)
        texts = [*split(opening, limits.text - frame, size), closing]
    else:
        texts = split(text, limits.text - frame, size) or [""]
    parts = [Part(title=title if at == 0 else "", text=words) for at, words in enumerate(texts[:-1])]
    last = Part(
        title="" if parts else title,
        text=texts[-1],
        mentions=message.mentions,
        attachment=attachments[-1] if attachments else None,
        buttons=message.buttons,
        navigation=message.navigation,
    )
    return [*parts, *(Part(attachment=other) for other in attachments[:-1]), last]


def _closing_lines(text: str, limit: int, size: Size) -> tuple[str, str]:
    """Parts the text before as many of its last lines as fit."""
    if size(text) <= limit:
        return "", text
    lines = text.split("\n")
    cut = len(lines)
    while size("\n".join(lines[cut - 1 :])) <= limit and cut > 1:
        cut -= 1
    return "\n".join(lines[:cut]), "\n".join(lines[cut:])


def _fitting(text: str, limit: int, size: Size) -> int:
    """The length of the longest beginning that fits, and at least 1."""
    end = max(1, min(len(text), limit))
    while end > 1 and (excess := size(text[:end]) - limit) > 0:
        end -= max(1, excess // 3)
    return max(1, end)
