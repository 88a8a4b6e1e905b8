"""What a deck is made of, and the decks that every place has."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from msgspec import Struct

from core.cards.poker import POKER_CARDS, PokerCard
from core.engine.phrase import Phrase, phrase
from core.fof.charts.action_deck import ACTION_CARDS
from core.fof.charts.terrain import TERRAIN
from core.m44.cards import CARDS, full_deck

MAX_CARDS = 2000


class Design(Struct, frozen=True, omit_defaults=True):
    """One kind of card. A card is known by the number of its design in the deck's list, from 1."""

    name: str
    copies: int = 1
    text: str = ""


class Builtin(StrEnum):
    M44 = "m44"
    BREAKTHROUGH = "m44-breakthrough"
    FOF_ACTION = "fof-action"
    FOF_TERRAIN = "fof-terrain"
    POKER = "poker"
    POKER_JOKERS = "poker-jokers"


TITLES = {
    Builtin.M44: phrase("Memoir '44 command cards"),
    Builtin.BREAKTHROUGH: phrase("Breakthrough command cards"),
    Builtin.FOF_ACTION: phrase("Fields of Fire action cards"),
    Builtin.FOF_TERRAIN: phrase("Fields of Fire terrain cards"),
    Builtin.POKER: phrase("Playing cards"),
    Builtin.POKER_JOKERS: phrase("Playing cards with jokers"),
}

COMMAND_CARDS = tuple(CARDS)
TERRAIN_CARDS = tuple(terrain for terrain in TERRAIN.values() if terrain.copies)


def poker_card(number: int) -> PokerCard:
    return POKER_CARDS[number - 1]


@cache
def builtin_cards(deck: Builtin) -> tuple[tuple[Phrase, int], ...]:
    """Each design's name and copies. Stored decks hold places in this list, so its order is a format."""
    match deck:
        case Builtin.M44 | Builtin.BREAKTHROUGH:
            copies = Counter(full_deck(breakthrough=deck is Builtin.BREAKTHROUGH))
            return tuple((CARDS[card].name, copies[card]) for card in COMMAND_CARDS)
        case Builtin.FOF_ACTION:
            numbered = (phrase("Action card {number}", number=number) for number in ACTION_CARDS)
            return tuple((name, 1) for name in (*numbered, phrase("Reshuffle")))
        case Builtin.FOF_TERRAIN:
            return tuple((terrain.name, terrain.copies) for terrain in TERRAIN_CARDS)
        case Builtin.POKER | Builtin.POKER_JOKERS:
            jokers = deck is Builtin.POKER_JOKERS
            return tuple((card.name, 1) for card in POKER_CARDS if jokers or not card.is_joker)


@cache
def builtin_designs(deck: Builtin) -> tuple[Design, ...]:
    return tuple(Design(str(name), copies) for name, copies in builtin_cards(deck))


def every_card(designs: Sequence[Design]) -> list[int]:
    return [number for number, design in enumerate(designs, 1) for _ in range(design.copies)]


def unique_names(designs: Sequence[Design]) -> list[str]:
    """Designs that share a name are told apart as "Gully", "Gully (2)"."""
    taken, seen = {design.name for design in designs}, Counter[str]()
    names = []
    for design in designs:
        seen[design.name] += 1
        name = design.name
        while seen[design.name] > 1 and (name := f"{design.name} ({seen[design.name]})") in taken:
            seen[design.name] += 1
        taken.add(name)
        names.append(name)
    return names
