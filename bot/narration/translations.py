"""Reading a .po file for use. Babel keeps the files, but takes ten times as long to read one."""

import gettext
import json
import re
from collections.abc import Iterator

from core.engine.phrase import Phrase

_LINE = re.compile(
    r'^(?:(?P<flags>#,.*)|(?P<keyword>msg\S+)? *"(?P<text>.*)") *$',
    re.MULTILINE,
)
_PLURAL_RULE = re.compile(r"^Plural-Forms:.*\bplural=([^;\n]+)", re.MULTILINE)


class Translations:
    """One language's templates. What it lacks stays in English."""

    def __init__(self, po_text: str) -> None:
        self._forms = dict(_entries(po_text))
        header = self._forms.pop(("", None), [""])[0]
        rule = _PLURAL_RULE.search(header)
        self._form_for = gettext.c2py(rule[1] if rule else "n != 1")

    def template(self, words: Phrase) -> str:
        forms = self._forms.get((words.template, words.plural))
        if not words.plural:
            return forms[0] if forms else words.template
        if not forms:
            return words.template if words.count == 1 else words.plural
        return forms[min(self._form_for(words.count), len(forms) - 1)]


def _entries(po_text: str) -> Iterator[tuple[tuple[str, str | None], list[str]]]:
    """The English singular and plural of each finished entry, with its translated forms."""
    entries: list[tuple[bool, dict[str, str]]] = []
    fuzzy, keyword = False, ""
    for flags, new_keyword, text in _LINE.findall(po_text):
        if flags:
            fuzzy = "fuzzy" in flags
            continue
        if new_keyword == "msgid":
            entries.append((fuzzy, {}))
            fuzzy = False
        # A line without a keyword carries on the one before.
        keyword = new_keyword or keyword
        fields = entries[-1][1]
        fields[keyword] = fields.get(keyword, "") + (json.loads(f'"{text}"') if "\\" in text else text)
    for fuzzy, fields in entries:
        english = fields.pop("msgid"), fields.pop("msgid_plural", None)
        if all(fields.values()) and not fuzzy:
            yield english, list(fields.values())
