import pytest

from core.fof import events
from core.fof.board import terrain
from core.fof.board.sight import sees
from core.fof.grid import Place, distance
from core.fof.queries import line_of_sight, seen_from
from core.fof.tables.terms import Experience
from tests.core.fof.builder import (
    BURST,
    COVER,
    CROSSHAIRS,
    GRENADE,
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
