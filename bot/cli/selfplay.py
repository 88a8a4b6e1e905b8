"""`fieldpost selfplay`: whole games between programs, to find crashes and to weigh scenarios."""

import json
import time
from collections import Counter
from typing import Annotated

import typer

from bot.cli.output import fail, refusals_end_the_program, warn
from bot.workers.allocator import keep_what_is_loaded
from core.engine.file_kinds import CAMPAIGN, SCENARIO


def selfplay(
    game: Annotated[str, typer.Argument(help="m44 or fof.")],
    scenario: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="Without it, every built-in scenario is played in turn."),
    ] = None,
    campaign: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Play whole campaigns, and count those.")
    ] = None,
    games: Annotated[int, typer.Option(min=0, help="How many games to play.")] = 10,
    seed: Annotated[int, typer.Option(help="The first game's seed. Each later game adds one.")] = 0,
    agents: Annotated[
        str, typer.Option(metavar="A[,B]", help="random, greedy or computer. The Allies come first.")
    ] = "random",
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes for a long run.", show_default="one a core")
    ] = None,
    report: Annotated[
        bool, typer.Option("--report", help="First list how often each thing happened, zeros included.")
    ] = False,
) -> None:
    """Let programs play whole games. The last line gives the totals as JSON."""
    from rich.console import Console
    from rich.progress import track

    from bot import selfplay
    from bot.cli.games import presenter_named, scenarios_named
    from bot.narration.language import Say

    with refusals_end_the_program():
        presenter = presenter_named(game)
        if campaign and (scenario or not presenter.campaigns):
            fail("--campaign needs a game that has campaigns, and cannot go with --scenario.")
        scenarios = scenarios_named(presenter, campaign or scenario, CAMPAIGN if campaign else SCENARIO)
        plan = selfplay.Plan.of(presenter, scenarios, agents.split(","), seed, campaigns=bool(campaign))
    if scenario:
        for line in presenter.not_enforced(next(iter(scenarios.values())), Say()):
            warn(line)

    keep_what_is_loaded()
    began = time.perf_counter()
    totals = selfplay.Totals(wins=dict.fromkeys(plan.agents, 0))
    counts: Counter[tuple[str, str]] = Counter()
    console = Console(stderr=True)
    outcomes = selfplay.play_all(plan, games, jobs)
    for outcome in track(
        outcomes, "Playing", games, console=console, transient=True, disable=not console.is_terminal
    ):
        totals.add(outcome)
        counts.update(outcome.occurrences)
        if outcome.fault:
            warn(f"{outcome.fault}\nTo see it again: {plan.command_for(outcome)}")
    if report:
        print(*selfplay.report(counts), sep="\n")
    print(json.dumps({**vars(totals), "seconds": round(time.perf_counter() - began, 3)}), flush=True)
    if totals.finished < totals.games:
        fail(f"{totals.games - totals.finished} of {totals.games} games did not finish.")
