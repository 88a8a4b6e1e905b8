from PIL import Image

from renderers.m44.pinboard import Corner, Pinboard


def badge():
    return Image.new("RGBA", (30, 30))


def test_badges_that_wish_for_one_corner_get_different_places():
    board = Pinboard()
    first = badge()
    board.pin(0, first, Corner.UPPER_RIGHT)
    for _ in range(len(Corner) - 1):
        board.pin(0, badge(), Corner.UPPER_RIGHT)

    placed = list(board.placed({0}))

    assert len({offset for _, _, offset in placed}) == len(Corner)
    assert [offset for _, sprite, offset in placed if sprite is first] == [Corner.UPPER_RIGHT.value]


def test_only_one_badge_is_shown_large_and_only_on_a_free_hex():
    board, large = Pinboard(), badge()
    for at in (0, 0, 2):
        board.pin(at, badge(), large=large)

    assert [at for at, sprite, _ in board.placed({2}) if sprite is large] == [0]
