import pytest

from core.m44.board import BOARDS, BoardSize, col_row
from core.m44.cards import full_deck
from core.m44.events import Battled, CardPicked, CardPlayed, CardsDrawn, DeckShuffled, Rolled
from core.m44.ruleset import MEMOIR
from core.m44.scenario import Pace, Setup
from core.m44.sides import Flank
from tests.core.m44 import builder
from tests.core.m44.builder import ALLIES, AXIS, scenario

BOARD = BOARDS[BoardSize.OVERLORD]
LEFT, CENTER, RIGHT = GENERALS = ["allies-left", "allies-center", "allies-right"]
# Three units in each of the six sections.
ARMY = ", ".join(f"{letter}1" for letter in "ABC EFG JKL NOP RST WXY".replace(" ", ""))


def overlord(*hand, allies=ARMY, axis="A9, N9, Y9", **position):
    position.setdefault("cards", 6)
    return builder.battle(allies, axis, size="overlord", card=hand[0], hand=hand[1:], play=False, **position)


def letters(table, seat):
    return "".join(sorted(name[0] for name in table.orderable(seat)))


def order_all(table, seat):
    count = 0
    while table.orderable(seat):
        table.do(f"@{seat} /order {min(table.orderable(seat))}")
        count += 1
    return count


def end_turn(table):
    turn = table.game.turn
    while table.game.turn == turn:
        table.do("/end" if table.can("/end") else table.options()[0])
    return table


def test_the_board():  # X-OVL-1, X-OVL-2
    assert (len(BOARD.hexes), len(BOARD.row(0)), len(BOARD.row(1))) == (230, 26, 25)
    shared = {col_row(at)[0] for at in BOARD.hexes if sum(at in section for section in BOARD.sections) == 2}
    assert shared == {7, 17, 25, 33, 43}
    table = overlord("direct-from-hq", first=AXIS).do("/play direct-from-hq", "/choose left", "/pass")
    assert table.orderable("axis-left") == {"Y9"}


def test_the_seats_and_the_deck():  # X-OVL-3, X-OVL-5
    battle = scenario(size="overlord")
    assert [seat.name for seat in MEMOIR.seats(Setup(battle))][:4] == ["allies", *GENERALS]
    assert battle.deck() == full_deck()
    table = overlord("move-out")
    assert table.waiting == ["allies"] and table.view(LEFT).hand is None


def test_a_shared_hex_is_ordered_by_either_general_once():  # X-OVL-4
    table = overlord("move-out", "direct-from-hq", allies="I2, A1, N1")
    table.do("/play move-out", "/choose left", "/play direct-from-hq", "/choose center", "/pass")
    assert (table.orderable(LEFT), table.orderable(CENTER)) == ({"I2", "A1"}, {"I2", "N1"})
    table.do(f"@{LEFT} /move I2 K2")
    assert table.refusal(f"@{CENTER} /move K2 L2").rule == "X-OVL-4"


@pytest.mark.parametrize(("target", "seat"), [("H6", "axis-right"), ("I6", "axis-center")])
def test_who_chooses_a_retreat(target, seat):  # X-OVL-4
    table = overlord("move-out", allies="I5", axis=target, dice="FAA").do(
        "/play move-out", "/choose left", "/pass"
    )
    assert table.do(f"@{LEFT} /battle I5 {target}").waiting == [seat]


def test_one_to_three_cards_and_one_is_kept():  # X-OVL-6
    table = overlord("probe-left", "probe-center", "probe-right", "barrage")
    assert table.refusal("/pass").rule == "X-OVL-6"
    assert table.do("/play probe-left", "/play probe-center", "/play barrage").options() == ["/pass"]
    assert overlord("probe-left", "probe-center", cards=2).do("/play probe-left").options() == ["/pass"]


def test_section_cards_serve_one_section_each():  # X-OVL-7
    table = overlord("probe-left", "attack-left", "recon-left").do("/play probe-left", "/play attack-left")
    assert table.refusal("/play recon-left").rule == "X-OVL-8"
    assert table.do("/pass").options(LEFT) == ["/choose left", "/choose right"]
    table.do(f"@{LEFT} /choose right", f"@{LEFT} /order E1", f"@{LEFT} /order F1")
    assert letters(table, LEFT) == "ABC" and order_all(table, LEFT) == 3


def test_a_tactic_card_is_a_generals_only_card():  # X-OVL-8
    table = overlord("armor-assault", "probe-left", allies="A1, B1, N1 armor")
    table.do("/play armor-assault", "/choose left")
    assert not table.can("/play probe-left")
    assert letters(table.do("/pass"), LEFT) == "AB" and order_all(table, LEFT) == 1
    assert overlord("armor-assault", "probe-left").do(
        "/play probe-left", "/play armor-assault"
    ).options() == [
        "/choose center",
        "/choose right",
    ]


def test_a_card_is_known_only_to_its_general_and_is_not_kept():  # X-OVL-9
    table = overlord("move-out").do("/play move-out", "/choose left")
    assert table.view(LEFT).in_play == table.game.view("allies", aloud=True).in_play == ()
    table.do("/pass")
    assert [bool(table.view(seat).in_play) for seat in ("allies", LEFT, CENTER, "axis")] == [
        True,
        True,
        False,
        False,
    ]
    assert not any(event.known_to(CENTER) for event in table.seen(CardPicked))
    assert end_turn(table).view().discards == ("move-out",)


def two_generals(pace):
    table = overlord(
        "move-out", "direct-from-hq", allies="A4, N4, Y1", axis="A5, N5", pace=pace, dice="A" * 9
    )
    return table.do("/play move-out", "/choose left", "/play direct-from-hq", "/choose center", "/pass")


def test_at_the_quick_pace_generals_act_in_any_order():
    table = two_generals(Pace.QUICK)
    assert sorted(table.waiting) == sorted(GENERALS)
    assert table.do(f"@{CENTER} /battle N4 N5", f"@{CENTER} /end").can(f"@{LEFT} /move A4 B4")


def test_at_the_strict_pace_all_move_before_any_battles():  # X-OVL-10
    table = two_generals(Pace.STRICT)
    assert table.waiting == [RIGHT]
    assert table.do("/end").refusal(f"@{LEFT} /battle A4 A5").rule == "X-OVL-10"
    assert table.do(f"@{LEFT} /order A4", f"@{LEFT} /pass").waiting == [CENTER]
    assert table.do(f"@{CENTER} /pass").can(f"@{LEFT} /battle A4 A5")


@pytest.mark.parametrize(
    ("cards", "drawn"),
    [
        (["probe-left"], 1),
        (["probe-left", "probe-center", "probe-right"], 2),
        (["recon-left", "probe-left", "probe-right"], 3),
    ],
)
def test_the_draw(cards, drawn):  # X-OVL-11
    table = overlord(*cards).do(*(f"/play {card}" for card in cards), "/pass")
    assert len(end_turn(table).seen(CardsDrawn)[-1].cards) == drawn


def initiative(face, **position):
    table = overlord("probe-left", allies="A1, N2, O1 armor, P1 truck, Y1", dice=face, **position)
    return table.do("/play probe-left", "/pass", f"@{CENTER} /choose roll")


@pytest.mark.parametrize(("face", "units"), [("I", "NP"), ("A", "O"), ("S", "NOP")])
def test_initiative_orders_one_unit(face, units):  # X-OVL-12
    table = initiative(face)
    assert letters(table, CENTER) == units and order_all(table, CENTER) == 1


def test_initiative_can_go_wrong():  # X-OVL-12, T-OPEN-24
    fled = initiative("F", sandbags="N2").do("/choose N2")
    assert (fled.figures("N2"), fled.figures("N1")) == (0, 4)
    assert initiative("F").do("/choose O1").figures("O1") == 2
    assert initiative("G").options() == ["/choose N2", "/choose O1", "/choose P1"]
    assert initiative("G").do("/choose P1").tally() == 1


@pytest.mark.parametrize(("card", "orders"), [("general-advance", 4), ("recon-in-force", 2)])
def test_cards_for_both_sections(card, orders):  # X-OVL-13, X-OVL-14
    table = overlord(card).do(f"/play {card}", "/choose right", "/pass")
    assert letters(table, RIGHT) == "RSTWXY" and order_all(table, RIGHT) == orders


def test_pincer_move():  # X-OVL-15
    table = overlord("pincer-move").do("/play pincer-move")
    assert table.options() == ["/choose left", "/choose right"]
    table.do("/choose right", "/pass", f"@{RIGHT} /choose right")
    assert letters(table, RIGHT) == "WXY" and order_all(table, RIGHT) == 2


def test_infantry_assault():  # X-OVL-16
    table = overlord("infantry-assault").do("/play infantry-assault", "/choose center", "/pass")
    assert letters(table.do(f"@{CENTER} /choose left"), CENTER) == "JKL"


def test_medics():  # X-OVL-17
    table = overlord("medics-and-mechanics", allies="A1 1/4, N1 1/4", dice="IIFFII")
    table.do("/play medics-and-mechanics", "/choose left", "/pass")
    assert table.orderable(LEFT) == {"A1"} and table.do(f"@{LEFT} /order A1").figures("A1") == 3


def test_the_commander_strikes_first_and_anywhere():  # X-OVL-18
    table = overlord("barrage", "air-power", "probe-left", dice="IAAA SS")
    table.do("/play probe-left", "/play barrage", "/play air-power", "/pass", "/choose Y9")
    assert table.waiting == ["allies"]
    assert (table.do("/choose A9").figures("A9"), table.figures("Y9"), sorted(table.waiting)) == (
        2,
        3,
        sorted(GENERALS),
    )


def test_their_finest_hour():  # X-OVL-19
    assert (
        not overlord("their-finest-hour", "probe-left").do("/play probe-left").can("/play their-finest-hour")
    )
    table = overlord("their-finest-hour", axis="A2", dice="IFFF IISF GGGG").do("/play their-finest-hour")
    assert table.options() == ["/pass"]
    assert [len(roll.faces) for roll in table.do("/pass").seen(Rolled)] == [4, 4, 4]
    assert [order_all(table, seat) for seat in GENERALS] == [1, 3, 0]
    assert table.option(f"@{LEFT} /battle A1 A2").preview.dice == 4
    assert end_turn(table).seen(DeckShuffled)


def test_the_commander_ambushes_and_draws_at_once():  # X-OVL-20
    table = overlord("move-out", allies="A4", axis="A5", enemy_hand=["ambush"], dice="A" * 6)
    assert table.do("/play move-out", "/choose left", "/pass", f"@{LEFT} /battle A4 A5").waiting == ["axis"]
    assert len(table.do("/play ambush").hand(AXIS)) == 6


def test_a_general_counter_attacks_the_general_opposite():  # X-OVL-21
    table = overlord(
        "probe-left", "attack-left", axis="A9, B9, C9, E9, F9, G9", enemy_hand=["counter-attack"]
    )
    end_turn(table.do("/play probe-left", "/play attack-left", "/pass", f"@{LEFT} /choose left"))
    table.do("/play counter-attack", "/choose right", "/pass", "@axis-right /choose right")
    assert letters(table, "axis-right") == "ABC" and order_all(table, "axis-right") == 2


def test_the_commander_counter_attacks_the_other_commander():  # X-OVL-21
    table = overlord("barrage", enemy_hand=["counter-attack"], dice="A" * 8)
    end_turn(table.do("/play barrage", "/pass", "/choose A9"))
    table.do("/play counter-attack", "/choose barrage", "/pass", "/choose Y1")
    assert [roll.target.at for roll in table.seen(Battled)] == ["A9", "Y1"]


def test_the_commissar():  # X-OVL-22
    table = overlord(
        "probe-left", "probe-right", "recon-center", "counter-attack", "move-out", commissar=ALLIES
    )
    table.do("/choose probe-left", "/choose probe-right", "/pass")
    assert table.options() == ["/play probe-left", "/play probe-right", "/play counter-attack"]
    assert table.do("/play probe-left").refusal("/pass").rule == "X-OVL-22"
    table.do("/play probe-right", "/pass")
    assert table.asked == "chip" and not table.can("/pass")
    assert table.do("/choose move-out", "/pass").view("allies").chip == ("move-out",)


def test_the_marines():  # X-OVL-23
    table = overlord("probe-left", "recon-left", marines=True, dice="S")
    table.do(
        "/play probe-left", "/play recon-left", "/pass", f"@{LEFT} /choose left", f"@{CENTER} /choose roll"
    )
    assert (order_all(table, LEFT), order_all(table, CENTER)) == (5, 1)


def test_a_general_names_his_sections_from_his_own_left():  # X-OVL-2
    board = BOARDS[BoardSize.OVERLORD]
    assert [board.flank_sections(flank, True) for flank in Flank] == [(0, 1), (2, 3), (4, 5)]
    assert [board.flank_sections(flank, False) for flank in Flank] == [(5, 4), (3, 2), (1, 0)]


@pytest.mark.parametrize("giver", ["left", "center", "right"])
def test_a_general_copies_no_card_but_that_of_the_general_opposite(giver):  # X-OVL-21
    for copier, opposite in zip(Flank, reversed(Flank), strict=True):
        table = overlord("direct-from-hq", enemy_hand=["counter-attack"], dice="SSSS")
        end_turn(table.do("/play direct-from-hq", f"/choose {giver}", "/pass"))
        table.do("/play counter-attack", f"/choose {copier}", "/pass")
        assert bool(table.orderable(f"axis-{copier}")) == (opposite == giver)


def test_a_general_is_told_what_each_section_would_copy():  # X-OVL-21
    table = overlord("probe-left", "attack-left", enemy_hand=["counter-attack"])
    end_turn(table.do("/play probe-left", "/play attack-left", "/pass", f"@{LEFT} /choose left"))
    table.do("/play counter-attack", "/choose right", "/pass")
    labels = {str(option.preview.label) for option in table.game.decision("axis-right").options}
    assert {label.split(": ")[1] for label in labels} == {"Probe Right (1)", "Attack Right (0)"}


@pytest.mark.parametrize(("planned", "spare"), [(2, True), (3, False)])
def test_a_counter_attack_from_hand_is_one_of_the_three_cards(planned, spare):  # X-OVL-22
    cards = ["probe-left", "probe-right", "probe-center"]
    table = overlord(*cards, "counter-attack", commissar=ALLIES).do(
        *(f"/choose {c}" for c in cards[:planned])
    )
    if table.asked == "chip":
        table.do("/pass")
    assert (
        table.can("/play counter-attack") == table.do("/play probe-left").can("/play counter-attack") == spare
    )


def test_two_like_cards_leave_the_chip_one_at_a_time():  # X-OVL-22
    table = overlord("probe-right", "probe-left", "probe-left", commissar=ALLIES)
    table.do("/choose probe-right", "/choose probe-left", "/choose probe-left", "/play probe-left")
    assert table.view("allies").chip == ("probe-right", "probe-left")
    assert "chip" not in str(table.refusal("/order A1"))


def test_a_card_for_both_sections_is_a_generals_only_card():  # X-OVL-8
    table = overlord("probe-left", "general-advance").do("/play probe-left", "/play general-advance")
    assert table.options() == ["/choose center", "/choose right"]


def test_cards_are_the_commanders_secret_until_he_hands_them_out():  # X-OVL-6
    table = overlord("probe-left", "move-out").do("/play probe-left")
    [decision] = table.game.decisions
    assert decision.secret_slots == 6 and table.option("/pass").commits
    table.do("/play move-out")
    assert [play.card for play in table.view("allies").in_play] == ["probe-left", "move-out"]
    assert table.view(LEFT).in_play == ()
    table.do("/choose right", "/pass")
    told = [(e.audience, e.card) for e in table.seen(CardPicked) if e.audience != ("allies",)]
    assert told == [((LEFT,), "probe-left"), ((RIGHT,), "move-out")]


@pytest.mark.parametrize(("first", "second"), [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_a_general_shows_only_his_own_card_and_moves_only_his_own_units(first, second):  # X-OVL-4, X-OVL-10
    table = overlord("probe-left", "probe-right").do("/play probe-left", "/play probe-right", "/pass")
    table.do(f"@{LEFT} /choose left", f"@{RIGHT} /choose right", f"@{LEFT} /order A1", f"@{RIGHT} /order Y1")
    assert not table.can(f"@{LEFT} /move Y1 Y2") and not table.can(f"@{RIGHT} /move A1 A2")
    [shown] = table.do(f"@{first} /end").seen(CardPlayed)
    assert (shown.seat, shown.section) == (first, first.removeprefix("allies-"))
    assert [event.seat for event in table.do(f"@{second} /end").seen(CardPlayed)] == [first, second]


def test_an_initiative_roll_names_its_general_and_its_victim_is_final():  # X-OVL-12
    table = overlord("probe-left", dice="G").do("/play probe-left", "/pass", f"@{RIGHT} /choose roll")
    assert str(table.seen(Rolled)[0].why) == "Initiative, right"
    assert table.option(f"@{RIGHT} /choose Y1").commits
