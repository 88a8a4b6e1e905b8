"""What it is worth to activate, to rally and to keep the company in order."""

from core.fof.charts.items import LONG_RANGE_RADIOS, RADIOS_AND_PHONES, Item
from core.fof.charts.terms import MissionType
from core.fof.charts.units import STAFF, Kind, Rank
from core.fof.commander.assessment import Assessment
from core.fof.commander.option_value import WORTHLESS, Motive, Rating
from core.fof.commander.situation import area, fights, leads, on_foot, worth
from core.fof.previews import OrderPreview

_IMPROVING = {Kind.PARALYZED_TEAM: 0.12, Kind.LITTER_TEAM: 0.18, Kind.FIRE_TEAM: 0.06}


def rate_activation(now: Assessment, order: OrderPreview) -> Rating:
    """An HQ with few to lead, or with commands in hand, gains less."""
    hq = now.units[order.unit]
    if hq.rank is Rank.COMPANY:
        return Rating(2.0, Motive.ACTIVATE)
    saved = next(line.saved for line in now.view.command if line.tag == hq.tag)
    if hq.rank in STAFF:
        led = sum(area(unit) == area(hq) and not unit.rank for unit in now.ours)
        return Rating((0.1 + 0.05 * hq.experience.bonus) * min(3, led) - 0.05 * saved, Motive.ACTIVATE)
    if now.view.mission.type is MissionType.PATROL and not hq.on_patrol:
        return WORTHLESS
    led = sum(unit.platoon == hq.platoon and unit.at == hq.at and fights(unit) for unit in now.ours)
    return Rating(0.25 + 0.04 * led - 0.05 * saved, Motive.ACTIVATE)


def rate_unpinning(now: Assessment, order: OrderPreview) -> Rating:
    """Off a card under fire the pin goes by itself, but only when the turn ends (F-3.7.2)."""
    unit = now.units[order.unit]
    value = 1.0 if leads(unit) or not on_foot(unit) else 0.35 * worth(unit)
    if unit.on_patrol or now.hostile(unit.at):
        value *= 1.5
    return Rating((order.chance or 0) * value * (1.0 if now.map[unit.at].under_vof else 0.6), Motive.UNPIN)


def rate_improving(now: Assessment, order: OrderPreview) -> Rating:
    unit = now.units[order.unit]
    value = _IMPROVING.get(unit.kind, 0.0) * (3 if unit.on_patrol else 1)
    return Rating((order.chance or 0) * value, Motive.RALLY)


def rate_restoring(now: Assessment, order: OrderPreview) -> Rating:
    unit = now.units[order.unit]
    value = 1.2 if unit.rank else 0.5 if unit.kind is Kind.OBSERVER else 0.3
    return Rating((order.chance or 0) * value, Motive.RALLY)


def rate_joining(now: Assessment, order: OrderPreview) -> Rating:
    """Teams go back into a squad, or make a new one."""
    return Rating((order.chance or 0) * (0.1 + 0.2 * len(order.target.units)), Motive.RALLY)


def rate_rebuilding(now: Assessment, order: OrderPreview) -> Rating:
    """A squad that gave one of its last two steps would be a squad no more. Staff cannot join a patrol."""
    donor = now.units[order.unit]
    if donor.rank is Rank.PLATOON or (donor.type.squad and donor.steps < 3):
        return WORTHLESS
    lost = now.view.log.roster if order.target.units else ()
    patrols = {unit.platoon for unit in now.ours if unit.on_patrol}
    if donor.rank and any(line.tag in order.target.units and line.platoon in patrols for line in lost):
        return WORTHLESS
    return Rating(0.15 if donor.rank and order.target.units else 0.5, Motive.REBUILD)


def rate_picking_up(now: Assessment, order: OrderPreview) -> Rating:
    unit, item = now.units[order.unit], order.target.item
    if item is None or now.map[unit.at].under_vof:
        return WORTHLESS
    if item in RADIOS_AND_PHONES and item not in unit.load:
        users = (Kind.CO_HQ, Kind.OBSERVER) if item in LONG_RANGE_RADIOS else (Kind.CO_HQ, Kind.PLATOON_HQ)
        return Rating(0.5 * (unit.kind in users), Motive.PICK_UP)
    short = item is unit.type.ammo and unit.load.get(item, 0) < 2
    return Rating(0.3 * short, Motive.PICK_UP)


def rate_repair(now: Assessment, order: OrderPreview) -> Rating:
    cut_off = any(not line.linked and Item.PHONE in now.units[line.tag].load for line in now.view.command)
    return Rating(0.3 * (cut_off and not now.map[now.units[order.unit].at].under_vof), Motive.REPAIR)
