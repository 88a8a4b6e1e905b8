"""The definition of a chat command, from which every platform's list, and `/help`, are made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import TYPE_CHECKING

from bot.chat import ReplyKind
from bot.games.registry import PRESENTERS
from core.engine.names import fold
from core.engine.phrase import Phrase, phrase

if TYPE_CHECKING:
    from bot.commands.call import Call
    from bot.tables.table import Table

# A label and the text that it stands for. `Call.words` holds the arguments before the one being typed.
Suggester = Callable[["Call"], Iterable[tuple[str, str]]]


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    PERSON = auto()
    FILE = auto()


class Heading(Enum):
    """The headings of `/help`."""

    GAME = phrase("Starting and ending")
    PLAY = phrase("Taking a turn")
    LOOK = phrase("Looking around")
    # In its place stands the title of each game that has commands of its own.
    OWN_GAME = None
    DECKS = phrase("Cards and dice")
    GROUP = phrase("Playing over days")
    CLUB = phrase("The club")
    SETTINGS = phrase("Settings")


class InMenu(Flag):
    """Which of Telegram's menus show a command. A newcomer should meet about a dozen; the rest still work."""

    NONE = 0
    PRIVATE = 1
    GROUP = 2
    # For a group's admins, beside the group's commands.
    ADMINS = 4
    ALL = PRIVATE | GROUP


@dataclass(frozen=True)
class Param:
    """No parameter is required: a command asks with buttons for what is left out."""

    name: str
    description: Phrase
    kind: Kind = Kind.TEXT
    # Typed as name=value. The others are typed in order, and may be several words each.
    keyword: bool = False
    choices: Sequence[str] = ()
    suggest: Suggester | None = None
    # With it, a command that otherwise only looks changes something.
    changes: bool = False


@dataclass(frozen=True)
class WithGame:
    """What a command that needs a game runs. The dispatcher finds the game, or refuses."""

    run: Callable[["Call", "Table"], None]


@dataclass(frozen=True)
class Command:
    name: str
    # At most 100 characters, in every language.
    description: Phrase
    heading: Heading
    run: Callable[["Call"], None] | WithGame
    params: Sequence[Param] = ()
    # The ruleset that it belongs to, if only one.
    game: str | None = None
    # Its very words may give something away, so typing it in a group earns a warning.
    secret: bool = False
    # It changes nothing, so a link may open it.
    looks_only: bool = False
    # False for those that only buttons and adapters send.
    listed: bool = True
    menu: InMenu = InMenu.NONE
    # It also works where the bot is absent, for someone who has added the app to his Discord account.
    anywhere: bool = False
    replies_with: ReplyKind | None = None

    @property
    def reply_kind(self) -> ReplyKind:
        plays = self.game is not None or self.heading is Heading.PLAY
        return self.replies_with or (ReplyKind.PLAY if plays else ReplyKind.OTHER)

    @property
    def usage(self) -> str:
        words = [
            f"[{param.name}={'|'.join(param.choices) or param.name.upper()}]"
            if param.keyword
            else f"[{'|'.join(param.choices) or param.name.upper()}]"
            for param in self.params
            if param.kind is not Kind.FILE
        ]
        return " ".join((f"/{self.name}", *words))


def by_heading(commands: Sequence[Command]) -> list[tuple[str, Phrase, list[Command]]]:
    """The listed commands under each heading, with its key and its title."""
    groups: list[tuple[str, Phrase, list[Command]]] = []
    for heading in Heading:
        under = [command for command in commands if command.listed and command.heading is heading]
        if heading.value:
            groups.append((heading.name.lower(), heading.value, under))
            continue
        for name, presenter in PRESENTERS.items():
            groups.append((fold(str(presenter.title)), presenter.title, [c for c in under if c.game == name]))
    return [group for group in groups if group[2]]
