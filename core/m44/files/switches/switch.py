"""What a switch is, and the common shapes of its choices."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.engine.phrase import Phrase, phrase
from core.m44.files.changes import with_rules
from core.m44.scenario import Scenario
from core.m44.sides import SIDE_NAMES, SIDES, Side
from core.m44.topics import TOPICS, Topic

Change = Callable[[Scenario], Scenario]

# Parts of the patterns of keys.
SIDE = "(allies|axis)"
SIDE_OR_BOTH = "(allies|axis|both)"
COUNT = "([1-9]|1[0-2])"
CLASS = "(infantry|armor|artillery)"
PLACE = "([a-z]+[0-9]*)"


@dataclass(frozen=True)
class Choice:
    key: str
    label: Phrase
    change: Change
    # The prose points at this one.
    likely: bool = False
    # Of one switch's choices, those with the same slot exclude each other.
    slot: str = ""
    # It is one of the answers to a question that the prose leaves open.
    asked: bool = False
    # False for one that the menu shows only when the prose asks for it.
    listed: bool = True


Choices = Callable[[Scenario], Iterable[Choice]]


@dataclass(frozen=True)
class Keyed:
    """Choices that are too many to list. The menu has the usual ones, and any key that fits makes one."""

    pattern: str
    # From the scenario, the key, and the groups of the pattern. None if the scenario has no such choice.
    make: Callable[..., Choice | None]
    usual: Callable[[Scenario], Iterable[str]]

    def __call__(self, scenario: Scenario) -> Iterable[Choice]:
        return filter(None, (self.find(scenario, key) for key in self.usual(scenario)))

    def find(self, scenario: Scenario, key: str) -> Choice | None:
        match = re.fullmatch(self.pattern, key)
        return self.make(scenario, key, *match.groups()) if match else None


@dataclass(frozen=True)
class Switch:
    """It applies to a scenario if one of its choices would change something."""

    name: str
    title: Phrase
    rule: str
    choices: Choices
    # It amends what another switch adds, so it is offered even where it changes nothing yet.
    amends: bool = False

    def find(self, scenario: Scenario, key: str) -> Choice | None:
        if isinstance(self.choices, Keyed):
            return self.choices.find(scenario, key)
        return next((choice for choice in self.choices(scenario) if choice.key == key), None)


def for_topic(name: str, topic: Topic, choices: Choices, *, amends: bool = False) -> Switch:
    return Switch(name, TOPICS[topic].name, TOPICS[topic].rule, choices, amends)


def just(change: Change, applies: Callable[[Scenario], bool] = lambda scenario: True) -> Choices:
    """One choice: on."""
    return lambda scenario: [Choice("on", phrase("In effect"), change)] * applies(scenario)


def plain_rule(
    name: str, topic: Topic, applies: Callable[[Scenario], bool] = lambda scenario: True
) -> Switch:
    """For a special rule that is only on or off."""
    return for_topic(name, topic, just(lambda scenario: with_rules(scenario, **{topic.value: True}), applies))


def for_a_side(change: Callable[[Scenario, Side], Scenario], *, or_both: bool = False) -> Choices:
    def choice(side: Side) -> Choice:
        slot = side.value if or_both else ""
        return Choice(side.value, SIDE_NAMES[side], lambda now: change(now, side), slot=slot)

    return lambda scenario: map(choice, SIDES)


def side_named(word: str) -> Side | None:
    return None if word == "both" else Side(word)
