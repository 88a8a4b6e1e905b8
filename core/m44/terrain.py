"""Every kind of ground as a row of data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum

from core.engine.phrase import Phrase, phrase
from core.m44.unit_kinds import Arm, Mobility

EVERYONE = frozenset(Mobility)
VEHICLES = frozenset({Mobility.ARMOR, Mobility.ARTILLERY, Mobility.TRUCK})
GROUND_ARMS = frozenset({Arm.INFANTRY, Arm.ARMOR, Arm.ARTILLERY})
ANY_NUMBER = 99

LIGHT_COVER = {Arm.INFANTRY: 1, Arm.ARMOR: 1}
HEAVY_COVER = {Arm.INFANTRY: 1, Arm.ARMOR: 2}


class Height(IntEnum):
    LOW = 0
    HILL = 1
    MOUNTAIN = 2


@dataclass(frozen=True, slots=True, eq=False)
class Feature:
    """The rules of a terrain or an obstacle. All the features of a hex apply together."""

    name: Phrase
    rule: str
    # What the columns do not say.
    note: Phrase | None = None
    closed_to: frozenset[Mobility] = frozenset()
    stops: frozenset[Mobility] = frozenset()
    # The stop does not forbid taking ground afterwards.
    soft_stop: bool = False
    # It can be entered only as the first hex of a move.
    first_hex_only: bool = False
    # A unit that starts on it moves one hex.
    slow_to_leave: bool = False
    no_battle_on_entry: frozenset[Arm] = frozenset()
    # A unit may battle on entering it only if that is the first hex of its move.
    no_battle_after_march: bool = False
    no_battle_on_leaving: frozenset[Arm] = frozenset()
    no_battle: frozenset[Arm] = frozenset()
    # Dice lost by an attacker of that class: against a unit here, and firing from here.
    cover: Mapping[Arm, int] = field(default_factory=dict)
    hindrance: Mapping[Arm, int] = field(default_factory=dict)
    blocks_sight: bool = False
    height: Height = Height.LOW
    # Its cover is its height, and counts only against attackers from below.
    slope: bool = False
    # How many flags a unit here may ignore, and which classes may.
    flags: int = 0
    flags_for: frozenset[Arm] = GROUND_ARMS
    # Only its owner gets the cover and the flag.
    owned: bool = False
    river: bool = False
    # It cancels the river beneath.
    crossing: bool = False
    # A road drawn on it makes it a road hex.
    carries_road: bool = False
    takes_sandbags: bool = True


class Terrain(StrEnum):
    OPEN = "open"
    FOREST = "forest"
    HEDGEROW = "hedgerow"
    TOWN = "town"
    HILL = "hill"
    STEEP_HILL = "steep-hill"
    BLUFF = "bluff"
    CLIFF = "cliff"
    RIVER = "river"
    WIDE_RIVER = "wide-river"
    OCEAN = "ocean"
    BEACH = "beach"
    ROAD = "road"
    RAILWAY = "railway"
    LEVEL_CROSSING = "level-crossing"
    STATION = "station"
    PALM_FOREST = "palm-forest"
    BARRACKS = "barracks"
    FACTORY = "factory"
    LIGHTHOUSE = "lighthouse"
    POWER_PLANT = "power-plant"
    HIGH_GROUND = "high-ground"
    AIRFIELD = "airfield"
    CHURCH = "church"
    CEMETERY = "cemetery"
    PRISON_CAMP = "prison-camp"
    LABOR_CAMP = "labor-camp"
    RADAR_STATION = "radar-station"
    SUPPLY_DEPOT = "supply-depot"
    DAM = "dam"
    FORTRESS = "fortress"
    CITY_RUINS = "city-ruins"
    RAVINE = "ravine"
    TRENCHES = "trenches"
    FORESTED_HILL = "forested-hill"
    HILL_VILLAGE = "hill-village"
    MOUNTAIN = "mountain"
    LAKE = "lake"
    MARSH = "marsh"
    RICE_PADDY = "rice-paddy"
    FISH_POND = "fish-pond"
    FLOODED_FIELD = "flooded-field"
    STREAM = "stream"
    FROZEN_RIVER = "frozen-river"
    OASIS = "oasis"
    WADI = "wadi"
    RIDGE = "ridge"
    ESCARPMENT = "escarpment"
    JUNGLE = "jungle"
    HILL_CAVE = "hill-cave"
    MOUNTAIN_CAVE = "mountain-cave"
    HOSPITAL = "hospital"
    HEADQUARTERS = "headquarters"
    PIER = "pier"


_ARMOR = frozenset({Arm.ARMOR})
_GUNS = frozenset({Mobility.ARTILLERY})

_FOREST = Feature(
    phrase("forest"),
    "M-TER-2",
    stops=EVERYONE,
    no_battle_on_entry=GROUND_ARMS,
    cover=HEAVY_COVER,
    blocks_sight=True,
)
_TOWN = replace(_FOREST, name=phrase("town"), rule="M-TER-4", hindrance={Arm.ARMOR: 2})
_HILL = Feature(
    phrase("hill"),
    "M-TER-5",
    phrase("It gives cover only from below, and blocks sight except across one group of hills."),
    cover=LIGHT_COVER,
    height=Height.HILL,
    slope=True,
    carries_road=True,
)
_MOUNTAIN = Feature(
    phrase("mountain"),
    "X-TER-23",
    phrase("Infantry climbs it only from a hill or mountain. It gives no cover from its own range."),
    closed_to=VEHICLES,
    cover={Arm.INFANTRY: 2, Arm.ARMOR: 2},
    height=Height.MOUNTAIN,
    slope=True,
)
_RIVER = Feature(phrase("river"), "M-TER-8", closed_to=EVERYONE, river=True)
_MARSH = Feature(
    phrase("marsh"),
    "X-TER-25",
    closed_to=_GUNS,
    stops=EVERYONE,
    slow_to_leave=True,
    no_battle_on_entry=_ARMOR,
    no_battle_on_leaving=_ARMOR,
)
_CAVE = phrase(
    "Japanese infantry in a cave is attacked at -2, ignores flags, and may move to any empty cave."
)

TERRAIN: dict[Terrain, Feature] = {
    Terrain.OPEN: Feature(phrase("open ground"), "M-TER-1", carries_road=True),
    Terrain.FOREST: _FOREST,
    Terrain.HEDGEROW: replace(
        _FOREST, name=phrase("hedgerow"), rule="M-TER-3", first_hex_only=True, slow_to_leave=True
    ),
    Terrain.TOWN: _TOWN,
    Terrain.HILL: _HILL,
    Terrain.STEEP_HILL: replace(
        _HILL, name=phrase("steep hill"), rule="M-TER-6", note=phrase("A hill that costs 2 hexes to climb.")
    ),
    Terrain.BLUFF: replace(
        _HILL,
        name=phrase("sea bluff"),
        rule="M-TER-7",
        note=phrase("A hill whose edge with the beach costs infantry 2 hexes and is closed to all others."),
    ),
    Terrain.CLIFF: replace(
        _HILL,
        name=phrase("cliff"),
        rule="M-TER-7",
        note=phrase("As a sea bluff, and no unit takes ground up it from the beach."),
    ),
    Terrain.RIVER: _RIVER,
    Terrain.WIDE_RIVER: replace(
        _RIVER, name=phrase("wide river"), rule="M-TER-25", note=phrase("Infantry cannot fire across it.")
    ),
    Terrain.OCEAN: Feature(
        phrase("ocean"),
        "M-TER-10",
        phrase("No unit retreats into it, unless aboard a landing craft."),
        stops=EVERYONE,
        first_hex_only=True,
        no_battle=GROUND_ARMS,
        takes_sandbags=False,
    ),
    Terrain.BEACH: Feature(
        phrase("beach"), "M-TER-11", phrase("A move that enters a beach is at most 2 hexes long.")
    ),
    Terrain.ROAD: Feature(
        phrase("road"),
        "T-ROAD-1",
        phrase("A unit that keeps to the road all the way moves 1 hex more, and trucks 2 more."),
        carries_road=True,
    ),
    Terrain.RAILWAY: Feature(phrase("railway"), "T-RAIL-1", stops=VEHICLES, soft_stop=True),
    Terrain.LEVEL_CROSSING: Feature(
        phrase("level crossing"),
        "T-RAIL-5",
        phrase("It plays as a road, but trucks stop unless they come along the road."),
        carries_road=True,
    ),
    Terrain.STATION: replace(_TOWN, name=phrase("station"), rule="T-RAIL-3"),
    Terrain.PALM_FOREST: replace(_FOREST, name=phrase("palm forest"), rule="X-TER-1"),
    Terrain.BARRACKS: replace(_TOWN, name=phrase("barracks"), rule="X-TER-2"),
    Terrain.FACTORY: replace(_TOWN, name=phrase("factory"), rule="X-TER-2"),
    Terrain.LIGHTHOUSE: replace(_TOWN, name=phrase("lighthouse"), rule="X-TER-2"),
    Terrain.POWER_PLANT: replace(_TOWN, name=phrase("power plant"), rule="X-TER-2"),
    Terrain.HIGH_GROUND: Feature(phrase("high ground"), "X-TER-7", carries_road=True),
    Terrain.AIRFIELD: Feature(phrase("airfield"), "X-TER-7"),
    Terrain.CHURCH: replace(_TOWN, name=phrase("church"), rule="X-TER-8", flags=1),
    Terrain.CEMETERY: Feature(phrase("cemetery"), "X-TER-9", flags=1),
    Terrain.PRISON_CAMP: replace(_TOWN, name=phrase("prison camp"), rule="X-TER-10", flags=1),
    Terrain.LABOR_CAMP: replace(_TOWN, name=phrase("labor camp"), rule="X-TER-10"),
    Terrain.RADAR_STATION: replace(
        _TOWN, name=phrase("radar station"), rule="X-TER-11", no_battle_on_entry=frozenset(), flags=1
    ),
    Terrain.SUPPLY_DEPOT: Feature(phrase("supply depot"), "X-TER-12", blocks_sight=True),
    Terrain.DAM: Feature(phrase("dam"), "X-TER-13", closed_to=VEHICLES, blocks_sight=True, flags=1),
    Terrain.FORTRESS: Feature(
        phrase("fortress"),
        "X-TER-14",
        closed_to=VEHICLES,
        cover=HEAVY_COVER,
        blocks_sight=True,
        flags=ANY_NUMBER,
    ),
    Terrain.CITY_RUINS: replace(
        _FOREST, name=phrase("city ruins"), rule="X-TER-18", closed_to=VEHICLES, flags=1
    ),
    Terrain.RAVINE: Feature(phrase("ravine"), "X-TER-19", closed_to=VEHICLES, flags=1),
    Terrain.TRENCHES: Feature(
        phrase("trenches"),
        "X-TER-20",
        closed_to=_GUNS,
        stops=EVERYONE,
        no_battle=_ARMOR,
        cover=LIGHT_COVER,
        flags=1,
        flags_for=frozenset({Arm.INFANTRY}),
    ),
    Terrain.FORESTED_HILL: replace(
        _FOREST, name=phrase("forested hill"), rule="X-TER-21", height=Height.HILL
    ),
    Terrain.HILL_VILLAGE: replace(_TOWN, name=phrase("hill village"), rule="X-TER-22", height=Height.HILL),
    Terrain.MOUNTAIN: _MOUNTAIN,
    Terrain.LAKE: Feature(
        phrase("lake"), "X-TER-24", phrase("Two adjacent lake hexes block sight."), closed_to=EVERYONE
    ),
    Terrain.MARSH: _MARSH,
    Terrain.RICE_PADDY: replace(_MARSH, name=phrase("rice paddy")),
    Terrain.FISH_POND: replace(_MARSH, name=phrase("fish pond"), no_battle_on_entry=GROUND_ARMS),
    Terrain.FLOODED_FIELD: replace(
        _MARSH, name=phrase("flooded field"), rule="X-TER-26", closed_to=frozenset(), first_hex_only=True
    ),
    Terrain.STREAM: Feature(
        phrase("fordable stream"), "X-TER-28", stops=EVERYONE, soft_stop=True, river=True
    ),
    Terrain.FROZEN_RIVER: Feature(
        phrase("frozen river"),
        "X-TER-29",
        phrase("A unit that enters it rolls 2 dice, and loses a figure for each star."),
        river=True,
    ),
    Terrain.OASIS: Feature(
        phrase("oasis"), "X-TER-31", stops=EVERYONE, cover=LIGHT_COVER, blocks_sight=True, flags=1
    ),
    Terrain.WADI: Feature(
        phrase("wadi"),
        "X-TER-32",
        phrase("It is entered only by its open ends. Infantry and armor fire in or out only at range 1."),
        cover=dict.fromkeys(GROUND_ARMS, 1),
    ),
    Terrain.RIDGE: replace(
        _HILL,
        name=phrase("ridge"),
        rule="X-TER-33",
        note=phrase("A hill that stops a unit coming from lower ground."),
    ),
    Terrain.ESCARPMENT: Feature(phrase("escarpment"), "X-TER-34", closed_to=EVERYONE, blocks_sight=True),
    Terrain.JUNGLE: Feature(
        phrase("jungle"),
        "X-TER-35",
        phrase("A unit that enters it may battle only if that was the first hex of its move."),
        stops=EVERYONE,
        soft_stop=True,
        no_battle_after_march=True,
        cover=HEAVY_COVER,
        blocks_sight=True,
    ),
    Terrain.HILL_CAVE: replace(
        _HILL, name=phrase("cave on a hill"), rule="X-TER-36", note=_CAVE, closed_to=VEHICLES
    ),
    Terrain.MOUNTAIN_CAVE: replace(_MOUNTAIN, name=phrase("cave on a mountain"), rule="X-TER-37", note=_CAVE),
    Terrain.HOSPITAL: Feature(phrase("hospital"), "X-TER-38", blocks_sight=True),
    Terrain.HEADQUARTERS: Feature(phrase("headquarters"), "X-TER-39", blocks_sight=True),
    Terrain.PIER: Feature(phrase("pier"), "X-TER-40", phrase("It cannot be entered from the ocean.")),
}
