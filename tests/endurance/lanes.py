"""People who keep playing through any trouble, and note all that the bot confirms."""

import asyncio
import itertools
import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from functools import partial

from sqlalchemy.exc import OperationalError

from bot.chat import read_token
from bot.store.records import EndedBy
from tests.endurance.ledger import Ledger
from tests.rigs.players import (
    TAKE_TURN,
    Player,
    answers,
    at_random,
    awaited_answers,
    command_of,
    is_turn_message,
    token_of,
)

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
medals = 1
units = [
  { at = ["D5", "G5", "J5"], side = "allies", type = "infantry", losses = 2 },
  { at = ["E5", "H5", "K5"], side = "axis", type = "infantry", losses = 2 },
]
rules = { impassable = [{ at = { row = [4, 6] } }, { at = ["B5", "F5", "L5"] }] }
"""
TWO_BATTLES = b"""
name = "Two Pits"
allies = { tokens = 1 }
battles = [{ scenario = "Pit", next = [{ to = "second" }] }, { scenario = "Pit", id = "second" }]
"""
TWO_MISSIONS = b"""
name = "two-days"
play_on = true
us = { platoons = 1 }
missions = [
  { type = "offensive", turns = 1, attempts = 1, map = { columns = 3, rows = 2 } },
  { type = "offensive", turns = 1, attempts = 1, map = { columns = 3, rows = 2 } },
]
"""
_NUMBERS = itertools.count(1)


def guard_of(key):
    return read_token(token_of(key))[0]


def chooser(seed):
    eager = ("/battle", "/resupply", "/advance", "/start_game", "/refit ready")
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


class Lane(ABC):
    """People in a club of their own, who open a game or a series and play it to its end.

    With a `page`, they make their moves on the board page.
    """

    names = ("north", "south")
    # How many games it comes to.
    length = 1
    # A command that is typed again may well begin a second series. A button that is pressed again may not.
    begun_by_one_button = False

    def __init__(self, rig, auditor, seed, page=None):
        self.rig, self.auditor, self.page = rig, auditor, page
        self.room = rig.new_club()
        self.players = [new_player(rig, self.room, name) for name in self.names]
        self.choose = chooser(seed)
        self.ledgers = defaultdict(Ledger)
        self.games = []
        # Whoever has his panel open.
        self.acting = None

    @abstractmethod
    async def open(self): ...

    async def play(self):
        await self.open()
        while await self.has_a_turn():
            await self.tap()

    async def has_a_turn(self):
        """Waits until someone can press a button, or all is over."""
        while True:
            await self._audit()
            if len(self.games) >= self.length and all(game.record.ending for game in self.games):
                return False
            if (self.acting and awaited_answers(self.acting.panel)) or self._next_turn():
                return True
            await asyncio.sleep(0.1)

    async def tap(self):
        """Gives whether the press was answered, and whether it was a move in the game."""
        player, self.acting = self.acting, None
        if not (player and (keys := awaited_answers(panel := player.panel))):
            return await self._take_turn(), False
        edits, key = panel.edits, self.choose(player, keys)
        guard = guard_of(key)
        is_move, ledger = guard.decision is not None, self.ledgers[guard.game]
        if is_move:
            ledger.pressed[guard.seat, guard.decision].add(command_of(key))
        await player.press(panel, key)
        if player.panel is not panel or panel.edits != edits:
            self.acting = player
            if is_move and _has_moved_on(panel, guard):
                ledger.confirmed.add((guard.seat, guard.decision))
        return self.acting is not None, is_move

    async def check(self):
        """What must hold whenever nobody is moving."""
        await self._audit()
        assert len(self.games) <= self.length, f"a game was opened twice: {self}"
        ended = [game for game in self.games if game.record.ending]
        assert all(game.record.ending.by is EndedBy.RULES for game in ended)
        results, counted, series = self.auditor.books_of(self.room)
        assert results == {game.id: len(game.record.seats) for game in ended}, f"{results} of {self}"
        assert counted == len(ended), f"the club counts {counted} games: {self}"
        if self.length > 1:
            _, record = series[self.games[0].record.series]
            assert sorted(record.running + record.finished) == [game.id for game in self.games], record
            assert len(series) == 1 or not self.begun_by_one_button, f"it began twice: {self}"

    def is_wound_up(self):
        """Each game's end has been shown, and its series has heard of them all."""
        shown = {guard_of(each.key("Replay")).game for each in self._public if "Replay" in each.labels}
        if self.length > 1:
            over, record = self.auditor.books_of(self.room).series[self.games[0].record.series]
            if record.running or not over:
                return False
        return shown >= {game.id for game in self.games}

    @property
    def confirmed(self):
        return sum(len(ledger.confirmed) for ledger in self.ledgers.values())

    def __str__(self):
        lines = [f"{type(self).__name__} on {self.rig.platform} in {self.room}, page: {bool(self.page)}"]
        for game_id, record, _ in self.games:
            lines.append(f"game {game_id}: {record.actions} actions, {record.ending or list(record.waits)}")
        screens = {"public": self._public} | {each.name: self._private(each) for each in self.players}
        for reader, messages in screens.items():
            lines += [f"{reader}: {each.text[-150:]!r} {each.labels}" for each in messages[-4:]]
        return "\n  ".join(lines)

    @property
    def _public(self):
        return [each for chat in self.rig.chats_of(self.room) for each in self.rig.public(chat)]

    def _private(self, player):
        return [each for chat in self.rig.chats_of(self.room) for each in self.rig.private(player.name, chat)]

    def _next_turn(self):
        """An awaited player's name, and his game's newest turn message."""
        tables = {guard_of(each.key("More")).game: each for each in self._public if is_turn_message(each)}
        for game in self.games:
            for holder in game.record.holders.values():
                if holder.key in game.record.waits and game.id in tables:
                    return holder.name, tables[game.id]
        return None

    async def _take_turn(self):
        if not (turn := self._next_turn()):
            return True  # A new turn message is taking its place.
        name, table = turn
        player = Player(self.rig, table.chat, name)
        before = player.panel
        self.acting = self.page.visitor(player) if self.page else player
        await self.acting.press(table, TAKE_TURN)
        return self.acting.panel is not before and self.acting.panel is not None

    async def _look(self):
        """A command that was sent again may have opened something else too, which nobody plays."""
        games = await once_stored(lambda: self.auditor.games_in(self.room))
        series = games and games[0].record.series
        self.games = [game for game in games if game.record.series == series] if series else games[:1]
        return self.games

    async def _audit(self):
        before = {game.id for game in self.games}
        for game in await self._look():
            computers = {seat for seat, holder in game.record.holders.items() if holder.is_computer}
            people = [n for n, seat in enumerate(game.record.seats) if seat.name not in computers]
            self.ledgers[game.id].check(game, people)
        assert before <= {game.id for game in self.games}, f"a game was lost: {self}"

    async def _insist(self, act, done):
        """Whoever gets no answer tries again."""
        while not done(await self._look()):
            await act()
            if not done(await self._look()):
                # At a faster pace his files would use up his share of commands.
                await asyncio.sleep(0.5)

    async def _join(self):
        south = self.players[1]
        await self._insist(lambda: south.command("join"), lambda games: len(games[0].record.holders) > 1)

    def _offer(self, label):
        return next((each for each in self._public if label in each.labels), None)

    async def _propose(self, label, command, **options):
        """A command for the pit, until its message with this button is shown."""

        async def type_it():
            await self.players[0].command("scenarios", file=("pit.toml", PIT))
            await self.players[0].command(command, **options)
            await self.rig.until(lambda: self._offer(label))

        await self._insist(type_it, lambda _: self._offer(label))
        return (offer := self._offer(label)), offer.key(label)


class Game(Lane):
    """`options` are for `/new`."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments)
        self.options = options

    async def open(self):
        await self._insist(lambda: self.players[0].command("new", **self.options), bool)
        await self._join()


class Campaign(Lane):
    length = 2

    def __init__(self, *arguments, file):
        super().__init__(*arguments)
        self.file = file

    async def open(self):
        async def type_it():
            await self.players[0].command("scenarios", file=("pit.toml", PIT))
            await self.players[0].command("campaign", file=("campaign.toml", self.file))

        await self._insist(type_it, bool)
        await self._join()


class Lifeline(Lane):
    """The built-in campaign."""

    length = 3

    async def open(self):
        await self._insist(lambda: self.players[0].command("campaign", name="lifeline"), bool)
        await self._join()


class Challenge(Lane):
    """For a match, whose second game opens when the first has ended."""

    length = 2
    begun_by_one_button = True

    async def open(self):
        offer = await self._propose("Accept", "challenge", scenario="pit", match="yes")
        await self._insist(lambda: self.players[1].press(*offer), bool)


class Tournament(Lane):
    """Three rounds, each with one game in a thread or topic, and a bye."""

    names = ("north", "south", "east")
    length = 3
    begun_by_one_button = True

    async def open(self):
        terms = {"action": "new", "details": "round-robin pit", "players": "3", "match": "no"}
        notice, entrants = await self._propose("Enter", "tournament", **terms), itertools.cycle(self.players)
        await self._insist(lambda: next(entrants).press(*notice), bool)

    async def check(self):
        await super().check()
        pairs = [frozenset(each.key for each in game.record.holders.values()) for game in self.games]
        assert len(set(pairs)) == len(pairs), f"two players met twice: {self}"


IN_CHAT, ON_PAGE = False, True
MEMOIR_CAMPAIGN = partial(Campaign, file=TWO_BATTLES)
FIRE_CAMPAIGN = partial(Campaign, file=TWO_MISSIONS)
SERIES = (
    (MEMOIR_CAMPAIGN, ON_PAGE),
    (Tournament, IN_CHAT),
    (FIRE_CAMPAIGN, IN_CHAT),
    (Challenge, IN_CHAT),
    (FIRE_CAMPAIGN, ON_PAGE),
    (MEMOIR_CAMPAIGN, IN_CHAT),
)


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
