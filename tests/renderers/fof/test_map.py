import itertools

import msgspec
import pytest
from PIL import ImageChops

from renderers.fof.arrows import Arrow, Stroke
from renderers.fof.badges import Badge, badge_sprite
from renderers.fof.face import HEAD, Face, face_image
from renderers.fof.figures import Figure
from renderers.fof.frame import BORDER, MARGIN
from renderers.fof.glyphs import Glyph
from renderers.fof.layout import lay_out
from renderers.fof.map import Boundary, MapSheet
from renderers.fof.pieces import Counter, piece_sprite
from renderers.fof.scenery import Scenery
from renderers.fof.tile import Group, Tile
from renderers.sheet import encode
from tests.renderers.fof.sheets import counters, firefight, map_of, most_crowded, tile


def solid_box(placed):
    """Where a piece is opaque, from the middle of its card's contents."""
    left, top, right, bottom = placed.sprite.getchannel("a").point(lambda a: 255 * (a > 250)).getbbox()
    x, y = placed.at[0] - placed.sprite.width / 2, placed.at[1] - placed.sprite.height / 2
    return x + left, y + top, x + right, y + bottom


@pytest.mark.parametrize("place", [(2, 2), (4, 5)], ids=["in the grid", "beyond it"])
def test_the_most_crowded_card_holds_every_piece_inside_its_borders_and_apart(place):
    layout = map_of(most_crowded(*place)).layout()
    left, top, right, bottom = layout.boxes[place]
    held = layout.contents[place]
    trays = [one for one in held.placed if one.sprite.height > 100]
    pieces = [solid_box(one) for one in held.placed if one not in trays]

    assert len(pieces) == 2 + 13 + 7 + 20 + 16
    assert HEAD + held.height + tile(*place).face.foot <= bottom - top
    for box in map(solid_box, held.placed):
        assert max(-box[0], box[2]) <= (right - left) / 2 - BORDER + 2
    for one, other in itertools.combinations(pieces, 2):
        across, down = (min(one[i + 2], other[i + 2]) - max(one[i], other[i]) for i in (0, 1))
        # The Exposed sign stands a little proud of its counter, and may touch a neighbour's rim.
        assert min(across, down) <= 4


def test_only_the_crowded_row_grows():
    plain, crowded = map_of().layout(), map_of(tile(2, 1, Group(counters(12)))).layout()

    def heights(layout):
        return [layout.boxes[row, 4][3] - layout.boxes[row, 4][1] for row in (1, 2, 3)]

    assert [a < b for a, b in zip(heights(plain), heights(crowded), strict=True)] == [False, True, False]


@pytest.mark.parametrize("beyond", [(), (5,), (0, 5), (-1, 0)])
def test_a_counter_is_25_pixels_wide_on_a_phone_however_many_columns_the_enemy_adds(beyond):
    sheet = map_of(*(tile(2, column, Group(counters(2, enemy=True))) for column in beyond))
    left, _, right, _ = piece_sprite(counters(1)[0]).getchannel("a").point(lambda a: a > 128).getbbox()

    assert (right - left) * 400 / sheet.layout().width >= 25


def test_a_map_waits_in_the_outbox_and_is_drawn_the_same():
    sheet = firefight()
    first = sheet.draw()
    stored = msgspec.json.decode(msgspec.json.encode(sheet), type=MapSheet)

    map_of(most_crowded(2, 2)).draw()

    assert ImageChops.difference(first, stored.draw()).getbbox() is None


def test_the_sides_differ_in_outline_and_in_grey():
    ours, theirs = (piece_sprite(Counter("A", Figure.SQUAD, enemy)) for enemy in (False, True))
    corner = 11, 11

    assert ours.convert("L").getpixel((14, 36)) < 90 < 170 < theirs.convert("L").getpixel((14, 36))
    assert ours.getpixel(corner)[3] == 255
    assert theirs.getpixel(corner)[3] < 128


def test_each_border_is_dark_or_light_as_the_card_says():  # F-TN-1, F-TN-2
    face = Face(Scenery.FIELDS, light=("E", "SE", "S"))
    image = face_image(face, 0, (200, 300)).convert("L").crop((MARGIN, MARGIN, MARGIN + 200, MARGIN + 300))
    middles = {"N": (100, 3), "E": (196, 150), "S": (100, 296), "W": (3, 150)}
    corners = {"NW": (25, 3), "NE": (175, 3), "SE": (175, 296), "SW": (25, 296)}

    light = {side for side, at in (middles | corners).items() if image.getpixel(at) > 200}
    dark = {side for side, at in (middles | corners).items() if image.getpixel(at) < 50}

    assert (light, dark) == ({"E", "SE", "S"}, {"N", "NE", "SW", "W", "NW"})


def test_no_two_figures_or_signs_look_alike():
    figures = {piece_sprite(Counter("", figure)).tobytes() for figure in Figure}
    signs = {badge_sprite(Badge(glyph)).tobytes() for glyph in Glyph}

    assert (len(figures), len(signs)) == (len(Figure), len(Glyph))


def test_a_line_is_named_where_no_arrow_crosses_it():
    named = msgspec.structs.replace(map_of(), boundaries=(Boundary(1, "Phase line 1"),))
    crossed = msgspec.structs.replace(named, arrows=(Arrow((2, 1), (1, 1), Stroke.ENEMY_FIRE),))
    unnamed = msgspec.structs.replace(crossed, boundaries=(Boundary(1, " "),))

    left, _, right, _ = ImageChops.difference(crossed.draw(), unnamed.draw()).getbbox()

    box = crossed.layout().boxes[1, 2]
    assert box[0] < left < right < box[2]


def test_the_longest_activity_level_is_not_cut_short():
    words = ("Pesantemente Ingaggiat", "Pesantemente Ingaggiato")

    assert badge_sprite(Badge(None, words[0])).width < badge_sprite(Badge(None, words[1])).width


def test_a_large_crowded_map_is_light_enough_for_a_phone():
    sheet = map_of(*(most_crowded(2, column) for column in (1, 2, 3)))

    assert len(sheet.encoded()) < 500_000 < len(encode(sheet.draw()))


def test_a_crowded_staging_card_borrows_width_from_a_bare_one_and_stays_under_its_column():
    def boxes(crowd):
        staging = [
            Tile(0, column, f"0.{column}", Face(Scenery.STAGING), (Group(counters(crowd)),) * (column == 2))
            for column in range(1, 5)
        ]
        return lay_out([*map_of().tiles, *staging], 3, 4, 0).boxes

    six, eight = boxes(6), boxes(8)

    assert eight[0, 2][3] - eight[0, 2][1] == six[0, 2][3] - six[0, 2][1]
    assert all(eight[1, n][0] < (eight[0, n][0] + eight[0, n][2]) / 2 < eight[1, n][2] for n in range(1, 5))
    assert boxes(3)[0, 2][::2] == six[1, 2][::2]
