"""Mission files."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from core.engine.files import BadFile, read_document
from core.fof.files.checks import impossibilities
from core.fof.files.defaults import with_defaults
from core.fof.files.reading import Reader
from core.fof.mission import Mission


def read_mission(data: bytes) -> Mission:
    """Raises `BadFile`, with the place and cause of every problem."""
    return mission_from(read_document(data)[1])


def mission_from(document: Mapping[str, Any]) -> Mission:
    reader = Reader()
    given = reader.partial(dict(document), Mission)
    mission = reader.whole(with_defaults(given), Mission)
    problems = reader.problems or (impossibilities(mission) if mission else [])
    if problems or mission is None:
        raise BadFile(*problems)
    return mission


@cache
def builtin_missions() -> Mapping[str, Mission]:
    """By name, in the order of their files' names."""
    folder = files("core.fof") / "missions"
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name) if folder.is_dir() else []
    missions = (read_mission(entry.read_bytes()) for entry in entries if entry.name.endswith(".toml"))
    return {mission.name: mission for mission in missions}
