"""A sensible use of the spare steps and the points. It is also the computer's choice."""

from copy import deepcopy

from msgspec.structs import replace

from core.fof.campaign.company import Member
from core.fof.campaign.refit import Refit
from core.fof.campaign.tour import Interval, Tour
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Experience, Vof
from core.fof.charts.units import Rank

_LEADERS = (Rank.COMPANY, Rank.PLATOON)
_FOR_PLATOONS = (
    Skill.GRENADE,
    Skill.SPOT,
    Skill.CONCENTRATE,
    Skill.COVER,
    Skill.INFILTRATE,
    Skill.EXTRA_CARD,
)


def suggest(refit: Refit) -> None:
    """It adds to whatever has been done already."""
    _fill(refit)
    members = sorted(refit.members, key=_importance)
    leaders = [member for member in members if member.rank in _LEADERS]
    fighters = [member for member in members if not member.rank]
    _raise(refit, members, Experience.GREEN)
    _raise(refit, leaders, Experience.LINE)
    _raise(refit, fighters, Experience.LINE)
    # A platoon that has had its patrol has no more use for skills, which end with the mission.
    while refit.chapter.interval is not Interval.PATROLS and _buy_a_round(refit, leaders):
        pass
    _raise(refit, members, Experience.LINE)


def has_more_to_suggest(tour: Tour, share: int) -> bool:
    refit = Refit(tour, share)
    if not (refit.points or refit.pool):
        return False
    trial = replace(tour, company=deepcopy(tour.company))
    suggest(Refit(trial, share))
    return trial.company != tour.company


def _importance(member: Member) -> int:
    row = member.entry.type
    if member.rank in _LEADERS:
        return _LEADERS.index(member.rank)
    return 2 if row.squad else 3 if row.vof in (Vof.AUTOMATIC, Vof.HEAVY) else 4


def _fill(refit: Refit) -> None:
    """Leaders, then squads that can take the field, then full squads, and last the weapons and staff."""
    members = sorted(refit.members, key=_importance)
    line = [member for member in members if member.rank in _LEADERS or member.entry.type.squad]
    wanted = [(member, member.least) for member in line]
    wanted += [(member, steps) for member in members for steps in (member.least, member.full)]
    for member, steps in wanted:
        if len(member.men) + len(refit.pool) < member.least:
            continue
        while len(member.men) < steps and refit.pool:
            # An HQ is Green whoever fills it, and only a step that is no replacement can then be promoted.
            ranked = sorted(refit.pool, key=lambda man: (man.level.bonus, man.replacement))
            refit.add(member, ranked[0 if member.rank else -1])


def _raise(refit: Refit, members: list[Member], level: Experience) -> None:
    for member in members:
        if member.level is level:
            refit.promote(member, *refit.next_level(member))


def _buy_a_round(refit: Refit, leaders: list[Member]) -> bool:
    points = refit.points
    for member in leaders:
        wishes = _FOR_PLATOONS if member.rank is Rank.PLATOON else (Skill.INITIATIVE,)
        skills = sorted(wishes, key=member.skills.count)
        if skill := next((skill for skill in skills if refit.may_buy(member, skill)), None):
            refit.buy(member, skill)
    return refit.points < points
