import io
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import msgspec
import pytest
from PIL import Image, ImageChops

from core.m44.board import BOARDS, BoardSize, Face
from core.m44.cards import CARDS, Card
from core.m44.dice import Die
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture, Minefield, Practice, Tile
from core.m44.sides import BySide, Side
from core.m44.terrain import Terrain
from core.m44.turn_summary import Motion, Track, TurnSummary
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit
from renderers.cache import backdrops
from renderers.m44.cards import card_face
from renderers.m44.dice import Roll
from renderers.m44.marks import Mark, Marking, Sight
from renderers.m44.sheets import CardSheet, DiceSheet, HandSheet, PieceSheet, map_sheet
from renderers.palette import PAPER, TABLE, channels
from renderers.sheet import SHEETS
from tests.renderers.m44.pictures import at, unit, view_of

ROLL = Roll((Die.INFANTRY, Die.STAR, Die.FLAG), (Die.INFANTRY,), "3 for range")
FACE = card_face(Card.PROBE_LEFT, str, units=2)
PANEL = map_sheet(
    view_of(
        [Tile(at("C4"), Terrain.RIVER, course=(0, 3))],
        units=(unit("C5", figures=2),),
        fixtures=(Fixture(at("C4"), Obstacle.BRIDGE),),
        last_turn=TurnSummary(
            Side.AXIS, (Card.AMBUSH,), (Track(Side.AXIS, Motion.MOVE, (at("A5"), at("B5"))),)
        ),
    ),
    marks=[Mark(at("C5"), Marking.SELECTED)],
    sight=Sight(at("C5"), at("E5")),
    focus=[at("C5")],
    roll=ROLL,
    hand=[FACE],
)


def paper_patches(image, y):
    """How many cards or dice a line across the picture meets."""
    on_table = [image.getpixel((x, y)) == channels(TABLE)[:3] for x in range(image.width)]
    return sum(before and not after for before, after in pairwise(on_table))


@pytest.mark.parametrize(
    "sheet",
    [PANEL, HandSheet((FACE, FACE)), CardSheet(FACE), DiceSheet(ROLL), PieceSheet("Trucks", UnitType.TRUCK)],
    ids=lambda sheet: sheet.kind,
)
def test_a_sheet_draws_the_same_after_waiting_in_the_outbox(sheet):
    stored = msgspec.json.decode(msgspec.json.encode(sheet), type=SHEETS[sheet.kind])

    assert stored.draw() == sheet.draw()
    assert Image.open(io.BytesIO(stored.encoded())).size == sheet.draw().size


def test_a_map_stores_no_hand_and_no_hidden_mine():
    secrets = {
        "practice": Practice(BySide((Card.BARRAGE,), ())),
        "minefields": (Minefield(at("C4"), strength=4),),
    }

    assert map_sheet(view_of(scenario=secrets, hand=(Card.AMBUSH,), chip=(Card.AMBUSH,))) == map_sheet(
        view_of()
    )


def test_dice_and_hand_go_beneath_the_map_and_leave_it_alone():
    plain = msgspec.structs.replace(PANEL, roll=None, hand=()).draw()
    full = PANEL.draw()

    assert full.height > plain.height + 300
    assert full.crop((0, 0, *plain.size)) == plain


@pytest.mark.parametrize("count", [0, 1, 4, 5, 7, 13, 20])
def test_a_hand_shows_every_card(count):
    image = HandSheet((card_face(Card.PROBE_LEFT, str),) * count).draw()

    assert sum(paper_patches(image, y) for y in range(100, image.height, 354)) == count


def test_a_card_shows_its_count_its_choosing_and_the_seat_it_is_seen_from():
    options = (
        {},
        {"units": 0},
        {"units": 2},
        {"chosen": True},
        {"from_top": True},
        {"summary": CARDS[Card.PROBE_LEFT].breakthrough_note},
    )
    hands = [HandSheet((card_face(Card.PROBE_LEFT, str, **option),)).draw() for option in options]

    assert len({hand.tobytes() for hand in hands}) == len(options)


def test_long_words_stay_on_their_card():
    face = msgspec.structs.replace(FACE, title="Contrattacco " * 9, text="Ordina un'unità. " * 60)
    changed = ImageChops.difference(CardSheet(FACE).draw(), CardSheet(face).draw())

    assert CardSheet(face).draw().getpixel((32, 600)) == channels(PAPER)[:3]
    left, top, right, bottom = changed.getbbox()
    assert min(left, top, changed.width - right, changed.height - bottom) > 40


@pytest.mark.parametrize("count", [1, 5, 6, 13])
def test_a_roll_shows_every_die(count):
    image = DiceSheet(Roll((Die.STAR,) * count)).draw()

    assert sum(paper_patches(image, y) for y in range(74, image.height, 124)) == count


@pytest.mark.parametrize(
    ("size", "most_bytes"),
    [(BoardSize.STANDARD, 500_000), (BoardSize.BREAKTHROUGH, 1_000_000), (BoardSize.OVERLORD, 1_000_000)],
)
def test_even_a_board_that_is_full_keeps_to_its_size(size, most_bytes):
    hexes = BOARDS[size].hexes
    tiles = [Tile(place, Terrain.FOREST) for place in hexes]
    units = tuple(Unit(place, place, Side.ALLIES, UnitType.ARMOR, 2, 3) for place in hexes[::2])

    assert len(map_sheet(view_of(tiles, size=size, face=Face.WINTER, units=units)).encoded()) < most_bytes


def test_many_maps_drawn_at_once_come_out_right_and_stay_within_the_cache():
    sheets = [
        map_sheet(view_of([Tile(place, Terrain.HILL)])) for place in BOARDS[BoardSize.STANDARD].hexes[:14]
    ]

    def fingerprint(sheet):
        return hash(sheet.draw().tobytes())

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(fingerprint, sheets))

    assert together == [fingerprint(sheet) for sheet in sheets]
    assert len(set(together)) == len(sheets)
    assert backdrops.held_bytes <= backdrops.most_bytes
