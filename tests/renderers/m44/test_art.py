"""Every row of the rules' tables has a picture, and no two look alike."""

from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from core.m44.board import Face
from core.m44.cards import Card
from core.m44.dice import Die
from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.sides import Side
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UNITS, Arm, UnitType
from renderers.m44.cards import SHORT_HEIGHT, card_sprite
from renderers.m44.counters import CAR_ART, counter, look_of
from renderers.m44.dice import die
from renderers.m44.hex_close_up import large_hex
from renderers.m44.scenery.ground import EDGES, TEMPERATE
from renderers.m44.tiles import TileLook, tile
from renderers.palette import channels
from tests.renderers.m44.pictures import unit


def alike(pictures, shrink):
    """The pairs that differ clearly in fewer than four pixels, when that much smaller and in grey."""
    small = {name: picture.convert("L").reduce(shrink) for name, picture in pictures.items()}
    return [
        (a, b)
        for a, b in combinations(small, 2)
        if sum(ImageChops.difference(small[a], small[b]).histogram()[24:]) < 4
    ]


def test_each_terrain_has_its_own_picture():
    pictures = {kind: large_hex(Face.COUNTRY, kind, None, None, Side.ALLIES) for kind in Terrain}

    assert alike(pictures, 6) == []


def test_each_obstacle_has_its_own_picture():
    pictures = {
        kind: large_hex(Face.COUNTRY, Terrain.OPEN, kind, None, Side.ALLIES) for kind in [None, *Obstacle]
    }

    assert alike(pictures, 6) == []


def test_each_obstacle_but_a_crossing_shows_from_under_a_counter():
    kinds = [None, *(kind for kind in Obstacle if not OBSTACLES[kind].crossing and "bridge" not in kind)]
    pictures = {
        kind: large_hex(Face.COUNTRY, Terrain.OPEN, kind, UnitType.INFANTRY, Side.ALLIES) for kind in kinds
    }

    assert alike(pictures, 6) == []


@pytest.mark.parametrize("side", Side)
def test_each_kind_of_unit_has_its_own_picture(side):
    pictures = {kind: large_hex(Face.COUNTRY, Terrain.OPEN, None, kind, side) for kind in UnitType}

    assert alike(pictures, 6) == []


def test_each_train_has_a_car():
    assert set(CAR_ART) == {kind for kind in UnitType if UNITS[kind].arm is Arm.TRAIN}


def test_each_card_is_known_by_its_picture_alone():
    assert alike({card: card_sprite(card, "", "", False, SHORT_HEIGHT) for card in Card}, 3) == []


def test_each_face_of_the_die_differs_and_shows_whether_it_hit():
    assert alike({(face, hit): die(face, hit, False) for face in Die for hit in (False, True)}, 3) == []


def test_the_sides_differ_in_outline_and_in_grey():
    allies, axis = (counter(look_of(unit("A1", side=side))) for side in (Side.ALLIES, Side.AXIS))

    def brightness(sprite):
        return ImageStat.Stat(sprite.convert("RGBA").convert("L").crop((24, 20, 84, 64))).median[0]

    corner = (17, 15)
    assert allies.getpixel(corner)[3] < 100 < axis.getpixel(corner)[3]
    assert brightness(axis) - brightness(allies) > 100


@pytest.mark.parametrize("terrain", [Terrain.OPEN, Terrain.FOREST, Terrain.TOWN, Terrain.HILL])
def test_terrain_changes_with_the_face_of_the_board(terrain):
    faces = (Face.COUNTRY, Face.WINTER, Face.DESERT)

    assert len({tile(TileLook(terrain, face)).tobytes() for face in faces}) == 3


@pytest.mark.parametrize(
    "exits", [(0, 3), (1, 5), (0, 1, 3), (0, 3, 5), (0, 1, 3, 4), (0, 2, 4), (3,), (1, 2)]
)
@pytest.mark.parametrize("kind", ["road", "river"])
def test_a_road_or_river_reaches_the_middle_of_its_exits_and_no_other_edge(kind, exits):
    if kind == "road":
        sprite, colour = tile(TileLook(Terrain.ROAD, Face.COUNTRY, road=exits)), TEMPERATE.road
    else:
        sprite, colour = tile(TileLook(Terrain.RIVER, Face.COUNTRY, course=exits)), TEMPERATE.water
    off = ImageChops.difference(
        sprite.convert("RGBA").convert("RGB"), Image.new("RGB", sprite.size, channels(colour)[:3])
    )

    def reaches(x, y):
        x, y = round(sprite.width / 2 + x * 0.92), round(sprite.height / 2 + y * 0.92)
        return any(max(off.getpixel((x + dx, y + dy))) < 12 for dx in (-3, 0, 3) for dy in (-3, 0, 3))

    assert tuple(number for number, edge in enumerate(EDGES) if reaches(*edge)) == exits
