"""Where the third edition's readers corrected our first rulings."""

import msgspec
import pytest

from core.fof import events
from core.fof.charts.hq_events import EnemyEvent
from core.fof.charts.items import Item
from core.fof.charts.terms import Control, Letter, Vof
from core.fof.enemy.higher_hq import apply_enemy_event
from core.fof.enemy.packages import place_package
from core.fof.fire.markers import place_marker
from core.fof.state import State
from core.fof.units.changes import depart, withdraw
from tests.core.fof.builder import GRENADE, NO_HQ_ICON, NO_WORD, Field, at, card, r


@pytest.mark.parametrize("kind", ["co_hq", "observer", "fire_team", "litter_team", "paralyzed_team", "truck"])
def test_any_unit_secures_a_cleared_card(kind):  # F-MIS-2
    field = Field()
    field.us(kind, "2.2"), field.us("squad", "2.3"), field.contact("2.3", "c")

    assert [str(card.at) for card in field.view().cards if card.secured] == ["2.2"]


def won(turn):
    field = Field(controls=["primary"])
    field.state.turn = turn
    field.us("squad", str(field.state.controls[Control.PRIMARY])), field.us("squad", "1.1")
    return field.run("3.8")


def test_a_won_offensive_may_end_now():  # F-MIS-5
    field = won(4)
    assert (field.state.winner, list(field.options())) == (None, ["/end", "/pass"])

    assert (field.do("/end").state.winner, field.state.turn) == ("us", 4)


@pytest.mark.parametrize(("holds", "winner"), [(True, "us"), (False, "enemy")])
def test_whoever_plays_on_is_tested_after_the_last_turn(holds, winner):  # F-MIS-5
    field = won(9)
    field.do("/pass", NO_HQ_ICON, card(initiative=2))
    assert (field.state.winner, field.state.turn) == (None, 10)
    if not holds:
        field.contact("1.2", "c")

    assert field.run("3.8").state.winner == winner


def patrol():
    field = Field(type="patrol", controls=["primary", "route1", "route2"])
    field.state.controls = {
        Control.ROUTE_1: at("2.1"),
        Control.ROUTE_2: at("3.2"),
        Control.PRIMARY: at("4.2"),
    }
    return field


def test_points_count_on_entry_in_order_and_anyone_may_come_home():  # F-MIS-4
    field = patrol()
    for start in ("2.2", "1.1", "2.2", "3.3"):
        field.us("assault_team", start, on_patrol=True)
    field.us("squad", "2.4", on_patrol=True), field.us("squad", "2.4", on_patrol=True)
    reached = []
    field.impulse()
    for move in ("t1 3.2", "t2 2.1", "1/1 1.4", "t3 3.2", "t4 4.2"):
        reached.append([event.control for event in field.do(f"/move {move}").told(events.ControlReached)])
    assert reached == [[], ["route1"], [], ["route2"], ["primary"]] and not field.state.patrol_home

    field.lose(field.state.tagged("t4"))

    assert field.do("/move 2/1 1.4").run("3.8").state.winner == "us"


def test_an_objective_that_a_stored_unit_had_reached_still_counts():  # F-MIS-4
    field = patrol()
    field.state.route_reached = 2
    field.us("squad", "4.2", on_patrol=True, reached_objective=True), field.us("squad", "2.2", on_patrol=True)
    field.state = msgspec.json.decode(msgspec.json.encode(field.state), type=State)

    assert field.impulse().do("/move 2/1 1.2").state.patrol_home


def test_a_counterattack_everywhere_marks_every_held_card_face_down():  # F-EVT-3
    field = Field(enemy={"counterattack": "everywhere"})
    field.us("squad", "0.1"), field.us("squad", "1.1"), field.us("squad", "2.4")

    field.call(apply_enemy_event, EnemyEvent.COUNTERATTACK, cards=[r(2, 3), r(3, 3)])

    marked = {str(card.at): [(m.letter, m.face_up) for m in card.contacts] for card in field.state.cards}
    assert {name: found for name, found in marked.items() if found} == {
        "1.1": [("b", False)],
        "2.4": [("c", False)],
    }


@pytest.mark.parametrize(
    ("tactic", "letter", "package"),
    [("deliberate", "a", "wave"), ("deliberate", "b", "usual"), ("assault", "b", "wave")],
)
def test_only_a_markers_bring_the_counterattack(tactic, letter, package):  # F-EVT-3 F-PKG-2
    packages = {name: {"incoming": "mortars"} for name in ("usual", "wave")}
    table = {"a": ["usual"] * 10, "b": ["usual"] * 10, "attack": ["wave"] * 10}
    field = Field(enemy={"tactic": tactic, "packages": packages, "table": table})
    field.us("squad", "2.2")
    field.state.counterattack_until = 5

    assert field.call(place_package, at("2.2"), Letter(letter))[0] == package


@pytest.mark.parametrize(
    ("kind", "item", "had", "kept"),
    [("mortar_team", "shells", 4, 2), ("light_mg", "mg_ammo", 8, 6), ("mortar_section", "shells", 4, 4)],
)
def test_a_team_leaves_what_is_more_than_a_load_when_it_moves(kind, item, had, kept):  # F-UNIT-9
    field = Field()
    unit, _ = field.us(kind, "1.1", load={item: had}), field.cover("1.1", "basic")
    assert field.impulse().do(f"/move {unit.tag} 1.1a") and unit.load[Item(item)] == had

    field.run("3.8").impulse().do(f"/move {unit.tag} 1.2")

    assert (unit.load[Item(item)], field.lying("1.1").get(item, 0)) == (kept, had - kept)


@pytest.mark.parametrize(("kind", "value"), [("mortar_team", "high"), ("bazooka", "low")])
def test_a_mortars_direct_shot_meets_the_higher_value_over_a_dark_border(kind, value):  # F-TER-2
    field = Field({"3.2": "hedgerow_ew"})
    firer, enemy = field.us(kind, "2.2", holding_fire=True), field.enemy("leader", "3.2")
    terrain = field["3.2"].terrain
    assert terrain.high > terrain.low

    field.impulse().do(f"{firer.tag} grenade e1", GRENADE, NO_WORD)

    assert field.ncm(enemy) == -4 + getattr(terrain, value)


def grenaded(kind="paralyzed_team"):
    field = Field()
    thrower, team = field.us("squad", "3.2"), field.enemy(kind, "4.2")
    field.call(place_marker, thrower, [team], Vof.GRENADE)
    return field, team


def test_a_grenaded_team_that_retreats_off_the_map_leaves_a_miss():  # F-WPN-2 F-3.5
    field, team = grenaded()

    field.run("3.5")

    assert team not in field.state.units and (field["4.2"].markers, field["4.2"].near_miss) == ([], True)
    assert field.one(events.MarkerPlaced).vof is Vof.NEAR_MISS


@pytest.mark.parametrize("why", list(events.Departure))
def test_however_its_target_goes_away_a_grenade_becomes_a_miss(why):  # F-WPN-2
    field, team = grenaded("fire_team")

    field.call(depart, team, why)

    assert (field["4.2"].markers, field["4.2"].near_miss) == ([], True)


def test_a_marker_goes_with_a_target_that_is_destroyed():  # F-WPN-2
    field, team = grenaded("stug")

    field.call(withdraw, team)

    assert (field["4.2"].markers, field["4.2"].near_miss) == ([], False)
