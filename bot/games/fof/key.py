"""The key under the map, which names only what is in the picture."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.fof.markers import FIRE_NAMES, Marker
from bot.games.fof.pieces import EXPOSED, PINNED, UNSPOTTED
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.charts.terms import ENEMY, US
from renderers.fof.arrows import Arrow, Stroke
from renderers.fof.badges import Badge, Tone
from renderers.fof.figures import Figure
from renderers.fof.glyphs import Glyph
from renderers.fof.key import Meaning
from renderers.fof.pieces import Contact, Counter, Piece
from renderers.fof.tile import Tile

FIRE_STROKES = {US: Stroke.US_FIRE, ENEMY: Stroke.ENEMY_FIRE}
_STROKE_NAMES = {stroke: FIRE_NAMES[side] for side, stroke in FIRE_STROKES.items()} | {
    Stroke.MOVE: phrase("Moved"),
    Stroke.LINK: phrase("Orders by radio or phone"),
    Stroke.SIGHT: phrase("Line of sight"),
    Stroke.PLANNED_FIRE: phrase("Final protective line"),
}
_MARK_NAMES: dict[Glyph | None, Phrase] = {
    Glyph.HILL: phrase("Hill level"),
    Glyph.TOWER: phrase("Upper storey"),
    Glyph.TANK: phrase("Vehicles stop"),
    Glyph.NO_TANK: phrase("No vehicles"),
}


def map_key(
    tiles: Sequence[Tile], markers: Sequence[Marker], arrows: Sequence[Arrow], faded: Phrase, say: Say
) -> tuple[Meaning, ...]:
    """A side's fire is one entry, with its arrow and its badge."""
    strokes = {_STROKE_NAMES[arrow.stroke]: arrow.stroke for arrow in arrows}
    pieces: dict[Phrase, Piece] = dict(_pieces(tiles, faded))
    for marker in markers:
        pieces[marker.name] = marker.badge if marker.badge.glyph is Glyph.FLAG else _bare(marker.badge)
    pieces[phrase("Terrain's cover")] = Badge(Glyph.SHIELD)
    pieces |= {_MARK_NAMES[mark.glyph]: _bare(mark) for tile in tiles for mark in tile.face.marks}
    return tuple(Meaning(say(name), pieces.get(name), strokes.get(name)) for name in {**strokes, **pieces})


def _pieces(tiles: Sequence[Tile], faded: Phrase) -> Iterator[tuple[Phrase, Piece]]:
    groups = [group for tile in tiles for group in tile.groups]
    pieces = [piece for group in groups for piece in group.pieces]
    counters = [piece for piece in pieces if not isinstance(piece, Contact)]
    if len(counters) < len(pieces):
        yield phrase("Potential contact"), Contact("")
    if UNSPOTTED in counters:
        yield phrase("Unspotted enemy"), UNSPOTTED
    if any(counter.hit for counter in counters):
        yield phrase("Just hit"), Counter("", Figure.SQUAD, hit=True)
    if any(counter.faded for counter in counters):
        yield faded, Counter("", Figure.SQUAD, faded=True)
    if any(counter.pinned for counter in counters):
        yield phrase("Pinned"), PINNED
    if any(counter.exposed for counter in counters):
        yield phrase("Exposed"), EXPOSED
    if cover := next((group.cover for group in groups if group.cover), None):
        yield phrase("Under cover"), _bare(cover)
    if empty := next((one for tile in tiles for one in tile.badges if one.tone is Tone.EMPTY_COVER), None):
        yield phrase("Empty cover"), _bare(empty)


def _bare(badge: Badge) -> Badge:
    return replace(badge, text="")
