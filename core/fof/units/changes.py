"""Counters that come into play, break up and leave it (F-UNIT-6, F-UNIT-9)."""

from core.fof.board.spotting import give_tag
from core.fof.charts.items import Item
from core.fof.charts.terms import ENEMY, US, Side, Vof
from core.fof.charts.units import Kind, SquadRating, UnitType
from core.fof.events import Change, Departure, UnitChanged, UnitLeft
from core.fof.fire.basic import stop_firing
from core.fof.fire.markers import forget_target, inherit_markers, leave_markers
from core.fof.grid import Place
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.loads import CASUALTIES, drop, give, per_asset, shed_excess, starve
from core.fof.units.unit import Unit


def new_unit(state: State, kind: str | UnitType, side: Side, at: Place, tag: str = "") -> Unit:
    """A counter as the theatre's unit table gives it. It is not yet on the map."""
    row = kind if isinstance(kind, UnitType) else state.mission.theatre.unit_type(kind)
    state.last_id += 1
    unit = Unit(state.last_id, tag, row.kind, side, at, row.steps, row.experience, rank=row.rank, own=row.own)
    unit.load = dict.fromkeys(row.radios, 1)
    unit.close_automatic = row.close_automatic
    for item in row.assets:
        give(unit, item, per_asset(item))
    if row.squad and row.vof is Vof.SMALL_ARMS:
        force = state.mission.us if side is US else state.mission.enemy
        unit.close_automatic |= force.squad_rating is SquadRating.A_S
    if row.ammo:
        unit.load[row.ammo] = state.mission.starting_ammo(row)
    return unit


def enter(state: State, unit: Unit) -> None:
    """Bring fresh steps into play."""
    state.units.append(unit)
    state.ledger[unit.side].entered += unit.steps


def offspring(state: State, parent: Unit, kind: str | UnitType, tag: str = "") -> Unit:
    """An empty-handed counter in its parent's area and state. The caller takes the steps from the parent."""
    unit = new_unit(state, kind, parent.side, parent.at, tag)
    unit.load = {}
    unit.came_from, unit.origin = parent.id, parent.origin
    unit.cover, unit.aboard, unit.platoon = parent.cover, parent.aboard, parent.platoon
    unit.spotted, unit.pinned, unit.exposed = parent.spotted, parent.pinned, parent.exposed
    unit.on_patrol = parent.on_patrol
    unit.mined, unit.letter, unit.done = parent.mined, parent.letter, parent.done
    if unit.side is ENEMY and unit.spotted:
        give_tag(state, unit)
    elif unit.side is US and not tag:
        state.last_team += 1
        unit.tag = f"t{state.last_team}"
    inherit_markers(state, parent, unit)
    if (impulse := state.impulse) and parent.id in impulse.moved:
        impulse.moved.append(unit.id)
    state.units.append(unit)
    return unit


def turn_into(unit: Unit, kind: Kind) -> None:
    """A limited action team becomes another kind of team."""
    unit.kind, unit.own, unit.close_automatic = kind, None, False
    unit.training = unit.type.experience


def remove(referee: Referee, unit: Unit, heir: Unit | None = None) -> None:
    """Take away a counter whose steps have gone elsewhere. Its load goes to its heir, or drops."""
    for item, number in sorted(unit.load.items()):
        if heir:
            give(heir, item, number)
        else:
            drop(referee, unit, item, number)
    stop_firing(referee.state, unit)
    forget_target(referee.state, unit)
    referee.state.objective_reached |= unit.reached_objective
    referee.state.units.remove(unit)
    if heir:
        shed_excess(referee, heir)


def withdraw(referee: Referee, unit: Unit) -> None:
    """It leaves play with its steps, and with any casualty of its own that it carries."""
    state = referee.state
    carried = unit.load.pop(CASUALTIES[unit.side], 0) if unit.side is ENEMY else 0
    state.ledger[unit.side].left += unit.steps + carried
    remove(referee, unit)


def depart(referee: Referee, unit: Unit, why: Departure) -> None:
    referee.tell(UnitLeft(unit.who, why), unit)
    leave_markers(referee, unit)
    withdraw(referee, unit)


def mortar_team_from(state: State, section: Unit) -> Unit:
    team = offspring(state, section, section.type.last_step)
    team.training = section.training
    give(team, Item.SHELLS, section.load.get(Item.SHELLS, 0))
    return team


def break_down(referee: Referee, unit: Unit) -> Unit:
    """What the last step of a squad, gun or mortar section becomes."""
    state = referee.state
    if unit.type.mortar_section:
        team = mortar_team_from(state, unit)
        unit.load.pop(Item.SHELLS, 0)
        starve(team)
    else:
        team = offspring(state, unit, unit.type.last_step)
        if team.type.ammo and team.type.ammo is not unit.type.ammo:
            give(team, team.type.ammo, team.type.starting_ammo)
    # It is the same men at the same work.
    team.aim, team.lands = unit.aim, list(unit.lands)
    remove(referee, unit, team)
    return team


def give_up_step(referee: Referee, unit: Unit, heir: Unit | None = None) -> None:
    """One step has gone elsewhere. If it was the last, its `heir` takes the load."""
    unit.steps -= 1
    if unit.steps == 0:
        remove(referee, unit, heir)
    elif unit.steps == 1 and not unit.type.human_wave:
        who = unit.who
        team = break_down(referee, unit)
        referee.tell(UnitChanged(who, Change.BROKE_DOWN, (team.who,)), team)
    else:
        shed_excess(referee, unit)
