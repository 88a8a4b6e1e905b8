"""Memoir '44 as the engine sees it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from core.engine.chance import Chance
from core.engine.decision import Action, Decision
from core.engine.event import Event
from core.engine.file_kinds import Find, find_nothing
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Result, Ruleset, Seat, SetupOption, StandingOrder
from core.engine.selfplay import AgentMaker
from core.m44 import adjust, set_up, standing_orders
from core.m44.campaign.bonuses import Advance, LayWire, PickAdvancer, PlaceSandbags
from core.m44.campaign.entering import ChooseEntry, MoveOn
from core.m44.campaign.preparation import Settle
from core.m44.campaign.reserves import OfferReserves, PlaceReserve, TakeReserves
from core.m44.campaign.rules import MemoirCampaigns
from core.m44.campaign.victory_events import AimGrenade, EventDie, FallBack, PickFlagged, PickWeakened
from core.m44.combat.advance import Overrun, TakeGround
from core.m44.combat.attack import AmbushWindow, BattleBack, Fire
from core.m44.combat.retreat import Retreat
from core.m44.combat.strikes import ChooseTargets, Strike
from core.m44.events import AnyEvent
from core.m44.files import Loaded, read_scenario, write_toml
from core.m44.files.switches import apply_switches
from core.m44.hands import KeepCard
from core.m44.medals import BattleOver, medals
from core.m44.opponent import AGENTS
from core.m44.referee import Referee
from core.m44.review.reviewer import MemoirReviewer
from core.m44.scenario import Pace, Setup
from core.m44.scenarios import builtin_scenarios
from core.m44.seats import seats
from core.m44.secrecy import view_of
from core.m44.sides import SIDES, Side
from core.m44.specials.arrivals import Drop, Reinforce, Unload
from core.m44.specials.commissar import PlaceChip
from core.m44.specials.leader import Rejoin
from core.m44.specials.smoke import LaySmoke
from core.m44.specials.winter import Frost
from core.m44.state import Position, State
from core.m44.turn import flow, refusals
from core.m44.turn.medics import ChoosePatient, ShareOut
from core.m44.turn.overlord import Brief, ChooseRecipient, Deliver, HandOut, Initiative, Setback
from core.m44.turn.play import ChooseCard, ChooseSection, OpenCommand
from core.m44.view import View

# Every step that a saved game can hold. Their names and fields are a format.
# fmt: off
AnyStep = (
    flow.BeginTurn | ChooseCard | OpenCommand | ChooseSection | ChoosePatient | ShareOut
    | KeepCard | flow.HandOver
    | AmbushWindow | Fire | Retreat | BattleBack | TakeGround | Overrun | ChooseTargets | Strike
    | PlaceChip | Rejoin | Drop | Reinforce | Unload | LaySmoke | Frost
    | HandOut | ChooseRecipient | Deliver | Brief | Initiative | Setback
    | set_up.Deal | Settle | EventDie | PickWeakened | PickFlagged | AimGrenade | FallBack
    | OfferReserves | TakeReserves | PlaceReserve | PlaceSandbags | PickAdvancer | Advance | LayWire
    | ChooseEntry | MoveOn
)
# fmt: on


# The key, among a game's choices, of the switches that are on.
SWITCHES = "switches"
PACE = SetupOption(
    "pace",
    phrase("quick: standing orders defend; strict: always ask"),
    {Pace.QUICK.value: phrase("quick pace"), Pace.STRICT.value: phrase("strict pace")},
    phrase("At the strict pace, the player who is not on turn is asked every choice."),
    # No standing order then answers for an agent.
    for_selfplay=Pace.STRICT.value,
)


def switches_on(choices: Mapping[str, str]) -> list[str]:
    return choices.get(SWITCHES, "").split()


class Memoir(Ruleset[Setup, State, View]):
    name = "m44"
    setup_type = Setup
    state_type = Position[AnyStep]
    event_type = AnyEvent
    adjustments = adjust.FORMS
    scenario_type = Loaded
    sides = tuple(side.value for side in SIDES)
    options = (PACE,)
    lesson = "first-lesson"
    campaigns = MemoirCampaigns()
    reviewer = MemoirReviewer()

    def builtin(self) -> Mapping[str, Loaded]:
        return {name: Loaded(each, (), each.not_enforced) for name, each in builtin_scenarios().items()}

    def recognises(self, document: Mapping[str, Any]) -> bool:
        return any(key.lower() in ("board", "game_info", "medals") for key in document)

    def read(self, data: bytes, name: str = "", find: Find = find_nothing) -> Loaded:
        return read_scenario(data, name)

    def write(self, scenario: Loaded) -> str:
        keys = scenario.switches
        return write_toml(apply_switches(scenario.scenario, keys) if keys else scenario.scenario)

    def setup(self, scenario: Loaded, choices: Mapping[str, str]) -> Setup:
        keys = switches_on(choices)
        switched = apply_switches(scenario.scenario, keys) if keys else scenario.scenario
        return Setup(switched, Pace(choices.get(PACE.name, PACE.default)))

    def seats(self, setup: Setup) -> Sequence[Seat]:
        return seats(setup.scenario)

    def start(self, setup: Setup, chance: Chance) -> tuple[State, list[Event]]:
        referee = Referee(set_up.lay_out(setup), chance)
        with suppress(BattleOver):
            set_up.begin(referee)
            flow.run(referee)
        return referee.state, referee.events

    def decisions(self, state: State) -> Sequence[Decision]:
        return flow.decisions(state)

    def apply(self, state: State, seat: str, action: Action, chance: Chance) -> list[Event]:
        return flow.apply(state, seat, action, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def adjust(self, state: State, words: Sequence[str], chance: Chance) -> list[Event]:
        referee = Referee(state, chance)
        with suppress(BattleOver):
            adjust.adjust(referee, words)
        return referee.events

    def explain(self, state: State, seat: str, action: Action) -> Refused:
        return refusals.explain(state, seat, action)

    def view(self, state: State, seat: str | None, *, aloud: bool = False) -> View:
        return view_of(state, seat, aloud=aloud)

    def turn(self, state: State) -> int:
        return state.turn

    def result(self, state: State) -> Result | None:
        return state.result

    def score(self, state: State) -> Mapping[str, tuple[int, ...]]:
        """M-SET-6."""
        return {side.value: (medals(state, side), state.armies[side].figures_destroyed) for side in SIDES}

    def score_if_conceded(self, state: State, winner: str) -> Mapping[str, tuple[int, ...]]:
        """M-SET-6: the winner gets all the medals that he needed."""
        score = self.score(state)
        return {**score, winner: (state.scenario.medals[Side(winner)], *score[winner][1:])}

    def fixes_chance(self, setup: Setup) -> bool:
        return setup.scenario.practice is not None

    def agents(self) -> Mapping[str, AgentMaker]:
        return AGENTS

    def uploaded_again(self, kept: Loaded, scenario: Loaded) -> Loaded:
        same = kept.scenario == scenario.scenario and scenario.switches is None
        return replace(scenario, switches=kept.switches) if same else scenario

    def standing_orders(self, state: State, seat: str) -> Sequence[StandingOrder]:
        return standing_orders.offered(state, seat)

    def automatic(self, state: State, decision: Decision, orders: Mapping[str, str]) -> Action | None:
        return standing_orders.automatic(state, decision, orders)


MEMOIR = Memoir()
