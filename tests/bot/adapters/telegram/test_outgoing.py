"""The outbox through the real python-telegram-bot, against the loopback Bot API."""

import pytest
from PIL import Image

from bot.adapters.telegram.sending import is_photo
from bot.chat import Button, File, Guard, Message, Person, Picture, Place
from bot.delivery.parts import Attachment
from bot.store.outbox import Outgoing
from renderers.sheet import encode
from tests.rigs.faults import Fault
from tests.rigs.scripts import post, queue
from tests.rigs.sheets import FilmSheet, note

TURN = (Button("Take turn", "/turn", Guard(1)),)


async def table(rig, room, text, **how):
    message = Message(text=text, picture=note(), buttons=TURN)
    await post(rig.host, Place("telegram", room), message, slot="table:1", **how)


async def test_a_table_is_edited_in_place_even_to_the_same_and_old_ones_lose_their_buttons(telegram):  # TG-14
    room = telegram.new_room()
    await table(telegram, room, "one")
    for _ in range(2):
        await table(telegram, room, "edited", edit=True)
    await table(telegram, room, "two")

    old, new = telegram.public(room)
    assert (old.text, old.labels, new.labels) == ("edited", [], ["Take turn", "Play here"])
    assert new.key("Take turn").url.startswith("https://t.me/fieldpost_bot?start=")


async def test_markup_and_usernames_stay_text_and_only_the_named_are_pinged(telegram):  # TG-20
    room = telegram.new_room()
    north = Person("telegram", telegram.private_chat("north"), "<north> & co")
    message = Message(title="a<b", text="</b> @everyone", mentions=(north, Person("discord", "5", "@south")))

    await post(telegram.host, Place("telegram", room), message)

    (shown,) = telegram.public(room)
    assert (shown.text.replace("\u2060", ""), shown.pings) == (
        "a<b\n</b> @everyone\n<north> & co, @south",
        ["north"],
    )


async def test_a_report_too_long_for_a_caption_is_split_and_edited_in_both_parts(telegram):  # TG-5, TG-9
    room, topic = telegram.new_room(forum=True), "77"
    for word, edit in (("first", False), ("later", True)):
        message = Message(text=f"{word} 🎲\n" * 300, picture=note(), buttons=TURN)
        await post(telegram.host, Place("telegram", room, topic), message, slot="table:1", edit=edit)

    report, last = telegram.public(room)
    assert f"{report.text}\n{last.text}\n" == "later 🎲\n" * 300
    assert (report.keys, last.attachment_kind, report.topic, last.topic) == ([], "photo", topic, topic)


async def test_a_button_with_too_much_data_does_not_cost_the_message(telegram):  # TG-3
    room = telegram.new_room()
    buttons = (Button("Fits", "/" + "é" * 31), Button("Too long", "/" + "é" * 32))

    await post(telegram.host, Place("telegram", room), Message(text="Choose", buttons=buttons))

    assert telegram.public(room)[0].labels == ["Fits"]


async def test_animations_and_files_go_out_as_such(telegram):
    room = telegram.new_room()
    for message in (
        Message(picture=Picture.of(FilmSheet("replay"), "")),
        Message(file=File("game.json", b"{}")),
    ):
        await post(telegram.host, Place("telegram", room), message)

    assert [each.attachment_kind for each in telegram.public(room)] == ["animation", "document"]


@pytest.mark.parametrize(
    ("size", "photo"), [((1400, 1000), True), ((9600, 500), False), ((2100, 100), False)]
)
def test_a_picture_beyond_the_limits_of_a_photo_is_a_file(size, photo):  # TG-6
    assert is_photo(Attachment("map.jpg", encode(Image.new("RGB", size)), is_picture=True)) is photo


@pytest.mark.parametrize(
    ("fault", "arrived"), [(Fault.RATE_LIMIT, "ab"), (Fault.SERVER_ERROR, "ab"), (Fault.TIME_OUT, "aab")]
)
async def test_no_message_is_lost_through_a_fault_and_only_a_time_out_doubles(
    telegram, fault, arrived
):  # TG-13, TG-15
    room = telegram.new_room()
    telegram.faults.script("sendMessage", fault)

    await queue(
        telegram.host.service, Place("telegram", room), *(Outgoing(Message(text=text)) for text in "ab")
    )
    await telegram.host.settle()

    assert "".join(each.text for each in telegram.public(room)) == arrived


async def test_a_full_group_waits_as_told_and_holds_up_no_other(telegram):  # TG-13
    full, other = telegram.new_room(), telegram.new_room()
    telegram.group_limit, telegram.speed = 2, 1

    await queue(
        telegram.host.service, Place("telegram", full), *(Outgoing(Message(text=text)) for text in "abcd")
    )
    assert await telegram.until(lambda: telegram.calls["sendMessage"] == 3)
    await queue(telegram.host.service, Place("telegram", other), Outgoing(Message(text="e")))

    assert await telegram.until(lambda: telegram.public(other))
    assert not await telegram.until(lambda: telegram.calls["sendMessage"] > 4, 0.7)


async def test_a_deleted_table_is_posted_anew(telegram):
    room = telegram.new_room()
    await table(telegram, room, "one")
    telegram.public(room)[0].deleted = True

    await table(telegram, room, "edited", edit=True)

    assert [each.text for each in telegram.public(room)] == ["edited"]


async def test_where_photos_are_forbidden_the_table_goes_out_in_words(telegram):  # TG-15
    room = telegram.new_room()
    telegram.groups[room].photos_allowed = False

    await table(telegram, room, "one")

    (shown,) = telegram.public(room)
    assert (shown.attachment, shown.labels, telegram.calls["sendPhoto"]) == (
        None,
        ["Take turn", "Play here"],
        1,
    )


async def test_a_removed_bot_and_a_closed_private_chat_are_not_retried(telegram):  # TG-7
    room, north = telegram.new_room(), Person("telegram", telegram.private_chat("north"), "north")
    await post(telegram.host, Place("telegram", room), Message(text="your hand", secret=True), to=north)
    telegram.groups[room].removed = True

    await post(telegram.host, Place("telegram", room), Message(text="hello"))

    assert (telegram.history, telegram.calls["sendMessage"]) == ([], 2)


async def test_queued_messages_follow_a_group_that_became_a_supergroup(telegram):  # TG-10
    room = telegram.new_room(supergroup=False)
    await table(telegram, room, "one")
    upgraded = telegram.upgrade(room)

    await table(telegram, room, "edited", edit=True)

    assert [each.text for each in telegram.public(upgraded)] == ["edited"]
    assert telegram.calls["editMessageMedia"] == 1
