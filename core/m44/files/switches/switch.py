"""What a switch is, and the common shapes of its choices."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from core.engine.phrase import Phrase, phrase
from core.m44.board import Hex, distance
from core.m44.files.changes import with_rules
from core.m44.files.switches.prose import Clues
from core.m44.scenario import Scenario
from core.m44.sides import SIDE_NAMES, SIDES, Side
from core.m44.topics import TOPICS, Topic

Change = Callable[[Scenario], Scenario]


@dataclass(frozen=True)
class Choice:
    key: str
    label: Phrase
    change: Change
    # The prose points at this one.
    likely: bool = False
    # Of one switch's choices, those with the same slot exclude each other.
    slot: str = ""


Choices = Callable[[Scenario, Clues], Iterable[Choice]]


@dataclass(frozen=True)
class Switch:
    """It applies to a scenario if one of its choices would change something."""

    name: str
    title: Phrase
    rule: str
    # A sentence that matches all of these seems to name the rule.
    clues: tuple[str, ...]
    choices: Choices


def for_topic(name: str, topic: Topic, clues: tuple[str, ...], choices: Choices) -> Switch:
    return Switch(name, TOPICS[topic].name, TOPICS[topic].rule, clues, choices)


def just(change: Change, applies: Callable[[Scenario], bool] = lambda scenario: True) -> Choices:
    """One choice: on."""
    return lambda scenario, clues: [Choice("on", phrase("In effect"), change, True)] * applies(scenario)


def rule_on(topic: Topic) -> Change:
    return lambda scenario: with_rules(scenario, **{topic.value: True})


def for_a_side(
    change: Callable[[Scenario, Side], Scenario], usual: Side | None = None, *, or_both: bool = False
) -> Choices:
    """`usual` is likely when the prose names no side."""

    def choice(side: Side, clues: Clues) -> Choice:
        slot = side.value if or_both else ""
        return Choice(
            side.value, SIDE_NAMES[side], lambda now: change(now, side), clues.side(usual) is side, slot
        )

    return lambda scenario, clues: [choice(side, clues) for side in SIDES]


def with_side(side: Side, what: Phrase) -> Phrase:
    return phrase("{side}: {what}", side=SIDE_NAMES[side], what=what)


def hex_key(scenario: Scenario, at: Hex) -> str:
    return scenario.board.names[at].lower()


def place_name(scenario: Scenario, at: Hex) -> str:
    """The label on the hex, or else on the next one, if there is one."""
    nearest = min(scenario.map.labels, key=lambda label: distance(label.at, at), default=None)
    return " ".join(nearest.lines) if nearest and distance(nearest.at, at) <= 1 else ""


def place(scenario: Scenario, at: Hex) -> Phrase:
    name, hex_name = place_name(scenario, at), scenario.board.names[at]
    return phrase("{hex} ({name})", hex=hex_name, name=name) if name else phrase("Hex {hex}", hex=hex_name)


def connected(scenario: Scenario, hexes: Iterable[Hex]) -> Iterator[list[Hex]]:
    """The groups of hexes that touch each other."""
    remaining = set(hexes)
    while remaining:
        group = [min(remaining)]
        for at in group:
            group += [
                near for near in scenario.board.neighbours[at] if near in remaining and near not in group
            ]
        remaining -= set(group)
        yield group
