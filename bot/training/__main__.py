"""`python -m bot.training`."""

import os
from contextlib import closing
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.progress import track

from bot.training.fitting import Fit
from bot.workers.allocator import keep_what_is_loaded
from bot.workers.process import Worker

_FIRST_STAGE = 0.8


def train(
    output: Annotated[Path, typer.Argument(help="The expert reads core/m44/opponent/learnt.json.")],
    seed: int = 1,
    rounds: Annotated[int, typer.Option(min=1, help="Each is 48 games.")] = 150,
    jobs: Annotated[int, typer.Option(min=1, help="It changes only the speed.")] = os.cpu_count() or 1,
) -> None:
    """Play the expert against itself, and write the weights that it has learnt."""
    output.touch()  # so that a wrong path fails before the hour's work
    fit = Fit(seed)
    with closing(Worker(jobs, seconds=None, prepare=keep_what_is_loaded)) as worker:
        for number in track(range(rounds), "Training"):
            if number == round(rounds * _FIRST_STAGE):
                fit.refine()
            played = [worker.submit(job) for job in fit.jobs()]
            fit.learn(trial for each in played for trial in each.result())
    output.write_bytes(msgspec.json.format(msgspec.json.encode(fit.learnt())) + b"\n")


if __name__ == "__main__":
    typer.run(train)
