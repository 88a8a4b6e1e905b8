"""Switches that change the cards, the weather and the way the armies fight."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.engine.phrase import counted, phrase
from core.m44.files import changes
from core.m44.files.changes import for_side, with_rules
from core.m44.files.switches.prose import Clues
from core.m44.files.switches.switch import Choice, Switch, for_a_side, for_topic, just, rule_on, with_side
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side
from core.m44.special_rules import AirStrikes, Night
from core.m44.topics import Topic

_CARDS = r"card|carte|[a-z]*karte"
_DUSK = r"nightfall|dusk|night falls|tombee de la nuit|dammerung|crepuscolo|from 6 to 1"
_SMALLEST_HAND = 2


def _growing(scenario: Scenario, side: Side, start: int, growth: int) -> Scenario:
    dealt = replace(scenario, cards=for_side(scenario.cards, side, start))
    return with_rules(dealt, growing_hand=for_side(scenario.rules.growing_hand, side, growth))


def _growing_hands(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    """A file may give the hand at the start, or the hand that it grows to."""
    named = clues.number(_CARDS)
    for side in SIDES:
        given = scenario.cards[side]
        spans = [(given - growth, given) for growth in (1, 2, 3) if given - growth >= _SMALLEST_HAND]
        spans += [(given, given + growth) for growth in (1, 2, 3)]
        for start, end in () if scenario.rules.growing_hand[side] else spans:
            label = counted("from {n} card to {end}", "from {n} cards to {end}", start, end=end)
            ending = any(f" {end} " in paragraph for paragraph in clues.paragraphs)
            yield Choice(
                f"{side}.{start}-{end}",
                with_side(side, label),
                partial(_growing, side=side, start=start, growth=end - start),
                clues.side() is side and start == named and ending,
                side,
            )


def _nights(scenario: Scenario, clues: Clues) -> Iterator[Choice]:
    if scenario.rules.night:
        return
    dusk = clues.say(_DUSK)
    yield Choice("dawn", phrase("Night that lifts"), partial(with_rules, night=Night()), not dusk)
    for side in SIDES:
        change = partial(with_rules, night=Night(falling=True, roller=side))
        label = with_side(side, phrase("rolls for nightfall"))
        yield Choice(f"dusk.{side}", label, change, dusk and clues.side(Side.ALLIES) is side)


def _commissar(scenario: Scenario) -> Scenario:
    return with_rules(scenario, commissar=scenario.rules.commissar or Side.ALLIES)


def _air_strikes(scenario: Scenario, side: Side) -> Scenario:
    if any(strikes.side is side for strikes in scenario.rules.air_strikes):
        return scenario
    return replace(scenario, rules=changes.with_air_strikes(scenario.rules, AirStrikes(side)))


def _slowed(scenario: Scenario, side: Side) -> Scenario:
    return replace(scenario, rules=changes.with_slow_armor(scenario.rules, side))


SWITCHES = (
    for_topic(
        "hand",
        Topic.GROWING_HAND,
        (
            _CARDS,
            r"\b(draw|tirez?|piochez?|ziehen|pesca)\b.{0,12}\b(2|extra|additional|supplementaire|zusatzlich)",
            r"after|apres|nach|dopo|first|premier|ersten|prim[oi]",
        ),
        _growing_hands,
    ),
    for_topic(
        "night",
        Topic.NIGHT,
        (r"night (attack|rule|visib)|nocturne|de nuit|nachtangriff|notturn|" + _DUSK,),
        _nights,
    ),
    for_topic("fog", Topic.FOG, (r"\bfog\b|brouillard|nebel\b|nebbia",), just(rule_on(Topic.FOG))),
    for_topic(
        "smoke",
        Topic.SMOKE_SCREEN,
        (r"smoke|fumigene|ecran de fumee|rauch|fumogen",),
        for_a_side(
            lambda scenario, side: with_rules(scenario, smoke_screen=scenario.rules.smoke_screen or side)
        ),
    ),
    for_topic(
        "commissar",
        Topic.COMMISSAR,
        (r"commissa|kommissar|red army|russian command|armee rouge|rote armee|armata rossa|rkka",),
        just(_commissar, lambda scenario: scenario.cards.allies >= _SMALLEST_HAND),
    ),
    for_topic(
        "marines",
        Topic.MARINES,
        (r"gung[ -]?ho|marine corps|corps des marines|us marines",),
        just(rule_on(Topic.MARINES)),
    ),
    for_topic(
        "high-command",
        Topic.ITALIAN_HIGH_COMMAND,
        (
            r"italian high command|haut.commandement italien"
            r"|italienische.? oberkommando|(alto )?comando (supremo|italiano)",
        ),
        just(changes.with_high_command),
    ),
    Switch(
        "blitz",
        phrase("Blitz rules"),
        "X-BLITZ-1",
        (r"\bblitz",),
        just(lambda scenario: replace(scenario, rules=changes.with_blitz(scenario.rules))),
    ),
    Switch(
        "slow-armor",
        phrase("Armor moves only 2 hexes"),
        "X-BLITZ-2",
        (
            r"armou?r|tank|blinde|panzer\b|corazzat",
            r"\b(only|max\w*|que|nur|solo)\b",
            r"\b2 (hex|feld|esagon)",
        ),
        for_a_side(_slowed, Side.ALLIES, or_both=True),
    ),
    for_topic(
        "air-strikes",
        Topic.AIR_STRIKES,
        (
            r"air ?strike|frappes? aerienne|luftschlag|attacchi aerei"
            r"|(recon|aufklarung|ricognizione).*(air power|attaque aerienne|luftangriff)",
        ),
        for_a_side(_air_strikes, Side.ALLIES, or_both=True),
    ),
    for_topic(
        "no-air",
        Topic.NO_AIR_POWER,
        (r"air power|attaque aerienne|luftangriff|aere[oa]", r"bombard|artilleriebeschuss"),
        just(rule_on(Topic.NO_AIR_POWER)),
    ),
    for_topic(
        "desert",
        Topic.DESERT,
        (
            r"desert rules|north african|desert (nord|d.afrique)"
            r"|regles du desert|wusten?regel|deserto nord|regole del deserto",
        ),
        just(rule_on(Topic.DESERT)),
    ),
)
