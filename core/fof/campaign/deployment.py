"""Laying out a campaign's game, and putting the company on it (F-CAM-6, F-CAM-10 to F-CAM-13)."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from core.fof.board.card import Card, ContactMarker
from core.fof.board.cover import best_free_cover
from core.fof.campaign.company import SPARE, Company, Man, Member
from core.fof.campaign.ground import Ground
from core.fof.campaign.tour import Interval, Tour
from core.fof.charts.action_deck import ActionDeck
from core.fof.charts.items import Item
from core.fof.charts.terms import OBJECTIVES, US, Control, MissionType
from core.fof.charts.terrain import STAGING
from core.fof.charts.units import SPOTTER_MISSIONS, Kind, Rank
from core.fof.events import Purpose
from core.fof.grid import STAGING_ROW, Place, distance
from core.fof.mission import Mission, UnitEntry
from core.fof.preparation import suggested
from core.fof.preparation.places import can_set_up, dig_foxholes
from core.fof.preparation.roster import enlist, has_phones, swap_radios_and_phones
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import enter, new_unit
from core.fof.units.unit import Unit


def _own_units(mission: Mission) -> list[UnitEntry]:
    return replace(mission, us=replace(mission.us, attached=()), agencies=()).roster()


def first_roster(mission: Mission, names: Sequence[str]) -> Company:
    company, parade = Company([]), State(mission, ActionDeck.fresh())
    for entry in _own_units(mission):
        unit = enlist(parade, entry, suggested.UNPLACED)
        men = [Man(unit.training, unit.tag)] * unit.steps
        company.members.append(Member(unit.tag, entry, company.new_name(names), unit.training, men))
    return company


def lay_out(referee: Referee, tour: Tour, ground: Ground | None) -> None:
    """All but the company, which is still to be settled."""
    state = referee.state
    again = ground is not None and tour.chapter.interval.within_mission
    if ground:
        state.terrain_pile, state.last_id = list(ground.terrain_pile), ground.last_id
        staging = state.mission.row(STAGING_ROW) if state.mission.map.staging else []
        for card in [*(Card(place, STAGING) for place in staging), *deepcopy(ground.cards)]:
            state.lay(card)
    suggested.lay_out(referee, new_map=ground is None, new_contacts=not again)
    if ground and again:
        state.controls |= ground.controls
        state.last_enemy = ground.last_enemy
        tour.phones = ground.phones
        suggested.suggest_registered_targets(state)
        _bring_back(state, ground.enemies)
        if outpost := state.controls.get(Control.OUTPOST):
            dig_foxholes(state, outpost)
    if tour.chapter.interval is Interval.PATROLS:
        _renew_contacts(referee)


def _bring_back(state: State, enemies: list[Unit]) -> None:
    """Each is a fresh counter in the old one's place, with the best cover that is free."""
    for old in enemies:
        unit = Unit(old.id, old.tag, old.kind, old.side, old.at, old.steps, old.training, old.cover)
        unit.own, unit.rank, unit.close_automatic = old.own, old.rank, old.close_automatic
        unit.spotted, unit.letter, unit.agency = old.spotted, old.letter, old.agency
        unit.call_cards, unit.shell_vof = old.call_cards, old.shell_vof
        unit.load = {item: number for item, number in old.load.items() if item is not Item.ENEMY_CASUALTY}
        if ammo := unit.type.ammo:
            refilled = max(unit.load.get(ammo, 0), unit.type.starting_ammo)
            unit.load[ammo] = state.mission.ammo.get(unit.type.word, refilled)
        unit.missions = max(old.missions, SPOTTER_MISSIONS) if unit.kind is Kind.SPOTTER else 0
        if not unit.team:
            unit.training = state.mission.enemy.experience
        enter(state, unit)
        state.enemy_ever_spotted |= unit.spotted
    for unit in state.units:
        best, present = best_free_cover(state, unit, unit.at), state.cover_of(unit)
        if best is not None and (
            not present or state.map[unit.at].covers[best].type.value > present.type.value
        ):
            unit.cover = best


def _renew_contacts(referee: Referee) -> None:
    state = referee.state
    bare = [
        card for card in state.cards if not card.contacts and card.at != state.controls.get(Control.OUTPOST)
    ]
    for wanted in state.mission.contacts:
        for card in bare:
            if card.at in state.mission.row(wanted.row) and (card.began_with or not wanted.count):
                letter = referee.pick(wanted.letters, Purpose.LETTER, secret=wanted.face_down)
                card.contacts.append(ContactMarker(letter, face_up=not wanted.face_down))
                card.began_with = letter


def take_the_field(state: State, tour: Tour) -> None:
    """Everyone is enlisted before the absent are struck off, so that tags never change."""
    lines = {card.at: card.line for card in state.cards}
    attachments = Counter(state.mission.roster()) - Counter(_own_units(state.mission))
    ours = [(enlist(state, member.entry, suggested.UNPLACED), member) for member in tour.company.members]
    lent = [(enlist(state, entry, suggested.UNPLACED), entry.at) for entry in attachments.elements()]
    for unit, member in ours:
        unit.origin, unit.training, unit.skills = member.tag, member.experience, list(member.skills)
        _set_strength(state, unit, None if member.in_reserve else len(member.men) or None)
    for unit, _ in lent if tour.attachments is not None else ():
        _set_strength(state, unit, (tour.attachments or {}).get(unit.tag))
    teams = [
        _spare_step(state, Kind.FIRE_TEAM) for _ in tour.company.pool if tour.chapter.interval.within_mission
    ]
    wishes = [*((unit, None) for unit, _ in ours), *lent, *((team, None) for team in teams)]
    suggested.deploy(state, [(unit, at) for unit, at in wishes if unit in state.units])
    for number, _ in enumerate(tour.company.runners, 1):
        runner = _spare_step(state, Kind.RUNNER, f"run{number}")
        state.units.remove(runner)
        runner.at = state.side(US)[0].at
        state.waiting_runners.append(runner)
    if tour.chapter.interval is Interval.ATTEMPTS:
        if has_phones(state) != tour.phones:
            swap_radios_and_phones(state)
        for card in state.cards:
            card.line = lines[card.at] if tour.phones else None
        _move_up(state, tour.footholds)
    units = state.side(US) + state.waiting_runners
    tour.fielded = {unit.tag: unit.id for unit in units}
    tour.steps_fielded = sum(unit.steps for unit in units if unit.origin)


def _set_strength(state: State, unit: Unit, steps: int | None) -> None:
    """With None it does not take the field."""
    state.ledger[US].entered += (steps or 0) - unit.steps
    if steps is None:
        state.units.remove(unit)
    else:
        unit.steps = steps


def _spare_step(state: State, kind: Kind, tag: str = "") -> Unit:
    state.last_team += not tag
    unit = new_unit(state, kind, US, suggested.UNPLACED, tag or f"t{state.last_team}")
    unit.origin = SPARE
    enter(state, unit)
    return unit


def _move_up(state: State, footholds: list[Place]) -> None:
    """The platoons start on the secured cards nearest to the objectives, with the company HQ among them."""
    if state.mission.type is not MissionType.OFFENSIVE:
        return
    goals = [state.controls[control] for control in OBJECTIVES if control in state.controls]
    mined = [place for place in footholds if state.map[place].mines]
    cards = [place for place in footholds if place not in mined]
    cards.sort(key=lambda place: (-place.row, min((distance(place, goal) for goal in goals), default=0)))
    ours = state.side(US)
    platoons = sorted({unit.platoon for unit in ours if unit.platoon})
    for platoon, place in zip(
        platoons, sorted(cards[: len(platoons)], key=lambda at: at.column), strict=False
    ):
        _move_together(state, [unit for unit in ours if unit.platoon == platoon], [place])
    leaders = [unit.at for unit in ours if unit.rank is Rank.PLATOON]
    if any(place in cards for place in leaders):
        cards.sort(key=lambda place: (sum(max(1, distance(place, at)) for at in leaders), place.row))
        for unit in sorted(ours, key=lambda unit: -unit.rank):
            if not unit.platoon:
                _move_together(state, [unit], cards)


def _move_together(state: State, units: list[Unit], places: list[Place]) -> None:
    if place := next((place for place in places if can_set_up(state, units, place)), None):
        for unit in units:
            unit.at, unit.cover = place, None
