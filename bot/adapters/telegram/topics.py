"""Asking the service, and asking again in a new topic when the place is busy."""

import msgspec
from telegram import Bot, Chat
from telegram.error import TelegramError

from bot.chat import Message, Reply, Request
from bot.delivery.parts import clip
from bot.narration.language import Say
from bot.service import Service
from core.engine.phrase import phrase

_MAX_TOPIC_NAME = 128


async def answer_here_or_in_new_topic(service: Service, bot: Bot, chat: Chat, request: Request) -> Reply:
    reply = await service.answer(request)
    if not reply.new_thread:
        return reply
    say, name = Say(reply.language), clip(reply.new_thread, _MAX_TOPIC_NAME)
    try:
        topic = await bot.create_forum_topic(chat.id, name) if chat.is_forum else None
    except TelegramError:
        topic = None
    if topic is None:
        advice = phrase(
            "I cannot open a topic here. An admin can turn on Topics and let me manage them, "
            "or you can play in another group."
        )
        return Reply(ok=False, messages=[*reply.messages, Message(text=say(advice))], language=reply.language)
    place = msgspec.structs.replace(request.place, topic=str(topic.message_thread_id))
    reply = await service.answer(msgspec.structs.replace(request, place=place, id=f"{request.id}+"))
    onward = Message(text=say(phrase("Carry on in the new topic: {name}", name=name)))
    # Buttons shown here would speak to the busy place.
    words = [
        msgspec.structs.replace(each, buttons=(), navigation=()) for each in reply.messages if not each.secret
    ]
    return Reply(ok=reply.ok, messages=[onward, *words], language=reply.language)
