"""Menus of any size, built from the paths of a decision's options."""

import hmac
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import TypeVar

from bot.chat import MAX_ANSWERS, Button, Guard
from bot.narration.language import Say
from core.engine.decision import Decision, Option
from core.engine.phrase import phrase

T = TypeVar("T")
Path = tuple[str, ...]


@dataclass(frozen=True)
class Level:
    """One level of a menu. An entry is an option to take, or the path of a further level."""

    path: Path
    options: Sequence[Option]
    entries: Sequence[Option | Path]
    # The nearest level above that offers more.
    back: Path | None


def _under(options: Sequence[Option], path: Path) -> list[Option]:
    return [option for option in options if option.path[: len(path)] == path]


def level_at(options: Sequence[Option], path: Path) -> Level:
    """A question with one answer is skipped, and a path that leads nowhere any more opens the top."""
    below = _under(options, path)
    if not below:
        return level_at(options, ())
    depth = len(path)
    groups: dict[object, list[Option]] = {}
    for option in below:
        groups.setdefault(option.path[depth] if len(option.path) > depth else option.action, []).append(
            option
        )
    entries = [group[0] if len(group) == 1 else group[0].path[: depth + 1] for group in groups.values()]
    if len(entries) == 1 and isinstance(entries[0], tuple):
        return level_at(options, entries[0])
    above = (path[:length] for length in reversed(range(depth)))
    back = next((parent for parent in above if len(_under(options, parent)) > len(below)), None)
    return Level(path, below, entries, back)


def paged(
    items: Sequence[T], page: int, command: str, say: Say, guard: Guard | None = None, size: int = MAX_ANSWERS
) -> tuple[Sequence[T], tuple[Button, ...]]:
    """One page of items and, if there are others, the button that turns to the next and round again."""
    pages = math.ceil(len(items) / size)
    if pages <= 1:
        return items, ()
    page = min(max(page, 1), pages)
    label = say(phrase("More ({page}/{pages}) ▸", page=page, pages=pages))
    return items[(page - 1) * size : page * size], (
        Button(label, f"{command} page={page % pages + 1}", guard),
    )


def numbered(decision: Decision, key: bytes, occasion: str) -> list[Option]:
    """A secret decision's options behind numbers that tell onlookers nothing, not even how many differ."""
    slots = list(islice(cycle(decision.options), decision.secret_slots))
    order = sorted(
        range(len(slots)), key=lambda slot: hmac.digest(key, f"{occasion}:{slot}".encode(), "sha256")
    )
    return [slots[slot] for slot in order]
