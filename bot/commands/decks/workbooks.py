"""The cells of an .xlsx or .ods file, within limits."""

import io
import json
import os
import subprocess
import sys
import zipfile

from bot.commands.decks import workbook_cells
from core.cards.deck_files import Sheets
from core.cards.deck_formats import unread_format
from core.engine.files import MAX_FILE_BYTES, BadFile
from core.engine.phrase import phrase

MAX_UNPACKED_BYTES = 20_000_000

_SECONDS = 20
_OTHER_FORMATS = {
    "word/": "Word (.docx)",
    "ppt/": "PowerPoint (.pptx)",
    "Index/": "Apple Numbers, Pages",
    "xl/workbook.bin": "Excel (.xlsb)",
}
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument."
_DAMAGED = phrase("The workbook is damaged, or has a password. Save the sheet as CSV, and send that.")
_TOO_LARGE = phrase(
    "The workbook is too large when unpacked. Copy the cards into a new one, or save them as CSV."
)


def read_workbook(data: bytes) -> Sheets:
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(phrase("The file is larger than 1 MB."))
    _check_archive(data)
    try:
        done = subprocess.run(
            [sys.executable, "-P", workbook_cells.__file__],
            input=data,
            capture_output=True,
            timeout=_SECONDS,
            # A backtrace needs the memory that has just run out.
            env=os.environ | {"RUST_BACKTRACE": "0"},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise BadFile(_TOO_LARGE) from None
    if done.returncode:
        raise BadFile(_DAMAGED if done.returncode == 1 else _TOO_LARGE)
    sheets: Sheets = json.loads(done.stdout)
    return sheets


def _check_archive(data: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadFile(_DAMAGED) from None
    names = [member.filename for member in members]
    for beginning, name in _OTHER_FORMATS.items():
        if any(each.startswith(beginning) for each in names):
            raise unread_format(name)
    if _OPEN_DOCUMENT in data[:200] and _OPEN_DOCUMENT + b"spreadsheet" not in data[:200]:
        raise unread_format("OpenDocument (.odt, .odp)")
    if "xl/workbook.xml" not in names and "content.xml" not in names:
        raise unread_format("ZIP")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise BadFile(_TOO_LARGE)
