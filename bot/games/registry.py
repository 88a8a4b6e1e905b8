"""The games that the bot referees."""

from typing import Any

from bot.games.fof.presenter import FieldsOfFirePresenter
from bot.games.m44.presenter import MemoirPresenter
from bot.games.presenter import Presenter
from core.engine.files import read_document

# A file that no later game recognises is taken to be meant for the first.
_ALL: tuple[Presenter[Any, Any], ...] = (MemoirPresenter(), FieldsOfFirePresenter())

PRESENTERS = {presenter.rules.name: presenter for presenter in _ALL}


def presenter_for_file(data: bytes) -> Presenter[Any, Any]:
    _, document = read_document(data)
    first, *others = PRESENTERS.values()
    return next((presenter for presenter in others if presenter.recognises(document)), first)
