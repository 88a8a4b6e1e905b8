"""The board page as its operator meets it: settings, the doctor, and the real program."""

import os
import subprocess
import sys
from pathlib import Path

import aiohttp
import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.adapters.web import checkup
from bot.findings import Verdict
from bot.settings import BadSetting, load_settings
from tests.rigs.board_page import Site
from tests.rigs.hosts import ROOT, BotProcess
from tests.rigs.ports import free_port
from tests.rigs.telegram_rig import TelegramRig


def settings(**given):
    return load_settings(given, Path(os.devnull))


@pytest.mark.parametrize(
    "url",
    ["board.example.org", "http://board.example.org", "https://a.org/?x", "https://a:b@a.org", "https://a:x"],
)
def test_a_public_url_must_be_plain_https(url):
    with pytest.raises(BadSetting, match="PUBLIC_URL"):
        settings(PUBLIC_URL=url)


def test_the_page_needs_a_port_of_its_own():
    assert settings(PUBLIC_URL="https://example.org/board").board_url == "https://example.org/board/"
    with pytest.raises(BadSetting, match="WEB_LISTEN"):
        settings(PUBLIC_URL="https://example.org", WEB_LISTEN="9644")


async def test_the_doctor_tells_each_way_in_which_the_page_can_be_out_of_reach():
    async def found(url, port):
        (finding,) = await checkup.examine(settings(PUBLIC_URL=url, WEB_LISTEN=str(port)))
        return finding

    async with (
        Site() as site,
        Site(public_url="https://127.0.0.1:1/") as renamed,
        TestServer(web.Application()) as other,
    ):
        assert (await found(site.url, site.port)).verdict is Verdict.OK
        assert (await found(site.url, free_port())).verdict is Verdict.NOTE
        wrong = [renamed.url, str(other.make_url("/")), f"http://127.0.0.1:{free_port()}"]
        problems = [await found(url, site.port) for url in wrong]

    assert {finding.verdict for finding in problems} == {Verdict.PROBLEM}
    assert "Host" in problems[0].remedy and "404" in problems[1].fact and "DNS" in problems[2].remedy


@pytest.mark.parametrize("public", [True, False])
async def test_the_bot_listens_only_with_a_public_url(tmp_path, public):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    async with (
        TelegramRig() as rig,
        BotProcess(tmp_path, rig, WEB_LISTEN=str(port), PUBLIC_URL=url * public) as bot,
        aiohttp.ClientSession() as session,
    ):
        sockets = psutil.Process(bot.process.pid).net_connections()
        assert [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN] == [port] * public
        if public:
            assert (await session.get(url)).status == 200
        assert await bot.terminate() == 0


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("keyboard", "options", "served"), [(True, [], True), (True, ["--no-web"], False), (False, [], False)]
)
def test_the_terminal_serves_the_page_unasked_only_at_a_keyboard(tmp_path, keyboard, options, served):
    reading, writing = reversed(os.openpty()) if keyboard else os.pipe()
    os.write(writing, b"quit\n")
    command = [sys.executable, "-m", "bot.cli", "play", *options]
    environment = {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, stdin=reading, capture_output=True, cwd=tmp_path, env=environment, timeout=120
    )
    os.close(reading), os.close(writing)

    assert done.returncode == 0 and not done.stderr
    assert (b"http://127.0.0.1:" in done.stdout) == served
