"""Reading .po files for use: Babel compiles them, and gettext looks phrases up."""

import gettext
import hashlib
import io
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.engine.phrase import Phrase

if TYPE_CHECKING:
    from babel.messages import Catalog, Message


class Translations:
    """One language's templates, from any number of catalogues. What they lack stays in English."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._gettext = gettext.NullTranslations()
        for path in paths:
            self._gettext.add_fallback(gettext.GNUTranslations(io.BytesIO(_compiled(path))))

    def template(self, words: Phrase) -> str:
        if words.plural:
            return self._gettext.ngettext(words.template, words.plural, words.count)
        # To gettext, the empty text means the catalogue's header.
        return words.template and self._gettext.gettext(words.template)


def parse(po: bytes, language: str) -> "Catalog":
    # Importing this takes longer than loading every compiled catalogue.
    from babel.messages import pofile

    catalogue = pofile.read_po(io.BytesIO(po), locale=language)
    # An editor may blank the header's language, and Babel would then drop the plural rule.
    catalogue.locale = language
    return catalogue


def finished(message: "Message") -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(forms) and not message.fuzzy


def _compiled(path: Path) -> bytes:
    """Compiling takes a quarter of a second, so the result is kept where the folder can be written.

    It begins with a digest of itself and its source, so a stale or damaged one is never used.
    """
    po = path.read_bytes()
    kept = path.parent / "__pycache__" / f"{path.stem}.compiled"
    with suppress(OSError):
        digest, _, mo = kept.read_bytes().partition(b"\n")
        if digest == _digest(po, mo):
            return mo
    mo = _compile(po, path.stem)
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(_digest(po, mo) + b"\n" + mo)
    return mo


def _digest(po: bytes, mo: bytes) -> bytes:
    return hashlib.sha256(po + mo).hexdigest().encode()


def _compile(po: bytes, language: str) -> bytes:
    from babel.messages import mofile

    catalogue = parse(po, language)
    # Babel would fill an empty plural with English, which hides another catalogue's translation.
    for message in [message for message in catalogue if message.id and not finished(message)]:
        catalogue.delete(message.id, message.context)
    mofile.write_mo(compiled := io.BytesIO(), catalogue)
    return compiled.getvalue()
