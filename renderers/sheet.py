"""A picture before it is drawn."""

import io
from typing import Any, ClassVar

from msgspec import Struct
from PIL import Image

from renderers.hotspots import PagePicture

SHEETS: dict[str, type["Sheet"]] = {}

# The first is enough for all but the most crowded maps.
_MAP_QUALITIES = (82, 66, 45)


class Sheet(Struct, frozen=True, omit_defaults=True):
    """Plain data that can wait in the outbox and be drawn later. Its words are already translated."""

    # The stored name of this kind of picture, such as "m44.map".
    kind: ClassVar[str]
    extension: ClassVar[str] = "jpg"
    animated: ClassVar[bool] = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" in cls.__dict__:
            SHEETS[cls.kind] = cls

    def draw(self) -> Image.Image:
        """An RGB image."""
        raise NotImplementedError

    def encoded(self) -> bytes:
        return encode(self.draw())

    def for_page(self) -> PagePicture:
        """As the board page shows it, with the outlines of whatever can be tapped."""
        return PagePicture(self.encoded())


def encode(image: Image.Image, quality: int = 88, subsampling: str = "4:4:4") -> bytes:
    """JPEG at 4:4:4 keeps small coloured text sharp, in a sixth of the time that PNG takes."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality, subsampling=subsampling)
    return file.getvalue()


def encode_map(image: Image.Image, most_bytes: int) -> bytes:
    """A map's lettering is large, so coarser colour does not show. It saves a third of the time."""
    for quality in _MAP_QUALITIES:
        if len(encoded := encode(image, quality, "4:2:0")) < most_bytes:
            break
    return encoded
