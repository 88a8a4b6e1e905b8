"""Switches that change the hands, the weather and the way the armies fight."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.engine.phrase import counted, phrase
from core.m44.files import changes
from core.m44.files.changes import for_side, with_more, with_rules
from core.m44.files.switches.labels import with_side
from core.m44.files.switches.places import landmarks, places
from core.m44.files.switches.switch import (
    COUNT,
    PLACE,
    SIDE,
    Choice,
    Keyed,
    Switch,
    for_a_side,
    for_topic,
    just,
    plain_rule,
)
from core.m44.scenario import Scenario
from core.m44.sides import SIDE_NAMES, SIDES, Side
from core.m44.special_rules import AirStrikes, Night
from core.m44.topics import Topic

_SMALLEST_HAND = 2
_MOST_GROWTH = 6


def _growing(scenario: Scenario, side: Side, start: int, growth: int) -> Scenario:
    dealt = replace(scenario, cards=for_side(scenario.cards, side, start))
    return with_rules(dealt, growing_hand=for_side(scenario.rules.growing_hand, side, growth))


def _growing_hand(scenario: Scenario, key: str, who: str, first: str, last: str) -> Choice | None:
    side, start, end = Side(who), int(first), int(last)
    if scenario.rules.growing_hand[side] or not 0 < end - start <= _MOST_GROWTH:
        return None
    label = counted("from {n} card to {end}", "from {n} cards to {end}", start, end=end)
    change = partial(_growing, side=side, start=start, growth=end - start)
    return Choice(key, with_side(side, label), change, slot=side)


def _usual_hands(scenario: Scenario) -> Iterator[str]:
    """A file may give the hand at the start, or the hand that it grows to."""
    for side in SIDES:
        given = scenario.cards[side]
        yield from (f"{side}.{given - n}-{given}" for n in (1, 2, 3) if given - n >= _SMALLEST_HAND)
        yield from (f"{side}.{given}-{given + n}" for n in (1, 2, 3))


def _nights(scenario: Scenario) -> Iterator[Choice]:
    if scenario.rules.night:
        return
    yield Choice("dawn", phrase("Night that lifts"), partial(with_rules, night=Night()))
    for side in SIDES:
        change = partial(with_rules, night=Night(falling=True, roller=side))
        yield Choice(f"dusk.{side}", with_side(side, phrase("rolls for nightfall")), change)


def _commissar(scenario: Scenario) -> Scenario:
    return with_rules(scenario, commissar=scenario.rules.commissar or Side.ALLIES)


def _air_strikes(scenario: Scenario, key: str, who: str, where: str | None) -> Choice | None:
    side, place = Side(who), places(scenario).get(where or "")
    if any(strikes.side is side for strikes in scenario.rules.air_strikes) or (where and not place):
        return None
    label = (
        with_side(side, phrase("while it holds {place}", place=place.label)) if place else SIDE_NAMES[side]
    )
    return Choice(
        key, label, partial(with_more, air_strikes=[AirStrikes(side, place.hexes if place else ())]), slot=key
    )


def _usual_strikes(scenario: Scenario) -> Iterator[str]:
    yield from SIDES
    yield from (f"{side}.{place.key}" for side in SIDES for place in landmarks(scenario) if place.name)


def _slowed(scenario: Scenario, side: Side) -> Scenario:
    return with_more(scenario, slow_armor=[side])


SWITCHES = (
    for_topic(
        "hand", Topic.GROWING_HAND, Keyed(rf"{SIDE}\.{COUNT}-([0-9]{{1,2}})", _growing_hand, _usual_hands)
    ),
    for_topic("night", Topic.NIGHT, _nights),
    plain_rule("fog", Topic.FOG),
    plain_rule("winter", Topic.WINTER_WEATHER),
    for_topic(
        "frost",
        Topic.GENERAL_WINTER,
        for_a_side(lambda scenario, side: with_rules(scenario, general_winter=side)),
    ),
    for_topic(
        "smoke",
        Topic.SMOKE_SCREEN,
        for_a_side(
            lambda scenario, side: with_rules(scenario, smoke_screen=scenario.rules.smoke_screen or side)
        ),
    ),
    for_topic(
        "commissar",
        Topic.COMMISSAR,
        just(_commissar, lambda scenario: scenario.cards.allies >= _SMALLEST_HAND),
    ),
    plain_rule("marines", Topic.MARINES),
    for_topic("high-command", Topic.ITALIAN_HIGH_COMMAND, just(changes.with_high_command)),
    Switch(
        "blitz",
        phrase("Blitz rules"),
        "X-BLITZ-1",
        just(lambda scenario: with_more(scenario, **changes.BLITZ)),
    ),
    Switch("slow-armor", phrase("Armor moves only 2 hexes"), "X-BLITZ-2", for_a_side(_slowed, or_both=True)),
    for_topic(
        "air-strikes", Topic.AIR_STRIKES, Keyed(rf"{SIDE}(?:\.{PLACE})?", _air_strikes, _usual_strikes)
    ),
    plain_rule("no-air", Topic.NO_AIR_POWER),
    plain_rule("desert", Topic.DESERT),
)
