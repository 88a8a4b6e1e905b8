"""A stored phrase is translated by its English template, so the catalogues must keep every such template."""

import json

import pytest

from bot.narration import catalogue
from bot.narration.translations import finished
from tests.upgrades.freeze_templates import FROZEN, storable

VERSIONS = {file.name.removesuffix(".db.xz").partition("-")[0] for file in FROZEN.glob("*.db.xz")}
# A version's phrases may be reworded freely until it is released.
RELEASES = sorted(version for version in VERSIONS if ".dev" not in version)


@pytest.mark.parametrize("release", RELEASES)
def test_each_template_that_a_release_could_store_is_still_in_italian(release):
    lines = (FROZEN / f"{release}.templates.jsonl").read_text(encoding="utf-8").splitlines()
    translated = {
        tuple(message.id) if message.pluralizable else (message.id,)
        for message in catalogue.read("it")
        if finished(message)
    }

    lost = [forms for forms in map(json.loads, lines) if tuple(forms) not in translated]

    assert lines and lost == [], "list these in bot/narration/retired.py, and keep their translations"


def test_the_rules_phrases_and_log_notes_count_as_stored_but_answers_do_not(tmp_path):
    for name, source in {
        "core/go/rules.py": "counted('a stone', 'stones', n)",
        "bot/commands/leave.py": "table.note(phrase('logged')); call.note(phrase('answered'))",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(source)

    assert storable(tmp_path) == [("a stone", "stones"), ("logged",)]
