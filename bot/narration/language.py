"""Wording phrases in a place's language, from the gettext catalogues beside this file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel import Locale

from bot.narration.translations import Translations
from core.engine.names import Spelling
from core.engine.phrase import Phrase
from core.engine.refusal import Refused

LOCALES = Path(__file__).parent / "locales"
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


@cache
def _catalogue(language: str) -> Translations:
    """Read when first needed, so that there is no build step and no stale .mo file."""
    if language == ENGLISH or language not in languages():
        return Translations("")
    return Translations((LOCALES / f"{language}.po").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Say:
    """Call it with a phrase to get the words."""

    language: str = ENGLISH

    def __call__(self, words: Phrase) -> str:
        return words.worded(_catalogue(self.language).template)

    def refusal(self, refused: Refused) -> str:
        return f"{self(refused.reason)} ({refused.rule})" if refused.rule else self(refused.reason)


def spellings(name: Phrase) -> list[str]:
    """A name in every language, English first, since players may type any of them."""
    return [Spelling(text, name) for text in dict.fromkeys(Say(language)(name) for language in languages())]
