"""Reading the files that players bring, however their editor saved them."""

import json
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

from core.engine.names import without_overrides
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

MAX_FILE_BYTES = 1_000_000
MAX_DEPTH = 32

_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Text copied from a chat may still be in its code fence.
_FENCED = re.compile(r"\A\s*```\w*\n(.*)```\s*\Z", re.DOTALL)
_SPACES = str.maketrans("\u00a0\u202f", "  ")
_QUOTES = str.maketrans("“”„", '"""')
# Each also matches a string, so that nothing within one is touched.
_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_HAND_EDITS = (re.compile(_STRING + r"|//.*"), re.compile(_STRING + r"|,(?=\s*+[}\]])"))
_JSON_START = re.compile(r"\s*+(\{|//|\[\s*[{\]])")
_NOT_TEXT = re.compile(_CONTROL.pattern + "|[\ud800-\udfff]")


class BadFile(Refused):
    """A file that cannot be used, with every problem found. Each problem names its place and cause."""

    def __init__(self, *problems: Phrase) -> None:
        super().__init__(problems[0])
        self.problems: Sequence[Phrase] = problems


def decode(data: bytes) -> str | None:
    """Without its byte-order mark."""
    first = _decoded(data)
    return None if first is None else str(first).lstrip("\ufeff")


def encoding_note(data: bytes) -> Phrase | None:
    """Any bytes pass for Windows-1252, so the sender is told when that is how his file was read."""
    if data.isascii() or (first := _decoded(data)) is None or first.encoding != "cp1252":
        return None
    return phrase(
        "The file is not UTF-8, so I read it as Windows-1252 (Western European). If letters look wrong, save "
        "it as UTF-8 (in a spreadsheet, CSV UTF-8) and send it again."
    )


def _decoded(data: bytes) -> CharsetMatch | None:
    """The first of the usual encodings that fits.

    The order is ours: by its own ranking, the library takes some short UTF-8 files for Windows-1252, and some
    of either for UTF-16. Without a mark, UTF-16 shows itself by a zero in its first character.
    """
    unmarked = {0: ["utf_16_be"], 1: ["utf_16_le"]}.get(data.find(0), ["utf_8", "cp1252"])
    usual = ["utf_32", "utf_16", *unmarked]
    fitting = from_bytes(data, cp_isolation=usual, threshold=inf, preemptive_behaviour=False)
    return min(fitting, key=lambda match: usual.index(match.encoding), default=None)


def read_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, with any line ending."""
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(phrase("The file is larger than 1 MB."))
    text = decode(data)
    if text is None or _CONTROL.search(text):
        raise BadFile(phrase("The file is not text. Save it as plain text, in UTF-8."))
    # DOS tools end a file with Ctrl-Z.
    text = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadFile(phrase("The file is empty."))
    return text


def read_document(data: bytes) -> tuple[str, dict[str, Any]]:
    """Parse JSON or TOML, told apart by content. Gives "json" or "toml", and the top-level table."""
    text = _FENCED.sub(r"\n\1", read_text(data))
    syntax = "json" if _JSON_START.match(text) else "toml"
    document = _read(text, syntax)
    if not isinstance(document, dict):
        raise BadFile(phrase("The file holds a list, where one scenario is expected."))
    return syntax, document


def read_json(text: str) -> Any:
    return _read(text, "json")


def _read(text: str, syntax: str) -> Any:
    try:
        document = _parse(text, syntax)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise BadFile(
            phrase("The file is not valid {syntax}: {cause}.", syntax=syntax.upper(), cause=str(error)[:200])
        ) from None
    return _checked(document, 1)


def _parse(text: str, syntax: str) -> Any:
    """Phones and web pages put in curly quotes and no-break spaces, which are undone only if they must be."""
    load = _load_json if syntax == "json" else tomllib.loads
    try:
        return load(text)
    except ValueError:
        for plain in (_SPACES, _SPACES | _QUOTES):
            with suppress(ValueError):
                return load(text.translate(plain))
        raise


def _load_json(text: str) -> Any:
    """An edit by hand may leave a comment or a trailing comma. Blanks keep the place of any other fault.

    A JSON5 parser would not do: pyjson5 refuses a line break or half an emoji within a text, drops the
    backslash of "C:\\maps" in silence, and gives no line for a fault.
    """
    with suppress(ValueError):
        return json.loads(text, strict=False)
    for edit in _HAND_EDITS:
        text = edit.sub(lambda found: found[1] or " " * len(found[0]), text)
    return json.loads(text, strict=False)


def _checked(value: Any, depth: int) -> Any:
    """Limit the nesting, and replace the escaped characters that are not text to a database or a chat."""
    if isinstance(value, str):
        return _NOT_TEXT.sub("\ufffd", without_overrides(value))
    if isinstance(value, dict | list) and depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict):
        return {_checked(key, depth): _checked(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_checked(item, depth + 1) for item in value]
    return value


def _too_deep() -> BadFile:
    return BadFile(phrase("The file is nested more than {depth} levels deep.", depth=MAX_DEPTH))
