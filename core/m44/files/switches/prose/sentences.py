"""The sentences of the prose that a scenario lists as not enforced, each with its language and context."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from core.m44.files.switches.prose import terms
from core.m44.files.switches.prose.terms import LANGUAGES, Term
from core.m44.files.texts import paragraphs
from core.m44.scenario import Scenario
from core.m44.sides import Side

# What lies beyond these is not read, and stays listed as not enforced.
_MOST_SENTENCES = 150
_LONGEST_SENTENCE = 600
_LARGEST_COUNT = 20

_NUMBERS = {
    "en": "one two three four five six seven eight nine ten eleven twelve",
    "fr": "- deux trois quatre cinq six sept huit neuf dix onze douze",
    "de": "- zwei drei vier funf sechs sieben acht neun zehn elf zwolf",
    "it": "- due tre quattro cinque sei sette otto nove dieci undici dodici",
}
_DIGITS = {
    language: {word: str(number) for number, word in enumerate(words.split(), 1)}
    for language, words in _NUMBERS.items()
}
_RULE_CARDS = r"(?:a[ck]tion|azion|nation|nazion|terrain|terren|gelande|troop|troupe|trupp|swa|materiel|p|page|seite)[ensi]{0,2}"
# A reference such as "(Terrain 11 - Cliffs & Sea Bluffs)" names more than the sentence means.
_REFERENCE = re.compile(
    rf"\((?:[^()]{{0,60}}\b)?{_RULE_CARDS}\.? ?\d[^()]{{0,90}}\)|\b{_RULE_CARDS}\.? \d+\b(?! hex)"
)
_ABBREVIATION = re.compile(r"\b(?:\w|St|Ste|Mt|Lt|Col|Gen|Maj|Sgt|Capt|No|Nr|vs|cf|ex|bzw|pp?)\.$")
_STOP = re.compile(r"(?<=[.!?])\s+(?=[^\sa-z])")
_CLAUSE_END = re.compile(r"[,;:]| (?:but|then|mais|alors|aber|dann|ma|allora) ")
# The notes on what a file has left out are listed with its prose.
_NOTE = re.compile(r"^(?:game_info|board|text|[A-Z]\d{1,2})[,:] |\([A-Z]-[A-Z]+-\d+\)$")
_COUNTED = (
    terms.HEX | terms.UNIT | terms.CARD | terms.MEDAL | terms.TURN | terms.BRIDGE | terms.TOWN | terms.HILL
)
_SIDES = {Side.ALLIES: terms.ALLIES, Side.AXIS: terms.AXIS}


def plain(text: str) -> str:
    """Lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", plain(text))


def _clauses(text: str, language: str) -> tuple[str, ...]:
    american = {"en": "american", "fr": "americain", "de": "amerikanisch", "it": "americano"}[language]
    text = plain(re.sub(r"\bU\.?S\b\.?", american, text)).replace("’", "'")
    text = _REFERENCE.sub(
        " ", text.replace("can't", "cannot").replace("can not", "cannot").replace("n't", " not")
    )
    digits = _DIGITS[language]
    clauses = (
        " ".join(digits.get(w, w) for w in re.findall(r"\w+", part)) for part in _CLAUSE_END.split(text)
    )
    return tuple(filter(None, clauses))


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    language: str
    # Plain words, in the parts that punctuation makes.
    clauses: tuple[str, ...]
    # The lines of `not_enforced` that its paragraph is made of.
    lines: tuple[str, ...] = ()
    in_briefing: bool = False
    # The side under whose heading it stands.
    heading: Side | None = None
    before: "Sentence | None" = field(default=None, repr=False)

    @property
    def words(self) -> str:
        return " ".join(self.clauses)

    def has(self, *wanted: Term) -> bool:
        words = self.words
        return all(term.pattern(self.language).search(words) for term in wanted)

    def find(self, term: Term) -> list[re.Match[str]]:
        return list(term.pattern(self.language).finditer(self.words))

    def part(self, *clauses: str) -> "Sentence":
        return Sentence(
            self.text, self.language, clauses, self.lines, self.in_briefing, self.heading, self.before
        )

    def clause(self, *wanted: Term) -> "Sentence | None":
        """The first that has all of these."""
        return next((each for each in map(self.part, self.clauses) if each.has(*wanted)), None)

    def without(self, term: Term) -> "Sentence":
        return self.part(*(" ".join(term.pattern(self.language).sub(" ", c).split()) for c in self.clauses))

    def earlier(self) -> Iterator["Sentence"]:
        """Those before it in its paragraph, the nearest first."""
        sentence = self.before
        while sentence and sentence.lines == self.lines:
            yield sentence
            sentence = sentence.before

    @property
    def numbers(self) -> set[int]:
        """Without years, heights and the like."""
        return {n for n in map(int, re.findall(r"\b[0-9]{1,2}\b", self.words)) if n <= _LARGEST_COUNT}

    def count(self, term: Term) -> int | None:
        """The first number that comes shortly before the term, and counts nothing else."""
        for match in self.find(term):
            number = re.search(r"\b([0-9]{1,2}) ((?:[^\W\d]+ ){0,4})$", self.words[: match.start()])
            if number and not self.part(number[2]).has(_COUNTED):
                return int(number[1])
        return None

    def mentions(self) -> list[tuple[int, Side]]:
        """Where sides are named as doing or getting something, and not as owning an edge or a turn."""
        found = [(m.start(), m.end(), side) for side, term in _SIDES.items() for m in self.find(term)]
        owned = self.find(terms.EDGE | terms.TURN)
        return sorted(
            (start, side)
            for start, end, side in found
            if not any(self._owns(start, end, thing) for thing in owned)
        )

    def _owns(self, start: int, end: int, thing: re.Match[str]) -> bool:
        if thing.start() > end:
            between = self.words[end : thing.start()]
            return self.language in ("en", "de") and bool(
                re.fullmatch(r"( player)?( s)?( (own|first|ersten))? ", between)
            )
        between = self.words[thing.end() : start]
        return (
            bool(re.fullmatch(r"( (of|the|du|de|des|der|l|joueur|del|dell|degli|giocatore))* ", between))
            and (between != " " or self.language in ("fr", "it"))
            and not (between == " the " or any(clause.endswith(thing[0]) for clause in self.clauses))
        )

    def owners(self) -> set[Side]:
        """The sides that are named as owning an edge or a turn."""
        acting = {start for start, _ in self.mentions()}
        return {
            side for side, term in _SIDES.items() for match in self.find(term) if match.start() not in acting
        }

    @property
    def sides(self) -> set[Side]:
        return {side for _, side in self.mentions()}

    def side_near(self, term: Term) -> Side | None:
        """The side named last before the term in its clause, or else first after it."""
        for clause in map(self.part, self.clauses):
            for match in clause.find(term):
                named = clause.mentions()
                before = [side for start, side in named if start <= match.start()]
                if named:
                    return before[-1] if before else named[0][1]
        return None

    def beneficiary(self) -> Side | None:
        """As in "for the Allied player"."""
        sides = {
            side
            for start, side in self.mentions()
            for match in self.find(terms.FOR)
            if match.end() < start and self.words[match.end() : start].strip() in _BEFORE_A_SIDE
        }
        return sides.pop() if len(sides) == 1 else None

    def actor(self, term: Term) -> Side | None:
        """The side that does what the term names, if the sentence or its context leaves no doubt."""
        clause = self.clause(term)
        main = [each for each in map(self.part, self.clauses) if not each.is_aside]
        doubtless = (self.part(*(each.words for each in main)), self, *self.earlier())
        if clause and len(clause.sides) == 1:
            return clause.sides.pop()
        if clause and clause.sides:
            return clause.side_near(term)
        for sentence in doubtless:
            if sentence.sides:
                return sentence.sides.pop() if len(sentence.sides) == 1 else None
        return self.heading

    @property
    def is_aside(self) -> bool:
        return bool(terms.ASIDE.pattern(self.language).match(self.words))

    def denies(self, term: Term) -> bool:
        """Whether a "not" stands just before the term."""
        clause = self.clause(term) or self
        return any(
            clause.part(" ".join(clause.words[: match.start()].split()[-3:])).has(terms.NOT)
            for match in clause.find(term)
        )

    def names(self) -> set[str]:
        """Capitalised words within it, which outside German are mostly names."""
        text = re.sub(r"\([^()]*\)", "", self.text)
        return (
            set()
            if self.language == "de"
            else {plain(w) for w in re.findall(r"(?<=[ '’-])[A-ZÀ-Ý]\w{2,}", text)}
        )


_BEFORE_A_SIDE = ("", "joueur", "joueur de l", "joueur des", "forces", "camp", "giocatore", "giocatore dell")


@lru_cache(maxsize=32)
def sentences_of(scenario: Scenario) -> tuple[Sentence, ...]:
    found: list[Sentence] = []
    for lines, declared, in_briefing, heading in _paragraphs(scenario):
        paragraph = " ".join(lines)
        language = _language(paragraph, declared)
        for text in _split(paragraph):
            readable = language and len(text) <= _LONGEST_SENTENCE and len(found) < _MOST_SENTENCES
            clauses = _clauses(text, language) if readable else ()
            before = found[-1] if found else None
            found.append(Sentence(text, language or "en", clauses, lines, in_briefing, heading, before))
    return tuple(found)


def _paragraphs(scenario: Scenario) -> list[tuple[tuple[str, ...], str, bool, Side | None]]:
    """Each with the language under which the file has it. A line that was broken in two is mended."""
    found: list[tuple[tuple[str, ...], str, bool, Side | None]] = []
    sources = dict(reversed(list(_sources(scenario))))
    for line in scenario.not_enforced:
        if line not in sources and _NOTE.search(line):
            continue
        if found and line[:1].islower() and found[-1][0][-1][-1:] not in ".!?:":
            found[-1] = ((*found[-1][0], line), *found[-1][1:])
        else:
            found.append(((line,), *sources.get(line, ("en", False, None))))
    return found


def _sources(scenario: Scenario) -> Iterator[tuple[str, tuple[str, bool, Side | None]]]:
    for text in scenario.texts:
        language = text.language[:2]
        for part in (text.briefing, text.victory, text.rules):
            heading, in_briefing = None, part is text.briefing
            for line in paragraphs(part):
                if language in LANGUAGES and (in_briefing or line.endswith(":")):
                    named = Sentence(line, language, _clauses(line[:_LONGEST_SENTENCE], language)).mentions()
                    heading = named[0][1] if named else heading
                yield line, (language, in_briefing, heading)


def _language(paragraph: str, declared: str) -> str:
    """Authors often file their text under the wrong language. Empty for one that is not read."""
    if declared not in LANGUAGES:
        return ""
    words = plain(paragraph)
    scores = {each: len(terms.COMMON.pattern(each).findall(words)) for each in LANGUAGES}
    return max(LANGUAGES, key=lambda each: (scores[each], each == declared))


def _split(paragraph: str) -> list[str]:
    sentences: list[str] = []
    for piece in _STOP.split(paragraph):
        last = sentences[-1] if sentences else ""
        shortened = _ABBREVIATION.search(last[-8:]) and not last[-2:-1].isdigit()
        if shortened or (last.count("(") > last.count(")") and len(last) < _LONGEST_SENTENCE):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences
