"""Plain data as TOML that is pleasant to edit: one unit a line, long lists wrapped, prose as paragraphs."""

import json
import re
import textwrap
from collections.abc import Mapping
from typing import Any

WIDTH = 110
_INDENT = "  "


def lay_out(top: Mapping[str, Any], tables: Mapping[tuple[str, ...], Mapping[str, Any]]) -> str:
    blocks = ["\n".join(_assignment(key, value) for key, value in top.items())]
    for path, table in tables.items():
        header = f"[{'.'.join(map(_key, path))}]"
        blocks.append("\n".join([header, *(_assignment(key, value) for key, value in table.items())]))
    return "\n\n".join(blocks) + "\n"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    # JSON writes strings, whole numbers and booleans as TOML does.
    return json.dumps(value, ensure_ascii=False)


def _assignment(key: str, value: Any) -> str:
    line = f"{_key(key)} = {_inline(value)}"
    if isinstance(value, str) and (len(line) > WIDTH or "\n" in value):
        return f"{_key(key)} = {_prose(value)}"
    if not isinstance(value, list):
        return line
    one_a_line = any(not isinstance(item, str) or " " in item for item in value)
    if len(line) <= WIDTH and not (len(value) > 1 and isinstance(value[0], dict | list)):
        return line
    rows = [f"{_inline(item)}," for item in value]
    if not one_a_line:
        rows = textwrap.wrap(
            " ".join(rows), WIDTH - len(_INDENT), break_on_hyphens=False, break_long_words=False
        )
    return "\n".join([f"{_key(key)} = [", *(_INDENT + row for row in rows), "]"])


def _prose(text: str) -> str:
    """A backslash ends each line that goes on, so the wrapping is not part of the text."""
    paragraphs = []
    for paragraph in text.split("\n"):
        rows = [""]
        for word in re.findall(r"[^ ]+ *", _inline(paragraph)[1:-1]):
            if rows[-1] and len(rows[-1] + word) > WIDTH - 4:
                rows.append("")
            rows[-1] += word
        paragraphs.append("\\\n".join(rows))
    return '"""\n' + "\n".join(paragraphs) + '"""'
