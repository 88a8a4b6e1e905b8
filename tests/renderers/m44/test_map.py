"""A change in the view changes the right part of the map, and nothing else."""

from itertools import combinations

import msgspec
import pytest
from PIL import Image, ImageChops, ImageOps

from core.engine.ruleset import Result
from core.m44.board import BOARDS, BoardSize, Face
from core.m44.cards import Card
from core.m44.obstacles import Obstacle
from core.m44.scenario import Exit, Fixture, Label, Minefield, Objective, SuddenDeath, Tile
from core.m44.sides import BySide, Side
from core.m44.special_rules import SpecialRules
from core.m44.terrain import TERRAIN, Terrain
from core.m44.turn_summary import Gain, Loss, Motion, Shot, Track, TurnSummary
from core.m44.unit_kinds import UnitType
from core.m44.units import Recruit
from core.m44.view import OrderedUnit, Standing
from renderers.m44 import crop_edges, layout, names, scoreboard
from renderers.m44.backdrop import deck_heading
from renderers.m44.cover_signs import SIGNS
from renderers.m44.marks import Mark, Marking, Sight
from renderers.m44.sheets import map_sheet
from tests.renderers.m44.pictures import STANDARD, at, changed_hexes, pixel_of, unit, view_of

ALLIES, AXIS = Side
C4 = at("C4")
COMMON_COVER = (Terrain.FOREST, Terrain.HEDGEROW, Terrain.TOWN, Terrain.HILL)


def picture(view, **panel):
    return map_sheet(view, **panel).draw()


def all_differ(pictures):
    pictures = [hash(image.tobytes()) for image in pictures]
    return len(set(pictures)) == len(pictures)


@pytest.fixture(scope="module")
def empty():
    return picture(view_of())


@pytest.mark.parametrize(
    "change",
    [
        {"tiles": [Tile(C4, Terrain.FOREST)]},
        {"tiles": [Tile(C4, Terrain.OPEN, impassable=True)]},
        {"units": (unit("C4"),)},
        {"fixtures": (Fixture(C4, Obstacle.WIRE),)},
        {"fixtures": (Fixture(C4, Obstacle.BRIDGE),)},
        {"minefields": (Minefield(C4),)},
        {"smoke": (C4,)},
        {"labels": [Label(C4, ("Sainte-Mère-Église, and the long road that leads there",))]},
        {"scenario": {"objectives": (Objective((C4,), None),)}},
        {"scenario": {"exits": (Exit(AXIS, (C4,)),)}},
        {"scenario": {"sudden_death": (SuddenDeath(AXIS, (C4,), 1),)}},
        {"scenario": {"markers": (C4,)}},
        {"last_turn": TurnSummary(AXIS, losses=(Loss(ALLIES, UnitType.ARMOR, C4, 1, True),))},
        {"last_turn": TurnSummary(AXIS, shots=(Shot(AXIS, None, C4, (), 0),))},
        {"last_turn": TurnSummary(AXIS, gains=(Gain(AXIS, None, C4, 1),))},
        {"last_turn": TurnSummary(AXIS, tracks=(Track(AXIS, Motion.ARRIVAL, (C4,)),))},
    ],
)
def test_a_thing_on_a_hex_changes_that_hex_alone(empty, change):
    assert changed_hexes(empty, picture(view_of(**change))) == {"C4"}


def test_each_fact_about_a_unit_shows():
    facts = [
        {},
        {"side": AXIS},
        {"figures": 3},
        {"figures": 3, "strength": 3},
        {"crosshairs": (7,)},
        {"medals": 2},
        *({name: True} for name in ("boats", "leader", "aboard", "camouflaged", "steadfast")),
    ]

    assert all_differ(picture(view_of(units=(unit("C4", **fact),))) for fact in facts)


def test_orders_show_how_far_the_unit_has_got():
    states = [(), *((OrderedUnit(C4, "allies", *done),) for done in ((), (True,), (True, True)))]

    assert all_differ(picture(view_of(units=(unit("C4"),), orders=orders)) for orders in states)


def test_a_train_fills_both_its_hexes_and_shows_its_passengers(empty):
    def train(*passengers):
        return picture(
            view_of(units=(unit("C4", UnitType.SUPPLY_TRAIN, car=at("B4"), passengers=passengers),))
        )

    assert changed_hexes(empty, train()) == {"B4", "C4"}
    assert changed_hexes(train(Recruit()), train(Recruit(), Recruit())) == {"B4"}


def test_an_objective_shows_who_holds_it():
    goal = {"objectives": (Objective((C4,), None),)}

    assert all_differ(picture(view_of(scenario=goal, holders=(side,))) for side in (None, ALLIES, AXIS))


def test_a_minefield_shows_its_side_and_its_strength_once_known():
    fields = (
        Minefield(C4),
        Minefield(C4, AXIS),
        Minefield(C4, AXIS, strength=2),
        Minefield(C4, AXIS, strength=3),
    )

    assert all_differ(picture(view_of(minefields=(field,))) for field in fields)


def test_a_sealed_cave_is_a_plain_hill():
    sealed = picture(view_of([Tile(C4, Terrain.HILL_CAVE)], sealed_caves=(C4,)))

    assert sealed == picture(view_of([Tile(C4, Terrain.HILL)]))


def test_floods_and_night_change_every_hex(empty):
    flooded = view_of(scenario={"rules": SpecialRules(flooded=True)})

    assert changed_hexes(empty, picture(flooded)) == set(STANDARD.by_name)
    assert changed_hexes(empty, picture(view_of(visibility=2))) == set(STANDARD.by_name)


def test_the_beach_face_has_sand_in_rows_4_to_6_and_sea_below(empty):
    beach = picture(view_of(face=Face.BEACH))
    red, _, blue = beach.getpixel(pixel_of("F2"))

    assert {name[1] for name in changed_hexes(empty, beach)} == set("12345")
    assert blue > red


@pytest.mark.parametrize("motion", [Motion.MOVE, Motion.RETREAT, Motion.TAKE_GROUND])
def test_a_move_is_drawn_along_its_path(empty, motion):
    trail = TurnSummary(AXIS, tracks=(Track(AXIS, motion, (at("B5"), at("C5"), at("C4"), at("D4"))),))

    assert changed_hexes(empty, picture(view_of(last_turn=trail))) - {"D4"} == {"B5", "C5", "C4"}


def test_a_shot_is_drawn_over_the_hexes_between(empty):
    trail = TurnSummary(AXIS, shots=(Shot(AXIS, at("E5"), at("H5"), (), 0),))

    assert changed_hexes(empty, picture(view_of(last_turn=trail))) - {"E5", "H5"} == {"F5", "G5"}


def test_last_turn_gives_way_to_this_one(empty):
    def trail(side, name):
        return TurnSummary(side, losses=(Loss(side, UnitType.ARMOR, at(name), 1, False),))

    view = view_of(last_turn=trail(AXIS, "C4"), this_turn=trail(ALLIES, "K7"))

    assert changed_hexes(empty, picture(view)) == {"K7"}


def test_each_mark_differs_and_keeps_to_its_hex(empty):
    # Only a unit is eligible, so that mark may look like a hex in reach.
    marks = [
        *(Mark(C4, marking) for marking in Marking if marking is not Marking.ELIGIBLE),
        Mark(C4, Marking.TARGET, dice=2),
    ]
    pictures = [picture(view_of(), marks=[mark]) for mark in marks]

    assert all_differ(pictures)
    assert all(changed_hexes(empty, marked) == {"C4"} for marked in pictures)


def test_a_line_of_sight_shows_what_blocks_it(empty):
    clear = picture(view_of(), sight=Sight(at("G5"), at("G3")))
    blocked = picture(view_of(), sight=Sight(at("G5"), at("G3"), (at("F4"), at("G4"))))

    assert clear != empty
    assert {"F4", "G4"} <= changed_hexes(clear, blocked)


@pytest.mark.parametrize(
    ("tiles", "bearing", "heading"),
    [
        ([Tile(C4, Terrain.RIVER, course=(0, 3))], None, 90),
        ([Tile(C4, Terrain.RIVER, course=(0, 3))], 30, 120),
        ([Tile(C4, Terrain.RIVER, course=(1, 4)), Tile(at("D4"), Terrain.ROAD, road=(0, 3))], 0, 0),
    ],
)
def test_a_bridge_follows_its_road_then_the_scenario_then_crosses_the_river(tiles, bearing, heading):
    assert deck_heading(view_of(tiles).scenario.map, Fixture(C4, Obstacle.BRIDGE, bearing=bearing)) == heading


@pytest.mark.parametrize(
    "standing", [{"medals": 2}, {"needed": 12}, {"cards": 4}, {"truck_tally": 1}, {"half_track_tally": 1}]
)
def test_a_sides_standing_shows_on_its_own_bar(empty, standing):
    usual = {"medals": 0, "needed": 6, "cards": 5}
    view = view_of(standings=BySide(allies=Standing(**usual), axis=Standing(**usual | standing)))

    assert ImageChops.difference(empty, picture(view)).getbbox()[3] <= scoreboard.BAR_HEIGHT


@pytest.mark.parametrize("needed", [6, 12, 16])
def test_a_medal_that_is_won_keeps_to_its_own_place_on_the_bar(needed):
    def with_medals(medals):
        standing = Standing(medals=medals, needed=needed, cards=5)
        bar = picture(view_of(standings=BySide(standing, standing)))
        # Without the score.
        return bar.crop((0, 0, bar.width - 120, scoreboard.BAR_HEIGHT))

    first, second = (ImageChops.difference(with_medals(n), with_medals(n + 1)).getbbox() for n in (0, 1))

    assert first[2] <= second[0] + 2


def test_a_card_played_twice_is_named_once_on_the_bar():
    view = view_of(last_turn=TurnSummary(AXIS, (Card.PROBE_LEFT, Card.PROBE_LEFT)))

    assert scoreboard.map_words(view, str).banners.axis.card == "Probe Left ×2"


def test_the_bars_name_the_turn_the_cards_and_the_winner():
    playing = view_of(last_turn=TurnSummary(AXIS, (Card.PROBE_LEFT,)))

    assert scoreboard.map_words(playing, str).banners == BySide(
        scoreboard.Banner("Allies", "Turn 3"), scoreboard.Banner("Axis", card="Probe Left")
    )
    assert scoreboard.map_words(view_of(result=Result("axis")), str).banners == BySide(
        scoreboard.Banner("Allies"), scoreboard.Banner("Axis", "Victory")
    )


@pytest.mark.parametrize("focus", [(), (C4,)])
def test_long_words_leave_the_medals_and_the_hand_uncovered(focus):
    view = view_of(last_turn=TurnSummary(AXIS, (Card.PROBE_LEFT,)))
    short, long = (picture(view, say=lambda _, text=text: text, focus=focus) for text in ("a", "Éé" * 200))
    bar = (0, 0, short.width, scoreboard.BAR_HEIGHT)

    assert ImageChops.difference(short, long).crop(bar).getbbox()[2] < short.width - 200


def test_a_close_up_is_that_part_of_the_whole_map():
    view = view_of([Tile(at("H5"), Terrain.TOWN)], units=(unit("G5"), unit("A1"), unit("K7", side=AXIS)))
    left, top, right, bottom = layout.window_on(STANDARD, [at("G5")])
    bar = scoreboard.HEIGHT

    close = picture(view, focus=[at("G5")])

    assert close.width < 900
    assert ImageOps.crop(
        close.crop((0, bar, close.width, close.height - bar)), crop_edges.DEPTH
    ) == ImageOps.crop(picture(view).crop((left, bar + top, right, bar + bottom)), crop_edges.DEPTH)


def test_an_overlord_board_is_folded_to_a_phones_width_and_every_hex_is_whole_in_one_half(empty):
    board = BOARDS[BoardSize.OVERLORD]
    halves = layout.folded(layout.window_on(board, []))
    view = view_of(size=BoardSize.OVERLORD)

    assert picture(view).width < 1.1 * empty.width < 0.6 * picture(view, unfolded=True).width
    for x, _ in map(layout.centre, board.hexes):
        assert any(half.left + 54 <= x <= half.right - 54 for half in halves)


@pytest.mark.parametrize(("name", "half"), [("B5", 0), ("Y5", 1)])
def test_a_unit_on_a_folded_board_shows_in_its_own_half(name, half):
    place = BOARDS[BoardSize.OVERLORD].by_name[name]
    troops = (msgspec.structs.replace(unit("A1"), at=place),)
    bare, held = (picture(view_of(size=BoardSize.OVERLORD, units=units)) for units in ((), troops))

    _, top, _, bottom = ImageChops.difference(bare, held).getbbox()

    assert 2 * top // bare.height == 2 * bottom // bare.height == half


def test_a_hexs_name_lies_wholly_inside_it():
    for board in BOARDS.values():
        for name in board.by_name:
            one_hex = Image.new("RGB", (108, 124))
            names.print_name(one_hex, name, (54, 62), on_plain_ground=True)
            left, below_the_tip, right, _ = one_hex.getbbox()

            # The hex widens by 54 pixels each way over the 31 below its tip.
            assert (right - left) / 2 <= below_the_tip * 54 / 31


@pytest.mark.parametrize("size", BoardSize)
def test_a_close_up_of_any_hex_holds_its_neighbours_and_stays_on_the_board(size):
    board = BOARDS[size]
    width, height = layout.board_size(board)
    for place in board.hexes:
        left, top, right, bottom = layout.window_on(board, [place])

        assert 0 <= left < right <= width
        assert 0 <= top < bottom <= height
        for x, y in map(layout.centre, board.neighbours[place]):
            assert left + 54 <= x <= right - 54
            assert top + 62 <= y <= bottom - 62


def test_a_loss_is_shown_on_the_unit_that_retreated_and_not_on_the_one_that_took_its_ground():
    units = (unit("C4", side=AXIS), unit("C3", figures=2))
    tracks = (Track(ALLIES, Motion.RETREAT, (C4, at("C3"))),)
    unhurt = TurnSummary(AXIS, tracks=tracks)
    hurt = TurnSummary(AXIS, tracks=tracks, losses=(Loss(ALLIES, UnitType.INFANTRY, C4, 2, False),))

    assert changed_hexes(*(picture(view_of(units=units, last_turn=trail)) for trail in (unhurt, hurt))) == {
        "C3"
    }


def test_every_terrain_that_gives_cover_has_a_sign():
    assert set(SIGNS) == {terrain for terrain, row in TERRAIN.items() if row.cover}


@pytest.mark.parametrize("side", Side)
def test_the_terrain_under_a_counter_is_told_in_grey_on_a_phone(side):
    def corner(terrain):
        image = picture(view_of([Tile(C4, terrain)], units=(unit("C4", side=side),))).convert("L")
        x, y = pixel_of("C4")
        return image.resize((12, 12), Image.Resampling.BOX, (x - 57, y + 4, x - 14, y + 47))

    for one, other in combinations(map(corner, (Terrain.OPEN, *COMMON_COVER)), 2):
        assert sum(ImageChops.difference(one, other).histogram()[64:]) >= 30
