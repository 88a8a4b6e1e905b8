"""Our action deck (F-DECK-1 to F-DECK-7). Each field was shuffled once, on its own, and is now fixed."""

from typing import Self

from msgspec import Struct

from core.engine.chance import Chance
from core.engine.phrase import phrase
from core.fof.charts.terms import Named


class Mark(Named):
    """A word or an attempt icon."""

    RALLY = "rally", phrase("Rally")
    COVER = "cover", phrase("Cover")
    CONTACT = "contact", phrase("Contact")
    CROSSHAIRS = "crosshairs", phrase("Crosshairs")
    GRENADE = "grenade", phrase("Grenade")
    INFILTRATE = "infiltrate", phrase("Infiltrate")
    BURST = "burst", phrase("Burst")
    TRIPLE_BURST = "triple_burst", phrase("Triple Burst")
    JAM = "jam", phrase("Jam")
    SHORT = "short", phrase("Short")


WORDS = (Mark.RALLY, Mark.COVER, Mark.CONTACT)


class ActionCard(Struct, frozen=True):
    number: int
    activated: int
    initiative: int
    word: Mark | None
    icon: Mark
    higher_hq: bool
    anti_tank: int
    combat_rank: int
    random_rank: int
    # Hit effects, a letter a step.
    veteran: str
    line: str
    green: str


_CARDS = (
    ActionCard(1, 4, 3, Mark.COVER, Mark.CROSSHAIRS, True, 7, 2, 48, "F", "PL", "C"),
    ActionCard(2, 2, 1, Mark.COVER, Mark.INFILTRATE, True, 8, 5, 15, "PF", "P", "PL"),
    ActionCard(3, 4, 3, Mark.RALLY, Mark.BURST, False, 4, 22, 36, "F", "FC", "PF"),
    ActionCard(4, 2, 1, None, Mark.CROSSHAIRS, False, 3, 20, 49, "L", "PL", "PL"),
    ActionCard(5, 3, 2, Mark.CONTACT, Mark.JAM, False, 8, 49, 25, "CP", "PC", "L"),
    ActionCard(6, 4, 2, None, Mark.INFILTRATE, False, 1, 48, 42, "PP", "L", "PL"),
    ActionCard(7, 3, 2, None, Mark.INFILTRATE, False, 3, 41, 21, "F", "PF", "CF"),
    ActionCard(8, 6, 4, Mark.RALLY, Mark.CROSSHAIRS, False, 0, 7, 44, "CF", "C", "C"),
    ActionCard(9, 2, 1, None, Mark.BURST, False, 7, 17, 40, "FC", "CC", "PP"),
    ActionCard(10, 5, 3, Mark.CONTACT, Mark.BURST, False, 5, 38, 11, "LC", "A", "CC"),
    ActionCard(11, 3, 2, Mark.COVER, Mark.CROSSHAIRS, False, 3, 16, 19, "FC", "F", "FC"),
    ActionCard(12, 2, 1, Mark.RALLY, Mark.CROSSHAIRS, False, 6, 14, 31, "F", "A", "P"),
    ActionCard(13, 3, 2, Mark.COVER, Mark.TRIPLE_BURST, False, 7, 43, 1, "CP", "PP", "F"),
    ActionCard(14, 3, 2, None, Mark.INFILTRATE, False, 5, 50, 18, "PP", "PP", "PP"),
    ActionCard(15, 3, 1, None, Mark.CROSSHAIRS, False, 5, 40, 39, "PC", "CL", "P"),
    ActionCard(16, 6, 4, None, Mark.GRENADE, False, 9, 42, 28, "FC", "C", "CL"),
    ActionCard(17, 2, 1, Mark.CONTACT, Mark.INFILTRATE, False, 4, 31, 8, "C", "L", "C"),
    ActionCard(18, 4, 2, Mark.COVER, Mark.INFILTRATE, True, 7, 30, 20, "PF", "P", "C"),
    ActionCard(19, 1, 0, None, Mark.GRENADE, True, 1, 11, 2, "A", "PC", "LC"),
    ActionCard(20, 4, 2, None, Mark.GRENADE, True, 2, 44, 23, "CC", "PL", "PL"),
    ActionCard(21, 4, 2, Mark.CONTACT, Mark.INFILTRATE, False, 2, 36, 6, "PF", "F", "C"),
    ActionCard(22, 2, 1, Mark.RALLY, Mark.SHORT, True, 6, 37, 47, "PF", "C", "CP"),
    ActionCard(23, 2, 1, Mark.RALLY, Mark.CROSSHAIRS, False, 0, 29, 17, "P", "P", "CP"),
    ActionCard(24, 5, 4, Mark.RALLY, Mark.CROSSHAIRS, False, 3, 4, 33, "CF", "CP", "P"),
    ActionCard(25, 3, 2, None, Mark.BURST, False, 1, 12, 22, "CL", "FC", "PF"),
    ActionCard(26, 4, 2, Mark.RALLY, Mark.TRIPLE_BURST, False, 2, 33, 38, "P", "PP", "PF"),
    ActionCard(27, 3, 2, Mark.COVER, Mark.BURST, False, 8, 46, 29, "CL", "PF", "A"),
    ActionCard(28, 3, 2, None, Mark.BURST, False, 2, 24, 3, "LC", "F", "PP"),
    ActionCard(29, 3, 2, Mark.RALLY, Mark.GRENADE, False, 0, 47, 12, "P", "C", "LC"),
    ActionCard(30, 1, 0, Mark.CONTACT, Mark.CROSSHAIRS, False, 9, 25, 27, "PP", "C", "CL"),
    ActionCard(31, 3, 1, Mark.RALLY, Mark.GRENADE, False, 5, 3, 50, "P", "CL", "PP"),
    ActionCard(32, 2, 1, Mark.COVER, Mark.CROSSHAIRS, False, 9, 34, 35, "F", "LC", "F"),
    ActionCard(33, 1, 0, Mark.COVER, Mark.BURST, True, 8, 35, 26, "L", "CF", "PC"),
    ActionCard(34, 1, 0, Mark.CONTACT, Mark.GRENADE, False, 0, 8, 14, "C", "P", "PC"),
    ActionCard(35, 4, 2, Mark.COVER, Mark.GRENADE, False, 5, 27, 7, "C", "CL", "L"),
    ActionCard(36, 4, 3, Mark.RALLY, Mark.BURST, False, 4, 18, 13, "PC", "PC", "FC"),
    ActionCard(37, 5, 3, Mark.CONTACT, Mark.GRENADE, False, 3, 28, 34, "LC", "LC", "FC"),
    ActionCard(38, 5, 3, Mark.COVER, Mark.INFILTRATE, False, 6, 10, 24, "L", "PF", "CP"),
    ActionCard(39, 4, 3, Mark.COVER, Mark.GRENADE, False, 7, 26, 4, "C", "F", "P"),
    ActionCard(40, 2, 1, None, Mark.GRENADE, True, 1, 15, 16, "PL", "FC", "LC"),
    ActionCard(41, 5, 3, Mark.RALLY, Mark.INFILTRATE, True, 1, 21, 9, "P", "L", "L"),
    ActionCard(42, 4, 3, Mark.RALLY, Mark.CROSSHAIRS, True, 9, 9, 5, "CF", "LC", "CF"),
    ActionCard(43, 5, 3, Mark.COVER, Mark.TRIPLE_BURST, False, 4, 32, 41, "PC", "PF", "C"),
    ActionCard(44, 5, 3, Mark.RALLY, Mark.BURST, True, 8, 6, 45, "L", "L", "PC"),
    ActionCard(45, 2, 1, None, Mark.BURST, False, 0, 45, 46, "FC", "P", "PP"),
    ActionCard(46, 4, 2, None, Mark.CROSSHAIRS, False, 2, 13, 10, "PL", "C", "P"),
    ActionCard(47, 4, 3, Mark.RALLY, Mark.CROSSHAIRS, False, 6, 19, 37, "A", "CF", "CC"),
    ActionCard(48, 4, 2, Mark.RALLY, Mark.TRIPLE_BURST, True, 9, 1, 30, "A", "LC", "P"),
    ActionCard(49, 3, 2, None, Mark.CROSSHAIRS, False, 6, 23, 32, "PL", "CP", "PC"),
    ActionCard(50, 5, 4, None, Mark.INFILTRATE, False, 4, 39, 43, "C", "P", "PC"),
)
ACTION_CARDS = {card.number: card for card in _CARDS}
RESHUFFLE = 51


class ActionDeck(Struct):
    """The piles, as card numbers. A draw is one or more calls of `draw`, then `finish`."""

    pile: list[int]
    discards: list[int] = []
    in_hand: list[int] = []

    @classmethod
    def fresh(cls) -> Self:
        return cls([*ACTION_CARDS, RESHUFFLE])

    def draw(self, chance: Chance, count: int, purpose: str) -> list[ActionCard]:
        """Reshuffle does not count: another card replaces it."""
        cards: list[ActionCard] = []
        while len(cards) < count:
            if not self.pile:
                self.pile, self.discards = sorted(self.discards), []
            number = chance.take(self.pile, purpose)
            self.in_hand.append(number)
            if number != RESHUFFLE:
                cards.append(ACTION_CARDS[number])
        return cards

    def finish(self) -> bool:
        """Discard the draw. True if it met Reshuffle, and all 51 cards are in the pile again."""
        reshuffled = RESHUFFLE in self.in_hand
        if reshuffled:
            self.pile, self.discards = self.fresh().pile, []
        else:
            self.discards += self.in_hand
        self.in_hand = []
        return reshuffled
