"""A campaign of any game: its rules say which game comes next, and what is carried into it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import msgspec
from msgspec import Raw, Struct

from bot.chat import MAX_NAVIGATION, Button, Guard, Message
from bot.games.presenter import CampaignPresenter, Scene
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.series.kind import Ended, Finished, Progress, SeriesKind, Summary
from bot.series.opening import Opening
from bot.series.scoring import Team, add_up
from bot.store.records import EndedBy
from bot.store.series import encoded
from core.engine.campaign import CampaignRules
from core.engine.phrase import Phrase, phrase
from core.engine.ruleset import Result


class CampaignState(Struct, omit_defaults=True):
    ruleset: str
    # Its own copy of its files, so that no later upload or release changes it.
    campaign: Raw
    progress: Raw
    # One of its games was closed with no winner, and the campaign with it.
    closed: bool = False
    # Each side's score when the same players had the other sides.
    first_run: list[Team] = []
    # It was resigned as a whole.
    given_up: bool = False
    # For its summary, which must not cost the decoding of a campaign.
    title: str = ""
    stage: int = 1
    winner: str | None = None


class OpenCampaign:
    """A stored campaign, with its game's rules and wording."""

    def __init__(self, state: CampaignState) -> None:
        self.presenter = PRESENTERS[state.ruleset]
        assert self.presenter.rules.campaigns and self.presenter.campaigns
        self.rules: CampaignRules[Any, Any, Any] = self.presenter.rules.campaigns
        self.shown: CampaignPresenter[Any, Any] = self.presenter.campaigns
        self.state = state

    @cached_property
    def campaign(self) -> Any:
        return msgspec.json.decode(self.state.campaign, type=self.rules.campaign_type)

    @cached_property
    def progress(self) -> Any:
        return msgspec.json.decode(self.state.progress, type=self.rules.progress_type)

    @classmethod
    def begin(cls, ruleset: str, campaign: Any) -> "OpenCampaign":
        rules, shown = PRESENTERS[ruleset].rules.campaigns, PRESENTERS[ruleset].campaigns
        assert rules and shown
        progress, title = rules.begin(campaign), shown.title(campaign, Say())
        stage = rules.stage(campaign, progress)
        return cls(CampaignState(ruleset, encoded(campaign), encoded(progress), title=title, stage=stage))

    def again(self) -> "OpenCampaign":
        """From the start. With sides swapped it is the second half of a match, unless this one was."""
        fresh = OpenCampaign.begin(self.state.ruleset, self.campaign)
        if self.result and not (self.state.first_run or self.presenter.rules.bot_side):
            fresh.state.first_run = self._teams()
        return fresh

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.campaign, self.progress)

    @property
    def over(self) -> bool:
        return self.state.closed or self.result is not None

    @property
    def scenario(self) -> Any:
        return self.rules.scenario(self.campaign, self.progress)

    def next_game(self, last: Opening) -> Opening:
        """For the same players. Of the last game's choices, only the set-up options go on."""
        rules, scenario = self.presenter.rules, self.scenario
        choices = {each.name: last.choices[each.name] for each in rules.options if each.name in last.choices}
        seats = {seat.name for seat in rules.seats(rules.setup(scenario, choices))}
        held = {seat: person for seat, person in last.seats.items() if seat in seats}
        # A friend who has taken over a seat plays the games that follow for himself.
        kept = {seat: replace(each, owner=None) for seat, each in last.kept.items() if seat in seats}
        return replace(last, scenario=scenario, choices=choices, seats=held, kept=kept)

    def hear_of(self, ended: Ended) -> None:
        ending = ended.ending
        if not ending.played_out:
            self.state.closed = True
            return
        resigned = ending.by is not EndedBy.RULES
        self.progress = self.rules.after(
            self.campaign, self.progress, ended.state, Result(ending.winner), resigned=resigned
        )
        if resigned and ending.whole_series:
            self.progress = self.rules.given_up(self.campaign, self.progress, ending.winner)
            self.state.given_up = True
        else:
            self.state.stage = self.rules.stage(self.campaign, self.progress)
        self.state.progress = encoded(self.progress)
        self.state.winner = self.result.winner if self.result else None

    def overview(self, say: Say) -> Scene:
        scene = self.shown.overview(self.campaign, self.progress, say)
        closed = phrase("The campaign was closed, with no winner.") if self.state.closed else None
        if last_words := closed or self._both_runs():
            scene = replace(scene, text=f"{scene.text}\n\n{say(last_words)}")
        return scene

    def news(self, game_id: int, say: Say) -> Message:
        scene = self.overview(say)
        again = phrase("Play again") if self.presenter.rules.bot_side else phrase("Swap sides")
        offered = (Button(say(again), "/rematch"), *scene.buttons) if self.over else scene.buttons
        buttons = tuple(msgspec.structs.replace(each, guard=Guard(game_id)) for each in offered)
        return Message(
            title=scene.title, text=scene.text, picture=scene.picture, navigation=buttons[:MAX_NAVIGATION]
        )

    def _teams(self) -> list[Team]:
        teams = []
        for side, score in sorted(self.rules.score(self.campaign, self.progress).items()):
            points, tie_break, *_ = (*score, 0)
            teams.append(Team(side, points, tie_break, self.state.given_up and side != self.state.winner))
        return teams

    def _both_runs(self) -> Phrase | None:
        """C-SCO-8."""
        if not (self.state.first_run and self.result):
            return None
        score = add_up(self.state.first_run, self._teams())
        first, second = score.teams
        side, best, worst = self.presenter.side_name(first.side), first.points, second.points
        if score.winner:
            return phrase(
                "Over both campaigns the winner is whoever now plays {side}, {best} to {worst}.",
                side=side,
                best=best,
                worst=worst,
            )
        if best == worst:
            return phrase("Over both campaigns it is a draw, {points} all.", points=best)
        return phrase(
            "Over both campaigns it is a draw, {best} to {worst}: whoever resigns a campaign cannot win.",
            best=best,
            worst=worst,
        )


class Campaign(SeriesKind[CampaignState]):
    name = "campaign"
    state_type = CampaignState

    def advance(self, state: CampaignState, finished: Finished, ended: Ended | None, now: float) -> Progress:
        if ended is None:
            return Progress()
        campaign = OpenCampaign(state)
        campaign.hear_of(ended)
        news = [] if state.closed else [partial(campaign.news, ended.result[0].game_id)]
        return Progress([] if campaign.over else [campaign.next_game(ended.again)], news, over=campaign.over)

    def claims_the_place(self, state: CampaignState, game_id: int, games: Sequence[int]) -> bool:
        return True

    def summary(self, state: CampaignState, finished: Finished, *, over: bool) -> Summary:
        return Summary(state.title, state.stage, state.winner)


CAMPAIGN = Campaign()
