"""Campaign files, and the campaigns that come with Fieldpost."""

import json
import re
from pathlib import Path

import pytest

from core.engine.files import BadFile
from core.fof.campaign.definition import Settings, Terms
from core.fof.campaign.files import builtin_campaigns, read_campaign
from core.fof.files import builtin_missions
from tests.core.fof.campaign.campaigning import ATTACK, COMPANY, PATROL, RULES, Run, campaign

PAGE = (Path(__file__).parents[4] / "docs/campaigns-fields-of-fire.md").read_text(encoding="utf-8")


def places(*missions, **keys):
    """Where each problem is said to be."""
    with pytest.raises(BadFile) as bad:
        campaign(*missions, **keys)
    return [
        ".".join(re.findall(r"(?:^|(?<=: ))([\w.\[\]]+): ", str(problem))) for problem in bad.value.problems
    ]


@pytest.mark.parametrize(
    ("mission", "place"),
    [
        (ATTACK | {"turns": 99}, "turns"),
        (ATTACK | {"atempts": 2}, "atempts"),
        (ATTACK | {"attempts": 0}, "attempts"),
        (PATROL | {"attempts": 2}, "attempts"),
        (ATTACK | {"us": {"Platoons": 1}}, "us.Platoons"),
        (ATTACK | {"us": {"attached": [{"kind": "t34"}]}}, "us.attached[1].kind"),
        ({"type": "offensive", "same_map": True}, "same_map"),
        (ATTACK | {"if_mines": [{"kind": "bazooka"}]}, "if_mines"),
        ({"scenario": "nowhere"}, "scenario"),
        ({"scenario": "nowhere", "turns": 3}, "turns"),
        ({}, "type"),
    ],
)
def test_a_broken_mission_is_refused_with_its_place(mission, place):
    assert places(ATTACK, mission) == [f"missions[2].{place}"]


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"missions": []}, "missions"),
        ({"missions": [ATTACK] * 21}, "missions"),
        ({"missions": [ATTACK | {"same_map": True}]}, "missions[1].same_map"),
        ({"name": " "}, "name"),
        ({"names": []}, "names"),
        ({"names": ["x" * 21]}, "names[1]"),
        ({"skills": [["sure_spot", "flying"]]}, "skills[1][2]"),
        ({"skills": [["sure_spot"] * 3]}, "skills"),
        ({"replacements": {"green": -1}}, "replacements.green"),
        ({"us": {"platoons": 7}}, "us.platoons"),
        ({"us": {"units": [{"kind": "m4"}]}}, "us.units[1]"),
        ({"awards": {"primary": 500}}, "awards"),
    ],
)
def test_a_broken_campaign_is_refused_with_its_place(keys, place):
    assert places(**keys) == [place]


def test_missions_take_what_the_campaign_says_for_all_unless_they_differ():  # F-CAM-8
    own = campaign(
        ATTACK,
        ATTACK | {"Awards": {"Primary": 1}, "Enemy": {"tactic": "hasty"}, "Attempts": "3"},
        awards={"primary": 7, "secondary": 6},
        enemy={"takes_prisoners": False},
        skills=[["extra_card"]],
        names=["Uno", "Due"],
    )

    assert [stage.mission.awards for stage in own.stages] == [
        {"primary": 7, "secondary": 6},
        {"primary": 1, "secondary": 6},
    ]
    assert not any(stage.mission.enemy.takes_prisoners for stage in own.stages)
    assert [stage.games for stage in own.stages] == [2, 3]
    run = Run(of=own).go().end(points=9).do("clear")
    assert {words for words in run.offered() if words.startswith("hq1 buy")} == {"hq1 buy extra_card"}
    assert [member.name for member in run.company.members[:3]] == ["Uno", "Due", "Uno 2"]


def test_a_named_scenario_is_copied_in_and_fought_by_the_campaigns_company():
    document = {"name": "x", "us": COMPANY, "missions": [{"scenario": "steel-and-thunder"}]}

    own = read_campaign(json.dumps(document).encode(), lambda kind, name: builtin_missions()[name])

    run = Run(of=own).go()
    assert not run.unit("tank1").origin and run.unit("mg1").origin
    assert len(run.company.members) == 10


def test_a_mission_is_not_taken_for_a_campaign():
    assert RULES.recognises({"Name": "x", "Missions": []})
    assert not RULES.recognises({"name": "x", "type": "offensive", "mission": "typo"})


def test_our_long_campaign_has_every_kind_of_fight():  # F-CAM-9
    short, long = builtin_campaigns().values()
    missions = [stage.mission for stage in long.stages]

    assert len(short.stages) == 3 and len(missions) >= 7
    assert {mission.type for mission in missions} == {"offensive", "defensive", "patrol"}
    assert any(entry.type.vehicle for mission in missions for entry in mission.roster())
    assert any(mission.visibility.night for mission in missions)
    assert [stage.games for stage in long.stages if stage.mission.type == "patrol"] == [3]


@pytest.mark.parametrize("name", builtin_campaigns())
def test_every_text_is_in_english_and_italian_and_fits_a_phone(name):
    own = builtin_campaigns()[name]
    texts = [own.title, own.briefing, own.won, own.lost]
    for stage in own.stages:
        texts += [stage.mission.title, stage.mission.briefing, stage.terms.won, stage.terms.lost]
        texts += [tip.text for tip in stage.mission.tips]

    assert all(list(text) == ["en", "it"] and max(map(len, text.values())) <= 300 for text in texts)
    assert f"`{name}`" in PAGE


def test_the_manual_names_every_key_and_its_example_can_be_played():
    named = {word for span in re.findall(r"`([\w.]+)`", PAGE) for word in span.split(".")}
    (example,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)

    assert {*Settings.__struct_fields__, *Terms.__struct_fields__} <= named
    run = Run(of=read_campaign(example.encode(), lambda kind, name: builtin_missions()[name]))
    while not run.result:
        run.go().do("/start_game").end()
    assert run.result == "us"
