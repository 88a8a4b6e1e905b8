"""A battle and what may follow it: taking ground, and the overrun."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.refusal import Refused
from core.m44.actions import ACT, ADVANCE, BATTLE, MOVE, PASSING, Ask, Deed, deed
from core.m44.battle_restrictions import Restriction
from core.m44.board import Hex, distance
from core.m44.combat import targeting
from core.m44.combat.attack import declare
from core.m44.combat.refusals import refuse_target
from core.m44.effects import EFFECTS, PLAIN
from core.m44.ground import edges
from core.m44.movement.allowance import allowance_of
from core.m44.movement.reach import exit_route
from core.m44.movement.routes import entry_restriction
from core.m44.movement.travel import halt, hazard_on, leave_board, travel
from core.m44.previews import AdvancePreview, MovePreview
from core.m44.referee import Referee
from core.m44.specials.closures import closed_hexes
from core.m44.specials.headquarters import moves_a_card
from core.m44.state import Order, State
from core.m44.steps import Question
from core.m44.terrain import Terrain
from core.m44.turn_summary import Motion
from core.m44.unit_kinds import Arm
from core.m44.units import Unit


def battle_options(state: State, stance: targeting.Stance, enemies: list[Hex]) -> list[Option]:
    names, options = state.board.names, []
    for at, terms in targeting.targets(state, stance, enemies):
        attack = Action(BATTLE, (names[stance.unit.at], names[at]))
        options.append(Option(attack, (), True, targeting.preview(state, stance, at, terms)))
    return options


def battle(referee: Referee, unit: Unit, target: Hex, *, overrun: bool = False) -> None:
    if unit.kind.takes_ground and distance(unit.at, target) == 1:
        referee.then(TakeGround(referee.state.orders[unit.id].seat, unit.at, target))
    declare(referee, unit, target, overrun=overrun)


def may_take_ground(state: State, unit: Unit, order: Order, to: Hex) -> bool:
    """M-TG-2, M-TG-3, X-TER-47."""
    field, there = state.field, state.field.ground[to]
    if order.stopped or not edges.may_step(field, unit.at, to, unit.kind.mobility, boats=unit.boats):
        return False
    if to in closed_hexes(state, unit.side, unit.type):
        return False
    hedged = there.first_hex_only and there.slow_to_leave
    if hedged and (order.moved or order.took_ground):
        return False
    if there.terrain is Terrain.JUNGLE and unit.kind.arm is Arm.ARMOR and order.moved:
        return False
    return not (there.terrain is Terrain.CLIFF and unit.at in field.beach)


def _after_step(state: State, unit: Unit, order: Order, to: Hex) -> Order:
    """Its order once it has entered a neighbouring hex (M-TG-4)."""
    snagged = to in state.wire or to in state.mines
    bar = entry_restriction(
        state.field, allowance_of(state, unit, PLAIN), unit.at, to, first_hex=not order.moved
    )
    stopped = snagged or edges.stops_hard(state.field, unit.at, to, unit.kind.mobility)
    return replace(order, stopped=stopped, bar=order.bar or bar)


def _earns_overrun(unit: Unit, order: Order) -> bool:
    """M-TG-5, M-TG-6."""
    return unit.kind.overruns and order.battles == 1 and not order.no_overrun


class TakeGround(Question, frozen=True):
    """M-TG-1."""

    at: Hex
    to: Hex

    kind = Ask.TAKE_GROUND
    may_end = True

    def applies(self, state: State) -> bool:
        unit = state.units.get(self.at)
        if unit is None or self.to in state.units:
            return False
        return may_take_ground(state, unit, state.orders[unit.id], self.to)

    def options(self, state: State) -> list[Option]:
        unit = state.units[self.at]
        order = _after_step(state, unit, state.orders[unit.id], self.to)
        overrun = _earns_overrun(unit, order) and not (order.bar or targeting.unfit(state, unit, self.to))
        hazard = hazard_on(state, unit, (self.to,))
        commits = bool(hazard) or moves_a_card(state, unit, (self.to,))
        return [Option(ADVANCE, (), commits, AdvancePreview(self.to, overrun, hazard)), PASSING]

    def answer(self, referee: Referee, action: Action) -> None:
        if action != ADVANCE:
            return
        state = referee.state
        unit = state.units[self.at]
        order = replace(_after_step(state, unit, state.orders[unit.id], self.to), took_ground=True)
        state.orders[unit.id] = order
        if _earns_overrun(unit, order):
            halted = order.stopped or edges.stops(state.field, self.at, self.to, unit.kind.mobility)
            roams = state.scenario.rules.desert and unit.kind.arm is Arm.ARMOR and not halted
            referee.then(Overrun(self.seat, self.to, roams))
        if survivor := travel(referee, unit, (self.to,), Motion.TAKE_GROUND):
            halt(referee, survivor)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return self.at, self.to


class Overrun(Question, frozen=True):
    """M-TG-5."""

    at: Hex
    # In the desert it may first move one more hex (X-DES-1).
    roams: bool = False

    kind = Ask.OVERRUN
    may_end = True

    def _stance(self, state: State) -> targeting.Stance | None:
        unit = state.units[self.at]
        order = state.orders[unit.id]
        if order.bar or targeting.unfit(state, unit, self.at):
            return None
        return targeting.stance_of(state, unit, order, EFFECTS[state.command(self.seat).effect], overrun=True)

    def applies(self, state: State) -> bool:
        return self.at in state.units and len(self.options(state)) > 1

    def options(self, state: State) -> list[Option]:
        unit, stance = state.units[self.at], self._stance(state)
        battles = battle_options(state, stance, state.enemy_hexes(unit.side)) if stance else []
        return [*battles, *(self._desert_options(state, unit) if self.roams else ()), PASSING]

    def _desert_options(self, state: State, unit: Unit) -> list[Option]:
        field, names, name = state.field, state.board.names, state.board.names[self.at]
        moved = replace(state.orders[unit.id], moved=True)
        options = []
        for to in state.board.neighbours[self.at]:
            if (
                to not in state.units
                and to not in closed_hexes(state, unit.side, unit.type)
                and edges.may_step(field, self.at, to, unit.kind.mobility)
                and edges.step_cost(field, self.at, to) == 1
                and not field.ground[to].first_hex_only
            ):
                ready = not (_after_step(state, unit, moved, to).bar or targeting.unfit(state, unit, to))
                hazard = hazard_on(state, unit, (to,))
                commits = bool(hazard) or moves_a_card(state, unit, (to,))
                preview = MovePreview((to,), ready, hazard=hazard)
                options.append(Option(Action(MOVE, (name, names[to])), (name,), commits, preview))
        if (way_out := exit_route(state, unit, PLAIN)) and not way_out.path:
            options.append(deed(Deed.EXIT, name, self.at))
        return options

    def answer(self, referee: Referee, action: Action) -> None:
        state = referee.state
        unit = state.units[self.at]
        if action.verb == BATTLE:
            battle(referee, unit, state.board.by_name[action.args[1]], overrun=True)
        elif action.verb == ACT:
            leave_board(referee, unit, ())
        elif action.verb == MOVE:
            to = state.board.by_name[action.args[1]]
            state.orders[unit.id] = _after_step(state, unit, replace(state.orders[unit.id], moved=True), to)
            referee.then(Overrun(self.seat, to))
            if survivor := travel(referee, unit, (to,), Motion.MOVE):
                halt(referee, survivor)
        else:
            state.orders[unit.id] = replace(state.orders[unit.id], bar=Restriction.BATTLED)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)

    def explain(self, state: State, action: Action) -> Refused | None:
        hexes = [state.board.find(name) for name in action.args]
        stance = self._stance(state)
        if (
            stance
            and action.verb == BATTLE
            and len(hexes) == 2
            and hexes[0] == self.at
            and hexes[1] is not None
        ):
            return refuse_target(state, stance, hexes[1])
        return None
