"""The switches that a scenario can take, with a star on those that its text asks for."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from core.engine.phrase import Phrase
from core.engine.refusal import Refused
from core.m44.files.switches.catalogue import SWITCHES, choice_of, toggled
from core.m44.files.switches.prose.stars import Star, stars_of
from core.m44.files.switches.switch import Choice, Switch
from core.m44.scenario import Scenario


@dataclass(frozen=True)
class Offer:
    """A switch with the choices that it has in one scenario."""

    name: str
    title: Phrase
    rule: str
    # The prose asks for it. Nothing is ever switched on for that alone.
    suggested: bool
    choices: tuple[Choice, ...]
    stars: tuple[Star, ...] = ()


def switches_for(original: Scenario) -> list[Offer]:
    """Those that would change something, the suggested ones first."""
    return sorted(_offers(original), key=lambda offer: not offer.suggested)


def with_stars(original: Scenario, keys: Collection[str] = ()) -> tuple[str, ...]:
    """The keys, and every starred one that is no question. What the players chose instead stays."""
    now = tuple(keys)
    for key in (key for star in stars_of(original) if not star.question for key in star.keys):
        with suppress(Refused):
            wider = toggled(original, now, key)
            now = wider if len(wider) > len(now) else now
    return now


@lru_cache(maxsize=16)
def _offers(original: Scenario) -> tuple[Offer, ...]:
    offers = (_offer(original, switch) for switch in SWITCHES)
    return tuple(offer for offer in offers if offer.choices)


def _offer(original: Scenario, switch: Switch) -> Offer:
    stars = tuple(star for star in stars_of(original) if star.switch == switch.name)
    likely = [key for star in stars if not star.question for key in star.keys]
    asked = [key for star in stars if star.question for key in star.keys]
    choices = {
        f"{switch.name}.{choice.key}": choice
        for choice in switch.choices(original)
        if choice.listed and (switch.amends or choice.change(original) != original)
    }
    choices |= {key: choice for key in (*likely, *asked) if (choice := choice_of(original, key))}
    keyed = (
        replace(choice, key=key, likely=key in likely, asked=key in asked) for key, choice in choices.items()
    )
    return Offer(switch.name, switch.title, switch.rule, bool(stars), tuple(keyed), stars)
