"""What a mission file may leave out (F-MIS-2 to F-MIS-4, F-UNIT-2, F-UNIT-3, F-IND-2)."""

from typing import Any

from msgspec import to_builtins

from core.engine.names import fold
from core.fof.charts.agencies import AGENCIES, NIGHT_MISSIONS, AgencyKind
from core.fof.charts.hq_events import DEFENCE_EVENTS, ENEMY_EVENTS, FRIENDLY_EVENTS, PATROL_EVENTS
from core.fof.charts.items import NIGHT_ASSETS, USUAL_ASSETS
from core.fof.charts.packages import PACKAGE_TABLE, PACKAGE_TABLE_AGAINST_TANKS, PACKAGES
from core.fof.charts.terms import OBJECTIVES, ROUTE, Control, MissionType, Tactic
from core.fof.charts.terrain import TERRAIN
from core.fof.charts.units import ENEMY_POOL, ENEMY_SQUADS, TANKS, Kind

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
_EVENTS = {
    MissionType.OFFENSIVE: FRIENDLY_EVENTS,
    MissionType.DEFENSIVE: DEFENCE_EVENTS,
    MissionType.PATROL: PATROL_EVENTS,
}
_LARGEST_ROW = 9


def with_defaults(given: Table) -> Table:
    """`given` has been read, so its keys and values are well spelled."""
    kind = MissionType(given.get("type", MissionType.OFFENSIVE))
    plan: Table = _MAPS[kind] | given.get("map", {})
    visibility = given.get("visibility", {})
    random_night = visibility.get("random_night", kind is MissionType.PATROL and "light" not in visibility)
    night = random_night or max(visibility.get("light") or [0]) >= 2
    rows = min(plan["rows"], _LARGEST_ROW)
    objective_row = given.get("victory", {}).get("objective_row", rows)
    controls = given.get(
        "controls", [c for c in CONTROLS[kind] if c is not Control.ATTACK or objective_row > 1]
    )
    offensive = kind is MissionType.OFFENSIVE
    usual = {
        "map": plan,
        "visibility": {"random_night": random_night},
        "us": {"units": _company(given.get("us", {})), "phones": kind is MissionType.DEFENSIVE},
        "enemy": _enemy(kind, given.get("us", {})),
        "contacts": _contacts(kind, rows, plan["line_row"], given.get("turns", 10)),
        "controls": controls,
        "phase_lines": max(0, min(2, rows - 1)) if offensive else 0,
        "events": {"friendly": _EVENTS[kind], "enemy": ENEMY_EVENTS},
        "victory": {
            "objective_row": rows,
            "secure": [control for control in OBJECTIVES if offensive and control in controls],
            "clear_rows": [row for row in range(1, rows + 1) if offensive and row < objective_row],
        },
    }
    mission = _merged(to_builtins(usual), given)
    mission["us"].setdefault("assets", to_builtins(USUAL_ASSETS | (NIGHT_ASSETS if night else {})))
    agencies = given.get(
        "agencies", [{"kind": str(kind)} for kind in (AgencyKind.ARTILLERY, AgencyKind.MORTARS)]
    )
    mission["agencies"] = [_agency(agency, night) for agency in agencies]
    _respell_names(mission)
    return mission


def _respell_names(mission: Table) -> None:
    """Terrain and packages are named in free text, which the reader has left as it was typed."""
    terrains = {fold(name): name for name in TERRAIN}
    for card in mission["map"].get("fixed", ()):
        if "terrain" in card:
            card["terrain"] = terrains.get(fold(card["terrain"]), card["terrain"])
    packages = {fold(name): name for name in (*PACKAGES, *mission["enemy"].get("packages", ()))}
    mission["enemy"]["table"] = {
        column: [packages.get(fold(name), name) for name in names]
        for column, names in mission["enemy"]["table"].items()
    }


def _merged(usual: Table, given: Table) -> Table:
    both = {key for key, value in given.items() if isinstance(value, dict) and key in usual}
    return usual | {key: _merged(usual[key], value) if key in both else value for key, value in given.items()}


def _company(given: Table) -> list[Table]:
    """An MG and a bazooka go to each platoon while they last."""
    platoons = given.get("platoons", 3)
    own = [Kind.CO_HQ, Kind.XO, Kind.FIRST_SERGEANT, Kind.FIFTY_CAL, Kind.MORTAR_SECTION]
    shared = [(Kind.LIGHT_MG, 1), (Kind.LIGHT_MG, 2), (Kind.BAZOOKA, 1), (Kind.BAZOOKA, 2), (Kind.BAZOOKA, 3)]
    return [
        *({"kind": kind} for kind in own),
        *({"kind": kind, "platoon": platoon if platoon <= platoons else 0} for kind, platoon in shared),
    ]


def _enemy(kind: MissionType, us: Table) -> Table:
    tanks = any(entry.get("kind") in TANKS for entry in (*us.get("units", ()), *us.get("attached", ())))
    defence = kind is MissionType.DEFENSIVE
    pool = ENEMY_POOL | {Kind.STUG: int(tanks)}
    return {
        "tactic": Tactic.ASSAULT if defence else Tactic.DELIBERATE,
        "overrun_from": 6 if defence else 0,
        "pool": {
            counter: number * (3 if defence and counter in ENEMY_SQUADS else 1)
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
