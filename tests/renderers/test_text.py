import pytest
from PIL import Image, ImageChops, ImageDraw

from renderers import text as text_module
from renderers.canvas import Canvas
from renderers.text import LINE_HEIGHT, Weight, fitted, font, lettering, printable, width_of, write


def test_only_what_has_no_shape_is_dropped():
    assert printable("Sainte-Me\u0300re 🎲\tКурск →\ufe0f\x00") == "Sainte-Mère 🎲 Курск →"


@pytest.mark.parametrize("fonts", [True, False])
def test_no_character_vanishes(monkeypatch, fonts):
    if not fonts:
        monkeypatch.setattr(text_module, "file_with", lambda _: None)
    monkeypatch.setattr(text_module, "_source", text_module._source.__wrapped__)
    names = ["A", *(f"A{each}" for each in "♠♥♦♣♤→←★☆✓偵察كמ🎲\ue000")]

    def drawn(name):
        canvas = Canvas(120, 60)
        canvas.text((60, 30), name, 30, halo="#ffffff")
        return canvas.finish().tobytes()

    assert len({drawn(name) for name in names}) == len(names)
    assert all(lettering(name[1:], 30).getchannel("a").getbbox() for name in names[1:])


@pytest.mark.parametrize("rim", [0, 3])
def test_a_line_set_letter_by_letter_looks_as_pillow_writes_it_whole(rim):
    text, ours, whole = "AVANT: Tête, fjord 17", Image.new("RGB", (400, 60)), Image.new("RGB", (400, 60))

    write(ours, (9, 40), text, "#ffffff", 30, Weight.BOLD, rim=rim, halo="#ff0000")
    ImageDraw.Draw(whole).text(
        (9, 40), text, "#ffffff", font(30), "ls", stroke_width=rim, stroke_fill="#ff0000"
    )

    assert whole.getbbox()
    assert max(high for _, high in ImageChops.difference(ours, whole).getextrema()) <= 2


def test_a_text_without_spaces_is_wrapped():
    lines, _ = fitted("山札の一番上を見る" * 2, 150, 200, 30)

    assert "".join(lines) == "山札の一番上を見る" * 2


@pytest.mark.parametrize("text", ["Hill", "Saint-Aubin sur Mer", "W" * 300, "many small words " * 40])
def test_fitted_text_stays_inside_its_room(text):
    lines, size = fitted(text, 150, 60, 30)

    assert lines
    assert len(lines) * size * LINE_HEIGHT <= 60
    assert all(width_of(line, size) <= 150 for line in lines)


def test_text_shrinks_before_it_is_cut_short():
    lines, size = fitted("Counter-Attack", 150, 40, 30)

    assert lines == ("Counter-Attack",)
    assert size < 30
    assert fitted("Counter-Attack", 80, 40, 30).lines[0].endswith("…")


@pytest.mark.parametrize("text", ["", "🎲", "Àg", "Å very long name indeed, and then some more"])
def test_lettering_keeps_to_its_width(text):
    assert lettering(text, 30, width=120, halo="#ffffff").width <= 120


def test_words_that_fit_are_one_sprite_whatever_their_room():
    assert lettering("Allies", 30, width=200) is lettering("Allies", 30, width=420) is lettering("Allies", 30)


def test_a_long_name_breaks_after_a_hyphen():
    assert fitted("Sainte-Mère-Église", 190, 80, 30).lines == ("Sainte-Mère-", "Église")
