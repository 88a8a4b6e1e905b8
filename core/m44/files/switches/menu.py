"""The switches that a scenario can take, and the scenario that a list of keys makes of it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44.files.checks import faults
from core.m44.files.switches import command, forces, ground, medals
from core.m44.files.switches.prose import Clues, paragraphs_of
from core.m44.files.switches.switch import Choice
from core.m44.scenario import Scenario

# Also the order in which they are applied, whatever the order of the keys.
SWITCHES = (*ground.SWITCHES, *medals.SWITCHES, *forces.SWITCHES, *command.SWITCHES)


@dataclass(frozen=True)
class Offer:
    """A switch with the choices that it has in one scenario."""

    name: str
    title: Phrase
    rule: str
    # The prose seems to name it. Nothing is ever switched on for that.
    suggested: bool
    choices: tuple[Choice, ...]


def switches_for(original: Scenario) -> list[Offer]:
    """Those that would change something, the suggested ones first."""
    return sorted(_offers(original), key=lambda offer: not offer.suggested)


def apply_switches(original: Scenario, keys: Collection[str]) -> Scenario:
    scenario = original
    for _, choice in _chosen(original, keys):
        scenario = choice.change(scenario)
    if keys and (fault := next(faults(scenario), None)):
        raise Refused(fault.problem)
    return scenario


def toggled(original: Scenario, keys: Collection[str], key: str) -> tuple[str, ...]:
    """The keys after one is pressed: it goes off, or it goes on in place of those that it excludes."""
    [(offer, pressed)] = _chosen(original, [key])
    rivals = {choice.key for choice in offer.choices if choice.slot == pressed.slot}
    kept = tuple(each for each in keys if each not in rivals)
    now = kept if key in keys else (*kept, key)
    apply_switches(original, now)
    return now


def switched(original: Scenario, keys: Collection[str]) -> list[Phrase]:
    """What the keys mean, to tell the players."""
    return [
        offer.title
        if choice.key.endswith(".on")
        else phrase("{rule} – {choice}", rule=offer.title, choice=choice.label)
        for offer, choice in _chosen(original, keys)
    ]


def _chosen(original: Scenario, keys: Collection[str]) -> list[tuple[Offer, Choice]]:
    offers = _offers(original) if keys else ()
    chosen = [(offer, choice) for offer in offers for choice in offer.choices if choice.key in keys]
    if len(chosen) < len(set(keys)):
        raise Refused(phrase("This scenario has no such switch. Choose one from its list of special rules."))
    return chosen


@lru_cache(maxsize=16)
def _offers(original: Scenario) -> tuple[Offer, ...]:
    paragraphs = paragraphs_of(original)
    offers = []
    for switch in SWITCHES:
        clues = Clues.find(paragraphs, switch.clues)
        choices = list(switch.choices(original, clues))
        useful = [choice for choice in choices if choice.change(original) != original]
        # What the prose asks for may be in the file's data already.
        satisfied = any(choice.likely for choice in choices) and not any(choice.likely for choice in useful)
        suggested = bool(clues) and not satisfied
        keyed = tuple(
            replace(choice, key=f"{switch.name}.{choice.key}", likely=suggested and choice.likely)
            for choice in useful
        )
        if keyed:
            offers.append(Offer(switch.name, switch.title, switch.rule, suggested, keyed))
    return tuple(offers)
