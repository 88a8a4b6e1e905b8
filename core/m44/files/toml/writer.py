"""A scenario as a TOML document."""

from typing import Any

from core.m44.board import Board, Hex
from core.m44.files.joining import Path, Shape, Sketch, as_paths, lay_tiles, way_terrain
from core.m44.files.toml import schema
from core.m44.files.toml.forms import HEXES
from core.m44.files.toml.layout import lay_out
from core.m44.files.toml.reader import TEXT_KEYS, prose_rules
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture, Map, Scenario, Text, Tile
from core.m44.terrain import Terrain

Table = dict[str, Any]


def write_toml(scenario: Scenario) -> str:
    """Text that `read_scenario` reads back as the same scenario."""
    board, ground = scenario.board, scenario.map
    sketch = _sketch(ground)
    top: Table = {
        "name": scenario.name,
        "board": ground.size.value,
        "face": ground.face.value,
        "bottom": scenario.bottom.value,
        "first": scenario.first.value,
        "medals": schema.MEDALS.write(scenario.medals, board),
        "cards": schema.CARDS.write(scenario.cards, board),
    }
    lists = {
        "roads": [HEXES.write(path, board) for path in sketch.roads],
        "railways": [HEXES.write(path, board) for path in sketch.railways],
        **{key: form.write(getattr(scenario, key), board) for key, form in schema.LISTS.items()},
    }
    lists["units"] = [_typed(unit) for unit in lists["units"]]
    top |= _filled(lists)
    if scenario.not_enforced != prose_rules(scenario.texts):
        top["not_enforced"] = list(scenario.not_enforced)

    tables: dict[tuple[str, ...], Table] = {
        ("terrain",): _terrain(sketch, board),
        ("obstacles",): _obstacles(ground),
        ("shapes",): {
            board.names[at]: schema.SHAPE.write(shape, board) for at, shape in sketch.shapes.items()
        },
        ("labels",): {board.names[label.at]: _one_or_all(label.lines) for label in ground.labels},
        ("rules",): schema.RULES.write(scenario.rules, board),
        **{("text", text.language): _words(text, scenario.name) for text in scenario.texts},
    }
    tables = {path: table for path, table in tables.items() if table}
    if scenario.practice:
        tables["practice",] = schema.PRACTICE.write(scenario.practice, board)
    return lay_out(top, tables)


def _filled(table: Table) -> Table:
    return {key: value for key, value in table.items() if value}


def _one_or_all(lines: tuple[str, ...]) -> str | list[str]:
    return lines[0] if len(lines) == 1 else list(lines)


def _typed(unit: Table) -> Table:
    """Even plain infantry says what it is."""
    return {"at": unit["at"], "side": unit["side"], "type": "infantry"} | unit


def _words(text: Text, name: str) -> Table:
    words = _filled({key: getattr(text, key) for key in TEXT_KEYS})
    if text.name == name and len(words) > 1:
        del words["name"]
    return words


def _sketch(ground: Map) -> Sketch:
    """The shortest sketch that lays these tiles: shapes are given only where joining would go wrong."""
    tiles = ground.tiles
    sketch = Sketch(
        terrain={tile.at: tile.terrain for tile in tiles if not _laid_by_paths(tile)},
        roads=_paths({tile.at: tile.road for tile in tiles if tile.road or tile.terrain is Terrain.ROAD}),
        railways=_paths(
            {tile.at: tile.rail for tile in tiles if tile.rail or tile.terrain is Terrain.RAILWAY}
        ),
        impassable={tile.at for tile in tiles if tile.impassable},
        blocks_artillery={tile.at for tile in tiles if tile.blocks_artillery},
    )
    for wanted, laid in zip(tiles, lay_tiles(ground, sketch), strict=True):
        if wanted != laid:
            pairs = ((wanted.road, laid.road), (wanted.rail, laid.rail), (wanted.course, laid.course))
            sketch.shapes[wanted.at] = Shape(*(None if exits == joined else exits for exits, joined in pairs))
    return sketch


def _paths(exits: dict[Hex, tuple[int, ...]]) -> list[Path]:
    return sorted(as_paths(exits), key=len, reverse=True)


def _laid_by_paths(tile: Tile) -> bool:
    return tile.terrain in (Terrain.ROAD, Terrain.RAILWAY, way_terrain(bool(tile.road), bool(tile.rail)))


def _terrain(sketch: Sketch, board: Board) -> Table:
    hexes = {terrain.value: sketch.painted({terrain}) for terrain in Terrain}
    hexes |= {"impassable": sketch.impassable, "blocks-artillery": sketch.blocks_artillery}
    return _filled({name: HEXES.write(sorted(group), board) for name, group in hexes.items()})


def _obstacles(ground: Map) -> Table:
    def written(fixture: Fixture) -> str | Table:
        details = {"owner": fixture.owner, "bearing": fixture.bearing}
        given = {key: value for key, value in details.items() if value is not None}
        name = ground.board.names[fixture.at]
        return {"at": name, **given} if given else name

    return _filled(
        {
            obstacle.value: [written(fixture) for fixture in ground.fixtures if fixture.obstacle is obstacle]
            for obstacle in Obstacle
        }
    )
