"""What real groups do to a bot: other bots, privacy mode, photos, muting, and servers of one's own."""

import pytest

from bot.chat import File, Message
from tests.rigs.fixtures import hosted
from tests.rigs.games import SKIRMISH, seat_two
from tests.rigs.players import Player
from tests.rigs.scripts import answer_with
from tests.rigs.telegram_server import BOT


async def test_the_bot_greets_a_group_once_though_it_is_told_three_times(telegram):  # TG-25
    room = telegram.new_room()

    await telegram.add_bot("north", room)

    assert [each.labels[0] for each in telegram.public(room)] == ["New game"]


async def test_another_bots_bare_command_gets_no_answer(telegram):  # TG-25
    room = telegram.new_room()
    telegram.groups[room].bot_is_admin = True

    for text in ("/ban south", "/warn", "/stop", "/s"):
        await telegram.say("north", room, text)
    await telegram.say("GroupAnonymousBot", room, "/ban south", sender_chat=telegram.chat_json(room))
    assert telegram.history == []

    await telegram.say("north", room, f"/ban@{BOT['username']}")
    await telegram.say("north", room, "/new scenrio=x")
    await telegram.say("north", telegram.private_chat("north"), "/ban")
    assert len(telegram.history) == 3


async def test_a_photo_is_an_upload_in_its_largest_size_unless_it_is_the_bots_own(telegram):  # TG-24
    requests, room = answer_with(telegram.host), telegram.new_room()
    theirs = telegram.message("south", room, photo=b"2")

    await telegram.say("north", room, "/deck add mine", photo=b"1")
    await telegram.say("north", room, "/deck add mine", reply_to_message=theirs)
    await telegram.say("north", room, "/new", reply_to_message=theirs | {"from": BOT})

    assert [each.upload for each in requests] == [File("photo.jpg", b"1"), File("photo.jpg", b"2"), None]


async def test_a_photo_alone_in_the_private_chat_earns_a_hint(telegram):  # TG-24
    await telegram.say("north", telegram.private_chat("north"), "", photo=b"1")

    assert "/deck add" in telegram.private("north")[0].text


@pytest.mark.parametrize("text", ["/new", "/new m44 opponent=normal", "/scenarios", "/deck add mine"])
async def test_where_a_reply_is_hidden_the_player_is_told_how_to_send_his_file(telegram, text):  # TG-24
    room = telegram.new_room(supergroup=False)
    file = telegram.message("north", room, file=("skirmish.toml", SKIRMISH))

    await telegram.say("north", room, text, reply_to_message=file)

    assert sum(f"{text.split()[0]}@{BOT['username']}" in each.text for each in telegram.public(room)) == 1


async def test_no_word_of_hidden_replies_where_they_arrive_or_no_file_is_meant(telegram):  # TG-24
    answer_with(telegram.host, Message(text="Here"))
    basic, with_admin = telegram.new_room(supergroup=False), telegram.new_room(supergroup=False)
    telegram.groups[with_admin].bot_is_admin = True

    for room, text in ((with_admin, "/new"), (telegram.new_room(), "/new"), (basic, "/deck shuffle")):
        await telegram.say("north", room, text)

    assert [each.text for each in telegram.history] == ["Here"] * 3


async def test_a_server_of_ones_own_hands_files_over_only_on_the_same_disk(
    telegram, tmp_path, caplog
):  # TG-26
    requests, room = answer_with(telegram.host), telegram.new_room()
    telegram.self_hosted = True

    await telegram.say("north", room, "/new", file=("a.m44", b"1"))
    assert "operator" in telegram.public(room)[-1].text and "--local" in caplog.text

    telegram.local_folder = tmp_path
    await telegram.say("north", room, "/new", file=("a.m44", b"2"))
    assert [each.upload for each in requests] == [File("a.m44", b"2")]


@pytest.mark.parametrize("text", ["/roll 2d6", "/help"])
async def test_a_muted_bot_says_so_in_private(telegram, text):
    room = telegram.new_room()
    telegram.groups[room].muted = True
    telegram.started.add(telegram.private_chat("north"))

    await telegram.say("north", room, text)

    (notice,) = telegram.private("north")
    assert "War room" in notice.text and "admin" in notice.text


async def test_with_the_private_chat_closed_too_the_next_press_tells_of_it(telegram):
    north, south = await seat_two(telegram)
    telegram.groups[north.room].muted = True
    await south.command("roll", dice="2d6")
    await telegram.host.restart()

    for _ in range(2):
        await north.press(north.table, "Hand")

    assert ["could not post" in each for each in telegram.popups["north"]] == [True, False]


async def test_games_asked_for_in_a_group_lead_to_each_game_from_the_private_chat(telegram):
    north, _ = await seat_two(telegram)
    await north.take_turn()

    await telegram.command("north", telegram.new_room(), "games")
    await north.press(north.last_answer, "Skirmish")

    assert any(label.startswith("Attack Center") for label in north.panel.labels)


@pytest.mark.wording
@pytest.mark.usefixtures("readable_pictures")
async def test_a_spectator_with_no_private_chat_is_told_how_to_get_the_board():  # TG-7, TG-28
    async with hosted("telegram", PUBLIC_URL="https://127.0.0.1/") as rig:
        north, _ = await seat_two(rig)
        watcher = Player(rig, north.room, "east")

        await watcher.press_in_public("Open the board")
        assert "again" in watcher.last_answer.text
        await watcher.press_in_public("Open the board")

        assert (
            watcher.last_answer.key("Open the board").app and "play for you" not in watcher.last_answer.text
        )
