"""What a move is worth: ground gained, communication kept and fields of fire, less the risk."""

from collections.abc import Mapping, Sequence

from core.fof.commander.appraisal import Appraisal
from core.fof.commander.danger import SAFE
from core.fof.commander.motives import WORTHLESS, Motive, Rating
from core.fof.commander.survey import Area, area, fights, leads, on_foot
from core.fof.grid import Place, distance
from core.fof.previews import OrderPreview
from core.fof.tables.items import Item
from core.fof.tables.terms import VOF_VALUES, Vof
from core.fof.tables.units import STAFF, UNITS, Kind, Rank
from core.fof.view import UnitView

# A squad within its HQ's hearing, and a platoon HQ within the company HQ's reach.
_VOICE = 0.2
_LINK = 0.3
# What it costs to stop the fire from one of our own cards.
_CEASE_FIRE = 0.15
# Stands for cover that has not been found yet.
_NEW_COVER = "new"


def rate_move(now: Appraisal, order: OrderPreview) -> Rating:
    """Of one unit or a platoon, to another card or within its own."""
    assert order.target.at
    movers = [now.units[tag] for tag in order.members or (order.unit,)]
    unseen = 0.0
    if order.cards and order.chance:
        unseen = 1 - (1 - order.chance) ** (1 / len(movers))
    place, letter = order.target.at, order.target.cover
    return _rate(now, movers, (place, letter), now.cover_value(place, letter), 1 - unseen)


def rate_seeking_cover(now: Appraisal, order: OrderPreview) -> Rating:
    unit = now.units[order.unit]
    terrain = now.map[unit.at].terrain
    if now.danger.threat(unit.at) >= SAFE // 2 and not now.map[unit.at].contacts:
        return WORTHLESS
    cover = 2 if terrain and terrain.buildings else 1
    found = _rate(now, [unit], (unit.at, _NEW_COVER), cover, 1.0)
    return Rating((order.chance or 0) * found.value, Motive.COVER)


def _rate(now: Appraisal, movers: Sequence[UnitView], to: Area, cover: int, exposure: float) -> Rating:
    place, start = to[0], movers[0].at
    gains = [
        Rating(now.plan.caution * _safety(now, movers, place, cover, exposure), Motive.SHELTER),
        Rating(_communication(now, movers, to), Motive.IN_TOUCH),
    ]
    if place != start:
        gains += [
            _ground(now, movers, place),
            Rating(sum(progress(now, unit, place) for unit in movers), Motive.ADVANCE),
            Rating(
                sum(field_of_fire(now, unit, place) - field_of_fire(now, unit, start) for unit in movers),
                Motive.FIELD_OF_FIRE,
            ),
        ]
    return Rating(sum(gain.value for gain in gains), max(gains).motive)


def _ground(now: Appraisal, movers: Sequence[UnitView], place: Place) -> Rating:
    holding, start = now.plan.holding, movers[0].at
    here, there = now.ours_at(start), now.ours_at(place)
    gained = holding(place, [*there, *movers])
    tags = {unit.tag for unit in movers}
    lost = holding(start, here).value - holding(start, [unit for unit in here if unit.tag not in tags]).value
    return Rating(gained.value - holding(place, there).value - lost, gained.motive)


def _safety(now: Appraisal, movers: Sequence[UnitView], place: Place, cover: int, exposure: float) -> float:
    """Our own fire counts as a danger only if there will be no command left to stop it."""
    danger = now.danger
    lines = danger.own_fire_on(place, [unit.tag for unit in movers]) if place != movers[0].at else []
    last_orders = now.view.impulse is not None and now.view.impulse.hq is None
    unstoppable = len(lines) >= (now.spendable if last_orders else 3)
    own_fire = min((VOF_VALUES[line.vof] for line in lines if unstoppable), default=SAFE)
    return -_CEASE_FIRE * len(lines) + sum(
        danger.risk(unit, unit.at, now.cover_value(*area(unit)), unit.exposed)
        - danger.risk(unit, place, cover, max(exposure, unit.exposed), own_fire)
        - danger.mine_risk(unit, place)
        for unit in movers
    )


def progress(now: Appraisal, unit: UnitView, place: Place) -> float:
    if not fights(unit):
        return 0.0
    if unit.rank > Rank.PLATOON:
        return 0.06 * (_lag(now, unit, unit.at) - _lag(now, unit, place))
    share = 1.0 if UNITS[unit.kind].squad or unit.reached_objective or not on_foot(unit) else 0.5
    nearer = now.plan.way_to_go(unit, unit.at) - now.plan.way_to_go(unit, place)
    return share * now.plan.pace * max(-1.5, min(1.5, nearer))


def _lag(now: Appraisal, leader: UnitView, place: Place) -> int:
    """The company HQ and the staff follow the platoons, a card behind."""
    if leader.rank is Rank.BATTALION:
        return 0
    return sum(max(1, distance(place, hq.at)) for hq in now.platoon_hqs.values()) + 2 * place.staging


def field_of_fire(now: Appraisal, unit: UnitView, place: Place) -> float:
    if unit.kind is Kind.OBSERVER:
        power, cards = 0.25, 3
    elif unit.vof and not unit.pinned:
        power, cards = {Vof.HEAVY: 0.4, Vof.AUTOMATIC: 0.2}.get(unit.vof, 0.1), unit.range
    else:
        return 0.0
    targets = (target for target in now.hostile_cards if now.reaches(place, target, cards))
    return power * max(map(now.importance, targets), default=0.0)


def _communication(now: Appraisal, movers: Sequence[UnitView], to: Area) -> float:
    moved = dict.fromkeys((unit.tag for unit in movers), to)
    involved = now.ours_at(movers[0].at) + (now.ours_at(to[0]) if to[0] != movers[0].at else [])
    gain = _voices(involved, moved) - _voices(involved, {})
    if any(unit.rank in (Rank.PLATOON, Rank.COMPANY) for unit in movers):
        gain += _links(now, moved) - _links(now, {})
    return gain


def _voices(units: Sequence[UnitView], moved: Mapping[str, Area]) -> float:
    """Its own platoon HQ is the best company for a unit, since only he can move them all at once."""
    leaders = [(unit, moved.get(unit.tag) or area(unit)) for unit in units if leads(unit)]
    total = 0.0
    for unit in units if leaders else ():
        if unit.rank or not on_foot(unit):
            continue
        where = moved.get(unit.tag) or area(unit)
        heard = max((_authority(leader, unit) for leader, at in leaders if at == where), default=0.0)
        needs_orders = UNITS[unit.kind].squad or unit.kind is Kind.OBSERVER
        total += _VOICE * heard * (1.0 if needs_orders else 0.5)
    return total


def _authority(leader: UnitView, unit: UnitView) -> float:
    if leader.rank is Rank.PLATOON:
        return float(leader.platoon == unit.platoon or UNITS[unit.kind].team)
    return 0.8 if leader.rank in STAFF else 0.4


def _links(now: Appraisal, moved: Mapping[str, Area]) -> float:
    """A phone is taken to reach only the next card, where no line is needed (F-COM-2, F-COM-4)."""
    co = now.company_hq
    if co is None:
        return 0.0
    hub, hub_cover = moved.get(co.tag) or area(co)
    linked = 0
    for hq in now.platoon_hqs.values():
        place, cover = moved.get(hq.tag) or area(hq)
        near = distance(hub, place) <= 1
        by_phone = near and Item.PHONE in co.load and Item.PHONE in hq.load
        radios = Item.COMPANY_RADIO in co.load and Item.COMPANY_RADIO in hq.load and not (cover or hub_cover)
        by_radio = radios and (near or hub.row == place.row == 0 or now.sees(hub, place, radio=True))
        linked += by_phone or by_radio or (hub, hub_cover) == (place, cover)
    return _LINK * linked
