"""The editor's names for its pieces, in lower case."""

from dataclasses import dataclass

from core.m44.obstacles import Obstacle
from core.m44.sides import Nation, Side
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType

# Exits at orientation 1 (T-ROAD-3).
STRAIGHT = (0, 3)
CURVE = (1, 5)
LEFT_FORK = (0, 1, 3)
RIGHT_FORK = (0, 3, 5)
CROSS = (0, 1, 3, 4)
WYE = (0, 2, 4)
SOURCE = (3,)

_ENDINGS = {"": STRAIGHT, "curve": CURVE, "fl": LEFT_FORK, "fr": RIGHT_FORK, "x": CROSS, "y": WYE}


@dataclass(frozen=True)
class TileArt:
    terrain: Terrain
    road: tuple[int, ...] = ()
    rail: tuple[int, ...] = ()
    course: tuple[int, ...] = ()


_PLAIN_TILES = {
    Terrain.FOREST: "woods wforest",
    Terrain.PALM_FOREST: "palmtrees",
    Terrain.HEDGEROW: "hedgerow",
    Terrain.JUNGLE: "pjungle",
    Terrain.RICE_PADDY: "price",
    Terrain.MARSH: "marshes wmarshes",
    Terrain.OASIS: "oasis",
    Terrain.HILL: "hills whill dhill",
    Terrain.FORESTED_HILL: "whillforest",
    Terrain.HILL_VILLAGE: "whillvillage",
    Terrain.HILL_CAVE: "pcave",
    Terrain.MOUNTAIN: "mountain",
    Terrain.MOUNTAIN_CAVE: "pmcave",
    Terrain.HIGH_GROUND: "highground",
    Terrain.RIDGE: "dridge",
    Terrain.ESCARPMENT: "descarpment",
    Terrain.TOWN: "buildings wvillage pvillage bled",
    Terrain.CITY_RUINS: "wruins",
    Terrain.LAKE: "lakea lakeb lakec",
    Terrain.DAM: "dam",
    Terrain.BEACH: "beach pbeach coast coastcurve",
    Terrain.OCEAN: "ocean",
    Terrain.PIER: "ppier",
    Terrain.LEVEL_CROSSING: "railroad wrailroad",
    Terrain.RAVINE: "ravine cravine wravine",
    Terrain.TRENCHES: "ptrenches wtrenches",
    Terrain.CHURCH: "church wchurch",
    Terrain.FORTRESS: "fortress",
    Terrain.FACTORY: "factory wfactory",
    Terrain.CEMETERY: "cemetery",
    Terrain.LIGHTHOUSE: "lighthouse",
    Terrain.BARRACKS: "barracks",
    Terrain.SUPPLY_DEPOT: "depot",
    Terrain.POWER_PLANT: "powerplant",
    Terrain.RADAR_STATION: "radar",
    Terrain.HOSPITAL: "phospital",
    Terrain.PRISON_CAMP: "camp",
    Terrain.HEADQUARTERS: "pheadquarter dcamp",
}

TILES = {name: TileArt(terrain) for terrain, names in _PLAIN_TILES.items() for name in names.split()}
for _ending, _exits in _ENDINGS.items():
    TILES |= {f"{art}road{_ending}": TileArt(Terrain.ROAD, road=_exits) for art in ("", "w", "d")}
    TILES |= {f"{art}rail{_ending}": TileArt(Terrain.RAILWAY, rail=_exits) for art in ("", "w")}
    TILES[f"river{_ending}"] = TileArt(Terrain.RIVER, course=_exits)
    TILES[f"wriver{_ending}"] = TileArt(Terrain.FROZEN_RIVER, course=_exits)
for _art in ("", "p", "d", "w", "c"):
    TILES[f"{_art}airfield"] = TileArt(Terrain.AIRFIELD, course=STRAIGHT)
    TILES[f"{_art}airfieldx"] = TileArt(Terrain.AIRFIELD, course=CROSS)
TILES |= {
    "curve": TileArt(Terrain.RIVER, course=CURVE),
    "pond": TileArt(Terrain.RIVER, course=SOURCE),
    "pmouth": TileArt(Terrain.RIVER, course=STRAIGHT),
    "wcurved": TileArt(Terrain.FROZEN_RIVER, course=CURVE),
    "hillroad": TileArt(Terrain.HILL, road=STRAIGHT),
    "hillcurve": TileArt(Terrain.HILL, road=CURVE),
    "station": TileArt(Terrain.STATION, rail=STRAIGHT),
    "wadi": TileArt(Terrain.WADI, course=STRAIGHT),
    "wcurve": TileArt(Terrain.WADI, course=CURVE),
}

# Behaviors that make a hill, or a river, another terrain.
HILL_BEHAVIORS = {
    "hill": Terrain.HILL,
    "steep_hill": Terrain.STEEP_HILL,
    "bluff": Terrain.BLUFF,
    "cliff": Terrain.CLIFF,
}
RIVER_BEHAVIORS = {"fordable_stream": Terrain.STREAM, "wide_river": Terrain.WIDE_RIVER}

_FIXTURES = {
    Obstacle.BUNKER: "bunker",
    Obstacle.FIELD_BUNKER: "casemate pbunker dbunker wbunker",
    Obstacle.BRIDGE: "bridge wbridge pbridge",
    Obstacle.BROKEN_BRIDGE: "brkbridge",
    Obstacle.RAILWAY_BRIDGE: "railbridge wrailbridge",
    Obstacle.PONTOON: "pontoon wpontoon",
    Obstacle.FORD: "ford",
    Obstacle.ROAD_BLOCK: "roadblock droadblock wroadblock",
    Obstacle.DRAGONS_TEETH: "dragonteeth",
    Obstacle.SANDBAGS: "sand",
    Obstacle.WIRE: "wire",
    Obstacle.HEDGEHOG: "hedgehog",
}
FIXTURES = {name: obstacle for obstacle, names in _FIXTURES.items() for name in names.split()}

# Laid like obstacles, but really units.
LOCOMOTIVE, CAR, DESTROYER, LANDING_CRAFT = VEHICLES = ("loco", "wagon", "pdestroyer", "barge")

# A unit's name is its kind and then its army. The longer kinds come first (M-UNI-7).
KINDS = {
    "inf2": UnitType.SPECIAL_FORCES,
    "inf": UnitType.INFANTRY,
    "tank2": UnitType.ELITE_ARMOR,
    "tank": UnitType.ARMOR,
    "gun": UnitType.ARTILLERY,
    "veh": UnitType.TRUCK,
    "pln": UnitType.AIRPLANE,
}

# The base game's two sets of figures stand in for any nation.
ARMIES = {
    "ger": (Side.AXIS, None),
    "jp": (Side.AXIS, Nation.JAPANESE),
    "it": (Side.AXIS, Nation.ITALIAN),
    "us": (Side.ALLIES, None),
    "brit": (Side.ALLIES, Nation.BRITISH),
    "gb": (Side.ALLIES, Nation.BRITISH),
    "ru": (Side.ALLIES, Nation.SOVIET),
    "fr": (Side.ALLIES, Nation.FRENCH),
    "ch": (Side.ALLIES, Nation.CHINESE),
}

_FOOT_BADGES = {
    **dict.fromkeys((6, 8, 12, 28, 31), UnitType.ENGINEERS),
    26: UnitType.SNIPER,
    27: UnitType.SNIPER,
    29: UnitType.CAVALRY,
    30: UnitType.SKI_TROOPS,
    37: UnitType.ANTI_TANK,
    41: UnitType.MORTAR,
    45: UnitType.MACHINE_GUN,
}
_ARMOR_BADGES = {33: UnitType.FLAME_TANK, 44: UnitType.TANK_DESTROYER}

# The badges that change what a kind of unit is. Any other is an emblem (X-GEN-2).
BADGES = {
    UnitType.INFANTRY: _FOOT_BADGES,
    UnitType.SPECIAL_FORCES: _FOOT_BADGES,
    UnitType.ARMOR: _ARMOR_BADGES,
    UnitType.ELITE_ARMOR: _ARMOR_BADGES,
    UnitType.ARTILLERY: {5: UnitType.BIG_GUNS, 35: UnitType.MOBILE_ARTILLERY, 46: UnitType.HEAVY_ANTI_TANK},
    UnitType.TRUCK: {42: UnitType.HALF_TRACK, 44: UnitType.TANK_DESTROYER},
    UnitType.AIRPLANE: {},
}
RESISTANCE_BADGE = 3
ITALIAN_BADGE = 38
PATROL_CAR_BADGE = 43

EARLY_WEAPONS = {
    UnitType.ANTI_TANK: UnitType.EARLY_ANTI_TANK,
    UnitType.MORTAR: UnitType.EARLY_MORTAR,
    UnitType.MACHINE_GUN: UnitType.EARLY_MACHINE_GUN,
}

# Who can win each medal; all the others are for the Axis (M-MED-4).
MEDALS = {"medal0": None, "medal1": Side.ALLIES, "medal4": Side.ALLIES, "medal6": Side.ALLIES}
BATTLE_STAR = "tag1"
MINEFIELD = "tag3"
EXIT_ARROWS = ("tag4", "tag5")
CAMOUFLAGE = ("tag14", "tag15")
