"""What the benchmark reports, and its unit of time."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Setup
from core.m44.scenarios import whole_battles
from renderers.m44.sheets import map_sheet
from renderers.sheet import encode


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    # The most that it should be.
    target: float | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.value > self.target


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


def percentile_95(values: Sequence[float]) -> float:
    return sorted(values)[min(len(values) - 1, int(0.95 * len(values)))]


@cache
def _standard_map() -> Image.Image:
    game, _ = Game.start(MEMOIR, Setup(next(iter(whole_battles().values()))), SeededChance(0))
    return map_sheet(game.view(None), str).draw()


class Yardstick:
    """One encode: the standard map saved as a JPEG. It is sampled beside the work, under the same load."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._samples: list[float] = []

    def sample(self) -> None:
        image = _standard_map()
        self._samples.append(seconds(lambda: encode(image), self._clock))

    @property
    def seconds(self) -> float:
        return statistics.median(self._samples)
