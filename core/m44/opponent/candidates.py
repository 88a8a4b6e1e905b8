"""The things that one unit could do with an order, each judged as though it acted alone."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.m44.actions import Deed
from core.m44.board import Hex, near
from core.m44.combat import targeting
from core.m44.effects import EFFECTS
from core.m44.movement.reach import exit_route, reach
from core.m44.movement.routes import Route
from core.m44.movement.travel import exit_medals
from core.m44.opponent.evaluation import Evaluation, Shot
from core.m44.opponent.threats import Exposure
from core.m44.opponent.unit_value import damage
from core.m44.specials import mines, resupply, unit_actions
from core.m44.state import Command, Order
from core.m44.terrain import Terrain
from core.m44.turn.battles import battle_restriction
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


class Candidate(NamedTuple):
    unit: Unit
    # Where it ends; None is off the board.
    at: Hex | None
    # Against staying where it is.
    merit: float
    shift: Exposure
    shots: tuple[Shot, ...] = ()
    aid: Aid | None = None
    deed: Deed | None = None


def best_aid(evaluation: Evaluation, truck: Unit, unit: Unit) -> Aid:
    """The number of figures that does most good, whether or not that is worth a lost battle."""
    worth = evaluation.worth

    def aid(figures: int) -> Aid:
        restored = replace(unit, figures=unit.figures + figures)
        gain = worth.of(unit, restored.figures) - worth.of(unit, unit.figures) - figures * worth.load(truck)
        return Aid(unit, figures, 0.0 if unit.kind.supplies else gain - evaluation.danger(restored, unit.at))

    most = min(truck.figures, unit.strength - unit.figures)
    return max(map(aid, range(1, most + 1)), key=lambda each: each.gain)


def hazard_cost(evaluation: Evaluation, unit: Unit, to: Hex, ice: int) -> float:
    state, ladder = evaluation.state, evaluation.ladder(unit)
    cost = damage(ladder, 2 * ice, 1 / 6)[0] if ice else 0.0
    if to in state.mines and mines.is_hostile(state, unit.side, to):
        cost += damage(ladder, state.mines[to].strength or _UNKNOWN_MINES, 0.4)[0]
    return cost / evaluation.boldness


def shots_from(evaluation: Evaluation, stance: targeting.Stance) -> tuple[Shot, ...]:
    state = evaluation.state
    enemies = near(evaluation.enemy_at, stance.origin, len(stance.weapon.dice) + 1)
    return tuple(
        evaluation.shot(stance.unit, targeting.preview(state, stance, at, terms), overrun=stance.overrun)
        for at, terms in (targeting.targets(state, stance, enemies) if enemies else ())
    )


def exit_post(evaluation: Evaluation, unit: Unit) -> Candidate:
    state, worth = evaluation.state, evaluation.worth
    gain = worth.medals(unit.side, exit_medals(state, unit))
    rule = state.scenario.rules.must_exit
    if rule and rule.side is unit.side and state.armies[unit.side].units_exited < rule.units:
        gain += evaluation.style.objective
    if len(evaluation.friends) == 1 and worth.needs[unit.side] > exit_medals(state, unit):
        gain = -gain
    return Candidate(unit, None, gain, evaluation.shift(unit, {}), deed=Deed.EXIT)


def candidates(
    evaluation: Evaluation, command: Command, unit: Unit, order: Order, *, may_move: bool
) -> list[Candidate]:
    """Staying comes first."""
    stay = _staying(evaluation, command, unit, order)
    return [stay, *_leaving(evaluation, command, unit, order)] if may_move else [stay]


def _staying(evaluation: Evaluation, command: Command, unit: Unit, order: Order) -> Candidate:
    state, effect = evaluation.state, EFFECTS[command.effect]
    if effect.digs_in and unit.at not in state.sandbags:
        shift = evaluation.shift(unit, evaluation.exposure(unit, unit.at, digs_in=True))
        return Candidate(unit, unit.at, _DUG_IN * evaluation.style.caution, shift)
    shots: tuple[Shot, ...] = ()
    if not battle_restriction(state, command, unit, order):
        shots = shots_from(evaluation, targeting.stance_of(state, unit, order, effect))
    if effect.battles > 1:
        shots = tuple(s._replace(dice=s.dice * effect.battles, hits=s.hits * effect.battles) for s in shots)
    aid = None if resupply.giver_restriction(state, command, unit, order) else _aid(evaluation, unit, unit.at)
    return Candidate(unit, unit.at, 0.0, {}, shots, aid)


def _leaving(evaluation: Evaluation, command: Command, unit: Unit, order: Order) -> Iterator[Candidate]:
    state, effect, weapon = evaluation.state, EFFECTS[command.effect], unit.kind.weapon
    here = evaluation.merit(unit, unit.at)
    screens = {*targeting.screens(state)}.difference(unit.hexes)
    idle = order.on_the_move or unit.aboard

    def candidate(to: Hex, route: Route) -> Candidate:
        merit = evaluation.merit(unit, to) - here + evaluation.error(unit.id, to) / 2
        if route.ice or state.mines:
            merit -= hazard_cost(evaluation, unit, to, route.ice)
        if unit.passengers and state.field.ground[to].terrain is Terrain.STATION:
            merit += _PASSENGER * len(unit.passengers)
        shots: tuple[Shot, ...] = ()
        if weapon and not (idle or route.bar or targeting.unfit(state, unit, to)):
            shots = shots_from(
                evaluation, targeting.Stance(unit, to, weapon, screens, effect, route.close_only)
            )
        # A unit that moves again after its battle need not wait there for the reply.
        shift = {} if effect.moves_again else evaluation.shift_to(unit, to)
        return Candidate(unit, to, merit, shift, shots, None if idle else _aid(evaluation, unit, to))

    for to, route in reach(state, unit, effect).items():
        yield candidate(to, route)
    if exit_route(state, unit, effect):
        yield exit_post(evaluation, unit)
    if effect.moves and not order.on_the_move and unit_actions.may_recover(state, unit):
        healed = replace(unit, figures=min(unit.strength, unit.figures + _RECOVERED))
        gain = evaluation.worth.of(unit, healed.figures) - evaluation.worth.of(unit, unit.figures)
        yield Candidate(unit, unit.at, gain, evaluation.shift_to(healed, unit.at), deed=Deed.RECOVER)


def _aid(evaluation: Evaluation, truck: Unit, at: Hex) -> Aid | None:
    if not resupply.supplies(evaluation.state, truck):
        return None
    aids = [best_aid(evaluation, truck, unit) for unit in resupply.receivers(evaluation.state, truck, at)]
    return max((aid for aid in aids if aid.gain > 0), key=lambda aid: aid.gain, default=None)


def shortlist(evaluation: Evaluation, every: list[Candidate]) -> list[Candidate]:
    """A friend's fire may make any target the best, so each keeps its best posts."""
    stay, *candidates = every
    quiet = [
        candidate.merit
        + evaluation.prize_gain(evaluation.held, candidate.unit.at, candidate.at)
        - evaluation.cost(candidate.shift)
        for candidate in candidates
    ]
    ranked: dict[Hex | None, list[tuple[float, int]]] = {None: []}
    for n, candidate in enumerate(candidates):
        ranked[None].append((quiet[n] + (candidate.aid.gain if candidate.aid else 0.0), n))
        for shot in candidate.shots:
            ranked.setdefault(shot.target, []).append((quiet[n] + evaluation.harm(shot), n))
    kept = {n for entries in ranked.values() for _, n in sorted(entries)[-_SHORTLIST:]}
    return [stay, *(candidates[n] for n in sorted(kept))]
