"""From one turn to the next, and from one decision to the next."""

from core.engine.chance import Chance
from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.m44.actions import END, ENDING, Ask
from core.m44.cards import CARDS, Card
from core.m44.events import Ending, TurnBegan
from core.m44.hands import KeepCard, draw, reshuffle, room
from core.m44.medals import BattleOver, end_battle, review, review_survivors
from core.m44.referee import Referee
from core.m44.scenario import Pace
from core.m44.sides import ENEMY
from core.m44.specials import arrivals, breakthrough, frozen, night, smoke, winter
from core.m44.state import CardInPlay, Phase, State, Step
from core.m44.steps import Question, Task
from core.m44.turn import card_uses
from core.m44.turn import command as commands
from core.m44.turn.overlord import HandOut
from core.m44.turn.play import ChooseCard
from core.m44.turn_summary import TurnSummary

# So many turns in which no figure falls make a draw, for armies that cannot get at each other (our ruling).
STALEMATE_TURNS = 500


def questions(state: State) -> list[Question]:
    """Those that are being asked now."""
    steps = state.stack[-1:] or state.prompts
    return [step for step in steps if isinstance(step, Question)] if steps else []


def question_for(state: State, seat: str) -> Question | None:
    for step in state.stack[-1:] or state.prompts:
        if isinstance(step, Question) and step.seat == seat:
            return step
    return None


def asked(state: State) -> list[Decision]:
    """The questions among the `decisions`, which cost far less to list than a command's orders."""
    return [_ask(state, question) for question in questions(state)]


def decisions(state: State) -> list[Decision]:
    if state.result:
        return []
    owed = []
    if state.stack or state.prompts:
        owed = asked(state)
        if state.stack or state.pace is Pace.STRICT:
            return owed
    busy = [decision.seat for decision in owed] if owed else ()
    for command in state.commands:
        if command.seat not in busy and (decision := commands.decision(state, command)):
            owed.append(decision)
    return owed


def _ask(state: State, question: Question) -> Decision:
    options = [*question.options(state), *_other_uses(state, question)]
    if question.may_end:
        options.append(ENDING)
    return Decision(question.seat, question.kind, options, question.secret_slots(state))


def _other_uses(state: State, question: Question) -> list[Option]:
    """A card that opens with a question of its own may never come to its orders (X-SCN-10)."""
    if state.scenario.rules.card_swaps and question.kind in (Ask.TARGETS, Ask.PATIENT):
        return card_uses.use_options(state, state.command(question.seat))
    return []


def apply(state: State, seat: str, action: Action, chance: Chance) -> list[Event]:
    """Take an action that is known to be legal. Nothing is checked or listed, so it suits a search."""
    referee = Referee(state, chance, seat)
    try:
        _answer(referee, seat, action)
        run(referee)
    except BattleOver:
        pass
    return referee.events


def _answer(referee: Referee, seat: str, action: Action) -> None:
    state = referee.state
    question = question_for(state, seat)
    if question is None:
        commands.apply(referee, state.command(seat), action)
        return
    if state.stack:
        state.stack.pop()
    else:
        state.prompts.remove(question)
    if action == END:
        commands.end(referee, state.command(seat))
    elif action in [option.action for option in _other_uses(state, question)]:
        card_uses.apply(referee, state.command(seat), action)
    else:
        question.answer(referee, action)


def run(referee: Referee) -> None:
    """Go on until somebody must decide."""
    state = referee.state
    while True:
        if state.stack:
            step = state.stack[-1]
            if isinstance(step, Question) and step.applies(state):
                return
            state.stack.pop()
            if isinstance(step, Task):
                step.run(referee)
            continue
        for command in state.commands:
            if command.phase is not Phase.DONE:
                return
        _finish_turn(referee)


class BeginTurn(Task, frozen=True):
    """M-TRN-6."""

    def run(self, referee: Referee) -> None:
        state = referee.state
        army, seat = state.armies[state.active], state.active.value
        army.turns += 1
        referee.emit(TurnBegan(state.turn, state.active))
        review(referee, turn_start=True)
        night.roll_visibility(referee)
        frozen.release(referee)
        opening: Step = (
            HandOut(seat, planned=bool(army.chip)) if state.scenario.overlord else ChooseCard(seat)
        )
        referee.then(*winter.roll_frost(referee), *arrivals.due(state), *smoke.due(state), opening)


def _finish_turn(referee: Referee) -> None:
    """Step 5 (M-TRN-5)."""
    state = referee.state
    side, army = state.active, state.armies[state.active]
    plays = army.last_played = tuple([play for command in state.commands for play in command.cards])
    state.discards += [play.card for play in plays if not play.token]
    state.commands, state.orders, state.resupplied, state.arrived = [], {}, (), ()
    smoke.drift_away(referee)
    if state.scenario.sudden_death:
        review(referee, turn_end=True)
    if breakthrough.forfeit_the_rest(state):
        review_survivors(referee)
    if army.turns <= state.scenario.rules.growing_hand[side]:
        army.hand_limit += 1
    if army.stock.cards_owed:  # C-EVT-8
        army.hand_limit += 1
        army.restock(cards_owed=army.stock.cards_owed - 1)
    referee.then(HandOver())
    if Card.FINEST_HOUR in [play.acts_as for play in plays]:
        reshuffle(referee)
    if state.scenario.overlord:
        draw(referee, side, min(room(army), 3 if any(map(_scouts, plays)) else 2))  # X-OVL-11
        return
    if ambushes := room(state.armies[ENEMY[side]]):
        draw(referee, ENEMY[side], ambushes)
    scouting = _scouts(plays[0]) and room(army) > 0
    cards = draw(referee, side, room(army) + scouting)
    if scouting and len(cards) > 1:
        referee.then(KeepCard(side.value, cards[:2]))


def _scouts(play: CardInPlay) -> bool:
    """M-CARD-1, M-AIR-1, X-BLOW-3."""
    return play.acts_as is not None and CARDS[play.acts_as].recon and not (play.air_strike or play.demolition)


class HandOver(Task, frozen=True):
    def run(self, referee: Referee) -> None:
        state = referee.state
        state.quiet_turns += 1
        if state.quiet_turns >= STALEMATE_TURNS:
            end_battle(referee, None, Ending.STALEMATE)
        state.turn += 1
        state.active = ENEMY[state.active]
        state.last_trail, state.trail = state.trail, TurnSummary(state.active)
        referee.then(BeginTurn())
