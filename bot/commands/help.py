"""`/help`, made from the definitions of the commands."""

from collections.abc import Sequence

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Param, by_heading
from bot.commands.italian_names import ENGLISH_NAMES, ITALIAN_NAMES
from bot.games.presenter import Scene
from bot.narration.language import spellings
from bot.tables.wording import lines, paragraphs
from core.engine.names import find, fold
from core.engine.phrase import phrase

_ABOUT = "about-"


def help_command(others: Sequence[Command]) -> Command:
    listed = [command for command in others if command.listed]
    which = Param(
        "command",
        phrase("The command to explain"),
        suggest=lambda call: [(f"/{command.name}", command.name) for command in listed],
    )
    description = phrase("List the commands, or explain one")
    itself = Command(
        "help",
        description,
        Heading.LOOK,
        lambda call: _show(listed, call),
        [which],
        looks_only=True,
        menu=InMenu.ALL,
    )
    listed.append(itself)
    return itself


def _show(commands: Sequence[Command], call: Call) -> None:
    say = call.say
    headings = by_heading(commands)
    if not call.words:
        intro = phrase("Start with /new, then play by the buttons. Any command asks for what you leave out.")
        index = [f"{say(title)}: {' '.join(f'/{c.name}' for c in under)}" for _, title, under in headings]
        if say.language == "it":
            italian = " ".join(f"/{names[0]}" for names in ITALIAN_NAMES.values())
            index.append(say(phrase("In Italian too: {commands}", commands=italian)))
        buttons = [Button(say(title), f"/help {_ABOUT}{key}") for key, title, _ in headings]
        return call.show(
            Scene(title=say(phrase("Help")), text=paragraphs(say(intro), *index), buttons=buttons)
        )
    back = [Button(say(phrase("◂ Back")), "/help")]
    typed = fold(call.rest)
    for key, title, under in headings:
        by_button = call.rest.startswith(_ABOUT) and fold(_ABOUT + key).startswith(typed)
        if by_button or typed in map(fold, spellings(title)):
            text = lines(*(f"/{command.name}: {say(command.description)}" for command in under))
            return call.show(Scene(title=say(title), text=text), navigation=back)
    command = find(
        ENGLISH_NAMES.get(typed, call.rest), ((f"/{c.name}", c) for c in commands), phrase("command")
    )
    params = [f"{param.name}: {say(param.description)}" for param in command.params]
    return call.show(
        Scene(title=command.usage, text=paragraphs(say(command.description), lines(*params))), navigation=back
    )
