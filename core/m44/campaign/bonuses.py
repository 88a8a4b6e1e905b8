"""What a reserve roll can give for nothing: sandbags, an advance, or wire."""

from functools import cache

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import PASS, PASSING, Ask, hex_choice
from core.m44.board import Hex, distance
from core.m44.effects import PLAIN
from core.m44.events import ObstaclePlaced
from core.m44.ground.edges import may_enter
from core.m44.movement.allowance import Allowance
from core.m44.movement.reach import open_ends
from core.m44.movement.routes import Route, land_routes
from core.m44.movement.travel import halt, travel
from core.m44.obstacles import Obstacle
from core.m44.referee import Referee
from core.m44.sides import Side
from core.m44.state import State
from core.m44.steps import Question
from core.m44.terrain import GROUND_ARMS
from core.m44.turn import dig_in
from core.m44.turn_summary import Motion
from core.m44.unit_kinds import Arm, Mobility
from core.m44.units import Unit

_ADVANCE = 2
_WIRES = 2


class HexQuestion(Question, frozen=True):
    """Its answer is one of some hexes. With none, it is not asked."""

    def hexes(self, state: State) -> list[Hex]:
        raise NotImplementedError

    def applies(self, state: State) -> bool:
        return bool(self.hexes(state))

    def options(self, state: State) -> list[Option]:
        return [hex_choice(state.board.names[at], at) for at in self.hexes(state)]


def _troops(state: State, seat: str) -> list[Unit]:
    """Those that stand on the ground by themselves."""
    units = sorted(state.forces(Side(seat)), key=lambda unit: unit.at)
    return [unit for unit in units if unit.kind.arm in GROUND_ARMS and not unit.aboard]


class PlaceSandbags(HexQuestion, frozen=True):
    """C-RES-6, C-RES-13."""

    kind = Ask.SANDBAGS

    def hexes(self, state: State) -> list[Hex]:
        return [
            u.at for u in _troops(state, self.seat) if not u.kind.supplies and dig_in.has_room(state, u.at)
        ]

    def answer(self, referee: Referee, action: Action) -> None:
        referee.state.sandbags.add(referee.state.board.by_name[action.args[0]])
        referee.emit(ObstaclePlaced(action.args[0], Obstacle.SANDBAGS))

    def explain(self, state: State, action: Action) -> Refused | None:
        reason = phrase("Sandbags go to your infantry, armor or artillery, on a hex that has room for them.")
        return Refused(reason, "C-RES-13")


@cache
def _allowance(arm: Arm, mobility: Mobility, boats: bool) -> Allowance:
    return Allowance(arm, mobility, _ADVANCE, _ADVANCE, 0, 0, False, False, boats)


def advances(state: State, unit: Unit) -> dict[Hex, Route]:
    """C-BON-1."""
    routes = land_routes(state.field, unit.at, _allowance(unit.kind.arm, unit.kind.mobility, unit.boats))
    best = open_ends(state, unit, PLAIN, routes)
    return {to: route for to, route in best.items() if not (route.ice or to in state.mines)}


class PickAdvancer(HexQuestion, frozen=True):
    kind = Ask.ADVANCER

    def hexes(self, state: State) -> list[Hex]:
        return [unit.at for unit in _troops(state, self.seat) if not unit.frozen and advances(state, unit)]

    def answer(self, referee: Referee, action: Action) -> None:
        referee.then(Advance(self.seat, referee.state.board.by_name[action.args[0]]))

    def explain(self, state: State, action: Action) -> Refused | None:
        return Refused(
            phrase("Choose one of your ground units that is free to move, with /choose."), "C-BON-1"
        )


class Advance(HexQuestion, frozen=True):
    at: Hex

    kind = Ask.ADVANCE

    def hexes(self, state: State) -> list[Hex]:
        return list(advances(state, state.units[self.at]))

    def answer(self, referee: Referee, action: Action) -> None:
        state = referee.state
        unit = state.units[self.at]
        route = advances(state, unit)[state.board.by_name[action.args[0]]]
        if moved := travel(referee, unit, route.path, Motion.MOVE):
            halt(referee, moved)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)

    def explain(self, state: State, action: Action) -> Refused | None:
        reason = phrase(
            "It advances up to 2 hexes, and never into mines or onto ice. Use /choose with: {hexes}.",
            hexes=tuple(state.board.names[at] for at in self.hexes(state)),
        )
        return Refused(reason, "C-BON-1")


class LayWire(HexQuestion, frozen=True):
    """C-BON-2. The hexes nearest to the enemy come first."""

    laid: tuple[Hex, ...] = ()

    kind = Ask.WIRE

    def hexes(self, state: State) -> list[Hex]:
        field, neighbours, side = state.field, state.board.neighbours, Side(self.seat)
        rings = [{near for at in unit.hexes for near in neighbours[at]} for unit in state.forces(side)]
        taken = {*state.units, *state.wire, *state.sandbags, *state.mines, *field.ocean}
        taken.update(
            fixture.at
            for fixture in field.fixtures
            if fixture.obstacle not in (Obstacle.WIRE, Obstacle.SANDBAGS)
        )
        beside = {at for ring in rings if ring.issuperset(self.laid) for at in ring} - taken
        enemies = state.enemy_hexes(side)
        return sorted(
            (at for at in beside if may_enter(field, at, Mobility.FOOT)),
            key=lambda at: (min((distance(at, enemy) for enemy in enemies), default=0), at),
        )

    def options(self, state: State) -> list[Option]:
        return [*super().options(state), PASSING]

    def answer(self, referee: Referee, action: Action) -> None:
        if action != PASS:
            laid = (*self.laid, referee.state.board.by_name[action.args[0]])
            referee.state.wire.add(laid[-1])
            referee.emit(ObstaclePlaced(action.args[0], Obstacle.WIRE))
            if len(laid) < _WIRES:
                referee.then(LayWire(self.seat, laid))

    def focus(self, state: State) -> tuple[Hex, ...]:
        return self.laid

    def explain(self, state: State, action: Action) -> Refused | None:
        reason = phrase(
            "Both wires go next to the same unit of yours, on empty land that infantry can enter."
        )
        return Refused(reason, "C-BON-2")
