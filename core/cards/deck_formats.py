"""Naming the formats that a deck cannot be read from."""

import re
from pathlib import PurePosixPath

from core.engine.files import BadFile
from core.engine.phrase import phrase

ZIP = b"PK\x03\x04"

_BEGINNINGS = {
    rb"\{\\rtf": "RTF",
    rb"%PDF-": "PDF",
    rb"\xd0\xcf\x11\xe0": "Microsoft Office (.xls, .doc)",
    rb"(?i)<(!doctype html|html|table|meta)\b": "HTML",
    rb"<svg\b": "SVG",
    rb"<\?xml": "XML",
    rb"%YAML": "YAML",
    rb"SQLite format 3": "SQLite",
    rb"\x1f\x8b": "gzip",
    rb"7z\xbc\xaf": "7z",
    rb"Rar!\x1a": "RAR",
    rb"II\*\x00|MM\x00\*": "TIFF",
    rb"(?s)BM.{4}\x00{4}": "BMP",
    rb"(?s)\x00.{3}ftyp": "HEIC, AVIF, MP4",
    ZIP: "ZIP",
}
# Text in which every line would pass for a card.
_ENDINGS = {
    ".yaml": "YAML",
    ".yml": "YAML",
    ".toml": "TOML",
    ".xml": "XML",
    ".html": "HTML",
    ".jsonl": "JSON Lines",
}


def unread_format(name: str) -> BadFile:
    return BadFile(
        phrase(
            "Its format is {format}, which I do not read. Save it as plain text, CSV, .xlsx or .ods, "
            "and send that.",
            format=name,
        )
    )


def check_format(data: bytes, file_name: str = "") -> None:
    beginning = data[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    begun = (name for pattern, name in _BEGINNINGS.items() if re.match(pattern, beginning))
    if name := next(begun, _ENDINGS.get(PurePosixPath(file_name).suffix.lower())):
        raise unread_format(name)
