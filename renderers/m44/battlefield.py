"""The board with everything on it, layer by layer."""

from collections.abc import Collection, Sequence

from PIL import Image

from core.m44.board import Hex
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture
from core.m44.turn_summary import Motion, TurnSummary
from core.m44.view import View
from renderers.canvas import stamp
from renderers.hotspots import Hotspot
from renderers.m44 import arrows, badges, layout, names, tiles
from renderers.m44.backdrop import backdrop, deck_heading
from renderers.m44.badge_choice import badges_for
from renderers.m44.badge_layout import STRENGTH_SPOT, BadgeLayout, Corner
from renderers.m44.counters import CAR_ART, DROP, Duty, counter, look_of
from renderers.m44.marks import MARK_COLOURS, Mark, Marking, Sight, highlight
from renderers.m44.scenery import works
from renderers.m44.scenery.ground import hexagon
from renderers.m44.side_styles import SIDE_STYLES
from renderers.palette import GOLD, INK, WHITE, Colour, lighter
from renderers.paths import Point

_PIPS_SPOT = (-2, 39)
_SHOT = "#e0301e"
_SUPPLY = "#17864a"
_RETREAT = "#f7d23e"
_LAYERS = {obstacle: layer for layer, obstacle in enumerate([*tiles.CROSSING_ART, *tiles.OBSTACLE_ART])}
_LARGE = frozenset({*tiles.CROSSING_ART, Obstacle.BUNKER, Obstacle.FIELD_BUNKER})
_CHOOSING_A_HEX = (Marking.REACH, Marking.REACH_AND_READY, Marking.REACH_AND_BATTLE, Marking.TARGET)


class Battlefield:
    """Draws the part of the board in `window`, `top` pixels down the image. It spills over that room."""

    def __init__(self, image: Image.Image, view: View, window: layout.Window, top: int) -> None:
        self._image, self._view = image, view
        self._shift = -window.left, top - window.top
        self._centres = layout.centres(view.board, view.turned)
        self._occupied = {at for unit in view.units for at in unit.hexes}
        self._fixtures = sorted(view.fixtures, key=lambda fixture: _LAYERS[fixture.obstacle])
        # Arrowheads lie over the counters: between neighbours they are all that shows of a shot.
        self._heads: list[tuple[Hex, Hex, Colour, Colour]] = []

    def draw(self, marks: Sequence[Mark], sight: Sight | None) -> None:
        view, scenario = self._view, self._view.scenario
        night = view.visibility is not None
        self._image.paste(
            backdrop(scenario.map, scenario.rules.flooded, view.sealed_caves, night, view.turned), self._shift
        )
        trail = self._trail(marks, sight)
        badge_layout = badges_for(view, marks, trail)
        lit = [*marks, *(Mark(at, Marking.TARGET) for at in (sight.blocked_by if sight else ()))]
        covered = self._draw_works(lit)
        if trail:
            self._draw_routes(trail)
            covered.update(at for track in trail.tracks for at in track.path)
        labelled = self._draw_labels(badge_layout, {mark.at for mark in marks})
        if trail:
            self._draw_fire(trail)
        self._draw_counters()
        self._draw_small_works(manned=True)
        if sight:
            self._draw_sight(sight)
        for start, end, colour, rim in self._heads:
            arrows.draw_head(self._image, self._spot(start), self._spot(end), colour, rim)
        for at, badge, offset in badge_layout.placed(self._occupied | labelled):
            self._put(at, badge, offset)
        self._draw_strengths()
        self._draw_names(covered, lit)

    def hotspots(self) -> dict[Hex, Hotspot]:
        spots = {at: self._spot(at) for at in self._view.board.hexes}
        return {
            at: Hotspot(
                self._view.board.names[at], tuple((x + across, y + down) for across, down in hexagon())
            )
            for at, (x, y) in spots.items()
        }

    def _draw_names(self, covered: Collection[Hex], marks: Sequence[Mark]) -> None:
        """Last of all, since every button and report names hexes."""
        board = self._view.board
        picked = {mark.at: mark.marking for mark in marks if mark.at not in self._occupied}
        ordered = {order.at for order in self._view.orders if not order.acted}
        for at in set(covered) - self._occupied - picked.keys():
            names.print_name(self._image, board.names[at], self._spot(at), on_plain_ground=False)
        for at, marking in picked.items():
            self._put(
                at, names.plate(board.names[at], lighter(MARK_COLOURS[marking], 0.35)), names.PLATE_SPOT
            )
        for unit in self._view.units:
            side_style = SIDE_STYLES[unit.side]
            colours = (GOLD, INK) if unit.at in ordered else (side_style.ground, side_style.figure)
            for at in unit.hexes:
                self._put(at, names.tab(board.names[at], *colours), names.TAB_SPOT)

    def _trail(self, marks: Sequence[Mark], sight: Sight | None) -> TurnSummary | None:
        """This turn once something has happened in it. Until then the last, unless it would hide a choice."""
        now = self._view.this_turn
        if now.tracks or now.shots or now.losses or now.gains:
            return now
        return (
            None if sight or any(mark.marking in _CHOOSING_A_HEX for mark in marks) else self._view.last_turn
        )

    def _draw_works(self, marks: Sequence[Mark]) -> set[Hex]:
        """Highlights lie over large works and under small ones. Returns the hexes with covered names."""
        view = self._view
        large = [fixture for fixture in self._fixtures if fixture.obstacle in _LARGE]
        for fixture in large:
            self._put(fixture.at, self._picture_of(fixture))
        for mark in marks:
            self._put(mark.at, highlight(mark.marking))
        self._draw_small_works(manned=False)
        for mines in view.minefields:
            self._put(mines.at, tiles.overlay(works.minefield, mines.at in self._occupied))
        for at in view.smoke:
            self._put(at, tiles.overlay(works.smoke, False))
        return {fixture.at for fixture in large} | set(view.smoke)

    def _draw_small_works(self, *, manned: bool) -> None:
        """Those that a unit stands behind are drawn over its counter."""
        for fixture in self._fixtures:
            if fixture.obstacle not in _LARGE and (fixture.at in self._occupied) == manned:
                self._put(fixture.at, self._picture_of(fixture))

    def _picture_of(self, fixture: Fixture) -> Image.Image:
        if fixture.obstacle in tiles.CROSSING_ART:
            return tiles.crossing(fixture.obstacle, deck_heading(self._view.scenario.map, fixture))
        return tiles.overlay(tiles.OBSTACLE_ART[fixture.obstacle], fixture.at in self._occupied)

    def _draw_labels(self, badge_layout: BadgeLayout, marked: Collection[Hex]) -> set[Hex]:
        """A name sinks, shrinks and goes as its hex fills. Returns the hexes whose middle it took."""
        taken = set()
        built = {fixture.at for fixture in self._fixtures if fixture.obstacle in tiles.OBSTACLE_ART}
        full = self._occupied | built
        for label in self._view.scenario.map.labels:
            text, wishes = "\n".join(label.lines), badge_layout.wishes(label.at)
            no_room = len(wishes) > len(Corner) or label.at in self._occupied & built
            if label.at in marked or no_room or not text.strip():
                continue
            if label.at in full or wishes not in ([], [Corner.UPPER_RIGHT]):
                self._put(label.at, names.place_name(text, 70, 30, 15), (0, 53))
                continue
            if wishes or any(tile.at == label.at for tile in self._view.scenario.map.tiles):
                self._put(label.at, names.place_name(text, 104, 42, 20), (0, 25))
            else:
                self._put(label.at, names.place_name(text, 104, 58, 23), (0, 12))
            taken.add(label.at)
        return taken

    def _draw_routes(self, trail: TurnSummary) -> None:
        for track in trail.tracks:
            points = [self._spot(at) for at in track.path]
            if len(points) < 2:
                continue
            if track.motion is Motion.RETREAT:
                arrows.draw_dashed_route(self._image, points, _RETREAT, INK)
                self._heads.append((track.path[-2], track.path[-1], _RETREAT, INK))
            else:
                arrows.draw_route(self._image, points, SIDE_STYLES[track.side].trail)
                self._heads.append((track.path[-2], track.path[-1], SIDE_STYLES[track.side].trail, WHITE))

    def _draw_fire(self, trail: TurnSummary) -> None:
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
        x, y = self._centres[at]
        return x + self._shift[0], y + self._shift[1]

    def _put(self, at: Hex, sprite: Image.Image, offset: Point = (0, 0)) -> None:
        x, y = self._spot(at)
        stamp(self._image, sprite, (x + offset[0], y + offset[1]))
