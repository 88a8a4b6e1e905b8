import pytest

from core.fof import events
from core.fof.attempts import plan
from core.fof.board import terrain
from core.fof.board.contacts import place_contacts
from core.fof.board.sight import sees
from core.fof.board.spotting import spotting
from core.fof.charts.action_deck import Mark
from core.fof.charts.terms import ENEMY, Experience, Letter
from core.fof.grid import Place, distance, neighbours
from core.fof.mission import Contacts
from core.fof.queries import line_of_sight, seen_from
from tests.core.fof.builder import (
    BURST,
    COVER,
    CROSSHAIRS,
    GRENADE,
    HQ_ICON,
    INFILTRATE,
    NO_WORD,
    RALLY,
    Field,
    at,
    r,
)


def clear(field, origin, target):
    return line_of_sight(field.view(), at(origin), at(target)).clear


def test_distance_counts_kings_moves_and_cards_are_row_dot_column():  # F-GEN-1
    assert [distance(at("1.1"), at(other)) for other in ("1.1", "2.2", "3.2", "4.4")] == [0, 1, 2, 3]
    assert [Place.named(str(place)) for place in (Place(2, 3), Place(4, -1))] == [(2, 3), (4, -1)]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ({}, True),
        ({"2.1": "woods"}, False),
        ({"2.1": "gully_ns"}, True),
        ({"2.1": "gully_ew"}, False),
        ({"1.1": ("fields", 2), "2.1": "woods"}, True),
        ({"1.1": ("fields", 3), "2.1": ("fields", 2)}, False),
    ],
)
def test_what_lies_between(cards, expected):  # F-EX-6 F-LOS-2 F-TN-1 F-TN-2 F-TER-3
    field = Field(cards)

    assert clear(field, "1.1", "3.1") is expected
    assert clear(field, "3.1", "1.1") is expected
    assert not clear(field, "1.1", "3.2")


def test_sight_runs_three_cards_along_straight_lines_and_always_to_the_next_card():  # F-LOS-1
    field = Field({"2.2": "woods"}, map={"rows": 5})

    assert list(map(str, seen_from(field.view(), at("1.1")))) == [
        "1.2",
        "1.3",
        "1.4",
        "2.1",
        "2.2",
        "3.1",
        "4.1",
    ]


def test_smoke_lets_sight_in_but_not_out_or_through():  # F-LOS-3 F-WPN-9
    field = Field()
    field.us("squad", "2.1", load={"smoke": 1})
    field.impulse().do("1/1 deploy smoke")

    assert [clear(field, *pair) for pair in (("1.1", "2.1"), ("2.1", "1.1"), ("1.1", "3.1"))] == [
        True,
        False,
        False,
    ]
    assert field["2.1"].smoke == 2


def test_an_upper_storey_raises_both_the_watcher_and_the_watched():  # F-LOS-2 F-TER-6
    field = Field({"2.1": "woods", "3.1": "church"})
    squad = field.us("squad", "1.1")
    sniper = field.enemy("sniper", "3.1", cover="strong_building")
    assert not sees(field.state, squad, at("3.1"))

    sniper.cover = 1

    assert sees(field.state, squad, at("3.1")) and sees(field.state, sniper, at("1.1"))


def test_limited_visibility_and_illumination():  # F-VIS-2 F-VIS-3
    field = Field(visibility={"light": 3})
    field.us("observer", "1.1", agency="artillery", load={"hand_flare": 1})
    assert (clear(field, "1.1", "2.1"), clear(field, "1.1", "3.1")) == (True, False)

    field.impulse().do("fo1 call artillery light 4.1", BURST, GRENADE, GRENADE).do(
        "fo1 deploy hand_flare 1.2"
    )

    assert [field[name].illumination for name in ("4.1", "3.1", "2.1", "1.2", "1.1")] == [3, 1, 0, 1, 0]
    assert clear(field, "1.1", "3.1") and not field["4.1"].missions
    assert field.view().impulse.spendable == 2
    field.state.weather = 2
    assert not clear(field, "1.1", "3.1")


def test_hills_add_a_level_and_an_empty_deck_is_renewed():  # F-TER-3 F-MAP-1
    field = Field()
    field.state.terrain_pile, field.chance.terrain = [], ["hill", "hill", "fields"]

    field.call(terrain.extend_map, at("5.1"))

    assert (field["5.1"].level, field["5.1"].design, field["5.1"].light_borders) == (3, "fields", frozenset())
    assert field.state.terrain_pile


def test_face_down_cards_are_revealed_nearest_first():  # F-MAP-1 F-GEN-4
    field = Field({"3.1": "woods"}, map={"columns": 2, "face_down": True})
    assert [card.face_up for card in field.state.cards if card.at.column == 1] == [
        True,
        True,
        False,
        False,
        False,
    ]
    field.us("squad", "0.1")

    field.impulse().do("/move 1/1 1.1")

    assert [str(event.at) for event in field.told(events.TerrainRevealed)] == ["2.1", "2.2", "3.1"]


def test_the_staging_area_is_out_of_the_war():  # F-MAP-2
    field = Field()
    squads = [field.us("squad", "0.1") for _ in range(6)]
    extra, enemy = field.us("squad", "0.2"), field.enemy("enemy_squad", "1.1")

    field.impulse().do("/move 7/1 0.1")

    assert extra.at == at("0.1") and not extra.exposed
    assert not enemy.aim and not any(squad.aim for squad in squads)


def test_a_move_exposes_stops_fire_and_may_end_under_cover():  # F-MOV-1 F-ACT-13 F-CMD-6
    field = Field()
    squad = field.us("squad", "1.1", aim=at("2.1"))
    field.cover("2.2", "basic")
    assert field.impulse().refusal("/move 1/1 3.1") == "F-MOV-1"

    field.do("/move 1/1 2.2a")

    assert (squad.at, squad.cover, squad.exposed, squad.aim) == (at("2.2"), 0, True, None)
    assert field.refusal("/move 1/1 3.2") == "F-CMD-6"
    assert field.impulse().refusal("/move 1/1 3.2") == "F-MOV-1"


def test_a_line_of_fire_bars_the_diagonal_across_it():  # F-MOV-1
    field = Field({"1.1": "woods"})
    field.us("squad", "1.1")
    field.us("squad", "1.2", aim=at("2.1"))

    assert field.impulse().refusal("/move 1/1 2.2") == "F-MOV-1"
    assert "/move 1/1 2.1" in field.options()


def test_moving_between_fieldworks_does_not_expose():  # F-MOV-2 F-ACT-18
    field = Field()
    squad = field.us("squad", "1.1", cover="trench")
    field.cover("2.1", "trench"), field.cover("2.1", "foxholes")

    field.impulse().do("/move 1/1 2.1a")
    assert not squad.exposed
    field.do("/move 1/1 2.1b").do("/move 1/1 2.1")
    assert squad.exposed and squad.cover is None
    assert not field.run("3.8").state.units[0].exposed


def test_pinned_units_and_teams_go_only_to_quiet_friends():  # F-MOV-3
    field = Field()
    hq = field.us("platoon_hq", "2.2", pinned=True)
    field.us("fire_team", "1.2"), field.us("squad", "1.1"), field.us("squad", "1.3")
    field["1.3"].mines = True
    field.impulse()

    assert [field.refusal(f"/move hq1 {card}") for card in ("2.1", "1.3")] == ["F-MOV-3"] * 2
    assert "/move t1 0.2" in field.options()
    field.do("/move hq1 1.1")
    assert (hq.load, field.lying("2.2")) == ({}, {"radio": 1})


@pytest.mark.parametrize(("icon", "exposed"), [(INFILTRATE, False), (BURST, True)])
def test_infiltration(icon, exposed):  # F-MOV-4 F-ACT-15 F-ACT-19
    field = Field()
    squad, other = field.us("squad", "1.1"), field.us("squad", "2.1")
    field.us("heavy_mg", "1.1"), field.cover("2.1", "basic")
    field["2.1"].near_miss = True
    field.impulse()
    assert field.refusal("1/1 infiltrate 1.2") == field.refusal("hmg1 infiltrate 2.1") == "F-MOV-4"

    field.do("1/1 infiltrate 2.1", icon, GRENADE).do("2/1 sneak 2.1a", icon, GRENADE)

    assert (squad.at, squad.exposed, other.cover, other.exposed) == (at("2.1"), exposed, 0, exposed)


def test_a_fire_team_seeks_cover_in_woods():  # F-EX-7 F-MOV-5 F-ACT-17 F-GEN-3
    field = Field({"1.1": "woods"})
    team = field.us("fire_team", "1.1")

    field.impulse().do("t1 cover", NO_WORD, RALLY, COVER)

    assert field.state.cover_of(team).kind == "basic" and team.exposed


def test_only_cover_that_was_found_counts_toward_the_limit():  # F-TER-4 F-MOV-5
    field = Field()
    first, _ = field.us("squad", "1.1", training=Experience.VETERAN), field.us("squad", "1.1")
    field.cover("1.1", "foxholes")

    field.impulse().do("1/1 cover", NO_WORD, NO_WORD, NO_WORD)
    assert (first.cover, first.exposed) == (None, False)
    field.do("2/1 cover", COVER, NO_WORD)
    assert field.impulse().refusal("1/1 cover") == "F-MOV-5"


def test_the_finder_may_go_up_the_tower_which_holds_one_step():  # F-TER-5 F-TER-6
    field = Field({"1.1": "church"})
    observer, _ = field.us("observer", "1.1"), field.us("bazooka", "1.1")

    field.impulse().do("fo1 cover", COVER, NO_WORD, NO_WORD, r(6, 8)).do("/choose up")

    assert [cover.kind for cover in field["1.1"].covers] == ["strong_building"] * 2
    assert field.state.cover_of(observer).upper_storey
    assert field.refusal("/move baz1 1.1b") == "F-TER-4"


def test_cover_holds_one_side_at_a_time():  # F-TER-4
    field = Field()
    field.us("squad", "1.1"), field.enemy("leader", "2.1", cover="trench")

    assert field.impulse().refusal("/move 1/1 2.1a") == "F-TER-4"


def test_stacking_and_boundaries():  # F-MAP-4 F-MAP-5 F-MAP-3
    field = Field()
    for _ in range(5):
        field.us("squad", "4.1")
    field.us("squad", "4.2"), field.us("bazooka", "4.2")
    field.call(terrain.extend_map, at("5.2"))
    field.impulse()

    assert [field.refusal(f"/move 6/1 {card}") for card in ("4.1", "5.2", "5.3")] == [
        "F-MAP-4",
        "F-MAP-5",
        "F-ACT-13",
    ]
    assert "/move baz1 4.1" in field.options()


def test_spotting_a_sniper_in_a_village():  # F-EX-8 F-SPOT-1 F-SPOT-2 F-ACT-28
    field = Field({"2.1": "village"})
    squad = field.us("squad", "1.1")
    hidden = [field.enemy("sniper", "2.1", spotted=False, cover="basic") for _ in range(2)]
    assert field.impulse().state.units[0].aim is None

    field.do("1/1 spot 2.1", CROSSHAIRS)

    assert all(enemy.spotted for enemy in hidden) and squad.firing_at == at("2.1")


def test_a_veteran_on_a_hill_draws_five_cards():  # F-EX-9 F-SPOT-2
    field = Field({"1.1": ("fields", 2)})
    field.us("squad", "1.1", training=Experience.VETERAN)
    gun = field.enemy("enemy_heavy_mg", "3.1", spotted=False, cover="foxholes")

    field.impulse().do("1/1 spot 3.1", *[BURST] * 5)

    assert not gun.spotted
    secret, public = field.told(events.Attempted)
    assert (secret.audience, len(secret.cards), public.audience, public.cards) == ((), 5, None, ())


def test_an_enemy_beside_a_spotted_one_is_spotted():  # F-SPOT-1
    field = Field()
    field.enemy("enemy_squad", "3.1")
    leader = field.enemy("leader", "3.1", spotted=False)

    assert field.refresh() and leader.spotted


def test_mines_attack_those_who_enter_or_change_area():  # F-WPN-8
    field = Field()
    lucky, unlucky = field.us("squad", "1.1", training=Experience.GREEN), field.us("squad", "1.1")
    field.us("squad", "2.1")
    field["2.1"].mines = True
    field.cover("2.1", "basic")

    field.impulse().do("/move 1/1 2.1", *[GRENADE] * 3).do("/move 2/1 2.1", GRENADE, BURST, GRENADE)

    assert (field.ncm(lucky), field.ncm(unlucky), field.refusal("/move 2/1 2.1a")) == (None, -4, "F-WPN-8")
    field.do("/move 1/1 2.1a", *[GRENADE] * 3).do("/move 3/1 3.1")
    assert field.run("3.8")["2.1"].mines and not unlucky.mined


@pytest.mark.parametrize(
    ("terrain", "kind", "place", "facts", "cards"),
    [
        ({}, "leader", "2.1", {}, 3),
        ({"2.1": "orchard"}, "leader", "2.1", {}, 2),
        ({"2.1": "woods"}, "leader", "2.1", {}, 2),
        ({"2.1": "village"}, "leader", "2.1", {}, 1),
        ({"1.1": "orchard"}, "leader", "1.1", {}, 3),
        ({"2.1": ("orchard", 2)}, "leader", "2.1", {}, 2),
        ({}, "spotter", "2.1", {}, 2),
        ({}, "sniper", "2.1", {}, 2),
        ({}, "spotter", "2.1", {"flipped": True}, 4),
        ({}, "enemy_squad", "2.1", {"training": Experience.VETERAN}, 2),
        ({}, "enemy_squad", "2.1", {"exposed": True}, 5),
        ({}, "enemy_mg_squad", "2.1", {}, 4),
        ({}, "gun_88", "2.1", {}, 5),
        ({}, "panzerschreck", "2.1", {}, 5),
    ],
)
def test_each_spotting_modifier(terrain, kind, place, facts, cards):  # F-SPOT-2
    field = Field(terrain)
    observer, _ = field.us("observer", "1.1"), field.enemy(kind, place, spotted=False, **facts)
    field.enemy("sniper", place, spotted=False, cover="basic", training=Experience.VETERAN)

    assert spotting(field.state, observer, at(place)).cards == cards


def test_what_an_enemy_has_is_seen_with_him_or_on_an_empty_card():  # F-GEN-5 F-SPOT-1
    field = Field()
    field.us("observer", "1.1"), field.enemy("leader", "2.1", spotted=False, cover="trench")
    field.cover("2.2", "bunker", known=False), field.cover("1.2", "basic", known=False)
    for name in ("2.1", "2.2"):
        field.casualties(name, 1, ENEMY)
        field[name].ground[0].known = False
    field.impulse().do("fo1 spot 2.1", CROSSHAIRS, BURST)
    assert not field.told(events.UnspottedChanged)
    view = field.do("/move fo1 2.2").view()

    assert [
        (str(card.at), card.covers[0].letter, len(card.ground)) for card in view.cards if card.covers
    ] == [
        ("2.1", "a", 1),
        ("2.2", "a", 1),
    ]


@pytest.mark.parametrize(
    ("firer", "aim", "barred"),
    [
        ("2.1", "3.2", "3.1"),
        ("1.4", "3.2", "3.3"),
        ("2.3", "1.2", "1.3"),
        ("2.1", "1.2", "1.1"),
        ("3.1", "3.3", None),
    ],
)
def test_only_the_diagonal_that_crosses_a_line_of_fire_is_barred(firer, aim, barred):  # F-MOV-1
    field = Field()
    field.us("squad", "2.2"), field.us("squad", firer, aim=at(aim))
    around = {str(place) for place in neighbours(at("2.2"))}

    assert around - set(field.impulse().targets("1/1", "move")) == {barred} - {None}


def test_a_card_holds_sixteen_steps_and_four_vehicles():  # F-MAP-4
    field = Field()
    for _ in range(4):
        field.us("squad", "2.1"), field.us("observer", "2.1"), field.us("truck", "2.2")
    for _ in range(3):
        field.us("truck", "2.1")
    field.us("bazooka", "1.1"), field.us("m4", "1.1", 4, ready=True), field.enemy("leader", "2.2")
    assert field.impulse().refusal("/move baz1 2.1") == "F-MAP-4" and "/move baz1 2.2" in field.options()

    field.us("xo", "2.1")
    assert field.run("3.6").refusal("/move tank1 2.2") == "F-MAP-4" and "/move tank1 2.1" in field.options()


def test_a_bunker_holds_three_steps():  # F-TER-4
    field = Field()
    (
        field.us("squad", "1.1", steps=2, cover="bunker"),
        field.us("squad", "1.1", steps=2),
        field.us("xo", "1.1"),
    )
    field.us("squad", "1.2", cover="basic")

    assert field.impulse().refusal("/move 2/1 1.1a") == "F-TER-4" and "/move xo 1.1a" in field.options()


def test_leaving_a_fieldwork_or_the_staging_area_exposes():  # F-MOV-2 F-MAP-2
    field = Field()
    units = [field.us("squad", "1.1", cover=kind) for kind in ("trench", "trench", "basic")]
    units += [field.us("squad", "0.2"), field.us("squad", "1.2")]
    field.impulse().do("/move 1/1 1.1").do("/move 2/1 1.1c").do("/move 3/1 1.1a").do("/move 4/1 1.2").do(
        "/move 5/1 0.2"
    )

    assert all(unit.exposed for unit in units)


@pytest.mark.parametrize("kind", ["mortar_team", "mortar_section", "fifty_cal", "heavy_mg"])
def test_heavy_weapons_do_not_infiltrate_until_they_are_flipped_or_dry(kind):  # F-MOV-4 F-UNIT-5
    field = Field()
    unit = field.us(kind, "1.1")
    field["1.1"].near_miss = True
    assert "infiltrate" not in field.impulse().menu(unit.tag)

    unit.load = {}
    assert "infiltrate" in field.menu(unit.tag)


def test_only_the_first_building_brings_an_upper_storey():  # F-TER-6
    field = Field({"1.1": "tall_village"})
    field.us("squad", "1.1"), field.us("squad", "1.1"), field.us("squad", "1.1")
    field.impulse().do("1/1 cover", *[COVER] * 4, r(7, 8))
    assert not field.one(events.CoverFound).upper_storey
    assert field.do("2/1 cover", *[COVER] * 4, r(5, 8)).one(events.CoverFound).upper_storey
    field.do("/pass").do("3/1 cover", *[COVER] * 4, r(1, 8))

    assert [cover.upper_storey for cover in field["1.1"].covers] == [False, False, True, False]
    assert [unit.cover for unit in field.state.units] == [0, 1, 3] and field.view().question == "orders"


def test_a_squad_cannot_go_up_a_tower():  # F-TER-6
    field = Field({"1.1": "church"})
    field.us("squad", "1.1")

    assert field.impulse().do("1/1 cover", *[COVER] * 3, r(1, 8)).view().question == "orders"


def test_sight_through_a_card_needs_both_borders_light():  # F-LOS-2
    assert not any(clear(Field({"2.1": "hedgerow_se"}), *ends) for ends in (("1.1", "3.1"), ("3.1", "1.1")))
    assert not clear(Field({"1.1": ("fields", 2), "2.1": ("fields", 2), "3.1": ("fields", 2)}), "1.1", "3.1")
    assert clear(Field({"1.1": ("fields", 3), "2.1": ("fields", 2), "3.1": ("fields", 2)}), "1.1", "3.1")


@pytest.mark.parametrize(
    ("light", "weather", "lit", "seen"),
    [(1, 0, 0, True), (1, 1, 0, False), (1, 1, 1, True), (3, 3, 3, False)],
)
def test_how_far_sight_reaches_in_poor_light(light, weather, lit, seen):  # F-VIS-2
    field = Field(visibility={"light": light, "weather": weather})
    field["3.1"].illumination = lit

    assert clear(field, "1.1", "3.1") is seen


def test_terrain_is_revealed_out_to_three_cards():  # F-MAP-1
    field = Field(map={"columns": 2, "rows": 5, "face_down": True})
    field.us("squad", "1.1"), field.us("squad", "0.2"), field.enemy("leader", "5.2", spotted=False)

    assert [str(card.at) for card in field.refresh().state.cards if not card.face_up] == [
        "3.2",
        "4.2",
        "5.1",
        "5.2",
    ]


@pytest.mark.parametrize(
    ("type", "rows"), [("offensive", {1, 2, 3}), ("defensive", {1, 2}), ("patrol", set())]
)
def test_how_far_each_type_of_mission_lets_a_unit_go(type, rows):  # F-MIS-2 F-MIS-3 F-MIS-4
    field = Field(type=type)
    field.us("squad", "2.2"), field.us("squad", "2.2", on_patrol=True)

    assert {at(name).row for name in field.impulse().targets("1/1", "move")} == rows
    assert {at(name).row for name in field.targets("2/1", "move")} == (rows or {1, 2, 3})


def test_an_open_flank_bars_only_the_way_forward():  # F-EVT-2
    field = Field()
    field.us("squad", "2.2"), field.run("3.1", HQ_ICON, r(5, 10))

    assert {at(name).row for name in field.impulse().targets("1/1", "move")} == {1, 2}


def test_only_the_enemy_always_draws_a_card():  # F-GEN-3
    field = Field()
    teams = field.us("fire_team", "1.1"), field.enemy("fire_team", "3.3")

    assert [plan(field.state, team, Mark.COVER, base=1).cards for team in teams] == [0, 1]


@pytest.mark.parametrize(("terrain", "cards"), [("fields", 4), ("orchard", 3), ("woods", 3), ("village", 2)])
def test_a_veteran_spots_by_the_targets_concealment(terrain, cards):  # F-SPOT-2
    field = Field({"2.1": terrain})
    veteran, _ = field.us("first_sergeant", "1.1"), field.enemy("leader", "2.1", spotted=False)

    assert spotting(field.state, veteran, at("2.1")).cards == cards


@pytest.mark.parametrize(
    ("count", "cards", "marked"),
    [
        (0, [], "1234"),
        (4, [], "1234"),
        (5, [], "1234"),
        (1, [r(3, 4)], "3"),
        (3, [r(4, 4), r(1, 3), r(2, 2)], "134"),
    ],
)
def test_markers_go_on_different_random_cards_or_on_all(count, cards, marked):  # F-MIS-3 F-GEN-2
    field = Field()

    field.call(place_contacts, Contacts(2, (Letter.B,), count=count, turns=(2,)), cards=cards)

    told = [(str(event.at), event.letter) for event in field.told(events.ContactMarkerPlaced)]
    assert told == [(f"2.{column}", "b") for column in marked]


def test_an_unspotted_enemy_upstairs_can_be_spotted_over_woods():  # F-LOS-2 F-TER-6 F-SPOT-1
    field = Field({"2.1": "woods", "3.1": "church"})
    veteran, sniper = (
        field.us("first_sergeant", "1.1"),
        field.enemy("leader", "3.1", spotted=False, cover="strong_building"),
    )
    assert spotting(field.state, veteran, at("3.1")).cards == 0

    sniper.cover = 1

    assert spotting(field.state, veteran, at("3.1")).cards == 1


def test_a_card_that_is_turned_up_lets_sight_through_only_if_it_is_open():  # F-MAP-1
    field = Field({"3.1": "woods"}, map={"face_down": True})
    field.us("squad", "1.1")

    revealed = [event.at for event in field.refresh().told(events.TerrainRevealed)]

    assert [str(place) for place in revealed] == ["2.1", "2.2", "3.1", "3.3", "4.4"]


@pytest.mark.parametrize(("shell", "pending", "smoke"), [("wp", False, 1), ("wp", True, 0), ("he", False, 0)])
def test_only_phosphorus_that_has_landed_makes_smoke(shell, pending, smoke):  # F-IND-4
    field = Field()
    field.incoming("2.1", shell=shell, pending=pending)

    assert field["2.1"].smoke == smoke
