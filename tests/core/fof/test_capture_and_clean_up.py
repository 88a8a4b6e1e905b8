import pytest

from core.fof import events
from core.fof.board.card import Card
from core.fof.charts.terms import ENEMY, Control
from tests.core.fof.builder import CROSSHAIRS, GRENADE, Field, at, r


def test_a_squad_takes_two_prisoners():  # F-EX-22 F-3.5 F-CAP-1 F-CAP-2
    field = Field()
    squad = field.us("squad", "2.1")
    field.enemy("paralyzed_team", "2.1"), field.enemy("litter_team", "2.1", cover="basic")

    field.run("3.5")

    losses = field.view().log.losses
    assert (field.kinds("2.1"), squad.steps, field.view().score) == (["squad"], 2, 4)
    assert (losses.enemy_prisoners, losses.us_guards) == (2, 1)


@pytest.mark.parametrize(("captor", "captured"), [("observer", False), ("m4", False), ("fire_team", True)])
def test_only_armed_infantry_captures(captor, captured):  # F-CAP-1
    field = Field()
    field.us(captor, "2.1"), field.enemy("paralyzed_team", "2.1", pinned=True)

    assert bool(field.run("3.5").told(events.Captured)) is captured


def test_a_pinned_unspotted_enemy_captures_with_his_smallest_unit():  # F-OPEN-9 F-CAP-2
    field = Field()
    field.us("litter_team", "2.1"), field.casualties("2.1", 1)
    for kind in ("enemy_squad", "enemy_light_mg"):
        field.enemy(kind, "2.1", spotted=False, pinned=True)

    field.run("3.5")

    assert (field.kinds("2.1"), field.lying("2.1"), field.one(events.Captured).guard) == (
        ["enemy_squad"],
        {"casualty": 1},
        None,
    )


def test_the_player_may_choose_the_guard():  # F-3.5 F-UNIT-6
    field = Field()
    field.standing["plt1"]["guards"] = "ask"
    field.us("squad", "2.1"), field.us("squad", "2.1", steps=2), field.enemy("litter_team", "2.1")

    assert list(field.run("3.5").options()) == ["/choose 1/1", "/choose 2/1"]
    assert field.do("/choose 2/1").kinds("2.1") == ["fire_team", "squad"]


def test_with_no_prisoners_taken_they_become_casualties():  # F-3.5
    field = Field(enemy={"takes_prisoners": False})
    field.us("paralyzed_team", "2.1")
    enemy = field.enemy("enemy_squad", "2.1")

    assert (field.run("3.5").lying("2.1"), enemy.steps) == ({"casualty": 1}, 3)


def test_an_exposed_litter_team_takes_one_casualty_to_the_quiet_card():  # F-EX-23 F-CAP-3 F-OPEN-11
    field = Field()
    team = field.us("litter_team", "2.2", exposed=True)
    field.casualties("2.2", 2)
    for name in ("2.2", "1.1", "1.3"):
        field.incoming(name)

    field.run("3.5")

    assert (team.at, team.load, field.lying("2.2")) == (at("1.2"), {"casualty": 1}, {"casualty": 1})


def test_who_retreats_and_where():  # F-OPEN-10 F-OPEN-11 F-OPEN-12 F-CAP-3
    field = Field({"1.2": "village", "1.3": "woods"})
    pinned, litter = field.us("paralyzed_team", "2.2", pinned=True), field.us("litter_team", "2.2")
    waiting, _ = field.us("paralyzed_team", "3.4"), field.us("squad", "2.1", aim=at("2.2"))
    field.enemy("leader", "1.2", spotted=False), field.incoming("3.4", pending=True)

    field.refresh().run("3.5")

    assert [str(unit.at) for unit in (pinned, litter, waiting)] == ["2.2", "1.3", "3.4"]
    assert litter.exposed


def test_an_enemy_team_retreats_off_the_top_row_with_a_casualty():  # F-CAP-3
    field = Field()
    field.enemy("litter_team", "4.1"), field.casualties("4.1", 1, ENEMY), field.incoming("4.1")

    assert (field.run("3.5").kinds("4.1"), field.lying("4.1"), field.view().score) == ([], {}, 0)


@pytest.mark.parametrize(
    ("mission", "left"), [("offensive", ["3.2", "3.3"]), ("patrol", ["3.1", "3.2", "3.3"])]
)
def test_enemy_casualties_left_behind_are_captured(mission, left):  # F-CAP-4
    field = Field(type=mission)
    for name in ("1.1", "3.1", "3.2", "3.3", "3.4"):
        field.casualties(name, 1, ENEMY)
    field.contact("3.2", "c"), field.enemy("leader", "3.3"), field.us("observer", "3.4")

    assert [str(card.at) for card in field.run("3.5").state.cards if card.ground] == left


def test_casualties_leave_from_the_collection_point_and_the_staging_area():  # F-CAP-5 F-OPEN-22 F-3.8
    field = Field()
    field.state.controls[Control.CCP] = at("1.2")
    carrier = field.us("squad", "1.2", load={"casualty": 1})
    field.state.ledger[carrier.side].entered += 1
    for name in ("0.1", "1.2", "1.3"):
        field.casualties(name, 1)

    assert field.run("3.8").view().log.losses.us_evacuated == 3 and field.lying("1.3") == {"casualty": 1}
    field.casualties("1.2", 1), field.enemy("leader", "1.2")
    assert field.run("3.8").lying("1.2") == {"casualty": 1}


def test_what_clean_up_removes_and_what_stays():  # F-3.8
    field = Field(visibility={"light": [0, 0, 1]})
    squad = field.us("squad", "2.1", load={"smoke": 1}, cover="basic")
    leader = field.us("platoon_hq", "1.4", saved=2, activated=True, pinned=True, exposed=True, ready=True)
    field.enemy("leader", "2.1"), field.incoming("4.4")
    field.impulse().do("1/1 grenade e1", GRENADE, CROSSHAIRS).do("1/1 concentrate 2.1", CROSSHAIRS, GRENADE)
    field.do("1/1 deploy smoke")
    card = field["2.1"]
    card.near_miss, card.illumination = True, 2

    field.run("3.8")

    assert (card.markers, card.smoke, card.near_miss, card.illumination) == ([], 0, False, 0)
    assert (leader.activated, leader.exposed, leader.ready, leader.pinned, leader.saved) == (
        False,
        False,
        False,
        True,
        2,
    )
    assert (squad.firing_at, squad.cover, field["4.4"].shelled) == (at("2.1"), 0, True)
    assert (field.state.turn, field.state.light) == (3, 1)


def test_an_offensive_is_won_by_securing_and_clearing():  # F-MIS-2 F-MIS-5
    field = Field()
    primary, secondary = (
        str(field.state.controls[control]) for control in (Control.PRIMARY, Control.SECONDARY)
    )
    field.us("squad", primary)
    assert not field.run("3.8").state.stack

    field.us("observer", secondary), field.contact("1.1", "c")
    assert not field.run("3.8").state.stack
    field["1.1"].contacts = []

    assert (field.run("3.8").do("/end").game().result.winner, field.view().score) == ("us", 5 + 4)


@pytest.mark.parametrize(
    ("turn", "kind", "ending"), [(10, "squad", "out_of_time"), (2, "litter_team", "nobody_left")]
)
def test_a_mission_is_lost(turn, kind, ending):  # F-MIS-5
    field = Field()
    field.state.turn = turn
    field.us(kind, "1.1")

    assert (field.run("3.8").one(events.MissionEnded).ending, field.state.winner) == (ending, "enemy")


def test_a_defence_is_lost_to_unresolved_markers():  # F-MIS-3 F-3.2.2 F-3.8
    field = Field(type="defensive", contacts=[{"row": 2, "letters": "b", "count": 2, "turns": [2, 3]}])
    field.us("squad", "1.1")

    field.run("3.2.2", r(4, 4), r(1, 3))
    assert [str(card.at) for card in field.state.cards if card.contacts] == ["2.1", "2.4"]
    assert (field.run("3.8").state.broken_through, field.state.winner) == (4, None)

    assert field.run("3.2.2", r(1, 4), r(1, 3)).run("3.8").one(events.MissionEnded).ending == "line_broken"


@pytest.mark.parametrize(("pinned", "winner"), [(True, "us"), (False, "enemy")])
def test_a_defence_is_won_with_no_fighting_enemy_behind_the_line(pinned, winner):  # F-MIS-3
    field = Field(type="defensive")
    field.us("squad", "2.4"), field.enemy("enemy_squad", "2.1", pinned=pinned)
    assert field.impulse().refusal("/move 1/1 3.4") == "F-MIS-3"
    field.state.turn = 10

    assert field.state.tactic == "overrun" and field.run("3.8").state.winner == winner


def test_a_patrol_reaches_its_points_in_order_and_comes_home():  # F-MIS-4
    field = Field(type="patrol", controls=["primary", "route1", "route2"])
    field.state.controls = {
        Control.ROUTE_1: at("2.1"),
        Control.ROUTE_2: at("3.1"),
        Control.PRIMARY: at("4.1"),
    }
    field.us("squad", "3.1", on_patrol=True), field.us("squad", "1.4")
    assert field.run("3.8").state.route_reached == 0
    assert field.impulse().refusal("/move 2/1 1.3") == "F-MIS-4"

    for name in ("2.1", "3.1", "4.1", "3.1"):
        field.impulse().do(f"/move 1/1 {name}").run("3.8")
    field.impulse().do("1/1 detach assault_team").do("/move t1 2.1").run("3.8")
    assert (field.state.route_reached, field.state.winner) == (2, None)

    assert field.impulse().do("/move t1 1.1").run("3.8").state.winner == "us"


@pytest.mark.parametrize(("number", "left"), [(1, {"casualty": 1}), (2, {"casualty": 1, "radio": 1})])
def test_a_radio_may_be_lost_with_a_team_that_is_given_no_quarter(number, left):  # F-3.5 F-COM-3
    field = Field(enemy={"takes_prisoners": False})
    field.us("paralyzed_team", "2.1", load={"radio": 1}), field.enemy("enemy_squad", "2.1")

    assert field.run("3.5", r(number, 2)).lying("2.1") == left


@pytest.mark.parametrize(("place", "through"), [("1.1", 2), ("2.1", 2), ("3.1", 0)])
def test_only_a_marker_behind_the_line_breaks_through(place, through):  # F-3.8 F-MIS-3
    field = Field(type="defensive")
    field.us("squad", "1.4"), field.contact(place, "a")

    assert (field.run("3.8").state.broken_through, field[place].contacts) == (through, [])


def test_a_paralyzed_team_leaves_the_casualty_behind():  # F-3.5
    field = Field()
    (
        field.us("paralyzed_team", "2.1"),
        field.casualties("2.1", 1),
        field.incoming("2.1"),
        field.incoming("1.2"),
    )

    assert field.run("3.5").lying("2.1") == {"casualty": 1} and field.one(events.Moved).retreat


def test_captured_and_evacuated_casualties_are_told_apart():  # F-CAP-4 F-CAP-5
    field = Field()
    field.us("squad", "1.1"), field.casualties("2.1", 2, ENEMY), field.casualties("0.1", 3)

    told = [field.run(section).one(events.CasualtiesRemoved) for section in ("3.5", "3.8")]

    assert [(each.side, each.number, each.captured) for each in told] == [
        ("enemy", 2, True),
        ("us", 3, False),
    ]


@pytest.mark.parametrize("ruthless", ["us", "enemy"])
def test_each_side_takes_prisoners_or_not_by_its_own_rule(ruthless):  # F-3.5 F-CAP-2
    field = Field(**{ruthless: {"takes_prisoners": False}})
    field.us("squad", "1.1"), field.enemy("litter_team", "1.1")
    field.enemy("enemy_squad", "3.3"), field.us("litter_team", "3.3")

    taken = [event.prisoners for event in field.run("3.5").told(events.Captured)]

    assert taken == [ruthless != "us", ruthless != "enemy"]


def test_guards_are_offered_easiest_to_spare_first():  # F-3.5
    field = Field()
    field.standing["co"]["guards"] = "ask"
    field.us("xo", "1.1", flipped=True), field.us("light_mg", "1.1"), field.us("squad", "1.1", steps=2)
    field.us("squad", "1.1"), field.us("fire_team", "1.1"), field.enemy("litter_team", "1.1")

    options = field.run("3.5").options().values()

    assert [option.preview.unit for option in options] == ["t1", "2/1", "1/1", "mg1", "xo"]
    assert all(option.commits for option in options)


def test_a_team_does_not_retreat_onto_a_full_card_or_out_of_the_grid():  # F-CAP-3 F-MAP-4
    field = Field({"1.1": "village"})
    field.state.lay(Card(at("1.0"), "village"))
    for _ in range(4):
        field.us("squad", "1.1"), field.us("xo", "1.1")
    team, _ = field.us("litter_team", "2.1"), field.incoming("2.1")

    assert field.run("3.5") and team.at == at("1.2")


@pytest.mark.parametrize(
    ("type", "winner"), [("offensive", "enemy"), ("defensive", "us"), ("patrol", "enemy")]
)
def test_who_wins_when_time_runs_out(type, winner):  # F-MIS-5 F-MIS-3
    field = Field(type=type)
    field.us("squad", "1.1", on_patrol=True)
    field.state.turn = 9
    assert field.run("3.8").state.winner is None

    assert field.run("3.8").state.winner == winner


def test_a_lone_captor_gives_the_guard_without_a_question():  # F-3.5
    field = Field()
    field.standing["co"]["guards"] = "ask"
    field.us("squad", "1.1", 0), field.enemy("litter_team", "1.1")

    assert field.run("3.5").one(events.Captured).guard.kind == "squad"
