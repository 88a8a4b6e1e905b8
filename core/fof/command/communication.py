"""Voice, radio and telephone (F-COM-1 to F-COM-4, F-VEH-2)."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.board.sight import level_of, obstacle
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.items import Item, Line
from core.fof.charts.units import Kind
from core.fof.grid import Place, distance, neighbours
from core.fof.state import State
from core.fof.units.unit import Unit


def why_out_of_touch(state: State, hq: Unit, unit: Unit, *, to_unpin: bool = False) -> Refused | None:
    """None if the two are in communication."""
    if hq is unit or _tank_net(hq, unit) or _tank_net(unit, hq):
        return None
    if hq.beside(unit) and not hq.pinned and (to_unpin or not unit.pinned):
        return None
    if Item.COMPANY_RADIO in hq.load and Item.COMPANY_RADIO in unit.load:
        return _why_no_radio(state, hq, unit)
    if Item.PHONE in hq.load and Item.PHONE in unit.load:
        return _why_no_phone(state, hq, unit)
    if not hq.beside(unit):
        reason = phrase(
            "{unit} is not in the same area as {hq}, and they share no radio or phone.",
            unit=unit.tag,
            hq=hq.tag,
        )
    elif hq.pinned:
        reason = phrase("{hq} is pinned, and cannot give orders by voice.", hq=hq.tag)
    else:
        reason = phrase("{unit} is pinned: by voice it can only be told to unpin.", unit=unit.tag)
    return Refused(reason, "F-COM-1")


def _tank_net(tank: Unit, other: Unit) -> bool:
    if not (tank.rank and tank.vehicle):
        return False
    return other.kind is Kind.CO_HQ or (other.vehicle and other.armed and other.platoon == tank.platoon)


def _why_no_radio(state: State, *ends: Unit) -> Refused | None:
    hub = state.first(Kind.CO_HQ)
    if hub is None or Item.COMPANY_RADIO not in hub.load:
        return Refused(phrase("The radio net runs through the company HQ, which is off the air."), "F-COM-2")
    for unit in (*ends, hub):
        if unit.cover is not None:
            return Refused(phrase("The radio of {unit} does not work under cover.", unit=unit.tag), "F-COM-2")
    for unit in ends:
        if not _radio_reaches(state, hub, unit):
            reason = phrase("The radio of {unit} has no line of sight to the company HQ.", unit=unit.tag)
            return Refused(reason, "F-COM-2")
    return None


def _radio_reaches(state: State, one: Unit, other: Unit) -> bool:
    if one.at == other.at:
        return True
    if state.map[one.at].shelled or state.map[other.at].shelled:
        return False
    if one.at.staging or other.at.staging:
        return one.at.row == other.at.row or distance(one.at, other.at) == 1
    return obstacle(state, one.at, level_of(state, one), other.at, level_of(state, other), radio=True) is None


def _why_no_phone(state: State, *ends: Unit) -> Refused | None:
    hub = state.first(Kind.CO_HQ)
    if hub is None or Item.PHONE not in hub.load:
        return Refused(phrase("The phone lines run through the company HQ, which has no phone."), "F-COM-4")
    wired = _wired_to(state, hub.at)
    for unit in ends:
        if unit.at not in wired:
            return Refused(phrase("No intact line joins {unit} to the company HQ.", unit=unit.tag), "F-COM-4")
    return None


def _wired_to(state: State, hub: Place) -> set[Place]:
    links = {unit.at for unit in state.units if Item.PHONE in unit.load}
    for card in state.cards:
        if (
            card.at.staging
            or card.line is Line.INTACT
            or any(lying.item is Item.PHONE for lying in card.ground)
        ):
            links.add(card.at)
    wired, frontier = {hub}, [hub]
    while frontier:
        reached = links.intersection(neighbours(frontier.pop())) - wired
        wired |= reached
        frontier += reached
    return wired


def why_battalion_is_silent(state: State, co: Unit) -> Refused | None:
    """Of a battalion HQ off the map (F-3.3.1a)."""
    if state.under(FriendlyEvent.RADIO_TROUBLE):
        return Refused(phrase("Radio trouble has cut the link to battalion."), "F-EVT-2")
    if co.flipped:
        return Refused(phrase("The company HQ is on its fire-team side."), "F-CMD-4")
    if Item.BATTALION_RADIO not in co.load:
        return Refused(phrase("The company HQ has no battalion radio."), "F-COM-3")
    return None
