"""Orders about command and communication (F-ACT-1, F-ACT-4 to F-ACT-12)."""

from collections.abc import Iterable
from typing import ClassVar

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.board.cover import has_room
from core.fof.board.movement import check_mines
from core.fof.events import Change, ControlMoved, Handling, HqActivated, LineChanged, LoadChanged, UnitChanged
from core.fof.log import RosterLine
from core.fof.orders.order import FIGHTERS, INFANTRY, Command, Order, Taker, named_unit, place_of
from core.fof.orders.rally import lost
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.tables.hq_events import FriendlyEvent
from core.fof.tables.items import LONG_RANGE_RADIOS, Item
from core.fof.tables.orders import OrderKind
from core.fof.tables.phases import Section
from core.fof.tables.terms import US, Control, Experience
from core.fof.tables.units import STAFF, Kind, Rank
from core.fof.units.changes import give_up_step, mixed_experience, offspring
from core.fof.units.loads import give, take
from core.fof.units.unit import Unit
from core.fof.view import Line

_RUNNER_TAGS = ("run1", "run2")
_SUCCESSION = (Kind.XO, Kind.PLATOON_HQ, Kind.OBSERVER, Kind.FIRST_SERGEANT)
_UNDER_THE_CO = (Rank.PLATOON, *STAFF)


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
        hq = offspring(referee.state, donor, line.kind, line.tag)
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


class RunnerOrder(Order):
    takers: ClassVar[tuple[Taker, ...]] = (Taker.WAITING_RUNNER,)
    starred = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit in state.waiting_runners

    def refusal(self, command: Command) -> Refused | None:
        return (
            None
            if command.hq.rank is Rank.COMPANY
            else self.refuse(phrase("Only the company HQ has runners."))
        )


class CreateRunner(RunnerOrder):
    kind = OrderKind.CREATE_RUNNER
    takers = FIGHTERS

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.rank < Rank.COMPANY and unit.kind is not Kind.RUNNER

    def refusal(self, command: Command) -> Refused | None:
        if refusal := super().refusal(command):
            return refusal
        return (
            None
            if self._free_tag(command.state)
            else Refused(phrase("There are two runners already."), "F-COM-5")
        )

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, donor = command
        runner = offspring(state, donor, Kind.RUNNER, self._free_tag(state))
        referee.tell(UnitChanged(donor.who, Change.NEW_RUNNER, (runner.who,)))
        give_up_step(referee, donor)
        send_to_wait(state, runner)

    def _free_tag(self, state: State) -> str:
        return next((tag for tag in _RUNNER_TAGS if not state.tagged(tag)), "")


def send_to_wait(state: State, runner: Unit) -> None:
    state.units.remove(runner)
    rested = Unit(runner.id, runner.tag, Kind.RUNNER, US, runner.at, runner.steps, runner.training)
    state.waiting_runners.append(rested)


class DispatchRunner(RunnerOrder):
    kind = OrderKind.DISPATCH_RUNNER
    stirs = True
    no_target = phrase("There is no platoon HQ or staff to send him to.")

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(units=(unit.tag,)) for unit in command.state.units if unit.rank in _UNDER_THE_CO]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, runner = command
        hq = named_unit(state, target)
        state.waiting_runners.remove(runner)
        state.units = sorted([*state.units, runner], key=lambda unit: unit.id)
        runner.errand, runner.exposed = (hq.id, state.turn), True
        join(referee, runner, hq)


def join(referee: Referee, visitor: Unit, host: Unit) -> None:
    """A runner or the battalion HQ arrives in a unit's area, whatever the stacking (F-MAP-4)."""
    state = referee.state
    visitor.at = host.at
    visitor.cover = (
        host.cover if host.cover is not None and has_room(state, visitor, host.at, host.cover) else None
    )
    referee.tell(UnitChanged(visitor.who, Change.ARRIVED))
    if state.map[host.at].mines:
        check_mines(referee, visitor)


class DismissRunner(RunnerOrder):
    kind = OrderKind.DISMISS_RUNNER
    no_target = phrase("No good-order unit in the company HQ's area is below full strength.")

    def targets(self, command: Command) -> Iterable[Target]:
        state, hq, _ = command
        short = (unit for unit in state.at(hq.at, US) if unit.steps < unit.type.steps)
        return [Target(units=(unit.tag,)) for unit in short if unit.good_order and unit.beside(hq)]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit = named_unit(command.state, target)
        command.state.waiting_runners.remove(command.unit)
        unit.training = mixed_experience([unit.training] * unit.steps + [Experience.LINE])
        unit.steps += 1
        referee.tell(UnitChanged(unit.who, Change.SUPPLEMENTED))


class SwitchNet(Order):
    kind = OrderKind.SWITCH_NET
    while_riding = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return any(radio in unit.load for radio in LONG_RANGE_RADIOS)

    def targets(self, command: Command) -> Iterable[Target]:
        """The target is what the radio becomes."""
        return [Target(item=self._other(radio)) for radio in LONG_RANGE_RADIOS if radio in command.unit.load]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit = command.unit
        assert target.item
        take(unit, self._other(target.item))
        give(unit, target.item)
        referee.tell(LoadChanged(unit.who, unit.at, Handling.RECEIVED, target.item, 1))

    def _other(self, radio: Item) -> Item:
        return Item.FIRE_RADIO if radio is Item.BATTALION_RADIO else Item.BATTALION_RADIO


class RepairLine(Order):
    kind = OrderKind.REPAIR_LINE
    takers = INFANTRY

    def concerns(self, state: State, unit: Unit) -> bool:
        return state.map[unit.at].line is Line.CUT

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        state.map[unit.at].line, unit.exposed = Line.INTACT, True
        referee.tell(LineChanged(unit.at, Line.INTACT))


class ToggleLine(Order):
    """Free: whether a carrier lays phone line as it leaves a card (F-COM-4)."""

    repeatable = True

    def concerns(self, state: State, unit: Unit) -> bool:
        return Item.PHONE_LINE in unit.load and unit.lays_line == (self.kind is OrderKind.KEEP_LINE)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        command.unit.lays_line = not command.unit.lays_line


class KeepLine(ToggleLine):
    kind = OrderKind.KEEP_LINE


class LayLine(ToggleLine):
    kind = OrderKind.LAY_LINE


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
