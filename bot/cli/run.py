"""`fieldpost run`."""

from contextlib import closing

import typer

from bot.cli.output import fail, settings_or_fail, warn
from bot.operations.logs import redact, start_logging
from bot.settings import ENV_FILE, read_env_file

NO_TOKEN = """No bot token is set. To play in a chat, put one or both in a file named .env:
  TELEGRAM_TOKEN=...  from @BotFather on Telegram: send /newbot
  DISCORD_TOKEN=...   from https://discord.com/developers/applications"""


def run() -> None:
    """Run the Discord bot, the Telegram bot or both, by which tokens are set."""
    settings = settings_or_fail()
    for number in read_env_file(ENV_FILE).skipped:
        warn(f"Line {number} of {ENV_FILE} is not read. Write it as NAME=value.")
    if not settings.has_token:
        fail(f"{NO_TOKEN}\nTo play without an account, run: fieldpost play")
    # Imported here, so that the program's other commands start quickly.
    import asyncio

    from bot.operations.runner import serve
    from bot.service import Service
    from bot.store.database import Database, Unavailable
    from bot.workers.drawing import DrawingWorker

    start_logging(settings)
    try:
        database = Database.open(settings.database_url)
    except Unavailable as error:
        fail(redact(f"{error}\nCheck DATABASE_URL, or run: fieldpost doctor", settings.secrets))
    drawing = DrawingWorker(settings.drawing_processes, settings.board_cache_mb)
    service = Service(database, drawing=drawing, board_url=settings.board_url)
    # The service closes before the loop, which would wait for a thread that waits for the computer to think.
    with closing(database), asyncio.Runner() as loop, closing(service):
        stopped_on_request = loop.run(serve(settings, service))
    if not stopped_on_request:
        raise typer.Exit(1)
