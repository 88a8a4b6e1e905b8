"""One terminal table: a line goes in, and all that anyone at the table would see comes out."""

import re
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bot.adapters.terminal.picture_folder import PictureFolder
from bot.adapters.terminal.uploads import file_named, read_file, split_upload
from bot.chat import COMPUTER, TERMINAL, Button, File, Message, Person, Place, Reply, Request
from bot.commands.command import Kind
from bot.commands.registry import command_named
from bot.narration.language import Say
from bot.service import Service
from core.engine.phrase import phrase
from core.engine.refusal import Refused

FIRST_PLAYER = "player1"
ADMIN = "admin"

_LONGEST_NAME = 32
_SPEAKER = re.compile(r"@([^\s/]*)\s*(.*)", re.DOTALL)
_NAMED = re.compile(r"(?:@|\bopponent=)([^\s@]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Shown:
    """A message, who may see it (None is everybody), and where its picture and file were put."""

    to: str | None
    message: Message
    picture: Path | None = None
    file: Path | None = None

    @property
    def buttons(self) -> tuple[Button, ...]:
        return tuple(each for each in (*self.message.buttons, *self.message.navigation) if not each.url)

    @property
    def pings(self) -> str:
        return " ".join(f"@{person.name}" for person in self.message.mentions)


@dataclass(frozen=True)
class Answer:
    ok: bool
    shown: list[Shown]
    game: dict[str, Any] | None
    data: dict[str, Any] = field(default_factory=dict)


def split_speaker(line: str) -> tuple[str | None, str]:
    """The name after a leading "@", if any, and the rest of the line."""
    match = _SPEAKER.fullmatch(line.strip())
    return (match[1].rstrip(":,")[:_LONGEST_NAME] or None, match[2]) if match else (None, line.strip())


class TerminalChat:
    def __init__(self, service: Service, name: str, picture_folder: PictureFolder) -> None:
        self.picture_folder = picture_folder
        self.say = Say()
        self._service = service
        self._place = Place(TERMINAL, name, title=name)
        service.resume(self._place)
        # A name keeps the letter case in which it was first typed.
        self._people: dict[str, Person] = {}
        # The board page's thread also runs what is due.
        self._turn = threading.Lock()

    def send(self, speaker: str, text: str) -> Answer:
        """Type a command."""
        try:
            text, upload = self._with_upload(text)
        except Refused as refused:
            return self.refuse(speaker, refused)
        named = [name for name in _NAMED.findall(text) if name.casefold() != COMPUTER]
        mentioned = tuple(self._person(name[:_LONGEST_NAME]) for name in named[:8])
        return self._answer(speaker, text, upload=upload, mentioned=mentioned)

    def press(self, speaker: str, button: Button) -> Answer:
        return self._answer(speaker, button.token, pressed=True)

    def refuse(self, speaker: str, refused: Refused) -> Answer:
        """Say no to a line that never reaches the bot."""
        message = Message(text=self.say.refusal(refused))
        return Answer(False, [Shown(self._person(speaker).name, message)], self.game())

    def game(self) -> dict[str, Any] | None:
        """The public state of the game at this table."""
        return self._service.public_state(self._place)

    def board_link(self, speaker: str) -> str:
        """Empty without a board page."""
        if not self._service.transactions.board_url:
            return ""
        return str(self._service.handle(self._request(speaker, "/board")).data.get("url", ""))

    def catch_up(self, *, take: bool) -> list[Message]:
        """After a move on the board page. Unless it is taken, the news waits for the next line."""
        with self._turn:
            self._service.run_due()
            waiting = self._service.take_outgoing(self._place) if take else ()
        return [outgoing.message for outgoing in waiting if outgoing.to is None and not outgoing.edit]

    def _answer(self, speaker: str, text: str, **details: Any) -> Answer:
        with self._turn:
            return self._answer_in_turn(speaker, text, **details)

    def _answer_in_turn(self, speaker: str, text: str, **details: Any) -> Answer:
        request = self._request(speaker, text, **details)
        reply: Reply = self._service.handle(request)
        self.say = Say(reply.language)
        game = self.game() if self._service.run_due() or reply.game is None else reply.game
        shown = [self._shown(request.person.name, message) for message in reply.messages]
        for outgoing in self._service.take_outgoing(self._place):
            # The panel has just shown what a silent edit of the table would repeat.
            if not (outgoing.edit and outgoing.slot.startswith("table:")):
                shown.append(self._shown(outgoing.to.name if outgoing.to else None, outgoing.message))
        return Answer(reply.ok, shown, game, reply.data)

    def _request(self, speaker: str, text: str, **details: Any) -> Request:
        person = self._person(speaker)
        return Request(person=person, place=self._place, text=text, admin=person.id == ADMIN, **details)

    def _person(self, name: str) -> Person:
        key = name.casefold()
        return self._people.setdefault(key, Person(TERMINAL, key, name, handle=key))

    def _with_upload(self, text: str) -> tuple[str, File | None]:
        word, _, arguments = text.replace("\t", " ").partition(" ")
        command = command_named(word.removeprefix("/").lower())
        if command and any(param.kind is Kind.FILE for param in command.params):
            arguments, upload = split_upload(arguments)
            return f"{word} {arguments}", upload
        if not command and (dropped := file_named(text)):
            return "/new", read_file(dropped)
        if not text.startswith("/"):
            raise Refused(phrase("Commands begin with a slash. /help lists them all."), id="no-slash")
        return text, None

    def _shown(self, to: str | None, message: Message) -> Shown:
        folder = self.picture_folder
        try:
            picture = folder.add_picture(message.picture) if message.picture else None
            return Shown(to, message, picture, folder.add_file(message.file) if message.file else None)
        except OSError as error:
            # The command is stored by now, so its answer must still be shown.
            words = phrase(
                "The picture or file could not be put in {folder}: {cause}.",
                folder=str(folder.folder),
                cause=str(error.strerror),
            )
            return Shown(to, replace(message, text=f"{message.text}\n\n{self.say(words)}".strip()))
