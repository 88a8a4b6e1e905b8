"""How the legal orders are grouped into menus, and the words on their buttons."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.narration.fof import names
from bot.narration.fof.names import percent, signed
from bot.narration.language import Say
from bot.presenters.fof.pieces import concealment
from bot.presenters.presenter import Menu
from core.engine.decision import Option
from core.engine.phrase import Phrase, phrase
from core.fof.previews import Choice, OrderPreview, Target
from core.fof.tables.orders import PLATOON_ORDERS, OrderKind
from core.fof.view import View

Path = tuple[str, ...]

# The menu of a unit's seldom-used orders.
OTHER = "etc"
_SELDOM = (
    OrderKind.STEP_DOWN,
    OrderKind.DETACH,
    OrderKind.CREATE_RUNNER,
    OrderKind.SWITCH_NET,
    OrderKind.MOVE_CCP,
    OrderKind.HAND_OVER,
    OrderKind.DROP,
    OrderKind.LEAVE_OUT,
    OrderKind.KEEP_LINE,
    OrderKind.LAY_LINE,
)
# What an HQ most often does stands in the first menu, with no need to pick a unit.
_SHORTCUTS = (OrderKind.ACTIVATE, OrderKind.READY, OrderKind.EXHORT, *PLATOON_ORDERS, OrderKind.CALL_FOR_FIRE)
_URGENT = (OrderKind.UNPIN, OrderKind.RESTORE, OrderKind.IMPROVE, OrderKind.SHOOT, OrderKind.SPOT)
_KIND_RANKS = {kind: rank for rank, kind in enumerate(dict.fromkeys((*_URGENT, *OrderKind)))}
_MOVES = (
    OrderKind.MOVE,
    OrderKind.PLATOON_MOVE,
    OrderKind.INFILTRATE,
    OrderKind.PLATOON_INFILTRATE,
    OrderKind.DRIVE,
)
_CIRCLED = "⓪①②③④⑤⑥⑦⑧⑨"


def circled(commands: int) -> str:
    return _CIRCLED[commands] if commands < len(_CIRCLED) else str(commands)


def orders_of(options: Sequence[Option]) -> list[OrderPreview]:
    return [option.preview for option in options if isinstance(option.preview, OrderPreview)]


def arranged(view: View, options: Sequence[Option]) -> list[Option]:
    """The way to end an impulse comes first, so that it never falls on a later page."""
    places = {unit.tag: place for place, unit in enumerate(view.units)}

    def rank(option: Option) -> tuple[int, ...]:
        order = option.preview
        if not isinstance(order, OrderPreview):
            return (0,) if option.action.verb in ("end", "start_game") else (3,)
        forward = -order.target.at.row if order.target.at else 0
        if order.kind in _SHORTCUTS:
            return 1, _SHORTCUTS.index(order.kind), forward
        return 2, places.get(order.unit, len(places)), order.kind in _SELDOM, _KIND_RANKS[order.kind], forward

    return [
        replace(option, path=_path(option.preview)) if isinstance(option.preview, OrderPreview) else option
        for option in sorted(options, key=rank)
    ]


def _path(order: OrderPreview) -> Path:
    kind, target = order.kind, order.target
    if kind is OrderKind.CALL_FOR_FIRE:
        return kind, order.unit, f"{target.agency}-{target.shell}"
    if kind in PLATOON_ORDERS:
        return (kind,)
    if kind in _SHORTCUTS:
        return ()
    path = (order.unit, OTHER, kind) if kind in _SELDOM else (order.unit, kind)
    return (*path, target.item) if target.item and kind in (OrderKind.HAND_OVER, OrderKind.DEPLOY) else path


def option_label(view: View, menu: Menu, option: Option, say: Say) -> str:
    order = option.preview
    if isinstance(order, Choice):
        return say(order.label)
    assert isinstance(order, OrderPreview)
    subject = [say(order.kind.label)] if order.kind not in menu.path else []
    if order.unit not in menu.path and order.kind not in PLATOON_ORDERS:
        subject.insert(0, order.unit.upper())
    target = ", ".join(_target_words(view, order, menu.path, say))
    words = " → ".join(part for part in (": ".join(subject), target) if part) or say(order.kind.label)
    return " ".join((words, *_price([order]), *(["⚠️"] if order.warning else [])))


def branch_label(view: View, menu: Menu, path: Path, say: Say) -> str:
    orders = orders_of([option for option in menu.options if option.path[: len(path)] == path])
    if not orders:
        return f"{path[-1].upper()} ▸"
    first, word = orders[0], path[-1]
    if word == OTHER:
        return f"{say(phrase('Other orders'))} ▸"
    if word == first.unit:
        unit = view.unit(word)
        words = [word.upper(), *([say(unit.kind.label), str(unit.at)] if unit else [])]
        return " ".join((*words, *(["📌"] if unit and unit.pinned else [])))
    if word == first.kind:
        return " ".join((say(first.kind.label), *_price(orders), "▸"))
    things = names.target_parts(replace(first.target, at=None, units=()))
    return " ".join((say(phrase("{facts}", facts=things)), *_price(orders), "▸"))


def _price(orders: Sequence[OrderPreview]) -> list[str]:
    """The cost, and the chance of success where cards are drawn."""
    cost = min(order.cost for order in orders)
    chances = sorted({order.chance for order in orders if order.cards and order.chance is not None})
    odds = "–".join(dict.fromkeys(map(percent, (chances[0], chances[-1])))) if chances else ""
    if not odds and any(order.chance is None for order in orders):
        odds = "?%"
    return [part for part in (circled(cost) if cost else "", odds) if part]


def _target_words(view: View, order: OrderPreview, path: Path, say: Say) -> list[str]:
    target = order.target
    if f"{target.agency}-{target.shell}" in path:
        target = replace(target, agency=None, shell=None)
    if target.item in path:
        target = replace(target, item=None)
    words = [
        part if isinstance(part, str) else say(part) for part in names.target_parts(replace(target, at=None))
    ]
    if target.at:
        words.append(say(_area(view, target, brief=order.kind not in path, moving=order.kind in _MOVES)))
    return words


def _area(view: View, target: Target, *, brief: bool, moving: bool) -> Phrase:
    """A card or a cover marker, with what a unit would find there."""
    name = f"{target.at}{target.cover}"
    card = view.card(target.at) if target.at else None
    if card is None or card.terrain is None or brief:
        return phrase("{name}", name=name)
    if cover := next((cover for cover in card.covers if cover.letter == target.cover), None):
        kind = phrase("Upper storey") if cover.upper_storey else cover.kind.label
        value = signed(cover.value)
    else:
        kind, value = card.terrain.name, "" if card.at.staging else concealment(card.terrain)
    signs = [f"◆{letter.upper() if letter else '?'}" for letter in card.contacts] + ["🔥"] * card.under_vof
    what = " ".join(part for part in (value, *(signs if moving else ())) if part)
    if what:
        return phrase("{area} {cover} {value}", area=name, cover=kind, value=what)
    return phrase("{card} {terrain}", card=name, terrain=kind)
