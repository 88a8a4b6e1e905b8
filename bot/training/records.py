"""The expert's structures as NumPy records, which compiled code reads by the same names."""

from typing import Any

import numpy as np

from core.m44.board import BOARDS, BoardSize
from core.m44.opponent.expert.facts import GROUND, TALLIES
from core.m44.opponent.expert.network import CODE, HIDDEN, SECTION_FACTS, TOP_FACTS, UNIT_INPUTS
from core.m44.opponent.expert.search import LOSSES
from core.m44.opponent.expert.sketch import SECTIONS
from core.m44.opponent.expert.value import CARD_COUNT

# A record, or an array of them.
Record = Any

HEXES = len(BOARDS[BoardSize.STANDARD].hexes)
UNITS, KINDS, GOALS, MOST_TURNS = 32, 16, 16, 100
# Where the facts begin among the inputs of their layers.
IN_SECTION, IN_TOP = 2 * CODE, HIDDEN + 2 * CODE
SECTION_INPUTS, TOP_INPUTS = IN_SECTION + SECTION_FACTS, IN_TOP + TOP_FACTS
_OPTIONS, _SHOTS, _ROUTES, _DECK = 1024, 4096, 80_000, 60
_BYTE, _INT, _FLOAT = np.int8, np.int64, np.float32


def _fields(names: str, kind: object, *shape: int) -> list[tuple[str, object, tuple[int, ...]]]:
    return [(name, kind, shape) for name in names.split()]


def _record(*groups: list[tuple[str, object, tuple[int, ...]]]) -> np.dtype[np.void]:
    fields: Any = [field for group in groups for field in group]
    dtype: np.dtype[np.void] = np.dtype(fields, align=True)
    return dtype


NETWORK = _record(
    _fields("unit", _FLOAT, 2, HIDDEN, UNIT_INPUTS),
    _fields("code", _FLOAT, 2, CODE, HIDDEN),
    _fields("section", _FLOAT, HIDDEN, SECTION_INPUTS),
    _fields("top", _FLOAT, HIDDEN, TOP_INPUTS),
    _fields("from_units", _FLOAT, 2, UNIT_INPUTS),
    _fields("from_inputs", _FLOAT, TOP_INPUTS),
    _fields("from_top", _FLOAT, HIDDEN),
)
SKETCH = _record(
    _fields("network", NETWORK),
    _fields("judge count goals", _INT),
    _fields("gaps", _BYTE, HEXES, HEXES),
    _fields("sections wire occupant", _INT, HEXES),
    _fields("aim", _BYTE, KINDS, HEXES, HEXES),
    _fields("ground", _BYTE, KINDS, HEXES, GROUND),
    _fields("back", _INT, KINDS, HEXES, 2),
    _fields(
        "side kind part prize hardness at figures dug_at seen_at seen_figures seen_dug stale", _INT, UNITS
    ),
    _fields("cards needs", _INT, 2),
    _fields("goal_side goal_medals goal_needed goal_majority goal_size", _INT, GOALS),
    _fields("goal_hexes", _BYTE, GOALS, HEXES),
    _fields("tallies", _INT, UNITS, TALLIES),
    _fields("unit_inputs", _FLOAT, UNITS, UNIT_INPUTS),
    _fields("section_facts", _FLOAT, SECTIONS, SECTION_FACTS),
    _fields("top_facts", _FLOAT, TOP_FACTS),
    _fields("directs", _FLOAT, UNITS),
    _fields("hidden", _FLOAT, HIDDEN),
    _fields("codes", _FLOAT, UNITS, CODE),
    _fields("section_inputs", _FLOAT, SECTIONS, SECTION_INPUTS),
    _fields("top_inputs", _FLOAT, TOP_INPUTS),
)
MENU = _record(
    _fields("options quotas", _INT),
    _fields("overrun", float),
    _fields("unit to digs first_shot best_shots", _INT, _OPTIONS),
    _fields("extra estimates", float, _OPTIONS),
    _fields("target dice sequel", _INT, _SHOTS),
    _fields("chance", float, _SHOTS),
    _fields("lane", _INT, _SHOTS, 2),
    _fields("ordered payers room task shot dice_on starts", _INT, UNITS),
    _fields("hits_on", float, UNITS),
    _fields("gains", float, UNITS, HEXES + 1),
    _fields("priors losses", float, UNITS, LOSSES),
    _fields("trial_losses", float, LOSSES),
)
BATTLE = _record(
    _fields("deck_size last_card last_section quiet_turns", _INT),
    _fields("luck noise", float),
    _fields("drive", float, 2),
    _fields("air_dice", _INT, 2),
    _fields("hands", _INT, 2, CARD_COUNT),
    _fields("deck", _INT, _DECK),
    _fields("battles", _INT, UNITS),
    _fields("goal_kept", _INT, GOALS),
    _fields("lanes", _BYTE, HEXES, HEXES, 2),
    _fields("gait", _INT, KINDS, 2),
    _fields("first_route", _INT, KINDS, HEXES + 1),
    _fields("routes", _BYTE, _ROUTES, 4),
)
# The position at the end of a turn.
SAMPLE = _record(
    _fields("unit_inputs", np.uint8, UNITS, UNIT_INPUTS),
    # By role and unit, its `Sketch.sections`, or 0 if it has the other role or is gone.
    _fields("places", np.uint8, 2, UNITS),
    _fields("section_facts", np.uint8, SECTIONS, SECTION_FACTS),
    _fields("top_facts", np.uint8, TOP_FACTS),
    # All for the side whose turn it was. `goal` is what the network should have added to the lead in medals.
    _fields("lead value luck goal won", _FLOAT),
    # The turns that followed in its game.
    _fields("left", np.int32),
)
