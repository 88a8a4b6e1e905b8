"""Rebuilding, promoting and teaching the company between two games."""

import pytest

from core.fof.campaign.refit import wastes_a_promotion
from core.fof.charts.skills import MARKERS, Skill, in_supply
from core.fof.charts.terms import Experience, mixed_experience
from core.fof.charts.units import Kind
from core.fof.commander.agent import Commander
from core.fof.events import Captured
from core.fof.referee import Referee
from core.fof.sequence.capture_and_retreat import capture
from core.fof.steps import Capture
from tests.core.fof.builder import at
from tests.core.fof.campaign.campaigning import ATTACK, COMPANY, Run

LEVELS = {"G": Experience.GREEN, "L": Experience.LINE, "V": Experience.VETERAN}


@pytest.fixture
def run():
    return Run(ATTACK, ATTACK, ATTACK).go()


def test_teams_become_green_steps_and_fire_team_sides_flip_back(run):  # F-CAM-2
    run.scatter("1/1", Kind.ASSAULT_TEAM)
    run.unit("mg1").flipped = True

    run.end().do("clear")

    assert run.pool() == ["green"]
    assert (len(run["1/1"].men), run["mg1"].level) == (2, "line")


def test_a_guard_stays_away_until_the_mission_is_over_and_returns_at_his_level(run):  # F-CAM-2 F-CAM-6
    run.unit("1/1").at = at("1.1")
    run.enemy("paralyzed_team", "1.1")
    referee = Referee(run.state, run.chance)
    capture(referee, Capture(at("1.1")))
    assert any(isinstance(event, Captured) for event in referee.events)

    run.end(won=False)
    assert (len(run["1/1"].men), run.pool()) == (2, [])

    run.go().end().do("clear")
    assert [man.level for man in run["1/1"].men] == ["line"] * 3
    assert run.pool() == []


@pytest.mark.parametrize(
    ("casualties", "green", "veterans"), [(0, 0, 0), (3, 3, 0), (4, 3, 1), (7, 6, 1), (12, 6, 3)]
)
def test_replacements_fill_only_lost_places(run, casualties, green, veterans):  # F-CAM-2a
    for number, squad in enumerate(("1/1", "2/1", "3/1", "1/2")):
        run.kill(squad, max(0, min(3, casualties - 3 * number)))

    run.end().do("clear")

    assert (run.pool().count("new green"), run.pool().count("new veteran")) == (green, veterans)


def test_casualties_count_over_all_attempts_by_the_campaigns_numbers():  # F-CAM-2a F-CAM-8
    run = Run(replacements={"green": 1, "casualties_per_veteran": 2}).go()
    run.kill("1/1").kill("2/1").end(won=False)
    assert run.pool() == []

    run.go().kill("1/2").kill("2/2").end().do("clear")

    assert run.pool() == ["new green", "new veteran", "new veteran"]


def test_no_replacements_come_after_a_failure():  # F-CAM-2a
    run = Run(ATTACK | {"attempts": 1}, ATTACK, play_on=True).go().kill("1/1").end(won=False)

    assert (run.chapter, run.company.strength) == ((2, 1), run.company.establishment - 1)


def test_a_replacement_cannot_be_promoted_at_once_and_leaves_an_hq_green():  # F-CAM-2 F-CAM-2a F-CAM-14
    run = Run(replacements={"casualties_per_veteran": 1}).go()
    old_name = run["hq1"].name
    run.kill("hq1").end(points=9).do("clear", "hq1 add new_veteran")

    assert run.refusal("hq1 promote") == "F-CAM-4"
    assert run.go().unit("hq1").training == "green"
    assert run["hq1"].name != old_name
    assert run["hq2"].name == run.progress.diary[0].names["hq2"]


def test_a_rebuilt_hq_is_promoted_only_between_missions(run):  # F-CAM-4
    run.kill("hq1").scatter("1/1")
    run.end(won=False, points=5).do("clear", "hq1 add green")
    assert run.refusal("hq1 promote") == "F-CAM-4"

    run.go().kill("hq1").scatter("2/1")
    run.end().do("clear", "hq1 add green", "hq1 promote")
    assert run["hq1"].level == "line"


@pytest.mark.parametrize(
    ("steps", "level"),
    [
        ("L", "L"),
        ("V", "V"),
        ("VVVG", "V"),
        ("VVLL", "L"),
        ("VVGG", "L"),
        ("LLLG", "L"),
        ("LLGG", "G"),
        ("VLGG", "G"),
    ],
)
def test_the_level_of_one_step_and_of_four(steps, level):  # F-CAM-3
    assert mixed_experience([LEVELS[letter] for letter in steps]) is LEVELS[level]


def test_one_green_step_of_three_lifts_a_squad_for_a_point(run):  # F-EX-27 F-CAM-4
    run.scatter("1/1"), run.scatter("2/1")
    run.end(points=1).do("clear", "1/1 remove line", "1/1 add green", "1/1 add green")
    assert run["1/1"].level == "green"

    run.do("1/1 promote green")

    assert (run["1/1"].level, run.points) == ("line", 0)


def test_promotion_costs_by_the_step_and_goes_one_level(run):  # F-CAM-4
    run.end(points=20).do("clear", "hq1 promote")
    assert (run.points, run.refusal("hq1 promote")) == (19, "F-CAM-4")

    run.do("1/1 promote")
    # Two Veterans and a Line step make 5 (F-CAM-3).
    assert (run.points, run["1/1"].level) == (13, "veteran")
    assert run.go().unit("1/1").training == "veteran"


def test_a_promotion_that_does_not_lift_the_unit_is_warned_of_and_wasted(run):  # F-CAM-4
    run.end(points=3).do("clear", "1/1 promote line")
    assert wastes_a_promotion(run["1/1"])

    run.go().end()

    assert [man.level for man in run["1/1"].men] == ["line"] * 3


def test_points_run_through_the_attempts_and_are_lost_between_missions(run):  # F-CAM-1 F-CAM-2
    run.end(won=False, points=4).do("clear", "co promote").go().end(points=2).do("clear")
    assert run.points == 5

    run.go().end().do("clear")
    assert run.points == 0


def test_steps_move_between_units_only_between_missions(run):  # F-CAM-2 F-CAM-6
    run.kill("1/1").end(won=False)
    assert "2/1 remove line" not in run.offered()

    run.go().end().do("clear", "2/1 remove line", "1/1 add line").go()
    assert (run.unit("1/1").steps, run.unit("2/1").steps) == (3, 2)


def test_a_squad_of_one_step_stays_out_and_the_step_is_kept(run):  # F-CAM-2
    run.end().do("1/1 remove line", "1/1 remove line").go()
    assert run.unit("1/1") is None

    run.end().do("clear")
    assert run.pool() == ["line"] * 3


def test_the_supply_of_skills_is_twelve_two_sided_markers():  # F-CAM-5
    assert len(MARKERS) == 12
    assert in_supply(MARKERS, [Skill.EXTRA_CARD] * 4)
    assert not in_supply(MARKERS, [Skill.EXTRA_CARD] * 5)
    assert in_supply(MARKERS, [Skill.EXTRA_CARD] + [Skill.INITIATIVE] * 3)
    assert not in_supply(MARKERS, [Skill.EXTRA_CARD] * 2 + [Skill.INITIATIVE] * 3)
    assert not in_supply(MARKERS, [Skill.DETACH] * 3 + [Skill.COVER] * 2)


def test_an_hq_buys_three_skills_at_most_and_loses_them_with_the_mission(run):  # F-CAM-5
    run.end(points=9).do("clear", "hq1 buy sure_spot", "hq1 buy to_assault_team", "hq1 buy initiative")
    assert run.points == 4
    assert run.refusal("hq1 buy extra_card") == run.refusal("1/1 buy extra_card") == "F-CAM-5"
    assert "hq2 buy sure_spot" not in run.offered()

    run.go().unit("hq1").skills.remove(Skill.SPOT)
    assert run.end(won=False).go().unit("hq1").skills == ["to_assault_team", "initiative"]
    assert run.end().do("clear")["hq1"].skills == []


def test_attachments_give_no_steps_are_not_rebuilt_and_come_fresh():  # F-CAM-12 F-CAM-2a F-CAM-6
    lent = ATTACK | {"us": {"attached": [{"kind": "light_mg"}, {"kind": "squad", "platoon": 4}]}}
    run = Run(lent, lent).go()
    assert run.unit("mg1").platoon == 1
    run.kill("mg2").scatter("1/4")

    run.end(won=False)
    assert run.pool() == [] and not any(words.startswith(("mg2", "1/4")) for words in run.offered())
    assert (run.go().unit("mg2"), run.unit("1/4").steps) == (None, 2)

    run.end()
    assert run.company.strength == run.company.establishment and run.pool() == []
    assert (run.go().unit("mg2").steps, run.unit("1/4").steps) == (1, 3)


def test_a_step_that_an_attachment_lent_goes_back(run):  # F-CAM-12
    run.kill("1/1").kill("fo1")
    run.state.campaign.casualties = {"1/1": 1}
    run.unit("1/1").steps = 3

    run.end(won=False)

    assert run.company.strength == run.company.establishment - 1


def test_mortar_teams_go_back_to_their_section_at_their_own_level():  # F-CAM-2
    run = Run(us=COMPANY | {"units": [{"kind": "co_hq"}, {"kind": "mortar_section"}]}).go()
    run.do("/setup company", "/setup company mortar_teams").kill("mtr2").end().do("clear")

    assert [man.level for man in run["mtr"].men] == ["line", "line"]


def test_a_reserve_takes_no_part_and_loses_nothing():  # F-CAM-13
    run = Run(ATTACK | {"reserves": True}, ATTACK).do("hq2 all_reserve", "mg1 reserve").go()
    assert {unit.platoon for unit in run.state.units} == {0, 1} and not run.unit("mg1")

    run.end()

    assert run.company.strength == run.company.establishment
    assert run.refusal("mg1 reserve") == "F-CAM-13"
    assert not run.state.campaign.history["hq2"][0].fought


def test_each_leader_rebuilds_his_platoon_from_what_the_commander_shares_out(run):  # F-CAM-14
    run.kill("1/1").kill("1/2").end(points=2).do("clear")
    assert [decision.seat for decision in run.game.decisions] == ["co", "plt1", "plt2"]
    assert run.refusal("hq1 promote", "plt1") == "F-CAM-4"

    run.do("share 1 1", "share 1 new_green", "share 2 1", "share 2 back", "co promote", "ready")
    assert run.refusal("hq2 promote", "plt1") == "F-CAM-14"
    run.do("hq1 promote", "1/1 add new_green", "ready", seat="plt1")
    assert not run.state.units
    run.do("ready", seat="plt2")

    assert [run.unit(tag).training for tag in ("co", "hq1", "hq2")] == ["line", "line", "green"]
    assert (run.unit("1/1").steps, run.unit("1/2").steps) == (3, 2)


def test_the_suggestion_fills_leaders_first_and_wastes_nothing():
    run = Run(replacements={"green": 2}).go()
    run.kill("co").kill("1/1").kill("mg1").end(points=14)

    assert [len(run[tag].men) for tag in ("co", "1/1", "mg1")] == [1, 3, 0]
    assert run.points == 0 and run["hq1"].level == run["hq2"].level == "line"
    assert not any(map(wastes_a_promotion, run.company.members))


def test_taking_everything_back_gives_the_company_as_it_came_in(run):
    run.kill("co").kill("1/1").scatter("2/1")
    run.end(points=14).do(
        "1/2 remove line" if "1/2 remove line" in run.offered() else "3/2 remove line", "clear"
    )

    before = run.progress.tour.company
    assert run.company.members == before.members and run.points == 14
    assert sorted(map(repr, run.company.pool)) == sorted(map(repr, before.pool))


def test_the_computer_settles_the_company_from_every_seat(run):
    run.kill("1/1").end(points=3)

    while run.game.decisions[0].kind == "refit":
        decision = run.game.decisions[0]
        run.game.act(decision.seat, Commander(0).choose(run.game.view(None), decision))

    assert (run.unit("1/1").steps, run.unit("co").training) == (3, "line")
