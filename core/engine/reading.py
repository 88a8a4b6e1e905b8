"""Reading a parsed file into a struct, forgivingly, by the struct's types alone.

    theatre = read(read_document(data)[1], Theatre)

Case, punctuation and a plural s don't matter in keys and fixed words, numbers may be in quotes, and one
value stands for a list of one. A field may be a struct, `bool`, `int`, `float`, `str`, an enum, a `Literal`,
`X | None`, a `tuple[X, ...]`, list or set, a `dict`, or `Any`. A dict's free keys are put in lower case, and
a `dict[str, str]` is a text by language, for which a plain string is English.

A list or dict has at most 200 entries. A whole number has at most three digits and a text 4000 characters,
unless the type says otherwise: `Annotated[int, Meta(ge=1939, le=1945)]`, `Meta(max_length=80)`.
`Annotated[str, among("units")]` is one of the words that the caller lists under that name, and
`Annotated[X, DERIVED]` is no key of the file.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import isfinite
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from core.engine.entries import Entry, Fault, Reading, Words
from core.engine.files import BadFile
from core.engine.names import closest, quoted
from core.engine.phrase import Phrase, phrase

T = TypeVar("T")
Table = dict[str, Any]

_LARGEST_NUMBER = 999
_LONGEST_TEXT = 4000
_MOST_PROBLEMS = 50
# Stands for a value that could not be read, and has been reported.
_BAD: Any = object()
_type_info: Callable[[Any], Any] = cache(inspect.type_info)

DERIVED = msgspec.Meta(extra={"derived": True})


def among(vocabulary: str) -> msgspec.Meta:
    return msgspec.Meta(extra={"among": vocabulary})


def read(
    document: Mapping[str, Any],
    struct: type[T],
    *,
    readers: Mapping[type, Callable[[Entry], Any]] | None = None,
    defaults: Callable[[Table], Table] | None = None,
    vocabularies: Mapping[str, Iterable[str]] | None = None,
) -> T:
    """Raises `BadFile` with up to 50 problems, each after its place, such as `battles[2].name`.

    `readers` read the classes that have a notation of their own, and raise `entry.fault(cause)`. `defaults`
    fills in what depends on other values. It is given all that could be read, as well-spelled plain data.
    """
    words = {name: choices(*map(str, each)) for name, each in (vocabularies or {}).items()}
    reader, kind = _Reader(readers or {}, words), _type_info(struct)
    root = Entry(dict(document), "", Reading())
    try:
        table = reader.value(root, kind)
        table = defaults(table) if defaults else table
        reader.find_missing(Entry(table, "", root.reading), kind)
        root.reading.stop_at_problems()
        return msgspec.convert(table, struct)
    except BadFile as bad:
        raise BadFile(*bad.problems[:_MOST_PROBLEMS]) from None
    except msgspec.ValidationError as error:
        # What only msgspec checks: the rest of `Meta`, and `__post_init__`.
        cause, _, path = str(error).partition(" - at `$")
        place = re.sub(r"(?<=\[)\d+", lambda index: str(int(index[0]) + 1), path.strip(".`"))
        raise BadFile(Fault(place or struct.__name__, phrase("{facts}.", facts=cause)).problem) from None


class _Choices(Words[T]):
    """A type does not say what its words are called, so the refusal doesn't either."""

    def __init__(self, names: Mapping[str, T]) -> None:
        super().__init__(phrase("key"), names)

    def unknown(self, typed: str) -> Phrase:
        if meant := closest(typed, self.names):
            return phrase('"{typed}" is not known. Did you mean {word}?', typed=quoted(typed), word=meant)
        words = tuple(self.names)
        return phrase('"{typed}" is not known. Choose from: {words}.', typed=quoted(typed), words=words)


def choices(*values: Any) -> Words[Any]:
    return _Choices({str(value): value for value in values})


_choices = cache(choices)


def _required(kind: inspect.Type) -> inspect.Type:
    """Without its `| None` and its notes."""
    if isinstance(kind, inspect.UnionType):
        kinds = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return _required(kinds[0]) if len(kinds) == 1 else kind
    return _required(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _note(kind: inspect.Type, name: str) -> Any:
    if isinstance(kind, inspect.UnionType):
        return next((note for each in kind.types if (note := _note(each, name))), None)
    return (kind.extra or {}).get(name) if isinstance(kind, inspect.Metadata) else None


@dataclass
class _Reader:
    readers: Mapping[type, Callable[[Entry], Any]]
    vocabularies: Mapping[str, Words[str]]
    # These places are not missing as well.
    unreadable: set[str] = field(default_factory=set)

    def value(self, entry: Entry, kind: inspect.Type) -> Any:
        if entry.value is None and isinstance(kind, inspect.UnionType) and kind.includes_none:
            return None
        value = _BAD
        with entry.reading.part():
            words = self.vocabularies.get(_note(kind, "among"))
            value = entry.word(words) if words else self._read(entry, _required(kind))
        if value is _BAD:
            self.unreadable.add(entry.place)
        return value

    def find_missing(self, entry: Entry, kind: inspect.Type) -> None:
        kind = _required(kind)
        if isinstance(kind, inspect.StructType) and isinstance(entry.value, dict):
            for each in kind.fields:
                inner = entry.inner(entry.value.get(each.encode_name), each.encode_name)
                if each.encode_name in entry.value:
                    self.find_missing(inner, each.type)
                elif each.required and inner.place not in self.unreadable:
                    entry.reading.report(inner.fault(phrase("this key is missing.")))
        elif isinstance(kind, inspect.CollectionType) and entry:
            for item in entry.members(entry.value):
                self.find_missing(item, kind.item_type)
        elif isinstance(kind, inspect.DictType) and entry:
            for key, value in entry.value.items():
                self.find_missing(entry.inner(value, quoted(str(key))), kind.value_type)

    def _read(self, entry: Entry, kind: inspect.Type) -> Any:
        if own := self.readers.get(getattr(kind, "cls", object)):
            return own(entry)
        match kind:
            case inspect.StructType():
                return self._struct(entry, kind)
            case inspect.DictType():
                return self._dict(entry, kind)
            case inspect.CollectionType():
                items = [self.value(item, kind.item_type) for item in entry.items()]
                # Leaving one out would put the later ones' problems in the wrong place.
                return _BAD if _BAD in items else items
        return _plain(entry, kind)

    def _struct(self, entry: Entry, kind: inspect.StructType) -> Table:
        kinds = {each.encode_name: each.type for each in kind.fields if not _note(each.type, "derived")}
        given = entry.keyed(_choices(*kinds))
        table = {key: self.value(entry.inner(inner.value, key), kinds[key]) for key, inner in given.items()}
        return {key: value for key, value in table.items() if value is not _BAD}

    def _dict(self, entry: Entry, kind: inspect.DictType) -> Table:
        free = isinstance(kind.key_type, inspect.StrType)
        if free and isinstance(kind.value_type, inspect.StrType) and isinstance(entry.value, str):
            entry = Entry({"en": entry.value}, entry.place, entry.reading)
        table: Table = {}
        for typed, inner in entry.within_limit(entry.pairs()):
            key = self.value(Entry(typed, inner.place, entry.reading), kind.key_type)
            key = key.casefold() if free and key is not _BAD else key
            if key in table:
                entry.reading.report(inner.repeats(str(key)))
            elif key is not _BAD:
                table[key] = self.value(entry.inner(inner.value, quoted(str(key))), kind.value_type)
        return {key: value for key, value in table.items() if value is not _BAD}


def _plain(entry: Entry, kind: inspect.Type) -> Any:
    match kind:
        case inspect.EnumType():
            return entry.word(_choices(*(member.value for member in kind.cls)))
        case inspect.LiteralType():
            return entry.word(_choices(*kind.values))
        case inspect.BoolType():
            return entry.flag()
        case inspect.IntType():
            least = -_LARGEST_NUMBER if kind.ge is None else kind.ge
            return entry.number(least, _LARGEST_NUMBER if kind.le is None else kind.le)
        case inspect.FloatType():
            with suppress(ValueError):
                if isfinite(number := float(entry.typed())):
                    return number
            raise entry.expected(phrase("a number, such as 1.5"))
        case inspect.StrType():
            if not isinstance(entry.value, str):
                raise entry.expected(phrase("text in quotes"))
            if len(entry.value) > (most := kind.max_length or _LONGEST_TEXT):
                raise entry.fault(phrase("the text is longer than {most} characters.", most=most))
            return unicodedata.normalize("NFC", entry.value).strip()
        case inspect.AnyType():
            return entry.value
    raise TypeError(f"{entry.place}: no reader for {kind}")
