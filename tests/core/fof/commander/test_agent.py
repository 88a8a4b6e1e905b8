import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import RandomAgent
from core.fof.commander.agent import Commander
from core.fof.commander.choices import CHOICES
from core.fof.files import builtin_missions, mission_from
from core.fof.previews import Question
from core.fof.ruleset import FIELDS_OF_FIRE
from tests.core.fof.builder import Field

SMALL = {"name": "small", "turns": 5, "map": {"columns": 3}}
ONE_PLATOON = {"platoons": 1, "units": [{"kind": "co_hq"}]}


def decisions(mission, seed, computer_seats):
    """Each answer of the computer, which is made afresh for it. The other seats play at random."""
    game, _ = Game.start(FIELDS_OF_FIRE, mission, SeededChance(seed))
    others = RandomAgent(seed)
    while not game.result:
        decision = game.decisions[-1]
        if decision.seat in computer_seats:
            view = game.view(decision.seat)
            action = Commander(seed).choose(view, decision)
            yield view, decision, action
        else:
            action = others.choose(None, decision)
        game.act(decision.seat, action)


@pytest.mark.parametrize("mission_type", ["offensive", "defensive", "patrol"])
def test_it_plays_to_the_end_with_a_reason_for_each_choice_and_no_memory(mission_type):
    mission = mission_from(SMALL | {"type": mission_type, "us": ONE_PLATOON})
    veteran, verbs = Commander("another seed"), set()

    for view, decision, action in decisions(mission, 1, ("co", "plt1")):
        assert veteran.choose(view, decision) == action
        assert veteran.reason(view, decision, action)
        verbs.add(action.verb)

    assert {"start_game", "order", "end"} <= verbs


def test_it_leads_one_platoon_beside_other_players():
    mission = mission_from(SMALL | {"type": "offensive", "us": ONE_PLATOON | {"platoons": 2}})

    moved = {action.args[0] for _, _, action in decisions(mission, 2, ["plt2"]) if action.verb == "move"}

    assert moved & {"1/2", "2/2", "3/2"} and not moved & {"1/1", "2/1", "3/1", "hq1", "co"}


def test_it_has_a_reason_for_any_option_and_none_for_an_illegal_one():
    mission = builtin_missions()["first-steps"]
    (view, set_up, start), (view_later, orders, _) = list(decisions(mission, 0, ["co"]))[:2]

    assert all(Commander(0).reason(view, set_up, option.action) for option in set_up.options)
    assert all(Commander(0).reason(view_later, orders, option.action) for option in orders.options)
    assert Commander(0).reason(view_later, orders, start) is None


def test_every_question_has_an_answer():
    by_orders = {"orders", "exhort", "vehicles", "drive_on", "reaction_shot", "quick_shot"}

    assert set(Question) == by_orders | {"ending"} | CHOICES.keys()


def test_its_choice_does_not_depend_on_what_an_unspotted_enemy_is():  # F-GEN-5
    def choice(kind, cover):
        field = Field()
        field.us("squad", "1.2")
        field.enemy(kind, "3.2", spotted=False, cover=cover)
        field.impulse(None, 2)
        return Commander(0).choose(field.view(), field.game().decisions[0])

    assert choice("enemy_light_mg", None) == choice("enemy_mg_squad", "trench")
