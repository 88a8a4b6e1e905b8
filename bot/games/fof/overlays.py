"""What the map picks out: what has just happened, and what a menu offers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.fof.maps import Overlay
from bot.games.fof.menus import orders_of, set_up_subject
from bot.games.fof.wording import names
from bot.games.presenter import Menu
from core.engine.event import Event
from core.engine.phrase import phrase
from core.fof.charts.orders import OrderKind
from core.fof.events import HitTaken, Moved
from core.fof.previews import Choice, Question
from core.fof.view import View
from renderers.fof.arrows import Arrow, Stroke


def aftermath(events: Sequence[Event]) -> Overlay:
    steps = ((event.unit.at, event.to) for event in events if isinstance(event, Moved))
    return Overlay(
        arrows=[Arrow(start, end, Stroke.MOVE) for start, end in dict.fromkeys(steps) if start != end],
        hit={unit.tag for event in events if isinstance(event, HitTaken) for unit in event.left},
    )


def offered(
    view: View, menu: Menu, tag: str | None, kind: OrderKind | None, events: Sequence[Event]
) -> Overlay:
    orders = orders_of(menu.options)
    choices = [option.preview for option in menu.options if isinstance(option.preview, Choice)]
    if kind:
        unit = view.unit(tag) if tag else None
        return Overlay(
            caption=phrase("{name}: {what}", name=tag.upper(), what=kind.label) if tag else kind.label,
            chosen={one for order in orders for one in (order.unit, *order.members, *order.target.units)},
            origin=unit.at if unit else None,
            choices={order.target.at for order in orders if order.target.at},
            zoom=True,
        )
    if tag and (unit := view.unit(tag)):
        return Overlay(caption=names.described(unit), chosen={tag}, origin=unit.at)
    if menu.decision.kind in (Question.ORDERS, Question.VEHICLES):
        acting = view.impulse.hq if view.impulse else None
        eligible = {order.unit for order in orders if order.cost or menu.decision.kind == Question.VEHICLES}
        return replace(aftermath(events), chosen={acting} if acting else (), eligible=eligible)
    units = {order.unit for order in orders} | {one.unit for one in choices if one.unit}
    places = {one.at for one in choices if one.at} | {order.target.at for order in orders if order.target.at}
    if menu.decision.kind == Question.SET_UP:
        subject = set_up_subject(menu.decision.options)
        return Overlay(chosen={subject} if subject else (), choices=places if subject and menu.path else ())
    if menu.decision.kind == Question.NEXT_IMPULSE:
        places = set()
    return replace(aftermath(events), chosen=units, choices=places)
