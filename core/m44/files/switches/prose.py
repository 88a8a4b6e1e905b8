"""Looking for a rule in a scenario's prose, in English, French, German or Italian."""

import re
import unicodedata
from dataclasses import dataclass

from core.m44.scenario import Scenario
from core.m44.sides import Side

_SIDE_WORDS = {
    Side.ALLIES: r"\balli(e|i)|\balleat|\bameri|\bbritis|\bbritann|\bsovi|\bsowjet|\bruss|\bmarines",
    Side.AXIS: r"\baxis|\baxe\b|\bachse|\basse\b|\bgerman|\ballemand|\bdeutsch|\btedesc|\bjap|\bgiappon",
}
_NUMBER_WORDS = {
    2: "two|deux|zwei|due",
    3: "three|trois|drei|tre",
    4: "four|quatre|vier|quattro",
    5: "five|cinq|funf|cinque",
    6: "six|sechs|sei",
}
_LONGEST_PROSE = 30_000


def plain(text: str) -> str:
    """Lower case without accents, as the patterns are written."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def paragraphs_of(scenario: Scenario) -> list[str]:
    """Nothing, if all that the scenario says is enforced already."""
    if not scenario.not_enforced:
        return []
    parts = [part for text in scenario.texts for part in (text.briefing, text.victory, text.rules)]
    # References to rule cards, such as "(Actions 20)", would be taken for numbers of things.
    prose = plain("\n".join((*parts, *scenario.not_enforced))[:_LONGEST_PROSE])
    prose = re.sub(r"\b(actions?|nations?|terrains?|troops?|troupes?|swas?) \d+", "", prose)
    for number, words in _NUMBER_WORDS.items():
        prose = re.sub(rf"\b({words})\b", str(number), prose)
    return list(dict.fromkeys(line for line in prose.split("\n") if line))


@dataclass(frozen=True)
class Clues:
    """The sentences that seem to name one rule, and the paragraphs that they stand in."""

    sentences: tuple[str, ...] = ()
    paragraphs: tuple[str, ...] = ()

    @classmethod
    def find(cls, paragraphs: list[str], patterns: tuple[str, ...]) -> "Clues":
        """A sentence must match every pattern."""
        found = [
            (sentence, paragraph)
            for paragraph in paragraphs
            if re.search(patterns[0], paragraph)
            for sentence in re.split(r"(?<=[.!?]) ", paragraph)
            if all(re.search(pattern, sentence) for pattern in patterns)
        ]
        return cls(tuple(sentence for sentence, _ in found), tuple(paragraph for _, paragraph in found))

    def __bool__(self) -> bool:
        return bool(self.sentences)

    def say(self, pattern: str) -> bool:
        return any(re.search(pattern, sentence) for sentence in self.sentences)

    def side(self, usual: Side | None = None) -> Side | None:
        """The first that is named."""
        for text in (*self.sentences, *self.paragraphs):
            named = {side: re.search(words, text) for side, words in _SIDE_WORDS.items()}
            if places := [(match.start(), side) for side, match in named.items() if match]:
                return min(places)[1]
        return usual

    def number(self, pattern: str) -> int | None:
        """The first number that comes shortly before the pattern."""
        for text in self.paragraphs:
            if match := re.search(rf"\b([0-9]{{1,2}}) (?:[a-z'-]+ ){{0,3}}?(?:{pattern})", text):
                return int(match[1])
        return None
