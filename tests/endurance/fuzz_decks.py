"""Fuzzing targets for deck files, with any answers to their questions."""

import json
import random
from pathlib import Path

from bot.chat import File
from bot.commands.decks.deck_questions import read_upload
from core.cards.deck_list import MAX_NAME, MAX_TEXT
from core.cards.deck_rows import Question
from core.cards.designs import MAX_CARDS
from tests.bot.commands.decks import workbooks
from tests.endurance.fuzz_files import Decks
from tests.endurance.mutations import damage, misspelt, saved

_SAMPLES = sorted((Path(workbooks.__file__).parent / "samples").iterdir())
_MOST_QUESTIONS = 12


class Answered:
    SEEDS = (*Decks.SEEDS, *(path.read_text("utf-8", "replace") for path in _SAMPLES), "Fog (2)\nRain: 3")

    def make(self, chance):
        return saved(misspelt(chance.choice(self.SEEDS), chance), chance)

    def feed(self, data):
        chance, answers = random.Random(data), []
        while isinstance(read := read_upload(File("deck", data), answers), Question):
            assert len(read.options) > 1 and all(map(str, read.options)) and len(answers) < _MOST_QUESTIONS
            answers.append(chance.randrange(len(read.options)))
        assert 0 < sum(design.copies for design in read.designs) <= MAX_CARDS
        assert all(0 < len(each.name) <= MAX_NAME and len(each.text) <= MAX_TEXT for each in read.designs)


class JsonLists(Answered):
    SEEDS = (
        '[{"name": "Ace", "count": 2, "text": ["a", "b"]}, {"name": "King", "suit": {"red": true}}]',
        '{"title": "Ours", "cards": ["Ace", "2x King"], "spare": [["Jack", 3], ["Ten", 1]]}',
        '{"Ace": {"count": 2}, "King": {"count": 1}}',
        '{"Ace": 2, "King": 1}',
    )

    def make(self, chance):
        if chance.random() < 0.3:
            return super().make(chance)
        document = json.loads(chance.choice(self.SEEDS))
        damage(document, chance)
        return saved(json.dumps(document), chance)


class Workbooks(Answered):
    def make(self, chance):
        """Damage to a cell, to the XML within, or to the archive."""
        rows, depth = [["name", "count", "text"], ["Ace", 2, "High"], ["King", 1.0]], chance.randrange(3)
        if depth == 0:
            row = chance.choice(rows)
            row[at] = misspelt(str(row[at := chance.randrange(len(row))]), chance)
        members = chance.choice((workbooks.xlsx, workbooks.ods))(Cards=rows)
        if depth == 1:
            name = chance.choice([*members, *list(members)[-1:] * 3])
            members[name] = misspelt(members[name], chance)
        data = bytearray(workbooks.zipped(members))
        if depth == 2:
            data[chance.randrange(len(data))] = chance.randrange(256)
        return bytes(data)
