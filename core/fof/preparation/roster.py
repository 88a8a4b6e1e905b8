"""The company's counters, tags, radios and assets (F-UNIT-2)."""

from collections import Counter

from core.fof.charts.items import COLOURED_SMOKES, FLARES, PHONE_LINES, Item
from core.fof.charts.terms import US
from core.fof.charts.units import UNITS, Kind, Rank, UnitType
from core.fof.grid import Place
from core.fof.mission import UnitEntry
from core.fof.state import State
from core.fof.units.changes import enter, new_unit
from core.fof.units.loads import give, per_asset, put_down, room_for
from core.fof.units.unit import Unit

# The first of a kind goes without a number where there is usually only one.
_UNNUMBERED = (Kind.CO_HQ, Kind.XO, Kind.FIRST_SERGEANT, Kind.FIFTY_CAL, Kind.MORTAR_SECTION)


def free_tag(state: State, row: UnitType, platoon: int) -> str:
    kind, taken = row.kind, {unit.tag for unit in state.units} | {line.tag for line in state.roster}
    numbers = range(1, len(taken) + 2)
    if kind is Kind.PLATOON_HQ:
        return f"hq{platoon}"
    if kind is Kind.SQUAD:
        tags = [f"{number}/{platoon}" for number in numbers]
    elif kind in _UNNUMBERED and row.tag == UNITS[kind].tag:
        tags = [row.tag + (str(number) if number > 1 else "") for number in numbers]
    else:
        tags = [f"{row.tag}{number}" for number in numbers]
    return next(tag for tag in tags if tag not in taken)


def enlist(state: State, entry: UnitEntry, at: Place) -> Unit:
    row = entry.own or state.mission.theatre.unit_type(entry.kind)
    unit = new_unit(state, row, US, at, free_tag(state, row, entry.platoon))
    unit.platoon, unit.agency, unit.on_patrol = entry.platoon, entry.agency, entry.patrol
    unit.training = entry.experience or unit.training
    unit.steps = entry.steps or unit.steps
    if entry.hq:
        unit.rank = Rank.PLATOON
    if unit.type.ammo and entry.ammo:
        unit.load[unit.type.ammo] = entry.ammo
    for item, number in Counter(entry.assets).items():
        give(unit, item, number * per_asset(item))
    enter(state, unit)
    return unit


def _carriers(state: State, item: Item) -> list[Unit]:
    """Who would best carry it, then everyone else."""
    force = [
        unit for unit in state.side(US) if not unit.vehicle and (unit.on_patrol or not state.patrol_platoon)
    ]
    leaders = [unit for unit in force if unit.kind is Kind.PLATOON_HQ]
    company = [unit for unit in force if unit.rank > Rank.PLATOON]
    squads = sorted((unit for unit in force if unit.type.squad), key=lambda unit: unit.tag)
    if item in FLARES:
        return company[:1] or leaders or force
    if item in COLOURED_SMOKES:
        return company[1:] or leaders or force
    if item in (Item.SMOKE, Item.HAND_FLARE, Item.PHONE_LINE):
        return (leaders + company[:1]) or force
    return squads or force


def share_out(state: State, item: Item, number: int) -> None:
    """What nobody can carry is left on the ground."""
    size = per_asset(item)
    for _ in range(number):
        preferred = sorted(_carriers(state, item), key=lambda unit: unit.load.get(item, 0))
        others = sorted(state.side(US), key=lambda unit: (not unit.on_patrol, -room_for(unit, item)))
        if carrier := next((unit for unit in preferred + others if room_for(unit, item) >= size), None):
            give(carrier, item, size)
        else:
            put_down(state.map[state.side(US)[0].at], None, item, size)


def has_phones(state: State) -> bool:
    return any(Item.PHONE in unit.load for unit in state.units)


def swap_radios_and_phones(state: State) -> None:
    """F-COM-4."""
    old, new = (Item.PHONE, Item.COMPANY_RADIO) if has_phones(state) else (Item.COMPANY_RADIO, Item.PHONE)
    for unit in state.units:
        give(unit, new, unit.load.pop(old, 0))
        unit.load.pop(Item.PHONE_LINE, 0)
    for card in state.cards:
        card.line = None
        card.ground = [lying for lying in card.ground if lying.item is not Item.PHONE_LINE]
    if has_phones(state):
        share_out(state, Item.PHONE_LINE, PHONE_LINES)
