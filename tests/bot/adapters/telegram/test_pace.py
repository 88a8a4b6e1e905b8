"""A group's 20 messages and edits a minute (TG-13, TG-23)."""

import asyncio

import pytest

from bot.chat import Button, Message, Place
from bot.store.outbox import Outgoing
from tests.rigs.fixtures import hosted
from tests.rigs.games import seat_two
from tests.rigs.scripts import answer_with, queue

# A minute takes two seconds.
SPEED = 30


def step(number):
    return Message(text=f"Step {number}", buttons=(Button("Next", "/order A"),))


async def test_fast_play_on_the_table_is_told_of_the_wait_and_skips_to_the_newest_step(
    readable_pictures, monkeypatch
):
    monkeypatch.setattr("bot.adapters.telegram.direct_replies._NOTICEABLE_SECONDS", 0)
    async with hosted("telegram", speed=10) as rig:
        north, _ = await seat_two(rig, here=True)
        await north.take_turn()
        table, key = north.table, north.table.key("1")
        settle, rig.settle, rig.patience = rig.settle, None, 3

        for number in range(25):
            answer_with(rig.host, step(number))
            await north.press(table, key)
        await queue(rig.host.service, Place("telegram", north.room), Outgoing(Message(text="Your turn")))
        assert await rig.until(lambda: rig.public(north.room)[-1].text == "Your turn")
        assert (rig.public(north.room)[-1].text, table.text != "Step 24") == ("Your turn", True)

        await settle()
        shown = [each.text for each in rig.history if each.text.startswith("Step")]
        assert shown[-1] == "Step 24" and "Step 23" not in shown
        assert len(rig.popups["north"]) >= 25 - len(shown) and "private chat" in rig.popups["north"][-1]
        assert rig.calls["429"] == 0


async def test_the_outbox_counts_edits_and_sends_only_the_newest_of_those_that_waited():
    async with hosted("telegram", speed=SPEED) as rig:
        place = Place("telegram", rig.new_room())
        await queue(
            rig.host.service, place, *(Outgoing(step(number), slot="table:1") for number in range(10))
        )
        await queue(rig.host.service, place, Outgoing(Message(text="The twentieth request")))
        assert await rig.until(lambda: len(rig.public(place.chat)) == 11)

        for number in (10, 11, 12):
            await queue(rig.host.service, place, Outgoing(step(number), slot="table:1", edit=True))
            await asyncio.sleep(0.03)
        await rig.host.settle()

        assert (rig.history[-1].text, rig.calls["editMessageText"], rig.calls["429"]) == ("Step 12", 1, 0)


@pytest.mark.parametrize("command", ["/help", "/draw poker"], ids=["an answer", "a post"])
async def test_whoever_types_in_a_full_group_hears_of_the_wait_at_once(telegram, command, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.direct_replies._WORTH_SHOWING_SECONDS", 10)
    room = telegram.new_room()
    await telegram.say("north", telegram.private_chat("north"), "/start")
    await telegram.say("north", room, command)
    assert len(telegram.private("north")) == len(telegram.public(room)) == 1

    telegram.settle = None
    telegram.host.bot.platform.pacer.hold(Place("telegram", room), 50)
    await telegram.say("north", room, command)
    assert len(telegram.private("north")) == 2 and not telegram.reactions

    await telegram.deliver({"message": (typed := telegram.message("south", room, command))})
    await telegram.until(lambda: telegram.reactions)
    assert list(telegram.reactions) == [typed["message_id"]] and len(telegram.public(room)) == 1
