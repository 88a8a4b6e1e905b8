"""Smoke and flares (F-COM-6, F-WPN-9, F-VIS-3)."""

from core.fof.attempts import try_for
from core.fof.board.movement import (
    infiltrating,
    move,
    why_not_creep,
    why_not_enter,
    why_not_infiltrate,
    why_not_leave,
)
from core.fof.board.sight import light_on, sees
from core.fof.charts.agencies import HAND_FLARE_LIGHT
from core.fof.charts.items import FLARES, SCREENS, Item, Meaning
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US, Control
from core.fof.events import PyrotechnicUsed
from core.fof.fire.basic import stop_firing
from core.fof.fire.indirect import illuminate
from core.fof.grid import Direction, Place
from core.fof.referee import Referee
from core.fof.state import LIMITED_VISIBILITY, State
from core.fof.units.loads import use_up
from core.fof.units.unit import Unit

_LINES = tuple(meaning for meaning in Meaning if meaning.startswith("cross"))
_MOVES = {
    Meaning.TO_PRIMARY: Control.PRIMARY,
    Meaning.TO_SECONDARY: Control.SECONDARY,
    Meaning.TO_ROUTE_1: Control.ROUTE_1,
    Meaning.TO_ROUTE_2: Control.ROUTE_2,
    Meaning.TO_ROUTE_3: Control.ROUTE_3,
    Meaning.TO_ROUTE_4: Control.ROUTE_4,
}
_INFILTRATIONS = {
    Meaning.INFILTRATE_PRIMARY: Control.PRIMARY,
    Meaning.INFILTRATE_SECONDARY: Control.SECONDARY,
}


def possible_meanings(state: State) -> list[Meaning]:
    """Those whose tactical controls this mission has."""
    controls = state.controls
    return [
        Meaning.CEASE_FIRE,
        Meaning.TO_SIGNAL,
        *_LINES[: len(state.phase_lines)],
        *(meaning for meaning, control in _MOVES.items() if control in controls),
        *(
            meaning
            for meaning, goal in _INFILTRATIONS.items()
            if goal in controls and Control.ATTACK in controls
        ),
    ]


def too_dark_for_smoke(state: State, place: Place) -> bool:
    return light_on(state, place) >= LIMITED_VISIBILITY


def deploy(referee: Referee, unit: Unit, item: Item, place: Place) -> None:
    state = referee.state
    card = state.map[place]
    use_up(referee, unit, item)
    referee.tell(PyrotechnicUsed(item, place, state.signals.get(item)))
    if item in SCREENS:
        card.thrown_smoke = max(card.thrown_smoke, SCREENS[item])
    elif item is Item.HAND_FLARE:
        illuminate(state, place, HAND_FLARE_LIGHT)
    else:
        card.signals.append(item)
        for watcher in [other for other in state.side(US) if item in FLARES or sees(state, other, place)]:
            _obey(referee, watcher, state.signals[item], place)


def _obey(referee: Referee, unit: Unit, meaning: Meaning, signal: Place) -> None:
    state = referee.state
    if meaning is Meaning.CEASE_FIRE:
        stop_firing(state, unit)
        return
    impulse = state.impulse
    to = _destination(state, unit, meaning, signal)
    if to is None or impulse is None or unit.vehicle or unit.id in impulse.moved:
        return
    if why_not_leave(state, unit) or why_not_enter(state, unit, to):
        return
    unseen = False
    if meaning in _INFILTRATIONS:
        if why_not_infiltrate(unit) or why_not_creep(state, unit, to):
            return
        unseen = try_for(referee, OrderKind.INFILTRATE, unit, infiltrating(state, unit)).success
    impulse.moved.append(unit.id)
    move(referee, unit, to, unseen=unseen)


def _destination(state: State, unit: Unit, meaning: Meaning, signal: Place) -> Place | None:
    if meaning in _LINES:
        behind = unit.at.row == state.phase_lines[_LINES.index(meaning)]
        return unit.at.toward(Direction.N) if behind else None
    if meaning in _INFILTRATIONS:
        return state.controls[_INFILTRATIONS[meaning]] if unit.at == state.controls[Control.ATTACK] else None
    return signal if meaning is Meaning.TO_SIGNAL else state.controls[_MOVES[meaning]]
