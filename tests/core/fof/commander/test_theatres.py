"""The computer, with what other theatres and later missions bring."""

from tests.core.fof.builder import Field
from tests.core.fof.commander.test_tactics import advice


def test_nobody_sits_out_the_fight_in_a_deep_bunker():  # F-TER-8
    for cover, goes_in in (("trench", True), ("deep_bunker", False)):
        field = Field(type="defensive")
        field.us("squad", "2.2"), field.enemy("enemy_light_mg", "4.2")
        field.cover("2.2", cover)
        field.state.units[0].exposed = True

        assert (advice(field.impulse(commands=1))[0] == "/move 1/1 2.2a") is goes_in


def test_the_salvo_is_chosen_over_weaker_shells():  # F-UNIT-12
    field = Field({"3.2": "village"}, agencies=[{"kind": "artillery", "salvo": 1}])
    (
        field.us("observer", "2.2", agency="artillery"),
        field.enemy("enemy_squad", "3.2", cover="trench", holding_fire=True),
    )

    assert advice(field.impulse(commands=1))[0] == "/order fo1 call artillery salvo 3.2"


def test_engineers_clear_an_objective_that_their_platoon_must_enter():  # F-UNIT-10
    field = Field()
    field.us("engineers", "4.2", 1)
    for _ in range(3):
        field.us("squad", "3.2", exposed=True)
    field["4.2"].mines = True

    assert advice(field.impulse(commands=1))[0] == "/order eng1 clear_mines"
