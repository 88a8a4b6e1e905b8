"""Types of unit, and the parts that they play (F-UNIT-1 to F-UNIT-4, F-VEH-1)."""

from enum import IntEnum, StrEnum
from typing import Any, Literal

from msgspec import Struct, convert

from core.engine.phrase import Phrase, phrase
from core.fof.charts.items import Item
from core.fof.charts.normandy import NORMANDY
from core.fof.charts.terms import Experience, Named, Vof


class Kind(Named):
    """The part that the rules give a unit, named after the unit that plays it in Normandy.

    A theatre's own type plays one of these parts, so ratings and names come from a unit's `type`.
    """

    BATTALION_HQ = "battalion_hq", phrase("Battalion HQ")
    CO_HQ = "co_hq", phrase("Company HQ")
    XO = "xo", phrase("Executive officer")
    FIRST_SERGEANT = "first_sergeant", phrase("First Sergeant")
    PLATOON_HQ = "platoon_hq", phrase("Platoon HQ")
    SQUAD = "squad", phrase("Rifle squad")
    LIGHT_MG = "light_mg", phrase("Light MG")
    FIFTY_CAL = "fifty_cal", phrase(".50 MG")
    HEAVY_MG = "heavy_mg", phrase("Heavy MG")
    BAZOOKA = "bazooka", phrase("Bazooka")
    MORTAR_SECTION = "mortar_section", phrase("60 mm mortar section")
    MORTAR_TEAM = "mortar_team", phrase("60 mm mortar team")
    OBSERVER = "observer", phrase("Forward observer")
    ENGINEERS = "engineers", phrase("Engineer squad")
    RUNNER = "runner", phrase("Runner")
    M5 = "m5", phrase("M5 light tank")
    M4 = "m4", phrase("M4 tank")
    M10 = "m10", phrase("M10 tank destroyer")
    JEEP = "jeep", phrase("Jeep")
    TRUCK = "truck", phrase("Truck")
    ENEMY_MG_SQUAD = "enemy_mg_squad", phrase("Squad with MG")
    ENEMY_SQUAD = "enemy_squad", phrase("Rifle squad")
    ENEMY_LIGHT_MG = "enemy_light_mg", phrase("Light MG")
    ENEMY_HEAVY_MG = "enemy_heavy_mg", phrase("Heavy MG")
    SNIPER = "sniper", phrase("Sniper")
    SPOTTER = "spotter", phrase("Spotter")
    LEADER = "leader", phrase("Leader")
    ENEMY_MORTAR = "enemy_mortar", phrase("81 mm mortar team")
    PANZERSCHRECK = "panzerschreck", phrase("Panzerschreck")
    AT_GUN = "at_gun", phrase("75 mm AT gun")
    GUN_88 = "gun_88", phrase("88 mm gun")
    PANZER_IV = "panzer_iv", phrase("Panzer IV")
    STUG = "stug", phrase("StuG")
    PARATROOP_SQUAD = "paratroop_squad", phrase("Paratroop squad")
    PARATROOP_MG_SQUAD = "paratroop_mg_squad", phrase("Paratroop squad with MG")
    ENEMY_MORTAR_SECTION = "enemy_mortar_section", phrase("81 mm mortar section")
    INFANTRY_GUN = "infantry_gun", phrase("75 mm infantry gun")
    ASSAULT_TEAM = "assault_team", phrase("Assault Team")
    FIRE_TEAM = "fire_team", phrase("Fire Team")
    MG_FIRE_TEAM = "mg_fire_team", phrase("Fire Team with MG")
    LITTER_TEAM = "litter_team", phrase("Litter Team")
    PARALYZED_TEAM = "paralyzed_team", phrase("Paralyzed Team")


class Rank(IntEnum):
    """The chain of command (F-CMD-1)."""

    NONE = 0
    PLATOON = 1
    FIRST_SERGEANT = 2
    XO = 3
    COMPANY = 4
    BATTALION = 5


STAFF = (Rank.XO, Rank.FIRST_SERGEANT)


class SquadRating(StrEnum):
    """Of a mission's rifle squads. A/S is A at point blank, and otherwise S (F-UNIT-1)."""

    S = "s"
    A_S = "a/s"


class AntiTank(Struct, frozen=True):
    """`gunnery` is by range, from point blank. A `roll` weapon must first pass a Grenade attempt."""

    gunnery: tuple[int, ...]
    uses: Item
    quick: bool = False
    roll: bool = False


UnitPicture = Literal[
    "hq",
    "staff",
    "squad",
    "mg",
    "rocket",
    "mortar",
    "observer",
    "sniper",
    "runner",
    "assault",
    "fire",
    "litter",
    "paralyzed",
    "gun",
    "tank",
    "assault_gun",
    "truck",
    "jeep",
]


class UnitType(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    rule: str
    picture: UnitPicture = "squad"
    # How the tags of US units begin.
    tag: str = ""
    # A vehicle's steps are its crew.
    steps: int = 1
    # Basic fire.
    vof: Vof | None = None
    # Rated A/S.
    close_automatic: bool = False
    range: int = 0
    # Rated G: it makes ranged grenade attacks.
    grenades: bool = False
    # The VOF of its fire-team side, if it has one.
    fire_team: Vof | None = None
    experience: Experience = Experience.LINE
    ammo: Item | None = None
    starting_ammo: int = 0
    # Its basic fire spends no ammunition (F-UNIT-7).
    free_fire: bool = False
    radios: tuple[Item, ...] = ()
    assets: tuple[Item, ...] = ()
    # The type that the last of its steps becomes (F-UNIT-6).
    last_step: str = Kind.FIRE_TEAM.value
    rank: Rank = Rank.NONE
    squad: bool = False
    # A limited action team.
    team: bool = False
    tripod: bool = False
    mortar: bool = False
    immobile: bool = False
    # It has one against a company with vehicles (F-UNIT-3).
    panzerfaust: bool = False
    # F-UNIT-10.
    engineers: bool = False
    # It is never pinned, and every step that is hit becomes a casualty.
    human_wave: bool = False
    anti_tank: AntiTank | None = None
    vehicle: bool = False
    defence: int = 0
    seats: int = 0
    # What a theatre's own type is called in files, and to the players.
    key: str = ""
    title: Phrase | None = None

    @property
    def word(self) -> str:
        return self.key or self.kind.value

    @property
    def name(self) -> Phrase:
        return self.title or self.kind.label

    @property
    def mortar_section(self) -> bool:
        return self.mortar and self.steps > 1

    @property
    def own(self) -> "UnitType | None":
        """What a unit of this type must store beside its kind. Normandy's rows are never stored."""
        return self if self.key else None


# Weapons that any armed unit may carry.
CARRIED_ANTI_TANK = (
    AntiTank((-3,), Item.PANZERFAUST, roll=True),
    AntiTank((0, 1), Item.RIFLE_GRENADE, roll=True),
)
FIRE_TEAMS = (Kind.FIRE_TEAM, Kind.MG_FIRE_TEAM)
FIGHTING_TEAMS = (Kind.ASSAULT_TEAM, *FIRE_TEAMS)
BROKEN_TEAMS = (Kind.LITTER_TEAM, Kind.PARALYZED_TEAM)
TANKS = (Kind.M5, Kind.M4, Kind.M10)
# What the player may attach to a platoon (F-UNIT-2).
ATTACHABLE = (
    Kind.LIGHT_MG,
    Kind.FIFTY_CAL,
    Kind.HEAVY_MG,
    Kind.BAZOOKA,
    Kind.MORTAR_SECTION,
    Kind.MORTAR_TEAM,
    Kind.OBSERVER,
    Kind.ENGINEERS,
)
US_KINDS = (
    Kind.CO_HQ,
    Kind.XO,
    Kind.FIRST_SERGEANT,
    Kind.PLATOON_HQ,
    Kind.SQUAD,
    *ATTACHABLE,
    *TANKS,
    Kind.JEEP,
    Kind.TRUCK,
)
_KINDS = list(Kind)
ENEMY_KINDS = tuple(_KINDS[_KINDS.index(Kind.ENEMY_MG_SQUAD) : _KINDS.index(Kind.ASSAULT_TEAM)])
TEAMS = (*FIGHTING_TEAMS, *BROKEN_TEAMS)
SPOTTER_MISSIONS = 2

_SQUADS = (
    Kind.SQUAD,
    Kind.ENGINEERS,
    Kind.ENEMY_MG_SQUAD,
    Kind.ENEMY_SQUAD,
    Kind.PARATROOP_SQUAD,
    Kind.PARATROOP_MG_SQUAD,
)
_VEHICLES = (*TANKS, Kind.JEEP, Kind.TRUCK, Kind.PANZER_IV, Kind.STUG)
_RANKS = {
    Kind.BATTALION_HQ: Rank.BATTALION,
    Kind.CO_HQ: Rank.COMPANY,
    Kind.XO: Rank.XO,
    Kind.FIRST_SERGEANT: Rank.FIRST_SERGEANT,
    Kind.PLATOON_HQ: Rank.PLATOON,
}
_RULES = {
    kind: rule
    for rule, kinds in {
        "F-UNIT-2": US_KINDS,
        "F-UNIT-3": ENEMY_KINDS,
        "F-UNIT-4": TEAMS,
        "F-VEH-1": _VEHICLES,
        "F-EVT-2": [Kind.BATTALION_HQ],
        "F-COM-5": [Kind.RUNNER],
        "F-UNIT-6": [Kind.MG_FIRE_TEAM],
        "F-UNIT-10": [Kind.ENGINEERS],
        "F-UNIT-12": [
            Kind.PARATROOP_SQUAD,
            Kind.PARATROOP_MG_SQUAD,
            Kind.ENEMY_MORTAR_SECTION,
            Kind.INFANTRY_GUN,
        ],
    }.items()
    for kind in kinds
}


def unit_type(kind: Kind, values: dict[str, Any]) -> UnitType:
    """From a theatre's values, and what the rules say of that part."""
    part = {
        "kind": kind,
        "rule": _RULES[kind],
        "rank": _RANKS.get(kind, Rank.NONE),
        "squad": kind in _SQUADS,
        "team": kind in TEAMS,
        "vehicle": kind in _VEHICLES,
    }
    if values.get("vof") == SquadRating.A_S:
        values = values | {"vof": Vof.SMALL_ARMS, "close_automatic": True}
    if weapon := values.get("anti_tank"):
        values = values | {"anti_tank": weapon | {"uses": values["ammo"]}}
    return convert(values | part, UnitType)


# Normandy's. What a unit in play is rated stands in its `type`.
UNITS = {kind: unit_type(kind, NORMANDY["units"][kind]) for kind in Kind}
ENEMY_POOL: dict[str, int] = NORMANDY["enemy"]["pool"]
