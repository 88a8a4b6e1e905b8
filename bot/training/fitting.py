"""Simultaneous perturbation: move every weight at once, up or down, and follow the side that does better."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from bot.training.duels import LUCKS, Duel, Position, duel
from bot.training.quick_player import QuickPlayer
from bot.training.spreads import BOUNDS, GROUPS, SPREADS
from core.m44.opponent.chances import Assets
from core.m44.opponent.learnt import Learnt
from core.m44.opponent.styles import COMPUTER
from core.m44.scenario import Scenario
from core.m44.scenarios import whole_battles
from core.m44.scenarios.generated import generated_scenario

Weights = Mapping[str, float]

START = {name: COMPUTER.weight(name) for name in SPREADS}
SCENARIOS_A_ROUND = 6
# The duels of one scenario share what is known about its map.
DUELS_A_SCENARIO = 4
_OWN_SCENARIOS = 0.15


class Stage(NamedTuple):
    # What a trial adds to the weights or takes from them, each change by its own lot.
    changes: list[Weights]
    # The share of a change that is kept for each medal of a duel's margin, at first.
    step: float
    # After so many duels the step is a half of that, and after twice as many a third.
    halved_after: int
    earlier_duels: int = 0


class Trial(NamedTuple):
    # For each change, 1 if it was added for the first player and taken from the second, and else -1.
    signs: list[int]
    duel: Duel


Job = Callable[[], list[Trial]]


class Fit:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.trials: list[Trial] = []
        self.weights: Weights = START
        self.stage = Stage([{name: spread} for name, spread in SPREADS.items()], 0.008, 800)

    def refine(self) -> None:
        """Go on by trying only how much to keep of what each group of weights has learnt.

        Players whose every weight is disturbed gain by exaggerating whatever is reliable, so the first stage
        overshoots. These few changes disturb them far less.
        """
        halves: list[Weights] = [
            {name: (self.weights[name] - START[name]) / 2 for name in each} for each in GROUPS
        ]
        self.weights = _moved(START, halves, [1] * len(halves))
        self.stage = Stage(halves, 0.03, 120, len(self.trials))

    def jobs(self) -> Iterator[Job]:
        """The next round's. They depend on nothing but the seed and the rounds before."""
        for number in range(SCENARIOS_A_ROUND):
            seed = f"training {self.seed} {len(self.trials)} {number}"
            chance = random.Random(seed)
            scenario = _scenario(chance, seed)
            yield partial(trials, self.weights, self.stage.changes, scenario, chance, seed, DUELS_A_SCENARIO)

    def learn(self, played: Iterable[Trial]) -> None:
        known = len(self.trials)
        self.trials += played
        signs = np.array([trial.signs for trial in self.trials[known:]])
        slopes = self._margins_without_luck()[known:] @ signs
        stage = self.stage
        step = stage.step / (1 + (known - stage.earlier_duels) / stage.halved_after)
        self.weights = _moved(self.weights, stage.changes, (step * slopes).tolist())

    def learnt(self) -> Learnt:
        style = {name: round(weight, 4) for name, weight in self.weights.items()}
        positions = [position for trial in self.trials for position in trial.duel.positions]
        return Learnt(style, _fit_chances(positions))

    def _margins_without_luck(self) -> np.ndarray:
        luck = np.array([trial.duel.luck for trial in self.trials])
        margins = np.array([trial.duel.margin for trial in self.trials])
        worth = np.linalg.solve(luck.T @ luck + np.eye(LUCKS), luck.T @ margins)
        return np.asarray(margins - luck @ worth)


def trials(
    weights: Weights, changes: list[Weights], scenario: Scenario, chance: random.Random, seed: str, count: int
) -> list[Trial]:
    played = []
    for number in range(count):
        signs = [chance.choice((-1, 1)) for _ in changes]
        first, second = (
            partial(
                QuickPlayer, COMPUTER.with_weights(_moved(weights, changes, [way * sign for sign in signs]))
            )
            for way in (1, -1)
        )
        played.append(Trial(signs, duel(scenario, first, second, f"{seed} {number}")))
    return played


def _scenario(chance: random.Random, seed: str) -> Scenario:
    if chance.random() < _OWN_SCENARIOS:
        return chance.choice(list(whole_battles().values()))
    return generated_scenario(seed)


def _moved(weights: Weights, changes: list[Weights], shares: Iterable[float]) -> Weights:
    moved = dict(weights)
    for change, share in zip(changes, shares, strict=True):
        for name, amount in change.items():
            moved[name] += share * amount
    return moved | {name: min(most, max(least, moved[name])) for name, (least, most) in BOUNDS.items()}


def _fit_chances(positions: list[Position]) -> dict[str, float]:
    """Logistic regression, by Newton's method."""
    facts = np.array([position.advantages for position in positions])
    won = np.array([position.won for position in positions])
    weights, prior = np.zeros(len(Assets._fields)), np.eye(len(Assets._fields))
    for _ in range(10):
        chances = 1 / (1 + np.exp(-facts @ weights))
        curvature = (facts.T * chances * (1 - chances)) @ facts + prior
        weights += np.linalg.solve(curvature, facts.T @ (won - chances) - weights)
    return dict(zip(Assets._fields, weights.round(4).tolist(), strict=True))
