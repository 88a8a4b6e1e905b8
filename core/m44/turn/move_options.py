"""Steps 2 and 3: what a unit may be told to do before the battles."""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.m44.actions import MOVE, ORDER, Deed, deed
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex
from core.m44.combat import targeting
from core.m44.effects import EFFECTS, Effect
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.reach import best_open, exit_route, routes_of, tunnels
from core.m44.movement.routes import TABLES_KEPT, Route, Routes
from core.m44.previews import Hazard, MovePreview, OrderPreview
from core.m44.specials import headquarters, mines, unit_actions
from core.m44.state import Command, Order, State
from core.m44.turn.battles import battle_restriction
from core.m44.turn.orders import roster
from core.m44.unit_kinds import UNITS, Arm
from core.m44.units import Unit


def may_move_again(effect: Effect, unit: Unit, order: Order) -> bool:
    """M-CARD-16. A landing craft gains no distance from it (T-LC-2)."""
    return effect.moves_again and not (
        order.moved_again or unit.aboard or order.bar is Restriction.JUST_ARRIVED
    )


def is_idle(state: State, unit: Unit, order: Order) -> bool:
    """It can neither battle nor resupply this turn, wherever it moves."""
    return order.on_the_move or unit.aboard or unit.id in state.resupplied


def order_option(state: State, command: Command, unit: Unit, order: Order) -> Option:
    """Order it where it stands."""
    ready = battle_restriction(state, command, unit, order) is None
    return _ordering(state.board.names[unit.at], unit.at, ready, order.on_the_move)


@cache
def _ordering(name: str, at: Hex, ready: bool, on_the_move: bool) -> Option:
    return Option(Action(ORDER, (name,)), (name,), False, OrderPreview(at, ready, on_the_move))


def move_options(
    state: State, command: Command, unit: Unit, order: Order, *, again: bool = False
) -> list[Option]:
    """Its moves, and what it may do instead. Any that rolls or reveals waits until the orders are settled."""
    effect = EFFECTS[command.effect]
    if not effect.moves:
        return []
    fights = not (again or is_idle(state, unit, order)) and targeting.is_armed(unit)
    fights_as, field, rules = UNITS[unit.type].arm if fights else None, state.field, state.scenario.rules
    routes = routes_of(state, unit, effect)
    options = best_open(
        state, unit, effect, routes, _every_move(routes, fights_as, targeting.battles_in_water(unit))
    )
    if unit.at in field.caves:
        options += _as_options(field, unit.at, tunnels(state, unit).values(), fights_as)
        options = list({move.action: move for move in options}.values())
    mined = state.mines and (unit.at in field.caves or not routes.ending.keys().isdisjoint(state.mines))
    if risky := mined or rules.headquarters:
        _mark_risks(state, unit, options)
    moves = len(options)
    if state.scenario.exits and (way_out := exit_route(state, unit, effect)):
        commits = bool(way_out.ice) or headquarters.moves_a_card(state, unit, way_out.path)
        options.append(_instead(state, unit, Deed.EXIT, commits))
    if unit_actions.may_recover(state, unit) and not (again or order.on_the_move):
        options.append(_instead(state, unit, Deed.RECOVER, True))
    if not (risky or field.ice or len(options) > moves):
        return options
    harmless = [option for option in options if not option.commits]
    waits = len(harmless) < len(options) and _leaves_a_choice(state, command, unit, order)
    return harmless if waits else options


@lru_cache(maxsize=TABLES_KEPT)
def _every_move(routes: Routes, fights_as: Arm | None, in_water: bool) -> tuple[Option, ...]:
    return tuple(_as_options(routes.field, routes.start, routes.ranked, fights_as, in_water))


def _as_options(
    field: MapFacts, start: Hex, routes: Iterable[Route], fights_as: Arm | None, in_water: bool = False
) -> list[Option]:
    names, options = field.board.names, []
    name, menu = names[start], (names[start],)
    no_battle = field.no_battle[fights_as] - (field.ocean if in_water else set()) if fights_as else names
    for route in routes:
        to = route.path[-1]
        may_battle = not (route.bar or to in no_battle)
        preview = MovePreview(route.path, may_battle, route.close_only, Hazard.ICE if route.ice else None)
        options.append(Option(_moving(name, names[to]), menu, route.ice > 0, preview))
    return options


@cache
def _moving(start: str, to: str) -> Action:
    """Shared by every table that holds this move."""
    return Action(MOVE, (start, to))


def _mark_risks(state: State, unit: Unit, moves: list[Option]) -> None:
    """Enemy minefields, and a headquarters that changes hands."""
    posts = headquarters.changing_hands(state, unit.side)
    for index, move in enumerate(moves):
        preview = move.preview
        assert isinstance(preview, MovePreview)
        if mines.is_hostile(state, unit.side, preview.path[-1]):
            if mines.sweeps(unit, preview.may_battle):
                moves[index] = replace(move, preview=replace(preview, may_battle=False))
            else:
                moves[index] = replace(move, commits=True, preview=replace(preview, hazard=Hazard.MINES))
        if posts and any(at in posts for at in preview.path):
            moves[index] = replace(moves[index], commits=True)


def _instead(state: State, unit: Unit, what: Deed, commits: bool) -> Option:
    name = state.board.names[unit.at]
    return deed(what, name, unit.at, path=(name,), commits=commits)


def _leaves_a_choice(state: State, command: Command, unit: Unit, order: Order) -> bool:
    """Whether a real choice of orders is still open once this unit has its own."""
    return roster(state, command, {**state.orders, unit.id: order}).open
