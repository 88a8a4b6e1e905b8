"""Fuzzing targets for what players write themselves: scenarios, missions, deck lists and dice."""

import json
import tomllib

import msgspec

from bot.narration.language import ENGLISH, Say
from bot.presenters.registry import PRESENTERS
from core.cards.deck_list import read_deck_list, write_deck_list
from core.cards.designs import MAX_CARDS
from core.cards.dice import read_formula
from core.engine.chance import KeyedChance
from core.engine.game import Game
from core.m44.files.toml.layout import lay_out
from tests.core.m44.files.samples import busy_document, document, toml
from tests.core.m44.files.test_any_input import EVERY_KEY
from tests.endurance.mutations import damage, misspelt, part_of, saved

# One in so many of the files that are accepted is also set up as a game, which costs far more.
_SET_UP_EVERY = 10


class GameFiles:
    ruleset = ""
    accepted = 0

    def feed(self, data):
        presenter = PRESENTERS[self.ruleset]
        scenario = presenter.read(data)
        stored = msgspec.json.decode(msgspec.json.encode(scenario), type=presenter.scenario_type)
        assert stored == scenario
        self.accepted += 1
        if self.accepted % _SET_UP_EVERY == 0:
            presenter.briefing(stored, {}, Say(ENGLISH))
            game, _ = Game.start(presenter.rules, presenter.setup(stored, {}), KeyedChance(bytes(32)))
            assert game.result or game.decisions[0].options
            msgspec.json.encode(game.state)

    def written(self, content, write, chance):
        if chance.random() < 0.8:
            damage(content, chance)
            return saved(write(content), chance)
        return saved(misspelt(write(content), chance), chance)


class Scenarios(GameFiles):
    ruleset = "m44"

    def __init__(self):
        self.armies = tomllib.loads(toml().decode())["units"]
        self.every_key, self.busy = tomllib.loads(EVERY_KEY.decode()), busy_document()

    def make(self, chance):
        if chance.random() < 0.5:
            content = part_of(self.every_key, chance, 3)
            content["units"] = [*map(dict, self.armies), *content.get("units", [])[1:]]
            return self.written(content, lambda content: lay_out(content, {}), chance)
        hexagons = part_of(self.busy["board"]["hexagons"][2:], chance, 4)[chance.randrange(4) :]
        options = part_of(self.busy["game_info"]["options"], chance, 1)
        victory = part_of(self.busy["game_info"]["victory"], chance, chance.randrange(2))
        return self.written(document(*hexagons, options=options, victory=victory), json.dumps, chance)


class Missions(GameFiles):
    ruleset = "fof"

    def __init__(self):
        self.whole = [msgspec.to_builtins(each) for each in PRESENTERS["fof"].builtin().values()]
        for mission in self.whole:
            mission["briefing"] = {"en": "Go."}
            mission["tips"] = [tip | {"text": {"en": "Look."}} for tip in mission["tips"][:1]]

    def make(self, chance):
        mission = chance.choice(self.whole)
        content = {"name": "fuzz", "type": mission["type"]}
        for key in chance.sample(list(mission), 2):
            content[key] = part_of(mission[key], chance, 2)
        return self.written(content, json.dumps, chance)


class Decks:
    SEEDS = (
        "Ace\nKing\n2 Queen\nJack x3\n",
        'name,count,text\nAce,2,High\n"Two, low",1,"A ""b""\nc"\nTotal,3,\n',
        "Nome;Copie;Testo;Colore\nAsso;2;Alto;rosso\nRe;1,0;;\n",
        "card\tqty\nFog\t3\n=SUM(A1)\t1\n",
        "```\n- 3x Fog\n# weather\n1. Rain (2)\n```\n",
        "sep=;\nAce;2\nKing;1\n",
        "| name | count |\n|---|---|\n| Ace | 2 |\n",
    )

    def make(self, chance):
        return saved(misspelt(chance.choice(self.SEEDS), chance), chance)

    def feed(self, data):
        designs = read_deck_list(data).designs
        assert 0 < sum(design.copies for design in designs) <= MAX_CARDS
        assert all(design.name for design in designs)
        write_deck_list(designs)


class Dice:
    SEEDS = ("d6", "2d6+1", "3 d 10 - 2d4", "d%", "-1d20+d8+5", "12D100")

    def make(self, chance):
        return misspelt(chance.choice(self.SEEDS), chance)

    def feed(self, text):
        formula = read_formula(text)
        assert read_formula(str(formula)) == formula
        assert all(1 <= n <= dice.sides for dice, numbers in formula.roll(bytes(32)) for n in numbers)
