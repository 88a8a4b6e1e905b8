"""Every order, by kind."""

from core.fof.charts.orders import OrderKind
from core.fof.orders import (
    attack,
    carrying,
    communications,
    engineering,
    fire_control,
    headquarters,
    movement,
    platoon,
    rally,
    runners,
    support,
    vehicle,
)
from core.fof.orders.order import Order

_IMPULSE: tuple[Order, ...] = (
    movement.Move(),
    movement.Infiltrate(),
    movement.MoveWithin(),
    movement.InfiltrateWithin(),
    movement.SeekCover(),
    engineering.ClearMines(),
    platoon.PlatoonMove(),
    platoon.PlatoonInfiltrate(),
    platoon.PlatoonConcentrate(),
    platoon.PlatoonGrenade(),
    platoon.LeaveOut(),
    platoon.Rejoin(),
    attack.Spot(),
    attack.Concentrate(),
    attack.Grenade(),
    attack.ThrowCharge(),
    attack.PlaceCharge(),
    attack.Flame(),
    fire_control.CeaseFire(),
    fire_control.ShiftFire(),
    support.Deploy(),
    support.CallForFire(),
    support.IndirectLay(),
    support.FireFpl(),
    support.FireFpf(),
    rally.Unpin(),
    rally.Improve(),
    rally.Restore(),
    rally.StepDown(),
    rally.Detach(),
    rally.Supplement(),
    rally.Reconstitute(),
    headquarters.Activate(),
    headquarters.RebuildPlatoonHq(),
    headquarters.RebuildCoHq(),
    runners.CreateRunner(),
    runners.DispatchRunner(),
    runners.DismissRunner(),
    communications.SwitchNet(),
    communications.RepairLine(),
    communications.KeepLine(),
    communications.LayLine(),
    headquarters.MoveCcp(),
    carrying.PickUp(),
    carrying.HandOver(),
    carrying.Drop(),
    carrying.Embark(),
    carrying.Disembark(),
    vehicle.Ready(),
)
ORDERS = {order.kind: order for order in (*_IMPULSE, vehicle.Drive(), vehicle.Shoot())}
# In the order of the menus.
IMPULSE_ORDERS = tuple(ORDERS[kind] for kind in OrderKind if ORDERS.get(kind) in _IMPULSE)
VEHICLE_ORDERS = tuple(
    ORDERS[kind] for kind in (OrderKind.DRIVE, OrderKind.SHOOT, OrderKind.CONCENTRATE, OrderKind.SPOT)
)
