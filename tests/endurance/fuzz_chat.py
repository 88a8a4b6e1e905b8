"""Fuzzing targets for what arrives from a chat: typed commands and button data."""

import base64
import contextlib
import random

import msgspec

from bot.adapters.telegram.keyboards import read_data, read_payload
from bot.chat import TERMINAL, Place, Request
from bot.commands import dispatch
from bot.commands.outside import Outcomes
from bot.commands.registry import COMMANDS
from core.engine.refusal import Refused
from tests.bot.chat_table import Chat, buttons_of, check_limits
from tests.endurance.mutations import ODD_TEXT, misspelt

# Every input is answered on a stored game. One answer in so many also has its picture drawn.
_DRAW_EVERY = 200
_OPENINGS = ("/new m44 convoy opponent=south", "/new m44 long-road opponent=south", "/new fof")
_OTHER_COMMANDS = (
    *("/draw poker 2", "/deck deal 3 deck=poker", "/deck pass 1 @south", "/deck discard 1", "/roll 3 armor"),
    *("/limit 48h", "/remind zone Europe/Rome", "/remind quiet 22-8", "/seat give @west", "/language it"),
    *("/adjust figures C2 1", "/undo 2", "/log 1", "/rules forest", "/los A1 C3", "/odds C2 C3", "/pick 1"),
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
        self.commands, self.tokens = {}, {}
        chance = random.Random(0)
        for number, (opening, steps) in enumerate((o, n) for o in _OPENINGS for n in (0, 2, 7)):
            self._play(Place(TERMINAL, f"room{number}"), opening, steps, chance)
        self.places = list(self.commands)
        self.words = sorted({word for each in self.commands.values() for c in each for word in c.split()[1:]})

    def _play(self, place, opening, steps, chance):
        chat = self.chat
        chat.do("north", opening, place=place)
        chat.do("north", "/draw poker 3", place=place)
        if steps and "fof" in opening:
            chat.do("north", "/start_game", place=place)
        for step in range(steps + 1):
            name = chat.service.public_state(place)["waiting_for"][0]
            options = chat.do(name, "/options", place=place).data["options"]
            if step < steps:
                chat.do(name, chance.choice(options), place=place)
        replies = [
            chat.send(name, text, place=place) for text in ("/turn", "/more", "/deck", "/standing", "/help")
        ]
        buttons = [button for reply in replies for each in reply.messages for button in buttons_of(each)]
        offered = chance.sample(options, min(30, len(options)))
        self.commands[place] = [*offered, *_OTHER_COMMANDS, *(button.command for button in buttons)]
        self.tokens[place] = [button.token for button in buttons]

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

    def answer(self, place, name, text, **how):
        request = Request(person=self.chat.person(name), place=place, text=text, **how)

        def answer(work):
            if reply := dispatch.answer(work, request, _AtOnce()):
                self._check(reply)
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


def _speaker(chance):
    return chance.choice(("north", "north", "north", "south", "south", "west"))


class Commands(Positions):
    def make(self, chance):
        place = chance.choice(self.places)
        return place, _speaker(chance), self.command(place, chance)

    def feed(self, given):
        self.answer(*given)


class Buttons(Positions):
    def make(self, chance):
        place = chance.choice(self.places)
        # Now and then it is another place's button.
        token = chance.choice(self.tokens[place if chance.random() < 0.9 else chance.choice(self.places)])
        if chance.random() < 0.5:
            token = token.partition("/")[0] + self.command(place, chance)
        else:
            token = misspelt(token, chance)
        data = token.replace("/", chance.choice("//:!"), 1)[:100]
        payload = base64.urlsafe_b64encode(token.encode(errors="replace")).decode().rstrip("=")
        return place, _speaker(chance), data, misspelt(payload, chance)

    def feed(self, given):
        place, name, data, payload = given
        read_payload(payload)
        _, token = read_data(data)
        self.answer(place, name, token, pressed=True, aloud="!" in data)
