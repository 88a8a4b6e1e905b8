"""Why a unit cannot reach a hex, in words."""

from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.m44.board import Hex, distance
from core.m44.effects import Effect
from core.m44.ground import edges
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.allowance import Allowance, allowance_of, is_snowbound
from core.m44.movement.reach import reach
from core.m44.movement.routes import BEACH_LIMIT, land_routes
from core.m44.specials.closures import closed_hexes
from core.m44.state import State
from core.m44.unit_kinds import Mobility
from core.m44.units import Unit

Reason = tuple[Phrase, str]

# The stops that the truck rules name themselves: railways and railway bridges.
_TRUCK_STOPS = {"T-RAIL-1": "T-TER-6", "T-RAIL-2": "T-TER-7"}


def refuse_destination(state: State, unit: Unit, effect: Effect, to: Hex) -> Refused | None:
    """None if it can get there."""
    if to in reach(state, unit, effect):
        return None
    name = state.board.names[to]
    if to == unit.at:
        return Refused(phrase("The unit is on {hex} already. To keep it there, use /order {hex}.", hex=name))
    if to in state.units:
        return Refused(phrase("There is a unit on {hex} already.", hex=name), "M-MOV-2")
    if to in closed_hexes(state, unit.side, unit.type):
        return Refused(phrase("{hex} is impassable to this unit in this scenario.", hex=name), "X-SCN-15")
    if unit.aboard:
        return Refused(
            phrase("A landing craft sails 2 hexes, of which only the last may be beach."), "T-LC-2"
        )
    if unit.kind.mobility is Mobility.RAIL:
        return Refused(phrase("A train runs up to 3 hexes along free track, forward or backward."), "T-TRN-3")
    if unit.kind.mobility is Mobility.SEA:
        return Refused(phrase("A destroyer sails 2 hexes, and keeps away from the beach."), "X-UNI-16")
    allowance = allowance_of(state, unit, effect)
    return Refused(
        *(
            _barred(state, unit, to)
            or _too_far(state, unit, allowance, to)
            or _slowed(state, unit, allowance, to)
        )
    )


def _barred(state: State, unit: Unit, to: Hex) -> Reason | None:
    field, kind, name = state.field, unit.kind, state.board.names[to]
    if edges.is_trapped(field, unit.at, kind.mobility):
        return phrase("Guns and vehicles set up in a bunker or on a mountain never leave it."), "M-TER-20"
    if not edges.may_enter(field, to, kind.mobility, unit.boats):
        for feature in field.ground[to].features:
            if kind.mobility in feature.closed_to:
                reason = phrase(
                    "{hex} is closed to {unit}: {terrain}.", hex=name, unit=kind.name, terrain=feature.name
                )
                as_vehicle = kind.mobility is Mobility.TRUCK and Mobility.FOOT not in feature.closed_to
                return reason, "T-TER-2" if as_vehicle else feature.rule
        return phrase("{hex} is impassable in this scenario.", hex=name), "M-TER-25"
    if distance(unit.at, to) == 1 and (rule := edges.closed_edge(field, unit.at, to, kind.mobility)):
        start = state.board.names[unit.at]
        return phrase(
            "The way from {start} to {hex} is closed to {unit}.", start=start, hex=name, unit=kind.name
        ), rule
    return None


def _too_far(state: State, unit: Unit, allowance: Allowance, to: Hex) -> Reason | None:
    span, name, kind = distance(unit.at, to), state.board.names[to], unit.kind
    if span <= allowance.move or to in land_routes(state.field, unit.at, allowance).ending:
        return None
    if is_snowbound(state, unit):
        return phrase("In winter weather, armor and vehicles move 2 hexes, or 3 along a road."), "X-SCN-18"
    truck = kind.mobility is Mobility.TRUCK
    if unit.at in state.field.roads or to in state.field.roads:
        reason = phrase(
            "{hex} is {distance} hexes away: {unit} can move {move}, or {road} all along a road.",
            hex=name,
            distance=span,
            unit=kind.name,
            move=allowance.move,
            road=allowance.move + allowance.road_bonus,
        )
        return reason, "T-MOV-2" if truck else "T-ROAD-2"
    reason = phrase(
        "{hex} is {distance} hexes away, and {unit} can move {move}.",
        hex=name,
        distance=span,
        unit=kind.name,
        move=allowance.move,
    )
    return reason, "T-MOV-1" if truck else kind.rule


def _slowed(state: State, unit: Unit, allowance: Allowance, to: Hex) -> Reason:
    field, name = state.field, state.board.names[to]
    here, there = field.ground[unit.at].features[0], field.ground[to].features[0]
    if to in land_routes(field, unit.at, allowance).ending:
        if not closed_hexes(state, unit.side, unit.type).isdisjoint(state.board.neighbours[to]):
            return phrase(
                "Impassable ground or other obstacles bar every way to {hex}.", hex=name
            ), "X-SCN-15"
        return phrase("Units, wire or mines bar every way to {hex}.", hex=name), "M-MOV-2"
    if distance(unit.at, to) == 1:
        cost = edges.step_cost(field, unit.at, to)
        return counted(
            "Entering {hex} costs {n} hex of movement, more than the unit has.",
            "Entering {hex} costs {n} hexes of movement, more than the unit has.",
            cost,
            hex=name,
        ), "M-MOV-5"
    if here.slow_to_leave and not allowance.unhindered:
        return phrase("A unit moves only 1 hex out of this terrain: {terrain}.", terrain=here.name), here.rule
    if there.first_hex_only and not allowance.unhindered:
        reason = phrase("{hex} can be entered only from next to it: {terrain}.", hex=name, terrain=there.name)
        return reason, there.rule
    if distance(unit.at, to) > BEACH_LIMIT and not field.beach.isdisjoint(
        (to, *state.board.neighbours[unit.at])
    ):
        return phrase("A move that enters the beach is at most 2 hexes long."), "M-TER-11"
    if (stop := _stop_on_the_way(field, unit.at, allowance, to)) is not None:
        features = field.ground[stop].features
        cause = next((each for each in features if allowance.mobility in each.stops), features[0])
        reason = phrase(
            "The unit must stop on the way to {hex}: {terrain} on {stop}. See /reach.",
            hex=name,
            terrain=cause.name,
            stop=state.board.names[stop],
        )
        on_the_sheet = _TRUCK_STOPS.get(cause.rule) if allowance.mobility is Mobility.TRUCK else None
        return reason, on_the_sheet or "M-MOV-4"
    return phrase("Terrain stops or slows the unit on every way to {hex}. See /reach.", hex=name), "M-MOV-4"


def _stop_on_the_way(field: MapFacts, start: Hex, allowance: Allowance, to: Hex) -> Hex | None:
    """The hex that ends the move on a shortest way, if one does."""
    span = distance(start, to)
    for route in land_routes(field, start, allowance).ranked:
        *before, last = start, *route.path
        direct = len(route.path) + distance(last, to) == span
        if direct and edges.stops(field, before[-1], last, allowance.mobility):
            return last
    return None
