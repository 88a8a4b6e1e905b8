import pytest

from core.m44.events import Battled, CardPlayed, CardsDrawn, DeckShuffled, Noted, Rolled
from core.m44.scenario import Pace
from core.m44.special_rules import AirStrikes
from tests.core.m44.builder import ALLIES, AXIS, battle, hexes

LINE = "A1, B1, C1, D1, E1, F1, G1, H1, I1, J1, K1, L1"
COUNTER = ["counter-attack"]


def order_all(table):
    ordered = []
    while waiting := sorted(table.orderable()):
        ordered.append(waiting[0][0])
        table.do(f"/order {waiting[0]}")
    return "".join(ordered)


@pytest.mark.parametrize(
    ("card", "ordered"),
    [
        ("recon-right", "J"),  # M-CARD-1
        ("probe-center", "EF"),  # M-CARD-2
        ("attack-left", "ABC"),  # M-CARD-3
        ("assault-center", "EFGHI"),  # M-CARD-4
        ("recon-in-force", "AEJ"),  # M-CARD-5
        ("pincer-move", "ABJK"),  # M-CARD-6
        ("general-advance", "ABEFJK"),  # M-CARD-7
        ("direct-from-hq", "ABCD"),  # M-CARD-8
        ("move-out", "ABCD"),  # M-CARD-9
    ],
)
def test_what_a_card_orders(card, ordered):
    table = battle(LINE, card=card, play=False)
    assert table.option(f"/play {card}").preview.units == len(ordered)
    assert order_all(table.do(f"/play {card}")) == ordered


def test_recon_draws_two_and_keeps_one():  # M-CARD-1
    table = battle("G1", card="recon-left").do("/end")
    first, second = table.seen(CardsDrawn)[-1].cards
    assert (table.asked, table.game.turn) == ("keep", 1)
    table.do(f"/choose {second}")
    assert (table.hand()[3:], table.state.face_down, table.game.turn) == ([second], (first,), 2)
    assert table.view("axis").discards == ("recon-left",)


@pytest.mark.parametrize(
    ("card", "kind"),
    [
        ("move-out", "armor"),
        ("behind-enemy-lines", "armor"),
        ("infantry-assault", "armor"),
        ("dig-in", "armor"),
        ("armor-assault", "infantry"),
        ("artillery-bombard", "infantry"),
    ],
)
def test_the_fallback_is_one_plain_order(card, kind):  # M-DECK-3, E-14
    position = (f"F5 {kind}, A1 {kind}", "G5")
    table = battle(*position, card=card, forest="E5")
    assert table.reach("F5") == battle(*position, forest="E5").reach("F5")
    assert table.do("/order F5").orderable() == set()
    assert (table.dice("F5", "G5"), table.obstacles("F5")) == (3, set())


def test_no_fallback_while_the_class_is_on_the_board():  # M-DECK-3
    assert battle("A1 armor, B1", card="armor-assault").refusal("/order B1").rule == "M-CARD-10"


def test_armor_assault():  # M-CARD-10
    table = battle("F5 armor, A5 armor", "G5 1, H5, C5", card="armor-assault", dice="GAAA")
    assert (table.dice("F5", "G5"), table.dice("A5", "C5")) == (4, 3)
    assert table.do("/battle F5 G5", "/advance").dice("G5", "H5") == 4


def test_infantry_assault():  # M-CARD-11, E-15, M-DECK-4
    table = battle("E5, E3 special-forces, E1 cavalry, F7 armor, A1", card="infantry-assault", forest="E6")
    assert table.options() == ["/choose left", "/choose center"]
    assert table.refusal("/choose right").rule == "M-CARD-11"
    assert table.do("/choose center").orderable() == {"E5", "E3", "E1"}
    for row in "53":
        assert [table.may_battle_after(f"E{row}", f"{letter}{row}") for letter in "GH"] == [True, False]
    assert table.may_battle_after("E1", "H1") and "I1" not in table.reach("E1")
    assert not table.may_battle_after("E5", "E6") and "F8" not in table.reach("E5")


def test_artillery_bombard():  # M-CARD-12
    guns = "A5 artillery, A1 mobile-artillery, K5 artillery"
    table = battle(guns, "D5, E5, I5", card="artillery-bombard", dice="AA" * 4)
    assert table.can("/move A1 D1") and not table.may_battle_after("A1", "B1")
    assert table.do("/battle A5 D5").can("/battle A5 D5")
    assert not table.do("/battle A5 E5").can("/battle A5 D5")
    table = battle(guns, "D5, I5", card="artillery-bombard", dice="AA" * 4).do(
        "/battle A5 D5", "/battle K5 I5"
    )
    assert not table.can("/battle A5 D5"), "its two battles follow one another"


def test_close_assault():  # M-CARD-13
    table = battle("F5 armor, G4, F4 artillery, A1", "G5 1, J5", card="close-assault", dice="GAAA")
    assert (table.orderable(), table.options(verb="move"), table.dice("F5", "G5")) == ({"F5", "G4"}, [], 4)
    assert table.do("/battle F5 G5", "/advance").dice("G5", "J5") == 3
    table = battle("F5, G4", "G5 1, I4", card="close-assault", dice="GAAA").do("/battle F5 G5", "/pass")
    assert table.refusal("/battle G4 I4").rule == "M-CARD-13"
    assert battle("A1", "G5", card="close-assault").options() == ["/end"]


def test_firefight():  # M-CARD-14, E-16
    table = battle("E5, G4, H7 artillery", "G5", card="firefight", dice="FAA")
    assert (table.orderable(), table.options(verb="move"), table.dice("E5", "G5")) == ({"E5", "H7"}, [], 3)
    assert table.do("/battle E5 G5", "/retreat G6").refusal("/battle H7 G6").rule == "M-CARD-14"


def test_dig_in():  # M-CARD-15
    table = battle("A1, B1, C1, D1, E1, F1", "A2", card="dig-in", sandbags="B1", wire="A1")
    assert order_all(table) == "ACDE"
    assert table.options() == ["/end"]
    assert table.do("/end").obstacles("A1") == {"wire", "sandbags"} and table.obstacles("F1") == set()


def test_only_the_ordered_units_dig_in():  # M-CARD-15, M-ORD-2
    table = battle("A1, B1", card="dig-in").do("/order A1", "/end")
    assert (table.obstacles("A1"), table.obstacles("B1")) == ({"sandbags"}, set())


def test_sandbags_do_not_give_dig_in_away():  # M-CARD-15
    def seen_by_axis(table):
        return table.view("axis"), [event for event in table.events if event.known_to("axis")]

    digging, other = (battle("A1", card=card).do("/order A1") for card in ("dig-in", "probe-left"))
    assert seen_by_axis(digging) == seen_by_axis(other)
    assert [fixture.obstacle for fixture in digging.view("allies").fixtures] == ["sandbags"]


def test_behind_enemy_lines():  # M-CARD-16
    ground = {
        "card": "behind-enemy-lines",
        "hedgerow": "D5",
        "steep_hill": "E5",
        "river": "C6",
        "dice": "GAAA",
    }
    table = battle("C5, A1", "G5 1", **ground)
    assert "C6" not in table.reach("C5") and not table.may_battle_after("C5", "D5")
    assert table.do("/move C5 F5").dice("F5", "G5") == 4
    assert table.do("/battle F5 G5", "/advance", "/move G5 J5").options() == ["/end"]
    assert battle("C5", "G5", **ground).do("/move C5 F5", "/move F5 C5").options() == ["/end"]


def test_behind_enemy_lines_moves_on_after_an_ambush():  # M-CARD-16
    table = battle("G4", "G5", card="behind-enemy-lines", enemy_hand=["ambush"], dice="FAA")
    assert table.do("/battle G4 G5", "/play ambush", "/retreat G3").can("/move G3 D3")


@pytest.mark.parametrize(
    ("kind", "dice", "figures"),
    [("infantry", "ISAG", 3), ("infantry", "IISS", 4), ("armor", "AIGF", 2), ("artillery", "IAGF", 1)],
)
def test_medics(kind, dice, figures):  # M-CARD-17
    table = battle(f"G5 {kind} 1/4, A1, B1 2/4", card="medics-and-mechanics", dice=dice)
    assert table.orderable() == {"G5", "B1"}
    assert (table.do("/order G5").figures("G5"), len(table.seen(Rolled)[0].faces)) == (figures, 4)
    assert bool(table.reach("G5")) == (figures > 1) and not table.reach("B1")


@pytest.mark.parametrize(
    ("units", "rule"),
    [("C3 truck 1/2, A1", "T-CARD-9"), ("C3 truck 2/2, A1", "M-CARD-17"), ("G5 half-track 1/2", "M-CARD-17")],
)
def test_medics_with_no_patient_say_why(units, rule):
    assert [note.rule for note in battle(units, card="medics-and-mechanics").seen(Noted)] == [rule]


def test_their_finest_hour():  # M-CARD-18
    units = "A1, B1, C1 armor, D1 artillery, F5 armor"
    table = battle(units, "G5 1, I5", card="their-finest-hour", dice="IASF GAAA")
    assert table.do("/order A1", "/order D1").orderable() == {"C1", "F5"}
    assert table.do("/order F5").dice("F5", "G5") == 4
    assert table.do("/battle F5 G5", "/advance").dice("G5", "I5") == 4
    assert [event.cards for event in table.do("/end").seen(DeckShuffled)] == [53]


def test_barrage():  # M-CARD-19
    table = battle("A1", "G5", card="barrage", bunker="G5", dice="IGSF")
    assert table.do("/choose G5").retreats() == {"F6", "G6"}
    assert (table.do("/retreat F6").figures("F6"), table.options()) == (2, ["/end"])


def test_air_power():  # M-CARD-20
    table = battle("A1", "E5, F5, G5, H5, I5, A9", card="air-power", sandbags="G5", dice="SF IA AA")
    assert table.do("/choose G5", "/choose E5").options() == ["/choose F5", "/choose H5", "/end"]
    assert table.refusal("/choose A9").rule == "M-CARD-20"
    assert table.do("/choose F5", "/choose roll").retreats() == {"F6", "G6"}
    assert len(table.seen(Battled)) == 1
    table.do("/retreat G6")
    assert [(roll.target.at, roll.hits) for roll in table.seen(Battled)] == [("G5", 1), ("E5", 1), ("F5", 0)]
    axis = battle("G5", card="air-power", first=AXIS, dice="SS").do("/choose G5")
    assert axis.figures("G5") == 3


def test_air_power_stops_at_four():  # M-CARD-20
    table = battle("A1", "E5, F5, G5, H5, I5", card="air-power", dice="A" * 8)
    assert table.do("/choose E5", "/choose F5", "/choose G5").option("/choose H5").commits
    assert len(table.do("/choose H5").seen(Battled)) == 4


def ambushed(dice, attacker="G4", **position):
    table = battle(attacker, position.pop("axis", "G5"), enemy_hand=["ambush"], dice=dice, **position)
    return table.do("/battle G4 G5", "/play ambush")


def test_ambush_strikes_first_and_is_replaced_first():  # M-CARD-21
    table = ambushed("IA IAA", forest="G4")
    assert [(roll.kind, len(roll.faces)) for roll in table.seen(Battled)] == [("ambush", 2), ("battle", 3)]
    assert (table.figures("G4"), table.figures("G5"), len(table.hand(AXIS))) == (3, 3, 3)
    assert [event.side for event in table.do("/end").seen(CardsDrawn)[2:]] == [AXIS, ALLIES]
    killed = ambushed("GAA", "G4 1")
    assert (killed.medals(AXIS), killed.waiting, killed.options()) == (1, ["allies"], ["/end"])


def test_ambush_rolls_a_flag():  # E-17
    fled = ambushed("FAA", axis="G5").do("/retreat G3")
    assert (len(fled.seen(Battled)), fled.options(), fled.figures("G5")) == (1, ["/end"], 4)
    blocked = ambushed("FAA IAA", river="G3 H3")
    assert (blocked.figures("G4"), blocked.figures("G5")) == (3, 3)
    assert ambushed("FA IAA", sandbags="G4").do("/choose hold").figures("G5") == 3


def test_an_attack_is_lost_even_if_the_attacker_stays_adjacent():  # E-17
    table = battle("F5", "G5", enemy_hand=["ambush"], dice="FAA").do(
        "/battle F5 G5", "/play ambush", "/retreat F4"
    )
    assert table.refusal("/battle F4 G5").rule == "M-CARD-21"


def test_ambush_needs_a_close_assault_and_a_die():  # M-CARD-21
    def opens(attacker, defender, **ground):
        table = battle(attacker, defender, enemy_hand=["ambush"], dice="AAA", **ground)
        return table.do(f"/battle {attacker[:2]} G5").asked == "ambush"

    assert opens("G4", "G5") and not opens("G3", "G5")
    assert not opens("G4", "G5 armor", town="G5 G4")
    assert not opens("G4", "G5", ocean="G5")
    assert not opens("G4 armor", "G5 sniper")
    assert battle("G4", "G5", card="ambush").options() == ["/end"]


@pytest.mark.parametrize("pace", Pace)
def test_the_ambush_window_looks_the_same_either_way(pace):  # M-CARD-21
    def attack(card):
        table = battle("G4", "G5", enemy_hand=[card], pace=pace, standing={}, dice="AAA")
        table.do("/battle G4 G5")
        public = [event for event in table.events if event.known_to("allies")]
        return table.view("allies"), public, [(d.seat, d.kind, d.secret_slots) for d in table.game.decisions]

    assert attack("ambush") == attack("barrage")
    assert attack("barrage")[2][0][0] == ("axis" if pace is Pace.STRICT else "allies")


@pytest.mark.parametrize(
    ("trigger", "sprung"), [("keep", "---"), ("first", "xxx"), ("armor", "-x-"), ("weak", "--x")]
)
def test_standing_orders_spring_the_ambush(trigger, sprung):
    def springs(attacker, defender):
        table = battle(attacker, defender, enemy_hand=["ambush"], standing={"ambush": trigger}, dice="S" * 6)
        return "x" if table.do("/battle G4 G5").seen(Battled)[0].kind == "ambush" else "-"

    assert springs("G4", "G5") + springs("G4 armor", "G5") + springs("G4", "G5 2/4") == sprung


def countered(card, allies, axis, *commands, **position):
    table = battle(allies, axis, card=card, enemy_hand=COUNTER, **position)
    return table.do(*commands, "/end", "/play counter-attack")


def test_counter_attack_stays_on_the_same_part_of_the_board():  # M-CARD-22
    table = countered("probe-left", "A1, L1", "A9, B9, C9, L9", hand=COUNTER)
    assert order_all(table) == "AB"
    assert table.do("/end").seen(CardPlayed)[-1].acts_as == "probe-right"
    assert table.do("/play counter-attack").orderable() == {"A1"}


def test_counter_attack_copies_the_section_of_an_infantry_assault():  # M-CARD-22
    assert countered("infantry-assault", "A1", "A9, G9").orderable() == {"A9"}
    assert countered("infantry-assault", "A1", "A9 armor, G9").options() == ["/end"]
    assert countered("infantry-assault", "A1", "G9 armor").orderable() == {"G9"}


def test_counter_attack_is_judged_afresh():  # M-CARD-22
    assert len(countered("air-power", "A1", "A9", dice="A").do("/choose A1").seen(Battled)[0].faces) == 1
    table = battle("A1", "A9", card="recon-left", enemy_hand=COUNTER).do("/end")
    assert table.do(table.options()[0], "/play counter-attack", "/end").asked == "keep"


def test_counter_attack_with_nothing_to_copy():  # M-CARD-22
    assert battle("A1", card="counter-attack").options() == ["/end"]
    assert countered("ambush", "A1", "A9").options() == ["/end"]


def test_counter_attack_on_their_finest_hour():  # E-18
    table = countered("their-finest-hour", "A1", "A9", cards=(3, 5)).do("/end")
    assert [len(roll.faces) for roll in table.seen(Rolled)] == [3, 5]
    assert len(table.seen(DeckShuffled)) == 2


def test_air_strikes():  # M-AIR-1
    position = {"card": "recon-center", "dice": "SA SA"}
    assert not battle("G1", "E5", **position).can("/choose air-strike")
    table = battle("G1", "E5, D5, A9", air_strikes=(AirStrikes(ALLIES),), **position).do("/choose air-strike")
    assert table.do("/choose D5").options() == ["/choose E5", "/end"]
    table.do("/choose E5")
    assert (table.figures("D5"), table.figures("E5"), table.options()) == (3, 3, ["/end"])
    assert len(table.do("/end").seen(CardsDrawn)[-1].cards) == 1
    spotted = (AirStrikes(ALLIES, hexes("A5")),)
    assert [
        battle(a, "E5", air_strikes=spotted, **position).can("/choose air-strike") for a in ("A5", "A4")
    ] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("size", "copies"), [("standard", 1), ("breakthrough", 2)])  # X-BRK-10
def test_no_ambush_window_once_every_copy_lies_open(size, copies):  # M-CARD-21
    strict = {"pace": Pace.STRICT, "standing": {}}
    table = battle("F5, H5, G4", "G5", size=size, enemy_hand=["ambush"] * copies, dice="S" * 18, **strict)
    for origin in ("F5", "H5")[:copies]:
        table.do(f"/battle {origin} G5")
        assert len(table.options()) == table.game.decisions[0].secret_slots == 2
        table.do("/play ambush")
    assert table.do("/battle G4 G5").waiting == ["allies"]


def test_fire_from_afar_is_not_ambushed():  # M-CARD-21
    table = battle("E5 armor", "G5 artillery", enemy_hand=["ambush"], dice="SSS")
    assert table.do("/battle E5 G5").waiting == ["allies"]


@pytest.mark.parametrize("card", ["barrage", "air-power"])  # M-CARD-19, M-CARD-20
def test_a_strike_is_told_by_its_card(card):
    table = battle("", "G5", card=card, dice="AAAA").do("/choose G5")
    assert [(roll.kind, roll.attacker) for roll in table.seen(Battled)] == [(card, None)]


@pytest.mark.parametrize("side", [ALLIES, AXIS])
@pytest.mark.parametrize("owner", [ALLIES, AXIS])
def test_air_strikes_are_one_sides(side, owner):  # M-AIR-1
    table = battle("G2", "G8", card="recon-center", first=side, air_strikes=(AirStrikes(owner),))
    assert table.can("/choose air-strike") == (side is owner)


@pytest.mark.parametrize(("first", "second"), [("A5", "A7"), ("A7", "A5")])
def test_a_bombarding_gun_loses_its_second_shot_once_another_fires(first, second):  # M-CARD-12
    table = battle("A5 artillery, A7 artillery", "D6", card="artillery-bombard", dice="AA AA")
    assert not table.do(f"/battle {first} D6", f"/battle {second} D6").can(f"/battle {first} D6")


def test_no_battle_is_promised_after_the_second_move():  # M-CARD-16
    assert not battle("A1", card="behind-enemy-lines").do("/move A1 B1").may_battle_after("B1", "C1")


def test_a_unit_of_three_figures_is_not_weak_enough_for_the_ambush():
    table = battle("G4", "G5 3/4", enemy_hand=["ambush"], standing={"ambush": "weak"}, dice="S" * 6)
    assert [roll.kind for roll in table.do("/battle G4 G5").seen(Battled)] == ["battle"]
