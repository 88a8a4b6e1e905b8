"""Answering a pressed button: a pop-up at once, then whatever is to be shown, where it may be seen."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import telegram
from telegram import CallbackQuery, InlineKeyboardButton

from bot.adapters.telegram import PLATFORM
from bot.adapters.telegram.direct_replies import Screen, patiently
from bot.adapters.telegram.keyboards import TURN, Keyboards, Rows, Surface
from bot.adapters.telegram.platform import unposted
from bot.adapters.telegram.requests import private_place
from bot.adapters.telegram.sending import translated
from bot.chat import MAX_ALERT, Message, Reply, ReplyKind, Request, read_token
from bot.delivery.parts import clip, utf16_size
from bot.delivery.platform import DeliveryFailed, Unreachable
from bot.service import Service
from core.engine.phrase import phrase

log = logging.getLogger(__name__)

_SUPERGROUP = "-100"
# How long a pop-up waits to learn whether the private chat is open.
_PATIENCE_SECONDS = 2


@dataclass(frozen=True)
class Popup:
    """What only the presser sees (TG-4). An empty one just stops the button's spinner."""

    text: str = ""
    link: str | None = None
    # It fades by itself.
    toast: bool = False


@dataclass
class PressAnswer:
    screen: Screen
    query: CallbackQuery
    surface: Surface
    request: Request
    reply: Reply
    service: Service
    # Whether a newer panel is waiting to be shown on the same table.
    is_superseded: Callable[[], bool] = lambda: False
    _sent_privately: "asyncio.Future[bool]" = field(default_factory=asyncio.Future)

    async def pop_up(self) -> None:
        popup = await self._popup()
        if (warning := self._warning()) and not popup.link:
            popup = Popup("\n".join(filter(None, (warning, popup.text))))

        async def answer() -> None:
            text = clip(popup.text, MAX_ALERT) or None
            with translated():
                await self.query.answer(text, show_alert=bool(text) and not popup.toast, url=popup.link)

        try:
            await patiently(answer)
        except DeliveryFailed as failure:
            log.info("A press was answered too late: %s", failure)

    @property
    def queue(self) -> str:
        """Changes to one message keep their order, and so do the answers to one person."""
        edits = self.covers_table or (self.surface is Surface.ANSWER and not self._goes_private)
        if edits and self._pressed_on and not self.request.place.private:
            return f"message {self._pressed_on.message_id}"
        return self.request.person.id

    async def show(self) -> None:
        if self.request.place.private:
            await self._in_private_chat()
        elif self.covers_table:
            await self._on_the_table()
        elif not self.reply.ok or self._is_all_in_the_popup:
            return
        elif self._goes_private:
            await self._to_private_chat()
        elif self.surface is Surface.ANSWER:
            await self._in_place([])
        else:
            await self.screen.send(self.request.place, self.reply.messages)

    async def _popup(self) -> Popup:
        messages, say = self.reply.messages, self.screen.say
        if not self.reply.ok or self._is_all_in_the_popup:
            return Popup(_gist(messages))
        if not self._goes_private:
            return Popup()
        with contextlib.suppress(TimeoutError):
            if not await asyncio.wait_for(asyncio.shield(self._sent_privately), _PATIENCE_SECONDS):
                return self._instead_of_private_chat()
        return Popup(say(phrase("See our private chat.")), toast=True)

    def _warning(self) -> str:
        place, say = self.request.place, self.screen.say
        if self.reply.unposted and not place.private:
            return say(unposted(place))
        wait = self.screen.wait_in_words(place)
        shown_here = (
            self.reply.ok and self.reply.messages and not (self._is_all_in_the_popup or self._goes_private)
        )
        if not wait or not (self.covers_table or shown_here):
            return ""
        way_out = phrase("In our private chat there is no wait.")
        return f"{wait} {say(way_out)}" if self.covers_table else wait

    def _instead_of_private_chat(self) -> Popup:
        if not self._is_secret:
            return Popup()
        if link := Keyboards(self.screen.bot.username).link(self.request.text):
            return Popup(link=link)
        return Popup(self.reply.messages[0].alert or self.screen.say(phrase("Done.")))

    # What kind of answer it is

    @property
    def _pressed_on(self) -> telegram.Message | None:
        """None if the message is too old for Telegram to tell of."""
        return self.query.message if isinstance(self.query.message, telegram.Message) else None

    @property
    def _is_secret(self) -> bool:
        return any(message.secret for message in self.reply.messages)

    @property
    def covers_table(self) -> bool:
        if self.surface is not Surface.ALOUD or not self.reply.messages or self._is_secret:
            return False
        # Someone who has nothing to decide must not wipe out the panel of the player who has.
        return bool(self.reply.messages[0].buttons) or (
            self.reply.ok and self.reply.kind is not ReplyKind.PANEL
        )

    @property
    def _is_all_in_the_popup(self) -> bool:
        messages = self.reply.messages
        if self.request.place.private or self.covers_table or not messages:
            return False
        if self.surface is Surface.ALOUD or (self.reply.kind is ReplyKind.HAND and messages[0].alert):
            return True
        # The table has a `Take turn` of its own.
        commands = {button.command for each in messages for button in (*each.buttons, *each.navigation)}
        plain = commands <= {TURN} and not any(each.picture or each.file for each in messages)
        return self.surface is Surface.POSTED and plain and utf16_size(_words(messages)) <= MAX_ALERT

    @property
    def _goes_private(self) -> bool:
        """Secrets must, and a game's menus do, to keep the group quiet."""
        if self.request.place.private or self.surface is Surface.ALOUD or not self.reply.messages:
            return False
        return self._is_secret or (
            self.surface is Surface.POSTED and read_token(self.request.text)[0] is not None
        )

    # Where it goes

    async def _in_private_chat(self) -> None:
        messages = self.reply.messages
        has_buttons = any(message.buttons or message.navigation for message in messages)
        if not self.reply.ok and not has_buttons and utf16_size(_words(messages)) <= MAX_ALERT:
            return
        if self.surface is Surface.ANSWER and (self.reply.ok or has_buttons):
            await self._in_place(await self._way_back())
        else:
            await self.screen.send(self.request.place, messages)

    async def _in_place(self, extra: Rows) -> None:
        place, old, messages = self.request.place, self._pressed_on, self.reply.messages
        if old and messages:
            await self.screen.replace(place, old, messages[0], extra)
            await self.screen.send(place, messages[1:])
        elif old and self.reply.posted and not place.private:
            await self.screen.strip(place, old)
        else:
            await self.screen.send(place, messages, extra=extra)

    async def _on_the_table(self) -> None:
        place, guard = self.request.place, read_token(self.request.text)[0]
        panel, *others = self.reply.messages
        # With the turn handed over a new table follows, and old tables have no buttons.
        passed_on = self.reply.posted and not panel.buttons
        if table := self._pressed_on:
            await replace(self.screen, is_superseded=self.is_superseded).cover_table(
                place, table, panel, guard.game if guard and not passed_on else None
            )
        await self.screen.send(place, others)

    async def _to_private_chat(self) -> None:
        sent = False
        # A spectator could not use the game's buttons in private.
        if self._is_secret or await self._is_player():
            with contextlib.suppress(Unreachable):
                await self.screen.send(private_place(self.request.person), self.reply.messages)
                sent = True
        self._sent_privately.set_result(sent)
        if not sent and not self._is_secret:
            await self.screen.send(self.request.place, self.reply.messages)

    async def _is_player(self) -> bool:
        guard, person = read_token(self.request.text)[0], self.request.person
        return guard is not None and await self.service.has_sat_in(guard.game, person)

    async def _way_back(self) -> Rows:
        """Once nothing is left to decide, a link to the table. Telegram has links only into supergroups."""
        guard = read_token(self.request.text)[0]
        if guard is None or not self.reply.ok or any(message.buttons for message in self.reply.messages):
            return []
        tables = await self.service.newest_turn_messages(PLATFORM, guard.game)
        label = self.screen.say(phrase("Back to the group"))
        for chat, topic, message in tables:
            if chat.startswith(_SUPERGROUP):
                path = "/".join(filter(str.isdecimal, (chat.removeprefix(_SUPERGROUP), topic, message)))
                return [[InlineKeyboardButton(label, url=f"https://t.me/c/{path}")]]
        return []


def _words(messages: Sequence[Message]) -> str:
    return "\n".join(words for message in messages for words in (message.title, message.text) if words)


def _gist(messages: Sequence[Message]) -> str:
    return "\n".join(message.alert or _words([message]) for message in messages)
