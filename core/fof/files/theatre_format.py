"""The keys of a theatre. What a type leaves out is as in the type that it is `like`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from core.fof.charts.terms import Experience
from core.fof.charts.terrain import Going, TerrainPicture
from core.fof.charts.units import UnitPicture
from core.fof.grid import Direction

Word = Annotated[str, Meta(max_length=40)]
Title = dict[str, Word]
Small = Annotated[int, Meta(ge=0, le=6)]
Modifier = Annotated[int, Meta(ge=-9, le=9)]


class AntiTankKeys(Struct, omit_defaults=True):
    gunnery: tuple[Modifier, ...] | None = None
    quick: bool | None = None
    roll: bool | None = None


class UnitKeys(Struct, omit_defaults=True):
    like: Word | None = None
    title: Title | None = None
    picture: UnitPicture | None = None
    tag: Word | None = None
    steps: Annotated[int, Meta(ge=0, le=4)] | None = None
    vof: Literal["s", "a", "h", "a/s", "none"] | None = None
    range: Annotated[int, Meta(ge=0, le=3)] | None = None
    grenades: bool | None = None
    fire_team: Literal["s", "a", "none"] | None = None
    experience: Experience | None = None
    ammo: Literal["mg_ammo", "shells", "rockets", "rounds", "none"] | None = None
    starting_ammo: Annotated[int, Meta(ge=1, le=20)] | None = None
    free_fire: bool | None = None
    radios: tuple[Literal["radio", "bn_radio", "fire_radio"], ...] | None = None
    assets: tuple[Word, ...] | None = None
    last_step: Word | None = None
    tripod: bool | None = None
    mortar: bool | None = None
    immobile: bool | None = None
    panzerfaust: bool | None = None
    engineers: bool | None = None
    human_wave: bool | None = None
    anti_tank: AntiTankKeys | None = None
    defence: Modifier | None = None
    seats: Annotated[int, Meta(ge=0, le=16)] | None = None


class TerrainKeys(Struct, omit_defaults=True):
    like: Word | None = None
    title: Title | None = None
    picture: TerrainPicture | None = None
    high: Small | None = None
    low: Small | None = None
    light: tuple[Direction, ...] | None = None
    cover_limit: Small | None = None
    cover_draw: Annotated[int, Meta(ge=1, le=8)] | None = None
    burst: Annotated[int, Meta(ge=-3, le=3)] | None = None
    going: Going | None = None
    canopy: bool | None = None
    buildings: tuple[Word, ...] | None = None
    upper_storey: bool | None = None
    tower: bool | None = None


class CoverKeys(Struct, omit_defaults=True):
    like: Word | None = None
    title: Title | None = None
    value: Small | None = None
    fieldwork: bool | None = None
    enclosed: bool | None = None
    capacity: Annotated[int, Meta(ge=0, le=16)] | None = None
    deep: bool | None = None


class TheatreKeys(Struct, omit_defaults=True):
    name: Word = ""
    type: Literal["theatre", "theater"] = "theatre"
    # Only inside a mission or a campaign: the theatre that this one adds to.
    base: Word = ""
    units: dict[str, UnitKeys] = {}
    terrain: dict[str, TerrainKeys] = {}
    cover: dict[str, CoverKeys] = {}
    deck: dict[str, Annotated[int, Meta(ge=0, le=30)]] | None = None
    # What its missions may leave out, under the keys that they would give it.
    us: Any = None
    enemy: Any = None
    events: Any = None
    agencies: Any = None
    awards: Any = None
    heat: Any = None


MISSION_KEYS = ("us", "enemy", "events", "agencies", "awards", "heat")
