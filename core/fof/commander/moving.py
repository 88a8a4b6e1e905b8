"""What a move is worth: ground gained, communication kept and fields of fire, less the risk."""

from collections.abc import Sequence

from core.fof.charts.terms import Vof
from core.fof.charts.units import Kind, Rank
from core.fof.commander.assessment import Assessment
from core.fof.commander.danger import SAFE
from core.fof.commander.option_value import WORTHLESS, Motive, Rating
from core.fof.commander.situation import Area, area, fights, leads, on_foot
from core.fof.grid import Place, distance
from core.fof.previews import OrderPreview
from core.fof.view import FireView, UnitView

# What it costs to stop the fire from one of our own cards.
_CEASE_FIRE = 0.15
# A platoon that is hit all at once has nobody left to rally it, so its risk counts for more.
_ALL_AT_ONCE = 2.0
# Stands for cover that has not been found yet.
_NEW_COVER = "new"
_ROUTINE = (Motive.ADVANCE, Motive.IN_TOUCH, Motive.FIELD_OF_FIRE, Motive.SHELTER)


def rate_move(now: Assessment, order: OrderPreview) -> Rating:
    """Of one unit or a platoon, to another card or within its own."""
    assert order.target.at
    movers = [now.units[tag] for tag in order.members or (order.unit,)]
    unseen = (order.chance or 0.0) if order.cards else 0.0
    place, letter = order.target.at, order.target.cover
    if _forbidden(now, movers, order):
        return WORTHLESS
    rating = _rate(now, movers, (place, letter), now.cover_value(place, letter), 1 - unseen)
    return WORTHLESS if rating.motive in _ROUTINE and _awaits_its_hq(now, movers[0]) else rating


def _forbidden(now: Assessment, movers: Sequence[UnitView], order: OrderPreview) -> bool:
    """Nobody goes under a live grenade, shells to come, or fire of ours that cannot be stopped at once."""
    place, danger = order.target.at, now.danger
    assert place
    if danger.blast_under(place, order.target.cover):
        return True
    if place == movers[0].at:
        return False
    if now.plan.must_enter(place) and now.turns_left <= 2:
        return danger.shells_on(place) < SAFE and now.turns_left > 1
    tags = [unit.tag for unit in movers]
    lines = danger.own_fire_on(place, tags)
    origins = {line.origin for line in lines}
    return (
        danger.shells_on(place) < SAFE
        or len(origins) > now.spendable - order.cost
        or not all(_can_be_stopped(now, line, tags) for line in lines)
    )


def _can_be_stopped(now: Assessment, line: FireView, moving: Sequence[str]) -> bool:
    """The HQ that gives the order must stay where a firer hears it, and a pinned firer takes no order."""
    impulse = now.view.impulse
    assert impulse
    hearing = set(line.units).intersection(impulse.in_contact).difference(moving)
    return impulse.hq not in moving and any(not now.units[tag].pinned for tag in hearing)


def _awaits_its_hq(now: Assessment, unit: UnitView) -> bool:
    """A platoon HQ that has yet to play moves its own men, and for fewer commands."""
    hq = now.platoon_hqs.get(unit.platoon)
    if hq is None or not leads(hq) or area(hq) != area(unit):
        return False
    return not next(line.done for line in now.view.command if line.tag == hq.tag)


def rate_seeking_cover(now: Assessment, order: OrderPreview) -> Rating:
    unit = now.units[order.unit]
    terrain = now.map[unit.at].terrain
    if now.danger.threat(unit.at) >= SAFE // 2 and not now.map[unit.at].contacts:
        return WORTHLESS
    cover = 2 if terrain and terrain.buildings else 1
    found = _rate(now, [unit], (unit.at, _NEW_COVER), cover, 1.0)
    return Rating((order.chance or 0) * found.value, Motive.COVER)


def rate_clearing_mines(now: Assessment, order: OrderPreview) -> Rating:
    """Only on a tactical control, and when no fire falls on it (F-UNIT-10)."""
    unit = now.units[order.unit]
    if now.danger.threat(unit.at) < SAFE // 2 or unit.at not in now.view.controls.values():
        return WORTHLESS
    spared = sum(
        now.danger.mine_risk(other, unit.at)
        for other in now.ours
        if other.at != unit.at and other.platoon == unit.platoon
    )
    return Rating((order.chance or 0) * spared - now.danger.mine_risk(unit, unit.at), Motive.SHELTER)


def _rate(now: Assessment, movers: Sequence[UnitView], to: Area, cover: int, exposure: float) -> Rating:
    place = to[0]
    safety = _safety(now, movers, place, cover, exposure)
    if safety < 0 and len(movers) > 1:
        safety *= _ALL_AT_ONCE
    gains = [
        Rating(now.plan.caution * safety, Motive.SHELTER),
        Rating(now.network.gain(movers, to), Motive.IN_TOUCH),
    ]
    if place != movers[0].at:
        gains += _changing_card(now, movers, place)
    return Rating(sum(gain.value for gain in gains), max(gains).motive)


def _changing_card(now: Assessment, movers: Sequence[UnitView], place: Place) -> list[Rating]:
    """It is the same for every area of the card and every way of getting there, so it is worked out once."""
    key = tuple(unit.tag for unit in movers), place
    if key not in now.journeys:
        sight = sum(field_of_fire(now, unit, place) - field_of_fire(now, unit, unit.at) for unit in movers)
        now.journeys[key] = [
            _ground(now, movers, place),
            Rating(sum(progress(now, unit, place) for unit in movers), Motive.ADVANCE),
            Rating(sight, Motive.FIELD_OF_FIRE),
        ]
    return now.journeys[key]


def _ground(now: Assessment, movers: Sequence[UnitView], place: Place) -> Rating:
    holding, start = now.plan.holding, movers[0].at
    here, there = now.ours_at(start), now.ours_at(place)
    gained = holding(place, [*there, *movers])
    tags = {unit.tag for unit in movers}
    lost = holding(start, here).value - holding(start, [unit for unit in here if unit.tag not in tags]).value
    return Rating(gained.value - holding(place, there).value - lost, gained.motive)


def _safety(now: Assessment, movers: Sequence[UnitView], place: Place, cover: int, exposure: float) -> float:
    danger = now.danger
    lines = danger.own_fire_on(place, [unit.tag for unit in movers]) if place != movers[0].at else []
    return -_CEASE_FIRE * len(lines) + sum(
        danger.present_risk(unit)
        - danger.risk(unit, place, cover, max(exposure, unit.exposed))
        - danger.mine_risk(unit, place)
        for unit in movers
    )


def progress(now: Assessment, unit: UnitView, place: Place) -> float:
    if not fights(unit):
        return 0.0
    if unit.rank > Rank.PLATOON and not now.platoon_hqs:
        # With no platoon HQ left, it must lead the men itself.
        return 0.2 * (_aloofness(now, unit.at) - _aloofness(now, place))
    if unit.rank > Rank.PLATOON:
        return 0.06 * (_lag(now, unit, unit.at) - _lag(now, unit, place))
    share = 1.0 if unit.type.squad or not on_foot(unit) else 0.5
    nearer = now.plan.way_to_go(unit, unit.at) - now.plan.way_to_go(unit, place)
    return share * now.plan.pace * max(-1.5, min(1.5, nearer))


def _aloofness(now: Assessment, place: Place) -> int:
    return min((distance(place, unit.at) for unit in now.ours if unit.vof and not unit.rank), default=0)


def _lag(now: Assessment, leader: UnitView, place: Place) -> int:
    """The company HQ and the staff follow the platoons, a card behind."""
    if leader.rank is Rank.BATTALION:
        return 0
    return sum(max(1, distance(place, hq.at)) for hq in now.platoon_hqs.values()) + 2 * place.staging


def field_of_fire(now: Assessment, unit: UnitView, place: Place) -> float:
    if unit.kind is Kind.OBSERVER:
        power, cards = 0.25, 3
    elif unit.vof and not unit.pinned:
        power, cards = {Vof.HEAVY: 0.4, Vof.AUTOMATIC: 0.2}.get(unit.vof, 0.1), unit.range
    else:
        return 0.0
    return power * now.best_target(place, cards)
