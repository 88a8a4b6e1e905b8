"""What was done with a deck, in words that anyone may read."""

from collections.abc import Callable, Sequence

from core.cards.piles import Deed, Piles, Step
from core.engine.phrase import Phrase, counted, phrase

# From cards to what they are called.
Names = Callable[[Sequence[int]], tuple[str, ...]]

RESHUFFLED = phrase("The Reshuffle card came up, so the deck was shuffled after this draw.")

_MOST_NAMED = 8


def told(step: Step, players: Sequence[str], names: Names) -> Phrase:
    """Hidden cards are only counted."""
    who, to, n = players[step.by], players[step.by if step.to is None else step.to], len(step.cards)
    cards = names(step.cards[:_MOST_NAMED]) + (("…",) if n > _MOST_NAMED else ())
    match step.deed:
        case Deed.DRAW:
            return phrase("{who} draws {cards}.", who=who, cards=cards)
        case Deed.SHOW:
            return phrase("{who} shows {cards}.", who=who, cards=cards)
        case Deed.PLAY:
            return phrase("{who} plays {cards}.", who=who, cards=cards)
        case Deed.RETURN_FACE_UP:
            return phrase("{who} shuffles {cards} back into the pile.", who=who, cards=cards)
        case Deed.TAKE:
            return counted("{who} takes {n} card in hand.", "{who} takes {n} cards in hand.", n, who=who)
        case Deed.DEAL:
            return counted(
                "{who} deals {n} card to {to}.", "{who} deals {n} cards to {to}.", n, who=who, to=to
            )
        case Deed.PASS:
            return counted(
                "{who} passes {n} card to {to}.", "{who} passes {n} cards to {to}.", n, who=who, to=to
            )
        case Deed.PEEK:
            return counted("{who} peeks at the top card.", "{who} peeks at the top {n} cards.", n, who=who)
        case Deed.DISCARD:
            return counted(
                "{who} discards {n} card face down.", "{who} discards {n} cards face down.", n, who=who
            )
        case Deed.RETURN:
            return counted(
                "{who} shuffles {n} card back into the pile.",
                "{who} shuffles {n} cards back into the pile.",
                n,
                who=who,
            )
        case Deed.SHUFFLE:
            return phrase("{who} shuffles the discards into the pile.", who=who)


def headline(step: Step, players: Sequence[str], names: Names) -> Phrase:
    """As `told`, for a message that goes on to list the cards."""
    who = players[step.by]
    match step.deed:
        case Deed.DRAW:
            return phrase("{who} draws:", who=who)
        case Deed.SHOW:
            return phrase("{who} shows:", who=who)
        case Deed.PLAY:
            return phrase("{who} plays:", who=who)
        case Deed.RETURN_FACE_UP:
            return phrase("{who} shuffles back into the pile:", who=who)
    return told(step, players, names)


def left(piles: Piles) -> Phrase:
    if not piles.left:
        return phrase("The pile is empty.")
    return counted("{n} card is left in the pile.", "{n} cards are left in the pile.", piles.left)


def counts(piles: Piles, players: Sequence[str]) -> list[Phrase]:
    return [
        left(piles),
        counted("{n} card is discarded.", "{n} cards are discarded.", piles.discarded),
        *(
            counted("{who} holds {n} card.", "{who} holds {n} cards.", len(hand), who=players[player])
            for player, hand in piles.hands.items()
        ),
    ]
