"""Fire on vehicles, and its results (F-VEH-4, F-VEH-5, F-VEH-7)."""

from core.fof.attempts import plan, try_for
from core.fof.board.cover import add_cover
from core.fof.board.sight import sees
from core.fof.board.spotting import spot
from core.fof.charts.action_deck import ACTION_CARDS, Mark
from core.fof.charts.awards import Award
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.readings import QUICK_SHOT_TOTALS, Drawn, Face, VehicleResult, vehicle_result
from core.fof.charts.terms import ENEMY, Source, Term, Vof, terms, total
from core.fof.charts.terrain import CoverKind
from core.fof.charts.units import CARRIED_ANTI_TANK, AntiTank, Kind
from core.fof.events import VehicleAttacked
from core.fof.fire.basic import enclosed, may_face, weapon_ready
from core.fof.fire.ncm import DIRECT, Fire, concealment, fire_on
from core.fof.grid import bearing, distance
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.steps import Shot
from core.fof.units.changes import offspring, remove, withdraw
from core.fof.units.hits import add_casualties, damage_radios, take_hit
from core.fof.units.loads import use_up
from core.fof.units.unit import Unit

_BACKBLAST = (Item.ROCKETS, Item.PANZERFAUST, Item.RIFLE_GRENADE)
_GONE = (VehicleResult.BURNS, VehicleResult.KNOCKED_OUT, VehicleResult.WITHDRAWS)
# In place of gunnery. Miss markers do nothing to a vehicle.
_OTHER_FIRE = {
    Vof.PINNED: 4,
    Vof.SMALL_ARMS: 3,
    Vof.AUTOMATIC: 2,
    Vof.HEAVY: 1,
    Vof.SNIPER: 1,
    Vof.INDIRECT_LAY: 1,
    Vof.INCOMING: -1,
    Vof.GRENADE: -2,
    Vof.DEMOLITION: -2,
    Vof.MINE: -2,
    Vof.AIR_STRIKE: -3,
}


def anti_tank_weapons(unit: Unit) -> list[AntiTank]:
    """Those that it has ammunition for."""
    if not unit.load:
        return []
    own = unit.type.anti_tank
    weapons = (own, *CARRIED_ANTI_TANK) if own and not unit.flipped else CARRIED_ANTI_TANK
    return [weapon for weapon in weapons if weapon.uses in unit.load and unit.armed]


def weapon_against(state: State, unit: Unit, vehicle: Unit) -> AntiTank | None:
    """Its best weapon that can shoot at the vehicle now."""
    span = distance(unit.at, vehicle.at)
    usable = [
        weapon
        for weapon in anti_tank_weapons(unit)
        if span < len(weapon.gunnery) and not (weapon.uses in _BACKBLAST and enclosed(state, unit))
    ]
    if not usable or not vehicle.spotted or not weapon_ready(state, unit):
        return None
    if not may_face(state, unit, vehicle.at) or not sees(state, unit, vehicle.at):
        return None
    return min(usable, key=lambda weapon: weapon.gunnery[span])


def vehicles_in_reach(state: State, unit: Unit) -> list[Unit]:
    return [
        other for other in state.side(unit.side.other) if other.vehicle and weapon_against(state, unit, other)
    ]


def _target_terms(defence: int, terrain: int, moving: bool, pinned: bool) -> tuple[Term, ...]:
    return terms(
        (Source.DEFENCE, defence),
        (Source.TERRAIN, terrain),
        (Source.MOVING, int(moving)),
        (Source.PINNED, -pinned),
    )


def shot_modifiers(
    gunnery: int, defence: int, terrain: int, *, moving: bool, pinned: bool, firer_pinned: bool
) -> tuple[Term, ...]:
    """F-VEH-4."""
    return (
        Term(Source.GUNNERY, gunnery),
        *_target_terms(defence, terrain, moving, pinned),
        *terms((Source.FIRER_PINNED, int(firer_pinned))),
    )


def _shot_terms(state: State, unit: Unit, vehicle: Unit, weapon: AntiTank, moving: bool) -> tuple[Term, ...]:
    return shot_modifiers(
        weapon.gunnery[distance(unit.at, vehicle.at)],
        vehicle.type.defence,
        state.map[vehicle.at].concealment(bearing(vehicle.at, unit.at)),
        moving=moving,
        pinned=vehicle.pinned,
        firer_pinned=unit.pinned,
    )


def kill_chance(state: State, unit: Unit, vehicle: Unit, *, moving: bool = False) -> float:
    """That a shot takes the vehicle out of the mission."""
    weapon = weapon_against(state, unit, vehicle)
    assert weapon
    base = total(_shot_terms(state, unit, vehicle, weapon, moving))
    kills = sum(vehicle_result(base + card.anti_tank) in _GONE for card in ACTION_CARDS.values())
    return kills / len(ACTION_CARDS) * (plan(state, unit, Mark.GRENADE).chance if weapon.roll else 1)


def shoot(referee: Referee, unit: Unit, vehicle: Unit, shot: Shot) -> bool:
    """True if it has earned a quick shot (F-VEH-6)."""
    state = referee.state
    weapon = weapon_against(state, unit, vehicle)
    assert weapon
    unit.moved_or_fired = True
    if not unit.spotted:
        spot(referee, unit.at)
    again = False
    if not weapon.roll or try_for(referee, OrderKind.SHOOT, unit, plan(state, unit, Mark.GRENADE)).success:
        modifiers = _shot_terms(state, unit, vehicle, weapon, shot.moving and shot.vehicle == vehicle.id)
        score = _attack(referee, vehicle, modifiers, unit, None, shot)
        again = weapon.quick and score in QUICK_SHOT_TOTALS
    use_up(referee, unit, weapon.uses)
    return again


def fire_to_face(state: State, vehicle: Unit) -> list[Fire]:
    fire = fire_on(state, vehicle)
    return [each for each in fire if each.vof in _OTHER_FIRE and not _saved_for_a_shot(state, each)]


def face_fire(referee: Referee, vehicle: Unit, *, moving: bool = False) -> None:
    """The VOF on its card attacks it."""
    state = referee.state
    vehicle.attacked = True
    dangerous = fire_to_face(state, vehicle)
    if not dangerous:
        return
    burst = state.map[vehicle.at].terrain.burst
    worst = min(dangerous, key=lambda each: _OTHER_FIRE[each.vof] + burst * (each.vof is Vof.INCOMING)).vof
    terrain = concealment(state, vehicle, worst, fire_on(state, vehicle))
    modifiers = (
        Term(Source.VOF, _OTHER_FIRE[worst]),
        *terms((Source.BURST, burst * (worst is Vof.INCOMING))),
        *_target_terms(vehicle.type.defence, terrain, moving, vehicle.pinned),
    )
    _attack(referee, vehicle, modifiers, None, worst, None)


def _saved_for_a_shot(state: State, fire: Fire) -> bool:
    """The basic fire of an A or H unit that has an AT weapon is ignored."""
    firer = state.unit(fire.firer) if fire.vof in DIRECT else None
    return firer is not None and firer.vof in (Vof.AUTOMATIC, Vof.HEAVY) and bool(anti_tank_weapons(firer))


def _attack(
    referee: Referee,
    vehicle: Unit,
    modifiers: tuple[Term, ...],
    firer: Unit | None,
    vof: Vof | None,
    shot: Shot | None,
) -> int:
    (card,) = referee.draw(1, "anti-tank")
    score = total(modifiers) + card.anti_tank
    result = vehicle_result(score)
    event = VehicleAttacked(
        vehicle.who,
        modifiers,
        score,
        result,
        firer.who if firer else None,
        vof,
        reaction=bool(shot and shot.reaction),
        quick=bool(shot and shot.quick),
        cards=(Drawn(card.number, Face.ANTI_TANK, card.anti_tank),),
    )
    referee.tell(event, vehicle)
    vehicle.pinned |= result is VehicleResult.PINNED
    if result in _GONE:
        _lose_vehicle(referee, vehicle, result)
    return score


def _lose_vehicle(referee: Referee, vehicle: Unit, result: VehicleResult) -> None:
    state = referee.state
    card = state.map[vehicle.at]
    riders = state.passengers(vehicle)
    for rider in riders:
        rider.aboard, rider.exposed = None, True
    vehicle.load = {}
    if result is VehicleResult.WITHDRAWS:
        withdraw(referee, vehicle)
        return
    if vehicle.side is ENEMY and vehicle.spotted:
        referee.award(Award.TANK if vehicle.type.vof or vehicle.type.anti_tank else Award.TRUCK)
    if result is VehicleResult.BURNS:
        card.burning = True
        for unit in (vehicle, *riders):
            add_casualties(referee, unit, unit.steps)
            damage_radios(referee, unit)
            remove(referee, unit)
        return
    wreck = add_cover(card, state.mission.theatre.cover_type(CoverKind.WRECK), known=vehicle.spotted)
    crew = [offspring(state, vehicle, Kind.FIRE_TEAM) for _ in range(vehicle.steps)]
    remove(referee, vehicle)
    for team in crew:
        team.cover, team.exposed = wreck, True
    for unit in (*crew, *riders):
        take_hit(referee, unit)
