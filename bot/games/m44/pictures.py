"""Which picture goes with a message: what is marked on it, and which part of the board it shows."""

from collections.abc import Iterable, Iterator, Sequence

from bot.chat import MAX_ALT, Picture
from bot.games.m44.labels import HAS_TARGET, MAY_BATTLE, MAY_RESUPPLY, sign
from bot.games.m44.wording.position import describe_unit, score, turn_title
from bot.games.m44.wording.rulebook import card_summary
from bot.games.m44.wording.words import card_names, dice, face_names, reasons
from bot.games.presenter import Menu
from bot.narration.language import Say
from core.engine.decision import Option
from core.engine.event import Event
from core.engine.phrase import phrase
from core.m44.actions import Ask
from core.m44.board import Hex, distance
from core.m44.cards import CARDS, Card
from core.m44.events import Battled, Resupplied, Rolled
from core.m44.previews import (
    AdvancePreview,
    BattlePreview,
    CardPreview,
    Choice,
    MovePreview,
    OrderPreview,
    ResupplyPreview,
    RetreatPreview,
)
from core.m44.sides import SIDE_NAMES, SIDES, Flank, Side, flank_of, side_of
from core.m44.turn_summary import Shot
from core.m44.view import View
from renderers.m44.cards import CardFace, card_face
from renderers.m44.dice import Roll
from renderers.m44.marks import Mark, Marking, Sight
from renderers.m44.sheets import map_sheet

# A close-up takes in the enemies this near to what is marked.
_NEARBY = 3
_MARKINGS = {
    HAS_TARGET: Marking.REACH_AND_BATTLE,
    MAY_BATTLE: Marking.REACH_AND_READY,
    MAY_RESUPPLY: Marking.SUPPLY,
    "": Marking.REACH,
}
_SHOWS_THE_HAND = (Ask.CARD, Ask.HAND_OUT, Ask.CHIP, Ask.KEEP, Ask.RECIPIENT)


def map_picture(
    view: View,
    say: Say,
    *,
    marks: Sequence[Mark] = (),
    focus: Iterable[Hex] = (),
    sight: Sight | None = None,
    roll: Roll | None = None,
    hand: Sequence[CardFace] = (),
    unfolded: bool = False,
) -> Picture:
    area = tuple(sorted(set(focus)))
    sheet = map_sheet(
        view, say, marks=marks, focus=area, sight=sight, roll=roll, hand=hand, unfolded=unfolded
    )
    parts = [say(phrase("Map. {turn}. {score}", turn=turn_title(view), score=score(view)))]
    if roll:
        parts.append(say(phrase("Dice: {faces}.", faces=face_names(roll.faces))))
    if hand:
        parts.append(say(phrase("Your cards: {cards}.", cards=card_names(face.card for face in hand))))
    shown = [unit for unit in view.units if not area or any(distance(unit.at, at) <= 1 for at in area)]
    for side in SIDES:
        if units := tuple(describe_unit(view, unit) for unit in shown if unit.side is side):
            parts.append(say(phrase("{side}: {facts}.", side=SIDE_NAMES[side], facts=units)))
    more = say(phrase("/map text describes every hex."))
    alt, room = " ".join(parts), MAX_ALT - len(more) - 2
    return Picture.of(sheet, f"{alt if len(alt) <= room else alt[:room] + '…'} {more}")


def panel_picture(view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Picture:
    roll = last_roll(events, say)
    if menu is None or menu.decision.kind in _SHOWS_THE_HAND:
        hand = faces_of(view, view.hand or (), menu.options if menu else (), say)
        return map_picture(view, say, focus=own_front(view), roll=roll, hand=hand)
    if menu.decision.kind == Ask.RETREAT and not roll and (shot := shot_at_focus(view)):
        roll = Roll(shot.faces)
    # Of two marks on one hex, the later says more.
    marks = {at: Mark(at, Marking.SELECTED) for at in view.focus}
    marks |= {mark.at: mark for option in menu.options for mark in _marks(view, menu, option)}
    marks |= _strongest_attacks(menu.options)
    area = [*marks, *_battlefield(view, events)]
    if menu.decision.kind == Ask.ORDERS:
        area = [*area, *(order.at for order in view.orders if order.seat == view.seat and not menu.path)]
        area += enemies_near(view, view.active, area)
    return map_picture(view, say, marks=list(marks.values()), focus=area or own_front(view), roll=roll)


def shot_at_focus(view: View) -> Shot | None:
    """The roll that the defender is being asked about."""
    return next((shot for shot in view.this_turn.shots[-1:] if shot.target in view.focus), None)


def own_front(view: View) -> frozenset[Hex]:
    """An Overlord general's two sections, which a phone can show. Empty is the whole board."""
    flank = flank_of(view.seat) if view.seat else None
    return front(view, side_of(view.seat), flank) if view.seat and flank else frozenset()


def front(view: View, side: Side, flank: Flank) -> frozenset[Hex]:
    sections = view.board.flank_sections(flank, side is view.scenario.bottom)
    return frozenset().union(*(view.board.sections[section] for section in sections))


def enemies_near(view: View, side: Side, hexes: Sequence[Hex]) -> list[Hex]:
    enemies = (unit.at for unit in view.units if unit.side is not side)
    return [enemy for enemy in enemies if any(distance(enemy, at) <= _NEARBY for at in hexes)]


def held_cards(view: View) -> tuple[Card, ...]:
    """A commander's hand, or the cards that a general was given."""
    return view.hand or tuple(
        play.card for play in view.in_play if play.seat == view.seat and view.hand is None
    )


def faces_of(view: View, cards: Sequence[Card], options: Sequence[Option], say: Say) -> list[CardFace]:
    previews = (option.preview for option in options)
    units = {preview.card: preview.units for preview in previews if isinstance(preview, CardPreview)}
    from_top = view.seat is not None and side_of(view.seat) is not view.near_side
    faces = []
    for place, card in enumerate(cards):
        chosen = cards[:place].count(card) < view.chip.count(card)
        summary = card_summary(CARDS[card], view.board.size)
        faces.append(
            card_face(card, say, units=units.get(card), from_top=from_top, chosen=chosen, summary=summary)
        )
    return faces


def last_roll(events: Sequence[Event], say: Say) -> Roll | None:
    for event in reversed(events):
        if isinstance(event, Battled):
            why = phrase("{dice} ({reasons})", dice=dice(len(event.faces)), reasons=reasons(event.terms))
            return Roll(event.faces, event.hits_on, say(why))
        if isinstance(event, Rolled):
            return Roll(event.faces, event.wanted, say(event.why))
    return None


def _marks(view: View, menu: Menu, option: Option) -> Iterator[Mark]:
    preview = option.preview
    if option.path and (start := view.board.find(option.path[0])) is not None:
        yield Mark(start, Marking.SELECTED if menu.path else Marking.ELIGIBLE)
        if menu.path and isinstance(preview, MovePreview):
            yield Mark(preview.path[-1], _MARKINGS[sign(view, option)])
        return
    match preview:
        case OrderPreview(at=at):
            yield Mark(at, Marking.ELIGIBLE)
        case BattlePreview(origin=at):
            yield Mark(at, Marking.ELIGIBLE)
        case ResupplyPreview(truck=truck, unit=receiver):
            yield Mark(truck, Marking.ELIGIBLE)
            yield Mark(receiver, Marking.SUPPLY)
        case RetreatPreview(path=path) | MovePreview(path=path) if path:
            yield Mark(path[-1], Marking.REACH)
        case AdvancePreview(to=to, overrun=overrun):
            yield Mark(to, Marking.REACH_AND_BATTLE if overrun else Marking.REACH)
        case Choice(at=int(at)):
            yield Mark(at, Marking.TARGET if menu.decision.kind == Ask.TARGETS else Marking.ELIGIBLE)


def _strongest_attacks(options: Sequence[Option]) -> dict[Hex, Mark]:
    attacks = [option.preview for option in options if isinstance(option.preview, BattlePreview)]
    attacks.sort(key=lambda attack: attack.dice)
    return {attack.target: Mark(attack.target, Marking.TARGET, dice=attack.dice) for attack in attacks}


def _battlefield(view: View, events: Sequence[Event]) -> list[Hex]:
    """Where the rolls of this tap fell, and whom it resupplied."""
    battles = (event for event in events if isinstance(event, Battled))
    sides = (troops for battle in battles for troops in (battle.attacker, battle.target) if troops)
    gifts = (event for event in events if isinstance(event, Resupplied))
    served = (troops for gift in gifts for troops in (gift.truck, gift.unit))
    return [view.board.by_name[troops.at] for troops in (*sides, *served)]
