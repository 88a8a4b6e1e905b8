"""A result keeps only the English title of its scenario. Ours can be told in the reader's language."""

from functools import cache

from bot.games.registry import PRESENTERS
from bot.narration.language import Say


def translated(title: str, say: Say) -> str:
    return _built_in(say.language).get(title, title)


@cache
def _built_in(language: str) -> dict[str, str]:
    return {
        presenter.scenario_title(scenario, Say()): presenter.scenario_title(scenario, Say(language))
        for presenter in PRESENTERS.values()
        for scenario in presenter.rules.builtin().values()
    }
