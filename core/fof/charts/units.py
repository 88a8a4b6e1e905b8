"""Every kind of unit (F-UNIT-1 to F-UNIT-4, F-VEH-1)."""

from enum import IntEnum, StrEnum
from functools import partial

from msgspec import Struct

from core.engine.phrase import Phrase, phrase
from core.fof.charts.items import Item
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


class UnitType(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    rule: str
    # A vehicle's steps are its crew.
    steps: int = 1
    # Basic fire.
    vof: Vof | None = None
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
    rank: Rank = Rank.NONE
    squad: bool = False
    # A limited action team.
    team: bool = False
    tripod: bool = False
    mortar: bool = False
    immobile: bool = False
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
    def own(self) -> "UnitType | None":
        """What a unit of this type must store beside its kind. Normandy's rows are never stored."""
        return self if self.key else None


_S, _A, _H = Vof.SMALL_ARMS, Vof.AUTOMATIC, Vof.HEAVY
_GREEN = Experience.GREEN
_MG, _SHELLS, _ROCKETS, _ROUNDS = Item.MG_AMMO, Item.SHELLS, Item.ROCKETS, Item.ROUNDS
_RADIO = (Item.COMPANY_RADIO,)
_GUN_75 = AntiTank((-4, -3, -1, 0), _ROUNDS, quick=True)

_us = partial(UnitType, rule="F-UNIT-2")
_hq = partial(_us, fire_team=_S, experience=_GREEN)
_enemy = partial(UnitType, rule="F-UNIT-3")
_team = partial(UnitType, rule="F-UNIT-4", team=True, experience=_GREEN)
_rockets = partial(
    UnitType, vof=_S, range=1, grenades=True, fire_team=_S, ammo=_ROCKETS, starting_ammo=3, free_fire=True
)
_gun = partial(_enemy, steps=2, range=3, ammo=_ROUNDS, starting_ammo=6, immobile=True)
_vehicle = partial(UnitType, rule="F-VEH-1", vehicle=True)
_tank = partial(_vehicle, steps=2, vof=_H, range=3, ammo=_ROUNDS, starting_ammo=5, free_fire=True)

_TYPES = (
    _hq(Kind.BATTALION_HQ, rank=Rank.BATTALION, experience=Experience.LINE, rule="F-EVT-2"),
    _hq(Kind.CO_HQ, rank=Rank.COMPANY, radios=(Item.COMPANY_RADIO, Item.BATTALION_RADIO)),
    _hq(Kind.XO, rank=Rank.XO, radios=_RADIO),
    _hq(Kind.FIRST_SERGEANT, rank=Rank.FIRST_SERGEANT, experience=Experience.VETERAN),
    _hq(Kind.PLATOON_HQ, rank=Rank.PLATOON, radios=_RADIO),
    _us(Kind.SQUAD, steps=3, vof=_S, range=2, squad=True),
    _us(Kind.LIGHT_MG, vof=_A, range=2, fire_team=_A, ammo=_MG, starting_ammo=4),
    _us(
        Kind.FIFTY_CAL,
        vof=_H,
        range=3,
        fire_team=_S,
        ammo=_MG,
        starting_ammo=4,
        tripod=True,
        anti_tank=AntiTank((0, 0, 1, 2), _MG),
    ),
    _us(Kind.HEAVY_MG, vof=_A, range=3, fire_team=_A, ammo=_MG, starting_ammo=6, tripod=True),
    _rockets(Kind.BAZOOKA, "F-UNIT-2", anti_tank=AntiTank((-2, -1), _ROCKETS, roll=True)),
    _us(
        Kind.MORTAR_SECTION,
        steps=3,
        vof=_H,
        range=2,
        ammo=_SHELLS,
        starting_ammo=4,
        mortar=True,
        radios=_RADIO,
    ),
    _us(Kind.MORTAR_TEAM, range=2, grenades=True, fire_team=_S, ammo=_SHELLS, starting_ammo=4, mortar=True),
    _us(Kind.OBSERVER, fire_team=_S, radios=(Item.FIRE_RADIO,)),
    _us(Kind.RUNNER, fire_team=_S, rule="F-COM-5"),
    _tank(Kind.M5, steps=1, vof=_A, defence=-1, anti_tank=AntiTank((-1, 0, 1, 3), _ROUNDS, True, True)),
    _tank(Kind.M4, seats=4, anti_tank=AntiTank((-3, 0, 1, 2), _ROUNDS, quick=True)),
    _tank(Kind.M10, defence=-1, seats=4, anti_tank=AntiTank((-5, -3, -1, 0), _ROUNDS, quick=True)),
    _vehicle(Kind.JEEP, steps=0, defence=-2, seats=2),
    _vehicle(Kind.TRUCK, defence=-2, seats=10),
    _enemy(Kind.ENEMY_MG_SQUAD, steps=3, vof=_A, range=2, ammo=_MG, starting_ammo=6, squad=True),
    _enemy(Kind.ENEMY_SQUAD, steps=3, vof=_S, range=2, squad=True),
    _enemy(Kind.ENEMY_LIGHT_MG, vof=_A, range=2, fire_team=_A, ammo=_MG, starting_ammo=6),
    _enemy(Kind.ENEMY_HEAVY_MG, vof=_A, range=3, fire_team=_A, ammo=_MG, starting_ammo=8, tripod=True),
    _enemy(Kind.SNIPER, vof=_S, range=3, fire_team=_S),
    _enemy(Kind.SPOTTER, fire_team=_S),
    _enemy(Kind.LEADER, fire_team=_S),
    _enemy(
        Kind.ENEMY_MORTAR, range=3, grenades=True, fire_team=_S, ammo=_SHELLS, starting_ammo=6, mortar=True
    ),
    _rockets(Kind.PANZERSCHRECK, "F-UNIT-3", anti_tank=AntiTank((-4, -2), _ROCKETS, roll=True)),
    _gun(Kind.AT_GUN, vof=_S, free_fire=True, anti_tank=_GUN_75),
    _gun(Kind.GUN_88, vof=_H, anti_tank=AntiTank((-6, -5, -3, -2), _ROUNDS, quick=True)),
    _tank(Kind.PANZER_IV, anti_tank=_GUN_75),
    _tank(Kind.STUG, defence=1, anti_tank=_GUN_75),
    _team(Kind.ASSAULT_TEAM, vof=_A, experience=Experience.LINE),
    _team(Kind.FIRE_TEAM, vof=_S, range=1),
    _team(Kind.MG_FIRE_TEAM, vof=_A, range=1, ammo=_MG, starting_ammo=6, rule="F-UNIT-6"),
    _team(Kind.LITTER_TEAM),
    _team(Kind.PARALYZED_TEAM),
)
UNITS = {row.kind: row for row in _TYPES}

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
ENEMY_POOL = {
    Kind.ENEMY_MG_SQUAD: 3,
    Kind.ENEMY_SQUAD: 1,
    Kind.ENEMY_LIGHT_MG: 5,
    Kind.ENEMY_HEAVY_MG: 4,
    Kind.SNIPER: 3,
    Kind.SPOTTER: 3,
    Kind.LEADER: 2,
    Kind.ENEMY_MORTAR: 3,
    Kind.PANZERSCHRECK: 2,
    Kind.AT_GUN: 1,
    Kind.GUN_88: 1,
    Kind.PANZER_IV: 0,
    Kind.STUG: 0,
}
ENEMY_SQUADS = (Kind.ENEMY_MG_SQUAD, Kind.ENEMY_SQUAD)
SPOTTER_MISSIONS = 2
