"""`fieldpost run`."""

from typing import NoReturn

import typer

from bot.logs import redact, start_logging
from bot.settings import BadSetting, load_settings

NO_TOKEN = """No bot token is set. Put one or both in a file named .env in this folder:
  DISCORD_TOKEN=...    from https://discord.com/developers/applications (New Application, Bot, Reset Token)
  TELEGRAM_TOKEN=...   from @BotFather on Telegram (/newbot)
To play without an account, run: fieldpost play"""


def run() -> None:
    """Run the Discord bot, the Telegram bot or both, by which tokens are set."""
    # Imported here, so that the program's other commands start quickly.
    import asyncio

    from bot.runner import serve
    from bot.service import Service
    from bot.store.database import Database, Unavailable

    try:
        settings = load_settings()
    except BadSetting as error:
        _fail(str(error))
    if not settings.has_token:
        _fail(NO_TOKEN)
    start_logging(settings)
    try:
        database = Database.open(settings.database_url)
    except Unavailable as error:
        _fail(redact(f"{error}\nCheck DATABASE_URL.", settings.secrets))
    service = Service(database)
    try:
        stopped_on_request = asyncio.run(serve(settings, service))
    finally:
        service.close()
        database.close()
    if not stopped_on_request:
        raise typer.Exit(1)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
