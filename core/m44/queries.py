"""Questions about a position, answered from a view so that they give nothing away."""

from collections.abc import Iterable
from math import comb

from msgspec import Struct

from core.engine.decision import Option
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44.board import Hex
from core.m44.cards import Card
from core.m44.combat import targeting
from core.m44.combat.advance import Overrun
from core.m44.combat.attack import AmbushWindow
from core.m44.combat.hits import class_face
from core.m44.combat.refusals import blocker_name, refuse_target, refuse_unit
from core.m44.combat.retreat import nerve_of, outcomes
from core.m44.dice import FACES, Die, Term
from core.m44.effects import EFFECTS
from core.m44.ground.sight import sight_blockers
from core.m44.movement import reach as movement
from core.m44.movement.routes import Route
from core.m44.seats import section_names
from core.m44.secrecy import imagine as imagine
from core.m44.sides import Flank
from core.m44.state import Command, Order, Phase, State
from core.m44.steps import Question
from core.m44.turn import useful_orders
from core.m44.turn.battles import battle_restriction
from core.m44.turn.flow import question_for
from core.m44.turn.move_options import may_move_again
from core.m44.turn.orders import order_for
from core.m44.turn.play import counter_attacks
from core.m44.turn.unused_attacks import only_orders_stand_before, unused
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit
from core.m44.view import View


class Odds(Struct, frozen=True):
    dice: int
    terms: tuple[Term, ...] = ()
    # Why there are no dice.
    refusal: Refused | None = None
    hits_on: frozenset[Die] = frozenset()
    # The chances of at least one hit, of at least one flag, and of elimination (by blocked retreat too).
    hit: float = 0.0
    flag: float = 0.0
    elimination: float = 0.0


class Sight(Struct, frozen=True):
    clear: bool
    # One thing on the line, or one on each side of it.
    blockers: tuple[Phrase, ...] = ()
    # Their hexes, as far as they are on the board.
    hexes: tuple[Hex, ...] = ()


def reach(view: View, at: Hex) -> dict[Hex, Route]:
    """Where a unit could move: under the card in play if that orders it, else under a plain order."""
    state = _known(view)
    unit = _unit(state, at)
    command, order = _orders(state, unit)
    effect = EFFECTS[command.effect]
    if (order.moved or command.phase is Phase.BATTLES) and not may_move_again(effect, unit, order):
        return {}
    return movement.reach(state, unit, effect)


def has_target(view: View, option: Option) -> bool:
    """For an `/order` or `/move` of the view's seat: whether it could then attack, or resupply."""
    assert view.seat
    return useful_orders.has_target(_known(view), view.seat, option)


def own_question(view: View) -> Question | None:
    """What interrupts the seat's orders and battles, if anything does."""
    return question_for(_known(view), view.seat or "")


def asked(view: View) -> str | None:
    question = own_question(view)
    return question.kind if question else None


def declared_assault(view: View) -> tuple[Unit, Unit] | None:
    """The attacker and the target of a close assault that waits at the Ambush window."""
    state = _known(view)
    windows = (step for step in state.stack[-1:] if isinstance(step, AmbushWindow))
    return next(((state.units[window.attacker], state.units[window.at]) for window in windows), None)


def unused_attacks(view: View) -> list[Option]:
    assert view.seat
    return unused(_known(view), view.seat)


def may_skip_orders(view: View) -> bool:
    assert view.seat
    return only_orders_stand_before(_known(view), view.seat)


def countered_section(view: View) -> Flank | None:
    """The one section in which the seat's Counter-Attack orders, or would, as he names it (M-CARD-22)."""
    assert view.seat
    state = _known(view)
    played = [play for play in view.in_play if (play.seat, play.card) == (view.seat, Card.COUNTER_ATTACK)]
    plays = played or counter_attacks(state, view.seat)
    if len(plays) != 1 or len(plays[0].sections) != 1:
        return None
    return section_names(state, view.seat).get(plays[0].sections[0])


def odds(view: View, at: Hex, target: Hex) -> Odds:
    """The attack as it could be made now: under the card in play if that orders it, else a plain order."""
    state = _known(view)
    unit = _unit(state, at)
    command, order = _orders(state, unit)
    overrun = any(isinstance(step, Overrun) and step.at == at for step in state.stack[-1:])
    bar = (
        (order.bar or targeting.unfit(state, unit, at))
        if overrun
        else battle_restriction(state, command, unit, order)
    )
    if bar:
        return Odds(0, refusal=refuse_unit(state, unit, bar))
    stance = targeting.stance_of(state, unit, order, EFFECTS[command.effect], overrun=overrun)
    if refusal := refuse_target(state, stance, target):
        return Odds(0, refusal=refusal)
    battle = targeting.preview(state, stance, target, targeting.dice_terms(state, stance, target))
    dice, hit, flag = battle.dice, _chance(battle.hits_on), _chance({Die.FLAG})
    return Odds(
        dice,
        battle.terms,
        hits_on=battle.hits_on,
        hit=1 - (1 - hit) ** dice,
        flag=1 - (1 - flag) ** dice,
        elimination=_elimination(state, state.units[target], dice, hit),
    )


def sight(view: View, a: Hex, b: Hex) -> Sight:
    """Between any two hexes, as the infantry or armor on the first would have it."""
    state = _known(view)
    on_foot = a in state.units and state.units[a].kind.arm is Arm.INFANTRY
    blockers = sight_blockers(state.field, a, b, targeting.screens(state), on_foot) if a != b else ()
    names = tuple(blocker_name(state, at) for at in blockers)
    return Sight(not blockers, names, tuple(at for at in blockers if at in state.board))


def count_hits(faces: Iterable[Die], target: Arm) -> int:
    """The hits of an ordinary attack on a unit of that class (M-BAT-8)."""
    return sum(face in (Die.GRENADE, class_face(target)) for face in faces)


def _known(view: View) -> State:
    assert view.known
    return view.known


def _unit(state: State, at: Hex) -> Unit:
    if at not in state.units:
        raise Refused(phrase("There is no unit on {hex}.", hex=state.board.names[at]))
    return state.units[at]


def _orders(state: State, unit: Unit) -> tuple[Command, Order]:
    for command in state.commands:
        if command.phase is not Phase.DONE and (order := order_for(state, command, unit)):
            return command, order
    return Command(unit.side), Order(unit.side)


def _chance(faces: Iterable[Die]) -> float:
    return sum(map(FACES.count, faces)) / len(FACES)


def _elimination(state: State, target: Unit, dice: int, hit: float) -> float:
    flag, nerve = _chance({Die.FLAG}), nerve_of(state, target, irresistible=False)
    chance = 0.0
    for flags in range(dice + 1):
        blocked = min(outcome.losses for outcome in outcomes(state, target, flags, nerve).values())
        for hits in range(dice - flags + 1):
            ways = comb(dice, flags) * comb(dice - flags, hits)
            likelihood = ways * flag**flags * hit**hits * (1 - flag - hit) ** (dice - flags - hits)
            if target.type is UnitType.TIGER:
                chance += likelihood * (1 - (1 - _chance({Die.GRENADE})) ** (hits + blocked))
            elif hits + blocked >= target.figures:
                chance += likelihood
    return chance
