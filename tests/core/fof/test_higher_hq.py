import pytest

from core.fof import events
from core.fof.charts.terms import ENEMY, Control
from tests.core.fof.builder import HQ_ICON, NO_HQ_ICON, NO_WORD, RALLY, Field, at, card, r


def friendly(field, number, *more):
    return field.run("3.1", HQ_ICON, r(number, 10), *more)


def hostile(field, number, *more):
    return field.run(
        "3.2.1" if field.state.mission.type == "defensive" else "3.4.1", HQ_ICON, r(number, 10), *more
    )


@pytest.mark.parametrize("section", ["3.1", "3.2.1", "3.4.1"])
def test_no_draw_on_turn_one_and_no_event_without_the_icon(section):  # F-3.1 F-3.2.1 F-3.4.1
    field = Field()
    assert field.run(section, NO_HQ_ICON).events[0].happened is None

    field.state.turn = 1

    assert not field.run(section).events


def test_an_event_that_cannot_happen_is_not_redrawn():  # F-OPEN-2
    field = friendly(Field(), 4)

    assert len(field.one(events.FriendlyEventChecked).cards) == 2 and not field.state.units


@pytest.mark.parametrize(("saved", "left", "score"), [(2, 1, 1), (0, 0, 0)])
def test_a_report_takes_three_commands(saved, left, score):  # F-EVT-1 F-EVT-2
    field = Field()
    field.us("co_hq", "1.1", saved=saved)

    friendly(field, 1).run("3.3.1a").run("3.3.1b", card(activated=2))

    impulse = field.view().impulse
    assert ((impulse.commands, impulse.spent) if impulse else (0, 3), field.view().score) == (
        (left, 3),
        score,
    )


def test_radio_trouble():  # F-EVT-2 F-3.3.1a
    field = Field()
    co = field.us("co_hq", "1.1")

    friendly(field, 2).run("3.3.1a").run("3.3.2a", card(initiative=3))

    assert (co.activated, field.view().impulse.commands, field.view().score) == (False, 1, 1)


def test_guns_moving_for_this_turn():  # F-EVT-1 F-EVT-2
    field = Field()
    field.us("observer", "1.1"), field.enemy("leader", "2.1")

    assert friendly(field, 3, r(2, 2)).impulse().refusal("fo1 call mortars he 2.1") == "F-EVT-2"
    assert "/order fo1 call mortars he 2.1" in field.run("3.8").impulse().options()


def test_a_senior_visitor_stays_two_turns():  # F-EVT-2
    field = Field()
    co = field.us("co_hq", "1.1", cover="basic")

    visitor = friendly(field, 4).state.tagged("bn")

    assert (visitor.beside(co), visitor.experience, visitor.load) == (True, "line", {})
    assert field.run("3.8").state.tagged("bn") and not field.run("3.8").state.tagged("bn")


def test_an_open_flank_and_pressing_on():  # F-EVT-1 F-EVT-2
    field = Field()
    field.us("squad", "2.1"), field.us("squad", "1.1")

    assert friendly(field, 5).impulse().refusal("/move 1/1 3.1") == "F-EVT-2"
    assert friendly(field, 6).impulse().do("/move 2/1 2.1").view().score == 0
    assert field.do("/move 1/1 3.1").view().score == 1


def test_a_patrol_presses_on_toward_its_route_point_or_strays():  # F-EVT-2
    field = Field(type="patrol")
    field.state.controls[Control.ROUTE_1] = at("3.3")
    squad = field.us("squad", "1.1", on_patrol=True)

    assert friendly(field, 7).impulse().do("/move 1/1 2.2").view().score == 1
    friendly(field.run("3.8"), 9, r(8, 8))
    assert (squad.at, squad.exposed) == (at("3.3"), True)


def test_a_defence_is_not_told_to_press_on():  # F-EVT-2
    assert friendly(Field(type="defensive"), 6).one(events.FriendlyEventChecked).happened == "quiet"


def test_rain_limits_visibility_for_a_turn():  # F-EVT-2 F-VIS-1
    field = Field()
    field.us("squad", "1.1")

    assert friendly(field, 8).view().limited_visibility and not field.run("3.8").view().limited_visibility


def test_resupply():  # F-EVT-2 F-3.1
    field = Field()
    field.us("light_mg", "0.1")

    assert friendly(field, 10).do("/choose mg_ammo 1.3").lying("1.3") == {"mg_ammo": 4}


def test_evacuation():  # F-EVT-3
    field = Field()
    field.casualties("2.1", 1, ENEMY), field.casualties("2.2", 2, ENEMY), field.us("squad", "2.1")

    assert (hostile(field, 1).lying("2.1"), field.lying("2.2")) == ({"enemy_casualty": 1}, {})


@pytest.mark.parametrize(("number", "kind"), [(2, "enemy_mortar"), (3, "leader"), (4, "enemy_heavy_mg")])
def test_displacement(number, kind):  # F-EVT-3
    field = Field({"2.1": "woods"})
    (
        field.enemy(kind, "4.2"),
        field.enemy("spotter", "4.2"),
        field.enemy(kind, "1.1"),
        field.us("observer", "1.1"),
    )

    assert (hostile(field, number).kinds("4.2"), kind in field.kinds("1.1")) == (["spotter"], True)


def test_those_rallied_by_the_event_skip_their_check():  # F-EVT-3 F-OPEN-3
    field = Field()
    squad, team = field.enemy("enemy_squad", "3.1", pinned=True), field.enemy("litter_team", "3.1")
    field["3.1"].mines = True

    hostile(field, 5, RALLY, NO_WORD, NO_WORD)

    assert (squad.pinned, team.kind) == (False, "litter_team")
    assert not field.run("3.4.2").told(events.EnemyActed)


def test_withdrawal():  # F-EVT-3
    field = Field()
    field.enemy("leader", "4.1")
    units = [
        field.enemy("enemy_squad", "2.1"),
        field.enemy("enemy_squad", "2.2", pinned=True),
        field.enemy("at_gun", "2.3"),
    ]

    hostile(field, 7)

    assert (
        [str(unit.at) for unit in field.state.units]
        == [str(unit.at) for unit in units]
        == ["3.1", "2.2", "2.3"]
    )


def test_a_counterattack_lasts_three_more_turns():  # F-EX-26 F-3.4.1 F-EVT-3 F-OPEN-5 F-PC-2
    field = Field()
    field.state.turn = 4
    for name in ("4.1", "2.2", "1.4"):
        field.us("squad", name)
    field.contact("3.3", "b")

    hostile(field, 9)

    assert [(m.letter, m.face_up) for name in ("2.2", "4.1", "1.4") for m in field[name].contacts] == [
        ("a", True),
        ("a", True),
    ]
    tactics = [field.state.tactic] + [field.run("3.8").state.tactic for _ in range(4)]
    assert (tactics, field.state.turn) == (["assault"] * 4 + ["deliberate"], 8)


def test_a_second_counterattack_restarts_the_count_and_keeps_the_order_of_phases():  # F-OPEN-4 F-OPEN-5
    field = Field()
    field.us("squad", "1.1")
    hostile(field, 9).run("3.8")

    hostile(field, 10).run("3.8")

    sections = field.next_turn
    assert field.view().counterattack_until == 6
    assert sections.index("3.3.2d") < sections.index("3.4.2")


def test_a_counterattack_in_a_defence_is_an_overrun():  # F-EVT-3 F-3.2.1 F-3.2
    assert hostile(Field(type="defensive"), 9).state.tactic == "overrun"


def test_evacuation_takes_carried_casualties_too():  # F-EVT-3
    field = Field()
    bearer = field.enemy("litter_team", "3.1", load={"enemy_casualty": 1})
    field.state.ledger[ENEMY].entered += 1

    hostile(field, 1)

    assert bearer.load == {}


def test_a_vehicle_withdraws_unexposed_and_only_where_it_can_drive():  # F-EVT-3 F-VEH-2 F-TN-4
    field = Field({"3.3": "woods"})
    tanks = [field.enemy("stug", name) for name in ("2.1", "2.3")]

    hostile(field, 7)

    assert [(str(tank.at), tank.exposed) for tank in tanks] == [("3.1", False), ("2.3", False)]


def test_radio_trouble_stops_a_visitor_from_activating_the_co():  # F-EVT-2
    field = Field()
    field.us("co_hq", "1.1"), friendly(field, 4)

    assert friendly(field, 2).run("3.3.1a").refusal("co activate") == "F-EVT-2"


def test_a_visitor_draws_for_mines_as_he_arrives():  # F-EVT-2 F-WPN-8
    field = Field()
    field.us("co_hq", "1.1")
    field["1.1"].mines = True

    assert friendly(field, 4, *[card(icon="burst")] * 3).view().unit("bn").mined


def test_nobody_strays_from_a_vehicle():  # F-EVT-2 F-VEH-9
    field = Field(type="patrol")
    truck = field.us("truck", "2.2", on_patrol=True)
    field.us("squad", "2.2", on_patrol=True, aboard=truck.id)

    assert not friendly(field, 9).told(events.Moved)


@pytest.mark.parametrize("turn", [2, 3, 4])
def test_a_visitor_leaves_in_the_next_turns_clean_up(turn):  # F-EVT-2
    field = Field()
    field.state.turn = turn
    field.us("co_hq", "1.1"), field.contact("4.4", "a"), friendly(field, 4)

    assert [bool(field.run("3.8").view().unit("bn")) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("type", "turn", "until", "told"),
    [
        ("offensive", 4, 4, ["deliberate"]),
        ("offensive", 3, 4, []),
        ("defensive", 4, 4, ["assault"]),
        ("defensive", 5, 0, ["overrun"]),
        ("defensive", 6, 0, []),
    ],
)
def test_a_change_of_tactic_is_told_in_clean_up(type, turn, until, told):  # F-3.4.1 F-MIS-3
    field = Field(type=type)
    field.us("squad", "1.1")
    field.state.turn, field.state.counterattack_until = turn, until

    assert [event.tactic for event in field.run("3.8").told(events.TacticChanged)] == told


@pytest.mark.parametrize(("number", "agency"), [(1, "artillery"), (2, "cannon"), (3, "mortars")])
def test_which_guns_are_moving(number, agency):  # F-EVT-2
    field = Field(agencies=[{"kind": kind} for kind in ("artillery", "cannon", "mortars")])

    friendly(field, 3, r(number, 3))

    assert [each.kind for each in field.view().agencies if not each.available] == [agency]


@pytest.mark.parametrize(("to", "points"), [("2.3", 1), ("2.2", 0), ("1.1", 0), ("2.1", 0)])
def test_only_a_move_nearer_the_route_point_presses_on(to, points):  # F-EVT-2
    field = Field(type="patrol")
    field.state.controls[Control.ROUTE_1] = at("3.4")
    field.us("squad", "1.2", on_patrol=True), friendly(field, 6)

    assert field.impulse().do(f"/move 1/1 {to}").view().score == points
