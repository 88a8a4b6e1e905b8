"""All that happens between the set-up and the deal, in its order (C-SEQ-1 to C-SEQ-5)."""

from collections.abc import Iterator, Sequence

from core.engine.phrase import phrase
from core.m44.campaign.reserves import OfferReserves, PlaceReserve, offers_for
from core.m44.campaign.staging import stage, terms_of
from core.m44.campaign.victory_events import RULES, EventDie, lose_cards
from core.m44.dice import Die
from core.m44.events import ChoicesSettled, Purpose
from core.m44.referee import Referee
from core.m44.scenario import Pace
from core.m44.sides import ENEMY, SIDE_NAMES, SIDES, Side
from core.m44.specials.smoke import LaySmoke
from core.m44.state import Step
from core.m44.steps import Question, Task

_RESERVE_DICE = 2

_Asking = Question | EventDie | OfferReserves


def prepare(referee: Referee, drops: Sequence[Question]) -> list[Step]:
    """Roll every die, and give the steps that follow from them."""
    state = referee.state
    state.preparing = True
    for side in SIDES:
        state.armies[side].restock(tokens=terms_of(state, side).tokens)
        for recruit in terms_of(state, side).to_stage:
            stage(state, side, recruit)
    events = {side: _roll_events(referee, side) for side in SIDES}
    reserves = {side: _roll_reserves(referee, side) for side in SIDES}
    first, second = state.active, ENEMY[state.active]
    steps: list[_Asking] = []
    if state.pace is Pace.STRICT:
        steps += [*events[first], *events[second], *reserves[second], *reserves[first]]
    else:
        for side in (second, first):
            steps += [die for die in (*events[ENEMY[side]], *events[side]) if die.seat == side]
            steps += reserves[side]
    smoker = state.scenario.rules.smoke_screen
    return list(_with_handovers([*steps, *drops, *([LaySmoke(smoker.value)] if smoker else [])]))


def _roll_events(referee: Referee, side: Side) -> list[EventDie]:
    dice = terms_of(referee.state, side).event_dice
    if not dice:
        return []
    why = phrase("{side}, victory events", side=SIDE_NAMES[side])
    faces = referee.roll_for(side, Purpose.VICTORY_EVENTS, why, dice, tuple(Die))
    lose_cards(referee, ENEMY[side], faces.count(Die.STAR))
    return [EventDie(ENEMY[side], face) for face in RULES for _ in range(faces.count(face))]


def _roll_reserves(referee: Referee, side: Side) -> list[_Asking]:
    terms = terms_of(referee.state, side)
    why = phrase("{side}, reserves", side=SIDE_NAMES[side])
    faces = referee.roll_for(side, Purpose.RESERVES, why, _RESERVE_DICE, tuple(Die))
    free = [PlaceReserve(side.value, recruit) for recruit in terms.to_place]
    return [*free, OfferReserves(side.value, offers_for(faces, terms))]


def _with_handovers(steps: Sequence[_Asking]) -> Iterator[Step]:
    for number, step in enumerate(steps):
        if number and step.seat != steps[number - 1].seat:
            yield Settle(steps[number - 1].seat)
        yield step


class Settle(Task, frozen=True):
    """What a seat has chosen stands once the other is asked (C-SEQ-3)."""

    seat: str

    def run(self, referee: Referee) -> None:
        settled = ChoicesSettled(Side(self.seat))
        if referee.seat == self.seat and settled not in referee.events:
            referee.emit(settled)
