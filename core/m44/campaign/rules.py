"""Memoir '44 campaigns as the engine sees them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from core.engine.campaign import CampaignRules
from core.engine.file_kinds import Find
from core.engine.ruleset import Result
from core.m44.campaign import files
from core.m44.campaign.carried import Carried, Terms
from core.m44.campaign.definition import Campaign, Effects, in_language
from core.m44.campaign.progress import Fought, Haul, Progress, in_hand, last_branch, points, score_of, verdict
from core.m44.campaign.special_effects import with_effects
from core.m44.campaigns import builtin_campaigns
from core.m44.files import Loaded
from core.m44.medals import medals, objective_medals
from core.m44.sides import ENEMY, SIDES, BySide, Side
from core.m44.state import State

_EVENT_DICE = 2


def effects_in_hand(campaign: Campaign, progress: Progress) -> tuple[Effects, ...]:
    """C-SPE-8."""
    place, branch = in_hand(campaign, progress), last_branch(campaign, progress)
    return () if place is None else (*campaign.battles[place].effects, *([branch.effects] if branch else []))


class MemoirCampaigns(CampaignRules[Campaign, Progress, State]):
    campaign_type, progress_type = Campaign, Progress

    def builtin(self) -> Mapping[str, Campaign]:
        return builtin_campaigns()

    def recognises(self, document: Mapping[str, Any]) -> bool:
        return files.recognises(document)

    def read(self, data: bytes, name: str, find: Find) -> Campaign:
        return files.read_campaign(data, name, find)

    def begin(self, campaign: Campaign) -> Progress:
        return Progress(campaign.tokens)

    def scenarios(self, campaign: Campaign) -> list[Loaded]:
        return [battle.loaded for battle in campaign.battles]

    def scenario(self, campaign: Campaign, progress: Progress) -> Loaded:
        place = in_hand(campaign, progress)
        assert place is not None
        battle = campaign.battles[place]

        def terms(side: Side) -> Terms:
            dice = _EVENT_DICE + score_of(campaign, progress, side).wins if progress.fought else 0  # C-EVT-1
            return replace(battle.terms[side], tokens=progress.tokens[side], event_dice=dice)

        carried = Carried(BySide(*map(terms, SIDES)), len(progress.fought) + 1, campaign.most_after(place))
        effects = effects_in_hand(campaign, progress)
        notes = tuple(in_language(each.note, "en") for each in effects if each.note)  # C-SPE-7
        scenario = with_effects(battle.loaded.scenario, effects, carried)
        scenario = replace(scenario, not_enforced=(*scenario.not_enforced, *notes))
        return replace(battle.loaded, scenario=scenario, not_enforced=(*battle.loaded.not_enforced, *notes))

    def after(
        self, campaign: Campaign, progress: Progress, state: State, result: Result, *, resigned: bool
    ) -> Progress:
        place, winner = in_hand(campaign, progress), Side(result.winner) if result.winner else None
        assert place is not None

        def haul(side: Side) -> Haul:
            won = (
                state.scenario.medals[side] if resigned and side is winner else medals(state, side)
            )  # C-SCO-7
            return Haul(won, objective_medals(state, side), state.armies[side].figures_destroyed)

        def tokens(side: Side) -> int:
            stock = state.armies[side].stock
            return stock.tokens + sum(each.bought and side is winner for each in stock.staged)  # C-STG-7

        hauls = BySide(*map(haul, SIDES))
        lead = hauls[winner].medals - hauls[ENEMY[winner]].medals if winner else 0
        fitting = (
            n for n, branch in enumerate(campaign.battles[place].branches) if branch.fits(winner, lead)
        )
        fought = Fought(place, winner, hauls, next(fitting, None))  # C-GEN-3
        return Progress(BySide(*map(tokens, SIDES)), (*progress.fought, fought))

    def given_up(self, campaign: Campaign, progress: Progress, winner: str | None) -> Progress:
        return replace(progress, given_up=True, given_to=Side(winner) if winner else None)

    def result(self, campaign: Campaign, progress: Progress) -> Result | None:
        if in_hand(campaign, progress) is not None:
            return None
        winner, _ = verdict(campaign, progress)
        return Result(winner.value if winner else None)

    def stage(self, campaign: Campaign, progress: Progress) -> int:
        return max(1, len(progress.fought) + (in_hand(campaign, progress) is not None))

    def score(self, campaign: Campaign, progress: Progress) -> Mapping[str, tuple[int, ...]]:
        """C-SCO-8."""
        scored = points(campaign, progress)
        return {side.value: (scored[side], score_of(campaign, progress, side).figures) for side in SIDES}
