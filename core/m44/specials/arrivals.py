"""Units that come onto the board during the battle: by parachute, as reinforcements, or off a train."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.m44.actions import PASS, PASSING, Ask, hex_choice
from core.m44.board import DIRECTIONS, Hex, distance
from core.m44.events import Moved
from core.m44.ground.edges import may_enter
from core.m44.medals import medals, review, review_survivors
from core.m44.referee import Referee
from core.m44.sides import Side
from core.m44.special_rules import Paradrop, Reinforcement
from core.m44.specials import headquarters
from core.m44.specials.closures import closed_hexes
from core.m44.state import State, Step
from core.m44.steps import Question
from core.m44.turn_summary import Motion, Track
from core.m44.unit_kinds import UNITS, usual_figures
from core.m44.units import Recruit, Unit

# M-PAR-3
_DRIFTS = dict(zip(("E", "NE", "NW", "W", "SW", "SE", "none"), (*DIRECTIONS, 0), strict=True))


def has_room(state: State, side: Side, recruit: Recruit, at: Hex) -> bool:
    return (
        at in state.board
        and at not in state.units
        and may_enter(state.field, at, UNITS[recruit.type].mobility)
        and at not in closed_hexes(state, side, recruit.type)
    )


def arrive(referee: Referee, side: Side, recruit: Recruit, at: Hex, *, ready: bool = False) -> Unit:
    """Put a new unit on the board. Unless it is `ready`, it cannot be ordered this turn."""
    state = referee.state
    figures = recruit.figures or usual_figures(recruit.type, recruit.nation)
    unit = state.put(
        Unit(
            state.next_id, at, side, recruit.type, figures, figures, recruit.nation, may_exit=recruit.may_exit
        )
    )
    state.next_id += 1
    if not ready:
        state.arrived += (unit.id,)
    referee.emit(Moved(referee.troops(unit), Motion.ARRIVAL, (referee.name(at),)))
    state.trail = replace(state.trail, tracks=(*state.trail.tracks, Track(side, Motion.ARRIVAL, (at,))))
    review(referee)
    headquarters.enter(referee, unit)
    return unit


def jump(referee: Referee, drop: Paradrop, aim: Hex, units: int) -> None:
    """Drop so many of its units (M-PAR-1, M-PAR-3). The rest wait."""
    state = referee.state
    waiting = list(state.paradrops)
    waiting.remove(drop)
    rest = [replace(drop, units=drop.units - units)] if units < drop.units else []
    state.paradrops = (*rest, *waiting)
    for _ in range(units):
        at = aim + sum([_DRIFTS[referee.pick(tuple(_DRIFTS), "paradrop")] for _ in range(drop.drift)])
        if has_room(state, drop.side, drop.unit, at):
            arrive(referee, drop.side, drop.unit, at, ready=not state.armies[state.active].turns)
        elif at in state.board:
            referee.note(phrase("A unit lands badly on {hex}, and is lost.", hex=referee.name(at)), "M-PAR-1")
        else:
            referee.note(phrase("A unit drifts off the board, and is lost."), "M-PAR-1")
    review_survivors(referee)


def ready_drops(state: State) -> list[Paradrop]:
    """Those of the side on turn whose time has come."""
    side, turn = state.active, state.armies[state.active].turns
    return [
        drop
        for drop in state.paradrops
        if drop.side is side and drop.turn <= turn and not (drop.by_day and state.visibility)
    ]


def due(state: State) -> list[Step]:
    """What arrives at the start of this turn (T-REI-2, X-SCN-13)."""
    if not (state.paradrops or state.reinforcements):
        return []
    side, turn = state.active, state.armies[state.active].turns
    drops = [Drop(side.value, drop) for drop in ready_drops(state) if not drop.for_orders]
    held = {unit.at for unit in state.forces(side)}
    waves = [
        Reinforce(side.value, wave)
        for wave in state.reinforcements
        if wave.side is side
        and wave.turn <= turn
        and (not wave.holding or held.intersection(wave.holding))
        and medals(state, side) >= wave.medals
    ]
    return [*drops, *waves]


def _hex_options(state: State, hexes: list[Hex], *, commits: bool = False) -> list[Option]:
    decisive = headquarters.changing_hands(state, state.active)
    return [hex_choice(state.board.names[at], at, commits=commits or at in decisive) for at in hexes]


class Drop(Question, frozen=True):
    """M-PAR-1 to M-PAR-4. The suggested aim is listed first."""

    drop: Paradrop

    kind = Ask.PARADROP

    def options(self, state: State) -> list[Option]:
        hexes = sorted(state.board.hexes, key=lambda at: distance(at, self.drop.center))
        return _hex_options(state, hexes, commits=True)

    def answer(self, referee: Referee, action: Action) -> None:
        jump(referee, self.drop, referee.state.board.by_name[action.args[0]], self.drop.units)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.drop.center,)


class Reinforce(Question, frozen=True):
    """T-REI-2. What finds no room waits for a later turn."""

    wave: Reinforcement

    kind = Ask.REINFORCE

    def _places(self, state: State) -> list[Hex]:
        hexes = self.wave.hexes or state.board.baseline(state.is_bottom(self.wave.side))
        return [at for at in hexes if has_room(state, self.wave.side, self.wave.units[0], at)]

    def applies(self, state: State) -> bool:
        return bool(self.wave.units and self._places(state))

    def options(self, state: State) -> list[Option]:
        return _hex_options(state, self._places(state))

    def answer(self, referee: Referee, action: Action) -> None:
        state, wave = referee.state, self.wave
        waves, rest = list(state.reinforcements), replace(wave, units=wave.units[1:], holding=(), medals=0)
        waves.remove(wave)
        state.reinforcements = (*waves, rest) if rest.units else tuple(waves)
        referee.then(Reinforce(self.seat, rest))
        arrive(referee, wave.side, wave.units[0], state.board.by_name[action.args[0]])


class Unload(Question, frozen=True):
    """T-TRN-6. The car's passenger gets off first."""

    at: Hex

    kind = Ask.UNLOAD
    may_end = True

    def _places(self, state: State) -> list[Hex]:
        train = state.units[self.at]
        beside = {other for at in train.hexes for other in state.board.neighbours[at]}
        return [at for at in sorted(beside) if has_room(state, train.side, train.passengers[-1], at)]

    def applies(self, state: State) -> bool:
        return bool(state.units[self.at].passengers and self._places(state))

    def options(self, state: State) -> list[Option]:
        return [*_hex_options(state, self._places(state)), PASSING]

    def answer(self, referee: Referee, action: Action) -> None:
        if action != PASS:
            state = referee.state
            train = state.units[self.at]
            state.put(replace(train, passengers=train.passengers[:-1]))
            referee.then(self)
            arrive(referee, train.side, train.passengers[-1], state.board.by_name[action.args[0]])

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)
