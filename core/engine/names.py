"""Finding what a player meant by a name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

T = TypeVar("T")

_MOST_LISTED = 12
_LONGEST_QUOTE = 40
# One wrong letter in three is still a slip.
_LIKENESS = 0.66
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_MINUS = re.compile(r"(?<!\w)-(?=\d)")
_KEYBOARDS = str.maketrans("−–♤♡♢♧", "--♠♥♦♣", "\ufe0e\ufe0f")
_BETWEEN_WORDS = r"[\s_'’-]"


class Spelling(str):
    """A name in one language. A refusal that lists it uses the reader's language instead."""

    of: Phrase

    def __new__(cls, text: str, of: Phrase) -> "Spelling":
        spelling = super().__new__(cls, text)
        spelling.of = of
        return spelling


def without_overrides(text: str) -> str:
    """Without the unseen characters that turn the direction of whatever follows a name or title."""
    return _OVERRIDES.sub("", text)


def fold(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def quoted(typed: str) -> str:
    """A player's words, short enough to repeat in a refusal."""
    return typed if len(typed) <= _LONGEST_QUOTE else typed[:_LONGEST_QUOTE] + "…"


def find(typed: str, named: Iterable[tuple[str, T]], kind: Phrase, *, by_any_word: bool = False) -> T:
    """The thing whose name is `typed`, or the only one whose name begins so. A thing may have many names.

    Failing that, `by_any_word` takes whole words from within a name. It is for where a wrong guess is cheap.
    """
    wanted = fold(typed)
    entries = [(fold(name), name, thing) for name, thing in named]
    written, symbols = _as_written(typed), _symbols(typed)
    same = [(name, thing) for key, name, thing in entries if key == wanted]
    matches = [(name, thing) for name, thing in same if written and _as_written(name) == written]
    # Symbols may be left out, but one that is typed counts: "-1" is not "+1", nor "6♠" a "6 of Diamonds".
    fitting = [entry for entry in entries if not symbols or symbols <= _symbols(entry[1])]
    if wanted and not matches:
        matches = [(name, thing) for key, name, thing in fitting if key == wanted]
    if wanted and not matches:
        matches = [
            (name, thing) for key, name, thing in fitting if key.startswith(wanted) and _may_end(name, wanted)
        ]
    if wanted and not matches and by_any_word:
        matches = [(name, thing) for _, name, thing in fitting if _words(typed) in _words(name)]
    if matches and all(thing == matches[0][1] for _, thing in matches):
        return matches[0][1]
    if matches:
        raise Refused(
            phrase('"{typed}" could be: {names}.', typed=quoted(typed), names=_listed(matches)),
            id="ambiguous-name",
        )
    if meant := closest(typed, (name for _, name, _ in entries)):
        raise Refused(near_miss(kind, typed, meant), id="unknown-name")
    raise Refused(
        phrase(
            'There is no {kind} "{typed}". Choose from: {names}.',
            kind=kind,
            typed=quoted(typed),
            names=_listed((name, thing) for _, name, thing in entries) or ("–",),
        ),
        id="unknown-name",
    )


def _may_end(name: str, beginning: str) -> bool:
    """Not within a number: "Card 1" is not the beginning of "Card 12"."""
    return not any(
        len(fold(name[: digit.end()])) == len(beginning) for digit in re.finditer(r"\d(?=\d)", name)
    )


def _as_written(text: str) -> str:
    """Without the differences that only keyboards make."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_KEYBOARDS).casefold().split())


def _symbols(text: str) -> set[str]:
    """Suits, arrows, emoji and the signs of numbers; not punctuation."""
    text = _as_written(text)
    pictures = {c for c in text if unicodedata.category(c) in ("So", "Sm", "Sc")}
    return pictures.union(_MINUS.findall(text))


def _words(text: str) -> str:
    """Folded, with a space before and after each."""
    return f" {' '.join(filter(None, map(fold, re.split(_BETWEEN_WORDS, text))))} "


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that a slip of the fingers would have turned into `typed`."""
    spelled = {fold(name): name for name in reversed(list(names))}
    close = difflib.get_close_matches(fold(typed)[:_LONGEST_QUOTE], spelled, n=1, cutoff=_LIKENESS)
    return spelled[close[0]] if close else None


def near_miss(kind: Phrase, typed: str, meant: str) -> Phrase:
    return phrase(
        'There is no {kind} "{typed}". Did you mean {name}?',
        kind=kind,
        typed=quoted(typed),
        name=_shown(meant),
    )


def _shown(name: str) -> str | Phrase:
    return name.of if isinstance(name, Spelling) else name


def _listed(named: Iterable[tuple[str, T]]) -> tuple[str | Phrase, ...]:
    """The first name of each thing."""
    names: list[str | Phrase] = []
    seen: list[T] = []
    for name, thing in named:
        if thing not in seen:
            if len(names) == _MOST_LISTED:
                return (*names, "…")
            seen.append(thing)
            names.append(_shown(name))
    return tuple(names)
