"""Logging that never holds a token or a database password, not even in a traceback."""

import logging
import re
import sys
import threading
from collections.abc import Iterable
from types import TracebackType

from bot.settings import Settings

HIDDEN = "[hidden]"
# A password as short as "db" would blot out ordinary words. The patterns still hide it inside a URL.
_SHORTEST = 4
_PATTERNS = (
    re.compile(r"(://[^:/@\s]*:)(?!\d+/)\S+(?=@)"),
    re.compile(r"(password=)[^&\s]+"),
    re.compile(r"()\d{5,}(?::|%3A)[\w-]{30,}"),
    # Whoever has an interaction's token can read the private answer to it.
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"),
)
# Below WARNING these log whole addresses, messages or rows, which hold tokens and hands.
_TALKATIVE = (
    "aiohttp",
    "alembic",
    "asyncio",
    "discord",
    "httpcore",
    "httpx",
    "PIL",
    "psycopg",
    "sqlalchemy",
    "telegram",
)


def redact(text: str, secrets: Iterable[str] = ()) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, HIDDEN)
    for pattern in _PATTERNS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._secrets)


def start_logging(settings: Settings) -> None:
    """Send every log record, warning and uncaught exception to stderr through the redaction."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.secrets))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.getLogger().level))
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda fault: _log_uncaught(fault.exc_type, fault.exc_value, fault.exc_traceback)


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    logging.getLogger("bot").critical("Uncaught error", exc_info=(kind, error or kind(), trace))
