"""The things that one unit could do with an order, each judged as though it acted alone."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.m44.actions import Deed
from core.m44.board import Hex, near
from core.m44.combat import aim
from core.m44.effects import EFFECTS
from core.m44.movement.reach import exit_route, reach
from core.m44.movement.routes import Route
from core.m44.movement.travel import exit_medals
from core.m44.opponent.outlook import Outlook, Shot
from core.m44.opponent.reply import Exposure
from core.m44.opponent.worth import damage
from core.m44.specials import chores, mines, resupply
from core.m44.state import Command, Order
from core.m44.terrain import Terrain
from core.m44.turn.battles import battle_bar
from core.m44.units import Unit

# How many of a unit's posts are tried together with those of others: for each target, and for none.
_SHORTLIST = 3
_UNKNOWN_MINES = 2
_RECOVERED = 2
_DUG_IN = 0.1
_PASSENGER = 0.3


class Aid(NamedTuple):
    """Figures that a truck gives to a neighbour."""

    unit: Unit
    figures: int
    gain: float


class Post(NamedTuple):
    unit: Unit
    # Where it ends; None is off the board.
    at: Hex | None
    # Against staying where it is.
    merit: float
    shift: Exposure
    shots: tuple[Shot, ...] = ()
    aid: Aid | None = None
    deed: Deed | None = None


def best_aid(outlook: Outlook, truck: Unit, unit: Unit) -> Aid:
    """The number of figures that does most good, whether or not that is worth a lost battle."""
    worth = outlook.worth

    def aid(figures: int) -> Aid:
        restored = replace(unit, figures=unit.figures + figures)
        gain = worth.of(unit, restored.figures) - worth.of(unit, unit.figures) - figures * worth.load(truck)
        return Aid(unit, figures, 0.0 if unit.kind.supplies else gain - outlook.danger(restored, unit.at))

    most = min(truck.figures, unit.strength - unit.figures)
    return max(map(aid, range(1, most + 1)), key=lambda each: each.gain)


def hazard_cost(outlook: Outlook, unit: Unit, to: Hex, ice: int) -> float:
    state, ladder = outlook.state, outlook.ladder(unit)
    cost = damage(ladder, 2 * ice, 1 / 6)[0] if ice else 0.0
    if to in state.mines and mines.is_hostile(state, unit.side, to):
        cost += damage(ladder, state.mines[to].strength or _UNKNOWN_MINES, 0.4)[0]
    return cost / outlook.boldness


def shots_from(outlook: Outlook, stance: aim.Stance) -> tuple[Shot, ...]:
    state = outlook.state
    enemies = near(outlook.enemy_at, stance.origin, len(stance.weapon.dice) + 1)
    return tuple(
        outlook.shot(stance.unit, aim.preview(state, stance, at, terms), overrun=stance.overrun)
        for at, terms in (aim.targets(state, stance, enemies) if enemies else ())
    )


def exit_post(outlook: Outlook, unit: Unit) -> Post:
    state, worth = outlook.state, outlook.worth
    gain = worth.medals(unit.side, exit_medals(state, unit))
    rule = state.scenario.rules.must_exit
    if rule and rule.side is unit.side and state.armies[unit.side].units_exited < rule.units:
        gain += outlook.style.objective
    if len(outlook.friends) == 1 and worth.needs[unit.side] > exit_medals(state, unit):
        gain = -gain
    return Post(unit, None, gain, outlook.shift(unit, {}), deed=Deed.EXIT)


def posts(outlook: Outlook, command: Command, unit: Unit, order: Order, *, may_move: bool) -> list[Post]:
    """Staying comes first."""
    stay = _staying(outlook, command, unit, order)
    if not may_move:
        return [stay]
    return [stay, *_shortlist(outlook, list(_leaving(outlook, command, unit, order)))]


def _staying(outlook: Outlook, command: Command, unit: Unit, order: Order) -> Post:
    state, effect = outlook.state, EFFECTS[command.effect]
    if effect.digs_in and unit.at not in state.sandbags:
        shift = outlook.shift(unit, outlook.exposure(unit, unit.at, digs_in=True))
        return Post(unit, unit.at, _DUG_IN * outlook.style.caution, shift)
    shots: tuple[Shot, ...] = ()
    if not battle_bar(state, command, unit, order):
        shots = shots_from(outlook, aim.stance_of(state, unit, order, effect))
    if effect.battles > 1:
        shots = tuple(s._replace(dice=s.dice * effect.battles, hits=s.hits * effect.battles) for s in shots)
    aid = None if resupply.giver_bar(state, command, unit, order) else _aid(outlook, unit, unit.at)
    return Post(unit, unit.at, 0.0, {}, shots, aid)


def _leaving(outlook: Outlook, command: Command, unit: Unit, order: Order) -> Iterator[Post]:
    state, effect, weapon = outlook.state, EFFECTS[command.effect], unit.kind.weapon
    here = outlook.merit(unit, unit.at)
    screens = {*aim.screens(state)}.difference(unit.hexes)
    idle = order.on_the_move or unit.aboard

    def post(to: Hex, route: Route) -> Post:
        merit = outlook.merit(unit, to) - here + outlook.error(unit.id, to) / 2
        if route.ice or state.mines:
            merit -= hazard_cost(outlook, unit, to, route.ice)
        if unit.passengers and state.field.ground[to].terrain is Terrain.STATION:
            merit += _PASSENGER * len(unit.passengers)
        shots: tuple[Shot, ...] = ()
        if weapon and not (idle or route.bar or aim.unfit(state, unit, to)):
            shots = shots_from(outlook, aim.Stance(unit, to, weapon, screens, effect, route.close_only))
        # A unit that moves again after its battle need not wait there for the reply.
        shift = {} if effect.moves_again else outlook.shift_to(unit, to)
        return Post(unit, to, merit, shift, shots, None if idle else _aid(outlook, unit, to))

    for to, route in reach(state, unit, effect).items():
        yield post(to, route)
    if exit_route(state, unit, effect):
        yield exit_post(outlook, unit)
    if effect.moves and not order.on_the_move and chores.may_recover(state, unit):
        healed = replace(unit, figures=min(unit.strength, unit.figures + _RECOVERED))
        gain = outlook.worth.of(unit, healed.figures) - outlook.worth.of(unit, unit.figures)
        yield Post(unit, unit.at, gain, outlook.shift_to(healed, unit.at), deed=Deed.RECOVER)


def _aid(outlook: Outlook, truck: Unit, at: Hex) -> Aid | None:
    if not resupply.supplies(outlook.state, truck):
        return None
    aids = [best_aid(outlook, truck, unit) for unit in resupply.receivers(outlook.state, truck, at)]
    return max((aid for aid in aids if aid.gain > 0), key=lambda aid: aid.gain, default=None)


def _shortlist(outlook: Outlook, posts: list[Post]) -> list[Post]:
    """A friend's fire may make any target the best, so each keeps its best posts."""
    quiet = [
        post.merit + outlook.prize_gain(outlook.held, post.unit.at, post.at) - outlook.cost(post.shift)
        for post in posts
    ]
    ranked: dict[Hex | None, list[tuple[float, int]]] = {None: []}
    for n, post in enumerate(posts):
        ranked[None].append((quiet[n] + (post.aid.gain if post.aid else 0.0), n))
        for shot in post.shots:
            ranked.setdefault(shot.target, []).append((quiet[n] + outlook.harm(shot), n))
    kept = {n for entries in ranked.values() for _, n in sorted(entries)[-_SHORTLIST:]}
    return [posts[n] for n in sorted(kept)]
