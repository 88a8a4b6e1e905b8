"""The prose that a scenario lists as not enforced, as sentences with their language and context."""

import re
from collections.abc import Iterator
from functools import lru_cache

from core.m44.files.switches.prose import terms
from core.m44.files.switches.prose.sentences import Sentence, plain
from core.m44.files.switches.prose.terms import LANGUAGES
from core.m44.files.texts import paragraphs
from core.m44.scenario import Scenario
from core.m44.sides import Side

# What lies beyond these is not read, and stays listed as not enforced.
_MOST_SENTENCES = 150
_LONGEST_SENTENCE = 600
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
_RULE_CARDS = (
    r"(?:a[ck]tion|azion|nation|nazion|terrain|terren|gelande|troop|troupe|trupp|swa|materiel|p|page|seite)"
    r"[ensi]{0,2}"
)
# A reference such as "(Terrain 11 - Cliffs & Sea Bluffs)" names more than the sentence means.
_REFERENCE = re.compile(
    rf"\((?:[^()]{{0,60}}\b)?{_RULE_CARDS}\.? ?\d[^()]{{0,90}}\)|\b{_RULE_CARDS}\.? \d+\b(?! hex)"
)
_ABBREVIATION = re.compile(r"\b(?:\w|St|Ste|Mt|Lt|Col|Gen|Maj|Sgt|Capt|No|Nr|vs|cf|ex|bzw|pp?)\.$")
_STOP = re.compile(r"(?<=[.!?])\s+(?=[^\sa-z])")
_CLAUSE_END = re.compile(r"[,;:]| (?:but|then|mais|alors|aber|dann|ma|allora) ")
# The notes on what a file has left out are listed with its prose.
_NOTE = re.compile(r"^(?:game_info|board|text|[A-Z]\d{1,2})[,:] |\([A-Z]-[A-Z]+-\d+\)$")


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


def paragraph_of(scenario: Scenario, sentence: Sentence) -> list[Sentence]:
    return [each for each in sentences_of(scenario) if each.lines == sentence.lines]
