"""The board with everything on it, layer by layer."""

from collections.abc import Collection, Sequence

from PIL import Image

from core.m44.board import Hex
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture
from core.m44.trail import Motion, Trail
from core.m44.view import View
from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.m44 import arrows, badges, layout, tiles
from renderers.m44.backdrop import NAME_RISE, backdrop, deck_heading, hex_name
from renderers.m44.counters import CAR_ART, DROP, Duty, counter, look_of
from renderers.m44.liveries import LIVERIES
from renderers.m44.marks import Mark, Marking, Sight, highlight
from renderers.m44.pinboard import Corner, Pinboard
from renderers.m44.pins import badges_for
from renderers.m44.scenery import works
from renderers.palette import INK, PAPER, WHITE, Colour, faded
from renderers.paths import Point
from renderers.text import LINE_HEIGHT, Weight, fitted, width_of

STRENGTH_SPOT = (35, 24)

_PIPS_SPOT = (-2, 35)
_SHOT = "#e0301e"
_SUPPLY = "#17864a"
_RETREAT = "#f7d23e"
_LAYERS = {obstacle: layer for layer, obstacle in enumerate([*tiles.CROSSING_ART, *tiles.OBSTACLE_ART])}
_TALL = frozenset({*tiles.CROSSING_ART, Obstacle.BUNKER, Obstacle.FIELD_BUNKER})
_CHOOSING_A_HEX = (Marking.REACH, Marking.REACH_AND_READY, Marking.REACH_AND_BATTLE, Marking.TARGET)


class Battlefield:
    """Draws the part of the board in `window`, `top` pixels down the image. It spills over that room."""

    def __init__(self, image: Image.Image, view: View, window: layout.Window, top: int) -> None:
        self._image, self._view = image, view
        self._shift = -window.left, top - window.top
        self._occupied = {at for unit in view.units for at in unit.hexes}
        # Arrowheads wait until last: between neighbours they are all that shows of a shot.
        self._heads: list[tuple[Hex, Hex, Colour, Colour]] = []

    def draw(self, marks: Sequence[Mark], sight: Sight | None) -> None:
        view, scenario = self._view, self._view.scenario
        night = view.visibility is not None
        self._image.paste(
            backdrop(scenario.map, scenario.rules.flooded, view.sealed_caves, night), self._shift
        )
        trail = self._trail(marks, sight)
        pinboard = badges_for(view, marks, trail)
        covered = self._draw_works()
        lit = [*marks, *(Mark(at, Marking.TARGET) for at in (sight.blocked_by if sight else ()))]
        for mark in lit:
            self._put(mark.at, highlight(mark.marking))
        if trail:
            self._draw_routes(trail)
        labelled = self._draw_labels(pinboard, {mark.at for mark in marks})
        if trail:
            self._draw_fire(trail)
        self._draw_counters()
        if sight:
            self._draw_sight(sight)
        for at, badge, offset in pinboard.placed(self._occupied | labelled):
            self._put(at, badge, offset)
        self._draw_strengths()
        for start, end, colour, rim in self._heads:
            arrows.draw_head(self._image, self._spot(start), self._spot(end), colour, rim)
            covered |= {start, end}
        for at in sorted(covered.union((mark.at for mark in lit), (order.at for order in view.orders))):
            self._put(at, hex_name(view.board.names[at]), (0, -NAME_RISE))

    def _trail(self, marks: Sequence[Mark], sight: Sight | None) -> Trail | None:
        """This turn once something has happened in it. Until then the last, unless it would hide a choice."""
        now = self._view.this_turn
        if now.tracks or now.shots or now.losses or now.gains:
            return now
        return (
            None if sight or any(mark.marking in _CHOOSING_A_HEX for mark in marks) else self._view.last_turn
        )

    def _draw_works(self) -> set[Hex]:
        """Returns the hexes whose names they may have covered."""
        view = self._view
        for fixture in sorted(view.fixtures, key=lambda fixture: _LAYERS[fixture.obstacle]):
            self._put(fixture.at, self._picture_of(fixture))
        for mines in view.minefields:
            self._put(mines.at, tiles.overlay(works.minefield, mines.at in self._occupied))
        for at in view.smoke:
            self._put(at, tiles.overlay(works.smoke, False))
        return {fixture.at for fixture in view.fixtures if fixture.obstacle in _TALL} | set(view.smoke)

    def _picture_of(self, fixture: Fixture) -> Image.Image:
        if fixture.obstacle in tiles.CROSSING_ART:
            return tiles.crossing(fixture.obstacle, deck_heading(self._view.scenario.map, fixture))
        return tiles.overlay(tiles.OBSTACLE_ART[fixture.obstacle], fixture.at in self._occupied)

    def _draw_labels(self, pinboard: Pinboard, marked: Collection[Hex]) -> set[Hex]:
        """A name sinks and shrinks as its hex fills. Returns the hexes whose middle it took."""
        taken = set()
        full = self._occupied | {
            fixture.at for fixture in self._view.fixtures if fixture.obstacle in tiles.OBSTACLE_ART
        }
        for label in self._view.scenario.map.labels:
            text = "\n".join(label.lines)
            if label.at in marked or not text.strip():
                continue
            wishes = pinboard.wishes(label.at)
            if label.at in full or wishes not in ([], [Corner.UPPER_RIGHT]):
                self._put(label.at, _place_name(text, 76, 30, 15), (0, 53))
                continue
            if wishes or any(tile.at == label.at for tile in self._view.scenario.map.tiles):
                self._put(label.at, _place_name(text, 104, 42, 20), (0, 25))
            else:
                self._put(label.at, _place_name(text, 104, 66, 23), (0, 10))
            taken.add(label.at)
        return taken

    def _draw_routes(self, trail: Trail) -> None:
        for track in trail.tracks:
            points = [self._spot(at) for at in track.path]
            if len(points) < 2:
                continue
            if track.motion is Motion.RETREAT:
                arrows.draw_dashed_route(self._image, points, _RETREAT, INK)
                self._heads.append((track.path[-2], track.path[-1], _RETREAT, INK))
            else:
                arrows.draw_route(self._image, points, LIVERIES[track.side].trail)
                self._heads.append((track.path[-2], track.path[-1], LIVERIES[track.side].trail, WHITE))

    def _draw_fire(self, trail: Trail) -> None:
        for shot in trail.shots:
            if shot.origin is not None:
                self._draw_line(shot.origin, shot.target, _SHOT)
        for gain in trail.gains:
            if gain.origin is not None:
                self._draw_line(gain.origin, gain.at, _SUPPLY)

    def _draw_sight(self, sight: Sight) -> None:
        self._draw_line(sight.start, sight.end, INK if sight.blocked_by else _SUPPLY)

    def _draw_line(self, origin: Hex, target: Hex, colour: Colour) -> None:
        start, end = self._spot(origin), self._spot(target)
        arrows.draw_dashes(self._image, start, end, colour, clear=36)
        self._heads.append((origin, target, colour, WHITE))

    def _draw_counters(self) -> None:
        duties = {order.at: Duty.DONE if order.acted else Duty.ORDERED for order in self._view.orders}
        for unit in self._view.units:
            look = look_of(unit, duties.get(unit.at, Duty.IDLE))
            if unit.car is not None:
                arrows.draw_coupling(self._image, self._spot(unit.at), self._spot(unit.car))
                self._put(unit.car, counter(look._replace(silhouette=CAR_ART[unit.type])), (0, DROP))
            self._put(unit.at, counter(look), (0, DROP))

    def _draw_strengths(self) -> None:
        for unit in self._view.units:
            weakened = unit.figures < unit.strength
            if weakened:
                self._put(unit.at, badges.pips(unit.figures, unit.strength), _PIPS_SPOT)
            self._put(unit.at, badges.strength(unit.figures, weakened), STRENGTH_SPOT)

    def _spot(self, at: Hex) -> Point:
        x, y = layout.centre(at)
        return x + self._shift[0], y + self._shift[1]

    def _put(self, at: Hex, sprite: Image.Image, offset: Point = (0, 0)) -> None:
        x, y = self._spot(at)
        stamp(self._image, sprite, (x + offset[0], y + offset[1]))


@sprites
def _place_name(text: str, width: int, height: int, size: int) -> Image.Image:
    lines, size = fitted(text, width - 8, height, size, Weight.ITALIC, 11)
    step = size * LINE_HEIGHT * 0.9
    half_width = max((width_of(line, size, Weight.ITALIC) for line in lines), default=0) / 2 + 4
    half_height = step * len(lines) / 2 + 1.5
    canvas = Canvas(width + 4, round(2 * half_height) + 4, centred=True, samples=2)
    if lines:
        canvas.box(
            (-half_width, -half_height, half_width, half_height),
            faded(PAPER, 0.88),
            faded(INK, 0.5),
            radius=4,
        )
    for number, line in enumerate(lines):
        canvas.text((0, step * (number - (len(lines) - 1) / 2)), line, size, "#5a2a16", Weight.ITALIC)
    return canvas.finish()
