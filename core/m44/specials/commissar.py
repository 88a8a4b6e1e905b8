"""The Red Army's commissar: cards are chosen a turn before they are played."""

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, PASS, Ask, choice
from core.m44.cards import CARDS, Card
from core.m44.events import Noted
from core.m44.hands import free_cards
from core.m44.referee import Referee
from core.m44.sides import Side
from core.m44.state import Army, State
from core.m44.steps import Question

MOST_IN_OVERLORD = 3


def playable(state: State, side: Side) -> list[Card]:
    """X-RUS-2, X-RUS-3. With nothing under the chip, any card may be played (our ruling)."""
    army = state.armies[side]
    if not army.chip:
        return army.hand
    unplanned = (Card.COUNTER_ATTACK, Card.AMBUSH)
    return [*army.chip, *(card for card in free_cards(army) if card in unplanned or CARDS[card].recon)]


def take_card(army: Army, card: Card) -> None:
    """Take a card to play it: from under the chip if it is there."""
    army.hand.remove(card)
    if card in army.chip:
        place = army.chip.index(card)
        army.chip = army.chip[:place] + army.chip[place + 1 :]


class PlaceChip(Question, frozen=True):
    """X-RUS-1, X-RUS-2, X-OVL-22."""

    # False when nothing that cannot be undone follows.
    final: bool = True

    kind = Ask.CHIP
    private = True

    def _cards(self, state: State) -> list[Card]:
        return [card for card in free_cards(state.armies[Side(self.seat)]) if card is not Card.AMBUSH]

    def applies(self, state: State) -> bool:
        """From public facts alone, or its absence would show that the only cards left are Ambushes."""
        army = state.armies[Side(self.seat)]
        most = MOST_IN_OVERLORD if state.scenario.overlord else 1
        return state.scenario.rules.commissar == self.seat and len(army.chip) < min(most, len(army.hand))

    def options(self, state: State) -> list[Option]:
        cards = dict.fromkeys(self._cards(state))
        options = [choice(card, CARDS[card].name, commits=self.final) for card in cards]
        may_stop = state.armies[Side(self.seat)].chip or not options
        return [*options, Option(PASS, commits=self.final)] if may_stop else options

    def secret_slots(self, state: State) -> int:
        return len(state.armies[Side(self.seat)].hand) + 1

    def answer(self, referee: Referee, action: Action) -> None:
        if action != PASS:
            card = Card(action.args[0])
            referee.state.armies[Side(self.seat)].chip += (card,)
            text = phrase("You put {card} under the commissar's chip.", card=CARDS[card].name)
            referee.emit(Noted(text, "X-RUS-2", audience=(self.seat,)))
            referee.then(self)

    def explain(self, state: State, action: Action) -> Refused | None:
        if action == Action(CHOOSE, (Card.AMBUSH,)):
            return Refused(phrase("Ambush never goes under the chip. Choose another card."), "X-RUS-3")
        return None
