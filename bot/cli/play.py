"""`fieldpost play`: the terminal table."""

import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.adapters.terminal.text import printable, read_lines
from bot.cli.output import fail, settings_or_fail
from bot.workers.allocator import loading

if TYPE_CHECKING:
    from bot.adapters.terminal.chat import TerminalChat
    from bot.service import Service

PICTURES = Path("fieldpost-images")
# In the default folder. One that the player names is never pruned.
_PICTURES_KEPT = 200
_LOOPBACK = "127.0.0.1"

BoardPage = Callable[[Callable[[], object]], AbstractContextManager[None]]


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
    web: Annotated[
        int | None,
        typer.Option(
            metavar="PORT",
            min=0,
            max=65535,
            help="Also serve the board page, on loopback.",
            show_default="at a keyboard, a free port",
        ),
    ] = None,
    no_web: Annotated[bool, typer.Option("--no-web", help="Serve no board page.")] = False,
) -> None:
    """Play at this keyboard, or through a pipe, with no chat account."""
    if no_web and web is not None:
        fail("Give either --web or --no-web.")
    at_keyboard = sys.stdin.isatty() and not as_json
    listener = _listen(web or 0) if web is not None or (at_keyboard and not no_web) else None
    url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/" if listener else ""
    try:
        with (
            suppress(KeyboardInterrupt),
            _open_table(db, printable(table), images, seed, url) as (opened, service),
        ):
            (_serve if as_json else _host)(opened, partial(_board_page, service, listener))
    except BrokenPipeError:
        # The reader has gone. Python would complain again when it flushes stdout on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        fail(f"The board page cannot use port {port}: {cause}. Name another with --web, or give --no-web.")


def _board_page(
    service: "Service", listener: socket.socket | None, catch_up: Callable[[], object]
) -> AbstractContextManager[None]:
    if listener is None:
        return nullcontext()
    from bot.adapters.web.loopback import serving

    return serving(service, listener, catch_up)


def _serve(table: "TerminalChat", board_page: BoardPage) -> None:
    from bot.adapters.terminal.json_lines import serve

    with board_page(partial(table.catch_up, take=False)):
        serve(table, read_lines(sys.stdin.buffer), sys.stdout)


def _host(table: "TerminalChat", board_page: BoardPage) -> None:
    from rich.console import Console

    from bot.adapters.terminal.screen import Screen

    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # an old code page has no arrows or dice
    screen = Screen(table, Console(highlight=False))
    with board_page(screen.catch_up):
        screen.run(None if sys.stdin.isatty() else read_lines(sys.stdin.buffer))


@contextmanager
def _open_table(
    db: str | None, name: str, images: Path | None, seed: int | None, board_url: str
) -> Iterator[tuple["TerminalChat", "Service"]]:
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
            closing(Service(database, seed=seed, board_url=board_url)) as service,
        ):
            yield TerminalChat(service, name, picture_folder), service
    except Unavailable as error:
        fail(redact(str(error), settings.secrets))
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(
            f"Pictures cannot be put in {images or PICTURES}: {error.strerror}. Name a folder with --images."
        )
