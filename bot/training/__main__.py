"""`python -m bot.training`."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.progress import track
from threadpoolctl import threadpool_limits

from bot.training.arenas import training_arena
from bot.training.rounds import ARENAS_A_ROUND, GAMES_AN_ARENA, Training
from bot.workers.process import Worker

_GAMES = ARENAS_A_ROUND * GAMES_AN_ARENA


def train(
    output: Annotated[Path, typer.Argument(help="The expert reads core/m44/opponent/expert/weights.json.")],
    seed: int = 1,
    rounds: Annotated[int, typer.Option(min=2, help=f"Each is {_GAMES} games.")] = 240,
    maps: Annotated[int, typer.Option(min=1, help="The scenarios that they are played on.")] = 200,
    jobs: Annotated[int, typer.Option(min=1, help="It changes only the speed.")] = os.cpu_count() or 1,
) -> None:
    """Play the expert against itself, and write the weights that it has learnt."""
    output.touch()  # so that a wrong path fails before the work
    with closing(Worker(jobs, seconds=None)) as worker:
        made = [worker.submit(partial(training_arena, f"training {seed} {n}")) for n in range(maps)]
        training = Training(seed, [each.result() for each in track(made, "Making scenarios")])
    # The games keep the cores busy, and the matrices are too small to share out.
    with ThreadPoolExecutor(jobs) as threads, threadpool_limits(1):
        for _ in track(training.run(rounds, threads), "Training", rounds):
            pass
    output.write_bytes(msgspec.json.encode(training.learnt()) + b"\n")


if __name__ == "__main__":
    typer.run(train)
