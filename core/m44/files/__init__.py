"""Scenario files: Fieldpost's TOML, and the .m44 files of the scenario editor."""

from core.m44.files.loading import Loaded, read_scenario
from core.m44.files.toml.writer import write_toml

__all__ = ["Loaded", "read_scenario", "write_toml"]
