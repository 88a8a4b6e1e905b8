"""Minefields."""

from msgspec.structs import replace

from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.combat.hits import hitting_faces
from core.m44.combat.losses import wound
from core.m44.events import Cause, Merit, Purpose
from core.m44.medals import award, review
from core.m44.referee import Referee
from core.m44.sides import ENEMY, Side
from core.m44.state import State
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit

_SET = (0, 0, 0, 1, 1, 2, 2, 3, 4)


def strengths_for(fields: int) -> tuple[int, ...]:
    """Whole sets, enough for so many minefields (X-MINE-1)."""
    return tuple(sorted(_SET * -(-fields // len(_SET))))


def is_hostile(state: State, side: Side, at: Hex) -> bool:
    """X-MINE-2."""
    return at in state.mines and state.mines[at].side is not side


def clears_mines(unit: Unit) -> bool:
    """X-UNI-13, X-SCN-11."""
    return unit.type is UnitType.ENGINEERS or bool(unit.powers and unit.powers.clears_mines)


def sweeps(unit: Unit, may_battle: bool) -> bool:
    """Engineers clear the minefield that they enter, instead of battling (X-UNI-13)."""
    return may_battle and clears_mines(unit)


def set_off(referee: Referee, unit: Unit) -> Unit | None:
    """X-MINE-3, X-MINE-6. Gives the unit as it is left, or None."""
    state, name = referee.state, referee.name(unit.at)
    field = state.mines[unit.at]
    strength = _turn_over(referee) if field.strength is None else field.strength
    if strength:
        state.mines[unit.at] = replace(field, strength=strength)
        why = phrase("Minefield of strength {strength} on {hex}", strength=strength, hex=name)
        hits = referee.roll_for(ENEMY[unit.side], Purpose.MINES, why, strength, hitting_faces(unit.type))
        return wound(referee, unit, len(hits), Cause.MINES)
    del state.mines[unit.at]
    referee.note(phrase("The minefield on {hex} is a decoy.", hex=name), "X-MINE-3")
    if field.decoy_medal and not state.decoy_medal_taken:
        state.decoy_medal_taken = True
        award(referee, unit.side, 1, Merit.DECOY, unit.at)
        review(referee)
    return unit


def clear(referee: Referee, unit: Unit) -> None:
    del referee.state.mines[unit.at]
    referee.note(phrase("Engineers clear the minefield on {hex}.", hex=referee.name(unit.at)), "X-UNI-13")


def _turn_over(referee: Referee) -> int:
    pile = list(referee.state.mine_pile)
    strength = referee.pick(pile, "minefield")
    pile.remove(strength)
    referee.state.mine_pile = tuple(pile)
    return strength
