"""The names of a campaign's menus, and what is typed for its actions."""

from collections.abc import Sequence

from bot.games.fof.campaign import roster
from bot.games.fof.vocabulary import exactly, words_for
from bot.games.presenter import Menu
from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.fof.campaign import choices, interval, using_skills
from core.fof.campaign.tour import Tour
from core.fof.charts.skills import Skill
from core.fof.charts.terms import Experience
from core.fof.charts.units import FIGHTING_TEAMS
from core.fof.previews import Question

_MENUS = {
    interval.UNITS: phrase("Change a unit"),
    choices.SHARE: phrase("Share out"),
    choices.SKILLS: phrase("Buy a skill"),
    choices.STEPS: phrase("Step by step"),
}


def branch_name(tour: Tour, menu: Menu, path: tuple[str, ...]) -> Phrase | None:
    """None for a menu that is not the campaign's."""
    word = path[-1]
    if path[0] == using_skills.MENU:
        return phrase("⭐ {what}", what=Skill(word).label if path[1:] else phrase("Skills"))
    if menu.decision.kind != Question.REFIT:
        return None
    if member := tour.company.member(word):
        facts = (roster.pips(member), roster.experience(member))
        return phrase("{tag} {name} · {facts}", tag=member.tag.upper(), name=member.name, facts=facts)
    return _MENUS.get(word) or roster.platoon_name(int(word.removeprefix("p")))


def unit_of(tour: Tour, menu: Menu, option: Option) -> str | None:
    """A unit with only one change has no menu of its own, so the change's button must name it."""
    member = tour.company.member(option.action.args[0]) if menu.decision.kind == Question.REFIT else None
    if member is None or member.tag in menu.path or member.tag not in option.path:
        return None
    return member.tag.upper()


def campaign_action(verb: str, words: Sequence[str]) -> Action:
    """Skills, levels and teams can be typed by their names, in either language."""
    vocabulary, spelled = words_for((*Skill, *Experience, *FIGHTING_TEAMS)), []
    while words:
        word, words = exactly(words, vocabulary) or (words[0].lower(), words[1:])
        spelled.append(word)
    return Action(verb, tuple(spelled))
