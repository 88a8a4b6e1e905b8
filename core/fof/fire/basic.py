"""Basic fire: who can fire, where it lands, and whom it opens on (F-FIRE-2 to F-FIRE-9)."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.board.sight import level_of, level_seen_by, sees
from core.fof.charts.terms import ENEMY, US, VOF_VALUES, Side, Vof
from core.fof.charts.units import Kind
from core.fof.events import Purpose
from core.fof.fire.markers import end_concentration
from core.fof.grid import Direction, Place, bearing, distance, ray
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit

Occupants = dict[Place, list[Unit]]
_SILENT = max(VOF_VALUES.values()) + 1


def fire_given(unit: Unit) -> Vof:
    """The VOF that a firing unit delivers."""
    if unit.pinned:
        return Vof.PINNED
    if unit.firing_fpl:
        return Vof.HEAVY
    if unit.close_automatic and unit.aim == unit.at:
        return Vof.AUTOMATIC
    return Vof.SNIPER if unit.kind is Kind.SNIPER and not unit.flipped else unit.vof or Vof.SMALL_ARMS


def enclosed(state: State, unit: Unit) -> bool:
    cover = state.cover_of(unit)
    return cover is not None and cover.type.enclosed


def why_underground(state: State, unit: Unit) -> Refused | None:
    cover = state.cover_of(unit)
    if cover and cover.type.deep:
        return Refused(phrase("It must come out of its deep shelter first."), "F-TER-8")
    return None


def weapon_ready(state: State, unit: Unit) -> bool:
    """F-FIRE-7, F-FIRE-8, F-VEH-9."""
    if (
        unit.aboard is not None
        or unit.at.staging
        or (unit.cover is not None and why_underground(state, unit))
    ):
        return False
    if unit.mortar:
        return not (unit.exposed or state.map[unit.at].terrain.canopy or enclosed(state, unit))
    return not (unit.exposed and unit.tripod)


def may_face(state: State, unit: Unit, place: Place) -> bool:
    """Bunkers and pillboxes fire one way only, and they and mortars never at point blank."""
    cover = state.cover_of(unit)
    if cover and cover.facing:
        return bearing(unit.at, place) is cover.facing
    return place != unit.at or not unit.mortar


def can_give_fire(state: State, unit: Unit) -> bool:
    return (
        unit.vof is not None and not unit.holding_fire and not unit.indirect_lay and weapon_ready(state, unit)
    )


def reach(state: State, unit: Unit, direction: Direction) -> list[Place]:
    """The cards that way within its range and LOS."""
    return [place for place in ray(unit.at, direction)[: unit.range] if sees(state, unit, place)]


def landing(state: State, unit: Unit, aim: Place, occupants: Occupants) -> list[Place]:
    """Where fire aimed at a card lands: the card fired at, then any that are grazed. None if it cannot."""
    if not can_give_fire(state, unit) or not may_face(state, unit, aim):
        return []
    direction = bearing(unit.at, aim)
    if direction is None:
        return [aim] if aim == unit.at else []
    places = reach(state, unit, direction)
    struck = next((place for place in places if _stops_fire(state, unit, place, aim, occupants)), None)
    if struck is None and aim not in places:
        return []
    struck = struck or aim
    return [struck, *_grazed(state, unit, direction, places, struck)]


def _stops_fire(state: State, unit: Unit, place: Place, aim: Place, occupants: Occupants) -> bool:
    card = state.map[place]
    if card.obscured:
        return True
    there = [other for other in occupants.get(place, ()) if other.spotted or unit.side is ENEMY]
    if not there or place == aim:
        return bool(there)
    if unit.mortar and all(other.side is unit.side for other in there):
        return False
    if (unit.tripod or unit.vof is Vof.HEAVY) and distance(unit.at, place) < distance(unit.at, aim):
        ends = level_of(state, unit), level_seen_by(state, unit.side, aim)
        return not min(ends) >= card.level < max(ends)
    return True


def _grazed(
    state: State, unit: Unit, direction: Direction, places: list[Place], struck: Place
) -> list[Place]:
    if not unit.tripod or state.map[struck].level != level_of(state, unit):
        return []
    grazed = []
    for place in ray(unit.at, direction):
        if place not in places or state.map[place].level != state.map[struck].level:
            break
        if place != struck:
            grazed.append(place)
    return grazed


def into_own_fire(state: State, movers: list[Unit], place: Place) -> bool:
    """Whether the fire of those who stay behind would land on units that moved to a card (F-FIRE-5)."""
    leaving = {mover.id for mover in movers}
    for firer in state.units:
        if not (firer.aim or firer.indirect_lay) or firer.id in leaving:
            continue
        if firer.side is not movers[0].side or firer.at == place:
            continue
        if firer.indirect_lay == place:
            return True
        if firer.aim and bearing(firer.at, place) is bearing(firer.at, firer.aim):
            occupants = {place: list(movers)}
            for unit in state.units:
                if unit.id not in leaving:
                    occupants.setdefault(unit.at, []).append(unit)
            if place in landing(state, firer, firer.aim, occupants):
                return True
    return False


def stop_firing(state: State, unit: Unit) -> None:
    end_concentration(state, unit)
    unit.aim, unit.lands, unit.firing_fpl, unit.indirect_lay = None, [], False, None


def aim_at(state: State, unit: Unit, aim: Place, occupants: Occupants) -> None:
    """Fire at that card, or stop if it cannot."""
    lands = landing(state, unit, aim, occupants)
    if lands[:1] != unit.lands[:1]:
        end_concentration(state, unit)
    unit.aim, unit.lands = aim if lands else None, lands
    unit.firing_fpl &= bool(lands) and unit.tripod and bearing(unit.at, aim) is unit.fpl


def can_reach(state: State, unit: Unit, place: Place) -> bool:
    """Whether it can aim at a card, wherever its fire would then land."""
    if distance(unit.at, place) > unit.range or not can_give_fire(state, unit):
        return False
    return may_face(state, unit, place) and sees(state, unit, place)


def shift_fire(state: State, side: Side, origin: Place, place: Place) -> None:
    """All of a side's units on a card that can reach `place` aim at it, and the rest stop."""
    occupants = state.occupants()
    for unit in state.at(origin, side):
        if unit.aim != place:
            stop_firing(state, unit)
        unit.lobbed_at = None
        if can_reach(state, unit, place):
            aim_at(state, unit, place, occupants)


def stop_idle_enemy_fire(state: State) -> None:
    """Enemy units do not go on firing at a card with no US unit (F-FIRE-4)."""
    for unit in state.side(ENEMY):
        if unit.firing_at and not state.at(unit.firing_at, US):
            stop_firing(state, unit)


def pdfs_from(unit: Unit, there: list[Unit]) -> set[Direction]:
    """The directions in which its side fires from its card."""
    aims = (aim for other in there if other.side is unit.side for aim in (other.aim, other.lobbed_at) if aim)
    return {direction for aim in aims if (direction := bearing(unit.at, aim))}


def update_fire(state: State, occupants: Occupants) -> None:
    for unit in state.units:
        if unit.aim:
            aim_at(
                state, unit, unit.at if _at_close_quarters(state, unit, occupants) else unit.aim, occupants
            )
        elif unit.indirect_lay and not (unit.mortar and unit.good_order and weapon_ready(state, unit)):
            unit.indirect_lay = None


def _at_close_quarters(state: State, unit: Unit, occupants: Occupants) -> bool:
    opposed = any(other.side is not unit.side and other.spotted for other in occupants[unit.at])
    return opposed and may_face(state, unit, unit.at)


def open_fire(referee: Referee, occupants: Occupants) -> None:
    """Enemy first, by unit id (F-GEN-4)."""
    state = referee.state
    for side in (ENEMY, US):
        opposed = sorted({u.at for u in state.units if u.side is not side and u.spotted and not u.at.staging})
        if not opposed:
            continue
        clear = [place for place in opposed if all(other.side is not side for other in occupants[place])]
        for unit in state.side(side):
            if unit.aim is None and can_give_fire(state, unit):
                if _at_close_quarters(state, unit, occupants):
                    aim_at(state, unit, unit.at, occupants)
                elif places := _open_to(state, unit, clear, occupants):
                    aim_at(state, unit, _choose_target(referee, unit, places, occupants), occupants)


def _open_to(state: State, unit: Unit, places: list[Place], occupants: Occupants) -> list[Place]:
    longest = unit.range
    near = [place for place in places if distance(unit.at, place) <= longest and bearing(unit.at, place)]
    if near and (joined := pdfs_from(unit, occupants[unit.at])):
        near = [place for place in near if bearing(unit.at, place) in joined]
    return [place for place in near if landing(state, unit, place, occupants)[:1] == [place]]


def _choose_target(referee: Referee, unit: Unit, places: list[Place], occupants: Occupants) -> Place:
    def strongest_vof(place: Place) -> int:
        return min((VOF_VALUES[fire_given(u)] for u in occupants[place] if u.aim), default=_SILENT)

    def priority(place: Place) -> tuple[int, ...]:
        steps = sum(other.steps for other in occupants[place])
        if unit.side is US:
            return distance(unit.at, place), strongest_vof(place)
        if fire_given(unit) is not Vof.SNIPER:
            return (-steps,)
        has_hq = any(other.rank and not other.flipped for other in occupants[place])
        return not has_hq, distance(unit.at, place) * has_hq, strongest_vof(place), -steps

    return referee.best(places, priority, Purpose.TARGET, secret=not unit.spotted)


def in_crossfire(state: State, place: Place) -> bool:
    return len({bearing(place, pdf.origin) for pdf in state.pdfs if pdf.target == place}) > 1
