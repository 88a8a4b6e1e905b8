"""Answers to players' questions. They tell nothing that is hidden (F-GEN-5)."""

from typing import NamedTuple

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.board.sight import Blocked, obstacle
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.grid import Place
from core.fof.orders.impulse import ImpulseMenu
from core.fof.orders.menu import us_unit
from core.fof.orders.vehicle_menu import VehicleMenu
from core.fof.state import State
from core.fof.view import View


class Sight(NamedTuple):
    clear: bool
    reason: Phrase
    rule: str


def why_not(state: State, tag: str) -> list[tuple[OrderKind, Refused]]:
    """Each order that would suit a unit but is not on its menu now, with the reason."""
    unit = us_unit(state, tag)
    if state.impulse:
        return ImpulseMenu(state, state.impulse).why_not(unit)
    if state.section is Section.VEHICLES:
        return VehicleMenu(state).why_not(unit)
    raise Refused(phrase("Orders are given during an impulse, and none is under way."), "F-3.3")


def line_of_sight(view: View, origin: Place, target: Place) -> Sight:
    """Each end counts at the level of its highest known unit."""
    found = obstacle(view, origin, _level(view, origin), target, _level(view, target))
    if found is None:
        return Sight(
            True, phrase("{origin} sees {target}.", origin=str(origin), target=str(target)), "F-LOS-1"
        )
    blocked, card = found[0], str(found[1])
    reason, rule = {
        Blocked.STAGING: (phrase("No line of sight goes into or out of the staging area."), "F-MAP-2"),
        Blocked.CROOKED: (phrase("Sight runs only along rows, columns and diagonals."), "F-LOS-1"),
        Blocked.TOO_FAR: (phrase("Sight reaches three cards at most."), "F-LOS-1"),
        Blocked.DARK: (phrase("In this visibility, sight reaches only adjacent cards."), "F-VIS-2"),
        Blocked.SMOKE: (phrase("Smoke or shellfire on {card} blocks the view.", card=card), "F-LOS-3"),
        Blocked.UNKNOWN: (
            phrase("{card} is face down or missing, so it blocks the view.", card=card),
            "F-LOS-2",
        ),
        Blocked.TERRAIN: (phrase("The terrain on {card} blocks the view.", card=card), "F-LOS-2"),
    }[blocked]
    return Sight(False, reason, rule)


def seen_from(view: View, origin: Place) -> list[Place]:
    """Every other card in its line of sight."""
    return [
        card.at for card in view.cards if line_of_sight(view, origin, card.at).clear and card.at != origin
    ]


def _level(view: View, place: Place) -> int:
    card = view.card(place)
    if card is None:
        raise Refused(phrase("There is no card at {card}.", card=str(place)))
    upstairs = {cover.letter for cover in card.covers if cover.upper_storey}
    return card.level + any(unit.cover in upstairs for unit in view.units_at(place))
