import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageFile

from core.cards.poker import POKER_CARDS
from core.engine.files import BadFile
from renderers.cards.custom import TextCardSheet
from renderers.cards.cutting import cut, joined
from renderers.cards.dice import NumberDiceSheet
from renderers.cards.playing import PlayingCardSheet

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (0, 0, 0)]


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def six_cards():
    sheet = Image.new("RGB", (120, 120))
    for number, colour in enumerate(COLOURS):
        row, column = divmod(number, 3)
        sheet.paste(colour, (column * 40, row * 60, column * 40 + 40, row * 60 + 60))
    return sheet


def colours(cards):
    middles = (Image.open(io.BytesIO(card)).getpixel((20, 30)) for card in cards)
    return [tuple(255 * (level > 127) for level in middle) for middle in middles]


def test_every_rank_and_suit_looks_different():
    cards = [*POKER_CARDS[:13], *POKER_CARDS[13:52:13], *POKER_CARDS[52:]]

    assert len({PlayingCardSheet(card).draw().tobytes() for card in cards}) == 18


def test_any_words_fit_on_a_card():
    plain = TextCardSheet("Deck", "Scout").draw()
    for sheet in (TextCardSheet("W" * 60, "W" * 100, "word\n" * 200), TextCardSheet("事件", "🎲")):
        image = sheet.draw()
        assert image.size == plain.size
        assert image.crop((0, 0, 12, image.height)) == plain.crop((0, 0, 12, image.height))


def test_dice_show_their_kind_and_number():
    dice = [(sides, shown) for sides in (4, 6, 8, 10, 12, 20, 100) for shown in (1, 4)]

    assert len({NumberDiceSheet((die,), "").draw().tobytes() for die in dice}) == len(dice)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_sheet_is_cut_row_by_row(format):
    assert colours(cut(saved(six_cards(), format), 2, 3, 5)) == COLOURS[:5]


def test_a_photo_is_turned_upright_first():
    exif = Image.Exif()
    exif[0x0112] = 6

    assert colours(cut(saved(six_cards().rotate(90), "JPEG", exif=exif), 2, 3, 6)) == COLOURS


def test_clear_is_white_and_sixteen_bits_are_scaled():
    assert colours(cut(saved(Image.new("RGBA", (40, 60))), 1, 1, 1)) == [(255, 255, 255)]
    assert colours(cut(saved(Image.new("I;16", (40, 60), 9000)), 1, 1, 1)) == [(0, 0, 0)]


def test_cards_join_into_the_same_sheet():
    assert colours(cut(joined(cut(saved(six_cards()), 2, 3, 6), 3), 2, 3, 6)) == COLOURS


@pytest.mark.parametrize("side", [5001, 12_000, 100_000])
def test_a_huge_picture_is_refused_before_it_is_decoded(side, monkeypatch):
    data = saved(six_cards())
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))

    with pytest.raises(BadFile, match="25 megapixels"):
        cut(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], 1, 1, 1)


def test_cards_too_small_to_see_are_refused():
    with pytest.raises(BadFile, match="3 by 60 pixels"):
        cut(saved(six_cards()), 2, 40, 80)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_damaged_picture_gives_cards_or_a_refusal(format):
    whole, choose, refused = saved(six_cards(), format), random.Random(1), 0
    for _ in range(80):
        data = bytearray(whole[: choose.choice([len(whole), choose.randrange(1, len(whole))])])
        data[choose.randrange(len(data))] = choose.randrange(256)
        try:
            assert len(cut(bytes(data), 2, 3, 6)) == 6
        except BadFile:
            refused += 1
    assert refused > 20
