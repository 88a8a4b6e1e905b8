"""What a game must offer to be played in a chat. A presenter gets views, never state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.chat import Button, File, Picture
from bot.games.taps import Taps
from bot.narration.language import Say, languages
from core.engine.campaign import CampaignT, ProgressT
from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.file_kinds import CAMPAIGN, SCENARIO
from core.engine.phrase import Phrase, phrase
from core.engine.review import ReviewT, TurnT
from core.engine.ruleset import Ruleset, ViewT

ScenarioT = TypeVar("ScenarioT")


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Part of a message. The table adds who is awaited, the menu and the guards of the buttons."""

    title: str = ""
    text: str = ""
    picture: Picture | None = None
    # Commands that are not game actions, such as `Details` or `Why not?`. At most two on a panel or table.
    buttons: Sequence[Button] = ()
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Menu:
    """One page of answers to a decision: options to take, and branches that open further menus."""

    decision: Decision
    # The branches opened so far.
    path: tuple[str, ...]
    # Every option under that path, on any page.
    options: Sequence[Option]


@dataclass(frozen=True)
class Topic:
    """An entry of `/rules`, made from the data that the referee uses."""

    name: Phrase
    # Its shelf in the index, such as "Cards" or "Terrain".
    group: Phrase
    explain: Callable[[Say], Scene]
    # Other things to type for it, such as a rule's id.
    aliases: Sequence[str] = ()


def default_choices(rules: Ruleset[Any, Any, Any]) -> dict[str, str]:
    return {option.name: option.default for option in rules.options}


class CampaignPresenter(ABC, Generic[CampaignT, ProgressT]):
    """All that it shows is public."""

    @abstractmethod
    def title(self, campaign: CampaignT, say: Say) -> str: ...

    @abstractmethod
    def blurb(self, campaign: CampaignT, say: Say) -> str:
        """A few words for a list, such as "4 battles"."""

    @abstractmethod
    def overview(self, campaign: CampaignT, progress: ProgressT, say: Say) -> Scene:
        """Where it stands: at its start, after each game and at its end. At most about 750 characters."""

    def diary(self, campaign: CampaignT, progress: ProgressT, say: Say) -> File | None:
        """Its story so far, for `/campaign diary`, in a game that keeps one. The overview has the button."""
        return None

    def not_enforced(self, campaign: CampaignT, say: Say) -> Sequence[str]:
        return ()


class ReviewPresenter(ABC, Generic[ReviewT, TurnT]):
    """Its buttons are forms of `/review`."""

    @abstractmethod
    def overview(self, review: ReviewT, sides: Mapping[str, str], say: Say) -> Scene:
        """The plot, and the turns that mattered most. `sides` names each side with its players."""

    @abstractmethod
    def in_words(self, review: ReviewT, say: Say) -> Scene:
        """The plot's text twin."""

    @abstractmethod
    def turn(self, turn: TurnT, say: Say) -> Scene: ...


class Presenter(ABC, Generic[ScenarioT, ViewT]):
    rules: Ruleset[Any, Any, ViewT]
    title: Phrase
    # The fields of a loaded file that play goes over at every step. An upload may not make them long.
    costly_keys: tuple[str, ...] = ()
    # The label of the button for `/hand`.
    hand_name: Phrase = phrase("Hand")
    # For a game whose ruleset has campaigns.
    campaigns: CampaignPresenter[Any, Any] | None = None
    # For a game whose ruleset has a reviewer.
    reviews: ReviewPresenter[Any, Any] | None = None
    taps: Taps[Any] = Taps()

    # Scenarios

    def file_title(self, kind: str, loaded: Any, say: Say) -> str:
        """A file that is neither scenario nor campaign has a `name`."""
        if kind == CAMPAIGN and self.campaigns:
            return self.campaigns.title(loaded, say)
        return self.scenario_title(loaded, say) if kind == SCENARIO else str(loaded.name)

    @abstractmethod
    def scenario_title(self, scenario: ScenarioT, say: Say) -> str: ...

    def scenario_titles(self, scenario: ScenarioT) -> dict[str, str]:
        """By language, to be stored."""
        return {language: self.scenario_title(scenario, Say(language)) for language in languages()}

    @abstractmethod
    def blurb(self, scenario: ScenarioT, say: Say) -> str:
        """A few words for a list, such as "trucks, 4 medals"."""

    @abstractmethod
    def not_enforced(self, scenario: ScenarioT, say: Say) -> Sequence[str]:
        """Each piece that was left out, with its place, and each rule that the file has only as prose."""

    def findings(self, scenario: ScenarioT, say: Say) -> dict[str, Any]:
        """What `scenario check --json` says of a file besides."""
        return {}

    def saved_choices(self, scenario: ScenarioT) -> dict[str, str]:
        """The set-up that was kept with an upload."""
        return {}

    def set_up_buttons(self, scenario: ScenarioT, choices: Mapping[str, str], say: Say) -> list[Button]:
        """If there are any, a computer that would move first waits for its opponent to see to them."""
        return []

    @abstractmethod
    def briefing(self, scenario: ScenarioT, choices: Mapping[str, str], say: Say) -> Scene:
        """What players read before they join: the situation, how to win, and what is not enforced."""

    # Showing a game

    @abstractmethod
    def narrate(self, events: Sequence[Event], view: ViewT, say: Say) -> list[str]:
        """A line or so an event, with its reasons, for the log. The reader may know of all the events."""

    def turned(self, view: ViewT) -> ViewT | None:
        """The view with the board turned to its seat's own edge. None if the map already lies that way."""
        return None

    def handed_cards(self, view: ViewT) -> Sequence[tuple[str, str, str]]:
        """Each card of this turn that the seat knows to pass between teammates: giver, taker and its name."""
        return ()

    def as_shown(self, words: Phrase, view: ViewT) -> Phrase:
        """The rules' own words, such as a refusal, with each thing named as the map names it."""
        return words

    @abstractmethod
    def turn_report(self, view: ViewT, events: Sequence[Event], say: Say) -> Scene:
        """The map, with the score and a short report of the events: at most about 750 characters."""

    @abstractmethod
    def panel(self, view: ViewT, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
        """What the tap just did, then one question and its picture: at most about 900 characters.

        With no menu the seat is not awaited. A view made `aloud` has no hand to show.
        """

    @abstractmethod
    def hand(self, view: ViewT, say: Say) -> Scene:
        """What a seat holds: its cards (`data["cards"]`, by English name), or its command display."""

    @abstractmethod
    def map(self, view: ViewT, words: Sequence[str], say: Say) -> Scene:
        """`/map`, or a close-up of the place that `words` name."""

    @abstractmethod
    def map_text(self, view: ViewT, say: Say) -> str:
        """The map's text twin: enough to play by."""

    @abstractmethod
    def status(self, view: ViewT, say: Say) -> str:
        """The score and the state of play, in a few lines."""

    @abstractmethod
    def sight(self, view: ViewT, words: Sequence[str], say: Say) -> Scene:
        """`/los`, with `data["sight"]`. With words missing, ask for them with buttons."""

    @abstractmethod
    def summary(self, view: ViewT) -> dict[str, Any]:
        """The game's own keys of the terminal's `game` object, such as `medals` and `units`."""

    @abstractmethod
    def side_name(self, side: str) -> Phrase: ...

    @abstractmethod
    def luck(self, events: Sequence[Event], say: Say) -> list[str]:
        """A whole game's dice or cards against their expectation, a line a side."""

    @abstractmethod
    def topics(self) -> Sequence[Topic]: ...

    def own_topics(self, scenario: ScenarioT) -> Sequence[Topic]:
        """What a scenario adds to them."""
        return ()

    # Menus and typed actions

    @abstractmethod
    def option_label(self, view: ViewT, menu: Menu, option: Option, say: Say) -> str:
        """A button's words, at most about 30 characters. The option may lie deeper than `menu.path`."""

    @abstractmethod
    def branch_label(self, view: ViewT, menu: Menu, path: tuple[str, ...], say: Say) -> str:
        """The words of a button that opens the menu at `path`."""

    def arrange(
        self, view: ViewT, options: Sequence[Option], shown: tuple[str, ...] | None = None
    ) -> Sequence[Option]:
        """The options, likeliest first. A branch stands where its first option does.

        It may give them other paths, and add commands that `parse` turns into listed actions. If only the
        menu at `shown` will be seen, the order within others does not matter.
        """
        return options

    def parse(self, view: ViewT, verb: str, words: Sequence[str]) -> Sequence[Action]:
        """What typed words mean, as one action or several in a row. Raises Refused for an unknown name.

        It also gets every listed action's own arguments, and must leave those as they are. The last action
        may lack arguments: the table asks for the rest. Letter case is the table's concern.
        """
        return [Action(verb, tuple(words))]
