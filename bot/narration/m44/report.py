"""The short report of a turn: moves in one line, and each battle in one line with all that came of it."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby

from bot.narration.language import Say
from bot.narration.m44.events import ASSAULTS, in_telling_order, sentence, tally_reached
from bot.narration.m44.words import capitalised, dice, face_names, reasons, unit_at
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.m44.events import (
    Assault,
    Battled,
    CardPlayed,
    Cause,
    FiguresLost,
    FlagsIgnored,
    MedalsChanged,
    Merit,
    Moved,
    ObstacleRemoved,
    Ordered,
    Rolled,
    Tallied,
    TurnBegan,
)
from core.m44.obstacles import Obstacle
from core.m44.sides import SIDE_NAMES
from core.m44.trail import Motion


class Detail(IntEnum):
    """Each level leaves out more, so that a long turn still fits one message."""

    ALL = 0
    NO_MOVES = 1
    NO_FACES = 2
    NO_REASONS = 3


def report(events: Sequence[Event], say: Say, room: int) -> str:
    """A paragraph a turn, within `room` characters. The latest turn is news, so it has the first claim."""
    turns: list[list[Event]] = [[]]
    for event in _moves_together(in_telling_order(events)):
        if isinstance(event, TurnBegan):
            turns.append([])
        elif not _goes_without_saying(event):
            turns[-1].append(event)
    more = say(phrase("… /log tells everything."))
    paragraphs: list[str] = []
    earlier = [turn for turn in turns if turn]
    while earlier:
        turn = earlier.pop()
        text = _turn_report(turn, say, room - (len(more) + 2 if earlier else 0), more)
        lacks_lines = text == more or f"{more}\n" in text
        if any(more in later for later in paragraphs):
            text = "\n".join(line for line in text.splitlines() if line != more)
        paragraphs.insert(0, text)
        room -= len(text) + 2
        if not text or lacks_lines:
            break
    return "\n\n".join(filter(None, paragraphs))


def _turn_report(told: Sequence[Event], say: Say, room: int, more: str) -> str:
    """What is cut is the detail, then the oldest lines, and last the card. `more` says so."""
    lines: list[str] = []
    for detail in Detail:
        lines = _lines(told, detail, say) + ([more] if detail > Detail.NO_MOVES else [])
        if len("\n".join(lines)) <= room:
            return "\n".join(lines)
    cards = [capitalised(say(sentence(event))) for event in told if isinstance(event, CardPlayed)]
    if len(cards) > 1:
        # Overlord's would crowd out the battles, and the map names them.
        cards = []
    rest = [line for line in lines[:-1] if line not in cards]
    while (cards or rest) and len("\n".join((*cards, more, *rest))) > room:
        del (rest or cards)[0]
    return "\n".join((*cards, more, *rest))


def _moves_together(events: Sequence[Event]) -> list[Event]:
    """The medals and the wire that a move changes are told after all the moves, which so share a line."""
    told: list[Event] = []
    place = 0
    for event in events:
        if _is_move(event) and place:
            told.insert(place, event)
            place += 1
            continue
        told.append(event)
        if _is_move(event):
            place = len(told)
        elif not isinstance(event, Ordered | MedalsChanged | ObstacleRemoved):
            place = 0
    return told


def _goes_without_saying(event: Event) -> bool:
    sandbags_left = isinstance(event, ObstacleRemoved) and event.obstacle is Obstacle.SANDBAGS
    return sandbags_left or isinstance(event, Ordered)


def _is_move(event: Event) -> bool:
    return isinstance(event, Moved) and event.motion is Motion.MOVE and bool(event.path)


def _lines(events: Sequence[Event], detail: Detail, say: Say) -> list[str]:
    lines: list[str] = []
    for moving, run in groupby(events, _is_move):
        if moving:
            lines.append(say(_moves([event for event in run if isinstance(event, Moved)], detail)))
            continue
        battle, battle_line = None, 0
        for event in run:
            if isinstance(event, Battled):
                battle, battle_line = event, len(lines)
                lines.append("🎲 " + capitalised(say(_battle(event, detail))))
                if not event.hits and not event.flags:
                    lines[-1] += " " + say(phrase("No effect."))
            elif battle and (outcome := _outcome(event, battle)):
                lines[battle_line] += " " + say(outcome)
            else:
                lines.append(capitalised(say(sentence(event))))
                # What follows from mines, ice or a later choice is no part of the battle's line.
                if isinstance(event, Rolled | FiguresLost):
                    battle = None
    return lines


def _moves(moves: Sequence[Moved], detail: Detail) -> Phrase:
    if detail >= Detail.NO_MOVES:
        return counted("{n} unit moved.", "{n} units moved.", len(moves))
    steps = tuple(
        phrase("{unit} → {end}", unit=unit_at(move.unit.type, move.unit.at), end=move.path[-1])
        for move in moves
    )
    return phrase("Moved: {moves}.", moves=steps)


def _battle(event: Battled, detail: Detail) -> Phrase:
    attacker = unit_at(event.attacker.type, event.attacker.at) if event.attacker else ASSAULTS[event.kind]
    if event.attacker and event.kind is not Assault.BATTLE:
        attacker = phrase("{kind}: {attacker}", kind=ASSAULTS[event.kind], attacker=attacker)
    target, rolled = unit_at(event.target.type, event.target.at), dice(len(event.faces))
    if detail < Detail.NO_REASONS and (event.attacker or len(event.terms) > 1):
        rolled = phrase("{dice} ({reasons})", dice=rolled, reasons=reasons(event.terms))
    if detail < Detail.NO_FACES:
        rolled = phrase("{dice}: {faces}", dice=rolled, faces=face_names(event.faces))
    return phrase("{attacker} → {target}, {dice}.", attacker=attacker, target=target, dice=rolled)


def _outcome(event: Event, battle: Battled) -> Phrase | None:
    """What befell the battle's own target or attacker, which the line has already named."""
    if isinstance(event, Tallied):
        return phrase("Tally {tally}.", tally=tally_reached(event))
    if isinstance(event, MedalsChanged) and event.merit in (Merit.UNIT, Merit.TALLY):
        return phrase("🏅 {side} +{n}.", side=SIDE_NAMES[event.side], n=event.change)
    if not isinstance(event, FiguresLost | FlagsIgnored | Moved):
        return None
    if isinstance(event, Moved) and event.motion is Motion.TAKE_GROUND:
        return phrase("The attacker took the ground.")
    if (event.unit.side, event.unit.type) != (battle.target.side, battle.target.type):
        return None
    if isinstance(event, FlagsIgnored):
        return counted(
            "{n} flag ignored ({source}).", "{n} flags ignored ({source}).", event.flags, source=event.source
        )
    if isinstance(event, FiguresLost):
        return _loss(event)
    retreated = event.motion is Motion.RETREAT and event.unit.at == battle.target.at and event.path
    return phrase("Driven back to {hex}.", hex=event.path[-1]) if retreated else None


def _loss(event: FiguresLost) -> Phrase | None:
    left = event.unit.figures - event.figures
    if event.cause is Cause.HITS:
        hit = counted("{n} hit, {left} left.", "{n} hits, {left} left.", event.figures, left=left)
        return hit if left else phrase("Destroyed!")
    if event.cause is Cause.BLOCKED_RETREAT:
        lost = phrase("No way back: {n} lost, {left} left.", n=event.figures, left=left)
        return lost if left else phrase("No way back: destroyed!")
    return None
