"""3.8 Clean-up Phase (F-3.8), and the start of the next turn."""

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts.awards import Award
from core.fof.charts.items import Item
from core.fof.charts.phases import turn_order
from core.fof.charts.terms import ENEMY, US, Control, MissionType
from core.fof.charts.units import Kind
from core.fof.enemy.special import out_of_sight
from core.fof.events import CasualtiesRemoved, ContactMarkerRemoved, Departure, TacticChanged, TurnBegan
from core.fof.fire.basic import stop_idle_enemy_fire
from core.fof.previews import Choice, Question
from core.fof.questions import END, Asker, Options, passing
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.seats import COMMANDER
from core.fof.state import State
from core.fof.steps import OfferEnding, RunSection
from core.fof.units.changes import depart
from core.fof.units.heat import suffer_heat
from core.fof.units.loads import casualties_on, lift, needs_ammo_for_front
from core.fof.victory import break_through, check_for_the_end, may_end_early

_STEPS_PER_MARKER = 2


def clean_up(referee: Referee) -> None:
    state = referee.state
    suffer_heat(referee)
    _remove_markers(state)
    _evacuate_casualties(referee)
    if state.mission.type is MissionType.DEFENSIVE:
        _remove_unresolved_contacts(referee)
    _housekeeping(referee)
    if may_end_early(state):
        referee.then(OfferEnding())
        return
    check_for_the_end(referee)
    if state.winner is None:
        _next_turn(referee)


class EndOrPlayOn(Asker[OfferEnding]):
    """F-MIS-5."""

    def question(self, step: OfferEnding) -> Question:
        return Question.ENDING

    def prompt(self, state: State, step: OfferEnding) -> Phrase:
        return counted(
            "The objectives are taken, with {n} turn to spare. End now and win, or play on for more "
            "points? If you play on, you must still hold them when you end.",
            "The objectives are taken, with {n} turns to spare. End now and win, or play on for more "
            "points? If you play on, you must still hold them when you end.",
            state.mission.turns - state.turn,
        )

    def options(self, state: State, step: OfferEnding) -> Options:
        end_now = Option(END, commits=True, preview=Choice(phrase("End now")))
        return {COMMANDER: [end_now, passing(phrase("Play on"))]}

    def answer(self, referee: Referee, step: OfferEnding, seat: str, action: Action) -> None:
        if action == END:
            check_for_the_end(referee)
        else:
            _next_turn(referee)


def _next_turn(referee: Referee) -> None:
    state = referee.state
    tactic = state.tactic
    state.turn += 1
    if state.tactic is not tactic:
        referee.tell(TacticChanged(state.tactic))
    begin_turn(referee)


def begin_turn(referee: Referee) -> None:
    state = referee.state
    set_visibility(state)
    referee.tell(TurnBegan(state.turn, state.light, state.weather))
    refresh(referee)
    referee.then(*map(RunSection, turn_order(state.mission.type)))


def set_visibility(state: State) -> None:
    """F-VIS-1."""
    visibility = state.mission.visibility
    state.weather = visibility.weather[: state.turn][-1]
    if not visibility.random_night:
        state.light = visibility.light[: state.turn][-1]


def _remove_markers(state: State) -> None:
    for card in state.cards:
        card.signals, card.markers, card.lobbed_from = [], [], []
        card.thrown_smoke, card.illumination, card.near_miss = 0, 0, False
    for unit in state.units:
        unit.exposed = unit.moved_or_fired = False


def _evacuate_casualties(referee: Referee) -> None:
    """F-CAP-5."""
    state = referee.state
    for card in state.cards:
        if not (card.at.staging or card.at == state.controls.get(Control.CCP)) or state.at(card.at, ENEMY):
            continue
        number = sum(unit.load.pop(Item.CASUALTY, 0) for unit in state.at(card.at))
        for lying in casualties_on(card, Item.CASUALTY):
            number += lying.number
            lift(card, lying, lying.number)
        if number:
            state.ledger[US].left += number
            state.losses.us_evacuated += number
            referee.tell(CasualtiesRemoved(card.at, US, number, captured=False))
            referee.award(Award.EVACUATED, number)


def _remove_unresolved_contacts(referee: Referee) -> None:
    """Only one on the company's own rows counts as a breakthrough (F-MIS-3)."""
    for card in referee.state.cards:
        markers, card.contacts = card.contacts, []
        for _ in markers:
            referee.tell(ContactMarkerRemoved(card.at))
            if card.at.row <= referee.state.mission.map.line_row:
                break_through(referee, _STEPS_PER_MARKER)


def _housekeeping(referee: Referee) -> None:
    state = referee.state
    for unit in state.units:
        unit.ready = unit.attacked = unit.sniped = unit.mined = unit.holding_fire = False
        unit.activated = unit.done = False
        unit.indirect_lay = unit.lobbed_at = None
    state.event = None
    set_visibility(state)
    if (visitor := state.first(Kind.BATTALION_HQ)) and state.turn >= state.visitor_until:
        depart(referee, visitor, Departure.RETURNED)
    for unit in state.side(ENEMY):
        if needs_ammo_for_front(unit) and out_of_sight(state, unit):
            depart(referee, unit, Departure.FELL_BACK)
    stop_idle_enemy_fire(state)
    refresh(referee)
