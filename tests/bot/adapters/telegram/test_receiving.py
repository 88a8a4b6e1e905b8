"""Polling and the webhook: no update is confirmed before it is stored."""

import asyncio
import itertools

import aiohttp
import pytest

from bot.chat import Reply
from bot.delivery.platform import BadToken
from tests.bot.chat_table import fresh_database
from tests.rigs.faults import Fault
from tests.rigs.fixtures import hosted
from tests.rigs.hosts import Host, webhook_settings
from tests.rigs.scripts import answer_with
from tests.rigs.telegram_rig import TelegramRig


def stall(host):
    """Returns the commands as they are stored, and the gate at which "/slow" waits."""
    stored, gate = [], asyncio.Event()

    async def answer(request):
        if request.text == "/slow":
            await gate.wait()
        stored.append(request.text)
        return Reply()

    host.service.answer = answer
    return stored, gate


async def test_a_slow_chat_keeps_its_order_and_its_updates_and_holds_up_no_other(telegram):  # TG-17
    stored, gate = stall(telegram.host)
    slow, other = telegram.new_room(), telegram.new_room()

    for room, text in ((slow, "/slow"), (slow, "/second")):
        telegram.queue({"message": telegram.message("north", room, text)})
    polls = telegram.calls["getUpdates"]
    await telegram.until(lambda: telegram.calls["getUpdates"] > polls)
    telegram.queue({"message": telegram.message("south", other, "/elsewhere")})
    await telegram.until(lambda: stored)
    assert (stored, len(telegram.updates)) == (["/elsewhere"], 3)

    gate.set()
    assert await telegram.until(lambda: not telegram.updates)
    assert stored == ["/elsewhere", "/slow", "/second"]


async def test_update_ids_may_start_again_lower(telegram, monkeypatch):  # TG-16
    monkeypatch.setattr("bot.adapters.telegram.polling._LONG_POLL_SECONDS", 0.05)
    requests, room = answer_with(telegram.host), telegram.new_room()
    await telegram.say("north", room, "/before")
    polls = telegram.calls["getUpdates"]
    await telegram.until(lambda: telegram.calls["getUpdates"] > polls + 1)

    telegram.update_ids = itertools.count(5)
    await telegram.say("north", room, "/after")

    assert [request.text for request in requests] == ["/before", "/after"]


async def test_polling_outlasts_faults_and_names_a_rival(telegram, caplog):  # TG-18
    requests, room = answer_with(telegram.host), telegram.new_room()
    for fault in (Fault.SERVER_ERROR, Fault.RATE_LIMIT):
        telegram.faults.script("getUpdates", fault)
    await telegram.say("north", room, "/one")

    telegram.webhook = ("http://127.0.0.1/rival", "secret")
    telegram.queue({"message": telegram.message("north", room, "/two")})
    assert await telegram.until(lambda: "Another program" in caplog.text)
    telegram.webhook = None
    await telegram.say("north", room, "/three")

    assert [request.text for request in requests] == ["/one", "/two", "/three"]


async def test_the_webhook_wants_its_secret_and_answers_only_once_stored():  # TG-19
    async with hosted("telegram", **webhook_settings()) as rig, aiohttp.ClientSession() as session:
        stored, gate = stall(rig.host)
        url, secret = rig.webhook
        update = {"update_id": 1, "message": rig.message("north", rig.new_room(), "/slow")}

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
        assert (await asyncio.gather(*deliveries), stored) == ([200, 200], ["/slow"])
        assert rig.calls["getUpdates"] == 0


async def test_a_bad_token_says_what_to_do_without_quoting_it():  # TG-21
    async with TelegramRig() as rig:
        with pytest.raises(BadToken, match="BotFather") as raised:
            await Host(rig, fresh_database(), TELEGRAM_TOKEN="1:wrong").start()

    assert "wrong" not in str(raised.value)
