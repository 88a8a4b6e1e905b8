"""Examining an installation, subject by subject. Nothing is changed."""

import asyncio
import difflib
import os
from collections.abc import Iterator
from pathlib import Path

from bot.findings import Finding, note, ok, problem
from bot.settings import ENV_FILE, NAMES, Settings, read_env_file
from bot.store import checkup as database


def examine(settings: Settings) -> Iterator[tuple[str, list[Finding]]]:
    yield "Settings", list(_settings(settings))
    yield "Database", list(database.examine(settings.database_url))
    yield "Pictures", [_pictures()]
    if settings.discord_token:
        from bot.adapters.discord import checkup as discord

        yield "Discord", asyncio.run(discord.examine(settings))
    if settings.telegram_token:
        from bot.adapters.telegram import checkup as telegram

        yield "Telegram", asyncio.run(telegram.examine(settings))
    if settings.board_url:
        from bot.adapters.web import checkup as web

        yield "Board page", asyncio.run(web.examine(settings))


def _settings(settings: Settings) -> Iterator[Finding]:
    if settings.has_token:
        yield ok("Every setting is well formed.")
    else:
        yield problem(
            "No bot token is set, so only `fieldpost play` works.",
            "Put DISCORD_TOKEN=... (from Discord's developer portal) or TELEGRAM_TOKEN=... (from @BotFather) "
            "in a file named .env in this folder.",
        )
    if ENV_FILE.is_file():
        yield from _env_file(settings)
    elif Path(f"{ENV_FILE}.txt").is_file():
        yield problem(f"{ENV_FILE}.txt is not read.", f"Rename it to {ENV_FILE}.")


def _env_file(settings: Settings) -> Iterator[Finding]:
    file = read_env_file(ENV_FILE)
    # Neither such a line nor a name that resembles none of ours is quoted: it may be a token.
    for number in file.skipped:
        yield problem(f"Line {number} of {ENV_FILE} is not read.", "Write it as NAME=value.")
    for name in NAMES:
        if (value := file.values.get(name)) and os.environ.get(name, value) != value:
            yield note(
                f"{name} is also set in the environment, which wins over {ENV_FILE}.",
                f"To use the one in {ENV_FILE}, unset that variable.",
            )
    for name in sorted(file.values.keys() - NAMES):
        if near := difflib.get_close_matches(name, NAMES, 1, 0.75):
            yield note(f"{name} in {ENV_FILE} is no setting.", f"Did you mean {near[0]}?")
    if os.name == "posix" and settings.secrets and ENV_FILE.stat().st_mode & 0o004:
        yield note(f"Every user of this machine can read {ENV_FILE}.", f"Run: chmod 600 {ENV_FILE}")


def _pictures() -> Finding:
    try:
        from PIL import features

        from renderers.text import Weight, font

        for weight in Weight:
            font(20, weight).getmask("Àg")
        if missing := [codec for codec in ("jpg", "zlib") if not features.check_codec(codec)]:
            raise ImportError(f"Pillow lacks {' and '.join(missing)}")
    except (ImportError, OSError, KeyError) as error:
        return problem(
            f"Pictures cannot be drawn: {error}", "Run: pip install --force-reinstall pillow font-roboto"
        )
    return ok("The fonts and picture formats are there.")
