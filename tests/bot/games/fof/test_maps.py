"""What the picture of the map is told to show."""

from bot.games.fof.map_text import card_text
from bot.games.fof.maps import Overlay, map_sheet
from bot.games.fof.overlays import aftermath
from bot.games.fof.pieces import terrain_face
from bot.narration.language import Say
from core.cards.designs import TERRAIN_CARDS
from core.fof.grid import Direction, Place
from renderers.fof.arrows import Arrow, Stroke
from renderers.fof.badges import Tone
from tests.core.fof.builder import HIT, MISS, Field, hit


def sheet_of(field, overlay=None):
    return map_sheet(field.view(), Say(), overlay or Overlay())


def counters(sheet):
    return {piece.label: piece for tile in sheet.tiles for group in tile.groups for piece in group.pieces}


def test_a_final_protective_line_is_drawn_until_fire_takes_its_place():  # F-IND-7
    field = Field(type="defensive")
    field.us("heavy_mg", "2.2", fpl=Direction.NE)

    assert sheet_of(field.refresh()).arrows == (Arrow((2, 2), (3, 3), Stroke.PLANNED_FIRE),)
    field.enemy("spotter", "3.3")
    assert {arrow.stroke for arrow in sheet_of(field.refresh()).arrows} == {Stroke.US_FIRE}


def test_a_hit_is_marked_on_the_squad_and_on_the_team_that_it_lost():
    field = Field()
    field.us("squad", "2.2")
    field.us("squad", "2.2")
    field.enemy("enemy_light_mg", "3.2")
    field.refresh().run("3.7.2", HIT, hit("L"), MISS, MISS)

    shown = counters(sheet_of(field, aftermath(field.events)))

    assert {tag for tag, counter in shown.items() if counter.hit} == {"1/1", "T1"}
    assert [(shown[tag].steps, shown[tag].reduced) for tag in ("1/1", "2/1")] == [(2, True), (3, False)]


def test_marks_for_vehicles_come_with_the_first_vehicle():  # F-TN-4
    field = Field({"2.2": "woods"})
    field.us("squad", "1.2")

    def key():
        return [meaning.words for meaning in sheet_of(field.refresh()).key]

    assert "No vehicles" not in key()
    field.us("m4", "1.1", 4)
    assert "No vehicles" in key()


def test_no_sign_printed_on_a_card_has_the_colour_of_mines_and_other_dangers():
    faces = [terrain_face(terrain, terrain.light, 2, Say()) for terrain in TERRAIN_CARDS]
    tones = {mark.tone for face in faces for mark in face.marks}

    assert tones and Tone.DANGER not in tones


def test_a_cards_text_says_where_its_casualties_lie():
    field = Field()
    field.us("squad", "2.2")
    field.enemy("enemy_light_mg", "3.2")
    view = field.refresh().run("3.7.2", HIT, hit("C"), MISS).view()

    assert "• Casualty: 1 in the open" in card_text(view, view.card(Place(2, 2)), Say())
