"""The tags of a .m44 file: medals, minefields, exits, camouflage and battle stars."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from core.engine.entries import Fault
from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.files.changes import with_units
from core.m44.files.checks import MOST_MEDALS
from core.m44.files.editor import pieces
from core.m44.files.editor.forces import ACE
from core.m44.files.editor.hexagons import Hexagon, Piece
from core.m44.files.entries import Entry, Reading
from core.m44.files.words import SIDE_WORDS
from core.m44.scenario import Exit, Hold, Minefield, Objective, Scenario
from core.m44.sides import ENEMY, SIDES, Side

_MINE_BEHAVIORS = ("mine_field", "decoy_medal_mine_field")
_HOLDS = {
    "permanent": Hold.PERMANENT,
    "majority": Hold.MAJORITY,
    "last_to_occupy": Hold.LAST_TO_OCCUPY,
    "sole_control": Hold.SOLE_CONTROL,
}


def with_tags(scenario: Scenario, hexagons: Sequence[Hexagon], reading: Reading) -> Scenario:
    for hexagon in hexagons:
        for tag in hexagon.tags:
            with tag.entry.reading.detail():
                scenario = _tagged(scenario, hexagon.at, tag)
    # Often only one arrow of an exit names its side.
    exits = {at for way_out in scenario.exits for at in way_out.hexes}
    scenario = replace(scenario, arrows=tuple(at for at in scenario.arrows if at not in exits))
    for at in scenario.arrows:
        reading.leave_out(loose_arrow(scenario, at))
        scenario = _marked(scenario, at)
    return scenario


def loose_arrow(scenario: Scenario, at: Hex) -> Fault:
    cause = phrase("The exit arrow does not say which side may leave by it.")
    return Fault(scenario.board.names[at], cause, "M-MED-11")


def _tagged(scenario: Scenario, at: Hex, tag: Piece) -> Scenario:
    behaviors = tag.behaviors
    for behavior in behaviors:
        if behavior == "is_wittmann" and any(unit.at == at for unit in scenario.units):
            tag.entry.settle()
            return with_units(scenario, lambda unit: unit.at == at, powers=ACE)
        if behavior not in (*_MINE_BEHAVIORS, "exit_marker"):
            tag.unknown_trait(behavior)
    if re.fullmatch("medal[0-9]+", tag.name):
        return replace(scenario, objectives=scenario.objectives + _objective(at, tag))
    if tag.name == pieces.MINEFIELD or any(behavior in _MINE_BEHAVIORS for behavior in behaviors):
        others = tuple(field for field in scenario.minefields if field.at != at)
        laid = Minefield(at, _side(tag.entry["side"]), decoy_medal="decoy_medal_mine_field" in behaviors)
        return replace(scenario, minefields=(*others, laid))
    if tag.name in pieces.EXIT_ARROWS or "exit_marker" in behaviors:
        return _with_exit(scenario, at, tag)
    if tag.name == pieces.BATTLE_STAR:
        return _marked(scenario, at)
    if tag.name in pieces.CAMOUFLAGE:
        # It is the side of the unit that it hides.
        tag.entry.open().add("side")
    if tag.name in pieces.CAMOUFLAGE and any(unit.at == at for unit in scenario.units):
        return with_units(scenario, lambda unit: unit.at == at, camouflaged=True)
    if tag.name in pieces.CAMOUFLAGE:
        tag.leave_out(phrase("There is no unit here to camouflage."), "X-CAM-1")
    else:
        tag.unknown()
    return scenario


def _side(entry: Entry) -> Side | None:
    """None is both, or nobody."""
    if not entry or entry.text().lower() in ("all", "both", "none"):
        return None
    return entry.word(SIDE_WORDS)


def _group(at: Hex, tag: Piece) -> tuple[Hex, ...]:
    """The tag's own hex and those of its group. A slip in the group does not spoil the file."""
    hexes = [at]
    for name in tag.entry["group"].words().items():
        found = name.reading.board.find(name.text()) if name else at
        if found is None:
            tag.leave_out(
                phrase('Its group names "{name}", which is no hex.', name=name.text()[:8]), "M-BRD-5"
            )
        else:
            hexes.append(found)
    return tuple(dict.fromkeys(hexes))


def _marked(scenario: Scenario, at: Hex) -> Scenario:
    return replace(scenario, markers=tuple(dict.fromkeys((*scenario.markers, at))))


def _with_exit(scenario: Scenario, at: Hex, tag: Piece) -> Scenario:
    """An arrow that names no side stays as a marker, for a set-up switch to make an exit of."""
    if tag.word("side") in ("", "none"):
        return replace(scenario, arrows=tuple(dict.fromkeys((*scenario.arrows, *_group(at, tag)))))
    side = _side(tag.entry["side"])
    added = (Exit(each, _group(at, tag)) for each in ([side] if side else SIDES))
    return replace(scenario, exits=(*scenario.exits, *added))


def _objective(at: Hex, tag: Piece) -> tuple[Objective, ...]:
    medal, hexes = tag.entry["medal"], _group(at, tag)

    def count(key: str, most: int) -> int:
        return min(max(1, medal[key].number(0, 9999)), most) if medal[key] else 1

    any_hex, given = medal["any_hex"].flag(), count("nbr_hex", 99)
    needed = 1 if any_hex else given
    if needed > len(hexes):
        cause = phrase("The objective needs {needed} hexes, but has only {n}.", needed=needed, n=len(hexes))
        tag.leave_out(cause, "M-MED-4")
        medal.settle()
        return ()
    holds = [key for key in _HOLDS if medal[key].flag()]
    for second in holds[1:]:
        tag.unknown_trait(f"{holds[0]} + {second}")
    painted, named = pieces.MEDALS.get(tag.name, Side.AXIS), _side(medal["side"]) or _side(tag.entry["side"])
    if painted and named and painted is not named:
        tag.leave_out(phrase("The medal is one side's, but names the other. Its picture decides."), "M-MED-4")
    side = painted or named
    default = ENEMY[named] if named and any_hex and not painted else None  # X-SCN-3
    hold = _HOLDS[holds[0]] if holds else Hold.TEMPORARY
    return (
        Objective(
            hexes,
            side,
            hold,
            count("counts_for", MOST_MEDALS),
            needed,
            medal["turn_start"].flag(),
            default_holder=default,
        ),
    )
