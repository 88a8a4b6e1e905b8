"""A scenario's own words: its name, its labels, and the prose that the rules cannot enforce."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.engine.names import fold
from core.m44.files.entries import Entry
from core.m44.scenario import Text

UNTITLED = "Untitled battle"

_LONGEST_NAME = 80
_LONGEST_LABEL = 40
_MOST_LABEL_LINES = 4
_MOST_LANGUAGES = 12

# A line made only of these says who takes how many cards, who begins, or how many medals win.
_ROUTINE = frozenset(
    """
    axis allied allies player players take takes command card cards you move moves first medal medals the
    joueur allemand allie allies de l axe prenez carte cartes commandement vous jouez en premier commencez
    medaille medailles
    achsenspieler alliierter spieler nehmen sie kommandokarten beginnen die schlacht siegpunkte orden
    giocatore dell asse alleato prendi prende carte comando muovi muove per primo medaglie
    """.split()  # noqa: SIM905
)


def one_line(text: str, longest: int = _LONGEST_NAME) -> str:
    return " ".join(text.split())[:longest].strip()


def label_lines(entry: Entry) -> tuple[str, ...]:
    lines = (one_line(line, _LONGEST_LABEL) for text in entry.each(Entry.text) for line in text.split("\n"))
    return tuple(line for line in lines if line)[:_MOST_LABEL_LINES]


def language_code(key: str) -> str:
    return fold(key)[:8]


def in_order(texts: Iterable[Text]) -> tuple[Text, ...]:
    """One for each language that says anything, English first."""
    by_language = {text.language: text for text in texts if text != Text(text.language)}
    order = sorted(by_language, key=lambda language: (language != "en", language))
    return tuple(by_language[language] for language in order[:_MOST_LANGUAGES])


def first_name(texts: Iterable[Text]) -> str:
    return next((one_line(text.name) for text in texts if text.name), "")


def all_named(texts: Iterable[Text], name: str) -> tuple[Text, ...]:
    return tuple(replace(text, name=one_line(text.name) or name) for text in texts)


def paragraphs(prose: str) -> tuple[str, ...]:
    lines = (line.lstrip("-•* ") for line in prose.split("\n"))
    return tuple(line for line in lines if fold(line))


def beyond_routine(prose: str, known_numbers: Collection[int]) -> tuple[str, ...]:
    """The paragraphs that say more than the hands, first player and medal count that the file gives."""
    known = {str(number) for number in known_numbers}

    def routine(line: str) -> bool:
        words = re.findall(r"\w+", re.sub(r"\[[^\[\]]{0,40}\]", "", line))
        return all(fold(word) in _ROUTINE or word in known for word in words)

    return tuple(line for line in paragraphs(prose) if not routine(line))
