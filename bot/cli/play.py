"""`fieldpost play`: the terminal table."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.adapters.terminal.text import printable, read_lines
from bot.cli.output import fail, settings_or_fail
from bot.workers.allocator import loading

if TYPE_CHECKING:
    from bot.adapters.terminal.chat import TerminalChat

PICTURES = Path("fieldpost-images")
# In the default folder. One that the player names is never pruned.
_PICTURES_KEPT = 200


def play(
    db: Annotated[
        str | None,
        typer.Option(metavar="FILE|URL", help="Where games are kept.", show_default="DATABASE_URL"),
    ] = None,
    table: Annotated[str, typer.Option(metavar="NAME", help="Each table has a game of its own.")] = "main",
    images: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where pictures are put.", show_default=str(PICTURES))
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes all chance, and the game says so.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Answer each line with one line of JSON.")] = False,
) -> None:
    """Play at this keyboard, or through a pipe, with no chat account."""
    try:
        with suppress(KeyboardInterrupt), _open_table(db, printable(table), images, seed) as opened:
            _serve(opened) if as_json else _host(opened)
    except BrokenPipeError:
        # The reader has gone. Python would complain again when it flushes stdout on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _serve(table: "TerminalChat") -> None:
    from bot.adapters.terminal.json_lines import serve

    serve(table, read_lines(sys.stdin.buffer), sys.stdout)


def _host(table: "TerminalChat") -> None:
    from rich.console import Console

    from bot.adapters.terminal.screen import Screen

    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # an old code page has no arrows or dice
    Screen(table, Console(highlight=False)).run(None if sys.stdin.isatty() else read_lines(sys.stdin.buffer))


@contextmanager
def _open_table(db: str | None, name: str, images: Path | None, seed: int | None) -> Iterator["TerminalChat"]:
    with loading():
        from msgspec.structs import replace

        from bot.adapters.terminal.chat import TerminalChat
        from bot.adapters.terminal.picture_folder import PictureFolder
        from bot.operations.logs import redact, start_logging
        from bot.service import Service
        from bot.store.database import Database, Unavailable

    settings = settings_or_fail()
    settings = replace(settings, database_url=db or settings.database_url, log_level="WARNING")
    start_logging(settings)
    try:
        picture_folder = PictureFolder(images or PICTURES)
        if images is None:
            picture_folder.prune(_PICTURES_KEPT)
        with (
            closing(Database.open(settings.database_url)) as database,
            closing(Service(database, seed=seed)) as service,
        ):
            yield TerminalChat(service, name, picture_folder)
    except Unavailable as error:
        fail(redact(str(error), settings.secrets))
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(
            f"Pictures cannot be put in {images or PICTURES}: {error.strerror}. Name a folder with --images."
        )
