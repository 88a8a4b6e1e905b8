"""The panel between two games: what the suggestion does, what is left, and the menus that change it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.chat import Button
from bot.games.fof.campaign import roster
from bot.games.fof.campaign.skills import EFFECTS
from bot.games.fof.wording import names
from bot.games.presenter import Menu, Scene
from bot.narration.language import Say
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.fof.campaign import choices
from core.fof.campaign.company import Member
from core.fof.campaign.interval import share_of
from core.fof.campaign.refit import Refit, raised, wastes_a_promotion
from core.fof.campaign.tour import Interval, Tour
from core.fof.charts.skills import Skill
from core.fof.events import SetUpChanged
from core.fof.previews import Choice
from core.fof.view import View


def _in_hand(tour: Tour, menu: Menu) -> Member | None:
    """The unit whose changes stand in this menu."""
    previews = (option.preview for option in menu.options if option.path == menu.path)
    tags = (preview.unit for preview in previews if isinstance(preview, Choice) and preview.unit)
    return tour.company.member(next(tags, ""))


def panel(view: View, tour: Tour, menu: Menu, events: Sequence[Event], say: Say) -> Scene:
    refit, member = Refit(tour, share_of(menu.decision.seat)), _in_hand(tour, menu)
    done = [names.in_capitals(event.change, view) for event in events if isinstance(event, SetUpChanged)]
    if member:
        about = [roster.with_history(tour, member), *_skills_on_offer(menu)]
    else:
        about = [*([view.prompt] if view.prompt else []), *_plan(tour, refit)]
    paragraphs = (done[-1:], about, list(_left(tour, refit)))
    platoon = member.entry.platoon if member else refit.share or None
    return Scene(
        title=say(roster.chapter_name(tour.chapter)),
        text="\n\n".join("\n".join(map(say, lines)) for lines in paragraphs if lines),
        picture=roster.roster_picture(tour, say, platoon, member.tag if member else ""),
        buttons=(Button(say(phrase("Whole map")), "/map"), Button(say(phrase("Skills")), "/rules skills")),
    )


def _skills_on_offer(menu: Menu) -> Iterator[Phrase]:
    for option in menu.options if menu.path[-1:] == (choices.SKILLS,) else ():
        skill = Skill(option.action.args[-1])
        yield phrase("{name}: {what}", name=skill.label, what=EFFECTS[skill])


def _plan(tour: Tour, refit: Refit) -> Iterator[Phrase]:
    if tour.chapter.interval is Interval.START:
        yield mode(play_on=tour.play_on)
        yield phrase("To name a unit yourself, type /roster 1/1 NAME.")
    members = refit.members
    if filled := [member.tag for member in members if any(man.home != member.tag for man in member.men)]:
        yield phrase("➕ Steps go to: {units}.", units=names.tags(filled))
    if promoted := [member.tag for member in members if raised(member)]:
        yield phrase("🎖 Promoted: {units}.", units=names.tags(promoted))
    if taught := [member.tag for member in members if member.bought]:
        yield phrase("⭐ New skills: {units}.", units=names.tags(taught))
    if absent := [member.tag for member in members if member.in_reserve or not member.fit]:
        yield phrase("Not taking the field: {units}.", units=names.tags(absent))


def mode(*, play_on: bool) -> Phrase:
    if play_on:
        return phrase("The campaign goes on after a defeat, and is won with more than half of its missions.")
    return phrase("A lost attack or defence ends the campaign.")


def _left(tour: Tour, refit: Refit) -> Iterator[Phrase]:
    interval = tour.chapter.interval
    if interval is Interval.START:
        return
    steps = Counter(map(choices.described, refit.pool))
    left = (roster.points(refit.points), *(names.so_many(step, number) for step, number in steps.items()))
    yield phrase("Yours to give: {things}.", things=left)
    if refit.points and interval is not Interval.ATTEMPTS:
        yield phrase("Points that are not spent now are lost.")
    if refit.pool and interval.within_mission:
        yield phrase("Steps that have no unit go in as Fire Teams.")
    elif any(man.replacement for man in refit.pool):
        yield phrase("Replacements that have no unit are lost.")
    if guards := len(tour.company.guards):
        yield counted("{n} step is guarding prisoners.", "{n} steps are guarding prisoners.", guards)
    if wasted := [member.tag for member in refit.members if wastes_a_promotion(member)]:
        yield phrase(
            "⚠️ A promotion is wasted on {units}: it does not lift the unit, "
            "and every step takes the unit's level.",
            units=names.tags(wasted),
        )
