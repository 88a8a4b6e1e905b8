"""What each type of mission asks for, and how it ends (F-MIS-2 to F-MIS-5)."""

from core.engine.phrase import phrase
from core.fof.charts.awards import Award
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.terms import ENEMY, ROUTE, US, Control, Letter, MissionType, Side
from core.fof.charts.terrain import CoverKind
from core.fof.events import BrokeThrough, ControlReached, Ending, MissionEnded
from core.fof.grid import Place, distance
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit
from core.fof.view import Goal

_SECURED = {
    Control.PRIMARY: Award.PRIMARY,
    Control.SECONDARY: Award.SECONDARY,
    Control.ATTACK: Award.ATTACK_POSITION,
}
STRONGPOINT = "cover"
_STRONGPOINTS = {
    CoverKind.BUNKER: Award.BUNKER,
    CoverKind.DEEP_BUNKER: Award.BUNKER,
    CoverKind.PILLBOX: Award.PILLBOX,
}


def cleared(state: State, place: Place) -> bool:
    return not state.map[place].contacts and not state.at(place, ENEMY)


def secured(state: State, place: Place) -> bool:
    return bool(state.at(place, US)) and cleared(state, place)


def route(state: State) -> list[Control]:
    return [control for control in ROUTE if control in state.controls]


def next_route_point(state: State) -> Control | None:
    return next(iter(route(state)[state.route_reached :]), None)


def patrol(state: State) -> list[Unit]:
    return [unit for unit in state.units if unit.on_patrol]


def objective_reached(state: State) -> bool:
    return state.objective_reached or any(unit.reached_objective for unit in state.units)


def goals(state: State) -> list[Goal]:
    """As the players can tell: any unspotted enemy might be a threat to the line."""
    victory = state.mission.victory
    if state.mission.type is MissionType.OFFENSIVE:
        return [
            Goal(
                phrase("Secure {card}: {control}", card=str(state.controls[control]), control=control.label),
                secured(state, state.controls[control]),
            )
            for control in victory.secure
        ] + [
            Goal(phrase("Clear row {row}", row=row), all(cleared(state, at) for at in state.mission.row(row)))
            for row in victory.clear_rows
        ]
    if state.mission.type is MissionType.DEFENSIVE:
        return [
            Goal(
                phrase("Let fewer than {steps} enemy steps break through", steps=victory.breakthrough),
                state.broken_through < victory.breakthrough,
            ),
            Goal(
                phrase("End with no unpinned, armed enemy behind the main line"),
                not any(_fighting(enemy) or not enemy.spotted for enemy in _behind_the_line(state)),
            ),
        ]
    reached = [index < state.route_reached for index in range(len(route(state)))]
    reached.append(state.patrol_home or objective_reached(state))
    return [
        Goal(phrase("Reach {card}: {control}", card=str(state.controls[control]), control=control.label), met)
        for control, met in zip([*route(state), Control.PRIMARY], reached, strict=True)
    ] + [Goal(phrase("Then bring any unit of the patrol back over the main line"), state.patrol_home)]


def _behind_the_line(state: State) -> list[Unit]:
    return [enemy for enemy in state.side(ENEMY) if enemy.at.row <= state.mission.map.line_row]


def _fighting(enemy: Unit) -> bool:
    return enemy.armed and not enemy.pinned


def note_progress(referee: Referee, unit: Unit, origin: Place) -> None:
    """A US unit has changed card: that may do the task of Press on, or take the patrol a stage further."""
    _press_on(referee, unit)
    if unit.on_patrol:
        _advance_patrol(referee, unit, origin)


def _press_on(referee: Referee, unit: Unit) -> None:
    state = referee.state
    event = state.under(FriendlyEvent.PRESS_ON) or state.under(FriendlyEvent.PROBE)
    if event is None or event.task_done:
        return
    if event.kind is FriendlyEvent.PROBE:
        event.task_done = unit.at.row > event.lead_row and bool(state.map[unit.at].contacts)
    elif state.mission.type is not MissionType.PATROL:
        event.task_done = unit.at.row > event.lead_row
    elif unit.on_patrol and (point := next_route_point(state)):
        event.task_done = distance(unit.at, state.controls[point]) < event.distance
    if event.task_done:
        referee.award(Award.TASK)


def _advance_patrol(referee: Referee, unit: Unit, origin: Place) -> None:
    """F-MIS-4."""
    state = referee.state
    state.objective_reached = objective_reached(state)
    point = next_route_point(state)
    if point and unit.at == state.controls[point]:
        state.route_reached += 1
        referee.tell(ControlReached(point, unit.at))
        referee.award(Award.ROUTE_POINT)
    if unit.at == state.controls[Control.PRIMARY] and not state.objective_reached:
        state.objective_reached = True
        referee.tell(ControlReached(Control.PRIMARY, unit.at))
    homeward = origin.row > state.mission.map.line_row >= unit.at.row
    state.patrol_home |= homeward and state.objective_reached and point is None


def break_through(referee: Referee, steps: int) -> None:
    referee.state.broken_through += steps
    referee.tell(BrokeThrough(steps, referee.state.broken_through))


def score(state: State) -> int:
    return sum(line.points for line in state.awards)


def may_end_early(state: State) -> bool:
    """An offensive that is won with turns to spare (F-MIS-5)."""
    return state.turn < state.mission.turns and _verdict(state) == (US, Ending.OBJECTIVES_TAKEN)


def check_for_the_end(referee: Referee) -> None:
    if verdict := _verdict(referee.state):
        winner, ending = verdict
        _score_cards(referee, winner)
        referee.state.winner = winner
        referee.tell(MissionEnded(winner, ending, score(referee.state)))


def _verdict(state: State) -> tuple[Side, Ending] | None:
    mission = state.mission
    if mission.type is MissionType.OFFENSIVE and all(goal.met for goal in goals(state)):
        return US, Ending.OBJECTIVES_TAKEN
    if state.patrol_home:
        return US, Ending.PATROL_HOME
    force = patrol(state) if mission.type is MissionType.PATROL else state.side(US)
    if not any(unit.fights and unit.steps for unit in force):
        return ENEMY, Ending.NOBODY_LEFT
    if mission.type is MissionType.DEFENSIVE and state.broken_through >= mission.victory.breakthrough:
        return ENEMY, Ending.LINE_BROKEN
    if state.turn < mission.turns:
        return None
    if mission.type is not MissionType.DEFENSIVE:
        return ENEMY, Ending.OUT_OF_TIME
    if any(map(_fighting, _behind_the_line(state))):
        return ENEMY, Ending.ENEMY_IN_THE_LINE
    return US, Ending.LINE_HELD


def _score_cards(referee: Referee, winner: Side) -> None:
    state = referee.state
    mission_type = state.mission.type
    if mission_type is MissionType.DEFENSIVE:
        referee.award(Award.DEFENCE, winner is US)
        return
    if mission_type is MissionType.PATROL:
        if cleared(state, objective := state.controls[Control.PRIMARY]):
            _award_once(referee, Award.PATROL_OBJECTIVE, f"objective {objective}")
        referee.award(Award.PATROL, winner is US)
        return
    special = {
        state.controls[control]: award for control, award in _SECURED.items() if control in state.controls
    }
    for card in state.cards:
        if not state.mission.in_grid(card.at) or not cleared(state, card.at):
            continue
        if card.at in special:
            if secured(state, card.at):
                _award_once(referee, special[card.at], str(card.at))
        elif card.began_with:
            _award_once(
                referee, Award.CLEARED_A if card.began_with is Letter.A else Award.CLEARED, str(card.at)
            )
        for index, cover in enumerate(card.covers):
            if cover.kind in _STRONGPOINTS:
                _award_once(referee, _STRONGPOINTS[cover.kind], f"{STRONGPOINT} {card.at} {index}")


def _award_once(referee: Referee, award: Award, what: str) -> None:
    """Over all the attempts or patrols of a mission (F-CAM-1, F-CAM-10)."""
    scored = referee.state.campaign.scored if referee.state.campaign else []
    if what not in scored:
        scored.append(what)
        referee.award(award)
