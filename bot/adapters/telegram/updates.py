"""Turning each Telegram update into a request to the service."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

import msgspec
import telegram
from telegram import Bot, CallbackQuery, Chat, ChatMember, Update, User

from bot.adapters.answering import reply_or_apology
from bot.adapters.telegram import PLATFORM, requests, uploads
from bot.adapters.telegram.direct_replies import Screen
from bot.adapters.telegram.keyboards import TURN, Surface, command_of, read_data, read_payload
from bot.adapters.telegram.platform import TelegramPlatform, unposted
from bot.adapters.telegram.presses import PressAnswer
from bot.adapters.telegram.typed_commands import ORIGINAL, TypedAnswer
from bot.adapters.threads import answer_here_or_in_new_thread
from bot.chat import Button, Guard, Message, Place, Reply, ReplyKind, Request, read_token
from bot.commands.command import Heading
from bot.delivery.platform import Address, Rejected, Unreachable
from bot.narration.language import Say, language_of
from bot.service import Service
from core.engine.phrase import Phrase, phrase

# Edited messages are not among them: a command must not run again (TG-12).
WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)

# What the invitation link sends after /start.
INVITED = "play"

_ABSENT = (ChatMember.LEFT, ChatMember.BANNED)

Show = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Answer:
    """What remains to be done once an update is stored."""

    # Waits for the chat's earlier answers in the same queue.
    show: Show | None = None
    # Waits for nothing.
    pop_up: Show | None = None
    queue: str = ""


class Updates:
    def __init__(self, bot: Bot, service: Service, platform: TelegramPlatform) -> None:
        self._bot = bot
        self._service = service
        self._platform = platform
        self._admins = requests.Admins(bot)
        # For each table that a panel has yet to be shown on, the newest such panel.
        self._newest_panels: WeakValueDictionary[tuple[int, str], PressAnswer] = WeakValueDictionary()

    async def store(self, update: Update) -> Answer:
        if update.callback_query:
            return await self._press(update, update.callback_query)
        if change := update.my_chat_member:
            if change.old_chat_member.status in _ABSENT and change.new_chat_member.status not in _ABSENT:
                await self._welcome(change.chat, change.from_user)
        elif message := update.message:
            if message.migrate_to_chat_id or message.migrate_from_chat_id:
                await self._migrate(message)
            elif message.from_user and any(user.id == self._bot.id for user in message.new_chat_members):
                await self._welcome(message.chat, message.from_user)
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
        reply = await reply_or_apology(self._answer(request), request.locale)
        if surface is Surface.ALOUD and not reply.ok:
            reply = await self._with_present_panel(request, reply)
        answer = PressAnswer(self._screen(reply.language), query, surface, request, reply, self._service)
        if answer.covers_table:
            table, newest = (chat.id, answer.queue), self._newest_panels
            newest[table] = answer
            answer.is_superseded = lambda: newest[table].query is not query
        return Answer(self._or_told_why_not(answer.show, request, reply), answer.pop_up, answer.queue)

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
        return Reply(ok=False, messages=[panel], language=refusal.language, unposted=present.unposted)

    async def _typed(self, update: Update, message: telegram.Message, user: User) -> Answer:
        place = requests.place_of(message.chat, message)
        typed = requests.typed_command(message, self._bot.username)
        if typed is None:
            if not place.private or not (message.text or message.document or message.photo):
                return Answer()
            hint = phrase(
                "I understand commands and buttons: try /help. To use a scenario file, reply to it with "
                "/new. For a list or a picture of cards, reply with /deck add NAME."
            )
            return self._notice(message, user, hint)
        if message.sender_chat:  # TG-11
            anonymous = phrase(
                "I cannot tell who is speaking. Write as yourself, not as the group or a channel."
            )
            return self._notice(message, user, anonymous)
        text, mentioned = typed
        if text == f"/start {INVITED}" and not place.private:
            await self._welcome(message.chat, user)
            return Answer()
        original = ORIGINAL.fullmatch(text)
        linked = _linked(text)
        text = linked or ("/start" if text.split()[0] == "/start" else original[1] if original else text)
        request = await self._request(update, user, place, text)
        request = msgspec.structs.replace(request, mentioned=mentioned, pressed=bool(linked), one_touch=True)
        reply = await reply_or_apology(self._with_upload(message, request), request.locale)
        screen = self._screen(reply.language, originals=bool(original))
        if reply.unposted and not place.private:
            reply.messages.append(Message(text=screen.say(unposted(place))))
        answer = TypedAnswer(screen, message, request, reply, self._service)
        show = self._or_told_why_not(answer.show, request, reply)
        return Answer(show, answer.tell_of_wait, request.person.id)

    async def _with_upload(self, message: telegram.Message, request: Request) -> Reply:
        command = command_of(request.text)
        if not (command and uploads.takes_file(command)):
            return await self._answer(request)
        upload = await uploads.upload_of(message)
        reply = await self._answer(msgspec.structs.replace(request, upload=upload))
        # Cards are drawn by the command that also adds decks, and that one says when it lacks its file.
        may_lack_file = command.heading is not Heading.DECKS or reply.refusal == "missing-file"
        if upload is None and may_lack_file and await uploads.hides_replies(message, self._admins):
            hint = phrase(
                "In this group Telegram does not show me a file that you reply to. To use one, send it "
                "with {command} as its caption, or make me an admin.",
                command=f"/{command.name}@{self._bot.username}",
            )
            last = reply.messages.pop() if reply.messages else Message()
            reply.messages.append(
                msgspec.structs.replace(last, text=f"{last.text}\n\n{Say(reply.language)(hint)}")
            )
        return reply

    async def _answer(self, request: Request) -> Reply:
        if not request.place.private:
            self._platform.speakers[request.place.chat] = request.person
        return await answer_here_or_in_new_thread(self._service, self._platform, request, _onward)

    def _or_told_why_not(self, show: Show, request: Request, reply: Reply) -> Show:
        async def attempt() -> None:
            try:
                await show()
            except (Rejected, Unreachable):
                await self._platform.tell_speaker(Address(request.place, Say(reply.language)))
                raise

        return attempt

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

    async def _welcome(self, chat: Chat, inviter: User) -> None:
        if chat.type in (Chat.GROUP, Chat.SUPERGROUP):
            request = Request(
                person=requests.person_of(inviter),
                place=requests.place_of(chat),
                text="/welcome",
                # It comes as a change of membership, as a message, and as the link's /start (TG-25).
                id=f"joined:{chat.id}",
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
        return Answer(lambda: screen.send(place, [notice], reply_to=message.message_id), queue=str(user.id))

    def _screen(self, language: str, *, originals: bool = False) -> Screen:
        return Screen(self._bot, self._service.draw, Say(language), self._platform.pacer, originals)


def _onward(topic: Place) -> Phrase:
    return phrase("Carry on in the new topic: {name}", name=topic.title)


def _linked(text: str) -> str | None:
    """The token that a deep link carries."""
    command, _, payload = text.partition(" ")
    return read_payload(payload.strip()) if command == "/start" else None
