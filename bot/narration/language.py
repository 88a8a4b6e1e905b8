"""Wording phrases in a place's language, from the shared gettext catalogue and each game's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel import Locale

from bot.narration.translations import Translations
from core.engine.names import Spelling
from core.engine.phrase import WRITTEN, Phrase
from core.engine.refusal import Refused

LOCALES = Path(__file__).parent / "locales"
GAMES = Path(__file__).parents[1] / "games"
ENGLISH = "en"


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def language_of(locale: str) -> str:
    """Our nearest language to a platform's tag, such as "it-IT"."""
    code = locale.lower().replace("_", "-").partition("-")[0]
    return code if code in languages() else ENGLISH


def own_name(language: str) -> str:
    """What its speakers call it."""
    return Locale(language).language_name or language


def catalogue_paths(language: str) -> list[Path]:
    """The catalogues that a language has. A phrase is looked for in all of them."""
    name = f"{language}.po"
    return [*LOCALES.glob(name), *sorted(GAMES.glob(f"*/locales/{name}"))]


@cache
def _catalogue(language: str) -> Translations:
    """Read when first needed."""
    return Translations(catalogue_paths(language) if language in languages()[1:] else ())


@dataclass(frozen=True)
class Say:
    """Call it with a phrase to get the words."""

    language: str = ENGLISH

    def __call__(self, words: Phrase) -> str:
        return words.worded(self._template)

    def _template(self, words: Phrase) -> str:
        if words.template == WRITTEN and self.language in dict(words.facts):
            return f"{{{self.language}}}"
        return _catalogue(self.language).template(words)

    def pick(self, by_language: Mapping[str, str]) -> str:
        """Of a text that was stored in each language."""
        return by_language.get(self.language) or by_language[ENGLISH]

    def refusal(self, refused: Refused) -> str:
        return f"{self(refused.reason)} ({refused.rule})" if refused.rule else self(refused.reason)


def spellings(name: Phrase) -> list[str]:
    """A name in every language, English first, since players may type any of them."""
    return [Spelling(text, name) for text in dict.fromkeys(Say(language)(name) for language in languages())]
