"""The action menus (F-ACT-1 to F-ACT-37). An order's value is the word typed for it."""

from core.engine.phrase import phrase
from core.fof.charts.terms import Named


class OrderKind(Named):
    MOVE = "move", phrase("Move")
    PLATOON_MOVE = "platoon_move", phrase("Move the platoon")
    INFILTRATE = "infiltrate", phrase("Infiltrate")
    PLATOON_INFILTRATE = "platoon_infiltrate", phrase("Infiltrate with the platoon")
    SEEK_COVER = "cover", phrase("Seek cover")
    MOVE_WITHIN = "reposition", phrase("Move within the card")
    INFILTRATE_WITHIN = "sneak", phrase("Infiltrate within the card")
    CLEAR_MINES = "clear_mines", phrase("Clear the mines")
    ACTIVATE = "activate", phrase("Activate")
    READY = "ready", phrase("Activate for the vehicle phase")
    SPOT = "spot", phrase("Spot")
    CONCENTRATE = "concentrate", phrase("Concentrate fire")
    PLATOON_CONCENTRATE = "platoon_concentrate", phrase("Concentrate the platoon's fire")
    GRENADE = "grenade", phrase("Grenade attack")
    PLATOON_GRENADE = "platoon_grenade", phrase("Platoon grenade attack")
    THROW_CHARGE = "throw_charge", phrase("Throw a demolition charge")
    PLACE_CHARGE = "place_charge", phrase("Place a demolition charge")
    FLAME = "flame", phrase("Flamethrower attack")
    CALL_FOR_FIRE = "call", phrase("Call for fire")
    INDIRECT_LAY = "lay", phrase("Indirect lay")
    CEASE_FIRE = "cease", phrase("Cease fire")
    SHIFT_FIRE = "shift", phrase("Shift fire")
    FIRE_FPL = "fpl", phrase("Fire the final protective line")
    FIRE_FPF = "fpf", phrase("Call final protective fire")
    UNPIN = "unpin", phrase("Unpin")
    IMPROVE = "improve", phrase("Improve the team")
    RESTORE = "restore", phrase("Restore the front side")
    STEP_DOWN = "step_down", phrase("Become a Fire Team")
    DETACH = "detach", phrase("Detach a team")
    SUPPLEMENT = "supplement", phrase("Supplement the squad")
    RECONSTITUTE = "reconstitute", phrase("Reconstitute a squad")
    EXHORT = "exhort", phrase("Exhort")
    DEPLOY = "deploy", phrase("Use smoke or a flare")
    REBUILD_PLATOON_HQ = "rebuild_hq", phrase("Rebuild a platoon HQ")
    REBUILD_CO_HQ = "rebuild_co", phrase("Rebuild the company HQ")
    CREATE_RUNNER = "runner", phrase("Create a runner")
    DISPATCH_RUNNER = "dispatch", phrase("Dispatch the runner")
    DISMISS_RUNNER = "dismiss", phrase("Dismiss the runner")
    SWITCH_NET = "net", phrase("Switch radio net")
    REPAIR_LINE = "repair", phrase("Repair the phone line")
    MOVE_CCP = "ccp", phrase("Move the casualty collection point")
    PICK_UP = "pick_up", phrase("Pick up")
    HAND_OVER = "give", phrase("Hand over")
    EMBARK = "embark", phrase("Embark")
    DISEMBARK = "disembark", phrase("Disembark")
    DROP = "drop", phrase("Drop")
    LEAVE_OUT = "leave_out", phrase("Stay out of platoon orders")
    REJOIN = "rejoin", phrase("Join in platoon orders")
    KEEP_LINE = "keep_line", phrase("Stop laying phone line")
    LAY_LINE = "lay_line", phrase("Lay phone line")
    # In the vehicle phase.
    DRIVE = "drive", phrase("Drive")
    SHOOT = "shoot", phrase("Anti-tank shot")
    WAIT = "wait", phrase("Do nothing")

    @property
    def rule(self) -> str:
        return _RULES[self]

    @property
    def cost(self) -> int:
        return _COSTS.get(self, 1)


_K = OrderKind
PLATOON_ORDERS = (_K.PLATOON_MOVE, _K.PLATOON_INFILTRATE, _K.PLATOON_CONCENTRATE, _K.PLATOON_GRENADE)
_FREE = (_K.DROP, _K.LEAVE_OUT, _K.REJOIN, _K.KEEP_LINE, _K.LAY_LINE, _K.DRIVE, _K.SHOOT, _K.WAIT)
_COSTS = dict.fromkeys(PLATOON_ORDERS, 2) | dict.fromkeys(_FREE, 0)
_MENU = (
    (_K.ACTIVATE,),
    (_K.EXHORT,),
    (_K.DEPLOY,),
    (_K.REBUILD_PLATOON_HQ,),
    (_K.REBUILD_CO_HQ,),
    (_K.CREATE_RUNNER,),
    (_K.DISPATCH_RUNNER,),
    (_K.DISMISS_RUNNER,),
    (_K.READY,),
    (_K.SWITCH_NET,),
    (_K.REPAIR_LINE,),
    (_K.MOVE_CCP,),
    (_K.MOVE,),
    (_K.PLATOON_MOVE, _K.LEAVE_OUT, _K.REJOIN),
    (_K.INFILTRATE,),
    (_K.PLATOON_INFILTRATE,),
    (_K.SEEK_COVER,),
    (_K.MOVE_WITHIN,),
    (_K.INFILTRATE_WITHIN,),
    (_K.PICK_UP, _K.HAND_OVER, _K.EMBARK, _K.DISEMBARK),
    (_K.UNPIN,),
    (_K.IMPROVE,),
    (_K.RESTORE,),
    (_K.STEP_DOWN,),
    (_K.DETACH,),
    (_K.SUPPLEMENT,),
    (_K.RECONSTITUTE,),
    (_K.SPOT,),
    (_K.CONCENTRATE, _K.PLATOON_CONCENTRATE),
    (_K.GRENADE, _K.PLATOON_GRENADE),
    (_K.THROW_CHARGE, _K.PLACE_CHARGE),
    (_K.FLAME,),
    (_K.CALL_FOR_FIRE,),
    (_K.INDIRECT_LAY,),
    (_K.CEASE_FIRE,),
    (_K.SHIFT_FIRE,),
    (_K.FIRE_FPL, _K.FIRE_FPF),
)
_RULES = {kind: f"F-ACT-{line}" for line, kinds in enumerate(_MENU, 1) for kind in kinds} | {
    _K.DROP: "F-UNIT-9",
    _K.CLEAR_MINES: "F-UNIT-10",
    _K.KEEP_LINE: "F-COM-4",
    _K.LAY_LINE: "F-COM-4",
    _K.DRIVE: "F-VEH-3",
    _K.SHOOT: "F-VEH-4",
    _K.WAIT: "F-3.6",
}
