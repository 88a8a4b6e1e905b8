"""Orders for a whole platoon: its HQ, and every eligible unit on its card (F-ACT-14, 16, 29 and 30)."""

from collections.abc import Iterable
from typing import ClassVar

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.board.movement import why_overstacked
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US
from core.fof.charts.units import Kind
from core.fof.command.communication import why_out_of_touch
from core.fof.orders.attack import Concentrate, Grenade
from core.fof.orders.catches import catches_of_a_move
from core.fof.orders.eligibility import why_unfit
from core.fof.orders.movement import Infiltrate, Move
from core.fof.orders.order import INFANTRY, Command, Order, place_of
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit


class PlatoonOrder(Order):
    """Each member is given the order `each`, and draws for itself."""

    each: ClassVar[Order]
    takers = INFANTRY
    in_general_initiative = False
    no_target = phrase("No unit of the platoon that is in touch on its card can do that.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.kind is Kind.PLATOON_HQ

    def refusal(self, command: Command) -> Refused | None:
        if command.hq is not command.unit:
            return self.refuse(phrase("A platoon HQ gives this order in its own impulse."))
        return None

    def targets(self, command: Command) -> Iterable[Target]:
        offered = (target for member in self._able(command) for target in self.each.targets(member))
        return dict.fromkeys(target for target in offered if target.item is None)

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        if self.members(command, target):
            return None
        refusals = (self.each.target_refusal(member, target) for member in self._able(command))
        return next(filter(None, refusals), None) or self.refuse(self.no_target)

    def members(self, command: Command, target: Target) -> list[Command]:
        """None if it would be the HQ alone, which can do the same for one command."""
        able = [member for member in self._able(command) if not self.each.target_refusal(member, target)]
        return able if any(member.unit is not command.hq for member in able) else []

    def _able(self, command: Command) -> list[Command]:
        """The HQ goes last, so that it can still exhort the others by voice."""
        state, hq, _ = command
        impulse, each = state.impulse, self.each
        assert impulse
        able = [
            Command(state, hq, unit)
            for unit in state.at(hq.at, US)
            if unit.platoon == hq.platoon
            and unit.id not in impulse.left_out
            and (unit.good_order or not each.changes_card)
            and each.concerns(state, unit)
            and not (why_unfit(state, impulse, each, unit) or why_out_of_touch(state, hq, unit))
        ]
        return sorted((member for member in able if not each.refusal(member)), key=lambda m: m.unit is hq)


class PlatoonMove(PlatoonOrder):
    kind = OrderKind.PLATOON_MOVE
    each: ClassVar[Order] = Move()
    stirs = True

    def members(self, command: Command, target: Target) -> list[Command]:
        """All go to the card. Those for whom the cover has no room stop in the open."""
        return super().members(command, Target(target.at))

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        members = self.members(command, target)
        if not members:
            return super().target_refusal(command, target)
        refusals = [self.each.target_refusal(member, target) for member in members]
        if all(refusals):
            return refusals[0]
        return why_overstacked(command.state, [member.unit for member in members], place_of(target))

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        state, hq, _ = command
        movers = [member.unit for member in self.members(command, target)]
        left_out = state.impulse.left_out if state.impulse else ()
        staying = tuple(
            unit.tag
            for unit in state.at(hq.at, US)
            if unit.platoon == hq.platoon and not (unit in movers or unit.vehicle or unit.id in left_out)
        )
        yield from catches_of_a_move(state, movers, target)
        if staying:
            yield phrase("Staying behind: {units}.", units=staying)


class PlatoonInfiltrate(PlatoonMove):
    kind = OrderKind.PLATOON_INFILTRATE
    each = Infiltrate()


class PlatoonConcentrate(PlatoonOrder):
    kind = OrderKind.PLATOON_CONCENTRATE
    each = Concentrate()


class PlatoonGrenade(PlatoonOrder):
    kind = OrderKind.PLATOON_GRENADE
    each = Grenade()


class ToggleMember(Order):
    """Free: whether a unit takes part in the platoon orders of this impulse."""

    repeatable = True
    in_general_initiative = False

    def concerns(self, state: State, unit: Unit) -> bool:
        impulse = state.impulse
        hq = state.unit(impulse.hq) if impulse else None
        if not (impulse and hq and hq.kind is Kind.PLATOON_HQ and hq.good_order):
            return False
        left_out = unit.id in impulse.left_out
        return (unit.platoon, unit.at) == (hq.platoon, hq.at) and left_out == (self.kind is OrderKind.REJOIN)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        impulse = command.state.impulse
        assert impulse
        impulse.left_out = sorted(set(impulse.left_out) ^ {command.unit.id})


class LeaveOut(ToggleMember):
    kind = OrderKind.LEAVE_OUT


class Rejoin(ToggleMember):
    kind = OrderKind.REJOIN
