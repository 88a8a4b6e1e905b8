"""What a move holds in store that a glance at the map does not show."""

from collections.abc import Iterator

from core.engine.phrase import Phrase, phrase
from core.fof.board.movement import drops_load
from core.fof.fire.basic import into_own_fire
from core.fof.fire.markers import EXPLOSIVES
from core.fof.grid import Place
from core.fof.orders.order import place_of
from core.fof.previews import Target
from core.fof.state import State
from core.fof.units.loads import droppable, excess_ammo
from core.fof.units.unit import Unit


def catches_of_a_move(state: State, movers: list[Unit], target: Target) -> Iterator[Phrase]:
    """`movers` are in the order in which they go."""
    place = place_of(target)
    yield from mines_on(state, place)
    if target.cover:
        yield from _of_the_cover(state, movers, target)
    if place != movers[0].at:
        yield from _of_the_journey(state, movers, place)


def mines_on(state: State, place: Place) -> Iterator[Phrase]:
    if state.map[place].mines:
        yield phrase("That card is mined.")


def _of_the_cover(state: State, movers: list[Unit], target: Target) -> Iterator[Phrase]:
    card = state.map[place_of(target)]
    index = card.cover_lettered(target.cover)
    assert index is not None
    if any(marker.vof in EXPLOSIVES and marker.cover == index for marker in card.markers):
        yield phrase("A grenade or charge will go off under that cover this turn.")
    if card.unspotted:
        yield phrase("If an unspotted enemy holds that cover, the move ends in the open.")
    if (room := card.covers[index].capacity) is None:
        return
    room -= sum(unit.steps for unit in state.at(card.at, movers[0].side) if unit.cover == index)
    outside = []
    for unit in movers:
        if unit.steps <= room:
            room -= unit.steps
        else:
            outside.append(unit.tag)
    if outside:
        yield phrase("With no room under that cover, these stop in the open: {units}.", units=tuple(outside))


def _of_the_journey(state: State, movers: list[Unit], place: Place) -> Iterator[Phrase]:
    if any(mission.pending for mission in state.map[place].missions):
        yield phrase("Shells will land on that card this turn.")
    if into_own_fire(state, movers, place):
        yield phrase("Our own fire would fall on that card. Cease or shift it before the turn ends.")
    for unit in movers:
        dropped = droppable(unit) if drops_load(unit) and not (unit.vehicle or unit.aboard) else []
        if items := tuple(dict.fromkeys(item.label for item, _ in (*dropped, *excess_ammo(unit)))):
            yield phrase("{unit} leaves behind: {items}.", unit=unit.tag, items=items)
