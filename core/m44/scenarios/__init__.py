"""The scenarios that come with Fieldpost, as TOML files beside this one."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from core.m44.files import read_scenario
from core.m44.scenario import Scenario

# As they are offered: the best first game, the lesson, the other base-game battles, then the rest by size.
_ORDER = (
    "crossroads",
    "first-lesson",
    "convoy",
    "three-bridges",
    "amber-beach",
    "maquis",
    "iron-harvest",
    "red-cove",
    "morning-train",
    "sweet-water",
    "white-hospital",
    "canvas-boats",
    "jungle-strip",
    "long-road",
    "green-maze",
)


@cache
def builtin_scenarios() -> Mapping[str, Scenario]:
    """Each under its key, which is the name of its file and short enough for a button."""
    folder = files(__name__)
    return MappingProxyType(
        {key: read_scenario((folder / f"{key}.toml").read_bytes()).scenario for key in _ORDER}
    )


def whole_battles() -> dict[str, Scenario]:
    """Those on the standard board, without the lesson."""
    return {
        name: scenario
        for name, scenario in builtin_scenarios().items()
        if not (scenario.overlord or scenario.breakthrough or scenario.practice)
    }
