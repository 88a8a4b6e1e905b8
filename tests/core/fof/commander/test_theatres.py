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
