"""A whole game's dice against their expectation."""

from collections.abc import Collection, Iterator, Sequence

from bot.narration.numbers import decimal
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.m44.dice import FACES, Die
from core.m44.events import Battled
from core.m44.sides import SIDE_NAMES, SIDES


def _chance_of(faces: Collection[Die]) -> float:
    """That one die shows one of these faces."""
    return sum(face in faces for face in FACES) / len(FACES)


def luck(events: Sequence[Event]) -> Iterator[Phrase]:
    """Each side's battle dice. Hits count as rolled, also those beyond a unit's last figure."""
    for side in SIDES:
        rolls = [event for event in events if isinstance(event, Battled) and event.target.side is not side]
        if not rolls:
            continue
        hits = sum(face in roll.hits_on for roll in rolls for face in roll.faces)
        expected = sum(len(roll.faces) * _chance_of(roll.hits_on) for roll in rolls)
        yield phrase(
            "{side}: dice {dice}, hits {hits}, expected {expected} ({luck}).",
            side=SIDE_NAMES[side],
            dice=sum(len(roll.faces) for roll in rolls),
            hits=hits,
            expected=decimal(expected),
            luck=decimal(hits - expected, signed=True),
        )
