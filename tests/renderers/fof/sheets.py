"""A busy map, made without the rules."""

from renderers.fof.arrows import Arrow, Stroke
from renderers.fof.badges import Badge, Tone
from renderers.fof.face import Face
from renderers.fof.figures import Figure
from renderers.fof.glyphs import Glyph
from renderers.fof.key import Meaning
from renderers.fof.map import Boundary, MapSheet
from renderers.fof.pieces import Contact, Counter
from renderers.fof.scenery import Scenery
from renderers.fof.tile import Group, Tile

FOXHOLES = Badge(Glyph.FOXHOLE, "+1", Tone.COVER)
SCENERY = [Scenery.FIELDS, Scenery.ORCHARD, Scenery.GULLY, Scenery.VILLAGE, Scenery.MARSH]


def counters(number, **states):
    figures = list(Figure)
    return tuple(
        Counter(f"{n + 1}/1", figures[n % len(figures)], steps=n % 4, **states) for n in range(number)
    )


def tile(row, column, *groups, **more):
    face = Face(
        SCENERY[(2 * row + column) % 5],
        "Open fields",
        ("N", "SE", "S")[: column % 4],
        "+2/+1",
        (Badge(Glyph.TANK),),
    )
    return Tile(row, column, f"{row}.{column}", face, groups, **more)


def most_crowded(row, column):
    """Both sides at the stacking limit, with four vehicles each and every marker."""
    return tile(
        row,
        column,
        Group((Contact("A"), Counter("", None, enemy=True), *counters(13, exposed=True))),
        Group(counters(7, pinned=True), FOXHOLES),
        Group(counters(20, enemy=True), FOXHOLES),
        badges=tuple(Badge(glyph, "−3", Tone.ENEMY_FIRE) for glyph in list(Glyph)[:16]),
    )


def map_of(*tiles, arrows=()):
    given = {(one.row, one.column): one for one in tiles}
    plain = {(row, column): tile(row, column) for row in (1, 2, 3) for column in (1, 2, 3, 4)}
    key = (Meaning("Pinned", Counter("", Figure.SQUAD, pinned=True)), Meaning("Moved", stroke=Stroke.MOVE))
    return MapSheet(
        "A mission",
        "Turn 3 of 10",
        3,
        4,
        tuple((plain | given).values()),
        arrows,
        (Boundary(1, "Phase line 1"),),
        (Badge(None, "Engaged"),),
        key,
    )


def firefight():
    return map_of(
        tile(
            1,
            2,
            Group(counters(5, exposed=True)),
            badges=(Badge(Glyph.FIRE, "−1", Tone.ENEMY_FIRE), Badge(Glyph.CROSSFIRE, "", Tone.DANGER)),
        ),
        tile(1, 4, Group(counters(3, pinned=True), FOXHOLES), Group(counters(1, chosen=True))),
        tile(2, 3, Group((Counter("", None, enemy=True),))),
        tile(3, 1, Group((Contact("A"),)), badges=(Badge(Glyph.FLAG, "1", Tone.CONTROL),)),
        tile(
            3,
            2,
            Group(counters(2, enemy=True, pinned=True), FOXHOLES),
            badges=(Badge(Glyph.FIRE, "0", Tone.US_FIRE),),
        ),
        tile(4, 5, Group(counters(4, enemy=True)[3:], FOXHOLES)),
        arrows=(
            Arrow((3, 2), (1, 2), Stroke.ENEMY_FIRE),
            Arrow((1, 2), (3, 2), Stroke.US_FIRE),
            Arrow((2, 3), (1, 2), Stroke.ENEMY_FIRE),
            Arrow((1, 3), (1, 4), Stroke.MOVE),
        ),
    )
