"""Asking the service, and asking again in a new thread or topic when the place is busy."""

import contextlib
import math
from collections.abc import Callable

from msgspec.structs import replace

from bot.chat import Message, Place, Reply, Request
from bot.delivery.platform import DeliveryFailed, NoThread, Platform, TryLater
from bot.narration.language import Say
from bot.service import Service
from core.engine.phrase import Phrase, counted


async def answer_here_or_in_new_thread(
    service: Service, platform: Platform, request: Request, onward: Callable[[Place], Phrase]
) -> Reply:
    """`onward` tells the speaker where to go."""
    busy = await service.answer(request)
    if not busy.new_thread:
        return busy
    say = Say(busy.language)
    try:
        await platform.pacer.turn()
        topic = await platform.open_thread(request.place, busy.new_thread)
    except DeliveryFailed as failure:
        return replace(busy, messages=[*busy.messages, Message(text=say(_advice(failure)))])
    thread = replace(request.place, topic=topic, title=busy.new_thread)
    reply = await service.answer(replace(request, place=thread, id=f"{request.id}+"))
    with contextlib.suppress(DeliveryFailed):
        await platform.pacer.turn()
        await platform.add_to_thread(thread, request.person)
    # Buttons shown here would speak to the busy place.
    words = [replace(each, buttons=(), navigation=()) for each in reply.messages if not each.secret]
    return Reply(ok=reply.ok, messages=[Message(text=say(onward(thread))), *words], language=reply.language)


def _advice(failure: DeliveryFailed) -> Phrase:
    if isinstance(failure, NoThread):
        return failure.remedy
    seconds = failure.seconds if isinstance(failure, TryLater) else None
    return counted(
        "I cannot open one just now. Try again in {n} minute.",
        "I cannot open one just now. Try again in {n} minutes.",
        math.ceil((seconds or 1) / 60),
    )
