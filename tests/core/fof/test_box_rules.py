"""What published missions and other theatres need of the rules."""

import pytest

from core.engine.files import BadFile
from core.fof import events
from core.fof.charts.terms import ENEMY, US
from core.fof.enemy.checks import check
from core.fof.files import mission_from
from core.fof.units.hits import take_hit
from tests.core.fof.builder import (
    BURST,
    COVER,
    CROSSHAIRS,
    GRENADE,
    HIT,
    HQ_ICON,
    INFILTRATE,
    Field,
    at,
    edit,
    hit,
    opened,
    r,
    rank,
)

NORTH = r(1, 8)
ANY_EVENT = (HQ_ICON, r(1, 10))


def always(event, **more):
    return Field(events={"friendly": [event] * 10} | more)


def ambush(package, *, packages=None, enemy=None, **document):
    """A B marker on 1.2, which is automatic at No Contact, and gives that package."""
    own = {"table": {"b": ["own"] * 10}, "packages": {"own": package} | (packages or {})}
    field = Field(enemy=own | (enemy or {}), **document)
    field.us("observer", "1.2"), field.contact("1.2", "b")
    return field


@pytest.mark.parametrize(("turn", "ours", "theirs"), [(4, "report", "evacuation"), (5, "rain", "rally")])
def test_the_late_tables_hold_from_their_turn(turn, ours, theirs):  # F-MIS-6
    field = Field(events={"late_from": 5, "late_friendly": ["rain"] * 10, "late_enemy": ["rally"] * 10})
    field.state.turn = turn

    assert field.run("3.1", *ANY_EVENT).events[0].happened == ours
    assert field.run("3.4.1", *ANY_EVENT).events[0].happened == theirs


def test_a_named_agency_cannot_be_called():  # F-MIS-7
    field = always("no_mortars")
    field.us("observer", "1.1"), field.enemy("leader", "2.1")

    field.run("3.1", *ANY_EVENT).impulse()

    assert {target.split()[0] for target in field.targets("fo1", "call")} == {"artillery"}


@pytest.mark.parametrize(("to", "score"), [("3.1", 1), ("3.2", 0), ("2.2", 0)])
def test_a_probe_must_enter_a_new_row_on_a_contact_marker(to, score):  # F-MIS-7
    field = always("probe")
    field.us("squad", "2.1"), field.contact("3.1", "c"), field.contact("2.2", "c")

    field.run("3.1", *ANY_EVENT).impulse().do(f"/move 1/1 {to}")

    assert field.view().score == score


def test_a_halt_bars_only_unoccupied_cards():  # F-MIS-7
    field = always("hold_up")
    field.us("squad", "2.1"), field.us("squad", "3.1")

    field.run("3.1", *ANY_EVENT).impulse()

    assert field.targets("1/1", "move") == ["3.1"] and field.refusal("/move 1/1 1.1") == "F-MIS-7"


def test_shifting_lines_redraws_the_top_row_face_down():  # F-MIS-7
    field = Field(events={"enemy": ["shifting_lines"] * 10})
    field.contact("4.2", "a"), field.contact("3.2", "b")

    field.run("3.4.1", *ANY_EVENT, r(3, 3))

    markers = [(marker.letter, marker.face_up) for card in field.state.cards for marker in card.contacts]
    assert markers == [("b", True), ("c", False)]


def test_a_tank_platoon_of_five_arrives_once():  # F-MIS-7 F-UNIT-12
    tanks = [{"kind": "m4", "platoon": 4, "hq": number == 0} for number in range(5)]
    field = always("reinforcements", arrivals=tanks)

    field.run("3.1", *ANY_EVENT).run("3.1", *ANY_EVENT)

    assert [(unit.tag, unit.at.row) for unit in field.state.units] == [(f"tank{n}", 0) for n in range(1, 6)]
    assert [unit.tag for unit in field.state.units if unit.rank] == ["tank1"] and not field.state.roster


def test_a_package_sets_ammunition_steps_and_companions():  # F-MIS-8
    squad = {"kinds": "enemy_mg_squad", "steps": 2, "ammo": 3, "cover": "trench"}
    field = ambush({"units": [squad, {"kinds": "enemy_light_mg", "beside": True}]}).run("3.7.1b", NORTH)

    assert [(u.steps, u.load, str(u.at), u.cover, u.firing_at) for u in field.state.side(ENEMY)] == [
        (2, {"mg_ammo": 3}, "3.2", 0, at("1.2")),
        (1, {"mg_ammo": 6}, "3.2", 0, at("1.2")),
    ]


@pytest.mark.parametrize(("drawn", "exposed"), [(INFILTRATE, False), (BURST, True)])
def test_a_package_starts_with_an_infiltration_attempt(drawn, exposed):  # F-MIS-8
    field = ambush({"units": [{"kinds": "enemy_squad", "infiltrates": True}]})

    field.run("3.7.1b", NORTH, drawn, GRENADE)

    assert field.state.side(ENEMY)[0].exposed is exposed


@pytest.mark.parametrize("armed", [True, False])
def test_a_theatres_squads_may_have_no_panzerfaust(armed):  # F-UNIT-3
    field = ambush(
        {"units": [{"kinds": "enemy_squad"}]}, theatre={"units": {"enemy_squad": {"panzerfaust": armed}}}
    )
    field.us("m4", "0.1")

    field.run("3.7.1b", NORTH)

    assert ("panzerfaust" in field.state.side(ENEMY)[0].load) is armed


def test_a_package_has_two_forms():  # F-MIS-8
    forms = {"forms": ["sniper", "mg_team"]}

    assert ambush(forms).run("3.7.1b", r(1, 2), NORTH).kinds("4.2") == ["sniper"]
    assert ambush(forms).run("3.7.1b", r(2, 2), NORTH).kinds("3.2") == ["enemy_light_mg"]


def test_a_further_draw_may_add_mines():  # F-MIS-8
    package = {"units": [{"kinds": "sniper"}], "extra": ["Mines", "Nothing", "Nothing"]}

    assert ambush(package).run("3.7.1b", NORTH, r(1, 3), *[GRENADE] * 3)["1.2"].mines
    assert not ambush(package).run("3.7.1b", NORTH, r(2, 3))["1.2"].mines


def test_shells_come_with_no_spotter():  # F-MIS-8
    field = ambush({"incoming": "artillery", "vof": -6}).run("3.7.1b")

    assert [shell.value for shell in field["1.2"].missions] == [-6] and not field.state.side(ENEMY)


@pytest.mark.parametrize(("flare", "place", "lowered"), [(True, "3.2", 2), (False, "2.2", 0)])
def test_a_flare_lights_the_triggering_card_for_those_far_off(flare, place, lowered):  # F-MIS-8 F-VIS-2
    field = ambush({"flare": flare, "units": [{"kinds": "enemy_light_mg"}]})
    field.state.light = 3

    field.run("3.7.1b", NORTH)

    assert (field.kinds(place), field["1.2"].illumination) == (["enemy_light_mg"], lowered)


def test_a_spotter_has_his_own_missions_cards_and_shells():  # F-MIS-8
    units = [{"kinds": "spotter", "missions": 5, "cards": 1}]
    field = ambush({"incoming": "mortars", "vof": -5, "units": units}).run("3.7.1b", NORTH).run("3.7.1a")
    (spotter,) = field.state.side(ENEMY)

    # One card of his own, and one for his target marker.
    field.call(check, spotter, cards=[BURST, GRENADE])

    assert (spotter.missions, [shell.value for shell in field["1.2"].missions]) == (3, [-5])


def test_a_registered_target_is_placed_at_set_up_and_adds_a_card():  # F-MIS-9 F-IND-1
    agencies = [{"kind": "artillery", "registered": True}, {"kind": "mortars"}]
    game = opened(agencies=agencies)
    assert [agency.target_marker for agency in game.view(None).agencies] == [at("3.2"), None]
    assert edit(game, "controls", "target artillery 2.4").agencies[0].target_marker == at("2.4")

    field = Field(agencies=agencies)
    field.us("observer", "3.2", agency="artillery"), field.enemy("leader", "4.2")

    assert field.impulse().do("fo1 call artillery he 4.2", *[GRENADE] * 3, BURST)["4.2"].missions


def test_objectives_in_two_rows_with_the_attack_position_at_the_secondary():  # F-MIS-10
    game = opened(map={"rows": 4}, victory={"secondary_row": 2, "attack_for": "secondary"})
    rows = {str(control): place.row for control, place in game.view(None).controls.items()}
    assert (rows["primary"], rows["secondary"], rows["attack"]) == (4, 2, 1)

    controls = edit(game, "controls", "secondary 2.1").controls

    assert controls["attack"] in (at("1.1"), at("1.2")) and game.state.mission.victory.clear_rows == (1,)


def test_a_deep_bunker_shelters_but_silences():  # F-TER-8
    field = Field()
    squad = field.us("squad", "1.1", cover="deep_bunker", load={"rifle_grenade": 1})
    field.enemy("enemy_squad", "1.1"), field.enemy("sniper", "4.4", spotted=False)
    field.impulse()
    assert (squad.firing_at, field.ncm(squad)) == (None, 3)
    assert field.refusal("1/1 spot 4.4") == field.refusal("1/1 grenade e1") == "F-TER-8"

    field.do("/move 1/1 1.1")

    assert squad.firing_at == at("1.1")


@pytest.mark.parametrize(
    ("ours", "shelled", "out"), [("2.2", False, True), ("2.2", True, False), ("1.2", False, False)]
)
def test_the_enemy_comes_up_when_the_company_is_near(ours, shelled, out):  # F-TER-8
    field = Field()
    field.us("squad", ours)
    enemy = field.enemy("enemy_squad", "3.2", cover="deep_bunker")
    if shelled:
        field.incoming("3.2")

    field.refresh().call(check, enemy)
    field.refresh()

    assert (enemy.cover is None, enemy.firing_at is not None) == (out, out)


def minefield(**facts):
    field = Field()
    engineers = field.us("engineers", "2.1", **facts)
    field["2.1"].mines = field["3.1"].mines = True
    return field.impulse(), engineers


def test_engineers_draw_one_card_for_mines_while_in_good_order():  # F-UNIT-10
    field, engineers = minefield()
    assert len(field.do("/move eng1 3.1", GRENADE).one(events.MineChecked).cards) == 1

    engineers.pinned = True

    assert not engineers.finds_mines


@pytest.mark.parametrize(
    ("cards", "mines", "struck", "exposed"),
    [
        ((INFILTRATE, GRENADE, GRENADE), False, False, False),
        ((INFILTRATE, GRENADE, BURST), True, True, False),
        ((GRENADE,) * 5, True, False, True),
    ],
)
def test_engineers_clear_a_path(cards, mines, struck, exposed):  # F-UNIT-10
    field, engineers = minefield()

    field.do("eng1 clear_mines", *cards)

    assert (field["2.1"].mines, engineers.mined, engineers.exposed) == (mines, struck, exposed)


@pytest.mark.parametrize(("ours", "marked"), [("2.2", True), ("1.2", False)])
def test_a_leader_fires_rifle_grenades_along_his_cards_pdf(ours, marked):  # F-UNIT-11
    field = Field()
    field.us("squad", ours), field.enemy("enemy_squad", "3.2")
    leader = field.enemy("leader", "3.2", load={"rifle_grenade": 2})
    field.refresh().us("observer", "3.1")

    field.call(check, leader, cards=[GRENADE, CROSSHAIRS] * marked)

    assert [str(card.at) for card in field.state.cards if card.markers] == [ours] * marked
    assert leader.load == {"rifle_grenade": 2 - marked}


@pytest.mark.parametrize(
    ("kind", "letters", "left"),
    [
        ("paratroop_squad", "CC", ["assault_team"]),
        ("paratroop_mg_squad", "CC", ["enemy_light_mg"]),
        ("enemy_mortar_section", "CF", ["enemy_mortar"] * 2),
        ("infantry_gun", "C", ["fire_team"]),
    ],
)
def test_the_later_units_break_down_in_their_own_ways(kind, letters, left):  # F-UNIT-12 F-UNIT-6
    field = Field()

    field.call(take_hit, field.enemy(kind, "3.2"), cards=[hit(letters)])

    assert field.kinds("3.2") == left
    assert not any(unit.out_of_ammo for unit in field.state.units)


def test_one_massed_salvo():  # F-UNIT-12
    field = Field(agencies=[{"kind": "artillery", "salvo": 1}])
    field.us("observer", "1.1"), field.us("co_hq", "1.1"), field.enemy("leader", "2.1")

    field.impulse().do("fo1 call artillery salvo 2.1", BURST, GRENADE)

    assert [shell.value for shell in field["2.1"].missions] == [-7]
    assert field.refusal("co call artillery salvo 2.1") == "F-IND-1"


def test_a_human_wave_is_never_pinned_and_takes_every_hit_as_casualties():  # F-UNIT-13
    field = Field(theatre={"units": {"wave": {"like": "enemy_squad", "human_wave": True, "range": 0}}})
    field.us("squad", "1.2")
    wave = field.enemy("wave", "3.2")

    field.refresh().run("3.7.2", rank(30))
    assert (wave.steps, wave.pinned) == (3, False)
    field.run("3.7.2", HIT, hit("PF"))
    assert (field.state.side(ENEMY), wave.steps, wave.pinned) == ([wave], 1, False)
    field.run("3.7.2", HIT, hit("A"))

    assert not field.state.side(ENEMY) and field.lying("3.2") == {"enemy_casualty": 3}


@pytest.mark.parametrize(("number", "steps"), [(2, 2), (3, 3)])
def test_heat_takes_a_step_from_an_exposed_squad(number, steps):  # F-MIS-12
    field = Field(heat=2)
    (
        field.us("squad", "2.1", exposed=True),
        field.us("squad", "2.1"),
        field.us("observer", "2.1", exposed=True),
    )

    field.run("3.8", r(number, 12))

    assert [unit.steps for unit in field.state.side(US)] == [steps, 3, 1]
    assert field.lying("2.1").get("casualty", 0) == 3 - steps


def test_a_theatres_own_building_table_and_cover():  # F-TER-5 F-NCM-2
    terrain = {"fields": {"high": 1, "buildings": ["hut", "basic", "hut"]}}
    field = Field(theatre={"terrain": terrain, "cover": {"hut": {"like": "light_building", "value": 4}}})
    field["1.1"].own = field.state.mission.theatre.terrain["fields"]
    squad = field.us("squad", "1.1")
    field.enemy("enemy_squad", "2.1")

    field.impulse().do("1/1 cover", COVER, COVER, r(3, 8))

    assert str(field.one(events.CoverFound).title) == "Hut" and field.ncm(squad) == 1 + 4 - 2


def test_a_squad_of_four_steps_can_be_filled():  # F-ACT-26
    field = Field(theatre={"units": {"squad": {"steps": 4}}})
    squad = field.us("squad", "1.1", steps=3)
    field.us("fire_team", "1.1")

    field.impulse().do("1/1 supplement t1")

    assert squad.steps == 4


def package(**keys):
    return {"enemy": {"packages": {"x": keys}}}


def unit(kinds, **keys):
    return package(units=[{"kinds": kinds} | keys])


@pytest.mark.parametrize(
    ("document", "place"),
    [
        ({"events": {"late_enemy": ["rally"] * 10}}, "events.late_from"),
        ({"events": {"late_from": 4}}, "events.late_from"),
        ({"events": {"late_from": 4, "late_friendly": ["rain"]}}, "events.late_friendly"),
        ({"events": {"friendly": ["reinforcements"] * 10}}, "events.arrivals"),
        (
            {"events": {"friendly": ["reinforcements"] * 10, "arrivals": [{"kind": "xo"}]}},
            "events.arrivals[1]",
        ),
        ({"agencies": [{"kind": "air", "registered": True}]}, "agencies[1].registered"),
        ({"victory": {"secondary_row": 9}}, "victory.secondary_row"),
        (
            {"victory": {"secondary_row": 1, "attack_for": "secondary"}, "controls": ["secondary", "attack"]},
            "controls",
        ),
        (package(forms=["x"]), "enemy.packages.x.forms"),
        (package(forms=["squad"], mines=True), "enemy.packages.x.forms"),
        (package(mines=True, extra=["x"]), "enemy.packages.x.extra"),
        (package(mines=True, vof=-3), "enemy.packages.x.vof"),
        (unit("sniper", beside=True), "enemy.packages.x.units[1].beside"),
        (unit("sniper", ammo=2), "enemy.packages.x.units[1].ammo"),
        (unit("sniper", missions=2), "enemy.packages.x.units[1].missions"),
        (unit("sniper", assets="rifle_grenade"), "enemy.packages.x.units[1].assets"),
        (unit("enemy_squad", steps=1), "enemy.packages.x.units[1].steps"),
        (unit("enemy_heavy_mg", infiltrates=True), "enemy.packages.x.units[1].infiltrates"),
    ],
)
def test_what_could_not_be_played_is_refused(document, place):
    with pytest.raises(BadFile) as bad:
        mission_from({"name": "test", "type": "offensive"} | document)

    assert [dict(problem.facts)["place"] for problem in bad.value.problems] == [place]


def test_a_theatres_own_tank_can_be_shot_at():  # F-ACT-9
    field = Field(theatre={"units": {"kv": {"like": "stug"}}}, enemy={"pool": {"kv": 1}})
    field.us("bazooka", "1.1"), field.enemy("kv", "2.1")

    assert "ready" in field.impulse().menu("baz1")
