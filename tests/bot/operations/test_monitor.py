import asyncio
import json
import os
import re
import socket
import sys
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.adapters.tasks import alongside
from bot.operations.monitor import Monitor
from bot.settings import load_settings
from bot.store.database import Unavailable
from tests.bot.chat_table import Chat
from tests.endurance.processes import Bot
from tests.endurance.stand_ins import Discord, Telegram
from tests.rigs.faults import Fault
from tests.rigs.hosts import ROOT
from tests.rigs.ports import free_port


async def get(port, path, status=200):
    """Waits for that status."""
    async with aiohttp.ClientSession() as session, asyncio.timeout(60):
        while True:
            try:
                async with session.get(f"http://127.0.0.1:{port}{path}") as response:
                    if response.status == status:
                        return await response.text()
            except aiohttp.ClientConnectionError:
                pass
            await asyncio.sleep(0.05)


async def test_a_running_bot_counts_requests_and_tells_of_an_outage(tmp_path):
    async with Discord() as discord, Telegram() as telegram:
        port = free_port()
        bot = Bot(tmp_path, "bot", discord.environment | telegram.environment | {"METRICS_LISTEN": str(port)})
        await bot.start()
        try:
            assert (
                await get(port, "/health")
                == '{"database": true, "workers": true, "discord": true, "telegram": true}'
            )
            room = discord.new_room()
            for command in ("help", "help", "hand"):
                await discord.command("north", room, command)
            families = text_string_to_metric_families(await get(port, "/metrics"))
            values = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}
            telegram.faults.script("getUpdates", Fault.SERVER_ERROR, 1000)
            telegram.queue({})
            assert '"telegram": false' in await get(port, "/health", 503)
        finally:
            await bot.kill()

    counted = {frozenset(key[1:]): n for key, n in values.items() if key[0] == "fieldpost_requests_total"}
    assert counted == {frozenset(("discord", "ok")): 2, frozenset(("discord", "refused")): 1}
    assert values["fieldpost_request_seconds_count",] == 3
    assert values["fieldpost_letters_waiting", "discord"] == 0
    manual = (Path(__file__).parents[3] / "docs/operating.md").read_text(encoding="utf-8")
    ours = {re.sub("_(bucket|count|sum)$", "", name) for name, *_ in values if name.startswith("fieldpost")}
    assert {name for name in ours if "_created" not in name} == set(
        re.findall(r"\| `(fieldpost_\w+)", manual)
    )


async def test_the_images_health_check_follows_health(tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text(encoding="utf-8")
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", dockerfile, re.MULTILINE)[1])
    port, connected = free_port(), {"telegram": True}
    environment = os.environ | {"METRICS_LISTEN": str(port), "PYTHONPATH": str(ROOT)}

    async def exit_status():
        check = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, cwd=tmp_path, env=environment
        )
        return await check.wait()

    async with alongside(Monitor(Chat().service, lambda: connected).serve("127.0.0.1", port)):
        await get(port, "/health")
        assert await exit_status() == 0
        connected["telegram"] = False
        assert await exit_status() == 1
    assert await exit_status() == 1


async def test_health_fails_while_a_worker_hangs(monkeypatch):
    chat, port = Chat(), free_port()
    monkeypatch.setattr("bot.workers.child.Child.hung", True)

    async with alongside(Monitor(chat.service, dict).serve("127.0.0.1", port)):
        assert await get(port, "/health", 503) == '{"database": true, "workers": false}'


async def test_health_fails_while_the_database_is_down(monkeypatch):
    def down(_):
        raise Unavailable

    chat, port = Chat(), free_port()
    monkeypatch.setattr(chat.database, "run", down)

    async with alongside(Monitor(chat.service, dict).serve("127.0.0.1", port)):
        assert await get(port, "/health", 503) == '{"database": false, "workers": true}'
        assert 'fieldpost_up{part="database"} 0.0' in await get(port, "/metrics")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_a_bot_that_cannot_write_refuses_fails_its_health_and_recovers(tmp_path):
    import resource

    def limit_files(size):
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async with Discord() as discord:
        port, room = free_port(), discord.new_room()
        bot = Bot(tmp_path, "bot", discord.environment | {"METRICS_LISTEN": str(port)}, lease=1, light=True)
        await bot.start()
        try:
            await get(port, "/health")
            await discord.command("north", room, "roll", dice="d6")
            assert "fieldpost_errors_total 0.0" in await get(port, "/metrics")
            limit_files(0)
            refused = await discord.command("north", room, "roll", dice="d8")
            assert '"database": false' in await get(port, "/health", 503)
            assert "fieldpost_errors_total 0.0" not in await get(port, "/metrics")
            limit_files(resource.RLIM_INFINITY)
            await discord.command("north", room, "roll", dice="d10")
            await get(port, "/health")
            assert await discord.until(lambda: len(discord.public(room)) == 2, 30)
        finally:
            await bot.kill()

    assert "cannot use my storage" in refused.message.text
    assert [re.search(r"d\d+", each.text)[0] for each in discord.public(room)] == ["d6", "d10"]


async def test_a_port_that_is_taken_is_only_a_warning(caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        await Monitor(Chat().service, dict).serve(*other.getsockname())

    assert "its own METRICS_LISTEN" in caplog.text


def test_metrics_stay_on_loopback_unless_told_otherwise(tmp_path):
    def address(value):
        return load_settings({"METRICS_LISTEN": value}, tmp_path / ".env").metrics_address

    assert address("")[0] == address("9000")[0] == "127.0.0.1"
    assert address("0.0.0.0:9000") == ("0.0.0.0", 9000)
    assert address("OFF") is None
