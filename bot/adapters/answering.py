"""Putting a request to the service so that the speaker gets an answer whatever happens."""

import logging
from collections.abc import Awaitable

from bot.chat import Message, Reply
from bot.narration.language import Say, language_of
from core.engine.phrase import phrase
from core.engine.refusal import Refused

log = logging.getLogger(__name__)


async def reply_or_apology(answering: Awaitable[Reply], locale: str) -> Reply:
    say = Say(language_of(locale))
    try:
        return await answering
    except Refused as refused:
        text = say.refusal(refused)
    except Exception:
        log.exception("A request could not be answered")
        text = say(phrase("Something went wrong on my side. /turn shows where your game stands."))
    return Reply(ok=False, messages=[Message(text=text, alert=text)], language=say.language)
