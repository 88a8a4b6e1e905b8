from collections import Counter

import pytest

from core.engine.decision import Action
from core.engine.refusal import Refused
from core.fof.ruleset import FIELDS_OF_FIRE
from tests.core.fof.builder import at, edit, opened


def test_the_company_and_its_assets():  # F-UNIT-2 F-UNIT-1 F-IND-2
    view = opened().view(None)

    assert " ".join(unit.tag for unit in view.units) == (
        "co xo 1sg hq1 hq2 hq3 1/1 2/1 3/1 1/2 2/2 3/2 1/3 2/3 3/3 mg1 mg2 50cal baz1 baz2 baz3 mtr fo1 fo2"
    )
    ratings = {
        tag: (u.steps, u.vof, u.range, u.experience)
        for tag in ("co", "1sg", "1/1", "mg1", "50cal", "baz1", "mtr")
        for u in [view.unit(tag)]
    }
    assert list(ratings.values()) == [
        (1, None, 0, "green"),
        (1, None, 0, "veteran"),
        (3, "s", 2, "line"),
        (1, "a", 2, "line"),
        (1, "h", 3, "line"),
        (1, "s", 1, "line"),
        (3, "h", 2, "line"),
    ]
    carried = sum((Counter(unit.load) for unit in view.units), Counter())
    assert [carried[item] for item in ("smoke", "wp_grenade", "rifle_grenade", "radio", "hand_flare")] == [
        4,
        4,
        3,
        6,
        0,
    ]
    assert len(view.signals) == 8 and [list(agency.missions.values()) for agency in view.agencies] == [
        [4, 1, 0],
        [3, 1, 0],
    ]


def test_the_default_offensive():  # F-MIS-1 F-MIS-2 F-MAP-1
    view = opened().view(None)

    assert [card.contacts for card in view.cards if card.at.column == 1] == [(), ("c",), ("b",), ("a",)]
    assert {unit.at.row for unit in view.units} == {0} and len(view.cards) == 16
    assert (view.controls["primary"].row, view.controls["secondary"].row, view.tactic) == (3, 3, "deliberate")
    assert view.cards != opened(seed=2).view(None).cards


def test_the_default_defence_and_patrol():  # F-MIS-3 F-MIS-4 F-VIS-1
    defence, patrol = opened("defensive").view(None), opened("patrol").view(None)

    assert all(defence.units_at(at(f"2.{column}")) for column in range(1, 6))
    assert [len(card.covers) for card in defence.cards] == [2] * 10 + [0] * 10
    assert (defence.tactic, defence.mission.enemy.pool["enemy_mg_squad"]) == ("assault", 9)
    assert [card.contacts for card in patrol.cards if card.at.column == 1] == [(), (None,), (None,), ("a",)]
    assert {opened("patrol", seed).state.light for seed in range(20)} == {2, 3, 4, 5}
    assert {unit.platoon for unit in patrol.units if unit.on_patrol} == {1}


@pytest.mark.parametrize(("platoons", "seats"), [(1, ["co", "plt1"]), (3, ["co", "plt1", "plt2", "plt3"])])
def test_seats(platoons, seats):
    mission = opened(us={"platoons": platoons}).state.mission

    assert [seat.name for seat in FIELDS_OF_FIRE.seats(mission)] == seats


def test_one_tap_starts_the_mission():
    game = opened()

    game.act("co", Action("start_game"))

    assert (game.view(None).phase, game.view(None).impulse.hq) == ("3.3.1b", "co")


def test_units_can_be_attached_placed_and_equipped():  # F-MIS-1 F-UNIT-2 F-UNIT-9
    game = opened()

    assert edit(game, "50cal", "attach 3", "at 0.4").unit("50cal").platoon == 3
    assert edit(game, "hq1", "all_at 0.4", "give smoke 3/3").unit("3/3").load == {"smoke": 1}
    assert [game.view(None).unit(tag).at for tag in ("50cal", "2/1", "mg1")] == [at("0.4")] * 3
    for subject, change in (("1/1", "attach 2"), ("1/1", "at 1.1"), ("hq2", "give smoke co")):
        with pytest.raises(Refused):
            edit(game, subject, change)


def test_phones_mortar_teams_and_signals():  # F-MIS-1 F-COM-4 F-COM-6
    game = opened()

    view = edit(game, "company", "phones", "mortar_teams")

    carried = sum((Counter(unit.load) for unit in view.units), Counter())
    assert (carried["radio"], carried["phone"], carried["line"], view.unit("mtr3").load) == (
        0,
        5,
        4,
        {"shells": 4},
    )
    assert edit(game, "company", "mortar_section", "radios").unit("mtr").load == {"radio": 1, "shells": 4}
    assert edit(game, "signals", "red_star primary").signals["red_star"] == "primary"
    with pytest.raises(Refused):
        edit(opened("patrol"), "company", "phones")


def test_tactical_controls():  # F-MAP-5
    game = opened()

    view = edit(game, "controls", "primary 3.4", "attack 2.4", "primary 3.1", "line1 0", "ccp 2.2")

    assert (view.controls["attack"], view.phase_lines, view.controls["ccp"]) == (at("2.4"), (0, 2), at("2.2"))
    assert edit(game, "controls", "secondary 3.2").controls["attack"] == at("2.3")
    for change in ("primary 2.1", "primary 3.2", "attack 2.4"):
        with pytest.raises(Refused):
            edit(game, "controls", change)


def test_an_outpost_holds_one_platoon_and_has_no_marker():  # F-MAP-5 F-MIS-4
    game = opened("patrol")
    edit(game, "controls", "outpost 2.1"), edit(game, "hq2", "all_at 2.1"), edit(game, "xo", "patrol yes")
    edit(game, "company", "patrol 2")
    with pytest.raises(Refused):
        edit(game, "1/3", "at 2.1")

    game.act("co", Action("start_game"))

    view = game.view(None)
    assert (view.card(at("2.1")).contacts, len(view.card(at("2.1")).covers)) == ((), 2)
    assert {unit.platoon for unit in view.units if unit.on_patrol} == {0, 2}


def test_a_defence_sets_its_final_fires_and_lays_its_lines():  # F-MAP-5 F-COM-4
    game = opened("defensive")
    edit(game, "50cal", "fpl nw"), edit(game, "company", "lay 1.2")

    view = edit(game, "controls", "fpf mortars 3.5")

    assert (view.unit("50cal").fpl, view.agencies[1].fpf, view.card(at("1.2")).line) == (
        "nw",
        at("3.5"),
        "intact",
    )


def test_closing_the_outpost_brings_its_units_home_and_fills_its_foxholes():  # F-MAP-5
    game = opened("patrol")
    edit(game, "controls", "outpost 2.1"), edit(game, "xo", "at 2.1", "cover a")

    view = edit(game, "controls", "outpost none")

    assert (view.unit("xo").at.row, view.unit("xo").cover, view.card(at("2.1")).covers) == (1, "", ())
    assert "outpost" not in view.controls


def carried(view):
    return sum((Counter(unit.load) for unit in view.units), Counter())


def test_a_line_that_is_lifted_is_carried_again():  # F-COM-4
    game = opened("defensive")
    assert carried(edit(game, "company", "lay 1.2"))["line"] == 3

    view = edit(game, "company", "lift 1.2")

    assert (carried(view)["line"], view.card(at("1.2")).line) == (4, None)


@pytest.mark.parametrize(("type", "set"), [("offensive", "radio"), ("defensive", "phone")])
def test_regrouping_the_mortars_loses_nothing_but_the_sections_set(type, set):  # F-UNIT-2
    game = opened(type)
    before = carried(edit(game, "co", "give red_star mtr"))

    teams = edit(game, "company", "mortar_teams")
    assert carried(teams) == before - Counter([set]) + Counter(shells=8)
    assert Counter(unit.kind for unit in teams.units)["mortar_team"] == 3

    edit(game, "mtr2", "at 0.4" if type == "offensive" else "at 1.1")
    section = edit(game, "company", "mortar_section")
    assert carried(section) == before and section.unit("mtr").load[set] == 1


def test_what_a_mission_gives_a_unit_and_what_nobody_can_carry():  # F-MIS-1 F-UNIT-9 F-WPN-6
    team = {"kind": "light_mg", "ammo": 2, "experience": "veteran", "at": "0.4"}
    us = {
        "platoons": 0,
        "units": [team | {"assets": ["flamethrower", "smoke", "smoke"]}],
        "assets": {"charge": 5},
    }

    view = opened(us=us, agencies=[]).view(None)

    (unit,) = view.units
    assert (unit.at, unit.experience) == (at("0.4"), "veteran")
    assert unit.load == {"mg_ammo": 2, "flamethrower": 3, "smoke": 2, "charge": 3}
    assert [(each.item, each.number) for each in view.card(unit.at).ground] == [("charge", 2)]


@pytest.mark.parametrize(
    ("subject", "typed", "words"),
    [
        ("", "end", "Type /start_game"),
        ("", "setup weather", "Choose from: company, controls, signals, co"),
        ("", "setup co at 0.1", "First type /setup co"),
        ("xo", "setup co at 0.1", "First type /pass"),
        ("co", "setup co at 2.1", "Choose from: at 0.1, at 0.3, at 0.4."),
        ("co", "setup co dance", "Choose from: at, give."),
    ],
)
def test_a_wrong_change_is_told_what_would_work(subject, typed, words):  # F-MIS-1
    game = opened()
    if subject:
        game.act("co", Action("setup", (subject,)))
    verb, *args = typed.split()

    assert words in str(FIELDS_OF_FIRE.explain(game.state, "co", Action(verb, tuple(args))))
