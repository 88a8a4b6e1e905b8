"""The manual's page of commands, made from their definitions: `make docs`."""

from bot.commands.command import Command, Kind, by_heading
from bot.commands.italian_names import ITALIAN_NAMES
from bot.commands.registry import COMMANDS

_HEAD = """\
# Commands

<!-- Made by `make docs` from the definitions in bot/commands. -->

You need three commands: `/new`, `/club` and `/help`. Their buttons, and those of a game, lead to the
others. This page is for those who would rather type.

The commands are the same on Discord, Telegram and the terminal. Every argument may be left out, and is then
asked for with buttons. Letter case, accents and punctuation in names do not matter, names of several words
need no quotes, and a unique beginning is enough. Someone who holds several seats can add `seat=NAME` to any
command.
"""
_ITALIAN = """\
## Italian names

These work in a chat of any language. Discord offers the first of each to those who have set it to Italian.

| Command | In Italian |
|---|---|"""


def _row(command: Command) -> str:
    arguments = "; ".join(
        f"{'an attached file' if param.kind is Kind.FILE else f'`{param.name}`'}: {param.description}"
        for param in command.params
    )
    cells = (f"`{command.usage}`", str(command.description), arguments)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def page() -> str:
    sections = [_HEAD]
    for _, title, commands in by_heading(COMMANDS):
        rows = map(_row, commands)
        sections.append(
            "\n".join((f"## {title}\n", "| Command | Does | Arguments |", "|---|---|---|", *rows, ""))
        )
    italian = (
        f"| `/{name}` | {', '.join(f'`/{each}`' for each in names)} |"
        for name, names in ITALIAN_NAMES.items()
    )
    return "\n".join((*sections, _ITALIAN, *italian, ""))


if __name__ == "__main__":
    print(page(), end="")
