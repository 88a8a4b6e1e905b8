import pytest

from core.engine.decision import Action
from core.engine.refusal import Refused
from core.fof import events
from core.fof.board.card import FireMarker, TargetMarker
from core.fof.charts.readings import vehicle_result
from core.fof.charts.terms import ENEMY, Vof
from core.fof.charts.units import UNITS, Kind, Rank
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.vehicles.gunnery import face_fire, vehicles_in_reach
from tests.core.fof.builder import BURST, CROSSHAIRS, GRENADE, MISS, Field, anti_tank, at, hit, r

WIDE = anti_tank(9)


def armoured(terrain=None, **options):
    return Field(terrain, enemy={"pool": {"stug": 2}} | options.pop("enemy", {}), **options)


def shots(field):
    return [
        (event.firer and event.firer.tag, event.total, event.result)
        for event in field.told(events.VehicleAttacked)
    ]


def test_gunnery_defence_and_crews():  # F-VEH-1
    guns = {kind: row.anti_tank.gunnery for kind, row in UNITS.items() if row.anti_tank}
    vehicles = {kind: (row.defence, row.steps, row.seats) for kind, row in UNITS.items() if row.vehicle}

    assert guns == {
        "m5": (-1, 0, 1, 3),
        "m4": (-3, 0, 1, 2),
        "m10": (-5, -3, -1, 0),
        "gun_88": (-6, -5, -3, -2),
        "infantry_gun": (-2, -1, 1, 2),
        "fifty_cal": (0, 0, 1, 2),
        "bazooka": (-2, -1),
        "panzerschreck": (-4, -2),
    } | dict.fromkeys(("panzer_iv", "stug", "at_gun"), (-4, -3, -1, 0))
    assert list(vehicles.values()) == [
        (-1, 1, 0),
        (0, 2, 4),
        (-1, 2, 4),
        (-2, 0, 2),
        (-2, 1, 10),
        (0, 2, 0),
        (1, 2, 0),
    ]


def test_results():  # F-VEH-5
    expected = ["burns", *["knocked_out"] * 2, *["withdraws"] * 2, *["pinned"] * 2, "missed"]

    assert [vehicle_result(total) for total in range(-1, 7)] == expected


def test_a_vehicle_is_activated_in_the_command_phase_and_acts_later():  # F-VEH-2 F-ACT-9 F-3.3 F-3.6
    field = armoured()
    leader, tank = field.us("platoon_hq", "1.1"), field.us("m4", "1.1", 1)
    assert field.impulse(leader).refusal("/move tank1 2.1") == field.refusal("tank1 cover") == "F-VEH-2"

    field.do("tank1 ready").run("3.6").do("/move tank1 2.1").do("/move tank1 3.1").do("/move tank1 4.1")

    assert (tank.at, tank.exposed, tank.moved_or_fired, field.state.stack) == (at("4.1"), False, True, [])


def test_the_hq_tank_has_radio_to_its_tanks_and_the_co():  # F-VEH-2
    field = armoured({"2.2": "woods"})
    co, leader, _ = (
        field.us("co_hq", "1.1", cover="basic"),
        field.us("m4", "3.3", 4, rank=Rank.PLATOON),
        field.us("m4", "1.4", 4),
    )

    assert field.impulse(co).do("tank1 activate").refusal("tank2 ready") == "F-COM-1"
    assert "/order tank2 ready" in field.impulse(leader).options()


def test_without_a_vehicle_the_phase_is_skipped():  # F-3.6
    field = armoured()
    field.us("bazooka", "1.1", ready=True)

    assert not field.run("3.6").events and not field.state.stack


@pytest.mark.parametrize("hindrance", ["slow", "contact", "enemy"])
def test_where_a_vehicle_must_stop_or_cannot_go(hindrance):  # F-VEH-3 F-TN-3 F-TN-4
    field = armoured({"2.1": "farm" if hindrance == "slow" else "fields", "2.2": "marsh"})
    field.us("m4", "1.1", 4, ready=True), field.us("observer", "1.2")
    if hindrance == "contact":
        field.contact("2.1", "c")
    if hindrance == "enemy":
        field.enemy("leader", "2.1")
    assert "/move fo1 2.2" in field.impulse().options()

    assert field.run("3.6").refusal("/move tank1 2.2") == "F-TN-4"
    assert not field.do("/move tank1 2.1").state.stack


def test_a_bazooka_knocks_out_a_stug():  # F-EX-24 F-VEH-4 F-VEH-5
    field = armoured({"2.1": "orchard"})
    bazooka, _ = field.us("bazooka", "1.1", ready=True), field.enemy("stug", "2.1")

    field.run("3.6").do("baz1 shoot e1", GRENADE, BURST, anti_tank(0), hit("F", "green"), hit("C", "green"))

    assert (shots(field), bazooka.load) == ([("baz1", 1, "knocked_out")], {"rockets": 2})
    (crew,) = field.state.side(ENEMY)
    assert (field.state.cover_of(crew).kind, crew.exposed, crew.pinned, field.view().score) == (
        "wreck",
        True,
        True,
        4,
    )


def test_a_failed_roll_spends_the_rocket_and_places_no_marker():  # F-VEH-1
    field = armoured()
    bazooka, _ = field.us("bazooka", "1.1", ready=True), field.enemy("stug", "2.1", load={"rounds": 0})

    field.run("3.6").do("baz1 shoot e1", BURST, BURST, WIDE)

    assert (bazooka.load, field["2.1"].near_miss) == ({"rockets": 2}, False)
    assert not field.state.side(ENEMY)  # F-VEH-8


def test_an_at_gun_reacts_pins_and_shoots_again():  # F-EX-25 F-VEH-6 F-VEH-8
    field = armoured()
    tank, gun = (
        field.us("m4", "1.2", 4, ready=True),
        field.enemy("at_gun", "4.1", spotted=False, holding_fire=True),
    )

    field.run("3.6").do("/move tank1 2.1", anti_tank(4), WIDE)

    assert shots(field) == [("e1", 4, "pinned"), ("e1", 8, "missed")]
    assert (gun.spotted, gun.moved_or_fired, gun.load, tank.pinned, field.state.stack) == (
        True,
        True,
        {"rounds": 4},
        True,
        [],
    )


@pytest.mark.parametrize(("mission", "first"), [("offensive", "tank1"), ("defensive", "e1")])
def test_the_sides_alternate_and_the_attacker_goes_first(mission, first):  # F-3.6 F-VEH-6
    field = armoured(type=mission)
    field.standing["co"]["reaction_shots"] = "hold"
    field.us("m4", "1.1", 4, ready=True), field.enemy("stug", "4.1")

    fired = shots(field.run("3.6", *[WIDE] * (first == "e1")))
    fired += shots(field.do("tank1 shoot e1", *[WIDE] * (1 if first == "e1" else 2)))

    assert [tag for tag, _, _ in fired] == [first, *{"tank1", "e1"} - {first}]


def test_the_player_may_be_asked_about_reaction_and_quick_shots():  # F-3.6 F-VEH-6 F-VEH-8
    field = armoured(enemy={"tactic": "assault"})
    field.standing["co"] |= {"reaction_shots": "ask", "quick_shots": "ask"}
    field.us("m10", "2.3", 4), field.enemy("stug", "4.2")

    field.run("3.6")
    assert (field.view().question, field.state.side(ENEMY)[0].at) == ("reaction_shot", at("3.2"))
    field.do("tank1 shoot e1", anti_tank(5))
    assert (shots(field), field.view().question) == ([("tank1", 4, "pinned")], "quick_shot")

    assert not field.do("/pass").state.stack


def test_other_fire_attacks_a_vehicle_once_and_only_in_its_own_phase():  # F-VEH-7 F-OPEN-21 F-OPEN-13
    field = armoured({"1.1": "orchard"})
    field.us("truck", "1.1"), field.enemy("enemy_light_mg", "2.1"), field.incoming("1.1")

    assert not field.refresh().run("3.7.2").told(events.CombatResolved)
    field.run("3.6", WIDE)

    assert [term.value for term in field.one(events.VehicleAttacked).modifiers] == [-1, -1, -2, 1]


def test_the_basic_fire_of_a_gun_is_ignored_and_mines_are_not():  # F-VEH-7 F-WPN-8
    field = armoured()
    field.us("m4", "1.1", 4, ready=True), field.enemy("gun_88", "4.1", moved_or_fired=True)
    field["2.1"].mines = True

    field.refresh().run("3.6").do("/move tank1 2.1", BURST, GRENADE, GRENADE, WIDE)

    assert [(event.vof, event.total) for event in field.told(events.VehicleAttacked)] == [
        ("mine", -2 + 1 + 9)
    ]


def test_a_tank_spots_or_concentrates_but_not_while_pinned():  # F-VEH-3 F-VEH-2 F-VEH-5
    field = armoured()
    tank = field.us("m4", "1.1", 4, ready=True)
    (
        field.us("m5", "1.1", 4, ready=True),
        field.us("m10", "1.1", 4, ready=True, pinned=True),
        field.us("jeep", "1.1", ready=True),
    )
    field.enemy("leader", "2.1", spotted=False)
    assert field.refresh().run("3.6").refusal("tank3 spot 2.1") == "F-VEH-5"
    assert field.refusal("/move jeep1 1.2") == "F-VEH-9"

    field.do("tank2 spot 2.1", CROSSHAIRS, BURST, BURST).do("tank1 concentrate 2.1", CROSSHAIRS, BURST)

    assert field.run("3.7.2", MISS).one(events.CombatResolved).ncm == -4
    assert tank.load == {"rounds": 4}


def test_a_unit_may_pass():  # F-3.6
    field = armoured()
    field.us("m4", "1.1", 4, ready=True), field.us("m4", "1.1", 4, ready=True)

    assert field.run("3.6").do("tank1 wait").refusal("/move tank1 2.1") == "F-3.6"
    assert not field.do("/end").state.stack


def test_passengers_ride_exposed_and_silent():  # F-VEH-9 F-ACT-20
    field = armoured()
    squad, _, _ = field.us("squad", "1.1"), field.us("squad", "1.1"), field.us("m4", "1.1", 4, ready=True)
    assert field.impulse().do("1/1 embark tank1").refusal("2/1 embark tank1") == "F-VEH-9"

    field.run("3.6").do("/move tank1 2.2").do("/pass").run("3.8")
    field.enemy("enemy_squad", "3.3")

    assert (squad.at, field.refresh().ncm(squad), squad.aim) == (at("2.2"), -2, None)
    assert field.impulse().do("1/1 disembark") and squad.firing_at == at("3.3")


@pytest.mark.parametrize(("number", "kinds", "lying"), [(0, [], {"casualty": 4}), (7, ["squad"], {})])
def test_passengers_burn_with_their_vehicle_or_stay_when_it_withdraws(number, kinds, lying):  # F-VEH-5
    field = armoured()
    truck = field.us("truck", "1.1")
    field.us("squad", "1.1", aboard=truck.id), field.incoming("1.1", agency="air")

    field.run("3.6", anti_tank(number))

    assert (field.kinds("1.1"), field.lying("1.1"), field["1.1"].smoke) == (kinds, lying, int(bool(lying)))


def test_enemy_weapons_act_in_random_order_at_the_nearest_vehicle():  # F-VEH-8
    field = armoured()
    field.standing["co"]["reaction_shots"] = "hold"
    field.us("m4", "2.1", 4), field.us("m4", "4.4", 4)
    field.enemy("at_gun", "4.1"), field.enemy("enemy_squad", "2.1", load={"panzerfaust": 1})

    field.run("3.6", r(2, 2), GRENADE, BURST, *[WIDE] * 4)

    fired = [
        (event.firer and event.firer.kind, event.vehicle.tag) for event in field.told(events.VehicleAttacked)
    ]
    assert fired == [(Kind.ENEMY_SQUAD, "tank1"), (Kind.AT_GUN, "tank1"), (None, "tank1"), (None, "tank2")]


def test_an_enemy_vehicle_with_no_vehicle_to_shoot_concentrates_and_has_no_check():  # F-VEH-8
    field = armoured()
    field.us("observer", "1.1"), field.enemy("stug", "3.1")

    assert not field.run("3.4.2").told(events.EnemyActed)
    assert len(field.run("3.6", CROSSHAIRS, BURST)["1.1"].markers) == 1


def test_an_activated_tank_is_not_told_to_be_activated():  # F-VEH-2
    field = Field()
    field.us("m4", "1.2", 4)
    field.impulse().do("tank1 ready")

    with pytest.raises(Refused) as refused:
        field.do("/move tank1 2.2")

    assert "is activated" in refused.value.reason.template


def test_driving_under_shells_to_come_is_warned_of():
    field = Field()
    field.us("m4", "1.2", 4, ready=True)
    field.incoming("2.2", pending=True)

    options = field.refresh().run("3.6").options()

    assert [str(one.action) for one in options.values() if getattr(one.preview, "warnings", None)] == [
        "/move tank1 2.2"
    ]


@pytest.mark.parametrize(
    ("tactic", "start", "terrain", "end", "through"),
    [
        ("deliberate", "2.1", {}, ["2.1"], 0),
        ("assault", "2.1", {}, ["1.1"], 0),
        ("assault", "2.1", {"1.1": "woods"}, ["2.1"], 0),
        ("overrun", "1.1", {}, [], 2),
    ],
)
def test_an_enemy_vehicle_with_nothing_to_fire_at(tactic, start, terrain, end, through):  # F-VEH-8 F-TN-4
    field = armoured(terrain, enemy={"tactic": tactic})
    tank = field.enemy("stug", start)

    field.run("3.6")

    assert ([str(unit.at) for unit in field.state.units], field.state.broken_through) == (end, through)
    assert tank.moved_or_fired == (str(tank.at) != start)


def test_a_pinned_enemy_vehicle_does_not_concentrate():  # F-VEH-5
    field = armoured()
    field.us("observer", "1.1"), field.enemy("stug", "3.1", pinned=True)

    assert not field.refresh().run("3.6").told(events.Attempted)


@pytest.mark.parametrize(("number", "left"), [(3, []), (5, [("1.1", True)])])
def test_fire_that_a_vehicle_faces_first_may_spoil_its_move(number, left):  # F-VEH-7 F-VEH-3
    field = armoured()
    field.us("m4", "1.1", 4, ready=True), field.incoming("1.1")

    field.run("3.6").do("/move tank1 2.1", anti_tank(number))

    assert [(str(unit.at), unit.pinned) for unit in field.state.units] == left


def test_an_enemy_vehicle_that_is_driven_off_first_does_nothing():  # F-VEH-7 F-VEH-8
    field = armoured(enemy={"tactic": "assault"})
    field.enemy("stug", "3.1"), field.incoming("3.1")

    assert shots(field.run("3.6", anti_tank(2))) == [(None, 2, "withdraws")]
    assert not field.told(events.Moved)


def test_a_vehicle_does_not_drive_onto_a_face_down_card():  # F-VEH-3
    field = armoured()
    field.us("m4", "1.1", 4, ready=True), field.run("3.6")
    field["2.1"].face_up = False

    assert field.refusal("/move tank1 2.1") == "F-VEH-3"


def test_a_unit_comes_out_of_cover_to_embark_and_only_the_patrol_rides_with_it():  # F-VEH-9 F-MIS-4
    field = Field(type="patrol")
    truck = field.us("truck", "1.1", on_patrol=True)
    rider, _ = field.us("squad", "1.1", cover="basic", on_patrol=True), field.us("xo", "1.1")

    assert field.impulse().refusal("xo embark truck1") == "F-MIS-4"
    assert field.do("1/1 embark truck1") and (rider.cover, rider.aboard) == (None, truck.id)


@pytest.mark.parametrize(
    ("kind", "place", "facts", "chance"),
    [
        # Gunnery + the StuG's defence + a number from 0 to 9 must be 3 or less.
        ("m10", "2.1", {}, 0.6),
        ("m4", "2.1", {}, 0.3),
        ("m4", "3.1", {}, 0.2),
        ("m4", "4.1", {"pinned": True}, 0.2),
        ("bazooka", "2.1", {}, 0.4 * (1 - 40 * 39 / (50 * 49))),
    ],
)
def test_the_chance_shown_for_a_shot(kind, place, facts, chance):  # F-VEH-4 F-VEH-5
    field = armoured()
    unit = field.us(kind, "1.1", ready=True)
    field.enemy("stug", place, **facts)

    shot = field.run("3.6").options()[f"/order {unit.tag} shoot e1"]

    assert (shot.preview.chance, shot.preview.cards, shot.preview.cost, shot.commits) == (
        pytest.approx(chance),
        1,
        0,
        True,
    )


@pytest.mark.parametrize(
    ("terrain", "fire", "worst", "total"),
    [
        ("fields", "pinned", "pinned", 4),
        ("fields", "s", "s", 3),
        ("fields", "a s", "a", 2),
        ("fields", "a h", "h", 1),
        ("fields", "sniper", "sniper", 1),
        ("fields", "lay", "lay", 1),
        ("orchard", "h", "h", 2),
        ("orchard", "h incoming", "incoming", -1),
        ("marsh", "h incoming", "incoming", 1),
        ("marsh", "incoming grenade", "grenade", -1),
        ("marsh", "incoming air", "air", -2),
        ("orchard", "incoming air", "air", -2),
        ("fields", "incoming demolition", "demolition", -2),
        ("fields", "incoming mine", "mine", -2),
    ],
)
def test_a_vehicle_meets_the_worst_of_the_other_fire(terrain, fire, worst, total):  # F-VEH-7
    field = armoured({"1.1": terrain})
    tank = field.us("m4", "1.1", 4, mined="mine" in fire)
    for vof in fire.split():
        if vof in ("incoming", "air"):
            field.incoming("1.1", agency="air" if vof == "air" else "mortars")
        elif vof in ("grenade", "demolition"):
            field["1.1"].markers.append(TargetMarker(Vof(vof), 0, None, [tank.id]))
        elif vof != "mine":
            field["1.1"].fire.append(FireMarker(0, ENEMY, at("2.1"), Vof(vof)))

    field.call(face_fire, tank, cards=[WIDE])

    attack = field.one(events.VehicleAttacked)
    assert (attack.vof, attack.total - 9, attack.reaction, attack.quick) == (worst, total, False, False)


@pytest.mark.parametrize(
    ("kind", "cards", "reactions"), [("m4", [WIDE, WIDE], [False, True]), ("fifty_cal", [WIDE], [False])]
)
def test_only_a_vehicle_that_fires_draws_a_reaction(kind, cards, reactions):  # F-VEH-6
    field = armoured()
    unit, _ = field.us(kind, "1.1", ready=True), field.enemy("stug", "3.1", pinned=True)

    field.run("3.6").do(f"{unit.tag} shoot e1", *cards)

    assert [event.reaction for event in field.told(events.VehicleAttacked)] == reactions


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("move tank1 4.4", "F-MOV-1"),
        ("move tank1 3.1", "F-TN-4"),
        ("move tank2 3.1", None),
        ("move tank1", None),
        ("end tank1 3.1", None),
        ("order tank1 3.1", None),
    ],
)
def test_a_wrong_answer_in_mid_drive(typed, rule):  # F-OPEN-23 F-VEH-3
    field = armoured({"3.1": "woods"})
    field.us("m4", "1.1", 4, ready=True), field.run("3.6").do("/move tank1 2.1")
    verb, *words = typed.split()

    assert FIELDS_OF_FIRE.explain(field.state, "co", Action(verb, tuple(words))).rule == rule


def test_the_vehicle_phase_costs_nothing_and_cannot_be_undone():  # F-3.6
    field = armoured()
    field.us("m4", "1.1", 4, ready=True), field.us("m4", "1.3", 4, ready=True)

    options = field.run("3.6").options().values()

    assert {(option.commits, getattr(option.preview, "cost", 0)) for option in options} == {(True, 0)}
    assert [field.do(order).one(events.OrderGiven).cost for order in ("tank1 wait", "/move tank2 1.4")] == [
        0,
        0,
    ]


@pytest.mark.parametrize(("first", "other"), [("co", "plt1"), ("plt1", "co")])
def test_a_seat_passes_only_with_its_own_units(first, other):  # F-3.6
    field = armoured()
    field.us("m4", "1.1", 4, ready=True), field.us("m4", "1.3", 1, ready=True)
    game = field.run("3.6").game()

    game.act(first, Action("end"))

    assert [decision.seat for decision in game.decisions] == [other]


def test_a_reaction_shot_and_a_quick_shot_are_asked_apart():  # F-VEH-6 F-VEH-4
    field = armoured(enemy={"tactic": "assault"})
    field.standing["co"] |= {"reaction_shots": "ask", "quick_shots": "ask"}
    field.us("m10", "1.3", 4), field.enemy("stug", "4.1")

    shot, _ = field.run("3.6").options().values()

    # Gunnery -1, defence +1 and +1 in mid-move leave 0 to 2 on the card.
    assert (shot.preview.chance, shot.preview.cards, shot.preview.cost, shot.commits) == (0.3, 1, 0, True)
    assert str(field.view().prompt) == "tank1 has a shot at e1. Fire?"
    assert (
        str(field.do("tank1 shoot e1", anti_tank(3)).view().prompt) == "tank1 can shoot again at once. Fire?"
    )


@pytest.mark.parametrize(("quick", "number"), [("fire", 2), ("hold", 1)])
def test_a_standing_order_for_quick_shots(quick, number):  # F-VEH-6
    field = armoured(enemy={"tactic": "assault"})
    field.standing["co"] |= {"reaction_shots": "fire", "quick_shots": quick}
    field.us("m10", "1.3", 4), field.enemy("stug", "4.1")

    assert len(shots(field.run("3.6", anti_tank(3), *[WIDE] * (number - 1)))) == number


@pytest.mark.parametrize(
    ("order", "cards", "reactions"),
    [("concentrate 2.1", [BURST] * 2, 1), ("spot 1.3", [BURST] * 3, 0)],
)
def test_concentrating_draws_a_reaction_and_spotting_does_not(order, cards, reactions):  # F-VEH-6
    field = armoured()
    (
        field.us("m4", "1.1", 4, ready=True),
        field.enemy("leader", "2.1"),
        field.enemy("leader", "1.3", spotted=False),
    )
    field.enemy("gun_88", "3.3", load={"rounds": 1})

    field.refresh().run("3.6").do(f"tank1 {order}", *cards, WIDE)

    assert sum(event.reaction for event in field.told(events.VehicleAttacked)) == reactions


@pytest.mark.parametrize(
    ("kind", "facts", "enemy", "able"),
    [
        ("bazooka", {}, {"at": at("2.1")}, True),
        ("bazooka", {}, {"at": at("3.1")}, False),
        ("bazooka", {}, {"at": at("4.1")}, False),
        ("fifty_cal", {}, {"at": at("4.1")}, True),
        ("fifty_cal", {"exposed": True}, {}, False),
        ("fifty_cal", {}, {"spotted": False}, False),
        ("bazooka", {"cover": "light_building"}, {}, False),
        ("fifty_cal", {"cover": "light_building"}, {}, True),
        ("bazooka", {"flipped": True}, {}, False),
    ],
)
def test_who_has_a_shot(kind, facts, enemy, able):  # F-VEH-4 F-FIRE-7 F-FIRE-8
    field = armoured()
    unit, _ = field.us(kind, "1.1", **facts), field.enemy("stug", "2.1", **enemy)

    assert bool(vehicles_in_reach(field.state, unit)) is able


@pytest.mark.parametrize(("number", "result", "pinned"), [(9, "missed", False), (5, "pinned", True)])
def test_only_a_pinning_total_pins(number, result, pinned):  # F-VEH-5
    field = armoured()
    tank, _ = field.us("m4", "1.1", 4), field.incoming("1.1")

    assert shots(field.run("3.6", anti_tank(number)))[0][2] == result and tank.pinned is pinned


@pytest.mark.parametrize("number", [2, 4])
def test_passengers_are_left_exposed_and_the_loss_of_our_own_scores_nothing(number):  # F-VEH-5 F-CAM-1
    field = armoured()
    tank, _ = field.us("m4", "1.1", 4), field.incoming("1.1")
    rider = field.us("squad", "1.1", aboard=tank.id)

    field.run("3.6", anti_tank(number), *[hit("C", "green"), hit("C", "green"), hit("C")] * (number == 2))

    assert (rider.aboard, rider.exposed, field.view().score) == (None, True, 0)


def test_an_enemy_truck_is_worth_half_a_tank():  # F-CAM-1 F-VEH-1
    truck = {"like": "stug", "steps": 1, "defence": -2, "vof": "none", "ammo": "none"}
    field = armoured(theatre={"units": {"stug": truck | {"anti_tank": {"gunnery": []}}}})
    field.us("bazooka", "1.1", ready=True), field.enemy("stug", "2.1")

    field.run("3.6").do("baz1 shoot e1", GRENADE, BURST, anti_tank(0))

    assert (shots(field), field.view().score) == ([("baz1", -3, "burns")], 2)
