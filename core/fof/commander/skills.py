"""When the computer uses a skill (F-CAM-5). They end with the mission, so it does not save them up."""

from collections.abc import Sequence

from core.engine.decision import Option
from core.fof.campaign.skills import helps
from core.fof.campaign.using_skills import VERB
from core.fof.charts.skills import Skill
from core.fof.previews import OrderPreview
from core.fof.view import View

# An attempt that is likelier than this is left to the cards.
_LIKELY = 0.7
_RALLIES = (Skill.TO_FIRE_TEAM, Skill.TO_ASSAULT_TEAM)


def is_skill(option: Option) -> bool:
    return option.action.verb == VERB


def skill_before(view: View, options: Sequence[Option], best: Option) -> Option | None:
    """The skill to use before taking the best of the other options."""
    order = best.preview if isinstance(best.preview, OrderPreview) else None
    skills = [
        (option, option.action.args[0], Skill(option.action.args[1]))
        for option in options
        if is_skill(option)
    ]
    for option, _, skill in skills:
        if skill in _RALLIES or (skill is Skill.INITIATIVE and view.turn > 1 and order is None):
            return option
    if order is None or order.cards == 0 or order.members or (order.chance or 0) >= _LIKELY:
        return None
    if view.impulse and order.unit in view.impulse.readied:
        return None
    useful = [
        (skill, option) for option, tag, skill in skills if tag == order.unit and helps(skill, order.kind)
    ]
    return min(useful, key=lambda each: each[0] is Skill.EXTRA_CARD)[1] if useful else None
