"""Fuzzing targets for what arrives from a chat: typed commands and button data."""

import base64
import contextlib
import random
import uuid
from functools import cache
from pathlib import Path

import msgspec

from bot.adapters.telegram.keyboards import read_data, read_payload
from bot.chat import TERMINAL, Place, Request
from bot.commands import dispatch
from bot.commands.outside import Outcomes
from bot.commands.registry import COMMANDS
from bot.store.backup_file import snapshot
from bot.tables.series import run_series
from core.engine.refusal import Refused
from tests.bot.chat_table import Chat, buttons_of, check_limits
from tests.endurance.mutations import ODD_TEXT, misspelt

# Every input is answered on a stored game. One answer in so many also has its picture drawn.
_DRAW_EVERY = 200
# What north types, and how many steps are then played.
_STAGES = (
    *(
        ((f"/new m44 {name} opponent=south",), steps)
        for name in ("convoy", "long-road")
        for steps in (0, 2, 7)
    ),
    (("/new fof",), 0),
    *((("/new fof", "/start_game"), steps) for steps in (2, 7)),
    (("/campaign lifeline opponent=south",), 0),
    (("/campaign lifeline opponent=south", "/resign"), 1),
    (("/campaign green-company", "/resign"), 0),
)
_CLUB = (
    ("north", "/tournament new round-robin crossroads players=4"),
    *((name, "/tournament join") for name in ("north", "south", "east", "anna")),
    ("south", "/tournament new knock-out"),
    ("north", "/challenge crossroads match=yes"),
    ("south", "/agree yes"),
    ("west", "/challenge"),
)
_MENUS = ("/turn", "/more", "/deck", "/standing", "/help", "/campaign", "/club", "/tournament organise")
_OTHER_COMMANDS = (
    *("/draw poker 2", "/deck deal 3 deck=poker", "/deck pass 1 @south", "/deck discard 1", "/roll 3 armor"),
    *("/limit 48h", "/remind zone Europe/Rome", "/remind quiet 22-8", "/seat give @west", "/language it"),
    *("/adjust figures C2 1", "/undo 2", "/log 1", "/rules forest", "/los A1 C3", "/odds C2 C3", "/pick 1"),
    *(
        "/resign",
        "/campaign resign yes",
        "/campaign diary",
        "/rematch",
        "/forget yes",
        "/challenge @south match=together",
    ),
    *(
        "/tournament leave yes",
        "/tournament result south win",
        "/tournament replace south @west",
        "/agree yes",
    ),
    *(
        "/tournament cancel yes",
        "/tournament extend 3",
        "/tournament new same-mission players=1",
        "/board new",
    ),
)


class _AtOnce(Outcomes):
    def of(self, key, prepare):
        return prepare()()


class _RollBack(Exception):
    pass


class Positions:
    """Games of each kind at several stages, which no input changes for good."""

    def __init__(self):
        self.chat, self.count = Chat(), 0
        self.chat.service.transactions.board_url = "http://127.0.0.1/"
        self.commands, self.tokens = {}, {}
        chance = random.Random(0)
        for number, (script, steps) in enumerate(_STAGES):
            self._play(Place(TERMINAL, f"room{number}"), script, steps, chance)
        self._open_club(chance)
        self.places = list(self.commands)
        self.words = sorted({word for each in self.commands.values() for c in each for word in c.split()[1:]})

    def _play(self, place, script, steps, chance):
        chat = self.chat
        for text in (*script, "/draw poker 3"):
            chat.do("north", text, place=place)
            chat.wait()
        for step in range(steps + 1):
            name = chat.service.public_state(place)["waiting_for"][0]
            options = chat.do(name, "/options", place=place).data["options"]
            if step < steps:
                chat.do(name, chance.choice(options), place=place)
        self._note(place, chance.sample(options, min(30, len(options))))

    def _open_club(self, chance):
        """A tournament under way, another that takes entries, a match, and a challenge that waits."""
        chat, hall = self.chat, Place(TERMINAL, "hall")
        for name, text in _CLUB:
            chat.do(name, text, place=hall)
            chat.wait()
        self._note(hall, ())
        game = next(
            game for game in chat.do("north", "/games", place=hall).data["games"] if "hall-" in game["table"]
        )
        self._play(Place(TERMINAL, game["table"]), (), 0, chance)

    def _note(self, place, options):
        chat = self.chat
        shown = [each for text in _MENUS for each in chat.send("north", text, place=place).messages]
        shown += [each.outgoing.message for each in chat.sent if each.place.chat == place.chat][-4:]
        buttons = [button for each in shown for button in buttons_of(each)]
        self.commands[place] = [*options, *_OTHER_COMMANDS, *(button.command for button in buttons)]
        self.tokens[place] = [button.token for button in buttons]

    def copy(self):
        """The path of a database with the same games."""
        snapshot(Path(self.chat.url), path := Path(self.chat.url).with_name(f"{uuid.uuid4()}.db"))
        return path

    def command(self, place, chance):
        if chance.random() < 0.5:
            name, *words = chance.choice(self.commands[place]).split()
        else:
            command = chance.choice(COMMANDS)
            name, words = f"/{command.name}", []
            for param in command.params[: chance.randint(0, len(command.params))]:
                value = chance.choice(param.choices or self.words)
                words.append(f"{param.name}={value}" if param.keyword else value)
        for _ in range(chance.randrange(3)):
            at, word = chance.randint(0, len(words)), chance.choice(chance.choice((ODD_TEXT, self.words)))
            words[at : at + chance.randrange(2)] = [chance.choice(("", "", "", "", "seat=", "page=")) + word]
        text = " ".join((name, *words))
        return misspelt(text, chance) if chance.random() < 0.3 else text

    def token(self, place, chance):
        # Now and then it is another place's button.
        token = chance.choice(self.tokens[place if chance.random() < 0.9 else chance.choice(self.places)])
        if chance.random() < 0.5:
            return token.partition("/")[0] + self.command(place, chance)
        return misspelt(token, chance)

    def answer(self, place, name, text, **how):
        request = Request(person=self.chat.person(name), place=place, text=text, **how)

        def answer(work):
            if reply := dispatch.answer(work, request, _AtOnce()):
                self._check(reply)
            _run_series(work)
            raise _RollBack

        try:
            with contextlib.suppress(_RollBack):
                self.chat.service.transactions.run(answer)
        except Refused as refusal:
            refused = refusal
            self._check(
                self.chat.service.transactions.run(lambda work: dispatch.refuse(work, request, refused))
            )
            raise

    def _check(self, reply):
        self.count += 1
        for message in reply.messages:
            check_limits(message)
            msgspec.msgpack.encode(message)
            if message.picture and self.count % _DRAW_EVERY == 0:
                message.picture.encoded()


def _run_series(work):
    """As their timers would, and then again: that must open no game and hear of none."""
    for series in {table.record.series for table in work.tables.values() if table.over} - {None}:
        for _ in range(2):
            run_series(work, series)
            work.close()
        before = work.tx.series.get(series).record
        assert not run_series(work, series)
        after = work.tx.series.get(series).record
        games = after.running + after.finished
        assert games == before.running + before.finished and len(set(games)) == len(games)
        assert work.tx.results.of_games(games).keys() == set(after.finished)


def speaker(chance):
    return chance.choice(("north", "north", "north", "south", "south", "west"))


positions = cache(Positions)


class Commands:
    def __init__(self):
        self.positions = positions()

    def make(self, chance):
        place = chance.choice(self.positions.places)
        return place, speaker(chance), self.positions.command(place, chance)

    def feed(self, given):
        self.positions.answer(*given)


class Buttons(Commands):
    def make(self, chance):
        place = chance.choice(self.positions.places)
        token = self.positions.token(place, chance)
        data = token.replace("/", chance.choice("//:!"), 1)[:100]
        payload = base64.urlsafe_b64encode(token.encode(errors="replace")).decode().rstrip("=")
        return place, speaker(chance), data, misspelt(payload, chance)

    def feed(self, given):
        place, name, data, payload = given
        read_payload(payload)
        _, token = read_data(data)
        self.positions.answer(place, name, token, pressed=True, aloud="!" in data)
