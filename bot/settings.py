"""The operator's settings, from the environment or a `.env` file. `.env.example` explains each."""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
from msgspec import Struct

from bot.env_file import EnvFile, parse_env_file

ENV_FILE = Path(".env")
DEFAULT_DATABASE = "fieldpost.db"
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_QUOTES = "\"'“”‘’"
# A password may hold "@" or "/" that nobody escaped, so this reaches to the last "@".
_PASSWORD = re.compile(r"://[^:/@]*:(.+)@|[?&]password=([^&]+)")
_PUBLIC_URL = re.compile(
    r"(https://[\w.:\[\]-]{1,100}|http://(127\.0\.0\.1|localhost)(:\d+)?)(/[\w./~-]{0,100})?", re.ASCII
)


class BadSetting(Exception):
    """Says which setting is wrong and how to put it right. It never quotes a secret."""


class Settings(Struct, frozen=True, kw_only=True, rename="upper"):
    discord_token: str = ""
    telegram_token: str = ""
    database_url: str = DEFAULT_DATABASE
    discord_api_url: str = ""
    discord_gateway_url: str = ""
    discord_shard_count: int = 1
    discord_shard_ids: str = ""
    telegram_api_url: str = ""
    telegram_webhook_url: str = ""
    telegram_webhook_secret: str = ""
    telegram_webhook_listen: str = "127.0.0.1:8080"
    public_url: str = ""
    web_listen: str = "127.0.0.1:8044"
    metrics_listen: str = "127.0.0.1:9644"
    drawing_processes: int = 1
    board_cache_mb: int | None = None
    keep_finished_days: int | None = None
    log_level: str = "INFO"

    def __repr__(self) -> str:
        return "Settings(...)"

    @property
    def has_token(self) -> bool:
        return bool(self.discord_token or self.telegram_token)

    @property
    def secrets(self) -> list[str]:
        """Everything that must never be printed."""
        passwords = [word for found in _PASSWORD.findall(self.database_url) for word in found]
        tokens = [self.discord_token, self.telegram_token, self.telegram_webhook_secret]
        return [secret for secret in (*tokens, *passwords, *map(unquote, passwords)) if secret]

    @property
    def shards(self) -> list[int]:
        """The Discord shards of this process: all of them, unless it names some as "0,1" or "4-7"."""
        count = self.discord_shard_count
        if not self.discord_shard_ids:
            return list(range(count))
        shards: set[int] = set()
        for part in self.discord_shard_ids.replace(" ", "").split(","):
            span = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part, re.ASCII)
            if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
                raise BadSetting(
                    f"DISCORD_SHARD_IDS must list numbers below DISCORD_SHARD_COUNT ({count}), "
                    "such as 0,1 or 4-7."
                )
            shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(shards)

    @property
    def webhook_secret(self) -> str:
        """Unless set, it is derived from the token, so that every process agrees on it."""
        derived = hashlib.sha256(f"fieldpost webhook {self.telegram_token}".encode()).hexdigest()
        return self.telegram_webhook_secret or derived

    @property
    def webhook_address(self) -> tuple[str, int]:
        return listen_address("TELEGRAM_WEBHOOK_LISTEN", self.telegram_webhook_listen)

    @property
    def board_url(self) -> str:
        """Empty without a board page."""
        return self.public_url and self.public_url.rstrip("/") + "/"

    @property
    def web_address(self) -> tuple[str, int]:
        return listen_address("WEB_LISTEN", self.web_listen)

    @property
    def metrics_address(self) -> tuple[str, int] | None:
        if self.metrics_listen.lower() == "off":
            return None
        return listen_address("METRICS_LISTEN", self.metrics_listen)


NAMES = tuple(field.encode_name for field in msgspec.structs.fields(Settings))


def listen_address(name: str, value: str) -> tuple[str, int]:
    """Reads "host:port", or a port alone, which stays on loopback."""
    host, _, port = value.rpartition(":")
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise BadSetting(f"{name} must be a port, or an address and a port such as 127.0.0.1:8080.")
    return host.strip("[]") or "127.0.0.1", int(port)


def load_settings(environment: Mapping[str, str] | None = None, file: Path = ENV_FILE) -> Settings:
    """The environment wins over the file, and an empty value means the default. Raises BadSetting."""
    given = {**read_env_file(file).values, **(os.environ if environment is None else environment)}
    values = {name: value for name in NAMES if (value := given.get(name, "").strip().strip(_QUOTES).strip())}
    if "DISCORD_TOKEN" in values:
        values["DISCORD_TOKEN"] = values["DISCORD_TOKEN"].removeprefix("Bot ")
    if "LOG_LEVEL" in values:
        values["LOG_LEVEL"] = values["LOG_LEVEL"].upper()
    try:
        settings = msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        name = str(error).rpartition("$.")[2].strip("`")
        raise BadSetting(f"{name} must be a whole number.") from None
    _check(settings)
    return settings


def read_env_file(file: Path) -> EnvFile:
    try:
        # Some people keep a virtual environment in a folder of this name.
        return parse_env_file(file.read_bytes() if file.is_file() else b"")
    except OSError as error:
        raise BadSetting(f"{file} cannot be read: {error.strerror}.") from None


def _check(settings: Settings) -> None:
    if settings.telegram_token and not re.fullmatch(r"\d+:[\w-]+", settings.telegram_token, re.ASCII):
        raise BadSetting(
            "TELEGRAM_TOKEN is not a bot token. Copy all of it from @BotFather, with the digits and colon."
        )
    if not re.fullmatch(r"[!-~]*", settings.discord_token):
        raise BadSetting(
            "DISCORD_TOKEN holds a space or an odd character. "
            "Copy it again from the Bot page of the developer portal."
        )
    if re.search(r":memory:|^sqlite[+\w]*:///?$", settings.database_url):
        raise BadSetting("DATABASE_URL must name a file or a server: in memory, every game would be lost.")
    _check_url("DISCORD_API_URL", settings.discord_api_url, "https", "http")
    _check_url("DISCORD_GATEWAY_URL", settings.discord_gateway_url, "wss", "ws")
    _check_url("TELEGRAM_API_URL", settings.telegram_api_url, "https", "http")
    _check_url("TELEGRAM_WEBHOOK_URL", settings.telegram_webhook_url, "https", "http")
    if not re.fullmatch(r"[\w-]{1,256}", settings.webhook_secret, re.ASCII):
        raise BadSetting("TELEGRAM_WEBHOOK_SECRET may have up to 256 letters, digits, _ and -.")
    if settings.metrics_address == settings.webhook_address and settings.telegram_webhook_url:
        raise BadSetting("METRICS_LISTEN must differ from TELEGRAM_WEBHOOK_LISTEN.")
    if settings.public_url:
        _check_board_page(settings)
    if not 0 < settings.discord_shard_count < 100_000 or not settings.shards:
        raise BadSetting("DISCORD_SHARD_COUNT must be from 1 to 99999.")
    if not 0 < settings.drawing_processes <= 32:
        raise BadSetting("DRAWING_PROCESSES must be from 1 to 32.")
    if settings.board_cache_mb is not None and settings.board_cache_mb < 0:
        raise BadSetting("BOARD_CACHE_MB must be a number of megabytes, such as 256.")
    if settings.keep_finished_days is not None and not 0 < settings.keep_finished_days <= 36_500:
        raise BadSetting("KEEP_FINISHED_DAYS must be from 1 to 36500. Leave it empty to keep every game.")
    if settings.log_level not in LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")


def _check_board_page(settings: Settings) -> None:
    url = settings.public_url
    # Telegram opens a Mini App only over HTTPS (TG-28), and a link must not cross a network in the clear.
    if not _PUBLIC_URL.fullmatch(url):
        raise BadSetting(
            "PUBLIC_URL must be an HTTPS address with no ? or #, such as https://board.example.org."
        )
    _check_url("PUBLIC_URL", url, "https", "http")
    webhook = settings.webhook_address if settings.telegram_webhook_url else None
    if settings.web_address in (settings.metrics_address, webhook):
        raise BadSetting("WEB_LISTEN must differ from METRICS_LISTEN and TELEGRAM_WEBHOOK_LISTEN.")


def _check_url(name: str, url: str, *schemes: str) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if url and not sound:
        raise BadSetting(f"{name} must be an address that begins with {schemes[0]}:// or {schemes[1]}://.")
