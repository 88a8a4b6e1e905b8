"""Practice games and fitting, in the smallest doses."""

from itertools import islice, product

import msgspec
import numpy as np
import pytest

from bot.training import compiled, practice, practice_battles, practice_menu
from bot.training.__main__ import train
from bot.training.arenas import arena_of, start_of
from bot.training.fitting import Fit
from bot.training.practice_menu import list_orders
from bot.training.records import MENU, NETWORK, SAMPLE
from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import play_out
from core.m44.actions import Ask
from core.m44.cards import Card
from core.m44.dice import FACES, Die
from core.m44.opponent import AGENTS
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.expert import sketching
from core.m44.opponent.expert.network import Network, Weights, shipped
from core.m44.opponent.expert.planner import ExpertPlanner
from core.m44.opponent.expert.search import BLOCKED, DRIVEN, LOSSES
from core.m44.opponent.expert.value import CARD_COUNT, CARD_NUMBERS, hold, take_turn
from core.m44.opponent.styles import GREEDY
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace, Setup
from core.m44.scenarios.generated import generated_scenario
from core.m44.sides import SIDES, Side
from core.m44.state import Command
from core.m44.turn.card_orders import grant
from core.m44.turn.play import plan


def record(array):
    return array.view(np.recarray)[0]


def sketch_of(state, network):
    units = sorted(state.units.values(), key=lambda unit: unit.id)
    position = sketching.sketch(state, units, network)
    take_turn(position, sketching.side_number(state, state.active))
    return position, units


def mid_battle(seed):
    game, _ = Game.start(MEMOIR, Setup(generated_scenario(seed), Pace.STRICT), SeededChance(seed))
    for _ in islice(play_out(game, {side: AGENTS["greedy"](seed) for side in SIDES}), 200):
        if game.turn > 6 and game.decisions[0].kind == Ask.CARD:
            return game.state
    raise AssertionError("The battle ended too soon.")


def trained_a_little():
    fit = Fit(1)
    for name, weights in fit.steady.items():
        weights += fit.chance.normal(size=weights.shape) * 0.1 * ("from" in name)
    fit.middle[1:], fit.spread[1:] = 1, 3
    return fit


def sample_of(state, network):
    position, _ = sketch_of(state, network)
    hold(position, [n % 7 == 0 for n in range(CARD_COUNT)])
    samples = np.zeros(1, SAMPLE)
    practice._note(position, record(np.zeros(1, [("luck", float)])), record(samples))
    return samples


def test_generated_scenarios_follow_from_their_seed_and_vary():
    scenarios = [generated_scenario(seed) for seed in range(20)]

    assert generated_scenario(3) == scenarios[3]
    assert len({each.map for each in scenarios}) == 20
    assert {each.bottom for each in scenarios} == set(Side) and any(each.objectives for each in scenarios)


@pytest.mark.parametrize("seed", [1, 2])
def test_practice_offers_the_referee_s_moves_and_nearly_its_shots(seed, monkeypatch):
    monkeypatch.setattr(practice_menu, "RULES", practice_menu.RULES.view(np.recarray))
    state = mid_battle(seed)
    (position, units), hexes = sketch_of(state, shipped()), state.board.hexes
    menu, battle = record(np.zeros(1, MENU)), record(arena_of(state).battle)
    planner = ExpertPlanner(Evaluation(state, state.active, GREEDY, ""))
    moves, shots = (set(), set()), (set(), set())
    for card in (Card.DIRECT_FROM_HQ, Card.MOVE_OUT, Card.FIREFIGHT):
        play = plan(state, state.active, card)
        granted = grant(state, play)
        for own in planner.choices(Command(play.seat, (play,), granted.effect, granted.quotas)).values():
            moves[0].update((each.unit.id, each.at) for each in own)
            shots[0].update((card, c.unit.id, c.at, s.target, s.dice) for c in own for s in c.shots)
        list_orders(position, menu, battle, CARD_NUMBERS[card], 0)
        for n in range(menu.options):
            move = units[menu.unit[n]].id, hexes[menu.to[n]]
            moves[1].add(move)
            for shot in range(menu.first_shot[n], menu.first_shot[n + 1]):
                shots[1].add((card, *move, units[menu.target[shot]].at, menu.dice[shot]))

    assert moves[0] == moves[1]
    # It does not know that two units can block a line between them (M-LOS-3), for one.
    assert len(shots[0] & shots[1]) > 0.85 * len(shots[0] | shots[1]) > 10


@pytest.mark.parametrize("blocked", [0, 1])
def test_luck_is_zero_over_all_the_ways_that_dice_can_fall(blocked):  # M-BAT-7, M-BAT-8
    losses = [0.0, 0.2, 0.5, *[1.4] * (LOSSES - 3)]
    losses[DRIVEN], losses[BLOCKED] = 0.1, blocked
    rolls = list(product(FACES, repeat=4))

    worths = [
        practice_battles._worth(
            losses, 3, roll.count(Die.ARMOR) + roll.count(Die.GRENADE), roll.count(Die.FLAG)
        )
        for roll in rolls
    ]

    assert practice_battles._mean_worth(losses, 3, 4, 2 / 6) == pytest.approx(sum(worths) / len(rolls))


def test_the_network_that_plays_is_the_one_that_was_fitted():
    fit = trained_a_little()
    sample = sample_of(mid_battle(1), Network(fit.learnt(np.zeros(1, SAMPLE))))

    (guess,), _ = fit.forward(fit.steady, sample)

    assert abs(guess) > 0.1 and sample["value"][0] == pytest.approx(sample["lead"][0] + guess, abs=0.02)


@pytest.mark.parametrize("name", NETWORK.names)
def test_the_gradient_is_the_slope_of_the_network(name):
    fit, sample = trained_a_little(), sample_of(start_of(generated_scenario(1)), shipped())
    slopes = fit.forward(fit.steady, sample)[1](np.ones(1, np.float32))[name]
    step = 0.002 * slopes / np.sum(slopes**2)

    up, down = (fit.forward(fit.steady | {name: fit.steady[name] + way * step}, sample)[0] for way in (1, -1))

    assert up - down == pytest.approx(0.004, rel=0.05)


def test_a_win_that_was_all_luck_teaches_nothing():
    """The two sides take turns, and the first one rolls its way from an even game to a win."""
    samples = np.zeros(5, SAMPLE)
    samples["left"], samples["lead"], samples["luck"] = [4, 3, 2, 1, 0], [0, 0, 1, -1, 0], [0, 0, 1, 0, 2]
    samples["value"][-1] = 3
    unearned, earned = samples.copy(), samples.copy()
    earned["luck"] = 0

    for each in (unearned, earned):
        Fit(1).set_goals(each)

    assert list(unearned["goal"][:-1]) == [0] * 4
    assert list(np.sign(earned["goal"][:-1])) == [1, -1, 1, -1]


def test_the_command_gives_the_same_weights_on_any_number_of_cores(tmp_path):
    """Compiling takes half a minute, so this also checks the compiled network against the fitted one."""
    files = [tmp_path / name for name in ("one", "two", "other")]
    for file, seed, jobs in zip(files, (1, 1, 2), (1, 2, 1), strict=True):
        train(file, seed=seed, rounds=3, maps=2, jobs=jobs)
    fit = trained_a_little()
    samples = compiled.play(arena_of(start_of(generated_scenario(1))), fit.for_play(), range(3))
    undecided = samples[samples["left"] > 0]

    assert files[0].read_bytes() == files[1].read_bytes() != files[2].read_bytes()
    assert any(msgspec.json.decode(files[0].read_bytes(), type=Weights).from_top)
    assert len(undecided) > 10 and len(samples) - len(undecided) == 3
    assert undecided["value"] == pytest.approx(
        undecided["lead"] + fit.forward(fit.steady, undecided)[0], abs=0.001
    )
