"""Finding the game and the scenario that a command line names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.adapters.terminal.uploads import file_named, read_file, split_upload
from bot.cli.output import warn
from bot.games.presenter import Presenter
from bot.games.registry import PRESENTERS, kind_of_file
from bot.narration.language import Say
from core.engine.file_kinds import SCENARIO, FileKind, noun_for
from core.engine.files import MAX_FILE_BYTES, encoding_note
from core.engine.names import find
from core.engine.phrase import phrase

_ENDINGS = (".toml", ".m44", ".json", ".txt")


def presenter_named(typed: str) -> Presenter[Any, Any]:
    return find(typed, PRESENTERS.items(), phrase("game"))


def scenarios_named(
    presenter: Presenter[Any, Any], typed: str | None, kind: str = SCENARIO
) -> Mapping[str, Any]:
    """A file, or one or all of ours of that kind, each under the words that would name it again."""
    files = presenter.rules.file_kind(kind)
    if typed is None:
        return files.builtin()
    if path := file_named(typed):
        return {typed: _read(presenter, files, path)}
    split_upload(typed)  # refuses what can only be a missing file
    name = _builtin_named(presenter, files, typed)
    return {name: files.builtin()[name]}


def read_any(path: Path) -> tuple[Presenter[Any, Any], str, Any]:
    """A file of any game, with the name of its kind."""
    presenter, kind = kind_of_file(read_file(path).data)
    return presenter, kind.name, _read(presenter, kind, path)


def _builtin_named(presenter: Presenter[Any, Any], kind: FileKind, typed: str) -> str:
    builtin = kind.builtin()
    titles = [(presenter.file_title(kind.name, each, Say()), name) for name, each in builtin.items()]
    return find(typed, [*zip(builtin, builtin, strict=True), *titles], noun_for(kind.name))


def _read(presenter: Presenter[Any, Any], kind: FileKind, path: Path) -> Any:
    def find_other(other: str, name: str) -> Any:
        """A file beside this one, with or without its ending, or else one of ours."""
        files = presenter.rules.file_kind(other)
        beside = [each for each in sorted(path.parent.iterdir()) if name in (each.name, each.stem)]
        if readable := [each for each in beside if each != path and each.suffix.lower() in _ENDINGS]:
            return _read(presenter, files, readable[0])
        return files.builtin()[_builtin_named(presenter, files, name)]

    data = read_file(path).data
    if len(data) <= MAX_FILE_BYTES and (note := encoding_note(data)):
        warn(f"{path.name}: {note}")
    return kind.read(data, path.stem, find_other)
