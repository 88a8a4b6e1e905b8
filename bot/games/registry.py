"""The games that the bot referees."""

from importlib import import_module
from typing import Any

from bot.games.presenter import Presenter
from core.engine.files import read_document

# Each names a folder in bot/games, and one in bot/commands if the game has commands of its own.
# The first is offered to newcomers, and gets the files that no other recognises.
GAMES = ("m44", "fof")

PRESENTERS: dict[str, Presenter[Any, Any]] = {
    name: import_module(f"bot.games.{name}.presenter").PRESENTER for name in GAMES
}


def presenter_for_file(data: bytes) -> Presenter[Any, Any]:
    _, document = read_document(data)
    first, *others = PRESENTERS.values()
    return next((presenter for presenter in others if presenter.rules.recognises(document)), first)
