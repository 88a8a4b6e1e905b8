"""What a menu must say beside its buttons: who takes part in each order, and what each warning sign means."""

from collections import Counter
from collections.abc import Collection, Sequence

from bot.games.fof.menus import orders_of
from bot.games.fof.wording import names
from bot.games.presenter import Menu
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.fof.charts.items import Item
from core.fof.previews import OrderPreview
from core.fof.view import View


def taking_part(orders: Sequence[OrderPreview], say: Say) -> list[str]:
    """Where that depends on the target, each group is given with its targets."""
    groups: dict[tuple[str, ...], list[OrderPreview]] = {}
    for order in orders:
        if order.members:
            groups.setdefault(order.members, []).append(order)
    lines = []
    for members, alike in groups.items():
        line = say(phrase("Taking part: {units}.", units=names.tags(members)))
        lines.append(f"{', '.join(map(_target_name, alike))}: {line}" if len(groups) > 1 else line)
    return lines


def warnings(view: View, menu: Menu, say: Say) -> list[str]:
    """Of the orders that have a button of their own. Each names its choices, unless it is about them all."""
    depth = len(menu.path)
    branches = Counter(option.path[depth : depth + 1] for option in menu.options)
    shown = orders_of(
        [one for one in menu.options if len(one.path) <= depth or branches[one.path[depth],] == 1]
    )
    mixed = len({(order.unit, order.kind) for order in orders_of(menu.options)}) > 1
    lines = []
    for catch in dict.fromkeys(catch for order in shown for catch in order.warnings):
        warned = [order for order in shown if catch in order.warnings]
        spared = {order.target.item for order in shown if order not in warned}
        choices = dict.fromkeys(
            _order_name(one, say) if mixed else _choice_name(one, spared, say) for one in warned
        )
        words = say(names.in_capitals(catch, view))
        lines.append(f"⚠️ {', '.join(choices)}: {words}" if spared or mixed else f"⚠️ {words}")
    return lines


def named_catches(view: View, order: OrderPreview, say: Say) -> str:
    return " ".join(say(names.in_capitals(catch, view)) for catch in order.warnings)


def _order_name(order: OrderPreview, say: Say) -> str:
    place = f" {order.target.at}{order.target.cover}" if order.target.at else ""
    return f"{order.unit.upper()} {say(order.kind.label)}{place}"


def _choice_name(order: OrderPreview, spared: Collection[Item | None], say: Say) -> str:
    item = order.target.item
    return say(item.label) if item and item not in spared else _target_name(order)


def _target_name(order: OrderPreview) -> str:
    target = order.target
    return f"{target.at}{target.cover}" if target.at else " ".join(names.tags(target.units or (order.unit,)))
