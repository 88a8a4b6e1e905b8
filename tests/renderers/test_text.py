import pytest

from renderers.text import LINE_HEIGHT, fitted, lettering, printable, width_of


def test_accents_are_kept_and_what_the_font_lacks_is_dropped():
    assert printable("Sainte-Me\u0300re-Église 🎲\tКурск →\x00") == "Sainte-Mère-Église Курск"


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
