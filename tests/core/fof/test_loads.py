"""How much a unit carries (F-UNIT-9)."""

import pytest

from core.fof.charts.items import Item
from core.fof.units.loads import droppable, room_for, shed_excess
from tests.core.fof.builder import JAM, Field


@pytest.mark.parametrize(
    ("kind", "load", "item", "room"),
    [
        ("squad", {}, "smoke", 18),
        ("squad", {"smoke": 5, "charge": 2, "casualty": 3}, "smoke", 11),
        ("squad", {"flamethrower": 4}, "smoke", 16),
        ("squad", {"flamethrower": 3, "smoke": 13}, "flamethrower", 12),
        ("squad", {"charge": 20}, "smoke", 0),
        ("squad", {"smoke": 20}, "smoke", -2),
        ("squad", {"smoke": 18}, "mg_ammo", 18),
        ("squad", {"mg_ammo": 7}, "shells", 2),
        ("squad", {"mg_ammo": 6}, "rockets", 6),
        ("squad", {"shells": 5}, "casualty", 0),
        ("squad", {"shells": 8}, "casualty", 0),
        ("squad", {"rockets": 3, "casualty": 1}, "casualty", 1),
        ("co_hq", {}, "smoke", 4),
        ("light_mg", {}, "mg_ammo", 2),
        ("light_mg", {}, "casualty", 0),
        ("light_mg", {"mg_ammo": 1, "casualty": 1}, "mg_ammo", 3),
        ("mortar_team", {"shells": 1}, "shells", 3),
        ("mortar_section", {}, "shells", 2),
        ("truck", {}, "smoke", 0),
        ("m4", {}, "casualty", 0),
    ],
)
def test_a_step_carries_six_assets_and_one_heavy_load(kind, load, item, room):
    assert room_for(Field().us(kind, "1.1", load=load), Item(item)) == room


@pytest.mark.parametrize(
    ("kind", "load", "kept", "dropped"),
    [
        ("xo", {"smoke": 5}, {"radio": 1, "smoke": 5}, {}),
        ("xo", {"smoke": 6}, {"radio": 1, "smoke": 5}, {"smoke": 1}),
        ("fire_team", {"mg_ammo": 6, "casualty": 1}, {"mg_ammo": 6}, {"casualty": 1}),
        ("light_mg", {"mg_ammo": 6}, {"mg_ammo": 6}, {}),
        ("light_mg", {"mg_ammo": 7}, {"mg_ammo": 6}, {"mg_ammo": 1}),
        ("bazooka", {"mg_ammo": 2}, {"rockets": 3}, {"mg_ammo": 2}),
    ],
)
def test_what_is_too_much_drops_and_radios_last(kind, load, kept, dropped):
    field = Field()
    unit = field.us(kind, "1.1", load=load)
    field.state.ledger[unit.side].entered += load.get("casualty", 0)

    field.call(shed_excess, unit)

    assert (unit.load, field.lying("1.1")) == (kept, dropped)


@pytest.mark.parametrize(("ammo", "spare"), [(3, []), (4, []), (5, [("mg_ammo", 1)]), (6, [("mg_ammo", 2)])])
def test_a_unit_never_has_to_drop_its_starting_ammunition(ammo, spare):
    assert droppable(Field().us("light_mg", "1.1", load={"mg_ammo": ammo, "smoke": 1})) == [
        *spare,
        ("smoke", 1),
    ]


@pytest.mark.parametrize(
    ("aboard", "steps", "fits"), [(0, 3, True), (2, 2, True), (2, 3, False), (3, 2, False)]
)
def test_a_tank_carries_four_steps(aboard, steps, fits):  # F-VEH-1 F-VEH-9
    field = Field()
    tank, _ = field.us("m4", "1.1", 4), field.us("squad", "1.1", steps=steps)
    if aboard:
        field.us("squad", "1.1", steps=aboard, aboard=tank.id)

    assert ("embark" in field.impulse().menu("1/1")) is fits


def test_a_pinned_unit_keeps_its_load_within_its_card():  # F-MOV-3
    field = Field()
    squad, _ = field.us("squad", "1.1", pinned=True, load={"smoke": 1}), field.cover("1.1", "basic")

    assert field.impulse().do("/move 1/1 1.1a") and squad.load == {"smoke": 1}


def test_a_jammed_weapon_leaves_its_load_with_the_last_team():  # F-WPN-4 F-UNIT-9
    field = Field()
    field.us("mortar_section", "1.1"), field.enemy("leader", "2.1")

    field.impulse().do("mtr concentrate 2.1", JAM, JAM)

    assert [unit.load for unit in field.view().units[:3]] == [{}, {}, {"radio": 1, "shells": 2}]
