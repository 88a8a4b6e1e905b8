"""3.2 and 3.4 Enemy Activity Phase: before the command phase in a defence, and after it otherwise."""

from core.fof.board.contacts import place_contacts
from core.fof.charts.terms import ENEMY
from core.fof.charts.units import Kind
from core.fof.enemy.checks import check
from core.fof.enemy.higher_hq import apply_enemy_event
from core.fof.events import EnemyEventChecked, Purpose
from core.fof.fire.basic import stop_idle_enemy_fire
from core.fof.log import EventLine
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.sequence.friendly_higher_hq_event import draw_event
from core.fof.units.unit import Unit


def enemy_higher_hq_event(referee: Referee) -> None:
    """F-3.2.1, F-3.4.1."""
    state = referee.state
    if state.turn == 1:
        return
    event, cards = draw_event(referee, state.mission.events.enemy_in(state.turn))
    referee.tell(EnemyEventChecked(event, cards=cards))
    if event:
        state.event_log.append(EventLine(state.turn, enemy=event))
        apply_enemy_event(referee, event)
        refresh(referee)


def defensive_enemy_activity_checks(referee: Referee) -> None:
    """F-3.2.2."""
    for wanted in referee.state.mission.contacts:
        if referee.state.turn in wanted.turns:
            place_contacts(referee, wanted)
    enemy_activity_checks(referee)


def enemy_activity_checks(referee: Referee) -> None:
    """F-3.4.2. Vehicles have no check (F-VEH-8)."""
    state = referee.state
    stop_idle_enemy_fire(state)
    refresh(referee)
    for place in referee.shuffled(sorted({unit.at for unit in state.side(ENEMY)}), Purpose.ORDER):
        for unit in sorted(state.at(place, ENEMY), key=_precedence):
            if not unit.done and not unit.vehicle and unit in state.units:
                check(referee, unit)
                refresh(referee)


def _precedence(unit: Unit) -> int:
    """Pinned units and teams, then good-order units, then leaders."""
    return 0 if not unit.good_order else 2 if unit.kind is Kind.LEADER else 1
