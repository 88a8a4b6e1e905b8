"""Refusing a mission that cannot be played."""

from msgspec.structs import asdict

from core.engine.names import fold
from core.engine.phrase import Phrase, phrase
from core.fof.board.movement import MOST_STEPS, MOST_VEHICLES
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.items import ASSETS, ASSETS_PER_STEP
from core.fof.charts.terms import OBJECTIVES, ROUTE, Control, MissionType
from core.fof.charts.units import TANKS, Kind
from core.fof.files.defaults import CONTROLS, MOST_COUNTERS
from core.fof.files.package_checks import package_problems
from core.fof.files.problems import Problems, between, once, one_of
from core.fof.mission import HEAT_DIE, Mission, UnitEntry
from core.fof.preparation.places import home_cards
from core.fof.seats import SEATED_PLATOONS

_MOST_UNITS = 60
_MOST_ARRIVALS = 12
_LONGEST_NAME = 40
_TABLE_SIZE = 10
# Not printable to Python, but found in emoji, Persian and text that was typed on a phone.
_JOINERS = str.maketrans("", "", "\u200c\u200d\u00a0")
_ONE_ONLY = (Kind.CO_HQ, Kind.XO, Kind.FIRST_SERGEANT)


def impossibilities(mission: Mission, *, trial: bool = False) -> list[tuple[str, Phrase]]:
    """The other checks lean on the size of the map and the company, so those must be sound first."""
    checks = (_map, _company, _agencies, _enemy, _events, _contacts, _controls, _victory)
    return list(_sizes(mission)) or [
        *(problem for check in checks for problem in check(mission)),
        *package_problems(mission, needs_counters=not trial),
    ]


def _sizes(mission: Mission) -> Problems:
    one_line = mission.name.translate(_JOINERS).isprintable()
    if not fold(mission.name) or len(mission.name) > _LONGEST_NAME or not one_line:
        yield "name", phrase("give a name of 1 to {most} characters, on one line.", most=_LONGEST_NAME)
    yield from between("turns", mission.turns, 1, 30)
    yield from between("map.columns", mission.map.columns, 1, 8)
    yield from between("map.rows", mission.map.rows, 1, 8)
    yield from between("us.platoons", mission.us.platoons, 0, SEATED_PLATOONS)
    offensive = mission.type is MissionType.OFFENSIVE
    if not offensive and mission.map.rows == 1:
        yield "map.rows", phrase("a defence or a patrol needs at least two rows.")
    else:
        yield from between(
            "map.line_row",
            mission.map.line_row,
            int(not offensive),
            0 if offensive else max(1, mission.map.rows - 1),
        )


def _map(mission: Mission) -> Problems:
    plan = mission.map
    if plan.staging and mission.type is not MissionType.OFFENSIVE:
        yield "map.staging", phrase("only an offensive has a staging area.")
    yield from between("map.foxholes", plan.foxholes, 0, 4)
    yield from once("map.fixed", (card.at for card in plan.fixed))
    for number, card in enumerate(plan.fixed, 1):
        place = f"map.fixed[{number}]"
        if not mission.in_grid(card.at):
            yield place, phrase("{card} is not on the map.", card=str(card.at))
        yield from between(f"{place}.level", card.level, 1, 4)
    for key, numbers in (("light", mission.visibility.light), ("weather", mission.visibility.weather)):
        if not numbers:
            yield f"visibility.{key}", phrase("give at least one number.")
        yield from between(f"visibility.{key}", numbers, 0, 5)
    for number, tip in enumerate(mission.tips, 1):
        yield from between(f"tips[{number}].turn", [] if tip.turn is None else tip.turn, 1, mission.turns)
    yield from between("ammo", mission.ammo.values(), 1, 20)
    yield from between("heat", mission.heat, 0, HEAT_DIE)
    yield from between("awards", mission.awards.values(), 0, 99)


def _company(mission: Mission) -> Problems:
    us, roster = mission.us, mission.roster()
    for key, entries in (("us.units", us.units), ("us.attached", us.attached)):
        for number, entry in enumerate(entries, 1):
            yield from _unit(mission, entry, f"{key}[{number}]")
    yield from one_of("us.assets", us.assets, ASSETS)
    yield from between("us.assets", us.assets.values(), 0, 20)
    yield from once("us", (entry.kind for entry in roster if entry.kind in _ONE_ONLY))
    yield from once(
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
    in_platoon = entry.kind in (Kind.PLATOON_HQ, Kind.SQUAD) or entry.hq
    yield from between(
        f"{place}.platoon",
        entry.platoon,
        int(in_platoon),
        0 if entry.kind in _ONE_ONLY else SEATED_PLATOONS + 1,
    )
    if entry.steps is not None:
        yield from between(
            f"{place}.steps", entry.steps, row.steps if row.vehicle else min(2, row.steps), row.steps
        )
    if entry.ammo is not None and row.ammo is None:
        yield f"{place}.ammo", phrase("this unit does not track ammunition.")
    elif entry.ammo is not None:
        yield from between(f"{place}.ammo", entry.ammo, 1, 20)
    yield from one_of(f"{place}.assets", entry.assets, () if row.vehicle else ASSETS)
    if len(entry.assets) + len(row.radios) > (entry.steps or row.steps or 1) * ASSETS_PER_STEP:
        yield f"{place}.assets", phrase("a step carries six assets at most, radios included.")
    if entry.at:
        yield from one_of(f"{place}.at", [str(entry.at)], map(str, home_cards(mission)))
    if entry.hq and entry.kind not in TANKS:
        yield f"{place}.hq", phrase("only a tank can be marked as an HQ.")
    if entry.agency:
        agencies = (agency.kind for agency in mission.agencies if entry.kind is Kind.OBSERVER)
        yield from one_of(f"{place}.agency", [entry.agency], agencies)
    if entry.patrol and (mission.type is not MissionType.PATROL or entry.platoon or entry.kind is Kind.CO_HQ):
        yield f"{place}.patrol", phrase("only staff and units outside the platoons can be added to a patrol.")


def _agencies(mission: Mission) -> Problems:
    yield from once("agencies", (agency.kind for agency in mission.agencies))
    for number, agency in enumerate(mission.agencies, 1):
        place = f"agencies[{number}]"
        for key in ("he_vof", "wp_vof", "salvo_vof"):
            yield from between(f"{place}.{key}", getattr(agency, key), -9, 0)
        for key in ("he", "wp", "light", "salvo"):
            only_bombs = agency.kind is AgencyKind.AIR and key != "he"
            yield from between(f"{place}.{key}", getattr(agency, key), 0, 0 if only_bombs else 20)
        for key in ("own_observer_cards", "other_observer_cards", "co_cards"):
            yield from between(f"{place}.{key}", getattr(agency, key), 0, 6)
        if agency.registered and agency.kind is AgencyKind.AIR:
            yield f"{place}.registered", phrase("aircraft have no target marker.")


def _enemy(mission: Mission) -> Problems:
    enemy = mission.enemy
    yield from between("enemy.overrun_from", enemy.overrun_from, 0, 30)
    yield from between("enemy.pool", enemy.pool.values(), 0, MOST_COUNTERS)
    for column, names in asdict(enemy.table).items():
        yield from one_of(f"enemy.table.{column}", names, mission.packages)
        yield from _ten(f"enemy.table.{column}", names)


def _ten(place: str, entries: tuple[str, ...]) -> Problems:
    if len(entries) != _TABLE_SIZE:
        yield (
            place,
            phrase("give ten entries, one for each random number, not {number}.", number=len(entries)),
        )


def _events(mission: Mission) -> Problems:
    events = mission.events
    for key in ("friendly", "enemy", "late_friendly", "late_enemy"):
        if getattr(events, key) or not key.startswith("late"):
            yield from _ten(f"events.{key}", getattr(events, key))
    if bool(events.late_friendly or events.late_enemy) != bool(events.late_from):
        yield "events.late_from", phrase("a late table and the turn from which it holds go together.")
    elif events.late_from:
        yield from between("events.late_from", events.late_from, 2, 30)
    if (FriendlyEvent.REINFORCEMENTS in (*events.friendly, *events.late_friendly)) != bool(events.arrivals):
        yield "events.arrivals", phrase("the reinforcements event and the units that it brings go together.")
    if len(events.arrivals) > _MOST_ARRIVALS:
        yield "events.arrivals", phrase("at most {most} units can arrive.", most=_MOST_ARRIVALS)
    roster = mission.roster()
    led = {entry.platoon for entry in roster if entry.hq or entry.kind is Kind.PLATOON_HQ}
    platoons = sorted({0, SEATED_PLATOONS + 1, *(entry.platoon for entry in roster)})
    for number, entry in enumerate(events.arrivals, 1):
        place = f"events.arrivals[{number}]"
        yield from _unit(mission, entry, place)
        yield from one_of(f"{place}.platoon", [str(entry.platoon)], map(str, platoons))
        if entry.kind in _ONE_ONLY or ((entry.hq or entry.type.rank) and entry.platoon in led):
            yield place, phrase("the company already has that HQ.")
        if entry.hq or entry.type.rank:
            led.add(entry.platoon)


def _contacts(mission: Mission) -> Problems:
    for number, wanted in enumerate(mission.contacts, 1):
        place = f"contacts[{number}]"
        yield from between(f"{place}.row", wanted.row, 1, mission.map.rows)
        yield from between(f"{place}.count", wanted.count, 0, 8)
        yield from between(f"{place}.turns", wanted.turns, 1, mission.turns)
        if not 1 <= len(wanted.letters) <= _TABLE_SIZE:
            yield f"{place}.letters", phrase("give from one to ten letters.")
        if wanted.turns and mission.type is not MissionType.DEFENSIVE:
            yield f"{place}.turns", phrase("only a defence places markers turn by turn.")


def _controls(mission: Mission) -> Problems:
    controls, plan = mission.controls, mission.map
    yield from one_of("controls", controls, CONTROLS[mission.type])
    yield from once("controls", controls)
    objectives = sum(control in OBJECTIVES for control in controls)
    if objectives > plan.columns or sum(control in ROUTE for control in controls) > plan.columns * (
        plan.rows - plan.line_row
    ):
        yield "controls", phrase("the map has too few cards for these controls.")
    attacked = [
        mission.victory.row_of(control) for control in mission.victory.attacked if control in controls
    ]
    if Control.ATTACK in controls and max(attacked, default=0) < 2:
        yield "controls", phrase("an attack position needs an objective beyond row 1.")
    if mission.type is MissionType.PATROL and Control.PRIMARY not in controls:
        yield "controls", phrase("a patrol needs a primary objective.")
    yield from between("phase_lines", mission.phase_lines, 0, plan.rows - 1)


def _victory(mission: Mission) -> Problems:
    victory, plan = mission.victory, mission.map
    yield from between("victory.objective_row", victory.objective_row, plan.line_row + 1, plan.rows)
    if victory.secondary_row and Control.SECONDARY not in mission.controls:
        yield "victory.secondary_row", phrase("the mission has no secondary objective.")
    yield from between("victory.secondary_row", victory.secondary_row, 0, plan.rows)
    yield from between("victory.breakthrough", victory.breakthrough, 1, 99)
    if mission.type is not MissionType.OFFENSIVE:
        if victory.secure or victory.clear_rows:
            yield "victory", phrase("only an offensive secures objectives and clears rows.")
    elif not (victory.secure or victory.clear_rows):
        yield "victory", phrase("an offensive needs something to secure or to clear.")
    else:
        yield from one_of(
            "victory.secure", victory.secure, (c for c in mission.controls if c is not Control.CCP)
        )
        yield from between("victory.clear_rows", victory.clear_rows, 1, plan.rows)
    needed = _turns_needed(mission)
    if mission.turns < needed:
        yield "turns", phrase("nobody could win in fewer than {turns} turns.", turns=needed)


def _turns_needed(mission: Mission) -> int:
    """A patrol on foot enters one route point a turn, and only then comes home (F-MIS-4)."""
    route = sum(control in ROUTE for control in mission.controls)
    return max(1, route) + 1 if mission.type is MissionType.PATROL else 1
