"""The operator's pages, held against the program: their examples run, and what they name exists."""

import json
import re
import shlex
from pathlib import Path

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from bot.cli.main import app
from bot.commands.decks.library import MAX_DECKS
from bot.commands.decks.open_deck import MAX_HISTORY
from bot.commands.linking import MAX_PLACES
from bot.commands.parsing import MAX_LINE
from bot.commands.scenarios import MAX_UPLOADS
from bot.settings import NAMES, load_settings
from bot.tables.opening import MAX_GAMES_A_DAY
from bot.throttle import COMMANDS_A_MINUTE, FILES_A_MINUTE
from core.cards.designs import MAX_CARDS
from core.cards.dice import MAX_DICE
from tests.bot.chat_table import Chat, fresh_database

ROOT = Path(__file__).parents[3]
PAGES = {
    name: (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    for name in ("hosting", "operating", "reliability", "terminal", "contributing")
}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.operations.logs.start_logging", lambda settings: None)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


def example(page, words):
    """The one block of code that holds these words."""
    (block,) = (each for each in re.findall(r"```\w*\n(.*?)```", PAGES[page], re.DOTALL) if words in each)
    return block


def run(line, **how):
    result = CliRunner().invoke(app, shlex.split(line.partition("fieldpost ")[2]), **how)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    return result.stdout


def test_every_subcommand_and_option_that_is_named_exists():
    pages = "\n".join(PAGES.values())
    used = re.findall(
        r"(?:^|`|\| |\d |bin/)fieldpost ((?:scenario )?[a-z][a-z-]+)([^`\n]*)", pages, re.MULTILINE
    )
    helps = {command: run(f"fieldpost {command} --help") for command in dict(used)}

    assert len(helps) >= 10
    for command, rest in used:
        assert all(option in helps[command] for option in re.findall(r"--[a-z]+", rest)), (command, rest)
    assert all(
        option in helps["play"] for option in re.findall(r"^\| `(--\w+)", PAGES["terminal"], re.MULTILINE)
    )


def test_the_json_example_has_the_keys_that_the_table_gives():
    typed, _, command = example("terminal", "play --json").partition("|")
    answers = run(
        command.replace("/tmp/try.db", str(fresh_database())), input="\n".join(shlex.split(typed)[3:])
    )
    given, shown = json.loads(answers.splitlines()[1]), json.loads(example("terminal", '"ok"'))

    def keys(answer):
        message, game = answer["messages"][0], answer["game"]
        return [
            set(each)
            for each in (answer, message, message["choices"][0], game, game["units"][0], answer["data"])
        ]

    assert given["ok"] and keys(given) == keys(shown)


@pytest.mark.parametrize("opening", ["/campaign lifeline opponent=south", "/new fof"])
def test_every_key_of_a_game_is_explained(opening):
    chat = Chat()
    chat.do("north", opening)
    game = chat.game
    keys = {*game, *game["units"][0], *(game["series"] or ()), *game.get("reserves", {}).get("axis", ())}

    assert {key for key in keys if f"`{key}`" not in PAGES["terminal"]} == set()


def test_the_selfplay_example_ends_with_the_line_described():
    totals = json.loads(run(example("terminal", "selfplay").replace("--games 100", "--games 1")))

    assert totals["finished"] == 1 and f"`{{{json.dumps(list(totals))[1:-1]}}}`" in PAGES["terminal"]


def test_the_backup_example_brings_a_game_back(toy):
    Chat("fieldpost.db").do("north", "/new toy marathon")

    for line in example("operating", "fieldpost restore").replace("/srv/backups/", "").splitlines():
        run(line)

    assert Chat("restored.db").game["ruleset"] == "toy"


def test_the_two_processes_of_the_example_divide_the_shards_and_share_no_port():
    shared, *own = (
        dict(re.findall(r"(\w+)=(\S+)", line)) for line in example("operating", "SHARD").splitlines()
    )
    first, second = (load_settings(shared | each) for each in own)

    assert {*shared, *own[0]} <= set(NAMES) and (first.shards, second.shards) == ([0], [1])
    assert (
        len({first.metrics_address, first.webhook_address, second.metrics_address, second.webhook_address})
        == 4
    )


def test_the_query_shows_a_fault(race):
    race.faults_expected = True
    race.do("north", "/choose ruby")
    race.refused("north", "/move A 13")

    row = race.database.run(lambda tx: tx.connection.execute(text(example("operating", "SELECT"))).one())

    assert "/move A 13" in row.command and "ZeroDivisionError" in row.traceback


def test_the_unit_starts_what_the_page_installs_and_stays_within_discords_logins():  # D-20
    unit = dict(re.findall(r"^(\w+)=(.*)", (ROOT / "deploy/fieldpost.service").read_text(), re.MULTILINE))
    steps = example("operating", "useradd")
    folder = re.search(r"venv (\S+)", steps)[1]

    assert unit["ExecStart"] == f"{folder}/bin/fieldpost run"
    assert unit["EnvironmentFile"] in steps and f"{unit['WorkingDirectory']} {unit['User']}\n" in steps
    assert 24 * 60 / int(unit["RestartSec"].removesuffix("min")) < 1000


def test_the_quotas_are_the_codes():
    for words in (
        f"{COMMANDS_A_MINUTE:,} a minute, or {FILES_A_MINUTE} with a file",
        f"{MAX_GAMES_A_DAY} a day",
        f"{MAX_UPLOADS} files in a club's library, and {MAX_DECKS} decks",
        f"{MAX_CARDS:,} cards, and {MAX_HISTORY:,} steps",
        f"{MAX_DICE:,} dice",
        f"{MAX_LINE:,} characters",
        f"one game | {MAX_PLACES} |",
    ):
        assert words in PAGES["operating"]


def test_every_file_that_the_checklists_name_exists():
    folders = ("", "bot/adapters/discord", "bot/adapters/telegram", "bot/store")
    named = set(re.findall(r"`([\w/]+\.py)`", PAGES["reliability"] + PAGES["contributing"]))

    assert {name for name in named if not any((ROOT / each / name).exists() for each in folders)} == set()
