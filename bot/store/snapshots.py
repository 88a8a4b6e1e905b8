"""A snapshot is stored as its changes from the game's baseline, so what never changes is stored once.

Changes are MessagePack: nil where a value is the baseline's, a map for a JSON object, and otherwise the
value's JSON. This is a stored format.
"""

import zlib
from typing import TypeAlias

import msgspec

_Changes: TypeAlias = "bytes | dict[str, _Changes] | None"

_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
# An object smaller than this is not worth taking apart.
_LEAST_BYTES = 512


def changes_from(baseline: bytes, snapshot: bytes) -> bytes:
    """With an empty baseline the whole snapshot is kept, and any later baseline restores it."""
    return msgspec.msgpack.encode(_compare(baseline, snapshot))


def restored(baseline: bytes, changes: bytes) -> bytes:
    return _apply(baseline, msgspec.msgpack.decode(changes))


def read_baseline(stored: bytes | None) -> bytes:
    return zlib.decompress(stored) if stored else b""


def _compare(old: bytes, new: bytes) -> _Changes:
    if new == old:
        return None
    if len(old) < _LEAST_BYTES or not (old.startswith(b"{") and new.startswith(b"{")):
        return new
    before = _FIELDS.decode(old)
    return {
        name: _compare(bytes(before.get(name, b"")), bytes(value))
        for name, value in _FIELDS.decode(new).items()
    }


def _apply(old: bytes, changes: _Changes) -> bytes:
    if not isinstance(changes, dict):
        return old if changes is None else changes
    before = _FIELDS.decode(old)
    return msgspec.json.encode(
        {name: msgspec.Raw(_apply(bytes(before.get(name, b"")), each)) for name, each in changes.items()}
    )
