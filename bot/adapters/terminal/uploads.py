"""A file's path in a typed line stands for an upload. Only the terminal reads the disk for a player."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bot.chat import MAX_UPLOAD_BYTES, File
from core.engine.phrase import phrase
from core.engine.refusal import Refused

# Every run of words is tried as a path, so the number of words is bounded.
_MOST_WORDS = 24
_LONGEST_QUOTE = 200
_PATH_LIKE = re.compile(
    r"""(?:^|\s)(?:file=)?['"]?((?:~|\.{0,2})/\S+|[a-z]:\\\S+|\S+\.(?:m44|toml|json|txt|[ct]sv|xlsx|ods))['"]?(?=\s|$)""",
    re.IGNORECASE,
)


def split_upload(arguments: str) -> tuple[str, File | None]:
    """The arguments without the path that they hold, and that file. A path needs no quotes."""
    words = list(re.finditer(r"\S+", arguments))[:_MOST_WORDS]
    for length in range(len(words), 0, -1):
        for first, last in zip(words, words[length - 1 :], strict=False):
            if path := file_named(arguments[first.start() : last.end()]):
                return f"{arguments[: first.start()]} {arguments[last.end() :]}".strip(), read_file(path)
    if missing := _PATH_LIKE.search(arguments):
        raise _no_file(missing[1])
    return arguments, None


def file_named(typed: str) -> Path | None:
    """Unlike Path.is_file, os.path.isfile also answers for names that no file could have."""
    return next((Path(name) for name in _readings(typed) if os.path.isfile(name)), None)


def read_file(path: Path) -> File:
    """One byte more than any limit is enough for the reader to refuse a file as too large."""
    if not os.path.isfile(path):
        raise _no_file(str(path))
    try:
        with path.open("rb") as file:
            return File(path.name, file.read(MAX_UPLOAD_BYTES + 1))
    except OSError as error:
        raise Refused(
            phrase("{path} cannot be read: {cause}.", path=str(path), cause=error.strerror or ""),
            id="unreadable-file",
        ) from None


def _readings(typed: str) -> Iterator[str]:
    """As typed, and as terminals write a file that is dropped on them: in quotes, or with escaped spaces."""
    bare = typed.removeprefix("file=")
    if bare[:1] in "'\"" and bare[:1] == bare[-1:]:
        bare = bare[1:-1]
    yield typed
    yield os.path.expanduser(bare)
    yield os.path.expanduser(re.sub(r"\\(.)", r"\1", bare))


def _no_file(path: str) -> Refused:
    shown = path[:_LONGEST_QUOTE]
    if os.path.isdir(path):
        return Refused(
            phrase("{path} is a folder. Give the path of one file.", path=shown), id="folder-given"
        )
    return Refused(
        phrase("There is no file {path}. Check its name and its folder.", path=shown), id="no-such-file"
    )
