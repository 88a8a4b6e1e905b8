"""Making a theatre's types of unit, terrain and cover from what its file gives."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from core.engine.entries import Entry, Fault, Reading, Words
from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase, written
from core.engine.reading import choices
from core.fof.charts.items import ASSETS
from core.fof.charts.terrain import COVERS, HILL, STAGING, TERRAIN, CoverKind, CoverType, Terrain
from core.fof.charts.units import ENEMY_KINDS, FIGHTING_TEAMS, UNITS, US_KINDS, Kind, UnitType, unit_type
from core.fof.files.problems import refuse_any
from core.fof.files.theatre_checks import impossible_types
from core.fof.files.theatre_format import TheatreKeys
from core.fof.theatre import Theatre

Row = TypeVar("Row", UnitType, Terrain, CoverType)
Table = dict[str, Any]

_LONGEST_KEY = 24
_PARTS = (*US_KINDS, *ENEMY_KINDS, *FIGHTING_TEAMS)


def types_from(keys: TheatreKeys, base: Theatre) -> Theatre:
    """Raises `BadFile`. A row that only repeats Normandy's is left out."""
    reading = Reading()
    cover = _rows(Entry(keys.cover, "cover", reading), COVERS, base.cover, _cover)
    covers = choices(*COVERS, *cover)
    terrain = _rows(
        Entry(keys.terrain, "terrain", reading),
        {design: row for design, row in TERRAIN.items() if design not in (HILL, STAGING)},
        base.terrain,
        lambda key, entry, known: _terrain(key, entry, known, covers),
    )
    words = choices(*UNITS, *base.units, *_respelled(keys.units, [*UNITS, *base.units]).values())
    units = _rows(
        Entry(keys.units, "units", reading),
        UNITS,
        base.units,
        lambda key, entry, known: _unit(key, entry, known, words),
    )
    # A name that is wrong above would be missed below.
    reading.stop_at_problems()
    deck = _deck(Entry(keys.deck, "deck", reading), base, terrain)
    reading.stop_at_problems()
    terrain = {design: replace(row, copies=deck.get(design, 0)) for design, row in terrain.items()}
    theatre = replace(base, units=units, terrain=terrain, cover=cover, deck=deck)
    refuse_any(impossible_types(theatre))
    return replace(theatre, deck={}) if deck == Theatre().copies() else theatre


def _respelled(typed: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """A name that is already known keeps its spelling."""
    spelling = {fold(name): str(name) for name in known}
    return {name: spelling.setdefault(fold(name), name) for name in typed}


def _rows(
    section: Entry,
    normandy: Mapping[Any, Row],
    base: dict[str, Row],
    make: Callable[[str, Entry, dict[str, Row]], Row],
) -> dict[str, Row]:
    """A type may be like any that stands before it."""
    own, seen = dict(base), set()
    given: dict[str, Struct] = section.value
    for typed, key in _respelled(given, [*normandy, *base]).items():
        entry = section.inner(to_builtins(given[typed]), quoted(typed))
        with section.reading.part():
            if not fold(key) or len(key) > _LONGEST_KEY or not key.isprintable():
                raise entry.fault(
                    phrase("give a name of 1 to {most} characters, on one line.", most=_LONGEST_KEY)
                )
            if key in seen:
                raise entry.repeats(key)
            seen.add(key)
            own[key] = make(key, entry, {str(name): row for name, row in normandy.items()} | own)
            if key in normandy and _unnamed(own[key]) == normandy[key]:
                del own[key]
    return own


def _unnamed(row: Row) -> Row:
    return row if isinstance(row, Terrain) else replace(row, key="")


def _model(key: str, entry: Entry, known: dict[str, Row], allowed: Iterable[str], usual: str = "") -> Row:
    """The row that the entry starts from. One that changes a known type starts from that."""
    like = entry["like"]
    if key in known:
        return known[like.word(choices(key))] if like else known[key]
    if not (like or usual):
        raise like.fault(phrase("name the type that it is like. Choose from: {words}.", words=tuple(allowed)))
    return known[like.word(choices(*allowed)) if like else usual]


def _values(key: str, entry: Entry, model: Row, known: dict[str, Row]) -> Table:
    """The model's, under the entry's own. A new type with no title goes by its key."""
    given = {name: value for name, value in entry.value.items() if name not in ("like", "title")}
    text = {language: " ".join(words.split()) for language, words in entry.value.get("title", {}).items()}
    text = {language: words for language, words in text.items() if words}
    title: Phrase | None = model.title
    if text or key not in known:
        title = written(text or {"en": key[0].upper() + key[1:].replace("_", " ")})
    values: Table = to_builtins(replace(model, title=title))
    return values | given


def _cover(key: str, entry: Entry, known: dict[str, CoverType]) -> CoverType:
    values = _values(key, entry, _model(key, entry, known, known, CoverKind.BASIC), known)
    return convert(values | {"key": key, "capacity": values.get("capacity") or None}, CoverType)


def _terrain(key: str, entry: Entry, known: dict[str, Terrain], covers: Words[str]) -> Terrain:
    if fold(key) in (HILL, STAGING):
        raise entry.fault(phrase("the rules for this one cannot be changed. Give your own another name."))
    values = _values(key, entry, _model(key, entry, known, known, "fields"), known)
    if "high" in entry.value and "low" not in entry.value:
        values["low"] = values["high"]
    if entry["buildings"]:
        values["buildings"] = entry["buildings"].each(lambda item: item.word(covers))
    return convert(values, Terrain)


def _unit(key: str, entry: Entry, known: dict[str, UnitType], words: Words[str]) -> UnitType:
    model = _model(key, entry, known, [word for word, row in known.items() if row.kind in _PARTS])
    given, values = entry.value, _values(key, entry, model, known)
    if "vof" in given:
        values["close_automatic"] = False
    if values.get("steps", 1) > 1 and "fire_team" not in given:
        values["fire_team"] = None
    values |= {name: None for name in ("vof", "fire_team", "ammo") if values.get(name) == "none"}
    if not values.get("ammo") and "starting_ammo" not in given:
        values["starting_ammo"] = 0
    if "anti_tank" in given:
        weapon = (to_builtins(model.anti_tank) or {}) | given["anti_tank"]
        if "gunnery" not in weapon:
            raise Fault(f"{entry.place}.anti_tank.gunnery", phrase("this key is missing."))
        values["anti_tank"] = weapon if weapon["gunnery"] else None
    if values.get("anti_tank") and not values.get("ammo"):
        raise entry["ammo"].fault(phrase("an anti-tank weapon needs ammunition."))
    if entry["assets"]:
        values["assets"] = entry["assets"].each(lambda item: item.word(choices(*ASSETS)))
    if "last_step" in given:
        values["last_step"] = entry["last_step"].word(words)
    if "tag" in given:
        values["tag"] = given["tag"].lower()
    return unit_type(Kind(model.kind), values | {"key": key})


def _deck(entry: Entry, base: Theatre, terrain: dict[str, Terrain]) -> dict[str, int]:
    """Without a deck of its own, a theatre adds one card of each new design."""
    if entry.value is None:
        return base.copies() | {design: 1 for design in terrain if design not in TERRAIN | base.terrain}
    designs = choices(*(design for design in TERRAIN | terrain if design != STAGING))
    deck: dict[str, int] = {}
    for typed, inner in entry.pairs():
        with entry.reading.part():
            if (design := Entry(typed, inner.place, entry.reading).word(designs)) in deck:
                raise inner.repeats(design)
            deck[design] = inner.value
    return deck
