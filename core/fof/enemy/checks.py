"""One enemy unit's activity check (F-AI-1)."""

from core.fof.attempts import leader_of
from core.fof.board.cover import cover_beside
from core.fof.board.movement import move, why_stuck
from core.fof.board.sight import sees
from core.fof.charts.hierarchies import SPECIAL, EnemyAction, Situation, look_up
from core.fof.charts.items import Item
from core.fof.charts.readings import Drawn
from core.fof.charts.terms import ENEMY, US, VOF_VALUES, Vof
from core.fof.charts.units import Kind
from core.fof.enemy import actions
from core.fof.enemy.special import Decided, slip_away, special_action
from core.fof.events import Departure, EnemyActed, Purpose
from core.fof.fire.attacks import lob_targets
from core.fof.fire.basic import fire_given
from core.fof.fire.ncm import fire_on
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import depart
from core.fof.units.unit import Unit


def situation(state: State, unit: Unit) -> Situation:
    row, fire = unit.type, fire_on(state, unit)
    casualties = actions.casualty_places(state) if unit.kind is Kind.LITTER_TEAM else []
    return Situation(
        team=unit.kind if row.team else None,
        pinned=unit.pinned,
        fire_team_side=unit.flipped,
        is_leader=unit.kind is Kind.LEADER,
        with_leader=leader_of(state, unit) is not None,
        close=bool(state.at(unit.at, US)),
        in_open=unit.cover is None,
        could_form_squad=actions.squad_from(state, unit) is not None,
        casualty_here=unit.at in casualties or Item.ENEMY_CASUALTY in unit.load,
        casualty_in_sight=any(sees(state, unit, place) for place in casualties),
        heavy=row.tripod or row.grenades or row.vof is Vof.HEAVY,
        out_of_ammo=unit.out_of_ammo,
        under_fire=bool(fire),
        sees_us=any(sees(state, unit, place) for place in actions.us_places(state)),
        firing=bool(unit.lands),
        firing_at_us=unit.firing_at is not None and bool(state.at(unit.firing_at, US)),
        can_lob=bool(lob_targets(state, unit)),
        flanked=bool(actions.flankers(state, unit)),
        stronger=all(VOF_VALUES[fire_given(unit)] < each.value for each in fire),
    )


def check(referee: Referee, unit: Unit) -> None:
    state = referee.state
    unit.done = True
    slip_away(referee, unit)
    leader = leader_of(state, unit)
    if decided := special_action(referee, unit):
        referee.tell(EnemyActed(unit.who, SPECIAL, decided[0]), unit)
    else:
        decided = _by_hierarchy(referee, unit)
    action, deed = decided
    deed()
    if leader and [other for other in state.at(leader.at, ENEMY) if other.beside(leader)] == [leader]:
        _follow(referee, leader, unit, action)
    slip_away(referee, unit)


def _by_hierarchy(referee: Referee, unit: Unit) -> Decided:
    row, cell = look_up(situation(referee.state, unit), referee.state.tactic)
    drawn: tuple[Drawn, ...] = ()
    impossible: list[EnemyAction] = []
    decided: Decided = EnemyAction.NOTHING, lambda: None
    for action, cards in referee.redraws(cell, Purpose.ACTIVITY):
        drawn += cards
        if deed := actions.PREPARE[action](referee, unit):
            decided = action, deed
            break
        impossible.append(action)
    referee.tell(EnemyActed(unit.who, row.id, decided[0], tuple(impossible), cards=drawn), unit)
    return decided


def _follow(referee: Referee, leader: Unit, unit: Unit, action: EnemyAction) -> None:
    """A leader goes along when the last other unit in his area moves (F-AI-2)."""
    state = referee.state
    if unit not in state.units:
        if action is EnemyAction.FALL_BACK and actions.can_leave(state, leader):
            depart(referee, leader, Departure.FELL_BACK)
        elif action is EnemyAction.ADVANCE and actions.breaks_through(state, leader):
            actions.leave_to_the_south(referee, leader)
    elif (not why_stuck(leader)) if unit.at == leader.at else actions.open_to(state, leader, [unit.at]):
        leader.done = True
        move(referee, leader, unit.at, cover_beside(state, leader, unit), unseen=not unit.exposed)
