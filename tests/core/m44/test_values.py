"""Positions, scenarios and tables share their parts, which is safe only while those cannot change."""

import dataclasses
import importlib
import pkgutil

from msgspec import Struct

import core.engine
import core.m44

# `Position.copy` copies the first three. The others are scratch work while a file is read.
CHANGEABLE = {"Position", "Army", "Command", "Reading", "Sketch", "Hexagon", "_Reader"}


def classes():
    for package in (core.engine, core.m44):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if "opponent" not in found.name:
                members = vars(importlib.import_module(found.name)).values()
                yield from (
                    kind for kind in members if isinstance(kind, type) and kind.__module__ == found.name
                )


def can_change(kind):
    if issubclass(kind, Struct):
        return not kind.__struct_config__.frozen
    return dataclasses.is_dataclass(kind) and not kind.__dataclass_params__.frozen


def test_only_what_a_copy_copies_can_change():
    assert {kind.__name__ for kind in classes() if can_change(kind)} == CHANGEABLE
