"""Reading the map of a TOML scenario."""

from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from core.engine.entries import Words
from core.engine.phrase import phrase
from core.m44.board import Hex, distance
from core.m44.files.entries import Entry
from core.m44.files.joining import Path, Sketch, lay_tiles, tidied
from core.m44.files.texts import label_lines
from core.m44.files.toml.forms import key_words
from core.m44.files.toml.schema import SHAPE
from core.m44.files.words import OBSTACLE_WORDS, SIDE_WORDS, TERRAIN_WORDS
from core.m44.obstacles import Obstacle
from core.m44.scenario import Fixture, Label, Map
from core.m44.terrain import TERRAIN, Terrain

MAP_KEYS = ("roads", "railways", "rivers", "terrain", "obstacles", "shapes", "labels")

# Either table takes what belongs in the other, since nobody should have to know which a bridge is.
_PIECES: Words[Terrain | Obstacle | str] = Words(
    phrase("terrain or obstacle"),
    {
        **TERRAIN_WORDS.names,
        **OBSTACLE_WORDS.names,
        "impassable": "impassable",
        "blocks-artillery": "blocks-artillery",
    },
)
_FIXTURE_KEYS = key_words(("at", "owner", "bearing"), side="owner")

# Two terrains on one hex that together make a third.
_ON_A_HILL = {
    Terrain.FOREST: Terrain.FORESTED_HILL,
    Terrain.TOWN: Terrain.HILL_VILLAGE,
    Terrain.STEEP_HILL: Terrain.STEEP_HILL,
    Terrain.BLUFF: Terrain.BLUFF,
    Terrain.CLIFF: Terrain.CLIFF,
}


def read_map(bare: Map, top: Mapping[str, Entry], outer_keys: Words[str]) -> Map:
    """`top` holds every key of `MAP_KEYS`, and `outer_keys` are all those of the top level."""
    reading = top["terrain"].reading
    sketch = Sketch(
        roads=top["roads"].attempt(_paths, []),
        railways=top["railways"].attempt(_paths, []),
        rivers=top["rivers"].attempt(_paths, []),
    )
    fixtures: list[Fixture] = []
    for table in (top["terrain"], top["obstacles"]):
        for typed, entry in table.attempt(Entry.pairs, []):
            with reading.part():
                piece = _piece(typed, entry, outer_keys)
                if isinstance(piece, Obstacle):
                    fixtures += _fixtures(entry, piece)
                else:
                    _paint(sketch, entry, piece)
    for river in sketch.rivers:
        _wet(sketch, top["rivers"], river)
    for at, entry in _by_hex(top["shapes"]):
        if shape := entry.attempt(SHAPE.read, None):
            sketch.shapes[at] = shape
    lines = {at: entry.attempt(label_lines, ()) for at, entry in _by_hex(top["labels"])}
    built = replace(
        bare, fixtures=tuple(fixtures), labels=tuple(Label(at, text) for at, text in lines.items() if text)
    )
    return tidied(replace(built, tiles=lay_tiles(built, sketch)))


def _piece(typed: str, entry: Entry, outer_keys: Words[str]) -> Terrain | Obstacle | str:
    piece = _PIECES.get(typed)
    nested = isinstance(entry.value, list) and any(isinstance(item, list) for item in entry.value)
    if (piece is None or nested) and (key := outer_keys.get(typed)):
        raise entry.fault(phrase('Write "{key}" near the top of the file, before any [table].', key=key))
    if piece is None:
        raise entry.fault(_PIECES.unknown(typed))
    return piece


def _paths(entry: Entry) -> list[Path]:
    names = [item.value for item in entry.items()]
    one_path = bool(names) and all(isinstance(name, str) and name.strip().isalnum() for name in names)
    return [_path(path) for path in ([entry] if one_path else entry.items())]


def _path(entry: Entry) -> Path:
    steps = [step.attempt(Entry.hex, None) for step in entry.words().items()]
    names = entry.reading.board.names
    path = tuple(step for step in steps if step is not None)
    gaps = [(a, b) for a, b in pairwise(steps) if a is not None and b is not None and distance(a, b) != 1]
    for here, there in gaps:
        cause = phrase(
            "{here} and {there} are not neighbours. List every hex on the way.",
            here=names[here],
            there=names[there],
        )
        entry.reading.report(entry.fault(cause, "M-BRD-3"))
    return () if gaps or len(path) < len(steps) else path


def _paint(sketch: Sketch, entry: Entry, piece: Terrain | str) -> None:
    overlays: dict[Terrain | str, set[Hex]] = {
        Terrain.ROAD: sketch.loose_roads,
        Terrain.RAILWAY: sketch.loose_rails,
        "impassable": sketch.impassable,
        "blocks-artillery": sketch.blocks_artillery,
    }
    for at in entry.hexes():
        if piece in overlays:
            overlays[piece].add(at)
        else:
            _cover(sketch, entry, at, Terrain(piece))


def _wet(sketch: Sketch, entry: Entry, river: Path) -> None:
    """A river's path is plain river, except where the file paints another kind."""
    for at in river:
        if at not in sketch.terrain or not TERRAIN[sketch.terrain[at]].river:
            _cover(sketch, entry, at, Terrain.RIVER)


def _cover(sketch: Sketch, entry: Entry, at: Hex, terrain: Terrain) -> None:
    before = sketch.terrain.setdefault(at, terrain)
    if before is terrain:
        return
    other = terrain if before is Terrain.HILL else before
    if Terrain.HILL in (before, terrain) and other in _ON_A_HILL:
        sketch.terrain[at] = _ON_A_HILL[other]
        return
    cause = phrase(
        "{hex} is both {first} and {second}, but a hex has only one terrain.",
        hex=entry.reading.board.names[at],
        first=TERRAIN[before].name,
        second=TERRAIN[terrain].name,
    )
    entry.reading.report(entry.fault(cause, "M-BRD-10"))


def _fixtures(entry: Entry, obstacle: Obstacle) -> tuple[Fixture, ...]:
    def read(item: Entry) -> Fixture:
        if not isinstance(item.value, dict):
            return Fixture(item.hex(), obstacle)
        given = item.keyed(_FIXTURE_KEYS)
        return Fixture(
            item["at"].hex(),
            obstacle,
            given.get("owner", item["owner"]).attempt(lambda owner: owner.word(SIDE_WORDS), None),
            item["bearing"].attempt(lambda bearing: bearing.number(0, 359), None),
        )

    return entry.words().each(read)


def _by_hex(table: Entry) -> list[tuple[Hex, Entry]]:
    keyed_by_name = table.attempt(Entry.pairs, [])
    found = [
        (Entry(key, entry.place, entry.reading).attempt(Entry.hex, None), entry)
        for key, entry in keyed_by_name
    ]
    return [(at, entry) for at, entry in found if at is not None]
