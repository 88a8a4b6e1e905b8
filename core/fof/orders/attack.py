"""Orders to spot and to attack (F-ACT-28 to F-ACT-32)."""

from collections.abc import Iterable
from typing import ClassVar

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome, plan
from core.fof.board.spotting import might_see, spot, spotting
from core.fof.charts.action_deck import Mark
from core.fof.charts.items import SCREENS, Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, Vof
from core.fof.charts.units import Kind
from core.fof.events import Purpose
from core.fof.fire import attacks
from core.fof.fire.basic import may_face, why_underground
from core.fof.fire.markers import place_marker, targets_on
from core.fof.orders.order import Command, Order, named_unit, place_of
from core.fof.previews import Target
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.loads import use_up
from core.fof.units.unit import Unit


def _naming(state: State, victims: list[Unit], item: Item | None = None) -> Target:
    first = victims[0]
    if first.cover is None:
        return Target(units=(first.tag,), item=item)
    return Target(first.at, state.map[first.at].letter_of(first.cover), item=item)


def _victims(command: Command, target: Target) -> list[Unit]:
    state, _, unit = command
    place = target.at or named_unit(state, target).at
    groups = targets_on(state, unit, place)
    return next((group for group in groups if _naming(state, group, target.item) == target), [])


def _no_such_target() -> Refused:
    return Refused(
        phrase("Name a spotted enemy in the open by its tag, or a cover marker that holds one."), "F-WPN-2"
    )


class Spot(Order):
    kind = OrderKind.SPOT
    while_riding = True
    no_target = phrase("No card is known to hold unspotted enemies.")

    def refusal(self, command: Command) -> Refused | None:
        return why_underground(command.state, command.unit)

    def targets(self, command: Command) -> Iterable[Target]:
        return [Target(card.at) for card in command.state.cards if card.unspotted]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, _, unit = command
        card = state.map[place_of(target)]
        if not card.unspotted:
            return Refused(phrase("{card} holds no unspotted enemy.", card=str(card.at)), "F-SPOT-1")
        if not might_see(state, unit, card):
            return Refused(phrase("It has no line of sight to {card}.", card=str(card.at)), "F-LOS-1")
        return None

    def attempt(self, command: Command, target: Target) -> Attempt:
        return spotting(command.state, command.unit, place_of(target))

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        if outcome.success:
            spot(referee, place_of(target))


class Concentrate(Order):
    kind = OrderKind.CONCENTRATE
    no_target = phrase("No spotted enemy infantry is on the card that it fires at.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.vof is not None

    def refusal(self, command: Command) -> Refused | None:
        return attacks.why_not_concentrate(command.unit)

    def targets(self, command: Command) -> Iterable[Target]:
        return self._by_area(command)

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        if target in self._by_area(command):
            return None
        reason = phrase(
            "Name an area of {card} that holds spotted infantry.", card=str(command.unit.firing_at)
        )
        return Refused(reason, "F-WPN-1")

    def attempt(self, command: Command, target: Target) -> Attempt:
        return attacks.concentrating(command.state, command.unit)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        groups = self._by_area(command)[target]
        victims = referee.pick(groups, Purpose.TARGET) if outcome.success else groups[0]
        attacks.concentrate(referee, command.unit, victims, outcome)

    def _by_area(self, command: Command) -> dict[Target, list[list[Unit]]]:
        """In the open, the unit is picked at random."""
        state, _, unit = command
        found: dict[Target, list[list[Unit]]] = {}
        for group in attacks.infantry_targets(state, unit):
            area = Target(group[0].at, state.map[group[0].at].letter_of(group[0].cover))
            found.setdefault(area, []).append(group)
        return found


class Grenade(Order):
    kind = OrderKind.GRENADE
    no_target = phrase("No spotted enemy is within its reach.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return unit.armed

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        found = []
        ranged = unit.lobs or Item.RIFLE_GRENADE in unit.load
        places = {
            enemy.at for enemy in state.side(ENEMY) if enemy.spotted and (ranged or enemy.at == unit.at)
        }
        for place in sorted(places):
            close = place == unit.at
            carried = Item.WP if close else Item.RIFLE_GRENADE
            for victims in targets_on(state, unit, place):
                if close or unit.lobs:
                    found.append(_naming(state, victims))
                if carried in unit.load:
                    found.append(_naming(state, victims, carried))
        return found

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        state, _, unit = command
        victims = _victims(command, target)
        if not victims:
            return _no_such_target()
        place = victims[0].at
        if target.item and target.item is not (Item.WP if place == unit.at else Item.RIFLE_GRENADE):
            return self.refuse(
                phrase("White phosphorus is for its own card, and a rifle grenade for the next.")
            )
        if place == unit.at:
            return attacks.why_not_throw(state, unit)
        if not may_face(state, unit, place):
            return Refused(phrase("Its bunker faces another way."), "F-TER-7")
        return attacks.why_not_lob(state, unit, place, rifle_grenade=target.item is not None)

    def attempt(self, command: Command, target: Target) -> Attempt:
        state, _, unit = command
        own_weapon = target.item is None and _victims(command, target)[0].at != unit.at
        return attacks.grenading(state, unit, own_weapon=own_weapon)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        state, _, unit = command
        victims = _victims(command, target)
        if victims[0].at != unit.at:
            attacks.lob(referee, unit, victims, outcome, rifle_grenade=target.item is not None)
            return
        if target.item:
            use_up(referee, unit, Item.WP)
            card = state.map[unit.at]
            card.thrown_smoke = max(card.thrown_smoke, SCREENS[Item.WP])
        attacks.throw(referee, unit, victims, outcome)


class CloseWeapon(Order):
    """A demolition charge or a flamethrower, against a target on its carrier's card."""

    item: ClassVar[Item] = Item.DEMOLITION
    wanted: ClassVar[Mark] = Mark.GRENADE
    no_target = phrase("No spotted enemy is on its card.")

    def concerns(self, state: State, unit: Unit) -> bool:
        return self.item in unit.load

    def refusal(self, command: Command) -> Refused | None:
        state, _, unit = command
        if not unit.good_order and unit.kind is not Kind.ASSAULT_TEAM:
            return self.refuse(phrase("Only a unit in good order or an Assault Team can use it."))
        return attacks.why_not_throw(state, unit)

    def targets(self, command: Command) -> Iterable[Target]:
        state, _, unit = command
        return [_naming(state, victims) for victims in targets_on(state, unit, unit.at)]

    def target_refusal(self, command: Command, target: Target) -> Refused | None:
        return (
            None if target in self.targets(command) else self.refuse(phrase("Name a target on its own card."))
        )

    def attempt(self, command: Command, target: Target) -> Attempt:
        return plan(command.state, command.unit, self.wanted)


class ThrowCharge(CloseWeapon):
    kind = OrderKind.THROW_CHARGE

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        use_up(referee, command.unit, self.item)
        attacks.throw(referee, command.unit, _victims(command, target), outcome, Vof.DEMOLITION)


class PlaceCharge(CloseWeapon):
    kind = OrderKind.PLACE_CHARGE
    wanted = Mark.INFILTRATE

    def refusal(self, command: Command) -> Refused | None:
        if command.unit.exposed:
            return Refused(phrase("An Exposed unit cannot place a charge. It can throw it."), "F-WPN-5")
        return super().refusal(command)

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        unit, victims = command.unit, _victims(command, target)
        if outcome.success:
            use_up(referee, unit, self.item)
            attacks.throw(referee, unit, victims, outcome, Vof.DEMOLITION, cancels_cover=True)
        else:
            unit.exposed = True
            attacks.respond(referee, unit, victims, outcome)


class Flame(CloseWeapon):
    kind = OrderKind.FLAME
    item = Item.FLAMETHROWER

    def targets(self, command: Command) -> Iterable[Target]:
        return [target for target in super().targets(command) if not _victims(command, target)[0].vehicle]

    def carry_out(self, referee: Referee, command: Command, target: Target, outcome: Outcome) -> None:
        use_up(referee, command.unit, self.item)
        command.unit.exposed = True
        if outcome.success:
            place_marker(referee, command.unit, _victims(command, target), Vof.FLAME)
