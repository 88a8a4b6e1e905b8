"""Where each card of a deck lies, and every way to move one."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TypeVar, cast

from msgspec import Struct

from core.engine.chance import Chance, position
from core.fof.charts.action_deck import RESHUFFLE, ActionDeck

T = TypeVar("T")


class Piles(Struct, omit_defaults=True):
    """Cards are design numbers, and players are places in the deck's list of people."""

    # Kept sorted: it has no order, since a card is picked when it is drawn.
    pile: list[int]
    # Picked already by a peek, and next to be drawn.
    top: list[int] = []
    face_up: list[int] = []
    face_down: list[int] = []
    hands: dict[int, list[int]] = {}
    counter: int = 0

    @property
    def left(self) -> int:
        return len(self.pile) + len(self.top)

    @property
    def discarded(self) -> int:
        return len(self.face_up) + len(self.face_down)

    def hand(self, player: int | None) -> list[int]:
        return [] if player is None else self.hands.get(player, [])


class Deed(StrEnum):
    DRAW = "draw"
    TAKE = "take"
    DEAL = "deal"
    PEEK = "peek"
    SHOW = "show"
    PLAY = "play"
    DISCARD = "discard"
    PASS = "pass"
    RETURN = "return"
    RETURN_FACE_UP = "return-face-up"
    SHUFFLE = "shuffle"

    @property
    def open(self) -> bool:
        """Everybody saw the cards."""
        return self in (Deed.DRAW, Deed.SHOW, Deed.PLAY, Deed.RETURN_FACE_UP)


class Step(Struct, frozen=True, omit_defaults=True):
    """One line of a deck's history."""

    deed: Deed
    by: int
    cards: tuple[int, ...] = ()
    to: int | None = None
    # How the pile changed, in order: a card that chance picked from it, or cards that went back in.
    moves: tuple[int | tuple[int, ...], ...] = ()
    # The Reshuffle card came up.
    reshuffled: bool = False


class Dealer:
    """Changes the piles, and gives the step that says how. The caller checks that the cards are there."""

    def __init__(self, piles: Piles, key: bytes, *, action_deck: bool = False) -> None:
        self.piles = piles
        self._key = key
        self._action_deck = action_deck
        self._moves: list[int | tuple[int, ...]] = []

    @property
    def drawable(self) -> int:
        """The action deck shuffles itself as needed, and its Reshuffle card is no draw (F-DECK-1)."""
        return self.piles.left + self.piles.discarded - 1 if self._action_deck else self.piles.left

    def draw(self, by: int, count: int, to: int | None = None) -> Step:
        """Face up, or into a player's hand."""
        reshuffled = False
        if self._action_deck:
            cards, reshuffled = self._draw_action_cards(count)
        else:
            cards = [self.next_card() for _ in range(count)]
        if to is None:
            self.piles.face_up += cards
        else:
            self._give(to, cards)
        if reshuffled:
            self.piles.face_up.append(RESHUFFLE)
            self._gather()
        deed = Deed.DRAW if to is None else Deed.TAKE if to == by else Deed.DEAL
        return self._step(deed, by, cards, to, reshuffled=reshuffled)

    def peek(self, by: int, count: int) -> Step:
        while len(self.piles.top) < count:
            self.piles.top.append(self._pick())
        return self._step(Deed.PEEK, by, self.piles.top[:count])

    def shuffle(self, by: int) -> Step:
        """All but the hands."""
        self._gather()
        return self._step(Deed.SHUFFLE, by, ())

    def from_hand(self, deed: Deed, by: int, cards: Sequence[int], to: int | None = None) -> Step:
        piles = self.piles
        if deed is not Deed.SHOW:
            for card in cards:
                piles.hands[by].remove(card)
            if not piles.hands[by]:
                del piles.hands[by]
        if deed is Deed.PLAY:
            piles.face_up += cards
        elif deed is Deed.DISCARD:
            piles.face_down += cards
        elif deed is Deed.RETURN:
            self._put_in(cards)
        elif to is not None:
            self._give(to, cards)
        return self._step(deed, by, cards, to)

    def return_face_up(self, by: int, cards: Sequence[int]) -> Step:
        for card in cards:
            self.piles.face_up.remove(card)
        self._put_in(cards)
        return self._step(Deed.RETURN_FACE_UP, by, cards)

    def next_card(self) -> int:
        return self.piles.top.pop(0) if self.piles.top else self._pick()

    def shuffle_discards(self) -> None:
        piles = self.piles
        self._put_in(piles.face_up + piles.face_down)
        piles.face_up, piles.face_down = [], []

    def _draw_action_cards(self, count: int) -> tuple[list[int], bool]:
        piles = self.piles
        deck = ActionDeck(piles.pile + piles.top, piles.face_up + piles.face_down)
        cards = deck.draw(_FromPiles(self), count, "draw")
        return [card.number for card in cards], deck.finish()

    def _pick(self) -> int:
        piles = self.piles
        card = piles.pile.pop(position(self._key, piles.counter, len(piles.pile)))
        piles.counter += 1
        self._moves.append(card)
        return card

    def _gather(self) -> None:
        self._put_in(self.piles.top)
        self.piles.top = []
        self.shuffle_discards()

    def _put_in(self, cards: Sequence[int]) -> None:
        if cards:
            self._moves.append(tuple(sorted(cards)))
        for card in cards:
            insort(self.piles.pile, card)

    def _give(self, player: int, cards: Iterable[int]) -> None:
        self.piles.hands[player] = sorted([*self.piles.hand(player), *cards])

    def _step(
        self, deed: Deed, by: int, cards: Iterable[int], to: int | None = None, *, reshuffled: bool = False
    ) -> Step:
        moves, self._moves = tuple(self._moves), []
        return Step(deed, by, tuple(cards), to, moves, reshuffled)


class _FromPiles(Chance):
    """Lets the referee's own action deck draw from our piles, cards that were peeked at first."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer

    def pick(self, pool: Sequence[T], purpose: str) -> T:
        if len(pool) > self._dealer.piles.left:
            self._dealer.shuffle_discards()
        return cast(T, self._dealer.next_card())


def holds(hand: Iterable[int], cards: Iterable[int]) -> bool:
    return not Counter(cards) - Counter(hand)
