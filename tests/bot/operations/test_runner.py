"""`fieldpost run`, mostly as a real process against the loopback servers."""

import asyncio
import contextlib
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.delivery.platform import BadToken
from bot.operations import runner
from bot.operations.runner import keep_up
from bot.series.tournament import pairing
from bot.settings import load_settings
from tests.bot.chat_table import Chat
from tests.rigs.discord_rig import DiscordRig
from tests.rigs.faults import Fault
from tests.rigs.games import seat_two
from tests.rigs.hosts import BotProcess, webhook_settings
from tests.rigs.players import answers
from tests.rigs.sheets import size_of
from tests.rigs.telegram_rig import TelegramRig


async def test_a_failing_login_backs_off_and_a_bad_token_is_not_tried_again():  # D-20
    pauses = []

    async def start():
        raise OSError("no route") if sum(pauses) < 86_400 else BadToken("reset")

    async def sleep(seconds):
        pauses.append(seconds)

    await keep_up("Discord", start, sleep)

    assert pauses[:3] == [0.5, 1, 2]
    assert len(pauses) < 500


async def test_the_swiss_pairing_is_loaded_before_any_chat_is_served(monkeypatch):
    steps = []

    async def start():
        steps.append("serving")
        raise BadToken("reset")

    monkeypatch.setattr(pairing, "import_module", steps.append)
    monkeypatch.setattr(runner, "_platforms", lambda *_: [SimpleNamespace(name="Discord", start=start)])
    for name in ("tune_for_serving", "_on_signals"):
        monkeypatch.setattr(runner, name, lambda *_: None)

    with contextlib.closing(Chat().service) as service:
        await runner.serve(load_settings({"METRICS_LISTEN": "off"}, Path(os.devnull)), service)

    assert steps == ["networkx", "serving"]


async def test_both_bots_run_in_one_process_survive_a_kill_and_stop_cleanly(tmp_path):  # D-12, TG-17
    async with DiscordRig() as discord, TelegramRig() as telegram:
        for rig, route in ((discord, "GET /users/@me"), (telegram, "getMe")):
            rig.faults.script(route, Fault.SERVER_ERROR)
        async with BotProcess(tmp_path, discord, telegram, LOG_LEVEL="DEBUG") as bot:
            players = [(await seat_two(rig))[0] for rig in (discord, telegram)]
            for north in players:
                await north.take_turn()
                await north.tap("Attack Center")
            await bot.kill()
            await bot.start()
            for north in players:
                await north.tap("Undo")

            assert await bot.terminate() == 0

    for north in players:
        assert any(key.label.startswith("Attack Center") for key in answers(north.panel))
        assert min(size_of(north.table.attachment)) > 600
        assert north.rig.violations == []
    log = bot.log.read_text()
    assert (tmp_path / "fieldpost.db").exists()
    assert "Stopping" in log
    assert not any(secret in log for secret in ("LOOPBACK-ONLY", "loopback.only.token", "Finest", "Unclosed"))


async def test_two_processes_share_postgresql_and_one_takes_over(tmp_path, postgres_url):  # TG-19
    async with TelegramRig() as rig, contextlib.AsyncExitStack() as stack:
        bots = []
        for settings in (webhook_settings(), webhook_settings()):
            bots.append(
                await stack.enter_async_context(
                    BotProcess(tmp_path, rig, DATABASE_URL=postgres_url, **settings)
                )
            )
            rig.webhook_targets.append(settings["TELEGRAM_WEBHOOK_URL"])
        assert await rig.until(lambda: rig.calls["setWebhook"] == 2, 60)
        north, _ = await seat_two(rig)
        await north.take_turn()
        await north.tap("Attack Center")

        await bots[0].kill()
        await north.tap("Undo")

        assert any(key.label.startswith("Attack Center") for key in answers(north.panel))
        assert [each.pings for each in rig.public(north.room) if each.pings] == [["north"]]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"TELEGRAM_TOKEN": ""}, "No bot token is set"),
        ({"TELEGRAM_TOKEN": "1:hunter2"}, "Telegram does not accept TELEGRAM_TOKEN"),
        ({"DATABASE_URL": "mysql://north:hunter2@127.0.0.1/games"}, "Check DATABASE_URL"),
    ],
)
async def test_what_only_the_operator_can_mend_ends_the_program_with_advice(
    tmp_path, settings, advice
):  # TG-21
    async with TelegramRig() as rig:
        bot = BotProcess(tmp_path, rig, **settings)
        await bot.start(wait=False)

        assert await asyncio.wait_for(bot.process.wait(), 60) == 1

    log = bot.log.read_text()
    assert advice in log
    assert "hunter2" not in log
    assert "Traceback" not in log
