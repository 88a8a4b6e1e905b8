"""What people type and press, through the real python-telegram-bot."""

import base64

import pytest

from bot.adapters.telegram.keyboards import read_payload
from bot.chat import MAX_UPLOAD_BYTES, Button, File, Message
from tests.rigs.faults import Fault
from tests.rigs.games import SKIRMISH, seat_two
from tests.rigs.players import Player, answers
from tests.rigs.rig import Key
from tests.rigs.scripts import answer_with
from tests.rigs.sheets import note


async def test_only_commands_for_this_bot_count_and_an_edit_does_not_run_one_again(
    telegram,
):  # TG-1, TG-2, TG-12
    requests, room = answer_with(telegram.host), telegram.new_room()

    for text in ("/roll@Fieldpost_Bot 2d6", "/roll 3d6", "/roll@other_bot 4d6", "nice roll"):
        await telegram.say("north", room, text)
    await telegram.deliver({"edited_message": telegram.message("north", room, "/roll 5d6")})

    assert [request.text for request in requests] == ["/roll 2d6", "/roll 3d6"]


async def test_a_topic_is_a_place_but_a_chain_of_replies_is_not(telegram):  # TG-9
    requests, room = answer_with(telegram.host, Message(text="Here")), telegram.new_room(forum=True)

    await telegram.say("north", room, "/status", topic="7")
    await telegram.say("north", room, "/status", message_thread_id=9)

    assert (
        [request.place.topic for request in requests]
        == [each.topic for each in telegram.public(room)]
        == ["7", ""]
    )


async def test_someone_without_a_username_is_named_by_a_link(telegram):  # TG-5
    requests, south = answer_with(telegram.host), telegram.user("south")
    link = {"type": "text_mention", "offset": 17, "length": 9, "user": south}

    await telegram.say(
        "north", telegram.new_room(), "/new 🎲 opponent=Far South pace=strict", entities=[link]
    )

    assert requests[0].text == f"/new 🎲 opponent=@{south['id']} pace=strict"
    assert requests[0].mentioned[0].name == "south"


async def test_a_file_comes_by_caption_or_by_reply_unless_it_is_too_large(telegram):  # TG-6
    requests, room = answer_with(telegram.host), telegram.new_room()

    await telegram.say("north", room, "/new", file=("a.m44", b"1"))
    await telegram.say(
        "north", room, "/new", reply_to_message=telegram.message("south", room, file=("b.m44", b"2"))
    )
    await telegram.say("north", room, "/new", file=("c.m44", bytes(MAX_UPLOAD_BYTES + 1)))

    assert [request.upload for request in requests] == [File("a.m44", b"1"), File("b.m44", b"2")]
    assert "larger than 10 MB" in telegram.public(room)[-1].text


async def test_admins_are_known_and_an_anonymous_sender_is_nobody(telegram):  # TG-11
    requests, room = answer_with(telegram.host), telegram.new_room(admins=["north"])

    for name in ("north", "south"):
        await telegram.say(name, room, "/cancel")
    await telegram.say("GroupAnonymousBot", room, "/join", sender_chat=telegram.chat_json(room))

    assert [(request.person.name, request.admin) for request in requests] == [
        ("north", True),
        ("south", False),
    ]
    assert "cannot tell who" in telegram.public(room)[-1].text


async def test_a_typed_command_may_be_a_slip_of_the_thumb(telegram):
    requests = answer_with(telegram.host)

    await telegram.say("north", telegram.new_room(), "/resign")

    assert [request.one_touch for request in requests] == [True]


async def test_the_original_map_comes_as_a_file(telegram):  # TG-6
    north, _ = await seat_two(telegram)

    for text in ("/map", "/map file"):
        await telegram.say("north", north.room, text)

    photo, original = telegram.public(north.room)[-2:]
    assert (photo.attachment_kind, original.attachment_kind) == ("photo", "document")
    assert original.attachment == photo.attachment


async def test_a_link_may_only_show_things_and_only_to_whom_they_belong(telegram):  # TG-7
    north, _ = await seat_two(telegram)

    for name, token in (
        ("south", b"1/resign"),
        ("south", b"1.0/turn"),
        ("east", b"1/turn"),
        ("east", b"\xff"),
    ):
        payload = base64.urlsafe_b64encode(token).decode().rstrip("=")
        await telegram.say(name, telegram.private_chat(name), f"/start {payload}")

    assert not any("Finest" in each.everything for each in telegram.history)
    assert len(telegram.private("south")) == len(telegram.private("east")) == 2
    await north.take_turn()
    assert answers(north.panel)


@pytest.mark.parametrize(
    ("token", "followed"), [("1/board", True), ("/log 2", True), ("1/board new", False), ("/BOARD n", False)]
)
def test_a_link_cannot_put_an_end_to_its_readers_board_links(token, followed):  # TG-7
    payload = base64.urlsafe_b64encode(token.encode()).decode().rstrip("=")

    assert read_payload(payload) == (token if followed else None)


async def test_a_secret_command_in_a_group_is_answered_in_private_with_a_warning(telegram):
    north, _ = await seat_two(telegram)
    telegram.started.add(telegram.private_chat("north"))
    before = len(telegram.public(north.room))

    await telegram.say("north", north.room, "/pla attack center")

    warning, panel = telegram.private("north")
    assert "everyone in the group can read" in warning.text
    assert "Undo" in panel.labels
    assert len(telegram.public(north.room)) == before


async def test_with_the_private_chat_closed_the_group_learns_nothing(telegram):  # TG-7, TG-8
    north, _ = await seat_two(telegram)
    before = len(telegram.public(north.room))

    for text in ("/hand", "/play barrage", "/play attack center", "/move A1 A2"):
        await telegram.say("north", north.room, text)

    notices = telegram.public(north.room)[before:]
    assert (len(notices), len({each.everything for each in notices})) == (4, 1)
    await north.press(notices[0], "Open private chat")
    assert "Undo" in north.panel.labels


async def test_errors_are_private_where_that_is_possible(telegram):
    room = telegram.new_room()
    telegram.started.add(telegram.private_chat("north"))

    for name in ("north", "south"):
        await telegram.command(name, room, "status")

    assert ["no game here" in each.text for each in (*telegram.private("north"), *telegram.public(room))] == [
        True,
        True,
    ]


async def test_typing_in_the_private_chat_addresses_the_game_last_opened_there(telegram):
    (first, _), (second, _) = await seat_two(telegram), await seat_two(telegram)
    await second.take_turn()
    await first.take_turn()

    await telegram.say("north", telegram.private_chat("north"), "/play attack center")

    undoable = []
    for north in (first, second):
        await north.take_turn()
        undoable.append("Undo" in north.panel.labels)
    assert undoable == [True, False]


@pytest.mark.parametrize("data", ["", "nonsense", "9!turn", "1.0.0:end", "1.1.999!pick 1", "1/", "١/turn"])
async def test_any_button_data_gets_a_private_answer_and_changes_nothing(telegram, data):  # TG-3, TG-4
    _, south = await seat_two(telegram)
    before = len(telegram.history)
    telegram.popups.clear()

    await south.press(south.table, Key("Forged", data))

    assert (len(telegram.popups["south"]), len(telegram.history)) == (1, before)


async def test_a_repeated_or_doubled_press_applies_once_and_shows_the_present_step(telegram):  # TG-16
    north, _ = await seat_two(telegram)
    await north.take_turn()
    panel, card = north.panel, north.panel.key("Attack Center")

    telegram.faults.script("update", Fault.REPEAT)
    await north.press(panel, card)
    after_once = panel.keys
    await north.press(panel, card)

    assert "earlier step" in telegram.popups["north"][-1]
    assert north.panel.keys == after_once
    await north.tap("Undo")
    assert "Undo" not in north.panel.labels


async def test_a_panel_stays_one_message_between_pictures_and_words(telegram):
    chat, buttons = telegram.private_chat("north"), (Button("Next", "/more"),)
    answer_with(telegram.host, Message(text="Words", buttons=buttons))
    await telegram.say("north", chat, "/more")

    seen = []
    for text, picture in (("A map", note()), ("A menu", None), ("Long " * 300, None)):
        answer_with(telegram.host, Message(text=text, picture=picture, buttons=buttons))
        await Player(telegram, chat, "north").tap("Next")
        seen += [(each.text[:6], each.edits) for each in telegram.private("north")]

    assert seen == [("A map", 1), ("A menu", 2), ("Long L", 0)]


async def test_a_direct_answer_sits_out_a_rate_limit(telegram):  # TG-13
    telegram.faults.script("sendMessage", Fault.RATE_LIMIT, times=2)

    await telegram.say("north", telegram.private_chat("north"), "hello")

    assert "/help" in telegram.private("north")[0].text


async def test_the_hand_is_an_alert_and_a_bystander_cannot_disturb_the_table(telegram):  # TG-4
    north, south = await seat_two(telegram, here=True)
    await north.take_turn()
    table = north.table
    edits = table.edits

    await north.press(table, "Hand")
    for key in (table.key("1"), table.key("Hand"), Key("Play here", "1!turn")):
        await south.press(table, key)

    assert "Their Finest Hour" in telegram.popups["north"][-1]
    assert not any("Finest" in popup for popup in telegram.popups["south"])
    assert (table.edits, telegram.public(north.room)[-1]) == (edits, table)


async def test_a_panel_on_the_table_that_is_out_of_date_catches_up_at_the_next_tap(telegram):
    north, _ = await seat_two(telegram, here=True)
    await north.take_turn()
    table = north.table
    await telegram.say("north", north.room, "/play attack center")

    await north.press(table, "1")

    assert "earlier step" in telegram.popups["north"][-1]
    assert "Undo" in table.labels
    assert "earlier step" not in table.text


async def test_the_menu_goes_to_a_players_private_chat_and_a_spectators_to_the_group(telegram):
    north, _ = await seat_two(telegram)
    table = north.table
    telegram.started |= {telegram.private_chat("north"), telegram.private_chat("east")}

    await north.press(table, "More")
    assert ("Resign" in north.panel.labels, north.table) == (True, table)

    await telegram.press("east", table, table.key("More"))
    assert ("Log" in north.table.labels, telegram.private("east")) == (True, [])


async def test_the_game_follows_a_group_that_becomes_a_supergroup(telegram):  # TG-10
    north, _ = await seat_two(telegram, room=telegram.new_room(supergroup=False))
    upgraded = telegram.upgrade(north.room)

    await telegram.deliver(
        {"message": telegram.message("north", north.room, migrate_to_chat_id=int(upgraded))}
    )
    await telegram.deliver(
        {"message": telegram.message("north", upgraded, migrate_from_chat_id=int(north.room))}
    )

    (table,) = telegram.public(upgraded)  # TG-25
    north.room = upgraded
    await north.take_turn()
    assert answers(north.panel) and not table.pings


async def test_a_second_game_gets_a_topic_in_a_forum(telegram):
    north, _ = await seat_two(telegram, room=telegram.new_room(forum=True))

    await north.command("new", file=("skirmish.toml", SKIRMISH))

    (topic,) = telegram.groups[north.room].topics
    assert [each.labels[0] for each in telegram.public(north.room) if each.topic == topic] == ["Join"]
