"""Rally and reconstitution, for both sides (F-RAL-1 to F-RAL-3)."""

from core.fof.attempts import Attempt, plan
from core.fof.charts.action_deck import Mark
from core.fof.charts.terms import Experience, mixed_experience
from core.fof.charts.units import FIGHTING_TEAMS, Kind, UnitType
from core.fof.events import Change, UnitChanged, Unpinned
from core.fof.fire.markers import inherit_markers
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import offspring, remove, turn_into
from core.fof.units.unit import Unit

NEXT_GRADE = {
    Kind.PARALYZED_TEAM: Kind.LITTER_TEAM,
    Kind.LITTER_TEAM: Kind.FIRE_TEAM,
    Kind.FIRE_TEAM: Kind.ASSAULT_TEAM,
    Kind.MG_FIRE_TEAM: Kind.ASSAULT_TEAM,
}
FULL_SQUAD = 3


def rallying(state: State, unit: Unit, experience: Experience) -> Attempt | None:
    """There is no draw on a card that is not under VOF."""
    return plan(state, unit, Mark.RALLY, experience=experience) if state.map[unit.at].under_vof else None


def unpin(referee: Referee, unit: Unit) -> None:
    unit.pinned = False
    referee.tell(Unpinned(unit.who), unit)


def improve(referee: Referee, unit: Unit) -> None:
    before = unit.who
    turn_into(unit, NEXT_GRADE[unit.kind])
    referee.tell(UnitChanged(before, Change.IMPROVED, (unit.who,)), unit)


def restore(referee: Referee, unit: Unit) -> None:
    unit.flipped = False
    referee.tell(UnitChanged(unit.who, Change.RESTORED), unit)


def flip(referee: Referee, unit: Unit) -> None:
    """An HQ that is flipped loses its activation (F-OPEN-7)."""
    unit.flipped, unit.activated = True, False
    referee.tell(UnitChanged(unit.who, Change.FLIPPED), unit)


def fit_teams_beside(state: State, unit: Unit) -> list[Unit]:
    """The other unpinned generic Fire and Assault Teams of its side in its area."""
    return [
        team
        for team in state.at(unit.at, unit.side)
        if team.kind in FIGHTING_TEAMS
        and team is not unit
        and (team.cover, team.aboard, team.pinned) == (unit.cover, unit.aboard, False)
    ]


def absorb(referee: Referee, squad: Unit, teams: list[Unit]) -> None:
    """The squad already counts their steps. It takes on all that has befallen them this turn."""
    impulse = referee.state.impulse
    for team in teams:
        if impulse and team.id in impulse.moved:
            impulse.moved.append(squad.id)
        inherit_markers(referee.state, team, squad)
        squad.exposed |= team.exposed
        squad.mined |= team.mined
        remove(referee, team, squad)


def reconstitute(referee: Referee, teams: list[Unit], kind: UnitType, tag: str = "") -> Unit:
    squad = offspring(referee.state, teams[0], kind, tag)
    squad.steps = len(teams)
    squad.training = mixed_experience([team.experience for team in teams])
    referee.tell(UnitChanged(teams[0].who, Change.RECONSTITUTED, (squad.who,)), squad)
    absorb(referee, squad, teams)
    return squad
