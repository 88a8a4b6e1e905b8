"""All that a release's manual offered still works. If a test here fails, mend the code and not the list."""

import inspect
import json
import lzma
import pkgutil
from importlib import import_module

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.main import app
from tests.upgrades import offered
from tests.upgrades.thawing import FROZEN

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


@pytest.fixture(params=["0.1.0", "0.2.0"])
def release(request):
    return json.loads(lzma.decompress((FROZEN / f"{request.param}.offered.json.xz").read_bytes()))


def takes_every_old_call(old, new):
    def in_order(parameters):
        return [(name, kind) for name, kind, _ in parameters if kind in POSITIONAL]

    def needed(parameters):
        return {name for name, _, required in parameters if required}

    kept = {name for name, _, _ in old} <= {name for name, _, _ in new}
    return kept and in_order(new)[: len(in_order(old))] == in_order(old) and needed(new) <= needed(old)


def test_commands_keywords_flags_settings_and_built_in_names_are_kept(release):
    now = offered.names()

    assert [name for kind, names in release["names"].items() for name in names if name not in now[kind]] == []


def test_python_names_are_kept_and_take_the_same_arguments(release):
    broken = []
    for path, old in release["python"].items():
        try:
            new = offered.parameters(path)
        except (AttributeError, ImportError):
            broken.append(f"{path} is gone")
        else:
            broken += [] if takes_every_old_call(old, new) else [f"{path}: {old} became {new}"]

    assert broken == []


def test_a_subclass_need_not_define_anything_new(release):
    things = {path: pkgutil.resolve_name(path) for path in release["python"]}
    classes = {path: thing for path, thing in things.items() if inspect.isabstract(thing)}
    abstract = {f"{path}.{name}" for path, thing in classes.items() for name in thing.__abstractmethods__}

    assert abstract and abstract <= release["python"].keys()


def test_the_documented_commands_are_accepted_and_give_the_same_keys(release):
    for session in release["sessions"]:
        now = offered.typed(line for line, _ in session)
        for (line, old), (_, new) in zip(session, now, strict=True):
            assert set(old) <= set(new), line


def test_the_program_prints_the_same_keys(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert set(release["printed"]) - set(offered.printed(tmp_path)) == set()


def test_its_examples_scenarios_and_missions_can_be_played(release, tmp_path):
    for name, text in release["files"].items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    result = CliRunner().invoke(
        app, ["scenario", "check", *(str(tmp_path / name) for name in release["files"])]
    )

    assert result.exit_code == 0 and len(result.stdout.splitlines()) == len(release["files"]), result.stdout


def test_the_modules_that_it_says_to_run_are_programs_with_those_flags(release):
    """They take minutes or rewrite the tree, so they are imported and not run."""
    for name, *flags in release["modules"]:
        module = import_module(name)
        if hasattr(module, "__path__"):
            module = import_module(f"{name}.__main__")
        assert '__name__ == "__main__"' in inspect.getsource(module), name
        if flags:
            (program := typer.Typer()).command()(module.main)
            known = set(offered.flags(typer.main.get_command(program), name))
            assert {f"{name} {flag}" for flag in flags} <= known
