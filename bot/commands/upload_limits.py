"""How much an upload may store, so that a small file cannot fill the disk."""

from bot.chat import MAX_UPLOAD_BYTES, File
from core.engine.files import BadFile
from core.engine.phrase import phrase

_TIMES_ITS_SIZE = 20
_ANY_FILE = 1_000_000
# The rest is for the rows and pages that hold it, and for what is stored beside it.
_SHARE_FOR_CONTENT = 0.75


def room_for(file: File) -> int:
    """The bytes that may be made from a file. To store over 10 MB would delay other chats."""
    return min(int(max(_TIMES_ITS_SIZE * len(file.data), _ANY_FILE) * _SHARE_FOR_CONTENT), MAX_UPLOAD_BYTES)


def require_room(file: File, size: int) -> None:
    if size > room_for(file):
        raise BadFile(
            phrase(
                "It would take too much room. An upload may store {times} times its size or 1 MB, "
                "whichever is more, and never over {most} MB. Make it smaller, or split it.",
                times=_TIMES_ITS_SIZE,
                most=MAX_UPLOAD_BYTES // 1_000_000,
            )
        )
