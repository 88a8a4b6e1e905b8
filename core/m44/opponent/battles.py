"""Battles and resupply, and what follows a battle."""

from collections import defaultdict

from msgspec.structs import replace

from core.engine.decision import Action, Decision, Option
from core.engine.phrase import counted, phrase
from core.m44.actions import ACT, ADVANCE, BATTLE, END, MOVE, PASS, RESUPPLY, Deed
from core.m44.board import Hex, col_row, distance
from core.m44.combat import targeting
from core.m44.combat.advance import TakeGround
from core.m44.effects import EFFECTS
from core.m44.opponent.advice import Advice, asked, name, offers
from core.m44.opponent.candidates import Candidate, best_aid, exit_post, hazard_cost, shots_from
from core.m44.opponent.evaluation import Evaluation, Shot
from core.m44.opponent.map_cache import dice_in
from core.m44.opponent.plan import Plan, Task, planner_for
from core.m44.previews import AdvancePreview, BattlePreview, Hazard, MovePreview, ResupplyPreview
from core.m44.turn.useful_orders import has_target
from core.m44.units import Unit

_UNIT_ACTIONS = (Deed.CLEAR_MINES, Deed.CLEAR_WIRE, Deed.CLEAR_ROAD_BLOCK, Deed.SEAL_CAVE)


def offered(decision: Decision) -> bool:
    return any(
        option.action.verb in (BATTLE, RESUPPLY) or _is_unit_action(option) for option in decision.options
    )


def fight(evaluation: Evaluation, decision: Decision) -> Advice:
    plan = _fire_plan(evaluation, decision)
    return (
        _resupply(evaluation, decision, plan)
        or _battle(evaluation, plan)
        or _unit_action(decision)
        or _move_on(evaluation, decision)
        or Advice(END if offers(decision, END) else PASS, phrase("Nothing that is left to do would help."))
    )


def take_ground(evaluation: Evaluation, decision: Decision) -> Advice:
    state, option = evaluation.state, decision.option(ADVANCE)
    assert option and isinstance(option.preview, AdvancePreview)
    step = asked(evaluation, decision, TakeGround)
    unit, to = state.units[step.at], step.to
    gain = _step_gain(evaluation, unit, to, option.preview.hazard)
    overrun = _overrun_gain(evaluation, decision.seat, unit, to) if option.preview.overrun else 0.0
    if gain + overrun <= 0:
        return Advice(PASS, phrase("The unit is better placed where it is."))
    if overrun:
        return Advice(ADVANCE, phrase("From {hex} it can battle again.", hex=name(evaluation, to)))
    return Advice(ADVANCE, phrase("The unit is better placed on {hex}.", hex=name(evaluation, to)))


def overrun(evaluation: Evaluation, decision: Decision) -> Advice:
    plan = _fire_plan(evaluation, decision, overrun=True)
    return (
        _move_on(evaluation, decision, to_beat=plan.value, then_battle=True)
        or _battle(evaluation, plan)
        or Advice(PASS, phrase("Nothing that is left to do would help."))
    )


def _is_unit_action(option: Option) -> bool:
    return option.action.verb == ACT and option.action.args[1] in _UNIT_ACTIONS


def _fire_plan(evaluation: Evaluation, decision: Decision, *, overrun: bool = False) -> Plan:
    shots: dict[Unit, list[Shot]] = defaultdict(list)
    for option in decision.options:
        if isinstance(option.preview, BattlePreview):
            unit = evaluation.state.named(option.action.args[0])
            shot = evaluation.shot(unit, option.preview, overrun=overrun)
            shots[unit].append(shot._replace(bonus=shot.bonus + abs(evaluation.error(unit.id, shot.target))))
    return planner_for(evaluation).aim(
        {u.id: [Candidate(u, u.at, 0.0, {}, tuple(each))] for u, each in shots.items()}
    )


def _battle(evaluation: Evaluation, plan: Plan) -> Advice | None:
    def urgency(task: Task) -> tuple[object, ...]:
        """First those who have no other target, and would lose most if a flag drove this one off."""
        assert task.shot
        unit, target, shots = task.candidate.unit, task.shot.target, len(task.candidate.shots)
        close = distance(unit.at, target) == 1
        may_overrun = unit.kind.overruns and close
        if not evaluation.style.follow_up:
            return shots > 1, may_overrun, -task.shot.dice
        cone = evaluation.map_cache.cone(unit, unit.guns)
        ways = [to for to in evaluation.state.board.neighbours[target] if _is_back(evaluation, target, to)]
        lost = dice_in(cone, target) - min((dice_in(cone, to) for to in ways), default=0)
        # The last to attack is the likeliest to empty the hex, and only a neighbour can take it.
        return shots > 1, -lost, close, may_overrun, task.shot.dice

    task = min((task for task in plan.tasks.values() if task.shot), key=urgency, default=None)
    if task is None or task.shot is None:
        return None
    target = name(evaluation, task.shot.target)
    allies = [other for other in plan.tasks.values() if other.shot and other.shot.enemy == task.shot.enemy]
    if len(allies) > 1:
        reason = counted(
            "{n} unit can bring its fire on {target}.",
            "{n} units can bring their fire together on {target}.",
            len(allies),
            target=target,
        )
    else:
        reason = counted(
            "Its best shot is {n} die at {target}.",
            "Its best shot is {n} dice at {target}.",
            task.shot.dice,
            target=target,
        )
    return Advice(Action(BATTLE, (name(evaluation, task.candidate.unit.at), target)), reason)


def _is_back(evaluation: Evaluation, at: Hex, to: Hex) -> bool:
    """Whether a step takes an enemy toward his own baseline."""
    rows = col_row(to - at)[1]
    return rows < 0 if evaluation.state.is_bottom(evaluation.side) else rows > 0


def _resupply(evaluation: Evaluation, decision: Decision, plan: Plan) -> Advice | None:
    """It comes before the battles, since a unit that has battled can get nothing."""
    units, best, most = evaluation.state.units, None, 0.0
    previews = [option.preview for option in decision.options if isinstance(option.preview, ResupplyPreview)]
    for truck, unit in dict.fromkeys((units[preview.truck], units[preview.unit]) for preview in previews):
        aid = best_aid(evaluation, truck, unit)
        without = Plan(evaluation, [task for n, task in plan.tasks.items() if n != unit.id])
        gain = aid.gain - (plan.value - without.value)
        if aid.figures == truck.figures:
            gain += evaluation.prize_gain(evaluation.held, truck.at, None)
        if gain > most:
            best, most = (truck, aid), gain
    if best is None:
        return None
    truck, aid = best
    at = name(evaluation, aid.unit.at)
    if aid.unit.id in plan.tasks:
        reason = phrase("The figures are worth more to {hex} than the battle that it gives up.", hex=at)
    else:
        reason = phrase("{hex} is weakened, and gives up no battle for it.", hex=at)
    return Advice(Action(RESUPPLY, (name(evaluation, truck.at), at, str(aid.figures))), reason)


def _unit_action(decision: Decision) -> Advice | None:
    option = next(filter(_is_unit_action, decision.options), None)
    return Advice(option.action, phrase("The unit has no battle to give up for it.")) if option else None


def _move_on(
    evaluation: Evaluation, decision: Decision, to_beat: float = 0.0, *, then_battle: bool = False
) -> Advice | None:
    """A move after a battle: Behind Enemy Lines, or an overrun in the desert."""
    best = None
    for option in decision.options:
        action, preview = option.action, option.preview
        if action.verb == MOVE and isinstance(preview, MovePreview):
            unit, to = evaluation.state.named(action.args[0]), preview.path[-1]
            gain = _step_gain(evaluation, unit, to, preview.hazard)
            if then_battle and has_target(evaluation.state, decision.seat, option):
                gain += _overrun_gain(evaluation, decision.seat, unit, to)
            reason = phrase("The unit is better placed on {hex}.", hex=action.args[1])
        elif action.verb == ACT and action.args[1] == Deed.EXIT:
            gain = exit_post(evaluation, evaluation.state.named(action.args[0])).merit
            reason = phrase("Leaving the board here counts toward victory.")
        else:
            continue
        if gain > to_beat:
            best, to_beat = Advice(action, reason), gain
    return best


def _step_gain(evaluation: Evaluation, unit: Unit, to: Hex, hazard: Hazard | None) -> float:
    risk = hazard_cost(evaluation, unit, to, hazard is Hazard.ICE)
    return evaluation.standing(unit, to) - evaluation.standing(unit, unit.at) - risk


def _overrun_gain(evaluation: Evaluation, seat: str, unit: Unit, to: Hex) -> float:
    state = evaluation.state
    effect = EFFECTS[state.command(seat).effect]
    stance = targeting.stance_of(state, unit, state.orders[unit.id], effect, overrun=True)
    stance = replace(stance, origin=to, screens={*stance.screens} - {unit.at})
    return max(map(evaluation.harm, shots_from(evaluation, stance)), default=0.0)
