"""Drawing and discarding."""

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.m44.actions import Ask, choice
from core.m44.cards import CARDS, Card
from core.m44.events import CardDiscarded, CardsDrawn, DeckShuffled, Ending
from core.m44.medals import end_battle
from core.m44.referee import Referee
from core.m44.sides import SIDE_NAMES, Side
from core.m44.specials.card_rules import is_barred
from core.m44.state import Army, State
from core.m44.steps import Question


def draw(referee: Referee, side: Side, count: int) -> tuple[Card, ...]:
    """M-DECK-2, M-SET-5."""
    state = referee.state
    racer = state.scenario.rules.wins_on_empty_deck
    cards = take(referee, side, count, "command card")
    if cards:
        state.armies[side].hand += cards
        referee.emit(CardsDrawn(side, tuple(cards), audience=(side.value,)))
    if racer and not state.deck:
        end_battle(referee, racer, Ending.DECK)
    return tuple(cards)


def take(referee: Referee, side: Side, count: int, purpose: str) -> list[Card]:
    """So many cards off the deck. One that is barred to the side is shown and replaced (X-SCN-9)."""
    state = referee.state
    cards: list[Card] = []
    # These wait aside, so that a reshuffle cannot bring them round again.
    refused: list[Card] = []
    for _ in range(count):
        while True:
            if not state.deck:
                reshuffle(referee)
            if not state.deck:
                break
            referee.show_cards()
            card = referee.chance.take(state.deck, purpose)
            if not is_barred(state.scenario.rules, side, card):
                cards.append(card)
                break
            refused.append(card)
            text = phrase(
                "{side}: {card} is barred, so it is discarded and replaced.",
                side=SIDE_NAMES[side],
                card=CARDS[card].name,
            )
            referee.note(text, "X-SCN-9")
    state.discards += refused
    return cards


def room(army: Army) -> int:
    """How many cards the hand is short."""
    return max(0, army.hand_limit - len(army.hand))


def dice_for_hand(state: State, side: Side) -> int:
    """One for each card in hand, counting the one just played."""
    return len(state.armies[side].hand) + 1


def reshuffle(referee: Referee) -> None:
    state = referee.state
    if not state.scenario.rules.wins_on_empty_deck:
        state.deck = sorted((*state.deck, *state.discards, *state.face_down))
        state.discards, state.face_down = [], ()
        referee.emit(DeckShuffled(len(state.deck)))


def free_cards(army: Army) -> list[Card]:
    """The hand, without what lies under the commissar's chip."""
    cards = army.hand.copy()
    for card in army.chip:
        cards.remove(card)
    return cards


def discard_face_down(referee: Referee, side: Side, card: Card) -> None:
    referee.state.armies[side].hand.remove(card)
    referee.state.face_down += (card,)
    referee.emit(CardDiscarded(side, card, audience=(side.value,)))


def discard_at_random(referee: Referee, side: Side) -> None:
    discard_face_down(referee, side, referee.pick(sorted(free_cards(referee.state.armies[side])), "discard"))


def shrink_hand(referee: Referee, side: Side) -> None:
    """Lose a random card for good. A side always keeps one to play (our ruling)."""
    army = referee.state.armies[side]
    army.hand_limit = max(1, army.hand_limit - 1)
    if len(army.hand) > 1 and free_cards(army):
        discard_at_random(referee, side)


class KeepCard(Question, frozen=True):
    """After a Recon, both cards are in the hand until one is chosen (M-CARD-1)."""

    cards: tuple[Card, ...]

    kind = Ask.KEEP
    private = True

    def options(self, state: State) -> list[Option]:
        return [choice(card, CARDS[card].name, commits=True) for card in dict.fromkeys(self.cards)]

    def secret_slots(self, state: State) -> int:
        return len(self.cards)

    def answer(self, referee: Referee, action: Action) -> None:
        first, second = self.cards
        discard_face_down(referee, Side(self.seat), second if action.args[0] == first else first)
