"""The campaign, as the engine sees it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from core.engine.campaign import CampaignRules
from core.engine.file_kinds import Find
from core.engine.ruleset import Result
from core.fof.campaign import files
from core.fof.campaign import progress as course
from core.fof.campaign.definition import Campaign
from core.fof.campaign.ground import Sortie
from core.fof.campaign.progress import Progress
from core.fof.charts.terms import ENEMY
from core.fof.mission import Mission
from core.fof.state import State


class Campaigns(CampaignRules[Campaign, Progress, State]):
    campaign_type = Campaign
    progress_type = Progress

    def builtin(self) -> Mapping[str, Campaign]:
        return files.builtin_campaigns()

    def recognises(self, document: Mapping[str, Any]) -> bool:
        return files.recognises(document)

    def read(self, data: bytes, name: str, find: Find) -> Campaign:
        return files.read_campaign(data, find)

    def begin(self, campaign: Campaign) -> Progress:
        return course.begin(campaign)

    def scenarios(self, campaign: Campaign) -> list[Mission]:
        return [stage.mission for stage in campaign.stages]

    def scenario(self, campaign: Campaign, progress: Progress) -> Sortie:
        return course.sortie(campaign, progress)

    def after(
        self, campaign: Campaign, progress: Progress, state: State, result: Result, *, resigned: bool
    ) -> Progress:
        return course.after(campaign, progress, state)

    def given_up(self, campaign: Campaign, progress: Progress, winner: str | None) -> Progress:
        return replace(progress, winner=ENEMY, ground=None)

    def result(self, campaign: Campaign, progress: Progress) -> Result | None:
        return Result(str(progress.winner)) if progress.winner else None

    def stage(self, campaign: Campaign, progress: Progress) -> int:
        return progress.tour.chapter.mission
