"""The start of an Overlord turn: cards are handed out, and a general without one may roll."""

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import PASS, PLAY, PLAYING, ROLLING, Ask, choice, hex_choice
from core.m44.cards import CARDS, Card
from core.m44.combat.losses import wound
from core.m44.combat.retreat import flee
from core.m44.combat.strikes import STRIKES, ChooseTargets
from core.m44.dice import Die
from core.m44.events import CardPicked, CardsHandedOut, Cause, Purpose
from core.m44.hands import free_cards
from core.m44.previews import CardPreview
from core.m44.referee import Referee
from core.m44.seats import units_under
from core.m44.sides import FLANK_NAMES, Flank, Side, flank_of, general, side_of
from core.m44.specials.card_rules import acts_as, other_uses
from core.m44.specials.commissar import PlaceChip, take_card
from core.m44.state import CardInPlay, Command, Phase, State
from core.m44.steps import Question, Task
from core.m44.turn.card_orders import dice_quotas
from core.m44.turn.medics import FIXED_DICE
from core.m44.turn.play import (
    counter_attacks,
    is_commanders,
    open_command,
    plan,
    refuse_card,
    roll_finest_hour,
)

MOST_CARDS = 3

Plays = tuple[CardInPlay, ...]


def _serves_one_section(card: Card) -> bool:
    return 0 < len(CARDS[card].flanks) < len(Flank)


def placements(state: State, side: Side, card: Card, dealt: Plays) -> dict[str, CardInPlay]:
    """Who may play a card beside those already picked, by the word that chooses him (X-OVL-7, X-OVL-8)."""
    if len(dealt) == MOST_CARDS or any(play.acts_as is Card.FINEST_HOUR for play in dealt):
        return {}
    rules = state.scenario.rules
    use = acts_as(rules, side, card)
    mine = [plan(state, side.value, card)] if is_commanders(state, use) else []
    if use is Card.COUNTER_ATTACK:
        mine = counter_attacks(state, side.value)
    others = other_uses(rules, side, card)  # X-SCN-10
    mine += [plan(state, side.value, card, other) for other in others if is_commanders(state, other)]
    ways = {
        (play.acts_as or card).value: play
        for play in mine
        if not (dealt and play.acts_as is Card.FINEST_HOUR)
    }
    given = next((each for each in (use, *others) if not is_commanders(state, each)), None)
    if given is None:
        return ways
    for flank in CARDS[given].flanks or tuple(Flank):
        seat = general(side, flank)
        held = [acts_as(rules, side, play.card) for play in dealt if play.seat == seat]
        if not held or (len(held) == 1 and _serves_one_section(held[0]) and _serves_one_section(given)):
            ways[flank.value] = plan(state, seat, card, given)
    return ways


class HandOut(Question, frozen=True):
    """X-OVL-6, X-OVL-22. Nobody else learns of the cards until he passes."""

    dealt: Plays = ()
    # The cards come from under the commissar's chip.
    planned: bool = False

    kind = Ask.HAND_OUT
    private = True

    def _placeable(self, state: State, cards: list[Card]) -> list[Card]:
        side = Side(self.seat)
        return [card for card in dict.fromkeys(cards) if placements(state, side, card, self.dealt)]

    def options(self, state: State) -> list[Option]:
        army = state.armies[Side(self.seat)]
        due = self._placeable(state, list(army.chip))
        cards = army.hand
        if self.planned:
            spare = Card.COUNTER_ATTACK in free_cards(army) and len(self.dealt) + len(army.chip) < MOST_CARDS
            cards = [*due, Card.COUNTER_ATTACK] if spare else due
        if self.dealt and len(army.hand) == 1:
            cards = due = []
        options = [
            Option(PLAYING[card], preview=CardPreview(card, card)) for card in self._placeable(state, cards)
        ]
        return [*options, Option(PASS, commits=True)] if self.dealt and not due else options

    def secret_slots(self, state: State) -> int:
        return len(state.armies[Side(self.seat)].hand) + 1

    def answer(self, referee: Referee, action: Action) -> None:
        army = referee.state.armies[Side(self.seat)]
        if action == PASS:
            army.chip = ()
            referee.then(PlaceChip(self.seat), Deliver(self.seat, self.dealt))
        else:
            card = Card(action.args[0])
            take_card(army, card)
            referee.then(ChooseRecipient(self.seat, card, self.dealt, self.planned))

    def explain(self, state: State, action: Action) -> Refused | None:
        army = state.armies[Side(self.seat)]
        if action == PASS and not self.dealt:
            return Refused(phrase("Pick at least one card, with /play."), "X-OVL-6")
        if action == PASS or (action.verb == PLAY and self.planned):
            return Refused(phrase("The cards under the commissar's chip are this turn's cards."), "X-OVL-22")
        if action.verb != PLAY or len(action.args) != 1:
            return None
        if refusal := refuse_card(state, Side(self.seat), action.args[0]):
            return refusal
        if len(self.dealt) == MOST_CARDS or len(army.hand) == 1:
            return Refused(phrase("You may pick 3 cards at most, and must keep one. Use /pass."), "X-OVL-6")
        return Refused(phrase("Nobody can play that card beside those that you have picked."), "X-OVL-8")


class ChooseRecipient(Question, frozen=True):
    card: Card
    dealt: Plays = ()
    planned: bool = False

    kind = Ask.RECIPIENT
    private = True

    def options(self, state: State) -> list[Option]:
        options = []
        for word, play in placements(state, Side(self.seat), self.card, self.dealt).items():
            if flank := flank_of(play.seat):
                options.append(choice(word, phrase("General: {flank}", flank=FLANK_NAMES[flank])))
            else:
                options.append(choice(word, phrase("Myself, as {card}", card=CARDS[Card(word)].name)))
        return options

    def answer(self, referee: Referee, action: Action) -> None:
        play = placements(referee.state, Side(self.seat), self.card, self.dealt)[action.args[0]]
        referee.emit(CardPicked(play.seat, self.card, audience=(self.seat,)))
        referee.then(HandOut(self.seat, (*self.dealt, play), self.planned))


class Deliver(Task, frozen=True):
    """The cards reach the generals, and the commander's own are resolved first (X-OVL-10, X-OVL-18)."""

    seat: str
    dealt: Plays

    def run(self, referee: Referee) -> None:
        state, side = referee.state, Side(self.seat)
        referee.emit(CardsHandedOut(tuple(sorted(play.seat for play in self.dealt))))
        for seat in (self.seat, *(general(side, flank) for flank in Flank)):
            cards = tuple(play for play in self.dealt if play.seat == seat)
            state.commands.append(Command(seat, cards, phase=Phase.DONE if seat == side else Phase.ORDERS))
            if seat != side:
                referee.events += [CardPicked(seat, play.card, audience=(seat,)) for play in cards]
        referee.show_cards()
        own = [play.acts_as for play in state.command(self.seat).cards]
        strikes = [ChooseTargets(self.seat, card) for card in own if card and card in STRIKES]
        referee.then(*strikes, Brief(Card.FINEST_HOUR in own))


class Brief(Task, frozen=True):
    finest_hour: bool

    def run(self, referee: Referee) -> None:
        state = referee.state
        for command in state.commands[1:]:
            if command.cards:
                open_command(referee, command)
            elif not units_under(state, command.seat):
                command.phase = Phase.DONE
            elif self.finest_hour:
                roll_finest_hour(referee, command, FIXED_DICE)  # X-OVL-19
            else:
                state.prompts.append(Initiative(command.seat))


class Initiative(Question, frozen=True):
    """X-OVL-12."""

    kind = Ask.INITIATIVE
    may_end = True

    def options(self, state: State) -> list[Option]:
        return [ROLLING]

    def answer(self, referee: Referee, action: Action) -> None:
        state = referee.state
        why = phrase("Initiative, {flank}", flank=FLANK_NAMES[flank_of(self.seat) or Flank.CENTER])
        (face,) = referee.roll_for(side_of(self.seat), Purpose.INITIATIVE, why, 1, tuple(Die))
        state.command(self.seat).quotas = dice_quotas(state, self.seat, (face,))
        if face in (Die.FLAG, Die.GRENADE):
            referee.then(Setback(self.seat, face))


class Setback(Question, frozen=True):
    """An initiative roll that has gone wrong."""

    face: Die

    kind = Ask.SETBACK

    def applies(self, state: State) -> bool:
        return bool(units_under(state, self.seat))

    def options(self, state: State) -> list[Option]:
        return [
            hex_choice(state.board.names[u.at], u.at, commits=True) for u in units_under(state, self.seat)
        ]

    def answer(self, referee: Referee, action: Action) -> None:
        unit = referee.state.named(action.args[0])
        if self.face is Die.FLAG:
            flee(referee, unit, 1, irresistible=True)
        else:
            wound(referee, unit, 1, Cause.INITIATIVE)
