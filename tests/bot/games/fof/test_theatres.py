"""A theatre in a chat, and on the command line."""

import json
from typing import get_args

import pytest
from typer.testing import CliRunner

from bot.cli.scenario import app
from bot.games.fof.topics import theatre_topics
from bot.narration.language import Say
from core.engine.phrase import written
from core.fof.charts.terrain import TerrainPicture
from core.fof.charts.units import UnitPicture
from core.fof.files.theatres import builtin_theatres, read_theatre
from tests.bot.chat_table import Chat, buttons_of, check_limits, tells

THEATRE = """
name = "Far North"
type = "theatre"
deck.tundra = 5
terrain.tundra = { picture = "snow", high = 4 }
units.pak = { like = "bazooka", tag = "pak", title = { en = "Snow gun", it = "Cannone da neve" } }
units.squad.steps = 4
units.long = { like = "sniper", title = "아주 길고 긴 이름을 가진 북쪽 나라의 저격수" }
"""
MISSION = """
name = "lake"
type = "offensive"
theatre = "far-north"
us = { platoons = 1, units = [{ kind = "co_hq" }, { kind = "pak", platoon = 1 }] }
"""


def on_the_lake():
    chat = Chat()
    chat.do("ann", "/scenarios", file=THEATRE)
    chat.do("ann", "/new", file=MISSION)
    return chat


def test_a_mission_needs_its_theatre_to_be_uploaded_first():
    assert tells(Chat().refused("ann", "/new", file=MISSION), "far-north", "cinder-coast")


@pytest.mark.parametrize("command", ["/new", "/scenarios", "/campaign"])
def test_a_theatre_is_kept_by_any_command_that_takes_files(command):
    chat = Chat()

    assert 'theatre = "far-north"' in chat.do("ann", command, file=THEATRE).messages[0].text
    assert chat.do("ann", "/new", file=MISSION)


def test_a_mission_and_its_game_keep_their_own_copy():
    chat = on_the_lake()
    assert "Far North" in chat.do("ann", "/scenarios fof").messages[0].text

    chat.do("ann", "/scenarios delete far-north")
    chat.restart()
    chat.do("ann", "/start_game")

    state = chat.table().game.state
    assert (state.tagged("pak1").type.word, state.tagged("1/1").steps) == ("pak", 4)
    assert {card.terrain.high for card in state.cards if not card.at.staging} == {4}
    assert "lake" in [each["id"] for each in chat.do("ann", "/scenarios fof").data["scenarios"]]


def test_the_rules_have_the_theatres_types_only_where_it_is_played():
    chat = on_the_lake()
    shelf = chat.press("ann", buttons_of(chat.do("ann", "/rules").messages[0])[0]).messages[0]

    titles = [chat.press("ann", button).messages[0].title for button in shelf.buttons]

    assert titles[0] == "Snow gun" and titles[-1] == "Tundra" and len(set(titles)) == 4
    assert tells(chat.do("ann", "/rules rifle squad").messages[0].text, "4")
    assert chat.do("ann", "/rules cannone da neve").messages[0].title == "Snow gun"
    assert Chat().refused("ann", "/rules tundra")
    check_limits(shelf)


def test_a_title_is_in_the_readers_language_and_stays_text():
    title = written({"it": "Cannone {x}", "de": "Kanone"})

    assert [Say(language)(title) for language in ("it", "en")] == ["Cannone {x}"] * 2
    assert Say("it")(written({"en": "Gun", "it": "Cannone"})) == "Cannone"


def test_the_example_has_italian_names():
    topics = theatre_topics(builtin_theatres()["cinder-coast"].types)

    assert len(topics) == 12 and all(Say("it")(topic.name) != str(topic.name) for topic in topics)


def test_every_picture_that_a_file_can_name_is_drawn():
    units = {f"u{n}": {"like": "squad", "picture": name} for n, name in enumerate(get_args(UnitPicture))}
    terrain = {f"t{n}": {"picture": name} for n, name in enumerate(get_args(TerrainPicture))}
    topics = theatre_topics(read_theatre(json.dumps({"units": units, "terrain": terrain}).encode()).types)

    pictures = [topic.explain(Say()).picture for topic in topics]

    assert len(pictures) == len(units) + len(terrain)
    assert all(picture.encoded() for picture in pictures[-5:])


@pytest.mark.parametrize(("theatre", "sound"), [(THEATRE, True), (THEATRE + "cover.x.value = 9", False)])
def test_the_command_line_checks_a_theatre_and_finds_it_beside_the_mission(tmp_path, theatre, sound):
    files = {"far-north.toml": theatre, "lake.toml": MISSION}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    result = CliRunner().invoke(app, ["check", "--json", *(str(tmp_path / name) for name in files)])

    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert [verdict["ok"] for verdict in verdicts] == [sound, sound]
    assert all(sound or "cover.x.value" in verdict["problems"][0] for verdict in verdicts)


@pytest.mark.wording
def test_the_registered_target_is_moved_by_buttons():  # F-MIS-9
    chat = Chat()
    chat.do("ann", "/new fof cinder-cove")
    chat.do("ann", "/setup controls")

    chat.press("ann", chat.button("ann", "Registered target"))
    chat.press("ann", next(button for button in chat.panel("ann").buttons if button.command.endswith("1.3")))

    assert str(chat.table().game.state.support[0].target_marker) == "1.3"
