"""Polling and the webhook: no update is confirmed before it is stored."""

import asyncio
import itertools

import aiohttp
import pytest

from bot.chat import Reply
from bot.delivery.platform import BadToken
from bot.store.database import Unavailable
from tests.bot.chat_table import fresh_database
from tests.rigs.faults import Fault
from tests.rigs.fixtures import hosted
from tests.rigs.games import SKIRMISH
from tests.rigs.hosts import BotProcess, Host, webhook_settings
from tests.rigs.scripts import answer_with
from tests.rigs.telegram_rig import TelegramRig


def stall(host):
    """Returns the commands as they are stored, and the gate at which "/hint" waits."""
    stored, gate = [], asyncio.Event()

    async def answer(request):
        if request.text == "/hint":
            await gate.wait()
        stored.append(request.text)
        return Reply()

    host.service.answer = answer
    return stored, gate


async def test_a_slow_chat_keeps_its_order_and_holds_up_no_other(telegram):  # TG-17, TG-22
    stored, gate = stall(telegram.host)
    slow, other = telegram.new_room(), telegram.new_room()
    # More than one call hands over.
    behind = [f"/roll {number}" for number in range(120)]

    for text in ("/hint", *behind):
        telegram.queue({"message": telegram.message("north", slow, text)})
    assert await telegram.until(lambda: telegram.calls["getUpdates"] > 1)
    telegram.queue({"message": telegram.message("south", other, "/help")})
    assert await telegram.until(lambda: stored)
    assert stored == ["/help"]

    gate.set()
    await telegram.host.settle()
    assert stored == ["/help", "/hint", *behind]
    requests = answer_with(telegram.host)
    await telegram.host.restart()
    await telegram.host.settle()
    assert (requests, telegram.public(slow)) == ([], [])


async def test_a_slow_download_outlasts_a_kill_and_runs_once(tmp_path):  # TG-22
    async with TelegramRig() as rig, BotProcess(tmp_path, rig) as bot:
        room = rig.new_room()
        rig.downloads_flow.clear()
        rig.queue({"message": rig.message("north", room, "/new", file=("skirmish.toml", SKIRMISH))})
        rig.queue({"message": rig.message("south", room, "/join")})
        assert await rig.until(lambda: not rig.updates)

        await bot.kill()
        rig.downloads_flow.set()
        await bot.start()

        assert await rig.until(lambda: any(each.pings == ["north"] for each in rig.public(room)), 180)
        assert not any("already running" in each.text for each in rig.history)


async def test_without_the_database_a_slow_update_stays_with_telegram(telegram, monkeypatch):
    def down(work):
        raise Unavailable("the disk is full")

    stored, gate = stall(telegram.host)
    with monkeypatch.context() as patch:
        patch.setattr(telegram.host.service.transactions.database, "run", down)
        telegram.queue({"message": telegram.message("north", telegram.new_room(), "/hint")})
        assert await telegram.until(lambda: telegram.calls["getUpdates"] > 1)
        assert len(telegram.updates) == 1

    gate.set()
    assert await telegram.until(lambda: not telegram.updates)
    assert stored == ["/hint"]


async def test_update_ids_may_start_again_lower(telegram, monkeypatch):  # TG-16
    monkeypatch.setattr("bot.adapters.telegram.polling._LONG_POLL_SECONDS", 0.05)
    requests, room = answer_with(telegram.host), telegram.new_room()
    await telegram.say("north", room, "/roll before")
    polls = telegram.calls["getUpdates"]
    assert await telegram.until(lambda: telegram.calls["getUpdates"] > polls + 1)

    telegram.update_ids = itertools.count(5)
    await telegram.say("north", room, "/roll after")

    assert [request.text for request in requests] == ["/roll before", "/roll after"]


async def test_polling_outlasts_faults_and_names_a_rival(telegram, caplog):  # TG-18
    requests, room = answer_with(telegram.host), telegram.new_room()
    for fault in (Fault.SERVER_ERROR, Fault.RATE_LIMIT):
        telegram.faults.script("getUpdates", fault)
    await telegram.say("north", room, "/roll one")

    telegram.webhook = ("http://127.0.0.1/rival", "secret")
    telegram.queue({"message": telegram.message("north", room, "/roll two")})
    assert await telegram.until(lambda: "Another program" in caplog.text)
    telegram.webhook = None
    await telegram.say("north", room, "/roll three")

    assert [request.text for request in requests] == ["/roll one", "/roll two", "/roll three"]


async def test_the_webhook_wants_its_secret_and_answers_only_once_stored():  # TG-19
    async with hosted("telegram", **webhook_settings()) as rig, aiohttp.ClientSession() as session:
        stored, gate = stall(rig.host)
        url, secret = rig.webhook
        update = {"update_id": 1, "message": rig.message("north", rig.new_room(), "/hint")}

        async def status(body, offered):
            async with session.post(
                url, json=body, headers={"X-Telegram-Bot-Api-Secret-Token": offered}
            ) as answer:
                return answer.status

        assert [await status(update, "wrong"), await status(update, ""), await status([], secret)] == [
            403,
            403,
            400,
        ]
        deliveries = [asyncio.create_task(status(update, secret)) for _ in range(2)]
        assert not (await asyncio.wait(deliveries, timeout=0.2))[0]
        gate.set()
        assert (await asyncio.gather(*deliveries), stored) == ([200, 200], ["/hint"])
        assert rig.calls["getUpdates"] == 0


async def test_a_bad_token_says_what_to_do_without_quoting_it():  # TG-21
    async with TelegramRig() as rig:
        with pytest.raises(BadToken, match="BotFather") as raised:
            await Host(rig, fresh_database(), TELEGRAM_TOKEN="1:wrong").start()

    assert "wrong" not in str(raised.value)
