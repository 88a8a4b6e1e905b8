"""Who spoke where on Telegram, and what he typed."""

import re

from cachetools import TTLCache
from telegram import Bot, Chat, ChatFullInfo, ChatMember, Message, MessageEntity, User
from telegram.error import TelegramError

from bot.adapters.telegram import PLATFORM
from bot.chat import Person, Place, ReplyKind
from bot.commands.command import Command
from bot.commands.parsing import parse
from core.engine.refusal import Refused

_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(.*)", re.DOTALL)
_ADMIN_SECONDS = 60
_REMEMBERED_MEMBERS = 10_000


def person_of(user: User) -> Person:
    return Person(PLATFORM, str(user.id), user.full_name, handle=user.username or "")


def private_place(person: Person) -> Place:
    return Place(PLATFORM, person.id, private=True)


def place_of(chat: Chat | ChatFullInfo, message: Message | None = None) -> Place:
    # A plain chain of replies has a thread id too, but is no place of its own (TG-9).
    topic = str(message.message_thread_id or "") if message and message.is_topic_message else ""
    if chat.type == Chat.PRIVATE:
        return Place(PLATFORM, str(chat.id), topic, private=True)
    return Place(PLATFORM, str(chat.id), topic, community=str(chat.id), title=chat.title or "")


def typed_command(message: Message, username: str) -> tuple[str, tuple[Person, ...]] | None:
    """The command in a text or caption, and the people named in it. None if there is none for this bot."""
    text = (message.text or message.caption or "").encode("utf-16-le", errors="replace")
    people = []
    # Someone without a username is mentioned by a link on his name. Offsets count UTF-16 units (TG-5).
    for entity in sorted(message.entities or message.caption_entities, key=lambda each: -each.offset):
        if entity.type == MessageEntity.TEXT_MENTION and entity.user:
            people.append(person_of(entity.user))
            start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
            text = text[:start] + f"@{entity.user.id}".encode("utf-16-le") + text[end:]
    match = _COMMAND.fullmatch(text.decode("utf-16-le", errors="replace"))
    if not match or (match[2] or username).casefold() != username.casefold():  # TG-2
        return None
    if not (match[2] or message.chat.type == Chat.PRIVATE or _is_ours(match[1])):
        return None
    return f"/{match[1]}{match[3]}".strip(), tuple(reversed(people))


def _is_ours(name: str) -> bool:
    """A bot that is a group's admin also gets the bare commands of the other bots there (TG-25)."""
    try:
        parse(f"/{name}")
    except Refused:
        return False
    return True


class Admins:
    """Asks Telegram who runs a group, but not for the moves of a game, and not twice in a minute."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._known: TTLCache[tuple[str, str], bool] = TTLCache(_REMEMBERED_MEMBERS, _ADMIN_SECONDS)

    async def include(self, person: Person, place: Place, command: Command | None) -> bool:
        if (
            place.private
            or command is None
            or command.looks_only
            or command.reply_kind is not ReplyKind.OTHER
        ):
            return False
        return await self.is_admin(place.chat, person.id)

    async def is_admin(self, chat: str, user: str) -> bool:
        if (known := self._known.get((chat, user))) is not None:
            return known
        try:
            member = await self._bot.get_chat_member(int(chat), int(user), read_timeout=2)
        except TelegramError:  # TG-11
            return False
        self._known[chat, user] = admin = member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
        return admin
