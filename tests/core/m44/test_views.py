"""What a view tells beside the board: the orders, what is being asked, and what cannot be undone."""

from itertools import product
from typing import get_args

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.refusal import Refused
from core.m44 import queries
from core.m44.dice import FACES
from core.m44.events import AnyEvent, CardPlayed, FiguresLost
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Minefield, Pace
from core.m44.special_rules import Demolition, Paradrop, Post, Reinforcement
from core.m44.units import Recruit
from tests.core.m44.builder import ALLIES, AXIS, ROAD, at, battle, hexes

STRICT = {"pace": Pace.STRICT, "standing": {}}


@pytest.mark.parametrize(
    ("allies", "axis", "commands", "position", "focus"),
    [
        ("F5", "G5", "/battle F5 G5", STRICT, "F5 G5"),
        ("F5", "G5", "/battle F5 G5", {"dice": "FAA"}, "G5"),
        ("F5", "G5 1", "/battle F5 G5", {"dice": "GAA"}, "F5 G5"),
        ("F5 armor", "G5 1, H5", "/battle F5 G5, /advance", {"dice": "GAA"}, "G5"),
        ("F5", "G5 1 leader, G7, G3", "/battle F5 G5, /pass", {"dice": "GAA AA", **STRICT}, "G5"),
        ("F5", "G5, H5", "/choose H5", {"card": "air-power"}, "H5"),
        ("F5 1/4, G5 1/4", "", "/order G5", {"card": "medics-and-mechanics", "marines": True}, "G5"),
        ("F5", "", "/choose C3", {"smoke_screen": ALLIES, "play": False}, "C3"),
        ("F5", "", "", {"paradrops": (Paradrop(ALLIES, 1, at("C3")),), "play": False}, "C3"),
        ("F5", "", "", {}, ""),
    ],
)
def test_the_hexes_that_a_question_is_about(allies, axis, commands, position, focus):
    table = battle(allies, axis, **position).do(*filter(None, commands.split(", ")))
    assert table.view(table.waiting[0]).focus == hexes(focus)


def test_a_declared_assault_is_public_while_the_ambush_window_is_open():  # M-CARD-21
    table = battle("F5", "G5", dice="AAA", **STRICT).do("/battle F5 G5")
    assert queries.declared_assault(table.view()) == (table.unit("F5"), table.unit("G5"))
    assert queries.declared_assault(table.do("/pass").view()) is None


@pytest.mark.parametrize(
    ("axis", "commands", "position", "answers"),
    [
        ("G5", "", {}, "/battle F5 G5"),
        ("G5", "/battle F5 G5", {"enemy_hand": ["ambush"]}, "/play ambush, /pass"),
        ("G5", "/battle F5 G5", {"dice": "FAA"}, "/retreat F6, /retreat G6"),
        (
            "G5 1 british",
            "/battle F5 G5, /pass",
            {"dice": "AAA", "british": True, **STRICT},
            "/choose roll, /pass",
        ),
        (
            "G5 1 leader, G7, G3",
            "/battle F5 G5, /pass",
            {"dice": "GAA AA", **STRICT},
            "/choose G7, /choose G3",
        ),
    ],
)
def test_a_roll_or_the_enemys_answer_cannot_be_undone(axis, commands, position, answers):
    table = battle("F5", axis, **position).do(*filter(None, commands.split(", ")))
    assert all(table.option(answer).commits for answer in answers.split(", "))


def test_what_the_ordered_units_have_done():
    table = battle("A5, F5, C1 truck, D1 3/4", "G5", dice="AAA").do("/move A5 B5", "/order F5", "/order C1")
    assert not any(order.acted for order in table.view("allies").orders)
    table.do("/battle F5 G5", "/resupply C1 D1 1")
    done = {table.board.names[order.at]: (order.moved, order.acted) for order in table.view().orders}
    assert done == {"B5": (True, False), "F5": (False, True), "D1": (False, False)}


def test_a_loss_says_whether_the_unit_is_gone():  # M-BAT-9
    table = battle("F5, H5", "G5", dice="IAA III").do("/battle F5 G5", "/battle H5 G5")
    assert [loss.eliminated for loss in table.seen(FiguresLost)] == [False, True]


@pytest.mark.parametrize("seat", ["allies", "axis", None])
def test_an_imagined_position_has_every_card_once_and_the_seats_own_hand(seat):  # M-SET-3
    table = battle("F5", "G5", cards=(4, 5), commissar=AXIS, enemy_hand=["ambush"], play=False)
    table.do("/choose assault-left")
    state = queries.imagine(table.view(seat), SeededChance(1))
    allies, axis = state.armies[ALLIES], state.armies[AXIS]

    assert sorted([*allies.hand, *axis.hand, *state.deck]) == state.scenario.deck()
    assert (len(allies.hand), len(axis.hand), len(allies.chip), len(axis.chip)) == (4, 5, 0, 1)
    assert (allies.hand == table.hand(), axis.hand == table.hand(AXIS)) == (seat == "allies", seat == "axis")
    assert axis.chip[0] in axis.hand


def test_a_saved_train_is_still_one_unit():  # T-TRN-1
    table = battle("E5 supply-train car=D5, A1", rails=ROAD).do("/order E5", "/order A1")
    options = table.options()
    saved = msgspec.json.decode(msgspec.json.encode(table.state), type=MEMOIR.state_type)
    table.game = Game(MEMOIR, saved, SeededChance(1))

    assert table.options() == options
    assert len(saved.forces(ALLIES)) == 3 and len(table.view().units) == 4


@pytest.mark.parametrize(
    ("target", "ground", "kills"),
    [
        ("G5 2", {}, lambda hits, flags: hits >= 2),
        ("G9 2", {}, lambda hits, flags: hits + flags >= 2),  # M-RET-4
        ("G9 2", {"cemetery": "G9"}, lambda hits, flags: hits + max(0, flags - 1) >= 2),  # M-RET-6
    ],
)
def test_the_odds_are_those_of_all_216_rolls(target, ground, kills):  # M-BAT-7, M-BAT-8
    origin = f"F{target[1]}"
    odds = queries.odds(battle(origin, target, **ground).view(), at(origin), at(target[:2]))
    rolls = [(r.count("infantry") + r.count("grenade"), r.count("flag")) for r in product(FACES, repeat=3)]

    assert odds.elimination == pytest.approx(sum(kills(*roll) for roll in rolls) / 216)
    assert (odds.hit, odds.flag) == pytest.approx((1 - 27 / 216, 1 - 125 / 216))


def test_the_odds_against_a_cornered_tiger():  # X-UNI-15
    odds = queries.odds(battle("E9", "G9 tiger").view(), at("E9"), at("G9"))
    # Armor, grenade and flag each count, and one in six of them then destroys it.
    assert (odds.elimination, odds.hit) == pytest.approx((1 - (1 - 3 / 6 / 6) ** 2, 1 - (4 / 6) ** 2))


def test_the_odds_of_an_overrun_are_that_units_alone():  # M-TG-5, M-BAT-1
    table = battle("F5 armor, H6, H4", "G5 1, H5", dice="AAA AAA GGG")
    table.do("/battle H6 H5", "/battle H4 H5", "/battle F5 G5", "/advance")
    assert [queries.odds(table.view(), at(name), at("H5")).dice for name in ("G5", "H6", "H4")] == [3, 0, 0]


def test_a_unit_reaches_nothing_once_its_move_is_over():  # M-MOV-1, M-TRN-3, M-CARD-16
    def reaches(table, name):
        return bool(queries.reach(table.view("allies"), at(name)))

    table = battle("A1, C1, F5", "G5", dice="AAA").do("/move A1 B1")
    assert (reaches(table, "B1"), reaches(table, "C1")) == (False, True)
    assert not reaches(table.do("/battle F5 G5"), "C1")
    assert reaches(battle("A1", card="behind-enemy-lines").do("/move A1 B1"), "B1")


@pytest.mark.parametrize(
    ("card", "commands", "section"),
    [("infantry-assault", ["/choose center"], "center"), ("probe-left", [], None), ("move-out", [], None)],
)
def test_a_shown_card_tells_the_section_that_its_player_named(card, commands, section):  # M-CARD-11
    [played] = battle("A1, G1", card=card).do(*commands, "/end").seen(CardPlayed)
    assert (played.card, played.section) == (card, section)


def test_onlookers_know_what_a_public_question_is_about():
    assert battle("F5", "G5", dice="FAA").do("/battle F5 G5").view().focus == hexes("G5")
    assert battle("F5", "G5, H5", card="air-power").do("/choose H5").view().focus == ()


TENT = {"headquarters": (Post(AXIS, at("G5")), Post(ALLIES, at("F4")))}
ARRIVAL = {"reinforcements": (Reinforcement(ALLIES, (Recruit(),), hexes=hexes("G5 H5")),), "play": False}


@pytest.mark.parametrize(
    ("axis", "commands", "position", "option", "commits"),
    [
        ("G5 1", "/battle F5 G5", {}, "/advance", False),
        ("G5 1", "/battle F5 G5", {"minefields": (Minefield(at("G5"), AXIS),)}, "/advance", True),
        ("G5 1", "/battle F5 G5", TENT, "/advance", True),
        ("E5 1", "/battle F5 E5", TENT, "/advance", False),
        ("", "", TENT, "/move F5 F4", False),
        ("", "", ARRIVAL | TENT, "/choose G5", True),
        ("", "", ARRIVAL | TENT, "/choose H5", False),
        ("", "", {"paradrops": (Paradrop(ALLIES, 1, at("C3")),), "play": False}, "/choose C3", True),
        (
            "",
            "",
            {"card": "probe-center", "bridge": "G5", "demolitions": (Demolition(ALLIES, at("G5")),)},
            "/act G5 blow-bridge",
            True,
        ),
    ],
)
def test_only_what_rolls_or_moves_a_card_is_final(axis, commands, position, option, commits):
    table = battle("F5", axis, dice="GGG", **position).do(*filter(None, [commands]))
    assert table.option(option).commits == commits


def test_the_card_kept_after_a_recon_is_final_and_secret():  # M-CARD-1
    [decision] = battle("F5", card="recon-left").do("/end").game.decisions
    assert decision.secret_slots == 2 and all(option.commits for option in decision.options)


@pytest.mark.parametrize(
    ("allies", "position", "seat", "orders"),
    [
        ("F5", {}, "allies", "retreat ambush"),
        ("F5 leader", {"british": True}, "allies", "retreat ambush battle-back leader"),
        ("F5 leader", {"british": True}, "axis", "retreat ambush"),
        ("F5 leader", {"british": True, "size": "overlord"}, "allies", "ambush leader"),
        ("F5 leader", {"british": True, "size": "overlord"}, "allies-left", "retreat battle-back"),
    ],
)
def test_a_seat_is_offered_the_standing_orders_that_it_can_need(allies, position, seat, orders):
    offered = MEMOIR.standing_orders(battle(allies, play=False, **position).state, seat)
    assert [order.name for order in offered] == orders.split()


@pytest.mark.parametrize(
    ("card", "unit", "size", "rolls"),
    [
        ("their-finest-hour", "F5", "standard", True),  # M-CARD-18
        ("medics-and-mechanics", "F5 1/4", "standard", False),  # M-CARD-17
        ("medics-and-mechanics", "F5 1/4", "breakthrough", True),  # X-BRK-15
        ("medics-and-mechanics", "F5", "breakthrough", False),
        ("move-out", "F5 1/4", "breakthrough", False),
    ],
)
def test_a_card_is_final_only_if_it_rolls_at_once(card, unit, size, rolls):
    assert battle(unit, card=card, size=size, play=False).option(f"/play {card}").commits == rolls


def test_orders_moves_and_shared_out_dice_can_be_undone():
    table = battle("F5 armor, A1", "G5")
    assert not any(o.commits for o in table.game.decisions[0].options if o.action.verb in ("order", "move"))
    table = battle("F5 1/4, A1 1/4", card="medics-and-mechanics", size="breakthrough", dice="IIII")
    assert not table.option("/order F5").commits


@pytest.mark.parametrize(("unit", "fallback"), [("F5", True), ("F5 armor", False)])
def test_a_fallback_is_told_before_and_after(unit, fallback):  # M-DECK-3
    table = battle(unit, card="armor-assault", play=False)
    assert table.option("/play armor-assault").preview.fallback == fallback
    assert table.do("/play armor-assault", "/end").seen(CardPlayed)[0].fallback == fallback


def test_a_strike_says_how_many_targets_it_has():  # M-CARD-20, X-CAM-1
    def targets(axis):
        return (
            battle("A1", axis, card="air-power", reserves=False, play=False)
            .option("/play air-power")
            .preview.targets
        )

    assert (targets("G5, H5, J5"), targets("G5 camouflaged")) == (2, 0)


@pytest.mark.parametrize(
    ("allies", "axis", "commands", "position", "has"),
    [
        ("C5", "E5", "/order C5", {}, True),
        ("C5", "H5", "/order C5", {}, False),
        ("C5", "E5", "/order C5", {"ocean": "C5"}, False),
        ("C5 truck, D5 1/4", "", "/order C5", {}, True),  # T-RES-1
        ("B5 truck, D5 1/4", "", "/order B5", {}, False),
        ("B5 truck, D5 1/4", "", "/move B5 C5", {}, True),  # T-RES-7
        ("B5 truck, D5 1/4", "", "/move B5 A5", {}, False),
        ("B5, D5 1/4", "", "/move B5 C5", {}, False),
        ("B5 truck, D5 1/4", "", "/move B5 C5", {"no_resupply": True}, False),  # T-OPEN-11
        ("G1 truck aboard, G4 1/4", "", "/move G1 G3", {"face": "beach"}, False),  # T-LC-3
        ("B5 armored-train car=A5", "I5", "/move B5 D5", {"rails": ROAD}, True),  # T-TRN-7
        ("B5 armored-train car=A5", "I5", "/move B5 C5", {"rails": ROAD}, False),
    ],
)
def test_whether_a_unit_would_have_something_to_do(allies, axis, commands, position, has):
    assert battle(allies, axis, reserves=not axis, **position).has_target(commands) == has


def test_an_order_says_whether_the_unit_could_battle():  # M-BAT-2
    table = battle("C5, E5", ocean="E5")
    assert [table.option(f"/order {name}").preview.may_battle for name in ("C5", "E5")] == [True, False]


def test_only_a_shown_card_a_roll_a_campaigns_hand_over_and_the_end_are_final():
    revealing = {kind.__name__ for kind in get_args(AnyEvent) if kind.reveals}
    assert revealing == {"CardPlayed", "Battled", "Rolled", "ChoicesSettled", "BattleEnded"}


def test_a_saved_position_leaves_out_what_is_usual():
    table = battle("F5 truck, G5 1/4", "H5", forest="A3", wire="B3", dice="AAA").do(
        "/resupply F5 G5 1", "/end"
    )
    saved = msgspec.json.encode((table.state, table.events))
    assert [word for word in (b":false", b":null") if word in saved] == []
    assert b"truck_tally" not in saved


def test_nothing_is_in_reach_under_a_card_that_moves_nobody_or_from_an_empty_hex():  # M-CARD-14
    view = battle("C5", card="firefight").view("allies")
    assert queries.reach(view, at("C5")) == {}
    with pytest.raises(Refused, match="no unit on D5"):
        queries.reach(view, at("D5"))


def test_the_odds_of_four_dice():  # M-BAT-7
    odds = queries.odds(battle("F5 leader", "G5").view(), at("F5"), at("G5"))
    assert (odds.hit, odds.flag) == pytest.approx((1 - (3 / 6) ** 4, 1 - (5 / 6) ** 4))


def test_the_enemys_leader_needs_no_standing_order():
    offered = MEMOIR.standing_orders(battle("F5", "G5 leader").state, "allies")
    assert "leader" not in [order.name for order in offered]
