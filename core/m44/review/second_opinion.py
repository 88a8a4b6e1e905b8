"""What the expert would have done with a turn, as far as that does not depend on chance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.chance import SeededChance
from core.engine.decision import Action, Decision, Option
from core.engine.game import Game
from core.engine.phrase import Phrase
from core.m44.actions import BATTLE, END, ORDER, PASS, ROLL
from core.m44.effects import EFFECTS
from core.m44.events import Battled, Rolled
from core.m44.opponent import AGENTS
from core.m44.sides import side_of
from core.m44.state import State
from core.m44.view import View

EXPERT = "expert"
# More than an Overlord turn takes.
_MOST_STEPS = 60


class Pick(NamedTuple):
    view: View
    decision: Decision
    option: Option

    @property
    def typed(self) -> tuple[str, str]:
        return self.decision.seat, str(self.option.action)


class Opinion(NamedTuple):
    # Without those that only lead from one step of the turn to the next.
    picks: Sequence[Pick]
    # The player did just this, in whatever order.
    same: bool
    # For the first pick that the player did not make.
    reason: Phrase | None
    # The spectator's, once all is done that needs no roll.
    view: View


def second_opinion(
    start: Game[State, View], played: Sequence[tuple[str, str]], seed: Callable[[str], str]
) -> Opinion:
    picks, state = _up_to_the_first_roll(start, seed)
    diggers = {command.seat for command in state.commands if EFFECTS[command.effect].digs_in}

    def matters(seat: str, typed: str) -> bool:
        """An order shows in what the unit goes on to do, unless it digs in."""
        is_idle = typed in (str(PASS), str(ROLL)) or (typed.startswith(f"/{ORDER} ") and seat not in diggers)
        return side_of(seat) is state.active and not is_idle

    telling = [pick for pick in picks if matters(*pick.typed)]
    wanted, made = {pick.typed for pick in telling}, [each for each in played if matters(*each)]
    so_far = max((count for count, each in enumerate(made, 1) if each in wanted), default=0)
    same = wanted == set(made[:so_far])
    reason = None
    if telling and not same:
        view, decision, option = next((pick for pick in telling if pick.typed not in made), telling[-1])
        reason = AGENTS[EXPERT](seed(decision.seat)).reason(view, decision, option.action)
    return Opinion(telling, same, reason, replace(start.rules.view(state, None), last_turn=None))


def _up_to_the_first_roll(start: Game[State, View], seed: Callable[[str], str]) -> tuple[list[Pick], State]:
    """Each of the side's seats plays on until it would roll, draw or end its turn. That pick is its last."""
    game, picks, finished = start, [], set()
    for _ in range(_MOST_STEPS):
        own = (each for each in game.decisions if side_of(each.seat) is start.state.active)
        decision = next((each for each in own if each.seat not in finished), None)
        if decision is None:
            break
        view = game.view(decision.seat)
        option = decision.option(AGENTS[EXPERT](seed(decision.seat)).choose(view, decision))
        assert option
        picks.append(Pick(view, decision, option))
        if after := _certain_outcome(game, decision.seat, option.action):
            game = after
        else:
            finished.add(decision.seat)
    return picks, game.state


def _certain_outcome(game: Game[State, View], seat: str, action: Action) -> Game[State, View] | None:
    if action.verb == BATTLE or action == END:
        return None
    trial = Game(game.rules, game.state.copy(), SeededChance(0), decisions=game.decisions)
    rolled = any(isinstance(event, Battled | Rolled) for event in trial.act(seat, action))
    return None if rolled or trial.chance.counter or trial.turn != game.turn else trial
