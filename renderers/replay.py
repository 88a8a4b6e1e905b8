"""A whole game as an animation."""

import io
from typing import ClassVar

import msgspec
from PIL import Image, ImageOps

from renderers.palette import TABLE
from renderers.sheet import SHEETS, Sheet

# Discord takes 10 MB, and phones should not have to.
MAX_BYTES = 5_000_000
_WIDTHS = (840, 640, 480, 320)
_FRAME_MS = 1400
_LAST_FRAME_MS = 5000


class ReplaySheet(Sheet, frozen=True):
    kind: ClassVar[str] = "replay"
    extension: ClassVar[str] = "gif"
    animated: ClassVar[bool] = True

    # Each frame's kind of sheet, and the sheet.
    frames: tuple[tuple[str, msgspec.Raw], ...]

    def draw(self) -> Image.Image:
        return self._frame(-1)

    def encoded(self) -> bytes:
        last = self.draw()
        largest = _size(last, _WIDTHS[0])
        frames = [_fitted(self._frame(index), largest) for index in range(len(self.frames))]
        for width in _WIDTHS:
            data = _animation([_fitted(frame, _size(last, width)) for frame in frames])
            if len(data) <= MAX_BYTES:
                break
        return data

    def _frame(self, index: int) -> Image.Image:
        kind, sheet = self.frames[index]
        return msgspec.json.decode(sheet, type=SHEETS[kind]).draw()


def _size(image: Image.Image, width: int) -> tuple[int, int]:
    # Telegram turns a GIF into a video, whose sides must be even.
    return width, round(image.height * width / image.width / 2) * 2


def _fitted(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A map can grow during a game, so frames are padded to one shape."""
    return image if image.size == size else ImageOps.pad(image, size, Image.Resampling.BICUBIC, TABLE)


def _animation(frames: list[Image.Image]) -> bytes:
    """One palette and no dithering, so that the GIF stores only what changes between frames."""
    samples = [frame.reduce(4) for frame in frames]
    strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * sample.height))
    palette = strip.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file = io.BytesIO()
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations if rest else _LAST_FRAME_MS, loop=0
    )
    return file.getvalue()
