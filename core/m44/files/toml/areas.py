"""Hexes named by what they are, such as every hex beside a river (X-SCN-6, X-SCN-15)."""

from core.engine.entries import Words
from core.engine.phrase import phrase
from core.m44.board import Hex
from core.m44.files.entries import Entry
from core.m44.files.map_queries import beside, hexes_of
from core.m44.files.words import OBSTACLE_WORDS, TERRAIN_WORDS
from core.m44.obstacles import Obstacle
from core.m44.terrain import Terrain

_KEYS = Words(phrase("key"), {key: key for key in ("terrain", "beside", "row")})
_PIECES: Words[Terrain | Obstacle] = Words(
    phrase("terrain or obstacle"), {**TERRAIN_WORDS.names, **OBSTACLE_WORDS.names}
)


def read_area(entry: Entry) -> tuple[Hex, ...]:
    """The hexes that answer to every key of the table."""
    ground, board = entry.reading.ground, entry.reading.board
    hexes = set(board.hexes)
    for key, inner in entry.keyed(_KEYS).items():
        items = inner.items()
        if key == "row":
            named = [at for item in items for at in board.row(board.rows - item.number(1, board.rows))]
        else:
            named = hexes_of(ground, *(item.word(_PIECES) for item in items))
        hexes.intersection_update(beside(board, named) if key == "beside" else named)
    if not (hexes and entry):
        raise entry.fault(phrase("The map has no such hex."))
    return tuple(sorted(hexes))
