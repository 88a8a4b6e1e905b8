"""The campaigns that come with Fieldpost, and under `scenarios` the battles that only they have."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from core.m44.campaign.definition import Campaign
from core.m44.campaign.files import read_campaign
from core.m44.files import Loaded, read_scenario
from core.m44.scenarios import builtin_scenarios

_ORDER = ("road-inland", "lifeline")


def _find(kind: str, name: str) -> Loaded:
    if name in builtin_scenarios():
        return Loaded(builtin_scenarios()[name])
    return read_scenario((files(__name__) / "scenarios" / f"{name}.toml").read_bytes())


@cache
def builtin_campaigns() -> Mapping[str, Campaign]:
    """Each under its key, which is the name of its file."""
    folder = files(__name__)
    return MappingProxyType(
        {key: read_campaign((folder / f"{key}.toml").read_bytes(), key, _find) for key in _ORDER}
    )
