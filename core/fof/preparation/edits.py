"""Every change that the player may make to the set-up."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from core.engine.phrase import Phrase, phrase
from core.fof.board.cover import has_room
from core.fof.campaign.fieldworks import dig, diggable
from core.fof.campaign.tour import Interval
from core.fof.charts.items import LOAD_SIZES, Item, Line
from core.fof.charts.terms import OBJECTIVES, US, Control, MissionType
from core.fof.charts.terrain import CoverKind
from core.fof.charts.units import ATTACHABLE, STAFF, UNITS, US_KINDS, Kind
from core.fof.command.signals import possible_meanings
from core.fof.grid import Direction, Place
from core.fof.mission import UnitEntry
from core.fof.preparation.places import can_set_up, control_cards, dig_foxholes, starting_cards
from core.fof.preparation.roster import enlist, has_phones, share_out, swap_radios_and_phones
from core.fof.preparation.suggested import choose_patrol, may_patrol, settle, suggest_control
from core.fof.state import State
from core.fof.units.loads import give, per_asset, room_for, take
from core.fof.units.unit import Unit

_DIRECTION_NAMES = {
    Direction.W: phrase("Final line to the west"),
    Direction.NW: phrase("Final line to the north-west"),
    Direction.N: phrase("Final line to the north"),
    Direction.NE: phrase("Final line to the north-east"),
    Direction.E: phrase("Final line to the east"),
}
_MORTAR_STEPS = UNITS[Kind.MORTAR_SECTION].steps


class Edit(NamedTuple):
    """All but the last of its `words` are the menus that lead to it."""

    words: tuple[str, ...]
    label: Phrase
    make: Callable[[], None]
    at: Place | None = None


def subjects(state: State) -> dict[str, Phrase]:
    """What can be opened for editing, other than a unit."""
    names = {
        "company": phrase("Company"),
        "controls": phrase("Tactical controls"),
        "signals": phrase("Signals"),
    }
    return {subject: name for subject, name in names.items() if any(edits(state, subject))}


def edits(state: State, subject: str) -> Iterator[Edit]:
    if (unit := state.tagged(subject)) and unit in state.side(US):
        yield from _placing(state, unit)
        yield from _assigning(state, unit)
        yield from _handing_out(state, unit)
    else:
        yield from {"company": _company, "controls": _controls, "signals": _signals}[subject](state)


def _put(units: list[Unit], place: Place, cover: int | None = None) -> None:
    for unit in units:
        unit.at, unit.cover = place, cover


def _placing(state: State, unit: Unit) -> Iterator[Edit]:
    outpost = state.controls.get(Control.OUTPOST)
    platoon = [other for other in state.units if unit.rank and unit.platoon and other.platoon == unit.platoon]
    for place in starting_cards(state) + ([outpost] if outpost else []):
        card = str(place)
        if can_set_up(state, [unit], place):
            yield Edit(
                ("at", card), phrase("Start on {card}", card=card), partial(_put, [unit], place), place
            )
        if platoon and can_set_up(state, platoon, place):
            label = phrase("Whole platoon on {card}", card=card)
            yield Edit(("all_at", card), label, partial(_put, platoon, place), place)
    if unit.cover is not None:
        yield Edit(("cover", "open"), phrase("Start in the open"), partial(_put, [unit], unit.at))
    for index, cover in enumerate(state.map[unit.at].covers):
        if index != unit.cover and has_room(state, unit, unit.at, index):
            label = phrase("Start in foxholes {letter}", letter=cover.letter)
            yield Edit(("cover", cover.letter), label, partial(_put, [unit], unit.at, index))


def _attach(state: State, unit: Unit, platoon: int) -> None:
    unit.platoon = platoon
    unit.on_patrol = platoon > 0 and platoon == state.patrol_platoon


def _assigning(state: State, unit: Unit) -> Iterator[Edit]:
    attachable = unit.kind in ATTACHABLE or (unit.vehicle and not unit.rank)
    in_outpost = unit.at == state.controls.get(Control.OUTPOST)
    neighbours = {other.platoon for other in state.at(unit.at) if other is not unit} - {0}
    for platoon in [0, *_rifle_platoons(state)] if attachable else ():
        if platoon != unit.platoon and not (platoon and in_outpost and neighbours - {platoon}):
            label = (
                phrase("Attach to platoon {number}", number=platoon)
                if platoon
                else phrase("Keep with the company")
            )
            yield Edit(("attach", str(platoon or "co")), label, partial(_attach, state, unit, platoon))
    if state.patrol_platoon and not unit.platoon and (unit.kind in ATTACHABLE or unit.rank in STAFF):
        word, label = (
            ("no", phrase("Stay behind")) if unit.on_patrol else ("yes", phrase("Go with the patrol"))
        )
        yield Edit(("patrol", word), label, partial(setattr, unit, "on_patrol", not unit.on_patrol))
    for direction, label in _DIRECTION_NAMES.items() if unit.fpl else ():
        if direction is not unit.fpl:
            yield Edit(("fpl", str(direction)), label, partial(setattr, unit, "fpl", direction))


def _rifle_platoons(state: State) -> list[int]:
    return [unit.platoon for unit in state.units if unit.kind is Kind.PLATOON_HQ]


def _hand_over(unit: Unit, other: Unit, item: Item) -> None:
    take(unit, item, per_asset(item))
    give(other, item, per_asset(item))


def _handing_out(state: State, unit: Unit) -> Iterator[Edit]:
    for item in sorted(unit.load.keys() - LOAD_SIZES.keys()):
        for other in state.side(US):
            if other is not unit and room_for(other, item) >= per_asset(item):
                label = phrase("{item} to {unit}", item=item.label, unit=other.tag)
                yield Edit(("give", str(item), other.tag), label, partial(_hand_over, unit, other, item))


def _company(state: State) -> Iterator[Edit]:
    radios = any(Item.COMPANY_RADIO in unit.load for unit in state.units)
    if has_phones(state):
        yield Edit(("radios",), phrase("Use radios"), partial(swap_radios_and_phones, state))
    elif radios and state.mission.type is not MissionType.PATROL:
        yield Edit(("phones",), phrase("Use field phones"), partial(swap_radios_and_phones, state))
    own_mortars = any(row.mortar and row.kind in US_KINDS for row in state.mission.theatre.units.values())
    mortars = [unit for unit in state.side(US) if unit.type.mortar and not own_mortars]
    if state.campaign and not all(unit.origin and unit.origin == mortars[0].origin for unit in mortars):
        # The roster could not tell whose steps they were.
        mortars = []
    if sum(unit.steps for unit in mortars) == _MORTAR_STEPS and len(mortars) == 1:
        yield Edit(("mortar_teams",), phrase("Three mortar teams"), partial(_regroup, state, mortars))
    elif [unit.kind for unit in mortars] == [Kind.MORTAR_TEAM] * _MORTAR_STEPS:
        yield Edit(("mortar_section",), phrase("One mortar section"), partial(_regroup, state, mortars))
    for platoon in may_patrol(state) if state.patrol_platoon else ():
        if platoon != state.patrol_platoon:
            label = phrase("Platoon {number} patrols", number=platoon)
            yield Edit(("patrol", str(platoon)), label, partial(choose_patrol, state, platoon))
    if state.mission.type is MissionType.DEFENSIVE or (_trying_again(state) and has_phones(state)):
        yield from _phone_lines(state)
    for place in diggable(state):
        label = phrase("Dig foxholes on {card}", card=str(place))
        yield Edit(("dig", str(place)), label, partial(dig, state, place), place)


def _trying_again(state: State) -> bool:
    return state.campaign is not None and state.campaign.chapter.interval is Interval.ATTEMPTS


def _regroup(state: State, mortars: list[Unit]) -> None:
    """The section's radio comes and goes with it. Other assets are shared out again."""
    first, phones = mortars[0], has_phones(state)
    for unit in mortars:
        state.units.remove(unit)
        state.ledger[unit.side].entered -= unit.steps
    kind = Kind.MORTAR_TEAM if first.kind is Kind.MORTAR_SECTION else Kind.MORTAR_SECTION
    entry = UnitEntry(
        kind, first.platoon, first.training, ammo=first.load[Item.SHELLS], patrol=first.on_patrol
    )
    for _ in range(_MORTAR_STEPS // UNITS[kind].steps):
        unit = enlist(state, entry, first.at)
        unit.cover, unit.origin = first.cover, first.origin
        if phones:
            give(unit, Item.PHONE, unit.load.pop(Item.COMPANY_RADIO, 0))
        if kind is Kind.MORTAR_SECTION and len({mortar.at for mortar in mortars}) > 1:
            settle(state, unit, first.at)
    if (
        first.kind is Kind.MORTAR_SECTION
        and (radio := Item.PHONE if phones else Item.COMPANY_RADIO) in first.load
    ):
        take(first, radio)
    for unit in mortars:
        for item in sorted(unit.load.keys() - LOAD_SIZES.keys()):
            share_out(state, item, unit.load[item] // per_asset(item))


def _phone_lines(state: State) -> Iterator[Edit]:
    """They may start laid in a defence (F-COM-4), and in a further attempt (F-CAM-6)."""
    carrier = next((unit for unit in state.units if Item.PHONE_LINE in unit.load), None)

    def lay(place: Place, unit: Unit) -> None:
        take(unit, Item.PHONE_LINE)
        state.map[place].line = Line.INTACT

    def lift(place: Place) -> None:
        state.map[place].line = None
        share_out(state, Item.PHONE_LINE, 1)

    for place in starting_cards(state):
        card = str(place)
        if state.map[place].line:
            yield Edit(
                ("lift", card), phrase("Lift the line on {card}", card=card), partial(lift, place), place
            )
        elif carrier:
            yield Edit(
                ("lay", card), phrase("Lay a line on {card}", card=card), partial(lay, place, carrier), place
            )


def _controls(state: State) -> Iterator[Edit]:
    mission = state.mission
    kept = (*OBJECTIVES, Control.ATTACK) if _trying_again(state) else ()
    for control in mission.controls:
        for place in () if control in kept else control_cards(state, control):
            if place != state.controls.get(control):
                label = phrase("{control}: {card}", control=control.label, card=str(place))
                yield Edit(
                    (str(control), str(place)), label, partial(_move_control, state, control, place), place
                )
    if Control.OUTPOST in state.controls:
        yield Edit((str(Control.OUTPOST), "none"), phrase("No outpost"), partial(_close_outpost, state))
    for index, present in enumerate(state.phase_lines):
        for row in range(int(not mission.map.staging), mission.map.rows):
            if row != present:
                label = phrase("Phase line {number} ahead of row {row}", number=index + 1, row=row)
                yield Edit(
                    (f"line{index + 1}", str(row)), label, partial(state.phase_lines.__setitem__, index, row)
                )
    for support in state.support:
        agency = mission.agency(support.kind)
        for card in state.cards if agency and agency.registered else ():
            if card.at != support.target_marker and not card.at.staging:
                label = phrase(
                    "{agency}: registered target on {card}", agency=support.kind.label, card=str(card.at)
                )
                yield Edit(
                    ("target", str(support.kind), str(card.at)),
                    label,
                    partial(setattr, support, "target_marker", card.at),
                    card.at,
                )
        for card in state.cards if support.fpf else ():
            if card.at != support.fpf and not card.at.staging:
                label = phrase("{agency}: final fire on {card}", agency=support.kind.label, card=str(card.at))
                yield Edit(
                    ("fpf", str(support.kind), str(card.at)),
                    label,
                    partial(setattr, support, "fpf", card.at),
                    card.at,
                )


def _move_control(state: State, control: Control, place: Place) -> None:
    if control is Control.OUTPOST:
        _close_outpost(state)
        dig_foxholes(state, place)
    state.controls[control] = place
    if attack := state.controls.get(Control.ATTACK):
        suggest_control(state, Control.ATTACK, attack)


def _close_outpost(state: State) -> None:
    if place := state.controls.pop(Control.OUTPOST, None):
        for unit in state.at(place):
            settle(state, unit, place)
        # Its foxholes were the last to be added. Other cover is left from an earlier game.
        covers = state.map[place].covers
        for _ in range(state.mission.map.foxholes):
            if covers and covers[-1].kind is CoverKind.FOXHOLES:
                covers.pop()


def _signals(state: State) -> Iterator[Edit]:
    for item, present in sorted(state.signals.items()):
        for meaning in possible_meanings(state):
            if meaning is not present:
                label = phrase("{signal}: {meaning}", signal=item.label, meaning=meaning.label)
                yield Edit(
                    (str(item), str(meaning)), label, partial(state.signals.__setitem__, item, meaning)
                )
