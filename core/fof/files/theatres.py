"""Theatre files, and the `theatre` key of a mission or a campaign."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from core.engine.entries import Fault
from core.engine.file_kinds import THEATRE, FileKind, Find
from core.engine.files import BadFile, read_document
from core.engine.names import find, fold
from core.engine.phrase import Phrase, phrase
from core.engine.reading import read
from core.engine.refusal import Refused
from core.fof.charts.normandy import THEATRES
from core.fof.charts.packages import PACKAGES
from core.fof.files.defaults import Table, merged
from core.fof.files.package_checks import unusable_packages
from core.fof.files.problems import refuse_any
from core.fof.files.reading import read_in
from core.fof.files.theatre_format import MISSION_KEYS, TheatreKeys
from core.fof.files.theatre_types import types_from
from core.fof.theatre import Theatre

_SPELLINGS = (THEATRE, "theater")


class TheatreFile(Struct, frozen=True, omit_defaults=True):
    name: str = "normandy"
    types: Theatre = Theatre()
    # The defaults that it gives its missions, as plain data under their keys.
    usual: Table = {}


def read_theatre(data: bytes, name: str = "") -> TheatreFile:
    """Raises `BadFile`, with the place and cause of every problem."""
    keys = read(read_document(data)[1], TheatreKeys)
    if keys.base:
        cause = phrase("only a mission or a campaign can add to another theatre.")
        raise BadFile(Fault("base", cause).problem)
    return replace(_built(keys, TheatreFile()), name=" ".join((keys.name or name).split()) or THEATRE)


@cache
def builtin_theatres() -> Mapping[str, TheatreFile]:
    """Normandy is what every mission starts from, so as a theatre it adds nothing."""
    others = [entry for entry in THEATRES.iterdir() if entry.name != "normandy.toml"]
    theatres = [TheatreFile(), *(read_theatre(entry.read_bytes()) for entry in others)]
    return {theatre.name: theatre for theatre in theatres}


def find_builtin(kind: str, name: str) -> Any:
    return find(name, builtin_theatres().items(), phrase("theatre"))


def _recognises(document: Mapping[str, Any]) -> bool:
    values = {fold(key): value for key, value in document.items()}
    if "type" in values:
        return isinstance(values["type"], str) and fold(values["type"]) in _SPELLINGS
    sections = [values.get(key) for key in ("units", "terrain", "cover")]
    rows = [row for section in sections if isinstance(section, dict) for row in section.values()]
    return "board" not in values and any(isinstance(row, dict) and "like" in row for row in rows)


THEATRE_FILES = FileKind(
    THEATRE, TheatreFile, builtin_theatres, _recognises, lambda data, name, find: read_theatre(data, name)
)


def take_theatre(
    document: Mapping[str, Any], find: Find, otherwise: TheatreFile | None = None
) -> tuple[TheatreFile, dict[str, Any]]:
    """The theatre that a document names or defines, and the document without that key."""
    rest, outer = dict(document), otherwise or TheatreFile()
    key = next((key for key in rest if fold(key) in _SPELLINGS), None)
    if key is None:
        return outer, rest
    value = rest.pop(key)
    if isinstance(value, str):
        return _named(value, THEATRE, find), rest
    if not isinstance(value, dict):
        raise BadFile(Fault(THEATRE, phrase("give a theatre's name, or a table of its keys.")).problem)
    try:
        keys = read(value, TheatreKeys)
        return _built(keys, _named(keys.base, "base", find) if keys.base else outer), rest
    except BadFile as bad:
        raise BadFile(*map(_inside, bad.problems)) from None


def _named(name: str, place: str, find: Find) -> TheatreFile:
    try:
        found: TheatreFile = find(THEATRE, name)
    except BadFile as bad:
        raise BadFile(*(Fault(f"{place} ({name})", problem).problem for problem in bad.problems)) from None
    except Refused as refused:
        cause = phrase(
            "{reason} In a chat, upload the theatre's file first. "
            "On the command line, put it beside this one.",
            reason=refused.reason,
        )
        raise BadFile(Fault(place, cause).problem) from None
    return found


def _inside(problem: Phrase) -> Phrase:
    facts = ((name, f"{THEATRE}.{fact}" if name == "place" else fact) for name, fact in problem.facts)
    return replace(problem, facts=tuple(facts))


def _built(keys: TheatreKeys, base: TheatreFile) -> TheatreFile:
    """Its defaults are checked as part of the plainest mission."""
    types = types_from(keys, base.types)
    given = {key: value for key in MISSION_KEYS if (value := getattr(keys, key)) is not None}
    mission, spelled = read_in({"name": THEATRE, "type": "offensive"} | given, types, base.usual, trial=True)
    usual = merged(base.usual, to_builtins({key: spelled[key] for key in given}))
    usual.get("enemy", {}).pop("packages", None)
    if "pool" in usual.get("enemy", {}):
        refuse_any(unusable_packages(mission))
    own = {name: package for name, package in mission.enemy.packages.items() if package != PACKAGES.get(name)}
    return TheatreFile(base.name, replace(types, packages=types.packages | own), usual)
