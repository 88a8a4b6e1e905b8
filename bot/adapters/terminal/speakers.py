"""Who is at the keyboard, and which button each number stands for."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from bot.adapters.terminal.chat import FIRST_PLAYER, Answer, Shown, TerminalChat, split_speaker
from bot.chat import COMPUTER, Button, Message
from bot.commands.registry import command_named
from core.engine.names import fold
from core.engine.phrase import phrase
from core.engine.refusal import Refused


@dataclass(frozen=True)
class Choice:
    button: Button
    # Who presses it when its number is typed.
    presser: str


class Speakers:
    """People share one keyboard: pressing a button that is meant for another player hands it to him."""

    def __init__(self, chat: TerminalChat) -> None:
        self.chat = chat
        self.speaker = FIRST_PLAYER
        self.choices: list[Choice] = []

    def open(self) -> Answer:
        """The game that this table was left with, or else a greeting."""
        game = self.chat.game()
        if not game or game["over"]:
            return self._numbered(self.chat.send(self.speaker, "/start"))
        self.speaker = next(iter(_awaited(game) + _seated(game)), FIRST_PLAYER)
        return self._numbered(self.chat.send(self.speaker, "/turn"))

    def enter(self, line: str) -> Answer:
        name, text = split_speaker(line)
        if name and not text:
            self.speaker = name
            return self._numbered(self.chat.send(name, "/turn"))
        if choice := self._chosen(text):
            self.speaker = name or choice.presser
            return self._numbered(self.chat.press(self.speaker, choice.button))
        if text.isdecimal():
            reason = phrase("No button has that number. Pick one of those shown, or type /help.")
            return self.chat.refuse(name or self.speaker, Refused(reason, id="no-such-button"))
        return self._numbered(self.chat.send(name or self.speaker, _with_slash(text)))

    def _chosen(self, text: str) -> Choice | None:
        """By its number, or by its whole label."""
        for number, choice in enumerate(self.choices, 1):
            if text == str(number):
                return choice
        if text.startswith("/") or text.isdecimal() or not fold(text):
            return None
        return next((choice for choice in self.choices if fold(choice.button.label) == fold(text)), None)

    def _numbered(self, answer: Answer) -> Answer:
        """An answer with no buttons, such as a refusal, leaves the numbers as they were."""
        choices = [
            Choice(button, self._presser(shown, button, answer.game))
            for shown in answer.shown
            for button in shown.buttons
        ]
        if not choices:
            return answer
        handovers = self._handovers(choices, answer.game)
        self.choices = choices + handovers
        if not handovers:
            return answer
        offer = Message(buttons=tuple(choice.button for choice in handovers))
        return replace(answer, shown=[*answer.shown, Shown(None, offer)])

    def _handovers(self, choices: list[Choice], game: dict[str, Any] | None) -> list[Choice]:
        """A way to each awaited player whom no button leads to, once the speaker has nothing to do."""
        if not game or _among(self.speaker, _awaited(game)):
            return []
        reached = [choice.presser for choice in choices if choice.button.command == "/turn"]
        return [
            Choice(Button(self.chat.say(phrase("Keyboard to {name}", name=name)), "/turn"), name)
            for name in _awaited(game)
            if not _among(name, reached)
        ]

    def _presser(self, shown: Shown, button: Button, game: dict[str, Any] | None) -> str:
        if game and button.command.split()[0] == "/join" and _among(self.speaker, _seated(game)):
            guests = (f"player{number}" for number in count(1))
            return next(name for name in guests if not _among(name, _seated(game)))
        if shown.to:
            return shown.to
        awaited = [person.name for person in shown.message.mentions if not person.is_computer]
        awaited = awaited or (_awaited(game) if game else [])
        return awaited[0] if awaited and not _among(self.speaker, awaited) else self.speaker


def _with_slash(text: str) -> str:
    """At a prompt, people type "help"."""
    return f"/{text}" if command_named(text.partition(" ")[0].lower()) else text


def _awaited(game: dict[str, Any]) -> list[str]:
    return [name for name in game["waiting_for"] if name.casefold() != COMPUTER]


def _seated(game: dict[str, Any]) -> list[str]:
    return [name for name in game["players"].values() if name and name.casefold() != COMPUTER]


def _among(name: str, names: list[str]) -> bool:
    return name.casefold() in map(str.casefold, names)
