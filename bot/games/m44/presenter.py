"""Memoir '44 as the table sees it. The work is done in the modules beside this one."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from msgspec.structs import replace

from bot.chat import Button
from bot.games.m44 import board_questions, briefing, labels, panel, parsing
from bot.games.m44.button_order import arrange
from bot.games.m44.campaign import in_battle
from bot.games.m44.campaign.presenter import MemoirCampaignPresenter
from bot.games.m44.pictures import map_picture
from bot.games.m44.review import MemoirReviewPresenter
from bot.games.m44.taps import MemoirTaps
from bot.games.m44.topics import topics
from bot.games.m44.wording import position
from bot.games.m44.wording.events import for_the_log, sentence
from bot.games.m44.wording.luck import luck
from bot.games.m44.wording.report import report
from bot.games.m44.wording.words import as_lines, capitalised
from bot.games.presenter import Menu, Presenter, Scene, Topic
from bot.narration.language import Say
from core.engine.decision import Action, Option
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.m44.files import Loaded
from core.m44.files.switches import stars_of
from core.m44.ruleset import MEMOIR, SWITCHES
from core.m44.sides import SIDE_NAMES, SIDES, Side, flank_of, side_of
from core.m44.view import View

TABLE_ROOM = 750


class MemoirPresenter(Presenter[Loaded, View]):
    rules = MEMOIR
    title = phrase("Memoir '44")
    costly_keys = ("objectives", "sudden_death", "exits", "rules")
    taps = MemoirTaps()
    campaigns = MemoirCampaignPresenter()
    reviews = MemoirReviewPresenter()

    def scenario_title(self, scenario: Loaded, say: Say) -> str:
        return briefing.title(scenario.scenario, say)

    def blurb(self, scenario: Loaded, say: Say) -> str:
        return say(briefing.blurb(scenario.scenario, say.language))

    def not_enforced(self, scenario: Loaded, say: Say) -> Sequence[str]:
        left_out, prose = scenario.lacking()
        return [*map(say, left_out), *prose]

    def findings(self, scenario: Loaded, say: Say) -> dict[str, Any]:
        stars = stars_of(scenario.scenario)
        return {
            "left_out": [*map(say, scenario.left_out)],
            "suggested": list(dict.fromkeys(star.switch for star in stars)),
            "stars": [asdict(star) for star in stars],
        }

    def saved_choices(self, scenario: Loaded) -> dict[str, str]:
        return {SWITCHES: " ".join(scenario.switches)} if scenario.switches else {}

    def set_up_buttons(self, scenario: Loaded, choices: Mapping[str, str], say: Say) -> list[Button]:
        settled = scenario.switches is not None and not briefing.open_stars(scenario, choices)
        return (
            briefing.switch_buttons(scenario, choices, say)
            if stars_of(scenario.scenario) and not settled
            else []
        )

    def briefing(self, scenario: Loaded, choices: Mapping[str, str], say: Say) -> Scene:
        return briefing.briefing(scenario, choices, say)

    def narrate(self, events: Sequence[Event], view: View, say: Say) -> list[str]:
        return [capitalised(say(sentence(event))) for event in for_the_log(events)]

    def turned(self, view: View) -> View | None:
        at_the_top = view.seat is not None and side_of(view.seat) is not view.scenario.bottom
        return replace(view, turned=True) if at_the_top else None

    def handed_cards(self, view: View) -> Sequence[tuple[str, str, str]]:
        return [(side_of(p.seat).value, p.seat, p.card.value) for p in view.in_play if flank_of(p.seat)]

    def turn_report(self, view: View, events: Sequence[Event], say: Say) -> Scene:
        score = "\n\n".join(map(say, position.state_of_play(view)))
        happened = report(events, say, TABLE_ROOM - len(score) - 2)
        return Scene(
            title=f"{briefing.title(view.scenario, say)} · {say(position.turn_title(view))}",
            text=f"{happened}\n\n{score}".strip(),
            picture=map_picture(view, say),
            buttons=[*panel.log_button(view, events, happened, say), *panel.close_ups(view, say)],
        )

    def panel(self, view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
        return panel.panel(view, menu, events, say)

    def hand(self, view: View, say: Say) -> Scene:
        return panel.hand(view, say)

    def map(self, view: View, words: Sequence[str], say: Say) -> Scene:
        return board_questions.show_map(view, words, say)

    def map_text(self, view: View, say: Say) -> str:
        return as_lines(position.map_text(view), say)

    def status(self, view: View, say: Say) -> str:
        return as_lines([position.turn_title(view), *position.status(view)], say)

    def sight(self, view: View, words: Sequence[str], say: Say) -> Scene:
        return board_questions.show_sight(view, words, say)

    def summary(self, view: View) -> dict[str, Any]:
        names = view.board.names
        return {
            "medals": {side.value: view.standings[side].medals for side in SIDES},
            "truck_tally": {side.value: view.standings[side].truck_tally for side in SIDES},
            **in_battle.summary(view),
            "units": [
                {
                    "at": names[unit.at],
                    "side": unit.side.value,
                    "type": unit.type.value,
                    "figures": unit.figures,
                }
                for unit in view.units
            ],
        }

    def side_name(self, side: str) -> Phrase:
        return SIDE_NAMES[Side(side)]

    def luck(self, events: Sequence[Event], say: Say) -> list[str]:
        return [say(line) for line in luck(events)]

    def topics(self) -> Sequence[Topic]:
        return topics()

    def option_label(self, view: View, menu: Menu, option: Option, say: Say) -> str:
        return capitalised(say(labels.option_label(view, menu, option)))

    def branch_label(self, view: View, menu: Menu, path: tuple[str, ...], say: Say) -> str:
        return capitalised(say(labels.branch_label(view, menu, path)))

    def arrange(
        self, view: View, options: Sequence[Option], shown: tuple[str, ...] | None = None
    ) -> Sequence[Option]:
        return arrange(view, options, shown)

    def parse(self, view: View, verb: str, words: Sequence[str]) -> Sequence[Action]:
        return parsing.parse(view, verb, words)


PRESENTER = MemoirPresenter()
