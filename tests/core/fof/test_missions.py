"""The missions that come with Fieldpost. Their win rates take too long for a test: see docs/missions.md."""

import re
from pathlib import Path

import pytest
from msgspec import inspect

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.reading import DERIVED
from core.engine.selfplay import Agent, RandomAgent, play_out
from core.fof.charts.packages import package_title
from core.fof.charts.terms import Side
from core.fof.commander.agent import Commander
from core.fof.events import PackagePlaced
from core.fof.files import builtin_missions, read_mission
from core.fof.mission import Mission
from core.fof.ruleset import FIELDS_OF_FIRE
from tests.core.fof.builder import steps_in_play

MISSIONS = builtin_missions()
DOCS = Path(__file__).parents[3] / "docs"


class NoOrders(Agent):
    looks = False

    def choose(self, view, decision):
        idle = (option for option in decision.options if option.action.verb in ("start_game", "end", "pass"))
        return next(idle, decision.options[0]).action


def begin(mission, agent, seed):
    game, _ = Game.start(FIELDS_OF_FIRE, mission, SeededChance(seed))
    return game, play_out(game, {seat.name: agent(seed) for seat in FIELDS_OF_FIRE.seats(mission)})


def winner(mission, agent, seed):
    game, steps = begin(mission, agent, seed)
    for _ in steps:
        for side in Side:
            ledger = game.state.ledger[side]
            assert steps_in_play(game.state, side) == ledger.entered - ledger.left
    return game.result.winner


@pytest.mark.parametrize("name", MISSIONS)
def test_every_text_is_in_english_and_italian_and_fits_a_phone(name):
    mission = MISSIONS[name]

    for text in (mission.title, mission.briefing, *(tip.text for tip in mission.tips)):
        assert list(text) == ["en", "it"] and text["en"] != text["it"]
        assert max(map(len, text.values())) <= 300
    assert not any(package_title(package).facts for package in mission.enemy.packages)


@pytest.mark.parametrize("name", MISSIONS)
def test_random_play_ends_each_mission_and_keeps_its_steps(name):
    assert winner(MISSIONS[name], RandomAgent, 0) in Side.__members__.values()


@pytest.mark.parametrize("name", ["first-steps", "no-moon"])
def test_the_computer_can_win(name):
    assert any(winner(MISSIONS[name], Commander, seed) == "us" for seed in range(8))


def test_a_defence_with_no_orders_can_be_lost():
    assert any(winner(MISSIONS["hold-the-line"], NoOrders, seed) == "enemy" for seed in range(4))


def test_the_first_mission_teaches_at_every_impulse_of_its_first_turns():
    game, steps = begin(MISSIONS["first-steps"], Commander, 1)
    assert game.view(None).tips

    met_the_enemy = None
    for _, events in steps:
        view = game.view(None)
        if any(isinstance(event, PackagePlaced) for event in events):
            met_the_enemy = met_the_enemy or view.turn
        if view.question == "orders" and view.turn <= 4:
            assert len(view.tips) == 1, (view.turn, view.phase)

    assert met_the_enemy == 2


def test_the_manual_lists_every_mission_and_its_examples_can_be_played():
    page = (DOCS / "missions.md").read_text(encoding="utf-8")
    examples = [read_mission(text.encode()) for text in re.findall(r"```toml\n(.*?)```", page, re.DOTALL)]

    assert all(f"`{name}`" in page for name in MISSIONS)
    assert [example.type for example in examples] == ["offensive", "defensive", "patrol"]
    assert all(winner(example, NoOrders, 0) for example in examples)


def keys(kind):
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            if getattr(field.type, "extra", None) != DERIVED.extra:
                yield field.name
                yield from keys(field.type)
    elif isinstance(kind, inspect.Metadata):
        yield from keys(kind.type)
    elif isinstance(kind, inspect.VarTupleType):
        yield from keys(kind.item_type)
    elif isinstance(kind, inspect.DictType):
        yield from keys(kind.value_type)


def test_the_reference_names_every_key():
    page = (DOCS / "rules/fields-of-fire-missions.md").read_text(encoding="utf-8")
    named = {word for span in re.findall(r"`([\w.]+)`", page) for word in span.split(".")}

    assert set(keys(inspect.type_info(Mission))) <= named
