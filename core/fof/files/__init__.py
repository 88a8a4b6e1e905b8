"""Mission files."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from core.engine.entries import Entry
from core.engine.files import BadFile, read_document
from core.engine.phrase import phrase
from core.engine.reading import read
from core.fof.charts.units import ENEMY_POOL, US_KINDS
from core.fof.files.checks import impossibilities
from core.fof.files.defaults import with_defaults
from core.fof.grid import Place
from core.fof.mission import Mission


def read_mission(data: bytes) -> Mission:
    """Raises `BadFile`, with the place and cause of every problem."""
    return mission_from(read_document(data)[1])


def mission_from(document: Mapping[str, Any]) -> Mission:
    mission = read(
        document,
        Mission,
        readers={Place: _place},
        defaults=with_defaults,
        vocabularies={"us": US_KINDS, "enemy": ENEMY_POOL},
    )
    if problems := impossibilities(mission):
        raise BadFile(*problems)
    return mission


def _place(entry: Entry) -> Place:
    if place := Place.named(entry.typed().replace(",", ".")):
        return place
    raise entry.fault(phrase('name a card as row.column, like "1.2".'))


@cache
def builtin_missions() -> Mapping[str, Mission]:
    """By name, in the order of their files' names."""
    folder = files("core.fof") / "missions"
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name) if folder.is_dir() else []
    missions = (read_mission(entry.read_bytes()) for entry in entries if entry.name.endswith(".toml"))
    return {mission.name: mission for mission in missions}
