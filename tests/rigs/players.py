"""People who play any game on any rig, by buttons alone."""

import asyncio
import random
import re

from bot.chat import read_token

TAKE_TURN = "Take turn"
PLAY_HERE = "Play here"


def token_of(key):
    """Without Telegram's mark for the kind of message."""
    return re.sub(r"^([\d.]*)[:!]", r"\1/", key.data)


def command_of(key):
    return read_token(token_of(key))[1]


def is_turn_message(message):
    """On Telegram the answer to a typed command is public too, and a retry can put it below the table."""
    return {TAKE_TURN, "More"} <= set(message.labels)


def answers(message):
    """The buttons that answer a panel's question or open one of its menus: no Undo, Back or Menu."""
    found = []
    for key in message.keys if message else ():
        guard, command = read_token(token_of(key))
        if guard is None or guard.seat is None or key.label.startswith("◂") or command == "/undo":
            continue
        if guard.decision is not None or command.startswith("/turn"):
            found.append(key)
    return found


def awaited_answers(panel):
    """A leader who is not awaited still has requests and changes to the set-up, which never run out."""
    return [] if panel and "Refresh" in panel.labels else answers(panel)


def at_random(seed, eager=("/battle", "/resupply", "/advance"), loath=("/pass", "/end")):
    """A seeded chooser that would rather fight than pass, so that games end."""
    chance = random.Random(seed)

    def weight(key):
        command = command_of(key)
        return 30 if command.startswith(eager) else 0.2 if command.startswith(loath) else 1

    return lambda player, keys: chance.choices(keys, [weight(key) for key in keys])[0]


class Player:
    """With `here`, he plays on the group's table itself and never opens a private chat (Telegram only)."""

    def __init__(self, rig, room, name, *, here=False):
        self.rig, self.room, self.name, self.here = rig, room, name, here
        self.taps = 0

    @property
    def table(self):
        """The newest public message that has buttons."""
        return next((each for each in reversed(self.rig.public(self.room)) if each.keys), None)

    @property
    def panel(self):
        if self.here:
            return self.table
        return next((each for each in reversed(self.rig.private(self.name, self.room)) if each.keys), None)

    @property
    def last_answer(self):
        return self.rig.private(self.name, self.room)[-1]

    async def command(self, command, /, **options):
        return await self.rig.command(self.name, self.room, command, **options)

    async def press(self, message, key):
        self.taps += 1
        return await self.rig.press(self.name, message, message.key(key) if isinstance(key, str) else key)

    async def press_in_public(self, label):
        """Press the newest public button whose label begins like this."""

        def having():
            return [
                each
                for each in self.rig.public(self.room)
                if any(own.startswith(label) for own in each.labels)
            ]

        assert await self.rig.until(having), f"no button {label!r} under {self.table and self.table.text!r}"
        return await self.press(having()[-1], label)

    async def tap(self, label):
        return await self.press(self.panel, label)

    async def tap_command(self, command):
        """Tap the panel's button that stands for this command, whatever its label."""
        offered = {command_of(key): key for key in self.panel.keys}
        assert command in offered, f"no {command!r} among {list(offered)} under {self.panel.text!r}"
        return await self.press(self.panel, offered[command])

    async def take_turn(self):
        if self.here and PLAY_HERE not in (labels := self.table.labels):
            return await self.press(self.table, "Refresh") if "Refresh" in labels else None
        return await self.press_in_public(PLAY_HERE if self.here else TAKE_TURN)


class Party:
    """Plays a started game to its end. It goes by what is on the screen, so it survives lost taps."""

    def __init__(self, players, choose):
        self.players, self.choose = players, choose
        self.steps = 0
        self.pressed = []

    @property
    def over(self):
        table = self.players[0].table
        return table is not None and "Replay" in table.labels

    async def play(self, after_each_step=None, most=3000):
        idle_rounds = 0
        while not self.over:
            before = self.steps
            for player in self._awaited() if not idle_rounds else self.players:
                await self._work(player, after_each_step)
                assert self.steps < most, "the game does not end"
                if self.steps > before or self.over:
                    break
            idle_rounds = 0 if self.steps > before else idle_rounds + 1
            if idle_rounds:
                await asyncio.sleep(0.05 * idle_rounds)  # the next table may be on its way
            assert self.over or idle_rounds < 20, f"nobody can act: {self.players[0].table}"

    def _awaited(self):
        closing_words = self.players[0].table.text.rpartition("\n\n")[2]
        return [each for each in self.players if re.search(rf"\b{re.escape(each.name)}\b", closing_words)]

    def _answers(self, panel):
        return awaited_answers(panel)

    async def _work(self, player, after_each_step):
        await player.take_turn()
        while not self.over and (keys := self._answers(panel := player.panel)):
            if player.here and keys[0].label.isdecimal():
                await player.press(panel, "Hand")
            edits, key = panel.edits, self.choose(player, keys)
            self.pressed.append(command_of(key))
            await player.press(panel, key)
            if player.panel is panel and panel.edits == edits:
                return
            self.steps += 1
            if after_each_step:
                await after_each_step(player)
