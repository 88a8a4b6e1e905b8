"""Reading an uploaded scenario, mission or campaign, outside the transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

import msgspec

from bot.chat import File
from bot.commands.call import Call
from bot.commands.upload_limits import require_room
from bot.games.file_costs import require_playable
from bot.games.registry import kind_of_file
from bot.narration.language import Say
from bot.tables.table import decoder
from core.engine.files import encoding_note, read_document
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

# Far more than any campaign names, and each is looked up in the transaction.
_MOST_NAMED = 100

# The ruleset, kind and name of a file that another names.
Named = tuple[str, str, str]


@dataclass(frozen=True)
class Loaded:
    ruleset: str
    kind: str
    title: str
    # As it is stored.
    content: bytes
    # The editor's files hold their author's login, so only TOML is kept as it was sent.
    is_toml: bool
    # How it was read, if it was not Unicode.
    note: Phrase | None


def read_upload(call: Call, file: File, content_of: Callable[[Named], bytes]) -> Loaded:
    """A file that names others is read again once they have been looked up."""
    found: dict[Named, bytes | Refused] = {}
    wanted: list[Named] = []

    def job() -> Callable[[], Loaded | list[Named]]:
        for named in wanted:
            try:
                found[named] = content_of(named)
            except Refused as refused:
                found[named] = refused
        return partial(_read, file, found)

    while not isinstance(read := call.outside(job), Loaded):
        wanted = read
    if read.note:
        call.note(read.note)
    return read


def _read(file: File, found: dict[Named, bytes | Refused]) -> Loaded | list[Named]:
    """Gives the file, or else every file that it names so far."""
    presenter, kind = kind_of_file(file.data)
    rules, missing = presenter.rules, []

    def find_other(other: str, name: str) -> Any:
        if (content := found.get((rules.name, other, name))) is None:
            missing.append((rules.name, other, name))
            raise Refused(
                phrase("It names more than {most} other files.", most=_MOST_NAMED), id="too-many-files"
            )
        if isinstance(content, Refused):
            raise content
        return decoder(rules.file_kind(other).type).decode(content)

    try:
        loaded = kind.read(file.data, PurePath(file.name).stem, find_other)
    except Refused:
        if not missing or len(found) >= _MOST_NAMED:
            raise
        return list(dict.fromkeys([*found, *missing]))[:_MOST_NAMED]
    require_playable(presenter, kind.name, loaded)
    content = msgspec.json.encode(loaded)
    require_room(file, len(content))
    title = presenter.file_title(kind.name, loaded, Say())
    is_toml = read_document(file.data)[0] == "toml"
    return Loaded(rules.name, kind.name, title, content, is_toml, encoding_note(file.data))
