"""Changing the position outside the rules, when all the players agree."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from core.engine.names import find, quoted
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused
from core.m44.board import Hex
from core.m44.combat.losses import withdraw
from core.m44.events import Adjusted
from core.m44.files.words import UNIT_WORDS
from core.m44.ground.edges import may_enter
from core.m44.hands import discard_at_random, draw
from core.m44.medals import medals, review
from core.m44.movement.trains import without_car
from core.m44.referee import Referee
from core.m44.sides import SIDE_NAMES, Side
from core.m44.state import State
from core.m44.turn.overlord import HandOut
from core.m44.turn.play import ChooseCard
from core.m44.turn.refusals import named_hex
from core.m44.unit_kinds import UNITS, Arm, Mobility, UnitType, usual_figures
from core.m44.units import Unit

FORMS = (
    phrase("/adjust figures C4 2: set a unit's figures; 0 removes it, for no medal"),
    phrase("/adjust move C4 D5: put a unit on another hex"),
    phrase("/adjust add allies infantry C4: add a unit; a number after the hex sets its figures"),
    phrase("/adjust medals allies 3: set a side's medals"),
    phrase("/adjust hand axis 5: set a side's hand size, drawing or discarding at random"),
)

_MOST_FIGURES = 4
_MOST_TRUCKS = 3
_MOST_CARDS = 12


def adjust(referee: Referee, words: Sequence[str]) -> None:
    """Every check comes before any change."""
    state = referee.state
    if state.result:
        raise Refused(phrase("The game is over. Start another with /new."))
    if not words:
        raise Refused(phrase("Say what to adjust: {things}.", things=tuple(_CHANGES)))
    change, fewest, form = _CHANGES[find(words[0], ((name, name) for name in _CHANGES), phrase("adjustment"))]
    if len(words) - 1 < fewest or (len(words) - 1 > fewest and change is not _add):
        raise Refused(phrase("Write it like this. {form}.", form=form))
    if change is not _medals and not _between_turns(state):
        raise Refused(
            phrase(
                "Units and hands are adjusted only before a turn's card is played. "
                "Finish the turn, or take the card back with /undo."
            )
        )
    change(referee, words[1:])
    review(referee)


def _between_turns(state: State) -> bool:
    step = state.stack[-1] if state.stack else None
    return isinstance(step, ChooseCard) or (isinstance(step, HandOut) and not step.dealt)


def _number(word: str, least: int, most: int) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 4 and least <= int(word) <= most):
        raise Refused(
            phrase(
                '"{typed}" must be a number from {least} to {most}.',
                typed=quoted(word),
                least=least,
                most=most,
            )
        )
    return int(word)


def _side(word: str) -> Side:
    return find(word, ((side.value, side) for side in Side), phrase("side"))


def _unit(state: State, word: str) -> Unit:
    at = named_hex(state, word)
    if at not in state.units:
        raise Refused(phrase("There is no unit on {hex}.", hex=state.board.names[at]))
    return state.units[at]


def _free_hex(state: State, word: str, unit_type: UnitType, *, afloat: bool = False) -> Hex:
    at, kind = named_hex(state, word), UNITS[unit_type]
    name = state.board.names[at]
    if kind.arm is Arm.TRAIN:
        raise Refused(phrase("A train cannot be moved or added. Only its figures can be set."))
    if at in state.units:
        raise Refused(phrase("There is a unit on {hex} already.", hex=name))
    aground = (afloat or kind.mobility is Mobility.SEA) and at not in state.field.ocean
    if aground or not may_enter(state.field, at, kind.mobility):
        raise Refused(phrase("{hex} is closed to {unit}. Choose another hex.", hex=name, unit=kind.name))
    return at


def _figures(referee: Referee, words: Sequence[str]) -> None:
    state = referee.state
    unit = _unit(state, words[0])
    figures, name = _number(words[1], 0, unit.strength), referee.name(unit.at)
    if not figures and len(state.forces(unit.side)) == 1:
        raise Refused(phrase("That is the side's last unit. To give up the battle, use /resign."))
    if figures:
        text = counted(
            "The unit on {hex} now has {n} figure.",
            "The unit on {hex} now has {n} figures.",
            figures,
            hex=name,
        )
        referee.emit(Adjusted(text))
        state.lift(unit)
        state.put(replace(without_car(unit) if figures == 1 else unit, figures=figures))
    else:
        referee.emit(Adjusted(phrase("The unit on {hex} is removed, for no medal.", hex=name)))
        withdraw(referee, unit)


def _move(referee: Referee, words: Sequence[str]) -> None:
    unit = _unit(referee.state, words[0])
    to = _free_hex(referee.state, words[1], unit.type, afloat=unit.aboard)
    text = phrase("The unit on {start} is put on {hex}.", start=referee.name(unit.at), hex=referee.name(to))
    referee.emit(Adjusted(text))
    withdraw(referee, unit)
    referee.state.put(replace(unit, at=to))


def _add(referee: Referee, words: Sequence[str]) -> None:
    state, side = referee.state, _side(words[0])
    sized = len(words) > 3 and words[-1].isdigit()
    *name, place = words[1:-1] if sized else words[1:]
    typed = " ".join(name)
    unit_type = UNIT_WORDS.get(typed) or find(typed, UNIT_WORDS.names.items(), phrase("unit"))
    at, kind = _free_hex(state, place, unit_type), UNITS[unit_type]
    most = _MOST_TRUCKS if kind.supplies else _MOST_FIGURES if kind.figures > 1 else 1
    figures = _number(words[-1], 1, most) if sized else usual_figures(unit_type)
    state.put(Unit(state.next_id, at, side, unit_type, figures, figures))
    state.next_id += 1
    text = phrase(
        "New on {hex}: {unit} ({side}).", hex=referee.name(at), unit=kind.name, side=SIDE_NAMES[side]
    )
    referee.emit(Adjusted(text))


def _medals(referee: Referee, words: Sequence[str]) -> None:
    """Objectives go on counting, so a side cannot be set below what it holds."""
    state, side = referee.state, _side(words[0])
    bare = state.copy()
    bare.armies[side].medals = 0
    held = medals(bare, side)
    count = _number(words[1], held, state.scenario.medals[side])
    state.armies[side].medals = count - held
    referee.emit(
        Adjusted(counted("{side}: now {n} medal.", "{side}: now {n} medals.", count, side=SIDE_NAMES[side]))
    )


def _hand(referee: Referee, words: Sequence[str]) -> None:
    side, size = _side(words[0]), _number(words[1], 1, _MOST_CARDS)
    army = referee.state.armies[side]
    army.hand_limit = size
    army.chip = army.chip[:size]
    text = counted(
        "{side}: now {n} card in hand.", "{side}: now {n} cards in hand.", size, side=SIDE_NAMES[side]
    )
    referee.emit(Adjusted(text))
    while len(army.hand) > size:
        discard_at_random(referee, side)
    draw(referee, side, size - len(army.hand))


_Change = Callable[[Referee, Sequence[str]], None]

# Each with the fewest words that it takes, and its form.
_CHANGES: dict[str, tuple[_Change, int, Phrase]] = {
    "figures": (_figures, 2, FORMS[0]),
    "move": (_move, 2, FORMS[1]),
    "add": (_add, 3, FORMS[2]),
    "medals": (_medals, 2, FORMS[3]),
    "hand": (_hand, 2, FORMS[4]),
}
