"""The next step of a turn's orders and moves. The rest of the turn is planned afresh before each."""

from core.engine.decision import Action, Decision
from core.engine.phrase import Phrase, phrase
from core.m44.actions import ACT, CHOOSE, MOVE, ORDER, PASS, Deed
from core.m44.cards import CARDS
from core.m44.effects import EFFECTS
from core.m44.opponent import battles, cards
from core.m44.opponent.advice import Advice, name, offers
from core.m44.opponent.candidates import candidates, shortlist
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.plan import Plan, Task, planner_for
from core.m44.previews import Choice
from core.m44.state import Command
from core.m44.turn.card_uses import AIR_STRIKE, other_uses
from core.m44.turn.command import waits_for_others
from core.m44.turn.orders import roster
from core.m44.turn.play import plan as plan_card

_BRIDGE_ALARM = 2
_WORTH_SAYING = 0.02


def give_orders(evaluation: Evaluation, decision: Decision) -> Advice:
    state = evaluation.state
    command = state.command(decision.seat)
    plan = planner_for(evaluation).plan(command)
    if advice := _special_use(evaluation, decision, command, plan):
        return advice
    steps = [(task, _step(evaluation, task)) for task in plan.tasks.values()]
    for task, action in steps:
        if action and offers(decision, action):
            return Advice(action, _reason(evaluation, task))
    # A move that risks a roll is listed only once all orders are given.
    if roster(state, command).open or EFFECTS[command.effect].digs_in or waits_for_others(state, command):
        for task, _ in steps:
            action = Action(ORDER, (name(evaluation, task.candidate.unit.at),))
            if offers(decision, action):
                return Advice(action, _reason(evaluation, task))
    if advice := _on_the_move(evaluation, decision, command):
        return advice
    if roster(state, command).open or not battles.offered(decision):
        return Advice(PASS, phrase("No other move improves your position."))
    return battles.fight(evaluation, decision)


def _step(evaluation: Evaluation, task: Task) -> Action | None:
    candidate, start = task.candidate, name(evaluation, task.candidate.unit.at)
    if candidate.deed:
        return Action(ACT, (start, candidate.deed.value))
    return (
        None
        if candidate.at is None or candidate.at == candidate.unit.at
        else Action(MOVE, (start, name(evaluation, candidate.at)))
    )


def _on_the_move(evaluation: Evaluation, decision: Decision, command: Command) -> Advice | None:
    """Breakthrough's extra orders go to the units that gain most by moving without a battle."""
    if not command.on_the_move:
        return None
    plan = Plan(evaluation)
    tasks = [
        plan.best(shortlist(evaluation, candidates(evaluation, command, unit, order, may_move=True)))
        for unit, order in roster(evaluation.state, command).waiting
        if order.on_the_move
    ]
    for task in sorted(tasks, key=lambda task: -task.gain):
        if (action := _step(evaluation, task)) and offers(decision, action):
            return Advice(action, _reason(evaluation, task))
    return None


def _special_use(evaluation: Evaluation, decision: Decision, command: Command, plan: Plan) -> Advice | None:
    """What a scenario lets the card do instead of an order."""
    if offers(decision, AIR_STRIKE):
        recons = [play for play in command.cards if play.acts_as and CARDS[play.acts_as].recon]
        if any(cards.air_strike(evaluation, play) > plan.value / len(command.cards) for play in recons):
            return Advice(AIR_STRIKE, phrase("An air strike should do more than the card's order."))
    for use in other_uses(evaluation.state, command):
        play = plan_card(evaluation.state, command.seat, command.cards[0].card, use)
        action = Action(CHOOSE, (use.value,))
        if offers(decision, action) and cards.appraise(planner_for(evaluation), play) > plan.value:
            return Advice(action, phrase("The card should do more as {card}.", card=CARDS[use].name))
    deeds: dict[str, list[tuple[int, Action]]] = {}
    for option in decision.options:
        if option.action.verb == ACT and isinstance(option.preview, Choice) and option.preview.at is not None:
            gap = evaluation.gap(option.preview.at)
            deeds.setdefault(option.action.args[1], []).append((gap, option.action))
    for gap, action in deeds.get(Deed.BLOW_BRIDGE, ()):
        at = evaluation.state.board.by_name[action.args[0]]
        if any(unit.at == at for unit in evaluation.friends):
            continue
        if any(bridge.at == at and bridge.medal for bridge in evaluation.state.scenario.rules.demolitions):
            return Advice(action, phrase("Blowing up this bridge is worth a medal."))
        if gap <= _BRIDGE_ALARM:
            return Advice(action, phrase("The enemy is close enough to use this bridge."))
    if arrivals := deeds.get(Deed.BRING_ARMOR) or deeds.get(Deed.AIRLIFT) or deeds.get(Deed.PARADROP):
        _, action = min(arrivals, key=lambda arrival: abs(arrival[0] - _BRIDGE_ALARM))
        return Advice(action, phrase("A fresh unit is worth more than an order."))
    return None


def _reason(evaluation: Evaluation, task: Task) -> Phrase:
    candidate, unit = task.candidate, task.candidate.unit
    if candidate.at is None:
        return phrase("Leaving the board here counts toward victory.")
    if candidate.deed:
        return phrase("The unit can regain figures here.")
    at = name(evaluation, candidate.at)
    if evaluation.prize_gain(evaluation.held, unit.at, candidate.at) > max(task.shot_gain, _WORTH_SAYING):
        return phrase("{hex} is ground that counts toward victory.", hex=at)
    if task.shot:
        return phrase("From {hex} it can attack {target}.", hex=at, target=name(evaluation, task.shot.target))
    if candidate.aid:
        return phrase(
            "From {hex} it can resupply {unit}.", hex=at, unit=name(evaluation, candidate.aid.unit.at)
        )
    if min(evaluation.cost(candidate.shift), evaluation.danger(unit, candidate.at)) < -_WORTH_SAYING:
        return phrase("On {hex} it is safer from the enemy's reply.", hex=at)
    if candidate.at == unit.at:
        return phrase("It has no better place to go than {hex}.", hex=at)
    return phrase("On {hex} it is better placed for the turns to come.", hex=at)
