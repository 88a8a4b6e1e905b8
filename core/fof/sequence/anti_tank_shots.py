"""Within 3.6: anti-tank shots, and the reactions and quick shots that they bring (F-VEH-6)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US
from core.fof.enemy.vehicles import nearest_vehicle
from core.fof.orders.menu import action_for
from core.fof.orders.order import named_unit, read_target
from core.fof.previews import OrderPreview, Question, Target
from core.fof.questions import PASS, Asker, Options, passing
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.standing_orders import ASK, QUICK_SHOTS, REACTION_SHOTS, setting
from core.fof.state import State
from core.fof.steps import (
    OfferShot,
    Reactions,
    Shot,
)
from core.fof.units.unit import Unit
from core.fof.vehicles.gunnery import kill_chance, shoot, vehicles_in_reach


def reactions(referee: Referee, step: Reactions) -> None:
    if vehicle := referee.state.unit(step.vehicle):
        others = referee.state.side(vehicle.side.other)
        able = (unit for unit in others if vehicle in vehicles_in_reach(referee.state, unit))
        referee.then(*(Shot(unit.id, vehicle.id, step.moving, reaction=True) for unit in able))


def _targets(state: State, shot: Shot) -> list[Unit]:
    """A quick shot may go to any vehicle in reach, since its first target may be gone."""
    firer = state.unit(shot.firer)
    if firer is None or (shot.reaction and not shot.quick and firer.moved_or_fired):
        return []
    return [
        vehicle for vehicle in vehicles_in_reach(state, firer) if shot.quick or vehicle.id == shot.vehicle
    ]


def shot(referee: Referee, step: Shot) -> None:
    targets = _targets(referee.state, step)
    if not targets:
        return
    firer = referee.state.existing(step.firer)
    if firer.side is US and (step.reaction or step.quick):
        referee.then(OfferShot(step))
    elif target := nearest_vehicle(referee, firer) if step.quick else targets[0]:
        _fire(referee, step, firer, target)


def _fire(referee: Referee, step: Shot, firer: Unit, target: Unit) -> None:
    if firer.vehicle and not step.quick:
        referee.then(Reactions(firer.id))
    if shoot(referee, firer, target, step):
        referee.then(replace(step, quick=True))
    refresh(referee)


class TakeShot(Asker[OfferShot]):
    def question(self, step: OfferShot) -> Question:
        return Question.QUICK_SHOT if step.shot.quick else Question.REACTION_SHOT

    def prompt(self, state: State, step: OfferShot) -> Phrase:
        tag = state.existing(step.shot.firer).tag
        if step.shot.quick:
            return phrase("{unit} can shoot again at once. Fire?", unit=tag)
        return phrase(
            "{unit} has a shot at {vehicle}. Fire?", unit=tag, vehicle=state.existing(step.shot.vehicle).tag
        )

    def options(self, state: State, step: OfferShot) -> Options:
        """The best shot comes first."""
        firer, offered = state.existing(step.shot.firer), step.shot
        chances = {
            vehicle.tag: kill_chance(
                state, firer, vehicle, moving=offered.moving and vehicle.id == offered.vehicle
            )
            for vehicle in _targets(state, offered)
        }
        shots = []
        for tag in sorted(chances, key=lambda tag: -chances[tag]):
            preview = OrderPreview(OrderKind.SHOOT, firer.tag, Target(units=(tag,)), 0, 1, chances[tag])
            shots.append(
                Option(action_for(firer.tag, OrderKind.SHOOT, preview.target), commits=True, preview=preview)
            )
        return {firer.seat: [*shots, passing(phrase("Hold fire"))]}

    def answer(self, referee: Referee, step: OfferShot, seat: str, action: Action) -> None:
        if action != PASS:
            state = referee.state
            _fire(
                referee,
                step.shot,
                state.existing(step.shot.firer),
                named_unit(state, read_target(action.args[2:])),
            )

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        step = state.stack[-1]
        wish = setting(
            QUICK_SHOTS if isinstance(step, OfferShot) and step.shot.quick else REACTION_SHOTS, orders
        )
        return None if wish == ASK else options[0].action if wish == "fire" else PASS
