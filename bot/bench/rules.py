"""How fast the rules are, with no storage and no pictures."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice

from bot.bench.figures import Figure, Yardstick, percentile_95, seconds
from bot.games.registry import PRESENTERS
from bot.service import Service
from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import RandomAgent, play_out
from core.fof.files import builtin_missions
from core.fof.ruleset import FIELDS_OF_FIRE
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace, Setup
from core.m44.scenarios import whole_battles


def against_chess(service: Service, scale: float) -> Iterator[Figure]:
    try:
        import chess
    except ImportError:
        return
    turn_seconds = move_seconds = 0.0
    turns = moves = 0
    for seed, scenario in enumerate(islice(cycle(whole_battles().values()), max(1, round(60 * scale)))):
        game, _ = Game.start(MEMOIR, Setup(scenario, Pace.STRICT), SeededChance(seed))
        agents = {seat.name: RandomAgent(seed) for seat in MEMOIR.seats(Setup(scenario))}
        began = time.process_time()
        for _ in play_out(game, agents):
            pass
        turn_seconds += time.process_time() - began
        turns += game.turn
        board, choose, began = chess.Board(), random.Random(seed).choice, time.process_time()
        while board.ply() < 300 and (legal := list(board.legal_moves)):
            board.push(choose(legal))
        move_seconds += time.process_time() - began
        moves += board.ply()
    ratio = (turn_seconds / turns) / (move_seconds / moves)
    yield Figure("Memoir '44: one turn of random play, all options listed", ratio, "python-chess moves", 8)


def automatic_phases(service: Service, scale: float) -> Iterator[Figure]:
    """The action that ends a turn runs the enemy, contacts, combat and clean-up, and opens the next."""
    presenter, yardstick = PRESENTERS["fof"], Yardstick()
    missions = list(builtin_missions().values())
    most_seats = max(len(FIELDS_OF_FIRE.seats(mission)) for mission in missions)
    companies = [mission for mission in missions if len(FIELDS_OF_FIRE.seats(mission)) == most_seats]
    spent: dict[tuple[int, int], float] = defaultdict(float)
    for seed, mission in enumerate(islice(cycle(companies), max(1, round(8 * scale)))):
        game, _ = Game.start(FIELDS_OF_FIRE, mission, SeededChance(seed))
        commander = presenter.rules.agents()["computer"](seed)
        while not game.result:
            decision, turn = game.decisions[0], game.turn
            action = commander.choose(game.view(decision.seat), decision)
            taken = seconds(lambda: game.act(decision.seat, action))  # noqa: B023 - called at once
            if action.verb in ("end", "pass") or game.turn != turn:
                spent[seed, turn] += taken
                yardstick.sample()
    per_turn = [each / yardstick.seconds for each in spent.values()]
    yield Figure(
        "Fields of Fire: a company turn's automatic phases, median",
        statistics.median(per_turn),
        "encodes",
        10,
    )
    yield Figure("Fields of Fire: the same, 95th percentile", percentile_95(per_turn), "encodes")
