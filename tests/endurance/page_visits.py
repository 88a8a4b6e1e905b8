"""Playing on the board page of a bot that may be killed, with the requests that its script makes."""

import asyncio
import contextlib
import itertools
import secrets
from collections import Counter

import aiohttp

from tests.rigs.board_page import launch_data
from tests.rigs.players import TAKE_TURN
from tests.rigs.ports import free_port
from tests.rigs.rig import Key, Shown

OPEN_THE_BOARD = "Open the board"
_SENT_TWICE_EVERY = 5


class Page:
    """One address for all of the bot's processes, which are tried in turn as by a proxy that ends TLS."""

    def __init__(self, processes=1):
        self._ports = [free_port() for _ in range(processes)]
        self._host = f"127.0.0.1:{self._ports[0]}"
        self._turns = itertools.cycle(self._ports)
        self.answers = Counter()
        # By name. One serves all the games of a campaign or a match.
        self.links = {}

    def settings(self, process=0):
        return {"PUBLIC_URL": f"https://{self._host}", "WEB_LISTEN": str(self._ports[process])}

    def visitor(self, player):
        return Visitor(self, player)

    async def press(self, token, headers):
        """A tap is sent again under the same id until it is answered, and now and then once more."""
        tap = {"token": token, "id": secrets.token_hex(8)}
        screen = await self._ask(tap, headers)
        if self.answers.total() % _SENT_TWICE_EVERY == 0:
            again = await self._ask(tap, headers)
            assert screen["refusal"] or not again["refusal"], f"a repeat was judged afresh: {again['notice']}"
        return screen

    async def _ask(self, tap, headers):
        headers = headers | {"Host": self._host, "Origin": f"https://{self._host}"}
        while True:
            url = f"http://127.0.0.1:{next(self._turns)}/press"
            with contextlib.suppress(aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                async with aiohttp.request("POST", url, json=tap, headers=headers) as answer:
                    assert answer.content_type == "application/json", f"the page failed: {answer.status}"
                    screen = await answer.json()
                self.answers[answer.status] += 1
                assert answer.status == 200 or screen["refusal"] in ("no-storage", "too-fast"), screen
                # Without messages, it is an apology for the database.
                if "messages" in screen:
                    return screen
            await asyncio.sleep(0.2)


class Visitor:
    """A player whose panel is the page."""

    def __init__(self, page, player):
        self.page, self.player = page, player
        self.panel = None

    async def press(self, message, key):
        if key == TAKE_TURN and not await self._has_link(message):
            return
        rig, name, room = self.player.rig, self.player.name, self.player.room
        headers = {"Authorization": f"Bearer {self.page.links[name].partition('#link=')[2]}"}
        if rig.platform == "telegram":
            headers["Telegram-Launch"] = launch_data(rig.user(name)["id"])
        screen = await self.page.press("/present" if key == TAKE_TURN else key.data, headers)
        rig.pictures += bool(screen["picture"])
        self.panel = self.panel or Shown(0, room, name)
        buttons = [button for each in screen["messages"] for button in each["buttons"] + each["navigation"]]
        self.panel.keys = [Key(button["label"], button["token"]) for button in buttons]
        self.panel.edits += 1

    async def _has_link(self, table):
        player = self.player
        if player.name not in self.page.links:
            before = player.panel
            await player.press(table, OPEN_THE_BOARD)
            await player.rig.until(lambda: player.panel is not before)
            if player.panel is not before and OPEN_THE_BOARD in player.panel.labels:
                key = player.panel.key(OPEN_THE_BOARD)
                self.page.links[player.name] = key.url or key.app
        return player.name in self.page.links
