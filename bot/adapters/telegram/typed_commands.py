"""Answering what someone typed. In a group, secrets and refusals go to his private chat."""

import re
from dataclasses import dataclass

import telegram
from telegram import InlineKeyboardButton
from telegram.constants import ReactionEmoji

from bot.adapters.telegram.direct_replies import Screen
from bot.adapters.telegram.keyboards import TURN, Keyboards
from bot.adapters.telegram.requests import private_place
from bot.adapters.telegram.sending import translated
from bot.chat import Button, Guard, Message, Reply, ReplyKind, Request
from bot.delivery.parts import MAX_NAME, clip
from bot.delivery.platform import Unreachable
from bot.service import Service
from core.engine.phrase import phrase

# Telegram scales photos down, so `/map file` sends the map as a file (TG-6).
ORIGINAL = re.compile(r"(/map\b.*?)\s+file", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class TypedAnswer:
    screen: Screen
    message: telegram.Message
    request: Request
    reply: Reply
    service: Service

    async def show(self) -> None:
        place, messages = self.request.place, self.reply.messages
        if place.private:
            await self.screen.send(place, messages)
        elif self._is_for_the_group:
            await self.screen.send(place, messages, reply_to=self.message.message_id)
        else:
            try:
                await self.screen.send(private_place(self.request.person), [*self._warning, *messages])
            except Unreachable:
                await self._in_the_group()

    async def tell_of_wait(self) -> None:
        """A full group has no room even for that. Where the private chat is shut, the command gets a mark."""
        place, answered = self.request.place, self._is_for_the_group and bool(self.reply.messages)
        if place.private or not (answered or (self.reply.posted and not self.reply.messages)):
            return
        if wait := self.screen.wait_in_words(place, for_outbox=not answered):
            notice = Message(title=clip(place.title, MAX_NAME), text=wait)
            try:
                await self.screen.send(private_place(self.request.person), [notice])
            except Unreachable:
                with translated():
                    await self.screen.bot.set_message_reaction(
                        self.message.chat_id, self.message.message_id, ReactionEmoji.EYES
                    )

    @property
    def _is_for_the_group(self) -> bool:
        return self.reply.ok and not self._is_secret

    @property
    def _is_secret(self) -> bool:
        # Why a move was refused can tell which card is in play.
        refused_move = self.reply.kind is not ReplyKind.OTHER and not self.reply.ok
        return bool(self._warning) or refused_move or any(each.secret for each in self.reply.messages)

    @property
    def _warning(self) -> list[Message]:
        if not self.reply.secret_command:
            return []
        warning = phrase(
            "Careful: everyone in the group can read what you typed there. "
            "Send /{command} here instead, or use the buttons.",
            command=self.reply.secret_command,
        )
        return [Message(text=self.screen.say(warning))]

    async def _in_the_group(self) -> None:
        place, say, reply_to = self.request.place, self.screen.say, self.message.message_id
        if not self._is_secret:
            return await self.screen.send(place, self.reply.messages, reply_to=reply_to)
        # The same words whether the command worked or not, since even that may be a secret.
        notice = phrase(
            "{name}, my answer is for your eyes only, and I cannot write to you first. "
            "Open our private chat and press Start.",
            name=self.request.person.name,
        )
        keyboards = Keyboards(self.screen.bot.username)
        game = await self.service.game_in(place)
        link = keyboards.link(Button("", TURN, Guard(game)).token) if game else keyboards.private_chat
        button = InlineKeyboardButton(say(phrase("Open private chat")), url=link)
        return await self.screen.send(place, [Message(text=say(notice))], reply_to=reply_to, extra=[[button]])
