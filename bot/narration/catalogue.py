"""Keeping the gettext catalogues in step with the code: `python -m bot.narration.catalogue [LANGUAGE…]`."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, Message, pofile

from bot.narration.language import GAMES, LOCALES, catalogue_paths, languages
from bot.narration.translations import finished, parse

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("bot", "core", "renderers")
# A folder in one of these belongs to the game of the same name in `GAMES`.
_GAME_FOLDER = re.compile(r"(?:core|renderers|bot/games|bot/commands)/(\w+)/")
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
    """All of a language's catalogues as one."""
    whole = _open(LOCALES / f"{language}.po")
    for path in catalogue_paths(language):
        if path.parent != LOCALES:
            for message in _open(path):
                if message.id and _progress(message) >= _progress(whole.get(message.id)):
                    whole.delete(message.id)
                    whole[message.id] = message
    return whole


def update(language: str) -> dict[Path, list[str]]:
    """Add, drop and move phrases as the source has, and give those that each file still has to translate."""
    whole = read(language)
    whole.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    shared = LOCALES / f"{language}.po"
    parts: dict[Path, list[Message]] = {path: [] for path in (shared, *catalogue_paths(language))}
    for message in whole:
        if message.id:
            parts.setdefault(_folder(message) / shared.name, []).append(message)
    left = {}
    # The shared file comes last, so that a failure halfway loses nothing that was moving out of it.
    for path in sorted(parts, key=lambda path: path == shared):
        part = Catalog(locale=language, fuzzy=False)
        part.mime_headers = whole.mime_headers
        part.header_comment = _open(path).header_comment
        for message in parts[path]:
            part[message.id] = message
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            pofile.write_po(file, part, width=0, sort_by_file=True, include_lineno=False)
        left[path] = untranslated(part)
    return left


def untranslated(catalogue: Catalog) -> list[str]:
    return [str(message.id) for message in catalogue if message.id and not finished(message)]


def _open(path: Path) -> Catalog:
    if path.exists():
        return parse(path.read_bytes(), path.stem)
    new = Catalog(locale=path.stem, project="Fieldpost", fuzzy=False)
    if path.parent != LOCALES:
        new.header_comment = (
            "# The phrases that only this game uses.\n"
            f"# Notes for translators are at the top of bot/narration/locales/{path.name}."
        )
    return new


def _progress(message: Message | None) -> tuple[bool, bool]:
    """Of two entries for one phrase, a finished one is kept before a draft, and that before an empty one."""
    return (finished(message), any(message.string or ())) if message else (False, False)


def _folder(message: Message) -> Path:
    """A game's own, if nothing else uses the phrase."""
    game, *others = {found[1] if (found := _GAME_FOLDER.match(file)) else "" for file, _ in message.locations}
    own = game and not others and (GAMES / game / "__init__.py").exists()
    return GAMES / game / "locales" if own else LOCALES


if __name__ == "__main__":
    for code in sys.argv[1:] or languages()[1:]:
        if not (code.isalpha() and code.islower() and localedata.exists(code)):
            sys.exit(f'"{code}" is not the code of a language, such as de or pt.')
        for po, phrases in update(code).items():
            print(f"{code}: {len(phrases)} to translate in {po}")
