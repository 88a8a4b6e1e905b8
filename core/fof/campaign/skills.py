"""Skills in play (F-CAM-5). One for an attempt is made ready first, and is spent when the cards are drawn."""

from collections.abc import Iterator

from core.fof.attempts import Attempt
from core.fof.charts.orders import OrderKind
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Source, Term
from core.fof.charts.units import Rank
from core.fof.events import SkillUsed
from core.fof.referee import Referee
from core.fof.state import State
from core.fof.units.unit import Unit

_SURE = {
    Skill.SPOT: (OrderKind.SPOT,),
    Skill.COVER: (OrderKind.SEEK_COVER,),
    Skill.CONCENTRATE: (OrderKind.CONCENTRATE,),
    Skill.INFILTRATE: (OrderKind.INFILTRATE, OrderKind.INFILTRATE_WITHIN),
    Skill.GRENADE: (OrderKind.GRENADE,),
}


def helps(skill: Skill, kind: OrderKind) -> bool:
    """Whether it bears on an attempt of that kind."""
    return skill is Skill.EXTRA_CARD or kind in _SURE.get(skill, ())


def holders(state: State, unit: Unit | None, skill: Skill) -> Iterator[Unit]:
    """Each once for every such skill that it could use for the unit. With no unit, for the whole company."""
    for hq in state.units:
        if hq.skills and (
            unit in (None, hq) or (hq.rank is Rank.PLATOON and unit and hq.platoon == unit.platoon)
        ):
            yield from [hq] * hq.skills.count(skill)


def spend(referee: Referee, unit: Unit | None, skill: Skill) -> None:
    hq, tour = next(holders(referee.state, unit, skill)), referee.state.campaign
    hq.skills.remove(skill)
    if tour:
        tour.skills_used[hq.tag] = tour.skills_used.get(hq.tag, 0) + 1
    referee.tell(SkillUsed(skill, hq.who, (unit or hq).who))


def with_skill(state: State, unit: Unit, kind: OrderKind, attempt: Attempt | None) -> Attempt | None:
    """The attempt as the skill that is ready makes it. No skill spots an enemy that is out of sight."""
    impulse = state.impulse if state.campaign else None
    skill = impulse.readied.get(unit.id) if impulse else None
    if attempt is None or skill is None or not helps(skill, kind) or (attempt.secret and not attempt.cards):
        return attempt
    if not any(holders(state, unit, skill)):
        return attempt
    if skill is Skill.EXTRA_CARD:
        modifiers = (*attempt.modifiers, Term(Source.SKILL, 1))
        return attempt._replace(modifiers=modifiers, cards=attempt.cards + 1, skill=skill)
    return attempt._replace(skill=skill)


def draw_on_skill(referee: Referee, unit: Unit, kind: OrderKind, attempt: Attempt | None) -> Attempt | None:
    """The attempt that is about to be made. It spends the skill."""
    attempt = with_skill(referee.state, unit, kind, attempt)
    if attempt and attempt.skill and (impulse := referee.state.impulse):
        del impulse.readied[unit.id]
        spend(referee, unit, attempt.skill)
    return attempt
