"""Wording phrases in a place's language, from the gettext catalogues beside this file."""

import gettext
import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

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


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled when first needed, so that there is no build step and no stale .mo file."""
    if language == ENGLISH or language not in languages():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English never needs it

    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source, locale=language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@dataclass(frozen=True)
class Say:
    """Call it with a phrase to get the words."""

    language: str = ENGLISH

    def __call__(self, words: Phrase) -> str:
        return words.worded(self._template)

    def refusal(self, refused: Refused) -> str:
        return f"{self(refused.reason)} ({refused.rule})" if refused.rule else self(refused.reason)

    def _template(self, words: Phrase) -> str:
        catalogue = _catalogue(self.language)
        if words.plural:
            return catalogue.ngettext(words.template, words.plural, words.count)
        return catalogue.gettext(words.template)


def spellings(name: Phrase) -> list[str]:
    """A name in every language, English first, since players may type any of them."""
    return list(dict.fromkeys(Say(language)(name) for language in languages()))
