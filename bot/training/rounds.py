"""The course of training: in each round, games are played while the network learns from earlier ones."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor

import numpy as np

from bot.training.arenas import Arena
from bot.training.compiled import play
from bot.training.fitting import Fit
from bot.training.records import Record
from core.m44.opponent.expert.network import Weights

ARENAS_A_ROUND, GAMES_AN_ARENA = 60, 4
# It learns from the later two thirds of its games, and sees each position about so often.
_FORGOTTEN, _SHOWINGS = 3, 10
_FIRST_RATE, _LAST_RATE = 0.003, 0.0001


class Training:
    def __init__(self, seed: int, arenas: Sequence[Arena]) -> None:
        self.fit, self.arenas = Fit(seed), arenas
        # Each has the samples of one arena's games in one round.
        self.played = deque[Record]()

    def run(self, rounds: int, threads: Executor) -> Iterator[None]:
        """Yields as each round ends. No result depends on the number of threads."""
        chance = self.fit.chance
        for number in range(rounds):
            weights = self.fit.for_play()
            games = [
                threads.submit(play, self.arenas[n], weights, range(seed, seed + GAMES_AN_ARENA))
                for n in chance.permutation(len(self.arenas))[:ARENAS_A_ROUND]
                for seed in [int(chance.integers(2**31))]
            ]
            if self.played:
                chosen = chance.integers(len(self.played), size=_SHOWINGS * len(games))
                rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - number / rounds)
                self.fit.learn(np.concatenate([self.played[n] for n in chosen]), rate)
                for _ in range(len(games) // _FORGOTTEN):
                    self.played.popleft()
            self.played += [each.result() for each in games]
            yield

    def learnt(self) -> Weights:
        return self.fit.learnt(np.concatenate([*self.played][-_SHOWINGS * ARENAS_A_ROUND :]))
