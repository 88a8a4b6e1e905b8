"""Ammunition, assets and casualties: carried, spent and dropped (F-UNIT-7 to F-UNIT-9)."""

from math import ceil

from core.fof.board.card import Card, Ground
from core.fof.charts.items import ASSETS_PER_STEP, FLAMETHROWER_ATTEMPTS, LOAD_SIZES, Item
from core.fof.charts.terms import ENEMY, US, Vof
from core.fof.events import Change, Handling, LoadChanged, UnitChanged
from core.fof.referee import Referee
from core.fof.units.unit import Unit

CASUALTIES = {US: Item.CASUALTY, ENEMY: Item.ENEMY_CASUALTY}


def per_asset(item: Item) -> int:
    return FLAMETHROWER_ATTEMPTS if item is Item.FLAMETHROWER else 1


def room_for(unit: Unit, item: Item, *, moving: bool = False) -> int:
    """How many more it can carry; below zero if it has too many. At rest it holds its starting ammunition."""
    steps = 0 if unit.vehicle else unit.steps
    others = [(other, number) for other, number in unit.load.items() if other is not item]
    if item in LOAD_SIZES:
        taken = sum(ceil(number / LOAD_SIZES[other]) for other, number in others if other in LOAD_SIZES)
        most = max(0, steps - taken) * LOAD_SIZES[item]
        if item is unit.type.ammo and not moving:
            most = max(most, unit.type.starting_ammo)
    else:
        taken = sum(ceil(number / per_asset(other)) for other, number in others if other not in LOAD_SIZES)
        most = max(0, steps * ASSETS_PER_STEP - taken) * per_asset(item)
    return most - unit.load.get(item, 0)


def give(unit: Unit, item: Item, number: int = 1) -> None:
    if number:
        unit.load[item] = unit.load.get(item, 0) + number
        if unit.starved and item is unit.type.ammo:
            unit.starved = unit.flipped = False


def take(unit: Unit, item: Item, number: int = 1) -> None:
    """A load lists only what is there."""
    unit.load[item] -= number
    if unit.load[item] <= 0:
        del unit.load[item]


def use_up(referee: Referee, unit: Unit, item: Item, number: int = 1) -> None:
    """Take something from a unit in play, which may leave it out of ammunition."""
    take(unit, item, number)
    if item is unit.type.ammo and unit.out_of_ammo:
        referee.tell(UnitChanged(unit.who, Change.OUT_OF_AMMO), unit)
        starve(unit)


def needs_ammo_for_front(unit: Unit) -> bool:
    """A one-step unit whose fire-team side is S has only that side without ammunition."""
    return unit.out_of_ammo and unit.type.fire_team is Vof.SMALL_ARMS and not unit.type.free_fire


def starve(unit: Unit) -> None:
    if needs_ammo_for_front(unit) and not unit.flipped:
        unit.starved = unit.flipped = True


def put_down(card: Card, cover: int | None, item: Item, number: int, *, known: bool = True) -> None:
    for lying in card.ground:
        if (lying.cover, lying.item, lying.known) == (cover, item, known):
            lying.number += number
            return
    card.ground.append(Ground(cover, item, number, known))


def lift(card: Card, lying: Ground, number: int) -> None:
    lying.number -= number
    if not lying.number:
        card.ground.remove(lying)


def drop(referee: Referee, unit: Unit, item: Item, number: int) -> None:
    """Nobody picks up the enemy's gear, so only his casualties are left lying."""
    if unit.side is US or item is Item.ENEMY_CASUALTY:
        put_down(referee.state.map[unit.at], unit.cover, item, number, known=unit.spotted)
        referee.tell(LoadChanged(unit.who, unit.at, Handling.DROPPED, item, number), unit)
    take(unit, item, number)


def droppable(unit: Unit) -> list[tuple[Item, int]]:
    """All but its starting ammunition."""
    kept = {unit.type.ammo: unit.type.starting_ammo}
    spare = ((item, number - kept.get(item, 0)) for item, number in sorted(unit.load.items()))
    return [(item, number) for item, number in spare if number > 0]


def excess_ammo(unit: Unit) -> list[tuple[Item, int]]:
    """What it has of its own ammunition beyond the loads that its steps carry."""
    ammo = unit.type.ammo
    if ammo is None or ammo not in LOAD_SIZES or unit.vehicle:
        return []
    excess = -room_for(unit, ammo, moving=True)
    return [(ammo, excess)] if excess > 0 else []


def leave_excess(referee: Referee, unit: Unit) -> None:
    """As it changes card."""
    for item, number in excess_ammo(unit):
        drop(referee, unit, item, number)
        starve(unit)


def abandon_load(referee: Referee, unit: Unit) -> None:
    """F-MOV-3."""
    for item, number in droppable(unit):
        drop(referee, unit, item, number)


def shed_excess(referee: Referee, unit: Unit) -> None:
    """Radios come first in the list of items, so they are the last to go."""
    for item in reversed(Item):
        if item is not unit.type.ammo and item in unit.load and (room := room_for(unit, item)) < 0:
            drop(referee, unit, item, -room)
    ammo = unit.type.ammo
    if ammo and unit.side is US and (room := room_for(unit, ammo)) < 0:
        drop(referee, unit, ammo, -room)


def casualties_on(card: Card, item: Item) -> list[Ground]:
    return [lying for lying in card.ground if lying.item is item]


def shoulder_casualty(referee: Referee, team: Unit) -> None:
    """A Litter Team takes one casualty of its side from anywhere on its card."""
    card, item = referee.state.map[team.at], CASUALTIES[team.side]
    lying = casualties_on(card, item)
    if lying and item not in team.load:
        lift(card, lying[0], 1)
        give(team, item)
        referee.tell(LoadChanged(team.who, team.at, Handling.PICKED_UP, item, 1), team)
        for other in sorted(team.load.keys() & LOAD_SIZES.keys() - {item}):
            drop(referee, team, other, team.load[other])
