"""How the legal orders are grouped into menus, and the words on their buttons."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.narration.fof import names
from bot.narration.fof.names import percent, signed
from bot.narration.language import Say
from bot.presenters.fof.pieces import concealment
from bot.presenters.presenter import Menu
from core.engine.decision import Option
from core.engine.phrase import Phrase, phrase
from core.fof.previews import Choice, OrderPreview, Question, Target
from core.fof.tables.agencies import AgencyKind
from core.fof.tables.items import Item, Meaning
from core.fof.tables.orders import PLATOON_ORDERS, OrderKind
from core.fof.tables.terms import ENEMY, US, Control
from core.fof.view import View

Path = tuple[str, ...]

# The menu of a unit's seldom-used orders.
OTHER = "etc"
# With more units than this to choose from, the first menu has a button a platoon.
_MOST_UNITS = 10
_PLATOON = "p"
# Once the commands are spent, what can still be done for nothing is put away here.
_FREE = "free"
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
_SET_UP_MENUS = {thing.value: thing.label for thing in (*Item, *Control, *AgencyKind)} | {
    "units": phrase("Units"),
    "at": phrase("Starting card"),
    "all_at": phrase("Place the whole platoon"),
    "cover": phrase("Cover"),
    "attach": phrase("Attach"),
    "patrol": phrase("Who patrols"),
    "fpl": phrase("Final protective line"),
    "fpf": phrase("Final protective fire"),
    "give": phrase("Hand over"),
    "lay": phrase("Lay a phone line"),
    "lift": phrase("Lift a phone line"),
    "line1": phrase("Phase line {number}", number=1),
    "line2": phrase("Phase line {number}", number=2),
}
_CIRCLED = "⓪①②③④⑤⑥⑦⑧⑨"


def circled(commands: int) -> str:
    return _CIRCLED[commands] if commands < len(_CIRCLED) else str(commands)


def orders_of(options: Sequence[Option]) -> list[OrderPreview]:
    return [option.preview for option in options if isinstance(option.preview, OrderPreview)]


def arranged(view: View, options: Sequence[Option]) -> list[Option]:
    """Shortcuts, then the units, and last the way to end the impulse, where no thumb lands by mistake."""
    units = {unit.tag: unit for unit in view.units if unit.side is US}
    places = {tag: place for place, tag in enumerate(units)}
    groups = _groups(view, options)

    def rank(option: Option) -> tuple[object, ...]:
        order = option.preview
        if not isinstance(order, OrderPreview):
            return (3, option.action.verb == "start_game" and set_up_subject(options) is not None)
        forward = -order.target.at.row if order.target.at else 0
        if order.kind in _SHORTCUTS:
            return (
                1,
                _SHORTCUTS.index(order.kind),
                order.unit not in units or not units[order.unit].platoon,
                forward,
            )
        unit = groups.get(order.unit, ()), places.get(order.unit, len(places))
        return 2, unit, order.kind in _SELDOM, _KIND_RANKS[order.kind], forward

    return [
        replace(option, path=_path(option.preview, groups))
        if isinstance(option.preview, OrderPreview) and not _driving_on(view, option.preview)
        else option
        for option in sorted(options, key=rank)
    ]


def _driving_on(view: View, order: OrderPreview) -> bool:
    """The vehicle and its order are already chosen, so the cards stand in the first menu."""
    return view.question is Question.DRIVE_ON and order.kind is OrderKind.DRIVE


def _groups(view: View, options: Sequence[Option]) -> dict[str, Path]:
    """The menu that each unit stands in, where that is not the first."""
    impulse, ours = view.impulse, [unit for unit in view.units if unit.side is US]
    if impulse and not impulse.spendable and not any(order.cost for order in orders_of(options)):
        return {unit.tag: (_FREE,) for unit in ours}
    # Orders that are being queued are for one platoon, whoever's impulse it is.
    offered = {order.unit for order in orders_of(options)}
    several = len({unit.platoon for unit in ours if unit.tag in offered}) > 1
    if impulse and several and len(impulse.in_contact if impulse.hq else ours) > _MOST_UNITS:
        return {unit.tag: (f"{_PLATOON}{unit.platoon}",) for unit in ours if unit.tag != impulse.hq}
    return {}


def set_up_subject(options: Sequence[Option]) -> str | None:
    """The part of the set-up that is open for changes."""
    return next((option.action.args[0] for option in options if len(option.action.args) > 1), None)


def _path(order: OrderPreview, groups: Mapping[str, Path]) -> Path:
    kind, target = order.kind, order.target
    if kind is OrderKind.CALL_FOR_FIRE:
        return kind, order.unit, f"{target.agency}-{target.shell}"
    if kind in _SHORTCUTS:
        return () if kind is OrderKind.ACTIVATE else (kind,)
    unit = (*groups.get(order.unit, ()), order.unit)
    path = (*unit, OTHER, kind) if kind in _SELDOM and _FREE not in unit else (*unit, kind)
    return (*path, target.item) if target.item and kind in (OrderKind.HAND_OVER, OrderKind.DEPLOY) else path


def option_label(view: View, menu: Menu, option: Option, say: Say) -> str:
    order = option.preview
    if isinstance(order, Choice):
        if len(menu.path) == 1 and option.action.args[:1] == ("signals",):
            return say(Meaning(option.action.args[-1]).label)
        return say(names.in_capitals(order.label, view))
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
        return f"{say(_SET_UP_MENUS[path[-1]]) if path[-1] in _SET_UP_MENUS else path[-1]} ▸"
    first, word = orders[0], path[-1]
    if word == OTHER:
        return f"{say(phrase('Other orders'))} ▸"
    if word == _FREE:
        return f"{say(phrase('Orders that cost nothing'))} ▸"
    if word == first.unit:
        unit = view.unit(word)
        words = [word.upper(), *([say(unit.kind.label), "·", str(unit.at)] if unit else [])]
        return " ".join((*words, *(["📌"] if unit and unit.pinned else [])))
    if word == first.kind:
        return " ".join((say(first.kind.label), *_price(orders), "▸"))
    if word.removeprefix(_PLATOON).isdigit():
        return _platoon_label(view, orders, say)
    things = names.target_parts(replace(first.target, at=None, units=()))
    return " ".join((say(phrase("{facts}", facts=things)), *_price(orders), "▸"))


def _platoon_label(view: View, orders: Sequence[OrderPreview], say: Say) -> str:
    units = [unit for tag in {order.unit for order in orders} if (unit := view.unit(tag))]
    name = (
        phrase("Platoon {number}", number=units[0].platoon) if units[0].platoon else phrase("Company units")
    )
    cards = ", ".join(map(str, sorted({unit.at for unit in units})[-2:]))
    return " ".join((say(name), "·", cards, *(["📌"] if any(unit.pinned for unit in units) else []), "▸"))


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
    if order.kind in (OrderKind.MOVE_WITHIN, OrderKind.INFILTRATE_WITHIN) and not target.cover:
        words.append(say(phrase("In the open")))
    elif target.at:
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
    enemies = [
        unit.tag.upper()
        for unit in view.units_at(card.at)
        if unit.side is ENEMY and target.cover in ("", unit.cover)
    ]
    signs = [f"◆{letter.upper() if letter else '?'}" for letter in card.contacts] + ["🔥"] * card.under_vof
    what = " ".join(part for part in (value, *(signs if moving else ()), *enemies[:2]) if part)
    if what:
        return phrase("{area} {cover} {value}", area=name, cover=kind, value=what)
    return phrase("{card} {terrain}", card=name, terrain=kind)
