"""Changing the position outside the rules, when all the players agree."""

from collections.abc import Sequence

from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.board.movement import why_overstacked
from core.fof.campaign.interval import give_name
from core.fof.command.chain import most_saved
from core.fof.events import Adjusted
from core.fof.fire.basic import stop_firing
from core.fof.fire.markers import leave_markers
from core.fof.grid import Place
from core.fof.orders.menu import us_unit
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.state import State
from core.fof.steps import ChooseImpulse, Impulse
from core.fof.units.loads import shed_excess
from core.fof.units.unit import Unit

FORMS = (
    phrase("/adjust move 1/1 2.3 puts a US unit on a card, in the open."),
    phrase("/adjust steps 1/1 2 sets the steps of a squad or mortar section."),
    phrase("/adjust pin 1/1 pins a US unit, and /adjust unpin 1/1 frees it."),
    phrase("/adjust saved hq1 3 sets an HQ's saved commands."),
)


def adjust(referee: Referee, words: Sequence[str]) -> None:
    state = referee.state
    if state.campaign and len(words) == 3 and words[0] == "name":
        give_name(referee, words[1], words[2])
        return
    if not (state.stack and isinstance(state.stack[-1], Impulse | ChooseImpulse)):
        raise Refused(phrase("The position can be adjusted only in the command phase, between orders."))
    match [word.casefold() for word in words]:
        case ["move", tag, card]:
            change = _move(referee, _on_the_map(state, tag), card)
        case ["steps", tag, number]:
            change = _set_steps(referee, _on_the_map(state, tag), number)
        case ["saved", tag, number]:
            change = _set_saved(state, _on_the_map(state, tag), number)
        case ["pin" | "unpin" as verb, tag]:
            _on_the_map(state, tag).pinned = pinned = verb == "pin"
            change = (
                phrase("{unit} is pinned.", unit=tag) if pinned else phrase("{unit} is not pinned.", unit=tag)
            )
        case _:
            raise Refused(phrase("That is not an adjustment. Type /adjust to see them."))
    referee.tell(Adjusted(change))
    refresh(referee)


def _on_the_map(state: State, tag: str) -> Unit:
    unit = us_unit(state, tag)
    if unit in state.waiting_runners:
        raise Refused(phrase("{unit} is waiting off the map.", unit=tag))
    return unit


def _number(typed: str, least: int, most: int) -> int:
    if typed not in map(str, range(least, most + 1)):
        raise Refused(phrase("Give a number from {least} to {most}.", least=least, most=most))
    return int(typed)


def _move(referee: Referee, unit: Unit, card: str) -> Phrase:
    state, to = referee.state, Place.named(card)
    if to is None or to not in state.map or not (to.staging or state.mission.in_grid(to)):
        raise Refused(phrase('"{typed}" is not a card within the company\'s boundaries.', typed=quoted(card)))
    if not state.map[to].face_up:
        raise Refused(phrase("{card} is still face down.", card=card))
    movers = [unit, *state.passengers(unit)]
    if to != unit.at and (refusal := why_overstacked(state, movers, to)):
        raise refusal
    unit.aboard = None
    for mover in movers:
        stop_firing(state, mover)
        leave_markers(referee, mover)
        mover.at, mover.cover, mover.lobbed_at = to, None, None
    return phrase("{unit} is on {card}.", unit=unit.tag, card=card)


def _set_steps(referee: Referee, unit: Unit, typed: str) -> Phrase:
    if unit.vehicle or unit.type.steps == 1:
        raise Refused(phrase("Only a squad or a mortar section can change its steps."))
    steps = _number(typed, 2, unit.type.steps)
    referee.state.ledger[unit.side].entered += steps - unit.steps
    if referee.state.campaign and unit.origin:
        referee.state.campaign.steps_fielded += steps - unit.steps
    unit.steps = steps
    shed_excess(referee, unit)
    return phrase("{unit} has {steps} steps.", unit=unit.tag, steps=steps)


def _set_saved(state: State, hq: Unit, typed: str) -> Phrase:
    """During the HQ's own impulse, these are the commands that it has in hand."""
    if not most_saved(state, hq) or not hq.rank:
        raise Refused(phrase("{unit} saves no commands.", unit=hq.tag))
    number = _number(typed, 0, most_saved(state, hq))
    if state.impulse and state.impulse.hq == hq.id:
        state.impulse.commands = number
    else:
        hq.saved = number
    return phrase("Saved commands of {unit}: {number}.", unit=hq.tag, number=number)
