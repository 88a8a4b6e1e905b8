"""Checking a record: every die and card is worked out again from the key."""

import json
import re
from bisect import insort
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from core.cards.designs import MAX_CARDS
from core.cards.record import VERSION, DeckRecord, GameRecord, Record, seal_of
from core.engine.chance import fingerprint, position
from core.engine.files import BadFile
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.m44.dice import FACES

MAX_RECORD_BYTES = 50_000_000

_MOST_PROBLEMS = 10
_MOST_KEYS = 100
_BATTLE_DIE = tuple(face.value for face in FACES)


def verify(data: bytes) -> Record:
    """The record, if all of it holds. Otherwise BadFile says what does not."""
    document, record = _read(data)
    key = bytes.fromhex(record.key)
    if fingerprint(key) != record.hash:
        raise BadFile(phrase("The key is not the one whose hash was published."))
    checks = _check_game(record, key) if isinstance(record, GameRecord) else _check_deck(record, key)
    if problems := list(islice(checks, _MOST_PROBLEMS)):
        raise BadFile(*problems)
    if seal_of(document) != record.seal:
        raise BadFile(phrase("The record does not match its seal: it was changed after it was exported."))
    return record


def _read(data: bytes) -> tuple[dict[str, Any], Record]:
    if len(data) > MAX_RECORD_BYTES:
        raise BadFile(phrase("The file is larger than {most} MB.", most=MAX_RECORD_BYTES // 1_000_000))
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
        if isinstance(document, dict) and document.get("version", VERSION) != VERSION:
            raise BadFile(phrase("The record is of a version that this Fieldpost does not know."))
        record: Record = msgspec.convert(document, Record)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise BadFile(
            phrase("This is not a record from /export or /deck reset: {cause}.", cause=str(error)[:200])
        ) from None
    earlier = record.earlier_keys if isinstance(record, GameRecord) else []
    if len(earlier) > _MOST_KEYS:
        raise BadFile(phrase("The record has more than {most} keys.", most=_MOST_KEYS))
    if not all(re.fullmatch("[0-9a-f]{64}", key) for key in (record.key, *(each.key for each in earlier))):
        raise BadFile(phrase("The key should be 64 characters, each 0 to 9 or a to f."))
    return document, record


def _without_repeats(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader might believe the first of two results, while the second is checked."""
    if len(by_name := dict(fields)) < len(fields):
        raise ValueError("a field is given twice")
    return by_name


def _check_game(record: GameRecord, last_key: bytes) -> Iterator[Phrase]:
    draws = [draw for entry in record.entries for draw in entry.draws]
    for counter, draw in enumerate(draws):
        key = next(
            (bytes.fromhex(each.key) for each in record.earlier_keys if counter < each.count), last_key
        )
        if draw.counter != counter:
            yield _out_of_turn(counter, draw.counter)
            return
        if not draw.pool:
            yield _empty(counter)
        elif record.ruleset == "m44" and _loaded(draw.pool):
            yield phrase("Draw {counter}: the die does not have a battle die's faces.", counter=counter)
        elif (due := draw.pool[position(key, counter, len(draw.pool))]) != draw.result:
            yield _changed(counter, draw.result, due)
    yield from _check_count(record, len(draws))


def _loaded(pool: Sequence[str]) -> bool:
    return not set(pool).isdisjoint(_BATTLE_DIE) and tuple(pool) != _BATTLE_DIE


def _check_deck(record: DeckRecord, key: bytes) -> Iterator[Phrase]:
    """The pile is followed from the whole deck on, so it stops at the first fault."""
    places = {name: place for place, (name, _) in enumerate(record.cards)}
    copies = [count for _, count in record.cards]
    if len(places) < len(copies) or min(copies, default=0) < 1 or sum(copies) > MAX_CARDS:
        yield phrase("The list of cards repeats a name, or has a count that no deck can have.")
        return
    pile = [place for place, count in enumerate(copies) for _ in range(count)]
    out, counter = Counter[str](), 0
    for move in (move for entry in record.entries for move in entry.moves):
        for name in move.returned:
            if not out[name]:
                yield phrase('"{card}" goes back into the pile, which it had not left.', card=quoted(name))
                return
            out[name] -= 1
            insort(pile, places[name])
        if move.counter is None and move.result is None:
            continue
        if move.counter != counter or not pile:
            yield _out_of_turn(counter, move.counter) if pile else _empty(counter)
            return
        due = record.cards[pile.pop(position(key, counter, len(pile)))][0]
        if move.result != due:
            yield _changed(counter, move.result or "", due)
            return
        out[due] += 1
        counter += 1
    yield from _check_count(record, counter)


def _check_count(record: Record, found: int) -> Iterator[Phrase]:
    if found != record.count:
        yield phrase(
            "The record should hold {count} draws, but has {found}.", count=record.count, found=found
        )


def _out_of_turn(due: int, found: int | None) -> Phrase:
    return phrase(
        "Draw {due} should come next, not {found}: one is missing, repeated or out of order.",
        due=due,
        found="?" if found is None else found,
    )


def _empty(counter: int) -> Phrase:
    return phrase("Draw {counter}: there was nothing to draw from.", counter=counter)


def _changed(counter: int, found: str, due: str) -> Phrase:
    return phrase(
        'Draw {counter}: the record says "{found}", but the key gives "{due}".',
        counter=counter,
        found=quoted(found),
        due=quoted(due),
    )
