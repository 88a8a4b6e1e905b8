"""Fields of Fire, as the chat frame sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat import Button
from bot.games.fof import briefing, displays, labels, maps, menus, panel, parsing, sight
from bot.games.fof.campaign import interval
from bot.games.fof.campaign.menus import branch_name, campaign_action, unit_of
from bot.games.fof.campaign.presenter import FieldsOfFireCampaigns
from bot.games.fof.campaign.skills import campaign_topics
from bot.games.fof.map_text import map_text
from bot.games.fof.reach import reach_scene
from bot.games.fof.taps import FieldsOfFireTaps
from bot.games.fof.topics import theatre_topics, topics
from bot.games.fof.wording import names, position
from bot.games.fof.wording.luck import luck
from bot.games.fof.wording.modifiers import in_full
from bot.games.presenter import Menu, Presenter, Scene, Topic
from bot.narration.language import Say
from core.engine.decision import Action, Option
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.fof.charts.terms import Side
from core.fof.events import RandomNumber, Reshuffled
from core.fof.mission import Mission
from core.fof.previews import Question
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.view import UnitView, View


class FieldsOfFirePresenter(Presenter[Mission, View]):
    rules = FIELDS_OF_FIRE
    title = phrase("Fields of Fire")
    costly_keys = ("contacts",)
    hand_name = phrase("HQs")
    campaigns = FieldsOfFireCampaigns()
    taps = FieldsOfFireTaps()

    def scenario_title(self, scenario: Mission, say: Say) -> str:
        return position.mission_title(scenario, say)

    def blurb(self, scenario: Mission, say: Say) -> str:
        return say(briefing.blurb(scenario))

    def not_enforced(self, scenario: Mission, say: Say) -> Sequence[str]:
        """A mission file with anything that the referee does not know is refused."""
        return ()

    def briefing(self, scenario: Mission, choices: Mapping[str, str], say: Say) -> Scene:
        return briefing.briefing(self.rules.setup(scenario, choices), say)

    def narrate(self, events: Sequence[Event], view: View, say: Say) -> list[str]:
        return [in_full(event, say) for event in events if not isinstance(event, RandomNumber | Reshuffled)]

    def as_shown(self, words: Phrase, view: View) -> Phrase:
        return names.in_capitals(words, view)

    def turn_report(self, view: View, events: Sequence[Event], say: Say) -> Scene:
        return panel.turn_scene(view, events, say)

    def panel(self, view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
        if view.campaign and menu and menu.decision.kind == Question.REFIT:
            return interval.panel(view, view.campaign, menu, events, say)
        return panel.panel_scene(view, menu, events, say)

    def hand(self, view: View, say: Say) -> Scene:
        return displays.command_display(view, say)

    def map(self, view: View, words: Sequence[str], say: Say) -> Scene:
        if [word.lower() for word in words] == ["cards"]:
            return sight.choose_card(view, phrase("Look closely at which card?"), "/map", say)
        if words and words[0].lower() == "reach":
            return reach_scene(view, words[1:], say)
        if words:
            return displays.close_up(view, parsing.card_named(view, words), say)
        return Scene(
            title=position.mission_title(view.mission, say),
            text=_standing(view, say),
            picture=maps.map_picture(view, say, maps.Overlay()),
            buttons=(
                Button(say(phrase("Close-up")), "/map cards"),
                Button(say(phrase("Line of sight")), "/los"),
                Button(say(phrase("Who can reach whom")), "/map reach"),
                Button(say(phrase("Mission log")), "/mission_log"),
            ),
        )

    def map_text(self, view: View, say: Say) -> str:
        return map_text(view, say)

    def status(self, view: View, say: Say) -> str:
        """With the tip, which leaves the panel at the first order."""
        return f"{_standing(view, say)}\n\n{panel.tips(view, say)}".strip()

    def sight(self, view: View, words: Sequence[str], say: Say) -> Scene:
        return sight.sight_scene(view, words, say)

    def summary(self, view: View) -> dict[str, Any]:
        return {
            "phase": view.phase.value,
            "activity": view.activity.value,
            "score": view.score,
            "commands": view.impulse.spendable if view.impulse else 0,
            "units": [_unit_summary(unit) for unit in view.units],
            "unspotted": [str(card.at) for card in view.cards if card.unspotted],
        }

    def side_name(self, side: str) -> Phrase:
        return Side(side).label

    def luck(self, events: Sequence[Event], say: Say) -> list[str]:
        return [say(line) for line in luck(events)]

    def topics(self) -> Sequence[Topic]:
        return (*topics(), *campaign_topics())

    def own_topics(self, scenario: Mission) -> Sequence[Topic]:
        return theatre_topics(scenario.theatre)

    def option_label(self, view: View, menu: Menu, option: Option, say: Say) -> str:
        label = labels.option_label(view, menu, option, say)
        unit = unit_of(view.campaign, menu, option) if view.campaign else None
        return f"{unit}: {label}" if unit else label

    def branch_label(self, view: View, menu: Menu, path: tuple[str, ...], say: Say) -> str:
        if view.campaign and (name := branch_name(view.campaign, menu, path)):
            return f"{say(name)} ▸"
        return labels.branch_label(view, menu, path, say)

    def arrange(
        self, view: View, options: Sequence[Option], shown: tuple[str, ...] | None = None
    ) -> Sequence[Option]:
        return options if view.question is Question.REFIT else menus.arranged(view, options)

    def parse(self, view: View, verb: str, words: Sequence[str]) -> Sequence[Action]:
        if verb in ("refit", "skill"):
            return [campaign_action(verb, words)]
        if verb == "start_game" and view.campaign and view.campaign.refitted is None:
            return [campaign_action("refit", ["done"]), Action(verb)]
        return [parsing.parse(view, verb, words)]


def _standing(view: View, say: Say) -> str:
    return "\n".join(
        (say(position.where_we_are(view)), say(position.conditions(view)), *position.goals(view, say))
    )


def _unit_summary(unit: UnitView) -> dict[str, Any]:
    return {
        "name": unit.tag,
        "at": str(unit.at),
        "cover": unit.cover or None,
        "side": unit.side.value,
        "type": unit.type.word,
        "steps": unit.steps,
        "pinned": unit.pinned,
        "exposed": unit.exposed,
    }


PRESENTER = FieldsOfFirePresenter()
