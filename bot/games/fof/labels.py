"""The words on the buttons."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.fof.menus import FREE, OTHER, PLATOON, Path, orders_of
from bot.games.fof.pieces import concealment
from bot.games.fof.wording import names
from bot.games.fof.wording.names import phase_line, signed
from bot.games.presenter import Menu
from bot.narration.language import Say
from bot.narration.numbers import percent
from core.engine.decision import Option
from core.engine.phrase import Phrase, phrase
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.items import Item, Meaning
from core.fof.charts.orders import PLATOON_ORDERS, OrderKind
from core.fof.charts.terms import ENEMY, Control
from core.fof.leaders import MORE_REQUESTS, PASSING
from core.fof.previews import Choice, OrderPreview, Target
from core.fof.view import View

_MOVES = (
    OrderKind.MOVE,
    OrderKind.PLATOON_MOVE,
    OrderKind.INFILTRATE,
    OrderKind.PLATOON_INFILTRATE,
    OrderKind.DRIVE,
)
_SET_UP_MENUS = {thing.value: thing.label for thing in (*Item, *Control, *AgencyKind)} | {
    MORE_REQUESTS: phrase("📻 Ask for more"),
    PASSING: phrase("Pass commands to a leader"),
    "units": phrase("Units"),
    "at": phrase("Starting card"),
    "all_at": phrase("Place the whole platoon"),
    "cover": phrase("Cover"),
    "attach": phrase("Attach"),
    "patrol": phrase("Who patrols"),
    "fpl": phrase("Final protective line"),
    "fpf": phrase("Final protective fire"),
    "target": phrase("Registered target"),
    "give": phrase("Hand over"),
    "dig": phrase("Dig foxholes"),
    "lay": phrase("Lay a phone line"),
    "lift": phrase("Lift a phone line"),
}
_CIRCLED = "⓪①②③④⑤⑥⑦⑧⑨"


def circled(commands: int) -> str:
    return _CIRCLED[commands] if commands < len(_CIRCLED) else str(commands)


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
    if order.kind is OrderKind.CALL_FOR_FIRE and order.kind not in menu.path:
        # The agency stands for the order's name, so that the chance still fits on the button.
        agency = say(phrase("{facts}", facts=names.target_parts(replace(order.target, at=None))))
        subject, target = [f"💥 {order.unit.upper()}", agency], str(order.target.at)
    words = " → ".join(part for part in (": ".join(subject), target) if part) or say(order.kind.label)
    return " ".join((words, *_price([order], say), *(["⚠️"] if order.warnings else [])))


def branch_label(view: View, menu: Menu, path: Path, say: Say) -> str:
    orders = orders_of([option for option in menu.options if option.path[: len(path)] == path])
    if not orders:
        menus = _SET_UP_MENUS | {f"line{n}": phase_line(n) for n in range(1, len(view.phase_lines) + 1)}
        return f"{say(menus[path[-1]]) if path[-1] in menus else path[-1].upper()} ▸"
    first, word = orders[0], path[-1]
    if word == OTHER:
        return f"{say(phrase('Other orders'))} ▸"
    if word == FREE:
        return f"{say(phrase('Orders that cost nothing'))} ▸"
    if word == first.unit:
        unit = view.unit(word)
        words = [word.upper(), *([say(unit.type.name), "·", str(unit.at)] if unit else [])]
        return " ".join((*words, *(["📌"] if unit and unit.pinned else [])))
    if word == first.kind:
        return " ".join((say(first.kind.label), *_price(orders, say), "▸"))
    if word.removeprefix(PLATOON).isdigit():
        return _platoon_label(view, orders, say)
    things = names.target_parts(replace(first.target, at=None, units=()))
    return " ".join((say(phrase("{facts}", facts=things)), *_price(orders, say), "▸"))


def _platoon_label(view: View, orders: Sequence[OrderPreview], say: Say) -> str:
    units = [unit for tag in {order.unit for order in orders} if (unit := view.unit(tag))]
    if all(unit.type.vehicle for unit in units):
        name = phrase("Vehicles")
    elif platoon := units[0].platoon:
        name = phrase("Platoon {number}", number=platoon)
    else:
        name = phrase("Company units")
    cards = ", ".join(map(str, sorted({unit.at for unit in units})[-2:]))
    return " ".join((say(name), "·", cards, *(["📌"] if any(unit.pinned for unit in units) else []), "▸"))


def _price(orders: Sequence[OrderPreview], say: Say) -> list[str]:
    """The cost, and the chance of success where cards are drawn."""
    cost = min(order.cost for order in orders)
    drawn = [order.chances or (order.chance,) for order in orders if order.cards]
    chances = sorted({chance for own in drawn for chance in own if chance is not None})
    odds = "–".join(dict.fromkeys(map(percent, (chances[0], chances[-1])))) if chances else ""
    if not odds and any(order.chance is None for order in orders):
        odds = "?%"
    elif any(len(order.chances) > 1 for order in orders):
        odds = say(phrase("{chance} each", chance=odds))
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
        kind = phrase("Upper storey") if cover.upper_storey else cover.type.name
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
