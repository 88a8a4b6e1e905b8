"""What a platoon leader asks of the commander (F-PACE-3)."""

from msgspec import Struct

from core.engine.phrase import Phrase, phrase
from core.fof.charts.agencies import Shell
from core.fof.charts.orders import OrderKind
from core.fof.charts.terms import Named
from core.fof.grid import Place
from core.fof.previews import Target


class Need(Named):
    FIRE = "fire", phrase("fire")
    SMOKE = "smoke", phrase("a smoke screen")
    ACTIVATION = "activation", phrase("activation")
    COMMANDS = "commands", phrase("general initiative commands")
    HQ = "hq", phrase("a new HQ")


class Request(Struct, frozen=True):
    platoon: int
    need: Need
    turn: int
    at: Place | None = None

    @property
    def what(self) -> Phrase:
        if self.at is None:
            return self.need.label
        return phrase("{need} on {card}", need=self.need.label, card=str(self.at))

    def granted_by(self, kind: OrderKind, tag: str, target: Target) -> bool:
        """Whether that order, given to the unit with that tag, is what was asked for."""
        hq, shelling = f"hq{self.platoon}", (OrderKind.CALL_FOR_FIRE, OrderKind.INDIRECT_LAY)
        match self.need:
            case Need.FIRE:
                return (
                    kind in shelling and target.at == self.at and target.shell not in (Shell.WP, Shell.LIGHT)
                )
            case Need.SMOKE:
                return kind in shelling and target.at == self.at and target.shell is Shell.WP
            case Need.ACTIVATION:
                return kind is OrderKind.ACTIVATE and tag == hq
        return self.need is Need.HQ and kind is OrderKind.REBUILD_PLATOON_HQ and hq in target.units
