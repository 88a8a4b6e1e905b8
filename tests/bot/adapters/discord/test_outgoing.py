"""The outbox through the real discord.py, against the loopback stand-in."""

import pytest

from bot.chat import Button, Message, Person, Place
from bot.store.outbox import Outgoing
from tests.rigs.discord_server import ATTACH_FILES, SEND_MESSAGES, VIEW_CHANNEL
from tests.rigs.faults import Fault
from tests.rigs.scripts import post, queue
from tests.rigs.sheets import note

TURN = (Button("Take turn", "/turn"),)


def place(rig, room):
    parent = rig.channels[room].parent
    return Place("discord", parent or room, room if parent else "")


def person(rig, name):
    return Person("discord", rig.user_id(name), name)


async def table(rig, room, text, **how):
    await post(
        rig.host,
        place(rig, room),
        Message(text=text, picture=note(text), buttons=TURN),
        slot="table:1",
        **how,
    )


async def test_a_table_is_edited_by_id_after_a_restart_and_old_ones_lose_their_buttons(discord):  # D-1, D-10
    room = discord.new_room()
    await table(discord, room, "one")
    await discord.host.restart()
    await table(discord, room, "edited", edit=True)
    await table(discord, room, "two")

    old, new = discord.public(room)
    assert (old.text, old.labels, new.labels) == ("edited", [], ["Take turn"])
    assert b"edited" in old.attachment


async def test_only_the_named_are_pinged_whatever_the_text_holds(discord):  # D-11
    room, north, south = discord.new_room(), person(discord, "north"), person(discord, "south")
    text = f"@everyone **<@{south.id}>** joins"
    mentions = (north, Person("telegram", south.id, "east"))

    await post(discord.host, place(discord, room), Message(text=text, mentions=mentions))

    (shown,) = discord.public(room)
    assert shown.pings == ["north"]
    assert shown.text == f"@\u200beveryone **<@{south.id}>** joins\n<@{north.id}>, east"


async def test_the_largest_message_is_split_and_keeps_every_word_and_button(discord):  # D-8, D-9, D-10
    room, lines = discord.new_room(), [f"line_{number} " * 8 for number in range(100)]
    buttons = tuple(Button("long " * 30, f"/choose {number}") for number in range(20))
    navigation = (*(Button("Page", f"/page {number}") for number in range(4)), buttons[0])
    message = Message(text="\n".join(lines), picture=note("x" * 2000), buttons=buttons, navigation=navigation)

    await post(discord.host, place(discord, room), message)

    *opening, last = discord.public(room)
    assert " ".join(each.text for each in (*opening, last)).split() == " ".join(lines).split()
    assert (len(last.keys), bool(last.attachment), any(each.keys for each in opening)) == (24, True, False)


@pytest.mark.parametrize("fault", [Fault.TIME_OUT, Fault.RATE_LIMIT, Fault.SERVER_ERROR])
async def test_a_message_arrives_once_and_in_order_through_a_fault(discord, fault):  # D-14, D-19
    room = discord.new_room()
    discord.faults.script("POST /channels/*/messages", fault)

    await queue(discord.host.service, place(discord, room), *(Outgoing(Message(text=text)) for text in "ab"))
    await discord.host.settle()

    assert [each.text for each in discord.public(room)] == ["a", "b"]
    assert discord.calls["POST /channels/*/messages"] == 3


@pytest.mark.parametrize("fault", [Fault.TIME_OUT, Fault.RATE_LIMIT])
async def test_a_request_that_hangs_is_given_up_and_made_again(discord, monkeypatch, fault):  # D-14, D-19
    monkeypatch.setattr("bot.adapters.discord.platform._REQUEST_SECONDS", 0.3)
    room, faults = discord.new_room(), discord.faults
    faults.stall_seconds, faults.retry_after, faults.global_limit = 20, 20, True
    faults.script("POST /channels/*/messages", fault)

    await post(discord.host, place(discord, room), Message(text="once"))

    assert [each.text for each in discord.public(room)] == ["once"]


async def test_a_deleted_table_is_posted_anew_without_a_ping(discord):
    room = discord.new_room()
    await table(discord, room, "one")
    discord.public(room)[0].deleted = True
    message = Message(text="again", mentions=(person(discord, "north"),))

    await post(discord.host, place(discord, room), message, slot="table:1", edit=True)

    assert [(each.text.split()[0], each.pings) for each in discord.public(room)] == [("again", [])]


async def test_an_archived_thread_is_reopened_by_a_new_table(discord):  # D-17
    thread = discord.new_room(parent=discord.new_room())
    await table(discord, thread, "one")
    discord.channels[thread].archived = True

    await table(discord, thread, "edited", edit=True)

    assert [each.text for each in discord.public(thread)] == ["edited"]


async def test_without_attach_files_the_table_goes_out_in_words(discord):  # D-16
    room = discord.new_room()
    discord.channels[room].permissions &= ~ATTACH_FILES

    await table(discord, room, "the ridge")

    (shown,) = discord.public(room)
    assert (shown.attachment, shown.labels) == (None, ["Take turn"])
    assert "Picture of the ridge" in shown.text


@pytest.mark.parametrize("lost", [VIEW_CHANNEL, SEND_MESSAGES])
async def test_a_forbidden_channel_is_not_retried_and_holds_up_no_other(discord, lost):  # D-16, D-19
    dead, alive = discord.new_room(), discord.new_room()
    discord.channels[dead].permissions &= ~lost

    for room in (dead, alive):
        await post(discord.host, place(discord, room), Message(text="hello"))

    assert (len(discord.public(dead)), len(discord.public(alive))) == (0, 1)
    assert discord.calls["POST /channels/*/messages"] == 2


async def test_a_closed_direct_message_is_dropped_and_never_made_public(discord):  # D-18
    room, secret = discord.new_room(), Message(text="your hand", secret=True)
    discord.closed_dms.add("south")

    for name in ("south", "north"):
        await post(discord.host, place(discord, room), secret, to=person(discord, name))

    assert [(each.viewer, each.text) for each in discord.history] == [("north", "your hand")]
