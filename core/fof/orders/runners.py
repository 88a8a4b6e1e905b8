"""Orders about runners (F-ACT-6 to F-ACT-8)."""

from collections.abc import Iterable
from typing import ClassVar

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.board.cover import has_room
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US, Experience, mixed_experience
from core.fof.charts.units import STAFF, Kind, Rank
from core.fof.command.messengers import join, send_to_wait
from core.fof.events import Change, UnitChanged
from core.fof.orders.catches import mines_on
from core.fof.orders.order import FIGHTERS, Command, Order, Taker, named_unit
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import give_up_step, offspring
from core.fof.units.unit import Unit

_RUNNER_TAGS = ("run1", "run2")


_UNDER_THE_CO = (Rank.PLATOON, *STAFF)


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
        send_to_wait(referee, runner)

    def _free_tag(self, state: State) -> str:
        return next((tag for tag in _RUNNER_TAGS if not state.tagged(tag)), "")


class DispatchRunner(RunnerOrder):
    kind = OrderKind.DISPATCH_RUNNER
    stirs = True
    no_target = phrase("There is no platoon HQ or staff to send him to.")

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(units=(unit.tag,)) for unit in command.state.units if unit.rank in _UNDER_THE_CO]

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        return mines_on(command.state, named_unit(command.state, target).at)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, runner = command
        hq = named_unit(state, target)
        state.waiting_runners.remove(runner)
        state.units = sorted([*state.units, runner], key=lambda unit: unit.id)
        runner.errand, runner.exposed = (hq.id, state.turn), True
        join(referee, runner, hq)


class DismissRunner(RunnerOrder):
    kind = OrderKind.DISMISS_RUNNER
    no_target = phrase("No good-order unit in the company HQ's area is below full strength.")

    def targets(self, command: Command) -> Iterable[Target]:
        state, hq, _ = command
        short = (unit for unit in state.at(hq.at, US) if unit.steps < unit.type.steps)
        return [Target(units=(unit.tag,)) for unit in short if unit.good_order and unit.beside(hq)]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, hq, runner = command
        if hq.cover is not None and not has_room(state, runner, hq.at, hq.cover):
            return Refused(phrase("That cover is full, or the enemy holds it."), "F-TER-4")
        return None

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit = named_unit(command.state, target)
        command.state.waiting_runners.remove(command.unit)
        unit.training = mixed_experience([unit.training] * unit.steps + [Experience.LINE])
        unit.steps += 1
        referee.tell(UnitChanged(unit.who, Change.SUPPLEMENTED))
