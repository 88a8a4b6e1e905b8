from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from renderers.cache import MEGABYTE, ImageCache


def squares(cache):
    drawn = []

    @cache
    def square(shade, side=256):
        drawn.append(shade)
        return Image.new("RGB", (side, side), (shade, 0, 0))

    return square, drawn


def test_an_image_is_drawn_once_for_the_same_arguments():
    square, drawn = squares(ImageCache(MEGABYTE))

    assert square(1) is square(1)
    assert square(1, side=8).size == (8, 8)
    assert drawn == [1, 1]


def test_the_least_recently_used_image_is_forgotten_first():
    square, drawn = squares(ImageCache(MEGABYTE))  # room for three

    for shade in (1, 2, 3, 1, 4, 1, 2):
        square(shade)

    assert drawn == [1, 2, 3, 4, 2]


def test_an_image_larger_than_the_cache_is_returned_but_not_kept():
    cache = ImageCache(MEGABYTE)
    square, _ = squares(cache)

    assert square(1, side=1000).width == 1000
    assert cache.held_bytes == 0


def test_threads_get_the_right_images_and_keep_within_the_bound():
    cache = ImageCache(MEGABYTE)
    square, _ = squares(cache)
    shades = [number % 7 for number in range(500)]

    with ThreadPoolExecutor(8) as pool:
        seen = list(pool.map(lambda shade: square(shade).getpixel((0, 0))[0], shades))

    assert seen == shades
    assert 0 < cache.held_bytes <= MEGABYTE
