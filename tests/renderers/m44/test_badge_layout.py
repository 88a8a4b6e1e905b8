from itertools import combinations

from PIL import Image

from renderers.m44.badge_layout import BadgeLayout, Corner


def badge():
    return Image.new("RGBA", (30, 30))


def test_the_badges_of_a_crowded_hex_do_not_overlap_and_the_first_gets_its_wish():
    board = BadgeLayout()
    first = badge()
    board.pin(0, first, Corner.UPPER_RIGHT)
    for _ in range(9):
        board.pin(0, badge(), Corner.UPPER_RIGHT)

    placed = [(sprite, *offset) for _, sprite, offset in board.placed({0})]

    assert len(placed) == 6
    assert placed[0][0] is first
    assert placed[0][1:] == Corner.UPPER_RIGHT.value
    for (a, ax, ay), (b, bx, by) in combinations(placed, 2):
        assert max(abs(ax - bx), abs(ay - by)) >= (a.width + b.width) / 2


def test_only_one_badge_is_shown_large_and_only_on_a_free_hex():
    board, large = BadgeLayout(), badge()
    for at in (0, 0, 2):
        board.pin(at, badge(), large=large)

    assert [at for at, sprite, _ in board.placed({2}) if sprite is large] == [0]
