"""The names that many sentences share: units, seats, cards and dice."""

import re
from collections.abc import Iterable, Sequence

from bot.narration.language import Say
from core.engine.phrase import Phrase, counted, phrase
from core.m44.cards import CARDS, Card
from core.m44.dice import DIE_NAMES, Die, Term
from core.m44.sides import SIDE_NAMES, Flank, Side, flank_of, side_of
from core.m44.unit_kinds import UNITS, UnitType

_FIRST_LETTER = re.compile(r"^\W*\w")

GENERALS = {
    Flank.LEFT: phrase("left general"),
    Flank.CENTER: phrase("center general"),
    Flank.RIGHT: phrase("right general"),
}


def capitalised(text: str) -> str:
    """The first word, also after a leading symbol."""
    return _FIRST_LETTER.sub(lambda start: start[0].upper(), text)


def as_lines(sentences: Iterable[Phrase], say: Say) -> str:
    return "\n".join(capitalised(say(sentence)) for sentence in sentences)


def unit_at(unit_type: UnitType, at: str) -> Phrase:
    return phrase("{unit} {hex}", unit=UNITS[unit_type].name, hex=at)


def unit_of(side: Side, unit_type: UnitType) -> Phrase:
    if side is Side.ALLIES:
        return phrase("Allied {unit}", unit=UNITS[unit_type].name)
    return phrase("Axis {unit}", unit=UNITS[unit_type].name)


def role_name(seat: str) -> Phrase:
    """An Overlord seat, without its side."""
    flank = flank_of(seat)
    return GENERALS[flank] if flank else phrase("commander-in-chief")


def seat_name(seat: str) -> Phrase:
    side, flank = side_of(seat), flank_of(seat)
    if flank is None:
        return SIDE_NAMES[side]
    if side is Side.ALLIES:
        return phrase("Allied {general}", general=GENERALS[flank])
    return phrase("Axis {general}", general=GENERALS[flank])


def card_names(cards: Iterable[Card]) -> tuple[Phrase, ...]:
    return tuple(CARDS[card].name for card in cards)


def face_names(faces: Iterable[Die]) -> tuple[Phrase, ...]:
    return tuple(DIE_NAMES[face] for face in faces)


def dice(number: int) -> Phrase:
    return counted("{n} die", "{n} dice", number)


def medals(number: int) -> Phrase:
    return counted("{n} medal", "{n} medals", number)


def trucks_left(figures: int) -> Phrase:
    if not figures:
        return phrase("That uses up the trucks.")
    return counted("That leaves {n} truck.", "That leaves {n} trucks.", figures)


def reasons(terms: Sequence[Term]) -> tuple[Phrase, ...]:
    """Why that many dice: "3 for range 1, -1 forest". One reason alone need not repeat the number."""
    if len(terms) == 1:
        return (terms[0].source,)
    return tuple(
        phrase("{change} {source}", change=f"{term.dice:+}", source=term.source)
        if position
        else phrase("{n} for {source}", n=term.dice, source=term.source)
        for position, term in enumerate(terms)
    )
