"""The agents in whole games, made afresh for every decision as in a chat."""

import random
from itertools import islice

import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import RandomAgent, play_out
from core.m44.actions import Ask
from core.m44.board import BoardSize
from core.m44.opponent import AGENTS, map_cache
from core.m44.opponent.agent import ADVISERS
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace, Setup
from core.m44.scenarios import builtin_scenarios
from core.m44.sides import ENEMY, side_of
from tests.core.m44.random_battles import random_setup


def start(name, seed=1):
    return Game.start(MEMOIR, Setup(builtin_scenarios()[name], Pace.STRICT), SeededChance(seed))[0]


def choose(game, level):
    decision = game.decisions[0]
    agent = AGENTS[level](f"{decision.seat} {game.turn}")
    return decision.seat, agent.choose(game.view(decision.seat), decision)


def test_every_kind_of_decision_has_an_adviser():
    assert set(ADVISERS) == set(Ask)


@pytest.mark.parametrize(
    ("level", "name"),
    [
        ("easy", "crossroads"),
        ("greedy", "amber-beach"),
        ("normal", "morning-train"),
        ("computer", "convoy"),
        ("expert", "iron-harvest"),
    ],
)
def test_each_level_finishes_a_scenario(level, name):
    game = start(name)
    while not game.result and game.turn < 150:
        game.act(*choose(game, level))

    assert game.result and game.result.winner


def test_the_computer_beats_random_play():
    game = start("crossroads")
    list(play_out(game, {"allies": RandomAgent(1), "axis": AGENTS["computer"](1)}))

    assert game.result.winner == "axis"


@pytest.mark.parametrize(
    ("seed", "size"),
    [
        *((seed, BoardSize.STANDARD) for seed in range(4)),
        (4, BoardSize.BREAKTHROUGH),
        (5, BoardSize.OVERLORD),
    ],
)
@pytest.mark.parametrize("level", ["computer", "expert"])
def test_it_has_a_legal_answer_and_a_reason_under_any_rules(level, seed, size):
    game, _ = Game.start(MEMOIR, random_setup(seed, size), SeededChance(seed))
    for _ in range(40):
        if game.result:
            break
        decision = game.decisions[0]
        agent, view = AGENTS[level](seed), game.view(decision.seat)
        action = agent.choose(view, decision)

        assert str(agent.reason(view, decision, action)).endswith(".")
        game.act(decision.seat, action)


@pytest.mark.parametrize("level", ["easy", "computer", "expert"])
def test_the_enemys_hidden_cards_change_nothing(level):
    game, shuffler, changed = start("three-bridges"), random.Random(1), 0
    for _ in range(40):
        seat, action = choose(game, level)
        twin = game.state.copy()
        enemy = twin.armies[ENEMY[side_of(seat)]]
        pile, before = [*enemy.hand, *twin.deck], enemy.hand
        shuffler.shuffle(pile)
        enemy.hand, twin.deck = pile[: len(before)], pile[len(before) :]
        changed += sorted(enemy.hand) != sorted(before)

        assert choose(Game(MEMOIR, twin, SeededChance(2)), level) == (seat, action)
        game.act(seat, action)
    assert changed > 30


def test_neither_an_agents_past_nor_its_caches_change_its_choices():
    lasting = {seat: AGENTS["normal"](7) for seat in ("allies", "axis")}
    actions = [action for action, _ in islice(play_out(start("maquis"), lasting), 15)]

    game = start("maquis")
    for action in actions:
        map_cache._pages.cache_clear()
        decision = game.decisions[0]

        assert AGENTS["normal"](7).choose(game.view(decision.seat), decision) == action
        game.act(decision.seat, action)
