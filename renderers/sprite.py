"""The one form of every picture that has clear parts."""

from PIL import Image

# Each colour is multiplied by its alpha. Such an image is laid over another five times as fast as an RGBA
# one, and is scaled down without being converted.
SPRITE = "RGBa"


def lay(image: Image.Image, sprite: Image.Image, corner: tuple[int, int] = (0, 0)) -> None:
    """Over an RGB image, or over another sprite."""
    # A map has hundreds of small ones, for which the checks in `Image.paste` take longer than the pixels.
    (left, top), pixels = corner, sprite.im
    width, height = pixels.size
    image.im.paste(pixels, (left, top, left + width, top + height), pixels)


def cut_out(sprite: Image.Image, mask: Image.Image) -> Image.Image:
    """As much of the sprite as a grey mask lets through."""
    part = Image.new(SPRITE, sprite.size)
    part.im.paste(sprite.im, (0, 0, *sprite.size), mask.im)
    return part
