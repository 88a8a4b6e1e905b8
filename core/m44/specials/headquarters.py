"""Capturing a headquarters (X-HQ-1)."""

from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.hands import draw, shrink_hand
from core.m44.referee import Referee
from core.m44.sides import SIDE_NAMES, Side
from core.m44.state import State
from core.m44.units import Unit


def changing_hands(state: State, side: Side) -> dict[Hex, Side]:
    """The headquarters that a unit of this side would capture or retake by entering, with their owners."""
    return {
        post.at: post.side
        for post in state.scenario.rules.headquarters
        if (post.side is side) == (post.at in state.captured_headquarters)
        and not (post.side is side and post.at in state.razed)
    }


def moves_a_card(state: State, unit: Unit, path: tuple[Hex, ...]) -> bool:
    """Whether the path captures or retakes a headquarters, which cannot be undone."""
    posts = state.scenario.rules.headquarters
    return bool(posts) and not changing_hands(state, unit.side).keys().isdisjoint(path)


def enter(referee: Referee, unit: Unit) -> None:
    state = referee.state
    owner = changing_hands(state, unit.side).get(unit.at)
    if owner is None:
        return
    name, side = referee.name(unit.at), SIDE_NAMES[owner]
    if owner is unit.side:
        state.captured_headquarters = tuple(at for at in state.captured_headquarters if at != unit.at)
        referee.note(
            phrase("Headquarters on {hex} retaken: {side}, one card more.", hex=name, side=side), "X-HQ-1"
        )
        state.armies[owner].hand_limit += 1
        if not state.preparing:  # else the deal, which is still to come, gives it
            draw(referee, owner, 1)
    elif state.armies[owner].hand_limit > 1:
        state.captured_headquarters += (unit.at,)
        referee.note(
            phrase("Headquarters on {hex} captured: {side}, one card fewer.", hex=name, side=side), "X-HQ-1"
        )
        shrink_hand(referee, owner)
