"""Victory events: dice that harm the roller's opponent before the battle."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from core.m44.actions import CHOOSE, RETREAT, Ask
from core.m44.board import Hex
from core.m44.combat.retreat import FlagTolerance, outcomes
from core.m44.dice import DIE_NAMES, Die
from core.m44.events import Cause, FiguresLost
from core.m44.movement.travel import travel
from core.m44.previews import RetreatPreview
from core.m44.referee import Referee
from core.m44.sides import ENEMY, SIDE_NAMES, Side
from core.m44.state import State
from core.m44.steps import Question, Task
from core.m44.terrain import GROUND_ARMS
from core.m44.turn.medics import unit_option
from core.m44.turn_summary import Loss, Motion
from core.m44.unit_kinds import Arm, UnitType
from core.m44.units import Unit

# The faces that somebody picks a unit for, in their order (C-EVT-2).
RULES = {Die.INFANTRY: "C-EVT-3", Die.ARMOR: "C-EVT-4", Die.FLAG: "C-EVT-6", Die.GRENADE: "C-EVT-7"}
_CLASSES = {Die.INFANTRY: Arm.INFANTRY, Die.ARMOR: Arm.ARMOR}


def lose_cards(referee: Referee, victim: Side, stars: int) -> None:
    """C-EVT-5, C-EVT-8."""
    army = referee.state.armies[victim]
    floor = 2 if referee.state.scenario.rules.commissar is victim else 1
    if lost := max(0, min(stars, army.hand_limit - floor)):
        army.hand_limit -= lost
        army.restock(cards_owed=lost)
        text = counted(
            "{side}: {n} card fewer at the start. It comes back after the first turn.",
            "{side}: {n} cards fewer at the start. One comes back after each turn.",
            lost,
            side=SIDE_NAMES[victim],
        )
        referee.note(text, "C-EVT-5")


def steps_back(state: State, unit: Unit) -> list[Hex]:
    """C-EVT-10."""
    ends = outcomes(state, unit, 1, FlagTolerance())
    return [to for to, outcome in ends.items() if len(outcome.path) == 1]


def victims(state: State, side: Side, face: Die) -> list[Unit]:
    """C-EVT-9, C-EVT-12. Every unit that was not in the set-up is a reserve."""
    units = [
        unit
        for unit in sorted(state.forces(side), key=lambda unit: unit.at)
        if unit.kind.arm in GROUND_ARMS
        and not (unit.kind.supplies or unit.aboard)
        and unit.id <= len(state.scenario.units)
    ]
    if face is Die.FLAG:
        return [unit for unit in units if unit.figures > 1 or steps_back(state, unit)]
    units = [unit for unit in units if unit.figures > 1]
    if face is Die.GRENADE:
        return [unit for unit in units if unit.figures == unit.strength and unit.type is not UnitType.SNIPER]
    return [unit for unit in units if unit.kind.arm is _CLASSES[face]]


def _weaken(referee: Referee, unit: Unit) -> None:
    """It is no battle loss, and so counts for no medal or tie-break (C-EVT-9, C-EVT-11)."""
    state = referee.state
    referee.emit(FiguresLost(referee.troops(unit), 1, Cause.VICTORY_EVENT))
    loss = Loss(unit.side, unit.type, unit.at, 1, False)
    state.trail = replace(state.trail, losses=(*state.trail.losses, loss))
    state.put(replace(unit, figures=unit.figures - 1))


class EventDie(Task, frozen=True):
    victim: Side
    face: Die

    @property
    def seat(self) -> str:
        return (ENEMY[self.victim] if self.face is Die.GRENADE else self.victim).value

    def run(self, referee: Referee) -> None:
        if victims(referee.state, self.victim, self.face):
            step = {Die.FLAG: PickFlagged, Die.GRENADE: AimGrenade}.get(self.face, PickWeakened)
            referee.then(step(self.seat, self.victim, self.face))
        else:
            text = phrase(
                "{side}: the {face} die finds no unit to harm.",
                side=SIDE_NAMES[self.victim],
                face=DIE_NAMES[self.face],
            )
            referee.note(text, "C-EVT-9")


class PickWeakened(Question, frozen=True):
    victim: Side
    face: Die

    kind = Ask.EVENT_LOSS

    def options(self, state: State) -> list[Option]:
        return [unit_option(state, unit, verb=CHOOSE) for unit in victims(state, self.victim, self.face)]

    def answer(self, referee: Referee, action: Action) -> None:
        _weaken(referee, referee.state.named(action.args[0]))

    def explain(self, state: State, action: Action) -> Refused | None:
        reason = phrase(
            "First choose the unit for the {face} die, with /choose: {hexes}. An event never takes a last "
            "figure, and spares vehicles that carry supplies, passengers and reserves.",
            face=DIE_NAMES[self.face],
            hexes=tuple(option.action.args[0] for option in self.options(state)),
        )
        return Refused(reason, RULES[self.face])


class AimGrenade(PickWeakened, frozen=True):
    kind = Ask.EVENT_GRENADE


class PickFlagged(PickWeakened, frozen=True):
    kind = Ask.EVENT_FLAG

    def answer(self, referee: Referee, action: Action) -> None:
        unit = referee.state.named(action.args[0])
        if steps_back(referee.state, unit):
            referee.then(FallBack(self.seat, unit.at))
        else:
            _weaken(referee, unit)


class FallBack(Question, frozen=True):
    at: Hex

    kind = Ask.FALL_BACK

    def options(self, state: State) -> list[Option]:
        return [
            Option(Action(RETREAT, (state.board.names[to],)), preview=RetreatPreview((to,), 0, 0))
            for to in steps_back(state, state.units[self.at])
        ]

    def answer(self, referee: Referee, action: Action) -> None:
        state = referee.state
        to = state.board.by_name[action.args[0]]
        travel(referee, state.units[self.at], (to,), Motion.RETREAT, sure_footed=True)

    def focus(self, state: State) -> tuple[Hex, ...]:
        return (self.at,)

    def explain(self, state: State, action: Action) -> Refused | None:
        ways = tuple(str(option.action) for option in self.options(state))
        reason = phrase("This flag cannot be ignored, and moves the unit one hex back: {ways}.", ways=ways)
        return Refused(reason, "C-EVT-10")
