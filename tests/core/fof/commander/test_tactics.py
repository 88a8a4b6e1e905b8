"""Small positions in which a sensible commander has one plain thing to do."""

import pytest

from core.fof.board.card import TargetMarker
from core.fof.charts.items import Item
from core.fof.charts.terms import ROUTE, Control, Vof
from core.fof.commander.agent import Commander
from core.fof.commander.assessment import Assessment
from core.fof.commander.moving import rate_move
from core.fof.commander.option_value import Motive
from core.fof.units.loads import put_down
from tests.core.fof.builder import GRENADE, Field, at

WOODS = {f"{row}.{column}": "woods" for row in range(1, 5) for column in range(1, 5)}


def advice(field):
    decision, view = field.game().decisions[0], field.view()
    action = Commander(0).choose(view, decision)
    reason = Commander(0).reason(view, decision, action)
    return str(action), next(motive for motive in Motive if str(motive.label) in str(reason))


def platoon(field, place, **facts):
    hq = field.us("platoon_hq", place, done=True, **facts)
    for _ in range(3):
        field.us("squad", place, **facts)
    return hq


def test_the_company_hq_activates_a_platoon():
    field = Field(WOODS)
    co = field.us("co_hq", "1.2")
    platoon(field, "1.2").done = False

    assert advice(field.impulse(co, 1)) == ("/order hq1 activate", Motive.ACTIVATE)


def test_one_squad_scouts_and_the_rest_wait():
    field = Field(WOODS)
    hq = platoon(field, "1.2")
    field.contact("2.2", "b")
    field.impulse(hq, 3)

    assert advice(field) == ("/move 1/1 2.2", Motive.SCOUT)
    assert advice(field.do("/move 1/1 2.2")) == ("/end", Motive.SAVE)


def test_a_marker_in_the_way_is_scouted_though_its_row_need_not_be_cleared():
    field = Field(WOODS | {"2.3": "village"}, victory={"clear_rows": []})
    hq = platoon(field, "1.2")
    for column in range(1, 5):
        field.contact(f"2.{column}", "b")

    assert advice(field.impulse(hq, 3)) == ("/move 1/1 2.3", Motive.SCOUT)


def test_a_platoon_crosses_cleared_ground_together_and_goes_round_mines():
    field = Field(WOODS)
    hq = platoon(field, "1.2")
    field["2.1"].mines = field["2.2"].mines = True

    assert advice(field.impulse(hq, 2)) == ("/order hq1 platoon_move 2.3", Motive.ADVANCE)


def test_the_company_hq_moves_to_where_its_radio_reaches():
    field = Field(WOODS)
    co = field.us("co_hq", "1.2")
    platoon(field, "3.2")

    action, motive = advice(field.impulse(co, 1))

    assert action.startswith("/move co 2.") and motive is Motive.IN_TOUCH


def test_an_unspotted_enemy_is_spotted_first():
    field = Field(WOODS)
    squad = field.us("squad", "1.2")
    field.enemy("enemy_squad", "2.2", spotted=False, cover="trench")

    assert advice(field.impulse(None, 1)) == (f"/order {squad.tag} spot 2.2", Motive.SPOT)


def test_a_platoon_concentrates_on_an_enemy_that_it_cannot_go_to():
    field = Field(WOODS, type="defensive")
    hq = platoon(field, "2.2", cover=field.cover("2.2", "foxholes"))
    for column in (1, 3, 4):
        field.us("light_mg", f"2.{column}")
    field.enemy("enemy_squad", "3.2")

    assert advice(field.impulse(hq, 2)) == ("/order hq1 platoon_concentrate 3.2", Motive.CONCENTRATE)


@pytest.mark.parametrize("agency", ["artillery", "air"])
def test_shells_are_called_on_the_enemy_but_never_on_friends(agency):
    field = Field(WOODS, agencies=[{"kind": agency}])
    field.us("observer", "1.2", agency=field.state.support[0].kind)
    field.enemy("enemy_squad", "2.2", cover="trench")

    assert advice(field.impulse(None, 1)) == (f"/order fo1 call {agency} he 2.2", Motive.SHELL)
    field.us("squad", "2.2")
    assert "call" not in advice(field.impulse(None, 1))[0]


def test_a_pinned_enemy_is_assaulted_and_grenaded():
    field = Field(WOODS)
    squad = field.us("squad", "1.2")
    field.enemy("enemy_light_mg", "2.2", cover="foxholes", pinned=True)

    assert advice(field.impulse(None, 2)) == ("/order 1/1 infiltrate 2.2", Motive.ASSAULT)
    squad.at = at("2.2")
    assert advice(field.impulse(None, 1)) == ("/order 1/1 grenade 2.2a", Motive.CLOSE_ATTACK)


def test_fire_on_our_own_troops_is_stopped():
    field = Field(WOODS)
    field.us("light_mg", "1.2")
    field.enemy("enemy_squad", "2.2", cover="trench", pinned=True)
    field.refresh().us("squad", "2.2", exposed=True)

    assert advice(field.impulse(None, 1)) == ("/order mg1 cease", Motive.OWN_FIRE)


def test_smoke_hides_a_platoon_caught_in_the_open():
    field = Field()
    hq = platoon(field, "1.2", exposed=True, load={"smoke": 1})
    field.enemy("enemy_heavy_mg", "4.2", spotted=False, cover="trench")

    assert advice(field.impulse(hq, 1)) == ("/order hq1 deploy smoke", Motive.SMOKE)


def test_a_scout_under_fire_seeks_cover():
    field = Field({"1.2": "village"})
    field.us("squad", "1.2", exposed=True)
    field.enemy("enemy_heavy_mg", "4.2", cover="trench")

    assert advice(field.impulse(None, 1)) == ("/order 1/1 cover", Motive.COVER)


@pytest.mark.parametrize(
    ("kind", "facts", "order", "motive"),
    [
        ("squad", {"pinned": True}, "1/1 unpin", Motive.UNPIN),
        ("litter_team", {}, "t1 improve", Motive.RALLY),
        ("platoon_hq", {"flipped": True}, "hq1 restore", Motive.RALLY),
    ],
)
def test_shaken_units_are_rallied(kind, facts, order, motive):
    field = Field(WOODS)
    field.us(kind, "1.2", **facts)

    assert advice(field.impulse(None, 1)) == (f"/order {order}", motive)


def test_an_hq_picks_up_the_radio_that_it_lacks():
    field = Field(WOODS)
    hq = field.us("platoon_hq", "4.2", load={"radio": 0})
    put_down(field["4.2"], None, Item.COMPANY_RADIO, 1)

    assert advice(field.impulse(hq, 1)) == ("/order hq1 pick_up radio", Motive.PICK_UP)


def test_a_squad_secures_an_objective_and_stays_on_it():
    field = Field(WOODS)
    squad = field.us("squad", "3.1")
    assert field.state.controls[Control.PRIMARY] == at("4.2")

    assert advice(field.impulse(None, 1)) == ("/move 1/1 4.2", Motive.HOLD)
    squad.at = at("4.2")
    field.contact("3.2", "c")
    assert advice(field.impulse(None, 1)) == ("/end", Motive.DONE)


def test_a_tank_is_activated_and_shoots_at_armor():
    field = Field()
    tank = field.us("m10", "1.2", 4)
    field.enemy("panzer_iv", "2.2")

    assert advice(field.impulse(None, 1)) == (f"/order {tank.tag} ready", Motive.READY)
    tank.ready = True
    assert advice(field.run("3.6")) == (f"/order {tank.tag} shoot e1", Motive.SHOOT)


def test_a_tank_takes_the_only_way_forward():
    field = Field(WOODS | {"1.2": "fields", "2.3": "fields", "3.3": "fields"})
    tank = field.us("m4", "1.2", 4, ready=True)

    assert advice(field.run("3.6")) == (f"/move {tank.tag} 2.3", Motive.ADVANCE)


def test_a_defence_covers_a_marker_on_an_empty_card():
    field = Field(WOODS, type="defensive")
    hq = platoon(field, "2.2")
    field.contact("2.3", "a")

    assert advice(field.impulse(hq, 1)) == ("/move 1/1 2.3", Motive.HOLD)


@pytest.mark.parametrize(
    ("reached", "seen", "start", "goal", "motive"),
    [
        (0, False, "1.2", "2.2", Motive.ROUTE),
        (2, False, "3.2", "4.2", Motive.ROUTE),
        (2, True, "4.2", "3.3", Motive.ROUTE),
        (4, True, "2.3", "1.", Motive.HOME),
    ],
)
def test_a_patrol_walks_its_route_by_the_objective_and_comes_home(reached, seen, start, goal, motive):
    field = Field(WOODS, type="patrol")
    assert [str(field.state.controls[point]) for point in ROUTE] == ["2.2", "3.2", "3.3", "2.3"]
    field.state.route_reached, field.state.objective_reached = reached, seen
    field.us("squad", start, on_patrol=True)

    action, why = advice(field.impulse(None, 1))

    assert action.startswith(f"/move 1/1 {goal}") and why is motive


def test_a_failed_call_for_fire_is_exhorted():
    field = Field(WOODS)
    field.standing = {}
    co = field.us("co_hq", "1.2")
    field.us("observer", "1.2")
    field.enemy("enemy_squad", "2.2")
    field.impulse(co, 2).do("fo1 call artillery he 2.2", GRENADE, GRENADE)

    assert advice(field) == ("/order fo1 exhort", Motive.EXHORT)


def test_a_team_guards_prisoners_before_a_squad_does():
    field = Field(WOODS)
    field.standing = {seat: {"guards": "ask"} for seat in ("co", "plt1")}
    field.us("squad", "2.2", 0)
    team = field.us("fire_team", "2.2")
    field.enemy("paralyzed_team", "2.2")

    assert advice(field.run("3.5")) == (f"/choose {team.tag}", Motive.GUARD)


def assault_under_covering_fire():
    field = Field(WOODS)
    field.us("squad", "1.2"), field.us("light_mg", "1.1")
    field.enemy("enemy_light_mg", "2.2", cover="foxholes", pinned=True)
    return field


def test_it_walks_into_our_own_fire_only_with_a_command_left_to_stop_it():  # F-FIRE-6
    assert not advice(assault_under_covering_fire().impulse(None, 1))[0].endswith(
        ("move 1/1 2.2", "infiltrate 2.2")
    )

    field = assault_under_covering_fire().impulse(None, 2)
    assert advice(field) == ("/order 1/1 infiltrate 2.2", Motive.ASSAULT)
    assert advice(field.do("1/1 infiltrate 2.2", GRENADE, GRENADE)) == ("/order mg1 cease", Motive.OWN_FIRE)


def test_it_keeps_out_of_fire_that_its_hq_cannot_call_off():  # F-COM-1
    field = assault_under_covering_fire()

    assert advice(field.impulse(field.us("platoon_hq", "1.2", done=True), 6))[1] is not Motive.ASSAULT


def test_it_does_not_step_behind_a_card_that_we_fire_at():  # F-FIRE-5
    field = Field()
    field.us("squad", "3.1"), field.us("light_mg", "2.2", aim=at("3.2"), pinned=True)

    assert advice(field.impulse(None, 1))[0] != "/move 1/1 4.2"


def test_it_stays_off_a_card_where_shells_will_land():  # F-3.7.1a
    field = Field(WOODS)
    field.us("squad", "3.1"), field.incoming("4.2", pending=True)

    assert advice(field.impulse(None, 1))[0] != "/move 1/1 4.2"


def test_it_leaves_a_live_grenade_and_never_joins_one():  # F-WPN-2
    field = Field(WOODS)
    squad = field.us("squad", "3.1")
    under = field.us("observer", "4.2", cover="trench")
    field["4.2"].markers.append(TargetMarker(Vof.GRENADE, 0, 0, [under.id]))
    field.enemy("enemy_light_mg", "4.3", spotted=False)
    field.impulse(None, 1)
    ratings = {
        text: rate_move(Assessment(field.view()), field.options()[text].preview).value
        for text in (f"/move {squad.tag} 4.2a", "/move fo1 3.2")
    }

    assert ratings["/move 1/1 4.2a"] == 0 < ratings["/move fo1 3.2"]


def last_turn():
    field = Field(WOODS, controls=["primary"])
    field.state.turn = field.state.mission.turns
    return field, field.state.controls[Control.PRIMARY]


def test_in_the_last_turn_it_attacks_the_objective_and_saves_nothing():  # F-MIS-5
    field, goal = last_turn()
    beside = f"{goal.row - 1}.{goal.column}"
    hq, _, _ = (
        field.us("platoon_hq", beside),
        field.us("squad", beside),
        field.us("squad", beside, pinned=True),
    )
    field.enemy("enemy_squad", str(goal), cover="trench")

    action, why = advice(field.impulse(hq, 6))

    assert action != "/end" and why not in (Motive.DONE, Motive.SAVE)


def test_in_the_last_turn_even_an_observer_enters_the_last_marker():  # F-MIS-2
    field, goal = last_turn()
    field.us("observer", f"{goal.row - 1}.{goal.column}"), field.contact(str(goal), "c")

    assert advice(field.impulse(None, 1)) == (f"/move fo1 {goal}", Motive.SCOUT)
