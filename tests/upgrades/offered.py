"""What a release offers to programs and players, as plain data.

`python -m tests.upgrades.offered VERSION` freezes it. For an older release, run this file by its path, from a
checkout of that release and with `PYTHONPATH=.`.
"""

import ast
import inspect
import json
import lzma
import pkgutil
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import typer
from msgspec import structs
from typer.testing import CliRunner

from bot.cli.main import app
from bot.commands.registry import COMMANDS
from bot.settings import Settings
from core.fof.files import builtin_missions
from core.m44.opponent import AGENTS
from core.m44.scenarios import builtin_scenarios
from tests.bot.chat_table import Chat, fresh_database

HERE = Path(__file__).parent
_PACKAGES = ("core.engine", "core.cards")
_MODULES = ("core.m44.ruleset", "core.m44.files", "core.m44.scenarios", "core.fof.ruleset", "core.fof.files")
_UPLOADS = {
    "weather": "name,count\nFog,9\n",
    "duel": """name = "Duel"
cards = 4
units = [
  { at = "G3", side = "allies", type = "truck", figures = 2 },
  { at = "F4", side = "allies", type = "infantry", losses = 2 },
  { at = "G4", side = "allies", type = "armor" },
  { at = "G6", side = "axis", type = "infantry" },
]
practice = { hands = { allies = ["Attack Center"], axis = ["Barrage"] }, dice = ["star", "star", "star"] }
""",
}
_JSON_LINES = (
    *("/new m44 crossroads opponent=south", "@south /hand", "/options", "/scenarios", "/draw poker 1"),
    *("/resign", "/new fof first-steps"),
)


def python_names():
    """Each public name by its full path, with its parameters if it has any."""
    inside = (pkgutil.iter_modules(import_module(each).__path__, f"{each}.") for each in _PACKAGES)
    found = {}
    for module in map(import_module, (*_MODULES, *(each.name for package in inside for each in package))):
        for name in (*_defined_in(module), *getattr(module, "__all__", ())):
            if not name.startswith("_"):
                found |= _described(f"{module.__name__}:{name}", getattr(module, name))
    return found


def _defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (each.id for each in targets if isinstance(each, ast.Name))


def _described(path, thing):
    ours = [base for base in getattr(thing, "__mro__", ()) if base.__module__.startswith("core.")]
    members = {f"{path}.{name}" for base in ours for name in vars(base) if not name.startswith("_")}
    return {each: parameters(each) for each in (path, *members)}


def parameters(path):
    """Each as its name, its kind, and whether it must be given."""
    thing = pkgutil.resolve_name(path)
    if path.endswith(".state_type"):  # a ruleset names this class, but only the rules make one
        return []
    if not getattr(thing, "__module__", "").startswith("core.") or not callable(thing):
        return []
    try:
        signature = inspect.signature(thing)
    except ValueError:  # an exception with no constructor of its own
        return []
    return [
        [each.name, each.kind.name, each.default is each.empty and not each.kind.name.startswith("VAR")]
        for each in signature.parameters.values()
    ]


def chat_commands():
    """Lines such as `/new`, `/new side=` and `/new side=axis`. Discord passes every argument by its name."""
    for command in COMMANDS:
        yield f"/{command.name}"
        for param in command.params:
            name = f"/{command.name} {param.name}{'=' if param.keyword else ':'}"
            yield from (name + choice for choice in ("", *param.choices))


def flags(command, name):
    """A line for the command, for each of its flags, and for each argument by its position."""
    yield name
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    yield from (f"{name} #{number}" for number, _ in enumerate(arguments, 1))
    yield from (f"{name} {flag}" for param in command.params if param not in arguments for flag in param.opts)
    for own, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{name} {own}")


def names():
    built_in = (*builtin_scenarios(), *builtin_missions())
    return {
        "chat": sorted(chat_commands()),
        "program": sorted(flags(typer.main.get_command(app), "fieldpost")),
        "settings": sorted(f"{field.encode_name}={field.default}" for field in structs.fields(Settings)),
        "scenarios": sorted(built_in),
        "agents": sorted(AGENTS),
    }


def keys_of(value, path=""):
    """Every key by its path, with the type of its value."""
    if isinstance(value, dict):
        return {key for name, inner in value.items() for key in keys_of(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {path, *(key for inner in value for key in keys_of(inner, f"{path}[]"))}
    return {path} if value is None else {path, f"{path}: {type(value).__name__}"}


def typed(lines):
    """Each line is a speaker, a command that must be accepted, and perhaps `<` and a file to send with it."""
    chat, answers = Chat(), []
    for line in lines:
        name, _, text = line.partition(" ")
        text, _, file = text.partition(" < ")
        mentioned = tuple(map(chat.person, re.findall(r"@(\w+)", text)))
        reply = chat.do(name, text, file=_UPLOADS.get(file), mentioned=mentioned, admin=name == "admin")
        answers.append([line, sorted(keys_of(reply.data))])
    chat.close()
    return answers


def printed(folder):
    """The keys of the JSON that the program prints."""
    (scenario := folder / "duel.toml").write_text(_UPLOADS["duel"])
    play = ["play", "--json", "--seed", "1", "--db", str(fresh_database()), "--images", str(folder)]
    runs = {
        "play": (play, "\n".join(_JSON_LINES)),
        "check": (["scenario", "check", "--json", str(scenario)], None),
        "selfplay": (["selfplay", "m44", "--scenario", "first-lesson", "--games", "1"], None),
    }
    found = set()
    for name, (arguments, lines) in runs.items():
        output = CliRunner().invoke(app, arguments, input=lines, catch_exceptions=False).stdout
        found |= keys_of([json.loads(line) for line in output.splitlines()], name)
    return sorted(found)


def _from_the_release(root):
    pages = {
        page: page.read_text(encoding="utf-8") for page in (root / "README.md", *root.glob("docs/**/*.md"))
    }
    files = {path.name: path.read_text(encoding="utf-8") for path in root.glob("core/**/*.toml")}
    for page, text in pages.items():
        blocks = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
        for number, block in enumerate(blocks, 1):
            # A mission finds its theatre by the file's name.
            theatre = re.match(r'name = "(.+)"\ntype = "theatre"', block)
            files[f"{theatre[1]}.toml" if theatre else f"{page.stem}-{number}.toml"] = block
    manual = "\n".join(pages.values())
    modules = re.findall(r"python -m ((?:bot|tests)[\w.]+)([^`\n]*)", manual)
    sessions = (HERE / "offered_commands.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    with tempfile.TemporaryDirectory() as folder:
        return {
            "names": names(),
            "python": python_names(),
            "files": files,
            "modules": sorted({(module, *re.findall(r"--[\w-]+", rest)) for module, rest in modules}),
            "sessions": [typed(session.splitlines()) for session in sessions],
            "printed": printed(Path(folder)),
        }


if __name__ == "__main__":
    offered = json.dumps(_from_the_release(Path.cwd()), sort_keys=True)
    with (HERE / "frozen" / f"{sys.argv[1]}.offered.json.xz").open("xb") as target:
        target.write(lzma.compress(offered.encode()))
