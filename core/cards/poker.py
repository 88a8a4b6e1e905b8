"""The 52 playing cards, and two jokers."""

from enum import StrEnum

from msgspec import Struct

from core.engine.phrase import Phrase, phrase

JOKER, ACE, JACK, QUEEN, KING = 0, 1, 11, 12, 13


class Suit(StrEnum):
    SPADES = "s"
    HEARTS = "h"
    DIAMONDS = "d"
    CLUBS = "c"

    @property
    def red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


_OF_SUIT = {
    Suit.SPADES: phrase("Spades"),
    Suit.HEARTS: phrase("Hearts"),
    Suit.DIAMONDS: phrase("Diamonds"),
    Suit.CLUBS: phrase("Clubs"),
}
_RANKS = {ACE: phrase("Ace"), JACK: phrase("Jack"), QUEEN: phrase("Queen"), KING: phrase("King")}
_INDICES = {ACE: "A", JACK: "J", QUEEN: "Q", KING: "K"}


class PokerCard(Struct, frozen=True):
    rank: int
    # A joker's gives only its colour.
    suit: Suit

    @property
    def is_joker(self) -> bool:
        return self.rank == JOKER

    @property
    def index(self) -> str:
        """What stands in the corner."""
        return _INDICES.get(self.rank, str(self.rank))

    @property
    def name(self) -> Phrase:
        if self.is_joker:
            return phrase("Red Joker") if self.suit.red else phrase("Black Joker")
        return phrase("{rank} of {suit}", rank=_RANKS.get(self.rank, self.rank), suit=_OF_SUIT[self.suit])


POKER_CARDS = (
    *(PokerCard(rank, suit) for suit in Suit for rank in range(ACE, KING + 1)),
    PokerCard(JOKER, Suit.HEARTS),
    PokerCard(JOKER, Suit.SPADES),
)
