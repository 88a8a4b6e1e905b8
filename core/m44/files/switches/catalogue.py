"""Every switch, and the scenario that a list of their keys makes."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44.files.checks import faults
from core.m44.files.switches import arrivals, cards, command, forces, ground, medals, objectives
from core.m44.files.switches.switch import Choice, Switch
from core.m44.scenario import Scenario

# Also the order in which they are applied, whatever the order of the keys.
SWITCHES: tuple[Switch, ...] = tuple(
    switch
    for group in (ground, objectives, medals, arrivals, forces, command, cards)
    for switch in group.SWITCHES
)
BY_NAME = {switch.name: switch for switch in SWITCHES}


def switch_of(key: str) -> Switch:
    return BY_NAME[key.partition(".")[0]]


@lru_cache(maxsize=16)
def _found(original: Scenario) -> dict[str, Choice | None]:
    return {}


def choice_of(original: Scenario, key: str) -> Choice | None:
    """A key is a switch's name, a full stop, and one of its choices."""
    name, _, rest = key.partition(".")
    found = _found(original)
    if key not in found:
        choice = BY_NAME[name].find(original, rest) if name in BY_NAME else None
        if choice is None:
            return None
        found[key] = replace(choice, key=key)
    return found[key]


def apply_switches(original: Scenario, keys: Collection[str]) -> Scenario:
    scenario = original
    for choice in _chosen(original, keys):
        scenario = choice.change(scenario)
    if keys and (fault := next(faults(scenario), None)):
        raise Refused(fault.problem)
    return scenario


def toggled(original: Scenario, keys: Collection[str], key: str) -> tuple[str, ...]:
    """The keys after one is pressed: it goes off, or it goes on in place of those that it excludes."""
    [pressed] = _chosen(original, [key])
    rivals = {
        c.key
        for c in _chosen(original, keys)
        if switch_of(c.key) is switch_of(key) and c.slot == pressed.slot
    }
    kept = tuple(each for each in keys if each not in rivals)
    now = kept if key in keys else (*kept, key)
    apply_switches(original, now)
    return now


def switched(original: Scenario, keys: Collection[str]) -> list[Phrase]:
    """What the keys mean, to tell the players."""
    return [whole_title(choice) for choice in _chosen(original, keys)]


def whole_title(choice: Choice) -> Phrase:
    title = switch_of(choice.key).title
    return (
        title if choice.key.endswith(".on") else phrase("{rule} – {choice}", rule=title, choice=choice.label)
    )


def _chosen(original: Scenario, keys: Collection[str]) -> list[Choice]:
    chosen = [choice for key in sorted(set(keys)) if (choice := choice_of(original, key))]
    if len(chosen) < len(set(keys)):
        raise Refused(phrase("This scenario has no such switch. Choose one from its list of special rules."))
    return sorted(chosen, key=lambda choice: list(BY_NAME).index(switch_of(choice.key).name))
