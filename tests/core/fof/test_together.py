"""The together pace, and a leader's part at either pace."""

import pytest

from core.engine.decision import Action
from core.engine.refusal import Refused
from core.fof import events
from core.fof.charts.phases import Section, turn_order
from core.fof.files import builtin_missions
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.sequence import driver
from core.fof.steps import Impulse, RunSection
from tests.core.fof.builder import HIT, SEATS, Field, card, edit, hit, opened


def asides(field, seat, others=SEATS):
    return [str(option.action) for option in FIELDS_OF_FIRE.planning.asides(field.state, seat, others)]


def aside(field, seat, command):
    verb, *words = command[1:].split()
    field.events = field.game().act(seat, Action(verb, tuple(words)))
    return field


def awaited(field):
    return [decision.seat for decision in field.game().decisions]


def command_phase(pace, *cards):
    field = Field()
    field.state.mission = FIELDS_OF_FIRE.setup(field.state.mission, {"pace": pace})
    for kind, platoon in (
        ("co_hq", 0),
        ("xo", 0),
        ("first_sergeant", 0),
        ("platoon_hq", 1),
        ("platoon_hq", 2),
    ):
        field.us(kind, "0.1", platoon)
    sections = [section for section in turn_order(field.state.mission.type) if section.startswith("3.3")]
    field.state.stack = [RunSection(section) for section in reversed(sections)]
    field.call(driver.run, cards=cards)
    return field


def test_the_commander_and_his_staff_play_first_and_then_all_leaders_in_any_order():  # F-PACE-1
    drawn = card(activated=4, initiative=2)
    field = command_phase("together", drawn).do("hq1 activate").do("/end")
    assert (awaited(field), field.view().impulse.hq) == (["co"], "xo")

    assert awaited(field.do("/pass")) == ["plt1", "plt2"]
    second = field.do("/impulse hq2", drawn).one(events.ImpulseBegan)
    first = field.do("/end", drawn).one(events.ImpulseBegan)

    assert [(began.phase, began.cards[0].value) for began in (second, first)] == [
        ("3.3.2b", 2),
        ("3.3.1c", 4),
    ]
    assert (awaited(field.do("/end", drawn)), field.state.section) == (["co"], Section.GENERAL_INITIATIVE)


@pytest.mark.parametrize("pace", ["quick", "strict"])
def test_the_paces_of_the_first_release_are_the_sheets_order(pace):  # F-3.3.1c F-PACE-1
    drawn = card(activated=4, initiative=2)

    assert awaited(command_phase(pace, drawn).do("hq1 activate").do("/end", drawn)) == ["plt1"]
    assert not FIELDS_OF_FIRE.setup(builtin_missions()["first-steps"], {"pace": pace}).together


def staff():
    field = Field()
    return field, field.us("xo", "1.1", saved=2), field.us("first_sergeant", "1.1")


def test_staff_begin_unasked_and_the_other_may_go_first():  # F-3.3.2c
    field, xo, sergeant = staff()
    assert field.run("3.3.2c").view().impulse.hq == "xo"

    assert field.do("/impulse 1sg").view().impulse.commands == 1 and "/impulse xo" not in field.options()
    assert field.do("/end").view().impulse.commands == 3
    assert field.do("/end") and (xo.saved, sergeant.saved) == (3, 1)


def test_end_is_an_answer_to_who_goes_next_among_staff():  # F-3.3.1c
    field, xo, sergeant = staff()
    xo.activated = sergeant.activated = True

    field.run("3.3.1c").do("/end", card(activated=1), card(activated=1))

    assert xo.done and sergeant.done and sergeant.saved


def test_a_leader_sets_up_his_own_platoon_and_no_other():  # F-PACE-2
    game = opened()

    game.act("plt2", Action("setup", ("hq2", "all_at", "0.1")))

    assert {str(unit.at) for unit in game.view(None).units if unit.platoon == 2} == {"0.1"}
    assert [decision.seat for decision in game.decisions] == ["co"]
    for words in (("hq1", "all_at", "0.4"), ("mg2", "attach", "1"), ("hq2", "give", "smoke", "hq1")):
        with pytest.raises(Refused):
            game.act("plt2", Action("setup", words))


def test_a_tank_can_be_attached_to_a_leaders_platoon():  # F-PACE-2
    game = opened(us={"attached": [{"kind": "m4", "platoon": 4}]})

    edit(game, "tank1", "attach 2")

    assert game.state.tagged("tank1").seat == "plt2"


def company():
    field = Field()
    field.us("co_hq", "1.1"), field.us("platoon_hq", "1.1", 1), field.us("squad", "2.2", 1)
    field.us("squad", "1.1", 2), field.enemy("leader", "3.3")
    return field


def test_a_request_stands_until_it_is_granted_or_the_next_turn_has_passed():  # F-PACE-3
    field = company()
    field.impulse(field.state.tagged("co"))
    assert asides(field, "plt1", others=["plt2"]) == []

    aside(aside(field, "plt1", "/ask activation"), "plt1", "/ask fire 3.3")
    assert "/ask fire 3.3" not in asides(field, "plt1")
    assert [request.need for request in field.do("hq1 activate").view().requests] == ["fire"]

    assert field.run("3.8").view().requests and not field.run("3.8").view().requests


def test_passed_commands_are_the_leaders_to_spend_and_the_rest_come_back():  # F-PACE-4 F-CMD-5
    field = aside(company().impulse(None, 4), "co", "/choose plt1 3")
    assert (awaited(field), field.view().impulse.spendable) == (["plt1"], 3)
    assert field.refusal("/move 1/2 1.2") == "F-PACE-4"

    field.do("/move hq1 1.2").do("/end")

    assert (awaited(field), field.view().impulse.spendable) == (["co"], 3)
    assert field.refusal("/move hq1 1.3") == "F-CMD-6"


@pytest.mark.parametrize(
    ("letter", "lost", "can_ask"), [("C", True, "/ask hq"), ("F", False, "/ask commands")]
)
def test_a_leader_whose_hq_falls_is_told(letter, lost, can_ask):  # F-PACE-5
    field = Field()
    hq, _, _ = field.us("platoon_hq", "2.2", 1), field.us("squad", "1.4", 1), field.us("co_hq", "0.1")
    hq.load = {}
    field.incoming("2.2")
    field.impulse().state.stack[:0] = [Impulse(None, 1), RunSection(Section.COMBAT_EFFECTS)]

    down = field.do("/end", HIT, hit(letter, hq.experience)).one(events.LeaderDown)

    assert (down.alerts, down.lost) == (("plt1",), lost) and can_ask in asides(field, "plt1")
