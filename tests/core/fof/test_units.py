import pytest

from core.fof import events
from core.fof.charts.terms import Experience
from core.fof.units.hits import take_hit
from tests.core.fof.builder import HIT, MISS, NO_WORD, RALLY, Field, at, hit


def struck(field, unit, letters):
    field.call(take_hit, unit, cards=[hit(letters, unit.experience)])
    return field.kinds(str(unit.at))


@pytest.mark.parametrize(
    ("kind", "letters", "left"),
    [
        ("squad", "A", ["assault_team", "squad"]),
        ("squad", "PL", ["fire_team", "litter_team", "paralyzed_team"]),
        ("light_mg", "FC", ["light_mg"]),
        ("light_mg", "LC", ["litter_team"]),
        ("light_mg", "CF", []),
        ("paralyzed_team", "A", ["assault_team"]),
        ("assault_team", "P", ["paralyzed_team"]),
    ],
)
def test_hit_effects(kind, letters, left):  # F-HIT-1 F-HIT-2 F-HIT-3
    field = Field()

    assert struck(field, field.us(kind, "1.1"), letters) == left
    assert all(unit.pinned for unit in field.state.units)


def test_a_flipped_weapons_team_is_a_green_fire_team_that_keeps_its_load():  # F-UNIT-5 F-HIT-3
    field = Field()
    gun, rockets = field.us("heavy_mg", "1.1"), field.us("bazooka", "1.1")

    struck(field, gun, "A"), struck(field, rockets, "F")

    assert (gun.experience, gun.vof, gun.range, gun.tripod, gun.load) == (
        "green",
        "a",
        1,
        False,
        {"mg_ammo": 6},
    )
    assert (rockets.lobs, rockets.tag) == (False, "baz1")


def test_the_last_step_of_a_squad_with_an_mg_keeps_it_and_pays_for_its_fire():  # F-UNIT-6 F-UNIT-7
    field = Field()
    field.us("observer", "1.1"), field.enemy("enemy_mg_squad", "2.1"), field.us("squad", "2.2", aim=at("2.1"))
    field.state.units[1].aim = at("1.1")

    field.refresh().run("3.7.2", MISS, HIT, hit("CC"))

    (team,) = field.state.at(at("2.1"))
    assert (team.vof, team.load, team.spotted) == ("a", {"mg_ammo": 5}, True)


def test_a_mortar_section_breaks_into_teams_that_each_have_its_shells():  # F-UNIT-6
    field = Field()

    struck(field, field.us("mortar_section", "1.1", load={"shells": 3}), "FC")

    assert [(unit.kind, unit.flipped, unit.load.get("shells")) for unit in field.state.units] == [
        ("mortar_team", True, 3),
        ("mortar_team", False, 3),
    ]


def test_a_load_passes_to_the_last_team_or_drops():  # F-UNIT-9
    field = Field()

    struck(field, field.us("bazooka", "1.1", load={"smoke": 1}), "L")
    struck(field, field.us("bazooka", "1.2"), "C")

    assert (field.state.tagged("t1").load, field.lying("1.2")) == (
        {"rockets": 3, "smoke": 1},
        {"casualty": 1, "rockets": 3},
    )


def test_a_dry_fifty_cal_is_a_fire_team_until_it_gets_ammunition():  # F-UNIT-8 F-ACT-20
    field = Field()
    gun, _ = (
        field.us("fifty_cal", "1.1", load={"mg_ammo": 1}, aim=at("2.1")),
        field.us("squad", "1.1", load={"mg_ammo": 9}),
    )

    field.refresh().run("3.7.2")
    assert (gun.flipped, gun.vof, field.impulse().refusal("50cal restore")) == (True, "s", "F-UNIT-8")
    field.do("1/1 give mg_ammo 50cal")

    assert (gun.flipped, gun.vof, gun.load) == (False, "h", {"mg_ammo": 6})


def test_an_empty_bazooka_keeps_its_free_small_arms():  # F-UNIT-7 F-UNIT-8
    field = Field()
    full, empty = field.us("bazooka", "1.1", aim=at("2.1")), field.us("bazooka", "1.1", load={"rockets": 0})

    field.refresh().run("3.7.2")

    assert (full.load, empty.vof, empty.flipped, empty.lobs) == ({"rockets": 3}, "s", False, False)


def test_a_step_carries_one_casualty_and_dropping_is_free():  # F-UNIT-9 F-ACT-20
    field = Field()
    squad, _ = field.us("squad", "1.1", steps=2), field.us("light_mg", "1.1")
    field.casualties("1.1", 3)

    field.impulse().do("1/1 pick_up casualty")
    assert (squad.load, squad.exposed, field.refusal("mg1 pick_up casualty")) == (
        {"casualty": 2},
        True,
        "F-UNIT-9",
    )

    assert field.do("1/1 drop casualty").view().impulse.spent == 1 and field.lying("1.1") == {"casualty": 3}


def test_what_each_team_may_do():  # F-UNIT-4
    field = Field()
    for kind in ("paralyzed_team", "litter_team", "fire_team", "assault_team"):
        field.us(kind, "1.1")
    field.casualties("1.1", 1), field.enemy("leader", "3.1", spotted=False)

    offered = [option.path for option in field.impulse().options().values() if option.path]
    menus = [{action for tag, action in offered if tag == f"t{number}"} for number in (1, 2, 3, 4)]

    assert menus[0] == {"move", "improve"}
    assert menus[1] == menus[0] | {"cover", "pick_up"}
    assert menus[2] == menus[1] | {"spot"}
    assert menus[3] == menus[2] - {"improve"} | {"step_down"}
    assert [(unit.vof, unit.experience) for unit in field.state.units[2:4]] == [("s", "green"), ("a", "line")]


def test_a_team_improves_a_grade_at_a_time():  # F-RAL-2 F-ACT-22 F-ACT-24
    field = Field()
    team = field.us("paralyzed_team", "1.1")
    field.impulse()

    grades = [field.do("t1 improve") and team.kind for _ in range(3)]

    assert grades == ["litter_team", "fire_team", "assault_team"]
    assert field.do("t1 step_down") and team.kind == "fire_team"


def test_under_vof_a_rally_is_drawn_with_the_originators_experience():  # F-RAL-1 F-RAL-2 F-ACT-21 F-ACT-23
    field = Field()
    sergeant, gun = field.us("first_sergeant", "1.1"), field.us("light_mg", "1.1", pinned=True, flipped=True)
    field["1.1"].mines = True

    field.impulse(sergeant).do("mg1 unpin", NO_WORD, NO_WORD, RALLY).do(
        "mg1 restore", NO_WORD, NO_WORD, NO_WORD
    )
    assert (gun.pinned, gun.flipped) == (False, True)
    field.impulse(sergeant).do("mg1 restore", RALLY, NO_WORD, NO_WORD)

    assert (gun.flipped, gun.experience) == (False, "line")


def test_detaching_and_supplementing():  # F-ACT-25 F-ACT-26
    field = Field()
    squad = field.us("squad", "1.1", training=Experience.VETERAN)

    field.impulse().do("1/1 detach fire_team")
    assert (squad.steps, field.impulse().refusal("1/1 detach fire_team")) == (2, "F-ACT-25")
    field.do("1/1 supplement t1")

    assert (squad.steps, squad.experience, field.kinds("1.1")) == (3, "line", ["squad"])


def test_teams_reconstitute_a_lost_squad():  # F-RAL-3 F-ACT-27
    field = Field()
    leader, squad = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")
    field.us("fire_team", "1.1", exposed=True), field.us("assault_team", "1.1"), field.us("fire_team", "1.1")
    assert field.impulse(leader).refusal("t2 reconstitute t1 t3") == "F-RAL-3"
    field.lose(squad)

    field.do("t2 reconstitute t1 t3", RALLY)

    new = field.state.tagged("1/1")
    assert (new.steps, new.experience, new.exposed, new.platoon) == (3, "green", True, 1)
    assert field.one(events.UnitChanged).change == "reconstituted"


def test_the_last_two_steps_of_a_mortar_section_keep_one_count_of_shells():  # F-UNIT-6
    field = Field()

    assert struck(field, field.us("mortar_section", "1.1", steps=2), "PF") == [
        "mortar_team",
        "paralyzed_team",
    ]
    assert (field.state.units[1].load, field.lying("1.1")) == ({"shells": 4, "radio": 1}, {})


def test_a_team_that_draws_no_rally_keeps_its_grade():  # F-RAL-2
    field = Field()
    field.us("litter_team", "1.1"), field.incoming("1.1")

    assert field.impulse().do("t1 improve", NO_WORD).kinds("1.1") == ["litter_team"]


def test_a_litter_team_puts_down_ammunition_to_take_a_casualty():  # F-UNIT-9 F-3.5
    field = Field()
    team = field.us("litter_team", "2.1", load={"mg_ammo": 6, "smoke": 1})
    field.casualties("2.1", 1), field.incoming("2.1"), field.incoming("1.2")

    assert (field.run("3.5").lying("2.1"), team.load) == ({"mg_ammo": 6}, {"smoke": 1, "casualty": 1})
    told = [(each.handling, each.item, each.number) for each in field.told(events.LoadChanged)]
    assert told == [("picked_up", "casualty", 1), ("dropped", "mg_ammo", 6)]


@pytest.mark.parametrize("kind", ["enemy_squad", "at_gun", "gun_88"])
def test_the_last_step_of_any_other_enemy_is_a_plain_fire_team(kind):  # F-UNIT-6
    field = Field()

    assert struck(field, field.enemy(kind, "3.1", steps=2), "C") == ["fire_team"]
    assert field.state.units[0].tag == "e2"


@pytest.mark.parametrize(
    ("letter", "kind"), [("F", "mg_fire_team"), ("A", "assault_team"), ("L", "litter_team")]
)
def test_a_fire_team_keeps_its_mg_only_on_an_f(letter, kind):  # F-HIT-3 F-UNIT-6
    field = Field()

    assert struck(field, field.enemy("mg_fire_team", "3.1"), letter) == [kind]


@pytest.mark.parametrize(
    ("kind", "after"), [("assault_team", "fire_team"), ("observer", "observer"), ("xo", "xo")]
)
def test_stepping_down_flips_all_but_an_assault_team(kind, after):  # F-ACT-24
    field = Field()
    unit = field.us(kind, "1.1")

    field.impulse().do(f"{unit.tag} step_down")

    assert (unit.kind, unit.flipped, unit.experience) == (after, kind == after, "green")


@pytest.mark.parametrize(
    ("kind", "spends"), [("light_mg", True), ("heavy_mg", True), ("fifty_cal", False), ("bazooka", False)]
)
def test_only_an_automatic_fire_team_side_spends_ammunition(kind, spends):  # F-UNIT-8
    assert Field().us(kind, "1.1", flipped=True).fire_spends_ammo is spends


def test_a_dry_mortar_section_breaks_into_dry_teams():  # F-UNIT-6 F-UNIT-8
    field = Field()

    struck(field, field.us("mortar_section", "1.1", steps=2, load={"shells": 0}), "F")

    assert [(unit.flipped, "shells" in unit.load) for unit in field.state.units] == [(True, False)] * 2


def test_running_out_is_told_once():  # F-UNIT-8
    field = Field()
    field.us("light_mg", "1.1", load={"mg_ammo": 2, "smoke": 1}), field.enemy("leader", "2.1")

    told = [len(field.refresh().run("3.7.2", MISS).told(events.UnitChanged)) for _ in range(3)]

    assert told == [0, 1, 0] and not field.impulse().do("mg1 deploy smoke").told(events.UnitChanged)


@pytest.mark.parametrize(("letters", "carried"), [("CF", 4), ("PL", 2)])
def test_the_shells_of_a_lost_section_are_neither_doubled_nor_lost(letters, carried):  # F-UNIT-6 F-UNIT-9
    field = Field()

    struck(field, field.us("mortar_section", "1.1", steps=2), letters)

    assert (field.state.units[-1].load["shells"], field.lying("1.1").get("shells", 0)) == (
        carried,
        4 - carried,
    )
