"""A fuzzing target for the board page's server. What it accepts is stored, so its games move on and end."""

import asyncio
import json

import pytest

from bot.chat import Picture
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from renderers.hotspots import PagePicture
from tests.bot.chat_table import Chat
from tests.endurance.fuzz_chat import positions, speaker
from tests.endurance.mutations import damage, misspelt
from tests.rigs.board_page import Site
from tests.rigs.sheets import draw_in_this_process

_DRAW_EVERY = 200
_REFUSALS = (400, 401, 413)


class Requests:
    def __init__(self):
        self.positions, self.count = positions(), 0
        self._patch, self._runner = pytest.MonkeyPatch(), asyncio.Runner()
        draw_in_this_process(self._patch)
        for_page = Picture.for_page
        self._patch.setattr(
            Picture, "for_page", lambda own: PagePicture(b"") if self.count % _DRAW_EVERY else for_page(own)
        )
        self.site = self._runner.run(Site(Chat(self.positions.copy())).__aenter__())
        # By place and name: the buttons of the last screen.
        self._shown = {}

    def close(self):
        self._runner.run(self.site.__aexit__())
        self._runner.close()
        self._patch.undo()

    def make(self, chance):
        place, name = chance.choice(self.positions.places), speaker(chance)
        if chance.random() < 0.5:
            token = chance.choice(self._shown.get((place, name)) or ["/present"])
        else:
            token = self.positions.token(place, chance)
        body = {"token": token, "id": f"{chance.getrandbits(32):x}", "picture": "", "stamp": ""}
        if chance.random() < 0.1:
            damage(body, chance)
        text = json.dumps(body, default=str)
        text = misspelt(text, chance) if chance.random() < 0.1 else text
        return place, name, chance.choice(("press",) * 18 + ("wait", "upload")), text.encode(errors="replace")

    def feed(self, given):
        place, name, route, data = given
        chat = self.site.chat
        chat.now, self.count = chat.now + 1, self.count + 1
        link = self.site.link(name, place=place)
        status, screen = self._runner.run(self.site.post(link, route, data=data))
        assert status == 200 or status in _REFUSALS, status
        assert screen.get("refusal") != "fault" and (
            route == "wait" or status != 200 or "messages" in screen
        ), screen
        buttons = [b for each in screen.get("messages", ()) for b in each["buttons"] or each["navigation"]]
        self._shown[place, name] = [button["token"] for button in buttons]
        if status != 200 or screen.get("refusal"):
            raise Refused(phrase("{words}", words=screen.get("notice", "Bad request")), id="page")
