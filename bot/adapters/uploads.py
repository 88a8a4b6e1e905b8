"""The refusals that a player's file can meet before the bot has read it."""

from bot.chat import MAX_UPLOAD_BYTES
from core.engine.phrase import phrase
from core.engine.refusal import Refused


def check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        megabytes = MAX_UPLOAD_BYTES // 1_000_000
        raise Refused(
            phrase("That file is larger than {limit} MB. Send a smaller one.", limit=megabytes),
            id="file-too-large",
        )


def not_fetched() -> Refused:
    return Refused(phrase("I could not download that file. Please send it again."), id="download-failed")
