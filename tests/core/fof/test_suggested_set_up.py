"""The set-up that a mission comes with, as the reference of mission files describes it, and its menus."""

import pytest

from core.engine.decision import Action
from tests.core.fof.builder import at, edit, opened


def suggested(type, columns, rows, line_row=0, **us):
    return opened(type, map={"columns": columns, "rows": rows, "line_row": line_row}, us=us).view(None)


def areas(view, tags):
    return " ".join(f"{view.unit(tag).at}{view.unit(tag).cover}" for tag in tags.split())


def holders(view, item):
    return " ".join(unit.tag for unit in view.units for _ in range(unit.load.get(item, 0)))


def changes(game, subject, *first):
    """What is offered after those first words."""
    game.act("co", Action("setup", (subject,)))
    offered = [option.action.args[1:] for option in game.decisions[0].options]
    game.act("co", Action("pass"))
    return " ".join(words[len(first)] for words in offered if words and words[: len(first)] == first)


@pytest.mark.parametrize(
    ("shape", "controls"),
    [
        (("offensive", 4, 3), "3.2 3.3 2.2 1.2"),
        (("offensive", 7, 6), "6.4 6.5 5.4 1.4"),
        (("offensive", 6, 5), "5.3 5.4 4.3 1.3"),
        (("defensive", 5, 4, 2), "1.3"),
        (("patrol", 5, 4, 1), "4.3 1.3 2.3 3.3 3.4 2.4"),
        (("patrol", 7, 7, 2), "7.4 1.4 3.4 6.4 6.5 3.5"),
        (("patrol", 8, 8, 3), "8.4 1.4 4.4 7.4 7.5 4.5"),
    ],
)
def test_where_the_controls_go(shape, controls):  # F-MAP-5
    assert " ".join(map(str, suggested(*shape).controls.values())) == controls


@pytest.mark.parametrize(
    ("shape", "platoons", "places"),
    [
        (("offensive", 4, 3), 3, "0.2 0.1 0.2 0.3"),
        (("offensive", 7, 3), 3, "0.4 0.3 0.4 0.5"),
        (("offensive", 7, 3), 2, "0.4 0.4 0.5"),
        (("offensive", 5, 3), 1, "0.3 0.3"),
        (("defensive", 7, 5, 3), 3, "1.4a 3.3a 3.4a 3.5a"),
        (("patrol", 5, 4, 1), 3, "1.3 1.3 1.2a 1.4a"),
        (("patrol", 7, 7, 2), 3, "1.4 2.4 2.3a 2.5a"),
    ],
)
def test_where_the_hqs_go(shape, platoons, places):  # F-MIS-2 F-MIS-3 F-MIS-4
    view = suggested(*shape, platoons=platoons)

    assert areas(view, " ".join(["co", "hq1", "hq2", "hq3"][: platoons + 1])) == places


def test_a_crowded_card_goes_first_to_the_platoon_the_co_and_his_observers():  # F-MAP-4
    view = suggested("patrol", 5, 4, 1)

    assert areas(view, "3/1 mg1 co fo1 fo2 xo 1sg 50cal mtr") == "1.3 1.3 1.3 1.3 1.3 1.3 1.2 1.2 1.4"


def test_a_defence_spreads_its_squads_and_digs_them_in():  # F-MIS-3 F-IND-7
    view = suggested("defensive", 5, 4, 2)

    assert (
        areas(view, "1/1 2/1 3/1 1/2 2/2 3/2 1/3 2/3 3/3") == "2.2a 2.2b 2.1a 2.3a 2.3b 2.3a 2.4a 2.4b 2.5a"
    )
    assert [str(agency.fpf) for agency in view.agencies] == ["3.3", "3.2"]
    assert {unit.tag: unit.fpl for unit in view.units if unit.fpl} == {"50cal": "n"}
    assert [str(agency.fpf) for agency in suggested("defensive", 8, 5, 3).agencies] == ["4.4", "4.3"]


def test_only_a_defence_has_final_fires():  # F-IND-7
    for view in (suggested("offensive", 4, 3), suggested("patrol", 5, 4, 1)):
        assert not any(agency.fpf for agency in view.agencies) and not any(unit.fpl for unit in view.units)


def test_who_carries_what():  # F-UNIT-2 F-COM-4
    assets = {"smoke": 5, "red_star": 2, "red_smoke": 2, "hand_flare": 1, "charge": 4}
    attack, patrol = (
        suggested(*shape, assets=assets) for shape in (("offensive", 4, 3), ("patrol", 5, 4, 1))
    )

    assert [holders(attack, item) for item in assets] == [
        "co hq1 hq1 hq2 hq3",
        "co co",
        "xo 1sg",
        "hq1",
        "1/1 2/1 1/2 1/3",
    ]
    assert {unit.platoon for unit in patrol.units if unit.load.keys() & assets.keys()} == {1}
    assert holders(suggested("defensive", 5, 4, 2, assets={}), "line") == "co hq1 hq2 hq3"


def test_a_second_of_a_kind_gets_a_number():
    kinds = ["fifty_cal", "fifty_cal", "fifty_cal", "m4", "m5", "jeep", "truck", "heavy_mg"]
    game = opened(us={"platoons": 0, "units": [{"kind": kind} for kind in kinds]}, agencies=[])

    assert (
        " ".join(unit.tag for unit in game.view(None).units)
        == "50cal 50cal2 50cal3 hmg1 tank1 tank2 jeep1 truck1"
    )


def test_where_a_control_may_be_moved():  # F-MAP-5
    attack = opened(map={"columns": 5, "rows": 4}, victory={"objective_row": 3})
    assert changes(attack, "controls", "primary") == "3.1 3.2 3.5"
    assert changes(attack, "controls", "attack") == "2.2 2.4 2.5"
    assert changes(attack, "controls", "line2") == "0 1 3"
    assert len(changes(attack, "controls", "ccp").split()) == 19

    patrol = opened("patrol", map={"columns": 2, "rows": 6, "line_row": 2}, us={"platoons": 1})
    assert changes(patrol, "controls", "route1") == "4.1 4.2 6.1 6.2"
    assert changes(patrol, "controls", "outpost") == "3.1 3.2"
    assert changes(patrol, "controls", "ccp") == "1.2 2.1 2.2"

    defence = opened("defensive", map={"columns": 2, "rows": 2, "line_row": 1}, us={"platoons": 1})
    assert changes(defence, "controls", "fpf", "artillery") == "1.1 1.2 2.2"
    assert changes(opened(map={"staging": False}), "controls", "line1") == "2"


def test_what_may_be_changed_for_a_unit():  # F-MIS-1 F-UNIT-2 F-MIS-4
    patrol = opened("patrol")

    assert (changes(patrol, "mg2", "attach"), changes(patrol, "50cal", "attach")) == ("co 1 3", "1 2 3")
    assert [changes(patrol, tag, "patrol") for tag in ("xo", "50cal", "co", "mg2")] == ["yes", "yes", "", ""]
    assert [changes(patrol, tag, "cover") for tag in ("co", "hq2", "2/2")] == ["a b", "open b", "open a"]
    assert [changes(patrol, tag, "all_at") for tag in ("hq1", "1/1", "co")] == ["1.1 1.5", "", ""]
    assert changes(patrol, "company", "patrol") == "2 3" and not changes(opened(), "company", "patrol")
    assert [edit(patrol, "fo1", f"attach {to}").unit("fo1").on_patrol for to in ("1", "2", "co")] == [
        True,
        False,
        False,
    ]
    assert edit(patrol, "xo", "patrol yes") and changes(patrol, "xo", "patrol") == "no"
    assert changes(opened("defensive"), "50cal", "fpl") == "w nw ne e"


def test_nothing_is_attached_to_another_platoon_in_the_outpost():  # F-MAP-5
    game = opened("defensive")
    edit(game, "controls", "outpost 3.1"), edit(game, "50cal", "at 3.1")
    assert changes(game, "50cal", "attach") == "1 2 3"

    edit(game, "1/2", "at 3.1")

    assert (changes(game, "50cal", "attach"), changes(game, "mg1", "attach")) == ("2", "co 2 3")
    assert "3.1" in changes(game, "mg2", "at") and "3.1" not in changes(game, "mg1", "at")


def test_a_vehicle_sets_up_only_where_it_could_drive():  # F-TN-4
    fixed = [
        {"at": f"1.{column}", "terrain": kind} for column, kind in enumerate(("farm", "woods", "fields"), 1)
    ]
    plan = {"columns": 3, "line_row": 1, "fixed": fixed}
    game = opened("defensive", map=plan, us={"platoons": 1, "units": [{"kind": "m4", "platoon": 4}]})

    assert (game.view(None).unit("tank1").at, game.view(None).unit("tank1").cover) == (at("1.1"), "")
    assert (changes(game, "tank1", "at"), changes(game, "tank1", "cover")) == ("1.3", "")


def test_the_company_menu_of_each_type():  # F-COM-4 F-UNIT-2
    offered = {
        type: set(changes(opened(type), "company").split()) for type in ("offensive", "defensive", "patrol")
    }

    assert offered == {
        "offensive": {"phones", "mortar_teams"},
        "defensive": {"radios", "mortar_teams", "lay"},
        "patrol": {"mortar_teams", "patrol"},
    }
    for units in ([{"kind": "mortar_section", "steps": 2}], [{"kind": "mortar_team"}] * 2):
        assert changes(opened(us={"units": units}), "company") == "phones"


def test_signals_get_the_meanings_that_the_mission_has():  # F-COM-6
    assert (
        " ".join(opened().view(None).signals.values())
        == "cease here cross1 cross2 primary secondary sneak1 sneak2"
    )
    assert changes(opened("patrol"), "signals", "red_star") == "here primary route1 route2 route3 route4"
    assert (
        changes(opened(controls=["primary"], phase_lines=1), "signals", "red_star") == "here cross1 primary"
    )


def test_an_asset_may_be_given_to_a_unit_with_just_room_for_it():  # F-UNIT-9
    units = [{"kind": "xo", "assets": ["smoke"] * 4}, {"kind": "co_hq", "assets": ["smoke"] * 4}]
    game = opened(
        us={"platoons": 0, "assets": {}, "units": [*units, {"kind": "bazooka", "assets": ["red_star"]}]},
        agencies=[],
    )

    assert changes(game, "baz1", "give", "red_star") == "xo" and list(game.view(None).signals) == ["red_star"]


def test_a_change_to_radios_takes_up_only_the_phone_lines():  # F-COM-4
    units = [{"kind": "co_hq"}, {"kind": "bazooka"}]
    game = opened(us={"platoons": 0, "units": units, "phones": True, "assets": {"smoke": 11}}, agencies=[])

    def ground(view):
        return {each.item: each.number for card in view.cards for each in card.ground}

    assert (ground(game.view(None)), ground(edit(game, "company", "radios"))) == (
        {"smoke": 1, "line": 4},
        {"smoke": 1},
    )


def test_a_defence_keeps_a_squad_with_each_hq_however_wide_the_front():  # F-MIS-3
    assert areas(suggested("defensive", 8, 4, 2, platoons=1), "hq1 1/1 2/1 3/1") == "2.4a 2.4a 2.2a 2.1a"


def test_changes_are_labelled_and_filed_under_their_first_words():
    game = opened("patrol")
    edit(game, "company", "patrol 2")
    assert changes(game, "company", "patrol") == "1 3"

    def offered(game, subject):
        game.act("co", Action("setup", (subject,)))
        return {
            " ".join(o.action.args[1:]): (o.path, str(o.preview.label)) for o in game.decisions[0].options
        }

    menu = offered(game, "mg1")
    assert [menu[f"attach {to}"] for to in ("co", 2)] == [
        (("attach",), "Keep with the company"),
        (("attach",), "Attach to platoon 2"),
    ]
    assert offered(opened(), "controls")["line2 0"] == (("line2",), "Phase line 2 ahead of row 0")
    assert offered(opened(), "co")["give smoke xo"][0] == ("give", "smoke")


def test_the_attack_position_lies_behind_the_primary_objective_wherever_that_is():  # F-MAP-5
    controls = opened(map={"rows": 5}, victory={"objective_row": 2}).view(None).controls

    assert (controls["primary"], controls["attack"]) == (at("2.2"), at("1.2"))
