"""Lists the templates that a release can store: `python -m tests.upgrades.freeze_templates VERSION [ROOT]`.

It errs on the side of too many. Any phrase of the rules may reach an event, a state, a seat's title or a
scenario's notes, and even their refusals are logged when they stop a queue. The bot stores only log notes.
"""

import ast
import json
import sys
from pathlib import Path

from bot.narration.catalogue import templates_in

FROZEN = Path(__file__).parent / "frozen"
# Its phrases only ever refuse a file.
_NEVER_STORED = ("core/fof/files/reading.py",)
# The calls that write a log note, and the functions that word one for them.
_WRITERS = ("table.note", "table.rewind", "table.rechoose", "_stop")
_WORDERS = ("outcome", "as_shown")


def storable(root):
    sources = [
        path.read_text(encoding="utf-8")
        for path in (root / "core").rglob("*.py")
        if path.relative_to(root).as_posix() not in _NEVER_STORED
    ]
    for path in (root / "bot").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        nodes = list(ast.walk(ast.parse(source)))
        if path.parent.name == "tables" and any(map(_makes_a_note, nodes)):
            sources.append(source)  # there, a note's words pass through variables and helpers
        else:
            sources += [ast.unparse(node) for node in nodes if _makes_a_note(node)]
            sources += _notes_by_name(nodes)
    return sorted({forms for source in sources for forms in templates_in(source)})


def _notes_by_name(nodes):
    """What is assigned to the variables that are then logged."""
    calls = [node for node in nodes if isinstance(node, ast.Call) and _makes_a_note(node)]
    names = {given.id for call in calls for given in call.args if isinstance(given, ast.Name)}
    assignments = [node for node in nodes if isinstance(node, ast.Assign)]
    return [ast.unparse(node) for node in assignments if ast.unparse(node.targets[0]) in names]


def _makes_a_note(node):
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).endswith(_WRITERS)
    return isinstance(node, ast.FunctionDef) and node.name in _WORDERS


if __name__ == "__main__":
    version, *tree = sys.argv[1:]
    found = storable(Path(tree[0]) if tree else Path(__file__).parents[2])
    with (FROZEN / f"{version}.templates.jsonl").open("x", encoding="utf-8") as file:
        file.writelines(json.dumps(forms, ensure_ascii=False) + "\n" for forms in found)
