from importlib import import_module

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.refusal import Refused
from core.engine.selfplay import RandomAgent, play_out
from core.fof import events
from core.fof.charts.phases import PHASE_TITLES, phase_of, turn_order
from core.fof.charts.terms import MissionType, Side
from core.fof.charts.terrain import TERRAIN
from core.fof.charts.units import UNITS
from core.fof.files import mission_from
from core.fof.queries import why_not
from core.fof.referee import Referee
from core.fof.ruleset import FIELDS_OF_FIRE
from tests.contract import play_checked
from tests.core.fof.builder import Field, at, r, steps_in_play

SMALL = {"name": "small", "turns": 6, "map": {"columns": 3}, "us": {"platoons": 1}}
TANKS = [{"kind": "m4", "platoon": 4, "hq": True}, {"kind": "truck"}]
MISSIONS = {
    "offensive": SMALL | {"type": "offensive", "map": {"columns": 3, "staging": False, "face_down": True}},
    "defensive": SMALL | {"type": "defensive", "victory": {"breakthrough": 20}},
    "patrol": SMALL | {"type": "patrol"},
    "tanks": SMALL
    | {"type": "offensive", "us": {"platoons": 1, "attached": TANKS}, "enemy": {"tactic": "assault"}},
}


def steps_are_conserved(game):
    for side in Side:
        ledger = game.state.ledger[side]
        assert steps_in_play(game.state, side) == ledger.entered - ledger.left


@pytest.mark.parametrize("name", MISSIONS)
def test_a_random_mission_keeps_the_contract_and_its_steps(name):
    game = play_checked(FIELDS_OF_FIRE, mission_from(MISSIONS[name]), 3, steps_are_conserved)

    assert game.result.winner in ("us", "enemy")


@pytest.mark.parametrize(
    ("mission", "phases"),
    [
        ("defensive", "3.1 3.2 3.3 3.5 3.6 3.7 3.8"),
        ("offensive", "3.1 3.3 3.4 3.5 3.6 3.7 3.8"),
        ("patrol", "3.1 3.3 3.4 3.5 3.6 3.7 3.8"),
    ],
)
def test_the_order_of_phases(mission, phases):  # F-3.0 F-3.2 F-3.4 F-3.7
    order = turn_order(MissionType(mission))
    assert (
        " ".join(dict.fromkeys(map(phase_of, order))) == phases and set(phases.split()) < PHASE_TITLES.keys()
    )
    game, _ = Game.start(FIELDS_OF_FIRE, mission_from(MISSIONS[mission]), SeededChance(5))
    agents = dict.fromkeys(("co", "plt1"), RandomAgent(5))

    turns = [[]]
    for event in (event for _, happened in play_out(game, agents) for event in happened):
        if isinstance(event, events.TurnBegan):
            turns.append([])
        elif event.phase != "setup" and (turns[-1] or event.phase != "3.8"):
            turns[-1].append(order.index(event.phase))

    assert len(turns) > 2 and all(turn == sorted(turn) for turn in turns)


def test_no_public_event_names_an_enemy_that_was_never_spotted():  # F-GEN-5
    game, told = Game.start(FIELDS_OF_FIRE, mission_from(MISSIONS["offensive"]), SeededChance(4))
    for _, happened in play_out(game, dict.fromkeys(("co", "plt1"), RandomAgent(4))):
        told += happened

    def untagged(event):
        fields = astuple(event)
        named = [part for field in fields for part in (field if isinstance(field, tuple) else [field])]
        return any(isinstance(who, events.Who) and not who.tag for who in named)

    assert {event.audience for event in told if untagged(event)} == {()}


def test_every_card_drawn_is_told_with_what_was_read():  # F-LOG-1
    class Counting(SeededChance):
        drawn = 0

        def take(self, pile, purpose):
            card = super().take(pile, purpose)
            self.drawn += purpose != "terrain" and card != 51
            return card

    game, told = Game.start(FIELDS_OF_FIRE, mission_from(MISSIONS["defensive"]), Counting(2))
    for _, happened in play_out(game, dict.fromkeys(("co", "plt1"), RandomAgent(2))):
        told += happened

    cards = [drawn for event in told for drawn in event.cards]
    assert len(cards) == game.chance.drawn > 100 and all(str(drawn.label) for drawn in cards)


def test_terrain_and_units_take_their_rules_from_the_systems_not_the_sheet():  # F-TN-5
    rows = [*TERRAIN.values(), *UNITS.values()]

    assert {row.rule.split("-")[1] for row in rows} == {"TER", "MAP", "UNIT", "VEH", "COM", "EVT"}


def test_previews_give_cost_cards_and_chance():
    field = Field({"1.1": "woods"})
    leader, _ = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")

    options = field.impulse(leader).options()

    cover, move = options["/order 1/1 cover"], options["/order hq1 platoon_move 2.1"]
    assert (cover.path, cover.commits, cover.preview.cost, cover.preview.cards) == (
        ("1/1", "cover"),
        True,
        1,
        4,
    )
    assert cover.preview.chance == pytest.approx(1 - (38 * 37 * 36 * 35) / (50 * 49 * 48 * 47))
    assert (move.commits, move.preview.cost, move.preview.chance, options["/end"].commits) == (
        False,
        2,
        1,
        True,
    )


def test_why_not_explains_exactly_the_missing_actions():  # F-OPEN-23
    field = Field()
    field.us("squad", "1.1", exposed=True)
    offered = {option.path[1] for option in field.impulse().options().values() if option.path}

    missing = {kind: refusal.rule for kind, refusal in why_not(field.state, "1/1")}

    assert not offered & missing.keys()
    assert (missing["move"], missing["concentrate"], missing["supplement"]) == (
        "F-MOV-1",
        "F-WPN-1",
        "F-ACT-26",
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("order", "/order UNIT ACTION"),
        ("order 9/9 cover", "It has: 1/1"),
        ("order 1/1 dance", '"dance". 1/1 can: move'),
        ("zoom 1/1", "/order UNIT ACTION"),
        ("order 1/1 move 2.1", "/move 1/1 2.1"),
        ("order 1/1 cover 2.1", "takes no target"),
        ("order 1/1 detach", "fire_team, assault_team"),
        ("order 1/1 unpin", "does not apply"),
        ("order 1/1 exhort", "after a failed attempt"),
        ("order 1/1 spot 2.1", "no unspotted enemy"),
        ("move 1/1 2.1z", "no cover marker"),
        ("move 1/1 1.1", "no other area"),
        ("move 1/1 north", "not a card"),
        ("start_game", "/end"),
    ],
)
def test_a_mistyped_order_is_told_what_would_work(typed, words):  # F-OPEN-23
    field = Field()
    field.us("squad", "1.1")
    verb, *args = typed.split()

    assert words in str(FIELDS_OF_FIRE.explain(field.impulse().state, "co", Action(verb, tuple(args))))


def test_a_seat_that_is_not_asked_is_told_who_is():
    field = Field()
    field.us("squad", "1.1")

    assert "waiting for co" in str(FIELDS_OF_FIRE.explain(field.impulse().state, "plt1", Action("end")))


def test_adjusting_the_position():
    field = Field()
    leader, squad = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")
    field.enemy("leader", "4.2", spotted=False)
    game = field.impulse().game()

    for words in ("move 1/1 3.3", "steps 1/1 2", "PIN 1/1", "saved hq1 3"):
        assert game.adjust(words.split())[0].known_to(None)

    assert (squad.at, squad.steps, squad.pinned, leader.saved) == (at("3.3"), 2, True, 3)
    steps_are_conserved(game)
    for words in (
        "move 1/1 9.9",
        "steps 1/1 1",
        "steps hq1 2",
        "saved 1/1 1",
        "saved hq1 x",
        "pin e1",
        "win",
        "",
    ):
        with pytest.raises(Refused):
            game.adjust(words.split())


@pytest.mark.parametrize(
    "module",
    [
        "events",
        "view",
        "previews",
        "mission",
        "log",
        "charts.packages",
        "charts.agencies",
        "charts.terrain",
        "charts.units",
        "charts.action_deck",
        "charts.hierarchies",
    ],
)
def test_what_is_shared_or_leaves_the_rules_cannot_be_changed(module):
    defined = vars(import_module(f"core.fof.{module}")).values()
    kinds = [kind for kind in defined if isinstance(kind, type) and issubclass(kind, Struct)]

    changeable = {kind.__name__ for kind in kinds if not kind.__struct_config__.frozen}

    # A view gets a copy of the losses and of the tour, and the deck stays in the state.
    assert changeable <= {"Struct", "Losses", "Tour", "ActionDeck"} and len(kinds) > 1


def test_a_pick_among_more_than_twelve_draws_no_card():  # F-GEN-2
    field = Field()

    assert {field.call(Referee.roll, 13, events.Purpose.PLACE) for _ in range(100)} == set(range(1, 14))
    assert field.call(Referee.roll, 12, events.Purpose.PLACE, cards=[r(12, 12)]) == 12


def test_a_mission_that_is_over_takes_no_order():  # F-MIS-5
    field = Field()
    field.us("litter_team", "1.1"), field.run("3.8")

    assert "is over" in str(FIELDS_OF_FIRE.explain(field.state, "co", Action("end")))
    assert (FIELDS_OF_FIRE.turn(field.state), FIELDS_OF_FIRE.decisions(field.state)) == (2, ())
