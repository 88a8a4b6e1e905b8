"""Mission files."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from core.engine.file_kinds import Find
from core.engine.files import read_document
from core.fof.files.reading import read_in
from core.fof.files.theatres import TheatreFile, find_builtin, take_theatre
from core.fof.mission import Mission


def read_mission(data: bytes, find: Find = find_builtin) -> Mission:
    """Raises `BadFile`, with the place and cause of every problem."""
    return mission_from(read_document(data)[1], find)


def mission_from(
    document: Mapping[str, Any], find: Find = find_builtin, theatre: TheatreFile | None = None
) -> Mission:
    """`theatre` serves a mission that names none."""
    theatre, keys = take_theatre(document, find, theatre)
    return read_in(keys, theatre.types, theatre.usual)[0]


@cache
def builtin_missions() -> Mapping[str, Mission]:
    """By name, in the order of their files' names."""
    folder = files("core.fof") / "missions"
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name) if folder.is_dir() else []
    missions = (read_mission(entry.read_bytes()) for entry in entries if entry.name.endswith(".toml"))
    return {mission.name: mission for mission in missions}
