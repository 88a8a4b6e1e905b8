from collections import Counter

import pytest

from core.m44.board import BOARDS, DIRECTIONS, BoardSize, Face, col_row, distance, hex_at
from core.m44.cards import CARDS, Card, full_deck
from core.m44.dice import FACES, Die
from core.m44.events import CardsDrawn
from core.m44.scenario import Map
from core.m44.sides import Flank
from core.m44.terrain import Terrain
from tests.core.m44.builder import ALLIES, AXIS, STANDARD, at, battle, hexes


def test_the_board_has_nine_alternating_rows():  # M-BRD-1, M-BRD-2
    assert [len(STANDARD.row(row)) for row in range(9)] == [13, 12] * 4 + [13]
    assert [col_row(place)[0] for place in STANDARD.row(1)] == list(range(1, 24, 2))
    assert len(STANDARD.hexes) == 113


def test_neighbours_run_anticlockwise_from_east():  # M-BRD-3
    assert [col_row(step) for step in DIRECTIONS] == [(2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1)]
    assert set(STANDARD.neighbours[at("A9")]) == set(hexes("B9 A8"))


@pytest.mark.parametrize("size", BoardSize)
def test_distance_is_the_number_of_steps(size):  # M-BRD-4
    board = BOARDS[size]
    for start in (board.hexes[0], board.hexes[-1], board.row(3)[-1]):
        seen, ring, steps = {start}, {start}, 0
        while ring:
            assert {distance(start, place) for place in ring} == {steps}
            ring = {other for place in ring for other in board.neighbours[place]} - seen
            seen, steps = seen | ring, steps + 1


@pytest.mark.parametrize(("name", "col", "row"), [("A9", 0, 0), ("G5", 12, 4), ("g4", 13, 5), ("M1", 24, 8)])
def test_names(name, col, row):  # M-BRD-5
    assert STANDARD.find(name) == hex_at(col, row)
    assert STANDARD.names[hex_at(col, row)] == name.upper()


def test_each_player_names_the_sections_from_his_seat():  # M-BRD-6, M-BRD-7
    assert STANDARD.flank_sections(Flank.LEFT, bottom=True) == STANDARD.flank_sections(
        Flank.RIGHT, bottom=False
    )
    assert battle("A1, E1, L1", card="probe-left").orderable() == {"A1"}
    assert battle("A9, E9, L9", "A5", card="probe-left", bottom=AXIS).orderable() == {"L9"}


def test_eight_hexes_are_shared():  # M-BRD-8
    left, center, right = STANDARD.sections
    assert (left & center) | (center & right) == set(hexes("D2 D4 D6 D8 I2 I4 I6 I8"))


def test_a_shared_hex_answers_to_both_sections():  # E-13
    units = "D6, D5, E5"
    assert battle(units, card="attack-left").orderable() == {"D6", "D5"}
    assert battle(units, card="attack-center").orderable() == {"D6", "E5"}
    assert battle("", units, card="attack-right", first=AXIS).orderable() == {"D6", "D5"}


def test_the_face_gives_the_bare_ground():  # M-BRD-9
    beach = [Map(face=Face.BEACH).bare_ground(STANDARD.row(row)[0]) for row in range(9)]
    assert beach == [Terrain.OPEN] * 4 + [Terrain.BEACH] * 3 + [Terrain.OCEAN] * 2
    assert {Map(face=face).bare_ground(at("A1")) for face in Face if face is not Face.BEACH} == {Terrain.OPEN}
    assert battle("G1", "G2", face="beach", hill="G1").dice("G1", "G2") == 3


def test_a_hex_holds_terrain_a_bridge_and_an_obstacle_but_one_unit():  # M-BRD-10
    table = battle("F5, G5", "H5", river="G5", bridge="G5", wire="G5")
    assert table.obstacles("G5") == {"bridge", "wire"}
    assert table.dice("G5", "H5") == 2
    assert "G5" not in table.reach("F5")


def test_the_scenario_sets_hands_medals_and_who_begins():  # M-SET-1, M-SET-3
    table = battle("A1", "A9", first=AXIS, cards=(5, 3), medals=(4, 7), play=False)
    view = table.view()
    assert table.waiting == ["axis"]
    assert [(view.standings[side].cards, view.standings[side].needed) for side in (ALLIES, AXIS)] == [
        (5, 4),
        (3, 7),
    ]
    assert (view.deck, view.hand, len(table.hand(AXIS))) == (52, None, 3)
    assert [event.audience for event in table.seen(CardsDrawn)] == [("allies",), ("axis",)]


def test_starting_strength():  # M-SET-2
    table = battle("A1 armor, B1 armor 2")
    assert [(table.unit(name).figures, table.unit(name).strength) for name in ("A1", "B1")] == [
        (3, 3),
        (2, 2),
    ]


def test_the_deck():  # M-DECK-1
    deck = Counter(full_deck())
    assert sum(n for card, n in deck.items() if not CARDS[card].tactic) == 40
    assert sum(n for card, n in deck.items() if CARDS[card].tactic) == 20
    assert [deck[card] for card in Card][:15] == [2, 2, 2, 4, 5, 4, 3, 4, 3, 2, 2, 2, 3, 1, 1]
    twice = {"direct-from-hq", "move-out", "armor-assault", "infantry-assault", "counter-attack"}
    assert {card for card, n in deck.items() if CARDS[card].tactic and n == 2} == twice


def test_the_die():  # M-BAT-7
    assert Counter(FACES) == {Die.INFANTRY: 2, Die.ARMOR: 1, Die.GRENADE: 1, Die.STAR: 1, Die.FLAG: 1}
