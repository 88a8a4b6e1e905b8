"""Fields of Fire, as the engine sees it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from core.engine.chance import Chance
from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.file_kinds import FileKind, Find
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Result, Ruleset, Seat, StandingOrder
from core.engine.selfplay import AgentMaker
from core.fof import adjusting, coverage, leaders, standing_orders
from core.fof.campaign.deployment import lay_out
from core.fof.campaign.ground import Sortie
from core.fof.campaign.interval import opening
from core.fof.campaign.rules import Campaigns
from core.fof.charts.action_deck import ActionDeck
from core.fof.charts.terms import ENEMY, US
from core.fof.commander.agent import Commander
from core.fof.events import AnyEvent
from core.fof.files import builtin_missions, read_mission
from core.fof.files.theatres import THEATRE_FILES, find_builtin
from core.fof.mission import FixedCard, Mission
from core.fof.orders.menu import some_of
from core.fof.pace import PACE, is_together
from core.fof.planning import PlatoonPlanning
from core.fof.preparation.suggested import prepare
from core.fof.referee import Referee
from core.fof.seats import COMMANDER, LEADERS
from core.fof.secrecy import make_view
from core.fof.sequence.clean_up import set_visibility
from core.fof.sequence.driver import asking, run
from core.fof.state import State
from core.fof.steps import SetUp
from core.fof.victory import score
from core.fof.view import View

# Top-level keys of a mission file that no Memoir '44 scenario has.
_MISSION_KEYS = frozenset(("type", "us", "enemy", "contacts", "agencies", "map", "controls"))


class FieldsOfFire(Ruleset[Mission, State, View]):
    name = "fof"
    bot_side = str(ENEMY)
    setup_type = Sortie
    state_type = State
    event_type = AnyEvent
    adjustments = adjusting.FORMS
    planning: PlatoonPlanning = PlatoonPlanning()
    options = (PACE,)
    campaigns = Campaigns()

    def builtin(self) -> Mapping[str, Mission]:
        return builtin_missions()

    def recognises(self, document: Mapping[str, Any]) -> bool:
        return not _MISSION_KEYS.isdisjoint(document) and not {"board", "units", "medals"} & document.keys()

    def read(self, data: bytes, name: str = "", find: Find = find_builtin) -> Sortie:
        return Sortie.of(read_mission(data, find))

    def file_kinds(self) -> Sequence[FileKind]:
        return THEATRE_FILES, *super().file_kinds()

    def dealt_once(self, scenario: Mission, chance: Chance) -> Mission:
        state, _ = self.start(scenario, chance)
        dealt = tuple(
            FixedCard(card.at, card.design, card.level) for card in state.cards if scenario.in_grid(card.at)
        )
        return replace(scenario, map=replace(scenario.map, fixed=dealt))

    def setup(self, scenario: Mission, choices: Mapping[str, str]) -> Mission:
        return replace(scenario, together=is_together(choices))

    def seats(self, setup: Mission) -> Sequence[Seat]:
        platoons = {entry.platoon for entry in setup.roster()}
        return [
            Seat(COMMANDER, str(US), phrase("Company commander")),
            *(
                Seat(seat, str(US), phrase("Platoon {number}", number=number))
                for seat, number in LEADERS.items()
                if number in platoons
            ),
        ]

    def start(self, setup: Mission, chance: Chance) -> tuple[State, list[Event]]:
        sortie = Sortie.of(setup)
        state = State(sortie.mission, ActionDeck.fresh(), deepcopy(sortie.campaign), stack=[SetUp()])
        referee = Referee(state, chance)
        if state.campaign:
            lay_out(referee, state.campaign, sortie.ground)
            state.stack = [opening(state.campaign)]
        else:
            prepare(referee)
        set_visibility(state)
        return state, list(referee.events)

    def decisions(self, state: State) -> Sequence[Decision]:
        asked = asking(state)
        if asked is None:
            return ()
        asker, step = asked
        kind = str(asker.question(step))
        return [Decision(seat, kind, options) for seat, options in sorted(asker.options(state, step).items())]

    def apply(self, state: State, seat: str, action: Action, chance: Chance) -> list[Event]:
        asked = asking(state)
        assert asked
        asker, step = asked
        referee = Referee(state, chance)
        if self.planning.is_aside(state, seat, action):
            leaders.take_aside(referee, seat, action)
            return list(referee.events)
        leading = leaders.leading(state)
        state.stack.pop()
        asker.answer(referee, step, seat, action)
        run(referee)
        leaders.tell_of_fallen_leaders(referee, leading)
        return list(referee.events)

    def explain(self, state: State, seat: str, action: Action) -> Refused:
        asked = asking(state)
        if asked is None:
            return Refused(phrase("The mission is over. Start another with /new."))
        asker, step = asked
        if action.verb == "ask":
            return Refused(
                phrase("A platoon leader asks the commander. /turn shows what he can ask for now."),
                "F-PACE-3",
            )
        options, prompt = asker.options(state, step), asker.prompt(state, step)
        if seat not in options:
            reason = phrase(
                "The game is waiting for {seats}. {question}", seats=tuple(sorted(options)), question=prompt
            )
            return Refused(reason, "F-3.0")
        if refusal := asker.explain(state, step, seat, action):
            return refusal
        answers = some_of([str(option.action) for option in options[seat]])
        return Refused(phrase("{question} Answer with one of: {answers}.", question=prompt, answers=answers))

    def view(self, state: State, seat: str | None, *, aloud: bool = False) -> View:
        return make_view(state)

    def turn(self, state: State) -> int:
        return state.turn

    def result(self, state: State) -> Result | None:
        return Result(str(state.winner)) if state.winner else None

    def score(self, state: State) -> Mapping[str, tuple[int, ...]]:
        return {US.value: (score(state),), ENEMY.value: (0,)}

    def agents(self) -> Mapping[str, AgentMaker]:
        return {"computer": Commander}

    def occurrences(self, setup: Mission, events: Sequence[Event]) -> Counter[tuple[str, str]]:
        return coverage.occurrences(setup, events)

    def adjust(self, state: State, words: Sequence[str], chance: Chance) -> list[Event]:
        referee = Referee(state, chance)
        adjusting.adjust(referee, words)
        return list(referee.events)

    def standing_orders(self, state: State, seat: str) -> Sequence[StandingOrder]:
        orders = [standing_orders.EXHORT, standing_orders.GUARDS]
        if state.mission.enemy_has_vehicles:
            orders += [standing_orders.REACTION_SHOTS, standing_orders.QUICK_SHOTS]
        return [*orders, standing_orders.STAFF] if seat == COMMANDER else orders

    def automatic(self, state: State, decision: Decision, orders: Mapping[str, str]) -> Action | None:
        asked = asking(state)
        return asked[0].standing(state, decision.options, orders) if asked else None


FIELDS_OF_FIRE = FieldsOfFire()
