"""Cover markers (F-TER-4 to F-TER-7, F-MOV-5)."""

from itertools import product
from string import ascii_lowercase

from core.fof.attempts import Attempt, plan
from core.fof.board.card import Card, Cover
from core.fof.charts.action_deck import Mark
from core.fof.charts.terms import ENEMY
from core.fof.charts.terrain import BUILDING_DIE, CoverKind, CoverType
from core.fof.events import CoverFound, Purpose
from core.fof.grid import Direction, Place
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit

_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
_BUILDINGS = (CoverKind.LIGHT_BUILDING, CoverKind.STRONG_BUILDING)


def add_cover(
    card: Card, row: CoverType, *, known: bool, found: bool = False, facing: Direction | None = None
) -> int:
    """Gives the marker's index. The first building on a tall card brings an upper storey after it."""
    index = len(card.covers)
    kind, capacity = row.kind, row.capacity
    added = [
        Cover(
            kind,
            found=found,
            capacity=capacity,
            facing=facing if capacity and not row.deep else None,
            own=row.own,
        )
    ]
    if kind in _BUILDINGS and card.terrain.upper_storey and upstairs(card) is None:
        added.append(Cover(kind, upper_storey=True, capacity=1 if card.terrain.tower else None, own=row.own))
    for cover in added:
        card.covers.append(cover)
        if known:
            make_known(card, cover)
    return index


def make_known(card: Card, cover: Cover) -> None:
    cover.letter = _LETTERS[sum(bool(other.letter) for other in card.covers)]


def upstairs(card: Card) -> int | None:
    return next((index for index, cover in enumerate(card.covers) if cover.upper_storey), None)


def cover_left(card: Card, *, unknown_too: bool = False) -> int:
    """What an unspotted enemy has found does not count against the company, which cannot know of it."""
    found = sum(cover.found and (unknown_too or bool(cover.letter)) for cover in card.covers)
    return max(0, card.terrain.cover_limit - found)


def has_room(state: State, unit: Unit, place: Place, cover: int, *, as_known: bool = False) -> bool:
    """A marker holds one side at a time, and some hold only a few steps."""
    if unit.vehicle:
        return False
    under = [u for u in state.units if u.cover == cover and u.at == place and u is not unit]
    if any(other.side is not unit.side and (other.spotted or not as_known) for other in under):
        return False
    capacity = state.map[place].covers[cover].capacity
    return capacity is None or unit.steps + sum(u.steps for u in under if u.side is unit.side) <= capacity


def best_free_cover(state: State, unit: Unit, place: Place) -> int | None:
    """Only a pinned unit goes where it could not fight (F-TER-8)."""
    covers = state.map[place].covers
    fit = [index for index, cover in enumerate(covers) if unit.pinned or not cover.type.deep]
    free = [index for index in fit if has_room(state, unit, place, index)]
    return max(free, key=lambda index: covers[index].type.value, default=None)


def can_seek(state: State, unit: Unit) -> bool:
    return cover_left(state.map[unit.at], unknown_too=unit.side is ENEMY) > 0


def seeking(state: State, unit: Unit) -> Attempt:
    return plan(state, unit, Mark.COVER, base=state.map[unit.at].terrain.cover_draw)


def draw_cover(referee: Referee, card: Card, *, secret: bool) -> CoverType:
    """F-TER-5."""
    theatre = referee.state.mission.theatre
    if not card.terrain.buildings:
        return theatre.cover_type(CoverKind.BASIC)
    number = referee.roll(BUILDING_DIE, Purpose.BUILDING, secret=secret)
    return theatre.cover_type(card.terrain.cover_found(number))


def find_cover(referee: Referee, unit: Unit) -> int:
    card = referee.state.map[unit.at]
    row = draw_cover(referee, card, secret=not unit.spotted)
    index = add_cover(card, row, known=unit.spotted, found=True)
    referee.tell(CoverFound(unit.who, row.kind, len(card.covers) > index + 1, row.title), unit)
    return index


def cover_beside(state: State, unit: Unit, host: Unit) -> int | None:
    """The host's cover marker if the unit fits under it, and otherwise the open."""
    return host.cover if host.cover is not None and has_room(state, unit, host.at, host.cover) else None
