"""The staging area: where its units may come on, and which orders can bring them."""

from collections.abc import Collection

from msgspec.structs import replace

from core.m44.board import Hex
from core.m44.campaign.carried import Staged, Terms
from core.m44.cards import CARDS, Card
from core.m44.sides import Side, side_of
from core.m44.specials import mines
from core.m44.specials.arrivals import has_room
from core.m44.state import CardInPlay, Quota, State
from core.m44.unit_kinds import UNITS, Arm
from core.m44.units import Recruit

_BRING_NOBODY = frozenset({Card.CLOSE_ASSAULT, Card.FIREFIGHT, Card.DIG_IN, Card.MEDICS})


def terms_of(state: State, side: Side) -> Terms:
    assert state.scenario.campaign
    return state.scenario.campaign.terms[side]


def stage(state: State, side: Side, recruit: Recruit, *, bought: bool = False) -> None:
    army = state.armies[side]
    army.restock(staged=(*army.stock.staged, Staged(state.next_id, recruit, bought)))
    state.next_id += 1


def lies_in(state: State, at: Hex, sections: Collection[int]) -> bool:
    """No sections is anywhere."""
    return not sections or any(at in state.board.sections[n] for n in sections)


def baseline_places(state: State, side: Side, recruit: Recruit) -> list[Hex]:
    """C-STG-1, C-STG-6."""
    board, bottom = state.board, state.is_bottom(side)
    open_sections = [n for flank in terms_of(state, side).entry for n in board.flank_sections(flank, bottom)]
    return [
        at
        for at in board.baseline(bottom)
        if has_room(state, side, recruit, at) and lies_in(state, at, open_sections)
    ]


def entry_hexes(state: State, side: Side, recruit: Recruit, sections: Collection[int] = ()) -> list[Hex]:
    """C-STG-5. It never comes on by a hex that would roll dice against it (our ruling)."""
    return [
        at
        for at in baseline_places(state, side, recruit)
        if not (at in state.field.ice or mines.is_hostile(state, side, at)) and lies_in(state, at, sections)
    ]


def able_to_enter(
    state: State, side: Side, arms: Collection[Arm] = (), sections: Collection[int] = ()
) -> frozenset[int]:
    """The staged units of those classes that have a way onto the board in those sections. Empty is any."""
    return frozenset(
        staged.id
        for staged in state.armies[side].stock.staged
        if (not arms or UNITS[staged.recruit.type].arm in arms)
        and entry_hexes(state, side, staged.recruit, sections)
    )


def with_staged(
    state: State, play: CardInPlay, quotas: tuple[Quota, ...], fallback: bool
) -> tuple[Quota, ...]:
    """A card's quotas, opened to the staged units that it can bring on (C-STG-4)."""
    if play.acts_as is None or play.acts_as in _BRING_NOBODY:
        return quotas
    side, arms = side_of(play.seat), () if fallback else CARDS[play.acts_as].arms
    return tuple(replace(q, units=q.units | able_to_enter(state, side, arms, q.sections)) for q in quotas)
