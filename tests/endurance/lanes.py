"""People who keep playing through any trouble, and note all that the bot confirms."""

import asyncio
import itertools
import re
from collections import Counter

from sqlalchemy.exc import OperationalError

from bot.chat import read_token
from bot.store.records import EndedBy
from tests.endurance.ledger import Ledger
from tests.rigs.players import TAKE_TURN, Player, answers, at_random, command_of, token_of

SHORT_MISSION = b"""
name = "short"
type = "offensive"
turns = 1
map = { columns = 3, rows = 2 }

[us]
platoons = 1
"""
# Nobody can leave, so random players cannot drift apart and wander for hundreds of turns.
PIT = b"""
name = "Pit"
medals = 2
units = [
  { at = ["D5", "G5", "J5"], side = "allies", type = "infantry", losses = 2 },
  { at = ["E5", "H5", "K5"], side = "axis", type = "infantry", losses = 2 },
]
rules = { impassable = [{ at = { row = [4, 6] } }, { at = ["B5", "F5", "L5"] }] }
"""
_NUMBERS = itertools.count(1)


def guard_of(key):
    return read_token(token_of(key))[0]


def chooser(seed):
    eager = ("/battle", "/resupply", "/advance", "/start_game")
    return at_random(seed, eager, loath=("/pass", "/end", "/setup", "/turn setup"))


async def once_stored(read):
    """Waits for a database that is down."""
    while True:
        try:
            return read()
        except OperationalError:
            await asyncio.sleep(0.2)


def new_player(rig, room, name):
    return Player(rig, room, f"{name}{next(_NUMBERS)}")


class Match:
    """One game from `/new` to its end, with `options` for `/new`."""

    def __init__(self, rig, auditor, seed, *, joined=False, **options):
        self.rig, self.auditor, self.options = rig, auditor, options
        self.room = rig.new_room()
        names = ("north", "south") if joined else ("north",)
        self.players = [new_player(rig, self.room, name) for name in names]
        self.choose = chooser(seed)
        self.ledger = Ledger()
        self.stored = None

    async def play(self):
        await self.open()
        while not (await self._audit()).record.ending:
            waits = self.stored.record.waits
            awaited = {each.name for each in self.stored.record.holders.values() if each.key in waits}
            player = next((each for each in self.players if each.name in awaited), None)
            if player and player.turn_message:
                await self._sit(player)
            else:
                await asyncio.sleep(0.3)
        assert self.stored.record.ending.by is EndedBy.RULES

    def __str__(self):
        record = self.stored and self.stored.record
        stands = record and f"{record.actions} actions, {record.ending}, waits for {list(record.waits)}"
        screens = {"public": self.rig.public(self.room)}
        screens |= {
            f"{each.name}, {each.taps} taps": self.rig.private(each.name, self.room) for each in self.players
        }
        shown = [
            f"  {who}: {each.text[-150:]!r} {each.labels}"
            for who, all_ in screens.items()
            for each in all_[-3:]
        ]
        return "\n".join((f"{self.rig.platform} {self.room}: {stands}", *shown))

    @property
    def end_was_shown(self):
        return any("Replay" in each.labels for each in self.rig.public(self.room))

    @property
    def computer_steps(self):
        holders = self.stored.record.holders
        return sum(entry.seat in holders and holders[entry.seat].is_computer for entry in self.stored.entries)

    async def open(self):
        north, *others = self.players
        while not await self._look():
            await north.command("new", **self.options)
            await asyncio.sleep(0.1)
        while others and len((await self._look()).record.holders) < 2:
            await others[0].command("join")
            await asyncio.sleep(0.1)

    async def _look(self):
        self.stored = await once_stored(lambda: self.auditor.game_in(self.room))
        return self.stored

    async def _audit(self):
        record = (await self._look()).record
        computers = {seat for seat, holder in record.holders.items() if holder.is_computer}
        self.ledger.check(
            self.stored, [n for n, seat in enumerate(record.seats) if seat.name not in computers]
        )
        return self.stored

    async def _sit(self, player):
        await player.press(player.turn_message, TAKE_TURN)
        while keys := answers(panel := player.panel):
            edits, key = panel.edits, self.choose(player, keys)
            guard = guard_of(key)
            if guard.decision is not None:
                self.ledger.pressed[guard.seat, guard.decision].add(command_of(key))
            await player.press(panel, key)
            if player.panel is panel and panel.edits == edits:
                return
            if guard.decision is not None and _has_moved_on(panel, guard):
                self.ledger.confirmed.add((guard.seat, guard.decision))
            await self._audit()


def _has_moved_on(panel, pressed):
    guards = [guard_of(key) for key in answers(panel)]
    later = [each for each in guards if each.seat == pressed.seat and (each.decision or 0) > pressed.decision]
    return bool(later) or not guards


class DiceRoom:
    """Typed `/roll` has no decision number, so only the update's id keeps a repeat from rolling again."""

    ROLLS = 4

    def __init__(self, rig, auditor, outages):
        self.rig, self.auditor, self.outages = rig, auditor, outages
        self.player = new_player(rig, rig.new_room(), "west")
        self.confirmed = set()

    async def play(self):
        # Each roll is told from the others by its die.
        for sides in range(1001, 1001 + self.ROLLS):
            if await self._roll(f"1d{sides}"):
                self.confirmed.add(f"1d{sides}")
            await asyncio.sleep(1)

    def __str__(self):
        return f"{self.rig.platform} {self.player.room}: confirmed rolls {sorted(self.confirmed)}"

    def check(self):
        rig, room = self.rig, self.player.room
        shown = Counter(die for each in rig.public(room) for die in re.findall(r"rolls (1d\d+)", each.text))
        assert self.confirmed <= shown.keys(), f"confirmed rolls were lost: {self.confirmed - shown.keys()}"
        stored = self.auditor.rolls_in(room)
        assert stored == len(shown), f"{stored} rolls were made, and these were shown: {shown}"
        assert rig.platform == "telegram" or shown.total() == stored, f"Discord showed a roll twice: {shown}"

    async def _roll(self, die):
        rig, name, room = self.rig, self.player.name, self.player.room
        if rig.platform == "discord":
            interaction = await self.player.command("roll", dice=die)
            return interaction.answered and interaction.message.text == "Done."
        # Telegram's confirmation also covers a refusal, which is due only while the database is down.
        before = self.outages()
        taken = await rig.deliver({"message": rig.message(name, room, f"/roll {die}")})
        return taken and before is not None and before == self.outages()
