"""The file's list of hexes, with each hex once."""

from dataclasses import dataclass, field, replace

from core.engine.entries import Fault
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase
from core.m44.board import Hex, hex_at
from core.m44.files.entries import Entry, Reading

_SLOTS = ("terrain", "rect_terrain", "obstacle", "unit")
_FAR = 9999


@dataclass(frozen=True)
class Piece:
    """A tile, obstacle, unit or tag. Its name is in lower case, and its place is the name of its hex."""

    name: str
    entry: Entry
    place: str

    def word(self, key: str) -> str:
        return self.entry[key].text().lower() if self.entry[key] else ""

    @property
    def behaviors(self) -> list[str]:
        return [word for word in (self.word("behavior"), self.word("behavior2")) if word]

    @property
    def turn(self) -> int:
        """Steps from orientation 1."""
        given = self.entry["orientation"]
        return max(given.number(0, 12), 1) - 1 if given else 0

    def leave_out(self, cause: Phrase, rule: str | None = None) -> None:
        self.entry.reading.leave_out(Fault(self.place, cause, rule))

    def unknown(self) -> None:
        self.entry.settle()
        name = quoted(self.entry["name"].text())
        self.leave_out(phrase('Fieldpost has no rules for the piece "{name}".', name=name), "X-GEN-3")

    def unknown_trait(self, trait: str) -> None:
        cause = phrase(
            'Fieldpost has no rules for "{trait}" on the piece "{name}".',
            trait=quoted(trait.upper()),
            name=quoted(self.entry["name"].text()),
        )
        self.leave_out(cause, "X-GEN-2")


@dataclass
class Hexagon:
    at: Hex
    pieces: dict[str, Piece] = field(default_factory=dict)
    tags: list[Piece] = field(default_factory=list)

    @property
    def terrain(self) -> Piece | None:
        return self.pieces.get("terrain")

    @property
    def unit(self) -> Piece | None:
        return self.pieces.get("unit")

    @property
    def laid(self) -> list[Piece]:
        """What lies on the terrain."""
        return [self.pieces[slot] for slot in ("rect_terrain", "obstacle") if slot in self.pieces]


def position(entry: Entry) -> tuple[int, int]:
    return entry["col"].number(-_FAR, _FAR), entry["row"].number(-_FAR, _FAR)


def on_board(reading: Reading, col: int, row: int) -> Hex | None:
    at = hex_at(col, row)
    return at if 0 <= col <= reading.board.last_col and at in reading.board else None


def read_hexagons(listed: Entry) -> list[Hexagon]:
    hexagons: dict[Hex, Hexagon] = {}
    for entry in listed.attempt(Entry.items, []):
        with listed.reading.part():
            entry.open().update(("row", "col"))
            filled = [key for key in (*_SLOTS, "tags") if entry[key]]
            if filled and (at := _hex(entry)) is not None:
                _add(hexagons.setdefault(at, Hexagon(at)), entry)
    return [hexagons[at] for at in sorted(hexagons)]


def _hex(entry: Entry) -> Hex | None:
    col, row = position(entry)
    board = entry.reading.board
    at = on_board(entry.reading, col, row)
    if at is not None:
        return at
    cause = phrase("Row {row}, col {col} is not a hex of this board.", row=row, col=col)
    half_hex = col in (-1, board.last_col + 1) and row % 2 and 0 < row < board.rows
    if not half_hex or entry["unit"]:
        raise entry.fault(cause, "M-BRD-2")
    entry.reading.leave_out(entry.fault(cause, "M-BRD-1"))
    return None


def _add(hexagon: Hexagon, entry: Entry) -> None:
    place = entry.reading.board.names[hexagon.at]
    entry = entry.named(place)

    def piece(given: Entry) -> Piece:
        return Piece(fold(given["name"].text()), given, place)

    for slot in _SLOTS:
        with entry.reading.part():
            for given in entry[slot].items():
                _stack(hexagon, slot, piece(given))
    for tag in entry["tags"].each(piece):
        if all(tag.entry.value != other.entry.value for other in hexagon.tags):
            hexagon.tags.append(tag)
        else:
            tag.entry.settle()
        if len(hexagon.tags) > len(_SLOTS) * 2:
            raise entry["tags"].fault(phrase("This hex has too many tags."))


def _stack(hexagon: Hexagon, slot: str, piece: Piece) -> None:
    """A hex that is listed twice has what both entries give it."""
    first = hexagon.pieces.setdefault(slot, piece)
    if first is piece:
        return
    piece.entry.settle()
    if first.name == piece.name:
        first.entry.settle()
        merged = replace(first.entry, value=first.entry.value | piece.entry.value)
        merged.open().add("name")
        hexagon.pieces[slot] = replace(first, entry=merged)
        return
    if slot == "unit":
        cause = phrase("{n} units start on this hex, but a hex holds only one.", n=2)
        raise piece.entry.fault(cause, "M-BRD-10")
    cause = phrase(
        'The hex already has "{first}", so there is no room for "{second}".',
        first=quoted(first.name),
        second=quoted(piece.name),
    )
    piece.leave_out(cause, "M-BRD-10")
