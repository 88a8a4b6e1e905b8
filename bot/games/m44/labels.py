"""The words on the panel's buttons."""

from bot.games.m44.ending import ENDING
from bot.games.m44.wording.position import features
from bot.games.m44.wording.words import dice, unit_at
from bot.games.presenter import Menu
from core.engine.decision import Option
from core.engine.phrase import Phrase, counted, phrase
from core.m44.actions import ACT, BATTLE, END, ORDER, PASS, PLAY, Ask
from core.m44.board import Hex
from core.m44.cards import CARDS, Card
from core.m44.previews import (
    AdvancePreview,
    BattlePreview,
    CardPreview,
    Choice,
    Hazard,
    MovePreview,
    OrderPreview,
    ResupplyPreview,
    RetreatPreview,
)
from core.m44.queries import countered_section, has_target
from core.m44.sides import FLANK_NAMES
from core.m44.units import Unit
from core.m44.view import View

HAS_TARGET = "🎯"
MAY_BATTLE = "⚔"
MAY_RESUPPLY = "⛽"
# The branch that holds the attacks while they would crowd out the units that wait for orders.
ATTACKS = ("attacks",)

_HAZARDS = {Hazard.MINES: phrase("mines"), Hazard.ICE: phrase("thin ice")}
_PASSES = {
    Ask.ORDERS: phrase("Done moving"),
    Ask.AMBUSH: phrase("No Ambush"),
    Ask.TAKE_GROUND: phrase("Stay"),
    Ask.OVERRUN: phrase("No overrun"),
    Ask.HAND_OUT: phrase("Send the cards"),
}


def unit_label(view: View, at: Hex | None) -> Phrase:
    """A unit and its hex, or the hex alone."""
    name = "" if at is None else view.board.names[at]
    unit = None if at is None else view.unit_at(at)
    return unit_at(unit.type, name) if unit else phrase("{hex}", hex=name)


def actor(view: View, option: Option) -> Unit | None:
    """The unit on the first hex that the action names."""
    at = view.board.find(option.action.args[0]) if option.action.args else None
    return None if at is None else view.unit_at(at)


def branch_label(view: View, menu: Menu, path: tuple[str, ...]) -> Phrase:
    if path == ATTACKS:
        return phrase("Battle now ▸")
    if path == ENDING:
        return phrase("{label}…", label=_ending(view, menu))
    at = view.board.find(path[-1])
    if at is None:
        return phrase("{word}", word=path[-1])
    label = unit_label(view, at)
    return phrase("{unit} ✓", unit=label) if any(order.at == at for order in view.orders) else label


def option_label(view: View, menu: Menu, option: Option) -> Phrase:
    preview, in_own_menu = option.preview, menu.path not in ((), ENDING) and option.path == menu.path
    match preview:
        case CardPreview():
            return _card(view, preview)
        case OrderPreview():
            label = (
                phrase("Stay") if in_own_menu else phrase("Order {unit}", unit=unit_label(view, preview.at))
            )
            return _signed(label, sign(view, option))
        case MovePreview():
            start, end = option.action.args
            label = (
                phrase("{hex}", hex=end) if in_own_menu else phrase("{start} to {end}", start=start, end=end)
            )
            return _risky(_signed(label, sign(view, option)), preview.hazard)
        case BattlePreview():
            return _battle(view, option, preview)
        case ResupplyPreview():
            return _resupply(view, option, preview)
        case RetreatPreview():
            return _risky(_retreat(view, preview), preview.hazard)
        case AdvancePreview():
            return _risky(phrase("Take ground"), preview.hazard)
        case Choice() if menu.decision.kind == Ask.KEEP:
            return phrase("Keep {card}", card=preview.label)
        case Choice():
            return _choice(view, option, preview, in_own_menu)
    if option.action == END and option.path == ENDING:
        return phrase("End turn anyway")
    if option.action == END:
        return _ending(view, menu)
    if option.action == PASS and may_still_order(menu):
        return phrase("No more orders")
    if option.action == PASS:
        return _PASSES.get(Ask(menu.decision.kind), phrase("Pass"))
    return phrase("{word}", word=str(option.action))


def _ending(view: View, menu: Menu) -> Phrase:
    idle = may_still_order(menu) and not any(order.seat == view.seat for order in view.orders)
    return phrase("End turn, ordering nobody") if idle else phrase("End turn")


def may_still_order(menu: Menu) -> bool:
    return any(option.action.verb == ORDER for option in menu.decision.options)


def sign(view: View, option: Option) -> str:
    """What the unit could still do after this move, or after staying."""
    preview = option.preview
    if not isinstance(preview, MovePreview | OrderPreview):
        return ""
    if preview.may_battle:
        return HAS_TARGET if has_target(view, option) else MAY_BATTLE
    return MAY_RESUPPLY if has_target(view, option) else ""


def card_label(view: View, card: Card) -> Phrase:
    """A Counter-Attack's own name does not say where it orders."""
    name = CARDS[card].name
    section = countered_section(view) if card is Card.COUNTER_ATTACK else None
    return phrase("{card}, {flank}", card=name, flank=FLANK_NAMES[section]) if section else name


def _signed(label: Phrase, mark: str) -> Phrase:
    return phrase("{label} {sign}", label=label, sign=mark) if mark else label


def _risky(label: Phrase, hazard: Hazard | None) -> Phrase:
    return phrase("{label} ⚠ {hazard}", label=label, hazard=_HAZARDS[hazard]) if hazard else label


def _card(view: View, preview: CardPreview) -> Phrase:
    name = card_label(view, preview.card)
    if preview.acts_as is None or preview.acts_as is Card.AMBUSH:
        return phrase("{card} (no effect)", card=name)
    if preview.units is None:
        return name
    return counted("{card} ({n} unit)", "{card} ({n} units)", preview.units, card=name)


def _battle(view: View, option: Option, preview: BattlePreview) -> Phrase:
    rolled = dice(preview.dice)
    if option.action.verb == PLAY:
        return phrase("Ambush, {dice}", dice=rolled)
    if option.action.verb != BATTLE:
        return phrase("Battle back, {dice}", dice=rolled)
    start, target = view.board.names[preview.origin], unit_label(view, preview.target)
    return phrase("{start} → {target}, {dice}", start=start, target=target, dice=rolled)


def _resupply(view: View, option: Option, preview: ResupplyPreview) -> Phrase:
    truck, unit, figures, *_ = option.action.args
    return phrase(
        "Resupply {unit} from {truck}: {before}→{after}",
        unit=unit,
        truck=truck,
        before=preview.unit_figures - int(figures),
        after=preview.unit_figures,
    )


def _retreat(view: View, preview: RetreatPreview) -> Phrase:
    label = phrase("Hold")
    if preview.path:
        end = preview.path[-1]
        label = phrase("To {hex}", hex=view.board.names[end])
        if ground := features(view, end):
            label = phrase("{hex} ({ground})", hex=label, ground=ground[0])
    return phrase("{label}, lose {n}", label=label, n=preview.losses) if preview.losses else label


def _choice(view: View, option: Option, preview: Choice, in_own_menu: bool) -> Phrase:
    if preview.at is None or in_own_menu:
        return preview.label
    name = view.board.names[preview.at]
    if option.action.verb == ACT:
        return phrase("{hex}: {deed}", hex=name, deed=preview.label)
    return unit_label(view, preview.at) if str(preview.label) == name else preview.label
