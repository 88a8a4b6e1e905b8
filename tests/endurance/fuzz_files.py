"""Fuzzing targets for what players write themselves: scenarios, missions, deck lists and dice."""

import copy
import json
import random
import tomllib

import msgspec

from bot.games.registry import PRESENTERS
from bot.narration.language import ENGLISH, Say
from core.cards.deck_list import read_deck_list, write_deck_list
from core.cards.designs import MAX_CARDS
from core.cards.dice import read_formula, split_label
from core.engine.chance import KeyedChance
from core.engine.game import Game
from core.m44.files.toml.layout import lay_out
from tests.core.m44.files.samples import busy_document, document, toml
from tests.core.m44.files.test_any_input import EVERY_KEY
from tests.endurance.mutations import damage, misspelt, part_of, saved

# One in so many of the files that are accepted is also played for some decisions, or also drawn.
_PLAY_EVERY, _DRAW_EVERY = 10, 200
_DECISIONS = 12


class GameFiles:
    ruleset = ""
    accepted = 0

    def feed(self, data):
        presenter = PRESENTERS[self.ruleset]
        scenario = presenter.rules.read(data)
        stored = msgspec.json.decode(msgspec.json.encode(scenario), type=presenter.rules.scenario_type)
        assert stored == scenario
        self.accepted += 1
        if self.accepted % _PLAY_EVERY == 0:
            self._play(presenter, stored)

    def _play(self, presenter, scenario):
        say, chance = Say(ENGLISH), random.Random(self.accepted)
        presenter.briefing(scenario, {}, say)
        game, _ = Game.start(presenter.rules, presenter.rules.setup(scenario, {}), KeyedChance(bytes(32)))
        for _ in range(_DECISIONS):
            if game.result:
                break
            decision = game.decisions[0]
            game.act(decision.seat, chance.choice(decision.options).action)
        msgspec.json.encode(game.state)
        picture = presenter.turn_report(game.view(None), [], say).picture
        if self.accepted % _DRAW_EVERY == 0:
            picture.encoded()

    def written(self, content, write, chance):
        """The frame that every file needs is mostly spared, so that the damage lies deep."""
        if chance.random() < 0.1:
            return saved(misspelt(write(content), chance), chance)
        damage(content, chance, spared=self.frame if chance.random() < 0.8 else ())
        return saved(write(content), chance)


def as_toml(content):
    return lay_out(content, {})


class TomlScenarios(GameFiles):
    ruleset = "m44"

    def __init__(self):
        self.frame = tomllib.loads(toml().decode())["units"]
        self.every_key = tomllib.loads(EVERY_KEY.decode())

    def make(self, chance):
        content = part_of(self.every_key, chance, 3)
        content["units"] = [*map(dict, self.frame), *content.get("units", [])[1:]]
        return self.written(content, as_toml, chance)


class EditorScenarios(GameFiles):
    ruleset = "m44"

    def __init__(self):
        self.busy = busy_document()
        self.frame = document()["board"]["hexagons"]

    def make(self, chance):
        hexagons = part_of(self.busy["board"]["hexagons"][2:], chance, 4)[chance.randrange(4) :]
        options = part_of(self.busy["game_info"]["options"], chance, 1)
        victory = part_of(self.busy["game_info"]["victory"], chance, chance.randrange(2))
        return self.written(document(*hexagons, options=options, victory=victory), json.dumps, chance)


def _without_nulls(value):
    """TOML has none."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


class Missions(GameFiles):
    ruleset = "fof"
    frame = ("fuzz", "offensive", "defensive", "patrol")

    def __init__(self):
        self.whole = [
            _without_nulls(msgspec.json.decode(msgspec.json.encode(each)))
            for each in PRESENTERS["fof"].rules.builtin().values()
        ]
        for mission in self.whole:
            mission["briefing"] = {"en": "Go."}
            mission["tips"] = [tip | {"text": {"en": "Look."}} for tip in mission["tips"][:1]]

    def make(self, chance):
        mission = chance.choice(self.whole)
        content = {"name": "fuzz", "type": mission["type"]}
        for key in chance.sample(list(mission), 2):
            # Some lists must be whole to be accepted.
            content[key] = (
                part_of(mission[key], chance, 2) if chance.random() < 0.6 else copy.deepcopy(mission[key])
            )
        return self.written(content, chance.choice((as_toml, as_toml, json.dumps)), chance)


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
    SEEDS = ("d6", "2d6+1", "3 d 10 - 2d4", "d%", "-1d20+d8+5", "12D100", "4d6kh3", "3d6!+4dF", "d66t hit")

    def make(self, chance):
        return misspelt(chance.choice(self.SEEDS), chance)

    def feed(self, text):
        formula = read_formula(split_label(text)[0])
        assert read_formula(str(formula)) == formula
        for dice, numbers in formula.roll(bytes(32)):
            least, most = {"F": (-1, 1), "66t": (11, 66)}.get(dice.faces, (1, dice.sides))
            assert all(least <= n <= most for n in numbers)
