"""Queued orders: a platoon leader's plan for his next impulse."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.engine.planning import Planning
from core.fof import leaders
from core.fof.campaign.interval import without_leaders
from core.fof.charts.phases import Section
from core.fof.charts.readings import spend_limit
from core.fof.charts.terms import US
from core.fof.charts.units import Rank
from core.fof.command.chain import headquarters
from core.fof.events import ContactChecked, HitTaken, UnspottedChanged
from core.fof.orders.impulse import ImpulseMenu
from core.fof.previews import Question
from core.fof.questions import END, PASS
from core.fof.seats import COMMANDER, LEADERS
from core.fof.state import State
from core.fof.steps import Impulse
from core.fof.units.unit import Unit

# Offers that come up in the course of an order. A plan declines them.
_ASIDES = (Question.EXHORT, Question.UPPER_STOREY, Question.BATTALION_FIRE)


def _leader(state: State, seat: str) -> Unit | None:
    leaders = (hq for hq in headquarters(state) if hq.rank is Rank.PLATOON and hq.seat == seat != COMMANDER)
    return next(leaders, None)


class PlatoonPlanning(Planning[State]):
    def may_plan(self, state: State, seat: str) -> bool:
        return _leader(state, seat) is not None

    def foresee(self, state: State, seat: str) -> Decision:
        hq = _leader(state, seat)
        assert hq
        impulse = Impulse(hq.id, spend_limit(limited_visibility=state.limited_visibility))
        menu = ImpulseMenu(replace(state, section=Section.PLATOONS_ACTIVATED, stack=[impulse]), impulse)
        return Decision(seat, Question.ORDERS, list(menu.all_options()))

    def follow(self, state: State, decision: Decision, planned: Action | None) -> Action | None:
        hq = _leader(state, decision.seat)
        if hq is None:
            return None
        if decision.kind == Question.NEXT_IMPULSE:
            begin = Action("impulse", (hq.tag,))
            return begin if planned and decision.option(begin) else None
        if decision.kind == Question.ORDERS:
            # A plan is for the HQ's own impulse, not for commands that the commander passes on.
            return None if state.impulse and state.impulse.passed_to else planned or END
        return PASS if decision.kind in _ASIDES and decision.option(PASS) else None

    def asides(self, state: State, seat: str, others: Collection[str]) -> Sequence[Option]:
        return leaders.asides(state, seat, others)

    def is_aside(self, state: State, seat: str, action: Action) -> bool:
        seats = (COMMANDER, *LEADERS)
        if seat not in seats or action.verb not in ("ask", "setup", "choose"):
            return False
        return any(option.action == action for option in leaders.asides(state, seat, seats))

    def for_one_player(self, decisions: Sequence[Decision]) -> Sequence[Decision]:
        first = decisions[0]
        return (
            [without_leaders(first)] if (first.kind, first.seat) == (Question.REFIT, COMMANDER) else decisions
        )

    def surprise(self, events: Sequence[Event]) -> Phrase | None:
        for event in events:
            match event:
                case ContactChecked(contact=True) | UnspottedChanged(present=True):
                    return phrase("there is a new contact on {card}", card=str(event.at))
                case HitTaken() if event.unit.side is US:
                    return phrase("{unit} has been hit", unit=event.unit.tag)
        return None
