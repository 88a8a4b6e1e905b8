"""The file or photo that comes with a command."""

import logging

from telegram import Chat, Document, Message, PhotoSize
from telegram.error import InvalidToken, TelegramError

from bot.adapters.telegram.requests import Admins
from bot.adapters.uploads import check_size, not_fetched
from bot.chat import File
from bot.commands.command import Command, Kind
from core.engine.phrase import phrase
from core.engine.refusal import Refused

log = logging.getLogger(__name__)

NO_FILES_SERVED = "Start TELEGRAM_API_URL's server with --local, and let Fieldpost read its folder."


def takes_file(command: Command | None) -> bool:
    return command is not None and any(param.kind is Kind.FILE for param in command.params)


async def upload_of(message: Message) -> File | None:
    """The file that has the command as its caption, or that it replies to. Raises Refused."""
    attached = _attached(message) or (message.reply_to_message and _attached(message.reply_to_message))
    if not attached:
        return None
    check_size(attached.file_size or 0)
    try:
        data = await (await attached.get_file()).download_as_bytearray()
    except (InvalidToken, PermissionError):  # The library reads any 404 as a bad token (TG-26).
        log.error("Players' files cannot be fetched. %s", NO_FILES_SERVED)
        raise Refused(
            phrase("I cannot fetch files from my Telegram server. Please tell the bot's operator."),
            id="no-files-served",
        ) from None
    except (TelegramError, OSError):
        raise not_fetched() from None
    check_size(len(data))
    return File(
        (attached.file_name or "file") if isinstance(attached, Document) else "photo.jpg", bytes(data)
    )


def _attached(message: Message) -> Document | PhotoSize | None:
    """A picture sent the usual way is a photo (TG-24). A reply to one of our maps brings no file."""
    is_ours = message.from_user is not None and message.from_user.id == message.get_bot().id
    photos = () if is_ours else message.photo
    return message.document or max(photos, key=lambda size: size.width, default=None)


async def hides_replies(message: Message, admins: Admins) -> bool:
    """In a basic group, privacy mode withholds the message that a command replies to (TG-24)."""
    bot = message.get_bot()
    return (
        message.chat.type == Chat.GROUP
        and not (message.reply_to_message or bot.bot.can_read_all_group_messages)
        and not await admins.is_admin(str(message.chat_id), str(bot.id))
    )
