"""How often the computer wins each mission of a campaign, with the company that it brings there.

python -m tests.endurance.fof_campaigns NAME CAMPAIGNS FIRST_SEED
"""

import sys
from collections import defaultdict
from statistics import fmean

from bot.bench.opponent import interval
from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import play_out
from core.fof.commander.agent import Commander
from core.fof.ruleset import FIELDS_OF_FIRE

RULES = FIELDS_OF_FIRE.campaigns


def play(campaign, seed):
    """The last progress, and the steps that the company brought to each mission."""
    progress, chance, brought = RULES.begin(campaign), SeededChance(seed), {}
    while not progress.winner:
        brought.setdefault(progress.tour.chapter.mission, progress.tour.company.strength)
        game, _ = Game.start(
            FIELDS_OF_FIRE, FIELDS_OF_FIRE.setup(RULES.scenario(campaign, progress), {}), chance
        )
        for _ in play_out(game, defaultdict(lambda: Commander(seed))):
            pass
        progress = RULES.after(campaign, progress, game.state, game.result, resigned=False)
    return progress, brought


def rate(outcomes):
    """With Wilson's 95% interval."""
    wins, n = sum(outcomes), len(outcomes)
    least, most = interval(wins, n)
    return f"{wins} of {n} | {wins / n:.0%} ({least:.0%} to {most:.0%})"


def main(name, campaigns, first_seed):
    campaign, played = RULES.builtin()[name], []
    for seed in range(int(first_seed), int(first_seed) + int(campaigns)):
        played.append(play(campaign, seed))
        print(
            seed, *("won" if won else "lost" for won in played[-1][0].outcomes), file=sys.stderr, flush=True
        )
    for index, stage in enumerate(campaign.stages):
        reached = [(progress, brought) for progress, brought in played if len(progress.outcomes) > index]
        steps = fmean(brought[index + 1] for _, brought in reached)
        outcomes = [each.outcomes[index] for each, _ in reached]
        print(f"| `{stage.mission.name}` | {rate(outcomes)} | {steps:.0f} |")
    print(f"| The whole campaign | {rate([progress.winner == 'us' for progress, _ in played])} | |")


if __name__ == "__main__":
    main(*sys.argv[1:])
