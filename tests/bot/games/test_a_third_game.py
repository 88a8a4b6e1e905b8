import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
OWN_COMMANDS = """
from bot.commands.command import Command, Heading, WithGame
from core.engine.phrase import phrase


def points(call, table):
    call.data["points"] = table.game.state.points


COMMANDS = (Command("points", phrase("Count"), Heading.OWN_GAME, WithGame(points), game="toy"),)
"""


def test_a_game_is_its_own_folders_and_one_line_of_the_registry(tmp_path):
    shutil.copytree(ROOT / "bot", tmp_path / "bot")
    for folder, file, text in (
        ("games", "presenter.py", (ROOT / "tests/bot/toy_game.py").read_text()),
        ("commands", "__init__.py", OWN_COMMANDS),
    ):
        (tmp_path / "bot" / folder / "toy").mkdir()
        (tmp_path / "bot" / folder / "toy" / file).write_text(text)
    registry = tmp_path / "bot/games/registry.py"
    registry.write_text(registry.read_text().replace('"fof")', '"fof", "toy")'))
    turn = ["/choose ruby", "/end"]
    typed = ["/new toy sprint opponent=computer", "/help all", *turn, "/points", *turn, "/stats", "/rematch"]

    played = subprocess.run(
        [sys.executable, "-m", "bot.cli", "play", "--json", "--db", "toy.db"],
        input="\n".join(typed),
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": os.pathsep.join((str(tmp_path), str(ROOT)))},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )

    answers = dict(zip(typed, map(json.loads, played.stdout.splitlines()), strict=True))
    assert all(answer["ok"] for answer in answers.values())
    assert "/points" in answers["/help all"]["messages"][0]["text"]
    # The sprint's dice are 5, 1 and 5.
    assert answers["/points"]["data"] == {"points": {"red": 5, "blue": 1}}
    assert answers["/stats"]["data"]["computer"] == [
        {"name": "player1", "won": 1, "lost": 0, "drawn": 0, "level": "hard"}
    ]
    assert answers["/rematch"]["game"]["players"] == {"red": "computer", "blue": "player1"}
