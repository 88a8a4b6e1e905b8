"""Medics & Mechanics."""

from msgspec.structs import replace

from core.engine.decision import Action, Option
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.actions import ORDER, PASSING, ROLLING, Ask
from core.m44.board import Hex
from core.m44.cards import CARDS, Card
from core.m44.combat.hits import class_face
from core.m44.combat.losses import restore
from core.m44.dice import Die
from core.m44.events import Purpose
from core.m44.hands import dice_for_hand
from core.m44.previews import Choice
from core.m44.referee import Referee
from core.m44.seats import units_under
from core.m44.sides import side_of
from core.m44.specials.nations import extra_orders
from core.m44.state import Order, State
from core.m44.steps import Question
from core.m44.terrain import GROUND_ARMS
from core.m44.turn.orders import can_be_ordered, give_order
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit

FIXED_DICE = 4
_NAME = CARDS[Card.MEDICS].name


def patients(state: State, seat: str) -> list[Unit]:
    """M-CARD-17, T-CARD-9, T-TRN-5, X-UNI-16, X-UNI-17."""
    return [
        unit
        for unit in units_under(state, seat)
        if unit.figures < unit.strength
        and unit.kind.arm in GROUND_ARMS
        and not unit.kind.supplies
        and can_be_ordered(state, unit)
        and (unit.id not in state.orders or state.orders[unit.id].seat == seat)
    ]


def begin(referee: Referee, seat: str) -> None:
    state = referee.state
    if not patients(state, seat):
        _say_why_idle(referee, seat)
    elif state.scenario.breakthrough:
        faces = referee.roll_for(
            side_of(seat), Purpose.MEDICS, _NAME, FIXED_DICE, {Die.INFANTRY, Die.ARMOR, Die.STAR}
        )
        referee.then(ShareOut(seat, tuple(faces)))
    else:
        state.prompts.append(ChoosePatient(seat))


def _say_why_idle(referee: Referee, seat: str) -> None:
    units = units_under(referee.state, seat)
    if any(unit.type is UnitType.TRUCK and unit.figures < unit.strength for unit in units):
        referee.note(phrase("Medics & Mechanics restores nothing: it cannot pick trucks."), "T-CARD-9")
    else:
        referee.note(phrase("Medics & Mechanics finds no unit that it can restore."), "M-CARD-17")


def unit_option(state: State, unit: Unit, commits: bool = False, verb: str = ORDER) -> Option:
    """Picking a unit by its strength."""
    name = state.board.names[unit.at]
    label = phrase(
        "{hex}: {unit}, {figures} of {strength}",
        hex=name,
        unit=unit.kind.name,
        figures=unit.figures,
        strength=unit.strength,
    )
    return Option(Action(verb, (name,)), commits=commits, preview=Choice(label, unit.at))


def _heal(referee: Referee, seat: str, unit: Unit, figures: int) -> None:
    unit = restore(referee, unit, figures)
    if figures and unit.id not in referee.state.orders:
        give_order(referee, referee.state.command(seat), unit, Order(seat))


def _refusal(state: State, action: Action) -> Refused | None:
    if action.verb != ORDER or not action.args:
        return None
    unit = state.units.get(state.board.by_name.get(action.args[0].upper(), -1))
    if unit and unit.type is UnitType.TRUCK:
        return Refused(phrase("Medics & Mechanics cannot pick trucks. Choose another unit."), "T-CARD-9")
    return Refused(phrase("Choose one of your weakened units that the dice can restore."), "M-CARD-17")


class ChoosePatient(Question, frozen=True):
    """The Marines name two before they roll for each (X-USM-2)."""

    chosen: tuple[Hex, ...] = ()

    kind = Ask.PATIENT
    may_end = True
    private = True

    def _is_last(self, state: State) -> bool:
        return len(self.chosen) + 1 >= min(
            1 + extra_orders(state, side_of(self.seat)), len(patients(state, self.seat))
        )

    def options(self, state: State) -> list[Option]:
        units = [unit for unit in patients(state, self.seat) if unit.at not in self.chosen]
        options = [unit_option(state, unit, self._is_last(state)) for unit in units]
        return [*options, ROLLING] if self.chosen else options

    def answer(self, referee: Referee, action: Action) -> None:
        state, chosen = referee.state, self.chosen
        if action.verb == ORDER:
            chosen += (state.board.by_name[action.args[0]],)
            if not self._is_last(state):
                state.prompts.append(replace(self, chosen=chosen))
                return
        dice = FIXED_DICE if state.scenario.overlord else dice_for_hand(state, side_of(self.seat))
        for unit in [unit for unit in patients(state, self.seat) if unit.at in chosen]:
            why = phrase("{card} for {hex}", card=_NAME, hex=referee.name(unit.at))
            wanted = {Die.STAR, class_face(unit.kind.arm) or Die.STAR}
            _heal(
                referee, self.seat, unit, len(referee.roll_for(unit.side, Purpose.MEDICS, why, dice, wanted))
            )

    def focus(self, state: State) -> tuple[Hex, ...]:
        return self.chosen

    def explain(self, state: State, action: Action) -> Refused | None:
        return _refusal(state, action)


class ShareOut(Question, frozen=True):
    """X-BRK-15. Each answer restores one figure, with the unit's own face before a star."""

    faces: tuple[Die, ...]

    kind = Ask.PATIENT
    may_end = True

    def _face_for(self, unit: Unit) -> Die | None:
        return next((face for face in (class_face(unit.kind.arm), Die.STAR) if face in self.faces), None)

    def applies(self, state: State) -> bool:
        return any(map(self._face_for, patients(state, self.seat)))

    def options(self, state: State) -> list[Option]:
        units = filter(self._face_for, patients(state, self.seat))
        return [*(unit_option(state, unit, False) for unit in units), PASSING]

    def answer(self, referee: Referee, action: Action) -> None:
        if action.verb == ORDER:
            unit = referee.state.named(action.args[0])
            spent = self.faces.index(self._face_for(unit))
            referee.then(replace(self, faces=self.faces[:spent] + self.faces[spent + 1 :]))
            _heal(referee, self.seat, unit, 1)

    def explain(self, state: State, action: Action) -> Refused | None:
        return _refusal(state, action)
