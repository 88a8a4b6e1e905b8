import msgspec
import pytest

from core.m44.board import BOARDS
from core.m44.scenario import Tile
from core.m44.sides import Side
from core.m44.terrain import Terrain
from renderers.m44 import layout
from renderers.m44.sheets import MapSheet, map_sheet
from tests.renderers.m44.pictures import at, changed_hexes, pixel_of, unit, view_of


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_a_turned_board_covers_the_same_places_with_its_sections_swapped(board):  # M-BRD-7
    turned = [{layout.shown_at(board, each, True) for each in section} for section in board.sections]
    assert turned == [set(section) for section in reversed(board.sections)]


def test_a_unit_on_a_turned_board_is_drawn_in_the_opposite_place():
    empty = map_sheet(view_of(turned=True)).draw()
    manned = map_sheet(view_of(turned=True, units=(unit("B2", side=Side.AXIS),))).draw()
    assert changed_hexes(empty, manned) == {"K8"}


def test_a_road_turns_with_the_board():
    def ends(direction, name, turned):
        image = map_sheet(view_of([Tile(at(name), Terrain.ROAD, road=(direction,))], turned=turned)).draw()
        return image.crop((*pixel_of("K7", -45, -10), *pixel_of("K7", 45, 10))).tobytes()

    east, west = 0, 3
    assert ends(east, "C3", True) == ends(west, "K7", False) != ends(east, "K7", False)


def test_a_sheet_that_was_stored_before_boards_could_turn_is_drawn_as_it_was():
    sheet = map_sheet(view_of(units=(unit("B2"),)))
    stored = msgspec.json.decode(msgspec.json.encode(sheet))
    del stored["view"]["turned"]
    again = msgspec.json.decode(msgspec.json.encode(stored), type=MapSheet)
    assert again.draw().tobytes() == sheet.draw().tobytes()
