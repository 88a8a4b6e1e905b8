"""`fieldpost bench`."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.output import fail, refusals_end_the_program
from bot.workers.allocator import keep_what_is_loaded


def bench(
    parts: Annotated[list[str] | None, typer.Argument(help="The parts to run. By default, all.")] = None,
    scale: Annotated[
        float, typer.Option(min=0.001, help="Scales the number of games: 0.1 is a quick look.")
    ] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Also draw them against their targets, as a PNG.")] = None,
    scenario: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A scenario for half of the expert's games.")
    ] = None,
) -> None:
    """Measure speed, memory and the computer's play. It takes over half an hour, and 2 GB of disk."""
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table

    from bot.bench import club, growth, isolation, opponent, replies, rules, storage, taps
    from bot.bench.figures import Figure, Yardstick
    from bot.bench.plot import shares_of_target
    from bot.cli.games import presenter_named, scenarios_named
    from bot.service import Service

    brought: dict[str, Any] = {}
    with refusals_end_the_program():
        for file in scenario or ():
            brought |= scenarios_named(presenter_named("m44"), file)
    every_part: dict[str, Callable[[Service, float], Iterable[Figure]]] = {
        "replies": replies.with_pictures,
        "large": replies.large_boards,
        "chess": rules.against_chess,
        "phases": rules.automatic_phases,
        "thinking": opponent.thinking,
        "strength": opponent.strength,
        "expert": partial(opponent.expert, brought=brought),
        "blindness": opponent.blindness,
        "balance": opponent.balance,
        "taps": taps.per_turn,
        "games": growth.many_games,
        "club": club.pages,
        "turns": growth.long_game,
        "memory": growth.memory,
        "storage": storage.finished_games,
        # Last, since it tunes this process as the bot does.
        "isolation": isolation.beside_abuse,
    }
    if unknown := set(parts or ()) - set(every_part):
        fail(f"There is no part {', '.join(sorted(unknown))}. Choose from: {', '.join(every_part)}.")
    keep_what_is_loaded()  # as the bot does once it has started
    figures, yardstick, progress = [], Yardstick(), Console(stderr=True)
    for name in track(parts or list(every_part), "Measuring", console=progress, transient=True):
        with growth.scratch_service() as service:
            measured = list(every_part[name](service, scale))
        if not measured:
            progress.print(f"Skipped {name}: chess needs python-chess, and memory needs Linux.")
        figures += measured
        yardstick.sample()
    if plot:
        bars = [(f"{f.name}: {f.value:.3g} {f.unit}", f.value / f.target) for f in figures if f.target]
        shares_of_target("Fieldpost against its targets (shorter is better)", bars).quantize(64).save(plot)
    if as_json:
        print(json.dumps({"encode_ms": yardstick.seconds * 1000, "figures": list(map(asdict, figures))}))
        return
    table = Table(
        "Measure", "Result", "Target", caption=f"One encode is {yardstick.seconds * 1000:.1f} ms here."
    )
    for figure in figures:
        target = "" if figure.target is None else f"{figure.target:g}" + (" missed" if figure.missed else "")
        table.add_row(figure.name, f"{figure.value:.3g} {figure.unit}", target)
    Console().print(table)
