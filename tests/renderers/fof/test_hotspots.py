"""The outlines that go with the map lie where its cards and counters are drawn."""

from msgspec.structs import replace
from PIL import ImageChops

from renderers.fof.tile import Group
from renderers.hotspots import box_around
from tests.bot.games.fof.playing import SMALL, begun
from tests.rigs.sheets import sheet_of


def test_marking_a_counter_changes_the_picture_only_inside_its_hotspot():
    sheet = sheet_of(begun(SMALL["offensive"]).do("north", "/map").messages[0].picture)
    hotspots = {hotspot.name: hotspot for hotspot in sheet.for_page().hotspots}
    tile = max(sheet.tiles, key=lambda tile: sum(len(group.pieces) for group in tile.groups))
    *others, counter = tile.groups[0].pieces
    marked = replace(tile, groups=(Group((*others, replace(counter, exposed=True))),))
    after = replace(sheet, tiles=tuple(marked if each is tile else each for each in sheet.tiles))

    left, top, right, bottom = ImageChops.difference(sheet.draw(), after.draw()).getbbox()

    for name in (counter.label, tile.name):
        box = box_around([hotspots[name]], 2)
        assert box[0] <= left and box[1] <= top and right <= box[2] and bottom <= box[3]
