"""Concentrated fire and grenades, for both sides (F-WPN-1 to F-WPN-4)."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, Outcome, plan, try_for
from core.fof.board.sight import sees
from core.fof.charts.action_deck import Mark
from core.fof.charts.awards import Award
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import US, Source, Vof
from core.fof.charts.units import Kind
from core.fof.events import Change, UnitChanged
from core.fof.fire.basic import enclosed, may_face, pdfs_from, weapon_ready, why_underground
from core.fof.fire.markers import place_marker, place_miss, targets_on
from core.fof.grid import Place, bearing, between, distance
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.changes import offspring, remove
from core.fof.units.loads import use_up
from core.fof.units.unit import Unit

_RIFLE_GRENADE_RANGE = 1


def _jam_mark(unit: Unit) -> Mark | None:
    row = unit.type
    prone = row.grenades or row.vof in (Vof.AUTOMATIC, Vof.HEAVY)
    return Mark.JAM if prone and not (unit.team or unit.vehicle or unit.out_of_ammo) else None


def _jam(referee: Referee, unit: Unit) -> None:
    teams = [offspring(referee.state, unit, Kind.FIRE_TEAM) for _ in range(unit.steps)]
    referee.tell(UnitChanged(unit.who, Change.JAMMED, tuple(team.who for team in teams)), unit)
    remove(referee, unit, teams[-1])


def infantry_targets(state: State, unit: Unit) -> list[list[Unit]]:
    """What it could concentrate on. A marker does nothing to a vehicle."""
    targets = targets_on(state, unit, unit.firing_at) if unit.firing_at else []
    return [target for target in targets if not target[0].vehicle]


def why_not_concentrate(unit: Unit) -> Refused | None:
    if not unit.firing_at:
        return Refused(phrase("It is not firing."), "F-WPN-1")
    ammo = unit.load.get(unit.type.ammo, 0) if unit.type.ammo else 0
    if (unit.fire_spends_ammo and ammo < 2) or (unit.vehicle and not ammo):
        return Refused(phrase("It has too little ammunition left to concentrate its fire."), "F-WPN-1")
    return None


def concentrating(state: State, unit: Unit) -> Attempt:
    return plan(state, unit, Mark.CROSSHAIRS, (Source.TRIPOD, int(unit.tripod)), spoiler=_jam_mark(unit))


def concentrate(referee: Referee, unit: Unit, target: list[Unit], outcome: Outcome) -> None:
    if outcome.jammed:
        _jam(referee, unit)
    elif outcome.success:
        place_marker(referee, unit, target, None, critical=outcome.critical)
        if unit.type.ammo and (unit.fire_spends_ammo or unit.vehicle):
            use_up(referee, unit, unit.type.ammo)


def why_not_throw(state: State, unit: Unit) -> Refused | None:
    """An attack on its own card."""
    cover = state.cover_of(unit)
    if cover and cover.facing:
        return Refused(phrase("It must come out of its bunker or pillbox to attack its own card."), "F-WPN-2")
    return why_underground(state, unit)


def why_not_lob(state: State, unit: Unit, place: Place, *, rifle_grenade: bool = False) -> Refused | None:
    """A ranged grenade attack."""
    card = str(place)
    if refusal := why_underground(state, unit):
        return refusal
    if not (Item.RIFLE_GRENADE in unit.load if rifle_grenade else unit.lobs):
        return Refused(
            phrase("To attack another card it needs a mortar, rockets or a rifle grenade."), "F-WPN-2"
        )
    if distance(unit.at, place) > (_RIFLE_GRENADE_RANGE if rifle_grenade else unit.range):
        return Refused(phrase("{card} is out of range.", card=card), "F-WPN-2")
    if not sees(state, unit, place):
        return Refused(phrase("It has no line of sight to {card}.", card=card), "F-LOS-1")
    if enclosed(state, unit):
        return Refused(
            phrase("Mortars, rockets and rifle grenades cannot fire from enclosed cover."), "F-FIRE-8"
        )
    if not rifle_grenade and not weapon_ready(state, unit):
        return Refused(phrase("A mortar cannot fire while Exposed, or from woods."), "F-FIRE-8")
    if state.at(unit.at, unit.side.other):
        return Refused(phrase("With the enemy on its own card, it cannot attack another."), "F-WPN-2")
    in_the_way = (other for passed in between(unit.at, place) for other in state.at(passed))
    if any(not unit.mortar or other.side is not unit.side for other in in_the_way):
        return Refused(phrase("Other units are in the way to {card}.", card=card), "F-WPN-2")
    joined = pdfs_from(unit, state.at(unit.at))
    if joined and bearing(unit.at, place) not in joined:
        return Refused(
            phrase("Its card is firing another way. Shift fire to {card} first.", card=card), "F-WPN-2"
        )
    return None


def lob_targets(state: State, unit: Unit) -> list[list[Unit]]:
    """What a unit rated G has in reach."""
    if not unit.lobs:
        return []
    places = sorted({other.at for other in state.side(unit.side.other)} - {unit.at})
    in_reach = [p for p in places if may_face(state, unit, p) and not why_not_lob(state, unit, p)]
    return [target for place in in_reach for target in targets_on(state, unit, place)]


def grenading(state: State, unit: Unit, *, own_weapon: bool = False) -> Attempt:
    return plan(state, unit, Mark.GRENADE, spoiler=_jam_mark(unit) if own_weapon else None)


def lob(
    referee: Referee, unit: Unit, target: list[Unit], outcome: Outcome, *, rifle_grenade: bool = False
) -> None:
    ammo = Item.RIFLE_GRENADE if rifle_grenade else unit.type.ammo
    assert ammo
    if outcome.jammed:
        _jam(referee, unit)
        return
    if unit.mortar and not rifle_grenade:
        unit.lobbed_at = target[0].at
        referee.state.map[unit.lobbed_at].lobbed_from.append(unit.at)
    _explode(referee, unit, target, outcome, Vof.GRENADE)
    use_up(referee, unit, ammo)


def throw(
    referee: Referee,
    unit: Unit,
    target: list[Unit],
    outcome: Outcome,
    vof: Vof = Vof.GRENADE,
    *,
    cancels_cover: bool = False,
) -> None:
    """An attack at point blank."""
    _explode(referee, unit, target, outcome, vof, cancels_cover)
    respond(referee, unit, target, outcome)


def respond(referee: Referee, unit: Unit, target: list[Unit], outcome: Outcome) -> None:
    """The target throws grenades back at `unit` (F-WPN-3)."""
    state = referee.state
    if not unit.spotted:
        return
    thrower = next(group for group in targets_on(state, target[0], unit.at) if unit in group)
    for other in target:
        able = other.armed and not (
            other.pinned or other.vehicle or other.aboard or why_not_throw(state, other)
        )
        if able and (outcome.success or not other.team):
            response = try_for(referee, OrderKind.GRENADE, other, grenading(state, other), response=True)
            _explode(referee, other, thrower, response, Vof.GRENADE)


def _explode(
    referee: Referee, unit: Unit, target: list[Unit], outcome: Outcome, vof: Vof, cancels_cover: bool = False
) -> None:
    if not outcome.success:
        place_miss(referee, unit, target[0].at)
        return
    place_marker(referee, unit, target, vof, critical=outcome.critical, cancels_cover=cancels_cover)
    if unit.side is US and unit.at == target[0].at:
        referee.award(Award.GRENADE)
