"""Ways to tamper with a record, and a second checker that shares no code with Fieldpost."""

import copy
import json
import re
from pathlib import Path

from core.cards.record import seal_of

_PAGE = Path(__file__).parents[3] / "docs" / "chance.md"


def second_checker(document):
    """Runs the program that the documentation prints. It raises AssertionError on a bad record."""
    scope = {}
    exec(re.search(r"```python\n(.*?)```", _PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], scope)
    scope["check"](document)


def as_file(document):
    return json.dumps(document).encode()


def resealed(document):
    """What a careful forger would do, so that only the draws themselves can give him away."""
    return {**document, "seal": seal_of(document)}


def leaves(value, path=()):
    """The path to each single value in the document."""
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, step))
    else:
        yield path


def changed(document, path, change):
    document = holder = copy.deepcopy(document)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = change(holder[path[-1]])
    return document


def other_than(value):
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}x"
