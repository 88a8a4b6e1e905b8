"""The battle die, and the sum that says how many are rolled."""

from enum import StrEnum

from msgspec import Struct

from core.engine.phrase import Phrase, phrase


class Die(StrEnum):
    INFANTRY = "infantry"
    ARMOR = "armor"
    GRENADE = "grenade"
    STAR = "star"
    FLAG = "flag"


# M-BAT-7
FACES = (Die.INFANTRY, Die.INFANTRY, Die.ARMOR, Die.GRENADE, Die.STAR, Die.FLAG)

DIE_NAMES = {
    Die.INFANTRY: phrase("infantry"),
    Die.ARMOR: phrase("armor"),
    Die.GRENADE: phrase("grenade"),
    Die.STAR: phrase("star"),
    Die.FLAG: phrase("flag"),
}


class Term(Struct, frozen=True):
    """Dice gained or lost, and why: 3 for "range 1", -1 for "forest"."""

    dice: int
    source: Phrase
    rule: str


def total(terms: tuple[Term, ...]) -> int:
    dice = 0
    for term in terms:
        dice += term.dice
    return dice if dice > 0 else 0
