import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.chat_table import fresh_database
from tests.bot.games.m44.games import scenario

ROOT = Path(__file__).parents[3]
DUEL = scenario(
    "G4 allies infantry, G5 axis infantry figures=1", allies=("Probe Center",), dice=("grenade",), medals=1
)


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Runs `fieldpost play` on one database, in a folder that holds "the duel.toml"."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.operations.logs.start_logging", lambda settings: None)
    for name in ("DISCORD_TOKEN", "TELEGRAM_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DATABASE_URL", str(fresh_database()))
    Path("the duel.toml").write_text(DUEL)

    def run(lines, *options):
        text = lines if isinstance(lines, bytes) else "\n".join(lines)
        result = CliRunner().invoke(app, ["play", *options], input=text, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return (
            [json.loads(line) for line in result.stdout.splitlines()]
            if "--json" in options
            else result.stdout
        )

    return run


def test_a_game_through_json(play):
    opened, joined, hand, played, early, won = play(
        [
            "@North /new m44 the duel.toml side=allies",
            "@south /join",
            "@north /hand",
            "@north /play probe center G4",
            "@south /end",
            "@north /battle G4 G5",
        ],
        *("--json", "--images", "maps", "--seed", "7"),
    )
    assert set(opened) == {"ok", "messages", "game", "data"}
    lobby = next(message for message in opened["messages"] if message["to"] is None)
    assert {"label": "Join", "command": "/join"} in lobby["choices"] and "fixed by a seed" in lobby["text"]

    begun = {"ruleset": "m44", "turn": 1, "over": False, "winner": None, "waiting_for": ["North"]}
    assert begun.items() <= joined["game"].items()
    assert "Axis: south" in joined["messages"][1]["text"], "an edit of the lobby is shown"
    (picture,) = joined["messages"][-1]["images"]
    assert Path(picture).parent == Path("maps").resolve() and Image.open(picture).format == "JPEG"

    assert hand["data"]["cards"] == ["Probe Center"] and hand["messages"][0]["to"] == "North"
    assert [message["to"] for message in played["messages"]] == ["North"]
    assert {"label": "G4 → infantry G5, 3 dice 🎲", "command": "/battle G4 G5"} in played["messages"][0][
        "choices"
    ]
    assert not early["ok"] and early["game"] == played["game"]
    assert won["game"]["over"] and won["game"]["winner"] == "allies"


def test_every_line_gets_exactly_one_line_whatever_it_holds(play):
    lines = [b"", b"\xff\xfe\x00bad", b"@", b"@south", b"7", b"/", b"a\rb\x0bc\xe2\x80\xa8d", b"/x" * 50_000]
    lines += [b"/new m44 /no/such.m44", b"\xef\xbb\xbf/help\r"]
    answers = play(b"\n".join(lines), "--json")
    assert [answer["ok"] for answer in answers] == [False] * 9 + [True]
    assert all(answer["messages"][0]["text"] and answer["game"] is None for answer in answers)


def test_a_seed_fixes_the_cards_and_each_table_keeps_its_own_game(play):
    def hand(table, seed):
        lines = ["/new m44 crossroads opponent=south", "/hand"]
        return play(lines, "--json", "--table", table, "--seed", seed, "--db", str(fresh_database()))[1][
            "data"
        ]

    assert hand("a", "1") == hand("a", "1") != hand("a", "2")
    play(["/new the duel.toml"], "--json", "--table", "a")
    assert play(["/status"], "--json", "--table", "a")[0]["game"]["ruleset"] == "m44"
    assert play(["/status"], "--json", "--table", "b")[0]["game"] is None


def number_of(label, screen):
    before = screen[: screen.rindex(f" {label}")]
    return before.split()[-1]


def test_two_people_share_the_keyboard_by_numbers_alone(play):
    lines = ["./the duel.toml"]
    # Each run is a new unit of work on a new table, with one more number typed.
    for table, label in enumerate(["Join", "Take turn", "Probe Center", "Infantry G4", "Stay", "G4 → "]):
        lines.append(number_of(label, play(lines, "--table", str(table), "--seed", "1")))
    screen = play(lines, "--table", "last", "--seed", "1")
    assert "Axis: player2" in screen and "Victory: Allies (player1)" in screen
    assert Image.open("fieldpost-images/latest.jpg").format == "JPEG"


def test_the_keyboard_can_always_be_passed_to_whoever_is_awaited(play):
    lines = ["/new the duel.toml opponent=south", "/play probe center", "/end", "/hand"]
    lines.append(number_of("Keyboard to south", play(lines, "--seed", "1")))
    assert "Only for south" in play(lines, "--table", "again", "--seed", "1")


def test_it_greets_a_newcomer_and_resumes_a_stored_game(play):
    greeting = play(["99", "/new the duel.toml opponent=south", "/play probe center", "quit", "/end"])
    assert "1 New game" in greeting and "latest.jpg" in greeting and "No button has that number" in greeting

    resumed = play([])
    assert "Only for player1" in resumed and "Infantry G4" in resumed and "New game" not in resumed


def test_at_the_keyboard_a_command_needs_no_slash(play):
    assert "Starting and ending" in play(["Help all"]) and "rolls 2d6" in play(["roll 2d6"])


def test_a_files_text_cannot_steer_the_terminal(play):
    screen = play(["@\x1b[31m[bold]x /start"])
    assert "\x1b" not in screen and "[bold]x" in screen


def test_with_no_token_the_bare_program_says_how_to_get_one_and_opens_the_table(play):
    result = CliRunner().invoke(app, [], input="")
    assert result.exit_code == 0 and "@BotFather" in result.stdout and "New game" in result.stdout


def test_with_a_token_the_bare_program_runs_the_bots(play, monkeypatch):
    runs = []
    monkeypatch.setattr("bot.cli.main.run", lambda: runs.append(True))
    monkeypatch.setenv("TELEGRAM_TOKEN", "1:a")
    assert CliRunner().invoke(app, []).stdout == "" and runs == [True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--db", "the duel.toml"], "not a database"), (["--images", "the duel.toml"], "--images")],
)
def test_a_place_that_cannot_be_used_is_named(play, options, cause):
    result = CliRunner().invoke(app, ["play", *options], input="", catch_exceptions=False)
    assert result.exit_code == 1 and cause in result.stderr
    assert Path("the duel.toml").read_text() == DUEL


def heed_ctrl_c():
    """A test run that was started in the background ignores it, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def program(tmp_path, *arguments, **streams):
    command = [sys.executable, "-m", "bot.cli", "play", "--db", fresh_database(), *arguments]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c, **streams
    )


def test_a_json_answer_is_flushed_before_the_next_line_is_read(tmp_path):
    with program(tmp_path, "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"/help\n")
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert json.loads(process.stdout.readline())["ok"]
        assert process.communicate() == (b"", b"") and process.returncode == 0


def test_at_a_keyboard_bad_bytes_and_ctrl_c_leave_no_traceback(tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()

    def read_until(text):
        seen = b""
        while text not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)

    with program(tmp_path, stdin=theirs, stdout=theirs) as process:
        try:
            read_until(b"player1> ")
            os.write(ours, b"\xff\xfe oops\n")
            read_until(b"slash")
            process.send_signal(signal.SIGINT)
            os.write(ours, b"\n")  # readline may notice the signal only with the next key
            assert process.communicate(timeout=60)[1] == b"" and process.returncode == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_the_program_starts_without_its_heavy_libraries():
    heavy = "{'discord', 'telegram', 'sqlalchemy', 'PIL'}"
    probe = f"import sys, bot.cli.main; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).strip() == "[]"
