"""Where the bot is absent, shut out or rationed, and what a server says of its language."""

import pytest

from bot.chat import Message, Person, Place, Request
from bot.store.outbox import Outgoing
from tests.rigs.discord_server import CREATE_THREADS, SEND_MESSAGES, Channel
from tests.rigs.games import SKIRMISH, seat_two
from tests.rigs.players import Player, answers
from tests.rigs.scripts import answer_with, post, queue

FILE = ("skirmish.toml", SKIRMISH)


def foreign_room(discord, *, server=True):
    room = discord.new_room()
    if not server:
        discord.user_id("south")
        discord.channels[room] = Channel(person="south")
    discord.channels[room].foreign = True
    return room


def words(discord, name, room):
    return "\n".join(each.text for each in discord.private(name, room))


async def test_in_a_private_thread_the_game_is_shown_and_the_player_is_told_to_add_the_bot(discord):  # D-22
    thread = discord.new_room(parent=discord.new_room())
    discord.channels[thread].private = True

    north, south = await seat_two(discord, room=thread)

    assert north.table.pings == ["north"]
    assert [words(discord, name, thread).count("Mention me") for name in ("north", "south")] == [1, 1]
    await north.take_turn()
    assert answers(north.panel)

    discord.channels[thread].members.add("Fieldpost")
    await south.command("roll", dice="2d6")
    assert "rolls 2d6" in discord.public(thread)[-1].text
    assert words(discord, "south", thread).count("Mention me") == 1


async def test_where_the_bot_may_not_write_only_the_speaker_sees_his_dice(discord):  # D-16
    room = discord.new_room()
    discord.channels[room].permissions &= ~SEND_MESSAGES

    await discord.command("north", room, "roll", dice="2d6")

    assert "rolls 2d6" in words(discord, "north", room)
    assert (words(discord, "north", room).count("Send Messages"), discord.public(room)) == (1, [])


async def test_a_message_lost_while_nobody_was_there_is_told_of_at_the_next_command(discord):
    room = discord.new_room()
    discord.channels[room].permissions &= ~SEND_MESSAGES
    await post(discord.host, Place("discord", room), Message(text="Your turn"))

    for name in ("north", "south"):
        await discord.command(name, room, "help")

    assert ["Send Messages" in words(discord, name, room) for name in ("north", "south")] == [True, False]


@pytest.mark.parametrize("server", [True, False])
async def test_dice_and_cards_work_where_only_the_player_has_the_app(discord, server):  # D-23
    north = Player(discord, foreign_room(discord, server=server), "north")

    await north.command("roll", dice="2d6")
    roll = discord.chats[north.room][-1]
    await north.press(roll, "Roll again")
    await north.command("draw", deck="m44")

    shown = [each for each in discord.chats[north.room] if not each.ephemeral]
    assert [each.labels[0] for each in shown] == ["Roll again", "Roll again", "Draw"]
    assert all(each.attachment for each in shown)
    assert discord.private("north", north.room) == []
    assert discord.calls["POST /channels/*/messages"] == 0  # D-19


async def test_a_public_answer_leaves_no_private_one_behind(discord):  # D-2
    north = Player(discord, discord.new_room(), "north")

    await north.command("draw", deck="m44")
    await north.press_in_public("Draw")

    assert len(discord.public(north.room)) == 2 and discord.private("north", north.room) == []


async def test_games_are_kept_out_of_places_where_the_bot_is_absent(discord):  # D-23
    room = foreign_room(discord)
    assert set(discord.offered(room)) == {"roll", "draw", "deck", "language", "forget"}
    assert len(discord.offered(discord.new_room())) == len(discord.commands)

    # As a client with an old list would send it.
    await discord.command("north", room, "new", file=FILE)

    assert "oauth2/authorize" in words(discord, "north", room)
    assert await discord.host.service.game_in(Place("discord", room)) is None


async def test_an_app_without_user_install_does_not_claim_it(discord):  # D-23
    del discord.application["integration_types_config"]["1"]

    await discord.host.restart()

    assert discord.offered(foreign_room(discord)) == []


@pytest.mark.parametrize("forum", [False, True])
async def test_one_game_after_another_gets_a_thread_until_discord_rations_them(discord, forum):  # D-24, D-25
    discord.buckets["POST /channels/*/threads"] = (3, 300)
    channel = discord.new_room()
    if forum:
        discord.channels[channel].forum = True
        discord.channels[channel].permissions &= ~CREATE_THREADS
    north, _ = await seat_two(discord, room=discord.new_room(parent=channel))

    for _ in range(4):
        await north.command("new", file=FILE)

    _, *threads = (key for key, each in discord.channels.items() if each.parent == channel)
    assert [discord.public(thread)[0].labels[0] for thread in threads] == ["Join"] * 3
    assert "5 minutes" in north.last_answer.text and "admin" not in north.last_answer.text


@pytest.mark.parametrize(("server", "expected"), [("", "it"), ("en-US", "en-US"), ("de", "de")])
async def test_only_a_community_has_a_language_of_its_own(discord, server, expected):  # D-26
    requests, room = answer_with(discord.host), discord.new_room()
    discord.channels[room].community_locale, discord.locale = server, "it"

    await discord.command("north", room, "help")

    assert requests[0].locale == expected


async def test_a_greeting_in_english_leaves_the_language_to_the_first_player(discord):  # D-26
    room, discord.locale = discord.new_room(), "it"
    bot = Person("discord", "900", "Fieldpost")
    await discord.host.service.answer(Request(person=bot, place=Place("discord", room), text="/welcome"))

    await discord.command("north", room, "help")
    discord.locale = "en-US"
    await discord.command("south", room, "help")

    assert "Aiuto" in words(discord, "north", room) and "Aiuto" in words(discord, "south", room)


async def test_from_rest_the_outbox_keeps_to_fifty_requests_a_second(discord):  # D-19
    rooms = [discord.new_room() for _ in range(70)]

    for room in rooms:
        await queue(discord.host.service, Place("discord", room), Outgoing(Message(text="Your turn")))
    await discord.host.settle()

    assert (len(discord.history), discord.calls["429"]) == (70, 0)
