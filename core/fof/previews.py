"""What an option tells a player before he takes it. None of it is hidden from him (F-GEN-5)."""

from enum import StrEnum

from msgspec import Struct

from core.engine.phrase import Phrase
from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.units import Kind
from core.fof.grid import Place


class Question(StrEnum):
    """The `kind` of a decision."""

    REFIT = "refit"
    SET_UP = "setup"
    NEXT_IMPULSE = "next_impulse"
    ORDERS = "orders"
    EXHORT = "exhort"
    UPPER_STOREY = "upper_storey"
    BATTALION_FIRE = "battalion_fire"
    RESUPPLY = "resupply"
    GUARD = "guard"
    VEHICLES = "vehicles"
    DRIVE_ON = "drive_on"
    REACTION_SHOT = "reaction_shot"
    QUICK_SHOT = "quick_shot"
    ENDING = "ending"


class Target(Struct, frozen=True, omit_defaults=True):
    """All that an order names after its unit and its action."""

    at: Place | None = None
    # The letter of a cover marker on that card; "" is the open.
    cover: str = ""
    units: tuple[str, ...] = ()
    item: Item | None = None
    agency: AgencyKind | None = None
    shell: Shell | None = None
    team: Kind | None = None

    @property
    def words(self) -> tuple[str, ...]:
        named = [str(word) for word in (self.agency, self.shell, self.item, self.team) if word]
        return (*named, *self.units, f"{self.at}{self.cover}") if self.at else (*named, *self.units)


class OrderPreview(Struct, frozen=True):
    kind: OrderKind
    unit: str
    target: Target
    cost: int
    # The cards drawn: 0 if it needs no draw. None, like `chance`, where the number would tell a secret.
    cards: int | None = 0
    # From 0 to 1. For a platoon, the mean of its members'; for an anti-tank shot, that the vehicle goes.
    chance: float | None = 1.0
    # Who takes part in a platoon order.
    members: tuple[str, ...] = ()
    # What the player might not expect, such as a radio left behind.
    warnings: tuple[Phrase, ...] = ()
    # Each member's own chance, where they draw.
    chances: tuple[float, ...] = ()


class Choice(Struct, frozen=True):
    """The preview of every option that is not an order."""

    label: Phrase
    unit: str | None = None
    at: Place | None = None
