import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from bot.bench import abuses, growth, isolation, opponent, storage
from bot.bench.figures import Figure
from bot.bench.players import Players
from bot.chat import File, read_token
from bot.cli.main import app
from core.m44.scenarios import builtin_scenarios


def test_the_benchmark_runs_and_plots(tmp_path):
    """Only that it works: the figures themselves depend on the machine."""
    parts = ["chess", "turns", "phases", "large", "club"]
    result = CliRunner().invoke(
        app, ["bench", *parts, "--scale", "0.01", "--json", "--plot", str(tmp_path / "plot.png")]
    )

    figures = json.loads(result.stdout)["figures"]
    assert {figure["unit"] for figure in figures} == {"python-chess moves", "times", "encodes", "kB"}
    assert all(figure["value"] > 0 for figure in figures)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_computers_play_is_measured(monkeypatch):
    monkeypatch.setattr(
        opponent, "whole_battles", lambda: {"first-lesson": builtin_scenarios()["first-lesson"]}
    )
    parts = ["strength", "blindness", "balance", "thinking"]
    result = CliRunner().invoke(app, ["bench", *parts, "--scale", "0.01", "--json"])

    against_random, against_greedy, changed, one_sided, *thinking = json.loads(result.stdout)["figures"]
    assert {against_random["value"], against_greedy["value"]} <= {0, 50, 100}  # of two games each
    assert (changed["value"], one_sided["value"]) == (0, 100) and all(f["value"] > 0 for f in thinking)


def test_the_expert_is_measured_on_fresh_and_brought_scenarios_from_both_sides(monkeypatch):
    played = []

    def allies_win(scenarios, agents, games):
        played.append((next(iter(scenarios)), *agents, games))
        return Counter(allies=games)

    monkeypatch.setattr(opponent, "_winners", allies_win)
    result = CliRunner().invoke(app, ["bench", "expert", "--scale", "0.04", "--scenario", "convoy", "--json"])

    assert [(f["value"], f["target"]) for f in json.loads(result.stdout)["figures"]] == [(50, 38), (50, 18)]
    assert {("convoy", "expert", "computer", 3), ("convoy", "greedy", "expert", 3)} < set(played)
    assert len(set(played)) == 8
    # The worked example in Newcombe's comparison of such intervals.
    assert opponent.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_finished_game_adds_little_to_the_file(monkeypatch):
    monkeypatch.setattr(
        storage, "whole_games", lambda: [("m44", ["crossroads"], ["allies", "axis"], "greedy")]
    )
    result = CliRunner().invoke(app, ["bench", "storage", "--scale", "0.06", "--json"])

    median, mean = json.loads(result.stdout)["figures"]
    assert median["value"] <= median["target"] == 60 and mean["value"] > 0


def test_taps_are_timed_beside_an_abuse_that_has_its_intended_answer(monkeypatch):
    """One cheap case of many, since the whole part takes minutes."""
    monkeypatch.setattr(isolation, "_stop_and_replace", lambda *_: None)
    monkeypatch.setattr(isolation, "tune_for_serving", lambda: None)
    monkeypatch.setattr(abuses, "_cards", lambda *_, **__: File("cards.png", b"\x89PNG\0"))
    monkeypatch.setattr(isolation, "abuses", lambda service: [next(abuses.abuses(service))])
    result = CliRunner().invoke(
        app, ["bench", "isolation", "--scale", "0.04", "--json"], catch_exceptions=False
    )

    downloads, *_, deck = json.loads(result.stdout)["figures"]
    assert downloads["value"] > 0 and deck["value"] > 0 and deck["target"] == 3


def test_an_unknown_part_is_named():
    result = CliRunner().invoke(app, ["bench", "speed"])
    assert result.exit_code == 1 and "no part speed" in result.output


def test_only_a_figure_above_its_target_is_missed():
    assert [Figure("", 2, "", target).missed for target in (1, 2, None)] == [True, False, False]


def test_the_players_go_on_with_their_game_after_looking_at_the_map():
    with growth.scratch_service() as service:
        looking, playing = Players(service, "looking"), Players(service, "playing")
        for players in (looking, playing):
            for text in (f"/new m44 first-lesson opponent=@{players.person.id}", "/turn"):
                players.see(service.handle(players.request(text)))
        for text in ("/map", "/map G5", "/hand"):
            looking.send(text, draw=False)

        assert read_token(looking.next_tap())[1] == read_token(playing.next_tap())[1]
