"""The terrain, obstacles and labels of a .m44 file."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.m44.board import DIRECTIONS, Hex
from core.m44.files.editor import pieces
from core.m44.files.editor.hexagons import Hexagon, Piece, on_board, position
from core.m44.files.entries import Entry
from core.m44.files.joining import opposite, tidied
from core.m44.files.texts import label_lines
from core.m44.files.words import SIDE_WORDS
from core.m44.obstacles import BRIDGES, ROAD_BRIDGES, Obstacle
from core.m44.scenario import Fixture, Label, Map, Tile
from core.m44.terrain import TERRAIN, Terrain

_DEGREES_A_STEP = 30
# These become special rules, and leave the piece as it is.
_RULE_BEHAVIORS = ("oasis_recovery", "headquarter", "can_be_blown", "one_medal_if_blown")


def read_map(bare: Map, hexagons: Sequence[Hexagon], labels: Entry) -> Map:
    tiles: dict[Hex, Tile] = {}
    fixtures = []
    for hexagon in hexagons:
        at = hexagon.at
        with labels.reading.part():
            if hexagon.terrain and (tile := _tile(at, hexagon.terrain)):
                tiles[at] = tile
                if "ford" in hexagon.terrain.behaviors and TERRAIN[tile.terrain].river:
                    fixtures.append(Fixture(at, Obstacle.FORD))
            fixtures += [fixture for piece in hexagon.laid if (fixture := _fixture(at, piece))]
    crossed = (
        _crossing(tile, tiles) if tile.terrain is Terrain.LEVEL_CROSSING else tile for tile in tiles.values()
    )
    return tidied(replace(bare, tiles=tuple(crossed), fixtures=tuple(fixtures), labels=_labels(labels)))


def _tile(at: Hex, piece: Piece) -> Tile | None:
    art = pieces.TILES.get(piece.name)
    if art is None:
        piece.unknown()
        return None

    def turned(exits: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted((way + piece.turn) % 6 for way in exits))

    tile = Tile(at, art.terrain, turned(art.road), turned(art.rail), turned(art.course))
    for behavior in piece.behaviors:
        tile = _behaving(tile, behavior, piece)
    return tile


def _behaving(tile: Tile, behavior: str, piece: Piece) -> Tile:
    river = TERRAIN[tile.terrain].river
    if behavior in ("impassable_hill", "impassable_blocking_hill"):
        return replace(tile, impassable=True, blocks_artillery="blocking" in behavior)
    if behavior in pieces.HILL_BEHAVIORS and tile.terrain is Terrain.HILL:
        return replace(tile, terrain=pieces.HILL_BEHAVIORS[behavior])
    if behavior in pieces.RIVER_BEHAVIORS and river:
        return replace(tile, terrain=pieces.RIVER_BEHAVIORS[behavior])
    if behavior not in ("hill", *_RULE_BEHAVIORS) and not (behavior == "ford" and river):
        piece.unknown_trait(behavior)
    return tile


def _crossing(tile: Tile, tiles: dict[Hex, Tile]) -> Tile:
    """A level crossing takes whatever points into it straight across (T-RAIL-5)."""
    around = {way: tiles[at] for way in range(6) if (at := tile.at + DIRECTIONS[way]) in tiles}

    def across(ways: list[int]) -> tuple[int, ...]:
        return tuple(sorted([*ways, opposite(ways[0])] if len(ways) == 1 else ways))

    return replace(
        tile,
        road=across([way for way, other in around.items() if opposite(way) in other.road]),
        rail=across([way for way, other in around.items() if opposite(way) in other.rail]),
    )


def _fixture(at: Hex, piece: Piece) -> Fixture | None:
    obstacle = pieces.FIXTURES.get(piece.name)
    if obstacle is None:
        if piece.name not in pieces.VEHICLES:
            piece.unknown()
        return None
    for behavior in piece.behaviors:
        if behavior == "seawall" and obstacle is Obstacle.SANDBAGS:
            obstacle = Obstacle.SEA_WALL
        elif behavior == "bridge_section" and obstacle in ROAD_BRIDGES:
            obstacle = Obstacle.LONG_BRIDGE
        elif behavior not in _RULE_BEHAVIORS:
            piece.unknown_trait(behavior)
    owner = piece.entry["original_owner"]
    has_deck = obstacle in (*BRIDGES, Obstacle.BROKEN_BRIDGE) and piece.entry["orientation"]
    return Fixture(
        at,
        obstacle,
        owner=owner.word(SIDE_WORDS) if owner else None,
        bearing=piece.turn * _DEGREES_A_STEP % 180 if has_deck else None,
    )


def _labels(listed: Entry) -> tuple[Label, ...]:
    """One that lies off the board is dropped, since it is only a name."""
    lines: dict[Hex, tuple[str, ...]] = {}
    for label in listed.attempt(Entry.items, []):
        with listed.reading.detail():
            label.open().update(("row", "col"))
            text = label_lines(label["text"])
            if text and (at := on_board(listed.reading, *position(label))) is not None:
                lines.setdefault(at, text)
    return tuple(Label(at, text) for at, text in lines.items())
