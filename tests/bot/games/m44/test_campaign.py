"""Memoir '44 campaigns at the table."""

import json

import msgspec
import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.games.m44.campaign.tree import tree_picture
from bot.games.m44.presenter import PRESENTER
from bot.narration.language import Say
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from renderers.m44.campaign_tree import TreeSheet
from renderers.m44.sheets import map_sheet
from tests.bot.chat_table import Chat, commands_of, tells
from tests.core.m44.campaign.campaigning import RULES, fight, in_a_row, offered, opening, read
from tests.core.m44.files.samples import hexagon, m44

FIELD = """
name = "Field"
medals = 2
units = [{{ at = "C2", side = "allies" }}, {{ at = "C5", side = "axis" }}, {{ at = "K8", side = "axis" }}]
practice = {{ dice = "{dice}", hands = {{ allies = ["Probe Left", "Armor Assault"] }} }}
"""
TWICE = """
name = "Twice"
allies = {{ tokens = 2 }}
battles = [
  {{ scenario = "{name}", id = "one", next = {{ to = "two" }} }},
  {{ scenario = "{name}", id = "two" }},
]
"""
PASS = m44(hexagon("B6", terrain="hills"), text={"en": {"name": "Pass", "rules": "All hills are steep."}})


def opened(dice="armor armor infantry infantry", opponent="south"):
    chat = Chat()
    chat.do("north", "/scenarios", file=FIELD.format(dice=dice))
    chat.do("north", f"/campaign opponent={opponent}", file=TWICE.format(name="Field"))
    chat.wait()
    return chat


def resign(chat, name):
    chat.do(name, "/resign")
    chat.wait()


def rules(chat):
    return chat.table().game.state.scenario.rules


def terrain(chat):
    return [tile.terrain for tile in chat.table().game.state.scenario.map.tiles]


def test_a_reserve_is_bought_staged_and_brought_in_by_buttons():  # C-STG-3, C-STG-4
    chat = opened()
    chat.do("north", "/turn")
    for command in ("/choose armor", "/choose stage", "/pass"):
        assert chat.press("north", command).ok
    assert chat.game["reserves"]["allies"] == {"tokens": 1, "staged": ["armor"], "air_power": False}
    assert all(
        tells(chat.do("south", command).messages[0].text, "Allies", "armor")
        for command in ("/status", "/map text")
    )

    for command in ("/play probe-left", "/choose armor", "/choose D1", "/move D1 D3"):
        assert chat.press("north", command).ok
    assert chat.game["reserves"]["allies"]["staged"] == []
    assert {"at": "D3", "side": "allies", "type": "armor", "figures": 3} in chat.game["units"]


def test_a_unit_is_typed_in_any_language_and_is_not_taken_for_a_card():
    chat = opened()
    for typed in ("/choose Armor", "/choose staging area", "/choose corazzati", "/choose a1"):
        chat.do("north", typed)
    assert chat.game["reserves"]["allies"] == {"tokens": 0, "staged": ["armor"], "air_power": False}


def test_a_choice_is_undone_freely_until_the_other_side_is_asked():  # C-SEQ-3
    chat = opened("armor armor flag infantry")
    chat.do("south", "/choose sandbags")
    assert "/undo" in commands_of(chat.panel("south"))
    chat.do("south", "/choose C5")
    assert chat.game["waiting_for"] == ["north"] and not chat.table().record.undoable


def test_the_air_power_token_is_a_button_beside_the_cards():  # C-BON-3, C-BON-4
    chat = opened("star star infantry infantry")
    chat.do("north", "/choose air-power")
    assert chat.game["reserves"]["allies"]["air_power"]
    assert chat.press("north", "/choose token").ok
    assert {"/choose C5", "/choose K8"} <= set(commands_of(chat.panel("north")))


def test_each_player_keeps_his_side_and_the_score_adds_up():  # C-GEN-1, C-SCO-7
    chat = opened()
    resign(chat, "south")
    assert chat.game["players"] == {"allies": "north", "axis": "south"} and chat.game["series"]["stage"] == 2
    assert chat.do("east", "/campaign").data["points"] == {"allies": 2, "axis": 0}
    resign(chat, "south")
    assert (chat.game["series"]["over"], chat.game["series"]["winner"]) == (True, "allies")


def test_the_computer_makes_its_choices_between_battles():
    chat = Chat()
    chat.do("north", "/campaign lifeline axis vs computer")
    resign(chat, "north")
    for _ in range(20):
        if not chat.table().game.state.preparing:
            break
        chat.do("north", chat.do("north", "/options").data["options"][-1])
        chat.wait()
    assert chat.table().game.state.scenario.name == "Convoy" and chat.table().game.turn == 2


def test_a_scenario_keeps_its_saved_switches_in_every_battle():
    chat = Chat()
    chat.do("north", "/new m44", file=PASS)
    chat.do("north", "/special all on")
    chat.do("north", "/campaign opponent=south replace=yes", file=TWICE.format(name="Pass"))
    assert terrain(chat) == ["steep-hill"]
    resign(chat, "south")
    assert chat.game["series"]["stage"] == 2 and terrain(chat) == ["steep-hill"]
    assert chat.table().game.state.scenario.not_enforced == ()


def test_a_later_battle_is_changed_only_with_the_opponents_consent():
    chat = opened()
    resign(chat, "south")
    chat.do("north", "/special desert on")
    assert not rules(chat).desert and chat.table().record.proposal
    chat.press("south", chat.public[-1].buttons[0])
    assert rules(chat).desert


def test_against_the_computer_a_later_battle_takes_only_what_its_text_asks_for():
    chat = Chat()
    chat.do("north", "/scenarios", file=PASS)
    chat.do("north", "/campaign opponent=easy", file=TWICE.format(name="Pass"))
    resign(chat, "north")
    chat.refused("north", "/special desert on", because="campaign-under-way")
    chat.do("north", "/special all on")
    assert terrain(chat) == ["steep-hill"] and not rules(chat).desert


def test_staged_units_and_the_token_are_on_everybodys_map():  # C-STG-3, C-BON-4
    plain = opening()
    tables = (
        plain,
        opening(ours={"to_stage": (Recruit(UnitType.ARMOR),) * 4}),
        offered("SS").do("/choose air-power"),
    )
    assert len({map_sheet(table.view()).draw().tobytes() for table in tables}) == 3


def test_the_tree_marks_the_road_taken_and_what_can_no_longer_come():
    campaign = RULES.builtin()["lifeline"]
    picture = tree_picture(campaign, fight(campaign, (2, 4), (6, 5)), Say())
    sheet = msgspec.json.decode(picture.sheet, type=TreeSheet)
    assert [[way.taken for way in node.ways] for node in sheet.nodes] == [
        [False, True],
        [False, True, False],
        [False],
        [False],
    ]
    assert [(node.fought, node.current, node.missed) for node in sheet.nodes[1:]] == [
        (True, False, False), (False, True, False), (False, False, True),
    ]  # fmt: skip
    assert (sheet.tallies.allies.points, sheet.tallies.axis.points) == (2 + 6, 4 + 5)
    assert sheet.draw().width == 840


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_longest_overview_fits_its_message(language):
    effects = {"note": "word " * 190, "add": [{"side": "axis"}] * 12}
    campaign = read(in_a_row(*"abcdefghijklmnop", briefing="word " * 190, effects=effects))
    scene = PRESENTER.campaigns.overview(campaign, RULES.begin(campaign), Say(language))
    assert len(scene.text) <= 750 and len(scene.picture.alt) <= 1000


def test_a_campaign_is_checked_and_played_from_the_command_line(tmp_path):
    (tmp_path / "field.toml").write_text(
        FIELD.format(dice="").partition("practice")[0].replace("medals = 2", "medals = 1")
    )
    (path := tmp_path / "twice.toml").write_text(
        TWICE.format(name="field") + 'effects = { note = "Mind the gap." }'
    )
    verdict = json.loads(CliRunner().invoke(app, ["scenario", "check", "--json", str(path)]).stdout)
    assert (verdict["ok"], verdict["not_enforced"]) == (True, ["Mind the gap."])

    played = CliRunner().invoke(
        app, ["selfplay", "m44", "--campaign", str(path), "--games", "3", "--agents", "greedy"]
    )
    assert json.loads(played.stdout.splitlines()[-1])["finished"] == 3
