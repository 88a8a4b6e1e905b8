"""Keeping the gettext catalogues in step with the code: `python -m bot.narration.catalogue [LANGUAGE…]`."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, Message, pofile

from bot.narration.language import LOCALES, languages

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("bot", "core", "renderers")
# How many of each function's first arguments are templates.
_TEMPLATES = {"phrase": 1, "counted": 2}


def template() -> Catalog:
    """Every phrase in the source, with the files that use it."""
    catalogue = Catalog(project="Fieldpost")
    for package in _PACKAGES:
        for path in sorted((_ROOT / package).rglob("*.py")):
            for forms in templates_in(path.read_text(encoding="utf-8")):
                words = forms if len(forms) > 1 else forms[0]
                catalogue.add(words, locations=[(path.relative_to(_ROOT).as_posix(), 0)])
    return catalogue


def templates_in(source: str) -> Iterator[tuple[str, ...]]:
    """In the order of the source. Babel's own extractor misses a call inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _TEMPLATES:
            forms = call.args[: _TEMPLATES[call.func.id]]
            if literals := tuple(str(form.value) for form in forms if isinstance(form, ast.Constant)):
                yield literals


def read(language: str) -> Catalog:
    path = LOCALES / f"{language}.po"
    if not path.exists():
        return Catalog(locale=language, project="Fieldpost", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, locale=language)


def update(language: str) -> list[str]:
    """Add new phrases, drop unused ones, and give those that are still to translate."""
    catalogue = read(language)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with (LOCALES / f"{language}.po").open("wb") as file:
        pofile.write_po(
            file, catalogue, width=0, sort_by_file=True, ignore_obsolete=True, include_lineno=False
        )
    return untranslated(catalogue)


def untranslated(catalogue: Catalog) -> list[str]:
    def done(message: Message) -> bool:
        forms = message.string if isinstance(message.string, tuple | list) else [message.string]
        return all(forms) and not message.fuzzy

    return [str(message.id) for message in catalogue if message.id and not done(message)]


if __name__ == "__main__":
    for code in sys.argv[1:] or languages()[1:]:
        if not (code.isalpha() and code.islower() and localedata.exists(code)):
            sys.exit(f'"{code}" is not the code of a language, such as de or pt.')
        print(f"{code}: {len(update(code))} to translate in {LOCALES / code}.po")
