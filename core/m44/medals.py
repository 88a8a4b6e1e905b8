"""Medals, objectives and the end of the battle."""

from typing import NoReturn

from core.engine.phrase import phrase
from core.engine.ruleset import Result
from core.m44.board import Hex
from core.m44.events import BattleEnded, Ending, MedalsChanged, Merit
from core.m44.referee import Referee
from core.m44.scenario import Hold, Objective, SuddenDeath
from core.m44.sides import ENEMY, SIDES, BySide, Side
from core.m44.specials.breakthrough import waiting_armor
from core.m44.state import State

_FOR_UNITS = frozenset({Merit.UNIT, Merit.TALLY, Merit.LEADER})


class BattleOver(Exception):
    """Raised the instant that a side wins, so that nothing further is resolved (M-MED-2)."""


def medals(state: State, side: Side) -> int:
    return min(state.armies[side].medals + _held(state, side), state.scenario.medals[side])


def objective_medals(state: State, side: Side) -> int:
    """In a campaign: those of its medals that are for objectives, exits and the like (C-SCO-2, C-SCO-3)."""
    stock = state.armies[side].stock
    return max(0, min(stock.deed_medals + _held(state, side), medals(state, side) - stock.unit_medals))


def _held(state: State, side: Side) -> int:
    count = state.armies[side].section_medals
    if side in state.holders:
        held = zip(state.scenario.objectives, state.holders, strict=True)
        count += sum([objective.medals for objective, holder in held if holder is side])
    return count


def award(referee: Referee, side: Side, count: int, merit: Merit, at: Hex | None = None) -> None:
    """Give medals that cannot be lost. `review` must follow, once the event is complete."""
    unpaid = merit in _FOR_UNITS and side in referee.state.scenario.rules.no_unit_medals  # X-SCN-1
    if count and not unpaid:
        if referee.state.scenario.campaign:
            _note_source(referee.state, side, count, merit)
        referee.state.armies[side].medals += count
        _announce(referee, side, count, merit, at)


def _note_source(state: State, side: Side, count: int, merit: Merit) -> None:
    army = state.armies[side]
    if merit in _FOR_UNITS:
        # What the cap cuts off a unit's worth must not push out an objective that was won before.
        room = state.scenario.medals[side] - medals(state, side)
        army.restock(unit_medals=army.stock.unit_medals + min(count, room))
    else:
        army.restock(deed_medals=army.stock.deed_medals + count)


def review(referee: Referee, *, turn_start: bool = False, turn_end: bool = False) -> None:
    """Settle who holds what, and end the battle if a side has won (M-MED-13)."""
    state = referee.state
    if state.preparing:  # C-SEQ-2
        return
    for index, objective in enumerate(state.scenario.objectives):
        if turn_start or not objective.turn_start or (objective.default_holder and not state.holders[index]):
            _settle(referee, index, objective)
    if state.scenario.rules.empty_sections:
        _settle_sections(referee)
    for side in (state.active, ENEMY[state.active]):
        if medals(state, side) == state.scenario.medals[side] and _may_win(state, side):
            end_battle(referee, side, Ending.MEDALS)
        for goal in state.scenario.sudden_death:
            its_moment = side is state.active and (
                (goal.turn_end and turn_end) or (goal.turn_start and turn_start)
            )
            judged = its_moment or not (goal.turn_end or goal.turn_start)  # X-SCN-5
            if goal.side is side and judged and _occupied(state, side, goal) >= goal.needed:
                state.armies[side].medals = state.scenario.medals[side]
                end_battle(referee, side, Ending.SUDDEN_DEATH)


def review_survivors(referee: Referee) -> None:
    """As `review`, after a unit has left the board: a side with none left or coming loses (M-MED-3)."""
    review(referee)
    state = referee.state
    for side in (state.active, ENEMY[state.active]):
        if not state.forces(ENEMY[side]) and not _expects_units(state, ENEMY[side]):
            end_battle(referee, side, Ending.NO_UNITS)


def end_battle(referee: Referee, winner: Side | None, ending: Ending) -> NoReturn:
    state = referee.state
    referee.show_cards()
    state.result = Result(winner.value if winner else None)
    state.stack.clear()
    state.prompts.clear()
    referee.emit(BattleEnded(winner, ending, BySide(medals(state, Side.ALLIES), medals(state, Side.AXIS))))
    raise BattleOver


def _announce(referee: Referee, side: Side, change: int, merit: Merit, at: Hex | None) -> None:
    name = None if at is None else referee.name(at)
    referee.emit(MedalsChanged(side, change, medals(referee.state, side), merit, name))


def _occupied(state: State, side: Side, goal: Objective | SuddenDeath) -> int:
    """The goal's hexes on which the side has a unit that counts for it (X-SCN-4)."""
    units = [state.units[at] for at in goal.hexes if at in state.units]
    return len([unit for unit in units if unit.side is side and state.scenario.admits(goal.only, unit)])


def _meets(state: State, objective: Objective, side: Side) -> bool:
    own = _occupied(state, side, objective)
    if own < objective.needed:
        return False
    enemy = _occupied(state, ENEMY[side], objective)
    if objective.hold is Hold.MAJORITY:
        return own > enemy
    return not (enemy and objective.hold is Hold.SOLE_CONTROL)


def _keeps(state: State, objective: Objective, holder: Side) -> bool:
    if holder is objective.default_holder:
        return False
    if objective.hold is Hold.PERMANENT or _meets(state, objective, holder):
        return True
    return objective.hold is Hold.LAST_TO_OCCUPY and not _meets(state, objective, ENEMY[holder])


def _settle(referee: Referee, index: int, objective: Objective) -> None:
    """M-MED-5 to M-MED-10."""
    state = referee.state
    before = state.holders[index]
    default = objective.default_holder
    if not (before or default) and state.units.keys().isdisjoint(objective.hexes):
        return
    if before and _keeps(state, objective, before):
        return
    after = None
    for side in (state.active,) if objective.turn_start else (state.active, ENEMY[state.active]):
        if not after and objective.side in (side, None) and side is not default:
            after = side if _meets(state, objective, side) else None
    after = after or default  # X-SCN-3
    if after is not before:
        state.holders = (*state.holders[:index], after, *state.holders[index + 1 :])
        for holder, change in ((before, -objective.medals), (after, objective.medals)):
            if holder:
                _announce(referee, holder, change, Merit.OBJECTIVE, objective.hexes[0])
        if objective.removed and after is not default:
            _remove_landmark(referee, objective.hexes[0])


def _remove_landmark(referee: Referee, at: Hex) -> None:
    """X-SCN-7."""
    if at not in referee.state.razed:
        landmark = referee.state.field.ground[at].features[0].name
        referee.state.raze(at)
        text = phrase("Captured and removed from {hex}: {landmark}.", hex=referee.name(at), landmark=landmark)
        referee.note(text, "X-SCN-7")


def _settle_sections(referee: Referee) -> None:
    """M-MED-14."""
    state = referee.state
    for side in SIDES:
        enemies = state.enemy_hexes(side)
        held = sum(
            rule.medals
            for rule in state.scenario.rules.empty_sections
            if rule.side is side and any(state.board.sections[n].isdisjoint(enemies) for n in rule.sections)
        )
        if change := held - state.armies[side].section_medals:
            state.armies[side].section_medals = held
            _announce(referee, side, change, Merit.SECTION, None)


def _may_win(state: State, side: Side) -> bool:
    """What a side needs besides its medals (M-MED-14, X-SCN-2)."""
    for objective, holder in zip(state.scenario.objectives, state.holders, strict=True):
        if objective.compulsory and objective.side in (side, None) and holder is not side:
            return False
    rule = state.scenario.rules.must_exit
    return rule is None or rule.side is not side or state.armies[side].units_exited >= rule.units


def _expects_units(state: State, side: Side) -> bool:
    waves = [wave for wave in state.reinforcements if wave.side is side and not wave.holding]
    return (
        any(drop.side is side for drop in state.paradrops)
        or any(medals(state, side) >= wave.medals for wave in waves)
        or bool(waiting_armor(state, side) or state.armies[side].stock.staged)
    )
