import re
from pathlib import Path

import pytest

from core.m44.files.switches.catalogue import SWITCHES
from core.m44.obstacles import Obstacle
from core.m44.scenarios import builtin_scenarios
from core.m44.special_rules import SpecialRules
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType
from tests.core.m44.files.samples import load

MANUAL = (Path(__file__).parents[4] / "docs" / "scenarios.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def test_the_examples_load():
    assert [load(example.encode()).name for example in EXAMPLES] == [
        "Skirmish",
        "The Mill Road",
        "Last Train Out",
    ]


@pytest.mark.parametrize(
    "words",
    [Terrain, Obstacle, UnitType, SpecialRules.__struct_fields__, [switch.name for switch in SWITCHES]],
)
def test_every_word_is_listed(words):
    assert [word for word in words if f"`{word}`" not in MANUAL] == []


def test_every_built_in_scenario_is_listed():
    assert [each.name for each in builtin_scenarios().values() if f"| {each.name} |" not in MANUAL] == []
