"""A platoon leader's queued orders."""

import pytest

from core.engine.decision import Action, Decision, Option
from core.fof import events
from core.fof.charts.terms import Activity, Letter
from core.fof.questions import END, PASS
from core.fof.ruleset import FIELDS_OF_FIRE
from tests.core.fof.builder import Field, at

PLANNING = FIELDS_OF_FIRE.planning
MOVE, BEGIN = Action("move", ("1/2", "2.2")), Action("impulse", ("hq2",))


def company():
    field = Field()
    field.us("co_hq", "1.1"), field.us("platoon_hq", "1.1", 1), field.us("platoon_hq", "1.2", 2)
    field.us("squad", "1.2", 2), field.us("squad", "1.3", 3), field.us("platoon_hq", "1.4", 4)
    return field


def test_only_a_seat_with_a_platoon_hq_of_its_own_plans():
    state = company().state

    assert [seat for seat in ("co", "plt1", "plt2", "plt3") if PLANNING.may_plan(state, seat)] == [
        "plt1",
        "plt2",
    ]


def test_a_plan_offers_what_the_hq_could_order_and_changes_nothing():  # F-CMD-1 F-CMD-3
    state = company().state

    options = PLANNING.foresee(state, "plt2").options

    assert {option.preview.unit for option in options} == {"hq2", "1/2"}
    assert {option.preview.cost for option in options} == {0, 1, 2} and state.stack == []


@pytest.mark.parametrize(
    ("seat", "kind", "offered", "planned", "answer"),
    [
        ("plt2", "next_impulse", BEGIN, MOVE, BEGIN),
        ("plt2", "next_impulse", BEGIN, None, None),
        ("plt2", "next_impulse", PASS, MOVE, None),
        ("plt2", "orders", END, MOVE, MOVE),
        ("plt2", "orders", END, None, END),
        ("plt3", "orders", END, MOVE, None),
        ("plt2", "exhort", PASS, MOVE, PASS),
        ("plt2", "upper_storey", PASS, None, PASS),
        ("plt2", "battalion_fire", PASS, MOVE, PASS),
        ("plt2", "reaction_shot", PASS, MOVE, None),
        ("plt2", "vehicles", END, MOVE, None),
    ],
)
def test_what_a_plan_answers(seat, kind, offered, planned, answer):
    assert PLANNING.follow(company().state, Decision(seat, kind, [Option(offered)]), planned) == answer


def test_a_new_contact_or_a_hit_on_the_company_interrupts_a_plan():
    field = Field()
    ours, theirs = field.us("squad", "1.1").who, field.enemy("leader", "2.1").who

    def surprise(*happened):
        return str(PLANNING.surprise(happened) or "")

    def checked(contact):
        return events.ContactChecked(at("1.1"), Letter.A, Activity.CONTACT, contact)

    assert not surprise(
        checked(False), events.UnspottedChanged(at("2.1"), False), events.HitTaken(theirs, (), ())
    )
    assert "1.1" in surprise(checked(False), checked(True))
    assert "2.1" in surprise(events.UnspottedChanged(at("2.1"), True))
    assert "1/1" in surprise(events.HitTaken(ours, (), ()))
