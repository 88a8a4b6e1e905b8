"""Victory events, reserves and bonuses, and the order in which they come."""

import pytest

from core.m44.campaign.carried import Bonus
from core.m44.cards import Card
from core.m44.events import CardsDrawn, MedalsChanged, Rolled, Tallied
from core.m44.obstacles import Obstacle
from core.m44.scenario import Minefield, Objective, Pace
from core.m44.sides import BySide, Flank, Nation
from core.m44.special_rules import CardSwap, Night, Paradrop, Post
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from tests.core.m44.builder import ALLIES, AXIS, ROAD, at, hexes
from tests.core.m44.campaign.campaigning import choices, offered, opening, staged, stock, suffering


def sittings(table):
    """Who is asked what until the first card, when each takes the last answer listed."""
    asked = []
    while table.asked != "card":
        asked.append(f"{table.waiting[0]} {table.asked}")
        table.do(table.options()[-1])
    return asked


def both_roll(pace):
    terms = {"event_dice": 2, "tokens": 1}
    return opening("C2, D2, E2", "C8, D8, E8", dice="GI GI II II", ours=terms, theirs=terms, pace=pace)


def test_events_reserves_drops_and_smoke_all_come_before_any_card_is_dealt():  # C-SEQ-1
    table = opening(
        "C2", "C8, D8", dice="I II II", ours={"event_dice": 1, "tokens": 1},
        paradrops=(Paradrop(ALLIES, 1, at("G5")),), smoke_screen=ALLIES,
    )  # fmt: skip
    asked = []
    while table.asked != "card":
        assert not table.seen(CardsDrawn) and table.hand() == table.hand(AXIS) == []
        asked.append(table.asked)
        table.do(table.options()[-1])

    assert asked == ["event-loss", "reserves", "paradrop", "smoke", "smoke", "smoke"]
    assert len(table.hand()) == len(table.hand(AXIS)) == 4


def test_a_headquarters_that_is_retaken_before_the_deal_loses_no_card():  # C-SEQ-1, X-HQ-1
    table = opening("C2", "F1", dice="IISF", ours={"tokens": 1}, headquarters=(Post(ALLIES, at("G1")),))
    table.do("/choose advance", "/choose H1")
    assert table.state.captured_headquarters == hexes("G1")

    table.do("/choose infantry", "/choose G1")

    state = table.state
    assert len(table.hand()) == state.scenario.cards.allies
    assert len([*state.deck, *table.hand(), *table.hand(AXIS)]) == len(state.scenario.deck())


def test_objectives_are_judged_only_after_the_last_step():  # C-SEQ-2
    table = suffering("F", "C8, G5", objectives=(Objective(hexes("G5"), AXIS, "permanent"),))
    assert table.medals(AXIS) == 0
    table.do("/choose G5", "/retreat G6")
    assert table.asked == "card" and table.medals(AXIS) == 0

    assert (
        suffering("F", "C8, G5", objectives=(Objective(hexes("G5"), AXIS),))
        .do("/choose C8", "/retreat C9")
        .medals(AXIS)
        == 1
    )


def test_all_dice_are_public_at_once_and_a_choice_is_final_when_the_other_side_is_asked():  # C-SEQ-3
    table = both_roll(Pace.QUICK)
    assert [(len(roll.faces), roll.audience) for roll in table.seen(Rolled)] == [(2, None)] * 4
    table.game.committed = False
    table.do("/choose C8", "/choose C2")
    assert not table.game.committed
    table.do("/pass")
    assert table.waiting == ["allies"] and table.game.committed


def test_at_the_strict_pace_each_roll_is_resolved_whole():  # C-SEQ-4, C-EVT-2
    assert sittings(both_roll(Pace.STRICT)) == [
        *("axis event-loss", "allies event-grenade", "allies event-loss", "axis event-grenade"),
        *("axis reserves", "allies reserves"),
    ]


def test_at_the_quick_pace_each_side_has_one_sitting():  # C-SEQ-5
    table = both_roll(Pace.QUICK)
    assert sittings(table) == [
        f"{side} {kind}"
        for side in ("axis", "allies")
        for kind in ("event-loss", "event-grenade", "reserves")
    ]
    assert table.waiting == ["allies"]


def test_a_roll_of_four_events():  # C-EX-4, C-EVT-3, C-EVT-5, C-EVT-7, C-EVT-8, C-EVT-9, C-EVT-11
    table = suffering("GSAI", "C8, E8, G8 truck 3", cards=5, pace=Pace.STRICT)
    assert table.waiting == ["axis"] and choices(table) == {"C8", "E8"}
    assert table.refusal("/choose G8").rule == "C-EVT-3"
    table.do("/choose C8")

    assert [(table.figures(name), table.unit(name).strength) for name in ("C8", "E8", "G8")] == [
        (3, 4),
        (3, 4),
        (3, 3),
    ]
    assert not table.seen(MedalsChanged) and not table.seen(Tallied)
    assert table.view().standings.allies.figures_destroyed == 0
    assert len(table.idle().hand(AXIS)) == 4
    assert len(table.idle().hand(AXIS)) == 5
    assert len(table.idle(2).hand(AXIS)) == 5


def test_one_unit_may_take_several_dice_but_never_loses_its_last_figure():  # C-EVT-4, C-EVT-9
    table = suffering("AAA", "C8, E8 armor")
    assert (table.figures("E8"), table.figures("C8"), table.asked) == (1, 4, "card")


@pytest.mark.parametrize(("commissar", "start"), [(None, 1), (AXIS, 2)])
def test_stars_leave_a_hand_to_play_with_and_its_cards_come_back_one_a_turn(commissar, start):  # C-EVT-8
    table = suffering("SSSSS", "C8", cards=3, commissar=commissar)
    assert (len(table.hand(AXIS)), stock(table, AXIS).cards_owed) == (start, 3 - start)


def test_a_scenarios_extra_draws_come_on_top():  # C-EVT-8
    table = suffering("SS", "C8", growing_hand=BySide(0, 1))
    assert len(table.idle(2).hand(AXIS)) == 4 - 2 + 1 + 1


def test_a_flag_moves_any_unit_one_hex_and_cannot_be_ignored():  # C-EVT-6, C-EVT-10
    table = suffering("F", "C5 resistance, G9", sandbags="C5", frozen_river="B6 C6").do("/choose C5")
    assert table.retreats() == {"B6", "C6"}
    assert table.refusal("/choose hold").rule == "C-EVT-10"
    rolls = len(table.seen(Rolled))
    table.do("/retreat C6")
    assert (table.figures("C6"), table.obstacles("C5"), len(table.seen(Rolled))) == (3, set(), rolls)


def test_a_flag_costs_a_figure_where_there_is_no_way_back():  # C-EVT-6, C-EVT-10
    table = suffering("F", "C5, G9, H9 infantry 1/4")
    assert choices(table) == {"C5", "G9"}
    assert table.do("/choose G9").figures("G9") == 3


def test_vehicles_passengers_and_reserves_are_never_picked():  # C-EVT-12
    table = opening(
        "C2", "C8, D8 armor, E8 truck 3, F8 half-track 2, G8 sniper, A5 armored-train", rails="A5 B5",
        dice="G II AI", ours={"event_dice": 1}, theirs={"tokens": 1},
    )  # fmt: skip
    table.do("/choose armor", "/choose G9")
    assert table.asked == "event-grenade" and choices(table) == {"C8", "D8"}


@pytest.mark.parametrize(
    ("faces", "offers"),
    [
        ("II", "infantry"),  # C-RES-3
        ("AA", "armor"),  # C-RES-4
        ("GI", "infantry armor artillery"),  # C-RES-5
        ("FI", "sandbags infantry"),  # C-RES-6
        ("SI", "special-forces infantry"),  # C-RES-7
        ("AS", "elite-armor armor"),  # C-RES-8
        ("SG", "special-forces elite-armor artillery infantry armor"),  # C-RES-9
        ("FS", "advance"),  # C-RES-10
        ("SS", "air-power"),  # C-RES-11
    ],
)
def test_what_each_roll_offers(faces, offers):
    assert choices(offered(faces)) == set(offers.split())


def test_a_token_buys_one_unit_and_sandbags_need_none():  # C-EX-1, C-RES-1, C-RES-2, C-RES-13
    table = opening(dice="IG AF", ours={"tokens": 1})
    assert table.waiting == ["axis"] and choices(table) == {"sandbags"}
    assert table.refusal("/choose armor").rule == "C-RES-1"
    assert table.do("/choose sandbags").obstacles("C8") == {Obstacle.SANDBAGS}

    assert table.refusal("/choose truck").rule == "C-RES-13"
    table.do("/choose artillery", "/choose D1")
    assert (table.unit("D1").type, stock(table).tokens, table.asked) == (UnitType.ARTILLERY, 0, "card")


def test_two_offers_are_taken_in_any_order_and_a_star_makes_only_one():  # C-RES-12, C-EX-2
    table = offered("GI", tokens=2).do("/choose infantry", "/choose D1")
    assert choices(table) == {"infantry", "armor", "artillery"}
    assert stock(table.do("/pass")).tokens == 1 and table.asked == "card"

    table = offered("SA", tokens=2).do("/choose elite-armor", "/choose D1")
    assert (table.figures("D1"), stock(table).tokens, table.asked) == (4, 1, "card")


def test_a_reserve_has_its_sides_nation_and_may_get_the_sandbags():  # C-RES-13
    table = offered("AF", "C2, E2 truck, G2", ours={"nation": Nation.BRITISH}, sandbags="G2")
    table.do("/choose armor", "/choose D1", "/choose sandbags")
    assert choices(table) == {"C2", "D1"} and table.unit("D1").nation is Nation.BRITISH


def test_a_reserve_is_ordered_at_once_and_is_worth_a_medal():  # C-RES-14
    table = offered(
        "II", axis="D2 armor", hands=(["probe-left"], ["attack-right"]), then="III" + "G" * 6, allies="A3"
    )
    table.do("/choose infantry", "/choose D1", "/play probe-left")
    assert "D1" in table.orderable()
    table.do("/end", "/play attack-right", "/battle D2 D1", "/end").idle()
    table.do("/play assault-right", "/battle D2 D1")
    assert (table.medals(AXIS), table.view().standings.axis.needed) == (1, 6)


def test_an_advance_is_two_hexes_for_any_ground_unit_and_is_no_move():  # C-BON-1
    table = offered(
        "SF", "B5 artillery, K2", roads=ROAD, forest="B6", frozen_river="B4",
        minefields=(Minefield(at("A4"), AXIS),), hands=(["probe-left"], []),
    )  # fmt: skip
    table.do("/choose advance")
    assert choices(table) == {"B5", "K2"}
    reach = choices(table.do("/choose B5"))
    assert {"D5", "B6", "A7"} <= reach and not reach & {"E5", "B4", "A4", "B3", "C7"}
    assert table.do("/choose C6", "/play probe-left").dice("C6", "C8") == 3


def test_both_wires_go_next_to_one_unit_on_free_land():  # C-BON-2
    table = offered("SF", "C3, D3, K3", ours={"star_flag": Bonus.WIRE}, river="B4", hedgehog="C4", wire="B3")
    table.do("/choose wire")
    assert not choices(table) & {"B4", "C4", "B3", "D3", "G5"} and "K4" in choices(table)
    table.do("/choose B2")
    assert choices(table) == {"C2"} and table.can("/pass")
    table.do("/choose C2")
    assert table.asked == "card" and table.obstacles("B2") == table.obstacles("C2") == {Obstacle.WIRE}


def with_token(**options):
    return offered("SS", tokens=2, **options).do("/choose air-power")


def test_the_token_is_air_power_without_a_card():  # C-BON-3, C-EX-2
    table = with_token(then="SI")
    hand, deck = table.hand(), table.view().deck
    assert table.refusal("/play air-power").rule == "C-BON-3"
    table.do("/choose token", "/choose C8", "/end")

    assert table.figures("C8") == 2
    assert (table.hand(), table.view().deck, table.view().discards, stock(table).tokens) == (
        hand,
        deck,
        (),
        2,
    )
    assert not table.idle().can("/choose token")


def test_the_token_has_none_of_the_cards_other_uses():  # C-BON-3, X-SCN-10
    swap = (CardSwap((Card.AIR_POWER,), Card.BARRAGE, optional=True),)
    table = offered("SS", card_swaps=swap).do("/choose air-power", "/choose token")
    assert table.asked == "targets" and not table.can("/choose barrage")


def test_the_token_is_public_and_counter_attack_copies_it():  # C-BON-4
    table = with_token(then="AA I", hands=([], ["counter-attack"]))
    assert table.view("axis").standings.allies.stock.air_power
    table.do("/choose token", "/choose C8", "/end", "/play counter-attack", "/choose C2")
    assert table.figures("C2") == 3


def test_the_token_leaves_the_commissars_card_under_the_chip_and_waits_for_day():  # C-BON-4
    table = with_token(then="AA", commissar=ALLIES).do("/choose assault-left")
    table.do("/choose token", "/choose C8", "/end")
    assert table.view("allies").chip == (Card.ASSAULT_LEFT,)

    assert with_token(then="IIII", night=Night()).refusal("/choose token").rule == "C-BON-4"


def test_a_unit_is_placed_on_a_baseline_hex_that_it_could_enter_or_staged():  # C-STG-1, C-STG-2
    table = offered("AI", "C1", face="beach", hedgehog="D1").do("/choose armor")
    assert choices(table) == {"stage", *(f"{letter}1" for letter in "ABEFGHIJKL")}
    assert table.refusal("/choose A2").rule == "C-STG-1"
    assert offered("AI", wire="A1").do("/choose armor", "/choose A1").obstacles("A1") == {Obstacle.WIRE}


def test_a_staged_unit_is_public_out_of_reach_and_still_to_arrive():  # C-STG-3
    ours = {"to_stage": (Recruit(),)}
    table = opening(
        "C2 infantry 1/4", dice="IIII GGGG", ours=ours, first=AXIS, hands=([], ["barrage"]), reserves=False
    )
    assert [each.recruit for each in table.view("axis").standings.allies.stock.staged] == [Recruit()]
    assert choices(table.do("/play barrage")) == {"C2"}
    assert table.do("/choose C2").unit("C2") is None and table.winner is None


def test_a_staged_unit_is_not_on_the_board_for_a_fallback():  # C-STG-3
    table = staged("armor armor", "armor-assault")
    assert table.orderable() == {"C2"}
    table.do("/choose armor", "/choose G1", "/order G1")
    assert not table.orderable() and not table.can("/choose armor")


def test_a_staged_unit_enters_in_the_cards_section_and_moves_on():  # C-EX-3, C-STG-4, C-STG-5
    table = staged("armor armor", "probe-left", "A2, B3", "C5").do("/choose armor")
    assert choices(table) == {"A1", "B1", "C1", "D1"}
    assert table.refusal("/choose G1").rule == "C-STG-5"
    table.do("/choose C1")
    assert table.refusal("/move C1 C4").rule == "C-STG-5"
    table.do("/move C1 C3", "/order A2")
    assert table.dice("C3", "C5") == 3 and not table.orderable() and not table.reach("C3")
    assert table.refusal("/choose armor").rule == "C-STG-4"
    assert len(stock(table).staged) == 1


@pytest.mark.parametrize(
    ("card", "dice", "entering"),
    [
        ("direct-from-hq", "", "infantry armor artillery"),
        ("recon-in-force", "", "infantry armor artillery"),
        ("move-out", "", "infantry"),
        ("behind-enemy-lines", "", "infantry"),
        ("armor-assault", "", "armor"),
        ("artillery-bombard", "", "artillery"),
        ("their-finest-hour", "AFFG", "armor"),
        ("their-finest-hour", "SFFG", "infantry armor artillery"),
        *((card, "", "") for card in ("close-assault", "firefight", "dig-in", "medics-and-mechanics")),
    ],
)
def test_which_cards_bring_which_units(card, dice, entering):  # C-STG-4
    table = staged("infantry armor artillery", card, "C2, D2 armor, E2 artillery", then=dice)
    assert choices(table) == set(entering.split())


def test_infantry_assault_can_name_a_section_for_the_staged_unit_alone():  # C-STG-5
    table = staged("infantry", "infantry-assault").do("/choose right", "/choose infantry")
    assert choices(table) == {"J1", "K1", "L1"}
    table.do("/choose K1")
    assert table.may_battle_after("K1", "K2") and not table.may_battle_after("K1", "K3")


def test_the_order_counts_against_the_section_of_the_first_hex():  # C-STG-5
    table = staged("armor", "recon-in-force", "A2, G2").do("/choose armor", "/choose D1", "/move D1 E3")
    assert table.orderable() == {"G2"}


def test_the_first_hex_counts_as_any_other_and_roads_add_nothing():  # C-STG-5
    def entered(unit, **ground):
        return staged(unit, "probe-left", "K2", "C3", **ground).do(f"/choose {unit}", "/choose C1")

    on_a_road = entered("infantry", roads="C1 B2 B3 A4")
    assert "B2" in on_a_road.reach("C1") and "B3" not in on_a_road.reach("C1")
    assert not on_a_road.may_battle_after("C1", "B2") and on_a_road.do("/order C1").dice("C1", "C3") == 2
    in_a_forest = entered("armor", forest="C1")
    assert not in_a_forest.reach("C1") and not in_a_forest.dice("C1", "C3")
    assert "C2" not in entered("armor", hedgerow="C2").reach("C1")
    assert not entered("artillery").dice("C1", "C3")


def test_an_order_that_is_not_used_to_enter_is_lost():  # C-STG-5
    table = staged("armor", "probe-left", "C2", "C3", then="AAA").do("/battle C2 C3")
    assert not table.can("/choose armor") and len(stock(table).staged) == 1


def test_a_limit_on_sections_binds_placing_and_entering():  # C-STG-6
    table = opening(dice="II AI", theirs={"tokens": 1, "entry": (Flank.LEFT,)}).do("/choose armor")
    assert choices(table) == {"J9", "K9", "L9", "stage"}
    assert table.refusal("/choose A9").rule == "C-STG-6"
    assert not staged("armor", "probe-left", ours={"entry": (Flank.RIGHT,)}).can("/choose armor")
