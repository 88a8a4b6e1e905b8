"""Who is offered which order, on which targets, and with what preview (F-ACT)."""

import pytest

from core.engine.decision import Action
from core.engine.refusal import Refused
from core.fof.charts.items import Item, Line
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.grid import Direction
from core.fof.orders.catalogue import ORDERS
from core.fof.queries import why_not
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.units.loads import put_down
from tests.core.fof.builder import COVER, NO_WORD, Field, at

KIT = {"smoke": 1, "charge": 1, "flamethrower": 3, "fire_radio": 1, "line": 1}
MOVING = "move infiltrate cover reposition sneak"
CARRYING = "pick_up give drop embark"
FIGHTING = f"{MOVING} {CARRYING} spot concentrate grenade cease shift deploy net keep_line"
CLOSE_WEAPONS = "throw_charge place_charge flame"


def busy_card():
    """Nearly every order has a target here."""
    field = Field()
    field.us("truck", "2.2"), field.us("first_sergeant", "2.2"), field.cover("2.2", "basic")
    field.enemy("leader", "2.2"), field.enemy("spotter", "4.2", spotted=False)
    field["2.2"].line, field["2.2"].near_miss = Line.CUT, True
    put_down(field["2.2"], None, Item.WP, 1)
    return field


@pytest.mark.parametrize(
    ("kind", "facts", "menu"),
    [
        ("squad", {}, f"{FIGHTING} {CLOSE_WEAPONS} detach repair"),
        ("assault_team", {}, f"{FIGHTING} {CLOSE_WEAPONS} step_down"),
        ("fire_team", {}, f"{FIGHTING} improve"),
        (
            "bazooka",
            {"flipped": True, "load": {"smoke": 1, "fire_radio": 1, "line": 1}},
            f"{FIGHTING} restore",
        ),
        ("litter_team", {}, f"{MOVING} {CARRYING} improve"),
        ("paralyzed_team", {}, "move improve"),
        ("squad", {"pinned": True}, "move cover reposition unpin"),
        ("squad", {"mined": True}, f"{FIGHTING} {CLOSE_WEAPONS} detach repair -{MOVING} embark"),
        (
            "squad",
            {"exposed": True},
            f"{FIGHTING} {CLOSE_WEAPONS} detach repair -move infiltrate sneak place_charge",
        ),
        ("m4", {"load": {}}, "ready cease shift"),
        ("m4", {"load": {}, "pinned": True}, "unpin"),
    ],
)
def test_the_menu_of_each_kind_of_unit(kind, facts, menu):  # F-UNIT-4 F-VEH-2 F-WPN-8 F-MOV-4 F-ACT-21
    field = busy_card()
    field.us("observer", "1.2")
    unit = field.us(kind, "2.2", **{"load": KIT} | facts)
    offered, _, barred = menu.partition("-")
    expected = set(offered.split()) - set(barred.split())
    if kind == "assault_team":  # its range is point blank
        expected.remove("shift")

    assert field.impulse().menu(unit.tag) == expected


@pytest.mark.parametrize(
    ("kind", "facts", "menu"),
    [
        ("squad", {}, "spot net disembark"),
        ("observer", {}, "spot net disembark call"),
        ("fire_team", {}, "spot net disembark improve"),
        ("squad", {"pinned": True}, "unpin"),
    ],
)
def test_the_menu_of_a_passenger(kind, facts, menu):  # F-VEH-9
    field = busy_card()
    rider = field.us(kind, "2.2", load=KIT, aboard=field.state.tagged("truck1").id, **facts)

    assert field.impulse().menu(rider.tag) == set(menu.split())


def test_which_orders_need_an_hq_even_in_general_initiative():  # F-CMD-5
    field = Field(type="defensive")
    field.us("heavy_mg", "2.1", fpl=Direction.N), field.us("observer", "2.1"), field.enemy("leader", "4.4")
    field.lose(field.us("squad", "2.1")), field.us("fire_team", "2.1"), field.us("fire_team", "2.1")
    field.us("squad", "2.1", 2), field.lose(field.us("platoon_hq", "2.1", 2))
    starred = {"hmg1": {"fpl", "runner"}, "fo1": {"fpf", "runner"}, "t1": {"reconstitute", "runner"}}
    starred["1/2"] = {"rebuild_hq", "runner"}
    alone = {tag: field.impulse().menu(tag) for tag in starred}
    co = field.us("co_hq", "2.1")

    assert {tag: field.impulse().menu(tag) - alone[tag] for tag in starred} == starred
    co.flipped = True
    assert {tag: field.impulse().menu(tag) for tag in starred} == alone


def test_the_most_experienced_hq_gives_a_starred_order():  # F-CMD-5 F-ACT-27
    field = Field()
    field.us("co_hq", "1.1"), field.us("first_sergeant", "1.1"), field.lose(field.us("squad", "1.1"))
    for _ in range(3):
        field.us("fire_team", "1.1")
    (
        field.us("fire_team", "1.1", pinned=True),
        field.us("fire_team", "1.1", cover="basic"),
        field.us("litter_team", "1.1"),
    )

    assert field.impulse().targets("t1", "reconstitute") == ["t2 t3", "t2", "t3"]
    assert field.options()["/order t1 reconstitute t2"].preview.cards == 3


def test_a_platoon_order_costs_two_and_needs_more_than_the_hq():  # F-ACT-14 F-3.3s
    field = Field()
    leader = field.us("platoon_hq", "1.1")
    assert field.impulse(leader).refusal("hq1 platoon_move 2.1") == "F-ACT-14"

    field.us("squad", "1.1")
    field.us("assault_team", "1.1").platoon = 1
    assert field.impulse(leader, 1).refusal("hq1 platoon_move 2.1") == "F-3.3s"
    assert field.impulse(leader, 2).options()["/order hq1 platoon_move 2.1"].preview.members == ("1/1", "hq1")
    assert field.impulse(field.us("co_hq", "1.1")).refusal("hq1 platoon_move 2.1") == "F-ACT-14"
    assert "leave_out" not in field.menu("1/1")


def test_a_platoon_does_not_overstack_and_its_chance_is_that_of_any_success():  # F-ACT-14 F-ACT-16 F-MAP-4
    field = Field()
    leader, _ = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")
    for _ in range(4):
        field.us("squad", "2.1", 2), field.us("squad", "2.2", 3)
    field.us("observer", "2.2"), field.incoming("2.1")
    preview = field.impulse(leader).options()["/order hq1 platoon_infiltrate 2.1"].preview

    assert field.refusal("hq1 platoon_move 2.2") == "F-MAP-4"
    assert (preview.cards, preview.chances) == (3, pytest.approx((1 - 40 / 50 * 39 / 49, 1 - 40 / 50)))


def test_leaving_out_is_for_the_platoon_on_its_hqs_card():  # F-ACT-14
    field = Field()
    leader, _, _ = field.us("platoon_hq", "1.1"), field.us("squad", "1.1"), field.us("fire_team", "1.1")

    assert [tag for tag in ("hq1", "1/1", "t1") if "leave_out" in field.impulse(leader).menu(tag)] == [
        "hq1",
        "1/1",
    ]
    assert field.do("1/1 leave_out").view().impulse.left_out == ("1/1",)
    assert field.menu("1/1") & {"leave_out", "rejoin"} == {"rejoin"}


def test_whom_the_company_hq_activates():  # F-ACT-1 F-3.3.1b
    field = Field()
    co, *_ = field.us("co_hq", "1.1"), field.us("xo", "1.1", pinned=True), field.us("squad", "1.1")
    field.us("platoon_hq", "1.1", aboard=field.us("jeep", "1.1").id)

    assert field.impulse(co).refusal("co activate") == field.refusal("1/1 activate") == "F-ACT-1"
    assert field.do("xo activate").do("hq1 activate").impulse(co).refusal("xo activate") == "F-ACT-1"


def test_what_can_be_called_where():  # F-IND-1 F-VIS-3
    field = Field(
        {"2.1": "woods", "1.2": "woods"},
        map={"columns": 2, "rows": 3},
        agencies=[{"kind": "mortars", "light": 1}],
    )
    observer, _, _ = field.us("observer", "1.1"), field.enemy("leader", "2.2"), field.enemy("leader", "3.1")
    by_day = ["mortars he 2.2", *(f"mortars wp {name}" for name in ("1.1", "1.2", "2.1", "2.2"))]
    assert field.impulse().targets("fo1", "call") == by_day
    assert field.options()["/order fo1 call mortars wp 1.1"].preview.warnings
    assert not field.options()["/order fo1 call mortars wp 1.2"].preview.warnings

    field.state.light = 1
    assert field.targets("fo1", "call")[5:] == [
        f"mortars light {row}.{column}" for row in "123" for column in "12"
    ]
    assert not field.options()["/order fo1 call mortars light 1.1"].preview.warnings
    assert field.refusal("fo1 call artillery he 2.2") == "F-IND-1"
    observer.load = {}
    assert field.refusal("fo1 call mortars he 2.2") == "F-IND-1"


def test_where_mortars_can_be_laid():  # F-IND-5 F-FIRE-8 F-UNIT-8
    field = Field({"1.3": "woods", "2.1": "woods"})
    co, mortars = field.us("co_hq", "1.2"), field.us("mortar_section", "1.2")
    for name in ("1.2", "2.2", "3.2", "4.2", "1.4"):
        field.enemy("spotter", name)

    assert field.impulse(co).targets("mtr", "lay") == ["2.2", "3.2"]
    mortars.exposed = True
    assert field.refusal("mtr lay 2.2") == "F-FIRE-8"
    mortars.load = {}
    assert field.refusal("mtr lay 2.2") == "F-UNIT-8"


def test_where_flares_and_smoke_go():  # F-COM-6 F-WPN-9
    field = Field()
    field.us("squad", "1.1", load={"smoke": 1, "red_star": 1})

    assert field.impulse().targets("1/1", "deploy") == [
        "smoke",
        *(f"red_star {row}.{column}" for row in "012" for column in "12"),
    ]
    assert field.refusal("1/1 deploy red_star 3.1") == "F-COM-6"


def test_the_targets_of_a_grenade():  # F-WPN-2 F-WPN-9 F-TER-7
    field = Field()
    squad = field.us("squad", "1.1", load={"wp_grenade": 1, "rifle_grenade": 1})
    field.us("bazooka", "1.3"), field.enemy("leader", "2.2"), field.enemy("leader", "3.3", cover="basic")
    assert field.impulse().targets("1/1", "grenade") == ["rifle_grenade e1"]
    assert field.targets("baz1", "grenade") == ["e1"]

    field.enemy("leader", "1.1", cover="basic")
    assert field.impulse().targets("1/1", "grenade") == ["1.1a", "wp_grenade 1.1a"]
    squad.cover = field.cover("1.1", "bunker")
    assert (field.refusal("1/1 grenade 1.1a"), field.refusal("1/1 grenade rifle_grenade e1")) == (
        "F-WPN-2",
        "F-TER-7",
    )


def test_a_ranged_grenade_follows_its_cards_fire_over_an_empty_way():  # F-WPN-2 F-FIRE-8
    field = Field({"2.3": "woods"})
    (
        field.us("mortar_team", "1.2"),
        field.enemy("leader", "3.2"),
        field.enemy("leader", "3.4"),
        field.enemy("leader", "1.4"),
    )
    assert field.impulse().targets("mtr1", "grenade") == ["e3", "e1"]

    field.enemy("leader", "1.3", spotted=False)
    assert field.impulse().targets("mtr1", "grenade") == ["e1"]
    field.us("squad", "1.2", aim=at("1.1"))
    assert field.impulse().refusal("mtr1 grenade e1") == "F-WPN-2"


def test_handing_over_and_picking_up_stay_within_an_area():  # F-ACT-20 F-UNIT-9
    field = Field()
    giver, taker = field.us("squad", "1.1", load={"smoke": 8}), field.us("bazooka", "1.1")
    field.us("paralyzed_team", "1.1"), field.us("jeep", "1.1"), field.us("squad", "1.1", cover="basic")
    (
        put_down(field["1.1"], 0, Item.WP, 1),
        put_down(field["1.1"], None, Item.ROCKETS, 1),
        put_down(field["1.1"], None, Item.SHELLS, 7),
    )

    assert field.impulse().targets("1/1", "give") == ["smoke baz1"]
    assert field.targets("1/1", "pick_up") == ["rockets", "shells"]
    field.do("1/1 give smoke baz1")
    assert (giver.load, giver.exposed, taker.load["smoke"], taker.exposed) == ({"smoke": 2}, True, 6, False)
    field.do("1/1 pick_up rockets").do("1/1 pick_up shells")
    assert (giver.load, field.lying("1.1")["shells"]) == ({"smoke": 2, "rockets": 1, "shells": 4}, 3)


def test_which_orders_can_be_undone():
    def commits(field, command):
        return field.impulse().options()[command].commits

    field = Field()
    field.us("squad", "1.1", load={"smoke": 1})
    field["2.2"].mines = True
    orders = ("/move 1/1 2.1", "/order 1/1 deploy smoke", "/order 1/1 detach fire_team", "/move 1/1 2.2")
    assert [commits(field, order) for order in orders] == [False, False, False, True]

    field["4.4"].face_up, field["3.3"].design = False, "woods"
    assert [commits(field, order) for order in orders] == [True, True, False, True]
    field["4.4"].face_up = True
    field.enemy("leader", "4.4")
    assert commits(field, orders[0])


def test_an_order_that_leaves_a_load_behind_says_so():  # F-MOV-3
    field = Field()
    (
        field.us("platoon_hq", "1.1", pinned=True),
        field.us("light_mg", "1.1", pinned=True),
        field.us("xo", "1.1"),
    )
    field.cover("1.1", "basic")
    options = field.impulse().options()

    assert "Company radio" in str(options["/move hq1 0.1"].preview.warnings[0])
    assert not any(
        options[order].preview.warnings for order in ("/move hq1 1.1a", "/move mg1 0.1", "/move xo 0.1")
    )


def test_the_offer_to_exhort():  # F-ACT-2
    field = Field()
    field.standing = {}
    leader, _ = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")
    assert field.impulse(leader, 1).do("1/1 cover", NO_WORD, NO_WORD).view().question == "orders"

    offer = field.impulse().do("1/1 cover", NO_WORD, NO_WORD).options()["/order 1/1 exhort"]
    assert (offer.commits, offer.preview.cost, offer.preview.cards, offer.preview.chance) == (
        True,
        1,
        1,
        12 / 50,
    )
    assert field.do("/pass").view().impulse.spent == 1 and not field.state.deck.in_hand
    field.standing = {"plt1": {"exhort": "always"}}
    assert field.impulse(leader).do("1/1 cover", NO_WORD, NO_WORD, COVER)["1.1"].covers


def test_a_spotting_attempt_shows_no_odds_and_needs_sight():  # F-GEN-5 F-ACT-28
    field = Field({"2.1": "woods", "2.2": "woods", "3.3": "tall_farm"})
    field.us("squad", "1.1")
    for name in ("1.3", "3.1", "3.3"):
        field.enemy("leader", name, spotted=False)
    preview = field.impulse().options()["/order 1/1 spot 1.3"].preview

    assert (preview.cards, preview.chance, field.targets("1/1", "spot")) == (None, None, ["1.3", "3.3"])
    assert field.do("1/1 spot 3.3")["3.3"].unspotted


def test_why_not_in_the_vehicle_phase():  # F-OPEN-23 F-VEH-3
    field = Field()
    field.us("m4", "1.1", 4, ready=True), field.us("squad", "1.1", ready=True)
    field.run("3.6")

    assert {kind: refusal.rule for kind, refusal in why_not(field.state, "tank1")} == {
        OrderKind.SHOOT: "F-VEH-4",
        OrderKind.CONCENTRATE: "F-WPN-1",
        OrderKind.SPOT: "F-ACT-28",
    }
    assert {refusal.rule for _, refusal in why_not(field.state, "1/1")} == {"F-VEH-3"}
    assert field.refusal("tank1 cover") == "F-VEH-3"


@pytest.mark.parametrize(
    ("seat", "typed", "words"),
    [
        ("co", "move tank2 2.1", "played by the seat plt1"),
        ("plt1", "move tank2 3.3", "not next to"),
        ("plt1", "order tank2 shoot tank1", "not an enemy vehicle"),
        ("plt1", "order tank2 shoot e1", "out of its sight"),
    ],
)
def test_a_wrong_order_in_the_vehicle_phase(seat, typed, words):  # F-OPEN-23
    field = Field()
    field.us("m4", "1.1", 4, ready=True), field.us("m4", "1.1", 1, ready=True), field.enemy("stug", "4.3")
    verb, *args = typed.split()

    assert words in str(FIELDS_OF_FIRE.explain(field.run("3.6").state, seat, Action(verb, tuple(args))))


def test_a_seat_is_told_to_begin_its_own_impulse():  # F-3.3.2b
    field = Field()
    field.us("platoon_hq", "1.1", 1), field.us("platoon_hq", "1.1", 2), field.us("platoon_hq", "1.1", 3)
    field.run("3.3.2b")

    assert list(field.options()) == ["/impulse hq1", "/impulse hq2", "/impulse hq3"]
    assert all(option.commits for option in field.options().values())
    assert str(FIELDS_OF_FIRE.explain(field.state, "plt2", Action("end"))).endswith(
        ": /impulse hq2. (F-3.3.2b)"
    )


@pytest.mark.parametrize(
    ("stug", "seat", "orders"),
    [(0, "co", "exhort guards staff"), (1, "plt1", "exhort guards reaction_shots quick_shots")],
)
def test_standing_orders_and_anti_tank_activation_follow_the_enemy_pool(stug, seat, orders):  # F-ACT-9
    field = Field(enemy={"pool": {"stug": stug}})
    field.us("bazooka", "1.1"), field.us("squad", "1.1")

    assert [order.name for order in FIELDS_OF_FIRE.standing_orders(field.state, seat)] == orders.split()
    assert ("ready" in field.impulse().menu("baz1"), "ready" in field.menu("1/1")) == (bool(stug), False)


@pytest.mark.parametrize(
    ("order", "rule", "words"),
    [
        ("1/1 concentrate 3.1", "F-WPN-1", "Name an area of 2.1"),
        ("1/1 grenade 1.1a", "F-WPN-2", "Name a spotted enemy"),
        ("1/1 grenade wp_grenade e1", "F-ACT-30", "for its own card"),
        ("mtr1 grenade e1", "F-FIRE-8", "while Exposed"),
        ("co call cannon he 2.1", "F-IND-1", "may not call"),
        ("co call mortars light 2.1", "F-IND-1", "no mission is left"),
    ],
)
def test_an_attack_that_is_not_allowed_is_refused_with_its_rule(order, rule, words):  # F-OPEN-23
    field = Field()
    field.us("squad", "1.1", cover="basic", load={"wp_grenade": 1, "rifle_grenade": 1})
    field.us("co_hq", "1.1"), field.us("mortar_team", "1.1", exposed=True), field.enemy("leader", "2.1")

    refusal = FIELDS_OF_FIRE.explain(field.impulse().state, "co", Action("order", tuple(order.split())))

    assert refusal.rule == rule and words in str(refusal)


def test_leaving_out_is_offered_to_no_other_platoon_or_card():  # F-ACT-14
    field = Field()
    leader = field.us("platoon_hq", "2.2", 2)
    teams = [
        field.us("bazooka", place, platoon)
        for place, platoon in (("2.2", 1), ("2.2", 2), ("2.2", 3), ("1.1", 2), ("3.3", 2))
    ]

    assert [ORDERS[OrderKind.LEAVE_OUT].concerns(field.impulse(leader).state, team) for team in teams] == [
        False,
        True,
        False,
        False,
        False,
    ]


def test_why_not_needs_an_impulse_or_the_vehicle_phase():  # F-3.3
    field = Field()
    field.us("squad", "1.1")

    for section in ("3.1", "3.5", "3.8"):
        field.state.section = Section(section)
        with pytest.raises(Refused, match="none is under way"):
            why_not(field.state, "1/1")


FOR_ANYONE = f"{MOVING} spot pick_up"


@pytest.mark.parametrize(
    ("kind", "suited"),
    [
        ("co_hq", "activate call ccp drop give net step_down"),
        ("xo", "activate ccp drop give runner step_down"),
        ("first_sergeant", "activate ccp runner step_down"),
        (
            "platoon_hq",
            "activate drop give runner step_down "
            "platoon_concentrate platoon_grenade platoon_infiltrate platoon_move",
        ),
        ("squad", "cease concentrate detach grenade runner shift supplement"),
        ("observer", "call drop give net runner step_down"),
        ("light_mg", "cease concentrate give grenade runner shift step_down"),
        ("mortar_section", "cease concentrate drop give grenade lay runner shift"),
        ("mortar_team", "cease give grenade runner shift step_down"),
        ("assault_team", "cease concentrate grenade reconstitute runner shift step_down"),
        ("fire_team", "cease concentrate grenade improve reconstitute runner shift"),
        ("litter_team", "improve runner"),
    ],
)
def test_the_orders_that_are_offered_or_explained_for_a_unit(kind, suited):  # F-ACT-1 F-ACT-37 F-OPEN-23
    field = Field()
    unit = field.us(kind, "1.1")

    listed = field.impulse().menu(unit.tag) | {order for order, _ in why_not(field.state, unit.tag)}

    assert listed == {*FOR_ANYONE.split(), *suited.split()}


@pytest.mark.parametrize(
    ("commands", "spent", "rule"), [(0, 0, "F-3.3s"), (1, 6, "F-CMD-3"), (2, 6, "F-CMD-3"), (0, 6, "F-3.3s")]
)
def test_an_order_that_cannot_be_paid_for_says_why(commands, spent, rule):  # F-3.3s F-CMD-3
    field = Field()
    field.impulse(field.us("co_hq", "1.1"), commands).state.impulse.spent = spent

    assert field.refusal("/move co 1.2") == rule


def test_a_starred_order_in_general_initiative_is_refused_for_want_of_an_hq():  # F-CMD-5
    field = Field()
    field.us("co_hq", "1.1"), field.us("squad", "3.3")

    assert field.impulse().refusal("1/1 runner") == "F-CMD-5"
