"""Refusing a mission that cannot be played."""

from collections import Counter
from collections.abc import Iterable, Iterator

from core.engine.names import fold, quoted
from core.engine.phrase import Phrase, phrase
from core.fof.board.movement import MOST_STEPS, MOST_VEHICLES
from core.fof.charts.agencies import ENEMY_VOF, AgencyKind
from core.fof.charts.items import ASSETS, ASSETS_PER_STEP
from core.fof.charts.packages import PACKAGES, Package
from core.fof.charts.terms import OBJECTIVES, ROUTE, Control, MissionType
from core.fof.charts.terrain import COVERS, HILL, STAGING, TERRAIN
from core.fof.charts.units import ENEMY_POOL, TANKS, UNITS, US_KINDS, Kind
from core.fof.files.defaults import CONTROLS
from core.fof.mission import SEATED_PLATOONS, Mission, UnitEntry
from core.fof.preparation.places import home_cards

Problems = Iterator[tuple[str, Phrase]]

_MOST_UNITS = 60
_LONGEST_NAME = 40
_TABLE_SIZE = 10
# Not printable to Python, but found in emoji, Persian and text that was typed on a phone.
_JOINERS = str.maketrans("", "", "\u200c\u200d\u00a0")
_ONE_ONLY = (Kind.CO_HQ, Kind.XO, Kind.FIRST_SERGEANT)


def impossibilities(mission: Mission) -> list[Phrase]:
    """The other checks lean on the size of the map and the company, so those must be sound first."""
    found = list(_sizes(mission)) or [
        problem
        for check in (_map, _company, _agencies, _enemy, _contacts, _controls, _victory)
        for problem in check(mission)
    ]
    return [phrase("{place}: {cause}", place=place, cause=cause) for place, cause in found]


def _between(place: str, numbers: int | Iterable[int], least: int, most: int) -> Problems:
    for number in [numbers] if isinstance(numbers, int) else numbers:
        if not least <= number <= most:
            yield (
                place,
                phrase("{number} is not from {least} to {most}.", number=number, least=least, most=most),
            )


def _among(place: str, words: Iterable[str], allowed: Iterable[str]) -> Problems:
    choices = tuple(map(str, allowed))
    for word in dict.fromkeys(words):
        if word not in choices:
            yield (
                place,
                phrase(
                    '"{word}" cannot stand here. Choose from: {words}.',
                    word=quoted(str(word)),
                    words=choices or ("–",),
                ),
            )


def _once(place: str, words: Iterable[object]) -> Problems:
    for word, times in Counter(words).items():
        if times > 1:
            yield place, phrase("{word} is given more than once.", word=str(word))


def _sizes(mission: Mission) -> Problems:
    one_line = mission.name.translate(_JOINERS).isprintable()
    if not fold(mission.name) or len(mission.name) > _LONGEST_NAME or not one_line:
        yield "name", phrase("give a name of 1 to {most} characters, on one line.", most=_LONGEST_NAME)
    yield from _between("turns", mission.turns, 1, 30)
    yield from _between("map.columns", mission.map.columns, 1, 8)
    yield from _between("map.rows", mission.map.rows, 1, 8)
    yield from _between("us.platoons", mission.us.platoons, 0, SEATED_PLATOONS)
    offensive = mission.type is MissionType.OFFENSIVE
    if not offensive and mission.map.rows == 1:
        yield "map.rows", phrase("a defence or a patrol needs at least two rows.")
    else:
        yield from _between(
            "map.line_row",
            mission.map.line_row,
            int(not offensive),
            0 if offensive else max(1, mission.map.rows - 1),
        )


def _map(mission: Mission) -> Problems:
    plan = mission.map
    if plan.staging and mission.type is not MissionType.OFFENSIVE:
        yield "map.staging", phrase("only an offensive has a staging area.")
    yield from _between("map.foxholes", plan.foxholes, 0, 4)
    yield from _once("map.fixed", (card.at for card in plan.fixed))
    for number, card in enumerate(plan.fixed, 1):
        place = f"map.fixed[{number}]"
        if not mission.in_grid(card.at):
            yield place, phrase("{card} is not on the map.", card=str(card.at))
        yield from _among(
            f"{place}.terrain", [card.terrain], (name for name in TERRAIN if name not in (HILL, STAGING))
        )
        yield from _between(f"{place}.level", card.level, 1, 4)
    for key, numbers in (("light", mission.visibility.light), ("weather", mission.visibility.weather)):
        if not numbers:
            yield f"visibility.{key}", phrase("give at least one number.")
        yield from _between(f"visibility.{key}", numbers, 0, 5)
    for number, tip in enumerate(mission.tips, 1):
        yield from _between(f"tips[{number}].turn", [] if tip.turn is None else tip.turn, 1, mission.turns)
    yield from _between("awards", mission.awards.values(), 0, 99)


def _company(mission: Mission) -> Problems:
    us, roster = mission.us, mission.roster()
    for key, entries in (("us.units", us.units), ("us.attached", us.attached)):
        for number, entry in enumerate(entries, 1):
            yield from _unit(mission, entry, f"{key}[{number}]")
    yield from _among("us.assets", us.assets, ASSETS)
    yield from _between("us.assets", us.assets.values(), 0, 20)
    yield from _once("us", (entry.kind for entry in roster if entry.kind in _ONE_ONLY))
    yield from _once(
        "us", (f"hq{entry.platoon}" for entry in roster if entry.hq or entry.kind is Kind.PLATOON_HQ)
    )
    infantry = [entry for entry in roster if not entry.type.vehicle]
    if not any(entry.type.vof for entry in infantry):
        yield "us", phrase("the company has no armed infantry.")
    if len(roster) > _MOST_UNITS:
        yield "us", phrase("the company has more than {most} units.", most=_MOST_UNITS)
    cards, steps = len(home_cards(mission)), sum(entry.steps or entry.type.steps for entry in infantry)
    # Whole squads may leave two steps of room unused on every card but the last.
    crowded = steps > cards * (MOST_STEPS - 2) + 2 or len(roster) - len(infantry) > cards * MOST_VEHICLES
    if crowded and not mission.map.staging:
        yield "us", phrase("the company does not fit on the cards where it sets up.")
    if mission.type is MissionType.PATROL:
        if us.phones:
            yield "us.phones", phrase("a patrol cannot use field phones.")
        if not any(entry.kind is Kind.PLATOON_HQ for entry in roster):
            yield "us.platoons", phrase("a patrol needs a platoon.")


def _unit(mission: Mission, entry: UnitEntry, place: str) -> Problems:
    row = entry.type
    yield from _among(f"{place}.kind", [entry.kind], US_KINDS)
    in_platoon = entry.kind in (Kind.PLATOON_HQ, Kind.SQUAD) or entry.hq
    yield from _between(
        f"{place}.platoon",
        entry.platoon,
        int(in_platoon),
        0 if entry.kind in _ONE_ONLY else SEATED_PLATOONS + 1,
    )
    if entry.steps is not None:
        yield from _between(
            f"{place}.steps", entry.steps, row.steps if row.vehicle else min(2, row.steps), row.steps
        )
    if entry.ammo is not None and row.ammo is None:
        yield f"{place}.ammo", phrase("this unit does not track ammunition.")
    elif entry.ammo is not None:
        yield from _between(f"{place}.ammo", entry.ammo, 1, 20)
    yield from _among(f"{place}.assets", entry.assets, () if row.vehicle else ASSETS)
    if len(entry.assets) + len(row.radios) > (entry.steps or row.steps or 1) * ASSETS_PER_STEP:
        yield f"{place}.assets", phrase("a step carries six assets at most, radios included.")
    if entry.at:
        yield from _among(f"{place}.at", [str(entry.at)], map(str, home_cards(mission)))
    if entry.hq and entry.kind not in TANKS:
        yield f"{place}.hq", phrase("only a tank can be marked as an HQ.")
    if entry.agency:
        agencies = (agency.kind for agency in mission.agencies if entry.kind is Kind.OBSERVER)
        yield from _among(f"{place}.agency", [entry.agency], agencies)
    if entry.patrol and (mission.type is not MissionType.PATROL or entry.platoon or entry.kind is Kind.CO_HQ):
        yield f"{place}.patrol", phrase("only staff and units outside the platoons can be added to a patrol.")


def _agencies(mission: Mission) -> Problems:
    yield from _once("agencies", (agency.kind for agency in mission.agencies))
    for number, agency in enumerate(mission.agencies, 1):
        place = f"agencies[{number}]"
        for key in ("he_vof", "wp_vof"):
            yield from _between(f"{place}.{key}", getattr(agency, key), -9, 0)
        for key in ("he", "wp", "light"):
            only_bombs = agency.kind is AgencyKind.AIR and key != "he"
            yield from _between(f"{place}.{key}", getattr(agency, key), 0, 0 if only_bombs else 20)
        for key in ("own_observer_cards", "other_observer_cards", "co_cards"):
            yield from _between(f"{place}.{key}", getattr(agency, key), 0, 6)


def _enemy(mission: Mission) -> Problems:
    enemy = mission.enemy
    yield from _between("enemy.overrun_from", enemy.overrun_from, 0, 30)
    yield from _among("enemy.pool", enemy.pool, ENEMY_POOL)
    yield from _between("enemy.pool", enemy.pool.values(), 0, 20)
    table = enemy.table
    columns = {"a": table.a, "b": table.b, "c": table.c, "attack": table.attack}
    lists = {f"enemy.table.{column}": names for column, names in columns.items()}
    for place, names in lists.items():
        yield from _among(place, names, [*PACKAGES, *enemy.packages])
    for place, names in (
        lists | {"events.friendly": mission.events.friendly, "events.enemy": mission.events.enemy}
    ).items():
        if len(names) != _TABLE_SIZE:
            yield (
                place,
                phrase("give ten entries, one for each random number, not {number}.", number=len(names)),
            )
    for name, package in enemy.packages.items():
        yield from _package(mission, package, f"enemy.packages.{quoted(name)}")


def _package(mission: Mission, package: Package, place: str) -> Problems:
    if not (package.units or package.mines or package.incoming):
        yield place, phrase("the package is empty.")
    if len(package.units) > 4:
        yield place, phrase("a package has four units at most.")
    yield from _among(f"{place}.incoming", [package.incoming] if package.incoming else [], ENEMY_VOF)
    for number, placement in enumerate(package.units, 1):
        where = f"{place}.units[{number}]"
        yield from _among(f"{where}.kinds", placement.kinds, ENEMY_POOL)
        if not any(mission.enemy.pool.get(kind) for kind in placement.kinds):
            yield f"{where}.kinds", phrase("the enemy pool has no such counter.")
        yield from _between(
            where, [placement.point_blank, placement.close, placement.point_blank + placement.close], 0, 5
        )
        room = COVERS[placement.cover].capacity if placement.cover else None
        if room and any(UNITS[kind].steps > room for kind in placement.kinds):
            yield f"{where}.cover", phrase("that cover holds only {steps} steps.", steps=room)
        if room and placement.point_blank:
            yield f"{where}.cover", phrase("a bunker or pillbox cannot fire at point blank.")


def _contacts(mission: Mission) -> Problems:
    for number, wanted in enumerate(mission.contacts, 1):
        place = f"contacts[{number}]"
        yield from _between(f"{place}.row", wanted.row, 1, mission.map.rows)
        yield from _between(f"{place}.count", wanted.count, 0, 8)
        yield from _between(f"{place}.turns", wanted.turns, 1, mission.turns)
        if not 1 <= len(wanted.letters) <= _TABLE_SIZE:
            yield f"{place}.letters", phrase("give from one to ten letters.")
        if wanted.turns and mission.type is not MissionType.DEFENSIVE:
            yield f"{place}.turns", phrase("only a defence places markers turn by turn.")


def _controls(mission: Mission) -> Problems:
    controls, plan = mission.controls, mission.map
    yield from _among("controls", controls, CONTROLS[mission.type])
    yield from _once("controls", controls)
    objectives = sum(control in OBJECTIVES for control in controls)
    if objectives > plan.columns or sum(control in ROUTE for control in controls) > plan.columns * (
        plan.rows - plan.line_row
    ):
        yield "controls", phrase("the map has too few cards for these controls.")
    if Control.ATTACK in controls and (not objectives or mission.victory.objective_row < 2):
        yield "controls", phrase("an attack position needs an objective beyond row 1.")
    if mission.type is MissionType.PATROL and Control.PRIMARY not in controls:
        yield "controls", phrase("a patrol needs a primary objective.")
    yield from _between("phase_lines", mission.phase_lines, 0, plan.rows - 1)


def _victory(mission: Mission) -> Problems:
    victory, plan = mission.victory, mission.map
    yield from _between("victory.objective_row", victory.objective_row, plan.line_row + 1, plan.rows)
    yield from _between("victory.breakthrough", victory.breakthrough, 1, 99)
    if mission.type is not MissionType.OFFENSIVE:
        if victory.secure or victory.clear_rows:
            yield "victory", phrase("only an offensive secures objectives and clears rows.")
    elif not (victory.secure or victory.clear_rows):
        yield "victory", phrase("an offensive needs something to secure or to clear.")
    else:
        yield from _among(
            "victory.secure", victory.secure, (c for c in mission.controls if c is not Control.CCP)
        )
        yield from _between("victory.clear_rows", victory.clear_rows, 1, plan.rows)
    needed = _turns_needed(mission)
    if mission.turns < needed:
        yield "turns", phrase("nobody could win in fewer than {turns} turns.", turns=needed)


def _turns_needed(mission: Mission) -> int:
    """A patrol on foot enters one route point a turn, and only then comes home (F-MIS-4)."""
    route = sum(control in ROUTE for control in mission.controls)
    return max(1, route) + 1 if mission.type is MissionType.PATROL else 1
