"""The air power token, which is spent instead of playing a card (C-BON-3, C-BON-4)."""

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE
from core.m44.cards import Card
from core.m44.previews import Choice
from core.m44.referee import Referee
from core.m44.sides import SIDE_NAMES, Side, side_of
from core.m44.state import CardInPlay, State

SPEND = Action(CHOOSE, ("token",))


def options(state: State, side: Side) -> list[Option]:
    usable = state.armies[side].stock.air_power and not state.visibility
    return [Option(SPEND, preview=Choice(phrase("air power token")))] if usable else []


def spend(referee: Referee, seat: str) -> CardInPlay:
    side = side_of(seat)
    referee.state.armies[side].restock(air_power=False)
    referee.note(
        phrase("{side} spent the air power token, and played no card.", side=SIDE_NAMES[side]), "C-BON-3"
    )
    return CardInPlay(seat, Card.AIR_POWER, Card.AIR_POWER, token=True)


def refusal(state: State, side: Side, action: Action) -> Refused | None:
    army = state.armies[side]
    as_a_card = action.args[:1] == (Card.AIR_POWER,) and Card.AIR_POWER not in army.hand
    if not (army.stock.air_power and (as_a_card or action == SPEND)):
        return None
    if state.visibility:
        return Refused(phrase("The air power token cannot be spent before full day."), "C-BON-4")
    return Refused(phrase("To spend your air power token, use /choose token."), "C-BON-3")
