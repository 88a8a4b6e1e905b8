"""What a mission file may leave out (F-MIS-2 to F-MIS-4, F-UNIT-2, F-UNIT-3, F-IND-2)."""

from copy import deepcopy
from typing import Any

from msgspec import to_builtins

from core.engine.names import fold
from core.fof.charts.agencies import AGENCIES, NIGHT_MISSIONS, AgencyKind
from core.fof.charts.hq_events import (
    ENEMY_EVENTS,
    FRIENDLY_EVENTS,
    IN_DEFENCE,
    ON_PATROL,
)
from core.fof.charts.items import NIGHT_ASSETS, USUAL_ASSETS
from core.fof.charts.packages import PACKAGE_TABLE, PACKAGE_TABLE_AGAINST_TANKS, PACKAGES
from core.fof.charts.terms import OBJECTIVES, ROUTE, Control, MissionType, Tactic
from core.fof.charts.units import ENEMY_POOL, TANKS, Kind
from core.fof.seats import SEATED_PLATOONS
from core.fof.theatre import Theatre

Table = dict[str, Any]

_MAPS = {
    MissionType.OFFENSIVE: {"columns": 4, "rows": 3, "staging": True, "line_row": 0, "foxholes": 0},
    MissionType.DEFENSIVE: {"columns": 5, "rows": 4, "staging": False, "line_row": 2, "foxholes": 2},
    MissionType.PATROL: {"columns": 5, "rows": 4, "staging": False, "line_row": 1, "foxholes": 2},
}
CONTROLS = {
    MissionType.OFFENSIVE: [*OBJECTIVES, Control.ATTACK, Control.CCP],
    MissionType.DEFENSIVE: [Control.CCP, Control.OUTPOST],
    MissionType.PATROL: [Control.PRIMARY, Control.CCP, Control.OUTPOST, *ROUTE],
}
_INSTEAD = {MissionType.OFFENSIVE: {}, MissionType.DEFENSIVE: IN_DEFENCE, MissionType.PATROL: ON_PATROL}
_LARGEST_ROW = 9
MOST_COUNTERS = 20


def with_defaults(given: Table, theatre: Theatre, theatres_own: Table) -> Table:
    """`given` has been read, so its keys and values are well spelled. So has what its theatre gives."""
    theatres_own = deepcopy(theatres_own)
    us = theatres_own.get("us", {}) | given.get("us", {})
    kind = MissionType(given.get("type", MissionType.OFFENSIVE))
    plan: Table = _MAPS[kind] | given.get("map", {})
    visibility = given.get("visibility", {})
    random_night = visibility.get("random_night", kind is MissionType.PATROL and "light" not in visibility)
    night = random_night or max(visibility.get("light") or [0]) >= 2
    rows = min(plan["rows"], _LARGEST_ROW)
    objective_row = given.get("victory", {}).get("objective_row", rows)
    secondary_row = given.get("victory", {}).get("secondary_row") or objective_row
    controls = given.get(
        "controls",
        [c for c in CONTROLS[kind] if c is not Control.ATTACK or max(objective_row, secondary_row) > 1],
    )
    offensive = kind is MissionType.OFFENSIVE
    usual = {
        "map": plan,
        "visibility": {"random_night": random_night},
        "us": {"units": _company(), "phones": kind is MissionType.DEFENSIVE},
        "enemy": _enemy(kind, us, theatre, theatres_own.get("enemy", {}).pop("pool", None)),
        "contacts": _contacts(kind, rows, plan["line_row"], given.get("turns", 10)),
        "controls": controls,
        "phase_lines": max(0, min(2, rows - 1)) if offensive else 0,
        "events": {"friendly": FRIENDLY_EVENTS, "enemy": ENEMY_EVENTS},
        "victory": {
            "objective_row": rows,
            "secure": [control for control in OBJECTIVES if offensive and control in controls],
            "clear_rows": [
                row for row in range(1, rows + 1) if offensive and row < min(objective_row, secondary_row)
            ],
        },
    }
    mission = merged(_fitted(merged(to_builtins(usual), theatres_own), kind, us), given)
    if "assets" in given.get("us", {}):
        mission["us"]["assets"] = given["us"]["assets"]
    mission["us"].setdefault("assets", to_builtins(USUAL_ASSETS | (NIGHT_ASSETS if night else {})))
    agencies = mission.get(
        "agencies", [{"kind": str(kind)} for kind in (AgencyKind.ARTILLERY, AgencyKind.MORTARS)]
    )
    mission["agencies"] = [_agency(agency, night) for agency in agencies]
    mission["theatre"] = to_builtins(theatre)
    _respell_packages(mission["enemy"], theatre)
    for entry in (
        *mission["us"]["units"],
        *mission["us"].get("attached", ()),
        *mission["events"].get("arrivals", ()),
    ):
        if own := theatre.units.get(entry.get("kind")):
            entry |= {"kind": own.kind.value, "own": to_builtins(own)}
    return mission


def _fitted(usual: Table, kind: MissionType, us: Table) -> Table:
    """A theatre's events and company, as this mission can have them."""
    events = usual["events"]
    for key in events.keys() & {"friendly", "late_friendly"}:
        events[key] = [_INSTEAD[kind].get(event, event) for event in events[key]]
    for entry in usual["us"]["units"]:
        if us.get("platoons", SEATED_PLATOONS) < entry.get("platoon", 0) <= SEATED_PLATOONS:
            entry["platoon"] = 0
    return usual


def _respell_packages(enemy: Table, theatre: Theatre) -> None:
    """Packages are named in free text, which the reader has left as it was typed."""
    own = enemy.get("packages", {})
    known = {fold(name): name for name in (*PACKAGES, *theatre.packages, *own)}

    def respelled(names: list[str]) -> list[str]:
        return [known.get(fold(name), name.casefold()) for name in names]

    enemy["table"] = {column: respelled(names) for column, names in enemy["table"].items()}
    for package in own.values():
        package |= {key: respelled(package[key]) for key in ("forms", "extra") if key in package}


def merged(usual: Table, given: Table) -> Table:
    both = {key for key, value in given.items() if isinstance(value, dict) and key in usual}
    return usual | {key: merged(usual[key], value) if key in both else value for key, value in given.items()}


def _company() -> list[Table]:
    """An MG and a bazooka go to each platoon, while they last."""
    own = [Kind.CO_HQ, Kind.XO, Kind.FIRST_SERGEANT, Kind.FIFTY_CAL, Kind.MORTAR_SECTION]
    shared = [(Kind.LIGHT_MG, 1), (Kind.LIGHT_MG, 2), (Kind.BAZOOKA, 1), (Kind.BAZOOKA, 2), (Kind.BAZOOKA, 3)]
    return [
        *({"kind": kind} for kind in own),
        *({"kind": kind, "platoon": platoon} for kind, platoon in shared),
    ]


def _enemy(kind: MissionType, us: Table, theatre: Theatre, own_pool: dict[str, int] | None) -> Table:
    """A theatre's pool replaces Normandy's, and with it the answers to tanks."""
    words = [entry["kind"] for entry in (*us.get("units", ()), *us.get("attached", ())) if "kind" in entry]
    tanks = own_pool is None and any(theatre.unit_type(word).kind in TANKS for word in words)
    defence = kind is MissionType.DEFENSIVE
    pool = ENEMY_POOL | {Kind.STUG.value: int(tanks)} if own_pool is None else own_pool
    return {
        "tactic": Tactic.ASSAULT if defence else Tactic.DELIBERATE,
        "overrun_from": 6 if defence else 0,
        "pool": {
            counter: min(MOST_COUNTERS, number * (3 if defence and theatre.unit_type(counter).squad else 1))
            for counter, number in pool.items()
        },
        "table": PACKAGE_TABLE_AGAINST_TANKS if tanks else PACKAGE_TABLE,
    }


def _contacts(kind: MissionType, rows: int, line_row: int, turns: int) -> list[Table]:
    if kind is MissionType.DEFENSIVE:
        waves = (("b", 2, (1, 2)), ("b", 3, (3, 4, 5)), ("a", 3, (6, 7, 8)))
        return [
            {
                "row": line_row,
                "letters": [letter],
                "count": count,
                "turns": [turn for turn in when if turn <= turns],
            }
            for letter, count, when in waves
            if when[0] <= turns
        ]
    if kind is MissionType.PATROL:
        between = [
            {"row": row, "letters": ["b", "c"], "face_down": True}
            for row in range(max(0, line_row) + 1, rows)
        ]
        return [*between, {"row": rows, "letters": ["a"]}]
    return [
        {"row": row, "letters": ["c" if row == 1 else "a" if row == rows else "b"]}
        for row in range(1, rows + 1)
    ]


def _agency(given: Table, night: bool) -> Table:
    kind = AgencyKind(given.get("kind", AgencyKind.ARTILLERY))
    usual: Table = to_builtins(AGENCIES[kind]) | {"light": NIGHT_MISSIONS.get(kind, 0) if night else 0}
    del usual["kind"]
    return usual | given
