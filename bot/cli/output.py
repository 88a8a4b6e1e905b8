"""How the program complains: a plain sentence on stderr, never a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from bot.adapters.terminal.text import printable
from bot.settings import BadSetting, Settings, load_settings
from core.engine.files import BadFile
from core.engine.refusal import Refused


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def fail(text: str) -> NoReturn:
    warn(text)
    raise typer.Exit(1)


def problems_of(refused: Refused) -> list[str]:
    return [str(problem) for problem in refused.problems] if isinstance(refused, BadFile) else [str(refused)]


@contextmanager
def refusals_end_the_program() -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        fail("\n".join(problems_of(refused)))


def settings_or_fail() -> Settings:
    try:
        return load_settings()
    except BadSetting as error:
        fail(str(error))
