"""`fieldpost doctor --try`, against the stand-ins."""

import asyncio
import io

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.cli.test_doctor import empty_folder, rigs  # noqa: F401
from tests.rigs.discord_server import ATTACH_FILES, CREATE_THREADS, MANAGE_THREADS, SEND_MESSAGES
from tests.rigs.fixtures import hosted
from tests.rigs.hosts import webhook_settings


@pytest.fixture
def pair(rigs):  # noqa: F811
    return rigs


async def trial(rig, chat, room=None, **settings):
    """The report's last section. With a `room`, someone there presses the button."""

    def button():
        return [each for each in rig.public(room) if "Press the button" in each.text]

    running = asyncio.create_task(
        asyncio.to_thread(
            CliRunner().invoke,
            app,
            ["doctor", "--try", chat],
            env=rig.environment | settings,
            catch_exceptions=False,
        )
    )
    if room and await rig.until(lambda: button() or running.done(), 30) and button():
        rig.patience = 3
        await rig.press("north", button()[0], button()[0].key("Press me"))
    result = await running
    assert result.exit_code == ("PROBLEM" in result.output) and "loopback" not in result.output.lower()
    return result.output.partition("Trial\n")[2]


def was_shown_a_map_and_a_file(rig):
    picture, file = dict.fromkeys(each.attachment for each in rig.history if each.attachment)
    return min(Image.open(io.BytesIO(picture)).size) > 400 and b"doctor" in file


async def test_a_sound_discord_channel_passes_and_is_left_as_it_was(pair, tmp_path):
    discord = pair[0]
    room = discord.new_room()
    discord.channels[room].permissions |= MANAGE_THREADS

    report = await trial(discord, f"https://discord.com/channels/1/{room}", room)

    assert report.count(" ok ") == 7 and report.endswith("No problems.\n")
    assert was_shown_a_map_and_a_file(discord) and discord.calls["POST /channels/*/threads"] == 1
    assert (discord.public(room), list(discord.channels), list(tmp_path.iterdir())) == ([], [room], [])


async def test_a_sound_telegram_group_passes_and_loses_no_update(pair):
    telegram = pair[1]
    room = telegram.new_room(forum=True)
    telegram.groups[room].bot_is_admin = True
    waiting = telegram.queue({"message": telegram.message("south", room, "/roll")})

    report = await trial(telegram, f"https://t.me/c/{room.removeprefix('-100')}/5", room)

    assert report.count(" ok ") == 8 and report.endswith("No problems.\n")
    assert was_shown_a_map_and_a_file(telegram) and telegram.calls["createForumTopic"] == 1
    assert (telegram.public(room), telegram.groups[room].topics, telegram.updates[0]) == ([], [], waiting)


@pytest.mark.parametrize("webhook", [False, True])
async def test_beside_a_running_bot_the_press_arrives_and_the_bot_goes_on(webhook):  # TG-18
    async with hosted("telegram", **(settings := webhook_settings() if webhook else {})) as telegram:
        room = telegram.new_room()

        report = await trial(telegram, room, room, DATABASE_URL=str(telegram.host.database), **settings)

        # While both poll, either may be the first to see it.
        assert ("reached the running bot" if webhook else "The press") in report
        assert report.endswith("No problems.\n")
        await telegram.say("north", room, "/roll 2d6")
        assert "rolls 2d6" in telegram.public(room)[-1].text


async def test_each_failure_on_discord_is_named_with_its_remedy(pair, monkeypatch):
    monkeypatch.setattr("bot.adapters.trial.PRESS_SECONDS", 0)
    discord = pair[0]
    plain, silent, forum, sound = (discord.new_room() for _ in range(4))
    discord.channels[plain].permissions &= ~(ATTACH_FILES | CREATE_THREADS)
    discord.channels[silent].permissions &= ~SEND_MESSAGES
    discord.channels[forum].forum = True

    report = await trial(discord, f"discord:{plain}")
    assert report.count("Attach Files") == 2 and "Create Public Threads" in report and "No press" in report
    assert discord.public(plain) == []
    assert "Send Messages" in await trial(discord, f"discord:{silent}")
    assert "one of its posts" in await trial(discord, f"discord:{forum}")
    assert "View Channel" in await trial(discord, "1" * 18)
    assert "may not delete the thread" in await trial(discord, f"discord:{sound}")
    assert [each.archived for each in discord.channels.values() if each.parent] == [True]


async def test_each_failure_on_telegram_is_named_with_its_remedy(pair, monkeypatch):
    monkeypatch.setattr("bot.adapters.trial.PRESS_SECONDS", 0)
    telegram = pair[1]
    room = telegram.new_room()
    telegram.groups[room].photos_allowed, telegram.self_hosted = False, True

    report = await trial(telegram, room)

    assert all(remedy in report for remedy in ("send photos", "turn on Topics", "--local"))  # TG-26
    assert telegram.public(room) == []
    assert "does not know chat" in await trial(telegram, "-1")
    assert "names no chat" in await trial(telegram, "my group")
    assert "needs DISCORD_TOKEN" in await trial(telegram, "1" * 18)
