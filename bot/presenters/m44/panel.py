"""The private panel: what the last tap did, one question, and what the player needs to answer it."""

from collections.abc import Iterator, Sequence

from bot.chat import Button, Picture
from bot.narration.language import Say
from bot.narration.m44.position import features_by_name, state_of_play, turn_title
from bot.narration.m44.report import report
from bot.narration.m44.rulebook import card_summary, grounded
from bot.narration.m44.words import (
    as_lines,
    capitalised,
    card_names,
    dice,
    face_names,
    reasons,
    role_name,
    trucks_left,
)
from bot.presenters.m44.labels import ATTACKS, HAS_TARGET, MAY_BATTLE, MAY_RESUPPLY, actor, sign, unit_label
from bot.presenters.m44.lesson import advice
from bot.presenters.m44.pictures import faces_of, front, held_cards, panel_picture, shot_at_focus
from bot.presenters.presenter import Menu, Scene
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.m44.actions import BATTLE, MOVE, QUESTIONS, Ask
from core.m44.cards import CARDS, Card
from core.m44.combat.strikes import STRIKES
from core.m44.dice import Die
from core.m44.events import CardPicked, CardPlayed
from core.m44.previews import AdvancePreview, BattlePreview, CardPreview, MovePreview, ResupplyPreview
from core.m44.scenario import Pace
from core.m44.sides import FLANK_NAMES, Flank
from core.m44.view import View
from renderers.m44.sheets import HandSheet

ROOM = 900
_ROOM_FOR_THE_REPORT = 480
_TURNS_TO_GET_BEARINGS = 4
_LEGEND = {
    HAS_TARGET: phrase("🎯 An enemy can be attacked from there."),
    MAY_BATTLE: phrase("⚔ It could still battle, but has no target there."),
    MAY_RESUPPLY: phrase("⛽ A weakened friend can be resupplied from there."),
}


def panel(view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
    news = [event for event in events if not _known_already(view, event)]
    happened = report(news, say, _ROOM_FOR_THE_REPORT if menu else ROOM - 150)
    if menu is None:
        parts = [happened, *map(say, state_of_play(view))]
    else:
        parts = [happened, capitalised(say(_question(view, menu))), advice(view, menu, say)]
        room = ROOM - sum(len(part) + 2 for part in parts)
        parts[1] += _what_fits(_details(view, menu), room, say)
    between_turns = menu is None or menu.decision.kind in (Ask.CARD, Ask.HAND_OUT)
    if menu is None and ambush_button(view, say):
        parts.append(say(phrase("You hold Ambush. Tap Set Ambush to say when it is sprung.")))
    return Scene(
        title=capitalised(say(_title(view))),
        text="\n\n".join(part for part in parts if part),
        picture=panel_picture(view, menu, events, say),
        buttons=[*ambush_button(view, say), *close_ups(view, say)] if between_turns else [],
    )


def _known_already(view: View, event: Event) -> bool:
    """The player has just picked the card himself, and the title or a commander's list names it."""
    if isinstance(event, CardPlayed):
        return event.seat == view.seat and event.acts_as is event.card and event.card is not Card.AMBUSH
    return isinstance(event, CardPicked)


def hand(view: View, say: Say) -> Scene:
    cards = held_cards(view)
    data = {"cards": [str(name) for name in card_names(cards)]}
    title = say(phrase("Your hand"))
    if not cards:
        empty = phrase("You hold no card. A general gets his from the commander-in-chief, each turn.")
        return Scene(
            title=title, text=say(empty if view.hand is None else phrase("You hold no card.")), data=data
        )
    lines = list(card_names(cards))
    if view.chip:
        lines.append(phrase("Under the commissar's chip: {cards}.", cards=card_names(view.chip)))
    faces = tuple(faces_of(view, cards, (), say))
    alt = " ".join(f"{face.title}: {face.text}" for face in dict.fromkeys(faces))
    return Scene(
        title=title,
        text=as_lines(lines, say),
        picture=Picture.of(HandSheet(faces), alt[:ROOM]),
        buttons=ambush_button(view, say),
        data=data,
    )


def ambush_button(view: View, say: Say) -> list[Button]:
    if view.pace is Pace.QUICK and Card.AMBUSH in (view.hand or ()) and not view.result:
        return [Button(say(phrase("Set Ambush")), "/standing ambush")]
    return []


def close_ups(view: View, say: Say) -> list[Button]:
    """An Overlord map is folded across its center, which a close-up shows in one piece."""
    return [Button(say(phrase("Close-up")), f"/map {Flank.CENTER}")] if view.scenario.overlord else []


def _title(view: View) -> Phrase:
    title = turn_title(view)
    if view.seat and view.scenario.overlord:
        title = phrase("{turn} · {role}", turn=title, role=role_name(view.seat))
    if cards := card_names(play.card for play in view.in_play if play.seat == view.seat):
        title = phrase("{turn} · {cards}", turn=title, cards=cards)
    return title


def _question(view: View, menu: Menu) -> Phrase:
    kind, verbs = Ask(menu.decision.kind), {option.action.verb for option in menu.options}
    if menu.path and MOVE in verbs and (unit := actor(view, menu.options[0])):
        return phrase("{unit}: where to?", unit=unit_label(view, unit.at))
    if kind is Ask.BATTLES and len(menu.decision.options) == 1:
        return phrase("Your units have done all that they can. End the turn to draw a card.")
    if kind is Ask.ORDERS and BATTLE in verbs:
        return phrase("Battle, or move first: the first battle ends all movement.")
    return QUESTIONS[kind]


def _details(view: View, menu: Menu) -> Iterator[Phrase]:
    """The most needed first, since the last are cut where there is no room."""
    kind = Ask(menu.decision.kind)
    signs = {sign(view, option) for option in menu.options if menu.path or not option.path}
    yield from (words for mark, words in _LEGEND.items() if mark in signs)
    if menu.path:
        yield from _ground_ahead(view, menu)
    elif kind in (Ask.ORDERS, Ask.SECTION, Ask.TARGETS, Ask.PATIENT):
        yield from _orders_so_far(view)
    yield from _situation(view, kind)
    previews = [option.preview for option in menu.options if menu.path or option.path != ATTACKS]
    cards = [preview for preview in previews if isinstance(preview, CardPreview)]
    cards.sort(key=lambda preview: not CARDS[preview.card].tactic)
    yield from (_card_text(view, preview) for preview in cards)
    if kind in (Ask.KEEP, Ask.CHIP):
        offered = (Card(option.action.args[0]) for option in menu.options if option.action.args)
        yield from (_card_text(view, CardPreview(card, card)) for card in offered)
    for preview in previews:
        if isinstance(preview, ResupplyPreview):
            yield _resupply_text(view, preview)
        elif isinstance(preview, AdvancePreview) and preview.overrun:
            yield phrase("From {hex} it may battle again.", hex=view.board.names[preview.to])
    yield from _attacks(view, [preview for preview in previews if isinstance(preview, BattlePreview)])


def _situation(view: View, kind: Ask) -> Iterator[Phrase]:
    """What a player who opens the panel hours later no longer knows."""
    if kind is Ask.RETREAT and view.focus:
        unit, shot = unit_label(view, view.focus[0]), shot_at_focus(view)
        if shot:
            yield phrase("Rolled against your {unit}: {faces}.", unit=unit, faces=face_names(shot.faces))
    elif kind is Ask.AMBUSH and view.focus:
        attacker, target = (unit_label(view, at) for at in view.focus)
        yield phrase("Enemy {attacker} against your {target}.", attacker=attacker, target=target)
    elif kind in (Ask.HAND_OUT, Ask.RECIPIENT):
        yield from _dealing(view)
    naming_sections = kind is Ask.SECTION or (kind is Ask.CARD and view.turn <= _TURNS_TO_GET_BEARINGS)
    if naming_sections and view.active is not view.scenario.bottom:
        yield phrase("You play from the top, so your left is on the right of the map.")


def _dealing(view: View) -> Iterator[Phrase]:
    own = [unit.at for unit in view.units if unit.side is view.active]
    strengths = tuple(
        phrase("{flank} {n}", flank=name, n=len(front(view, view.active, flank).intersection(own)))
        for flank, name in FLANK_NAMES.items()
    )
    yield phrase("Your generals' units: {commands}.", commands=strengths)
    for play in view.in_play:
        yield phrase("✓ {taker}: {card}", taker=role_name(play.seat), card=CARDS[play.card].name)


def _what_fits(details: Iterator[Phrase], room: int, say: Say) -> str:
    text = ""
    for detail in details:
        line = "\n" + capitalised(say(detail))
        if len(text) + len(line) > room:
            break
        text += line
    return text


def _orders_so_far(view: View) -> Iterator[Phrase]:
    for play in view.in_play:
        if play.seat == view.seat and play.acts_as:
            yield _card_text(view, CardPreview(play.card, play.acts_as, fallback=play.fallback))
    if ordered := tuple(unit_label(view, order.at) for order in view.orders if order.seat == view.seat):
        yield phrase("Ordered so far: {units}.", units=ordered)


def _ground_ahead(view: View, menu: Menu) -> Iterator[Phrase]:
    ends = {option.preview.path[-1] for option in menu.options if isinstance(option.preview, MovePreview)}
    for feature, hexes in features_by_name(view).items():
        if names := tuple(view.board.names[at] for at in hexes if at in ends):
            yield phrase("{feature}: {hexes}.", feature=feature, hexes=names)


def _card_text(view: View, preview: CardPreview) -> Phrase:
    name, acts_as = CARDS[preview.card].name, CARDS[preview.acts_as or preview.card]
    if preview.fallback and preview.acts_as in STRIKES:
        return grounded(preview.card)
    if preview.fallback:
        return phrase("{card}: you have no such unit, so it orders any 1 unit.", card=name)
    if acts_as.name != name:
        name = phrase("{card}, as {other}", card=name, other=acts_as.name)
    return phrase("{card}: {text}", card=name, text=card_summary(acts_as, view.board.size))


def _resupply_text(view: View, preview: ResupplyPreview) -> Phrase:
    return phrase(
        "⛽ {unit} would have {figures} of {strength}, and not battle. {rest}",
        unit=unit_label(view, preview.unit),
        figures=preview.unit_figures,
        strength=preview.unit_strength,
        rest=trucks_left(preview.truck_figures),
    )


def _attacks(view: View, attacks: Sequence[BattlePreview]) -> Iterator[Phrase]:
    """The faces that hit are said once for each target."""
    said = set()
    for attack in attacks:
        yield attack_text(view, attack, with_faces=(attack.target, attack.hits_on) not in said)
        said.add((attack.target, attack.hits_on))


def attack_text(view: View, preview: BattlePreview, *, with_faces: bool = True) -> Phrase:
    attack = phrase(
        "{start} → {target}, {dice} ({reasons})",
        start=view.board.names[preview.origin],
        target=unit_label(view, preview.target),
        dice=dice(preview.dice),
        reasons=reasons(preview.terms),
    )
    if not with_faces:
        return phrase("{attack}.", attack=attack)
    faces = face_names(face for face in Die if face in preview.hits_on)
    return phrase("{attack}, hitting on {faces}.", attack=attack, faces=faces)
