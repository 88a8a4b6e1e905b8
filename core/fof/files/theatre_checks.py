"""Refusing types that the rules could not play."""

import re

from core.engine.names import quoted
from core.engine.phrase import phrase
from core.fof.charts.items import ASSETS_PER_STEP, Item
from core.fof.charts.terrain import BUILDING_DIE, HILL, Terrain
from core.fof.charts.units import ENEMY_KINDS, FIGHTING_TEAMS, TEAMS, UNITS, US_KINDS, Kind, UnitType
from core.fof.files.problems import Problems, between, one_of
from core.fof.grid import LONGEST_RANGE
from core.fof.theatre import Theatre

_MOST_CARDS = 200
_FIXED = (*TEAMS, Kind.RUNNER, Kind.BATTALION_HQ)
_ONE_STEP = (Kind.OBSERVER, Kind.SNIPER, Kind.SPOTTER, Kind.LEADER, *TEAMS)
_NOT_FOR_VEHICLES = ("grenades", "fire_team", "radios", "assets", "tripod", "mortar", "immobile")
_TAKEN_TAGS = ("co", "xo", "hq", "bn", "plt", "run", "line")


def impossible_types(theatre: Theatre) -> Problems:
    for key, row in theatre.units.items():
        place = f"units.{quoted(key)}"
        if key in _FIXED:
            yield place, phrase("the rules for this one cannot be changed. Give your own another name.")
            continue
        for check in (_part, _weapons, _tag):
            yield from check(row, place)
        if row.steps > 1 and not row.vehicle:
            yield from one_of(f"{place}.last_step", [row.last_step], _last_steps(theatre, row))
    for design, terrain in theatre.terrain.items():
        yield from _terrain(terrain, f"terrain.{quoted(design)}")
    cards = sum(theatre.deck.values())
    yield from between("deck", cards, 1, _MOST_CARDS)
    if 2 * theatre.deck.get(HILL, 0) > cards:
        yield (
            f"deck.{HILL}",
            phrase("at most half of the deck can be hills, since each lies under another card."),
        )


def _part(row: UnitType, place: str) -> Problems:
    """What goes with the part that it plays."""
    most = 1 if row.rank or row.kind in _ONE_STEP else 4
    yield from between(f"{place}.steps", row.steps, 2 if row.squad else int(not row.vehicle), most)
    unfit = [*(_NOT_FOR_VEHICLES if row.vehicle else ("defence", "seats"))]
    if row.kind not in ENEMY_KINDS or row.vehicle:
        unfit += ["human_wave", "panzerfaust"]
    if row.kind not in US_KINDS or row.vehicle or row.steps < 2:
        unfit.append("engineers")
    if (row.steps > 1 or row.team or row.human_wave) and not row.vehicle:
        unfit.append("fire_team")
    for key in unfit:
        if getattr(row, key):
            yield f"{place}.{key}", phrase("a unit of this kind and size cannot have that.")
    if len(row.assets) + len(row.radios) > max(1, row.steps) * ASSETS_PER_STEP:
        yield f"{place}.assets", phrase("a step carries six assets at most, radios included.")
    if row.kind in ENEMY_KINDS:
        yield from one_of(f"{place}.assets", row.assets, enemy_assets(row))


def enemy_assets(row: UnitType) -> list[Item]:
    """What the enemy's rules make use of (F-UNIT-11)."""
    return [Item.RIFLE_GRENADE] if row.kind is Kind.LEADER else []


def _weapons(row: UnitType, place: str) -> Problems:
    if row.ammo is None and (row.grenades or row.starting_ammo):
        yield f"{place}.ammo", phrase("name the ammunition that it uses.")
    if row.ammo:
        yield from between(f"{place}.starting_ammo", row.starting_ammo, 1, 20)
    if row.mortar and row.ammo is not Item.SHELLS:
        yield from one_of(f"{place}.ammo", [row.ammo or "none"], [Item.SHELLS])
    if row.mortar or row.grenades:
        yield from between(f"{place}.range", row.range, 1, LONGEST_RANGE)
    if row.anti_tank and len(row.anti_tank.gunnery) > LONGEST_RANGE + 1:
        yield f"{place}.anti_tank.gunnery", phrase("give at most four numbers, from point blank outward.")


def _tag(row: UnitType, place: str) -> Problems:
    usual = UNITS[row.kind]
    if row.tag == usual.tag:
        return
    if row.rank or not usual.tag:
        yield f"{place}.tag", phrase("HQs, rifle squads, teams and enemies get their tags from the rules.")
    elif not re.fullmatch("[a-z]{2,4}", row.tag) or row.tag in _TAKEN_TAGS:
        yield f"{place}.tag", phrase("give two to four letters, other than: {words}.", words=_TAKEN_TAGS)


def _last_steps(theatre: Theatre, row: UnitType) -> list[str]:
    side = ENEMY_KINDS if row.kind in ENEMY_KINDS else US_KINDS
    single = [each for each in theatre.unit_types(*side, *FIGHTING_TEAMS) if each.steps == 1]
    able = [each for each in single if (each.vof or each.grenades) and not (each.vehicle or each.rank)]
    return [each.word for each in able if each.mortar == row.mortar]


def _terrain(terrain: Terrain, place: str) -> Problems:
    yield from between(f"{place}.low", terrain.low, 0, terrain.high)
    if len(terrain.buildings) > BUILDING_DIE:
        yield f"{place}.buildings", phrase("give at most eight entries, one for each random number.")
    if terrain.upper_storey and not terrain.buildings:
        yield f"{place}.upper_storey", phrase("an upper storey needs a list of buildings.")
    if terrain.tower and not terrain.upper_storey:
        yield f"{place}.tower", phrase("a tower needs upper_storey = true.")
