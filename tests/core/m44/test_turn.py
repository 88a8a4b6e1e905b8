"""Orders, movement and the shape of a turn."""

import pytest

from core.m44.events import CardPlayed, DeckShuffled, Rolled, TurnBegan
from core.m44.scenario import Minefield, Objective
from core.m44.sides import BySide
from core.m44.special_rules import Night, Post
from tests.core.m44.builder import ALLIES, AXIS, at, battle, hexes

FIVE = "E3, F3, G3, H3, I3"


def test_a_card_must_be_played_even_if_it_orders_nothing():  # M-TRN-1
    table = battle("A1", card="attack-center", play=False)
    assert table.options() == table.options(verb="play")
    assert table.refusal("/end").rule == table.refusal("/play barrage").rule == "M-TRN-1"
    assert table.option("/play attack-center").preview.units == 0
    assert table.do("/play attack-center").options() == ["/end"]


def test_the_three_unit_turn_takes_twelve_taps():
    table = battle("E3, F3 armor, G3, I1", "E6 1, G5", card="attack-center", play=False, dice="AA GGG")
    commands = (
        "/play attack-center,/move E3 E4,/move F3 E5,/order G3,/battle G3 G5,/battle E5 E6,/advance,/end"
    )
    taps = 1
    for command in commands.split(","):
        taps += 1 + len(table.option(command).path)
        table.do(command)
    assert (taps, table.waiting, table.game.turn) == (12, ["axis"], 2)


def test_a_battle_waits_for_a_real_choice_of_orders():  # M-TRN-2
    table = battle(FIVE, "G5", card="attack-center").do("/order G3", "/move F3 F2")
    assert table.refusal("/battle G3 G5").rule == "M-TRN-2"
    assert table.do("/order E3").can("/battle G3 G5")


def test_units_that_all_fit_are_simply_ordered():
    table = battle("F3, G3, H3", "G5", card="attack-center", dice="AA").do("/battle G3 G5")
    assert {order.at for order in table.view().orders} == set(hexes("F3 G3 H3"))
    assert table.can("/battle H3 G5")


def test_orders_are_fixed_before_a_move_that_reveals_something():  # M-TRN-2
    table = battle(FIVE, card="probe-center", minefields=(Minefield(at("G4"), AXIS, strength=1),), dice="S")
    assert table.refusal("/move G3 G4").rule == "M-TRN-2"
    table.do("/order E3", "/move G3 G4")
    assert table.orderable() == set() and table.can("/move E3 E4")


def test_movement_ends_with_the_first_battle():  # M-TRN-3
    table = battle("G3, A1", "G5", dice="AA").do("/battle G3 G5")
    assert table.refusal("/move A1 B1").rule == "M-TRN-3"


def test_each_battle_is_finished_before_the_next():  # M-TRN-4
    table = battle("G4, F5, A5", "G5, B5", dice="FAA").do("/battle G4 G5")
    assert "Axis" in str(table.refusal("@allies /battle A5 B5"))
    assert not table.do("/retreat G6").can("/battle A5 B5")
    assert table.do("/pass").options(verb="battle") == ["/battle F5 G6", "/battle A5 B5"]


def test_the_card_is_discarded_and_replaced():  # M-TRN-5, M-SET-4
    table = battle("A1", "A9").do("/end")
    assert (len(table.hand()), table.view().discards, table.view().deck) == (4, ("direct-from-hq",), 51)
    assert [event.side for event in table.idle(2).seen(TurnBegan)] == [ALLIES, AXIS, ALLIES, AXIS]


def test_turn_start_medals_come_before_turn_start_rolls():  # M-TRN-6
    goal = Objective(hexes("A1"), ALLIES, turn_start=True)
    table = battle("A1", "A9", objectives=(goal,), night=Night(), medals=1, play=False)
    assert table.winner == "allies" and not table.seen(Rolled)


def test_only_ordered_units_act_and_each_is_ordered_once():  # M-ORD-1
    table = battle(FIVE, "G5", card="recon-center").do("/order E3")
    assert table.refusal("/move G3 G4").rule == table.refusal("/battle G3 G5").rule == "M-ORD-1"
    assert table.refusal("/order E3").rule == "M-ORD-1"
    assert table.can("/move E3 E4")


def test_orders_may_go_unused():  # M-ORD-2
    table = battle(FIVE, "G5", card="attack-center")
    assert table.can("/end")
    assert table.do("/order G3", "/pass").options() == ["/battle G3 G5", "/end"]


def test_passing_gives_up_orders_that_would_all_have_fitted():  # M-ORD-2, T-EX-24
    table = battle("F3 truck 2, G3 3/4, H3", "G5").do("/order G3", "/pass")
    assert table.options() == ["/battle G3 G5", "/end"]
    assert table.refusal("/battle H3 G5").rule == table.refusal("/resupply F3 G3 1").rule == "M-ORD-1"


def test_a_unit_is_ordered_where_it_stands_and_may_then_cross_lines():  # M-ORD-3
    table = battle("D5, E3", "F5", card="probe-left").do("/move D5 E5")
    assert table.dice("E5", "F5") == 3
    assert table.refusal("/move E3 D3").rule == "M-ORD-3"


def test_a_shared_hex_counts_in_whichever_section_has_room():  # M-ORD-4
    table = battle("D4, A1, B1, G1, K1", card="recon-in-force").do("/order D4")
    assert table.orderable() == {"A1", "B1", "G1", "K1"}
    assert table.do("/order A1").orderable() == {"K1"}


def test_a_unit_moves_once():  # M-MOV-1
    assert battle("C3").do("/move C3 D3").reach("D3") == set()


def test_units_bar_the_way():  # M-MOV-2
    table = battle("A1, B1", "A2")
    assert table.reach("A1") == set()
    assert table.refusal("/move A1 C1").rule == table.refusal("/move A1 B1").rule == "M-MOV-2"


def test_there_is_no_zone_of_control():  # M-MOV-3
    assert battle("F5 armor", "G4").can("/move F5 I5")


def test_a_stop_ends_the_move_but_does_not_hold_a_unit_back():  # M-MOV-4
    refusal = battle("F5", forest="G5 E5").refusal("/move F5 H5")
    assert refusal.rule == "M-MOV-4" and "forest on G5" in str(refusal)
    assert battle("G5 armor", forest="G5").can("/move G5 J5")


def test_the_referee_picks_the_safest_path_and_then_one_that_keeps_the_battle():  # M-MOV-6
    around = battle("F5 armor", frozen_river="G5").option("/move F5 H5").preview
    assert (len(around.path), around.hazard) == (3, None)
    assert battle("F5", roads="F5 F6 G6").may_battle_after("F5", "G6")
    assert battle("F5 armor").option("/move F5 H5").preview.path == hexes("G5 H5")


def test_a_move_says_whether_there_is_a_target():
    table = battle("C5 armor", "H5", forest="G4")
    assert table.has_target("/move C5 E5")
    assert not table.has_target("/move C5 D5")
    assert battle("F5 armor", "H5").has_target("/move F5 E5"), "its old hex is no obstruction"


def test_a_refused_move_gives_the_facts():
    assert (
        str(battle("C3").refusal("/move C3 F3")) == "F3 is 3 hexes away, and infantry can move 2. (M-UNI-1)"
    )
    assert "A1 to M9" in str(battle("C3").refusal("/move C3 Z9"))


def test_the_card_is_hidden_until_the_first_step_that_cannot_be_undone():
    table = battle("G3", "G6", dice="AA").do("/move G3 G4")
    theirs = table.view("axis")
    assert (theirs.in_play, theirs.orders, theirs.this_turn.cards) == ((), (), ())
    assert theirs.unit_at(at("G4")) and table.view("allies").in_play[0].card == "direct-from-hq"
    assert not table.seen(CardPlayed)
    table.do("/battle G4 G6")
    assert table.view("axis").this_turn.cards[0] == table.seen(CardPlayed)[0].card == "direct-from-hq"


@pytest.mark.parametrize("card", ["behind-enemy-lines", "infantry-assault", "counter-attack", "barrage"])
def test_which_card_was_picked_changes_nothing_for_the_enemy(card):
    def seen_by_axis(card):
        table = battle("G3, A1", "G6", card=card)
        return table.view("axis"), [event for event in table.events if event.known_to("axis")]

    assert seen_by_axis(card) == seen_by_axis("probe-left")


def test_an_empty_deck_is_made_anew_from_the_discards():  # M-DECK-2
    table = battle("A1", "A9")
    table.state.discards, table.state.deck = table.state.deck, []
    table.do("/end")
    assert [event.cards for event in table.seen(DeckShuffled)] == [53]
    assert (table.view().deck, table.view().discards) == (52, ())


def test_a_growing_hand():  # M-SET-5
    table = battle("A1", "A9", first=AXIS, cards=(6, 2), growing_hand=BySide(0, 2))
    assert len(table.do("/end").hand(AXIS)) == 3
    for size in (4, 4):
        table.idle().do(next(o for o in table.options() if "probe" in o or "assault-" in o), "/end")
        assert len(table.hand(AXIS)) == size


def test_a_race_against_the_deck():  # M-SET-5
    table = battle("A1", "A9", wins_on_empty_deck=AXIS)
    del table.state.deck[2:]
    assert table.do("/end").winner is None
    assert table.idle().winner == "axis"


def test_armies_that_cannot_meet_end_in_a_draw():
    table = battle("A1", "A9")
    table.state.quiet_turns = 499
    assert table.do("/end").game.result.winner is None


@pytest.mark.parametrize(
    ("unit", "position", "fixed"),
    [
        ("infantry", {"frozen_river": "B3", "dice": "AA"}, True),
        ("infantry", {"headquarters": (Post(AXIS, at("B3")),)}, True),
        ("engineers", {"minefields": (Minefield(at("B3"), AXIS),)}, False),  # X-UNI-13
    ],
)
def test_a_move_that_draws_on_chance_settles_the_orders(unit, position, fixed):  # M-TRN-2
    assert battle(f"C3 {unit}, G1", **position).do("/move C3 B3").can("/order G1") != fixed


@pytest.mark.parametrize(("allies", "free"), [("A1, B1, G1, H1", True), ("A1, B1, G1, H1, I1", False)])
def test_units_that_all_fit_beside_a_full_section_need_no_order(allies, free):  # M-ORD-4, M-TRN-2
    table = battle(f"{allies}, C1", "G2", card="general-advance").do("/order A1", "/order B1")
    assert table.can("/battle G1 G2") == free


def test_a_train_with_an_order_is_offered_each_move_once():  # T-TRN-2
    options = battle("B5 supply-train car=C5", rails="A5 B5 C5 D5").do("/order B5").options()
    assert sorted(options) == sorted(set(options))


def test_a_loss_puts_off_the_draw():
    table = battle("F5", "G5", dice="IAA")
    table.state.quiet_turns = 499
    assert not table.do("/battle F5 G5", "/end").game.result and table.state.quiet_turns == 1
    table.state.quiet_turns = 498
    assert not table.idle().game.result
