"""The table for programs: each line read is answered by exactly one line of JSON."""

import json
import logging
from collections.abc import Iterable
from typing import Any, TextIO

from bot.adapters.terminal.chat import FIRST_PLAYER, Answer, Shown, TerminalChat, split_speaker
from bot.chat import Message
from core.engine.phrase import phrase

log = logging.getLogger(__name__)


def serve(chat: TerminalChat, lines: Iterable[str], out: TextIO) -> None:
    for line in lines:
        name, text = split_speaker(line)
        speaker = name or FIRST_PLAYER
        try:
            answer = chat.send(speaker, text)
        except Exception as error:  # a caller waits for its line, even when the disk is full
            log.exception("A line could not be answered")
            words = chat.say(phrase("The table could not answer: {cause}", cause=str(error)[:200]))
            answer = Answer(False, [Shown(speaker, Message(text=words))], None)
        print(json.dumps(as_json(answer)), file=out, flush=True)


def as_json(answer: Answer) -> dict[str, Any]:
    messages = [_message(shown) for shown in answer.shown]
    return {"ok": answer.ok, "messages": messages, "game": answer.game, "data": answer.data}


def _message(shown: Shown) -> dict[str, Any]:
    message = shown.message
    return {
        "to": shown.to,
        "text": "\n".join(part for part in (message.title, message.text, shown.pings) if part),
        "images": [str(shown.picture)] if shown.picture else [],
        "alt": [message.picture.alt] if message.picture else [],
        "files": [str(shown.file)] if shown.file else [],
        "choices": [
            {"label": button.label, "command": button.typed or button.command} for button in shown.buttons
        ],
    }
