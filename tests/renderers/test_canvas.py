import pytest
from PIL import Image

from renderers.canvas import Canvas, stamp
from renderers.palette import CLEAR
from renderers.paths import traced


def test_edges_are_smooth_and_keep_their_colour():
    canvas = Canvas(40, 40, centred=True)
    canvas.circle((0, 0), 15, "#ff0000")

    seen = [colour for _, colour in canvas.finish().convert("RGBA").getcolors() if colour[3]]

    assert len(seen) > 4
    assert all(red > 250 for red, *_ in seen)


def test_a_see_through_colour_blends_and_clear_rubs_out():
    canvas = Canvas(20, 20)
    canvas.box((0, 0, 20, 20), "#000000")
    canvas.box((-5, -5, 10, 30), "#ffffff80")
    canvas.box((15, 0, 20, 20), CLEAR)
    image = canvas.finish()

    assert image.getpixel((4, 4)) == (128, 128, 128, 255)
    assert image.getpixel((18, 4))[3] == 0


def test_covering_reaches_every_corner_and_blends_a_see_through_colour():
    canvas = Canvas(4, 4, centred=True)
    canvas.cover("#000000")
    canvas.cover("#ffffff80")

    assert canvas.finish().getcolors() == [(16, (128, 128, 128, 255))]


@pytest.mark.parametrize(
    ("placing", "pixel"),
    [({}, (30, 20)), ({"turn": 90}, (20, 30)), ({"mirror": True}, (10, 20)), ({"scale": 1.5}, (35, 20))],
)
def test_drawing_can_be_turned_mirrored_and_scaled(placing, pixel):
    canvas = Canvas(40, 40)
    with canvas.at(20, 20, **placing):
        canvas.circle((10, 0), 2, "#000000")

    assert canvas.finish().getpixel(pixel)[3] == 255


def test_a_repeated_drawing_lies_where_the_same_drawing_would():
    def tick(canvas, colour):
        canvas.box((0, -4, 6, 0), colour)

    once, repeated = Canvas(40, 40), Canvas(40, 40)
    with once.at(scale=2), once.at(8, 12):
        tick(once, "#ff000080")
    with repeated.at(scale=2):
        repeated.repeat((8, 12), 7, tick, "#ff000080")

    assert once.finish().getbbox()
    assert repeated.finish().tobytes() == once.finish().tobytes()


def test_path_data_gives_one_outline_for_each_move():
    triangle, bow = traced("M0 0 4 0 L4-3 Z M0 0 Q5 10 10 0")

    assert triangle == ((0, 0), (4, 0), (4, -3), (0, 0))
    assert (5, 5) in bow


def test_a_paragraph_stays_inside_its_box():
    canvas = Canvas(200, 200)
    canvas.paragraph((50, 50, 150, 150), "Every unit in the section may move and battle. " * 3, 30)

    left, top, right, bottom = canvas.finish().getbbox()

    assert min(left, top) >= 49
    assert max(right, bottom) <= 151


def test_a_stamp_is_centred_on_its_point():
    image = Image.new("RGB", (20, 20))
    stamp(image, Image.new("RGBA", (4, 6), "#ffffff"), (10, 10))

    assert image.getbbox() == (8, 7, 12, 13)
