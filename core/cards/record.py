"""The file from which anyone can check a game's or a deck's chance. docs/chance.md describes it."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from core.cards.designs import Design, unique_names
from core.cards.piles import Step
from core.engine.chance import Draw, fingerprint

VERSION = 1


class _Strict(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class GameEntry(_Strict, kw_only=True):
    """What one command did. Dice and cards stand only in `draws`, where they are checked."""

    turn: int
    seat: str | None = None
    actions: list[str] = []
    note: str = ""
    undone: bool = False
    draws: list[Draw] = []


class Move(_Strict, kw_only=True):
    """Either the card that chance picked from the pile at `counter`, or cards that went back in."""

    counter: int | None = None
    result: str | None = None
    returned: list[str] = []


class DeckEntry(_Strict, kw_only=True):
    deed: str
    by: str
    to: str | None = None
    moves: list[Move]


class _Record(_Strict, kw_only=True, tag_field="record"):
    version: int
    title: str
    hash: str
    key: str
    # The key came from the operator's seed.
    seeded: bool
    # How often chance was used.
    count: int
    seal: str = ""


class EarlierKey(_Strict, kw_only=True):
    """A key that was replaced when the game was restored from a backup, after `count` draws in all."""

    key: str
    count: int


class GameRecord(_Record, kw_only=True, tag="game"):
    ruleset: str
    earlier_keys: list[EarlierKey] = []
    entries: list[GameEntry]


class DeckRecord(_Record, kw_only=True, tag="deck"):
    # Each card's name and copies, in the order in which the pile is counted.
    cards: list[tuple[str, int]]
    entries: list[DeckEntry]


Record = GameRecord | DeckRecord


def game_record(
    ruleset: str,
    title: str,
    key: bytes,
    count: int,
    entries: Iterable[GameEntry],
    *,
    seeded: bool,
    earlier_keys: Iterable[tuple[str, int]] = (),
) -> GameRecord:
    return GameRecord(
        version=VERSION,
        title=title,
        hash=fingerprint(key),
        key=key.hex(),
        seeded=seeded,
        count=count,
        ruleset=ruleset,
        earlier_keys=[EarlierKey(key=earlier, count=drawn) for earlier, drawn in earlier_keys],
        entries=list(entries),
    )


def deck_record(
    title: str,
    key: bytes,
    designs: Sequence[Design],
    steps: Iterable[Step],
    players: Sequence[str],
    *,
    seeded: bool,
) -> DeckRecord:
    """Of the steps that changed the pile."""
    names, counter, entries = unique_names(designs), 0, []
    for step in steps:
        moves = []
        for move in step.moves:
            if isinstance(move, int):
                moves.append(Move(counter=counter, result=names[move - 1]))
                counter += 1
            else:
                moves.append(Move(returned=[names[card - 1] for card in move]))
        if moves:
            to = None if step.to is None else players[step.to]
            entries.append(DeckEntry(deed=step.deed.value, by=players[step.by], to=to, moves=moves))
    return DeckRecord(
        version=VERSION,
        title=title,
        hash=fingerprint(key),
        key=key.hex(),
        seeded=seeded,
        count=counter,
        cards=[(name, design.copies) for name, design in zip(names, designs, strict=True)],
        entries=entries,
    )


def seal_of(document: Mapping[str, Any]) -> str:
    """A hash of all else in the record, which spaces, line ends and the order of fields do not change."""
    rest = {name: value for name, value in document.items() if name != "seal"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def sealed(record: Record) -> tuple[bytes, str]:
    """The file, with one entry a line, and its seal."""
    document = msgspec.to_builtins(record)
    document["seal"] = seal = seal_of(document)
    entries = ",\n  ".join(json.dumps(entry, ensure_ascii=False) for entry in document.pop("entries"))
    head = "".join(
        f' "{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in document.items()
    )
    return f'{{\n{head} "entries": [\n  {entries}\n ]\n}}\n'.encode(), seal
