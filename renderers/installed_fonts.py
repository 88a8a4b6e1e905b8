"""The machine's own fonts, for the scripts that ours lacks."""

import unicodedata
from functools import cache, lru_cache

from PIL import ImageFont, features

_NO_SUCH_LETTER = "\uffff"
# Of Linux, Windows and macOS. Pillow looks for each in the system's font folders.
_FILES = (
    *("DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "wqy-zenhei.ttc", "ipag.ttf"),
    *(
        "DroidSansFallbackFull.ttf",
        "NotoSansSymbols2-Regular.ttf",
        "NotoEmoji-Regular.ttf",
        "Symbola_hint.ttf",
    ),
    *("arialbd.ttf", "YuGothB.ttc", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "seguisym.ttf"),
    *("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "FreeSerif.ttf", "unifont.otf"),
)


def has_letter(font: ImageFont.FreeTypeFont, character: str) -> bool:
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_SUCH_LETTER))


@cache
def _installed(file: str) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(file, 24, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


@lru_cache(maxsize=4096)
def file_with(character: str) -> str | None:
    """Without Raqm, Pillow would set Arabic and Hebrew backwards, which is worse than a stand-in."""
    if unicodedata.bidirectional(character) in ("R", "AL") and not features.check("raqm"):
        return None
    script = unicodedata.name(character, "").partition(" ")[0].capitalize()
    for file in (*_FILES, f"NotoSans{script}-Regular.ttf"):
        if (font := _installed(file)) and has_letter(font, character):
            return str(font.path)
    return None


@lru_cache(maxsize=16)
def installed_font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)
