"""One sentence of a scenario's prose: which words it has, what it counts, and which side it is about."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.m44.files.switches.prose import terms
from core.m44.files.switches.prose.terms import Term
from core.m44.sides import Side

_LARGEST_COUNT = 20

_COUNTED = (
    terms.HEX | terms.UNIT | terms.CARD | terms.MEDAL | terms.TURN | terms.BRIDGE | terms.TOWN | terms.HILL
)
_BEFORE_A_SIDE = ("", "joueur", "joueur de l", "joueur des", "forces", "camp", "giocatore", "giocatore dell")
_SIDES = {Side.ALLIES: terms.ALLIES, Side.AXIS: terms.AXIS}


def plain(text: str) -> str:
    """Lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", plain(text))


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

    def without(self, *unwanted: Term) -> "Sentence":
        clauses = self.clauses
        for term in unwanted:
            clauses = tuple(" ".join(term.pattern(self.language).sub(" ", c).split()) for c in clauses)
        return self.part(*clauses)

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
