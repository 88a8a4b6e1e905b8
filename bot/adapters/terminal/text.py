"""Text on its way from a pipe, and to a terminal."""

import re
from collections.abc import Iterator
from typing import BinaryIO

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def read_lines(source: BinaryIO) -> Iterator[str]:
    """Lines end at a line feed only, and bytes that are not UTF-8 do not stop the reading."""
    for raw in iter(source.readline, b""):
        yield raw.decode("utf-8-sig", "replace").replace("\0", "").strip()


def printable(text: str) -> str:
    """Text from a file or a player must not steer the terminal."""
    return _CONTROL.sub(" ", text)
