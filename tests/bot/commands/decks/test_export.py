import json
import random

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from core.cards.verify import verify
from core.engine.files import BadFile
from tests.bot.chat_table import Chat
from tests.core.cards.forgery import as_file, changed, leaves, resealed, second_checker

OPENINGS = {
    "m44": [("north", "/new m44 First Lesson side=allies"), ("south", "/join")],
    "fof": [("north", "/new fof"), ("north", "/start_game")],
}


def play(chat, choose, actions):
    for _ in range(actions):
        if chat.game["over"]:
            return
        name = chat.game["waiting_for"][0]
        options = chat.do(name, "/options").data["options"]
        chat.do(name, choose.choice([each for each in options if each.startswith("/battle")] or options))


def undo_past_a_roll(chat):
    name = chat.game["waiting_for"][0]
    chat.do(name, "/undo turn")
    if proposal := chat.table().record.proposal:
        chat.do(chat.table().record.holders[proposal.pending[0]].name, "/agree")


def finished_game(ruleset, actions=30, seed=1):
    chat, choose = Chat(seed=seed), random.Random(seed)
    for name, line in OPENINGS[ruleset]:
        chat.do(name, line)
    play(chat, choose, 30)
    undo_past_a_roll(chat)
    assert "waits until the game is over" in chat.refused("north", "/export")
    play(chat, choose, actions)
    if not chat.game["over"]:
        chat.do("north", "/resign yes")
    chat.do("onlooker", "/export")
    return chat


@pytest.fixture(scope="module", params=["m44"])
def chat(request):
    return finished_game(request.param)


def test_a_real_game_with_an_undone_roll_is_accepted(chat):
    data = chat.public[-1].file.data

    record = verify(data)
    second_checker(json.loads(data))

    assert any(entry.undone and entry.draws for entry in record.entries)
    assert any(record.hash in message.text for message in chat.public[:2])
    assert record.seal in chat.public[-1].text and b"north" not in data


def test_one_die_or_card_changed_is_rejected(chat):
    document = json.loads(chat.public[-1].file.data)
    results = [path for path in leaves(document) if path[-1] == "result"]

    for path in random.Random(1).sample(results, 12):

        def another(draw):
            return {**draw, "result": next(each for each in draw["pool"] if each != draw["result"])}

        with pytest.raises(BadFile, match="the key gives"):
            verify(as_file(resealed(changed(document, path[:-1], another))))


def test_the_program(chat, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, ["verify", str(file), *arguments])

    file, data = tmp_path / "record.json", chat.public[-1].file.data
    assert run().exit_code == 1 and "cannot be read" in run().output

    file.write_bytes(data)
    assert run().exit_code == 0 and "does not prove" in run().output
    assert run("--hash", chat.last.data["hash"], "--seal", chat.last.data["seal"]).exit_code == 0
    assert run("--hash", "0" * 64).exit_code == run("--seal", "0" * 64).exit_code == 1

    file.write_bytes(data.replace(b'"result": "', b'"result": "x', 1))
    assert run().exit_code == 1 and "Draw 0" in run().output


def test_with_no_game_there_is_nothing_to_export():
    assert "/deck reset" in Chat().refused("north", "/export")
