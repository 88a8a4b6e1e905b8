"""Which units can still be ordered."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.m44.battle_restrictions import Restriction
from core.m44.events import Ordered
from core.m44.referee import Referee
from core.m44.sides import side_of
from core.m44.state import Command, Order, Phase, Quota, State
from core.m44.unit_kinds import UNITS
from core.m44.units import Unit

_IMMOBILE = frozenset(unit_type for unit_type, kind in UNITS.items() if not kind.move)


class Roster(NamedTuple):
    # The units that could be ordered next, each with the order that it would get.
    waiting: Sequence[tuple[Unit, Order]]
    # They do not all fit, so the player has a real choice.
    open: bool


_NOBODY = Roster((), False)


@lru_cache(maxsize=256)
def _cuts(quotas: tuple[Quota, ...]) -> list[tuple[int, frozenset[int]]]:
    """For each way of using some quotas to the full: their orders, and the units that the others can take."""
    cuts = [(0, frozenset[int]())]
    for quota in quotas:
        cuts = [cut for n, units in cuts for cut in ((n + quota.count, units), (n, units | quota.units))]
    return cuts


def most_orders(quotas: tuple[Quota, ...], units: frozenset[int]) -> int:
    """How many of these units can be ordered at once, each counted in one quota (M-ORD-4).

    That is a largest matching, which equals the smallest cut.
    """
    if len(quotas) == 1:
        return min(quotas[0].count, len(units & quotas[0].units))
    return min([orders + len(units & others) for orders, others in _cuts(quotas)])


def eligible(quotas: tuple[Quota, ...]) -> frozenset[int]:
    return quotas[0].units if len(quotas) == 1 else frozenset().union(*[quota.units for quota in quotas])


def _candidates(
    quotas: tuple[Quota, ...], taken: frozenset[int], free: frozenset[int]
) -> tuple[frozenset[int], bool]:
    """The free units that each fit beside those taken, and whether they are too many to fit together."""
    most = most_orders(quotas, taken | free)
    if most == len(taken) + len(free):
        return free, False
    if most <= len(taken):
        return frozenset(), False
    if len(quotas) == 1 or len(taken) < min([quota.count for quota in quotas]):
        return free, True
    fit = free
    for orders, others in _cuts(quotas):
        # One more unit fits if it adds to every cut that those taken already fill.
        if (room := orders - len(taken - others)) <= 0:
            fit &= frozenset() if room else others
    return fit, most < len(taken) + len(fit)


def ordered_units(state: State, command: Command) -> list[tuple[Unit, Order]]:
    orders = state.orders
    if not orders:
        return []
    return [
        (unit, orders[unit.id])
        for at, unit in state.units.items()
        if unit.id in orders and at == unit.at and orders[unit.id].seat == command.seat
    ]


def fully_ordered(orders: Mapping[int, Order], seat: str) -> frozenset[int]:
    return frozenset([n for n, order in orders.items() if order.seat == seat and not order.on_the_move])


def roster(state: State, command: Command, orders: Mapping[int, Order] | None = None) -> Roster:
    """`orders` stands in for the turn's orders, to look one order ahead."""
    if command.phase != "orders" or not command.quotas:
        return _NOBODY
    orders = state.orders if orders is None else orders
    seat, quotas = command.seat, command.quotas
    taken, able = fully_ordered(orders, seat), eligible(quotas).difference(orders)
    if not command.on_the_move and (not able or len(taken) >= sum([quota.count for quota in quotas])):
        return _NOBODY
    units = {unit.id: unit for unit in state.units.values() if unit.id in able}
    candidates, is_open = _candidates(quotas, taken, frozenset(units))
    order = Order(seat)
    waiting = [(unit, order) for n, unit in units.items() if n in candidates]
    spare = command.on_the_move and command.on_the_move - sum(o.on_the_move for o in orders.values())
    if spare:
        free = [unit for unit in state.forces(side_of(seat)) if unit.id not in orders]
        others, march = (
            orderable(state, free) - candidates,
            Order(seat, on_the_move=True, bar=Restriction.ON_THE_MOVE),
        )
        waiting += [(unit, march) for unit in free if unit.id in others]
        is_open = is_open or len(others) > spare
    return Roster(waiting, is_open)


def order_for(state: State, command: Command, unit: Unit) -> Order | None:
    """The order that a unit has from this command, or would get from it now."""
    if order := state.orders.get(unit.id):
        return order if order.seat == command.seat else None
    return next((order for other, order in roster(state, command).waiting if other.id == unit.id), None)


def orderable(state: State, units: Iterable[Unit]) -> frozenset[int]:
    """The ids of those that can take an order at all (T-AIR-1, M-PAR-4, T-REI-2, X-SCN-13)."""
    return frozenset([u.id for u in units if not (u.type in _IMMOBILE or u.id in state.arrived or u.frozen)])


def can_be_ordered(state: State, unit: Unit) -> bool:
    return bool(orderable(state, [unit]))


def give_order(referee: Referee, command: Command, unit: Unit, order: Order) -> None:
    state = referee.state
    state.orders[unit.id] = order
    audience = None if command.shown else (command.seat,)
    referee.emit(Ordered(command.seat, referee.troops(unit), order.on_the_move, audience=audience))


def ensure_ordered(referee: Referee, command: Command, unit: Unit) -> Order:
    """Choosing a unit orders it."""
    state = referee.state
    if unit.id not in state.orders:
        order = Order(command.seat)
        if command.on_the_move:
            order = next(order for other, order in roster(state, command).waiting if other.id == unit.id)
        give_order(referee, command, unit, order)
    return state.orders[unit.id]


def close_orders(referee: Referee, command: Command, phase: Phase) -> None:
    """Before a roll or a battle. Where the remaining units all fit, they are simply ordered (M-TRN-2)."""
    left = roster(referee.state, command)
    if not left.open:
        for unit, order in left.waiting:
            give_order(referee, command, unit, order)
    command.phase = phase
