"""Orders to cease and to shift fire (F-ACT-35, F-ACT-36)."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.attempts import Outcome
from core.fof.board.sight import cards_seen, sees
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, US
from core.fof.fire.basic import can_reach, landing, shift_fire, stop_firing
from core.fof.orders.order import FIGHTERS, Command, Order, Taker, place_of
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit


def own_troops_warning(state: State, target: Target) -> Iterable[Phrase]:
    if target.at and state.at(target.at, US):
        yield phrase("Our own troops are on that card.")


def _has_a_target(state: State, unit: Unit) -> bool:
    """One on which it would open fire by itself, once all on its card have stopped (F-FIRE-2)."""
    idle, occupants = replace(unit, indirect_lay=None), state.occupants()
    places = {enemy.at for enemy in state.side(ENEMY) if enemy.spotted}
    return any(
        can_reach(state, idle, at) and landing(state, idle, at, occupants)[:1] == [at]
        for at in places
        if at == unit.at or not state.at(at, US)
    )


class CeaseFire(Order):
    kind = OrderKind.CEASE_FIRE
    takers = (*FIGHTERS, Taker.VEHICLE)

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.armed

    def refusal(self, command: Command) -> Refused | None:
        unit = command.unit
        return None if unit.aim or unit.indirect_lay else self.refuse(phrase("It is not firing."))

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        state, _, unit = command
        if any(_has_a_target(state, other) for other in state.at(unit.at, US)):
            yield phrase("With a spotted enemy in reach, they open fire again at once.")

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        for unit in command.state.at(command.unit.at, US):
            stop_firing(command.state, unit)


class ShiftFire(CeaseFire):
    kind = OrderKind.SHIFT_FIRE
    no_target = phrase("There is no other card in sight to fire at.")

    def targets(self, command: Command) -> Iterable[Target]:
        state, hq, unit = command
        return [Target(place) for place in cards_seen(state, hq) if place not in (unit.aim, unit.at)]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, hq, unit = command
        place = place_of(target)
        if not sees(state, hq, place):
            return self.refuse(phrase("{hq} cannot see {card}.", hq=hq.tag, card=str(place)))
        if state.map[place].unspotted and not state.at(place, US):
            return self.refuse(
                phrase("{card} holds only unspotted enemies. Spot them first.", card=str(place))
            )
        if not any(can_reach(state, other, place) for other in state.at(unit.at, US)):
            return self.refuse(phrase("No unit on its card can fire at {card}.", card=str(place)))
        return None

    def warnings(self, command: Command, target: Target) -> Iterable[Phrase]:
        state, _, unit = command
        place = place_of(target)
        yield from own_troops_warning(state, target)
        if state.opponents(unit, unit.at):
            yield phrase("With the enemy on their own card, they go on firing at him.")
            return
        firers = (other for other in state.at(unit.at, US) if can_reach(state, other, place))
        first = (at for firer in firers for at in landing(state, firer, place, state.occupants())[:1])
        if short := tuple(str(at) for at in sorted(set(first) - {place})):
            yield phrase("The fire falls on {cards} instead.", cards=short)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        shift_fire(command.state, US, command.unit.at, place_of(target))
