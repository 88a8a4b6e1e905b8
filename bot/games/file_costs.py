"""Refusing a sound file that would be so costly to play that other chats would wait for it."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bot.games.presenter import Presenter, default_choices
from core.engine.chance import SeededChance
from core.engine.file_kinds import SCENARIO
from core.engine.files import BadFile
from core.engine.game import Game
from core.engine.phrase import Phrase, phrase
from core.engine.ruleset import Ruleset

# The largest real scenario that was measured has 16 kB and 850 values.
MOST_BYTES = 250_000
MOST_VALUES = 10_000
MOST_COSTLY_VALUES = 1000


def require_playable(presenter: Presenter[Any, Any], kind: str, loaded: Any) -> None:
    """A campaign holds many scenarios, so only its costly parts are limited. Raises BadFile."""
    document = msgspec.to_builtins(loaded)
    if problems := list(dict.fromkeys(_costly_parts(presenter.costly_keys, document))):
        raise BadFile(*problems)
    if kind != SCENARIO:
        return
    if _values(document) > MOST_VALUES:
        raise BadFile(
            phrase(
                "It has more than {most} values, which is too many to play. Shorten its lists.",
                most=MOST_VALUES,
            )
        )
    if len(msgspec.json.encode(loaded)) > MOST_BYTES or _opening_bytes(presenter.rules, loaded) > MOST_BYTES:
        raise BadFile(
            phrase(
                "Each game of it would begin with more than {most} kB. Shorten its texts or lists.",
                most=MOST_BYTES // 1000,
            )
        )


def _opening_bytes(rules: Ruleset[Any, Any, Any], scenario: Any) -> int:
    """A few lines of a file can ask for many pieces."""
    game, events = Game.start(rules, rules.setup(scenario, default_choices(rules)), SeededChance(0))
    return len(msgspec.json.encode((game.state, events)))


def _costly_parts(keys: tuple[str, ...], value: Any) -> Iterator[Phrase]:
    for key, inner in _members(value):
        if key not in keys:
            yield from _costly_parts(keys, inner)
        elif _values(inner) > MOST_COSTLY_VALUES:
            yield phrase(
                "{place}: this has more than {most} values, which would make every move slow. Shorten it.",
                place=str(key),
                most=MOST_COSTLY_VALUES,
            )


def _values(value: Any) -> int:
    return 1 + sum(_values(inner) for _, inner in _members(value))


def _members(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list | tuple):
        yield from enumerate(value)
