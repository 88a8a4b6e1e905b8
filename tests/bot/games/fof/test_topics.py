import io

import pytest
from PIL import Image

from bot.games.fof.cards import action_card_picture, action_card_text
from bot.games.fof.topics import topics
from bot.narration.language import Say
from core.engine.names import fold
from core.fof.charts.action_deck import RESHUFFLE
from core.fof.charts.items import Item
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.charts.terms import Vof
from core.fof.charts.terrain import CoverKind, TerrainKind
from core.fof.charts.units import Kind
from renderers.fof.cards import CARD_SIZE

SAY = Say()


def explained(name):
    return next(topic for topic in topics() if SAY(topic.name) == name).explain(SAY)


def test_no_topic_hides_another_of_the_same_name():
    names = [fold(SAY(topic.name)) for topic in topics()]

    assert sorted(names) == sorted(set(names))


@pytest.mark.parametrize("things", [OrderKind, Kind, TerrainKind, CoverKind, Section, Item, Vof])
def test_everything_in_the_tables_can_be_looked_up(things):
    known = {fold(name) for topic in topics() for name in (SAY(topic.name), *topic.aliases)}

    assert [thing for thing in things if not {fold(thing.value), fold(SAY(thing.label))} & known] == []


def test_every_topic_fits_a_caption_and_each_shelf_has_a_picture_that_draws():
    pictures = {}
    for topic in topics():
        scene = topic.explain(SAY)
        assert scene.title and 10 < len(scene.text) < 900 and "{" not in scene.text, scene
        if scene.picture:
            pictures[topic.group] = scene.picture

    assert len(pictures) == 6
    for picture in pictures.values():
        assert Image.open(io.BytesIO(picture.encoded())).width >= 600


def test_topics_give_the_values_of_the_rules():
    assert "Cover and concealment +3" in explained("Village").text
    assert "+4 for the units under it" in explained("Pillbox").text
    assert "No Contact: automatic, Contact: 7, Engaged: 5" in explained("Potential contact A").text
    assert "Cost: 2 commands" in explained("Move the platoon").text


def test_an_action_card_is_read_out_in_full():
    # Card 22 has combat rank 37: a hit only where 40 cards hit, and a pin down to where 20 + 20 do.
    text = action_card_text(22, SAY)

    assert "2 activated, 1 on initiative" in text
    assert "Rally, Short, Higher-HQ icon" in text
    assert "Hit −4, Pin −3…0, Miss +1…+6" in text


@pytest.mark.parametrize("number", [22, RESHUFFLE])
def test_action_cards_are_all_one_size(number):
    assert Image.open(io.BytesIO(action_card_picture(number, SAY).encoded())).size == CARD_SIZE
