"""What a player needs to know to answer the panel's question, a line at a time."""

from collections.abc import Iterable, Iterator

from bot.games.m44.campaign.in_battle import hints
from bot.games.m44.ending import ENDING
from bot.games.m44.labels import (
    ATTACKS,
    HAS_TARGET,
    MAY_BATTLE,
    MAY_RESUPPLY,
    actor,
    card_label,
    may_still_order,
    sign,
    unit_label,
)
from bot.games.m44.pictures import front, shot_at_focus
from bot.games.m44.wording.position import features_by_name
from bot.games.m44.wording.rulebook import card_summary, grounded
from bot.games.m44.wording.words import dice, face_names, reasons, role_name, trucks_left
from bot.games.presenter import Menu
from core.engine.phrase import Phrase, phrase
from core.m44.actions import Ask
from core.m44.cards import CARDS, Card
from core.m44.combat.strikes import STRIKES
from core.m44.dice import Die
from core.m44.previews import (
    AdvancePreview,
    BattlePreview,
    CardPreview,
    MovePreview,
    OrderPreview,
    ResupplyPreview,
)
from core.m44.queries import unused_attacks
from core.m44.sides import FLANK_NAMES
from core.m44.view import View

_TURNS_TO_GET_BEARINGS = 4
_LEGEND = {
    HAS_TARGET: phrase("🎯 An enemy can be attacked from there."),
    MAY_BATTLE: phrase("⚔ It could still battle, but has no target there."),
    MAY_RESUPPLY: phrase("⛽ A weakened friend can be resupplied from there."),
}


def details(view: View, menu: Menu) -> Iterator[Phrase]:
    """The most needed first, since the last are cut where there is no room."""
    kind = Ask(menu.decision.kind)
    if menu.path == ENDING:
        yield from _forgone(view, menu)
        return
    signs = {sign(view, option) for option in menu.options if menu.path or not option.path}
    yield from (words for mark, words in _LEGEND.items() if mark in signs)
    if menu.path and _moves_only(view, menu, signs):
        yield phrase("It may move, but not battle this turn.")
    if menu.path:
        yield from _ground_ahead(view, menu)
    elif kind in (Ask.ORDERS, Ask.SECTION, Ask.TARGETS, Ask.PATIENT):
        yield from _orders_so_far(view)
        if may_still_order(menu) and any(order.seat == view.seat for order in view.orders):
            yield phrase("A unit that gets no order neither moves nor battles.")
    yield from _situation(view, kind)
    yield from hints(view, kind, menu.options)
    previews = [option.preview for option in menu.options if menu.path or option.path != ATTACKS]
    cards = [preview for preview in previews if isinstance(preview, CardPreview)]
    cards.sort(key=lambda preview: not CARDS[preview.card].tactic)
    yield from (_card_text(view, preview) for preview in cards)
    if kind in (Ask.KEEP, Ask.CHIP):
        offered = (Card(option.action.args[0]) for option in menu.options if option.action.args)
        yield from (_card_text(view, CardPreview(card, card)) for card in offered)
    yield from _resupplies_and_overruns(view, previews)
    yield from _attacks(view, previews)


def _forgone(view: View, menu: Menu) -> Iterator[Phrase]:
    listed = (option.preview for option in (*menu.decision.options, *unused_attacks(view)))
    previews = dict.fromkeys(
        p for p in listed if isinstance(p, BattlePreview | ResupplyPreview | AdvancePreview)
    )
    yield from _attacks(view, previews)
    yield from _resupplies_and_overruns(view, previews)
    for option in menu.options:
        if isinstance(option.preview, OrderPreview):
            yield phrase("{unit} has no order yet.", unit=unit_label(view, option.preview.at))


def _moves_only(view: View, menu: Menu, signs: set[str]) -> bool:
    moves = [option for option in menu.options if isinstance(option.preview, MovePreview)]
    unit = actor(view, moves[0]) if moves else None
    return unit is not None and not unit.kind.supplies and not any(signs)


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
    if naming_sections and view.active is not view.near_side:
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
        name = phrase("{card}, as {other}", card=card_label(view, preview.card), other=acts_as.name)
    return phrase("{card}: {text}", card=name, text=card_summary(acts_as, view.board.size))


def _resupplies_and_overruns(view: View, previews: Iterable[object]) -> Iterator[Phrase]:
    for preview in previews:
        if isinstance(preview, ResupplyPreview):
            yield _resupply_text(view, preview)
        elif isinstance(preview, AdvancePreview) and preview.overrun:
            yield phrase("From {hex} it may battle again.", hex=view.board.names[preview.to])


def _resupply_text(view: View, preview: ResupplyPreview) -> Phrase:
    return phrase(
        "⛽ {unit} would have {figures} of {strength}, and not battle. {rest}",
        unit=unit_label(view, preview.unit),
        figures=preview.unit_figures,
        strength=preview.unit_strength,
        rest=trucks_left(preview.truck_figures),
    )


def _attacks(view: View, previews: Iterable[object]) -> Iterator[Phrase]:
    """The faces that hit are said once for each target."""
    said = set()
    for attack in (preview for preview in previews if isinstance(preview, BattlePreview)):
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
