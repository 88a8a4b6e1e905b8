"""Playing many games between agents, on every core when the run is long."""

import os
import shlex
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.games.presenter import Presenter
from bot.games.registry import PRESENTERS
from bot.workers.allocator import keep_what_is_loaded
from bot.workers.process import Worker
from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.names import find
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Result, Ruleset
from core.engine.selfplay import DECISION_LIMIT, AgentMaker, RandomAgent, play_out

# Starting processes takes about a second, so a run that is over sooner stays in this one.
_SECONDS_ALONE = 1.0
_SECONDS_WORTH_SHARING = 4.0
_SECONDS_A_BATCH = 0.25


@dataclass(frozen=True)
class Outcome:
    scenario: str
    seed: int
    winner: str | None
    turns: int
    decisions: int
    # Why the rules did not end the game.
    fault: str = ""
    # All that could have won, which includes a side that the rules play themselves.
    sides: tuple[str, ...] = ()
    # By heading and name.
    occurrences: Mapping[tuple[str, str], int] = field(default_factory=dict)


@dataclass
class Totals:
    games: int = 0
    finished: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    turns: int = 0
    decisions: int = 0

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.finished += not outcome.fault
        self.turns += outcome.turns
        self.decisions += outcome.decisions
        for side in outcome.sides:
            self.wins[side] = self.wins.get(side, 0) + (side == outcome.winner)


@dataclass(frozen=True)
class Plan:
    """All that a process needs to play any game of the run. A game depends only on its number."""

    ruleset: str
    # Each with its name: set-ups, or else campaigns.
    setups: Sequence[tuple[str, Any]]
    # The name of each side's agent.
    agents: Mapping[str, str]
    seed: int
    campaigns: bool = False

    @classmethod
    def of(
        cls,
        presenter: Presenter[Any, Any],
        scenarios: Mapping[str, Any],
        agents: Sequence[str],
        seed: int,
        *,
        campaigns: bool = False,
    ) -> "Plan":
        rules = presenter.rules
        setups = [(name, each if campaigns else _setup(rules, each)) for name, each in scenarios.items()]
        first = setups[0][1]
        if campaigns and rules.campaigns:
            first = _setup(rules, rules.campaigns.scenario(first, rules.campaigns.begin(first)))
        seated = sorted({seat.side for seat in rules.seats(first)})
        if len(agents) > len(seated):
            raise Refused(
                phrase("Name one agent, or one for each of: {sides}.", sides=tuple(seated)),
                id="too-many-agents",
            )
        known = [(name, name) for name in _agent_makers(presenter)]
        names = [find(agent, known, phrase("agent")) for agent in agents]
        by_side = {side: names[index % len(names)] for index, side in enumerate(seated)}
        return cls(rules.name, setups, by_side, seed, campaigns)

    def play(self, number: int) -> Outcome:
        name, setup = self.setups[number % len(self.setups)]
        seed = self.seed + number
        if self.campaigns:
            return self._play_campaign(name, setup, seed)
        return self._play_game(name, setup, seed, seed)[0]

    def _play_campaign(self, name: str, campaign: Any, seed: int) -> Outcome:
        rules = PRESENTERS[self.ruleset].rules
        assert rules.campaigns
        progress, played = rules.campaigns.begin(campaign), list[Outcome]()
        while not (result := rules.campaigns.result(campaign, progress)):
            setup = _setup(rules, rules.campaigns.scenario(campaign, progress))
            outcome, state = self._play_game(name, setup, seed, f"{seed} game {len(played)}")
            if outcome.fault:
                return outcome
            played.append(outcome)
            progress = rules.campaigns.after(
                campaign, progress, state, Result(outcome.winner), resigned=False
            )
        counts = Counter[tuple[str, str]]()
        for outcome in played:
            counts.update(outcome.occurrences)
        turns, decisions = sum(each.turns for each in played), sum(each.decisions for each in played)
        return Outcome(name, seed, result.winner, turns, decisions, "", played[-1].sides, counts)

    def _play_game(self, name: str, setup: Any, seed: int, own_seed: int | str) -> tuple[Outcome, Any]:
        """Gives the last state too."""
        presenter = PRESENTERS[self.ruleset]
        makers = _agent_makers(presenter)
        game, decisions = None, 0
        try:
            agents = {
                seat.name: makers[self.agents[seat.side]](f"{own_seed} {seat.name}")
                for seat in presenter.rules.seats(setup)
            }
            game, events = Game.start(presenter.rules, setup, SeededChance(own_seed))
            for _, happened in play_out(game, agents):
                decisions += 1
                events += happened
            if result := game.result:
                sides = tuple(presenter.rules.score(game.state))
                counts = presenter.rules.occurrences(setup, events)
                return Outcome(name, seed, result.winner, game.turn, decisions, "", sides, counts), game.state
            fault = f"No end after {DECISION_LIMIT} decisions"
        except Exception:  # whatever went wrong is the finding, and the other games go on
            fault = traceback.format_exc() + ("A dead end" if game and _is_stuck(game) else "A crash")
        fault += f" in {name} with seed {seed}."
        return Outcome(name, seed, None, game.turn if game else 0, decisions, fault), None

    def command_for(self, outcome: Outcome) -> str:
        flag = "--campaign" if self.campaigns else "--scenario"
        return (
            f"fieldpost selfplay {self.ruleset} {flag} {shlex.quote(outcome.scenario)} --games 1"
            f" --seed {outcome.seed} --agents {','.join(self.agents.values())}"
        )


def _setup(rules: Ruleset[Any, Any, Any], scenario: Any) -> Any:
    return rules.setup(scenario, {each.name: each.for_selfplay or each.default for each in rules.options})


def report(counts: Counter[tuple[str, str]]) -> Iterator[str]:
    """Under each heading, a line for each name, with its count."""
    for heading in dict.fromkeys(heading for heading, _ in counts):
        yield heading
        yield from (f"{count:>8}  {name}" for (under, name), count in counts.items() if under == heading)


def play_all(plan: Plan, games: int, jobs: int | None) -> Iterator[Outcome]:
    """Each game's outcome, in order. The number of processes changes only the speed."""
    jobs = jobs or _cores()
    began = time.perf_counter()
    for number in range(games):
        spent = time.perf_counter() - began
        if jobs > 1 and number and spent > _SECONDS_ALONE:
            each = spent / number
            if each * (games - number) > _SECONDS_WORTH_SHARING:
                yield from play_shared(plan, range(number, games), jobs, int(_SECONDS_A_BATCH / each) + 1)
                return
        yield plan.play(number)


def play_shared(plan: Plan, numbers: range, jobs: int, batch: int) -> Iterator[Outcome]:
    batches = (numbers[at : at + batch] for at in range(0, len(numbers), batch))
    with closing(Worker(jobs, seconds=None, prepare=keep_what_is_loaded)) as worker:
        for played in [worker.submit(partial(_play_batch, plan, each)) for each in batches]:
            yield from played.result()


def _play_batch(plan: Plan, numbers: range) -> list[Outcome]:
    return [plan.play(number) for number in numbers]


def _agent_makers(presenter: Presenter[Any, Any]) -> Mapping[str, AgentMaker]:
    return {"random": RandomAgent, **presenter.rules.agents()}


def _is_stuck(game: Game[Any, Any]) -> bool:
    try:
        return not game.result and not (game.decisions and all(each.options for each in game.decisions))
    except Exception:
        return False


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
