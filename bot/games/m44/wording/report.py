"""The short report of a turn: moves in one line, and each battle in one line with all that came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import groupby

from bot.games.m44.wording.events import ASSAULTS, in_telling_order, sentence, tally_reached
from bot.games.m44.wording.words import capitalised, dice, face_names, reasons, unit_at
from bot.narration.language import Say
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.m44.events import (
    Assault,
    Battled,
    BattleEnded,
    CardDiscarded,
    CardPlayed,
    CardsDrawn,
    CardsHandedOut,
    Cause,
    DeckShuffled,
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
from core.m44.turn_summary import Motion


class Detail(IntEnum):
    """Each level leaves out more, so that a long turn still fits one message."""

    ALL = 0
    NO_MOVES = 1
    NO_FACES = 2
    NO_REASONS = 3


class Weight(IntEnum):
    """When lines must go too, the lightest go first."""

    ROUTINE = auto()
    MISS = auto()
    # The map names an Overlord turn's cards.
    ONE_OF_THE_CARDS = auto()
    CHANGE = auto()
    LOSS = auto()
    THE_CARD = auto()
    DECISIVE = auto()


@dataclass
class _Line:
    text: str
    weight: Weight


MORE = phrase("… and more in the log.")


def report(events: Sequence[Event], say: Say, room: int) -> str:
    """A paragraph a turn, within `room` characters. If lines or dice are left out, it ends with `MORE`."""
    turns: list[list[Event]] = [[]]
    for event in _moves_together(in_telling_order(events)):
        if isinstance(event, TurnBegan):
            turns.append([])
        elif not _goes_without_saying(event):
            turns[-1].append(event)
    turns = [turn for turn in turns if turn]
    text, whole = _fitted(turns, say, room)
    if whole:
        return text
    more = say(MORE)
    return f"{_fitted(turns, say, room - len(more) - 1)[0]}\n{more}".strip()


def _fitted(turns: Sequence[Sequence[Event]], say: Say, room: int) -> tuple[str, bool]:
    """The latest turn is news, so it has the first claim. Also whether the map shows all that is left out."""
    paragraphs: list[str] = []
    whole = True
    for turn in reversed(turns):
        for detail in Detail:
            lines = _lines(turn, detail, say)
            if len(_joined(lines)) <= room:
                break
        kept = _weightiest(lines, room)
        whole = whole and detail <= Detail.NO_MOVES
        paragraphs.insert(0, _joined(kept))
        room -= len(paragraphs[0]) + 2
        if len(kept) < len(lines):
            break
    return "\n\n".join(filter(None, paragraphs)), whole


def _weightiest(lines: Sequence[_Line], room: int) -> list[_Line]:
    """In their own order. Of equals, the oldest goes."""
    kept = list(lines)
    while kept and len(_joined(kept)) > room:
        kept.remove(min(kept, key=lambda line: line.weight))
    return kept


def _joined(lines: Sequence[_Line]) -> str:
    return "\n".join(line.text for line in lines)


def _weight(event: Event, cards: int) -> Weight:
    match event:
        case MedalsChanged() | BattleEnded():
            return Weight.DECISIVE
        case FiguresLost():
            return Weight.DECISIVE if event.figures >= event.unit.figures else Weight.LOSS
        case CardPlayed():
            return Weight.THE_CARD if cards == 1 else Weight.ONE_OF_THE_CARDS
        case Battled() if not event.hits and not event.flags:
            return Weight.MISS
        case CardsHandedOut() | CardsDrawn() | CardDiscarded() | DeckShuffled() | Rolled():
            return Weight.ROUTINE
    return Weight.CHANGE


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


def _lines(events: Sequence[Event], detail: Detail, say: Say) -> list[_Line]:
    lines: list[_Line] = []
    cards = sum(isinstance(event, CardPlayed) for event in events)
    for moving, run in groupby(events, _is_move):
        if moving:
            moves = [event for event in run if isinstance(event, Moved)]
            lines.append(_Line(say(_moves(moves, detail)), Weight.ROUTINE))
            continue
        battle, battle_line = None, 0
        for event in run:
            weight = _weight(event, cards)
            if isinstance(event, Battled):
                battle, battle_line = event, len(lines)
                lines.append(_Line("🎲 " + capitalised(say(_battle(event, detail))), weight))
                if weight is Weight.MISS:
                    lines[-1].text += " " + say(phrase("No effect."))
            elif battle and (outcome := _outcome(event, battle)):
                line = lines[battle_line]
                line.text, line.weight = f"{line.text} {say(outcome)}", max(line.weight, weight)
            else:
                lines.append(_Line(capitalised(say(sentence(event))), weight))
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
