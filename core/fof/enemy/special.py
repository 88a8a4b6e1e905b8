"""Snipers, spotters, leaders and teams with no ammunition, which have rules of their own (F-AI-2)."""

from functools import partial

from core.fof.attempts import plan, try_for
from core.fof.board.cover import best_free_cover
from core.fof.board.movement import move, why_stuck
from core.fof.board.sight import in_us_sight, level_of, sees
from core.fof.charts.action_deck import Mark
from core.fof.charts.agencies import SPOTTER_CARDS, Shell
from core.fof.charts.hierarchies import EnemyAction
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, Experience, Source
from core.fof.charts.terrain import CoverKind
from core.fof.charts.units import Kind
from core.fof.enemy.actions import PREPARE, Deed, biggest, us_places
from core.fof.events import Departure, Purpose, UnitLeft
from core.fof.fire import attacks
from core.fof.fire.basic import why_underground
from core.fof.fire.indirect import place_mission, point_of_impact
from core.fof.fire.markers import targets_on
from core.fof.grid import Place, distance
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import depart
from core.fof.units.loads import needs_ammo_for_front
from core.fof.units.rally import flip
from core.fof.units.unit import Unit

Decided = tuple[EnemyAction, Deed]
_IDLE: Decided = EnemyAction.NOTHING, lambda: None


def special_action(referee: Referee, unit: Unit) -> Decided | None:
    """None if the hierarchies decide."""
    if needs_ammo_for_front(unit):
        return _falling_back(referee, unit)
    if unit.kind is Kind.LEADER and not unit.flipped and len(referee.state.at(unit.at, ENEMY)) == 1:
        return EnemyAction.FLIP, partial(flip, referee, unit)
    if not unit.good_order:
        return None
    if why_underground(referee.state, unit):
        return _coming_out(referee, unit)
    if unit.kind is Kind.SNIPER:
        cover = referee.state.cover_of(unit)
        dug_in = cover is not None and (cover.kind is CoverKind.FOXHOLES or cover.type.fieldwork)
        return _IDLE if dug_in or not unit.spotted else _falling_back(referee, unit)
    if unit.kind is Kind.SPOTTER:
        return _spotter(referee, unit)
    return _leader(referee, unit) if unit.kind is Kind.LEADER else None


def _coming_out(referee: Referee, unit: Unit) -> Decided:
    """It sits out the shelling, and comes up when the company is at hand (F-TER-8)."""
    state = referee.state
    near = any(distance(unit.at, place) <= 1 for place in us_places(state))
    if not near or state.map[unit.at].shelled or why_stuck(unit):
        return _IDLE
    return EnemyAction.COME_OUT, partial(move, referee, unit, unit.at, best_free_cover(state, unit, unit.at))


def _leader(referee: Referee, unit: Unit) -> Decided:
    """He fires any rifle grenade that he has along his card's PDF (F-UNIT-11)."""
    state = referee.state
    fired_at = sorted({other.firing_at for other in state.at(unit.at, ENEMY) if other.firing_at} - {unit.at})
    in_reach = [
        place for place in fired_at if not attacks.why_not_lob(state, unit, place, rifle_grenade=True)
    ]
    targets = [target for place in in_reach for target in targets_on(state, unit, place)]

    def fire() -> None:
        target = biggest(referee, unit, targets)
        outcome = try_for(referee, OrderKind.GRENADE, unit, attacks.grenading(state, unit))
        attacks.lob(referee, unit, target, outcome, rifle_grenade=True)

    return (EnemyAction.ATTACK, fire) if targets else _IDLE


def out_of_sight(state: State, unit: Unit) -> bool:
    return not in_us_sight(state, unit.at, level_of(state, unit))


def slip_away(referee: Referee, unit: Unit) -> None:
    """A good-order sniper on his own is unspotted again once no US unit sees him."""
    state = referee.state
    alone = state.at(unit.at) == [unit]
    if unit.kind is Kind.SNIPER and unit.good_order and unit.spotted and alone and out_of_sight(state, unit):
        referee.tell(UnitLeft(unit.who, Departure.LOST_FROM_SIGHT))
        unit.spotted = False


def _falling_back(referee: Referee, unit: Unit) -> Decided:
    deed = PREPARE[EnemyAction.FALL_BACK](referee, unit)
    return (EnemyAction.FALL_BACK, deed) if deed else _IDLE


def _spotter(referee: Referee, unit: Unit) -> Decided:
    state = referee.state
    if unit.missions <= 0:
        return EnemyAction.LEAVE, partial(depart, referee, unit, Departure.FELL_BACK)
    places = [place for place in us_places(state) if sees(state, unit, place) and not state.at(place, ENEMY)]
    return (EnemyAction.CALL_FOR_FIRE, partial(_call, referee, unit, places)) if places else _IDLE


def _call(referee: Referee, unit: Unit, places: list[Place]) -> None:
    state = referee.state

    def priority(place: Place) -> tuple[int, ...]:
        there = state.at(place)
        steps, vehicle = sum(other.steps for other in there), any(other.vehicle for other in there)
        return place != unit.target_marker, not vehicle, -steps, distance(unit.at, place)

    called = referee.best(places, priority, Purpose.TARGET, secret=not unit.spotted)
    registered = (Source.TARGET_MARKER, int(called == unit.target_marker))
    attempt = plan(
        state, unit, Mark.BURST, registered, base=unit.call_cards or SPOTTER_CARDS, experience=Experience.LINE
    )
    outcome = try_for(referee, OrderKind.CALL_FOR_FIRE, unit, attempt)
    if outcome.success and unit.agency:
        unit.missions -= 1
        unit.target_marker = point_of_impact(referee, unit, called, outcome)
        place_mission(referee, ENEMY, unit.agency, Shell.HE, unit.target_marker, enemy_vof=unit.shell_vof)
