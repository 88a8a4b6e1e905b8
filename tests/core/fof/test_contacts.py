import pytest

from core.fof import events
from core.fof.charts.packages import PACKAGES
from core.fof.charts.terms import ENEMY
from tests.core.fof.builder import (
    BURST,
    CONTACT,
    COVER,
    CROSSHAIRS,
    GRENADE,
    JAM,
    MISS,
    NO_WORD,
    RALLY,
    Field,
    at,
    r,
)

NORTH, NORTH_WEST = r(1, 8), r(5, 8)


def ambush(package, terrain=None, *, where="1.2", **options):
    """A B marker, which is automatic at No Contact, and gives that package."""
    enemy = {"table": {"b": [package] * 10}} | options.pop("enemy", {})
    field = Field(terrain, enemy=enemy, **options)
    field.us("observer", where), field.contact(where, "b")
    return field


def enemies(field):
    return [
        (unit.kind, str(unit.at), cover and cover.kind)
        for unit in field.state.side(ENEMY)
        for cover in [field.state.cover_of(unit)]
    ]


def test_b_is_checked_before_c_and_raises_the_level_for_it():  # F-EX-18 F-3.7.1b F-PC-3 F-PKG-1 F-LOG-1
    field = Field()
    (
        field.us("observer", "1.4"),
        field.contact("1.4", "c"),
        field.us("observer", "1.1"),
        field.contact("1.1", "b"),
    )

    field.run("3.7.1b", r(5, 10), r(2, 5), NORTH, NO_WORD, COVER, RALLY)

    checks = [
        (each.letter, each.activity, each.contact, len(each.cards))
        for each in field.told(events.ContactChecked)
    ]
    assert checks == [("b", "no_contact", True, 0), ("c", "contact", False, 3)]
    assert enemies(field) == [("enemy_light_mg", "3.1", "foxholes")]
    assert [(line.contact, line.package) for line in field.view().log.contacts] == [
        (True, None),
        (False, None),
    ]
    assert not any(card.contacts for card in field.state.cards)


def test_the_log_names_a_package_once_it_is_spotted():  # F-LOG-1 F-GEN-5
    field = ambush("mg_nest").run("3.7.1b", r(2, 5), NORTH)

    field.impulse().do("fo1 spot 3.2", *[CROSSHAIRS] * 3)

    assert field.view().log.contacts[0].package == "mg_nest"


def test_new_fire_clears_a_marker_that_it_passes_over():  # F-EX-19 F-PKG-3 F-PKG-5 F-OPEN-14
    field = ambush("mg_nest", {"4.1": "woods"}, where="2.3")
    field.contact("3.2", "a")

    field.run("3.7.1b", r(3, 5), NORTH_WEST)

    (gun,) = field.state.side(ENEMY)
    assert (gun.at, gun.firing_at, field["3.2"].contacts) == (at("4.1"), at("2.3"), [])
    assert field.run("3.7.2", MISS).one(events.CombatResolved).ncm == -1


def test_two_markers_count_as_the_earlier_and_two_contact_cards_as_one():  # F-PC-2 F-OPEN-15
    field = ambush("mines")
    field.contact("1.2", "c", face_up=False), field.incoming("4.4")

    field.refresh().run("3.7.1b", CONTACT, CONTACT, *[NO_WORD] * 3, *[GRENADE] * 3)

    assert (field.one(events.ContactChecked).letter, field.one(events.PackagePlaced).package) == (
        "b",
        "mines",
    )


def test_a_vehicle_sets_off_a_marker_and_a_casualty_does_not():  # F-OPEN-17
    field = Field()
    field.us("jeep", "1.1"), field.contact("1.1", "c"), field.casualties("1.2", 1), field.contact("1.2", "a")

    assert field.run("3.7.1b", *[NO_WORD] * 4).one(events.ContactChecked).at == at("1.1")


def test_a_package_that_cannot_be_placed_is_redrawn_or_is_no_contact():  # F-PKG-1 F-OPEN-16 F-GEN-2 F-UNIT-3
    table = {"b": ["sniper"] * 5 + ["bunker"] * 3 + ["mines"] * 2}
    field = ambush("", enemy={"table": table, "pool": {"sniper": 0, "enemy_heavy_mg": 0}})
    assert field.run("3.7.1b", r(1, 10), r(4, 5), *[GRENADE] * 3)["1.2"].mines

    field.contact("1.2", "b")
    field.run("3.7.1b", *[CONTACT] * 5, r(9, 10), r(1, 8))

    checked = field.one(events.ContactChecked)
    assert (checked.contact, checked.no_package, field["1.2"].contacts) == (False, True, [])


def test_the_map_is_extended_only_as_far_as_sight_reaches():  # F-MAP-3 F-PKG-3
    field = ambush("bunker", where="4.2")
    field.chance.terrain = ["fields", "woods"]

    field.run("3.7.1b", NORTH)

    assert [str(card.at) for card in field.state.cards if card.at.row > 4] == ["5.2", "6.2"]
    assert enemies(field) == [("enemy_heavy_mg", "6.2", "bunker")] and field["6.2"].covers[0].facing == "s"


def test_a_direction_with_no_legal_card_is_redrawn():  # F-PKG-3 F-PKG-4
    field = ambush("mg_nest")
    field.us("observer", "2.2")

    field.run("3.7.1b", r(5, 5), NORTH, r(3, 4))

    assert enemies(field) == [("enemy_light_mg", "3.4", "foxholes")]


def test_no_unit_is_placed_with_another_or_along_its_fire():  # F-PKG-4
    field = ambush("mg_nest", {"2.1": "woods"})
    field.enemy("enemy_squad", "3.2", spotted=False, aim=at("1.2"))

    field.refresh().run("3.7.1b", *[CONTACT] * 5, r(5, 5), NORTH, r(1, 4))

    assert enemies(field)[1] == ("enemy_light_mg", "2.1", "foxholes")


@pytest.mark.parametrize(
    ("package", "building", "cover"),
    [("sniper", 1, "strong_building"), ("bunker", 5, "bunker"), ("mortar_team", 1, "foxholes")],
)
def test_buildings_are_used_if_good_enough_to_fire_from(package, building, cover):  # F-PKG-4
    field = ambush(package, {"2.2": "tall_village"})

    field.run("3.7.1b", NORTH, r(building, 8), *[BURST] * 2 * (package == "mortar_team"))

    (unit,) = field.state.side(ENEMY)
    assert (field.state.cover_of(unit).kind, field.state.cover_of(unit).upper_storey) == (
        cover,
        package == "sniper",
    )


SQUAD = r(4, 4)
PLACED = {
    "mines": ([GRENADE] * 3, []),
    "mortar_fire": ([NORTH], [("spotter", "4.2", "foxholes")]),
    "artillery_fire": ([NORTH], [("spotter", "4.2", "trench")]),
    "sniper": ([NORTH], [("sniper", "4.2", "basic")]),
    "mg_nest": ([r(1, 5)], [("enemy_light_mg", "1.2", "foxholes")]),
    "squad": ([SQUAD, r(1, 5), NORTH], [("enemy_squad", "2.2", "foxholes")]),
    "bunker": ([NORTH], [("enemy_heavy_mg", "4.2", "bunker")]),
    "trenches": (
        [SQUAD, NORTH, r(8, 8)],
        [("enemy_squad", "3.2", "trench"), ("leader", "3.2", "trench"), ("enemy_mg_squad", "3.4", "trench")],
    ),
    "pillbox": (
        [NORTH, SQUAD, r(8, 8)],
        [("enemy_heavy_mg", "4.2", "pillbox"), ("enemy_squad", "3.4", "trench")],
    ),
    "mortar_team": ([NORTH, GRENADE, BURST], [("enemy_mortar", "4.2", "foxholes")]),
    "gun_88": ([NORTH], [("gun_88", "4.2", "trench")]),
    "patrol": ([SQUAD, NORTH], [("enemy_squad", "4.2", None)]),
    "assault": (
        [SQUAD, NORTH, r(8, 8)],
        [("enemy_squad", "3.2", None), ("leader", "3.2", None), ("enemy_mg_squad", "3.4", None)],
    ),
    "mg_team": ([NORTH], [("enemy_light_mg", "3.2", None)]),
    "at_gun": ([NORTH], [("at_gun", "4.2", "foxholes")]),
    "panzerschreck": ([NORTH], [("panzerschreck", "2.2", "foxholes")]),
    "stug": ([NORTH], [("stug", "4.2", None)]),
}


@pytest.mark.parametrize("package", PACKAGES)
def test_every_package(package):  # F-PKG-2 F-OPEN-14
    cards, expected = PLACED[package]
    field = ambush(package, enemy={"pool": {"stug": 1}}).run("3.7.1b", *cards)

    assert enemies(field) == expected
    spotted = package in ("gun_88", "patrol", "assault", "mg_team", "stug")
    assert all(unit.spotted is spotted for unit in field.state.side(ENEMY))
    assert field["1.2"].under_vof is (package != "patrol")


def test_a_spotters_first_mission_is_active_at_once():  # F-PKG-5 F-IND-2
    field = ambush("artillery_fire").run("3.7.1b", NORTH)

    (spotter,) = field.state.side(ENEMY)
    assert (spotter.missions, spotter.target_marker, field.ncm(field.state.units[0])) == (1, at("1.2"), -4)


def test_a_squad_on_the_move_holds_its_fire_until_clean_up():  # F-PKG-2
    field = ambush("patrol", {"3.2": "woods"}).run("3.7.1b", SQUAD, NORTH)
    (squad,) = field.state.side(ENEMY)

    assert (squad.exposed, squad.aim) == (True, None)
    assert field.run("3.8") and squad.firing_at == at("1.2")


def test_the_default_table_and_what_tanks_and_an_assault_change():  # F-PKG-2 F-UNIT-3
    table = Field().state.mission.enemy.table
    tanks = Field(us={"attached": [{"kind": "m4", "platoon": 4}]}).state.mission.enemy

    assert (
        " ".join(table.a)
        == "artillery_fire mg_nest squad bunker bunker trenches trenches pillbox mortar_team gun_88"
    )
    assert (
        " ".join(table.b)
        == "mines mortar_fire artillery_fire sniper mg_nest mg_nest squad squad bunker mortar_team"
    )
    assert (
        " ".join(table.c) == "mines mines mortar_fire mortar_fire sniper sniper mg_nest mg_nest squad patrol"
    )
    assert (tanks.table.a[8], tanks.table.b[9], tanks.table.attack[9], tanks.pool["stug"]) == (
        "at_gun",
        "panzerschreck",
        "stug",
        1,
    )
    field = ambush("mines", enemy={"tactic": "assault"})
    field.us("truck", "0.1")
    assert field.run("3.7.1b", r(4, 10), SQUAD, NORTH).one(events.PackagePlaced).package == "patrol"
    assert field.state.side(ENEMY)[0].load == {"panzerfaust": 1}


@pytest.mark.parametrize(
    ("package", "spoil", "placed"),
    [
        ("mg_team", lambda field: None, "3.2"),
        ("mg_team", lambda field: setattr(field["3.2"], "mines", True), "2.2"),
        ("mg_team", lambda field: field.incoming("3.2", pending=True), "3.2"),
        ("patrol", lambda field: field.incoming("4.2"), "3.2"),
        ("stug", lambda field: setattr(field["4.2"], "design", "woods"), "3.2"),
    ],
)
def test_no_unit_is_placed_under_its_own_vof_or_where_it_cannot_drive(package, spoil, placed):  # F-PKG-4
    field = ambush(package, enemy={"pool": {"stug": 1, "enemy_squad": 0}})
    spoil(field)

    assert enemies(field.run("3.7.1b", NORTH))[0][1] == placed


def test_mines_that_are_found_spare_a_vehicle_and_its_passengers():  # F-WPN-8
    field = ambush("mines")
    field.us("squad", "1.2", aboard=field.us("truck", "1.2").id)

    assert field.run("3.7.1b", *[GRENADE] * 3).one(events.MineChecked).unit.tag == "fo1"


def test_a_marker_that_new_fire_has_cleared_is_not_checked():  # F-PKG-5 F-3.7.1b
    field = ambush("bunker")
    field.us("observer", "2.2"), field.contact("2.2", "b")

    field.run("3.7.1b", r(1, 2), NORTH)

    assert (field.one(events.ContactChecked).at, field["2.2"].contacts) == (at("1.2"), [])


@pytest.mark.parametrize(("squads", "placed"), [(1, 0), (2, 3)])
def test_a_package_of_two_needs_two_counters(squads, placed):  # F-PKG-1
    field = ambush("trenches", enemy={"pool": {"enemy_squad": squads, "enemy_mg_squad": 0}})

    assert len(enemies(field.run("3.7.1b", *[NORTH, r(7, 8)] * bool(placed)))) == placed


@pytest.mark.parametrize(("number", "place"), [(1, "1.2"), (2, "2.2"), (3, "2.2"), (4, "2.2"), (5, "3.2")])
def test_a_missions_own_odds_of_point_blank_and_close(number, place):  # F-PKG-3
    own = {"units": [{"kinds": ["enemy_light_mg"], "point_blank": 1, "close": 3}]}
    field = ambush("own", enemy={"packages": {"own": own}})

    field.run("3.7.1b", r(number, 5), *[NORTH] * (number > 1))

    (unit,) = field.state.side(ENEMY)
    assert (unit.at, unit.agency, unit.missions, unit.load) == (at(place), None, 0, {"mg_ammo": 6})


@pytest.mark.parametrize("letters", ["ca", "ac"])
def test_the_earlier_letter_counts_whichever_came_first(letters):  # F-PC-2
    field = Field(enemy={"table": {"a": ["mines"] * 10}})
    field.us("truck", "1.2")
    for letter in letters:
        field.contact("1.2", letter, face_up=False)

    assert field.run("3.7.1b").one(events.ContactChecked).letter == "a"


@pytest.mark.parametrize(
    ("first", "placed"), [("stug", []), ("enemy_light_mg", ["enemy_light_mg", "sniper"])]
)
def test_a_package_needs_its_first_unit_and_leaves_out_a_later_one(first, placed):  # F-PKG-1
    woods = {f"2.{column}": "woods" for column in (1, 2, 3)}
    own = {"units": [{"kinds": [kind]} for kind in dict.fromkeys((first, "stug", "sniper"))]}
    field = ambush("own", woods, enemy={"packages": {"own": own}, "pool": {"stug": 1}})
    nowhere = [NORTH, r(1, 4)]

    field.run("3.7.1b", *([NORTH, *nowhere, NORTH_WEST] if placed else nowhere))

    assert [kind for kind, _, _ in enemies(field)] == placed


def test_a_mortar_that_is_placed_may_jam_on_its_first_round():  # F-PKG-5 F-WPN-4
    field = ambush("mortar_team").run("3.7.1b", NORTH, JAM, GRENADE)

    assert enemies(field) == [("fire_team", "4.2", "foxholes")] and not field["1.2"].markers
