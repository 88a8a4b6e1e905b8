"""Changing the position by consent."""

import pytest

from core.engine.refusal import Refused
from tests.core.fof.builder import Field, at


def adjusted(field, words):
    (event, *_) = field.game().adjust(words.split())
    return str(event.change)


def refusal(field, words):
    with pytest.raises(Refused) as refused:
        adjusted(field, words)
    return str(refused.value)


def test_it_is_done_only_between_orders():
    field = Field()
    field.us("m4", "1.1", 4, ready=True)

    assert "only in the command phase" in refusal(field.run("3.6"), "pin tank1")


def test_a_unit_is_put_only_where_it_could_be():  # F-MAP-4 F-MAP-5
    field = Field(map={"staging": True})
    co, _ = field.us("co_hq", "1.1"), field.us("squad", "1.1")
    for _ in range(5):
        field.us("squad", "1.2")
    field.us("xo", "1.2"), field.impulse(co).do("1/1 runner")

    assert "F-MAP-4" in refusal(field, "move co 1.2") and adjusted(field, "move xo 1.2") == "xo is on 1.2."
    field["4.2"].face_up = False
    assert "face down" in refusal(field, "move co 4.2") and "off the map" in refusal(field, "move run1 1.1")
    assert "boundaries" in refusal(field, "move co north") and adjusted(field, "move co 0.1")


def test_a_vehicle_takes_its_passengers_and_a_passenger_leaves_his_vehicle():  # F-VEH-9
    field = Field()
    truck = field.us("truck", "1.1")
    riders = [field.us("squad", "1.1", aboard=truck.id) for _ in range(2)]

    adjusted(field.impulse(), "move truck1 2.2"), adjusted(field, "move 1/1 3.3")

    assert [(rider.at, rider.aboard) for rider in riders] == [(at("3.3"), None), (at("2.2"), truck.id)]
    assert "Only a squad" in refusal(field, "steps truck1 2")


def test_steps_and_saved_commands_keep_their_limits():  # F-CMD-3 F-UNIT-6
    field = Field()
    leader, squad = field.us("platoon_hq", "1.1"), field.us("squad", "1.1", steps=2)
    field.impulse(leader)

    assert "from 2 to 3" in refusal(field, "steps 1/1 4") and "from 0 to 3" in refusal(field, "saved hq1 4")
    assert "Only a squad" in refusal(field, "steps hq1 1")
    adjusted(field, "steps 1/1 3"), adjusted(field, "saved hq1 0")
    assert (squad.steps, field.view().impulse.commands, leader.saved) == (3, 0, 0)
    assert [adjusted(field, f"{verb} 1/1") for verb in ("pin", "unpin")] == [
        "1/1 is pinned.",
        "1/1 is not pinned.",
    ]
    assert not squad.pinned
