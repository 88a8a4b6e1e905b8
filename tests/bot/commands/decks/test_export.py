import json
import random
from functools import reduce
from operator import getitem

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from core.cards.verify import verify
from core.engine.files import BadFile
from tests.bot.chat_table import Chat, tells
from tests.core.cards.forgery import as_file, changed, leaves, resealed, second_checker

SCENARIO = """
name = "Face to face"
medals = 3
cards = { allies = 4, axis = 4 }
units = [
  { at = "B4", side = "allies", type = "infantry" },
  { at = "G4", side = "allies", type = "infantry" },
  { at = "K4", side = "allies", type = "armor" },
  { at = "B5", side = "axis", type = "infantry" },
  { at = "G5", side = "axis", type = "infantry" },
  { at = "K5", side = "axis", type = "armor" },
]
"""
MISSION = """
name = "Small ridge"
type = "offensive"
turns = 8
"""


def open_game(chat, ruleset):
    if ruleset == "m44":
        chat.do("north", "/new m44 side=allies", file=SCENARIO)
        chat.do("south", "/join")
    else:
        chat.do("north", "/new fof", file=MISSION)
        chat.do("north", "/start_game")


def play(chat, choose, actions):
    for _ in range(actions):
        if (game := chat.game)["over"]:
            return
        name = game["waiting_for"][0]
        options = chat.do(name, "/options").data["options"]
        chat.do(name, choose.choice([each for each in options if each.startswith("/battle")] or options))


def undo_a_draw(chat, choose):
    before = chat.table().stored.counter
    while chat.table().stored.counter == before:
        play(chat, choose, 1)
    chat.do("north", "/undo roll")
    if proposal := chat.table().record.proposal:
        chat.do(proposal.pending[0].removeprefix("terminal:"), "/agree")


def finished_game(ruleset, actions=20, seed=1):
    chat, choose = Chat(seed=seed), random.Random(seed)
    open_game(chat, ruleset)
    undo_a_draw(chat, choose)
    chat.refused("north", "/export", because="not-over")
    play(chat, choose, actions)
    if not chat.game["over"]:
        chat.do("north", "/resign")
    chat.do("onlooker", "/export")
    return chat


@pytest.fixture(scope="module", params=["m44", "fof"])
def chat(request):
    return finished_game(request.param)


def test_a_real_game_with_an_undone_roll_is_accepted(chat):
    data = chat.public[-1].file.data

    record = verify(data)
    second_checker(json.loads(data))

    purposes = {draw.purpose for entry in record.entries for draw in entry.draws}
    assert purposes >= ({"battle die", "command card"} if record.ruleset == "m44" else {"terrain"})
    assert any(entry.undone and entry.draws for entry in record.entries)
    # The briefing has the hash's beginning. test_lobby.py holds that /status has all of it.
    assert any(record.hash[:16] in message.text for message in chat.public[:2])
    assert record.seal in chat.public[-1].text and b"north" not in data


def test_one_die_or_card_changed_is_rejected(chat):
    document = json.loads(chat.public[-1].file.data)
    results = [path for path in leaves(document) if path[-1] == "result"]

    assert len(results) > 10
    for path in (results[0], *random.Random(1).sample(results, 8), results[-1]):

        def another(draw):
            return {**draw, "result": next(each for each in draw["pool"] if each != draw["result"])}

        with pytest.raises(BadFile) as refused:
            verify(as_file(resealed(changed(document, path[:-1], another))))
        draw = reduce(getitem, path[:-1], document)
        assert tells(str(refused.value), another(draw)["result"], draw["result"])


@pytest.mark.wording
def test_the_program(chat, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, ["verify", str(file), *arguments])

    file, data = tmp_path / "record.json", chat.public[-1].file.data
    assert run().exit_code == 1 and "cannot be read" in run().output

    file.write_bytes(data)
    assert run().exit_code == 0 and "does not prove" in run().output
    assert run("--hash", chat.last.data["hash"], "--seal", chat.last.data["seal"]).exit_code == 0
    assert run("--hash", chat.last.data["hash"][:16]).exit_code == 0
    assert run("--hash", "0" * 64).exit_code == run("--seal", "0" * 64).exit_code == 1

    file.write_bytes(data.replace(b'"result": "', b'"result": "x', 1))
    assert run().exit_code == 1 and "Draw 0" in run().output


def test_with_no_game_there_is_nothing_to_export():
    assert "/deck reset" in Chat().refused("north", "/export", because="no-game")
