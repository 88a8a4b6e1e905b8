"""What the letters of the hierarchies mean (F-AI-6).

Each action is prepared first, which draws nothing and changes nothing: that gives the deed, or None if it is
impossible.
"""

from collections.abc import Callable, Iterable
from functools import partial

from core.fof.attempts import leader_of, plan, try_for
from core.fof.board import movement
from core.fof.board.card import ContactMarker
from core.fof.board.cover import best_free_cover, can_seek, find_cover, seeking
from core.fof.board.sight import in_us_sight
from core.fof.charts.action_deck import Mark
from core.fof.charts.hierarchies import EnemyAction
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, US, Letter, Tactic
from core.fof.charts.units import FIGHTING_TEAMS, Kind, UnitType
from core.fof.enemy.pool import free_type
from core.fof.events import ContactMarkerPlaced, Departure, Purpose
from core.fof.fire import attacks
from core.fof.fire.basic import can_reach, shift_fire
from core.fof.fire.markers import targets_on
from core.fof.grid import Direction, Place, bearing, distance, neighbours
from core.fof.referee import Referee
from core.fof.refresh import mortar_overrun
from core.fof.state import State
from core.fof.units import rally
from core.fof.units.changes import depart
from core.fof.units.loads import casualties_on, needs_ammo_for_front, shoulder_casualty
from core.fof.units.unit import Unit
from core.fof.vehicles.driving import why_not_drive, why_not_drive_to
from core.fof.victory import break_through

Deed = Callable[[], object]


def biggest(referee: Referee, unit: Unit, targets: list[list[Unit]]) -> list[Unit]:
    def fewer_steps(target: list[Unit]) -> int:
        return -sum(other.steps for other in target)

    return referee.best(targets, fewer_steps, Purpose.TARGET, secret=not unit.spotted)


def can_leave(state: State, unit: Unit) -> bool:
    return not (why_not_drive(state, unit) if unit.vehicle else movement.why_not_leave(state, unit))


def open_to(state: State, unit: Unit, places: Iterable[Place]) -> list[Place]:
    """Those that it may move to."""
    why_not = why_not_drive_to if unit.vehicle else movement.why_not_enter
    return [place for place in places if not why_not(state, unit, place)] if can_leave(state, unit) else []


def at_own_edge(state: State, unit: Unit) -> bool:
    """From the top row, or from outside the grid, falling back leaves the map."""
    return unit.at.row == state.mission.map.rows or not state.mission.in_grid(unit.at)


def go(referee: Referee, unit: Unit, to: Place, *, unseen: bool = False) -> None:
    if unit.vehicle:
        movement.shift(referee, unit, to, None, exposes=False)
    else:
        movement.move(referee, unit, to, best_free_cover(referee.state, unit, to), unseen=unseen)


def steps_toward(state: State, unit: Unit, goals: Iterable[Place]) -> list[Place]:
    """The legal cards that are nearer to the nearest goal: the one in its own column, if that is one."""
    spans = {goal: distance(unit.at, goal) for goal in goals}
    least = min(spans.values(), default=0)
    nearest = [goal for goal, span in spans.items() if span == least]
    nearer = [
        place for place in neighbours(unit.at) if any(distance(place, goal) < least for goal in nearest)
    ]
    legal = open_to(state, unit, nearer)
    return [place for place in legal if place.column == unit.at.column] or legal


def us_places(state: State) -> list[Place]:
    return sorted({unit.at for unit in state.side(US) if not unit.at.staging})


def casualty_places(state: State) -> list[Place]:
    return [card.at for card in state.cards if casualties_on(card, Item.ENEMY_CASUALTY)]


def pick_place(referee: Referee, unit: Unit, places: list[Place]) -> Place:
    return referee.pick(places, Purpose.PLACE, secret=not unit.spotted)


def _nothing(referee: Referee, unit: Unit) -> Deed:
    return lambda: None


def _take_cover(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    free = best_free_cover(state, unit, unit.at)

    def seek() -> None:
        if try_for(referee, OrderKind.SEEK_COVER, unit, seeking(state, unit)).success:
            movement.move(referee, unit, unit.at, find_cover(referee, unit))

    if movement.why_stuck(unit):
        return None
    if free is not None:
        return partial(movement.move, referee, unit, unit.at, free)
    return seek if can_seek(state, unit) else None


def _rally(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    if unit.pinned:
        kind, effect = OrderKind.UNPIN, rally.unpin
    elif unit.kind in rally.NEXT_GRADE:
        kind, effect = OrderKind.IMPROVE, rally.improve
    elif unit.flipped and not _must_stay_flipped(state, unit):
        kind, effect = OrderKind.RESTORE, rally.restore
    else:
        return None

    def deed() -> None:
        if try_for(referee, kind, unit, rally.rallying(state, unit, unit.experience)).success:
            effect(referee, unit)

    return deed


def _must_stay_flipped(state: State, unit: Unit) -> bool:
    if unit.kind is Kind.LEADER:
        return len(state.at(unit.at, ENEMY)) == 1
    return needs_ammo_for_front(unit) or (unit.kind is Kind.ENEMY_MORTAR and mortar_overrun(state, unit))


def squad_from(state: State, unit: Unit) -> tuple[UnitType, list[Unit]] | None:
    """The pool squad that it could form with the teams beside it (F-RAL-3)."""
    if unit.kind not in FIGHTING_TEAMS or unit.pinned:
        return None
    others = sorted(rally.fit_teams_beside(state, unit), key=lambda team: team.kind is not Kind.MG_FIRE_TEAM)
    teams = [unit, *others][: rally.FULL_SQUAD]
    has_mg = any(team.kind is Kind.MG_FIRE_TEAM for team in teams)
    kinds = (Kind.ENEMY_MG_SQUAD, Kind.PARATROOP_MG_SQUAD) if has_mg else ()
    kind = free_type(state, *kinds, Kind.ENEMY_SQUAD, Kind.PARATROOP_SQUAD)
    return (kind, teams[: kind.steps]) if kind and others else None


def _reconstitute(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    formed, leader = squad_from(state, unit), leader_of(state, unit)
    if formed is None or leader is None:
        return None

    def deed() -> None:
        attempt = plan(state, unit, Mark.RALLY, experience=leader.experience)
        if try_for(referee, OrderKind.RECONSTITUTE, unit, attempt).success:
            rally.reconstitute(referee, formed[1], formed[0])

    return deed


def _grenade(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    targets = targets_on(state, unit, unit.at)
    shut_in = attacks.why_not_throw(state, unit)

    def deed() -> None:
        if shut_in:
            movement.move(referee, unit, unit.at)
        target = biggest(referee, unit, targets)
        attacks.throw(
            referee, unit, target, try_for(referee, OrderKind.GRENADE, unit, attacks.grenading(state, unit))
        )

    return deed if targets and unit.armed and not (shut_in and movement.why_stuck(unit)) else None


def _attack(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state

    def lob() -> None:
        target = biggest(referee, unit, targets)
        attempt = attacks.grenading(state, unit, own_weapon=True)
        attacks.lob(referee, unit, target, try_for(referee, OrderKind.GRENADE, unit, attempt))

    def concentrate() -> None:
        target = biggest(referee, unit, targets)
        attempt = attacks.concentrating(state, unit)
        attacks.concentrate(referee, unit, target, try_for(referee, OrderKind.CONCENTRATE, unit, attempt))

    if unit.lobs:
        targets = attacks.lob_targets(state, unit)
        return lob if targets else None
    targets = attacks.infantry_targets(state, unit)
    return concentrate if targets and not attacks.why_not_concentrate(unit) else None


def flankers(state: State, unit: Unit) -> list[Place]:
    """The cards that fire on it along a PDF from a direction other than that of its own fire."""
    facing = bearing(unit.at, unit.aim) if unit.aim else None
    origins = (pdf.origin for pdf in state.pdfs if pdf.target == unit.at)
    return sorted({origin for origin in origins if bearing(unit.at, origin) is not facing})


def _shift(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    places = [
        place for place in flankers(state, unit) if state.at(place, US) and can_reach(state, unit, place)
    ]
    return (lambda: shift_fire(state, ENEMY, unit.at, pick_place(referee, unit, places))) if places else None


def _fall_back(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    leaves = at_own_edge(state, unit) and can_leave(state, unit)
    places = open_to(state, unit, (place for place in neighbours(unit.at) if place.row > unit.at.row))

    def danger(place: Place) -> tuple[bool, int]:
        card, cover = state.map[place], best_free_cover(state, unit, place)
        shelter = card.terrain.high + (0 if cover is None else card.covers[cover].type.value)
        return in_us_sight(state, place, card.level), -shelter

    def deed() -> None:
        if unit.kind is Kind.LITTER_TEAM and not unit.pinned:
            shoulder_casualty(referee, unit)
        if leaves:
            depart(referee, unit, Departure.FELL_BACK)
        else:
            go(referee, unit, referee.best(places, danger, Purpose.PLACE, secret=not unit.spotted))

    return deed if leaves or places else None


def _infiltrate(referee: Referee, unit: Unit) -> Deed | None:
    state = referee.state
    places = steps_toward(state, unit, us_places(state))

    def deed() -> None:
        to = pick_place(referee, unit, places)
        able = not (movement.why_not_infiltrate(unit) or movement.why_not_creep(state, unit, to))
        unseen = (
            able and try_for(referee, OrderKind.INFILTRATE, unit, movement.infiltrating(state, unit)).success
        )
        go(referee, unit, to, unseen=unseen)

    return deed if places else None


def breaks_through(state: State, unit: Unit) -> bool:
    return unit.at.row == 1 and state.tactic is Tactic.OVERRUN and can_leave(state, unit)


def leave_to_the_south(referee: Referee, unit: Unit) -> None:
    steps = unit.steps
    depart(referee, unit, Departure.BROKE_THROUGH)
    break_through(referee, steps)


def advances(state: State, unit: Unit) -> list[Place]:
    south = unit.at.toward(Direction.S)
    if south in state.map and not south.staging:
        return open_to(state, unit, [south])
    return steps_toward(state, unit, us_places(state))


def _advance(referee: Referee, unit: Unit) -> Deed | None:
    if breaks_through(referee.state, unit):
        return partial(leave_to_the_south, referee, unit)
    places = advances(referee.state, unit)
    return (lambda: go(referee, unit, pick_place(referee, unit, places))) if places else None


def _to_casualty(referee: Referee, unit: Unit) -> Deed | None:
    places = steps_toward(referee.state, unit, casualty_places(referee.state))
    return (lambda: go(referee, unit, pick_place(referee, unit, places))) if places else None


def _hide(referee: Referee, unit: Unit) -> Deed:
    card, letter = referee.state.map[unit.at], unit.letter or Letter.C

    def deed() -> None:
        depart(referee, unit, Departure.HID)
        if not card.contacts and referee.state.mission.in_grid(card.at):
            card.contacts.append(ContactMarker(letter, face_up=True))
            referee.tell(ContactMarkerPlaced(card.at, letter))

    return deed


PREPARE: dict[EnemyAction, Callable[[Referee, Unit], Deed | None]] = {
    EnemyAction.NOTHING: _nothing,
    EnemyAction.COVER: _take_cover,
    EnemyAction.RALLY: _rally,
    EnemyAction.RECONSTITUTE: _reconstitute,
    EnemyAction.GRENADE: _grenade,
    EnemyAction.ATTACK: _attack,
    EnemyAction.SHIFT: _shift,
    EnemyAction.FALL_BACK: _fall_back,
    EnemyAction.INFILTRATE: _infiltrate,
    EnemyAction.ADVANCE: _advance,
    EnemyAction.TO_CASUALTY: _to_casualty,
    EnemyAction.HIDE: _hide,
}
