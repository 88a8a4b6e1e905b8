"""What is still to be done, as data on a stack, so that a game can be saved at any question.

Units are named by id. `core.fof.sequence.driver` says what runs each step, or asks each question.
"""

from msgspec import Struct

from core.fof.charts.agencies import AgencyKind, Shell
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Side
from core.fof.grid import Place
from core.fof.previews import Target


class Pending(Struct, tag=True, tag_field="step", omit_defaults=True):
    pass


class SetUp(Pending):
    # What is being edited, if anything.
    subject: str = ""


class Refitting(Pending):
    # The shares whose holders are still at work: 0 for the commander, or a platoon's number.
    waiting: list[int]
    # The unit that each changed last.
    in_hand: dict[int, str] = {}


class RunSection(Pending):
    section: Section


class Refresh(Pending):
    pass


class ChooseResupply(Pending):
    pass


class NextImpulse(Pending):
    pass


class ChooseImpulse(Pending):
    # Among the platoon leaders, at the together pace.
    leaders: bool = False


class Impulse(Pending):
    # None in general initiative.
    hq: int | None
    commands: int
    spent: int = 0
    # What each unit has done, and which have changed card (F-CMD-6).
    done: list[tuple[int, str]] = []
    moved: list[int] = []
    left_out: list[int] = []
    # The platoon whose leader now spends general initiative, and the commands that the commander has kept.
    passed_to: int = 0
    kept: int = 0
    # The skill that a unit will use on its next attempt of that kind (F-CAM-5).
    readied: dict[int, Skill] = {}


class Perform(Pending):
    """One unit's part in an order that has been paid for."""

    kind: OrderKind
    hq: int
    unit: int
    target: Target


class OfferExhort(Pending):
    failed: Perform


class ChooseStorey(Pending):
    unit: int
    upstairs: int


class ChooseBattalionFire(Pending):
    agency: AgencyKind
    shell: Shell
    at: Place
    added: list[Place] = []


class Capture(Pending):
    at: Place


class ChooseGuard(Pending):
    at: Place


class Retreats(Pending):
    pass


class NextVehicle(Pending):
    side: Side


class ChooseVehicle(Pending):
    pass


class VehicleAction(Pending):
    kind: OrderKind
    unit: int
    target: Target


class Driven(Pending):
    """A vehicle has entered a card, and has faced the fire there."""

    unit: int
    cards_left: int


class ChooseDrive(Pending):
    unit: int
    cards_left: int


class Reactions(Pending):
    vehicle: int
    moving: bool = False


class Shot(Pending):
    firer: int
    vehicle: int
    moving: bool = False
    reaction: bool = False
    quick: bool = False


class OfferShot(Pending):
    shot: Shot


class OfferEnding(Pending):
    pass


Step = (
    SetUp
    | Refitting
    | RunSection
    | Refresh
    | ChooseResupply
    | NextImpulse
    | ChooseImpulse
    | Impulse
    | Perform
    | OfferExhort
    | ChooseStorey
    | ChooseBattalionFire
    | Capture
    | ChooseGuard
    | Retreats
    | NextVehicle
    | ChooseVehicle
    | VehicleAction
    | Driven
    | ChooseDrive
    | Reactions
    | Shot
    | OfferShot
    | OfferEnding
)
