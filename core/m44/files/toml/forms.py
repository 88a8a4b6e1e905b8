"""How each kind of value is written in TOML. A form both reads and writes, so the two cannot drift apart."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from msgspec import NODEFAULT, Struct, structs

from core.engine.entries import Words
from core.engine.names import fold
from core.engine.phrase import phrase
from core.m44.board import Board, Hex
from core.m44.files.entries import Entry
from core.m44.files.toml.areas import read_area
from core.m44.files.words import HOLD_WORDS, NATION_WORDS, SIDE_WORDS, UNIT_WORDS
from core.m44.scenario import Hold
from core.m44.sides import SIDES, BySide, Nation, Side
from core.m44.unit_kinds import UnitType

T = TypeVar("T")


@dataclass(frozen=True)
class Form:
    """`read` gives None for a value whose faults it has noted itself. `write` gives plain TOML data."""

    read: Callable[[Entry], Any]
    write: Callable[[Any, Board], Any] = lambda value, board: value


@dataclass(frozen=True)
class Key:
    """What a field's type does not say about it. The first of `names` is the one that is written."""

    field: str
    form: Form | None = None
    names: tuple[str, ...] = ()
    # The value of a field that has no default of its own, from the other fields.
    absent: Callable[[Mapping[str, Any], Board], Any] | None = None

    @property
    def name(self) -> str:
        return self.names[0] if self.names else self.field


def number(least: int, most: int) -> Form:
    return Form(lambda entry: entry.number(least, most))


def word(words: Words[T]) -> Form:
    written = {thing: name for name, thing in reversed(list(words.names.items()))}
    return Form(lambda entry: entry.word(words), lambda thing, board: written[thing])


def listed(form: Form, *, filled: bool = False) -> Form:
    """A list, which with `filled` may not be empty."""

    def read(entry: Entry) -> tuple[Any, ...] | None:
        if filled and not entry.items():
            raise entry.fault(phrase("This list is empty."))
        found = tuple(item for item in entry.each(form.read) if item is not None)
        return None if filled and not found else found

    return Form(read, lambda items, board: [form.write(item, board) for item in items])


def _some_hexes(entry: Entry) -> tuple[Hex, ...] | None:
    if isinstance(entry.value, dict):
        return read_area(entry)
    hexes = listed(HEX, filled=True).read(entry.words())
    return hexes and tuple(dict.fromkeys(hexes))


TEXT = Form(Entry.text)
FLAG = Form(Entry.flag)
SIDE = word(SIDE_WORDS)
HEX = Form(Entry.hex, lambda at, board: board.names[at])
HEXES = Form(
    lambda entry: _some_hexes(entry) if entry and isinstance(entry.value, dict) else entry.hexes(),
    listed(HEX).write,
)
SOME_HEXES = Form(_some_hexes, HEXES.write)

_BY_TYPE: dict[Any, Form] = {
    bool: FLAG,
    Side: SIDE,
    Side | None: SIDE,
    tuple[Side, ...]: listed(SIDE),
    Nation | None: word(NATION_WORDS),
    UnitType: word(UNIT_WORDS),
    Hold: word(HOLD_WORDS),
}


def key_words(names: Iterable[str], **synonyms: str) -> Words[str]:
    return Words(phrase("key"), {name: name for name in names} | synonyms)


def by_side(form: Form, otherwise: object) -> Form:
    """A value for each side, or one for both."""

    def read(entry: Entry) -> BySide[Any]:
        if not isinstance(entry.value, dict):
            both = form.read(entry)
            return BySide(both, both)
        given = entry.keyed(Words(SIDE_WORDS.kind, dict(SIDE_WORDS.names)))
        return BySide(
            *(given[side].attempt(form.read, otherwise) if side in given else otherwise for side in SIDES)
        )

    def write(value: BySide[Any], board: Board) -> Any:
        if value.allies == value.axis:
            return form.write(value.allies, board)
        return {side.value: form.write(value[side], board) for side in SIDES}

    return Form(read, write)


def record(struct: type[Struct], *special: Key, short: bool = False) -> Form:
    """A table with a key for each field. With `short`, a bare value stands for the first key alone."""
    fields = structs.fields(struct)
    defaults = {each.name: each.default for each in fields}
    by_field = {each.name: Key(each.name) for each in fields} | {key.field: key for key in special}
    forms = {each.name: by_field[each.name].form or _BY_TYPE[each.type] for each in fields}
    # Where a thing stands is written first.
    keys = sorted(by_field.values(), key=lambda key: key.name != "at" or defaults[key.field] is not NODEFAULT)
    synonyms = {name: key.name for key in keys for name in (*key.names, key.field)}
    words = key_words((key.name for key in keys), **synonyms)

    def read(entry: Entry) -> Struct | None:
        if short and not isinstance(entry.value, dict):
            given = {keys[0].name: entry}
        else:
            entry = _with_hex(entry)
            given = entry.keyed(words)
        values = {
            key.field: given[key.name].attempt(forms[key.field].read, None)
            for key in keys
            if key.name in given
        }
        values = {field: value for field, value in values.items() if value is not None}
        needed = [key for key in keys if key.field not in values and defaults[key.field] is NODEFAULT]
        lacking = [key for key in needed if not key.absent]
        for key in lacking:
            if key.name not in given:
                entry.reading.report(entry.fault(phrase('The key "{key}" is missing.', key=key.name)))
        if lacking:
            return None
        values |= {key.field: key.absent(values, entry.reading.board) for key in needed if key.absent}
        return struct(**values)

    def write(value: Struct, board: Board) -> Any:
        table = {
            key.name: forms[key.field].write(getattr(value, key.field), board)
            for key in keys
            if getattr(value, key.field) not in (None, defaults[key.field])
        }
        if short and table.keys() <= {keys[0].name}:
            return forms[keys[0].field].write(getattr(value, keys[0].field), board)
        return table

    return Form(read, write)


def spread(form: Form) -> Form:
    """A list of tables, where one whose `at` names several hexes stands for a table on each."""

    def copies(entry: Entry) -> list[Any]:
        places = entry["at"].words() if isinstance(entry.value, dict) else None
        if not places or not isinstance(places.value, list):
            return [form.read(entry)]
        hexes = places.hexes()
        if not hexes:
            return []
        others = {key: value for key, value in entry.value.items() if fold(key) != "at"}
        first = form.read(replace(entry, value={"at": entry.reading.board.names[hexes[0]], **others}))
        return [structs.replace(first, at=at) for at in hexes] if first else []

    def read(entry: Entry) -> tuple[Any, ...]:
        return tuple(item for group in entry.each(copies) for item in group if item is not None)

    return Form(read, listed(form).write)


def _with_hex(entry: Entry) -> Entry:
    at = entry["at"].value
    return (
        entry.named(at.strip().upper())
        if isinstance(at, str) and entry.reading.board.find(at) is not None
        else entry
    )
