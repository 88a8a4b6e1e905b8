"""The board page on loopback: its server, a client that speaks its JSON, and a player in real Chromium."""

import asyncio
import contextlib
import hmac
import json
import shutil
import time
from urllib.parse import urlencode

import aiohttp
import pytest
from playwright.async_api import async_playwright

from bot.adapters.tasks import alongside
from bot.adapters.web.server import BoardServer, listen
from tests.bot.chat_table import Chat
from tests.rigs.ports import free_port
from tests.rigs.telegram_server import TOKEN

PHONE = {"viewport": {"width": 400, "height": 780}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# It calls nobody on its own account, and no name but loopback's can be looked up.
# Without a graphics card, drawing directly is cheaper than imitating one.
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def launch_data(user_id, *, at=None, token=TOKEN):
    """As Telegram signs it for a Mini App."""
    fields = {"user": json.dumps({"id": int(user_id), "first_name": "A + B"}), "query_id": "AAH"}
    fields["auth_date"] = str(int(at or time.time()))
    signed = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    key = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
    return urlencode({**fields, "hash": hmac.new(key, signed.encode(), "sha256").hexdigest()})


class Site:
    """A chat in miniature with the board page beside it. A restart keeps only the database and the port."""

    def __init__(self, chat=None, public_url=None):
        self.chat = chat or Chat()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._public_url = public_url or self.url
        self._running = contextlib.AsyncExitStack()

    async def __aenter__(self):
        self.chat.service.transactions.board_url = self._public_url
        server = BoardServer(
            self.chat.service, self._public_url, telegram_token=TOKEN, after_posting=self._catch_up
        )
        await self._running.enter_async_context(alongside(server.serve(listen("127.0.0.1", self.port))))
        self.http = await self._running.enter_async_context(aiohttp.ClientSession())
        await asyncio.sleep(0.01)
        return self

    async def __aexit__(self, *_):
        await self._running.aclose()
        self.chat.service.close()

    async def restart(self, meanwhile=None):
        await self.__aexit__()
        self.chat.restart()
        if meanwhile:
            await meanwhile()
        await self.__aenter__()

    def _catch_up(self):
        self.chat.collect()
        self.chat.wait()

    def link(self, name, **request):
        return self.chat.do(name, "/board", **request).data["url"]

    async def post(self, link, route="press", headers=(), data=None, **body):
        """Gives the status and the answer."""
        sent = {"Origin": self.url.rstrip("/"), "Authorization": f"Bearer {link.partition('#link=')[2]}"}
        data = json.dumps(body) if data is None else data
        async with self.http.post(self.url + route, data=data, headers=sent | dict(headers)) as answer:
            ours = answer.content_type == "application/json"
            return answer.status, await answer.json() if ours else {}

    async def screen(self, link, token="/present", **more):
        status, screen = await self.post(link, token=token, **more)
        assert status == 200, screen
        return screen


def answers_on(screen):
    return [button for message in screen["messages"] for button in message["buttons"]]


def token_for(screen, command):
    buttons = [b for message in screen["messages"] for b in (*message["buttons"], *message["navigation"])]
    return next(button["token"] for button in buttons if button["token"].endswith(command))


@contextlib.asynccontextmanager
async def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on PATH. On Debian: apt-get install chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Tapper:
    """Someone with a finger or a mouse. He aims at the screen, as a player does."""

    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.taps = 0
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or self.faults.append(sent.url))

    @classmethod
    @contextlib.asynccontextmanager
    async def opening(cls, browser, link, size=PHONE, **context):
        async with await browser.new_context(**size, **{"reduced_motion": "reduce", **context}) as opened:
            opened.set_default_timeout(60_000)
            player = cls(await opened.new_page(), size.get("has_touch", False))
            await player.page.goto(link)
            await player.settled()
            yield player
            assert player.faults == []

    async def settled(self):
        await self.page.wait_for_selector("body[aria-busy=false]", state="attached")

    async def middle_of(self, name):
        """A point at which the hotspot lies on top. If it is out of sight, he first zooms out."""
        for _ in range(2):
            if point := await self.page.evaluate(_POINT_ON, name.casefold()):
                return point
            await self.page.locator("#board").press("-")
            await self.page.evaluate("document.querySelector('[data-word=whole]').click()")
            self.taps += 1
        raise AssertionError(f"{name} cannot be tapped")

    async def tap(self, *names, settle=True):
        for name in names:
            await self._at(await self.middle_of(name), settle)

    async def press(self, command, *, settle=True):
        """The visible button whose token ends so."""
        button = self.page.locator(f"button[data-token$='{command}']:visible").first
        await self._at(await button.evaluate(_IN_SIGHT), settle)

    async def play_on(self, chooser):
        """To the end of the game, attacking whenever he can, and else going to meet the enemy."""
        for _ in range(300):
            await self.page.wait_for_selector(_ANSWERS, state="attached")
            await self.settled()
            tokens = await self.page.eval_on_selector_all(_ANSWERS, "all => all.map(b => b.dataset.token)")
            if any("/rematch" in token for token in tokens):
                return
            bold = [token for token in tokens if "/battle" in token or "/move" in token]
            token = bold[0] if bold else chooser.choice(tokens[:2])
            await self.page.locator(f"#panel [data-token='{token}']").dispatch_event("click")
            await self.settled()
        raise AssertionError("the game does not end")

    async def _at(self, point, settle=True):
        self.taps += 1
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)
        if settle:
            await self.settled()

    async def text(self, selector="body"):
        return await self.page.locator(selector).inner_text()

    async def marked(self, how="legal"):
        return set(await self.page.eval_on_selector_all(f".{how}", "all => all.map(one => one.dataset.name)"))


_ANSWERS = "#panel button:not(.quiet)"
_IN_SIGHT = """element => {
    element.scrollIntoView({block: "nearest", inline: "nearest"});
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_POINT_ON = """name => {
    const element = document.querySelector(`[data-name="${name}"]`);
    if (element.closest("#hand")) element.scrollIntoView({block: "nearest", inline: "nearest"});
    const box = element.getBoundingClientRect();
    const points = [[0.5, 0.5], [0.2, 0.08], [0.8, 0.08]].map(
        ([x, y]) => [box.x + x * box.width, box.y + y * box.height]
    );
    return points.find(point => document.elementFromPoint(...point)?.closest("[data-name]") === element);
}"""
