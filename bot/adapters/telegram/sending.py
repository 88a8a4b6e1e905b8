"""The Bot API's ways to send and change a message, with its errors in the outbox loop's terms."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from PIL import Image
from telegram import Bot, InlineKeyboardMarkup, InputMediaPhoto, LinkPreviewOptions, ReplyParameters, error
from telegram.constants import ParseMode

from bot.adapters.telegram import markup
from bot.adapters.telegram.keyboards import Rows
from bot.chat import Place
from bot.delivery.parts import Attachment, Part
from bot.delivery.platform import MessageGone, Moved, Rejected, TryLater, Unreachable

# The library is changing its delays from numbers to timedeltas, and warns at each one until this is set.
os.environ.setdefault("PTB_TIMEDELTA", "1")

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_DEAD_CHAT = ("chat not found", "thread not found", "topic_closed", "topic_deleted", "peer_id_invalid")
_MAX_PHOTO_BYTES = 10_000_000
_MAX_PHOTO_SIDES = 10_000
_MAX_PHOTO_RATIO = 20


@contextmanager
def translated(*, editing: bool = False) -> Iterator[None]:
    try:
        yield
    except error.RetryAfter as limit:
        raise TryLater("rate limited", retry_seconds(limit)) from None
    except error.ChatMigrated as migrated:
        raise Moved(str(migrated.new_chat_id)) from None
    except error.Forbidden as forbidden:
        raise Unreachable(forbidden.message) from None
    # Before the others, because it is a kind of NetworkError (TG-15).
    except error.BadRequest as refusal:
        reason = refusal.message.lower()
        if any(words in reason for words in _DEAD_CHAT):
            raise Unreachable(reason) from None
        if "not modified" not in reason:  # TG-14
            raise (MessageGone if editing else Rejected)(reason) from None
    except error.TelegramError as failure:
        raise TryLater(f"Telegram cannot be reached ({type(failure).__name__})") from None


def retry_seconds(limit: error.RetryAfter) -> float:
    delay = limit.retry_after
    return delay.total_seconds() if isinstance(delay, timedelta) else delay


def is_photo(attachment: Attachment) -> bool:
    """Whether Telegram takes it as a photo (TG-6). Anything else goes as a file."""
    if (
        not attachment.is_picture
        or attachment.name.endswith(".gif")
        or len(attachment.data) > _MAX_PHOTO_BYTES
    ):
        return False
    with Image.open(io.BytesIO(attachment.data)) as image:
        return sum(image.size) <= _MAX_PHOTO_SIDES and max(image.size) <= _MAX_PHOTO_RATIO * min(image.size)


class Sender:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def send(
        self,
        place: Place,
        part: Part,
        rows: Rows,
        *,
        pings: bool = False,
        silent: bool = False,
        reply_to: int = 0,
    ) -> int:
        text, attachment = markup.formatted(part, pings=pings), part.attachment
        common: dict[str, Any] = {
            "chat_id": int(place.chat),
            "message_thread_id": int(place.topic) if place.topic.isdecimal() else None,  # TG-9
            "parse_mode": ParseMode.HTML,
            "reply_markup": InlineKeyboardMarkup(rows) if rows else None,
            "disable_notification": silent,
            "reply_parameters": ReplyParameters(reply_to, allow_sending_without_reply=True)
            if reply_to
            else None,
        }
        with translated():
            if attachment is None:
                sending = self._bot.send_message(text=text, link_preview_options=_NO_PREVIEW, **common)
            else:
                common |= {"caption": text or None, "filename": attachment.name}
                if is_photo(attachment):
                    sending = self._bot.send_photo(photo=attachment.data, **common)
                elif attachment.name.endswith(".gif"):
                    sending = self._bot.send_animation(animation=attachment.data, **common)
                else:
                    sending = self._bot.send_document(document=attachment.data, **common)
            return (await sending).message_id

    async def edit(
        self, place: Place, message_id: int, part: Part, rows: Rows, *, caption: bool = False
    ) -> None:
        """With `caption`, a part that has no picture goes under the one that the message has."""
        text, attachment = markup.formatted(part, pings=False), part.attachment
        if attachment and not is_photo(attachment):
            raise MessageGone("files and animations are posted anew")
        common: dict[str, Any] = {
            "chat_id": int(place.chat),
            "message_id": message_id,
            "reply_markup": InlineKeyboardMarkup(rows) if rows else None,
        }
        with translated(editing=True):
            if attachment:
                photo = InputMediaPhoto(attachment.data, text, ParseMode.HTML, filename=attachment.name)
                await self._bot.edit_message_media(photo, **common)
            elif caption:
                await self._bot.edit_message_caption(caption=text, parse_mode=ParseMode.HTML, **common)
            else:
                await self._bot.edit_message_text(
                    text, parse_mode=ParseMode.HTML, link_preview_options=_NO_PREVIEW, **common
                )

    async def strip(self, place: Place, message_id: int) -> None:
        with translated(editing=True):
            await self._bot.edit_message_reply_markup(int(place.chat), message_id)

    async def delete(self, place: Place, message_id: int) -> None:
        """After 48 hours a message can only lose its buttons (TG-14)."""
        try:
            with translated(editing=True):
                await self._bot.delete_message(int(place.chat), message_id)
        except MessageGone:
            await self.strip(place, message_id)
