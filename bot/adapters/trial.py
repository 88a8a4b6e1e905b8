"""`fieldpost doctor --try`: doing in one real chat, with the bot's own code, all that a game needs."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import msgspec

from bot.chat import Button, Place
from bot.delivery.parts import Attachment, Part
from bot.delivery.platform import Address, DeliveryFailed, Moved, NoThread, Platform, TryLater
from bot.findings import Finding, note, ok, problem
from bot.narration.language import Say

FILE = Attachment("fieldpost-trial.txt", b"This file came from fieldpost doctor.\n")
PRESS_SECONDS = 45
_LOOK_SECONDS = 0.25
_TITLE = "Fieldpost trial"


class TidyPlatform(Platform, Protocol):
    async def close_thread(self, thread: Place) -> bool:
        """Whether it is gone, and not merely closed."""


@dataclass(frozen=True)
class Brief:
    """What the doctor hands to a platform's trial."""

    picture: Attachment
    report: Callable[[Finding], None]
    # Whether a running bot has stored a press of the button with this code. It blocks.
    bot_has_seen: Callable[[str], bool]
    code: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def button(self) -> Button:
        return Button("Press me", f"/tried {self.code}", primary=True)


@dataclass(frozen=True)
class Remedies:
    write: str
    attach: str
    press: str


@dataclass
class Trial:
    platform: TidyPlatform
    place: Place
    brief: Brief
    remedies: Remedies
    # Returns once the button is pressed. Where only the running bot can hear it, it never returns.
    listen: Callable[[], Coroutine[Any, Any, None]]
    _posted: list[tuple[Place, str]] = field(default_factory=list)
    _thread: Place | None = None

    async def run(self) -> None:
        # Listening begins first, since a quick press would be missed.
        listening = asyncio.create_task(self.listen())
        try:
            if await self._post_table():
                await self._step("Sending a file", self.remedies.attach, self._post(Part(attachment=FILE)))
                await self._open_thread()
                await self._await_press(listening)
        finally:
            listening.cancel()
            await asyncio.gather(listening, return_exceptions=True)
            await self._clean_up()

    async def _post_table(self) -> bool:
        table = Part(title=_TITLE, text="The operator is checking this chat.", buttons=(self.brief.button,))
        if not await self._step("Posting words and a button", self.remedies.write, self._post(table)):
            return False
        with_map = replace(table, attachment=self.brief.picture)
        if await self._step("Posting a map", self.remedies.attach, self._post(with_map)):
            table = with_map
        pressing = replace(table, text="Press the button. These messages will be removed.")
        editing = self.platform.edit(Address(self.place, Say()), self._posted[-1][1], pressing)
        await self._step("Editing it", self.remedies.write, editing)
        return True

    async def _open_thread(self) -> None:
        try:
            topic = await self.platform.open_thread(self.place, _TITLE)
        except NoThread as refusal:
            fact = f"No thread can be opened ({refusal}), so a tournament's games would share this chat."
            return self.brief.report(note(fact, Say()(refusal.remedy)))
        except DeliveryFailed as failure:
            return self.brief.report(_failed("Opening a thread", failure, self.remedies.write))
        self._thread = msgspec.structs.replace(self.place, topic=topic)
        posting = self._post(Part(text="This is a trial."), self._thread)
        await self._step("Opening a thread and posting in it", self.remedies.write, posting)
        return None

    async def _await_press(self, listening: "asyncio.Task[None]") -> None:
        report = self.brief.report
        report(note("Waiting for a press.", f'Press "Press me" in the chat within {PRESS_SECONDS} seconds.'))
        clock = asyncio.get_running_loop().time
        deadline = clock() + PRESS_SECONDS
        while clock() < deadline:
            await asyncio.wait([listening], timeout=_LOOK_SECONDS)
            if await asyncio.to_thread(self.brief.bot_has_seen, self.brief.code):
                return report(ok("The press reached the running bot."))
            if listening.done():
                if error := listening.exception():
                    fact = f"Listening for the press failed ({type(error).__name__})."
                    return report(problem(fact, self.remedies.press))
                return report(ok("The press arrived."))
        return report(problem("No press arrived.", f"If you did press: {self.remedies.press}"))

    async def _clean_up(self) -> None:
        left, thread = 0, self._thread
        for place, message_id in self._posted:
            try:
                await self.platform.delete(Address(place, Say()), message_id)
            except DeliveryFailed:
                left += 1
        try:
            stays = thread is not None and not await self.platform.close_thread(thread)
        except DeliveryFailed:
            stays = True
        if stays:
            self.brief.report(
                note(f'The bot may not delete the thread "{_TITLE}".', "Delete it, if you like.")
            )
        if left:
            self.brief.report(note(f"Messages that could not be removed: {left}.", "Delete them yourself."))
        elif self._posted:
            self.brief.report(ok("The messages are removed."))

    async def _post(self, part: Part, place: Place | None = None) -> None:
        to = Address(place or self.place, Say())
        self._posted.append(
            (to.place, await self.platform.post(to, part, nonce=secrets.token_hex(8), silent=True))
        )

    async def _step(self, what: str, remedy: str, work: Awaitable[None]) -> bool:
        try:
            await work
        except DeliveryFailed as failure:
            self.brief.report(_failed(what, failure, remedy))
            return False
        self.brief.report(ok(f"{what} works."))
        return True


def _failed(what: str, failure: DeliveryFailed, remedy: str) -> Finding:
    if isinstance(failure, TryLater):
        remedy = "Check the network, and try again in a few minutes."
    elif isinstance(failure, Moved):
        remedy = f"The group has become a supergroup. Use --try {failure.chat}."
    return problem(f"{what} failed: {failure}.", remedy)
