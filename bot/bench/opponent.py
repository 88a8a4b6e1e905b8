"""How well, how fairly and how fast the computer plays Memoir '44."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, islice
from math import ceil, sqrt
from statistics import mean

from bot.bench.figures import Figure, Yardstick, percentile_95
from bot.games.registry import PRESENTERS
from bot.selfplay import Plan, play_all
from bot.service import Service
from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.m44.files import Loaded
from core.m44.opponent import AGENTS
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Setup
from core.m44.scenarios import whole_battles
from core.m44.scenarios.generated import generated_scenario
from core.m44.sides import ENEMY, Side, side_of
from core.m44.state import State
from core.m44.view import View

# Far from the seeds on which the opponent and the scenarios were tuned.
_SEED = 7_000_000
_Z = 1.96


def _winners(scenarios: Mapping[str, Loaded], agents: list[str], games: int) -> Counter[str | None]:
    plan = Plan.of(PRESENTERS["m44"], scenarios, agents, _SEED)
    return Counter(outcome.winner for outcome in play_all(plan, games, None))


def _ours(names: Iterable[str]) -> dict[str, Loaded]:
    return {name: MEMOIR.builtin()[name] for name in names}


def _match(groups: list[dict[str, Loaded]], agent: str, rival: str, games: float, target: float) -> Figure:
    """Each group of scenarios gets the same number of games, and each game is played from both sides."""
    each_way, won = max(1, round(games / 2 / len(groups))), 0
    for scenarios in groups:
        won += _winners(scenarios, [agent, rival], each_way)[Side.ALLIES]
        won += _winners(scenarios, [rival, agent], each_way)[Side.AXIS]
    played = 2 * each_way * len(groups)
    low, high = interval(won, played)
    name = f"Not won by {agent} against {rival} (it won {won} of {played}, {low:.0%} to {high:.0%})"
    return Figure(name, 100 - 100 * won / played, "%", 100 - target)


def interval(won: int, played: int) -> tuple[float, float]:
    """Wilson's, at 95% confidence."""
    middle, width = won + _Z**2 / 2, _Z * sqrt(won * (played - won) / played + _Z**2 / 4)
    return (middle - width) / (played + _Z**2), (middle + width) / (played + _Z**2)


def strength(service: Service, scale: float) -> Iterator[Figure]:
    for rival, target in (("random", 99), ("greedy", 70)):
        yield _match([_ours(whole_battles())], "computer", rival, 200 * scale, target)


def expert(service: Service, scale: float, brought: Mapping[str, Loaded]) -> Iterator[Figure]:
    """On scenarios that it was not trained on: fresh generated ones, and any that are `brought`."""
    seeds = range(_SEED, _SEED + ceil(150 * scale))
    fresh = {f"generated {seed}": Loaded(generated_scenario(seed)) for seed in seeds}
    for rival, target in (("computer", 62), ("greedy", 82)):
        yield _match([fresh, dict(brought)] if brought else [fresh], "expert", rival, 300 * scale, target)


def balance(service: Service, scale: float) -> Iterator[Figure]:
    games = max(1, round(100 * scale))
    most_won = {name: max(_winners(_ours([name]), ["computer"], games).values()) for name in whole_battles()}
    worst = max(most_won, key=most_won.__getitem__)
    name = f"Wins of the stronger side in the least even scenario ({worst}, {games} games)"
    yield Figure(name, 100 * most_won[worst] / games, "%", 70)


def _games(count: float) -> Iterator[tuple[int, Game[State, View]]]:
    for seed, scenario in enumerate(islice(cycle(whole_battles().values()), max(1, round(count)))):
        yield seed, Game.start(MEMOIR, Setup(scenario), SeededChance(seed))[0]


def _choice(game: Game[State, View], seed: int) -> Action:
    """As in a chat, the agent is made afresh for each decision."""
    decision = game.decisions[0]
    return AGENTS["expert"](f"{seed} {game.turn}").choose(game.view(decision.seat), decision)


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
    turns = [each / yardstick.seconds for each in spent.values()]
    yield Figure("The expert's thinking per turn, mean", mean(turns), "encodes", 30)
    yield Figure("The expert's thinking per turn, 95th percentile", percentile_95(turns), "encodes", 100)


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
