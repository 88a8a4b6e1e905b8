import pytest

from core.fof import events
from core.fof.charts.hierarchies import ROWS, look_up
from core.fof.charts.terms import ENEMY, Tactic
from core.fof.enemy.checks import check, situation
from tests.core.fof.builder import BURST, COVER, CROSSHAIRS, GRENADE, INFILTRATE, NO_WORD, RALLY, Field, at, r


def position(kind, *, tactic="deliberate", us=None, leader=False, extra=None, **facts):
    """An enemy on 3.2. `us` maps a card to the kind of US unit on it."""
    field = Field(enemy={"tactic": tactic})
    unit = field.enemy(kind, "3.2", **facts)
    if leader:
        field.enemy("leader", "3.2", cover=unit.cover)
    for place, other in (us or {}).items():
        field.us(other, place)
    if extra:
        extra(field)
    return field.refresh(), unit


def acted(field, unit, *cards):
    field.call(check, unit, cards=cards)
    event = field.one(events.EnemyActed)
    return event.row, event.action


CLOSE, WATCHED, SHOT_AT = {"3.2": "observer"}, {"2.2": "observer"}, {"2.2": "squad"}
DUG_IN, DRY = {"cover": "foxholes"}, {"load": {"mg_ammo": 0}}
# A position for every row, and each of its columns.
CASES = {
    "L1": ("enemy_squad", {"pinned": True, "us": CLOSE}, "N1 C1 R1 F2", "C2 R1 F1"),
    "L2": ("enemy_squad", {"pinned": True, "us": CLOSE} | DUG_IN, "N2 R1 F2", "N1 R2"),
    "L3": ("enemy_squad", {"pinned": True}, "N2 C1 R1 F1", "N1 C1 R1"),
    "L4": ("enemy_squad", {"pinned": True} | DUG_IN, "N2 R1 F1", "R1"),
    "L5": ("fire_team", {"extra": lambda field: field.enemy("assault_team", "3.2")}, None, "Q1"),
    "L6": ("assault_team", {"us": CLOSE}, "N1 G1", "G1"),
    "L7": ("assault_team", {}, "N1 I1", "N1 I2"),
    "L8": ("fire_team", {"us": CLOSE}, "N1 C1 F3", "N1 C2 F1"),
    "L9": ("mg_fire_team", {"us": CLOSE} | DUG_IN, "N2 G1 F2", "N1 G1 F1"),
    "L10": ("leader", {"flipped": True}, "N1 R2", "R1"),
    "L11": ("enemy_light_mg", {"flipped": True, "us": CLOSE}, "N1 R1", "R1"),
    "L12": ("litter_team", {"extra": lambda field: field.casualties("3.2", 1, ENEMY)}, "N1 F2", "F1"),
    "L13": ("litter_team", {"extra": lambda field: field.casualties("3.4", 1, ENEMY)}, "N1 M2", "N1 M1"),
    "L14": ("litter_team", {}, "N2 R1", "N1 R1"),
    "L15": ("paralyzed_team", {}, "N1", "N1 R1"),
    "L16": ("paralyzed_team", {"us": CLOSE}, "N1", "N1"),
    "D1": ("enemy_squad", {"us": CLOSE}, "N1 C1 F2 G1", "N1 C1 F1 G1", "C1 F1 G1"),
    "D2": ("enemy_squad", {"us": CLOSE} | DUG_IN, "N1 F2 G1", "N1 F1 G1", "N1 G2"),
    "D3": ("enemy_heavy_mg", DRY, "F1", "N1 F2", "N1 F1"),
    "D4": ("enemy_squad", {}, "H1", "H1", "H1"),
    "D5": ("enemy_mortar", {"us": WATCHED}, "N2 X1", "N1 X1", "X1"),
    "D6": ("enemy_squad", {"us": SHOT_AT}, "N1 C1 F2 X1", "N1 C2 F1 X1", "C2 X1"),
    "D7": (
        "enemy_squad",
        {"us": SHOT_AT | {"3.1": "bazooka"}} | DUG_IN,
        "N1 X1 S1 F2",
        "N1 X1 S2 F1",
        "N1 X1 S2",
    ),
    "D8": ("enemy_heavy_mg", {"us": SHOT_AT} | DUG_IN, "N2 X1", "N1 X2", "X1"),
    "D9": ("enemy_light_mg", {"us": SHOT_AT} | DUG_IN, "N2 X1", "N1 X1", "N1 X2"),
    "D10": ("enemy_squad", {"us": SHOT_AT} | DUG_IN, "N1 X1 F1", "N2 X2 F1", "N1 X1"),
    "D11": ("panzerschreck", {"us": {"1.2": "observer"}}, "N1", "N1", "N1"),
    "O1": ("enemy_squad", {"us": CLOSE}, "N1 C2 F1 G1", "N1 F1 V2 G2"),
    "O2": ("enemy_squad", {"us": CLOSE} | DUG_IN, "N1 F1 G3", "N1 F1 V2 G2"),
    "O3": ("enemy_heavy_mg", DRY, "N2 F1", "N1 V1"),
    "O4": ("enemy_heavy_mg", {"us": WATCHED}, "X1", "N1 X2 V1"),
    "O5": ("enemy_squad", {"us": WATCHED}, "N1 I2 V1", "I1 V2"),
}
COLUMNS = {
    "L": [{}, {"leader": True}],
    "D": [{"tactic": tactic} for tactic in ("delay", "hasty", "deliberate")],
    "O": [{"tactic": tactic} for tactic in ("assault", "overrun")],
}


@pytest.mark.parametrize("row_id", ROWS)
def test_every_row_of_the_hierarchies(row_id):  # F-AI-1 F-AI-3 F-AI-4 F-AI-5
    kind, facts, *cells = CASES[row_id]
    for column, expected in zip(COLUMNS[row_id[0]], cells, strict=True):
        field, unit = position(kind, **facts, **column)

        row, cell = look_up(situation(field.state, unit), Tactic(field.state.tactic))

        if expected is None:
            assert row.id != row_id
        else:
            assert (row.id, " ".join(f"{action}{weight}" for action, weight in cell)) == (row_id, expected)


def test_a_hasty_squad_trades_fire():  # F-EX-20 F-AI-6
    field, squad = position("enemy_squad", tactic="hasty", us=SHOT_AT, **DUG_IN)

    assert acted(field, squad, r(3, 5), CROSSHAIRS, BURST) == ("D10", "X")
    assert len(field["2.2"].markers) == 1


def test_a_pinned_fire_team_fails_to_rally():  # F-EX-21
    field, team = position("fire_team", us=SHOT_AT, pinned=True, **DUG_IN)

    assert acted(field, team, r(3, 4), COVER) == ("L4", "R") and team.pinned


def test_an_impossible_action_is_redrawn_among_the_rest():  # F-AI-1 F-GEN-2
    field, gun = position("at_gun", us=CLOSE)

    assert acted(field, gun, r(2, 3), r(1, 2), BURST, BURST) == ("D1", "G")
    assert field.one(events.EnemyActed).impossible == ("F", "C")


def test_taking_and_seeking_cover():  # F-AI-6
    field, squad = position("enemy_squad", us=SHOT_AT)
    acted(field, squad, r(1, 3), COVER, NO_WORD)
    assert field.state.cover_of(squad).kind == "basic"

    other = field.enemy("enemy_squad", "3.2")
    field.cover("3.2", "trench")
    acted(field.refresh(), other, r(1, 3))
    assert field.state.cover_of(other).kind == "trench"


def test_a_gun_comes_out_of_its_bunker_to_throw_grenades():  # F-AI-6 F-WPN-2
    field, gun = position("enemy_heavy_mg", us={"3.2": "squad"}, cover="bunker")
    field.us("observer", "3.2")

    acted(field, gun, r(3, 3), GRENADE, BURST, BURST, BURST)

    assert (gun.cover, gun.exposed, field["3.2"].markers[0].targets) == (
        None,
        True,
        [field.state.tagged("1/1").id],
    )


def test_a_mortar_fires_grenades():  # F-AI-6
    field, mortar = position("enemy_mortar", us=WATCHED)

    acted(field, mortar, GRENADE, BURST)

    assert (mortar.load, field.ncm(field.state.tagged("fo1"))) == ({"shells": 5}, -4)


def test_shifting_fire_to_a_flanker():  # F-AI-6
    field, squad = position("enemy_squad", us=SHOT_AT | {"3.1": "bazooka"}, **DUG_IN)

    assert acted(field, squad, r(4, 4)) == ("D7", "S") and squad.firing_at == at("3.1")


def test_falling_back_prefers_to_be_out_of_sight_and_leaves_from_the_top_row():  # F-AI-6
    field = Field({"4.1": "orchard", "4.2": "village"}, enemy={"tactic": "delay"})
    gun, _ = field.enemy("enemy_heavy_mg", "3.2", **DRY), field.us("observer", "1.2")

    acted(field.refresh(), gun)
    assert (gun.at, gun.exposed) == (at("4.1"), True)
    gun.exposed = False
    assert acted(field, gun) == ("D3", "F") and not field.state.side(ENEMY)


def test_a_litter_team_fetches_a_casualty_and_carries_it_back():  # F-AI-6
    field, team = position("litter_team", extra=lambda field: field.casualties("2.2", 1, ENEMY))
    field["3.2"].design = "woods"

    assert acted(field, team, r(3, 3)) == ("L13", "M") and team.at == at("2.2")
    team.exposed = False
    assert acted(field, team, r(3, 3)) == ("L12", "F")
    assert (team.at, team.load) == (at("3.2"), {"enemy_casualty": 1})


def test_infiltrating_toward_the_nearest_us_unit_in_its_own_column():  # F-AI-6
    field, squad = position("enemy_squad", tactic="assault", us={"1.2": "squad"})
    field.cover("2.2", "basic")

    acted(field, squad, r(2, 4), INFILTRATE, BURST)

    assert (squad.at, squad.cover, squad.exposed) == (at("2.2"), 0, False)


def test_an_overrun_goes_south_and_breaks_through_with_its_leader():  # F-AI-6 F-AI-2 F-MIS-3
    field, squad = position("enemy_squad", tactic="overrun", leader=True)

    for _ in range(2):
        acted(field, squad, r(3, 3))
        assert field.kinds(str(squad.at)) == ["enemy_squad", "leader"]
        for unit in field.state.units:
            unit.exposed = False
    acted(field, squad, r(3, 3))

    assert (field.state.units, field.state.broken_through) == ([], 4)


def test_hiding_leaves_the_marker_that_it_came_from():  # F-AI-6
    field, squad = position("enemy_squad")

    assert acted(field, squad) == ("D4", "H")
    assert (field.state.units, field.view().card(at("3.2")).contacts) == ([], ("b",))


@pytest.mark.parametrize(
    ("other", "squad"), [("assault_team", "enemy_squad"), ("mg_fire_team", "enemy_mg_squad")]
)
def test_a_leader_reconstitutes_a_squad_with_an_extra_card(other, squad):  # F-AI-6 F-AI-2 F-RAL-3
    field, team = position("fire_team", leader=True, extra=lambda field: field.enemy(other, "3.2"))

    acted(field, team, NO_WORD, NO_WORD, RALLY)

    assert field.kinds("3.2") == [squad, "leader"]


def test_a_spotted_sniper_slips_away():  # F-AI-2
    field = Field({"3.2": "woods", "4.1": "village"})
    sniper, _ = field.enemy("sniper", "3.2", spotted=False, cover="basic"), field.us("observer", "2.2")
    assert acted(field.refresh(), sniper) == ("special", "N")

    field.impulse().do("fo1 spot 3.2", CROSSHAIRS)

    assert acted(field, sniper) == ("special", "F")
    assert (sniper.at, sniper.spotted) == (at("4.1"), False)


def test_a_spotter_calls_fire_on_his_marker_and_leaves_when_done():  # F-AI-2 F-IND-1 F-IND-2
    field, spotter = position(
        "spotter", us=SHOT_AT | {"3.1": "observer"}, spotted=False, agency="mortars", missions=1
    )
    spotter.target_marker = at("3.1")

    assert acted(field, spotter, BURST, *[GRENADE] * 3) == ("special", "call")
    assert [(mission.value, mission.pending) for mission in field["3.1"].missions] == [(-3, True)]
    assert acted(field, spotter) == ("special", "leave") and not field.state.side(ENEMY)


def test_a_lone_leader_flips_and_stays_flipped():  # F-AI-2
    field, leader = position("leader")

    assert acted(field, leader) == ("special", "flip")
    assert acted(field, leader, r(3, 3)) == ("L10", "N") and leader.flipped


def test_a_lone_mortar_flips_against_an_armed_unit_on_its_card():  # F-AI-2
    assert position("enemy_mortar", us={"3.2": "squad"})[1].flipped
    assert not position("enemy_mortar", us=CLOSE)[1].flipped


def test_a_team_with_no_ammunition_falls_back_and_goes_once_unseen():  # F-AI-2 F-3.8
    field = Field({"4.1": "woods"})
    mortar, _ = field.enemy("enemy_mortar", "3.2", load={"shells": 1}), field.us("observer", "2.2")
    acted(field.refresh(), mortar, BURST, BURST)

    assert mortar.flipped and acted(field, mortar) == ("special", "F")
    assert not field.run("3.8").state.side(ENEMY)


@pytest.mark.parametrize("section", ["3.2.2", "3.4.2"])
def test_cards_go_at_random_and_units_by_state(section):  # F-3.2.2 F-3.4.2 F-3.4 F-3.2 F-GEN-2
    field = Field()
    field.us("observer", "1.2")
    field.enemy("paralyzed_team", "3.1"), field.enemy("leader", "4.2", cover="trench")
    field.enemy("panzerschreck", "4.2"), field.enemy("paralyzed_team", "4.2")

    field.run(section, r(2, 2))

    assert [event.unit.tag for event in field.told(events.EnemyActed)] == ["e4", "e3", "e2", "e1"]


def test_a_unit_that_moves_is_not_checked_again():  # F-OPEN-3
    field = Field(enemy={"tactic": "overrun"})
    field.enemy("enemy_squad", "3.1"), field.enemy("paralyzed_team", "2.1")

    field.run("3.4.2", r(2, 2), r(3, 3))

    assert [event.unit.tag for event in field.told(events.EnemyActed)] == ["e1", "e2"]


def test_a_leader_leaves_the_map_with_his_last_unit():  # F-AI-2 F-AI-6
    field = Field(enemy={"tactic": "delay"})
    gun, _ = field.enemy("enemy_heavy_mg", "4.2", load={"mg_ammo": 0}), field.enemy("leader", "4.2")

    assert acted(field, gun) == ("D3", "F")
    assert (field.state.units, field.state.broken_through) == ([], 0)


def test_a_leader_stays_when_his_unit_hides_or_he_cannot_follow():  # F-AI-2 F-MOV-1
    field, squad = position("enemy_squad", leader=True)
    assert acted(field, squad) == ("D4", "H") and field.kinds("3.2") == ["leader"]

    field, squad = position("enemy_squad", tactic="overrun", leader=True)
    field.state.units[1].exposed = True
    acted(field, squad, r(3, 3))
    assert (field.kinds("2.2"), field.kinds("3.2")) == (["enemy_squad"], ["leader"])


def test_teams_that_draw_no_rally_stay_teams():  # F-RAL-3
    field, team = position("fire_team", leader=True, extra=lambda field: field.enemy("fire_team", "3.2"))

    assert acted(field, team, *[NO_WORD] * 3) == ("L5", "Q")
    assert field.kinds("3.2") == ["fire_team", "fire_team", "leader"]


def test_with_no_possible_action_a_unit_does_nothing():  # F-AI-1
    field, gun = position("gun_88", tactic="delay", load={"rounds": 0})

    assert acted(field, gun) == ("D3", "N") and field.one(events.EnemyActed).impossible == ("F",)


def test_fire_is_not_shifted_to_a_flanker_out_of_range():  # F-AI-6
    field = Field()
    squad = field.enemy("enemy_squad", "4.1", cover="foxholes", aim=at("3.1"))
    field.us("observer", "3.1"), field.us("fifty_cal", "4.4")

    assert acted(field.refresh(), squad, r(3, 4), r(1, 2)) == ("D7", "N")
    assert field.one(events.EnemyActed).impossible == ("S",)


def test_falling_back_goes_north_even_past_better_cover():  # F-AI-6
    field = Field({"2.2": "village", "3.1": "village", "4.3": "orchard"}, enemy={"tactic": "delay"})
    gun = field.enemy("enemy_heavy_mg", "3.2", load={"mg_ammo": 0})

    assert acted(field, gun) == ("D3", "F") and gun.at == at("4.3")


@pytest.mark.parametrize(
    ("marker", "company", "called"),
    [
        ("3.1", {"2.2": "m4", "3.1": "xo"}, "3.1"),
        (None, {"2.2": "squad", "3.1": "truck"}, "3.1"),
        (None, {"1.2": "squad", "3.1": "xo"}, "1.2"),
        (None, {"1.2": "observer", "3.1": "xo"}, "3.1"),
    ],
)
def test_a_spotter_prefers_his_marker_a_vehicle_most_steps_and_the_nearest(marker, company, called):  # F-AI-2
    field, spotter = position(
        "spotter",
        us=company,
        spotted=False,
        agency="mortars",
        missions=2,
        target_marker=marker and at(marker),
    )

    acted(field, spotter, BURST, *[GRENADE] * (3 if marker else 2))

    assert (field.one(events.FireMissionPlaced).at, spotter.missions) == (at(called), 1)


def test_a_squad_that_is_formed_takes_the_team_with_the_mg():  # F-RAL-3
    def teams(field):
        for kind in ("assault_team", "fire_team", "paralyzed_team", "mg_fire_team"):
            field.enemy(kind, "3.2")

    field, team = position("fire_team", leader=True, extra=teams)

    acted(field, team, RALLY, RALLY, RALLY)

    assert field.kinds("3.2") == ["enemy_mg_squad", "fire_team", "leader", "paralyzed_team"]


def test_falling_back_weighs_concealment_and_free_cover_together():  # F-AI-6
    field = Field({"4.1": "woods", "4.2": "orchard", "4.3": "orchard"}, enemy={"tactic": "delay"})
    gun, _ = field.enemy("enemy_heavy_mg", "3.2", load={"mg_ammo": 0}), field.cover("4.3", "trench")

    assert acted(field, gun) == ("D3", "F") and (gun.at, gun.cover) == (at("4.3"), 0)


def test_an_advance_from_row_one_turns_toward_the_company():  # F-AI-6 F-MAP-2
    field = Field({"1.2": "woods"}, enemy={"tactic": "assault"})
    squad, _ = field.enemy("enemy_squad", "1.1"), field.us("xo", "1.3")

    assert acted(field, squad, r(4, 4), r(1, 2)) == ("O5", "V") and squad.at == at("1.2")


def test_a_leader_who_has_followed_has_had_his_check():  # F-AI-2 F-OPEN-3
    field, _ = position("enemy_squad", tactic="overrun", leader=True)
    field.enemy("sniper", "2.2", cover="foxholes")

    field.run("3.4.2", r(2, 2), r(3, 3))

    assert [event.unit.kind for event in field.told(events.EnemyActed)] == ["enemy_squad", "sniper"]


@pytest.mark.parametrize("place", ["1.1", "3.1"])
def test_a_spotter_calls_no_fire_out_of_sight_or_on_his_own_side(place):  # F-AI-2
    field, spotter = position("spotter", us={place: "xo"}, spotted=False, agency="mortars", missions=1)
    field.enemy("leader", "3.1", spotted=False)

    assert acted(field, spotter) == ("special", "N")


def test_a_mortar_with_company_stays_at_its_tube():  # F-AI-2
    _, mortar = position("enemy_mortar", us={"3.2": "squad"}, leader=True)

    assert not mortar.flipped


@pytest.mark.parametrize(("kind", "flipped"), [("enemy_mortar", True), ("enemy_light_mg", False)])
def test_only_a_lone_mortar_is_not_restored_at_close_quarters(kind, flipped):  # F-AI-2
    field, unit = position(kind, us={"3.2": "squad"}, flipped=True)

    acted(field, unit, r(2, 2), *[RALLY] * (not flipped))

    assert unit.flipped is flipped


@pytest.mark.parametrize(
    ("kind", "facts", "row"), [("litter_team", {}, "L14"), ("sniper", {"flipped": True}, "L11")]
)
def test_only_generic_fire_and_assault_teams_form_a_squad(kind, facts, row):  # F-RAL-3 F-AI-3
    field, unit = position(kind, leader=True, extra=lambda field: field.enemy("fire_team", "3.2"), **facts)

    assert look_up(situation(field.state, unit), Tactic.DELIBERATE)[0].id == row


@pytest.mark.parametrize(("icon", "exposed"), [(INFILTRATE, False), (BURST, True)])
def test_a_leader_is_exposed_only_if_the_unit_that_he_follows_is(icon, exposed):  # F-AI-2 F-MOV-4
    field, squad = position("enemy_squad", tactic="overrun", leader=True, us={"1.2": "squad"})

    acted(field, squad, r(1, 3), icon, BURST, BURST)

    assert [(unit.at, unit.exposed) for unit in field.state.side(ENEMY)] == [(at("2.2"), exposed)] * 2
