"""The rigs as fixtures, each with a bot running in this process as `.host`."""

import contextlib

import pytest

from tests.bot.chat_table import fresh_database
from tests.rigs.discord_rig import DiscordRig
from tests.rigs.hosts import Host
from tests.rigs.sheets import show_data_instead_of_drawing
from tests.rigs.simcord_rig import simcord_rig
from tests.rigs.speed import SPEED
from tests.rigs.telegram_rig import TelegramRig


@contextlib.asynccontextmanager
async def hosted(kind, *, speed=SPEED, **settings):
    """`kind` is "discord", "telegram" or "simcord". Fails at the end if a limit was broken."""
    if kind == "simcord":
        async with simcord_rig(fresh_database()) as rig:
            rig.host = rig
            yield rig
    else:
        server = DiscordRig() if kind == "discord" else TelegramRig()
        server.speed = speed
        async with server as rig, Host(rig, fresh_database(), **settings) as rig.host:
            yield rig
    assert rig.violations == []


@pytest.fixture
def readable_pictures(monkeypatch):
    show_data_instead_of_drawing(monkeypatch)


@pytest.fixture
async def discord(readable_pictures):
    async with hosted("discord") as rig:
        yield rig


@pytest.fixture
async def telegram(readable_pictures):
    async with hosted("telegram") as rig:
        yield rig
