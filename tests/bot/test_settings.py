import codecs
import re
from pathlib import Path

import msgspec
import pytest

from bot.settings import BadSetting, Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
WINDOWS = "# città\r\nDISCORD_TOKEN = \"abc.def\" \r\n  TELEGRAM_TOKEN='12:xyz'  # mine\r\n"


def load(tmp_path, data=b"", **environment):
    (tmp_path / ".env").write_bytes(data)
    return load_settings(environment, tmp_path / ".env")


def test_nothing_needs_setting_up(tmp_path):
    settings = load_settings({}, tmp_path / "absent")

    assert (settings.database_url, settings.has_token, settings.shards) == ("fieldpost.db", False, [0])


@pytest.mark.parametrize(
    "data",
    [
        *(WINDOWS.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        codecs.BOM_UTF16_BE + WINDOWS.encode("utf-16-be"),
        b"DISCORD_TOKEN=abc.def\n" + "TELEGRAM_TOKEN=12:xyz\r\n".encode("utf-16-le"),
        WINDOWS.encode("utf-16") + b"# cmd.exe\r\n",
        b"# \x81\x8d\n" + WINDOWS.encode("cp1252"),
        "export DISCORD_TOKEN=Bot abc.def\ntelegram_token=“12:xyz”".encode(),
        b'OTHER="open\rset DISCORD_TOKEN=abc.def\r$env:TELEGRAM_TOKEN = "12:xyz"',
    ],
)
def test_a_file_saved_on_windows_or_with_quotes_and_spaces_works(tmp_path, data):
    settings = load(tmp_path, data)

    assert (settings.discord_token, settings.telegram_token) == ("abc.def", "12:xyz")


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize("path", [r"C:\new folder\table.db", r"\\?\D:\a.db"])
def test_a_windows_path_keeps_its_backslashes(tmp_path, quote, path):
    assert load(tmp_path, f"DATABASE_URL={quote}{path}{quote} # mine".encode()).database_url == path


def test_the_environment_wins_over_the_file(tmp_path):
    settings = load(tmp_path, WINDOWS.encode(), DISCORD_TOKEN=' "other" ', TELEGRAM_TOKEN="")

    assert (settings.discord_token, settings.telegram_token) == ("other", "")


def test_a_hosts_postgres_url_works_and_its_password_is_a_secret(tmp_path):
    settings = load(tmp_path, b"DATABASE_URL=postgres://north:p%40ss${x}@db/games")

    assert settings.database_url == "postgres://north:p%40ss${x}@db/games"
    assert settings.secrets == ["p%40ss${x}", "p@ss${x}"]
    assert "p%40ss" not in repr(settings)


def test_shards_are_divided_by_list_or_range(tmp_path):  # D-20
    assert load(tmp_path, DISCORD_SHARD_COUNT="8", DISCORD_SHARD_IDS="0, 4-6").shards == [0, 4, 5, 6]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_TOKEN", "half-a-token"),
        ("DISCORD_TOKEN", "two words"),
        ("DISCORD_SHARD_COUNT", "many"),
        ("DISCORD_SHARD_COUNT", "-5"),
        ("DISCORD_SHARD_IDS", "0-3"),
        ("DISCORD_GATEWAY_URL", "http://127.0.0.1"),
        ("TELEGRAM_API_URL", "127.0.0.1:8081"),
        ("DISCORD_API_URL", "http://127.0.0.1:port"),
        ("TELEGRAM_WEBHOOK_SECRET", "no spaces"),
        ("TELEGRAM_WEBHOOK_LISTEN", "localhost"),
        ("METRICS_LISTEN", "yes"),
        ("DATABASE_URL", "sqlite:///:memory:"),
        ("DATABASE_URL", "sqlite://"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_named_and_not_quoted(tmp_path, name, value):
    with pytest.raises(BadSetting, match=f"^{name}") as raised:
        load(tmp_path, **{name: value})

    assert value not in str(raised.value)


def test_the_example_file_has_every_setting_and_changes_none():
    named = re.findall(r"^(\w+)=", EXAMPLE.read_text(), re.MULTILINE)

    assert sorted(named) == sorted(field.encode_name for field in msgspec.structs.fields(Settings))
    assert load_settings({}, EXAMPLE) == Settings()
