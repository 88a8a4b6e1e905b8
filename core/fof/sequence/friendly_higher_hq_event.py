"""3.1 Friendly Higher HQ Event Phase (F-3.1, F-EVT-2)."""

from collections.abc import Sequence
from typing import TypeVar

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.fof.board.movement import check_mines, shift, why_overstacked
from core.fof.charts.hq_events import OUT_OF_REACH, RAIN, RESUPPLY_AMOUNT, FriendlyEvent
from core.fof.charts.items import AMMUNITION, Item
from core.fof.charts.readings import Drawn, Face
from core.fof.charts.terms import US
from core.fof.charts.units import Kind
from core.fof.command.messengers import join
from core.fof.events import Change, FriendlyEventChecked, Handling, LoadChanged, Purpose, UnitChanged
from core.fof.grid import Place, distance, neighbours
from core.fof.log import EventLine
from core.fof.orders.order import place_of, read_target
from core.fof.preparation.places import home_cards
from core.fof.preparation.roster import enlist
from core.fof.preparation.suggested import UNPLACED, settle
from core.fof.previews import Choice, Question
from core.fof.questions import Asker, Options
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.seats import COMMANDER
from core.fof.state import State, TurnEvent
from core.fof.steps import ChooseResupply
from core.fof.units.changes import enter, new_unit
from core.fof.units.loads import put_down
from core.fof.victory import next_route_point, patrol

T = TypeVar("T")


def draw_event(referee: Referee, table: Sequence[T]) -> tuple[T | None, tuple[Drawn, ...]]:
    """One card for the icon, and a second to choose the event (F-OPEN-2)."""
    (card,) = referee.draw(1, "higher HQ")
    icon = Drawn(card.number, Face.HIGHER_HQ, int(card.higher_hq))
    if not card.higher_hq:
        return None, (icon,)
    number, cards = referee.random(len(table), "higher HQ event")
    return table[number - 1], (icon, *cards)


def friendly_higher_hq_event(referee: Referee) -> None:
    state = referee.state
    if state.turn == 1:
        return
    event, cards = draw_event(referee, state.mission.events.friendly_in(state.turn))
    if event is None:
        referee.tell(FriendlyEventChecked(None, cards=cards))
        return
    state.event = TurnEvent(event, max((unit.at.row for unit in state.side(US)), default=0))
    state.event.agency = OUT_OF_REACH.get(event)
    if event is FriendlyEvent.GUNS_MOVING and state.support:
        number, more = referee.random(len(state.support), Purpose.AGENCY)
        state.event.agency, cards = state.support[number - 1].kind, cards + more
    state.event_log.append(EventLine(state.turn, friendly=event))
    referee.tell(
        FriendlyEventChecked(event, None if event in OUT_OF_REACH else state.event.agency, cards=cards)
    )
    _apply(referee, state.event)
    refresh(referee)


def _apply(referee: Referee, event: TurnEvent) -> None:
    """The other events are looked up by the rules that they bend."""
    state = referee.state
    match event.kind:
        case FriendlyEvent.SENIOR_VISITOR:
            _senior_visitor(referee)
        case FriendlyEvent.PRESS_ON if point := next_route_point(state):
            event.distance = min(
                (distance(unit.at, state.controls[point]) for unit in patrol(state)), default=0
            )
        case FriendlyEvent.RAIN:
            state.weather += RAIN
        case FriendlyEvent.RESUPPLY:
            referee.then(ChooseResupply())
        case FriendlyEvent.STRAY:
            _stray(referee)
        case FriendlyEvent.REINFORCEMENTS if (
            sum(line.friendly is event.kind for line in state.event_log) == 1
        ):
            _reinforce(referee)


def _reinforce(referee: Referee) -> None:
    """They are not on the roster, and so are no part of the company (F-MIS-7)."""
    state = referee.state
    homes = home_cards(state.mission)
    for entry in state.mission.events.arrivals:
        unit = enlist(state, entry, UNPLACED)
        settle(state, unit, entry.at or Place(homes[0].row, (state.mission.map.columns + 1) // 2))
        unit.on_patrol |= bool(unit.platoon) and unit.platoon == state.patrol_platoon
        referee.tell(UnitChanged(unit.who, Change.ARRIVED))
        if state.map[unit.at].mines and not unit.vehicle:
            check_mines(referee, unit)


def _senior_visitor(referee: Referee) -> None:
    state = referee.state
    co = state.first(Kind.CO_HQ)
    if co and not state.first(Kind.BATTALION_HQ):
        visitor = new_unit(state, Kind.BATTALION_HQ, US, co.at, "bn")
        enter(state, visitor)
        join(referee, visitor, co)
        state.visitor_until = state.turn + 1


def _stray(referee: Referee) -> None:
    state = referee.state
    on_foot = [unit for unit in patrol(state) if not unit.vehicle and unit.aboard is None]
    if not on_foot:
        return
    unit = referee.pick(on_foot, Purpose.COUNTER)
    around = (place for place in neighbours(unit.at) if state.mission.in_grid(place))
    if places := [place for place in around if not why_overstacked(state, [unit], place)]:
        shift(referee, unit, referee.pick(places, Purpose.PLACE), None, exposes=True)


class Resupply(Asker[ChooseResupply]):
    def question(self, step: ChooseResupply) -> Question:
        return Question.RESUPPLY

    def moot(self, state: State, step: ChooseResupply) -> bool:
        return not self._wanted(state)

    def prompt(self, state: State, step: ChooseResupply) -> Phrase:
        return phrase("Battalion sends ammunition. Which kind, and to which card?")

    def options(self, state: State, step: ChooseResupply) -> Options:
        return {
            COMMANDER: [
                Option(
                    Action("choose", (str(item), str(place))),
                    commits=True,
                    preview=Choice(phrase("{item} to {card}", item=item.label, card=str(place)), at=place),
                )
                for item in self._wanted(state)
                for place in state.mission.row(1)
            ]
        }

    def answer(self, referee: Referee, step: ChooseResupply, seat: str, action: Action) -> None:
        target = read_target(action.args)
        assert target.item
        put_down(referee.state.map[place_of(target)], None, target.item, RESUPPLY_AMOUNT)
        referee.tell(LoadChanged(None, place_of(target), Handling.DELIVERED, target.item, RESUPPLY_AMOUNT))

    def _wanted(self, state: State) -> list[Item]:
        used = {line.type.ammo for line in state.roster}
        return [item for item in AMMUNITION if item in used]
