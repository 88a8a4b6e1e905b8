"""`fieldpost backup`, `restore` and `copy-db`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import fail, settings_or_fail

DatabaseOption = Annotated[
    str | None, typer.Option("--db", metavar="FILE|URL", help="Instead of DATABASE_URL.")
]


def _dated(name: str) -> Path:
    return Path(time.strftime(f"fieldpost-{name}-%Y%m%d-%H%M%S.db"))


@contextmanager
def _plain_errors(if_not_empty: str = "") -> Iterator[None]:
    from bot.store.copying import NotEmpty, UnusableTarget
    from bot.store.database import Unavailable

    try:
        yield
    except NotEmpty:
        fail(if_not_empty)
    except UnusableTarget as error:
        fail(f"{error}\nName a new database as the target, and then set DATABASE_URL to it.")
    except Unavailable as error:
        fail(str(error))


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="The file to write. By default, one named by the date.")
    ] = None,
    db: DatabaseOption = None,
) -> None:
    """Save every game and deck to one file. The bot may keep running."""
    from bot.store.copying import back_up

    file = file or _dated("backup")
    with _plain_errors():
        count = back_up(db or settings_or_fail().database_url, file)
    print(f"Saved to {file}. Games: {count}. It holds hands and keys, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file made by `fieldpost backup`.")],
    db: DatabaseOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace what is there, after backing it up.")
    ] = False,
) -> None:
    """Bring back a backup. Stop the bot first."""
    from bot.store.copying import NotEmpty, back_up, copy
    from bot.tables.restoring import renew_keys
    from bot.tables.unit_of_work import UnitOfWork

    bring_back = partial(copy, str(file), amend=lambda tx: renew_keys(UnitOfWork(tx, time.time())))
    target = db or settings_or_fail().database_url
    with _plain_errors("The database is not empty. Add --replace, which backs it up first."):
        try:
            count = bring_back(target)
        except NotEmpty:
            if not replace:
                raise
            back_up(target, earlier := _dated("before-restore"))
            print(f"What was there is saved in {earlier}.")
            count = bring_back(target, replace=True)
    print(f"Restored. Games: {count}.")


def copy_db(
    source: Annotated[
        str, typer.Argument(help="A file or URL. Given alone, it is the target, and DATABASE_URL the source.")
    ],
    target: Annotated[
        str | None, typer.Argument(help="An empty database, such as postgresql://host/name.")
    ] = None,
) -> None:
    """Copy everything to another database, such as from SQLite to PostgreSQL. Stop the bot first."""
    from bot.store.copying import copy

    if target is None:
        source, target = settings_or_fail().database_url, source
    with _plain_errors("The target is not empty, so nothing was copied. Create a new database for it."):
        count = copy(source, target)
    print(f"Copied. Games: {count}. Point DATABASE_URL at the target and start the bot.")
