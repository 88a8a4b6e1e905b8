"""The default theatre's file, from which the charts take their values."""

import tomllib
from importlib.resources import files

THEATRES = files("core.fof") / "theatres"
NORMANDY = tomllib.loads((THEATRES / "normandy.toml").read_text(encoding="utf-8"))
