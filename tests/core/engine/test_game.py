"""When a game stops to ask, and when its steps can no longer be undone."""

import pytest

from core.engine.chance import SeededChance
from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.game import Game
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Result, Ruleset
from core.engine.selfplay import RandomAgent, play_out


class Shown(Event, frozen=True):
    reveals = True


class Script(Ruleset):
    """The set-up is the list of its questions, each the verbs that answer it."""

    def seats(self, setup):
        return []

    def start(self, setup, chance):
        return list(setup), []

    def decisions(self, state):
        return [
            Decision("north", "ask", [Option(Action(verb), commits=verb == "end") for verb in verbs.split()])
            for verbs in state[:1]
        ]

    def apply(self, state, seat, action, chance):
        del state[0]
        if action.verb == "roll":
            chance.pick("123456", "die")
        return [Shown() if action.verb == "show" else Event()]

    def explain(self, state, seat, action):
        return Refused(phrase("No."))

    def view(self, state, seat, *, aloud=False):
        return aloud

    def turn(self, state):
        return 1

    def result(self, state):
        return None if state else Result(None)


def started(*questions):
    return Game.start(Script(), questions, SeededChance(1))[0]


@pytest.mark.parametrize(("verb", "final"), [("walk", False), ("roll", True), ("show", True), ("end", True)])
def test_chance_a_shown_secret_or_a_marked_option_ends_free_undo(verb, final):
    game = started("walk roll show end", "walk run", "walk run")
    assert not game.committed
    game.act("north", Action(verb))
    assert game.committed == final
    game.act("north", Action("walk"))
    assert game.committed == final


def test_a_lone_answer_is_given_unasked_unless_it_is_final():
    game = started("walk run", "hop", "skip", "end")
    assert len(game.act("north", Action("run"))) == 3
    assert (game.unasked, game.state) == ([Action("hop"), Action("skip")], ["end"])


def test_a_view_is_private_unless_asked_for_aloud():
    game = started("end")
    assert (game.view("north"), game.view("north", aloud=True)) == (False, True)


def test_a_game_need_not_allow_adjustments_or_standing_orders():
    game = started("end")
    assert game.rules.standing_orders(game.state, "north") == ()
    with pytest.raises(Refused, match="cannot be adjusted"):
        game.adjust(["anything"])


@pytest.mark.parametrize(("limit", "played"), [(2, 2), (9, 3)])
def test_agents_play_to_the_end_or_the_limit(limit, played):
    assert len(list(play_out(started("end", "end", "end"), {"north": RandomAgent(1)}, limit))) == played
