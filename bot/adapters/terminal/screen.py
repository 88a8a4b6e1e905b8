"""The table for people: framed messages, numbered buttons and a prompt."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.style import Style
from rich.text import Text

from bot.adapters.terminal.chat import Answer, Shown, TerminalChat
from bot.adapters.terminal.speakers import Speakers
from bot.adapters.terminal.text import printable
from core.engine.phrase import Phrase, phrase

_WIDEST = 100
_LEAVE = {"quit", "exit", "/quit"}


class Screen:
    def __init__(self, chat: TerminalChat, console: Console) -> None:
        self._chat = chat
        self._console = console
        self._speakers = Speakers(chat)
        # The newest public message, to show again after the screen is wiped.
        self._public: Shown | None = None

    def run(self, piped: Iterator[str] | None = None) -> None:
        """Play until the input ends. Without `piped` lines, ask for them at the keyboard."""
        self._show(self._speakers.open())
        self._note(phrase("Type a button's number, or a command such as /help. quit leaves the table."))
        if link := self._chat.board_link(self._speakers.speaker):
            self._link(phrase("Or play by tapping the map, in your browser:"), link, link, "bold")
        else:
            latest = str(self._chat.picture_folder.latest)
            self._note(phrase("Keep this picture open in a viewer: {path}", path=latest))
        with suppress(KeyboardInterrupt):
            for line in self._typed() if piped is None else piped:
                if line.casefold() in _LEAVE:
                    break
                if line:
                    self._enter(line)
        self._console.print()
        self._note(phrase("Everything is saved. fieldpost play brings you back."))

    def catch_up(self) -> None:
        """Show what a move on the board page has brought. The numbered buttons stay as they were."""
        if news := self._chat.catch_up(take=True):
            self._console.print()
            for message in news:
                self._console.print(self._framed(Shown(None, message), ok=True, buttons=[]))
            self._console.print(Text(f"{printable(self._speakers.speaker)}> "), end="")

    def _typed(self) -> Iterator[str]:
        with suppress(ImportError):
            import readline  # noqa: F401 - gives input() its history and editing keys
        while True:
            try:
                line = input(f"{printable(self._speakers.speaker)}> ")
            except UnicodeDecodeError:
                line = "\ufffd"
            except EOFError:
                return
            yield printable(line).strip()

    def _enter(self, line: str) -> None:
        before = self._speakers.speaker
        answer = self._speakers.enter(line)
        if self._speakers.speaker != before and self._console.is_terminal:
            self._console.clear()  # the last player's cards are not for the next to see
            if self._public and all(shown.to or not shown.message.text for shown in answer.shown):
                self._console.print(self._framed(self._public, ok=True, buttons=[]))
        self._show(answer)

    def _show(self, answer: Answer) -> None:
        number = 0
        for shown in answer.shown:
            buttons = []
            for button in shown.buttons:
                number += 1
                style = "bold" if button.primary else "dim" if button in shown.message.navigation else ""
                buttons.append(
                    Text.assemble((f"{number:>2} ", "bold cyan"), (printable(button.label), style))
                )
            self._console.print(self._framed(shown, answer.ok, buttons))
            if shown.picture:
                self._chat.picture_folder.feature(shown.picture)
                self._path(phrase("Picture:"), shown.picture)
            if shown.file:
                self._path(phrase("File:"), shown.file)
            for url in filter(None, (button.url for button in shown.message.buttons)):
                self._link(phrase("Board:"), url, url, "bold")
            if shown.to is None and shown.message.text:
                self._public = shown

    def _framed(self, shown: Shown, ok: bool, buttons: list[Text]) -> Panel:
        message = shown.message
        styled = ((message.title, "bold"), (message.text, ""), (shown.pings, "yellow"))
        parts: list[RenderableType] = [Text(printable(text), style) for text, style in styled if text]
        if buttons:
            gap = [Text()] if parts else []
            parts += [*gap, Columns(buttons, padding=(0, 3), column_first=True)]
        reader = phrase("Only for {name}", name=shown.to) if shown.to else phrase("The table")
        return Panel(
            Group(*parts),
            title=Text(printable(self._chat.say(reader))),
            title_align="left",
            border_style="green" if shown.to is None else "blue" if ok else "red",
            width=min(self._console.width, _WIDEST),
        )

    def _path(self, label: Phrase, path: Path) -> None:
        self._link(label, str(path), path.as_uri(), "dim")

    def _link(self, label: Phrase, shown: str, url: str, style: str) -> None:
        """Outside the frame and unwrapped, so that it can be clicked or copied."""
        link = (shown, Style(link=url))
        self._console.print(Text.assemble(f"{self._chat.say(label)} ", link, style=style), soft_wrap=True)

    def _note(self, words: Phrase) -> None:
        self._console.print(Text(self._chat.say(words), "dim"), soft_wrap=True)
