"""The kinds of file that a game reads, and how one file names another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

SCENARIO = "scenario"
CAMPAIGN = "campaign"
THEATRE = "theatre"

# Given a kind and a name, it gives that file of the same game, loaded, or raises Refused. It looks among the
# built-in ones, and among the uploads in a chat or the files beside this one on the command line.
Find = Callable[[str, str], Any]


def noun_for(kind: str) -> Phrase:
    return {CAMPAIGN: phrase("campaign"), THEATRE: phrase("theatre")}.get(kind, phrase("scenario"))


def find_nothing(kind: str, name: str) -> Any:
    raise Refused(phrase('There is no file "{name}".', name=quoted(name)), id="unknown-name")


@dataclass(frozen=True)
class FileKind:
    # Stored with each upload.
    name: str
    # What a file loads into. It holds its own copy of every file that it names.
    type: Any
    # Our own, by short name (at most 24 of a-z, 0-9 and dashes), the best first one first.
    builtin: Callable[[], Mapping[str, Any]]
    # Whether a parsed file looks meant to be of this kind, sound or not.
    recognises: Callable[[Mapping[str, Any]], bool]
    # From its bytes, the title for a file that has none, and the way to other files. Raises BadFile.
    read: Callable[[bytes, str, Find], Any]
