"""Writing a SQLite file that holds every hand and key: private, and whole or absent."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def whole_or_absent(file: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which takes this name only once it is on the disk."""
    unfinished = file.with_name(f"{file.name}.unfinished")
    unfinished.unlink(missing_ok=True)
    unfinished.touch(mode=0o600)
    try:
        yield unfinished
        with unfinished.open("rb+") as written:
            os.fsync(written.fileno())
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def snapshot(file: Path, to: Path) -> None:
    """One moment of a file that may be in use (DB-2). It only reads, so it holds up no writer."""
    with closing(sqlite3.connect(file)) as driver:
        driver.execute("VACUUM INTO ?", (str(to),))
