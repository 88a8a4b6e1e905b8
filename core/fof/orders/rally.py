"""Orders to rally, split and join units (F-ACT-21 to F-ACT-27)."""

from collections.abc import Iterable
from itertools import combinations

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome, plan
from core.fof.charts.action_deck import Mark
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import mixed_experience
from core.fof.charts.units import FIGHTING_TEAMS, Kind
from core.fof.events import Change, UnitChanged
from core.fof.log import RosterLine
from core.fof.orders.order import INFANTRY, ON_FOOT, Command, Order, Taker, named_unit
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units import rally
from core.fof.units.changes import give_up_step, offspring, turn_into
from core.fof.units.loads import needs_ammo_for_front
from core.fof.units.unit import Unit


def lost(state: State, kind: Kind) -> list[RosterLine]:
    """The units of that kind that have left play."""
    in_play = {unit.tag for unit in state.units}
    return [line for line in state.roster if line.kind is kind and line.tag not in in_play]


class RallyOrder(Order):
    takers = ON_FOOT
    while_riding = True

    def attempt(self, command: Command, target: Target) -> Attempt | None:
        return rally.rallying(command.state, command.unit, command.hq.experience)


class Unpin(RallyOrder):
    kind = OrderKind.UNPIN
    takers = (*ON_FOOT, Taker.VEHICLE)
    while_pinned = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.pinned

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        if outcome.success:
            rally.unpin(referee, command.unit)


class Improve(RallyOrder):
    kind = OrderKind.IMPROVE

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.kind in rally.NEXT_GRADE

    def repeat_key(self, unit: Unit) -> str:
        """Each grade is a separate action (F-RAL-2)."""
        return f"{self.kind} {unit.kind}"

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        if outcome.success:
            rally.improve(referee, command.unit)


class Restore(RallyOrder):
    kind = OrderKind.RESTORE

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.flipped

    def refusal(self, command: Command) -> Refused | None:
        if needs_ammo_for_front(command.unit):
            return Refused(phrase("It stays a Fire Team until it picks up ammunition."), "F-UNIT-8")
        return None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        if outcome.success:
            rally.restore(referee, command.unit)


class StepDown(Order):
    kind = OrderKind.STEP_DOWN

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.kind is Kind.ASSAULT_TEAM or (unit.type.fire_team is not None and not unit.flipped)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit = command.unit
        if unit.kind is Kind.ASSAULT_TEAM:
            before = unit.who
            turn_into(unit, Kind.FIRE_TEAM)
            referee.tell(UnitChanged(before, Change.FLIPPED, (unit.who,)))
        else:
            rally.flip(referee, unit)


class SquadOrder(Order):
    takers = INFANTRY

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.type.squad


class Detach(SquadOrder):
    kind = OrderKind.DETACH

    def refusal(self, command: Command) -> Refused | None:
        if command.unit.steps < rally.FULL_SQUAD:
            return self.refuse(phrase("Only a squad of three steps can detach a team."))
        return None

    def targets(self, command: Command) -> Iterable[Target]:
        return Target(team=Kind.FIRE_TEAM), Target(team=Kind.ASSAULT_TEAM)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        assert target.team
        team = offspring(command.state, command.unit, target.team)
        referee.tell(UnitChanged(command.unit.who, Change.DETACHED, (team.who,)))
        give_up_step(referee, command.unit)


class Supplement(SquadOrder):
    kind = OrderKind.SUPPLEMENT
    no_target = phrase("No unpinned Fire or Assault Team is in its area.")

    def refusal(self, command: Command) -> Refused | None:
        return (
            self.refuse(phrase("It is at full strength."))
            if command.unit.steps >= command.unit.type.steps
            else None
        )

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(units=(team.tag,)) for team in rally.fit_teams_beside(command.state, command.unit)]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        squad, team = command.unit, named_unit(command.state, target)
        squad.training = mixed_experience([squad.training] * squad.steps + [team.experience])
        squad.steps += 1
        referee.tell(UnitChanged(squad.who, Change.SUPPLEMENTED))
        rally.absorb(referee, squad, [team])


class Reconstitute(Order):
    kind = OrderKind.RECONSTITUTE
    starred = True
    no_target = phrase("No other unpinned Fire or Assault Team is in its area.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.kind in FIGHTING_TEAMS

    def refusal(self, command: Command) -> Refused | None:
        return (
            None if lost(command.state, Kind.SQUAD) else Refused(phrase("No squad has left play."), "F-RAL-3")
        )

    def targets(self, command: Command) -> Iterable[Target]:
        tags = [team.tag for team in rally.fit_teams_beside(command.state, command.unit)]
        return [Target(units=others) for size in (2, 1) for others in combinations(tags, size)]

    def attempt(self, command: Command, target: Target) -> Attempt:
        return plan(command.state, command.unit, Mark.RALLY, experience=command.hq.experience)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, hq, unit = command
        if outcome.success:
            teams = [unit, *(named_unit(state, target, index) for index in range(len(target.units)))]
            line = min(lost(state, Kind.SQUAD), key=lambda line: line.platoon != (hq.platoon or unit.platoon))
            rally.reconstitute(referee, teams[: line.type.steps], line.type, line.tag).platoon = line.platoon
