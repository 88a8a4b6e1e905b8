"""Campaign files, and our own campaigns."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

from core.engine.files import BadFile
from core.m44.campaign.definition import Campaign
from core.m44.campaign.progress import in_hand
from core.m44.ruleset import MEMOIR
from core.m44.sides import BySide
from tests.contract import reloaded
from tests.core.m44.campaign.campaigning import RULES, fight, in_a_row, read

DOCS = Path(__file__).parents[4] / "docs"


def problems(text):
    with pytest.raises(BadFile) as bad:
        read(text)
    return " ".join(map(str, bad.value.problems))


def one(**keys):
    return {"battles": [{"scenario": "a", **keys}]}


def test_what_is_left_out_has_its_default():  # C-FILE-2
    campaign = read('[[battle]]\nscenario = "a"\nnext = { to = "B" }\n[[battle]]\nScenario = "b"')
    assert (campaign.tokens, campaign.tracks, campaign.name) == (
        BySide(0, 0),
        BySide((0,), (0,)),
        {"en": "file"},
    )
    assert in_hand(campaign, fight(campaign, (5, 6))) == in_hand(campaign, fight(campaign, (6, 5))) == 1


def test_play_starts_with_the_first_battle_and_the_campaign_holds_its_scenarios():  # C-FILE-1, C-GEN-6
    campaign = reloaded(read(in_a_row("long-road", "crossroads")), Campaign)
    assert RULES.scenario(campaign, RULES.begin(campaign)).scenario.name == "Long Road"
    assert campaign.battles[1].loaded == MEMOIR.builtin()["crossroads"]


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        (in_a_row("a", "nowhere", "lost"), ["battles[2].scenario", "nowhere", "lost", "C-FILE-2"]),
        (one(next={"to": "z"}), ["battles[1].next[1].to", '"z"', "C-FILE-2"]),
        ({"battles": [{"scenario": "a"}, {"scenario": "b"}]}, ["battles[2]", '"b"', "C-FILE-2"]),
        (
            {"battles": [{"scenario": x, "next": {"to": y}} for x, y in ("ab", "bc", "cb")]},
            ["b → c", "C-FILE-2"],
        ),
        (in_a_row("a", "b", "A"), ["battles[3]", '"A"', "C-FILE-2"]),
        (in_a_row("a", axis={"track": []}), ["axis.track", "C-FILE-2"]),
        (one(effects={"remove": "E5"}), ["battles[1]", "E5", "C-FILE-2"]),
        (one(effects={"remove": "Z40"}), ["battles[1].effects.remove", "Z40"]),
        (one(effects={"remove": "C8 G8 M9"}), ["battles[1]", "M-MED-3"]),
        (one(effects={"add": {"side": "axis", "type": "truck"}}), ["add[1]", "T-ACT-5"]),  # C-SPE-2
        (one(effects={"rules": {"comissar": "allies"}}), ["battles[1].effects.rules", "comissar"]),
        (one(next={"effects": {"first": "axis"}}), ["battles[1].next[1]", "C-SPE-8"]),
        (one(next=[{}, {"winner": "axis"}]), ["battles[1].next[2]", "C-GEN-3"]),
        (in_a_row("a", levels={"major": 9}), ["levels", "C-SCO-6"]),
        (in_a_row("a", "green-maze"), ["green-maze", "C-GEN-6"]),
        ({"name": "Grand", "campaigns": [{"campaign": "a"}]}, ["campaigns", "C-GRA-1"]),
        (in_a_row(*"abcdefghijklmnopq"), ["battles", "16"]),
        (one(what_if=True), ["battles[1].what_if"]),
    ],
)
def test_a_fault_is_refused_by_name(keys, named):
    assert RULES.recognises(keys)
    said = problems(keys)
    assert [word for word in named if word not in said] == []


def test_the_manuals_example_loads():
    (example,) = re.findall(
        r"```toml\n(.*?)```", (DOCS / "campaigns-memoir44.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert len(read(example).battles) == 3


def test_ours_are_all_offered_and_told_in_english_and_italian():
    stems = {file.name[:-5] for file in files("core.m44.campaigns").iterdir() if file.name.endswith(".toml")}
    assert stems == set(RULES.builtin())
    for campaign in RULES.builtin().values():
        stories = [branch.story for battle in campaign.battles for branch in battle.branches]
        assert all(set(words) == {"en", "it"} for words in (campaign.name, campaign.briefing, *stories))
        for battle in campaign.battles:
            texts = battle.loaded.scenario.texts
            assert [text.language for text in texts] == ["en", "it"] and not battle.loaded.not_enforced
            assert all(text.name and text.subtitle and text.briefing and text.victory for text in texts)


def test_every_rule_of_the_rules_page_is_cited_by_a_test():
    an_id = re.compile(r"\bC-[A-Z]+-\d+\b")
    tests = (DOCS.parent / "tests").glob("**/*.py")
    cited = {
        rule
        for file in tests
        if "campaign" in str(file.relative_to(DOCS.parent))
        for rule in an_id.findall(file.read_text(encoding="utf-8"))
    }
    documented = set(an_id.findall((DOCS / "rules/memoir44-campaigns.md").read_text(encoding="utf-8")))
    assert len(documented) > 60 and documented <= cited
