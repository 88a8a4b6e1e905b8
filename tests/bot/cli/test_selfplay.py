import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.games.registry import PRESENTERS
from bot.selfplay import Outcome, Plan, play_shared
from core.m44.ruleset import MEMOIR
from tests.bot.games.m44.games import EDITOR_FILE, scenario

BRAWL = scenario("G4 allies armor, G5 axis armor", allies=("Probe Center",), axis=("Probe Center",), medals=1)


@pytest.fixture
def brawl(tmp_path):
    (tmp_path / "brawl.toml").write_text(BRAWL)
    return str(tmp_path / "brawl.toml")


def selfplay(*arguments):
    result = CliRunner().invoke(app, ["selfplay", *arguments], catch_exceptions=False)
    return result, json.loads(result.stdout.splitlines()[-1]) if result.stdout else None


def plan_for(scenarios, seed=0):
    return Plan.of(PRESENTERS["m44"], scenarios, ["random"], seed)


def test_the_last_line_gives_totals_that_the_seed_fixes(brawl):
    arguments = ("m44", "--scenario", brawl, "--games", "4", "--seed", "3", "--agents", "random,random")
    result, totals = selfplay(*arguments)
    assert result.exit_code == 0
    assert list(totals) == ["games", "finished", "wins", "turns", "decisions", "seconds"]
    assert list(totals["wins"]) == ["allies", "axis"]
    assert totals["games"] == totals["finished"] == sum(totals["wins"].values()) == 4
    assert totals["decisions"] > totals["turns"] >= 4
    assert selfplay(*arguments)[1] | {"seconds": 0} == totals | {"seconds": 0}


def test_without_a_scenario_it_takes_each_built_in_one_in_turn(monkeypatch):
    played = []

    def note(plan, number):
        played.append(plan.setups[number % len(plan.setups)][0])
        return Outcome(played[-1], number, "axis", 1, 1)

    monkeypatch.setattr(Plan, "play", note)
    names = list(PRESENTERS["m44"].rules.builtin())
    selfplay("m44", "--games", str(len(names)))
    assert played == names


def test_other_processes_play_the_same_games():
    plan = plan_for({"brawl": PRESENTERS["m44"].rules.read(BRAWL.encode())})
    assert list(play_shared(plan, range(4), jobs=2, batch=1)) == [plan.play(n) for n in range(4)]


@pytest.mark.parametrize(
    ("broken", "fault", "finding"),
    [("apply", lambda *arguments: 1 / 0, "A crash"), ("decisions", lambda state: [], "A dead end")],
)
def test_a_fault_is_reported_with_its_seed_and_fails_the_run(brawl, monkeypatch, broken, fault, finding):
    monkeypatch.setattr(MEMOIR, broken, fault)
    result, totals = selfplay("m44", "--scenario", brawl, "--games", "2", "--seed", "40")
    assert result.exit_code == 1 and totals["finished"] == 0
    assert f"{finding} in {brawl} with seed 41" in result.stderr and "--games 1 --seed 41" in result.stderr


def test_pieces_that_are_left_out_are_named(tmp_path):
    (tmp_path / "prose.m44").write_text(EDITOR_FILE)
    result, _ = selfplay("m44", "--scenario", str(tmp_path / "prose.m44"), "--games", "0")
    assert result.exit_code == 0 and "C5" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], 'no game "chess"'),
        (["m44", "--agents", "randum"], "Did you mean random?"),
        (["m44", "--agents", "random,random,random"], "allies, axis"),
        (["m44", "--scenario", "lost.m44"], "no file lost.m44"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    result, _ = selfplay(*arguments)
    assert result.exit_code == 1 and cause in result.stderr


def reported(result):
    counts = {}
    for line in result.stdout.splitlines()[:-1]:
        if line.startswith(" "):
            count, name = line.split()
            counts[next(reversed(counts))][name] = int(count)
        else:
            counts[line] = {}
    return counts


def test_a_report_counts_what_happened_and_keeps_the_zeros(tmp_path):
    # At No Contact an A marker is a sure contact (F-PC-3), so each game has its one minefield.
    (tmp_path / "mines.toml").write_text(
        f"""name = "mines"
        type = "offensive"
        turns = 1
        controls = ["primary"]
        map = {{ columns = 1, rows = 1 }}
        contacts = [{{ row = 1, letters = ["a"] }}]
        us = {{ platoons = 1, hq_experience = "veteran" }}
        enemy = {{ table.a = {["trap"] * 10}, packages.trap.mines = true }}"""
    )
    arguments = ("fof", "--scenario", str(tmp_path / "mines.toml"), "--games", "2", "--agents", "computer")
    result, totals = selfplay(*arguments, "--report")
    counts = reported(result)

    assert totals["finished"] == 2 and reported(selfplay(*arguments)[0]) == {}
    assert {name: count for name, count in counts["packages"].items() if count} == {"trap": 2}
    assert counts["packages"]["sniper"] == counts["actions"]["drive"] == 0 < counts["actions"]["move"]
    assert len(counts["hierarchy rows"]) == 16 + 11 + 5 + 1
    assert set(counts["friendly events"].values()) == set(counts["enemy events"].values()) == {0}


def test_any_game_reports_its_kinds_of_event(brawl):
    counts = reported(selfplay("m44", "--scenario", brawl, "--games", "1", "--report")[0])

    assert 0 in counts["events"].values() and any(counts["events"].values())
