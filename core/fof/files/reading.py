"""Reading a mission's keys in the words of its theatre."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from core.engine.entries import Entry
from core.engine.phrase import phrase
from core.engine.reading import read
from core.fof.charts.terrain import COVERS, HILL, STAGING, TERRAIN
from core.fof.charts.units import ENEMY_KINDS, US_KINDS
from core.fof.files.checks import impossibilities
from core.fof.files.defaults import Table, merged, with_defaults
from core.fof.files.problems import refuse_any
from core.fof.grid import Place
from core.fof.mission import Mission
from core.fof.theatre import Theatre


def read_in(
    document: Mapping[str, Any], theatre: Theatre, usual: Table, *, trial: bool = False
) -> tuple[Mission, Table]:
    """The mission, and what the document itself gave, well spelled. A `trial` tests a theatre's defaults."""
    spelled: Table = {}

    def filled(given: Table) -> Table:
        spelled.update(deepcopy(given))
        # A theatre's own pool replaces Normandy's.
        empty: Table = {"enemy": {"pool": {}}} if trial and "pool" in given.get("enemy", {}) else {}
        return with_defaults(given, theatre, merged(empty, usual))

    mission = read(
        document, Mission, readers={Place: _place}, defaults=filled, vocabularies=vocabularies(theatre)
    )
    refuse_any(impossibilities(mission, trial=trial))
    return mission, spelled


def vocabularies(theatre: Theatre) -> dict[str, list[str]]:
    """The words that each kind of key takes, the theatre's own first."""
    return {
        "us": [row.word for row in theatre.unit_types(*US_KINDS)],
        "enemy": [row.word for row in theatre.unit_types(*ENEMY_KINDS)],
        "armed": [row.word for row in theatre.unit_types(*US_KINDS, *ENEMY_KINDS) if row.ammo],
        "cover": [*theatre.cover, *COVERS],
        "terrain": [design for design in (*theatre.terrain, *TERRAIN) if design not in (HILL, STAGING)],
    }


def _place(entry: Entry) -> Place:
    if place := Place.named(entry.typed().replace(",", ".")):
        return place
    raise entry.fault(phrase('name a card as row.column, like "1.2".'))
