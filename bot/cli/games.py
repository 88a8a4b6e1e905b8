"""Finding the game and the scenario that a command line names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.adapters.terminal.uploads import file_named, read_file, split_upload
from bot.games.presenter import Presenter
from bot.games.registry import PRESENTERS, presenter_for_file
from bot.narration.language import Say
from core.engine.names import find
from core.engine.phrase import phrase


def presenter_named(typed: str) -> Presenter[Any, Any]:
    return find(typed, PRESENTERS.items(), phrase("game"))


def scenarios_named(presenter: Presenter[Any, Any], typed: str | None) -> Mapping[str, Any]:
    """A file, one built-in scenario or all of them, each under the words that would name it again."""
    if typed is None:
        return presenter.rules.builtin()
    if path := file_named(typed):
        return {typed: presenter.rules.read(read_file(path).data, path.stem)}
    split_upload(typed)  # refuses what can only be a missing file
    builtin = presenter.rules.builtin()
    titles = [(presenter.scenario_title(scenario, Say()), name) for name, scenario in builtin.items()]
    name = find(typed, [*zip(builtin, builtin, strict=True), *titles], phrase("scenario"))
    return {name: builtin[name]}


def read_any(path: Path) -> tuple[Presenter[Any, Any], Any]:
    """A scenario file of either game."""
    data = read_file(path).data
    presenter = presenter_for_file(data)
    return presenter, presenter.rules.read(data, path.stem)
