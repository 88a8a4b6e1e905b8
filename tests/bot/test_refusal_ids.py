"""Programs and tests tell the frame's refusals apart by their ids."""

import ast
import re

from tests.scramble import BOT, frame_files


def lacking_an_id(source):
    """The lines that make a refusal, or start a subclass of one, with neither an id nor a rule's."""
    tree = ast.parse(source)
    calls = [node for node in ast.walk(tree) if is_call(node, r"(\w+\.)?Refused\w*")]
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and "Refused" in map(ast.unparse, node.bases):
            calls += [inner for inner in ast.walk(node) if is_call(inner, r"super\(\)\.__init__")]
    return [call.lineno for call in calls if not has_id(call)]


def is_call(node, name):
    return isinstance(node, ast.Call) and re.fullmatch(name, ast.unparse(node.func))


def has_id(call):
    given = [*call.args[1:2], *(each.value for each in call.keywords if each.arg in ("id", "rule"))]
    if ast.unparse(call.func) == "RefusedWithButtons":  # its second argument is a button
        given = [each.value for each in call.keywords if each.arg == "id"]
    return any(not isinstance(each, ast.Constant) or each.value for each in given)


def test_every_refusal_of_the_frame_has_an_id():
    found = {str(path.relative_to(BOT)): lacking_an_id(path.read_text("utf-8")) for path in frame_files()}
    assert "commands/call.py" in found
    assert {name: lines for name, lines in found.items() if lines} == {}


def test_a_refusal_without_an_id_is_noticed():
    source = """raise Refused(why)
raise Refused(why, id="")
raise RefusedWithButtons(why, button)
raise Refused(why, id="no-seat")
class Busy(Refused):
    def __init__(self): super().__init__(why)
"""
    assert sorted(lacking_an_id(source)) == [1, 2, 3, 6]
