"""Reading a parsed file against the types of `Mission`, forgivingly, and noting every problem."""

import difflib
import re
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase
from core.fof.grid import Place

T = TypeVar("T")

_LARGEST_NUMBER = 999
_LONGEST_LIST = 200
_LONGEST_TEXT = 4000
_MOST_PROBLEMS = 50
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# Stands for a value that could not be read, and has been reported.
_BAD = object()
_type_info: Callable[[Any], Any] = cache(inspect.type_info)


def _within(path: str, key: str) -> str:
    return f"{path}.{quoted(key)}" if path else quoted(key)


def _typed(value: object) -> str:
    """A plain value as text. Python refuses to print a number with thousands of digits."""
    plain = isinstance(value, str | float) or (isinstance(value, int) and abs(value) <= _LARGEST_NUMBER)
    return str(value).strip() if plain else ""


class Reader:
    def __init__(self) -> None:
        self.problems: list[Phrase] = []
        self._unreadable: set[str] = set()

    def partial(self, document: dict[str, Any], kind: type) -> dict[str, Any]:
        """All that can be read, with its keys and values spelled as the types spell them."""
        table: dict[str, Any] = self._read(document, _type_info(kind), "")
        return table

    def whole(self, document: dict[str, Any], kind: type[T]) -> T | None:
        """A document that `partial` gave, once nothing is missing from it."""
        self._find_missing(document, _type_info(kind), "")
        return None if self.problems else msgspec.convert(document, kind)

    def _problem(self, path: str, cause: Phrase) -> object:
        self._unreadable.add(path)
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(phrase("{place}: {cause}", place=path, cause=cause))
        return _BAD

    def _read(self, value: Any, kind: inspect.Type, path: str) -> Any:
        match kind:
            case inspect.UnionType():
                return None if value is None else self._read(value, kind.types[0], path)
            case inspect.StructType() | inspect.DictType():
                return self._table(value, kind, path)
            case inspect.VarTupleType():
                return self._list(value, kind.item_type, path)
            case inspect.EnumType():
                members: Iterable[Enum] = kind.cls
                return self._word(value, [str(member.value) for member in members], path)
            case inspect.NamedTupleType():
                place = Place.named(_typed(value).replace(",", "."))
                return (
                    list(place)
                    if place
                    else self._problem(path, phrase('name a card as row.column, like "1.2".'))
                )
            case inspect.BoolType():
                truth = _TRUTHS.get(_typed(value).casefold())
                return self._problem(path, phrase("write true or false.")) if truth is None else truth
            case inspect.IntType():
                return self._number(value, path)
        return self._text(value, path)

    def _number(self, value: Any, path: str) -> Any:
        if match := re.fullmatch(r"([+-]?[0-9]{1,3})(\.0*)?", _typed(value).replace("−", "-")):
            return int(match[1])
        return self._problem(path, phrase("write a whole number, of at most three digits."))

    def _text(self, value: Any, path: str) -> Any:
        if not isinstance(value, str):
            return self._problem(path, phrase("write text, in quotes."))
        if len(value) > _LONGEST_TEXT:
            return self._problem(
                path, phrase("the text is longer than {most} characters.", most=_LONGEST_TEXT)
            )
        return value.strip()

    def _word(self, value: Any, words: list[str], path: str) -> Any:
        typed = _typed(value)
        spelled = {fold(word): word for word in words}
        if fold(typed) in spelled:
            return spelled[fold(typed)]
        if close := difflib.get_close_matches(fold(typed)[:40], spelled, n=1):
            cause = phrase(
                '"{typed}" is not known. Did you mean {word}?', typed=quoted(typed), word=spelled[close[0]]
            )
        else:
            cause = phrase(
                '"{typed}" is not known. Choose from: {words}.', typed=quoted(typed), words=tuple(words)
            )
        return self._problem(path, cause)

    def _list(self, value: Any, kind: inspect.Type, path: str) -> Any:
        """One value stands for a list of one."""
        entries = value if isinstance(value, list | tuple) else [value]
        if len(entries) > _LONGEST_LIST:
            return self._problem(path, phrase("the list has more than {most} entries.", most=_LONGEST_LIST))
        read = [self._read(entry, kind, f"{path}[{number}]") for number, entry in enumerate(entries, 1)]
        if any(entry is _BAD for entry in read):
            self._unreadable.add(path)
            return _BAD
        return read

    def _table(self, value: Any, kind: inspect.StructType | inspect.DictType, path: str) -> Any:
        if (
            isinstance(value, str)
            and isinstance(kind, inspect.DictType)
            and isinstance(kind.value_type, inspect.StrType)
        ):
            value = {"en": value}
        if not isinstance(value, dict):
            return self._problem(path, phrase("write a table of keys and values."))
        if len(value) > _LONGEST_LIST:
            self._problem(path, phrase("the list has more than {most} entries.", most=_LONGEST_LIST))
            return {}
        table: dict[str, Any] = {}
        for typed, entry in value.items():
            key, entry_kind = self._key(typed, kind, _within(path, typed))
            if key in table:
                self._problem(_within(path, typed), phrase("this key is given twice."))
            elif key is not _BAD and (read := self._read(entry, entry_kind, _within(path, key))) is not _BAD:
                table[key] = read
        return table

    def _key(
        self, typed: str, kind: inspect.StructType | inspect.DictType, path: str
    ) -> tuple[Any, inspect.Type]:
        if isinstance(kind, inspect.StructType):
            fields = {field.name: field.type for field in kind.fields}
            key = self._word(typed, list(fields), path)
            return key, fields.get(key, kind)
        if isinstance(kind.key_type, inspect.StrType):
            return typed.strip().casefold(), kind.value_type
        return self._read(typed, kind.key_type, path), kind.value_type

    def _find_missing(self, value: Any, kind: inspect.Type, path: str) -> None:
        if isinstance(kind, inspect.StructType):
            for field in kind.fields:
                place = _within(path, field.name)
                if field.name in value:
                    self._find_missing(value[field.name], field.type, place)
                elif field.required and place not in self._unreadable:
                    self._problem(place, phrase("this key is missing."))
        elif isinstance(kind, inspect.VarTupleType):
            for number, entry in enumerate(value, 1):
                self._find_missing(entry, kind.item_type, f"{path}[{number}]")
        elif isinstance(kind, inspect.DictType):
            for key, entry in value.items():
                self._find_missing(entry, kind.value_type, _within(path, key))
