"""The games that the bot referees."""

from importlib import import_module
from typing import Any

from bot.games.presenter import Presenter
from core.engine.file_kinds import SCENARIO, FileKind
from core.engine.files import read_document

# Each names a folder in bot/games, and one in bot/commands if the game has commands of its own.
# The first is offered to newcomers, and gets the files that no other recognises.
GAMES = ("m44", "fof")

PRESENTERS: dict[str, Presenter[Any, Any]] = {
    name: import_module(f"bot.games.{name}.presenter").PRESENTER for name in GAMES
}


def kind_of_file(data: bytes) -> tuple[Presenter[Any, Any], FileKind]:
    """A campaign or the like may have keys that a scenario has too, so scenarios are tried last."""
    _, document = read_document(data)
    first, *others = PRESENTERS.values()
    kinds = [(presenter, kind) for presenter in (*others, first) for kind in presenter.rules.file_kinds()]
    kinds.sort(key=lambda each: each[1].name == SCENARIO)
    return next((each for each in kinds if each[1].recognises(document)), kinds[-1])
