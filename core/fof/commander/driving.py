"""Tanks keep with the infantry, find a field of fire, and shoot at other vehicles."""

from core.fof.charts.terrain import Going
from core.fof.commander.assessment import Assessment
from core.fof.commander.danger import SAFE
from core.fof.commander.moving import field_of_fire, progress
from core.fof.commander.option_value import WORTHLESS, Motive, Rating
from core.fof.commander.situation import on_foot
from core.fof.grid import Place, neighbours
from core.fof.previews import OrderPreview
from core.fof.view import UnitView


def rate_shot(now: Assessment, order: OrderPreview) -> Rating:
    return Rating(0.3 + 3 * (order.chance or 0), Motive.SHOOT)


def rate_drive(now: Assessment, order: OrderPreview) -> Rating:
    assert order.target.at
    return _driving(now, now.units[order.unit], order.target.at)


def _driving(now: Assessment, tank: UnitView, place: Place) -> Rating:
    if not tank.vof or now.danger.shells_on(place) < SAFE:
        return WORTHLESS
    holding, here, there = now.plan.holding, now.ours_at(tank.at), now.ours_at(place)
    held = holding(place, [*there, tank])
    left = holding(tank.at, here).value - holding(tank.at, [unit for unit in here if unit is not tank]).value
    gains = [
        Rating(progress(now, tank, place), Motive.ADVANCE),
        Rating(field_of_fire(now, tank, place) - field_of_fire(now, tank, tank.at), Motive.FIELD_OF_FIRE),
        Rating(_peril(now, tank.at) - _peril(now, place) - now.map[place].mines, Motive.SHELTER),
        Rating(held.value - holding(place, there).value - left, held.motive),
    ]
    return Rating(sum(gain.value for gain in gains), max(gains).motive)


def _peril(now: Assessment, place: Place) -> float:
    """Known anti-tank weapons, and ground that the infantry has not been over."""
    weapons = ((enemy, enemy.type.anti_tank) for enemy in now.enemies if not enemy.fire_team_side)
    guns = sum(
        bool(gun) and now.reaches(enemy.at, place, len(gun.gunnery) - 1) for enemy, gun in weapons if gun
    )
    unproven = bool(now.map[place].contacts) and not any(map(on_foot, now.ours_at(place)))
    return now.plan.caution * (0.5 * guns + 0.3 * unproven + now.hostile(place))


def rate_readying(now: Assessment, order: OrderPreview) -> Rating:
    """An activation is worth the best that the unit could then do."""
    unit = now.units[order.unit]
    weapon = unit.type.anti_tank
    cards = len(weapon.gunnery) - 1 if weapon else 1
    armour = any(not on_foot(enemy) and now.reaches(unit.at, enemy.at, cards) for enemy in now.enemies)
    values = [0.6 * (armour and not unit.out_of_ammo)]
    if not on_foot(unit) and not unit.pinned:
        values += [_driving(now, unit, place).value for place in neighbours(unit.at) if _passable(now, place)]
        values += [
            0.25 for place in now.hostile_cards if now.map[place].unspotted and now.sees(unit.at, place)
        ]
        values.append(0.11 * (unit.firing_at is not None and bool(now.enemies_at(unit.firing_at))))
    return Rating(max(values), Motive.READY)


def _passable(now: Assessment, place: Place) -> bool:
    card = now.map.get(place)
    return (
        card is not None and card.in_grid and card.terrain is not None and card.terrain.going is not Going.NO
    )
