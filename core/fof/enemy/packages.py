"""Choosing and placing an enemy package (F-PKG-1 to F-PKG-5)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.fof.attempts import try_for
from core.fof.board.cover import add_cover, cover_beside, draw_cover, upstairs
from core.fof.board.movement import check_mines, infiltrating, why_overstacked
from core.fof.board.sight import level_of, obstacle, sees
from core.fof.board.spotting import spot
from core.fof.board.terrain import extend_map
from core.fof.charts.agencies import ILLUMINATION, AgencyKind, Shell
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.packages import DIRECTIONS, NOTHING, RANGE_DIE, Package, Placement
from core.fof.charts.terms import ENEMY, US, Letter
from core.fof.charts.terrain import Going
from core.fof.charts.units import SPOTTER_MISSIONS, Kind
from core.fof.enemy.actions import biggest
from core.fof.enemy.pool import free_counters, free_type
from core.fof.events import ContactMarkerRemoved, MinesFound, PackagePlaced, Purpose, RandomNumber
from core.fof.fire import attacks
from core.fof.fire.basic import aim_at, landing
from core.fof.fire.indirect import illuminate, place_mission
from core.fof.fire.markers import targets_on
from core.fof.grid import LONGEST_RANGE, Direction, Place, bearing, between, ray
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import enter, new_unit
from core.fof.units.loads import give
from core.fof.units.unit import Unit


def place_package(referee: Referee, trigger: Place, letter: Letter) -> tuple[str, list[Unit]] | None:
    """The package that came, and its units; None if none could be placed."""
    state = referee.state
    column = state.mission.enemy.table.column(letter, state.tactic, state.own_tactic)
    return _place_one_of(referee, column, trigger, letter)


def _place_one_of(
    referee: Referee, names: Sequence[str], trigger: Place, letter: Letter
) -> tuple[str, list[Unit]] | None:
    """A name that is listed twice is twice as likely."""
    state = referee.state
    for name, cards in referee.redraws(list(Counter(names).items()), Purpose.PACKAGE):
        if cards:
            referee.tell(RandomNumber(Purpose.PACKAGE, cards=cards), secret=True)
        if name == NOTHING:
            return None
        package = state.mission.packages[name]
        if package.forms:
            placed = _place_one_of(referee, package.forms, trigger, letter)
        else:
            placed = _place(referee, name, package, trigger, letter)
        if placed:
            more = _place_one_of(referee, package.extra, trigger, letter) if package.extra else None
            return placed[0], placed[1] + (more[1] if more else [])
    return None


def _place(
    referee: Referee, name: str, package: Package, trigger: Place, letter: Letter
) -> tuple[str, list[Unit]] | None:
    state = referee.state
    if (package.mines and state.map[trigger].mines) or not _pool_has(state, package):
        return None
    light = {card.at: card.illumination for card in state.cards}
    if package.flare:
        # It lets units that are farther off see the card.
        illuminate(state, trigger, ILLUMINATION[AgencyKind.MORTARS])
    units = _place_units(referee, package, trigger, letter)
    if package.units and not units:
        for card in state.cards:
            card.illumination = light.get(card.at, 0)
        return None
    secret = not all(unit.spotted for unit in units)
    referee.tell(
        PackagePlaced(trigger, name, tuple(unit.who for unit in units), package.own_title), secret=secret
    )
    _take_effect(referee, package, trigger, units)
    return name, units


def _pool_has(state: State, package: Package) -> bool:
    taken: Counter[str] = Counter()
    for placement in package.units:
        kind = next((kind for kind in placement.kinds if free_counters(state, kind) > taken[kind]), None)
        if kind is None:
            return False
        taken[kind] += 1
    return True


def _place_units(referee: Referee, package: Package, trigger: Place, letter: Letter) -> list[Unit]:
    """The package fails without its first unit. A later one with no legal place is left out."""
    state = referee.state
    placed: list[Unit] = []
    host: Unit | None = None
    for placement in package.units:
        counters = [kind for kind in placement.kinds for _ in range(free_counters(state, kind))]
        if not counters:
            continue
        kind = (
            counters[0] if len(set(counters)) == 1 else referee.pick(counters, Purpose.COUNTER, secret=True)
        )
        unit = _recruit(state, kind, trigger, letter)
        _equip(unit, placement)
        if placement.beside:
            if not host or not _stand_beside(referee, unit, placement, host, trigger):
                continue
        elif _find_place(referee, unit, placement, trigger):
            _dig_in(referee, unit, placement.cover, trigger)
            host = unit
        elif placed:
            host = None
            continue
        else:
            return []
        enter(state, unit)
        aim_at(state, unit, trigger, state.occupants())
        placed.append(unit)
        if placement.leader and (row := free_type(state, Kind.LEADER)):
            leader = _recruit(state, row.word, unit.at, letter)
            leader.cover = cover_beside(state, leader, unit)
            enter(state, leader)
            placed.append(leader)
        if placement.spotted:
            spot(referee, unit.at)
        if placement.infiltrates:
            unit.exposed = not try_for(referee, OrderKind.INFILTRATE, unit, infiltrating(state, unit)).success
    return placed


def _equip(unit: Unit, placement: Placement) -> None:
    """F-MIS-8."""
    unit.exposed, unit.holding_fire = placement.exposed and not unit.vehicle, placement.holds_fire
    unit.steps = placement.steps or unit.steps
    unit.missions, unit.call_cards = placement.missions or unit.missions, placement.cards
    if unit.type.ammo and placement.ammo:
        unit.load[unit.type.ammo] = placement.ammo
    for item in placement.assets:
        give(unit, item)


def _stand_beside(referee: Referee, unit: Unit, placement: Placement, host: Unit, trigger: Place) -> bool:
    """It shares the host's cover, unless it brings its own."""
    state = referee.state
    unit.at = host.at
    if why_overstacked(state, [unit], host.at) or (
        unit.vehicle and state.map[host.at].terrain.going is Going.NO
    ):
        return False
    unit.cover = cover_beside(state, unit, host)
    _dig_in(referee, unit, placement.cover, trigger)
    return True


def _recruit(state: State, kind: str, at: Place, letter: Letter) -> Unit:
    unit = new_unit(state, kind, ENEMY, at)
    unit.spotted, unit.letter, unit.training = False, letter, state.mission.enemy.experience
    ours = [*(line.type for line in state.roster), *(other.type for other in state.side(US))]
    if unit.type.panzerfaust and any(row.vehicle for row in ours):
        unit.load[Item.PANZERFAUST] = 1
    if unit.kind is Kind.SPOTTER:
        unit.agency, unit.missions = AgencyKind.MORTARS, SPOTTER_MISSIONS
    return unit


def _find_place(referee: Referee, unit: Unit, placement: Placement, trigger: Place) -> bool:
    """Leaves the unit's `at` on the card found."""
    for place in _candidates(referee, unit, placement, trigger):
        unit.at = place
        if _legal(referee.state, unit, trigger):
            return True
    return False


def _candidates(referee: Referee, unit: Unit, placement: Placement, trigger: Place) -> Iterator[Place]:
    """In order of preference. Cards are drawn and dealt only as far as the search goes (F-PKG-3)."""
    number = referee.roll(RANGE_DIE, Purpose.RANGE, secret=True) if placement.draws_range else 0
    if placement.is_point_blank(number):
        yield trigger
    close = placement.is_close(number)
    longest = unit.range if unit.armed and not unit.holding_fire else LONGEST_RANGE
    for direction, cards in referee.redraws(DIRECTIONS, Purpose.DIRECTION):
        if cards:
            referee.tell(RandomNumber(Purpose.DIRECTION, cards=cards), secret=True)
        if close:
            yield from _dealt_out(referee, trigger, direction, 1)
        yield from reversed(_dealt_out(referee, trigger, direction, longest))


def _dealt_out(referee: Referee, trigger: Place, direction: Direction, longest: int) -> list[Place]:
    """The cards that way, with more dealt beyond the map for as long as sight could reach them (F-MAP-3)."""
    state = referee.state
    level = max(level_of(state, unit) for unit in state.at(trigger, US))
    places = []
    for place in ray(trigger, direction)[:longest]:
        if place not in state.map:
            if obstacle(state, place, 1, trigger, level):
                break
            extend_map(referee, place)
        places.append(place)
    return places


def _legal(state: State, unit: Unit, trigger: Place) -> bool:
    """F-PKG-4."""
    place, card = unit.at, state.map[unit.at]
    enemies = state.side(ENEMY)
    lanes = [(other.at, at) for other in enemies for at in (*other.lands, other.lobbed_at) if at]
    if any(other.at == place for other in enemies) or any(
        place in (at, *between(origin, at)) for origin, at in lanes
    ):
        return False
    if card.mines or any(mission.side is ENEMY and not mission.pending for mission in card.missions):
        return False
    if unit.vehicle and card.terrain.going is Going.NO:
        return False
    if place == trigger:
        return not unit.mortar
    if state.at(place, US) or not sees(state, unit, trigger):
        return False
    if not unit.armed or unit.holding_fire:
        return True
    if unit.vof is None:
        return not attacks.why_not_lob(state, unit, trigger)
    return trigger in landing(state, unit, trigger, state.occupants())


def _dig_in(referee: Referee, unit: Unit, kind: str | None, trigger: Place) -> None:
    if kind is None or unit.vehicle:
        return
    card = referee.state.map[unit.at]
    cover, building = referee.state.mission.theatre.cover_type(kind), draw_cover(referee, card, secret=True)
    needs_open_sky = unit.type.mortar or unit.type.ammo is Item.ROCKETS
    fits = not (building.deep or cover.deep) and unit.steps <= (building.capacity or unit.steps)
    if building.enclosed and building.value >= cover.value and fits and not needs_open_sky:
        cover = building
    unit.cover = add_cover(card, cover, known=False, facing=bearing(unit.at, trigger))
    if unit.kind in (Kind.SNIPER, Kind.SPOTTER) and (storey := upstairs(card)) is not None:
        unit.cover = storey


def _take_effect(referee: Referee, package: Package, trigger: Place, units: list[Unit]) -> None:
    """F-PKG-5, F-WPN-8."""
    state = referee.state
    if package.mines:
        state.map[trigger].mines = True
        referee.tell(MinesFound(trigger))
        for unit in state.at(trigger):
            if not unit.vehicle and unit.aboard is None:
                check_mines(referee, unit)
    for unit in units:
        for place in between(unit.at, trigger) if unit.lands else ():
            card = state.map[place]
            if card.contacts and card.level == level_of(state, unit):
                card.contacts = []
                referee.tell(ContactMarkerRemoved(place))
        if unit.mortar and not unit.holding_fire and not attacks.why_not_lob(state, unit, trigger):
            target = biggest(referee, unit, targets_on(state, unit, trigger))
            outcome = try_for(
                referee, OrderKind.GRENADE, unit, attacks.grenading(state, unit, own_weapon=True)
            )
            attacks.lob(referee, unit, target, outcome)
        if unit.kind is Kind.SPOTTER and package.incoming:
            unit.agency, unit.target_marker = package.incoming, trigger
            unit.missions, unit.shell_vof = unit.missions - 1, package.vof
    if package.incoming:
        place_mission(
            referee, ENEMY, package.incoming, Shell.HE, trigger, pending=False, enemy_vof=package.vof
        )
    if package.flare:
        place_mission(referee, ENEMY, AgencyKind.MORTARS, Shell.LIGHT, trigger)
