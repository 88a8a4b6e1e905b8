"""A reply as the JSON that the page shows."""

import hashlib
import logging
from collections.abc import Collection
from typing import Any

from bot.chat import TERMINAL, Button, Message, PageFacts, Picture, Reply, Visitor
from bot.narration.language import Say
from bot.service import Service
from core.engine.phrase import Phrase, phrase

log = logging.getLogger(__name__)

_WORDS = {
    "board": phrase("The board. Arrow keys move it, and + and - zoom."),
    "hand": phrase("Your hand"),
    "zoomIn": phrase("Zoom in"),
    "zoomOut": phrase("Zoom out"),
    "whole": phrase("Whole map"),
    "folded": phrase("Tap the map, or choose from a list"),
    "which": phrase("Tap a marked place, or choose here."),
    "cancel": phrase("Cancel"),
    "upload": phrase("Play a file"),
    "news": phrase("The game has moved on."),
    "back": phrase("Back to the game"),
    "offline": phrase("The connection is lost. Trying again…"),
    "online": phrase("The connection is back. This is the present position."),
}


def words(say: Say) -> dict[str, Any]:
    return {"language": say.language, "words": {name: say(each) for name, each in _WORDS.items()}}


async def screen(service: Service, visitor: Visitor, reply: Reply, held: str) -> dict[str, Any]:
    """`held` names the picture that the page already has."""
    say, facts = Say(reply.language), reply.page
    if facts is None:
        return {**words(say), "notice": "\n".join(message.text for message in reply.messages)}
    pictured = next((each.picture for each in reversed(reply.messages) if each.picture), None)
    picture = await _picture(service, pictured, facts, held) if pictured else None
    names = {hotspot["name"] for hotspot in picture["hotspots"]} if picture else set()
    messages = [_message(each, facts, names) for each in reply.messages]
    if pictured and not picture:
        messages.append(_message(Message(text=pictured.alt), facts, names))
    return {
        **words(say),
        "notice": "" if reply.ok else _take_reason(reply, messages),
        "refusal": reply.refusal,
        "messages": messages,
        "picture": picture,
        "tools": [{"label": say(label), "token": token} for label, token in _tools(visitor, facts)],
        "uploads": visitor.place.platform == TERMINAL,
        "stamp": facts.stamp,
        "again": facts.again,
    }


def _take_reason(reply: Reply, messages: list[dict[str, Any]]) -> str:
    """A refusal's first paragraph goes where it cannot be missed."""
    reason: str
    reason, _, messages[0]["text"] = reply.messages[0].text.partition("\n\n")
    return reason


def _tools(visitor: Visitor, facts: PageFacts) -> list[tuple[Phrase, str]]:
    tools = [(phrase("Game"), "/present")]
    if facts.started:
        tools += [(phrase("Past turns"), "/log"), (phrase("As text"), "/map text"), (phrase("Menu"), "/more")]
    if visitor.place.platform == TERMINAL:
        tools.append((phrase("Home"), "/start"))
    return tools


def _message(message: Message, facts: PageFacts, names: Collection[str]) -> dict[str, Any]:
    def button(each: Button) -> dict[str, Any]:
        about = dict.fromkeys(word.casefold() for word in facts.about.get(each.token, ()))
        return {
            "label": each.label,
            "token": each.token,
            "primary": each.primary,
            "final": each.token in facts.final,
            "hotspots": [name for name in about if name in names],
            "prospects": facts.prospects.get(each.token, ""),
        }

    return {
        "title": message.title,
        "text": message.text,
        "file": message.file,
        "buttons": [button(each) for each in message.buttons],
        "navigation": [button(each) for each in message.navigation if each.command != "/more"],
    }


async def _picture(service: Service, picture: Picture, facts: PageFacts, held: str) -> dict[str, Any] | None:
    try:
        drawn = await service.draw_for_page(picture)
    except Exception as error:
        log.error("A picture of kind %s could not be drawn: %s", picture.kind, error)
        return None
    name = hashlib.sha256(drawn.data).hexdigest()[:20]
    contents = {word.casefold(): text for word, text in facts.contents.items()}
    menus = {word.casefold(): token for word, token in facts.menus.items()}
    return {
        "name": name,
        "data": None if name == held else drawn.data,
        "alt": picture.alt,
        "board": drawn.board,
        "focus": drawn.focus,
        "hotspots": [
            {
                "name": (word := hotspot.name.casefold()),
                "area": hotspot.area,
                "outline": [(round(x), round(y)) for x, y in hotspot.outline],
                "contents": contents.get(word, ""),
                "menu": menus.get(word, ""),
            }
            for hotspot in drawn.hotspots
        ],
    }
