"""Whole tables, set against the rules' own."""

import pytest

from core.fof.charts import readings
from core.fof.charts.action_deck import ACTION_CARDS
from core.fof.charts.agencies import AGENCIES, ENEMY_VOF, HAND_FLARE_LIGHT, ILLUMINATION, NIGHT_MISSIONS
from core.fof.charts.awards import POINTS
from core.fof.charts.hierarchies import Situation, look_up
from core.fof.charts.hq_events import ENEMY_EVENTS, FRIENDLY_EVENTS
from core.fof.charts.items import LOAD_SIZES, NIGHT_ASSETS, SCREENS, SIGNALS, USUAL_ASSETS
from core.fof.charts.orders import OrderKind
from core.fof.charts.packages import PACKAGE_TABLE, PACKAGE_TABLE_AGAINST_TANKS, PACKAGES, package_title
from core.fof.charts.readings import Drawn, Face
from core.fof.charts.terms import VOF_VALUES, Experience, Tactic, Vof, mixed_experience, total
from core.fof.charts.terrain import COVERS, TERRAIN
from core.fof.charts.units import CARRIED_ANTI_TANK, ENEMY_POOL, UNITS, Kind
from core.fof.files import mission_from
from core.fof.grid import STEPS, Direction, Place, bearing, between, ray
from tests.core.fof.builder import at

# Steps, VOF, range, fire-team side, experience, ammunition, and then what else is true of it.
UNIT_TABLE = """
battalion_hq    1 - 0 s line     -
co_hq           1 - 0 s green    -          radio bn_radio
xo              1 - 0 s green    -          radio
first_sergeant  1 - 0 s veteran  -
platoon_hq      1 - 0 s green    -          radio
squad           3 s 2 - line     -          squad
light_mg        1 a 2 a line     4:mg_ammo
fifty_cal       1 h 3 s line     4:mg_ammo  tripod
heavy_mg        1 a 3 a line     6:mg_ammo  tripod
bazooka         1 s 1 s line     3:rockets  grenades free_fire roll
mortar_section  3 h 2 - line     4:shells   mortar radio
mortar_team     1 - 2 s line     4:shells   mortar grenades
observer        1 - 0 s line     -          fire_radio
engineers       3 s 2 - line     -          squad
runner          1 - 0 s line     -
m5              1 a 3 - line     5:rounds   vehicle free_fire quick roll
m4              2 h 3 - line     5:rounds   vehicle free_fire quick
m10             2 h 3 - line     5:rounds   vehicle free_fire quick
jeep            0 - 0 - line     -          vehicle
truck           1 - 0 - line     -          vehicle
enemy_mg_squad  3 a 2 - line     6:mg_ammo  squad
enemy_squad     3 s 2 - line     -          squad
enemy_light_mg  1 a 2 a line     6:mg_ammo
enemy_heavy_mg  1 a 3 a line     8:mg_ammo  tripod
sniper          1 s 3 s line     -
spotter         1 - 0 s line     -
leader          1 - 0 s line     -
enemy_mortar    1 - 3 s line     6:shells   mortar grenades
panzerschreck   1 s 1 s line     3:rockets  grenades free_fire roll
at_gun          2 s 3 - line     6:rounds   immobile free_fire quick
gun_88          2 h 3 - line     6:rounds   immobile quick
panzer_iv       2 h 3 - line     5:rounds   vehicle free_fire quick
stug            2 h 3 - line     5:rounds   vehicle free_fire quick
paratroop_squad 3 s 2 - line     -          squad
paratroop_mg_squad   3 a 2 - line 6:mg_ammo squad
enemy_mortar_section 3 h 3 - line 6:shells  mortar
infantry_gun    2 h 3 - line     6:rounds   immobile
assault_team    1 a 0 - line     -          team
fire_team       1 s 1 - green    -          team
mg_fire_team    1 a 1 - green    6:mg_ammo  team
litter_team     1 - 0 - green    -          team
paralyzed_team  1 - 0 - green    -          team
"""
TRAITS = ("grenades", "free_fire", "squad", "team", "tripod", "mortar", "immobile", "vehicle")


def test_every_kind_of_unit():  # F-UNIT-2 F-UNIT-3 F-UNIT-4 F-UNIT-7 F-VEH-1 F-VEH-2
    def ratings(row):
        ammo = f"{row.starting_ammo}:{row.ammo}" if row.ammo or row.starting_ammo else "-"
        columns = (row.steps, row.vof or "-", row.range, row.fire_team or "-", row.experience, ammo)
        traits = {name for name in TRAITS if getattr(row, name)}
        traits |= {name for name in ("quick", "roll") if getattr(row.anti_tank, name, False)}
        return list(map(str, columns)), traits | set(row.radios)

    lines = map(str.split, UNIT_TABLE.strip().splitlines())

    assert {kind: ratings(row) for kind, row in UNITS.items()} == {
        words[0]: (words[1:7], set(words[7:])) for words in lines
    }
    assert not any(row.seats for row in UNITS.values() if not row.vehicle)


def test_the_enemy_pool():  # F-UNIT-3
    assert list(ENEMY_POOL.values()) == [3, 1, 5, 4, 3, 3, 2, 3, 2, 1, 1, 0, 0]


def test_carried_anti_tank_weapons():  # F-VEH-1
    assert [(each.uses, each.gunnery, each.roll, each.quick) for each in CARRIED_ANTI_TANK] == [
        ("panzerfaust", (-3,), True, False),
        ("rifle_grenade", (0, 1), True, False),
    ]
    assert readings.QUICK_SHOT_TOTALS == (-4, -2, 0, 2, 4)  # F-VEH-6


def test_assets_and_loads():  # F-UNIT-2 F-UNIT-9 F-WPN-9
    assert {"smoke": 4, "wp_grenade": 4, "rifle_grenade": 3} | dict.fromkeys(SIGNALS, 1) == USUAL_ASSETS
    assert (NIGHT_ASSETS, SCREENS) == ({"hand_flare": 4}, {"smoke": 2, "wp_grenade": 1})
    assert LOAD_SIZES == {
        "mg_ammo": 6,
        "shells": 2,
        "rockets": 3,
        "rounds": 6,
        "casualty": 1,
        "enemy_casualty": 1,
    }


def test_agencies():  # F-IND-2 F-VIS-3
    rows = {
        kind: (
            a.he_vof,
            a.wp_vof,
            a.he,
            a.wp,
            a.light,
            a.own_observer_cards,
            a.other_observer_cards,
            a.co_cards,
        )
        for kind, a in AGENCIES.items()
    }

    assert rows == {
        "artillery": (-5, -4, 4, 1, 0, 3, 2, 2),
        "cannon": (-4, -4, 3, 1, 0, 3, 3, 2),
        "mortars": (-3, -3, 3, 1, 0, 3, 2, 2),
        "air": (-7, 0, 1, 0, 0, 3, 1, 1),
    }
    assert [(a.observer, a.battalion_fire) for a in AGENCIES.values()] == [
        (kind != "cannon", False) for kind in AGENCIES
    ]
    assert (ENEMY_VOF, NIGHT_MISSIONS) == ({"artillery": -4, "mortars": -3}, {"artillery": 6, "mortars": 4})
    assert [*ILLUMINATION.values(), HAND_FLARE_LIGHT] == [(3, 1), (3, 1), (2, 1), (1, 0)]


def test_experience_points():  # F-CAM-1
    assert list(POINTS.values()) == [5, 4, 3, 2, 1, 1, 2, 2, 1, 1, 1, 1, 4, 2, 1, 4, 5, 10]


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        ("GG", "G"),
        ("GL", "G"),
        ("LL", "L"),
        ("LV", "L"),
        ("VV", "V"),
        ("GGL", "G"),
        ("GLL", "L"),
        ("GVV", "L"),
        ("LVV", "V"),
        ("VVV", "V"),
    ],
)
def test_mixed_experience(steps, level):  # F-CAM-3
    levels = dict(zip("GLV", Experience, strict=True))

    assert mixed_experience([levels[step] for step in steps]) is levels[level]


def test_event_tables():  # F-EVT-2 F-EVT-3
    first = "report radio_trouble guns_moving senior_visitor open_flank"

    assert " ".join(FRIENDLY_EVENTS) == f"{first} press_on press_on rain resupply resupply"
    assert " ".join(friendly_events("defensive")) == f"{first} quiet quiet rain resupply resupply"
    assert " ".join(friendly_events("patrol")) == f"{first} press_on press_on rain stray stray"
    assert " ".join(ENEMY_EVENTS) == (
        "evacuation displace_mortars displace_leaders displace_heavy_mgs"
        " rally rally withdrawal withdrawal counterattack counterattack"
    )


def test_the_attack_column_and_what_tanks_change():  # F-PKG-2
    usual, tanks = PACKAGE_TABLE, PACKAGE_TABLE_AGAINST_TANKS

    assert " ".join(usual.attack) == (
        "mortar_fire mortar_fire artillery_fire patrol patrol patrol assault assault mg_team mg_team"
    )
    assert tanks.a == (*usual.a[:8], "at_gun", "gun_88")
    assert (tanks.b, tanks.attack) == ((*usual.b[:9], "panzerschreck"), (*usual.attack[:9], "stug"))


def test_how_the_units_of_packages_are_placed():  # F-PKG-2
    def having(fact):
        return {
            name: found for name, p in PACKAGES.items() if (found := sum(getattr(u, fact) for u in p.units))
        }

    assert (having("point_blank"), having("close")) == ({"mg_nest": 1}, {"squad": 1})
    assert having("exposed") == having("holds_fire") == {"patrol": 1}
    assert having("leader") == {"trenches": 1, "assault": 1}
    assert having("spotted") == {"gun_88": 1, "patrol": 1, "assault": 2, "mg_team": 1, "stug": 1}
    assert [str(package_title(name)) for name in ("sniper", "gun_pit", "old_mill")] == [
        "Sniper",
        "Gun pit",
        "Old mill",
    ]


def test_volumes_of_fire():  # F-FIRE-1 F-WPN-5 F-WPN-6 F-WPN-7 F-NCM-2
    assert VOF_VALUES == {"pinned": 2, "s": 0, "sniper": 0, "a": -1, "miss": -1, "h": -3, "lay": -3} | {
        "grenade": -4,
        "mine": -4,
        "flame": -4,
        "demolition": -5,
    }


def test_command_draws_under_fire():  # F-CMD-2
    def modifier(*fire, **facts):
        return total(readings.command_modifiers(Experience.LINE, fire=fire, **facts))

    light = {"pinned": 0, "miss": 0, "s": -1, "a": -2}

    assert {vof: modifier(vof) for vof in Vof} == dict.fromkeys(Vof, -3) | light
    assert (modifier(), modifier(Vof.SMALL_ARMS, Vof.AUTOMATIC)) == (0, -2)
    assert [modifier(**{fact: True}) for fact in ("pinned", "in_cover", "no_contact")] == [-1, 1, 1]


def test_command_limits():  # F-CMD-3 F-3.3.2d
    saved = [
        readings.save_limit(level, limited_visibility=dim) for dim in (False, True) for level in Experience
    ]
    on_patrol = {c.initiative: readings.general_initiative(c, patrol=True) for c in ACTION_CARDS.values()}

    assert saved == [3, 6, 9, 2, 4, 6]
    assert on_patrol == {0: 0, 1: 0, 2: 1, 3: 1, 4: 2}


def test_random_numbers_follow_the_second_rank():  # F-DECK-7
    by_rank = sorted(ACTION_CARDS.values(), key=lambda card: card.random_rank)

    assert [readings.random_number(card, 3) for card in by_rank] == [1] * 17 + [2] * 17 + [3] * 16


def test_what_each_order_costs_and_its_line_of_the_menus():  # F-ACT-1 F-ACT-14 F-ACT-37
    free = {"drop", "leave_out", "rejoin", "keep_line", "lay_line", "drive", "shoot", "wait"}
    costs = {kind: 0 if kind in free else 2 if kind.startswith("platoon_") else 1 for kind in OrderKind}

    assert {kind: kind.cost for kind in OrderKind} == costs
    assert [OrderKind(kind).rule for kind in ("activate", "fpf", "drop")] == [
        "F-ACT-1",
        "F-ACT-37",
        "F-UNIT-9",
    ]


def test_enclosed_cover_towers_and_light_borders():  # F-TER-1 F-TER-4 F-TER-6
    assert {kind: cover.capacity for kind, cover in COVERS.items() if cover.enclosed} == {
        "bunker": 3,
        "pillbox": 2,
        "deep_bunker": 3,
        "light_building": None,
        "strong_building": None,
    }
    assert [design for design, terrain in TERRAIN.items() if terrain.tower] == ["church"]
    assert (TERRAIN["staging"].cover_limit, TERRAIN["staging"].high, TERRAIN["staging"].low) == (0, 0, 0)


@pytest.mark.parametrize(
    ("facts", "tactic", "row"),
    [
        ({"team": Kind.FIRE_TEAM, "in_open": True}, "hasty", "L16"),
        (
            {"team": Kind.FIRE_TEAM, "with_leader": True, "could_form_squad": True, "close": True},
            "hasty",
            "L9",
        ),
        ({"team": Kind.PARALYZED_TEAM, "casualty_here": True, "casualty_in_sight": True}, "hasty", "L15"),
        ({"team": Kind.FIRE_TEAM, "casualty_here": True, "casualty_in_sight": True}, "hasty", "L16"),
        ({"team": Kind.LITTER_TEAM, "close": True, "in_open": True}, "hasty", "L14"),
        ({"out_of_ammo": True}, "hasty", "D11"),
        ({"under_fire": True, "sees_us": False}, "hasty", "D11"),
        ({"firing": True, "stronger": True}, "hasty", "D11"),
        ({"firing": True, "firing_at_us": True}, "hasty", "D5"),
        ({"under_fire": True, "flanked": True, "heavy": True, "stronger": True}, "hasty", "D11"),
        ({"under_fire": True, "can_lob": True}, "hasty", "D10"),
        ({"out_of_ammo": True, "can_lob": True, "in_open": True}, "assault", "O5"),
        ({"heavy": True}, "assault", "O5"),
        ({"heavy": True, "can_lob": True}, "assault", "O4"),
    ],
)
def test_a_row_needs_all_of_its_conditions(facts, tactic, row):  # F-AI-3 F-AI-4 F-AI-5
    assert look_up(Situation(**facts), Tactic(tactic))[0].id == row


def test_a_card_says_what_was_read():  # F-LOG-1
    read = [
        (Face.WORD, ""),
        (Face.ICON, "jam"),
        (Face.HIGHER_HQ, 0),
        (Face.COMBAT, "pin"),
        (Face.HIT_EFFECT, "CF"),
    ]

    assert [str(Drawn(1, *each).label) for each in (*read, (Face.RANDOM, 3, 8), (Face.ANTI_TANK, 7))] == [
        "No word",
        "Jam",
        "No higher-HQ icon",
        "Pin",
        "Casualty, Fire Team",
        "3 of 8",
        "Anti-tank number: 7",
    ]


def test_the_eight_directions():  # F-GEN-1 F-LOS-1
    middle = at("5.5")
    far = [ray(middle, direction)[-1] for direction in Direction]

    assert " ".join(map(str, far)) == "8.5 8.8 5.8 2.8 2.5 2.2 5.2 8.2"
    assert [bearing(middle, place) for place in far] == [*STEPS]
    assert [direction.opposite for direction in Direction] == ["s", "sw", "w", "nw", "n", "ne", "e", "se"]
    assert [bearing(middle, at(name)) for name in ("5.5", "7.6", "6.7", "3.6")] == [None] * 4
    assert (between(middle, at("8.2")), between(middle, at("6.5"))) == ((at("6.4"), at("7.3")), ())
    assert [str(Place(4, column)) for column in (1, 0, -1, -2)] == ["4.1", "4.0", "4.-1", "4.-2"]
    assert Place.named("4.w2") == Place.named("4.-2") == Place(4, -2)


def friendly_events(kind):
    return mission_from({"name": "test", "type": kind}).events.friendly
