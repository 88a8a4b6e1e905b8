"""Pictures that are drawn once and used often, kept within a fixed amount of memory."""

import functools
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import ParamSpec

from cachetools import LRUCache
from PIL import Image

P = ParamSpec("P")

MEGABYTE = 1024 * 1024
_BYTES_PER_PIXEL = 4
_BYTES_PER_ENTRY = 1024

# Pillow then builds every large image from blocks of one size. Otherwise maps of many sizes
# leave holes in the heap that cost tens of megabytes.
Image.core.set_block_size(MEGABYTE)  # type: ignore[attr-defined]


class ImageCache:
    """A decorator that remembers images by their arguments and forgets the least recently used.

    Callers share the images, so they must copy one before drawing on it.
    """

    def __init__(self, most_bytes: int) -> None:
        self._lock = threading.Lock()
        self.most_bytes = most_bytes

    @property
    def most_bytes(self) -> int:
        return int(self._images.maxsize)

    @most_bytes.setter
    def most_bytes(self, most: int) -> None:
        """A new size starts empty."""
        self._images: LRUCache[Hashable, Image.Image] = LRUCache(most, _weight)

    @property
    def held_bytes(self) -> int:
        return int(self._images.currsize)

    def __call__(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        # Not `cachetools.cached`, which would hold on to the cache of the old size.
        @functools.wraps(draw)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = (draw, args, *kwargs.items())
            try:
                with self._lock:
                    return self._images[key]
            except KeyError:
                pass
            image = draw(*args, **kwargs)
            # An image larger than the whole cache is refused.
            with self._lock, suppress(ValueError):
                self._images[key] = image
            return image

        return remembered

    def clear(self) -> None:
        with self._lock:
            self._images.clear()


def _weight(image: Image.Image) -> int:
    return image.width * image.height * _BYTES_PER_PIXEL + _BYTES_PER_ENTRY


# Small things that are slow to draw: tiles, counters, cards, words.
sprites = ImageCache(50 * MEGABYTE)
# The few empty boards, on which every map begins.
bare_boards = ImageCache(46 * MEGABYTE)
# Whatever is quickly put together again from those. With many games it misses often, and evicts neither.
backdrops = ImageCache(12 * MEGABYTE)
