"""3.5 Mutual Capture and Retreat Phase (F-3.5, F-CAP-1 to F-CAP-4)."""

from collections.abc import Mapping, Sequence

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.fof.board.movement import shift, why_overstacked, why_stuck
from core.fof.board.spotting import spot
from core.fof.campaign.losses import note_captured, note_guard
from core.fof.charts.awards import Award
from core.fof.charts.items import Item
from core.fof.charts.terms import ENEMY, US, MissionType, Side
from core.fof.charts.units import Kind
from core.fof.enemy.actions import at_own_edge
from core.fof.events import Captured, CasualtiesRemoved, Departure, Purpose
from core.fof.fire.markers import leave_markers
from core.fof.grid import Place, neighbours
from core.fof.previews import Choice, Question
from core.fof.questions import Asker, Options
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.seats import COMMANDER
from core.fof.standing_orders import ASK, GUARDS, setting
from core.fof.state import State
from core.fof.steps import Capture, ChooseGuard, Retreats
from core.fof.units.changes import depart, give_up_step, remove
from core.fof.units.hits import add_casualties, damage_radios
from core.fof.units.loads import casualties_on, lift, shoulder_casualty
from core.fof.units.unit import Unit


def capture_and_retreat(referee: Referee) -> None:
    places = sorted({unit.at for unit in referee.state.units if not unit.fights})
    referee.then(*map(Capture, places), Retreats())


def _captors(state: State, place: Place) -> list[Unit]:
    """The armed infantry of one side, if the other has nothing there but Paralyzed and Litter Teams."""
    for side in Side:
        teams = state.at(place, side)
        if teams and not any(team.fights for team in teams):
            return [unit for unit in state.at(place, side.other) if unit.armed and not unit.vehicle]
    return []


def _takes_prisoners(state: State, side: Side) -> bool:
    return (state.mission.us if side is US else state.mission.enemy).takes_prisoners


def capture(referee: Referee, step: Capture) -> None:
    state = referee.state
    captors = _captors(state, step.at)
    if not captors:
        return
    side = captors[0].side
    if side is US:
        spot(referee, step.at)
    if not _takes_prisoners(state, side):
        _take_them(referee, step.at, side, None)
    elif side is US and len(captors) > 1:
        referee.then(ChooseGuard(step.at))
    else:
        guard = referee.best(captors, lambda unit: unit.steps, Purpose.COUNTER, secret=not captors[0].spotted)
        _take_them(referee, step.at, side, guard)


def _take_them(referee: Referee, place: Place, side: Side, guard: Unit | None) -> None:
    state = referee.state
    teams = state.at(place, side.other)
    known_guard = guard.who if guard and guard.spotted else None
    referee.tell(Captured(place, tuple(team.who for team in teams), guard is not None, known_guard))
    for team in teams:
        if guard is None:
            add_casualties(referee, team, team.steps)
            damage_radios(referee, team)
        leave_markers(referee, team)
        remove(referee, team)
    if guard:
        state.ledger[side.other].left += len(teams)
        state.ledger[side].left += 1
        give_up_step(referee, guard)
        if side is US:
            state.losses.enemy_prisoners += len(teams)
            state.losses.us_guards += 1
            note_guard(state, guard)
            referee.award(Award.PRISONER, len(teams))
        else:
            state.losses.us_captured += len(teams)
            for team in teams:
                note_captured(state, team)
    refresh(referee)


class Guard(Asker[ChooseGuard]):
    def question(self, step: ChooseGuard) -> Question:
        return Question.GUARD

    def prompt(self, state: State, step: ChooseGuard) -> Phrase:
        return phrase(
            "We have prisoners on {card}. Which unit gives a step to guard them?", card=str(step.at)
        )

    def options(self, state: State, step: ChooseGuard) -> Options:
        """The easiest to spare comes first: a team, then a full squad, and an HQ last."""
        captors = sorted(
            _captors(state, step.at),
            key=lambda unit: (unit.rank, not unit.type.team, not unit.type.squad, -unit.steps),
        )
        seats = {unit.seat for unit in captors}
        return {
            seats.pop() if len(seats) == 1 else COMMANDER: [
                Option(
                    Action("choose", (unit.tag,)),
                    commits=True,
                    preview=Choice(phrase("{unit} gives the guard", unit=unit.tag), unit.tag, unit.at),
                )
                for unit in captors
            ]
        }

    def answer(self, referee: Referee, step: ChooseGuard, seat: str, action: Action) -> None:
        _take_them(referee, step.at, US, referee.state.tagged(action.args[0]))

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        return None if setting(GUARDS, orders) == ASK else options[0].action


def retreats(referee: Referee) -> None:
    state = referee.state
    for kind in (Kind.PARALYZED_TEAM, Kind.LITTER_TEAM):
        for team in [unit for unit in state.units if unit.kind is kind]:
            if not team.pinned and not why_stuck(team) and state.map[team.at].under_vof:
                _retreat(referee, team)
                refresh(referee)
    _capture_casualties(referee)


def _retreat(referee: Referee, team: Unit) -> None:
    state = referee.state
    row = team.at.row + (1 if team.side is ENEMY else -1)
    behind = [place for place in neighbours(team.at) if place.row == row and place in state.map]
    places = [
        place
        for place in behind
        if (team.side is ENEMY or place.staging or state.mission.in_grid(place))
        and not why_overstacked(state, [team], place)
    ]
    leaves = team.side is ENEMY and at_own_edge(state, team)
    if team.kind is Kind.LITTER_TEAM and (leaves or places):
        shoulder_casualty(referee, team)

    def danger(place: Place) -> tuple[bool, bool, int]:
        card = state.map[place]
        return bool(state.at(place, team.side.other)), card.under_vof, -card.terrain.high

    if leaves:
        depart(referee, team, Departure.FELL_BACK)
    elif places:
        to = referee.best(places, danger, Purpose.PLACE, secret=not team.spotted)
        shift(referee, team, to, None, exposes=True, retreat=True)


def _capture_casualties(referee: Referee) -> None:
    state = referee.state
    mission = state.mission
    for card in state.cards:
        lying = casualties_on(card, Item.ENEMY_CASUALTY)
        if not lying or card.contacts or state.at(card.at, ENEMY):
            continue
        ahead = mission.type is not MissionType.OFFENSIVE and card.at.row > mission.map.line_row
        if ahead and not state.at(card.at, US):
            continue
        number = sum(each.number for each in lying)
        for each in lying:
            lift(card, each, each.number)
        state.ledger[ENEMY].left += number
        state.losses.enemy_casualties_captured += number
        referee.tell(CasualtiesRemoved(card.at, ENEMY, number, captured=True))
        referee.award(Award.ENEMY_CASUALTY, number)
