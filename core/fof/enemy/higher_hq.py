"""The enemy's higher-HQ events (F-EVT-3)."""

from core.fof.board.card import ContactMarker
from core.fof.charts.hierarchies import EnemyAction
from core.fof.charts.hq_events import COUNTERATTACK_TURNS, EnemyEvent
from core.fof.charts.items import Item
from core.fof.charts.terms import ENEMY, US, Letter
from core.fof.charts.units import Kind
from core.fof.enemy import actions
from core.fof.events import CasualtiesRemoved, ContactMarkerPlaced, Departure, Purpose, TacticChanged
from core.fof.grid import Direction, neighbours
from core.fof.mission import Counterattack
from core.fof.referee import Referee
from core.fof.units.changes import depart
from core.fof.units.loads import casualties_on, lift

_DISPLACED = {
    EnemyEvent.DISPLACE_MORTARS: (Kind.ENEMY_MORTAR, Kind.ENEMY_MORTAR_SECTION),
    EnemyEvent.DISPLACE_LEADERS: (Kind.LEADER,),
    EnemyEvent.DISPLACE_HEAVY_MGS: (Kind.ENEMY_HEAVY_MG,),
}


def apply_enemy_event(referee: Referee, event: EnemyEvent) -> None:
    if event in _DISPLACED:
        for unit in referee.state.side(ENEMY):
            if unit.kind in _DISPLACED[event] and not referee.state.at(unit.at, US):
                depart(referee, unit, Departure.FELL_BACK)
    elif event in _EFFECTS:
        _EFFECTS[event](referee)


def _evacuation(referee: Referee) -> None:
    state = referee.state
    for card in state.cards:
        if state.at(card.at, US):
            continue
        for lying in casualties_on(card, Item.ENEMY_CASUALTY):
            state.ledger[ENEMY].left += lying.number
            referee.tell(
                CasualtiesRemoved(card.at, ENEMY, lying.number, captured=False), secret=not lying.known
            )
            lift(card, lying, lying.number)
        for bearer in state.at(card.at, ENEMY):
            state.ledger[ENEMY].left += bearer.load.pop(Item.ENEMY_CASUALTY, 0)


def _rally(referee: Referee) -> None:
    """A unit that this rallies skips its check (F-OPEN-3)."""
    for unit in referee.state.side(ENEMY):
        if deed := actions.PREPARE[EnemyAction.RALLY](referee, unit):
            unit.done = True
            deed()


def _withdrawal(referee: Referee) -> None:
    state = referee.state
    for unit in state.side(ENEMY):
        if unit.pinned or not actions.can_leave(state, unit):
            continue
        north = unit.at.toward(Direction.N)
        if actions.at_own_edge(state, unit):
            depart(referee, unit, Departure.FELL_BACK)
        elif actions.open_to(state, unit, [north]):
            unit.done = True
            actions.go(referee, unit, north)


def _counterattack(referee: Referee) -> None:
    state = referee.state
    marked = {card.at for card in state.cards if card.contacts}
    for place in actions.us_places(state):
        if state.mission.enemy.counterattack is Counterattack.EVERYWHERE:
            letter = referee.pick(list(Letter), Purpose.LETTER, secret=True)
            state.map[place].contacts.append(ContactMarker(letter, face_up=False))
            referee.tell(ContactMarkerPlaced(place, None))
        elif place.row == state.mission.map.rows or marked.intersection(neighbours(place)):
            state.map[place].contacts.append(ContactMarker(Letter.A, face_up=True))
            referee.tell(ContactMarkerPlaced(place, Letter.A))
    state.counterattack_until = state.turn + COUNTERATTACK_TURNS
    referee.tell(TacticChanged(state.tactic))


def _shifting_lines(referee: Referee) -> None:
    """F-MIS-7."""
    state = referee.state
    for place in state.mission.row(state.mission.map.rows):
        for marker in state.map[place].contacts:
            marker.letter, marker.face_up = referee.pick(list(Letter), Purpose.LETTER, secret=True), False
            referee.tell(ContactMarkerPlaced(place, None))


_EFFECTS = {
    EnemyEvent.SHIFTING_LINES: _shifting_lines,
    EnemyEvent.EVACUATION: _evacuation,
    EnemyEvent.RALLY: _rally,
    EnemyEvent.WITHDRAWAL: _withdrawal,
    EnemyEvent.COUNTERATTACK: _counterattack,
}
