"""A snapshot is stored as its changes from the game's baseline, so what never changes is stored once.

Changes are MessagePack: nil where a value is the baseline's, a map for a JSON object, and otherwise the
value's JSON. This is a stored format.
"""

import zlib
from functools import lru_cache
from typing import TypeAlias

import msgspec
from msgspec import Raw

_Changes: TypeAlias = "bytes | dict[str, _Changes] | None"

_FIELDS = msgspec.json.Decoder(dict[str, Raw])
_ABSENT = Raw(b"")
# An object smaller than this is not worth taking apart.
_LEAST_BYTES = 512


def changes_from(baseline: bytes, snapshot: bytes) -> bytes:
    """With an empty baseline the whole snapshot is kept, and any later baseline restores it."""
    return msgspec.msgpack.encode(None if snapshot == baseline else _compare(Raw(baseline), Raw(snapshot)))


def restored(baseline: bytes, changes: bytes) -> bytes:
    return bytes(_apply(Raw(baseline), msgspec.msgpack.decode(changes)))


# One for each game in which somebody is tapping just now.
@lru_cache(maxsize=32)
def read_baseline(stored: bytes | None) -> bytes:
    return zlib.decompress(stored) if stored else b""


def _compare(old: Raw, new: Raw) -> _Changes:
    if len(old) < _LEAST_BYTES or not (_is_object(old) and _is_object(new)):
        return bytes(new)
    before = _FIELDS.decode(old)
    return {
        name: None if value == (was := before.get(name, _ABSENT)) else _compare(was, value)
        for name, value in _FIELDS.decode(new).items()
    }


def _apply(old: Raw, changes: _Changes) -> Raw:
    if not isinstance(changes, dict):
        return old if changes is None else Raw(changes)
    before = _FIELDS.decode(old)
    fields = {
        name: before[name] if each is None else _apply(before.get(name, _ABSENT), each)
        for name, each in changes.items()
    }
    return Raw(msgspec.json.encode(fields))


def _is_object(json: Raw) -> bool:
    return memoryview(json)[0] == ord("{")
