import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.main import app
from core.m44.files import read_scenario
from tests.bot.games.m44.games import EDITOR_FILE, scenario


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.toml").write_text(scenario("G1 allies infantry, G9 axis infantry", medals=1))
    Path("bad.toml").write_text(scenario("Z1 allies infantry, G9 axis infantry", medals=1))
    Path("prose.m44").write_text(EDITOR_FILE)


def fieldpost(*arguments):
    return CliRunner().invoke(app, ["scenario", *arguments], catch_exceptions=False)


def test_check_gives_one_line_a_file_and_succeeds_only_if_all_can_be_played():
    sound = fieldpost("check", "good.toml", "prose.m44")
    assert sound.exit_code == 0 and sound.stdout.splitlines()[0] == "good.toml: ok"

    mixed = fieldpost("check", "bad.toml", "lost.m44", ".", "prose.m44")
    bad, lost, folder, prose = mixed.stdout.splitlines()
    assert mixed.exit_code == 1
    assert "Z1" in bad and "no file" in lost and "folder" in folder and "Not enforced" in prose


def test_check_as_json():
    good, bad, prose = map(
        json.loads, fieldpost("check", "--json", "good.toml", "bad.toml", "prose.m44").stdout.splitlines()
    )
    assert good == {
        "file": "good.toml",
        "ok": True,
        "problems": [],
        "not_enforced": [],
        "left_out": [],
        "suggested": [],
        "stars": [],
    }
    assert not bad["ok"] and "Z1" in bad["problems"][0]
    assert prose["ok"] and "C5" in prose["not_enforced"][0]
    assert prose["not_enforced"][1] == "All the hills are impassable."


def test_check_names_the_stars_and_convert_applies_them():
    verdict = json.loads(fieldpost("check", "--json", "prose.m44").stdout)
    scenario = read_scenario(fieldpost("convert", "--suggested", "prose.m44").stdout_bytes).scenario

    assert (verdict["suggested"], verdict["left_out"]) == (["impassable"], verdict["not_enforced"][:1])
    assert {tile.impassable for tile in scenario.map.tiles if tile.terrain == "hill"} == {True}
    assert "All the hills are impassable." not in scenario.not_enforced


def test_convert_writes_toml_that_plays_the_same():
    printed = fieldpost("convert", "prose.m44")
    assert read_scenario(printed.stdout_bytes).scenario == read_scenario(EDITOR_FILE.encode()).scenario
    assert "C5" in printed.stderr

    fieldpost("convert", "prose.m44", "-o", "edit me.toml")
    assert Path("edit me.toml").read_bytes() == printed.stdout_bytes


def test_convert_never_writes_over_its_source():
    assert fieldpost("convert", "prose.m44", "./prose.m44").exit_code == 1
    assert Path("prose.m44").read_text() == EDITOR_FILE


def test_draw_takes_a_file_or_a_built_in_name():
    assert fieldpost("draw", "prose.m44").stdout.strip() == "prose.jpg"
    fieldpost("draw", "first lesson", "lesson.png")
    assert (Image.open("prose.jpg").format, Image.open("lesson.png").format) == ("JPEG", "PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["draw", "bad.toml"], "Z1"),
        (["draw", "good.toml", "map.bmp"], ".jpg or .png"),
        (["convert", "crossrodes"], "Did you mean"),
        (["convert", "good.toml", "no/such/folder.toml"], "cannot be written"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    result = fieldpost(*arguments)
    assert result.exit_code == 1 and cause in result.stderr
