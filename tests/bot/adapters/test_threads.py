"""Games for which the bot opens a thread, a topic or a terminal table by itself."""

from dataclasses import replace

import pytest

from bot.chat import TERMINAL, Place
from bot.tables.opening import again, open_game
from tests.bot.chat_table import Chat
from tests.rigs.discord_server import CREATE_THREADS
from tests.rigs.faults import Fault
from tests.rigs.games import SKIRMISH, seat_two
from tests.rigs.players import Player, answers


def open_in_threads(service, *titles):
    """The first game once more under each title, as a series would ask for it."""

    def job(work):
        opening = again(work.table(1))
        opened = [open_game(work, replace(opening, thread=title)) for title in titles]
        work.close()
        return opened

    return service.transactions.run(job)


async def delivered(rig, *titles):
    service = rig.host.service
    await service.transactions.run_blocking(lambda: open_in_threads(service, *titles))
    service.transactions.announce_outgoing()
    await rig.host.settle()


def threads_of(discord, parent):
    return [key for key, channel in discord.channels.items() if channel.parent == parent]


async def plays_a_card(player, table):
    await player.press(table, "Take turn")
    before = player.panel.text
    await player.press(player.panel, answers(player.panel)[0])
    return player.panel.text != before and player.panel.keys[0].data.startswith("2.")


async def test_each_game_gets_its_thread_with_its_players_in_it(discord):  # D-24
    north, _ = await seat_two(discord)

    await delivered(discord, "Round 1", "Round 1", "x" * 300)

    threads = threads_of(discord, north.room)
    assert sorted(discord.channels[each].name[:7] for each in threads) == ["Round 1", "Round 1", "xxxxxxx"]
    for thread in threads:
        assert discord.channels[thread].members == {"north", "south"}
        assert discord.public(thread)[-1].pings == ["north"]
    player = Player(discord, threads[0], "north")
    await player.command("turn")
    assert player.panel.keys[0].data.split(".")[0] == player.table.keys[0].data.split("/")[0] != "1"


async def test_under_a_forums_post_the_game_gets_another_post(discord):  # D-25
    forum = discord.new_room()
    discord.channels[forum].forum = True
    discord.channels[forum].permissions &= ~CREATE_THREADS
    await seat_two(discord, room=discord.new_room(parent=forum))

    await delivered(discord, "Final")

    _, post = threads_of(discord, forum)
    assert await plays_a_card(Player(discord, post, "north"), discord.public(post)[-1])


async def test_a_thread_whose_answer_was_lost_is_found_and_not_opened_twice(discord):
    north, _ = await seat_two(discord)
    discord.faults.script("POST /channels/*/threads", Fault.TIME_OUT)

    await delivered(discord, "Final")

    (thread,) = threads_of(discord, north.room)
    assert "Take turn" in discord.public(thread)[-1].labels


async def test_a_game_gets_a_topic_in_a_forum_group(telegram):
    north, _ = await seat_two(telegram, room=telegram.new_room(forum=True))

    await delivered(telegram, "Final")

    (topic,) = telegram.groups[north.room].topics
    assert north.table.topic == topic
    await telegram.say("north", north.room, "/map", topic=topic)
    assert north.table.keys[-1].data.startswith("2:")


@pytest.mark.parametrize("platform", ["discord", "telegram"])
async def test_without_threads_the_game_is_played_in_the_chat_and_all_are_told_why(
    discord, telegram, platform
):
    rig = discord if platform == "discord" else telegram
    north, _ = await seat_two(rig)
    if rig is discord:
        discord.channels[north.room].permissions &= ~CREATE_THREADS

    await delivered(rig, "Final")

    (notice,) = (each.text for each in rig.public(north.room) if "Final" in each.text)
    assert ("Create Public Threads" if rig is discord else "Topics") in notice
    tables = [each for each in rig.public(north.room) if "Take turn" in each.labels]
    assert len(tables) == 2
    assert await plays_a_card(north, tables[-1])


def test_at_the_terminal_it_is_a_numbered_table_of_the_same_club(database_url):
    chat = Chat(database_url, place=Place(TERMINAL, "main"))
    chat.do("north", "/new", file=SKIRMISH)
    chat.do("south", "/join")
    chat.do("south", "/help", place=Place(TERMINAL, "main-2"))

    first, second = open_in_threads(chat.service, "Semi-final", "Final")

    chat.collect()
    for table, name in ((first, "main-1"), (second, "main-3")):
        assert any(f"--table {name}" in message.text for message in chat.public)
        assert (
            chat.do("north", "/turn", place=Place(TERMINAL, name)).messages[0].buttons[0].guard.game
            == table.id
        )
    assert first.stored.key != second.stored.key


def test_a_thread_goes_to_its_game_though_someone_spoke_there_first_but_not_to_two(database_url):
    chat = Chat(database_url, place=Place("discord", "1", community="9"))
    thread = Place("discord", "1", "7", community="9")
    chat.do("north", "/new", file=SKIRMISH)
    chat.do("south", "/join")
    first, second = open_in_threads(chat.service, "Semi-final", "Final")
    chat.do("south", "/help", place=thread)

    def named(table, topic):
        return chat.database.run(lambda tx: tx.places.name_thread(table.stored.place_id, topic))

    assert [named(first, "7"), named(second, "7"), named(first, "8")] == [True, False, False]
    assert chat.do("north", "/turn", place=thread).messages[0].buttons[0].guard.game == first.id


async def test_a_thread_that_was_opened_as_the_bot_stopped_is_used_at_its_next_start(discord, monkeypatch):
    monkeypatch.setattr("bot.delivery.outbox_loop._SHUTDOWN_SECONDS", 0.01)
    north, _ = await seat_two(discord)
    discord.faults.script("POST /channels/*/threads", Fault.TIME_OUT)
    discord.faults.stall_seconds, discord.host.waits_for_outgoing = 30, False
    await delivered(discord, "Final")
    assert await discord.until(lambda: threads_of(discord, north.room))

    await discord.host.restart()
    discord.host.waits_for_outgoing = True
    await discord.host.settle()

    (thread,) = threads_of(discord, north.room)
    assert "Take turn" in discord.public(thread)[-1].labels
