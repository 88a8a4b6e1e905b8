import random

import pytest

from core.m44.board import col_row, distance, hex_at
from core.m44.ground.sight import line
from core.m44.scenario import Tile
from core.m44.terrain import Terrain
from tests.core.m44.builder import STANDARD, at, battle, hexes

EXAMPLES = {
    "M-LOS-E1": ("C5", "E5", {"allies": "D5"}, False),
    "M-LOS-E2": ("G5", "G3", {"forest": "F4"}, True),
    "M-LOS-E3": ("G5", "G3", {"forest": "F4", "axis": "G4"}, False),
    "M-LOS-E4": ("A9", "A7", {"town": "A8"}, False),
    "M-LOS-E5": ("C5", "E5", {"hill": "C5 D5 E5"}, True),
    "M-LOS-E6": ("C5", "E5", {"hill": "D5 E5"}, False),
    "M-LOS-E7": ("C5", "F5", {"hill": "C5 E5 F5"}, False),
    "M-LOS-E8": ("C5", "E5", {"hill": "C5 E5", "town": "D5"}, False),
    "M-LOS-E9": ("G7", "G3", {"forest": "F6 G4"}, False),
    "M-LOS-E10": ("G7", "G3", {"forest": "F6 F4"}, True),
    "M-LOS-1, the ends never block": ("C5", "E5", {"forest": "C5 E5"}, True),
    "M-LOS-2": ("C5", "F5", {"axis": "E5"}, False),
    "M-LOS-3": ("G7", "G3", {"forest": "G6", "allies": "F4"}, False),
    "M-LOS-4": ("A9", "A7", {}, True),
    "M-LOS-5, a unit on the plateau": ("C5", "E5", {"hill": "C5 D5 E5", "allies": "D5"}, False),
    "M-LOS-6, onto the first hill": ("C5", "E5", {"hill": "E5 F5"}, True),
    "M-LOS-6, between two hills": ("C5", "F5", {"hill": "C5 F5"}, True),
    "M-LOS-7": ("C5", "E5", {"hill": "C5 E5", "forest": "D5"}, False),
    "E-2": ("H5", "F5", {"hill": "F5 G5"}, False),
    "X-TER-24, one lake hex": ("C5", "F5", {"lake": "D5"}, True),
    "X-TER-24, two": ("C5", "F5", {"lake": "D5 E5"}, False),
    "X-TER-42, one range": ("C5", "E5", {"mountain": "C5 D5 E5"}, True),
    "X-TER-42, hills are apart from it": ("C5", "E5", {"mountain": "D5", "hill": "C5 E5"}, False),
}


@pytest.mark.parametrize(("a", "b", "position", "clear"), EXAMPLES.values(), ids=EXAMPLES)
def test_line_of_sight(a, b, position, clear):
    table = battle(**position)
    assert table.sees(a, b) == table.sees(b, a) == clear


def test_touching_a_corner_counts_as_an_edge():  # M-LOS-8
    # From (0, 0) to (9, 3) in the rule's coordinates, the line meets the corners (3, 1) and (6, 2).
    lanes = line(at("A9"), at("E8"))
    assert set(lanes.through) == set(hexes("B9 C9 C8 D8"))
    assert {lanes.left, lanes.right} == {hexes("B8"), hexes("D9")}


def test_sight_is_the_same_both_ways():  # M-LOS-1
    chance, names = random.Random(44), list(STANDARD.by_name)
    table = battle(forest=" ".join(chance.sample(names, 14)), hill=" ".join(chance.sample(names, 20)))
    pairs = [chance.sample(names, 2) for _ in range(300)]
    seen = [table.sees(a, b) for a, b in pairs]
    assert seen == [table.sees(b, a) for a, b in pairs]
    assert 0 < sum(seen) < len(seen)


def test_firing_along_an_edge():  # E-1, M-BAT-3
    assert battle("G3", "G5", forest="F4").dice("G3", "G5") == 2
    assert battle("G3", "G5", forest="G4").dice("G3", "G5") == 2
    refusal = battle("G3, G4", "G5", forest="F4").refusal("/battle G3 G5")
    assert "forest on F4" in str(refusal) and "infantry on G4" in str(refusal)


def test_artillery_fires_over_heads():  # E-3, M-UNI-9
    assert battle("C3 artillery, D3", "F3", town="E3", forest="F3").dice("C3", "F3") == 2


def test_wide_rivers_and_impassable_hills():  # M-TER-25
    assert battle("C5", "E5", wide_river="D5").dice("C5", "E5") == 0
    assert battle("C5 armor", "E5", wide_river="D5").dice("C5", "E5") == 3
    wall = battle("C5 artillery", "E5", tiles=[Tile(at("D5"), Terrain.HILL, impassable=True)])
    assert wall.dice("C5", "E5") == 3 and "D5" not in wall.reach("C5")
    peak = Tile(at("D5"), Terrain.HILL, impassable=True, blocks_artillery=True)
    assert battle("C5 artillery", "E5", tiles=[peak]).dice("C5", "E5") == 0


def test_a_hex_that_stops_shells_alone_does_not_stop_rifles():  # M-TER-25
    screen = [Tile(at("D5"), Terrain.OPEN, blocks_artillery=True)]
    assert [
        battle(f"C5 {unit}", "E5", tiles=screen).dice("C5", "E5") for unit in ("infantry", "artillery")
    ] == [2, 0]


def test_two_lakes_block_a_line_that_runs_along_one_of_them():  # X-TER-24, M-LOS-3
    assert not battle(lake="G5 G4", forest="F4").sees("G7", "G3")
    assert battle(lake="G5 G4").sees("G7", "G3") and battle(lake="G4", forest="F4").sees("G7", "G3")


def test_a_look_across_a_wide_river_is_that_of_the_unit():  # M-TER-25
    assert [battle(f"C5 {unit}", wide_river="D5").sees("C5", "E5") for unit in ("infantry", "armor")] == [
        False,
        True,
    ]


def test_every_line_meets_the_hexes_that_a_ruler_would():  # M-LOS-1, M-LOS-2, M-LOS-3
    def centre(place):
        col, row = col_row(place)
        return complex(col, row * 3**0.5)

    def under_the_ruler(a, b, shift):
        """The hexes nearest to the points of the line, once it is pushed a hair to one side."""
        start, way = centre(a), centre(b) - centre(a)
        between = [h for h in STANDARD.hexes if max(distance(a, h), distance(h, b)) <= distance(a, b)]
        points = [start + way * (step / 200 + shift * 1j / abs(way)) for step in range(201)]
        return {min(between, key=lambda h: abs(centre(h) - point)) for point in points} - {a, b}

    origin = at("G5")
    for target in (h for h in STANDARD.hexes if 1 < distance(origin, h) <= 3):
        one, other = (under_the_ruler(origin, target, shift) for shift in (0.01, -0.01))
        lanes = line(origin, target)
        assert set(lanes.through) == one & other
        assert {frozenset(lanes.left), frozenset(lanes.right)} == {
            frozenset(one - other),
            frozenset(other - one),
        }


def test_a_line_in_a_mirror_meets_the_mirrored_hexes():  # M-LOS-8
    def mirrored(place):
        col, row = col_row(place)
        return hex_at(STANDARD.last_col - col, row)

    for target in set(STANDARD.hexes) - {at("G5")}:
        lanes, image = line(at("G5"), target), line(at("G5"), mirrored(target))
        assert [set(map(mirrored, lane)) for lane in lanes] == [
            set(image.through),
            set(image.right),
            set(image.left),
        ]
