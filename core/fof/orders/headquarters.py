"""Orders that activate and rebuild HQs, and move the collection point (F-ACT-1, 4, 5 and 12)."""

from collections.abc import Iterable

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.charts.terms import US, Control
from core.fof.charts.units import STAFF, Kind, Rank
from core.fof.events import Change, ControlMoved, HqActivated, UnitChanged
from core.fof.log import RosterLine
from core.fof.orders.order import FIGHTERS, INFANTRY, Command, Order, Taker, place_of
from core.fof.orders.rally import lost
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import give_up_step, offspring
from core.fof.units.unit import Unit

_SUCCESSION = (Kind.XO, Kind.PLATOON_HQ, Kind.OBSERVER, Kind.FIRST_SERGEANT)


class Activate(Order):
    kind = OrderKind.ACTIVATE
    takers = (*FIGHTERS, Taker.VEHICLE)
    while_pinned = True
    while_riding = True
    in_general_initiative = False

    def concerns(self, state: State, unit: Unit) -> bool:
        return Rank.NONE < unit.rank < Rank.BATTALION

    def refusal(self, command: Command) -> Refused | None:
        state, hq, unit = command
        if unit.rank is Rank.COMPANY:
            if hq.rank is not Rank.BATTALION:
                return self.refuse(phrase("Only battalion activates the company HQ."))
            if state.under(FriendlyEvent.RADIO_TROUBLE):
                return Refused(phrase("Radio trouble has cut the link to battalion."), "F-EVT-2")
        elif state.section is not Section.CO_ACTIVATED:
            return Refused(
                phrase("Only the company HQ activates others, when it is itself activated."), "F-3.3.1b"
            )
        if unit.flipped:
            return Refused(phrase("An HQ on its fire-team side cannot be activated."), "F-CMD-4")
        if unit.activated:
            return self.refuse(phrase("It is already activated."))
        if unit.done:
            return Refused(phrase("An HQ rebuilt this turn has its first impulse next turn."), "F-OPEN-6")
        return None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        command.unit.activated = True
        referee.tell(HqActivated(command.unit.who, command.hq.who))


class Rebuild(Order):
    takers = INFANTRY
    starred = True

    def _rebuild(self, referee: Referee, donor: Unit, line: RosterLine) -> None:
        hq = offspring(referee.state, donor, line.type, line.tag)
        hq.platoon, hq.done = line.platoon, True
        referee.tell(UnitChanged(donor.who, Change.NEW_HQ, (hq.who,)))
        give_up_step(referee, donor, hq)


class RebuildPlatoonHq(Rebuild):
    kind = OrderKind.REBUILD_PLATOON_HQ
    no_target = phrase("Its own platoon has not lost its HQ.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return (unit.type.squad or unit.rank in STAFF) and bool(lost(state, Kind.PLATOON_HQ))

    def refusal(self, command: Command) -> Refused | None:
        if command.hq.rank not in (Rank.COMPANY, *STAFF):
            return self.refuse(phrase("Only the company HQ or its staff can rebuild a platoon HQ."))
        return None

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        lines = lost(state, Kind.PLATOON_HQ)
        return [Target(units=(line.tag,)) for line in lines if unit.rank or line.platoon == unit.platoon]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        line = next(line for line in command.state.roster if line.tag == target.units[0])
        self._rebuild(referee, command.unit, line)


class RebuildCoHq(Rebuild):
    kind = OrderKind.REBUILD_CO_HQ

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.kind in _SUCCESSION and bool(lost(state, Kind.CO_HQ))

    def refusal(self, command: Command) -> Refused | None:
        state, hq, unit = command
        if hq.rank not in (Rank.BATTALION, *STAFF):
            return self.refuse(phrase("Only company staff or battalion can rebuild the company HQ."))
        next_in_line = next(kind for kind in _SUCCESSION if state.first(kind))
        if unit.kind is not next_in_line:
            return Refused(
                phrase("Next in line for the company is: {kind}.", kind=next_in_line.label), "F-RAL-4"
            )
        return None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        self._rebuild(referee, command.unit, lost(command.state, Kind.CO_HQ)[0])


class MoveCcp(Order):
    kind = OrderKind.MOVE_CCP
    takers = INFANTRY
    starred = True
    while_riding = True
    no_target = phrase("The company holds no other card.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return Control.CCP in state.controls and unit.rank in (Rank.COMPANY, *STAFF)

    def refusal(self, command: Command) -> Refused | None:
        return (
            None
            if command.hq is command.unit
            else self.refuse(phrase("It does this only in its own impulse."))
        )

    def targets(self, command: Command) -> Iterable[Target]:
        state = command.state
        held = {unit.at for unit in state.side(US) if not unit.at.staging} - {state.controls[Control.CCP]}
        return map(Target, sorted(held))

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        command.state.controls[Control.CCP] = place_of(target)
        referee.tell(ControlMoved(Control.CCP, place_of(target)))
