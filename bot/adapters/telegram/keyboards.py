"""Buttons as inline keyboards, and what their data and deep links say when they come back."""

import base64
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from telegram import InlineKeyboardButton, WebAppInfo
from telegram.constants import KeyboardButtonStyle

from bot.chat import MAX_TOKEN_BYTES, Button, Guard, read_token
from bot.commands.command import Command
from bot.commands.parsing import parse
from bot.delivery.parts import Part
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.engine.refusal import Refused

log = logging.getLogger(__name__)

TURN = "/turn"

Rows = list[list[InlineKeyboardButton]]

_MAX_PAYLOAD = 64
_ROW_BUTTONS = 5
# About as many letters as a phone shows across a row, whose buttons are all equally wide.
_ROW_LETTERS = 38


class Surface(Enum):
    """The kind of message that a button is on. Its mark stands in for the token's slash, to cost no byte."""

    # From the outbox, such as the table: a press leaves it alone.
    POSTED = "/"
    # A direct answer, such as the panel: a press replaces it.
    ANSWER = ":"
    # A panel on a group's table, which everyone sees.
    ALOUD = "!"


def read_data(data: str) -> tuple[Surface, str]:
    """The surface and token that untrusted button data claims (TG-3)."""
    marked = data.lstrip("0123456789.")
    for surface in Surface:
        if marked.startswith(surface.value):
            return surface, f"{data[: -len(marked)]}/{marked[1:]}"
    return Surface.POSTED, data


def command_of(token: str) -> Command | None:
    try:
        return parse(read_token(token)[1]).command
    except Refused:
        return None


def only_looks(token: str) -> bool:
    command = command_of(token)
    if command is None or not command.looks_only:
        return False
    return not (any(param.changes for param in command.params) and parse(read_token(token)[1]).words)


def read_payload(payload: str) -> str | None:
    """Anyone can send anyone a link, so one may only show things (TG-7)."""
    try:
        token = base64.urlsafe_b64decode(payload + "==").decode()
    except ValueError:
        return None
    return token if only_looks(token) else None


@dataclass(frozen=True)
class Keyboards:
    username: str

    @property
    def private_chat(self) -> str:
        return f"https://t.me/{self.username}?start=hello"

    def link(self, token: str) -> str | None:
        """Opens the private chat and presses that button there."""
        payload = base64.urlsafe_b64encode(token.encode()).decode().rstrip("=")
        sound = only_looks(token) and len(payload) <= _MAX_PAYLOAD
        return f"https://t.me/{self.username}?start={payload}" if sound else None

    def answer(self, part: Part) -> Rows:
        return _packed(part, Surface.ANSWER)

    def posted(self, part: Part, say: Say, *, private: bool) -> Rows:
        """In a group, `Take turn` leads to the private chat, and `Play here` stays in the group."""
        rows = _packed(part, Surface.POSTED)
        turn = next((button for button in part.buttons if button.command == TURN and button.guard), None)
        if private or turn is None:
            return rows
        link = InlineKeyboardButton(turn.label, url=self.link(turn.token), style=_style(turn))
        linked = [[link if key.callback_data == turn.token else key for key in row] for row in rows]
        return [*linked, [play_here(turn.guard, say)]]

    def aloud(self, part: Part, game: int, say: Say) -> Rows:
        """The table is under this panel, so teammates keep their way in."""
        link = self.link(Button("", TURN, Guard(game)).token)
        return [
            *_packed(part, Surface.ALOUD),
            [InlineKeyboardButton(say(phrase("Play in private")), url=link)],
        ]


def play_here(guard: Guard | None, say: Say) -> InlineKeyboardButton:
    return _key(Button(say(phrase("Play here")), TURN, guard), Surface.ALOUD)


def _key(button: Button, surface: Surface) -> InlineKeyboardButton:
    if button.url:  # Its message is secret, so this is a private chat (TG-28).
        return InlineKeyboardButton(button.label, web_app=WebAppInfo(button.url), style=_style(button))
    # On the table, only the steps of the turn may take the panel's place.
    if surface is Surface.ALOUD and only_looks(button.token) and button.command.split()[0] != TURN:
        surface = Surface.POSTED
    data = button.token.replace("/", surface.value, 1)
    return InlineKeyboardButton(button.label, callback_data=data, style=_style(button))


def _style(button: Button) -> str | None:
    return KeyboardButtonStyle.PRIMARY if button.primary else None


def _packed(part: Part, surface: Surface) -> Rows:
    return [*_rows(part.buttons, surface), *_rows(part.navigation, surface)]


def _rows(buttons: Sequence[Button], surface: Surface) -> Rows:
    rows: Rows = []
    for button in buttons:
        if len(button.token.encode()) > MAX_TOKEN_BYTES:
            # Telegram would refuse the whole message. The command can still be typed.
            log.error("The data of a %s button is too long, so it is left out", button.command.split()[0])
            continue
        key = _key(button, surface)
        row = [*rows[-1], key] if rows else []
        if (
            0 < len(row) <= _ROW_BUTTONS
            and len(row) * max(len(each.text) + 2 for each in row) <= _ROW_LETTERS
        ):
            rows[-1] = row
        else:
            rows.append([key])
    return rows
