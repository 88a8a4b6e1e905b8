import pytest

from core.engine.decision import Action
from core.fof import events
from core.fof.charts.action_deck import RESHUFFLE
from core.fof.charts.items import Item, Line, Meaning
from core.fof.charts.phases import Section
from core.fof.charts.terms import Control, Experience
from core.fof.preparation.roster import swap_radios_and_phones
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.steps import RunSection
from core.fof.units.changes import enter, new_unit
from core.fof.units.loads import put_down
from tests.core.fof.builder import (
    BURST,
    COVER,
    HIT,
    HQ_ICON,
    INFILTRATE,
    JAM,
    NO_WORD,
    RALLY,
    US,
    Field,
    Kind,
    at,
    card,
    hit,
    r,
)


def company(**options):
    """HQs in the open on 1.1, at activity Contact."""
    field = Field(**options)
    for kind in ("co_hq", "xo", "first_sergeant"):
        field.us(kind, "1.1")
    field.us("platoon_hq", "1.1", 1), field.us("platoon_hq", "1.1", 2)
    field["4.4"].mines = True
    return field.refresh()


def hq(field, tag):
    return field.state.tagged(tag)


def visitor(field, place="1.1"):
    unit = new_unit(field.state, Kind.BATTALION_HQ, US, at(place), "bn")
    enter(field.state, unit)
    return unit


def test_battalion_activates_the_co_for_nothing():  # F-3.3.1a F-3.3.1
    field = company().run("3.3.1a")

    assert hq(field, "co").activated and not field.state.stack


@pytest.mark.parametrize(("fact", "value"), [("flipped", True), ("load", {Item.COMPANY_RADIO: 1})])
def test_a_co_that_battalion_cannot_reach_uses_initiative(fact, value):  # F-3.3.1a F-3.3.2a F-3.3.2 F-COM-3
    field = company()
    setattr(hq(field, "co"), fact, value)

    assert field.run("3.3.1a").told(events.ActivationFailed)
    assert not field.run("3.3.1b").events
    field.run("3.3.2a", card(activated=5, initiative=3))
    assert field.view().impulse.commands == 2
    assert field.refusal("hq1 activate") in ("F-3.3.1b", "F-CMD-4")


def test_battalion_on_the_map_has_six_commands_and_saves_none():  # F-3.3.1a F-ACT-1
    field = company()
    battalion = visitor(field)

    field.run("3.3.1a")
    assert field.view().impulse.spendable == 6 and not hq(field, "co").activated
    field.do("co activate").do("/move hq1 2.1").do("/end")

    assert hq(field, "co").activated and battalion.saved == 0


def test_a_battalion_hq_that_is_hit():  # F-OPEN-24
    field = company()
    battalion = visitor(field)
    battalion.flipped = True

    assert field.run("3.3.1a").refusal("co activate") == "F-CMD-4"
    field.lose(battalion)
    assert hq(field.run("3.3.1a"), "co").activated


def test_a_green_co_spends_one_and_saves_three():  # F-EX-1 F-3.3.1b F-3.3s F-CMD-2 F-CMD-3
    field = Field()
    co, platoon = field.us("co_hq", "1.1", saved=2, activated=True), field.us("platoon_hq", "1.1")

    field.run("3.3.1b", card(activated=4))
    assert field.one(events.ImpulseBegan).received == 4
    field.do("hq1 activate").do("/end")

    ended = field.one(events.ImpulseEnded)
    assert (ended.saved, ended.lost, co.saved, platoon.activated) == (3, 2, 3, True)


@pytest.mark.parametrize(("section", "commands"), [("3.3.1c", 1), ("3.3.2b", 0)])
def test_a_pinned_green_hq_under_automatic_fire(section, commands):  # F-EX-2 F-3.3.1c F-3.3.2b F-OPEN-8
    field = Field()
    field.us("platoon_hq", "1.1", pinned=True, activated=section == "3.3.1c")
    field.enemy("enemy_light_mg", "2.1")

    field.refresh().run(section, card(activated=2))

    began = field.one(events.ImpulseBegan)
    assert (began.received, [term.value for term in began.modifiers]) == (commands, [-1, -1, -2])
    assert bool(field.state.stack) is bool(commands)


def test_a_veteran_at_night_spends_four_and_saves_six():  # F-EX-3 F-CMD-3 F-OPEN-1
    field = Field(visibility={"light": 3})
    leader = field.us(
        "platoon_hq", "1.1", cover="basic", training=Experience.VETERAN, saved=6, activated=True
    )
    field["4.4"].mines = True
    field.refresh().run("3.3.1c", card(activated=3))
    assert field.view().impulse.commands == 11

    for area in ("1.1", "1.1a") * 2:
        field.do(f"/move hq1 {area}")

    assert field.refusal("/move hq1 1.1") == "F-CMD-3"
    assert field.do("/end") and leader.saved == 6


@pytest.mark.parametrize(("mission", "commands"), [("offensive", 3), ("patrol", 1)])
def test_general_initiative(mission, commands):  # F-EX-4 F-3.3.2d
    field = Field(type=mission)
    field.us("squad", "1.1")

    field.run("3.3.2d", card(initiative=3))

    assert field.view().impulse.commands == commands
    assert field.do("/end").one(events.ImpulseEnded).lost == commands


def test_general_initiative_needs_no_chain_except_for_starred_orders():  # F-CMD-5 F-3.3.2d
    field = company()
    field.us("squad", "3.3"), field.us("squad", "1.1"), field.us("mortar_section", "1.1")
    field.impulse()

    refused = ("hq1 activate", "hq1 platoon_move 2.1", "mtr lay 2.1", "1/1 runner")
    assert {field.refusal(order) for order in refused} == {"F-CMD-5"}
    assert {"/move 1/1 3.2", "/order 2/1 runner"} <= field.options().keys()


def test_the_first_platoon_to_answer_goes_next_and_the_last_starts_by_itself():  # F-3.3.1c F-3.3
    field = company()
    hq(field, "hq1").activated = hq(field, "hq2").activated = True

    field.run("3.3.1c")
    assert [decision.seat for decision in field.game().decisions] == ["plt1", "plt2"]
    field.do("/impulse hq2", card(activated=4))
    assert [decision.seat for decision in field.game().decisions] == ["plt2"]
    field.do("/end", card(activated=4))

    assert field.view().impulse.hq == "hq1"
    assert not field.do("/end").run("3.3.2b").events


def test_staff_get_one_command_with_no_draw():  # F-3.3.2c
    field = company().run("3.3.2c")

    assert field.do("/impulse 1sg").view().impulse.commands == 1
    field.do("/end").do("/end")
    assert (hq(field, "xo").saved, hq(field, "1sg").saved) == (1, 1)


def test_staff_can_save_in_one_tap_or_by_standing_order():
    assert hq(company().run("3.3.2c").do("/pass"), "xo").saved == 1
    field = company()
    field.standing["co"]["staff"] = "save"
    assert hq(field.run("3.3.2c"), "1sg").saved == 1 and not field.state.stack


def test_a_flipped_hq_loses_its_activation_and_orders_only_itself():  # F-OPEN-7 F-CMD-4 F-ACT-24 F-UNIT-5
    field = company()
    leader = hq(field, "hq1")
    leader.saved = 2
    field.us("squad", "1.1")

    field.impulse(hq(field, "co")).do("hq1 activate").do("hq1 step_down")

    assert (leader.activated, leader.saved, leader.vof, leader.range, leader.load) == (
        False,
        2,
        "s",
        1,
        {"radio": 1},
    )
    assert field.impulse(hq(field, "co")).refusal("hq1 activate") == "F-CMD-4"
    assert field.impulse(leader).refusal("/move 1/1 2.1") == "F-CMD-4"
    assert "/order hq1 restore" in field.options()


def test_the_chain_of_command():  # F-CMD-1 F-3.3
    field = company()
    field.us("squad", "1.1", 1), field.us("squad", "1.1", 2, aim=at("2.1")), field.us("assault_team", "1.1")

    def movable(tag):
        return {
            action.split()[1]
            for action in field.impulse(hq(field, tag)).options()
            if action.startswith("/move")
        }

    assert movable("xo") == {"xo", "1sg", "hq1", "hq2", "1/1", "1/2", "t1"}
    assert movable("hq1") == {"hq1", "1/1", "t1"}
    assert field.refusal("/move 1/2 1.2") == "F-CMD-1"
    assert "/order 1/2 cease" in field.options()


def test_voice_needs_the_same_area_and_no_pin():  # F-COM-1 F-RAL-1 F-ACT-21
    field = Field()
    leader = field.us("platoon_hq", "1.1")
    field.us("squad", "1.1", cover="basic")
    pinned = field.us("squad", "1.1", pinned=True)
    field.impulse(leader)

    assert field.refusal("/move 1/1 2.1") == field.refusal("/move 2/1 0.1") == "F-COM-1"
    assert field.do("2/1 unpin") and not pinned.pinned


def test_a_radio_under_cover_is_refused_and_nothing_is_paid():  # F-EX-5 F-COM-2 F-OPEN-23
    field = Field()
    co, _ = field.us("co_hq", "1.2"), field.us("platoon_hq", "2.2", cover="basic")
    before = field.impulse(co).view()

    assert field.refusal("hq1 activate") == "F-COM-2"
    assert (field.view(), field.chance.counter) == (before, 0)


def test_radios_go_through_the_co_along_sight_but_through_smoke():  # F-COM-2 F-MAP-2
    field = Field({"2.2": "woods"}, visibility={"light": 4})
    co, xo = field.us("co_hq", "1.1"), field.us("xo", "0.2")
    field.us("platoon_hq", "3.1", 1), field.us("platoon_hq", "3.3", 2, pinned=True)
    field["2.1"].thrown_smoke = 2

    assert "/move hq1 4.1" in field.impulse(xo).options()
    assert field.impulse(co).refusal("hq2 activate") == "F-COM-2"
    field.incoming("2.1")
    assert field.impulse(xo).refusal("/move hq1 4.1") == "F-COM-2"


def test_phones_follow_lines_that_are_laid_cut_and_repaired():  # F-COM-4 F-ACT-11 F-3.7.2
    field = Field()
    co, leader = field.us("co_hq", "0.1"), field.us("platoon_hq", "1.1")
    swap_radios_and_phones(field.state)
    field.cover("2.1", "basic")

    field.impulse(co).do("/move hq1 2.1a")
    assert field["1.1"].line is Line.INTACT and "/order hq1 activate" in field.options()
    field.incoming("1.1")
    field.run("3.7.2", r(1, 2))
    assert field.impulse(co).refusal("hq1 activate") == "F-COM-4"

    squad = field.us("squad", "1.1")
    field.impulse().do("1/1 repair").do("hq1 keep_line")
    assert field["1.1"].line is Line.INTACT and squad.exposed
    leader.exposed = False
    assert field.do("/move hq1 3.1")["2.1"].line is None
    assert field.do("hq1 lay_line") and leader.lays_line


@pytest.mark.parametrize(("number", "line"), [(2, Line.CUT), (3, Line.INTACT)])
def test_the_enemy_cuts_a_line_on_his_card(number, line):  # F-COM-4
    field = Field()
    field.enemy("leader", "2.2")
    field["2.2"].line = Line.INTACT

    assert field.run("3.7.2", r(number, 3))["2.2"].line is line


def test_a_fallen_carriers_radios_are_destroyed_or_dropped():  # F-COM-3 F-CMD-4
    field = Field()
    field.us("co_hq", "1.1", saved=3)
    field.incoming("1.1")

    field.run("3.7.2", HIT, hit("C", "green"), r(1, 2), r(2, 2))

    assert field.lying("1.1") == {"casualty": 1, "bn_radio": 1} and not field.view().command


def test_a_runner_activates_his_hq_next_turn():  # F-COM-5 F-ACT-6 F-ACT-7 F-3.3.1c
    field = Field()
    co, squad = field.us("co_hq", "1.1"), field.us("squad", "1.1")
    leader = field.us("platoon_hq", "3.2", cover="basic")

    field.impulse(co).do("1/1 runner").do("run1 dispatch hq1")
    runner = field.state.tagged("run1")
    assert (squad.steps, runner.beside(leader), runner.exposed) == (2, True, True)
    assert not field.run("3.3.1c").events

    field.state.turn, runner.pinned = 3, True
    assert not field.run("3.3.1c").events
    runner.pinned = False
    field.run("3.3.1c", card(activated=3))
    assert (field.view().impulse.hq, field.view().waiting_runners) == ("hq1", ("run1",))


def test_there_are_two_runners_at_most_and_one_can_rejoin_a_squad():  # F-COM-5 F-ACT-8
    field = Field()
    co, *squads = field.us("co_hq", "1.1"), *(field.us("squad", "1.1") for _ in range(3))

    assert field.impulse(co).do("1/1 runner").do("2/1 runner").refusal("3/1 runner") == "F-COM-5"
    field.do("run1 dismiss 2/1")
    assert ([squad.steps for squad in squads], field.view().waiting_runners) == ([2, 3, 3], ("run2",))


def test_a_flare_moves_all_who_can_obey_and_smoke_only_those_who_see_it():  # F-COM-6 F-ACT-3
    field = Field({"1.2": "woods"})
    field.state.signals = {Item.RED_STAR: Meaning.CROSS_LINE_1, Item.RED_SMOKE: Meaning.CEASE_FIRE}
    field.us("co_hq", "1.1", load={"red_star": 1, "red_smoke": 1})
    near, far = field.us("squad", "2.1", aim=at("3.1")), field.us("squad", "1.4", aim=at("2.4"))
    tired = field.us("squad", "1.3", exposed=True)

    field.impulse().do("co deploy red_smoke")
    assert (near.aim, far.aim) == (None, at("2.4"))
    field.impulse().do("co deploy red_star 1.1")

    assert [str(unit.at) for unit in (near, far, tired)] == ["2.1", "2.4", "1.3"]
    assert field.view().impulse.spent == 1


def test_a_signal_to_infiltrate_from_the_attack_position():  # F-COM-6
    field = Field(visibility={"light": 2})
    field.state.signals = {Item.RED_STAR: Meaning.INFILTRATE_PRIMARY, Item.RED_SMOKE: Meaning.TO_SIGNAL}
    attack, objective = (field.state.controls[control] for control in (Control.ATTACK, Control.PRIMARY))
    squad = field.us("squad", str(attack), load={"red_star": 1, "red_smoke": 1})
    field[str(objective)].near_miss = True

    assert field.impulse().refusal("1/1 deploy red_smoke") == "F-COM-6"
    field.do(f"1/1 deploy red_star {attack}", INFILTRATE, BURST)
    assert (squad.at, squad.exposed) == (objective, False)


def test_exhort_adds_one_card_to_a_failed_attempt_once():  # F-ACT-2
    field = Field()
    field.standing = {}
    leader, squad = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")
    field.us("squad", "1.1")

    field.impulse(leader).do("2/1 cover", NO_WORD, NO_WORD).do("2/1 exhort", NO_WORD)
    assert field.view().question == "orders"
    field.do("1/1 cover", NO_WORD, RALLY).do("1/1 exhort", COVER)

    assert squad.cover == 0 and field.view().impulse.spent == 4


def test_no_exhort_after_a_jam_or_without_an_hq():  # F-ACT-2 F-CMD-5
    field = Field()
    field.standing = {}
    field.us("platoon_hq", "1.1"), field.us("light_mg", "1.1", 1), field.us("squad", "1.4")
    field.enemy("leader", "2.1")

    assert field.impulse().do("mg1 concentrate 2.1", JAM, BURST).view().question == "orders"
    assert field.do("1/1 cover", NO_WORD, NO_WORD).view().question == "orders"


def test_a_platoon_moves_together_less_those_left_out():  # F-ACT-14
    field = Field()
    leader = field.us("platoon_hq", "1.1")
    for facts in ({}, {}, {"pinned": True}, {"cover": "basic"}):
        field.us("squad", "1.1", **facts)
    field.us("squad", "1.1", 2)

    field.impulse(leader).do("1/1 leave_out").do("2/1 leave_out").do("1/1 rejoin")
    assert field.options()["/order hq1 platoon_move 2.1"].preview.members == ("1/1", "hq1")
    field.do("hq1 platoon_move 2.1")

    assert [unit.tag for unit in field.state.at(at("2.1"))] == ["hq1", "1/1"]
    assert field.view().impulse.spent == 2


def test_each_unit_of_a_platoon_infiltrates_for_itself():  # F-ACT-16
    field = Field()
    leader, squad = field.us("platoon_hq", "1.1"), field.us("squad", "1.1")
    field["2.1"].near_miss = True

    field.impulse(leader).do("hq1 platoon_infiltrate 2.1", INFILTRATE, BURST, BURST)

    assert (squad.at, squad.exposed, leader.at, leader.exposed) == (at("2.1"), False, at("2.1"), True)


def test_an_action_is_done_once_an_impulse():  # F-CMD-6
    field = Field()
    field.us("squad", "1.1")

    assert field.impulse().do("1/1 cover", NO_WORD, NO_WORD).refusal("1/1 cover") == "F-CMD-6"
    assert "/order 1/1 cover" in field.impulse().options()


def test_rebuilding_a_platoon_hq():  # F-ACT-4 F-RAL-4 F-OPEN-6
    field = company()
    squad, _ = field.us("squad", "1.1", 1, load={"smoke": 1}), field.us("squad", "1.1", 2)
    field.lose(hq(field, "hq1"))
    assert field.impulse(hq(field, "co")).refusal("1/2 rebuild_hq hq1") == "F-ACT-4"

    new = hq(field.do("1/1 rebuild_hq hq1"), "hq1")

    assert (new.experience, new.saved, new.load, squad.steps) == ("green", 0, {}, 2)
    assert field.refusal("hq1 activate") == "F-OPEN-6"


def test_rebuilding_the_co_hq_from_the_next_in_line():  # F-ACT-5 F-RAL-4 F-OPEN-6 F-ACT-10
    field = company()
    field.lose(hq(field, "co"))
    hq(field, "xo").load[Item.FIRE_RADIO] = 1
    assert not field.run("3.3.1b").events and not field.run("3.3.2a").events
    assert field.impulse(hq(field, "xo"), section="3.3.2c").refusal("hq1 rebuild_co") == "F-RAL-4"

    field.do("xo rebuild_co")

    assert hq(field, "xo") is None and not field.state.stack and not field.run("3.3.2a").events
    assert hq(field.impulse().do("co net bn_radio"), "co").load == {"radio": 1, "bn_radio": 1}


def test_the_co_moves_the_collection_point_to_a_held_card():  # F-ACT-12
    field = company()
    field.us("squad", "3.3")

    assert field.impulse(hq(field, "co")).refusal("co ccp 2.2") == "F-ACT-12"
    assert field.do("co ccp 3.3").state.controls[Control.CCP] == at("3.3")


def test_a_whole_command_phase_in_order():  # F-3.3 F-3.3.1 F-3.3.2
    field = company()
    field.standing["co"]["staff"] = "save"
    field.run("3.3.1a").run("3.3.1b", card(activated=4))
    later = ("3.3.1c", "3.3.2a", "3.3.2b", "3.3.2c", "3.3.2d")
    field.state.stack[:0] = [RunSection(Section(section)) for section in reversed(later)]
    field.do("hq2 activate")
    seen = []

    for _ in range(3):
        seen += field.do("/end", card(activated=4)).told(events.ImpulseBegan)

    order = [(event.phase, event.hq and event.hq.tag) for event in seen]
    assert order == [
        ("3.3.1c", "hq2"),
        ("3.3.2b", "hq1"),
        ("3.3.2c", "xo"),
        ("3.3.2c", "1sg"),
        ("3.3.2d", None),
    ]


def test_naming_only_a_unit_that_cannot_be_ordered_gives_the_reason():  # F-COM-1, F-OPEN-23
    field = Field()
    hq = field.us("platoon_hq", "1.2")
    field.us("squad", "2.2")
    field.impulse(hq)

    assert [field.refusal(typed) for typed in ("/order 1/1", "/move 1/1")] == ["F-COM-1"] * 2


def test_an_hq_with_a_pin_cannot_use_its_voice_but_can_its_radio():  # F-COM-1 F-CMD-4
    field = company()
    field.us("squad", "1.1", pinned=True)
    hq(field, "co").pinned = True

    assert field.impulse(hq(field, "co")).refusal("1/1 unpin") == field.refusal("1sg activate") == "F-COM-1"
    assert "/order hq1 activate" in field.options()


def test_nobody_orders_his_equal_or_his_superior():  # F-CMD-1
    field = company()

    assert field.impulse(hq(field, "1sg")).refusal("/move xo 1.2") == "F-CMD-1"
    assert field.impulse(hq(field, "hq2")).refusal("/move hq1 1.2") == "F-CMD-1"


@pytest.mark.parametrize(
    ("co_at", "hq_at", "shelled", "linked"),
    [
        ("0.1", "0.4", None, True),
        ("0.1", "1.2", None, True),
        ("1.2", "0.1", None, True),
        ("0.1", "1.3", None, False),
        ("0.1", "2.1", None, False),
        ("2.1", "0.1", None, False),
        ("1.1", "4.1", None, True),
        ("1.1", "2.1", "1.1", False),
        ("1.1", "2.1", "2.1", False),
        ("1.1", "1.1", "1.1", True),
    ],
)
def test_how_far_a_company_radio_reaches(co_at, hq_at, shelled, linked):  # F-COM-2 F-MAP-2
    field = Field()
    field.us("co_hq", co_at), field.us("platoon_hq", hq_at, pinned=True)
    if shelled:
        field.incoming(shelled)

    assert field.view().command[1].linked is linked


@pytest.mark.parametrize("phones", [False, True])
def test_the_net_needs_the_company_hq_and_a_set_at_each_end(phones):  # F-COM-2 F-COM-4
    field = Field()
    co, xo, _ = field.us("co_hq", "1.1"), field.us("xo", "1.2"), field.us("platoon_hq", "1.3")
    field.us("squad", "1.3")
    if phones:
        swap_radios_and_phones(field.state)
    assert field.impulse(xo).view().impulse.in_contact == ("xo", "hq1")

    co.load = {}
    assert field.refusal("/move hq1 2.3") == ("F-COM-4" if phones else "F-COM-2")
    field.lose(co)
    assert field.view().impulse.in_contact == ("xo",)


@pytest.mark.parametrize("link", ["line", "phone", "smoke", None])
def test_what_carries_a_phone_call_over_a_card(link):  # F-COM-4
    field = Field()
    field.us("co_hq", "1.1"), field.us("platoon_hq", "3.1")
    swap_radios_and_phones(field.state)
    if link == "line":
        field["2.2"].line = Line.INTACT
    elif link:
        put_down(field["2.2"], None, Item(link), 1)

    assert field.view().command[1].linked is (link in ("line", "phone"))


def test_a_line_is_laid_only_on_leaving_a_card_that_has_none():  # F-COM-4
    field = Field()
    carriers = [field.us("squad", name, load={"line": 2}) for name in ("0.1", "1.2", "1.3", "1.4")]
    field["1.2"].line = Line.CUT
    field.cover("1.3", "basic")
    field.impulse().do("/move 1/1 1.1").do("/move 2/1 2.2").do("/move 3/1 1.3a").do("/move 4/1 2.4")

    assert [unit.load["line"] for unit in carriers] == [2, 2, 2, 1]


def test_a_line_is_safe_from_an_enemy_who_is_pinned_or_opposed():  # F-COM-4
    field = Field()
    field.enemy("leader", "1.1"), field.us("observer", "1.1"), field.enemy("leader", "1.4", pinned=True)
    field["1.4"].mines = True
    field.incoming("3.3"), field.incoming("4.3")
    for name in ("1.1", "1.4", "4.3"):
        field[name].line = Line.INTACT

    assert not field.run("3.7.2", r(2, 2)).told(events.LineChanged)


@pytest.mark.parametrize("change", [{"at": at("3.3")}, {"flipped": True}])
def test_a_runner_who_finds_no_hq_returns_all_the_same(change):  # F-COM-5
    field = Field()
    co, _, leader = field.us("co_hq", "1.1"), field.us("squad", "1.1"), field.us("platoon_hq", "3.2")
    field.us("xo", "1.4"), field.us("first_sergeant", "1.4")
    assert field.impulse(co).do("1/1 runner").targets("run1", "dispatch") == ["hq1", "xo", "1sg"]
    field.do("run1 dispatch hq1").state.turn += 1
    for name, value in change.items():
        setattr(leader, name, value)

    assert (field.run("3.3.1c").view().waiting_runners, leader.activated) == (("run1",), False)


def test_only_the_company_hq_has_runners():  # F-ACT-6 F-ACT-8
    field = company()
    field.us("squad", "1.1")

    assert field.impulse(hq(field, "xo")).refusal("1/1 runner") == "F-ACT-6"
    assert field.impulse(hq(field, "co")).refusal("co runner") == "F-ACT-6"
    assert field.impulse(visitor(field)).refusal("1/1 runner") == "F-ACT-6"


def test_a_runner_joins_a_short_squad_beside_the_company_hq_if_there_is_room():  # F-ACT-8 F-CAM-3 F-TER-4
    field = Field()
    co, _ = field.us("co_hq", "1.1"), field.us("fire_team", "1.1")
    short = field.us("squad", "1.1", steps=2, training=Experience.VETERAN)
    (
        field.us("squad", "1.1"),
        field.us("squad", "1.1", steps=2, pinned=True),
        field.us("squad", "1.1", steps=2, cover="basic"),
    )
    assert field.impulse(co).do("t1 runner").targets("run1", "dismiss") == ["1/1"]

    co.cover = short.cover = field.cover("1.1", "bunker")
    assert field.refusal("run1 dismiss 1/1") == "F-TER-4"
    co.cover = short.cover = None
    assert field.do("run1 dismiss 1/1") and (short.steps, short.experience) == (3, "veteran")


@pytest.mark.parametrize(
    ("meaning", "after"),
    [
        (Meaning.CROSS_LINE_2, "1.1 3.2 3.1 3.4"),
        (Meaning.CROSS_LINE_3, "1.1 2.2 4.1 4.4"),
        (Meaning.TO_PRIMARY, "1.1 2.2 4.2 3.4"),
        (Meaning.TO_SECONDARY, "1.1 2.2 3.1 4.3"),
        (Meaning.TO_SIGNAL, "2.1 2.1 2.1 3.4"),
        (Meaning.INFILTRATE_PRIMARY, "1.1 2.2 3.1 3.4"),
    ],
)
def test_each_meaning_of_a_flare(meaning, after):  # F-COM-6 F-MAP-5
    field = Field(phase_lines=3)
    field.state.signals = {Item.RED_STAR: meaning}
    squads = [field.us("squad", name, load={"red_star": 1}) for name in ("1.1", "2.2", "3.1", "3.4")]
    tank = field.us("m4", "3.1", 4)
    field["4.2"].near_miss = True
    field.impulse().do("1/1 deploy red_star 2.1")

    assert (" ".join(str(squad.at) for squad in squads), tank.at) == (after, at("3.1"))
    assert all(squad.exposed for squad in squads if squad.id in field.state.impulse.moved)
    assert (field["2.1"].signals, squads[0].load) == (["red_star"], {})


def test_a_squad_has_changed_card_if_the_team_that_it_absorbs_has():  # F-CMD-6 F-ACT-26
    field = Field()
    field.us("squad", "2.1", steps=2), field.us("assault_team", "1.1")
    field["1.1"].near_miss = True
    field.impulse().do("t1 infiltrate 2.1", INFILTRATE, BURST).do("1/1 supplement t1")

    assert field.refusal("/move 1/1 3.1") == "F-CMD-6"
    assert field.do("1/1 detach assault_team").refusal("/move t2 3.1") == "F-CMD-6"


def test_staff_becomes_a_platoon_hq_with_its_radio():  # F-RAL-4 F-ACT-4 F-ACT-5
    field = company()
    field.us("squad", "1.1", 1), field.lose(hq(field, "hq1"))
    assert field.impulse(visitor(field)).refusal("1/1 rebuild_hq hq1") == "F-ACT-4"

    new = hq(field.impulse(hq(field, "co")).do("xo rebuild_hq hq1"), "hq1")
    assert (new.platoon, new.load, hq(field, "xo")) == (1, {"radio": 1}, None)
    field.lose(hq(field, "co"))
    assert field.impulse(new).refusal("hq1 rebuild_co") == "F-ACT-5"


def test_the_collection_point_is_moved_by_the_hq_itself():  # F-ACT-12
    field = company()
    field.us("squad", "0.1"), field.us("squad", "1.2")

    assert field.impulse(hq(field, "co")).targets("co", "ccp") == ["1.1"]
    assert field.refusal("xo ccp 1.1") == field.refusal("hq1 ccp 1.1") == "F-ACT-12"


def test_a_radio_moves_to_the_other_long_range_net():  # F-ACT-10
    field = company()

    assert field.impulse().targets("co", "net") == ["fire_radio"] and "net" not in field.menu("xo")
    assert hq(field.do("co net fire_radio"), "co").load == {"radio": 1, "fire_radio": 1}


def test_a_report_takes_nothing_from_a_platoon():  # F-EVT-2
    field = company()
    field.run("3.1", HQ_ICON, r(1, 10))
    field.run("3.3.2b").do("/impulse hq1", card(activated=5, initiative=3))

    assert (field.view().impulse.commands, field.view().score) == (2, 0)


def test_the_deck_is_shuffled_only_after_the_exhort():  # F-DECK-1 F-ACT-2
    field = Field()
    co, _ = field.us("co_hq", "1.1"), field.us("squad", "1.1")
    field.standing["co"]["exhort"] = "ask"

    assert not field.impulse(co).do("1/1 cover", RESHUFFLE, NO_WORD, NO_WORD).told(events.Reshuffled)
    assert len(field.state.deck.pile) < 51

    told = [type(event) for event in field.do("1/1 exhort", NO_WORD).events]
    assert (told, len(field.state.deck.pile)) == (
        [events.OrderGiven, events.Attempted, events.Reshuffled],
        51,
    )


def test_the_battalion_hq_does_not_become_a_runner():  # F-ACT-6
    field = company()
    visitor(field)

    assert "does not apply" in str(
        FIELDS_OF_FIRE.explain(field.impulse().state, "co", Action("order", ("bn", "runner")))
    )


def test_an_hq_holds_nothing_back_during_its_own_impulse():  # F-3.3s
    field = Field()
    field.us("co_hq", "1.1", saved=2, activated=True)

    view = field.run("3.3.1b", card(activated=3)).view()

    assert (view.impulse.commands, view.command[0].saved) == (5, 0)


@pytest.mark.parametrize(("platoon", "obeys"), [(0, False), (1, False), (2, True), (3, False)])
def test_a_platoon_hq_orders_its_own_platoon_only(platoon, obeys):  # F-CMD-1
    field = Field()
    leader, _ = field.us("platoon_hq", "1.1", 2), field.us("bazooka", "1.1", platoon)

    assert ("move" in field.impulse(leader).menu("baz1")) is obeys


def test_a_standing_order_exhorts_without_asking():  # F-ACT-2
    field = Field()
    co, squad = field.us("co_hq", "1.1"), field.us("squad", "1.1")
    field.standing["co"]["exhort"] = "always"

    field.impulse(co).do("1/1 cover", NO_WORD, NO_WORD, COVER)

    assert (squad.cover, field.view().impulse.spent) == (0, 2)
