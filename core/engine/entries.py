"""Values from a file that know their place in it, so that every problem can be pointed at."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from core.engine.files import BadFile
from core.engine.names import find, fold, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

T = TypeVar("T")
D = TypeVar("D")

MOST_PROBLEMS = 100
LONGEST_TEXT = 8000
_MOST_LEFT_OUT = 1000

_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0*)?")
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f]")
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


def cleaned(text: str) -> str:
    """Text of bounded length, with no control characters or stray spaces."""
    printable = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)[:LONGEST_TEXT])
    return "\n".join(line.strip() for line in printable.split("\n")).strip()


class Fault(Exception):
    """One problem, which ends the reading of one part of the file."""

    def __init__(self, place: str, cause: Phrase, rule: str | None = None) -> None:
        super().__init__(place, cause, rule)
        self.problem = (
            phrase("{place}: {cause} ({rule})", place=place, cause=cause, rule=rule)
            if rule
            else phrase("{place}: {cause}", place=place, cause=cause)
        )


class Words(Generic[T]):
    """The names of one kind of thing. Case, punctuation and a plural s don't matter."""

    def __init__(self, kind: Phrase, names: Mapping[str, T]) -> None:
        self.kind = kind
        self.names = names
        self._folded = {fold(name): thing for name, thing in names.items()}

    def get(self, typed: str) -> T | None:
        word = fold(typed)
        spellings = (word, word.removesuffix("s"), word.removesuffix("es"), word + "s") if word else ()
        return next((self._folded[each] for each in spellings if each in self._folded), None)

    def unknown(self, typed: str) -> Phrase:
        """Why the word means nothing, with the nearest one that does."""
        try:
            begun = find(typed, self.names.items(), self.kind)
        except Refused as refusal:
            return refusal.reason
        return phrase(
            'There is no {kind} "{typed}". Did you mean {name}?',
            kind=self.kind,
            typed=quoted(typed),
            name=next(name for name, thing in self.names.items() if thing == begun),
        )


@dataclass
class Reading:
    """What has been found so far in one file."""

    problems: list[Phrase] = field(default_factory=list)
    left_out: list[Phrase] = field(default_factory=list)
    _reports: int = 0

    def report(self, fault: Fault) -> None:
        if fault.problem not in self.problems:
            self.problems.append(fault.problem)
        self._reports += 1
        if self._reports == MOST_PROBLEMS:
            raise BadFile(*self.problems, phrase("The rest of the file was not checked."))

    def leave_out(self, fault: Fault) -> None:
        if fault.problem not in self.left_out:
            self.left_out.append(fault.problem)
        if len(self.left_out) == _MOST_LEFT_OUT:
            raise BadFile(*self.left_out[:MOST_PROBLEMS], phrase("The rest of the file was not checked."))

    @contextmanager
    def part(self) -> Iterator[None]:
        """A fault in here refuses the file, but the reading goes on after it."""
        try:
            yield
        except Fault as fault:
            self.report(fault)

    @contextmanager
    def detail(self) -> Iterator[None]:
        """A fault in here is named, and the battle can be played without what it spoils."""
        try:
            yield
        except Fault as fault:
            self.leave_out(fault)

    def stop_at_problems(self) -> None:
        if self.problems:
            raise BadFile(*self.problems)


@dataclass(frozen=True)
class Entry:
    """A value in a file; None is one that is absent. The readers raise `Fault`."""

    value: Any
    place: str
    reading: Reading

    LONGEST_LIST: ClassVar[int] = 200
    # How a key, and an item's number, are added to a place.
    KEY_PLACE: ClassVar[str] = "{}.{}"
    ITEM_PLACE: ClassVar[str] = "{}[{}]"

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def fault(self, cause: Phrase, rule: str | None = None) -> Fault:
        return Fault(self.place, cause, rule)

    def attempt(self, read: Callable[[Self], T], otherwise: D) -> T | D:
        """The value as `read` gives it. If it is absent or faulty, `otherwise`, and the fault is noted."""
        if self.value is not None:
            with self.reading.part():
                return read(self)
        return otherwise

    def named(self, name: str) -> Self:
        """The same entry with a name in its place, such as the hex that it describes."""
        return replace(self, place=f"{self.place} ({name})")

    def pairs(self) -> list[tuple[str, Self]]:
        """The keys of a table as they are written, each with its value."""
        if not isinstance(self.value, dict):
            raise self.expected(phrase("a table of keys and values"))
        return [(key, self.inner(item, quoted(key))) for key, item in self.value.items()]

    def keyed(self, keys: Words[str]) -> dict[str, Self]:
        """A table's entries under their proper keys. Unknown and repeated keys are noted."""
        found: dict[str, Self] = {}
        for typed, inner in self.pairs():
            key = keys.get(typed)
            if key is None:
                self.reading.report(inner.fault(keys.unknown(typed)))
            elif key in found:
                self.reading.report(inner.repeats(key))
            else:
                found[key] = inner
        return found

    def repeats(self, key: str) -> Fault:
        return self.fault(phrase('This says the same as "{key}". Keep one.', key=quoted(key)))

    @cached_property
    def _by_key(self) -> dict[str, Self]:
        return {fold(key): entry for key, entry in self.pairs()}

    def __getitem__(self, key: str) -> Self:
        return self._by_key.get(fold(key), self.inner(None, key))

    def items(self) -> list[Self]:
        """The members of a list. A lone value is a list of one."""
        values = self.value if isinstance(self.value, list | tuple) else [self.value]
        return self.members(self.within_limit(values))

    def members(self, values: Sequence[Any]) -> list[Self]:
        return [
            type(self)(value, self.ITEM_PLACE.format(self.place, count), self.reading)
            for count, value in enumerate(values, 1)
        ]

    def within_limit(self, values: Sequence[T]) -> Sequence[T]:
        if len(values) > self.LONGEST_LIST:
            raise self.fault(phrase("This list has more than {most} entries.", most=self.LONGEST_LIST))
        return values

    def each(self, read: Callable[[Self], T]) -> tuple[T, ...]:
        """Every member of a list that can be read. The faults of the others are noted."""
        found = []
        for item in self.items():
            with self.reading.part():
                found.append(read(item))
        return tuple(found)

    def words(self) -> Self:
        """A text such as "C1, C2 D3" as the list that it stands for."""
        if isinstance(self.value, str):
            return replace(self, value=re.findall(r"[^\s,;]+", self.value))
        return self

    def typed(self) -> str:
        """A plain value as it was written, whether in quotes or not. Anything else is empty."""
        value = self.value
        # Python refuses to print a number with thousands of digits.
        plain = isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 10**9)
        return cleaned(str(value)) if plain else ""

    def text(self) -> str:
        if type(self.value) is int and abs(self.value) < 10**9:
            return str(self.value)
        if not isinstance(self.value, str):
            raise self.expected(phrase("text in quotes"))
        return cleaned(self.value)

    def number(self, least: int, most: int) -> int:
        value = self.value
        if isinstance(value, str) and (digits := _WHOLE_NUMBER.fullmatch(value.strip().replace("−", "-"))):
            value = int(digits[1])
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise self.expected(phrase("a whole number from {least} to {most}", least=least, most=most))
        return value

    def flag(self) -> bool:
        word = self.typed().lower().strip('" ')
        if word not in _YES + _NO:
            raise self.expected(phrase("true or false"))
        return word in _YES

    def word(self, words: Words[T]) -> T:
        typed = self.typed() if isinstance(self.value, float) else self.text()
        thing = words.get(typed)
        if thing is None:
            raise self.fault(words.unknown(typed))
        return thing

    def inner(self, value: object, key: str) -> Self:
        return type(self)(value, self.KEY_PLACE.format(self.place, key) if self.place else key, self.reading)

    def expected(self, wanted: Phrase) -> Fault:
        if self.value is None:
            return self.fault(phrase("This is missing. It should be {wanted}.", wanted=wanted))
        return self.fault(phrase("This should be {wanted}, not {found}.", wanted=wanted, found=self._shown()))

    def _shown(self) -> str:
        value = self.value
        if isinstance(value, dict | list):
            return "{…}" if isinstance(value, dict) else "[…]"
        if isinstance(value, int) and abs(value) > 10**18:
            return "…"
        return f'"{quoted(cleaned(value))}"' if isinstance(value, str) else str(value).lower()
