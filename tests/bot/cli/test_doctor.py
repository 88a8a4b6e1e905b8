import asyncio
import re
import sqlite3
from pathlib import Path

import discord
import pytest
from typer.testing import CliRunner

from bot.adapters.discord.permissions import INVITED_WITH
from bot.cli.main import app
from bot.settings import NAMES
from bot.store.database import Database, connect
from bot.store.migrate import migrate, revision_of
from tests.rigs.discord_rig import DiscordRig
from tests.rigs.discord_server import ATTACH_FILES, VIEW_CHANNEL
from tests.rigs.faults import Fault
from tests.rigs.telegram_rig import TelegramRig


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def rigs():
    async with DiscordRig() as discord, TelegramRig() as telegram:
        yield discord, telegram
    assert discord.violations == telegram.violations == []


def doctor(**settings):
    result = CliRunner().invoke(app, "doctor", env=settings, catch_exceptions=False)
    assert not any(secret in result.output for secret in ("hunter2", "LOOPBACK-ONLY", "loopback.only"))
    assert result.exit_code == ("PROBLEM" in result.output)
    return result.output


async def doctor_of(rigs, **settings):
    return await asyncio.to_thread(doctor, **rigs[0].environment | rigs[1].environment | settings)


async def test_a_sound_set_up_gets_both_invitations_and_nothing_is_touched(rigs, tmp_path):
    discord, telegram = rigs
    discord.servers = [{"name": "Club", "permissions": str(INVITED_WITH.value)}]

    report = await doctor_of(rigs)

    assert report.endswith("No problems.\n") and "1 of 1" in report
    assert "oauth2/authorize?client_id=900" in report and "t.me/fieldpost_bot?startgroup" in report
    assert "Privacy mode is on" in report  # TG-1
    assert not discord.identified and set(telegram.calls) == {"getMe", "getWebhookInfo"}  # D-20, TG-18
    assert not list(tmp_path.iterdir())


async def test_refused_tokens_get_their_remedies(rigs):  # TG-21
    report = await doctor_of(rigs, DISCORD_TOKEN="hunter2", TELEGRAM_TOKEN="1:hunter2")

    assert "Reset Token" in report and "Send /token to @BotFather" in report and "Problems: 2." in report


async def test_an_outage_is_not_taken_for_a_bad_token(rigs):
    for rig in rigs:
        rig.faults.script("*", Fault.SERVER_ERROR)

    assert (await doctor_of(rigs)).count("Check the network") == 2


async def test_what_is_set_wrongly_on_the_platforms_is_named(rigs):  # D-16, D-20, TG-18
    discord, telegram = rigs
    discord.application |= {"interactions_endpoint_url": discord.url, "bot_require_code_grant": True}
    discord.servers = [{"name": "Club", "permissions": str(INVITED_WITH.value - ATTACH_FILES - VIEW_CHANNEL)}]
    discord.logins_left = 70
    telegram.account = {"can_join_groups": False}
    telegram.webhook = (f"{telegram.url}/hunter2", "")

    report = await doctor_of(rigs, DISCORD_GATEWAY_URL="")

    assert "In Club the bot lacks View Channel, Attach Files." in report
    for remedy in ("Endpoint URL", "Code Grant", "Only 70", "/setjoingroups", "webhook on 127.0.0.1"):
        assert remedy in report


async def test_a_webhook_that_telegram_cannot_reach_is_a_problem(rigs):
    telegram = rigs[1]
    telegram.webhook = (telegram.url, "")
    assert "No problems" in await doctor_of(rigs, TELEGRAM_WEBHOOK_URL=telegram.url)

    telegram.webhook_facts |= {"pending_update_count": 3, "last_error_message": "Connection refused"}
    assert "Connection refused" in await doctor_of(rigs, TELEGRAM_WEBHOOK_URL=telegram.url)


def test_slips_in_the_settings_are_named():
    assert "TELEGRAM_TOKEN is not a bot token" in doctor(TELEGRAM_TOKEN="hunter2")
    assert "METRICS_LISTEN must be a port" in doctor(METRICS_LISTEN="yes")
    Path(".env.txt").touch()
    assert "Rename it to .env" in doctor()
    Path(".env").write_text("DISCORD_TOKN=hunter2\nhunter2=\n")
    assert "Did you mean DISCORD_TOKEN?" in doctor() and "No bot token" in doctor()
    Path(".env").write_text("# mine\n\nhunter2\nDISCORD_TOKEN: hunter2\nLOG_LEVEL=DEBUG\n")
    report = doctor(LOG_LEVEL="INFO")
    assert re.findall(r"Line (\d)", report) == ["3", "4"] and "LOG_LEVEL is also set" in report


def test_a_database_is_examined_and_never_migrated(database_url):
    engine = connect(database_url)
    migrate(engine, "0001")
    assert "will be upgraded" in doctor(DATABASE_URL=database_url)
    with engine.connect() as connection:
        assert revision_of(connection) == "0001"
    engine.dispose()

    Database.open(database_url).close()
    assert "is up to date" in doctor(DATABASE_URL=database_url)


def test_a_database_that_cannot_be_used_gets_its_remedy():
    assert "There is no folder" in doctor(DATABASE_URL="nowhere/games.db")
    assert "correct DATABASE_URL" in doctor(DATABASE_URL="mysql://north:hunter2@127.0.0.1/games")
    Path("notes.db").write_text("Not a database. " * 100)
    assert "fieldpost restore" in doctor(DATABASE_URL="notes.db")
    Database.open("fieldpost.db").close()
    with sqlite3.connect("fieldpost.db") as driver:
        driver.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in doctor()


def test_missing_fonts_are_a_problem(monkeypatch):
    def missing(*_):
        raise OSError("cannot open resource")

    monkeypatch.setattr("renderers.text.font", missing)

    assert "font-roboto" in doctor()
