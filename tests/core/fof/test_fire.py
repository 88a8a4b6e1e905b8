import pytest

from core.fof import events
from core.fof.board.card import TargetMarker
from core.fof.charts.action_deck import RESHUFFLE
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.items import Item
from core.fof.charts.terms import Vof
from core.fof.fire.ncm import net_combat_modifier
from core.fof.grid import Direction
from core.fof.units.loads import put_down
from tests.core.fof.builder import (
    BURST,
    CROSSHAIRS,
    GRENADE,
    HIT,
    INFILTRATE,
    JAM,
    MISS,
    SHORT,
    TRIPLE_BURST,
    Field,
    at,
    card,
    hit,
    r,
    rank,
)


@pytest.mark.parametrize(
    ("kind", "facts", "ncm"),
    [
        ("enemy_squad", {"pinned": True}, 2),
        ("enemy_squad", {}, 0),
        ("enemy_light_mg", {}, -1),
        ("gun_88", {}, -3),
    ],
)
def test_volumes_of_fire(kind, facts, ncm):  # F-FIRE-1 F-UNIT-1
    field = Field()
    target, _ = field.us("observer", "1.1"), field.enemy(kind, "2.1", **facts)

    assert field.refresh().ncm(target) == ncm
    assert target.aim is None


def test_fire_opens_by_itself_but_not_at_the_unspotted_or_through_friends():  # F-FIRE-2 F-GEN-4
    field = Field()
    behind, _ = field.us("squad", "1.1"), field.us("observer", "2.1")
    free, blind = field.us("squad", "3.2"), field.us("squad", "1.4")
    field.enemy("leader", "3.1"), field.enemy("leader", "2.4", spotted=False)

    field.refresh()

    assert (behind.aim, free.aim, blind.aim) == (None, at("3.1"), None)


def test_us_units_choose_the_nearest_then_the_strongest_and_join_a_pdf():  # F-FIRE-3
    field = Field()
    first = field.us("squad", "1.2")
    field.enemy("enemy_squad", "2.1"), field.enemy("enemy_light_mg", "2.3"), field.enemy("gun_88", "3.2")
    assert field.refresh() and first.aim == at("2.3")

    first.aim = at("3.2")
    second, short = field.us("squad", "1.2"), field.us("fire_team", "1.2")

    assert field.refresh() and (second.aim, short.aim) == (at("3.2"), None)


def test_the_enemy_chooses_the_most_steps_and_ties_are_drawn():  # F-FIRE-3 F-GEN-2
    field = Field()
    field.us("observer", "2.3"), field.us("squad", "1.1"), field.us("squad", "3.1")
    enemy = field.enemy("enemy_squad", "3.3", spotted=False)

    assert field.refresh(r(2, 2)) and enemy.aim == at("3.1")


def test_us_fire_goes_on_at_an_empty_card_and_enemy_fire_does_not():  # F-FIRE-4 F-3.2.2 F-3.8
    field = Field()
    squad, enemy = field.us("squad", "1.1", aim=at("2.1")), field.enemy("enemy_squad", "4.4", aim=at("3.4"))

    field.refresh().run("3.8")

    assert (squad.firing_at, enemy.firing_at) == (at("2.1"), None)


def test_fire_switches_to_point_blank_which_hits_only_the_other_side():  # F-FIRE-4 F-FIRE-6
    field = Field()
    squad, outside = field.us("squad", "2.2", aim=at("3.2")), field.us("light_mg", "1.2")
    leader = field.enemy("leader", "2.2")

    field.refresh()
    assert (squad.firing_at, field.ncm(squad), field.ncm(leader)) == (at("2.2"), None, 0)
    outside.aim = at("2.2")
    assert (field.refresh().ncm(squad), field.ncm(leader)) == (-1, -1)


def test_fire_lands_on_the_first_unit_or_smoke_in_its_way():  # F-FIRE-5
    field = Field()
    squad, _ = field.us("squad", "1.1"), field.enemy("leader", "3.1")
    hidden = field.enemy("leader", "2.1", spotted=False)
    assert field.refresh() and squad.firing_at == at("3.1")

    field.lose(hidden)
    friend = field.us("observer", "2.1")
    assert field.refresh().ncm(friend) == 0
    field.lose(friend)
    field["2.1"].thrown_smoke = 2
    assert field.refresh() and squad.firing_at == at("2.1")
    field["1.1"].thrown_smoke = 2
    assert field.refresh() and squad.aim is None


def test_a_tripod_gun_grazes_on_the_level_and_fires_overhead_from_a_hill():  # F-FIRE-7
    flat = Field()
    gun, _ = flat.us("heavy_mg", "1.1"), flat.enemy("leader", "3.1")
    assert flat.refresh() and sorted(map(str, gun.lands)) == ["2.1", "3.1", "4.1"]
    gun.exposed = True
    assert flat.refresh() and not gun.lands

    hill = Field({"1.1": ("fields", 2)})
    gun, friend, _ = hill.us("heavy_mg", "1.1"), hill.us("observer", "2.1"), hill.enemy("leader", "3.1")
    assert (hill.refresh().ncm(friend), gun.lands) == (None, [at("3.1")])


@pytest.mark.parametrize(
    ("design", "facts", "fires"),
    [
        ("fields", {}, True),
        ("woods", {}, False),
        ("fields", {"exposed": True}, False),
        ("farm", {"cover": "light_building"}, False),
    ],
)
def test_mortars_fire_over_friends_from_open_ground(design, facts, fires):  # F-FIRE-8
    field = Field({"1.1": design})
    mortar, _, _ = (
        field.us("mortar_section", "1.1", **facts),
        field.us("observer", "2.1"),
        field.enemy("leader", "3.1"),
    )

    assert field.refresh() and mortar.lands == [at("3.1")] * fires


def test_a_bunker_fires_only_where_it_faces():  # F-TER-7
    field = Field()
    gun = field.enemy("enemy_heavy_mg", "3.2", cover="bunker")
    field.us("observer", "3.1"), field.us("observer", "3.2")
    assert field.refresh() and gun.aim is None

    field.us("observer", "2.2")

    assert field.refresh() and gun.firing_at == at("2.2")


def test_cease_and_shift_fire_apply_to_the_whole_card():  # F-ACT-35 F-ACT-36
    field = Field()
    squad, team = field.us("squad", "1.1", aim=at("2.1")), field.us("fire_team", "1.1", aim=at("2.1"))
    field.enemy("leader", "2.2", spotted=False)
    assert field.impulse().refusal("1/1 shift 2.2") == field.refusal("1/1 shift 3.2") == "F-ACT-36"

    field.do("1/1 shift 1.3")
    assert (squad.firing_at, team.firing_at) == (at("1.3"), None)
    field.enemy("leader", "3.1")
    assert field.do("1/1 cease") and squad.firing_at == at("3.1")


def test_an_exposed_squad_is_hit_in_the_open():  # F-EX-10 F-HIT-1 F-HIT-2 F-UNIT-6 F-3.7.2 F-3.7
    field = Field()
    field.us("squad", "1.1", exposed=True), field.enemy("enemy_light_mg", "3.1", spotted=False)

    field.refresh().run("3.7.2", rank(30), hit("CF"))

    assert (field.one(events.CombatResolved).ncm, field.lying("1.1")) == (-3, {"casualty": 1})
    assert [(unit.kind, unit.pinned, unit.exposed) for unit in field.state.at(at("1.1"))] == [
        ("fire_team", True, True)
    ] * 2


def test_every_modifier_on_a_pinned_squad_in_a_trench():  # F-EX-11 F-NCM-1 F-NCM-2 F-TER-2 F-FIRE-9 F-TN-1
    field = Field({"2.2": "hedgerow_ns"})
    enemy = field.enemy("leader", "2.2", cover="trench", pinned=True)
    field.us("squad", "1.2")
    assert field.refresh().ncm(enemy) == 0 + 1 + 2 + 1
    field.us("light_mg", "2.1")

    field.impulse().do("1/1 concentrate 2.2a", CROSSHAIRS, BURST).run("3.7.2", rank(31))

    combat = field.one(events.CombatResolved)
    assert [term.value for term in combat.modifiers] == [-1, 2, 2, 1, -1, -1]
    assert (combat.ncm, combat.result, enemy.pinned) == (2, "miss", False)


def test_incoming_on_a_crowded_cover():  # F-EX-12 F-IND-4 F-NCM-2
    field = Field({"1.1": "woods"})
    field.us("squad", "1.1", cover="basic"), field.us("squad", "1.1", cover=0)
    field.incoming("1.1", -5)

    field.run("3.7.2", rank(45), rank(50))

    first, second = field.told(events.CombatResolved)
    assert (sum(term.value for term in first.modifiers), first.ncm) == (-6, -4)
    assert (first.result, second.result, field.state.pdfs) == ("pin", "miss", [])


def test_darkness_does_not_help_against_a_grenade():  # F-EX-13 F-NCM-1 F-VIS-1
    field = Field(visibility={"light": 3})
    field.us("bazooka", "1.1")
    enemy = field.enemy("enemy_squad", "2.1", holding_fire=True)
    assert field.impulse().ncm(enemy) == 3

    field.do("baz1 grenade e1", GRENADE, BURST).run("3.7.2", rank(41))

    assert (field.one(events.CombatResolved).ncm, enemy.pinned) == (-4, True)
    assert field.state.tagged("baz1").load == {"rockets": 2}


def test_a_critical_grenade_in_a_trench_is_answered():  # F-EX-14 F-WPN-2 F-WPN-3 F-ACT-30 F-OPEN-18
    field = Field({"2.1": "village"})
    squad, enemy = field.us("squad", "2.1"), field.enemy("enemy_squad", "2.1", cover="trench")

    field.impulse().do("1/1 grenade 2.1a", GRENADE, RESHUFFLE, GRENADE, GRENADE, BURST)

    assert (field.ncm(enemy), field.ncm(squad)) == (-4 + 3, -4 + 3)
    assert field.told(events.Reshuffled) and [each.response for each in field.told(events.Attempted)] == [
        False,
        True,
    ]
    assert field.run("3.7.2", MISS, MISS)


def test_a_missed_grenade_leaves_one_marker_and_a_team_does_not_answer_it():  # F-WPN-2 F-WPN-3
    field = Field()
    squad, _ = field.us("squad", "2.1"), field.us("squad", "2.1")
    team = field.enemy("fire_team", "2.1", holding_fire=True)

    field.impulse().do("1/1 grenade e1", BURST, BURST).do("2/1 grenade e1", BURST, BURST)

    assert (field.ncm(team), field.ncm(squad)) == (-1, -1)


def test_a_grenade_becomes_a_miss_when_its_target_moves():  # F-WPN-2
    field = Field({"2.1": "orchard"})
    field.us("squad", "2.1"), field.enemy("enemy_squad", "2.1")

    field.impulse().do("1/1 grenade e1", BURST, BURST, GRENADE, GRENADE)
    assert len(field["2.1"].markers) == 2
    field["2.1"].near_miss = False
    field.do("/move 1/1 1.1")

    assert (field["2.1"].markers, field["2.1"].near_miss) == ([], True)


def test_ranged_grenades():  # F-WPN-2 F-FIRE-8 F-UNIT-7
    field = Field()
    mortar, squad = field.us("mortar_team", "1.1"), field.us("squad", "2.1", load={"rifle_grenade": 1})
    field.us("bazooka", "3.2", cover="light_building"), field.us("squad", "2.2"), field.enemy("leader", "3.1")
    assert (field.impulse().refusal("baz1 grenade e1"), field.refusal("2/1 grenade e1")) == (
        "F-FIRE-8",
        "F-WPN-2",
    )

    field.do("mtr1 grenade e1", GRENADE, BURST).do("1/1 grenade rifle_grenade e1", GRENADE, BURST)

    assert (mortar.load, squad.load, len(field["3.1"].markers)) == ({"shells": 3}, {}, 2)
    assert any(line.origin == at("1.1") and line.pdf == "n" for line in field.view().fire)


def test_a_platoon_concentrates_and_throws_grenades():  # F-ACT-29 F-ACT-30
    field = Field()
    leader, *_ = field.us("platoon_hq", "2.1"), field.us("squad", "2.1"), field.us("squad", "2.1")
    field.enemy("leader", "2.1", cover="basic")

    field.impulse(leader).do("hq1 platoon_concentrate 2.1a", CROSSHAIRS, BURST, BURST, BURST)
    field.do("hq1 platoon_grenade 2.1a", GRENADE, BURST, GRENADE, BURST)

    assert [marker.vof for marker in field["2.1"].markers] == [None, "grenade", "grenade"]
    assert field.refusal("1/1 grenade 2.1a") == "F-CMD-6"


def test_an_mg_concentrates_and_runs_dry():  # F-EX-15 F-WPN-1 F-UNIT-7 F-UNIT-8 F-ACT-29
    field = Field()
    gun, _ = field.us("light_mg", "1.1", load={"mg_ammo": 2}), field.enemy("leader", "2.1")

    field.impulse().do("mg1 concentrate 2.1", CROSSHAIRS, BURST)
    assert len(field["2.1"].markers) == 1 and field.impulse().refusal("mg1 concentrate 2.1") == "F-WPN-1"
    field.run("3.7.2", MISS)

    assert (gun.load, gun.vof, gun.range) == ({}, "s", 1)


def test_an_mg_jams():  # F-EX-16 F-WPN-4
    field = Field()
    field.us("light_mg", "1.1", load={"mg_ammo": 2}), field.enemy("leader", "2.1")

    field.impulse().do("mg1 concentrate 2.1", CROSSHAIRS, JAM)

    assert (field["2.1"].markers, field.kinds("1.1"), field.state.tagged("t1").vof) == (
        [],
        ["fire_team"],
        "s",
    )


def test_a_tripod_draws_three_and_its_markers_go_when_it_shifts():  # F-WPN-1
    field = Field()
    field.us("heavy_mg", "1.1"), field.enemy("leader", "2.1"), field.enemy("spotter", "2.1")

    field.impulse().do("hmg1 concentrate 2.1", CROSSHAIRS, CROSSHAIRS, BURST, r(2, 2))
    assert [field.ncm(field.state.tagged(tag)) for tag in ("e1", "e2")] == [-1, -3]

    assert field.do("hmg1 shift 1.2")["2.1"].markers == []


def test_demolition_charges():  # F-WPN-5 F-ACT-31
    field = Field({"2.1": "village"})
    thrower, placer = (field.us("squad", "2.1", load={"charge": 1}) for _ in range(2))
    enemy = field.enemy("enemy_heavy_mg", "2.1", cover="pillbox")

    field.impulse().do("2/1 place_charge 2.1a", BURST, BURST)
    assert (placer.load, placer.exposed, field.impulse().refusal("2/1 place_charge 2.1a")) == (
        {"charge": 1},
        True,
        "F-WPN-5",
    )
    field.do("1/1 throw_charge 2.1a", GRENADE, BURST)
    assert (thrower.load, field.ncm(enemy)) == ({}, -5 + 3 + 4)

    field.run("3.8").impulse().do("2/1 place_charge 2.1a", INFILTRATE, BURST)
    assert field.ncm(enemy) == -5 + 3


def test_a_flamethrower_strikes_first_past_all_cover():  # F-WPN-6 F-ACT-32 F-OPEN-18
    field = Field({"2.1": "orchard"})
    carrier = field.us("squad", "2.1", load={"flamethrower": 3})
    field.enemy("enemy_squad", "2.1", cover="bunker")

    field.impulse().do("1/1 flame 2.1a", GRENADE, BURST).run("3.7.2", rank(45), MISS)

    assert [(each.vof, each.ncm) for each in field.told(events.CombatResolved)] == [("flame", -3), ("s", 5)]
    assert (carrier.load, carrier.exposed) == ({"flamethrower": 2}, True)


def test_a_sniper_aims_at_an_hq_and_picks_an_exposed_victim():  # F-WPN-7 F-OPEN-18 F-CMD-2
    field = Field()
    field.us("squad", "3.2"), field.us("platoon_hq", "1.1"), field.us("observer", "1.1", exposed=True)
    field.enemy("sniper", "4.1", spotted=False)

    field.refresh().run("3.7.2", MISS, MISS)

    assert [(each.unit.tag, each.ncm) for each in field.told(events.CombatResolved)] == [
        ("hq1", 0),
        ("fo1", -4),
    ]
    assert field.run("3.3.2b", card(initiative=4)).one(events.ImpulseBegan).received == 0


def test_white_phosphorus_thrown_as_a_grenade_leaves_its_smoke():  # F-WPN-9
    field = Field()
    field.us("squad", "2.1", load={"wp_grenade": 1})
    enemy = field.enemy("leader", "2.1")

    field.impulse().do("1/1 grenade wp_grenade e1", BURST, BURST)

    assert (field["2.1"].smoke, field.ncm(enemy)) == (1, 0 - 1 + 1)


def observed(**options):
    field = Field(**options)
    field.us("observer", "1.2", agency="artillery"), field.enemy("leader", "3.2")
    return field.impulse()


def test_a_short_round_lands_one_card_nearer():  # F-EX-17 F-IND-3 F-ACT-33
    field = observed().do("fo1 call artillery he 3.2", BURST, SHORT, GRENADE)

    assert [(mission.value, mission.pending) for mission in field["2.2"].missions] == [(-5, True)]
    assert not field["3.2"].missions and field.view().agencies[0].missions["he"] == 3


def test_who_draws_how_many_cards_for_fire():  # F-IND-1 F-IND-2
    field = observed(agencies=[{"kind": "artillery"}, {"kind": "mortars"}, {"kind": "air"}])
    field.us("co_hq", "1.2")

    def cards(caller, agency):
        return field.impulse().options()[f"/order {caller} call {agency} he 3.2"].preview.cards

    assert [
        cards("fo1", "artillery"),
        cards("fo1", "mortars"),
        cards("fo1", "air"),
        cards("co", "mortars"),
    ] == [3, 2, 1, 1]
    assert (field.refusal("co call air he 3.2"), field.refusal("fo1 call mortars he 2.2")) == (
        "F-GEN-3",
        "F-IND-1",
    )
    field.do("fo1 call mortars he 3.2", GRENADE, GRENADE)
    assert field.view().agencies[1].missions["he"] == 3
    field.impulse().do("fo1 call mortars he 3.2", BURST, GRENADE)
    assert cards("fo1", "mortars") == 3


def test_called_fire_lands_this_turn_and_lifts_next_turn():  # F-OPEN-13 F-3.7.1a F-3.7.1 F-IND-4 F-OPEN-12
    field = observed().do("fo1 call artillery wp 3.2", BURST, GRENADE, GRENADE)
    assert not field["3.2"].under_vof and field.state.activity == "contact"

    field.run("3.7.1a").run("3.7.2", MISS)
    assert field.one(events.CombatResolved).ncm == -4
    assert field.run("3.8")["3.2"].obscured and field["3.2"].smoke == 1

    assert (field.run("3.7.1a")["3.2"].missions, field["3.2"].smoke) == ([], 0)


def test_a_triple_burst_brings_battalion_fire():  # F-IND-3
    field = observed(agencies=[{"kind": "artillery", "battalion_fire": True}])

    field.do("fo1 call artillery he 3.2", TRIPLE_BURST, GRENADE, GRENADE).do("/choose 4.1").do("/choose 3.3")

    assert [str(each.at) for each in field.state.cards if each.missions] == ["3.2", "3.3", "4.1"]
    assert (field.view().question, field.view().agencies[0].missions["he"]) == ("orders", 3)


def test_air_strikes_leave_no_target_marker_and_need_daylight():  # F-IND-6
    field = observed(agencies=[{"kind": "air", "he": 2}]).do("fo1 call air he 3.2", BURST)
    assert (field["3.2"].missions[0].value, field.view().agencies[0].target_marker) == (-7, None)

    field.state.weather = 2

    assert field.impulse().refusal("fo1 call air he 3.2") == "F-IND-6"


def test_indirect_lay_needs_only_the_originator_to_see():  # F-IND-5 F-ACT-34
    field = Field({"3.2": "hedgerow_ns"})
    co, mortar, enemy = (
        field.us("co_hq", "1.2"),
        field.us("mortar_section", "1.1"),
        field.enemy("leader", "3.2"),
    )

    field.impulse(co).do("mtr lay 3.2")
    assert (field.ncm(enemy), field.state.pdfs) == (-3 + 1, [])
    field.run("3.7.2", MISS).run("3.8")

    assert (mortar.load["shells"], field.ncm(enemy)) == (3, None)


def test_final_protective_fires():  # F-IND-7 F-ACT-37
    field = Field(type="defensive")
    co, gun = field.us("co_hq", "2.2"), field.us("heavy_mg", "2.2", fpl=Direction.N)
    assert field.impulse(co).refusal("hmg1 fpl") == "F-IND-7"
    field.enemy("leader", "4.1")

    field.impulse(co).do("hmg1 fpl").do("co fpf artillery 3.2")
    assert ([marker.vof for marker in field["3.2"].fire], len(field["3.2"].missions)) == (["h"], 1)

    assert field.run("3.7.2") and gun.load == {"mg_ammo": 4}


def test_combat_is_simultaneous_and_goes_by_row():  # F-OPEN-19 F-3.7.2
    field = Field()
    field.enemy("enemy_light_mg", "2.1"), field.us("squad", "1.1")

    field.refresh().run("3.7.2", HIT, hit("PP"), MISS)

    assert [(each.unit.tag, each.ncm) for each in field.told(events.CombatResolved)] == [
        ("1/1", -1),
        ("e1", 0),
    ]
    assert [marker.vof for marker in field["2.1"].fire] == ["pinned"]


def test_a_pin_stays_on_a_card_under_vof_and_goes_elsewhere():  # F-OPEN-20 F-OPEN-12 F-3.7.2 F-RAL-1
    field = Field()
    mined, quiet = field.us("squad", "1.1", pinned=True), field.us("squad", "1.2", pinned=True)
    field["1.1"].mines = True
    field.incoming("1.2", pending=True)

    field.run("3.7.2")

    assert (mined.pinned, quiet.pinned) == (True, False)


def test_activity_levels():  # F-PC-1
    field = Field()
    field.us("observer", "1.1")
    levels = [field.refresh().state.activity]
    field.enemy("enemy_squad", "2.1", spotted=False)
    levels.append(field.refresh().state.activity)
    field.incoming("2.1", pending=False), field.incoming("1.1")
    levels.append(field.refresh().state.activity)
    field.us("observer", "2.1")
    levels.append(field.refresh().state.activity)

    assert levels == ["no_contact", "contact", "engaged", "heavily_engaged"]


def test_a_move_into_our_own_fire_or_under_shells_to_come_is_warned_of():  # F-FIRE-5, F-FIRE-6
    field = Field()
    hq = field.us("platoon_hq", "1.2")
    field.us("squad", "1.2")
    field.us("squad", "1.2")
    field.enemy("enemy_squad", "3.2")
    field.incoming("2.3", pending=True)
    options = field.impulse(hq).options()

    def warning(command):
        found = options[command].preview.warnings
        return found[0].template.split()[0] if found else None

    assert [warning(f"/move 1/1 {card}") for card in ("2.1", "2.2", "2.3")] == [None, "Our", "Shells"]
    # Nobody stays behind to fire.
    assert warning("/order hq1 platoon_move 2.2") is None
    options = field.do("2/1 leave_out").options()
    assert warning("/order hq1 platoon_move 2.2") == "Our"


def test_a_grenade_under_cover_is_warned_of_and_shown_on_those_who_join_it():  # F-WPN-2
    field = Field()
    field.us("squad", "2.2", cover="foxholes")
    field.us("squad", "1.2")
    field.enemy("enemy_mortar", "4.2", spotted=False)
    options = field.refresh().run("3.4.2", GRENADE, BURST).impulse().options()

    assert "grenade" in options["/move 2/1 2.2a"].preview.warnings[0].template
    assert options["/move 2/1 2.2"].preview.warnings == ()
    (marker,) = field.do("/move 2/1 2.2a").view().card(at("2.2")).markers
    assert marker.units == ("1/1", "2/1")


def test_indirect_lay_ends_when_the_mortars_become_exposed():  # F-IND-5, F-FIRE-8
    field = Field()
    hq = field.us("co_hq", "1.2")
    mortars = field.us("mortar_section", "1.2")
    enemy = field.enemy("spotter", "3.2")
    put_down(field["1.2"], None, Item.SHELLS, 2)
    field.impulse(hq).do("mtr lay 3.2")
    assert field.ncm(enemy) == -3

    field.do("mtr pick_up shells")

    assert mortars.exposed
    assert field.ncm(enemy) is None


@pytest.mark.parametrize("side", ["us", "enemy"])
def test_a_squad_rated_a_s_gives_automatic_fire_at_point_blank_only(side):  # F-UNIT-1
    field = Field(**{side: {"squad_rating": "A/S"}})
    field.us("squad", "1.1"), field.us("squad", "1.4"), field.us("bazooka", "4.1")
    field.enemy("enemy_squad", "1.1"), field.enemy("enemy_squad", "2.4"), field.enemy("panzerschreck", "4.1")
    fire = [line.vof for line in field.refresh().view().fire if line.side == side]

    assert fire == ["a", "s", "s"]
    assert [line.vof for line in field.view().fire if line.side != side] == ["s"] * 3


def test_a_mortars_rifle_grenade_is_no_direction_of_fire():  # F-WPN-2
    field = Field()
    mortar, _ = field.us("mortar_team", "1.1", load={"rifle_grenade": 1}), field.enemy("leader", "2.1")

    assert not field.impulse().do("mtr1 grenade rifle_grenade e1", GRENADE, JAM).state.pdfs
    assert (mortar.load, len(field["2.1"].markers)) == ({"shells": 4}, 1)


@pytest.mark.parametrize(
    ("kind", "facts", "order", "jams"),
    [
        ("mortar_section", {}, "mtr concentrate 2.1", 3),
        ("bazooka", {}, "baz1 grenade e1", 1),
        ("bazooka", {}, "baz1 concentrate 2.1", 1),
        ("squad", {}, "1/1 concentrate 2.1", 0),
        ("light_mg", {"load": {"mg_ammo": 0}}, "mg1 concentrate 2.1", 0),
        ("light_mg", {"flipped": True}, "mg1 concentrate 2.1", 0),
    ],
)
def test_who_can_jam(kind, facts, order, jams):  # F-WPN-4
    field = Field()
    field.us(kind, "1.1", **facts), field.enemy("leader", "2.1")
    field.impulse().do(order, JAM, *[BURST] * ("flipped" not in facts))

    assert field.kinds("1.1") == (["fire_team"] * jams or [kind])
    assert not field["2.1"].near_miss


def test_a_weapons_team_does_not_jam_on_a_hand_grenade():  # F-WPN-4
    field = Field()
    field.us("bazooka", "1.1"), field.enemy("leader", "1.1")

    assert field.impulse().do("baz1 grenade e1", JAM, GRENADE).state.tagged("baz1").load == {"rockets": 3}


@pytest.mark.parametrize(
    ("kind", "facts", "success", "cards"),
    [
        ("enemy_squad", {}, False, 2),
        ("enemy_squad", {"pinned": True}, True, 0),
        ("enemy_squad", {"cover": "bunker"}, True, 0),
        ("fire_team", {}, True, 1),
        ("litter_team", {}, True, 0),
        ("stug", {}, True, 0),
    ],
)
def test_who_throws_back(kind, facts, success, cards):  # F-WPN-3
    field = Field()
    squad, _ = field.us("squad", "2.1"), field.enemy(kind, "2.1", **facts)
    field.us("observer", "2.1")
    target = "2.1a" if "cover" in facts else "e1"
    field.impulse().do(
        f"1/1 grenade {target}", GRENADE if success else BURST, BURST, *[GRENADE, BURST][:cards]
    )

    assert [marker.targets for marker in field["2.1"].markers[success:]] == [[squad.id]] * bool(cards)


def test_a_grenade_stays_until_its_whole_target_has_gone():  # F-WPN-2
    field = Field()
    field.us("squad", "2.2", cover="foxholes"), field.us("squad", "2.2", cover=0), field.us("observer", "2.2")
    field.enemy("enemy_mortar", "4.2", spotted=False)
    field.refresh().run("3.4.2", GRENADE, BURST).impulse().do("/move 1/1 1.1")
    assert (len(field["2.2"].markers), field["2.2"].near_miss, field.ncm(field.state.tagged("fo1"))) == (
        1,
        False,
        None,
    )

    field.do("2/1 detach assault_team").do("/move 2/1 1.3")
    assert (field.ncm(field.state.tagged("t1")), field["2.2"].near_miss) == (-4 + 1, False)
    assert field.do("/move t1 1.2")["2.2"].near_miss


def grenaded(field, unit):
    field[str(unit.at)].markers.append(TargetMarker(Vof.GRENADE, 0, None, [unit.id]))


def test_a_grenade_follows_a_team_into_its_squad():  # F-ACT-26 F-WPN-2
    field = Field()
    squad = field.us("squad", "1.1", steps=2)
    grenaded(field, field.us("fire_team", "1.1"))

    assert field.impulse().do("1/1 supplement t1").ncm(squad) == -4


def test_a_runner_leaves_his_squads_grenade_behind():  # F-ACT-6 F-WPN-2
    field = Field()
    co = field.us("co_hq", "1.1")
    grenaded(field, field.us("squad", "1.1"))
    field.impulse(co).do("1/1 runner").do("/move 1/1 1.2")

    assert (field["1.1"].markers, field["1.1"].near_miss) == ([], True)


def test_concentration_ends_when_its_target_moves_and_leaves_no_miss():  # F-WPN-1
    field = Field()
    squad, enemy = field.us("squad", "2.1"), field.enemy("enemy_squad", "3.1")
    field["2.1"].markers.append(TargetMarker(None, enemy.id, None, [squad.id]))
    enemy.aim, enemy.lands = squad.at, [squad.at]
    assert field.impulse()["2.1"].markers
    field.do("/move 1/1 1.2")

    assert (field["2.1"].markers, field["2.1"].near_miss) == ([], False)


def test_a_firer_that_stops_takes_only_its_own_concentration_away():  # F-WPN-1
    field = Field()
    (
        field.us("squad", "1.1"),
        field.us("squad", "1.2"),
        field.us("bazooka", "1.3"),
        field.enemy("leader", "2.2"),
    )
    field.impulse().do("1/1 concentrate 2.2", CROSSHAIRS, BURST).do("2/1 concentrate 2.2", CROSSHAIRS, BURST)
    field.do("baz1 concentrate 2.2", CROSSHAIRS, BURST).do("baz1 grenade e1", GRENADE, BURST)
    assert field.state.tagged("baz1").load == {"rockets": 2}

    assert [marker.by for marker in field.do("2/1 cease")["2.2"].markers] == [
        field.state.tagged(tag).id for tag in ("1/1", "baz1", "baz1")
    ]
    assert [marker.vof for marker in field.impulse().do("baz1 cease")["2.2"].markers] == [None, "grenade"]


@pytest.mark.parametrize(
    ("fire", "modifiers"),
    [
        ("direct", {"vof": 0, "terrain": 2, "smoke": 2, "visibility": 3}),
        ("lay", {"vof": -3, "terrain": 2, "burst": -1, "smoke": 2, "visibility": 3}),
        ("incoming", {"vof": -4, "terrain": 2, "burst": -1, "crowded": -4}),
        ("grenades", {"vof": -8, "terrain": 2, "crowded": -4}),
        ("mine", {"vof": -4, "terrain": 2}),
    ],
)
def test_which_modifiers_count_against_which_fire(fire, modifiers):  # F-NCM-2
    field = Field({"2.2": "woods"}, visibility={"light": 2, "weather": 1})
    squad = field.us("squad", "2.2", cover="basic", mined=fire == "mine")
    field.us("squad", "2.2", cover=0), field.us("observer", "2.2", cover=0), field.us("squad", "2.2")
    field["2.2"].thrown_smoke, field["2.2"].near_miss = 2, True
    if fire == "direct":
        field.enemy("enemy_squad", "3.2")
    if fire == "lay":
        field.us("mortar_section", "1.2", indirect_lay=squad.at)
    if fire == "incoming":
        field.incoming("2.2")
    if fire == "grenades":
        grenaded(field, squad), grenaded(field, squad)
    found = net_combat_modifier(field.refresh().state, squad).modifiers

    assert {term.source: term.value for term in found} == modifiers | {"cover": 1, "near_miss": -1}


def test_shells_meet_the_lower_value_and_illumination_thins_the_dark():  # F-TER-2 F-VIS-3
    field = Field({"2.2": "hedgerow_ew"}, visibility={"light": 3})
    observer, _ = field.us("observer", "2.2"), field.enemy("enemy_squad", "3.2")
    for field["2.2"].illumination, light in ((0, 3), (2, 1), (4, 0)):
        assert field.refresh().ncm(observer) == 2 + light

    field.incoming("2.2")
    assert field.ncm(observer) == -4 + 1


@pytest.mark.parametrize(
    ("levels", "lands"),
    [
        ((1, 1, 1, 1), "2.1 3.1 4.1"),
        ((2, 1, 1, 1), "3.1"),
        ((1, 1, 2, 1), "3.1"),
        ((2, 1, 2, 2), "3.1"),
        ((3, 2, 2, 2), "3.1"),
        ((1, 1, 1, 2), "2.1 3.1"),
    ],
)
def test_overhead_and_grazing_fire_by_level(levels, lands):  # F-FIRE-7
    field = Field({f"{row}.1": ("fields", level) for row, level in enumerate(levels, 1)})
    gun, _, _ = (
        field.us("heavy_mg", "1.1", aim=at("3.1")),
        field.us("observer", "2.1"),
        field.enemy("leader", "3.1"),
    )

    assert field.refresh() and " ".join(map(str, gun.lands)) == lands


@pytest.mark.parametrize(("kind", "struck"), [("m4", "3.1"), ("light_mg", "2.1"), ("mortar_section", "3.1")])
def test_only_heavy_weapons_fire_over_an_enemy_from_a_hill(kind, struck):  # F-FIRE-7
    field = Field({"1.1": ("fields", 2)})
    firer = field.us(kind, "1.1", aim=at("3.1"))
    field.enemy("leader", "2.1"), field.enemy("leader", "3.1")

    assert field.refresh() and firer.lands == [at(struck)]


def test_fire_at_an_empty_card_carries_on_and_a_mortar_stops_at_the_enemy():  # F-FIRE-5 F-FIRE-8
    field = Field({"1.3": ("fields", 2)})
    squad, mortars = field.us("squad", "1.1", aim=at("2.1")), field.us("mortar_section", "1.2", aim=at("3.2"))
    gun = field.us("heavy_mg", "1.3", aim=at("2.3"))
    field.us("observer", "3.1"), field.enemy("leader", "2.2"), field.enemy("leader", "3.3")

    assert field.refresh() and [str(unit.firing_at) for unit in (squad, mortars, gun)] == [
        "3.1",
        "2.2",
        "3.3",
    ]


@pytest.mark.parametrize(
    ("cards", "aim"),
    [
        ({"1.1": "co_hq", "4.3": "xo", "3.2": "squad"}, "4.3"),
        ({"3.1": "light_mg", "4.2": "squad"}, "3.1"),
        ({"3.1": "observer", "4.3": "truck squad"}, "4.3"),
    ],
)
def test_a_sniper_aims_at_the_nearest_hq_then_the_strongest_fire_then_most_steps(cards, aim):  # F-WPN-7
    field = Field()
    for place, kinds in cards.items():
        for kind in kinds.split():
            field.us(kind, place, aim=at(place) if "light_mg" in cards.values() else None)
    sniper = field.enemy("sniper", "4.1", spotted=False)

    assert field.refresh() and sniper.aim == at(aim)


def test_a_sniper_has_one_victim_and_none_while_pinned():  # F-WPN-7
    field = Field()
    field.us("observer", "2.1"), field.us("observer", "2.1"), field.us("observer", "1.4")
    sniper = field.enemy("sniper", "3.1", spotted=False)
    field.refresh().run("3.7.2", r(2, 2), MISS, MISS)
    assert [each.ncm for each in field.told(events.CombatResolved)] == [0, -3]

    sniper.pinned, field["3.1"].mines = True, True
    field.run("3.8").run("3.7.2", MISS, MISS)
    assert [each.ncm for each in field.told(events.CombatResolved)] == [2, 2]


@pytest.mark.parametrize(
    ("called", "fell"), [("4.4", "3.3"), ("2.4", "2.3"), ("4.2", "3.2"), ("1.1", "2.2"), ("1.3", "2.2")]
)
def test_a_short_falls_toward_the_observer(called, fell):  # F-IND-3
    field = Field(agencies=[{"kind": "artillery", "battalion_fire": True}])
    field.us("observer", "2.2")
    field.impulse().do(f"fo1 call artillery wp {called}", SHORT, TRIPLE_BURST)

    assert [(str(each.at), each.missions[0].value) for each in field.state.cards if each.missions] == [
        (fell, -4)
    ]
    assert (field.view().agencies[0].target_marker, field.view().question) == (at(fell), "orders")
    assert field.one(events.FireMissionPlaced).short and field.view().agencies[0].missions["wp"] == 0


@pytest.mark.parametrize(("number", "shelled"), [(2, []), (8, ["2.3"])])
def test_a_short_on_the_observers_own_card_falls_beside_it(number, shelled):  # F-IND-3
    field = Field()
    field.us("observer", "1.2")
    field.impulse().do("fo1 call artillery wp 1.2", SHORT, GRENADE, r(number, 8))

    assert [str(each.at) for each in field.state.cards if each.missions] == shelled


def test_battalion_fire_needs_a_triple_burst_and_may_be_declined():  # F-IND-3
    assert (
        observed().do("fo1 call artillery he 3.2", TRIPLE_BURST, GRENADE, GRENADE).view().question == "orders"
    )
    field = observed(agencies=[{"kind": "artillery", "battalion_fire": True}])
    assert field.do("fo1 call artillery he 3.2", BURST, GRENADE, GRENADE).view().question == "orders"

    field.impulse().do("fo1 call artillery wp 1.1", TRIPLE_BURST, GRENADE, GRENADE).do("/choose 2.1")
    assert list(field.options()) == ["/choose 1.2", "/choose 2.2", "/pass"]
    assert not field.do("/pass")["1.2"].missions


def test_a_final_line_ends_with_a_shift_and_final_fire_costs_a_mission():  # F-IND-7
    field = Field(type="defensive")
    co, gun = field.us("co_hq", "2.2"), field.us("heavy_mg", "2.2", fpl=Direction.N, exposed=True)
    field.enemy("leader", "4.1")
    assert field.impulse(co).refusal("hmg1 fpl") == "F-IND-7"

    gun.exposed = False
    assert field.do("hmg1 fpl").impulse(co).refusal("hmg1 fpl") == "F-ACT-37" and gun.aim == at("4.2")
    assert [marker.vof for marker in field.do("hmg1 shift 3.3")["3.3"].fire] == ["a"]
    assert field.do("co fpf artillery 3.2").view().agencies[0].missions["he"] == 3
    field.enemy("leader", "2.2")
    assert field.impulse(co).refusal("hmg1 fpl") == "F-FIRE-4"


def test_any_one_sign_of_the_enemy_is_contact():  # F-PC-1
    signs = [
        lambda field: field.enemy("leader", "4.4"),
        lambda field: field.incoming("4.4", pending=True),
        lambda field: field.us("mortar_team", "1.1", lobbed_at=at("2.1")),
        lambda field: (field.incoming("4.4"), field.incoming("4.3"), field.us("observer", "4.4")),
        lambda field: field.enemy("leader", "4.4", spotted=False),
    ]
    fields = [Field() for _ in signs]
    for sign, field in zip(signs, fields, strict=True):
        sign(field)

    assert [field.refresh().state.activity for field in fields] == ["contact"] * 4 + ["no_contact"]


def test_our_own_fire_is_warned_of_only_where_it_would_land():  # F-FIRE-5 F-IND-5
    field = Field()
    field.us("mortar_section", "1.1", indirect_lay=at("2.1")), field.us("squad", "2.4", aim=at("3.4"))
    (
        field.us("squad", "1.2"),
        field.us("squad", "3.3"),
        field.enemy("enemy_squad", "4.2", spotted=False, aim=at("3.2")),
    )
    options = field.impulse().options()
    warned = [text for text, one in options.items() if text.startswith("/move") and one.preview.warnings]

    assert warned == ["/move 2/1 2.1", "/move 3/1 3.4", "/move 3/1 4.4"]


def test_a_unit_that_burns_still_delivers_its_concentrated_fire():  # F-OPEN-19 F-WPN-6
    field = Field()
    carrier, gun = field.us("squad", "2.1", load={"flamethrower": 3}), field.enemy("enemy_light_mg", "2.1")
    field.impulse().do("1/1 flame e1", GRENADE, BURST)
    field["2.1"].markers.append(TargetMarker(None, gun.id, None, [carrier.id]))

    field.run("3.7.2", HIT, hit("C"), MISS)

    # Automatic fire -1, Exposed -2, concentrated fire -1.
    assert [(each.vof, each.ncm) for each in field.told(events.CombatResolved)] == [("flame", -4), ("a", -4)]


def test_a_flamethrower_that_fails_spends_an_attempt_and_exposes():  # F-WPN-6
    field = Field()
    carrier, _ = field.us("squad", "2.1", load={"flamethrower": 3}), field.enemy("leader", "2.1")

    field.impulse().do("1/1 flame e1", BURST, BURST)

    assert (carrier.load, carrier.exposed, field["2.1"].markers) == ({"flamethrower": 2}, True, [])


def test_a_grenade_stays_on_whichever_of_its_targets_stays():  # F-WPN-2
    for mover in ("1/1", "2/1"):
        field = Field()
        squads = [field.us("squad", "1.1", cover="basic"), field.us("squad", "1.1", cover=0)]
        field["1.1"].markers.append(TargetMarker(Vof.GRENADE, 0, 0, [squad.id for squad in squads]))

        assert field.impulse().do(f"/move {mover} 1.2")["1.1"].markers and not field["1.1"].near_miss


def test_a_final_line_ends_when_the_gun_turns_to_its_own_card():  # F-IND-7 F-FIRE-4
    field = Field(type="defensive")
    co, gun = field.us("co_hq", "2.2"), field.us("heavy_mg", "2.2", fpl=Direction.N)
    field.enemy("leader", "4.1"), field.impulse(co).do("hmg1 fpl"), field.enemy("leader", "2.2")

    assert [marker.vof for marker in field.refresh()["2.2"].fire] == ["a"] and not gun.firing_fpl


@pytest.mark.parametrize(
    ("kind", "aim"), [("enemy_squad", "3.3"), ("enemy_light_mg", "3.3"), ("sniper", "2.2")]
)
def test_only_a_sniper_looks_for_an_hq(kind, aim):  # F-FIRE-3 F-WPN-7
    field = Field()
    field.us("xo", "2.2"), field.us("squad", "3.3")

    unit = field.enemy(kind, "3.2", spotted=False)

    assert field.refresh() and unit.aim == at(aim)


@pytest.mark.parametrize("target", ["1.2", "3.2"])
def test_a_ranged_grenade_scores_nothing(target):  # F-CAM-1
    field = Field()
    field.us("bazooka", "2.2"), field.enemy("leader", target)

    assert field.impulse().do("baz1 grenade e1", GRENADE, BURST).view().score == 0


def test_an_enemys_grenade_scores_nothing():  # F-CAM-1
    field = Field()
    field.us("squad", "2.2"), field.enemy("enemy_squad", "2.2")

    assert field.impulse().do("1/1 grenade e1", BURST, BURST, GRENADE, BURST).view().score == 0


@pytest.mark.parametrize(("firer", "hidden", "aim"), [("1.1", "2.1", "3.1"), ("3.1", "2.1", "1.1")])
def test_our_fire_passes_an_unspotted_enemy_whichever_way_it_goes(firer, hidden, aim):  # F-FIRE-5
    field = Field()
    squad = field.us("squad", firer)
    field.enemy("leader", hidden, spotted=False), field.enemy("leader", aim)

    assert field.refresh() and squad.lands == [at(aim)]


@pytest.mark.parametrize(("firer", "aim"), [("1.1", "3.1"), ("3.1", "1.1")])
def test_a_mortar_fires_over_friends_whichever_way_it_fires(firer, aim):  # F-FIRE-8
    field = Field()
    mortars, _, _ = field.us("mortar_section", firer), field.us("xo", "2.1"), field.enemy("leader", aim)

    assert field.refresh() and mortars.lands == [at(aim)]


def test_a_unit_behind_those_who_stop_our_fire_is_not_warned_of_it():  # F-FIRE-5
    field = Field()
    field.us("squad", "1.1"), field.us("xo", "3.2"), field.enemy("leader", "2.1")

    assert field.impulse().options()["/move xo 3.1"].preview.warnings == ()


def test_a_final_line_runs_as_far_as_the_gun_sees():  # F-IND-7 F-FIRE-7
    field = Field(type="defensive")
    co, gun = field.us("co_hq", "1.2"), field.us("heavy_mg", "1.2", fpl=Direction.N)
    field.enemy("leader", "4.1"), field.impulse(co).do("hmg1 fpl")

    assert (gun.aim, sorted(gun.lands)) == (at("4.2"), [at("2.2"), at("3.2"), at("4.2")])


def test_each_agency_fires_with_its_own_values_whatever_their_order():  # F-IND-2
    field = Field(agencies=[{"kind": kind} for kind in ("mortars", "cannon", "artillery", "air")])

    assert [field.state.mission.agency(kind).he_vof for kind in sorted(AgencyKind)] == [-7, -5, -4, -3]


@pytest.mark.parametrize(("firer", "enemy"), [("1.1", "3.1"), ("3.1", "1.1")])
def test_fire_is_not_opened_through_friends_either_way(firer, enemy):  # F-FIRE-2
    field = Field()
    squad, _, _ = field.us("squad", firer), field.us("xo", "2.1"), field.enemy("leader", enemy)

    assert field.refresh() and squad.aim is None


def test_enemy_fire_on_a_held_card_is_not_chosen_anew_in_clean_up():  # F-FIRE-4 F-3.8
    field = Field()
    field.us("xo", "2.1")
    enemy = field.enemy("enemy_squad", "3.1", spotted=False)
    field.refresh().us("squad", "3.2")

    assert field.run("3.8") and enemy.aim == at("2.1")
