"""Self-play and fitting, in the smallest doses."""

import random
from collections import Counter
from functools import partial

import msgspec
import pytest

from bot.training import duels, fitting
from bot.training.__main__ import train
from bot.training.duels import LUCKS, Duel, Position, SharedChance, duel
from bot.training.fitting import START, Fit, Trial
from bot.training.quick_player import QuickPlayer
from bot.training.spreads import BOUNDS, GROUPS, SPREADS
from core.engine.selfplay import RandomAgent
from core.m44.dice import FACES, Die
from core.m44.events import Assault, Battled, Troops
from core.m44.files import read_scenario
from core.m44.opponent.chances import Assets
from core.m44.opponent.learnt import EXPERT, LEARNT, Learnt
from core.m44.scenarios.generated import generated_scenario
from core.m44.sides import Side
from core.m44.unit_kinds import UnitType
from tests.rigs.games import SKIRMISH

SMALL = read_scenario(SKIRMISH).scenario


def test_the_shipped_weights_are_those_that_training_fits():
    assert list(LEARNT.style) == list(SPREADS) and tuple(LEARNT.chances) == Assets._fields
    assert {name: EXPERT.weight(name) for name in SPREADS} == LEARNT.style


def test_generated_scenarios_follow_from_their_seed_and_vary():
    scenarios = [generated_scenario(seed) for seed in range(20)]

    assert generated_scenario(3) == scenarios[3]
    assert len({each.map for each in scenarios}) == 20
    assert {each.bottom for each in scenarios} == set(Side) and any(each.objectives for each in scenarios)


def test_shared_chance_is_fair_and_a_card_less_in_the_deck_seldom_changes_a_draw():
    chance = SharedChance("fair")
    faces = Counter(chance.pick(FACES, "die") for _ in range(3000))
    same = [
        SharedChance(str(n)).pick(range(20), "") == SharedChance(str(n)).pick(range(19), "")
        for n in range(200)
    ]

    # Two of the six faces show infantry (M-BAT-8). The margins are four standard deviations.
    assert faces[Die.INFANTRY] == pytest.approx(1000, abs=104) and faces[Die.STAR] == pytest.approx(
        500, abs=82
    )
    assert sum(same) == pytest.approx(190, abs=13)


def test_luck_is_zero_over_all_the_ways_that_dice_can_fall():
    target, hits_on = Troops(Side.AXIS, UnitType.INFANTRY, "A1", 2), (Die.INFANTRY, Die.GRENADE)
    rolls = [
        Battled(
            Assault.BATTLE, None, target, (), two, sum(map(two.count, hits_on)), two.count(Die.FLAG), hits_on
        )
        for two in [(a, b) for a in FACES for b in FACES]
    ]
    surprises = [duels._surprises(roll) for roll in rolls]

    assert [sum(each) for each in zip(*surprises, strict=True)] == pytest.approx([0] * 4)
    assert max(surprises)[2] == pytest.approx(3 / 4)  # both dice hit one time in four


def test_a_duel_cancels_the_scenario_and_shows_the_better_player():
    expert = partial(QuickPlayer, EXPERT)
    even, uneven = duel(SMALL, expert, expert, "1"), duel(SMALL, RandomAgent, expert, "1")

    assert (even.margin, even.luck) == (0, [0] * LUCKS) and even.positions
    assert uneven.margin < 0


def test_fitting_finds_the_weight_that_wins_and_the_asset_that_predicts_through_the_luck():
    chance, fit, names = random.Random(1), Fit(1), list(SPREADS)
    for _ in range(20):
        played = []
        for _ in range(24):
            signs, luck = [chance.choice((-1, 1)) for _ in names], [chance.gauss(0, 9) for _ in range(LUCKS)]
            assets = [chance.gauss(0, 1) for _ in Assets._fields]
            margin = 0.3 * (signs[names.index("cover")] - signs[names.index("drive")]) + luck[0]
            played.append(Trial(signs, Duel(margin, luck, 0, [Position(assets, assets[2] > 0)])))
        fit.learn(played)
    learnt = fit.learnt()
    moved = {name: (learnt.style[name] - START[name]) / SPREADS[name] for name in names}

    assert moved.pop("cover") > 0.8 and moved.pop("drive") < -0.8 and max(map(abs, moved.values())) < 0.5
    assert max(learnt.chances, key=learnt.chances.get) == "army"
    assert all(least <= learnt.style[name] <= most for name, (least, most) in BOUNDS.items())


def test_the_second_stage_keeps_a_groups_change_as_far_as_it_wins():
    chance, fit = random.Random(1), Fit(1)
    fit.weights = {name: START[name] + SPREADS[name] for name in START}
    fit.refine()
    for _ in range(5):
        lots = [[chance.choice((-1, 1)) for _ in GROUPS] for _ in range(24)]
        fit.learn(Trial(signs, Duel(0.4 * (signs[0] - signs[1]), [0] * LUCKS, 0, [])) for signs in lots)
    kept = [[(fit.weights[name] - START[name]) / SPREADS[name] for name in group] for group in GROUPS]

    assert sorted(name for group in GROUPS for name in group) == sorted(SPREADS)
    assert min(kept[0]) > 0.8 and max(kept[1]) < 0.2 and all(0.3 < each < 0.7 for each in kept[2])


def test_the_command_writes_what_its_seed_gives_in_any_process(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "SCENARIOS_A_ROUND", 1)
    monkeypatch.setattr(fitting, "_scenario", lambda *_: SMALL)
    monkeypatch.setattr(fitting, "DUELS_A_SCENARIO", 1)
    train(tmp_path / "learnt.json", seed=2, rounds=1, jobs=1)
    fit = Fit(2)
    fit.learn(trial for job in fit.jobs() for trial in job())

    assert msgspec.json.decode((tmp_path / "learnt.json").read_bytes(), type=Learnt) == fit.learnt()
    assert fit.trials[0].duel.turns
