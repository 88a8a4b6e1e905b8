"""How well, how fairly and how fast the computer plays Memoir '44."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from bot.bench.figures import Figure, Yardstick, percentile_95, standard_scenarios
from bot.games.registry import PRESENTERS
from bot.selfplay import Plan, play_all
from bot.service import Service
from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.m44.opponent import AGENTS
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Setup
from core.m44.sides import ENEMY, Side, side_of
from core.m44.state import State
from core.m44.view import View

# Far from the seeds on which the opponent and the scenarios were tuned.
_SEED = 7_000_000


def _winners(names: Iterable[str], agents: list[str], games: int) -> Counter[str | None]:
    presenter = PRESENTERS["m44"]
    plan = Plan.of(presenter, {name: presenter.rules.builtin()[name] for name in names}, agents, _SEED)
    return Counter(outcome.winner for outcome in play_all(plan, games, None))


def strength(service: Service, scale: float) -> Iterator[Figure]:
    names, each_way = standard_scenarios(), max(1, round(100 * scale))
    for rival, most in (("random", 1), ("greedy", 30)):
        won = _winners(names, ["computer", rival], each_way)[Side.ALLIES]
        won += _winners(names, [rival, "computer"], each_way)[Side.AXIS]
        name = f"Of {2 * each_way} games against {rival}, those that the top level does not win"
        yield Figure(name, 100 - 50 * won / each_way, "%", most)


def balance(service: Service, scale: float) -> Iterator[Figure]:
    games = max(1, round(100 * scale))
    most_won = {name: max(_winners([name], ["computer"], games).values()) for name in standard_scenarios()}
    worst = max(most_won, key=most_won.__getitem__)
    name = f"Wins of the stronger side in the least even scenario ({worst}, {games} games)"
    yield Figure(name, 100 * most_won[worst] / games, "%", 70)


def _games(count: float) -> Iterator[tuple[int, Game[State, View]]]:
    for seed, scenario in enumerate(islice(cycle(standard_scenarios().values()), max(1, round(count)))):
        yield seed, Game.start(MEMOIR, Setup(scenario), SeededChance(seed))[0]


def _choice(game: Game[State, View], seed: int) -> Action:
    """As in a chat, the agent is made afresh for each decision."""
    decision = game.decisions[0]
    return AGENTS["computer"](f"{seed} {game.turn}").choose(game.view(decision.seat), decision)


def thinking(service: Service, scale: float) -> Iterator[Figure]:
    yardstick = Yardstick()
    spent: dict[tuple[int, int, str], float] = defaultdict(float)
    for seed, game in _games(12 * scale):
        while not game.result and game.turn <= max(2, 40 * scale):
            seat, began = game.decisions[0].seat, time.perf_counter()
            action = _choice(game, seed)
            spent[seed, game.turn, seat] += time.perf_counter() - began
            game.act(seat, action)
            yardstick.sample()
    slow = percentile_95(list(spent.values())) / yardstick.seconds
    yield Figure("The top level's thinking per turn, 95th percentile", slow, "encodes", 300)


def blindness(service: Service, scale: float) -> Iterator[Figure]:
    """Each decision is put to it twice, the second time with another hand dealt to its opponent."""
    asked = differing = 0
    for seed, game in _games(12 * scale):
        shuffler = random.Random(seed)
        while not game.result and game.turn <= max(2, 20 * scale):
            seat, action, twin = game.decisions[0].seat, _choice(game, seed), game.state.copy()
            enemy = twin.armies[ENEMY[side_of(seat)]]
            unseen, held = [*enemy.hand, *twin.deck], len(enemy.hand)
            shuffler.shuffle(unseen)
            enemy.hand, twin.deck = unseen[:held], unseen[held:]
            asked += 1
            differing += _choice(Game(MEMOIR, twin, SeededChance(seed)), seed) != action
            game.act(seat, action)
    yield Figure(f"Of {asked:,} choices, those changed by the enemy's hidden cards", differing, "choices", 0)
