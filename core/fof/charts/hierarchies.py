"""What an enemy unit does in its activity check (F-AI-1 to F-AI-6)."""

from collections.abc import Callable

from msgspec import Struct

from core.engine.phrase import Phrase, phrase
from core.fof.charts.terms import Named, Tactic
from core.fof.charts.units import FIRE_TEAMS, Kind


class EnemyAction(Named):
    NOTHING = "N", phrase("Does nothing")
    COVER = "C", phrase("Takes cover")
    RALLY = "R", phrase("Rallies")
    RECONSTITUTE = "Q", phrase("Reconstitutes a squad")
    GRENADE = "G", phrase("Throws grenades")
    ATTACK = "X", phrase("Concentrates fire, or fires a grenade")
    SHIFT = "S", phrase("Shifts fire")
    FALL_BACK = "F", phrase("Falls back")
    INFILTRATE = "I", phrase("Infiltrates")
    ADVANCE = "V", phrase("Advances")
    TO_CASUALTY = "M", phrase("Moves toward a casualty")
    HIDE = "H", phrase("Hides")
    # Only special units do these (F-AI-2).
    CALL_FOR_FIRE = "call", phrase("Calls for fire")
    LEAVE = "leave", phrase("Leaves the map")
    FLIP = "flip", phrase("Becomes a Fire Team")
    COME_OUT = "come_out", phrase("Comes out of its shelter")


class Situation(Struct, frozen=True, kw_only=True):
    """All that the tables ask about a unit."""

    # The kind of limited action team that it is, if it is one.
    team: Kind | None = None
    pinned: bool = False
    fire_team_side: bool = False
    is_leader: bool = False
    with_leader: bool = False
    # A US unit is on its card.
    close: bool = False
    in_open: bool = False
    could_form_squad: bool = False
    casualty_here: bool = False
    casualty_in_sight: bool = False
    heavy: bool = False
    out_of_ammo: bool = False
    under_fire: bool = False
    sees_us: bool = True
    firing: bool = False
    firing_at_us: bool = False
    # Rated G, with a target in reach.
    can_lob: bool = False
    # Under fire along a PDF from a direction other than that of its own fire.
    flanked: bool = False
    stronger: bool = False


Cell = tuple[tuple[EnemyAction, int], ...]


class Row(Struct, frozen=True):
    id: str
    name: Phrase
    fits: Callable[[Situation], bool]
    # A cell a column, such as "N1 C2".
    cells: tuple[str, ...]


def _row(row_id: str, name: Phrase, fits: Callable[[Situation], bool], cells: str) -> Row:
    return Row(row_id, name, fits, tuple(cells.split("|")))


# fmt: off
# Columns: no leader, leader.
DISORDERED = (
    _row("L1", phrase("Pinned, close, in the open"),
         lambda s: s.pinned and s.close and s.in_open, "N1 C1 R1 F2 | C2 R1 F1"),
    _row("L2", phrase("Pinned, close"), lambda s: s.pinned and s.close, "N2 R1 F2 | N1 R2"),
    _row("L3", phrase("Pinned, in the open"), lambda s: s.pinned and s.in_open, "N2 C1 R1 F1 | N1 C1 R1"),
    _row("L4", phrase("Pinned"), lambda s: s.pinned, "N2 R1 F1 | R"),
    _row("L5", phrase("Could form a squad"),
         lambda s: s.with_leader and s.could_form_squad and not s.close, "N | Q"),
    _row("L6", phrase("Assault Team, close"), lambda s: s.team is Kind.ASSAULT_TEAM and s.close, "N1 G1 | G"),
    _row("L7", phrase("Assault Team"), lambda s: s.team is Kind.ASSAULT_TEAM, "N1 I1 | N1 I2"),
    _row("L8", phrase("Fire Team, close, in the open"),
         lambda s: s.team in FIRE_TEAMS and s.close and s.in_open, "N1 C1 F3 | N1 C2 F1"),
    _row("L9", phrase("Fire Team, close"), lambda s: s.team in FIRE_TEAMS and s.close, "N2 G1 F2 | N1 G1 F1"),
    _row("L10", phrase("Leader on his fire-team side"),
         lambda s: s.fire_team_side and s.is_leader, "N1 R2 | R"),
    _row("L11", phrase("On its fire-team side"), lambda s: s.fire_team_side, "N1 R1 | R"),
    _row("L12", phrase("Litter Team with a casualty"),
         lambda s: s.team is Kind.LITTER_TEAM and s.casualty_here, "N1 F2 | F"),
    _row("L13", phrase("Litter Team that sees a casualty"),
         lambda s: s.team is Kind.LITTER_TEAM and s.casualty_in_sight, "N1 M2 | N1 M1"),
    _row("L14", phrase("Litter Team"), lambda s: s.team is Kind.LITTER_TEAM, "N2 R1 | N1 R1"),
    _row("L15", phrase("Paralyzed Team, not close"),
         lambda s: s.team is Kind.PARALYZED_TEAM and not s.close, "N | N1 R1"),
    _row("L16", phrase("Anything else"), lambda s: True, "N | N"),
)
# Columns: Delay, Hasty, Deliberate.
DEFENSIVE = (
    _row("D1", phrase("Close, in the open"),
         lambda s: s.close and s.in_open, "N1 C1 F2 G1 | N1 C1 F1 G1 | C1 F1 G1"),
    _row("D2", phrase("Close"), lambda s: s.close, "N1 F2 G1 | N1 F1 G1 | N1 G2"),
    _row("D3", phrase("Heavy, out of ammunition"), lambda s: s.heavy and s.out_of_ammo, "F | N1 F2 | N1 F1"),
    _row("D4", phrase("Not under fire, no US unit in sight"),
         lambda s: not s.under_fire and not s.sees_us, "H | H | H"),
    _row("D5", phrase("Not under fire, with a target"),
         lambda s: not s.under_fire and (s.firing_at_us or s.can_lob), "N2 X1 | N1 X1 | X"),
    _row("D6", phrase("Under fire, in the open"),
         lambda s: s.under_fire and s.in_open, "N1 C1 F2 X1 | N1 C2 F1 X1 | C2 X1"),
    _row("D7", phrase("Firing, under fire from another direction"),
         lambda s: s.firing and s.flanked, "N1 X1 S1 F2 | N1 X1 S2 F1 | N1 X1 S2"),
    _row("D8", phrase("Heavy, firing"), lambda s: s.heavy and s.firing, "N2 X1 | N1 X2 | X"),
    _row("D9", phrase("Trading fire, and the stronger"),
         lambda s: s.firing and s.under_fire and s.stronger, "N2 X1 | N1 X1 | N1 X2"),
    _row("D10", phrase("Trading fire"),
         lambda s: s.under_fire and (s.firing or s.can_lob), "N1 X1 F1 | N2 X2 F1 | N1 X1"),
    _row("D11", phrase("Anything else"), lambda s: True, "N | N | N"),
)
# Columns: Assault, Overrun.
OFFENSIVE = (
    _row("O1", phrase("Close, in the open"), lambda s: s.close and s.in_open, "N1 C2 F1 G1 | N1 F1 V2 G2"),
    _row("O2", phrase("Close"), lambda s: s.close, "N1 F1 G3 | N1 F1 V2 G2"),
    _row("O3", phrase("Heavy, out of ammunition"), lambda s: s.heavy and s.out_of_ammo, "N2 F1 | N1 V1"),
    _row("O4", phrase("Heavy, with a target"),
         lambda s: s.heavy and (s.firing_at_us or s.can_lob), "X | N1 X2 V1"),
    _row("O5", phrase("Anything else"), lambda s: True, "N1 I2 V1 | I1 V2"),
)
# fmt: on
ROWS = {row.id: row for row in DISORDERED + DEFENSIVE + OFFENSIVE}
# Stands in place of a row's id for the special units of F-AI-2.
SPECIAL = "special"

_COLUMNS = {
    Tactic.DELAY: (DEFENSIVE, 0),
    Tactic.HASTY: (DEFENSIVE, 1),
    Tactic.DELIBERATE: (DEFENSIVE, 2),
    Tactic.ASSAULT: (OFFENSIVE, 0),
    Tactic.OVERRUN: (OFFENSIVE, 1),
}


def look_up(situation: Situation, tactic: Tactic) -> tuple[Row, Cell]:
    """The first row that fits, and its actions with their weights."""
    table: tuple[Row, ...]
    if situation.pinned or situation.team or situation.fire_team_side:
        table, column = DISORDERED, int(situation.with_leader)
    else:
        table, column = _COLUMNS[tactic]
    row = next(row for row in table if row.fits(situation))
    return row, tuple((EnemyAction(entry[0]), int(entry[1:] or 1)) for entry in row.cells[column].split())
