"""How the legal orders are grouped into menus."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from msgspec.structs import replace

from core.engine.decision import Option
from core.fof.charts.orders import PLATOON_ORDERS, OrderKind
from core.fof.charts.terms import US
from core.fof.previews import OrderPreview, Question
from core.fof.view import View

Path = tuple[str, ...]

# The menu of a unit's seldom-used orders.
OTHER = "etc"
# With more units than this to choose from, the first menu has a button a platoon.
_MOST_UNITS = 10
PLATOON = "p"
# Once the commands are spent, what can still be done for nothing is put away here.
FREE = "free"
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


def orders_of(options: Sequence[Option]) -> list[OrderPreview]:
    return [option.preview for option in options if isinstance(option.preview, OrderPreview)]


def arranged(view: View, options: Sequence[Option]) -> list[Option]:
    """Shortcuts, then the units, and last the way to end the impulse, where no thumb lands by mistake."""
    units = {unit.tag: unit for unit in view.units if unit.side is US}
    places = {tag: place for place, tag in enumerate(units)}
    groups = _groups(view, options)

    def placed(option: Option) -> tuple[tuple[object, ...], Option]:
        """Its rank, and the option in its menu."""
        order = option.preview
        if not isinstance(order, OrderPreview):
            return (3, option.action.verb == "start_game" and set_up_subject(options) is not None), option
        asked_for = bool(view.requests) and _asked_for(view, order)
        if not _driving_on(view, order):
            option = replace(option, path=() if asked_for else _path(order, groups))
        return (0,) if asked_for else rank(order), option

    def rank(order: OrderPreview) -> tuple[object, ...]:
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

    return [option for _, option in sorted(map(placed, options), key=itemgetter(0))]


def _asked_for(view: View, order: OrderPreview) -> bool:
    return any(request.granted_by(order.kind, order.unit, order.target) for request in view.requests)


def _driving_on(view: View, order: OrderPreview) -> bool:
    """The vehicle and its order are already chosen, so the cards stand in the first menu."""
    return view.question is Question.DRIVE_ON and order.kind is OrderKind.DRIVE


def _groups(view: View, options: Sequence[Option]) -> dict[str, Path]:
    """The menu that each unit stands in, where that is not the first."""
    impulse, ours = view.impulse, [unit for unit in view.units if unit.side is US]
    if impulse and not impulse.spendable and not any(order.cost for order in orders_of(options)):
        return {unit.tag: (FREE,) for unit in ours}
    # Orders that are being queued are for one platoon, whoever's impulse it is.
    offered = {order.unit for order in orders_of(options)}
    several = len({unit.platoon for unit in ours if unit.tag in offered}) > 1
    if impulse and several and len(impulse.in_contact if impulse.hq else ours) > _MOST_UNITS:
        return {unit.tag: (f"{PLATOON}{unit.platoon}",) for unit in ours if unit.tag != impulse.hq}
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
    path = (*unit, OTHER, kind) if kind in _SELDOM and FREE not in unit else (*unit, kind)
    return (*path, target.item) if target.item and kind in (OrderKind.HAND_OVER, OrderKind.DEPLOY) else path
