"""A campaign, as the chat frame sees it."""

from collections.abc import Iterator

from bot.chat import Button, File
from bot.games.fof.campaign import diary, roster
from bot.games.fof.campaign.interval import mode
from bot.games.fof.wording.position import mission_title
from bot.games.presenter import CampaignPresenter, Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.phrase import counted, phrase
from core.fof.campaign.definition import Campaign
from core.fof.campaign.progress import Progress
from core.fof.mission import in_language

# A file's story can be of any length. The diary has all of it.
_STORY_ROOM = 320


class FieldsOfFireCampaigns(CampaignPresenter[Campaign, Progress]):
    def title(self, campaign: Campaign, say: Say) -> str:
        return in_language(campaign.title, say.language) or campaign.name

    def blurb(self, campaign: Campaign, say: Say) -> str:
        missions = counted("{n} mission", "{n} missions", len(campaign.stages))
        platoons = counted("{n} platoon", "{n} platoons", campaign.stages[0].mission.us.platoons)
        return say(phrase("{facts}", facts=(missions, platoons)))

    def overview(self, campaign: Campaign, progress: Progress, say: Say) -> Scene:
        story = _story(campaign, progress, say)
        story = story if len(story) <= _STORY_ROOM else f"{story[: _STORY_ROOM - 1].rstrip()}…"
        parts = (
            story,
            "\n".join(_missions(campaign, progress, say)),
            " ".join(_account(campaign, progress, say)),
        )
        return Scene(
            title=self.title(campaign, say),
            text=paragraphs(*parts),
            picture=roster.roster_picture(progress.tour, say),
            buttons=[Button(say(phrase("War diary")), "/campaign diary")] if progress.diary else [],
        )

    def diary(self, campaign: Campaign, progress: Progress, say: Say) -> File | None:
        text = diary.war_diary(campaign, progress, say) if progress.diary else None
        return File("war-diary.txt", text.encode()) if text else None


def _story(campaign: Campaign, progress: Progress, say: Say) -> str:
    if progress.winner:
        return diary.verdict(campaign, progress, say)
    if not progress.diary:
        return in_language(campaign.briefing, say.language)
    if progress.tour.chapter.interval.within_mission:
        return say(diary.game_result(campaign, progress.diary[-1]))
    return diary.aftermath(campaign, progress, len(progress.outcomes), say)


def _missions(campaign: Campaign, progress: Progress, say: Say) -> Iterator[str]:
    """Of a long campaign, those around the one in hand."""
    now = progress.tour.chapter.mission
    first = max(1, min(now - 4, len(campaign.stages) - 7))
    for number, stage in list(enumerate(campaign.stages, 1))[first - 1 : first + 7]:
        if number <= len(progress.outcomes):
            mark = "✅" if progress.outcomes[number - 1] else "❌"
        else:
            mark = "▸" if number == now and not progress.winner else "·"
        yield f"{mark} {number}. {mission_title(stage.mission, say)[:40]}"


def _account(campaign: Campaign, progress: Progress, say: Say) -> Iterator[str]:
    tour = progress.tour
    yield say(roster.strength(tour))
    if progress.winner:
        yield say(
            phrase("Earned in all: {points}.", points=roster.points(sum(e.points for e in progress.diary)))
        )
    elif not progress.diary:
        yield say(mode(play_on=tour.play_on))
    else:
        if replacements := sum(man.replacement for man in tour.company.pool):
            yield say(
                counted("{n} replacement step joined us.", "{n} replacement steps joined us.", replacements)
            )
        yield say(phrase("To spend: {points}.", points=roster.points(sum(tour.company.points))))
