import asyncio
import shutil
import ssl

import pytest

from bot.adapters.discord import checkup
from bot.adapters.discord.client import api_base, login_delay
from bot.delivery.platform import BadToken
from tests.bot.chat_table import fresh_database
from tests.rigs.discord_rig import DiscordRig
from tests.rigs.fixtures import hosted
from tests.rigs.hosts import Host

DAY = 86_400


@pytest.mark.parametrize("path", ["", "/", "/api", "/api/v10/"])
def test_a_proxy_may_be_named_with_or_without_the_api_path(path):
    assert api_base(f"http://127.0.0.1:3000{path}") == "http://127.0.0.1:3000/api/v10"


@pytest.mark.parametrize("shards", [1, 16])
def test_a_crash_loop_never_uses_up_the_days_logins(shards):  # D-20
    remaining, elapsed = 1000, 0.0
    while (elapsed := elapsed + 1 + login_delay(1000, remaining, DAY - elapsed, shards)) < DAY:
        remaining -= shards

    assert remaining > 0
    assert login_delay(1000, 900, DAY, shards) == 0


async def test_the_gateway_and_the_logins_left_are_asked_of_the_api(caplog):  # D-20
    async with hosted("discord", DISCORD_GATEWAY_URL="") as rig:
        assert rig.connected
        rig.logins_left, rig.patience = 100, 0.3
        await rig.host.restart()

        assert await rig.until(lambda: "Only 100 Discord logins are left" in caplog.text, 10)
        assert len(rig.identified) == 1


async def test_a_process_runs_only_its_own_shards_and_leaves_the_commands_to_shard_0():  # D-20
    async with hosted("discord", DISCORD_SHARD_COUNT="4", DISCORD_SHARD_IDS="2") as rig:
        room = next(room for _ in range(4) if int(room := rig.new_room()) % 4 == 2)
        await rig.interact("north", room, 2, {"name": "help", "type": 1})

        assert ([login["shard"] for login in rig.identified], rig.commands) == ([[2, 4]], [])
        assert rig.private("north", room)[0].text


async def test_a_bad_token_says_what_to_do():
    async with DiscordRig() as rig:
        with pytest.raises(BadToken, match="Reset Token"):
            await asyncio.wait_for(Host(rig, fresh_database(), DISCORD_TOKEN="wrong").start(), 10)


async def test_the_bot_greets_a_server_that_adds_it_but_not_at_each_start(readable_pictures):
    async with hosted("simcord") as rig:
        room = rig.new_room()
        await rig.restart()
        await rig.deliver()
        assert rig.public(room) == []

        await rig.add_bot_again()

        (greeting,) = rig.public(room)
        assert greeting.labels == [
            *("New game", "Play the computer", "Five-minute lesson", "Draw a card"),
            *("The club", "Language", "Help"),
        ]


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
async def test_discord_is_trusted_by_certifis_roots_where_the_system_has_none_for_it(
    tmp_path, monkeypatch
):  # D-27
    key, certificate = str(tmp_path / "key.pem"), str(tmp_path / "certificate.pem")
    making = await asyncio.create_subprocess_exec(
        *("openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=stand-in"),
        *("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate),
    )
    assert await making.wait() == 0
    rig = DiscordRig()
    rig.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    rig.tls.load_cert_chain(certificate, key)

    async with rig:
        host = Host(rig, fresh_database())
        (refused,) = await checkup.examine(host.settings)
        assert "certifi" in refused.remedy

        monkeypatch.setattr("certifi.where", lambda: certificate)
        async with host:
            assert rig.connected
