"""`/help`: what people come to do, by buttons, and behind that the list of commands."""

from collections.abc import Callable, Iterable, Sequence

from bot.chat import Button, Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Param, by_heading
from bot.commands.italian_names import ENGLISH_NAMES, ITALIAN_NAMES
from bot.narration.language import spellings
from bot.narration.layout import lines, paragraphs
from core.engine.names import find, fold
from core.engine.phrase import Phrase, phrase

# A button's label and its command.
Way = tuple[Phrase, str]

_ABOUT = "about-"
_HOME = (phrase("◂ Back"), "/help")


def help_command(others: Sequence[Command]) -> Command:
    listed = [command for command in others if command.listed]
    which = Param(
        "command",
        phrase("The command to explain, or all"),
        suggest=lambda call: [(f"/{command.name}", command.name) for command in listed],
    )
    description = phrase("See what you can do, or have a command explained")
    itself = Command(
        "help",
        description,
        Heading.LOOK,
        lambda call: _help(listed, call),
        [which],
        looks_only=True,
        menu=InMenu.ALL,
    )
    listed.append(itself)
    return itself


def _help(commands: Sequence[Command], call: Call) -> None:
    if page := _PAGES.get(call.rest):
        page(call)
    elif fold(call.rest) == "all":
        _index(commands, call)
    else:
        _explain(commands, call)


def _answer(call: Call, title: str, text: str, ways: Iterable[Way] = (), last: Way = _HOME) -> None:
    """These buttons belong to no game, so they mean the same wherever the help was opened from."""
    *buttons, onward = (Button(call.say(label), command) for label, command in (*ways, last))
    call.find_table()
    call.answer(
        Message(title=title, text=text, buttons=tuple(buttons), navigation=(onward, *call.back_to_the_game()))
    )


def _home(call: Call) -> None:
    three = phrase(
        "You need three commands. The rest is buttons.\n\n"
        "/new opens a game, with friends or against the computer.\n"
        "/club has the group's challenges, tournaments and ratings.\n"
        "/help brings you back here.\n\n"
        "In a game, tap Take turn under the map. More has the log, the rules and the other things that "
        "you can do there."
    )
    ways = (
        (phrase("New game"), "/new"),
        (phrase("Five-minute lesson"), "/lesson"),
        (phrase("Campaigns"), "/campaign list"),
        (phrase("My games"), "/games"),
        (phrase("The club"), "/club"),
        (phrase("Rules"), "/rules"),
        (phrase("Cards and dice"), "/help for-cards"),
        (phrase("Your own files"), "/help for-files"),
        (phrase("Settings"), "/help for-settings"),
    )
    _answer(call, call.say(phrase("Help")), call.say(three), ways, (phrase("All commands"), "/help all"))


def _cards(call: Call) -> None:
    text = phrase(
        "I draw cards and roll dice for any game, such as one on your own table. For Fields of Fire, the "
        "companion also reads the cards for you and walks through the turn."
    )
    ways = (
        (phrase("Draw a card"), "/draw"),
        (phrase("Decks"), "/deck list"),
        (phrase("Roll dice"), "/roll"),
        (phrase("Fields of Fire companion"), "/companion"),
    )
    _answer(call, call.say(phrase("Cards and dice")), call.say(text), ways)


def _files(call: Call) -> None:
    text = phrase(
        "A file needs a typed command to go with it.\n\n"
        "/new plays a scenario or mission, from a .m44 or TOML file.\n"
        "/campaign plays a campaign, from a TOML file.\n"
        "/scenarios keeps any of these, or a theatre, in the club's library.\n"
        "/deck add NAME makes a deck from a list, a spreadsheet or a picture of cards.\n\n"
        "On Discord, attach the file as the command's file option. On Telegram, write the command as the "
        "file's caption. At the terminal, type the file's path after the command."
    )
    ways = ((phrase("Library"), "/club library"), (phrase("Decks"), "/deck list"))
    _answer(call, call.say(phrase("Your own files")), call.say(text), ways)


def _settings(call: Call) -> None:
    text = phrase("The language is for everyone in this chat. Your reminders hold for all your games.")
    ways = [(phrase("Language"), "/language"), (phrase("Reminders"), "/remind")]
    if call.request.admin and not call.here.record.private:
        ways.append((phrase("For admins"), "/admin"))
    ways.append((phrase("Forget me…"), "/forget"))
    _answer(call, call.say(phrase("Settings")), call.say(text), ways)


_PAGES: dict[str, Callable[[Call], None]] = {
    "": _home,
    "for-cards": _cards,
    "for-files": _files,
    "for-settings": _settings,
}


def _index(commands: Sequence[Command], call: Call) -> None:
    say, headings = call.say, by_heading(commands)
    intro = phrase("Any command asks for what you leave out. To have one explained, type /help and its name.")
    index = [f"{say(title)}: {' '.join(f'/{c.name}' for c in under)}" for _, title, under in headings]
    if say.language == "it":
        italian = " ".join(f"/{names[0]}" for names in ITALIAN_NAMES.values())
        index.append(say(phrase("In Italian too: {commands}", commands=italian)))
    ways = [(title, f"/help {_ABOUT}{key}") for key, title, _ in headings]
    _answer(call, say(phrase("All commands")), paragraphs(say(intro), *index), ways)


def _explain(commands: Sequence[Command], call: Call) -> None:
    """One heading's commands, or one command."""
    say, typed, back = call.say, fold(call.rest), (phrase("All commands"), "/help all")
    for key, title, under in by_heading(commands):
        by_button = call.rest.startswith(_ABOUT) and fold(_ABOUT + key).startswith(typed)
        if by_button or typed in map(fold, spellings(title)):
            text = lines(*(f"/{command.name}: {say(command.description)}" for command in under))
            return _answer(call, say(title), text, last=back)
    command = find(
        ENGLISH_NAMES.get(typed, call.rest), ((f"/{c.name}", c) for c in commands), phrase("command")
    )
    params = [f"{param.name}: {say(param.description)}" for param in command.params]
    return _answer(call, command.usage, paragraphs(say(command.description), lines(*params)), last=back)
