"""Turning each Telegram update into a request to the service."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec
import telegram
from telegram import Bot, CallbackQuery, Chat, ChatMember, Update, User

from bot.adapters.answering import reply_or_apology
from bot.adapters.telegram import PLATFORM, requests
from bot.adapters.telegram.direct_replies import Screen
from bot.adapters.telegram.keyboards import TURN, Surface, command_of, read_data, read_payload
from bot.adapters.telegram.presses import PressAnswer
from bot.adapters.telegram.topics import answer_here_or_in_new_topic
from bot.adapters.telegram.typed_commands import ORIGINAL, TypedAnswer
from bot.chat import Button, Guard, Message, Place, Reply, ReplyKind, Request, read_token
from bot.narration.language import Say, language_of
from bot.service import Service
from core.engine.phrase import Phrase, phrase

# Edited messages are not among them: a command must not run again (TG-12).
WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)

_ABSENT = (ChatMember.LEFT, ChatMember.BANNED)


@dataclass(frozen=True)
class Answer:
    """What remains to be done once an update is stored."""

    # Waits for the chat's earlier answers.
    show: Callable[[], Awaitable[None]] | None = None
    # Waits for nothing.
    pop_up: Callable[[], Awaitable[None]] | None = None


class Updates:
    def __init__(self, bot: Bot, service: Service) -> None:
        self._bot = bot
        self._service = service
        self._admins = requests.Admins(bot)

    async def store(self, update: Update) -> Answer:
        if update.callback_query:
            return await self._press(update, update.callback_query)
        if change := update.my_chat_member:
            if change.old_chat_member.status in _ABSENT and change.new_chat_member.status not in _ABSENT:
                await self._welcome(change.chat, change.from_user, change.date.timestamp())
        elif message := update.message:
            if message.migrate_to_chat_id or message.migrate_from_chat_id:
                await self._migrate(message)
            elif message.from_user and any(user.id == self._bot.id for user in message.new_chat_members):
                await self._welcome(message.chat, message.from_user, message.date.timestamp())
            elif message.from_user and not message.is_automatic_forward:
                return await self._typed(update, message, message.from_user)
        return Answer()

    async def _press(self, update: Update, query: CallbackQuery) -> Answer:
        surface, token = read_data(query.data or "")
        pressed_on = query.message if isinstance(query.message, telegram.Message) else None
        chat = query.message.chat if query.message else Chat(query.from_user.id, Chat.PRIVATE)
        request = await self._request(update, query.from_user, requests.place_of(chat, pressed_on), token)
        # A hand's pop-up numbers the cards as the panel in the group does.
        for_hand = (command := command_of(token)) is not None and command.reply_kind is ReplyKind.HAND
        aloud = not request.place.private and (surface is Surface.ALOUD or for_hand)
        request = msgspec.structs.replace(request, pressed=True, aloud=aloud)
        answering = answer_here_or_in_new_topic(self._service, self._bot, chat, request)
        reply = await reply_or_apology(answering, request.locale)
        if surface is Surface.ALOUD and not reply.ok:
            reply = await self._with_present_panel(request, reply)
        answer = PressAnswer(self._screen(reply.language), query, surface, request, reply, self._service)
        return Answer(answer.show, answer.pop_up)

    async def _with_present_panel(self, request: Request, refusal: Reply) -> Reply:
        """The table may show an old panel, and its player has no other. The reason stays private."""
        guard = read_token(request.text)[0]
        if guard is None or guard.seat is None or not refusal.messages:
            return refusal
        again = Button("", TURN, Guard(guard.game, guard.seat)).token
        answering = self._service.answer(msgspec.structs.replace(request, text=again, id=""))
        present = await reply_or_apology(answering, request.locale)
        if not (present.ok and present.messages):
            return refusal
        why = refusal.messages[0]
        panel = msgspec.structs.replace(present.messages[0], alert=why.alert or why.text)
        return Reply(ok=False, messages=[panel], language=refusal.language)

    async def _typed(self, update: Update, message: telegram.Message, user: User) -> Answer:
        place = requests.place_of(message.chat, message)
        typed = requests.typed_command(message, self._bot.username)
        if typed is None:
            if not place.private or not (message.text or message.document):
                return Answer()
            hint = phrase(
                "I understand commands and buttons: try /help. To use a file, reply to it with /new."
            )
            return self._notice(message, user, hint)
        if message.sender_chat:  # TG-11
            anonymous = phrase(
                "I cannot tell who is speaking. Write as yourself, not as the group or a channel."
            )
            return self._notice(message, user, anonymous)
        text, mentioned = typed
        original = ORIGINAL.fullmatch(text)
        linked = _linked(text)
        text = linked or ("/start" if text.split()[0] == "/start" else original[1] if original else text)
        request = await self._request(update, user, place, text)
        request = msgspec.structs.replace(request, mentioned=mentioned, pressed=bool(linked), one_touch=True)
        reply = await reply_or_apology(self._with_upload(message, request), request.locale)
        screen = self._screen(reply.language, originals=bool(original))
        return Answer(TypedAnswer(screen, message, request, reply, self._service).show)

    async def _with_upload(self, message: telegram.Message, request: Request) -> Reply:
        upload = await requests.upload_of(message, command_of(request.text))
        request = msgspec.structs.replace(request, upload=upload)
        return await answer_here_or_in_new_topic(self._service, self._bot, message.chat, request)

    async def _request(self, update: Update, user: User, place: Place, text: str) -> Request:
        person = requests.person_of(user)
        return Request(
            person=person,
            place=place,
            text=text,
            id=f"{self._bot.id}:{update.update_id}",
            admin=await self._admins.include(person, place, command_of(text)),
            locale=user.language_code or "",
        )

    async def _welcome(self, chat: Chat, inviter: User, when: float) -> None:
        if chat.type in (Chat.GROUP, Chat.SUPERGROUP):
            request = Request(
                person=requests.person_of(inviter),
                place=requests.place_of(chat),
                text="/welcome",
                # Telegram tells of it twice: as a change of membership, and as a message.
                id=f"joined:{chat.id}:{when // 60:.0f}",
                locale=inviter.language_code or "",
            )
            await self._service.answer(request)

    async def _migrate(self, message: telegram.Message) -> None:
        """The group has become a supergroup. Both the old chat and the new one say so (TG-10)."""
        old = str(message.migrate_from_chat_id or message.chat_id)
        new = str(message.migrate_to_chat_id or message.chat_id)
        await self._service.move_chat(PLATFORM, old, new)

    def _notice(self, message: telegram.Message, user: User, words: Phrase) -> Answer:
        screen = self._screen(language_of(user.language_code or ""))
        place, notice = requests.place_of(message.chat, message), Message(text=screen.say(words))
        return Answer(lambda: screen.send(place, [notice], reply_to=message.message_id))

    def _screen(self, language: str, *, originals: bool = False) -> Screen:
        return Screen(self._bot, self._service.draw, Say(language), originals)


def _linked(text: str) -> str | None:
    """The token that a deep link carries."""
    command, _, payload = text.partition(" ")
    return read_payload(payload.strip()) if command == "/start" else None
