"""Moving between cards and within them (F-MOV-1 to F-MOV-4, F-MAP-2 to F-MAP-5, F-WPN-8)."""

from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.fof.attempts import Attempt, plan
from core.fof.board.cover import has_room
from core.fof.charts.action_deck import Mark
from core.fof.charts.hq_events import FriendlyEvent
from core.fof.charts.items import Item, Line
from core.fof.charts.readings import read_attempt, successes
from core.fof.charts.terms import US, MissionType, Side, Vof
from core.fof.charts.units import Kind
from core.fof.events import LineChanged, MineChecked, Moved
from core.fof.fire.basic import stop_firing
from core.fof.fire.markers import leave_markers
from core.fof.grid import Place, between, distance
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.loads import abandon_load, leave_excess, use_up
from core.fof.units.unit import Unit
from core.fof.victory import note_progress

MOST_STEPS = 16
MOST_VEHICLES = 4
MINE_CARDS = 3


def why_stuck(unit: Unit) -> Refused | None:
    """What stops any movement, even within the card."""
    if unit.mined:
        return Refused(phrase("It set off a mine, and cannot move again this turn."), "F-WPN-8")
    if unit.aboard is not None:
        return Refused(phrase("It is riding a vehicle. Disembark first."), "F-VEH-9")
    if unit.type.immobile:
        return Refused(phrase("This gun cannot move."), "F-UNIT-3")
    return None


def why_not_leave(state: State, unit: Unit) -> Refused | None:
    if unit.exposed:
        return Refused(phrase("It is Exposed, and cannot change card until next turn."), "F-MOV-1")
    if state.mission.type is MissionType.PATROL and unit.side is US and not unit.on_patrol:
        return Refused(phrase("It is not with the patrol, and must stay on its card."), "F-MIS-4")
    return why_stuck(unit)


def why_not_infiltrate(unit: Unit) -> Refused | None:
    if unit.exposed or unit.pinned or unit.kind is Kind.PARALYZED_TEAM:
        return Refused(phrase("An Exposed, pinned or Paralyzed unit cannot infiltrate."), "F-MOV-4")
    if unit.vof is Vof.HEAVY or unit.mortar or unit.tripod:
        return Refused(phrase("Heavy weapons, mortars and tripod guns cannot infiltrate."), "F-MOV-4")
    return None


def why_not_creep(state: State, unit: Unit, to: Place) -> Refused | None:
    if state.map[unit.at].under_vof or state.map[to].under_vof:
        return None
    return Refused(phrase("Infiltration needs fire on the card it leaves or enters. Just move."), "F-MOV-4")


def infiltrating(state: State, unit: Unit) -> Attempt:
    return plan(state, unit, Mark.INFILTRATE)


def why_off_limits(state: State, side: Side, origin: Place, to: Place) -> Refused | None:
    """What holds for infantry and vehicles alike."""
    mission = state.mission
    if to not in state.map:
        return Refused(phrase("There is no card at {card}.", card=str(to)), "F-MAP-3")
    if distance(origin, to) != 1:
        return Refused(phrase("{card} is not next to {origin}.", card=str(to), origin=str(origin)), "F-MOV-1")
    if side is not US:
        return Refused(phrase("No enemy enters the staging area."), "F-MAP-2") if to.staging else None
    if not to.staging and not mission.in_grid(to):
        return Refused(phrase("{card} is beyond the company's boundaries.", card=str(to)), "F-MAP-5")
    if mission.type is MissionType.DEFENSIVE and to.row > mission.map.line_row:
        return Refused(phrase("{card} is ahead of the main line of resistance.", card=str(to)), "F-MIS-3")
    if (event := state.under(FriendlyEvent.OPEN_FLANK)) and to.row > event.lead_row:
        reason = phrase("The flank is open: nobody goes beyond row {row} this turn.", row=event.lead_row)
        return Refused(reason, "F-EVT-2")
    if state.under(FriendlyEvent.HOLD_UP) and not to.staging and not state.at(to, US):
        reason = phrase("Battalion has halted us: this turn nobody enters a card that we do not occupy.")
        return Refused(reason, "F-MIS-7")
    return None


def why_overstacked(state: State, arriving: list[Unit], to: Place) -> Refused | None:
    if to.staging:
        return None
    steps = vehicles = 0
    for unit in state.at(to, arriving[0].side) + arriving:
        if unit.vehicle:
            vehicles += 1
        else:
            steps += unit.steps
    if vehicles > MOST_VEHICLES or (steps > MOST_STEPS and not all(unit.vehicle for unit in arriving)):
        return Refused(phrase("{card} would hold more than 16 steps or 4 vehicles.", card=str(to)), "F-MAP-4")
    return None


def why_not_enter(state: State, unit: Unit, to: Place) -> Refused | None:
    """For infantry that is free to leave its card."""
    if refusal := why_off_limits(state, unit.side, unit.at, to):
        return refusal
    if restricted(unit) and not to.staging:
        if state.map[to].under_vof:
            reason = phrase("{card} is under fire: a pinned unit or a team will not go there.", card=str(to))
            return Refused(reason, "F-MOV-3")
        if unit.side is US and not state.at(to, US):
            reason = phrase("A pinned unit or a team needs a friend on {card} to go there.", card=str(to))
            return Refused(reason, "F-MOV-3")
    if _crosses_fire(state, unit.at, to):
        return Refused(
            phrase("A line of fire runs across the corner on the way to {card}.", card=str(to)), "F-MOV-1"
        )
    return why_overstacked(state, [unit], to)


def restricted(unit: Unit) -> bool:
    """F-MOV-3."""
    return unit.pinned or (unit.team and unit.kind is not Kind.ASSAULT_TEAM)


def drops_load(unit: Unit) -> bool:
    return unit.pinned or unit.kind is Kind.PARALYZED_TEAM


def _crosses_fire(state: State, origin: Place, to: Place) -> bool:
    if origin.row == to.row or origin.column == to.column:
        return False
    one, other = Place(origin.row, to.column), Place(to.row, origin.column)
    for pdf in state.pdfs:
        if pdf.origin.row != pdf.target.row and pdf.origin.column != pdf.target.column:
            path = (pdf.origin, *between(pdf.origin, pdf.target), pdf.target)
            if one in path and other in path:
                return True
    return False


def move(referee: Referee, unit: Unit, to: Place, cover: int | None = None, *, unseen: bool = False) -> None:
    """An ordinary move to another area, or one that is `unseen` because it infiltrated."""
    state = referee.state
    if cover is not None and not has_room(state, unit, to, cover):
        cover = None
    old = state.cover_of(unit)
    sheltered = (
        old and old.type.fieldwork and cover is not None and state.map[to].covers[cover].type.fieldwork
    )
    if to != unit.at and drops_load(unit):
        abandon_load(referee, unit)
    shift(referee, unit, to, cover, exposes=not (unseen or sheltered or (unit.at.staging and to.staging)))


def shift(
    referee: Referee, unit: Unit, to: Place, cover: int | None, *, exposes: bool, retreat: bool = False
) -> None:
    """Put a unit in another area, with all that follows from leaving one and entering the next."""
    state = referee.state
    card, origin = state.map[to], unit.at
    unit.exposed |= exposes
    row = None if cover is None else card.covers[cover].type
    referee.tell(
        Moved(unit.who, to, row.kind if row else None, unit.exposed, retreat, row.title if row else None),
        unit,
    )
    if to != origin:
        _lay_line(referee, unit)
        leave_excess(referee, unit)
    stop_firing(state, unit)
    leave_markers(referee, unit)
    unit.at, unit.cover, unit.lobbed_at = to, cover, None
    if unit.side is US and to != origin:
        note_progress(referee, unit, origin)
    if card.mines and unit.aboard is None:
        check_mines(referee, unit)


def check_mines(referee: Referee, unit: Unit, *, blundered: bool = False) -> None:
    """Engineers draw one card, unless they have just failed to clear a path (F-UNIT-10)."""
    cards = referee.draw(1 if unit.finds_mines and not blundered else MINE_CARDS, "mines")
    triggered = successes(cards, Mark.BURST) > 0
    unit.mined |= triggered
    referee.tell(MineChecked(unit.who, triggered, cards=read_attempt(cards, Mark.BURST)), unit)


def _lay_line(referee: Referee, unit: Unit) -> None:
    """F-COM-4."""
    card = referee.state.map[unit.at]
    if Item.PHONE_LINE in unit.load and unit.lays_line and card.line is None and not unit.at.staging:
        use_up(referee, unit, Item.PHONE_LINE)
        card.line = Line.INTACT
        referee.tell(LineChanged(card.at, Line.INTACT))
