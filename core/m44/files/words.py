"""What things are called in a scenario file: the game's own words first, then what people also write."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar

from core.engine.entries import Words
from core.engine.phrase import Phrase, phrase
from core.m44.board import BoardSize, Face
from core.m44.cards import CARDS, Card
from core.m44.dice import Die
from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.scenario import Hold
from core.m44.sides import Flank, Nation, Side
from core.m44.terrain import TERRAIN, Terrain
from core.m44.unit_kinds import UNITS, Arm, UnitType

E = TypeVar("E", bound=StrEnum)


def _words(kind: Phrase, things: Iterable[E], *more_names: Mapping[E, str]) -> Words[E]:
    """`more_names` holds further names for a thing, with commas between them."""
    names = {thing.value: thing for thing in things}
    for others in more_names:
        for thing, listed in others.items():
            for name in listed.split(", "):
                names.setdefault(name, thing)
    return Words(kind, names)


SIDE_WORDS = _words(phrase("side"), Side, {Side.ALLIES: "allied, ally, alleati", Side.AXIS: "asse"})
BOARD_WORDS = _words(phrase("board"), BoardSize, {BoardSize.BREAKTHROUGH: "brkthru"})
FACE_WORDS = _words(phrase("board face"), Face, {Face.COUNTRY: "countryside", Face.WINTER: "snow"})
HOLD_WORDS = _words(phrase("kind of objective"), Hold)
ARM_WORDS = _words(phrase("class"), Arm, {Arm.ARMOR: "armour, tank", Arm.ARTILLERY: "gun"})
DIE_WORDS = _words(phrase("die face"), Die, {Die.INFANTRY: "inf", Die.ARMOR: "armour, tank"})
NATION_WORDS = _words(
    phrase("nation"),
    Nation,
    {
        Nation.AMERICAN: "us, usa",
        Nation.BRITISH: "britain, uk, commonwealth, canadian",
        Nation.CHINESE: "china",
        Nation.FRENCH: "france",
        Nation.SOVIET: "russian, russia, ussr",
        Nation.GERMAN: "germany",
        Nation.ITALIAN: "italy",
        Nation.JAPANESE: "japan",
    },
)

# By direction number (M-BRD-3).
COMPASS = ("E", "NE", "NW", "W", "SW", "SE")
DIRECTION_WORDS = Words(
    phrase("direction"),
    {
        name: number
        for names in (COMPASS, ("east", "north-east", "north-west", "west", "south-west", "south-east"))
        for number, name in enumerate(names)
    },
)

UNIT_WORDS = _words(
    phrase("unit type"),
    UnitType,
    {unit: str(kind.name) for unit, kind in UNITS.items()},
    {
        UnitType.ARMOR: "armour, tank",
        UnitType.ARTILLERY: "gun",
        UnitType.SPECIAL_FORCES: "elite-infantry, ranger, commando, paratroop, paratrooper, grenadier",
        UnitType.ELITE_ARMOR: "elite-armour, elite-tank",
        UnitType.RESISTANCE: "partisan",
        UnitType.TRUCK: "lorry, lorries",
        UnitType.AIRPLANE: "plane, aircraft, aeroplane",
        UnitType.SUPPLY_TRAIN: "train, locomotive",
        UnitType.ARMORED_TRAIN: "armoured-train",
        UnitType.DESTROYER: "ship",
    },
)

TERRAIN_WORDS = _words(
    phrase("terrain"),
    Terrain,
    {terrain: str(feature.name) for terrain, feature in TERRAIN.items()},
    {
        Terrain.OPEN: "clear, countryside",
        Terrain.FOREST: "wood",
        Terrain.HEDGEROW: "hedge, bocage",
        Terrain.TOWN: "village, city, building",
        Terrain.OCEAN: "sea",
        Terrain.RAILWAY: "rail, railroad, track",
        Terrain.STATION: "railway-station, train-station",
        Terrain.PALM_FOREST: "palm, palm-tree",
        Terrain.RADAR_STATION: "radar",
        Terrain.SUPPLY_DEPOT: "depot",
        Terrain.CITY_RUINS: "ruin",
        Terrain.TRENCHES: "trench",
        Terrain.MARSH: "swamp",
        Terrain.STREAM: "fordable-river",
        Terrain.OASIS: "oases",
        Terrain.WADI: "gully",
        Terrain.RIDGE: "erg, dune",
        Terrain.HILL_CAVE: "cave",
        Terrain.HEADQUARTERS: "hq, supply-tent",
    },
)

OBSTACLE_WORDS = _words(
    phrase("obstacle"),
    Obstacle,
    {obstacle: str(feature.name) for obstacle, feature in OBSTACLES.items()},
    {
        Obstacle.BRIDGE: "road-bridge",
        Obstacle.RAILWAY_BRIDGE: "rail-bridge, railroad-bridge",
        Obstacle.WIRE: "barbed-wire",
    },
)


def _card_names(card: Card) -> str:
    name = str(CARDS[card].name)
    if len(CARDS[card].flanks) != 1:
        return name
    return f"{name}, {name.replace('Center', 'Centre')}, {name} Flank"


CARD_WORDS = _words(
    phrase("card"),
    (),
    {card: _card_names(card) for card in Card},
    {card: card.value for card in Card},
    {Card.MEDICS: "Medics", Card.FINEST_HOUR: "Finest Hour", Card.ARMOR_ASSAULT: "Armour Assault"},
)

# A name that stands for the left, center and right cards together.
CARD_FAMILIES = {
    name: tuple(Card(f"{name}-{flank}") for flank in Flank)
    for name in ("recon", "probe", "attack", "assault")
}
