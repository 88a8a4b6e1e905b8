"""A result keeps only the English title of its scenario. Ours can be told in the reader's language."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from bot.games.registry import PRESENTERS
from bot.narration.language import ENGLISH, Say
from core.engine.ruleset import Ruleset


def translated(title: str, say: Say) -> str:
    return title if say.language == ENGLISH else _built_in(say.language).get(title, title)


@cache
def _built_in(language: str) -> dict[str, str]:
    return {
        presenter.scenario_title(scenario, Say()): presenter.scenario_title(scenario, Say(language))
        for presenter in PRESENTERS.values()
        for scenario in _scenarios(presenter.rules)
    }


def _scenarios(rules: Ruleset[Any, Any, Any]) -> Iterator[Any]:
    yield from rules.builtin().values()
    if campaigns := rules.campaigns:
        for campaign in campaigns.builtin().values():
            yield from campaigns.scenarios(campaign)
