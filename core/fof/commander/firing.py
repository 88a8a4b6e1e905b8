"""What it is worth to spot, to attack, and to control fire."""

from core.fof.charts.agencies import Shell
from core.fof.charts.items import FLARES, SCREENS, Item, Meaning
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import ENEMY, US, VOF_VALUES, Vof
from core.fof.commander.assessment import Assessment
from core.fof.commander.danger import EXPOSED, harm
from core.fof.commander.option_value import WORTHLESS, Motive, Rating
from core.fof.commander.situation import area, on_foot, worth
from core.fof.grid import Place, ray
from core.fof.previews import OrderPreview, Target
from core.fof.view import FireView, UnitView

_BLASTS = {
    OrderKind.THROW_CHARGE: Vof.DEMOLITION,
    OrderKind.PLACE_CHARGE: Vof.DEMOLITION,
    OrderKind.FLAME: Vof.FLAME,
}
# What is given up by using a fire mission or a smoke grenade now, and not later.
_MISSION = 0.25
_SMOKE_GRENADE = 0.15
# A move into our own fire counts on the next command to stop it.
_URGENT = 2.0


def _successes(order: OrderPreview) -> float:
    return sum(order.chances) or order.chance or 0.0


def _victims(now: Assessment, target: Target) -> list[UnitView]:
    if target.units:
        return [now.units[tag] for tag in target.units]
    return [enemy for enemy in now.enemies if area(enemy) == (target.at, target.cover)]


def rate_spotting(now: Assessment, order: OrderPreview) -> Rating:
    """The odds are a secret, but experience and height are known to help."""
    assert order.target.at
    unit, place = now.units[order.unit], order.target.at
    better = unit.experience.bonus + (now.map[unit.at].level > now.map[place].level) + (unit.at == place)
    return Rating((0.3 + 0.08 * better) * now.importance(place), Motive.SPOT)


def rate_concentrating(now: Assessment, order: OrderPreview) -> Rating:
    danger, victims = now.danger, _victims(now, order.target)
    gain = sum(
        danger.added_harm(enemy, danger.fire_on(enemy) - 1) * now.importance(enemy.at) for enemy in victims
    )
    if not order.target.cover:
        gain /= max(1, len(victims))
    unit = now.units[order.unit]
    thrift = 0.5 if unit.type.ammo and not unit.type.free_fire else 1.0
    return Rating(1.3 * thrift * _successes(order) * gain, Motive.CONCENTRATE)


def rate_blast(now: Assessment, order: OrderPreview) -> Rating:
    """A grenade, a charge or a flamethrower."""
    danger, victims = now.danger, _victims(now, order.target)
    blast = VOF_VALUES[_BLASTS.get(order.kind, Vof.GRENADE)]
    gain = sum(
        danger.added_harm(enemy, min(blast, danger.fire_on(enemy) - 2)) * now.importance(enemy.at)
        for enemy in victims
    )
    throws_back = any(enemy.at == now.units[order.unit].at and enemy.good_order for enemy in victims)
    value = _successes(order) * gain * (0.7 if throws_back else 1.0)
    return Rating(value - 0.02 * bool(order.target.item), Motive.CLOSE_ATTACK)


def shelling(now: Assessment, place: Place, fire: int) -> float:
    """Never on our own troops, or where they are about to go."""
    if now.ours_at(place) or now.plan.must_enter(place):
        return 0.0
    enemies = now.enemies_at(place)
    gain = sum(now.danger.added_harm(enemy, fire) + 0.4 * (not on_foot(enemy)) for enemy in enemies)
    if not enemies and now.map[place].unspotted and now.danger.shells_on(place) > 0:
        gain = harm(fire + now.concealment(place) + 1)
    return gain * now.importance(place)


def rate_fire_mission(now: Assessment, order: OrderPreview) -> Rating:
    target = order.target
    assert target.at and target.agency
    agency = now.view.mission.agency(target.agency)
    if agency is None or target.shell is Shell.LIGHT:
        return WORTHLESS
    gain = shelling(now, target.at, agency.vof(target.shell or Shell.HE))
    price = _MISSION if now.turns_left > 2 else 0.0
    return Rating((order.chance or 0) * (gain - price), Motive.SHELL)


def rate_indirect_lay(now: Assessment, order: OrderPreview) -> Rating:
    assert order.target.at
    if now.units[order.unit].firing_at in now.hostile_cards:
        return WORTHLESS
    fire = VOF_VALUES[Vof.INDIRECT_LAY] + now.danger.dimness(order.target.at)
    return Rating(shelling(now, order.target.at, fire), Motive.SHELL)


def rate_final_line(now: Assessment, order: OrderPreview) -> Rating:
    gun = now.units[order.unit]
    assert gun.fpl
    line = [place for place in ray(gun.at, gun.fpl) if place in now.map and now.sees(gun.at, place)]
    if any(map(now.ours_at, line)):
        return WORTHLESS
    fire = VOF_VALUES[Vof.HEAVY]
    gain = sum(
        shelling(now, place, fire + now.danger.dimness(place)) for place in line if now.enemies_at(place)
    )
    return Rating(gain - _MISSION, Motive.FINAL_FIRE)


def rate_cease_fire(now: Assessment, order: OrderPreview) -> Rating:
    origin = now.units[order.unit].at
    return _ceasing(now, [line for line in now.view.fire if line.side is US and line.origin == origin])


def _ceasing(now: Assessment, lines: list[FireView]) -> Rating:
    """Fire at a spotted enemy opens again by itself, so little is lost by stopping it (F-FIRE-2)."""
    ratings = [_stopping(now, line) for line in lines if line.target != line.origin]
    return Rating(sum(rating.value for rating in ratings), max(ratings).motive) if ratings else WORTHLESS


def _stopping(now: Assessment, line: FireView) -> Rating:
    place = line.target
    if friends := [unit for unit in now.ours_at(place) if on_foot(unit)]:
        fire = VOF_VALUES[line.vof] + now.danger.dimness(place)
        return Rating(_URGENT + _exposure_to(now, friends, fire), Motive.OWN_FIRE)
    if now.hostile(place):
        return WORTHLESS
    firers = [now.units[tag] for tag in line.units]
    spending = sum(bool(u.type.ammo) and not (u.type.free_fire or u.out_of_ammo) for u in firers)
    better = any(now.reaches(u.at, enemy.at, u.range) for u in firers for enemy in now.enemies)
    return Rating(0.08 + 0.15 * spending + 0.4 * better + 0.1 * now.map[place].in_grid, Motive.WASTED_FIRE)


def _exposure_to(now: Assessment, units: list[UnitView], fire: int) -> float:
    return sum(
        worth(unit)
        * harm(
            fire
            + now.concealment(unit.at)
            + now.cover_value(*area(unit))
            + unit.pinned
            + EXPOSED * unit.exposed
        )
        for unit in units
    )


def rate_pyrotechnic(now: Assessment, order: OrderPreview) -> Rating:
    """Screening smoke, and the flare that stops all fire. No other signal is used."""
    item, place = order.target.item, now.units[order.unit].at
    if item in FLARES and now.view.signals.get(item) is Meaning.CEASE_FIRE:
        rating = _ceasing(now, [line for line in now.view.fire if line.side is US])
        return Rating(rating.value - _SMOKE_GRENADE, rating.motive)
    if item not in (Item.SMOKE, Item.WP) or now.map[place].smoke or now.hostile(place):
        return WORTHLESS
    if not now.danger.lines_on(place, ENEMY):
        return WORTHLESS
    friends, fire = [unit for unit in now.ours_at(place) if on_foot(unit)], now.danger.threat(place)
    spared = _exposure_to(now, friends, fire) - _exposure_to(now, friends, fire + SCREENS[item])
    silenced = any(unit.firing_at and not unit.pinned for unit in now.ours_at(place))
    return Rating(0.7 * spared - _SMOKE_GRENADE - 0.3 * silenced, Motive.SMOKE)
