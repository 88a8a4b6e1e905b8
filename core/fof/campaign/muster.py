"""Counting the company when a game is over (F-CAM-2, F-CAM-2a, F-CAM-6, F-CAM-12)."""

from core.fof.campaign.company import Company, Man, Member
from core.fof.campaign.definition import Replacements
from core.fof.campaign.tour import Service, Tour
from core.fof.charts.terms import US, Experience
from core.fof.charts.units import Kind
from core.fof.state import State
from core.fof.units.unit import Unit


def muster(state: State, tour: Tour) -> None:
    """Put the steps that came back on the roster of `tour`, which is a copy of the state's."""
    company = tour.company
    units = state.side(US) + state.waiting_runners
    ours = [unit for unit in units if unit.origin]
    for member in company.members:
        if member.tag in tour.fielded:
            member.men, member.skills = [], []
    company.runners = []
    if tour.chapter.interval.within_mission:
        # They took the field as Fire Teams.
        company.pool = []
    for unit in ours:
        _take_back(tour, unit)
    lost = sum(tour.casualties.values()) + sum(tour.captured.values()) + tour.guards
    _even_out(tour, sum(unit.steps for unit in ours) - (tour.steps_fielded - lost))
    # Their teams leave, and so do units that came by an event.
    tour.attachments = {
        unit.tag: unit.steps for unit in units if not unit.origin and tour.fielded.get(unit.tag) == unit.id
    }
    went = {unit.origin for unit in ours if unit.on_patrol}
    for member in company.members:
        with_patrol = member.tag in went or member.entry.platoon == state.patrol_platoon
        member.stayed_behind = bool(state.patrol_platoon) and not (with_patrol and member.tag in tour.fielded)
        _write_history(tour, member, ours, patrolled=bool(state.patrol_platoon) and not member.stayed_behind)
        same_man = state.unit(tour.fielded.get(member.tag)) is not None
        if member.rank and member.tag in tour.fielded and not same_man and not _on_guard(company, member):
            member.name = company.new_name(tour.chapter.names)
        member.experience, member.in_reserve = member.level, False
    _free_lone_steps(company)


def _free_lone_steps(company: Company) -> None:
    """Those of a unit that is too weak to take the field can be given to any unit."""
    for member in company.members:
        if not member.fit:
            company.pool += [Man(man.level) for man in member.men]
            member.men = []


def _on_guard(company: Company, member: Member) -> bool:
    return not member.men and any(man.home == member.tag for man in company.guards)


def _take_back(tour: Tour, unit: Unit) -> None:
    """A mortar team goes back to its section. Any other team, and a runner, is a Green step."""
    company = tour.company
    if unit.type.team or unit.kind is Kind.RUNNER:
        (company.pool if unit.type.team else company.runners).append(Man(Experience.GREEN))
        return
    member = company.member(unit.tag)
    if member is None or member.entry.kind is not unit.kind:
        member = company.member(unit.origin) if unit.type.mortar else None
    for _ in range(unit.steps):
        if member and len(member.men) < member.full:
            member.men.append(Man(unit.training, member.tag))
            member.skills = list(unit.skills)
        else:
            company.pool.append(Man(unit.training))


def _even_out(tour: Tour, surplus: int) -> None:
    """Steps that have crossed between the company and its attachments go back to their own."""
    company = tour.company
    company.pool += [Man(Experience.GREEN)] * -surplus
    for _ in range(surplus):
        largest = max(company.members, key=lambda member: (len(member.men), -member.rank))
        del (company.pool or company.runners or largest.men or company.guards)[-1:]


def _write_history(tour: Tour, member: Member, ours: list[Unit], *, patrolled: bool) -> None:
    lines, tag = tour.history.setdefault(member.tag, []), member.tag
    if not lines or lines[-1].mission != tour.chapter.mission:
        lines.append(Service(tour.chapter.mission, member.name, member.experience))
    line = lines[-1]
    line.name, line.experience = member.name, member.experience
    line.fought |= tag in tour.fielded
    line.patrolled |= patrolled
    line.scattered += sum(unit.steps for unit in ours if unit.origin == tag and unit.type.team)
    line.casualties += tour.casualties.get(tag, 0)
    line.captured += tour.captured.get(tag, 0)
    line.skills_used += tour.skills_used.get(tag, 0)
    if tour.refitted:
        line.promoted |= tag in tour.refitted.promoted
        line.rebuilt |= tag in tour.refitted.rebuilt


def stand_down(company: Company) -> None:
    """The mission is over: guards return, and skills are lost."""
    for man in company.guards:
        member = company.member(man.home)
        if member and len(member.men) < member.full:
            member.men.append(man)
        else:
            company.pool.append(Man(man.level))
    company.pool += company.runners
    company.guards, company.runners = [], []
    _free_lone_steps(company)
    for member in company.members:
        member.skills, member.experience = [], member.level


def send_replacements(company: Company, numbers: Replacements, casualties: int) -> None:
    """No more come than there are lost places to fill, and the Veterans come first."""
    veterans = casualties // numbers.casualties_per_veteran if numbers.casualties_per_veteran else 0
    levels = [Experience.VETERAN] * veterans + [Experience.GREEN] * numbers.green
    places = max(0, company.establishment - company.strength)
    company.pool += [Man(level, replacement=True) for level in levels[:places]]
