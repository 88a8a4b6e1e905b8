"""3.7 Mutual Combat Phase: fire missions, potential contacts, and combat effects."""

from msgspec.structs import replace

from core.fof.board.card import Card, ContactMarker
from core.fof.charts.action_deck import Mark
from core.fof.charts.items import Item, Line
from core.fof.charts.readings import contact_cards, is_contact, read_attempt
from core.fof.charts.terms import ENEMY, US, Letter, Vof
from core.fof.enemy.packages import place_package
from core.fof.events import ContactChecked, FireMissionLanded, LineChanged, Purpose, SniperAimed
from core.fof.fire.markers import markers_on
from core.fof.fire.ncm import flame_modifier, net_combat_modifier
from core.fof.log import ContactLine
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.state import Contact
from core.fof.units.hits import resolve_combat
from core.fof.units.loads import use_up
from core.fof.units.rally import unpin
from core.fof.units.unit import Unit

_FPL_AMMO = 2


def update_fire_missions(referee: Referee) -> None:
    """F-3.7.1a."""
    for card in referee.state.cards:
        card.missions = card.coming_missions
        for mission in card.missions:
            referee.tell(
                FireMissionLanded(mission.side, mission.agency, mission.shell, card.at, mission.value)
            )
    refresh(referee)


def evaluate_potential_contacts(referee: Referee) -> None:
    """F-3.7.1b."""
    state = referee.state
    held = [card for card in state.cards if card.contacts and state.at(card.at, US)]
    for card in held:
        card.contacts = [ContactMarker(min(marker.letter for marker in card.contacts), face_up=True)]
    for letter in Letter:
        due = [card for card in held if card.contacts and card.contacts[0].letter is letter]
        for card in referee.shuffled(due, Purpose.ORDER):
            if card.contacts:
                _evaluate(referee, card, letter)


def _evaluate(referee: Referee, card: Card, letter: Letter) -> None:
    state = referee.state
    cards = referee.draw(contact_cards(letter, state.activity), "contact")
    checked = ContactChecked(
        card.at, letter, state.activity, is_contact(cards), cards=read_attempt(cards, Mark.CONTACT)
    )
    position = len(referee.events)
    referee.tell(checked)
    card.contacts = []
    placed = place_package(referee, card.at, letter) if checked.contact else None
    if checked.contact and not placed:
        referee.events[position] = replace(checked, phase=state.section, contact=False, no_package=True)
    name, units = placed or (None, [])
    line = ContactLine(state.turn, card.at, letter, placed is not None, name)
    state.contacts.append(Contact(line, [unit.id for unit in units if not unit.spotted]))
    refresh(referee)


def combat_effects(referee: Referee) -> None:
    """F-3.7.2. The fire markers do not move until every result is drawn, so combat is simultaneous."""
    state = referee.state
    freed = [unit for unit in state.units if unit.pinned and not state.map[unit.at].under_vof]
    for unit in freed:
        unpin(referee, unit)
    if freed:
        refresh(referee)
    spending = {
        unit.id: (unit.type.ammo, _FPL_AMMO if unit.firing_fpl else 1)
        for unit in state.units
        if unit.fire_spends_ammo and (unit.lands or unit.indirect_lay)
    }
    infantry = sorted((unit for unit in state.units if not unit.vehicle), key=lambda unit: (unit.at, unit.id))
    _flamethrowers(referee, infantry)
    survivors = [unit for unit in infantry if unit in state.units]
    _snipers(referee, survivors)
    for unit, ncm in [(unit, net_combat_modifier(state, unit)) for unit in survivors]:
        if ncm:
            resolve_combat(referee, unit, ncm)
    _spend_ammunition(referee, spending, {unit.id for unit in infantry})
    _check_phone_lines(referee)
    refresh(referee)


def _flamethrowers(referee: Referee, infantry: list[Unit]) -> None:
    """F-WPN-6. A unit that burns still delivers its fire, and so keeps its concentration (F-OPEN-19)."""
    state = referee.state
    before = [(card, card.markers) for card in state.cards]
    for unit in infantry:
        for marker in markers_on(state, unit):
            if marker.vof is Vof.FLAME and unit in state.units:
                resolve_combat(referee, unit, flame_modifier(state, unit))
    for card, markers in before:
        card.markers = markers


def _snipers(referee: Referee, infantry: list[Unit]) -> None:
    """F-WPN-7."""
    for card in referee.state.cards:
        for marker in card.fire:
            there = [unit for unit in infantry if unit.at == card.at and unit.side is not marker.side]
            if marker.vof is Vof.SNIPER and there:
                exposed = [unit for unit in there if unit.exposed or unit.aboard is not None]
                victim = referee.pick(exposed or there, Purpose.TARGET)
                victim.sniped = True
                referee.tell(SniperAimed(victim.who))


def _spend_ammunition(
    referee: Referee, spending: dict[int, tuple[Item | None, int]], earlier: set[int]
) -> None:
    """F-UNIT-7. The team that a hit leaves holding the weapon pays for the fire of the unit it came from."""
    for unit in referee.state.units:
        firer = unit.id if unit.id in earlier else unit.came_from
        ammo, number = spending.get(firer or 0, (None, 0))
        if ammo and ammo in unit.load:
            use_up(referee, unit, ammo, number)


def _check_phone_lines(referee: Referee) -> None:
    """F-COM-4. Whether an unspotted enemy is in good order is a secret, so his draw is too."""
    state = referee.state
    for card in state.cards:
        if card.line is not Line.INTACT:
            continue
        in_good_order = {unit.side for unit in state.at(card.at) if unit.good_order}
        cut = card.shelled and referee.roll(2, Purpose.LINE) == 1
        if not cut and in_good_order == {ENEMY}:
            cut = referee.roll(3, Purpose.LINE, secret=card.unspotted) <= 2
        if cut:
            card.line = Line.CUT
            referee.tell(LineChanged(card.at, Line.CUT))
