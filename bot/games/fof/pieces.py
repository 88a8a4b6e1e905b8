"""Which counter, badge and card face stands for each thing in the game."""

from functools import lru_cache

from bot.games.fof.wording.names import signed
from bot.narration.language import Say
from core.engine.phrase import phrase
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.terms import ROUTE, US, VOF_VALUES, Control, Letter, Side, Vof
from core.fof.charts.terrain import CoverKind, Going, Terrain, TerrainKind
from core.fof.charts.units import UnitType
from core.fof.grid import Direction
from core.fof.view import CardView, CoverView, ShellView, UnitView
from renderers.fof.badges import Badge, Tone
from renderers.fof.face import Face
from renderers.fof.figures import Figure
from renderers.fof.glyphs import Glyph
from renderers.fof.pieces import Contact, Counter
from renderers.fof.scenery import Scenery

COVER_GLYPHS = {
    CoverKind.BASIC: Glyph.BUSH,
    CoverKind.FOXHOLES: Glyph.FOXHOLE,
    CoverKind.TRENCH: Glyph.TRENCH,
    CoverKind.BUNKER: Glyph.BUNKER,
    CoverKind.PILLBOX: Glyph.BUNKER,
    CoverKind.DEEP_BUNKER: Glyph.BUNKER,
    CoverKind.LIGHT_BUILDING: Glyph.HOUSE,
    CoverKind.STRONG_BUILDING: Glyph.HOUSE,
    CoverKind.WRECK: Glyph.TANK,
}
_FIRE_GLYPHS = {
    Vof.SNIPER: Glyph.CROSSHAIRS,
    Vof.INDIRECT_LAY: Glyph.SHORT,
    Vof.GRENADE: Glyph.GRENADE,
    Vof.NEAR_MISS: Glyph.GRENADE,
    Vof.DEMOLITION: Glyph.CHARGE,
    Vof.FLAME: Glyph.FLAME,
    Vof.MINE: Glyph.MINES,
    Vof.INCOMING: Glyph.BURST,
    Vof.AIR_STRIKE: Glyph.AIRCRAFT,
}
CONTROL_BADGES = {
    Control.PRIMARY: Badge(Glyph.FLAG, "1", Tone.CONTROL),
    Control.SECONDARY: Badge(Glyph.FLAG, "2", Tone.CONTROL),
    Control.ATTACK: Badge(Glyph.INFILTRATE, "", Tone.CONTROL),
    Control.CCP: Badge(Glyph.CROSS, "", Tone.CONTROL),
    Control.OUTPOST: Badge(Glyph.EYE, "", Tone.CONTROL),
} | {point: Badge(Glyph.ROUTE, str(number), Tone.CONTROL) for number, point in enumerate(ROUTE, 1)}
UNSPOTTED = Counter("", None, enemy=True)
PINNED = Counter("", Figure.SQUAD, pinned=True)
EXPOSED = Counter("", Figure.SQUAD, exposed=True)


def figure(row: UnitType) -> Figure:
    return Figure(row.picture.replace("_", " "))


def counter(unit: UnitView, *, chosen: bool = False, faded: bool = False, hit: bool = False) -> Counter:
    row = unit.type
    return Counter(
        unit.tag.upper(),
        Figure.FIRE_TEAM if unit.fire_team_side else figure(row),
        enemy=unit.side is not US,
        steps=unit.steps if row.steps > 1 and not row.vehicle else 0,
        pinned=unit.pinned,
        exposed=unit.exposed,
        chosen=chosen,
        faded=faded,
        hit=hit,
        reduced=unit.steps < row.steps,
    )


def contact(letter: Letter | None) -> Contact:
    return Contact(letter.upper() if letter else "?")


def cover_badge(cover: CoverView) -> Badge:
    return Badge(
        Glyph.TOWER if cover.upper_storey else COVER_GLYPHS[cover.kind], signed(cover.value), Tone.COVER
    )


def fire_tone(side: Side) -> Tone:
    return Tone.US_FIRE if side is US else Tone.ENEMY_FIRE


def fire_badge(vof: Vof, tone: Tone) -> Badge:
    return Badge(
        _FIRE_GLYPHS.get(vof, Glyph.FIRE), signed(VOF_VALUES[vof]) if vof in VOF_VALUES else "", tone
    )


def shell_badge(shell: ShellView) -> Badge:
    landed = Glyph.AIRCRAFT if shell.agency is AgencyKind.AIR else Glyph.BURST
    return Badge(Glyph.PENDING if shell.pending else landed, signed(shell.value), fire_tone(shell.side))


def concealment(terrain: Terrain) -> str:
    return (
        signed(terrain.high)
        if terrain.high == terrain.low
        else f"{signed(terrain.high)}/{signed(terrain.low)}"
    )


@lru_cache(maxsize=512)
def terrain_face(
    terrain: Terrain, light: frozenset[Direction], level: int, say: Say, vehicles: bool = True
) -> Face:
    """Without `vehicles`, their marks are left out."""
    scenery = Scenery(terrain.picture or terrain.kind.value)
    if terrain.kind is TerrainKind.STAGING:
        return Face(scenery, say(terrain.name))
    if scenery is Scenery.GULLY and Direction.E in terrain.light:
        scenery = Scenery.GULLY_ACROSS
    marks = []
    if vehicles and terrain.going is not Going.FREE:
        slow = terrain.going is Going.SLOW
        marks.append(Badge(Glyph.TANK) if slow else Badge(Glyph.NO_TANK, "", Tone.MEDICAL))
    if level > 1:
        marks.append(Badge(Glyph.HILL, str(level), Tone.COVER))
    if terrain.upper_storey:
        marks.append(Badge(Glyph.TOWER))
    borders = tuple(direction.upper() for direction in Direction if direction in light)
    cover = "" if terrain.kind is TerrainKind.HILL else concealment(terrain)
    return Face(scenery, say(terrain.name), borders, cover, tuple(marks), on_hill=level > 1)


def card_face(card: CardView, say: Say, *, vehicles: bool = True) -> Face:
    if card.terrain is None:
        return Face(Scenery.UNKNOWN, say(phrase("Not seen yet")))
    if card.at.staging and card.at.column != 1:
        # One title serves the whole row.
        return Face(Scenery.STAGING)
    return terrain_face(card.terrain, card.light, card.level, say, vehicles)
